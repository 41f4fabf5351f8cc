"""The writes of a repair case. Each takes typed values, never a command: vtysh runs as root, and has a shell."""

from abc import abstractmethod
from ipaddress import IPv4Address, IPv4Network
from typing import Literal

from pydantic import Field

from netops_bench_cases.case import LabName, Part


class Repair(Part):
    device: LabName

    @abstractmethod
    def lines(self) -> list[str]: ...


class InterfaceState(Repair):
    """Enable or shut down an interface."""

    interface: LabName
    enabled: bool

    def lines(self) -> list[str]:
        return [f"interface {self.interface}", "no shutdown" if self.enabled else "shutdown"]


class OspfTimers(Repair):
    """Set an interface's OSPF hello and dead intervals, in seconds."""

    interface: LabName
    hello: int = Field(ge=1, le=65535)
    dead: int = Field(ge=1, le=65535)

    def lines(self) -> list[str]:
        return [
            f"interface {self.interface}",
            f"ip ospf hello-interval {self.hello}",
            f"ip ospf dead-interval {self.dead}",
        ]


class BgpRemoteAs(Repair):
    """Set the AS number that a router expects of a BGP neighbour."""

    neighbor: IPv4Address
    remote_as: int = Field(ge=1, lt=2**32)

    def lines(self) -> list[str]:
        return ["router bgp", f"neighbor {self.neighbor} remote-as {self.remote_as}"]


class StaticRouteRemoval(Repair):
    """Remove a static route. `via` is its next hop, or blackhole."""

    prefix: IPv4Network
    via: IPv4Address | Literal["blackhole"]

    def lines(self) -> list[str]:
        return [f"no ip route {self.prefix} {self.via}"]


REPAIRS: dict[str, type[Repair]] = {
    "set_interface_state": InterfaceState,
    "set_ospf_timers": OspfTimers,
    "set_bgp_remote_as": BgpRemoteAs,
    "delete_static_route": StaticRouteRemoval,
}
