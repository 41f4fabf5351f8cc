"""A site whose devices are up, but whose way to the internet is not."""

from dataclasses import replace

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.confidence import corroborated_if
from netops_playbooks.findings import Finding, Survey, blame
from netops_playbooks.scope import Scope, lost_devices
from netops_types import CauseKind
from netops_types.capabilities import DEVICES, HEALTH, LINKS
from netops_types.facts import Health


@check("the controller's own gateway", needs=[HEALTH], stage="devices", covers=["internet", "load"])
async def check_wan(case: Case) -> Survey:
    """`wan-down`: the gateway is online, and the controller's test of the internet fails."""
    matters = not case.ticket.asks_for_list and not case.routers
    able = [scope for scope in case.scopes if scope.system.has(HEALTH)]
    return sum([await _examine(scope, matters=matters) for scope in able], Survey())


async def _examine(scope: Scope, *, matters: bool) -> Survey:
    """`matters` says whether the ticket could be about the internet connection at all."""
    answer, devices = await scope.system.ask(HEALTH(site=scope.site.id)), await lost_devices(scope)
    parts = [seen for seen in items(answer) if seen.record.part in ("internet", "wan")]
    failing = [seen for seen in parts if seen.record.status == "error"]
    counts = (devices.listing.counts if devices else None) or {}
    if answer and not failing:
        return _as_reported(parts) + _against_the_list(items(answer), counts)
    if answer and not counts.get("gateway_online"):  # a lost gateway is the outage check's finding
        return Survey()
    if counts.get("gateway_online") and (found := await _at_the_gateway(scope, failing, counts)):
        return Survey(findings=[found])
    return Survey(blind_spots=["the site's internet connection"] if matters else [])


def _against_the_list(parts: list[Seen[Health]], counts: dict[str, int]) -> Survey:
    """A controller that disagrees with itself cannot clear a site."""
    lost = [(seen.record.detail or {}).get("num_disconnected") for seen in parts]
    most = max((count for count in lost if isinstance(count, int)), default=0)
    listed = sum(count for state, count in counts.items() if "_" not in state and state != "online")
    why = f"which devices are lost: the controller's health page counts {most}, and its list {listed}"
    return Survey(blind_spots=[why] if counts and most > listed else [])


def _as_reported(parts: list[Seen[Health]]) -> Survey:
    well = [seen for seen in parts if seen.record.part == "internet" and seen.record.status == "ok"]
    warned = [seen.record.part for seen in parts if seen.record.status == "warning"]
    return Survey(
        all_clear=[seen.shows("Its internet connection is reported ok.", "status") for seen in well],
        notes=[f"The controller shows a warning for the site's {part} connection." for part in warned],
    )


async def _at_the_gateway(
    scope: Scope, failing: list[Seen[Health]], counts: dict[str, int]
) -> Finding | None:
    system, site = scope.system, scope.site
    found = items(await system.ask(DEVICES(site=site.id, kind="gateway", state="online", limit=1)))
    if not found:
        return None
    gateway = found[0].record.name
    links = items(await system.ask(LINKS(site=site.id, devices=[gateway], limit=5)))
    dead = [seen for seen in links if seen.record.device == gateway and seen.record.up is False]
    if not failing and not dead:
        return None
    claims = [s.shows(f"The site's {s.record.part} connection is failing.", "status") for s in failing[:1]]
    claims += [found[0].shows(f"Its gateway, {gateway}, is online.", "state")]
    return replace(blame(CauseKind.WAN_DOWN, [gateway]), impact=1 + counts.get("online", 0)).because(
        f"{site.name} has lost its internet connection at {gateway}.",
        [*claims, *(seen.shows(f"The WAN link of {gateway} is down.", "up") for seen in dead)],
        f"Check the circuit that feeds {gateway}: its modem or optics, its cable, and the provider.",
        explanation="Its WAN port has no link." if dead else "The gateway is up, so look beyond it.",
        basis=corroborated_if(dead, "Only the controller's own test shows it."),
    )
