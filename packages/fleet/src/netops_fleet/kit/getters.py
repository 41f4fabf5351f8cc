"""Making a tool of a driver's getter, which reads one device. The tool asks many, and answers with one list."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import wraps
from typing import Any, get_type_hints

from pydantic import create_model

from netops_fleet.kit.device_queries import PingQuery, TraceQuery
from netops_fleet.kit.device_tools import STANDARD, DeviceTool
from netops_fleet.kit.driver import Driver
from netops_fleet.kit.listing import listing, with_gaps
from netops_fleet.kit.logs import unread_part, varied_first
from netops_fleet.kit.many import ask_each
from netops_fleet.kit.permits import Permit
from netops_fleet.kit.queries import LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.targets import check_target, is_address
from netops_fleet.kit.tools import Arguments, Tool
from netops_inventory.records import InventoryDevice
from netops_text.plain import some_of
from netops_types.facts import Event, Listing, PolicyRule

_MAX_RULES = 40
Getter = Callable[[Any, InventoryDevice, Any], Awaitable[Iterable[Any]]]


@dataclass(frozen=True)
class NotRunning:
    """A getter gives this beside its records, since a daemon that has died has no peers that are down."""

    protocol: str


class Truncated:
    """A getter gives this beside a log's events when there may have been older ones."""


@dataclass(frozen=True)
class ReadBackTo:
    """In place of Truncated, a getter that reads several logs gives one for each. None is its beginning."""

    time: datetime | None


@dataclass(frozen=True)
class NotInstalled:
    """A program without which nothing of its kind is likely to be in use. That is a note, and no gap."""

    program: str


@dataclass(frozen=True)
class UnreadPart:
    """A part of one device that could not be read."""

    reason: str


_REMARKS = (NotRunning, NotInstalled, Truncated, ReadBackTo, UnreadPart, PolicyRule)


def arguments_of(method: Callable[..., object]) -> type[Arguments]:
    *_, last = inspect.signature(method).parameters
    arguments: type[Arguments] = get_type_hints(method)[last]
    return arguments


def _with_one_device(query: type[Arguments]) -> type[Arguments]:
    """A tool for many devices also takes `device`."""
    if not issubclass(query, OfDevices):
        return query
    return create_model(query.__name__, __base__=query, device=(str | None, None))


def getter(*permits: Permit, **own: Callable[..., Any]) -> Callable[[Getter], Tool]:
    """Make a Tool of `async def name(self, device, query: SomeQuery)`, which gives that device's records.

    A name in STANDARD brings its description, which a docstring replaces, and its `choose`, `order` and `count`,
    which `own` replaces. Any other name needs a docstring.
    """

    def declare(get: Getter) -> Tool:
        standard = STANDARD.get(get.__name__, DeviceTool(""))
        description = " ".join((get.__doc__ or standard.description).split())
        if not description:
            raise TypeError(f"{get.__name__} is no standard tool, so it needs a docstring.")
        kind = replace(standard, description=description, **own)

        @wraps(get)
        async def run(driver: Driver, query: Arguments) -> Listing[Any]:
            if isinstance(query, RouterQuery) and query.text is not None:
                return driver.search(query.text, query.limit)
            return await _answer(kind, driver, get, query)

        arguments = _with_one_device(arguments_of(get))
        return Tool(name=get.__name__, description=description, arguments=arguments, permits=permits, run=run)

    return declare


def _unread_log(name: str, given: list[Any], events: list[Event], query: LogQuery) -> list[str]:
    if any(isinstance(each, ReadBackTo | NotRunning) for each in given):
        cuts = [each.time for each in given if isinstance(each, ReadBackTo) and each.time]
        return unread_part(name, [Event(time=max(cuts))], query, is_cut=True) if cuts else []
    return unread_part(name, events, query, is_cut=any(isinstance(each, Truncated) for each in given))


async def _answer(kind: DeviceTool, driver: Driver, get: Getter, query: Any) -> Listing[Any]:
    idle, absent, gaps, rules = list[str](), list[str](), list[str](), list[PolicyRule]()

    async def ask(device: InventoryDevice) -> list[Any]:
        if isinstance(query, PingQuery | TraceQuery) and is_address(query.target):
            await check_target(driver, device, query.target)
        given = list(await get(driver, device, query))
        records = [each for each in given if not isinstance(each, _REMARKS)]
        rules.extend(each for each in given if isinstance(each, PolicyRule))
        idle.extend(f"{each.protocol} on {device.name}" for each in given if isinstance(each, NotRunning))
        absent.extend(f"{each.program} on {device.name}" for each in given if isinstance(each, NotInstalled))
        gaps.extend(f"{device.name}: {each.reason}" for each in given if isinstance(each, UnreadPart))
        if isinstance(query, LogQuery):
            gaps.extend(_unread_log(device.name, given, records, query))
        return list(kind.choose(records, query))

    header: dict[str, Any] = {}
    if isinstance(query, OfDevices):
        names = [*(query.devices or ()), *filter(None, [getattr(query, "device", None)])]
        found, missing = await ask_each(driver.devices(names), ask, driver.environment)
        header |= missing
    else:
        found = await ask(driver.device(query.device))
    notes = {"Not running, or not configured": idle, "Not installed": absent}
    header["note"] = (
        " ".join(f"{why}: {some_of(sorted(who), 12)}." for why, who in notes.items() if who) or None
    )
    if rules:
        header["policy_rules"] = sorted(rules, key=lambda rule: (rule.device, rule.priority))[:_MAX_RULES]
    if len(rules) > _MAX_RULES:
        gaps.append(f"Only {_MAX_RULES} policy rules are shown.")
    records = sorted(found, key=kind.order) if kind.order else found
    limit = getattr(query, "limit", len(records))
    records = varied_first(records, limit) if isinstance(query, LogQuery) else records
    return with_gaps(listing(records, limit, counts=kind.counts(records), **header), gaps)
