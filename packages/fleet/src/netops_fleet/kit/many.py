"""Asking many devices one question. One that fails is a gap in the answer, not the end of it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import TypedDict, TypeVar

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import MISREAD, FleetError, UnreachableError
from netops_text.plain import some_of
from netops_types.tools import DEVICES_AT_ONCE

Target = TypeVar("Target")
Item = TypeVar("Item")
_GAPS_NAMED, _MORE_NAMED = 5, 20
# Shares of the time for which the caller waits. The rest is for the answer to reach it.
_FOR_ALL, _FOR_ONE = 0.9, 0.8
# The share of its time after which a device that hangs gives up its turn. It is still waited for.
_TURN = 1 / 8


class Missing(TypedDict):
    """The fields of a Listing that say whose records it lacks."""

    gaps: list[str] | None
    no_answer: list[str] | None
    not_asked: list[str] | None


async def ask_each(
    targets: Mapping[str, Target],
    ask: Callable[[Target], Awaitable[Iterable[Item]]],
    environment: Environment,
) -> tuple[list[Item], Missing]:
    """In their order, each with a deadline of its own. Raises FleetError if all were asked, and all failed."""
    timeout_s = min(environment.timeout_s, environment.call_timeout_s * _FOR_ONE)
    answers: dict[str, list[Item]] = {}
    failures: dict[str, FleetError] = {}

    async def one(name: str) -> None:
        try:
            async with asyncio.timeout(timeout_s):
                answers[name] = list(await ask(targets[name]))
        except TimeoutError:
            failures[name] = UnreachableError(f"timed out after {timeout_s:g} s.")
        except FleetError as error:
            failures[name] = error
        except MISREAD as error:
            failures[name] = FleetError(f"its reply is not in a known form ({type(error).__name__}).")

    waiting = iter(targets)

    async def in_turn(group: asyncio.TaskGroup) -> None:
        for name in waiting:
            await asyncio.wait([group.create_task(one(name))], timeout=timeout_s * _TURN)

    with suppress(TimeoutError):
        async with asyncio.timeout(environment.call_timeout_s * _FOR_ALL), asyncio.TaskGroup() as group:
            for _ in range(DEVICES_AT_ONCE):
                group.create_task(in_turn(group))

    failed = [name for name in targets if name in failures]
    # One that was asked too late to get all of its time has not been shown to be silent.
    not_asked = [name for name in targets if name not in answers and name not in failures]
    gaps = [f"{name}: {failures[name]}" for name in failed[:_GAPS_NAMED]]
    if rest := failed[_GAPS_NAMED:]:
        gaps.append(f"{some_of(rest, _MORE_NAMED)}: no answer either.")
    if not_asked:
        gaps.append(
            f"Time ran out, so {some_of(not_asked, _MORE_NAMED)} were not asked, or too late to wait for. "
            "They may be well. Ask for them by name."
        )
    if targets and len(failed) == len(targets):
        are_silent = all(isinstance(error, UnreachableError) for error in failures.values())
        raise FleetError(" ".join(gaps), "no_answer" if are_silent else None)
    found = [item for name in targets for item in answers.get(name, ())]
    return found, Missing(gaps=gaps or None, no_answer=failed or None, not_asked=not_asked or None)
