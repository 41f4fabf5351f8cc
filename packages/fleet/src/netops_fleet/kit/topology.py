"""Placing devices in their site's tree, so that forty dark access points point at one switch."""

from collections.abc import Mapping
from datetime import datetime

from netops_network.symptoms import STALE, TOGETHER
from netops_types.facts import Device

_OUT = ("disconnected", "busy")


def place(devices: Mapping[str, Device], parents: Mapping[str, str]) -> None:
    """Fill in `upstream`, the `behind_` counts and `cut_off_by`. Both maps are keyed by name."""
    chains = {name: _chain(name, parents, devices) for name in devices}
    for name, chain in chains.items():
        device = devices[name]
        device.upstream = [above.name for above in chain] or None
        for above in chain:
            above.behind_online = (above.behind_online or 0) + (device.state == "online")
            above.behind_disconnected = (above.behind_disconnected or 0) + (device.state == "disconnected")
    for name, chain in chains.items():
        device = devices[name]
        if device.state == "disconnected":
            culprits = [above.name for above in chain if _cuts_off(above, device)]
            device.cut_off_by = culprits[-1] if culprits else None


def _chain(name: str, parents: Mapping[str, str], devices: Mapping[str, Device]) -> list[Device]:
    """Nearest first. Remembered uplinks can form a loop, in which no device is above another."""
    names = [name]
    while (parent := parents.get(names[-1])) in devices:
        assert parent is not None
        if parent in names:
            names = names[: names.index(parent) + 1]
            break
        names.append(parent)
    return [devices[above] for above in names[1:]]


def _cuts_off(above: Device, below: Device) -> bool:
    if above.state not in _OUT or above.behind_online:
        return False
    # A device that was heard well after the one above it fell silent had a working path through it.
    return not (above.last_seen and below.last_seen and below.last_seen - above.last_seen > TOGETHER)


def worst_first(device: Device, now: datetime | None) -> tuple[bool, bool, bool, bool, int, float, str]:
    """A sort key: causes before their victims, today's before old ones, large before small."""
    is_stale = bool(now and device.last_seen and now - device.last_seen > STALE)
    seen = device.last_seen.timestamp() if device.last_seen and device.state != "online" else 0
    return (
        device.state == "online",
        device.state not in _OUT,
        is_stale,
        device.cut_off_by is not None,
        -(device.behind_disconnected or 0),
        -seen,
        device.name,
    )
