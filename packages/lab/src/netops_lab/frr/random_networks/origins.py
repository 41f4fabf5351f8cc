"""What each router puts into BGP. No router originates a prefix in two ways: FRR would keep the later one."""

from netops_lab.frr.random_networks.draft import ConfigurationDraft
from netops_lab.frr.random_networks.plan import AutonomousSystem, Family, PlannedRouter
from netops_lab.frr.random_networks.policy import matching, own_prefixes, tag
from netops_lab.frr.random_networks.sessions import in_bgp


def write_origins(draft: ConfigurationDraft) -> None:
    for family in draft.plan.families:
        for router in draft.plan.routers:
            if draft.chance(0.55):
                _network(draft, family, router, router.customers(family))
            elif draft.chance(0.8):
                _redistribute(draft, family, router, "connected")
            if draft.chance(0.5):
                _redistribute(draft, family, router, "static")
        for system in draft.plan.systems:
            _from_ospf(draft, family, system)
        _anycast(draft, family)
        _hole(draft, family)
        _aggregates(draft, family)


def _network(draft: ConfigurationDraft, family: Family, router: PlannedRouter, prefix: str) -> None:
    draft.option("network", router, in_bgp(router, f"network {prefix}", family), probability=0.9)


def _redistribute(draft: ConfigurationDraft, family: Family, router: PlannedRouter, source: str) -> None:
    system = router.system
    actions = [f"set community {tag(draft, system)}"] * draft.chance(0.5) + ["set origin igp"] * draft.chance(
        0.3
    )
    if not system.prepends and draft.chance(0.3):
        actions.append(f"set metric {draft.random.choice([10, 100])}")
    name, needs = matching(draft, family, [own_prefixes(family, system)], actions)
    statement = in_bgp(router, f"redistribute {source} route-map {name}", family)
    undo = f"redistribute {source}"
    draft.option("redistribution into BGP", router, statement, needs=needs, undo=undo, probability=0.9)


def _from_ospf(draft: ConfigurationDraft, family: Family, system: AutonomousSystem) -> None:
    """A router announces its colleagues' customers. `network` announces only what the router has a route to."""
    if len(system.routers) == 1:
        return
    for router in draft.random.sample(system.routers, draft.random.randint(0, 2)):
        # Redistribution turns the OSPF cost into a MED.
        if not system.prepends and draft.chance(0.6):
            _redistribute(draft, family, router, family.pick("ospf", "ospf6"))
        else:
            colleague = draft.random.choice([other for other in system.routers if other is not router])
            _network(draft, family, router, colleague.customers(family))


def _anycast(draft: ConfigurationDraft, family: Family) -> None:
    """Outside every block, so that no policy gives it a preference."""
    prefix = family.host_route(family.pick("198.51.100.53", "2001:db8:fffe::53"))
    for router in draft.random.sample(draft.plan.routers, draft.random.choice([0, 2, 3])):
        draft.add(router, ("interface lo", f"{family.ip} address {prefix}"))
        _network(draft, family, router, prefix)


def _hole(draft: ConfigurationDraft, family: Family) -> None:
    """One AS announces half of another's customer network."""
    owner, taker = (draft.random.choice(s.routers) for s in draft.random.sample(draft.plan.systems, 2))
    if draft.chance(0.5):
        draft.add(taker, (f"{family.ip} route {owner.customers(family, 25)} Null0",))
        _network(draft, family, taker, owner.customers(family, 25))


def _aggregates(draft: ConfigurationDraft, family: Family) -> None:
    """At most one to a router, and one router to a prefix: FRR can keep the origin of a contributor that has gone.

    One router may also aggregate several systems' blocks.
    """
    aggregated = set()
    wide = draft.random.choice(draft.plan.routers) if draft.chance(0.5) else None
    for router in draft.plan.routers:
        if router is wide:
            prefix = family.public(0, 0, draft.random.choice([14, 15]))
        elif draft.chance(0.2) and router.system not in aggregated:
            aggregated.add(router.system)
            prefix = family.public(router.system.block, 0, 16)
        else:
            continue
        line = f"aggregate-address {prefix}"
        flags = " as-set" * draft.chance(0.5) + " summary-only" * draft.chance(0.4)
        draft.option("aggregate", router, in_bgp(router, line + flags, family), undo=line)
