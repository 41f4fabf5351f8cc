"""For a fault that probes have only placed: what is unusual about the programs, routes and sessions there."""

from dataclasses import replace

from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey import sessions
from netops_playbooks.journey.frozen import frozen_on
from netops_playbooks.journey.way import Way
from netops_types import CauseKind
from netops_types.causes import CAUSES

_ONLY_PLACED = (CauseKind.PACKET_LOSS, CauseKind.MTU_BLACK_HOLE, CauseKind.LINK_DELAY, CauseKind.SERVICE_SLOW)


async def explained(way: Way, found: Finding | None) -> Finding | None:
    """For a flow that fails. `found` stands if it names a cause, or if nothing is unusual."""
    if found and not (
        found.all_doubts
        and (
            frozen_on(way.estate, found.entities) or CAUSES[found.kind].is_vague or found.kind in _ONLY_PLACED
        )
    ):
        return found
    better = frozen_on(way.estate, found.affects if found else way.devices) or _limited_by_a_route(way)
    better = better or await sessions.unsteady(way.estate, way.flow.version, way)
    if not (better and found):
        return better or found
    return replace(better, explanation=found.headline, claims=(*better.claims, *found.claims))


def _limited_by_a_route(way: Way) -> Finding | None:
    for walk in way.walks:
        for device in dict.fromkeys(name for path in walk.paths for name in path.routers[:-1]):
            seen = walk.best.get(device)
            limits = dict((seen and seen.record.limits) or {})
            # A router applies none but the MTU to what it only forwards.
            limits = {name: value for name, value in limits.items() if device == walk.start or name == "mtu"}
            if limits.get("hoplimit", 0) >= len(way.hops):
                del limits["hoplimit"]
            if not (seen and limits):
                continue
            said = " and ".join(f"{name} {value}" for name, value in limits.items())
            advertiser = walk.paths[0].routers[1] if seen.record.protocol == "ra" else None
            return blame(CauseKind.SETTING_MISMATCH, [advertiser or device]).because(
                f"The route of {device} to {seen.record.prefix} has {said}"
                + (f", which {advertiser} advertises." if advertiser else "."),
                [seen.shows(f"{device} has such a route.", "limits")],
                f"Find out why it was set, and correct it on {advertiser or device}.",
                basis=inferred("The setting was not seen to bite."),
            )
    return None
