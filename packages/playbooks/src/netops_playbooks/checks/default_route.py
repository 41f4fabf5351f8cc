"""A router's default route, and why it has none."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import final

from netops_network.graph import addresses_of
from netops_network.tables import Answer, Seen, items
from netops_playbooks.case import Router
from netops_playbooks.checks.ports import disabled_port, down_claim
from netops_playbooks.confidence import OBSERVED
from netops_playbooks.findings import Finding, blame
from netops_playbooks.notifications import stated_reason
from netops_types import CauseKind, Claim
from netops_types.capabilities import PEERS, POOLS, ROUTES
from netops_types.facts import Port
from netops_types.router_facts import Peer, RouteEntry


@final
@dataclass(frozen=True)
class Gateway:
    router: Router
    ports: dict[str, Seen[Port]]
    defaults: Answer[RouteEntry]

    @property
    def route(self) -> Seen[RouteEntry] | None:
        forwarding = (seen for seen in self.defaults.items if seen.record.action == "forward")
        return next((seen for seen in forwarding if seen.record.active is not False), None)

    @property
    def wan(self) -> Seen[Port] | None:
        """The port of the default route, or of the one that has stopped working."""
        routes = [self.route] if self.route else self.defaults.items
        for hop in (hop for seen in routes for hop in seen.record.next_hops or ()):
            if port := self.ports.get(hop.interface or "") or (hop.via and self.facing(hop.via)):
                return port
        return None

    @property
    def next_hop(self) -> str | None:
        return next((hop.via for hop in (self.route and self.route.record.next_hops) or () if hop.via), None)

    def facing(self, address: str) -> Seen[Port] | None:
        try:
            wanted = ip_address(address)
        except ValueError:  # an unnumbered peer goes by its port's name
            return self.ports.get(address)
        near = (seen for seen in self.ports.values() for own in addresses_of(seen) if wanted in own.network)
        return next(near, None)

    def owns(self, address: str) -> bool:
        return any(str(own.ip) == address for seen in self.ports.values() for own in addresses_of(seen))


async def gateway_of(router: Router) -> Gateway | None:
    ports = await router.ports()
    defaults = await router.ask(ROUTES(destination="0.0.0.0/0")) if ports else None
    if defaults is None:
        return None
    # A management table carries no client's traffic. Any other VRF may.
    serving = [
        seen
        for seen in defaults.items
        if not (seen.record.table or "").lower().startswith(("mgmt", "management"))
    ]
    return Gateway(router, ports, Answer(defaults.header, serving, defaults.gaps))


async def no_way_out(gateway: Gateway, *, serves_sites: bool = False) -> Finding | None:
    router, routes = gateway.router, gateway.defaults
    peers = items(await router.ask(PEERS()))
    down = [seen for seen in peers if seen.record.up is False]
    serves_clients = serves_sites or bool(items(await router.ask(POOLS())))
    has_a_full_table = any((seen.record.prefixes_accepted or 0) > 1000 for seen in peers)
    if has_a_full_table or not (routes.items or serves_clients):
        return None  # a core router needs no default route
    absent = routes.header.shows(f"{router.name} has no working default route.")
    if not routes.items:  # its name is then in no record
        absent.citations += next(iter(gateway.ports.values())).shows("", "port").citations
    port = gateway.wan or next(filter(None, (gateway.facing(seen.record.peer) for seen in down)), None)
    if port and port.record.up is False:
        name, advice = port.record.port, "Check the circuit, its optics or modem, and the provider."
        down_at = blame(CauseKind.WAN_DOWN, [router.name])
        return disabled_port(port, None, [absent], router) or down_at.because(
            f"{name}, the uplink of {router.name}, is down.",
            [down_claim(port), absent],
            router.step(advice, "optics", port=name),
            basis=OBSERVED,
        )
    if down and len(down) == len(peers):
        return session_down(router, down[0], [absent])
    return blame(CauseKind.NO_DEFAULT_ROUTE, [router.name]).because(
        f"{router.name} has no working route to the internet.",
        [absent],
        router.step("Restore the default route, or find out why it is no longer learnt.", "routes"),
        basis=OBSERVED,
    )


def session_down(
    router: Router, seen: Seen[Peer], witnesses: list[Claim | None], far_end: str | None = None
) -> Finding:
    peer = seen.record
    kind = CauseKind.BGP_SESSION_DOWN if peer.protocol == "bgp" else CauseKind.OSPF_ADJACENCY_DOWN
    which = f"{peer.protocol.upper()} session from {router.name} to {peer.peer}"
    state = "shut down" if peer.shutdown else "down"
    blamed = [router.name, far_end] if far_end and not peer.shutdown else [router.name]
    enable = router.step("Find out who shut it down and why, then enable it.", "enable_peer", peer=peer.peer)
    reason = None if peer.shutdown else stated_reason(peer.last_error)
    advice = reason.step if reason else "Compare the AS numbers, keys and filters at both ends."
    compare = router.step(advice, "peer", peer=peer.peer)
    why = f" It closed because {reason.meaning}: {peer.last_error}." if reason else ""
    return blame(CauseKind.BGP_SHUTDOWN if peer.shutdown else kind, blamed).because(
        f"The {which} is {state}, so routes are missing.{why}",
        [seen.shows(f"The {which} is {state}.", "up", "shutdown", "last_error"), *witnesses],
        enable if peer.shutdown else compare,
        basis=OBSERVED,
    )
