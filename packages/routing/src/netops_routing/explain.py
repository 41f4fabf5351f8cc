"""Why one router uses the route that it does."""

from collections.abc import Iterator
from itertools import islice

from netops_routing import caveats
from netops_routing.addresses import Prefix
from netops_routing.answer import Considered, Explanation
from netops_routing.best_path import Candidate
from netops_routing.missing import why_missing
from netops_routing.model import Router
from netops_routing.network import Network
from netops_routing.reading.policy import ORIGINS
from netops_routing.routes import as_path_text
from netops_routing.snapshot import Snapshot, collector_paused
from netops_routing.trace import destination_of, step_at
from netops_routing.unread import cannot_read
from netops_types.text import one_line

_MAX_CONSIDERED = 20


def explain(snapshot: Snapshot, router: str, destination: str, *, ignore_as_set: bool = False) -> Explanation:
    """Raises UsageError."""
    with collector_paused():
        name, goal = snapshot.find(router), destination_of(snapshot, destination)
        network = Network(snapshot, goal, ignore_as_set=ignore_as_set)
        step, route = step_at(network, name, goal), network.route_to(name, goal)
        considered = _considered(network, snapshot.router(name), route.prefix) if route else iter(())
        if snapshot.unread:
            step.reason.why += f". {cannot_read(snapshot.unread)}, which may change this"
        return Explanation(
            chosen=step.reason,
            considered=list(islice(considered, _MAX_CONSIDERED)),
            missing=[] if snapshot.unread else why_missing(network, name, goal),
            ties=[f"{step.tie}."] if step.tie else [],
            not_modelled=caveats.not_modelled(network, [name], goal),
            warnings=caveats.warnings(network, goal),
        )


def _considered(network: Network, router: Router, prefix: Prefix) -> Iterator[Considered]:
    routes = network.own_routes(router, prefix)
    for route in routes:
        yield Considered(
            prefix=str(prefix), offered_by=route.protocol, outcome=f"distance {route.distance}: {route.why}"
        )
    for peer, sender in network.bgp.neighbours(router):
        if not (network.bgp.spread.may_send(sender, prefix) and network.entry(sender, prefix).bgp):
            continue
        offer = network.bgp.offer(peer, sender, prefix, next(iter(routes), None))
        outcome = _described(offer) if isinstance(offer, Candidate) else f"refused, since {offer}"
        yield Considered(prefix=str(prefix), offered_by=f"{sender} ({peer})", outcome=outcome)


def _described(offer: Candidate) -> str:
    path = offer.path
    return (
        f"{'iBGP' if offer.is_internal else 'eBGP'}: weight {path.weight}, local preference {path.local_preference}, "
        f"AS path '{one_line(as_path_text(path.as_path), 100)}', origin {ORIGINS[path.origin]}, "
        f"MED {path.metric or 0}, IGP metric {offer.igp_metric}"
    )
