"""Where a flow's packets stop, by each device's own counts before and after a burst of them.

Other traffic only adds to a count, so a count that did not rise proves that the burst did not pass there.
"""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass

from netops_network.routed import Link, key_of
from netops_network.tables import Seen
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.hearing import named_cause
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.segment import learnt
from netops_playbooks.journey.way import Way
from netops_playbooks.paths.walk import Walk
from netops_types import CauseKind, Claim
from netops_types.capabilities import PACKET_COUNTS
from netops_types.host_facts import PacketCount

_BURST, _CONNECTIONS_A_PROBE = 60, 20
# Hellos and the like add some packets to every port.
LEAST_LOST = 40
_OFTEN, _OFTEN_SHARE = 5, 0.01

Key = tuple[str, str | None, str]


@dataclass(frozen=True)
class Rise:
    before: Seen[PacketCount] | None
    after: Seen[PacketCount]

    @property
    def packets(self) -> int:
        return self.after.record.packets - (self.before.record.packets if self.before else 0)

    @property
    def device(self) -> str:
        return self.after.record.device

    @property
    def claims(self) -> list[Claim]:
        count = self.after.record
        what = f"{count.name} on {count.port}" if count.port else f"as {count.name}"
        return [
            seen.shows(
                f"{when} the probes, {count.device} had counted {seen.record.packets} packets {what}.",
                "packets",
            )
            for when, seen in (("Before", self.before), ("After", self.after))
            if seen
        ]


@dataclass(frozen=True)
class Burst:
    way: Way
    rises: dict[Key, Rise]
    sent: int
    lost: int
    is_turned_away: bool = False
    """Something said that it cannot be delivered."""


async def read_counts(estate: Estate, devices: list[str]) -> dict[Key, Seen[PacketCount]]:
    counts = await estate.network.of_some(devices, PACKET_COUNTS())
    return {(seen.record.device, seen.record.port, seen.record.name): seen for seen in counts}


async def rises_since(estate: Estate, before: dict[Key, Seen[PacketCount]]) -> dict[Key, Rise]:
    after = await read_counts(estate, list(dict.fromkeys(device for device, _, _ in before)))
    return {key: Rise(before.get(key), seen) for key, seen in after.items()}


