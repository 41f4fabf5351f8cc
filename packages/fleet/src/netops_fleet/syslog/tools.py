"""The tools. Every time that they give is in UTC, with a sender's wrong clock allowed for."""

import asyncio
from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel

from netops_fleet.kit import listing, tool
from netops_fleet.kit.logs import chosen_events, holds, newest_first, varied_first
from netops_fleet.kit.queries import Few, LogQuery, OfDevices, Windowed
from netops_fleet.kit.rows import moment
from netops_fleet.syslog.collector import READ, CollectedLog, Collector
from netops_fleet.syslog.messages import event_of
from netops_text.plain import some_of
from netops_types.facts import Event, Listing

MAX_LINES = 50_000
_MAX_GAPS, _MAX_CLOCKS, _MAX_EARLIER = 10, 5, 20_000


class SenderQuery(OfDevices, Windowed):
    pass


class ListedFile(BaseModel):
    name: str
    bytes: int
    written: datetime | None


class Sender(BaseModel):
    device: str
    lines: int
    time: datetime | None
    clock: str | None


class LogPeriod(BaseModel):
    since: datetime
    lines: int
    errors: int


class PortLosses(BaseModel):
    device: str | None
    port: int | str | None
    losses: int
    time: datetime | None
    up: bool


def _header(collector: Collector, log: CollectedLog, query: SenderQuery | LogQuery) -> dict[str, Any]:
    heard = set(map(collector.known.key, {line.sender for line in log.lines}))
    silent = [name for name in query.devices or () if collector.known.key(name) not in heard]
    notes = [f"{sender}: {told}." for sender, told in list(log.clocks.items())[:_MAX_CLOCKS]]
    notes += [f"No line of {some_of(silent, 5)} was found. It may not log here."] if silent else []
    more = [f"And {len(log.gaps) - _MAX_GAPS} more."] if log.gaps[_MAX_GAPS:] else []
    return {"note": " ".join(notes) or None, "gaps": log.gaps[:_MAX_GAPS] + more or None}


async def _events(
    collector: Collector, query: LogQuery, earlier: int = 0
) -> tuple[list[Event], dict[str, Any]]:
    """Those of the window and so many lines before it, newest first, with the listing's header."""
    since, until = query.window()
    log, start, end = await collector.read(query.devices, since, until), since.timestamp(), until.timestamp()
    lines = [line for line in log.lines if line.time < start][-earlier:] if earlier else []
    within = sorted((line for line in log.lines if start <= line.time <= end), key=lambda line: line.time)
    lines += within[-MAX_LINES:]
    if len(within) > MAX_LINES:
        log.gaps.insert(0, f"Only the newest {MAX_LINES} lines were read. Name devices, or a shorter window.")
    # Reversed, since many lines share a second.
    events = await asyncio.to_thread(
        lambda: sorted(filter(None, map(event_of, reversed(lines))), key=newest_first)
    )
    return events, _header(collector, log, query)


@tool(READ)
async def read_log(collector: Collector, query: LogQuery) -> Listing[Event]:
    """What devices sent to the syslog collector in a window, newest first, with repeats folded. It has the last
    words of a device that no longer answers, and what a restart has wiped from a device's own log."""
    events, header = await _events(collector, query, _MAX_EARLIER)
    chosen = await asyncio.to_thread(chosen_events, events, query, query.containing)
    return listing(varied_first(chosen, query.limit), query.limit, **header)


@tool(READ)
async def count_lines(collector: Collector, query: LogQuery) -> Listing[LogPeriod]:
    """When something began or stopped: the lines in each of `limit` equal parts of a window."""
    (since, until), (events, header) = query.window(), await _events(collector, query)
    length = max((until - since) / query.limit, timedelta(seconds=1))
    periods = [
        LogPeriod(since=(since + at * length).replace(microsecond=0), lines=0, errors=0)
        for at in range(query.limit)
    ]
    for event in events:
        if event.time and holds(event.message, query.containing):
            period = periods[max(0, min((event.time - since) // length, query.limit - 1))]
            period.lines += event.repeats or 1
            period.errors += (event.repeats or 1) if event.severity in ("critical", "error") else 0
    return listing(periods, query.limit, **header)


@tool(READ)
async def list_link_losses(collector: Collector, query: LogQuery) -> Listing[PortLosses]:
    """The ports that went down in a window, most often first, and whether each came up again."""
    events, header = await _events(collector, query)
    ports: dict[object, PortLosses] = {}
    for event in reversed(
        [event for event in events if event.port and holds(event.message, query.containing)]
    ):
        new = PortLosses(device=event.device, port=event.port, losses=0, time=None, up=True)
        port = ports.setdefault((event.device, event.port), new)
        # IOS reports each loss twice: of the link, and of its protocol.
        if port.up and event.kind == "lost_contact":
            port.losses, port.time = port.losses + 1, event.time
        port.up = event.kind == "connected"
    found = sorted((port for port in ports.values() if port.losses), key=lambda port: -port.losses)
    return listing(found, query.limit, **header)


@tool(READ)
async def list_senders(collector: Collector, query: SenderQuery) -> Listing[Sender]:
    """Who logged in a window, busiest first, with the time of the last line, and any clock that is wrong."""
    since, until = query.window()
    log, counts, latest = (
        await collector.read(query.devices, since, until),
        Counter[str](),
        dict[str, float](),
    )
    for line in (line for line in log.lines if since.timestamp() <= line.time <= until.timestamp()):
        counts[line.sender] += line.repeats
        latest[line.sender] = max(line.time, latest.get(line.sender, 0))
    found = [
        Sender(device=name, lines=count, time=moment(latest[name]), clock=log.clocks.get(name))
        for name, count in counts.most_common()
    ]
    return listing(found, query.limit, **_header(collector, log, query))


@tool(READ)
async def list_files(collector: Collector, query: Few) -> Listing[ListedFile]:
    """The collector's files, newest first: whether it still writes, and how far back it keeps them."""
    files, gaps = await collector.files()
    files.sort(key=lambda file: -file.written)
    found = [
        ListedFile(name=collector.label(file), bytes=file.size, written=moment(file.written))
        for file in files
    ]
    return listing(found, query.limit, gaps=gaps[:_MAX_GAPS] or None)


READ_TOOLS = (read_log, count_lines, list_link_losses, list_senders, list_files)
