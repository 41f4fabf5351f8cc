"""A switch that shows no MAC table has no known place on the path, so only time can tie its port to a fault."""

from dataclasses import replace
from datetime import timedelta

from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import Doubt
from netops_playbooks.findings import Finding
from netops_playbooks.journey.estate import Estate
from netops_playbooks.paths.links import dead_ports
from netops_types import CauseKind
from netops_types.capabilities import PING

# People report a fault some time after it began.
_LATELY = timedelta(hours=12)


def at_a_switch(estate: Estate, found: Finding) -> Finding:
    """A link that is down at one end, or a place where traffic dies, if just one such port went down lately."""
    if found.kind not in (CauseKind.LINK_DOWN, CauseKind.OTHER) or len(found.ports) > 1:
        return found
    network, since = estate.network, estate.ticket.window.since - _LATELY
    placed = {seen.record.device for seen in network.neighbours if seen.record.source == "bridge"}
    unplaced = {name for name in estate.routed.leaves if name not in placed and not network.has(name, PING)}
    down = [
        port
        for port in estate.map.ports.values()
        if port.record.device in unplaced
        and port.record.up is False
        and port.record.packets
        and (port.record.changed is None or port.record.changed >= since)
    ]
    if len(down) != 1 or not (better := dead_ports(down)):
        return found
    doubt = Doubt(f"No table shows what is behind {port_name(down[0])}.")
    return replace(
        better.doubted(doubt),
        headline=f"{better.headline} {found.headline}",
        claims=(*better.claims, *found.claims),
        extent=found.extent,
        affects=found.affects,
    )
