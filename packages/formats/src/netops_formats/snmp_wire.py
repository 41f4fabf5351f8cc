"""SNMP v1 and v2c messages (RFC 1157, 3416), for the `snmp` server and the lab's agent.

pysnmp's general ASN.1 decoder costs more than all the rest of a sweep. SNMP needs little of ASN.1.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

INTEGER, OCTETS, NULL, OID, SEQUENCE = 0x02, 0x04, 0x05, 0x06, 0x30
IP_ADDRESS, COUNTER32, GAUGE, TICKS, COUNTER64 = 0x40, 0x41, 0x42, 0x43, 0x46
NO_SUCH_OBJECT, END_OF_MIB = 0x80, 0x82
GET, GET_NEXT, RESPONSE, GET_BULK = 0xA0, 0xA1, 0xA2, 0xA5
V1, V2C = 0, 1
TOO_BIG, NO_SUCH_NAME = 1, 2

Oid = tuple[int, ...]
Binding = tuple[bytes, int, bytes]
"""An OID, its value's tag, and its value. Both stay packed: a packed OID begins with its packed parent."""


class SnmpMessage(NamedTuple):
    version: int
    community: bytes
    kind: int
    id: int
    error: int
    """In a GETBULK, the number of non-repeaters."""
    error_index: int
    """From 1. In a GETBULK, the number of repetitions."""
    bindings: Sequence[Binding]


def parse_oid(dotted: str) -> Oid:
    return tuple(map(int, dotted.strip(".").split(".")))


def pack_numbers(numbers: Iterable[int]) -> bytes:
    packed = bytearray()
    for number in numbers:
        packed += bytes(
            0x80 | number >> shift & 0x7F for shift in range((number.bit_length() - 1) // 7 * 7, 0, -7)
        )
        packed.append(number & 0x7F)
    return bytes(packed)


def unpack_numbers(packed: bytes) -> Oid:
    if packed.isascii():
        return tuple(packed)
    numbers, number = [], 0
    for byte in packed:
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            numbers.append(number)
            number = 0
    return tuple(numbers)


@lru_cache(maxsize=16_384)
def pack_oid(dotted: str) -> bytes:
    first, second, *rest = parse_oid(dotted)
    return pack_numbers([40 * first + second, *rest])


def unpack_oid(packed: bytes) -> str:
    first, *rest = unpack_numbers(packed) or (0,)
    return ".".join(map(str, [*(divmod(first, 40) if first < 80 else (2, first - 80)), *rest]))


def pack_integer(number: int) -> bytes:
    return number.to_bytes(max(number, ~number).bit_length() // 8 + 1, signed=True)


def _field(tag: int, body: bytes) -> bytes:
    size = len(body)
    return (bytes((tag, size)) if size < 0x80 else bytes((tag, 0x82, *size.to_bytes(2)))) + body


def encode(message: SnmpMessage) -> bytes:
    bindings = (
        _field(SEQUENCE, _field(OID, oid) + _field(tag, value)) for oid, tag, value in message.bindings
    )
    numbers = (
        _field(INTEGER, pack_integer(each)) for each in (message.id, message.error, message.error_index)
    )
    pdu = _field(message.kind, b"".join(numbers) + _field(SEQUENCE, b"".join(bindings)))
    return _field(
        SEQUENCE, _field(INTEGER, pack_integer(message.version)) + _field(OCTETS, message.community) + pdu
    )


def _span(data: bytes, at: int) -> tuple[int, int]:
    """Where the body of the field at `at` starts and ends."""
    size, start = data[at + 1], at + 2
    if size < 0x80:
        return start, start + size
    body = start + size - 0x80
    return body, body + int.from_bytes(data[start:body])


def decode(data: bytes) -> SnmpMessage:
    """Raises ValueError for what is cut short, or is no such message."""
    at = 0

    def take(tag: int, *, enter: bool = False) -> bytes:
        nonlocal at
        start, end = _span(data, at)
        if data[at] != tag or end > len(data):
            raise ValueError("not an SNMP message")
        at = start if enter else end
        return data[start:end]

    try:
        take(SEQUENCE, enter=True)
        version, community = int.from_bytes(take(INTEGER)), take(OCTETS)
        take(kind := data[at], enter=True)
        id, error, error_index = (int.from_bytes(take(INTEGER), signed=True) for _ in range(3))
        listed, bindings, at = take(SEQUENCE), [], 0
        while at < len(listed):
            start, end = _span(listed, _span(listed, at)[0])
            value, at = _span(listed, end)
            bindings.append((listed[start:end], listed[end], listed[value:at]))
        if at > len(listed):
            raise IndexError
    except IndexError:
        raise ValueError("an SNMP message that is cut short") from None
    return SnmpMessage(version, community, kind, id, error, error_index, bindings)
