"""Addresses as plain integers, since a large snapshot holds millions and `ipaddress` is slow."""

import socket
from collections.abc import Sequence
from typing import NamedTuple

# IPv6 addresses are moved above this, so that both families sort and compare in one space.
_IPV6 = 1 << 128


class ImpossibleError(ValueError):
    """A value that no router accepts."""

    def __init__(self, kind: str, value: str) -> None:
        super().__init__(f"'{value}' is not a possible {kind}")
        self.kind = kind


def family_of(address: int) -> int:
    return 6 if address >= _IPV6 else 4


def width_of(address: int) -> int:
    return 128 if address >= _IPV6 else 32


class Prefix(NamedTuple):
    start: int
    length: int

    @property
    def family(self) -> int:
        return 6 if self.start >= _IPV6 else 4

    @property
    def free_bits(self) -> int:
        return width_of(self.start) - self.length

    @property
    def end(self) -> int:
        """The first address past it."""
        return self.start + (1 << self.free_bits)

    def holds(self, address: int) -> bool:
        return 0 <= address - self.start < 1 << (128 if self.start >= _IPV6 else 32) - self.length

    def covers(self, other: "Prefix") -> bool:
        return self.length <= other.length and self.holds(other.start)

    def __str__(self) -> str:
        return f"{address_text(self.start)}/{self.length}"


DEFAULT = {4: Prefix(0, 0), 6: Prefix(_IPV6, 0)}


def prefix_of(address: int, length: int | None = None) -> Prefix:
    """With no length, the address alone."""
    width = width_of(address)
    free = 0 if length is None else width - length
    return Prefix(address >> free << free, width - free)


def address_text(address: int) -> str:
    if address >= _IPV6:
        return socket.inet_ntop(socket.AF_INET6, (address - _IPV6).to_bytes(16))
    return socket.inet_ntop(socket.AF_INET, address.to_bytes(4))


def looks_like_address(word: str) -> bool:
    return word.count(":") > 1 or (word[0].isdigit() and word.count(".") > 1)


def parse_address(text: str) -> int:
    try:
        if ":" in text:
            return _IPV6 + int.from_bytes(socket.inet_pton(socket.AF_INET6, text))
        return int.from_bytes(socket.inet_pton(socket.AF_INET, text))
    except (OSError, ValueError):
        raise ImpossibleError("address", text) from None


_LENGTH_OF_MASK = {address_text(2**32 - 2 ** (32 - length)): length for length in range(33)}


def take_address(words: Sequence[str]) -> tuple[int, int, Sequence[str]]:
    """From "A/LENGTH ...", "A MASK ..." or "A mask MASK ...": the address, the length and the other words."""
    text, slash, length = words[0].partition("/")
    address, rest = parse_address(text), words[1:]
    if slash:
        if not (length.isdecimal() and len(length) < 4 and int(length) <= width_of(address)):
            raise ImpossibleError("address", words[0])
        return address, int(length), rest
    mask, *rest = rest[1:] if rest[0] == "mask" else rest
    if mask not in _LENGTH_OF_MASK or address >= _IPV6:
        raise ImpossibleError("mask", mask)
    return address, _LENGTH_OF_MASK[mask], rest


def take_prefix(words: Sequence[str]) -> tuple[Prefix, Sequence[str]]:
    address, length, rest = take_address(words)
    return prefix_of(address, length), rest


def parse_destination(text: str) -> Prefix:
    """An address or a prefix."""
    return take_prefix([text])[0] if "/" in text else prefix_of(parse_address(text))


Span = tuple[int, int]
"""Addresses as a filter gives them: a value, and a wildcard of the bits that may differ from it."""


def span_of(prefix: Prefix) -> Span:
    return prefix.start, prefix.end - prefix.start - 1


def parse_range(text: str) -> tuple[int, int]:
    """The first and last address of "A", "A/LENGTH" or "A-B"."""
    first, _, last = text.partition("-")
    return parse_destination(first).start, parse_destination(last or first).end - 1


def parse_spans(text: str) -> list[Span]:
    """From what `parse_range` takes."""
    (start, last), found = parse_range(text), []
    if family_of(start) != family_of(last):
        raise ImpossibleError("address", text)
    while start <= last:
        size = min(start & -start or 1 << 32, 1 << (last - start + 1).bit_length() - 1)
        found.append((start, size - 1))
        start += size
    return found


def is_link_local(address: int) -> bool:
    return address >> 118 == (_IPV6 >> 118) + 0x3FA


def classful(address: int) -> Prefix:
    """The network that an IPv4 address means where it has no mask."""
    return prefix_of(
        address, 0 if not address else 8 if address < 128 << 24 else 16 if address < 192 << 24 else 24
    )
