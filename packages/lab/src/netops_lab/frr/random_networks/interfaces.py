"""Addresses and shut ports."""

from collections import Counter

from netops_lab.frr.random_networks.draft import ConfigurationDraft, Neighbours
from netops_lab.frr.random_networks.plan import IPV6, PlannedLink, PlannedRouter

CUSTOMER_PORT = "lan0"


def write_interfaces(draft: ConfigurationDraft) -> None:
    for router in draft.plan.routers:
        for family in draft.plan.families:
            addresses = {
                "lo": family.host_route(router.loopback(family)),
                CUSTOMER_PORT: router.customers(family, host=1),
            } | {
                port.name: f"{port.address(family)}/{64 if family is IPV6 else port.link.mask}"
                for port in router.ports
            }
            for name, address in addresses.items():
                draft.add(router, (f"interface {name}", f"{family.ip} address {address}"))
        if draft.chance(0.15):
            draft.option("shut port", router, (f"interface {CUSTOMER_PORT}", "shutdown"), probability=0.3)
    for link in draft.plan.links:
        draft.neighbours.update(neighbours_over(draft, link))
    _shut_links(draft)


def neighbours_over(draft: ConfigurationDraft, link: PlannedLink) -> Neighbours:
    inside = ["ospfd"] + ["ospf6d"] * (IPV6 in draft.plan.families and not link.is_lan)
    daemons = inside if link.is_internal else ["bgpd"] * len(draft.plan.families)
    return Counter(
        (port.router.name, daemon) for port in link.ports for _ in port.others for daemon in daemons
    )


def _shut_links(draft: ConfigurationDraft) -> None:
    """Only cables, whose far end notices at once. No AS is split, for its sessions would linger."""
    cables = [link for link in draft.plan.links if not link.is_lan]
    chosen = draft.random.sample([link for link in cables if not link.is_internal], 2)
    for system in draft.plan.systems:
        inside = [link for link in cables if link.is_internal and link.ports[0].router.system is system]
        spare = [
            link
            for link in inside
            if _holds_together(system.routers, [other for other in inside if other is not link])
            and _holds_together(system.backbone, [o for o in inside if o is not link and o.area == 0])
        ]
        chosen += draft.random.sample(spare, min(1, len(spare)))
    for link in chosen:
        port, ends = draft.random.choice(link.ports), neighbours_over(draft, link)
        draft.option(
            "shut port", port.router, (f"interface {port.name}", "shutdown"), ends=ends, probability=0.3
        )


def _holds_together(routers: list[PlannedRouter], links: list[PlannedLink]) -> bool:
    reached = {routers[0]}
    for _ in routers:
        for link in links:
            if reached & (ends := {port.router for port in link.ports}):
                reached |= ends
    return reached >= set(routers)
