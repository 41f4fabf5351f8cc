"""What the devices on a flow's way say of themselves: their gauges and their logs."""

from collections import Counter
from dataclasses import replace

from netops_network.symptoms import is_at_its_limit
from netops_playbooks.findings import Finding, Unsettled
from netops_playbooks.gauges import judge_gauges
from netops_playbooks.hearing import fold, hear
from netops_playbooks.journey.way import Way
from netops_types import CauseKind
from netops_types.capabilities import SENSORS
from netops_types.causes import CAUSES

# These say what a device does, and not why.
_SYMPTOMS = (CauseKind.SERVICE_SLOW, CauseKind.SERVICE_ERROR, CauseKind.SERVICE_DOWN)


async def in_its_own_words(way: Way, found: Finding | None, *, fails: bool = True) -> Finding | None:
    """The finding, with what its device adds. With none, whatever is amiss on the way."""
    is_open = found is None or found.kind in _SYMPTOMS or CAUSES[found.kind].is_vague or found.basis.doubts
    if not is_open:
        return found
    estate, suspects = way.estate, list(found.entities) if found else way.devices
    sensors = await estate.read(SENSORS, way.devices)
    # Containers show their machine's disk and memory, so what is full everywhere singles nobody out.
    full = Counter((s.record.kind, s.record.name) for s in sensors if is_at_its_limit(s.record))
    own = [s for s in sensors if s.record.device in suspects and full[s.record.kind, s.record.name] < 3]
    if leads := judge_gauges(own).leads:  # our own calls use a processor too
        own = await estate.network.of_some([each.entities[0] for each in leads], SENSORS())
        own = [seen for seen in own if full[seen.record.kind, seen.record.name] in (1, 2)]
        leads = judge_gauges(own).leads
    for gauge in leads[:1]:
        return (
            replace(gauge, explanation=found.headline, claims=(*gauge.claims, *found.claims))
            if found
            else gauge
        )
    logs = await estate.log_lines(suspects) if fails or found else []
    for lead in hear(logs, estate.ticket.window).leads[:1]:
        if found is None:
            return lead
        return replace(
            found, headline=f"{found.headline} {lead.headline}", claims=(*found.claims, *lead.claims)
        )
    return found


async def warnings_on(way: Way) -> list[Unsettled]:
    """For a flow that works now: what its devices have named as a fault, or keep calling an error."""
    step, window = "Read that device's log around the time of the complaint.", way.estate.ticket.window
    lines = fold(await way.estate.log_lines(way.devices))
    telling = [
        each for each in lines if each.is_new(window) and (each.kind or each.is_severe) and each.is_repeated
    ]
    return [Unsettled(f"But {line.told}.", step, [line.claim]) for line in telling]
