"""Where a fault could hurt. The probe decides whether it does."""

from collections.abc import Callable
from dataclasses import dataclass

from netops_lab.frr.topology import LabPort, LabRouter, Topology


@dataclass(frozen=True)
class FaultPlace:
    """A port or its router, and the routers between which traffic should suffer."""

    topology: Topology
    port: LabPort
    source: LabRouter
    target: LabRouter

    @property
    def faces_target(self) -> bool:
        return self.topology.leads_to(self.port, self.target)


Suits = Callable[[FaultPlace], bool]


def numbered(suits: Suits) -> Suits:
    return lambda at: at.port.address is not None and suits(at)


def link(at: FaultPlace) -> bool:
    return not at.topology.has_a_way_round(at.port)


def ospf(at: FaultPlace) -> bool:
    return link(at) and not at.port.is_external and at.topology.design != "static"


def ebgp(at: FaultPlace) -> bool:
    return at.port.is_external


def ebgp_in(at: FaultPlace) -> bool:
    return ebgp(at) and at.faces_target


def ebgp_out(at: FaultPlace) -> bool:
    return ebgp(at) and not at.faces_target


def transit(at: FaultPlace) -> bool:
    return at.port.router not in (at.source, at.target) and not at.faces_target and link(at)


def learns_its_route(at: FaultPlace) -> bool:
    """FRR refuses a black hole beside a static route's other next hops."""
    return transit(at) and at.topology.design != "static"


def announcer(at: FaultPlace) -> bool:
    return ebgp_out(at) and at.port.router.asn == at.target.asn


def ibgp_border(at: FaultPlace) -> bool:
    return ebgp(at) and bool(at.topology.ibgp_peers(at.port.router))


def reflector(at: FaultPlace) -> bool:
    router = at.port.router
    return at.topology.reflector_of(router) is router and len(at.topology.ibgp_peers(router)) > 1


def redistributor(at: FaultPlace) -> bool:
    return ebgp(at) and at.topology.design == "redistribution" and len(at.port.router.ports) > 1


def static(at: FaultPlace) -> bool:
    return at.topology.design == "static" and at.faces_target and at.port.router is not at.source
