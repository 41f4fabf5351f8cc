"""A site's way to the internet: its default route, and what probes through it show."""

import asyncio
from dataclasses import dataclass
from ipaddress import ip_address, ip_interface, ip_network
from typing import final

from netops_network.tables import Answer, Seen, items, probe_claim
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.upstream import seen_from_upstream, session_down
from netops_playbooks.commands import step
from netops_playbooks.confidence import CORROBORATED, OBSERVED, inferred
from netops_playbooks.findings import Finding, Survey, finding, site_wide, survey_of, unseen
from netops_types import CauseKind
from netops_types.capabilities import (
    CABLES,
    FIREWALL,
    OPTICS,
    PEERS,
    PING,
    PLANNED_DEVICES,
    POOLS,
    PROBLEMS,
    RESOLVERS,
    ROUTER_PORTS,
    ROUTES,
)
from netops_types.facts import Port
from netops_types.router_facts import Probe, Resolver, Route

_MAX_RESOLVERS = 3
_ETHERNET_MTU = 1500


@final
@dataclass(frozen=True)
class Gateway:
    router: Router
    ports: dict[str, Seen[Port]]
    defaults: Answer[Route]

    @property
    def route(self) -> Seen[Route] | None:
        return next(
            (s for s in self.defaults.items if s.record.action == "forward" and s.record.active is not False),
            None,
        )

    @property
    def wan(self) -> Seen[Port] | None:
        """The port of the default route, or of the one that has stopped working."""
        routes = [self.route] if self.route else self.defaults.items
        for hop in (hop for seen in routes for hop in seen.record.next_hops or ()):
            if port := self.ports.get(hop.interface or "") or (hop.via and self.facing(hop.via)):
                return port
        return None

    def facing(self, address: str) -> Seen[Port] | None:
        try:
            wanted = ip_address(address)
        except ValueError:  # an unnumbered peer goes by its port's name
            return self.ports.get(address)
        return next(
            (
                seen
                for seen in self.ports.values()
                if any(wanted in ip_interface(own).network for own in seen.record.addresses or ())
            ),
            None,
        )

    def owns(self, address: str) -> bool:
        return any(
            own.partition("/")[0] == address
            for seen in self.ports.values()
            for own in seen.record.addresses or ()
        )


async def gateway_of(router: Router) -> Gateway | None:
    ports = await router.ports()
    defaults = await router.ask(ROUTES(destination="0.0.0.0/0")) if ports else None
    if defaults is None:
        return None
    # A management table carries no client's traffic. Any other VRF may.
    serving = [seen for seen in defaults.items if not (seen.record.table or "").startswith("mgmt")]
    return Gateway(router, ports, Answer(defaults.header, serving, defaults.gaps))


@check(
    "the path beyond the gateway, DNS and MTU",
    needs=[ROUTES],
    reads=[ROUTER_PORTS, PEERS, POOLS, RESOLVERS, FIREWALL, PING, OPTICS, PLANNED_DEVICES, CABLES, PROBLEMS],
    stage="network",
    at_each_router=True,
)
async def check_gateway(case: Case) -> Survey | None:
    if not case.routers:
        return None
    router = case.routers[0]
    gateway = await gateway_of(router)
    if gateway is None:
        cause = None if await router.ports() else await seen_from_upstream(case, router, is_dark=False)
        return survey_of(site_wide(cause)) if cause else unseen(f"the router {router.name}")
    if gateway.route is None and not gateway.defaults.is_whole:
        return unseen(f"all of {router.name}'s default routes")
    if gateway.route is None:
        cause = await _no_way_out(gateway)
        return cause and survey_of(site_wide(cause))
    survey = await _probe(gateway)
    survey.findings = list(map(site_wide, survey.findings))
    return survey


async def _no_way_out(gateway: Gateway) -> Finding | None:
    router, routes = gateway.router, gateway.defaults
    peers = items(await router.ask(PEERS()))
    down = [seen for seen in peers if seen.record.up is False]
    serves_clients = bool(items(await router.ask(POOLS())))
    if not (routes.items or serves_clients) or any(
        (seen.record.prefixes_accepted or 0) > 1000 for seen in peers
    ):
        return None  # a core router needs no default route
    absent = routes.header.shows(f"{router.name} has no working default route.")
    if not routes.items:  # its name is then in no record
        absent.citations += next(iter(gateway.ports.values())).shows("", "port").citations
    port = gateway.wan or next(filter(None, (gateway.facing(seen.record.peer) for seen in down)), None)
    if port and port.record.up is False:
        name, is_off = port.record.port, port.record.enabled is False
        state = "disabled" if is_off else "down"
        return finding(
            CauseKind.PORT_DISABLED if is_off else CauseKind.WAN_DOWN,
            [router.name],
            f"{name}, the uplink of {router.name}, is {state}.",
            [port.shows(f"{name} of {router.name} is {state}.", "up", "enabled"), absent],
            step("Find out who disabled it, then enable it.", router, "enable_port", port=name)
            if is_off
            else step(
                "Check the circuit, its optics or modem, and the provider.", router, "optics", port=name
            ),
            basis=OBSERVED,
        )
    if down and len(down) == len(peers):
        return session_down(router, down[0], [absent])
    return finding(
        CauseKind.NO_DEFAULT_ROUTE,
        [router.name],
        f"{router.name} has no working route to the internet.",
        [absent],
        step("Restore the default route, or find out why it is no longer learnt.", router, "routes"),
        basis=OBSERVED,
    )


