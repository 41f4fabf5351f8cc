"""A port that is disabled or down, whichever check comes upon it."""

from collections.abc import Iterable
from dataclasses import replace

from netops_network.tables import Seen
from netops_playbooks.case import Router
from netops_playbooks.confidence import OBSERVED
from netops_playbooks.findings import Finding, blame
from netops_types import CauseKind, Claim
from netops_types.facts import Port


def port_name(port: Seen[Port]) -> str:
    return f"{'port ' if isinstance(port.record.port, int) else ''}{port.record.port} of {port.record.device}"


def down_claim(port: Seen[Port]) -> Claim:
    return port.shows(f"{port_name(port)} is down.", "up")


def disabled_port(
    port: Seen[Port], feeds: str | None = None, proof: Iterable[Claim] = (), router: Router | None = None
) -> Finding | None:
    if port.record.enabled is not False:
        return None
    where = port_name(port)
    advice = f"Find out who disabled {where} and why, then enable it."
    found = blame(CauseKind.PORT_DISABLED, filter(None, [feeds, port.record.device])).because(
        f"{feeds} is cut off because {where} is disabled." if feeds else f"{where} is disabled.",
        [port.shows(f"{where} is disabled.", "enabled"), *proof],
        router.step(advice, "enable_port", port=port.record.port) if router else advice,
        explanation="This is a setting, and can be undone remotely.",
        basis=OBSERVED,
    )
    return at_ports(found, [port])


def at_ports(found: Finding, ports: Iterable[Seen[Port]]) -> Finding:
    return replace(found, ports=frozenset((port.record.device, str(port.record.port)) for port in ports))
