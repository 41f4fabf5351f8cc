"""Whether MPLS carries traffic over a link, towards a BGP next hop."""

from netops_routing.addresses import prefix_of
from netops_routing.model.dialects import JUNOS
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.rib_view import RibView
from netops_routing.routes import RibHop


def is_labelled(ribs: RibView, vrf: Vrf, hop: RibHop, end: int, *, has_a_label: bool) -> bool:
    """LDP and segment routing give every router a label. RSVP gives one only to the head of an LSP."""
    if hop.router is None:
        return False
    far = ribs.snapshot.vrf(hop.router)
    ends = ((vrf.config, hop.port), (far.config, hop.far_port))
    is_in_an_lsp = has_a_label or ("lsp", end) in vrf.settings or ("lsp", "any") in vrf.settings
    by_rsvp = is_in_an_lsp and any(_runs(*each, "rsvp") for each in ends)
    # Only Junos's RSVP ports are read.
    by_rsvp = by_rsvp and all(_runs(*each, "rsvp") or each[0].dialect is not JUNOS for each in ends)
    if not (by_rsvp or all(_runs(*each, "mpls") for each in ends)):
        return False
    return bool(ribs.solver.get(_gives_a_label, ribs, far, end))


def _runs(config: RouterConfig, name: str | None, protocol: str) -> bool:
    port = config.ports.get(name or "")
    if port and config.dialect is JUNOS and "family mpls" not in port.settings:
        return False
    everywhere = protocol in config.settings
    return bool(port.settings.value(protocol, everywhere) if port else everywhere)


def _gives_a_label(ribs: RibView, vrf: Vrf, end: int) -> bool:
    """Junos gives one only when it has one itself. The others always do, and take it off where the path breaks."""
    if vrf.config.dialect is not JUNOS or vrf.port_with(end):
        return True
    route = ribs.route_to(vrf, prefix_of(end))
    hops = ribs.onward(vrf, route, end) if route else ()
    # What lies beyond the snapshot is taken to work.
    return any(hop.router is None or is_labelled(ribs, vrf, hop, end, has_a_label=True) for hop in hops)
