"""OSPF inside each AS, and a single area of OSPFv3 beside it."""

from ipaddress import ip_interface

from netops_lab.frr.random_networks.draft import ConfigurationDraft
from netops_lab.frr.random_networks.interfaces import CUSTOMER_PORT
from netops_lab.frr.random_networks.plan import IPV4, IPV6, PlannedRouter
from netops_lab.frr.random_networks.policy import matching

_COSTS = (5, 10, 10, 10, 15, 20, 40)
_TIMERS = ("timers throttle spf 0 50 200", "timers lsa min-arrival 0")


def write_ospf(draft: ConfigurationDraft, next_hop_self: set[PlannedRouter]) -> None:
    for system in draft.plan.systems:
        if len(system.routers) == 1:
            continue
        for router in system.routers:
            _ospfv2(draft, router, router in next_hop_self)
            if IPV6 in draft.plan.families:
                _ospfv3(draft, router, router in next_hop_self)
            if draft.chance(0.6):
                _redistribute(draft, router, "static", f"permit {IPV4.public(system.block, 0, 16)} ge 20")
            if draft.chance(0.4):
                _redistribute(draft, router, "connected", f"permit {router.customers(IPV4)}")
            if draft.chance(0.3):
                # With both, FRR's forwarding address depends on which of them it hears of first.
                is_always = draft.chance(0.5) and (router, IPV4) not in draft.with_static_default
                line = f"default-information originate{' always' * is_always}{_metric(draft)}"
                draft.option(
                    "OSPF default", router, ("router ospf", line), undo="default-information originate"
                )
        if draft.chance(0.35):
            # One router only, and never the AS's own block, which may travel the other way.
            entries = f"deny {IPV4.public(system.block, 0, 16)} le 32", "permit 10.0.0.0/8 ge 16 le 24"
            _redistribute(draft, draft.random.choice(system.routers), "bgp", *entries)


def _ospfv2(draft: ConfigurationDraft, router: PlannedRouter, next_hop_self: bool) -> None:
    lines = [f"ospf router-id {router.loopback(IPV4)}", *_TIMERS, "timers throttle lsa all 0"]
    draft.add(router, *(("router ospf", line) for line in lines))
    by_network = draft.chance(0.5)

    def enable(name: str, address: str, area: int, *settings: str) -> None:
        draft.add(router, *((f"interface {name}", f"ip ospf {setting}") for setting in settings))
        if by_network:
            draft.add(router, ("router ospf", f"network {ip_interface(address).network} area {area}"))
        else:
            draft.add(router, (f"interface {name}", f"ip ospf area {area}"))

    enable("lo", router.loopback(IPV4), router.area)
    if draft.chance(0.6):
        enable(CUSTOMER_PORT, router.customers(IPV4), router.area, _cost(draft), "passive")
    for port in router.ports:
        address = f"{port.address(IPV4)}/{port.link.mask}"
        if port.link.is_internal:
            enable(port.name, address, port.link.area, _cost(draft), *_adjacency(port.link.is_lan))
            cost = f"ip ospf cost {draft.random.choice([1, 30, 100])}"
            draft.offer("change OSPF cost", router, (f"interface {port.name}", cost))
        elif not next_hop_self:
            enable(port.name, address, router.area, _cost(draft))
            draft.add(router, ("router ospf", f"passive-interface {port.name}"))


def _ospfv3(draft: ConfigurationDraft, router: PlannedRouter, next_hop_self: bool) -> None:
    draft.add(
        router, *(("router ospf6", line) for line in (f"ospf6 router-id {router.loopback(IPV4)}", *_TIMERS))
    )
    settings = {"lo": ["cost 1"]}
    if draft.chance(0.6):
        settings[CUSTOMER_PORT] = [_cost(draft), "passive"]
    for port in router.ports:
        # No adjacency on a LAN: there FRR 8.4 sometimes leaves BGP's routes resolved to the wrong neighbour.
        if port.link.is_internal and not port.link.is_lan:
            settings[port.name] = [_cost(draft), *_adjacency(is_lan=False)]
        elif not (port.link.is_internal or next_hop_self):
            settings[port.name] = [_cost(draft), "passive"]
    for name, lines in settings.items():
        draft.add(router, *((f"interface {name}", f"ipv6 ospf6 {line}") for line in (*lines, "area 0")))


def _cost(draft: ConfigurationDraft) -> str:
    """Always given: the default depends on a port's speed, which no configuration holds."""
    return f"cost {draft.random.choice(_COSTS)}"


def _adjacency(is_lan: bool) -> list[str]:
    """A LAN waits one dead interval before its election."""
    timers = ["hello-interval 1", "retransmit-interval 2"]
    return timers + (["dead-interval 5"] if is_lan else ["dead-interval 20", "network point-to-point"])


def _metric(draft: ConfigurationDraft) -> str:
    metric = draft.random.choice(["", " metric 10", " metric 20", " metric 35"])
    return metric + draft.random.choice(["", " metric-type 1", " metric-type 1", " metric-type 2"])


def _redistribute(draft: ConfigurationDraft, router: PlannedRouter, source: str, *entries: str) -> None:
    name, needs = matching(draft, IPV4, entries)
    statement = ("router ospf", f"redistribute {source}{_metric(draft)} route-map {name}")
    draft.option("redistribution into OSPF", router, statement, needs=needs, undo=f"redistribute {source}")
