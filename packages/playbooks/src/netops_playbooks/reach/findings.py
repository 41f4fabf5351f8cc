"""The words that routing findings share."""

from netops_playbooks.records import Seen, cite, claim
from netops_types import Claim
from netops_types.router_facts import Route


def route_claim(seen: Seen[Route]) -> Claim:
    route = seen.record
    hops = " or ".join(hop.via or hop.interface or "?" for hop in route.next_hops or ())
    does = {"drop": "drops", "local": "owns", "unresolved": "has no working next hop for"}.get(route.action)
    text = f"{does} {route.prefix}" if does else f"sends {route.prefix} to {hops}"
    return claim(f"{route.device} {text}, by a {route.protocol} route.", cite(seen, "action", "next_hops"))
