"""A site's uplink that carries all that it can."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from netops_network.identity import same_port, spellings
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.default_route import gateway_of
from netops_playbooks.checks.earlier import ONLY_ITS_TIME, measured, peaks_of, when
from netops_playbooks.checks.history import around
from netops_playbooks.confidence import OBSERVED, inferred
from netops_playbooks.findings import Finding, Survey, blame, survey_of, unseen
from netops_types import CauseKind, Claim, IncidentClass
from netops_types.capabilities import CIRCUITS, METRIC_HISTORY
from netops_types.facts import Port
from netops_types.ops_facts import Circuit, Metric

_FULL, _LEAST_CIRCUIT_MBPS = 0.9, 10


class Usage(NamedTuple):
    """Of a port's busier direction, in Mbit/s."""

    seen: Seen[Metric]
    last: float
    mean: float
    peak: float
    capacity: float
    proof: Claim
    """Of the capacity."""


async def loads_on(
    case: Case, routers: list[str], port: str, window: Mapping[str, Any]
) -> list[Seen[Metric]]:
    """A monitor has its own name for the port, which is often the short one."""
    for name in spellings(port):
        question = METRIC_HISTORY(devices=routers, containing=name, **window)
        # A monitor need not know the router. Its load then counts as not seen.
        answers = [await each.ask(question, has_fallback=True) for each in case.providers(METRIC_HISTORY)]
        rates = [s for s in items(*answers) if s.record.units == "bps" and s.record.mean is not None]
        loads = [s for s in rates if re.search(rf"(?<![\w/.-]){re.escape(name)}(?![\w/.-])", s.record.name)]
        if loads or not any(answers):
            return loads
    return []


def usage(wan: Seen[Port], loads: list[Seen[Metric]], circuits: list[Seen[Circuit]]) -> Usage | None:
    active, port = [seen for seen in circuits if seen.record.status == "Active"], wan.record
    limits: list[tuple[float, Claim]] = []
    if len(active) == 1 and (rate := active[0].record.commit_mbps):
        limits.append((rate, active[0].shows(f"Its circuit is for {rate:g} Mbit/s.", "commit_mbps")))
    if speed := port.speed_mbps:
        limits.append(
            (speed, wan.shows(f"{port.port} of {port.device} runs at {speed} Mbit/s.", "speed_mbps"))
        )
    if not loads or not limits:
        return None
    busiest = max(loads, key=lambda seen: seen.record.last if isinstance(seen.record.last, float) else 0)
    rates = busiest.record.last, busiest.record.mean, busiest.record.high
    last, mean, peak = (float(value or 0) / 1e6 for value in rates)
    # Traffic well above the committed rate shows that the circuit may burst.
    binding = [limit for limit in limits if peak <= limit[0] * 1.1]
    return Usage(busiest, last, mean, peak, *min(binding, key=lambda limit: limit[0], default=limits[-1]))


@check(
    "the load on the uplink",
    needs=[METRIC_HISTORY],
    stage="quality",
    covers=["load"],
    topics=[IncidentClass.BANDWIDTH_VALIDATION],
    at_each_router=True,
)
async def check_backhaul(case: Case) -> Survey | None:
    """`backhaul-full`: the uplink runs at 90 % of its circuit or port, or did for ten minutes of a stated time."""
    gateway = await gateway_of(case.routers[0])
    wan = gateway and gateway.wan
    if gateway is None or wan is None:
        return None
    router, port = gateway.router, str(wan.record.port)
    loads = await loads_on(case, [router.name], port, around(case.ticket.window, timedelta(0)))
    circuits = [s for s in items(await case.ask_records(CIRCUITS())) if s.record.status == "Active"]
    if (used := usage(wan, loads, circuits)) is None:
        return None
    busiest, last, mean, peak, capacity, proof = used
    load = busiest.shows(f"The uplink carries {last:.0f} Mbit/s, and {mean:.0f} on average.", "mean")
    if max(last, mean) < capacity * _FULL:
        if case.ticket.window.stated and (earlier := await _full_earlier(case, router, wan, used)):
            return survey_of(earlier)
        # Real demand comes and goes, so a flat top is a limit that nobody has put on record.
        if not circuits and mean >= max(peak * _FULL, _LEAST_CIRCUIT_MBPS):
            return unseen(f"the rate of the circuit, which carries a steady {mean:.0f} Mbit/s")
        return survey_of(clear=[load])
    found = blame(CauseKind.BACKHAUL_FULL, [router.name]).because(
        f"The uplink of {router.name} is full.",
        [load, proof, wan.shows(f"That uplink is {port} of {router.name}.", "port")],
        router.step("Look for one heavy user.", "traffic", port=port),
        "If the load is spread, order more capacity.",
        basis=OBSERVED if mean >= capacity * _FULL else inferred("It is full now, but not on average."),
    )
    return survey_of(found)


async def _full_earlier(case: Case, router: Router, wan: Seen[Port], used: Usage) -> Finding | None:
    """An evening's congestion is lost in the mean of a day."""
    port = str(wan.record.port)
    traffic = [seen for seen in await peaks_of(case, [router.name]) if seen.record.kind == "traffic"]
    own = (seen for seen in traffic if same_port(seen.record.port or "", port))
    busiest = max(own, key=lambda seen: seen.record.value, default=None)
    if busiest is None or busiest.record.value < used.capacity * _FULL:
        return None
    peak = busiest.record
    found = blame(CauseKind.BACKHAUL_FULL, [router.name]).because(
        f"The uplink of {router.name} was full{when(peak)}.",
        [measured(busiest), used.proof, wan.shows(f"That uplink is {port} of {router.name}.", "port")],
        "Find who used it at that time. If it fills every day, order more capacity.",
        basis=inferred(ONLY_ITS_TIME),
    )
    return replace(found, since=peak.since, until=peak.until)