async def _probe(gateway: Gateway) -> Survey:
    """Only addresses from the router's own configuration are pinged."""
    router = gateway.router
    resolver = next(iter(items(await router.ask(RESOLVERS()))), None)
    if resolver is None:
        return Survey(untested=["DNS and MTU"])
    handed_out = resolver.record.handed_out or []
    own = [address for address in handed_out if gateway.owns(address)]
    if own and own == handed_out and resolver.record.serves_clients is False:
        return survey_of(
            finding(
                CauseKind.DNS_FAILURE,
                [router.name],
                f"{router.name} tells clients to use it for DNS, and does not answer them.",
                [
                    resolver.shows(
                        f"{router.name} hands out {own[0]}, its own address, and serves no clients."
                    )
                ],
                step(
                    "Let it answer the LAN, once its firewall blocks DNS from outside.", router, "serve_dns"
                ),
                basis=OBSERVED,
            )
        )
    used = [address for address in handed_out if address not in own]
    used += resolver.record.servers if own or not handed_out else []
    probes = list(
        filter(None, await asyncio.gather(*(router.ping(a, count=2) for a in used[:_MAX_RESOLVERS])))
    )
    alive = [probe for probe in probes if probe.record.received]
    if probes and not alive:
        cause = await _nothing_answers(gateway, resolver, probes)
        return survey_of(cause) if cause else Survey(untested=["DNS, MTU and NAT, since pings are blocked"])
    beyond = next((probe for probe in alive if gateway.facing(probe.record.target) is None), None)
    if beyond is None:
        return Survey(untested=["MTU and NAT"], all_clear=list(map(probe_claim, alive[:1])))
    found = await asyncio.gather(_nat(gateway, beyond), _mtu(gateway, beyond))
    return survey_of(*found, clear=[probe_claim(beyond)])


async def _nothing_answers(
    gateway: Gateway, resolver: Seen[Resolver], probes: list[Seen[Probe]]
) -> Finding | None:
    router, targets = gateway.router, [probe.record.target for probe in probes]
    via = next((hop.via for hop in (gateway.route and gateway.route.record.next_hops) or () if hop.via), None)
    next_hop = await router.ping(via, count=2) if via else None
    if next_hop and not next_hop.record.received:
        if any(seen.record.up and seen.record.peer == via for seen in items(await router.ask(PEERS()))):
            return None  # it keeps a routing session alive, so it is only the pings that are dropped
        return finding(
            CauseKind.WAN_DOWN,
            [router.name],
            f"Nothing beyond {router.name} answers, not even its next hop.",
            [probe_claim(next_hop), probe_claim(probes[0])],
            f"Call whoever runs {via}: the link to it is up, but carries nothing.",
            basis=inferred("Only pings were sent, which may be blocked."),
        )
    return finding(
        CauseKind.DNS_FAILURE,
        targets,
        f"No resolver that the clients of {router.name} depend on answers.",
        [resolver.shows(f"{router.name} sends DNS to {', '.join(targets)}."), *map(probe_claim, probes)],
        f"Try a real query: dig @{targets[0]} example.com",
        step("If that fails too, mend the resolver, or hand out another.", router, "resolvers"),
        explanation="Only pings were sent, which a working resolver may ignore.",
        basis=inferred("No DNS query was sent."),
    )


async def _nat(gateway: Gateway, beyond: Seen[Probe]) -> Finding | None:
    router, wan = gateway.router, gateway.wan
    served = [gateway.ports.get(seen.record.interface or "") for seen in items(await router.ask(POOLS()))]
    inside = [own for seen in served if seen for own in seen.record.addresses or ()]
    source = next(
        (own.partition("/")[0] for own in inside if not ip_network(own, strict=False).is_global), None
    )
    probe = await router.ping(beyond.record.target, count=2, source=source) if source and wan else None
    if probe is None or wan is None or probe.record.received:
        return None
    rules = await router.ask(FIREWALL(limit=200))
    translating = [
        seen for seen in items(rules) if seen.record.action in ("masquerade", "src-nat", "netmap", "same")
    ]
    disabled = next((seen for seen in translating if seen.record.enabled is False), None)
    is_absent = (
        rules is not None
        and not rules.listing.omitted
        and all(s.record.enabled is False for s in translating)
    )
    return finding(
        CauseKind.NAT_MISSING,
        [router.name],
        f"{router.name} reaches the internet, but its clients' addresses are not translated.",
        [
            probe_claim(beyond),
            probe_claim(probe),
            disabled and disabled.shows("Its NAT rule is not in force.", "enabled"),
        ],
        step("Add a NAT rule.", router, "masquerade", port=wan.record.port)
        if is_absent and not disabled
        else step(f"Enable its NAT rule, and see that it covers {source}.", router, "nat"),
        basis=CORROBORATED
        if is_absent
        else inferred("A NAT rule is in force, and may only fail to cover these clients."),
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
    is_clamped = any(
        s.record.action == "change-mss" and s.record.enabled and "pmtu" not in s.record.rule for s in rules
    )
    return finding(
        CauseKind.MTU_BLACK_HOLE,
        [router.name],
        f"Full-size packets vanish beyond {router.name}, while small ones pass.",
        [probe_claim(beyond), probe_claim(probe)],
        "Have the circuit's MTU raised, or lower the uplink's to match.",
        step("Meanwhile, clamp the MSS.", router, "clamp"),
        explanation="Connections open and then hang, so some pages load and others never do.",
        basis=inferred("One address was probed, and it may just ignore large pings."),
        harmless=is_clamped,
    )
