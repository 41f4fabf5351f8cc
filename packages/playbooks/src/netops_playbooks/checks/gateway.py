"""A site's way to the internet, and what probes through it show."""

import asyncio

from netops_network.graph import addresses_of
from netops_network.tables import Seen, items, probe_claim
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.default_route import Gateway, gateway_of, no_way_out
from netops_playbooks.checks.upstream import seen_from_upstream
from netops_playbooks.confidence import OBSERVED, corroborated_if, inferred
from netops_playbooks.findings import Finding, Survey, blame, site_wide, survey_of, unseen
from netops_routing.running.firewall import NAT_ACTIONS
from netops_types import CauseKind
from netops_types.capabilities import FIREWALL, PEERS, POOLS, RESOLVERS, ROUTES
from netops_types.router_facts import Probe, Resolver

_MAX_RESOLVERS = 3
_ETHERNET_MTU, _TCP_HEADERS = 1500, 40


@check(
    "the path beyond the gateway, DNS and MTU",
    needs=[ROUTES],
    stage="network",
    covers=["internet"],
    at_each_router=True,
)
async def check_gateway(case: Case) -> Survey | None:
    """Only the router's next hop and its own resolvers are pinged. A next hop that keeps a routing session
    and answers no ping is taken to block pings.

    - `no-default-route`, `wan-down`, or the session that should bring the route.
    - `dns-failure`: no resolver answers a ping. No query is sent.
    - `mtu-black-hole`: small pings pass, and full-size ones vanish without an error.
      It is a lead if the uplink's MTU is smaller than the clients', and the MSS is not clamped to fit it.
    - `nat-missing`: pings pass from the router, but not from its clients' network.
    """
    router = case.routers[0]
    gateway = await gateway_of(router)
    if gateway is None:
        cause = None if await router.ports() else await seen_from_upstream(case, router, is_dark=False)
        return survey_of(site_wide(cause)) if cause else unseen(f"the router {router.name}")
    if gateway.route is None and not gateway.defaults.is_whole:
        return unseen(f"all of {router.name}'s default routes")
    if gateway.route is None:
        cause = await no_way_out(gateway)
        return cause and survey_of(site_wide(cause))
    survey = await _probe(gateway)
    survey.findings = list(map(site_wide, survey.findings))
    return survey


async def reaches_the_internet(router: Router) -> bool:
    gateway = await gateway_of(router)
    if not (gateway and gateway.route):
        return False
    probes = await _ping_resolvers(gateway)
    return any(seen.record.received and not gateway.facing(seen.record.target) for seen in probes)


async def _ping_resolvers(gateway: Gateway) -> list[Seen[Probe]]:
    """Only addresses from the router's own configuration are pinged."""
    used = []
    for resolver in (seen.record for seen in items(await gateway.router.ask(RESOLVERS()))[:1]):
        used = [address for address in resolver.handed_out or () if not gateway.owns(address)]
        used += resolver.servers if not used or used != resolver.handed_out else []
    probes = await asyncio.gather(*(gateway.router.ping(each, count=2) for each in used[:_MAX_RESOLVERS]))
    return list(filter(None, probes))


async def _probe(gateway: Gateway) -> Survey:
    router = gateway.router
    resolver = next(iter(items(await router.ask(RESOLVERS()))), None)
    if resolver is None:
        probe = await router.ping(gateway.next_hop, count=2) if gateway.next_hop else None
        answered = [probe_claim(probe)] if probe and probe.record.received else []
        return Survey(untested=["DNS, MTU and NAT"], all_clear=answered)
    handed_out = resolver.record.handed_out or []
    own = [address for address in handed_out if gateway.owns(address)]
    if own and own == handed_out and resolver.record.serves_clients is False:
        cause = blame(CauseKind.DNS_FAILURE, [router.name]).because(
            f"{router.name} tells clients to use it for DNS, and does not answer them.",
            [resolver.shows(f"{router.name} hands out {own[0]}, its own address, and serves no clients.")],
            router.step("Let it answer the LAN, once its firewall blocks DNS from outside.", "serve_dns"),
            basis=OBSERVED,
        )
        return survey_of(cause)
    probes = await _ping_resolvers(gateway)
    alive = [probe for probe in probes if probe.record.received]
    if probes and not alive:
        lost = await _nothing_answers(gateway, resolver, probes)
        return survey_of(lost) if lost else Survey(untested=["DNS, MTU and NAT, since pings are blocked"])
    beyond = next((probe for probe in alive if gateway.facing(probe.record.target) is None), None)
    if beyond is None:
        return Survey(untested=["MTU and NAT"], all_clear=list(map(probe_claim, alive[:1])))
    found = await asyncio.gather(_nat(gateway, beyond), _mtu(gateway, beyond))
    return survey_of(*found, clear=[probe_claim(beyond)]) + await _unclamped(gateway)


