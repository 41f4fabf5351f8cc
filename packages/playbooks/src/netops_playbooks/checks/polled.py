"""Whether a site's radios, OLTs, switches and UPSs answer, and what their gauges show."""

from collections.abc import Sequence
from dataclasses import replace

from netops_network.tables import Seen, items
from netops_playbooks.access import answering, ask_all
from netops_playbooks.case import Case, check
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, Survey, blame, site_wide, unseen
from netops_playbooks.fit import LARGE_OUTAGE
from netops_playbooks.gauges import judge_gauges
from netops_text.plain import plural
from netops_types import CauseKind
from netops_types.capabilities import ROUTERS, SENSORS
from netops_types.host_facts import ON_BATTERY, Sensor

# The checks of links and ONUs judge these, each against its peers.
_OF_LINKS = ("signal", "snr", "noise", "capacity", "light")
_OF_POWER = ("charge", "runtime", "voltage")


@check("the site's polled equipment", needs=[SENSORS], stage="access", covers=["devices"])
async def check_polled_equipment(case: Case) -> Survey | None:
    """One that is silent beside others that answer is `device-unreachable`. A UPS that runs on its battery is a lead,
    `on-battery`, with the minutes left. So is any other [gauge at its limit](#hearing-and-comparing).
    """
    if not case.equipment:
        return Survey()
    devices, alive = await ask_all(case.equipment, ROUTERS()), await answering(case)
    if not alive:
        return unseen(
            f"any of its {plural(len(case.equipment), 'polled device')}, which may have lost power or backhaul"
        )
    answers = await ask_all(alive, SENSORS())
    sensors = [seen for seen in items(*answers) if seen.record.kind not in _OF_LINKS]
    drained = [seen for seen in sensors if (seen.record.name, seen.record.state) == (ON_BATTERY, "critical")]
    explained = {seen.record.device for seen in drained}
    survey = judge_gauges(
        seen
        for seen in sensors
        if seen not in drained and not (seen.record.device in explained and seen.record.kind in _OF_POWER)
    )
    survey.leads[:0] = [_on_battery(seen, sensors) for seen in drained]
    first = items(*devices)[0]
    survey.all_clear = [first.shows(f"{first.record.name} is online.", "state")]
    for answer in filter(None, devices):
        for name in answer.listing.no_answer or ():
            found = blame(CauseKind.DEVICE_UNREACHABLE, [name]).because(
                f"{name} does not answer, while {plural(len(alive), 'other device')} at its site do.",
                [answer.header.shows(f"{name} could not be read.", "gaps", "no_answer")],
                f"Check the power and the cable of {name}, and its community.",
                basis=inferred("A wrong community looks the same."),
            )
            survey.findings.append(replace(found, impact=LARGE_OUTAGE))  # it may serve many
    is_whole = all(answer and not answer.listing.not_asked for answer in (*devices, *answers))
    return survey if is_whole else survey + unseen("all of the site's polled equipment")


def _on_battery(state: Seen[Sensor], sensors: Sequence[Seen[Sensor]]) -> Finding:
    name = state.record.device
    own = {
        seen.record.kind: seen
        for seen in reversed(sensors)
        if seen.record.device == name and seen.record.value is not None
    }
    left = own.get("runtime") or own.get("charge")
    amount = f"{left.record.value:.0f} {'minutes' if left.record.kind == 'runtime' else '%'}" if left else ""
    found = blame(CauseKind.ON_BATTERY, [name]).because(
        f"{name} runs on its battery" + (f", with {amount} left." if left else "."),
        [
            state.shows(f"{name} is on battery.", "state"),
            left
            and left.shows(
                f"The {left.record.name} of {name} is {left.record.value:g} {left.record.unit}.", "unit"
            ),
        ],
        "Check the mains and the breaker, and send a generator before the battery is empty.",
        basis=inferred("While the battery lasts, it takes nobody's service."),
    )
    return site_wide(found)
