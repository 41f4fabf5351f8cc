"""The arguments of the standard device tools."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from netops_fleet.kit.queries import Few, Interface, Ip, IpOrPrefix, Mac, OfDevices, Windowed
from netops_fleet.kit.tools import Arguments
from netops_types.router_facts import Probe


def _peer(text: str) -> str:
    is_interface = re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]{0,14}", text)
    return text if is_interface else TypeAdapter[str](Ip).validate_python(text)


def _ipv4(address: str) -> str:
    if ":" in address:
        raise ValueError("ARP holds only IPv4 addresses. Ping this one")
    return address


class PortQuery(OfDevices):
    ports: list[Interface] | None = None


class PeerQuery(OfDevices):
    protocol: Literal["bgp", "ospf", "ospf6", "isis"] | None = None
    peer: Ip | None = None


class RouteQuery(OfDevices):
    destination: IpOrPrefix | None = None
    """Routes that cover it, most specific first. Without it, the IPv4 table."""


class BgpRouteQuery(Few):
    device: str
    peer: Annotated[str, AfterValidator(_peer)]
    """Its address or, if it is unnumbered, its interface."""
    direction: Literal["accepted", "received", "advertised"]
    """`received` is before policy, and needs soft-reconfiguration inbound."""
    destination: IpOrPrefix | None = None


class HostQuery(OfDevices):
    ip: Ip | None = None
    mac: Mac | None = None


class ArpQuery(HostQuery):
    """For a driver that reads only ARP, where an empty answer would pass for a host that is not heard."""

    ip: Annotated[Ip, AfterValidator(_ipv4)] | None = None


class QueueQuery(OfDevices):
    containing: str | None = None
    """Part of a queue's name or target, such as a username or an address."""


class ConfigQuery(OfDevices):
    containing: str | None = None
    """Only sections that hold this text."""


class ChangeQuery(OfDevices, Windowed):
    pass


class PingQuery(Arguments):
    device: str
    """The router that sends it."""
    target: Ip
    source: Ip | None = None
    """One of the router's own addresses."""
    count: int = Field(default=3, ge=1, le=20)
    size: int | None = Field(default=None, ge=64, le=9216)
    """Of the whole IP packet: 1500 tests a full Ethernet MTU."""
    dont_fragment: bool = False
    dscp: int | None = Field(default=None, ge=0, le=63)

    @property
    def payload_bytes(self) -> int:
        return self.size - (48 if ":" in self.target else 28) if self.size else 56

    def probe(self, device: str, **results: Any) -> Probe:
        """What was asked, with what came of it."""
        shown = {"target", "source", "size", "dont_fragment", "dscp"}
        asked = self.model_dump(include=shown, exclude_defaults=True)
        return Probe(device=device, **asked, **results)


class TraceQuery(Arguments):
    device: str
    target: Ip
    source: Ip | None = None


class PortTarget(Arguments):
    device: str
    port: Interface


class PeerTarget(Arguments):
    device: str
    peer: Ip
