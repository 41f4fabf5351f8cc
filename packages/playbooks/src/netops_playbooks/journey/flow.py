"""What a user tried to do: from which host, to what."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal

from netops_routing.running.firewall import Packet

SSH_PORT, DNS_PORT = 22, 53
SCHEMES = {80: "http", 443: "https", 8000: "http", 8080: "http", 8443: "https"}


@dataclass(frozen=True)
class Flow:
    source: str
    """A device of the inventory."""
    address: str
    protocol: Literal["icmp", "tcp", "udp"] = "icmp"
    port: int | None = None
    name: str | None = None
    """By which the user knows the address. Over UDP, the name that is asked of it."""
    scheme: str | None = None
    """`http` or `https`, if it is a page."""
    is_guessed: bool = False
    """Its port is only one on which the server listens."""
    is_for_another: bool = False
    """A proxy or a tunnel sends it for the user's own."""

    @property
    def version(self) -> int:
        return ip_address(self.address).version

    def __str__(self) -> str:
        what = self.address if self.protocol == "udp" else self.name or self.address
        return f"{what} on port {self.port}" if self.port else what

    def packet(self, *other_addresses: str | None) -> Packet:
        addresses = tuple(filter(None, [self.address, *other_addresses]))
        return Packet(self.protocol, self.port, addresses)