async def send_a_burst(way: Way, *, pings: int = 0, is_dead: bool = False) -> Burst | None:
    """Of the flow's own kind, unless `pings` gives a number. None if no device counts, or none can be sent."""
    estate, flow = way.estate, way.flow
    if flow.protocol == "udp" or not (before := await read_counts(estate, way.devices)):
        return None
    if flow.protocol == "tcp" and not pings:
        probes = [estate.connect(flow, _CONNECTIONS_A_PROBE) for _ in range(_BURST // _CONNECTIONS_A_PROBE)]
        # Where some get through, so many at once could fill the server's queue.
        answers = await asyncio.gather(*probes) if is_dead else [await each for each in probes]
        tried = [seen.record for seen in answers if seen]
        sent, answered = sum(each.attempts for each in tried), sum(each.connected for each in tried)
        is_turned_away = any(each.error != "timeout" for each in tried if each.error)
    else:
        ping = await estate.network.ping(flow.source, flow.address, pings or _BURST)
        sent, answered = (ping.record.sent or 0, ping.record.received or 0) if ping else (0, 0)
        is_turned_away = bool(ping and ping.record.error)
    if sent < _BURST:
        return None
    return Burst(way, await rises_since(estate, before), sent, sent - answered, is_turned_away)


def discarded(burst: Burst, devices: list[str]) -> Finding | None:
    """One of these devices threw away about as many packets as were lost, and its kernel says why."""
    own = [each for each in burst.rises.values() if each.after.record.reason and each.device in devices]
    # What a policy refuses is also counted as having no route.
    rise = max(own, key=lambda each: (each.packets, "NoRoutes" not in each.after.record.name), default=None)
    if rise is None or not burst.lost or rise.packets < max(2, burst.lost / 2):
        return None
    count, flow = rise.after.record, burst.way.flow
    hops, border = burst.way.hops, burst.way.nat.record.device if burst.way.nat else ""
    if "NoRoutes" in count.name and border in hops and count.device in hops[hops.index(border) + 1 :]:
        return blame(CauseKind.OTHER, [border], between=[border, count.device]).because(
            f"{count.device} has no route for the replies to {flow.source}, so {border} may not always "
            "translate its address, or announce the one that it gives it.",
            rise.claims,
            f"Capture on the outside port of {border} while you try again.",
            basis=inferred("The count rose with our probes, and may include other traffic."),
        )
    return blame(named_cause(rise.after) or CauseKind.OTHER, [count.device], between=devices).because(
        f"{count.device} throws away traffic from {flow.source} to {flow}. Its reason: {count.reason}.",
        rise.claims,
        f"On {count.device}, watch {count.name} while you try again: nstat",
        basis=inferred("The count rose with our probes, and may include other traffic."),
    )


def where_they_stop(burst: Burst) -> Finding | None:
    """For a burst that was lost whole, or for pings: a connection that is made adds packets of its own."""
    way, is_dead = burst.way, burst.lost == burst.sent
    arrives = any(path.routers[-1] == way.server for path in way.there.paths)
    counts = [
        rise for walk in (way.walks if arrives else [way.there]) for rise in _along(way, walk, burst.rises)
    ]
    if not counts or counts[0].device != way.flow.source or burst.lost < LEAST_LOST:
        return None
    # Equal paths share connections, so a quarter of them shows that the burst passed.
    passed = burst.sent / 4 if is_dead else burst.sent - burst.lost / 2
    for last, first in zip([None, *counts], counts, strict=False):
        if first.packets >= passed:
            continue
        # Other traffic may tip a count that was already low. It may also hide an earlier loss, but not on a
        # wire, whose far end would count it too.
        is_busy = last and last.device == first.device and last.packets > burst.sent + burst.lost
        if last and (is_busy or last.packets < first.packets + burst.lost / 5):
            return None
        ends = list(dict.fromkeys(each.device for each in (last, first) if each))
        return (
            discarded(burst, ends)
            or _full_at_the_server(burst)
            or _stopped(way, last, first, ends, is_dead=is_dead)
        )
    if not arrives:
        return None
    # The replies came back to its port. Only a count close to the burst's own is known to be of them.
    is_ours = all(rise.packets < burst.sent * 3 for rise in counts) and counts[-1].packets >= burst.sent
    is_home = (
        is_dead
        and not burst.is_turned_away
        and is_ours
        and len(counts) > 2
        and counts[-1].device == way.flow.source
    )
    return discarded(burst, [way.flow.source]) or (_not_taken(way, counts[-1]) if is_home else None)


def _full_at_the_server(burst: Burst) -> Finding | None:
    """A flood that fills the server's queue also upsets the counts on the way to it."""
    found = discarded(burst, list(filter(None, [burst.way.server])))
    return found if found and found.kind == CauseKind.TABLE_FULL else None


def _not_taken(way: Way, received: Rise) -> Finding:
    return blame(CauseKind.OTHER, [received.device]).because(
        f"Replies from {way.flow} get back to {received.device}, which does not take them. The reason is unknown.",
        received.claims,
        f"Capture on {received.device} while you try again, and read its firewall.",
        basis=inferred("Only the ports' counts place it, and nothing shows why."),
    )


async def often_discards(way: Way) -> Finding | None:
    """For a flow that works now. Its ends may have counted what happens at busier times."""
    for seen in await way.estate.read(PACKET_COUNTS, filter(None, [way.server, way.flow.source])):
        count = seen.record
        if count.out_of and count.packets >= max(_OFTEN, count.out_of * _OFTEN_SHARE):
            return blame(named_cause(seen) or CauseKind.OTHER, [count.device]).because(
                f"{count.device} threw away {count.packets} of {count.out_of} packets. Its reason: {count.reason}.",
                [
                    seen.shows(
                        f"{count.device} has counted {count.packets} packets as {count.name}.", "out_of"
                    )
                ],
                f"On {count.device}, watch {count.name} at a busy time: nstat",
                basis=inferred("That is since it started, and our own probes got through."),
            )
    return None


def _stopped(way: Way, last: Rise | None, first: Rise, ends: list[str], *, is_dead: bool) -> Finding:
    here, ahead = (last or first).after.record, first.after.record
    if len(ends) > 1:
        does = f"leave {here.device} by {here.port}, and do not arrive at {ahead.device}"
    else:
        does = (
            f"arrive at {here.device} on {here.port}, and do not leave it"
            if last
            else f"never leave {here.device}"
        )
    which = "Packets" if is_dead else "Some packets"
    return blame(CauseKind.OTHER if is_dead and len(ends) == 1 else CauseKind.PACKET_LOSS, ends).because(
        f"{which} between {way.flow.source} and {way.flow} {does}. The reason is unknown.",
        [*first.claims, *(last.claims if last else ())],
        f"Capture on {' and '.join(ends)} while you try again.",
        basis=inferred("Only the ports' counts place it, and nothing shows why."),
    )


def _along(way: Way, walk: Walk, rises: dict[Key, Rise]) -> Iterator[Rise]:
    """Each count that the burst passes, in order. Of equal paths, it follows the one that carried most."""

    def sent(link: Link) -> int:
        rise = rises.get((*key_of(link[0]), "sent"))
        return rise.packets if rise else 0

    here, left = walk.start, [link for path in walk.paths for link in path.links]
    while ahead := [link for link in left if link[0].record.device == here]:
        near, far = max(ahead, key=sent)
        # Two bridges on one wire stand in no known order, so only a single one is followed.
        into, out_of = (
            [(s.record.device, s.record.port) for s in learnt(way.estate, end)] for end in (near, far)
        )
        is_bridged = len(into) == len(out_of) == 1 and into[0][0] == out_of[0][0] and into != out_of
        bridge: list[Key] = [(*into[0], "received"), (*out_of[0], "sent")] if is_bridged else []
        keys = [(*key_of(near), "sent"), *bridge, (*key_of(far), "received")]
        yield from (rises[key] for key in keys if key in rises)
        here, left = far.record.device, [link for link in left if link not in ahead]
