"""Cisco's VLANs, MAC tables and spanning trees."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from netops_fleet.cli.text import blocks, by_template, first, seconds
from netops_fleet.kit.rows import mac, whole
from netops_types.access_facts import SpanningTree
from netops_types.facts import Fact
from netops_types.router_facts import Host

_EVERY_VLAN = 4000


class Vlan(Fact):
    device: str
    vlan: int
    name: str | None = None
    active: bool | None = None
    ports: list[str] | None = None


class Tree(NamedTuple):
    record: SpanningTree
    states: dict[str, str]
    """Of each port in it."""


def vlans(device: str, platform: str, said: str) -> Iterator[Vlan]:
    for row in by_template(platform, "show vlan", said):
        yield Vlan(
            device=device,
            vlan=int(row["vlan_id"]),
            name=row["vlan_name"],
            active=row["status"] == "active",
            ports=[name for name in row["interfaces"] if name] or None,
        )


def macs(device: str, platform: str, said: str) -> Iterator[Host]:
    for row in by_template(platform, "show mac address-table", said, if_empty=r"(?i)mac address"):
        for port in row.get("destination_port") or [row.get("ports")]:
            if port != "CPU":
                yield Host(
                    device=device,
                    mac=mac(row.get("destination_address") or row["mac_address"]),
                    port=port,
                    vlan=whole(row["vlan_id"]),
                    source="bridge",
                    static=row["type"].lower() == "static" or None,
                )


def carried(*, is_trunk: bool, access: object, native: object, allowed: str) -> dict[str, Any]:
    """A port's fields. A trunk that allows every VLAN lists none."""
    if not is_trunk:
        return {"untagged_vlan": whole(access), "vlans": [whole(access)] if whole(access) else None}
    ranges = re.findall(r"(\d+)(?:-(\d+))?", allowed)
    listed = [vlan for low, high in ranges for vlan in range(int(low), min(int(high or low), 4094) + 1)]
    is_open = allowed.strip().upper() == "ALL" or len(listed) > _EVERY_VLAN
    return {"untagged_vlan": whole(native), "vlans": None if is_open else listed}


def switchports(said: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for block in blocks("Name: ", said):
        if "Switchport: Enabled" in block:
            yield (
                block.split()[1],
                carried(
                    is_trunk=bool(re.search(r"(?:Administrative|Operational) Mode: trunk", block)),
                    access=first(r"Access Mode VLAN: (\d+)", block),
                    native=first(r"Native Mode VLAN: (\d+)", block),
                    allowed=first(r"Trunking VLANs (?:Enabled|Allowed): (\S+(?:\n +\d\S*)*)", block) or "ALL",
                ),
            )


def trees(device: str, said: str) -> Iterator[Tree]:
    for block in blocks(r" *\S+ is executing", said):
        own = re.search(r"Bridge Identifier has priority (\d+)(?:, sysid (\d+))?, address (\S+)", block)
        root = re.search(r"Current root has priority (\d+), address (\S+)", block)
        is_root = "We are the root" in block
        if not (own and (root or is_root)):
            raise ValueError("no bridge, or no root")
        record = SpanningTree(
            device=device,
            root=mac(root[2] if root else own[3]),
            is_root=is_root,
            root_priority=int(root[1]) if root else int(own[1]) + int(own[2] or 0),
            root_port=first(r"Root port is \d+ \(([^,)]+)", block),
            changes=whole(first(r"topology changes (\d+)", block)),
            last_change_s=seconds(first(r"last change occurred (\S+) ago", block)),
            mac=mac(own[3]),
            vlan=whole(first(r"\A *VLAN(\d+)", block)),
        )
        states = re.findall(
            r"Port \d+ \(([^,)]+)[^)]*\) of \S+ is (?:\w+ )??(\w+) *(?:\(.*)?$", block, re.MULTILINE
        )
        yield Tree(record, dict(states))


def blocked_ports(found: list[Tree]) -> dict[str, str]:
    """Those that forward in none of their trees."""
    states = [pair for tree in found for pair in tree.states.items()]
    forwarding = {port for port, state in states if state == "forwarding"}
    return {port: state for port, state in states if port not in forwarding}
