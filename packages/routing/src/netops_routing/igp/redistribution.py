"""Which of an IGP's redistribute statements takes a route."""

from collections.abc import Collection

from netops_routing.addresses import Prefix
from netops_routing.model.protocols import NOT_EXPORTED
from netops_routing.model.router import Vrf
from netops_routing.routes import RibRoute


def redistribution_for(
    vrf: Vrf, into: str, stated: Collection[str], prefix: Prefix, route: RibRoute | None
) -> str | None:
    if not prefix.length and "default" in stated:
        return "default"
    if route is None or route.protocol == into or NOT_EXPORTED in route.communities:
        return None
    if "any" in stated:
        return "any"
    takes_ibgp = vrf.config.dialect.redistributes_everything or (
        vrf.bgp and vrf.bgp.settings.value("redistribute-internal")
    )
    if not prefix.length or (route.kind == "ibgp" and not takes_ibgp):
        return None
    return next((each for each in (route.protocol, *claimed_by_others(vrf, route)) if each in stated), None)


def claimed_by_others(vrf: Vrf, route: RibRoute) -> list[str]:
    """The protocols that are not modelled, and that run on a connected subnet and so count it as their own."""
    if route.protocol != "connected" or not vrf.config.dialect.redistributes_igp_links:
        return []
    ips = [address.ip for _, address in vrf.subnets.get(route.prefix, ())]
    runs = (key for key in vrf.settings if key[0] == "runs on")
    return [kind for _, kind, (start, wild) in runs if any(ip & ~wild == start for ip in ips)]
