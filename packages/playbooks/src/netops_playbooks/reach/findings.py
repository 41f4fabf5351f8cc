"""The words that routing findings share."""

from collections.abc import Iterable

from netops_playbooks.findings import Finding
from netops_playbooks.records import Seen, cite, claim
from netops_types import CauseKind, Claim
from netops_types.diagnosis import Confidence
from netops_types.router_facts import Route


def finding(
    kind: CauseKind,
    blamed: Iterable[str],
    headline: str,
    claims: Iterable[Claim],
    step: str,
    *,
    confidence: Confidence = "high",
    between: Iterable[str] = (),
) -> Finding:
    """`between` is the two ends of the link or session that it breaks, if it is one."""
    entities = tuple(blamed)
    return Finding(
        kind=kind,
        entities=entities,
        headline=headline,
        explanation="",
        confidence=confidence,
        claims=tuple(claims),
        next_steps=(step,),
        devices=frozenset(between or entities),
    )


def route_claim(seen: Seen[Route]) -> Claim:
    route = seen.record
    hops = " or ".join(hop.via or hop.interface or "?" for hop in route.next_hops or ())
    does = {"drop": "drops", "local": "owns", "unresolved": "has no working next hop for"}.get(route.action)
    text = f"{does} {route.prefix}" if does else f"sends {route.prefix} to {hops}"
    return claim(f"{route.device} {text}, by a {route.protocol} route.", cite(seen, "action", "next_hops"))
