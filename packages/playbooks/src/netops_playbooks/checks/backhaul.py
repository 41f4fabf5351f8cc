"""A site's uplink that carries all that it can."""

import re
from datetime import timedelta

from netops_network.identity import spellings
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.checks.default_route import gateway_of
from netops_playbooks.checks.history import around
from netops_playbooks.confidence import OBSERVED, inferred
from netops_playbooks.findings import Survey, blame, survey_of, unseen
from netops_types import CauseKind, Claim, IncidentClass
from netops_types.capabilities import CIRCUITS, METRIC_HISTORY
from netops_types.ops_facts import Metric

_FULL, _LEAST_CIRCUIT_MBPS = 0.9, 10


async def _loads(case: Case, router: str, port: str) -> list[Seen[Metric]]:
    """A monitor has its own name for the port, which is often the short one."""
    window = around(case.ticket.window, timedelta(0))
    for name in spellings(port):
        question = METRIC_HISTORY(devices=[router], containing=name, **window)
        # A monitor need not know the router. Its load then counts as not seen.
        answers = [await each.ask(question, has_fallback=True) for each in case.providers(METRIC_HISTORY)]
        rates = [s for s in items(*answers) if s.record.units == "bps" and s.record.mean is not None]
        loads = [s for s in rates if re.search(rf"(?<![\w/.-]){re.escape(name)}(?![\w/.-])", s.record.name)]
        if loads or not any(answers):
            return loads
    return []


@check(
    "the load on the uplink",
    needs=[METRIC_HISTORY],
    stage="quality",
    covers=["load"],
    topics=[IncidentClass.BANDWIDTH_VALIDATION],
    at_each_router=True,
)
async def check_backhaul(case: Case) -> Survey | None:
    """`backhaul-full`: the uplink runs at 90 % of its circuit or port."""
    gateway = await gateway_of(case.routers[0])
    wan = gateway and gateway.wan
    if gateway is None or wan is None:
        return None
    router, port = gateway.router, str(wan.record.port)
    loads = await _loads(case, router.name, port)
    circuits = [s for s in items(await case.ask_records(CIRCUITS())) if s.record.status == "Active"]
    limits: list[tuple[float, Claim]] = []
    if len(circuits) == 1 and (rate := circuits[0].record.commit_mbps):
        limits.append((rate, circuits[0].shows(f"Its circuit is for {rate:g} Mbit/s.", "commit_mbps")))
    if speed := wan.record.speed_mbps:
        limits.append((speed, wan.shows(f"{port} of {router.name} runs at {speed} Mbit/s.", "speed_mbps")))
    if not loads or not limits:
        return None

    busiest = max(loads, key=lambda seen: seen.record.last if isinstance(seen.record.last, float) else 0)
    rates = busiest.record.mean, busiest.record.last, busiest.record.high
    mean, last, peak = (float(value or 0) / 1e6 for value in rates)
    # Traffic well above the committed rate shows that the circuit may burst.
    binding = [limit for limit in limits if peak <= limit[0] * 1.1]
    capacity, proof = min(binding, key=lambda limit: limit[0], default=limits[-1])
    load = busiest.shows(f"The uplink carries {last:.0f} Mbit/s, and {mean:.0f} on average.", "mean")
    if max(last, mean) < capacity * _FULL:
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
