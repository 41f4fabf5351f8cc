"""The tables that a sweep keeps: which row is which, and which of its fields should stay as they are."""

import asyncio
from collections.abc import Sequence
from typing import Any, NamedTuple

from netops_network.tables import Answer, Provider
from netops_types import capabilities as can
from netops_types.capabilities import Capability
from netops_types.queries import MAX_ROWS
from netops_types.tools import DEVICES_AT_ONCE


class Kept(NamedTuple):
    capability: Capability[..., Any]
    noun: str
    key: str
    """The fields that tell one row of a device from another."""
    settings: str = ""
    """Fields that only a person changes. With any, a row that comes or goes is such a change too."""
    states: str = ""
    """Fields that change when something else has."""


OF_ROUTERS = (
    Kept(can.CONFIGURATION, "section", "section", "lines"),
    Kept(can.FIREWALL, "rule", "table chain rule", "enabled"),
    Kept(can.KERNEL_SETTINGS, "setting", "name", "value"),
    Kept(can.QUEUES, "queue", "target name rule", "limit_down_mbps limit_up_mbps"),
    Kept(can.POOLS, "pool", "name", "ranges subnet gateway resolvers dhcp_enabled"),
    Kept(can.RESOLVERS, "resolvers", "serves_clients", "servers handed_out"),
    Kept(can.NAME_RECORDS, "record", "name type value", "value"),
    Kept(
        can.ROUTER_PORTS,
        "port",
        "port",
        "enabled mtu addresses vlans bridge",
        "up speed_mbps full_duplex blocked mac rx_dbm errors flaps",
    ),
    Kept(can.ROUTERS, "device", "name", "firmware"),
    Kept(can.NEIGHBORS, "neighbour on", "port", states="peer peer_port"),
    Kept(can.PEERS, "session", "protocol peer vrf", states="up prefixes_accepted prefixes_sent flaps"),
    Kept(can.SPANNING_TREE, "spanning tree", "vlan", states="root root_port"),
    Kept(can.RADIO_LINKS, "radio link", "peer", states="signal_dbm frequency_mhz"),
    Kept(can.ROUTES, "route", "prefix protocol table", states="next_hops action"),
)
OF_SITES = (
    Kept(can.DEVICES, "device", "name", "firmware", "upstream upstream_port"),
    Kept(can.LINKS, "uplink", "device", states="speed_mbps full_duplex errors"),
    Kept(can.RADIOS, "radio", "band", states="channel median_signal_dbm"),
)
# By how much a level must fall, and how fast a counter must rise in an hour, to be more than noise.
LEVELS = {"rx_dbm": 3, "signal_dbm": 8, "median_signal_dbm": 12}
COUNTERS = {"errors": 1000, "flaps": 2}


async def read_routers(system: Provider, names: Sequence[str]) -> list[tuple[Kept, Answer[Any]]]:
    """A list that is cut is asked for again, in halves."""

    async def read(kept: Kept, some: Sequence[str]) -> list[tuple[Kept, Answer[Any]]]:
        answer = await system.ask(kept.capability(devices=list(some), limit=MAX_ROWS))
        if answer and answer.listing.omitted and some[1:]:
            return await read(kept, some[: len(some) // 2]) + await read(kept, some[len(some) // 2 :])
        return [(kept, answer)] if answer else []

    groups = [names[at : at + DEVICES_AT_ONCE] for at in range(0, len(names), DEVICES_AT_ONCE)]
    found = []
    for group in groups:
        able = (kept for kept in OF_ROUTERS if system.has(kept.capability))
        found += [
            pair for pairs in await asyncio.gather(*(read(kept, group) for kept in able)) for pair in pairs
        ]
    return found


async def read_site(system: Provider, site: str) -> list[tuple[Kept, Answer[Any]]]:
    able = [kept for kept in OF_SITES if system.has(kept.capability)]
    answers = await asyncio.gather(*(system.ask(kept.capability(site=site, limit=MAX_ROWS)) for kept in able))
    return [(kept, answer) for kept, answer in zip(able, answers, strict=True) if answer]
