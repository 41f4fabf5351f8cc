"""A real SNMP agent on loopback: GET, GETNEXT and GETBULK, in v1 and v2c. Each community is one device."""

import socket
import threading
from bisect import bisect_right
from collections.abc import Callable
from ipaddress import IPv4Address
from typing import ClassVar, Self

from netops_formats import snmp_wire as wire
from netops_formats.snmp_wire import Binding, Oid, SnmpMessage

SET = 0xA3
_NOT_WRITABLE = 17


class Gauge32(int):
    tag: ClassVar[int] = wire.GAUGE


class Ticks(int):
    """Hundredths of a second."""

    tag: ClassVar[int] = wire.TICKS


class Counter32(int):
    tag: ClassVar[int] = wire.COUNTER32


class Counter64(int):
    tag: ClassVar[int] = wire.COUNTER64


class ObjectId(str):
    pass


Value = int | str | bytes | IPv4Address
Table = dict[str, Value | Callable[[], Value]]
"""By dotted OID, with no leading dot. A function is called at each read, as for a counter that rises."""


def _packed(value: Value | Callable[[], Value]) -> tuple[int, bytes]:
    match value:
        case int():
            return getattr(value, "tag", wire.INTEGER), wire.pack_integer(value)
        case ObjectId():
            return wire.OID, wire.pack_oid(value)
        case str():
            return wire.OCTETS, value.encode()
        case bytes():
            return wire.OCTETS, value
        case IPv4Address():
            return wire.IP_ADDRESS, value.packed
    return _packed(value())


class _Sorted:
    """A table's OIDs in the order of a walk."""

    def __init__(self, keys: list[str]) -> None:
        self.keys = keys
        self.names = sorted(keys, key=wire.parse_oid)
        self.numbers: list[Oid] = [wire.unpack_numbers(wire.pack_oid(name)) for name in self.names]
        self.packed = [wire.pack_oid(name) for name in self.names]
        self.places = {oid: place for place, oid in enumerate(self.packed)}

    def after(self, oid: bytes) -> int:
        place = self.places.get(oid)
        return bisect_right(self.numbers, wire.unpack_numbers(oid)) if place is None else place + 1


class SimulatedAgent:
    """Serves for one `with` block. `tables` may be changed at any time; an unknown community gets no answer."""

    def __init__(self, tables: dict[str, Table]) -> None:
        self.tables = tables
        self.writes: list[str] = []
        """The OIDs of every SET, each of which is refused."""
        self.asked: list[str] = []
        """The community of each request."""
        self.intercept: Callable[[SnmpMessage, SnmpMessage], SnmpMessage | None] = lambda _, reply: reply
        """From a request and its right reply, the one to send."""
        self._sorted: dict[str, _Sorted] = {}

    def __enter__(self) -> Self:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        self.port: int = self._socket.getsockname()[1]
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._is_ending = False
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_ending = True
        self._socket.sendto(b"", ("127.0.0.1", self.port))  # to wake it
        self._thread.join()
        self._socket.close()

    def inventory_entry(self, name: str, community_env: str, *, site: str = "", version: str = "2c") -> str:
        return (
            f'[[device]]\nname = "{name}"\nplatform = "snmp"\nhost = "127.0.0.1"\n'
            + (f'site = "{site}"\n' if site else "")
            + f'snmp = {{ port = {self.port}, version = "{version}", community_env = "{community_env}" }}\n'
        )

    def _serve(self) -> None:
        while not self._is_ending:
            data, sender = self._socket.recvfrom(65_535)
            try:
                request = wire.decode(data)
            except ValueError:
                continue
            if (reply := self._reply(request)) and (reply := self.intercept(request, reply)):
                self._socket.sendto(wire.encode(reply), sender)

    def _reply(self, request: SnmpMessage) -> SnmpMessage | None:
        community, is_v1 = request.community.decode(errors="replace"), request.version == wire.V1
        reply = request._replace(kind=wire.RESPONSE, error=0, error_index=0)
        self.asked.append(community)
        if request.kind == SET:
            self.writes += [wire.unpack_oid(oid) for oid, _, _ in request.bindings]
        if community not in self.tables or (is_v1 and request.kind == wire.GET_BULK):
            return None
        if request.kind == SET:
            return reply._replace(error=wire.NO_SUCH_NAME if is_v1 else _NOT_WRITABLE, error_index=1)
        found = self._read(community, request)
        missing = [place for place, (_, tag, _) in enumerate(found, 1) if tag >= wire.NO_SUCH_OBJECT]
        if is_v1 and missing:
            return reply._replace(error=wire.NO_SUCH_NAME, error_index=missing[0])
        return reply._replace(bindings=found)

    def _read(self, community: str, request: SnmpMessage) -> list[Binding]:
        table = self.tables.get(community, {}).copy()  # another thread may change it
        if request.version == wire.V1:
            table = {oid: value for oid, value in table.items() if not isinstance(value, Counter64)}
        if community not in self._sorted or self._sorted[community].keys != list(table):
            self._sorted[community] = _Sorted(list(table))
        order = self._sorted[community]

        def at(place: int | None, oid: bytes, lacking: int) -> Binding:
            if place is None or place >= len(order.names):
                return oid, lacking, b""
            return order.packed[place], *_packed(table[order.names[place]])

        def following(bindings: list[Binding]) -> list[Binding]:
            return [at(order.after(oid), oid, wire.END_OF_MIB) for oid, _, _ in bindings]

        if request.kind == wire.GET:
            return [at(order.places.get(oid), oid, wire.NO_SUCH_OBJECT) for oid, _, _ in request.bindings]
        found = following(list(request.bindings))
        row = found[request.error :] if request.kind == wire.GET_BULK else []
        for _ in range(min(request.error_index, 100) - 1):
            if all(tag == wire.END_OF_MIB for _, tag, _ in row):
                break
            found += (row := following(row))
        return found
