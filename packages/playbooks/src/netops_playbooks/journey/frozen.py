"""A program that a signal has stopped keeps its sockets and its routes, and answers nothing."""

from collections.abc import Collection

from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.estate import Estate
from netops_types import CauseKind


def frozen_on(estate: Estate, devices: Collection[str], kind: CauseKind | None = None) -> Finding | None:
    for seen in (each for each in estate.network.devices if each.record.name in devices):
        device, programs = seen.record.name, (seen.record.detail or {}).get("frozen")
        if programs:
            usual = CauseKind.SERVICE_DOWN if device in estate.hosts else CauseKind.DAEMON_DOWN
            return blame(kind or usual, [device]).because(
                f"{' and '.join(programs)} on {device} has been stopped by a signal, and does no work.",
                [seen.shows(f"{device} has a frozen program.", "detail")],
                f"On {device}, find out what stopped it, then: pkill -CONT {programs[0]}",
                basis=inferred("This traffic may not need that program."),
            )
    return None
