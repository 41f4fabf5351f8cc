"""Why one router uses the route that it does."""

from collections.abc import Iterator
from itertools import islice

from netops_routing.addresses import Prefix
from netops_routing.answer import Considered, Explanation
from netops_routing.bgp.best_path import BgpCandidate
from netops_routing.caveats import caveats_of
from netops_routing.forwarding import first_visit, handle
from netops_routing.loaded import Snapshot
from netops_routing.missing import why_missing
from netops_routing.model.router import Vrf
from netops_routing.model.rules import ORIGINS
from netops_routing.packets import SamplePacket
from netops_routing.question import destination_of
from netops_routing.ribs import Ribs
from netops_routing.routes import as_path_text
from netops_routing.snapshot import collector_paused
from netops_routing.unread import cannot_read
from netops_text.plain import one_line

_MAX_CONSIDERED = 20


@collector_paused()
def explain(
    snapshot: Snapshot, router: str, destination: str, *, vrf: str | None = None, ignore_as_set: bool = False
) -> Explanation:
    """Raises UsageError."""
    table = snapshot.find_vrf(router, vrf)
    goal = destination_of(snapshot, destination, table.table)
    ribs = Ribs(snapshot, goal, ignore_as_set=ignore_as_set)
    step = handle(ribs, visit := first_visit(ribs, table, SamplePacket(goal)))
    caveats = caveats_of(ribs, {visit: step}, is_delivered=step.end in (None, "delivered"))
    if caveats.rests_on_unread:
        step.reason.why += f". {cannot_read(snapshot.unread)}, which may change this"
    route = ribs.route_to(table, goal)
    return Explanation(
        chosen=step.reason,
        considered=list(islice(_considered(ribs, table, route.prefix) if route else (), _MAX_CONSIDERED)),
        missing=[] if snapshot.unread else why_missing(ribs, table, goal),
        ties=[f"{route.tie}."] if route and route.tie else [],
        not_modelled=caveats.not_modelled,
        warnings=caveats.warnings,
    )


def _considered(ribs: Ribs, vrf: Vrf, prefix: Prefix) -> Iterator[Considered]:
    routes = ribs.own_routes(vrf, prefix)
    for route in routes:
        yield Considered(
            prefix=str(prefix), offered_by=route.protocol, outcome=f"distance {route.distance}: {route.why}"
        )
    for peer, sender in ribs.bgp.neighbours(vrf):
        if not (
            ribs.bgp.spread.may_send(sender, prefix) and (not prefix.length or ribs.entry(sender, prefix).bgp)
        ):
            continue
        for offer in ribs.bgp.offers(peer, sender, prefix, next(iter(routes), None)):
            outcome = _described(offer) if isinstance(offer, BgpCandidate) else f"refused, since {offer}"
            yield Considered(prefix=str(prefix), offered_by=f"{sender} ({peer})", outcome=outcome)


def _described(offer: BgpCandidate) -> str:
    path = offer.path
    return (
        f"{'iBGP' if offer.is_internal else 'eBGP'}: weight {path.weight}, local preference {path.local_preference}, "
        f"AS path '{one_line(as_path_text(path), 100)}', origin {ORIGINS[path.origin]}, "
        f"MED {path.metric or 0}, IGP metric {offer.igp_metric}"
    )
