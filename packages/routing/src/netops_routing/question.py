"""From what a user asks to an address and a packet."""

from typing import NamedTuple

from netops_routing.addresses import (
    ImpossibleError,
    Prefix,
    family_of,
    parse_address,
    parse_destination,
    prefix_of,
)
from netops_routing.loaded import Snapshot
from netops_routing.model.wellknown import PROTOCOLS
from netops_routing.packets import SamplePacket
from netops_text.plain import one_line, suggest
from netops_types import UsageError

_WITH_PORTS = ("tcp", "udp", "sctp")


class PacketOptions(NamedTuple):
    """What is known of the traffic, besides where it goes."""

    source: str | None = None
    protocol: str | None = None
    port: int | None = None

    def probe(self, destination: Prefix) -> SamplePacket:
        """Raises UsageError. A port with no protocol is TCP's."""
        try:
            source = None if self.source is None else parse_address(self.source.strip())
        except ImpossibleError:
            raise UsageError(
                f"The packet's source '{one_line(self.source or '', 80)}' is not an address."
            ) from None
        if source is not None and family_of(source) != destination.family:
            raise UsageError(
                f"The packet's source is an IPv{family_of(source)} address, and its destination is not."
            )
        name = (self.protocol or ("" if self.port is None else "tcp")).strip().lower()
        name = "icmpv6" if name == "icmp" and destination.family == 6 else name
        number = int(name) if name.isdecimal() and len(name) < 4 and int(name) < 256 else PROTOCOLS.get(name)
        if name and number is None:
            raise UsageError(
                f"There is no protocol '{one_line(name, 80)}'. {suggest(name, PROTOCOLS)}".strip()
            )
        if self.port is not None and number not in map(PROTOCOLS.get, _WITH_PORTS):
            raise UsageError(f"The protocol {name} has no ports.")
        if self.port is not None and not 0 <= self.port < 65536:
            raise UsageError("A port is from 0 to 65535.")
        return SamplePacket(destination, source, number, self.port)


ANY_PACKET = PacketOptions()


def destination_of(snapshot: Snapshot, text: str, table: str = "") -> Prefix:
    """An address, a prefix, or a router for its loopback, in that VRF if it has it. Raises UsageError."""
    try:
        return parse_destination(text.strip())
    except ImpossibleError:
        name = snapshot.find(text) if snapshot.unread_named(text) else snapshot.named(text)
    if name is None:
        hint = suggest(text, snapshot.names) if text[:1].isalpha() and ":" not in text else ""
        raise UsageError(f"'{one_line(text, 80)}' is not an address, a prefix or a router. {hint}".strip())
    ports = snapshot.router(name).ports.values()
    ordered = sorted(ports, key=lambda port: (port.table != table, bool(port.table), not port.is_loopback))
    if address := next((port.addresses[0] for port in ordered if port.addresses and not port.is_shut), None):
        return prefix_of(address.ip)
    raise UsageError(f"{name} has no address in the snapshot.")
