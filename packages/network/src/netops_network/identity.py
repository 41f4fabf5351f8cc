"""One device or port, however each system names it: Gi1/0/24 is GigabitEthernet1/0/24.

netutils is slow to import, so it is loaded only when two names could be spellings of each other.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from netops_network.tables import Seen
from netops_text.names import name_key
from netops_types.facts import Device

Value = TypeVar("Value")


def same_serial(device: Device, others: Iterable[Seen[Device]]) -> Seen[Device] | None:
    def serials(unit: Device) -> set[str]:
        # Many vendors use the MAC as the serial, and people type either in any form.
        return {"".join(filter(str.isalnum, id)).lower() for id in (unit.serial, unit.mac) if id}

    return next((seen for seen in others if serials(device) & serials(seen.record)), None)


def same_name(device: Device, others: Iterable[Seen[Device]]) -> Seen[Device] | None:
    alike = [seen for seen in others if name_key(seen.record.name) == name_key(device.name)]
    return alike[0] if len(alike) == 1 else None


def same_device(device: Device, others: list[Seen[Device]]) -> Seen[Device] | None:
    return same_serial(device, others) or same_name(device, others)


def same_port(one: str, other: str) -> bool:
    """Whether two names mean the same port of a device."""
    if one == other:
        return True
    return _numbers(one) == _numbers(other) and name_key(_long_name(one)) == name_key(_long_name(other))


def find_port(name: str | int | None, ports: Mapping[str, Value]) -> Value | None:
    """Look a name up among one device's ports. A name that could mean several finds none."""
    if name is None:
        return None
    if str(name) in ports:
        return ports[str(name)]
    alike = [port for known, port in ports.items() if same_port(str(name), known)]
    return alike[0] if len(alike) == 1 else None


def spellings(name: str) -> Iterator[str]:
    """The name, then its long and short forms, for a system that can only be searched by text."""
    yield name
    from netutils.interface import abbreviated_interface_name, canonical_interface_name

    others = dict.fromkeys([canonical_interface_name(name), abbreviated_interface_name(name)])
    yield from (other for other in others if other != name)


@lru_cache(maxsize=4096)
def _numbers(name: str) -> tuple[str, ...]:
    """With what parts them, since the port 1/0/1 is not the subinterface 1/0.1."""
    return tuple(part.lstrip("0") for part in re.findall(r"\d+|(?<=\d)[/.:](?=\d)", name))


@lru_cache(maxsize=4096)
def _long_name(name: str) -> str:
    from netutils.interface import canonical_interface_name

    # As written first, since PO1 is not Po1. Then as netutils has it, since people also type GI1 and gig1.
    return canonical_interface_name(canonical_interface_name(name.strip()).capitalize())
