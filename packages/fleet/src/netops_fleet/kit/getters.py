"""Making a tool of a driver's getter, which reads one device. The tool asks many, and answers with one list."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, get_type_hints

from netops_fleet.kit.device_tools import STANDARD, DeviceTool
from netops_fleet.kit.driver import Driver
from netops_fleet.kit.listing import listing, with_gaps
from netops_fleet.kit.logs import unread_part, varied_first
from netops_fleet.kit.many import ask_each
from netops_fleet.kit.permits import Permit
from netops_fleet.kit.queries import LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.tools import Arguments, Tool
from netops_types.facts import Listing, PolicyRule
from netops_types.inventory import InventoryDevice
from netops_types.text import some_of

_MAX_RULES = 40
Getter = Callable[[Any, InventoryDevice, Any], Awaitable[Iterable[Any]]]


@dataclass(frozen=True)
class NotRunning:
    """A getter gives this beside its records, since a daemon that has died has no peers that are down."""

    protocol: str


class Truncated:
    """A getter gives this beside a log's events when there may have been older ones."""


def arguments_of(method: Callable[..., object]) -> type[Arguments]:
    *_, last = inspect.signature(method).parameters
    arguments: type[Arguments] = get_type_hints(method)[last]
    return arguments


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

        return Tool(
            name=get.__name__, description=description, arguments=arguments_of(get), permits=permits, run=run
        )

    return declare


async def _answer(kind: DeviceTool, driver: Driver, get: Getter, query: Any) -> Listing[Any]:
    idle, gaps, rules = list[str](), list[str](), list[PolicyRule]()

    async def ask(device: InventoryDevice) -> list[Any]:
        given = list(await get(driver, device, query))
        records = [each for each in given if not isinstance(each, NotRunning | Truncated | PolicyRule)]
        rules.extend(each for each in given if isinstance(each, PolicyRule))
        idle.extend(f"{each.protocol} on {device.name}" for each in given if isinstance(each, NotRunning))
        if isinstance(query, LogQuery) and not any(isinstance(each, NotRunning) for each in given):
            is_cut = any(isinstance(each, Truncated) for each in given)
            gaps.extend(unread_part(device.name, records, query, is_cut=is_cut))
        return list(kind.choose(records, query))

    header: dict[str, Any] = {}
    if isinstance(query, OfDevices):
        found, missing = await ask_each(driver.devices(query.devices), ask, driver.environment)
        header |= missing
    else:
        found = await ask(driver.device(query.device))
    if idle:
        header["note"] = f"Not running, or not configured: {some_of(sorted(idle), 12)}."
    if rules:
        header["policy_rules"] = sorted(rules, key=lambda rule: (rule.device, rule.priority))[:_MAX_RULES]
    if len(rules) > _MAX_RULES:
        gaps.append(f"Only {_MAX_RULES} policy rules are shown.")
    records = sorted(found, key=kind.order) if kind.order else found
    limit = getattr(query, "limit", len(records))
    records = varied_first(records, limit) if isinstance(query, LogQuery) else records
    return with_gaps(listing(records, limit, counts=kind.counts(records), **header), gaps)
