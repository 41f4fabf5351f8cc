"""BGP sessions, and the policies on them."""

from netops_lab.frr.random_networks.draft import ConfigurationDraft, Statement
from netops_lab.frr.random_networks.plan import IPV4, IPV6, AutonomousSystem, Family, PlannedRouter
from netops_lab.frr.random_networks.policy import filter_entries, inbound, outbound


def in_bgp(router: PlannedRouter, line: str, family: Family | None = None) -> Statement:
    inner = [f"address-family ipv{family.version} unicast"] if family else []
    return (f"router bgp {router.system.asn}", *inner, line)


def write_sessions(draft: ConfigurationDraft, next_hop_self: set[PlannedRouter]) -> None:
    for system in draft.plan.systems:
        # Every reflector serves every client. Separate clusters can disagree for ever.
        has_reflectors = len(system.routers) > 2 and draft.chance(0.55)
        reflectors = draft.random.sample(system.routers, draft.random.randint(1, 2)) if has_reflectors else []
        for router in system.routers:
            _process(draft, router)
            for family in draft.plan.families:
                _internal(draft, family, router, reflectors, router in next_hop_self)
                _external(draft, family, router)


def _process(draft: ConfigurationDraft, router: PlannedRouter) -> None:
    draft.add(router, ("bgp route-map delay-timer 1",))
    lines = [
        f"bgp router-id {router.loopback(IPV4)}",
        "bgp bestpath compare-routerid",
        "bgp deterministic-med",
    ]
    lines += ["timers bgp 10 30", "coalesce-time 0"]
    lines += ["no bgp ebgp-requires-policy"] * draft.chance(0.9)
    lines += ["no bgp default ipv4-unicast"] * (IPV6 in draft.plan.families)
    lines += ["bgp bestpath as-path multipath-relax"] * draft.chance(0.4)
    draft.add(router, *(in_bgp(router, line) for line in lines))
    for family in draft.plan.families:
        for words in ("maximum-paths", "maximum-paths ibgp"):
            if draft.chance(0.6):
                line = f"{words} {draft.random.choice([1, 1, 2, 8])}"
                draft.option("maximum-paths", router, in_bgp(router, line, family))


def _neighbour(
    draft: ConfigurationDraft, family: Family, router: PlannedRouter, name: str, *settings: str
) -> None:
    draft.add(
        router, *(in_bgp(router, f"neighbor {name} {words}") for words in (*settings, "timers connect 1"))
    )
    if IPV6 in draft.plan.families:
        draft.add(router, in_bgp(router, f"neighbor {name} activate", family))


def _internal(
    draft: ConfigurationDraft,
    family: Family,
    router: PlannedRouter,
    reflectors: list[PlannedRouter],
    next_hop_self: bool,
) -> None:
    is_client = reflectors and router not in reflectors
    peers = reflectors if is_client else [other for other in router.system.routers if other is not router]
    draft.neighbours[router.name, "bgpd"] += len(peers)
    settings = f"remote-as {draft.random.choice([router.system.asn, 'internal'])}", "update-source lo"
    names = [peer.loopback(family) for peer in peers]
    if peers and draft.chance(0.5):
        group = f"INSIDE{family.version}"
        _neighbour(draft, family, router, group, "peer-group", *settings)
        draft.add(router, *(in_bgp(router, f"neighbor {name} peer-group {group}") for name in names))
        names = [group]
    else:
        for name in names:
            _neighbour(draft, family, router, name, *settings)
    flags = ["next-hop-self"] * next_hop_self + ["route-reflector-client"] * (router in reflectors)
    draft.add(
        router, *(in_bgp(router, f"neighbor {name} {flag}", family) for name in names for flag in flags)
    )


def _external(draft: ConfigurationDraft, family: Family, router: PlannedRouter) -> None:
    peers = [other for port in router.ports if not port.link.is_internal for other in port.others]
    group = f"OUTSIDE{family.version}" if len(peers) > 1 and draft.chance(0.35) else None
    if group:
        _neighbour(draft, family, router, group, "peer-group")
        _policies(draft, family, router, group, None, probability=0.9)
    for peer in peers:
        name, system = peer.address(family), peer.router.system
        remote = f"remote-as {system.asn if draft.chance(0.8) else 'external'}"
        if group:
            draft.add(
                router, *(in_bgp(router, f"neighbor {name} {w}") for w in (remote, f"peer-group {group}"))
            )
        else:
            _neighbour(draft, family, router, name, remote)
        _policies(draft, family, router, name, system, probability=0.25 if group else 0.7)


def _policies(
    draft: ConfigurationDraft,
    family: Family,
    router: PlannedRouter,
    name: str,
    neighbour: AutonomousSystem | None,
    probability: float,
) -> None:
    def attach(words: str) -> Statement:
        return in_bgp(router, f"neighbor {name} {words}", family)

    if draft.chance(probability):
        route_map, needs = inbound(draft, family, router, neighbour)
        draft.option("inbound route map", router, attach(f"route-map {route_map} in"), needs=needs)
    if not router.system.is_transit:
        # No change takes this map away: the AS's free use of preferences rests on it.
        route_map, needs = outbound(draft, family, router)
        draft.add(router, *needs, attach(f"route-map {route_map} out"))
    elif draft.chance(probability):
        route_map, needs = outbound(draft, family, router)
        draft.option("outbound route map", router, attach(f"route-map {route_map} out"), needs=needs)
        if draft.chance(0.3):
            draft.offer("add route map entry", router, (f"route-map {route_map} deny 5",))
    if draft.chance(0.2):
        prefixes, (denial, rest) = draft.prefix_list(family, *filter_entries(draft, family))
        draft.add(router, rest, attach(f"prefix-list {prefixes} {draft.random.choice(['in', 'out'])}"))
        draft.option("prefix list entry", router, denial)