async def _nothing_answers(
    gateway: Gateway, resolver: Seen[Resolver], probes: list[Seen[Probe]]
) -> Finding | None:
    router, targets = gateway.router, [probe.record.target for probe in probes]
    via = gateway.next_hop
    next_hop = await router.ping(via, count=2) if via else None
    if next_hop and not next_hop.record.received:
        if any(seen.record.up and seen.record.peer == via for seen in items(await router.ask(PEERS()))):
            return None  # it keeps a routing session alive, so it is only the pings that are dropped
        return blame(CauseKind.WAN_DOWN, [router.name]).because(
            f"Nothing beyond {router.name} answers, not even its next hop.",
            [probe_claim(next_hop), probe_claim(probes[0])],
            f"Call whoever runs {via}: the link to it is up, but carries nothing.",
            basis=inferred("Only pings were sent, which may be blocked."),
        )
    return blame(CauseKind.DNS_FAILURE, targets).because(
        f"No resolver that the clients of {router.name} depend on answers.",
        [resolver.shows(f"{router.name} sends DNS to {', '.join(targets)}."), *map(probe_claim, probes)],
        f"Try a real query: dig @{targets[0]} example.com",
        router.step("If that fails too, fix the resolver, or hand out another.", "resolvers"),
        explanation="Only pings were sent, which a working resolver may ignore.",
        basis=inferred("No DNS query was sent."),
    )


async def _nat(gateway: Gateway, beyond: Seen[Probe]) -> Finding | None:
    router, wan = gateway.router, gateway.wan
    served = [gateway.ports.get(seen.record.interface or "") for seen in items(await router.ask(POOLS()))]
    inside = [own for seen in served if seen for own in addresses_of(seen)]
    source = next((str(own.ip) for own in inside if not own.network.is_global), None)
    probe = await router.ping(beyond.record.target, count=2, source=source) if source and wan else None
    if probe is None or wan is None or probe.record.received:
        return None
    rules = await router.ask(FIREWALL(limit=200))
    translating = [seen for seen in items(rules) if seen.record.action in NAT_ACTIONS]
    disabled = next((seen for seen in translating if seen.record.enabled is False), None)
    is_absent = rules and rules.is_whole and all(seen.record.enabled is False for seen in translating)
    off = disabled and disabled.shows("Its NAT rule is not in force.", "enabled")
    add = router.step("Add a NAT rule.", "masquerade", port=wan.record.port)
    enable = router.step(f"Enable its NAT rule, and see that it covers {source}.", "nat")
    return blame(CauseKind.NAT_MISSING, [router.name]).because(
        f"{router.name} reaches the internet, but its clients' addresses are not translated.",
        [probe_claim(beyond), probe_claim(probe), off],
        add if is_absent and not disabled else enable,
        basis=corroborated_if(is_absent, "A NAT rule is in force, and may only fail to cover these clients."),
    )


async def _mtu(gateway: Gateway, beyond: Seen[Probe]) -> Finding | None:
    router, wan = gateway.router, gateway.wan
    size = min((wan and wan.record.mtu) or _ETHERNET_MTU, _ETHERNET_MTU)
    probe = await router.ping(beyond.record.target, count=2, size=size, dont_fragment=True)
    # A router that says "too large" lets senders adapt. Only silence is a black hole.
    if probe is None or probe.record.received or probe.record.error not in (None, "timeout"):
        return None
    rules = items(await router.ask(FIREWALL(limit=200)))
    # Clamping to the path's MTU needs the very messages that are being lost.
    clamps = [seen.record for seen in rules if seen.record.action == "change-mss"]
    is_clamped = any(each.enabled and "pmtu" not in each.rule for each in clamps)
    return blame(CauseKind.MTU_BLACK_HOLE, [router.name], harmless=is_clamped).because(
        f"Full-size packets vanish beyond {router.name}, while small ones pass.",
        [probe_claim(beyond), probe_claim(probe)],
        "Have the circuit's MTU raised, or lower the uplink's to match.",
        router.step("Meanwhile, clamp the MSS.", "clamp"),
        explanation="Connections open and then hang, so some pages load and others never do.",
        basis=inferred("One address was probed, and it may just ignore large pings."),
    )


async def _unclamped(gateway: Gateway) -> Survey:
    """The router's own pings fit its uplink. What a server sends to a client need not."""
    router, wan = gateway.router, gateway.wan
    if not (wan and (mtu := wan.record.mtu) and wan.record.clamps_mss is False):
        return Survey()
    wider = [s for s in gateway.ports.values() if s.record.addresses and (s.record.mtu or 0) > mtu]
    rules = await router.ask(FIREWALL(limit=200)) if wider else None
    clamps = [s for s in items(rules) if s.record.action == "change-mss" and s.record.enabled]
    if not (rules and rules.is_whole) or any((s.record.mss or 0) <= mtu - _TCP_HEADERS for s in clamps):
        return Survey()
    lead = blame(CauseKind.MTU_BLACK_HOLE, [router.name]).because(
        f"The uplink of {router.name} has an MTU of {mtu}, and the MSS of its clients is not clamped to fit it.",
        [
            wan.shows(f"{wan.record.port} has an MTU of {mtu}, and does not clamp the MSS.", "clamps_mss"),
            wider[0].shows(f"{wider[0].record.port} has an MTU of {wider[0].record.mtu}.", "mtu"),
            *(seen.shows(f"A rule clamps it only to {seen.record.mss}.", "mss") for seen in clamps[:1]),
        ],
        router.step(f"Clamp the MSS to {mtu - _TCP_HEADERS} or less.", "clamp"),
        explanation="Servers that never hear that their packets are too large hang, so only some pages load.",
        basis=inferred("It is a setting, and no client's connection was seen to hang."),
    )
    return Survey(leads=[site_wide(lead)])
