"""Every gauge against its own limit, whichever device has it."""

from collections.abc import Iterable
from dataclasses import replace

from netops_network.symptoms import is_at_its_limit, share_of_limit, worst_sensor_first
from netops_network.tables import Seen
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, Survey, Unsettled, blame, retold
from netops_playbooks.remedies import remedy
from netops_types import CauseKind, Claim
from netops_types.host_facts import Sensor, SensorKind

_CAUSES: dict[SensorKind, tuple[CauseKind, str]] = {
    "cpu": (CauseKind.CPU_SATURATED, "is saturated"),
    "memory": (CauseKind.MEMORY_FULL, "is full"),
    "disk": (CauseKind.DISK_FULL, "is full"),
    "table": (CauseKind.TABLE_FULL, "is full"),
    "power": (CauseKind.POE_BUDGET, "is used up"),
    "temperature": (CauseKind.OVERHEATING, "is too high"),
    "light": (CauseKind.OPTICS, "is too weak"),
    "signal": (CauseKind.WEAK_SIGNAL, "is too weak"),
    "noise": (CauseKind.INTERFERENCE, "is too loud"),
    "snr": (CauseKind.WEAK_SIGNAL, "is too low"),
    **dict.fromkeys(("voltage", "charge", "runtime"), (CauseKind.POWER_FAILURE, "is out of range")),
    "capacity": (CauseKind.BACKHAUL_FULL, "is used up"),
    "state": (CauseKind.HARDWARE_FAULT, "has failed"),
}
# What an 802.3af device may draw, and the use from which a budget may be what it lacks.
_ONE_DEVICE_W, _TIGHT = 13, 0.8


def _reading(sensor: Sensor) -> str:
    if sensor.value is None:
        return f"in the state {sensor.state}"
    unit = f" {sensor.unit}" if sensor.unit else ""
    limit = "" if sensor.limit is None else f", against a limit of {sensor.limit:.10g}{unit}"
    return f"at {sensor.value:.10g}{unit}{limit}"


def _claim(seen: Seen[Sensor]) -> Claim:
    return seen.shows(f"The {seen.record.name} of {seen.record.device} is {_reading(seen.record)}.")


def judge_gauges(sensors: Iterable[Seen[Sensor]]) -> Survey:
    """A lead for each gauge at its limit, fullest first. One that only warns stands in the way of an all-clear."""
    survey, ordered = Survey(), sorted(sensors, key=lambda seen: worst_sensor_first(seen.record))
    for seen in ordered:
        sensor = seen.record
        # A budget hurts nobody until a device is refused.
        is_tight = sensor.kind == "power" and (share_of_limit(sensor) or 1) < 1
        if is_at_its_limit(sensor) and not is_tight:
            survey.leads.append(_at_its_limit(seen))
        elif is_at_its_limit(sensor) or sensor.state == "warning":
            summary = f"No cause was found, but the {sensor.name} of {sensor.device} is {_reading(sensor)}."
            step = remedy(_CAUSES[sensor.kind][0], sensor.device)
            survey.unsettled.append(Unsettled(summary, step, [_claim(seen)]))
    survey.all_clear = [] if survey.leads else list(map(_claim, ordered[:1]))
    return survey


def _at_its_limit(seen: Seen[Sensor]) -> Finding:
    sensor = seen.record
    kind, verdict = _CAUSES[sensor.kind]
    reading = "" if sensor.value is None else f", {_reading(sensor)}"
    busiest = f" Most of it goes to {sensor.busiest}." if sensor.busiest else ""
    return blame(kind, [sensor.device]).because(
        f"The {sensor.name} of {sensor.device} {verdict}{reading}.{busiest}",
        [_claim(seen)],
        remedy(kind, sensor.device),
        basis=inferred("It is one reading, and nothing ties it to the complaint."),
    )


def short_of_power(found: Finding, sensors: Iterable[Seen[Sensor]], *, is_logged: bool) -> Finding:
    """The finding of a lost device, retold if the switch that feeds it has no power left for one more."""
    for seen in sensors:
        budget, victim = seen.record, min(found.affects)
        is_tight = (share_of_limit(budget) or 0) >= _TIGHT and budget.kind == "power"
        spare = (budget.limit or 0) - (budget.value or 0)
        if is_tight and spare < _ONE_DEVICE_W and budget.device in found.upstream[:1]:
            headline = f"{budget.device} has too little of its PoE budget left for {victim}."
            if is_logged:
                return replace(
                    found, headline=f"{headline} {found.headline}", claims=(*found.claims, _claim(seen))
                )
            better = blame(CauseKind.POE_BUDGET, [budget.device, victim]).because(
                headline,
                [_claim(seen)],
                remedy(CauseKind.POE_BUDGET, budget.device),
                *found.steps[-1:],
                explanation=found.headline,
                basis=inferred("The switch has logged no overload, so the device itself may have failed."),
            )
            return retold(found, better)
    return found
