"""Whose traffic fills a queue, by the ports' counts while we send nothing."""

import asyncio
from collections.abc import Mapping

from netops_network.routed import key_of
from netops_network.tables import Seen
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.counting import Key, Rise, read_counts, rises_since
from netops_playbooks.journey.estate import Estate
from netops_types import CauseKind
from netops_types.capabilities import QUEUES
from netops_types.router_facts import Queue

_WATCHED_S = 1
# Fewer are hellos, our own logins, and what is left of our probes.
_LEAST_PACKETS = 50


async def filling(estate: Estate, queues: list[Seen[Queue]]) -> Finding | None:
    """A queue that overflows with no probe of ours is full of other traffic, and its rate may be meant."""
    dropping = [seen for seen in queues if seen.record.dropped and seen.record.limit_down_mbps]
    if not dropping:
        return None
    queue = max(dropping, key=lambda seen: seen.record.dropped or 0).record

    async def dropped() -> int:
        now = (seen.record for seen in await estate.network.of_some([queue.device], QUEUES()))
        return sum(
            each.dropped or 0 for each in now if (each.target, each.rule) == (queue.target, queue.rule)
        )

    before, then = await asyncio.gather(read_counts(estate, estate.network.routers), dropped())
    await asyncio.sleep(_WATCHED_S)
    rises, now = await asyncio.gather(rises_since(estate, before), dropped())
    out = rises.get((queue.device, queue.target, "sent"))
    if out is None or now <= then or out.packets + now - then < _LEAST_PACKETS:
        return None
    origin = _origin(estate, rises, out, max(out.packets, _LEAST_PACKETS) / 2)
    count = origin.after.record
    who = "Other traffic" if origin is out else f"Traffic from {count.device}"
    who = f"Traffic that comes in by {count.port} of {count.device}" if count.name == "received" else who
    return blame(CauseKind.BACKHAUL_FULL, [count.device, queue.device]).because(
        f"{who} fills {queue.target} of {queue.device}, which is limited to {queue.limit_down_mbps:g} Mbit/s.",
        [*origin.claims, *(() if origin is out else out.claims)],
        f"Capture on {count.port} of {count.device} to see what it is. Stop it, or raise the limit.",
        basis=inferred(
            "Only the ports' counts show the sender. Its traffic may be meant, and the limit too low."
        ),
    )


def _origin(estate: Estate, rises: Mapping[Key, Rise], sent: Rise, least: float) -> Rise:
    """Against the stream, by the busiest port each time, to a host or to the edge of what we can read."""
    passed: set[str] = set()
    while sent.device not in estate.hosts and sent.device not in passed:
        passed.add(sent.device)
        # A bridge's own port counts what its members count, and only it has neighbours by address.
        ports = [str(port.record.port) for port in estate.ports_of(sent.device)]
        keys: list[Key] = [
            (sent.device, port, "received") for port in ports if port != sent.after.record.port
        ]
        if not (received := _busiest(rises, keys, least)):
            break
        facing = estate.map.facing(sent.device, received.after.record.port)
        keys = [(*key_of(port), "sent") for port in facing]
        if not (further := _busiest(rises, keys, received.packets / 2)):
            return received
        sent = further
    return sent


def _busiest(rises: Mapping[Key, Rise], keys: list[Key], least: float) -> Rise | None:
    busy = (rises[key] for key in keys if key in rises and rises[key].packets >= least)
    return max(busy, key=lambda rise: rise.packets, default=None)
