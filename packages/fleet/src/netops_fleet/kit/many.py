"""Asking many devices one question. One that fails is a gap in the answer, not the end of it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import TypeVar

from netops_fleet.kit.errors import MISREAD, FleetError
from netops_types.text import some_of

Target = TypeVar("Target")
Item = TypeVar("Item")
_AT_ONCE = 32
_GAPS_NAMED = 5


async def ask_each(
    targets: Mapping[str, Target], ask: Callable[[Target], Awaitable[Iterable[Item]]], timeout_s: float
) -> tuple[list[Item], list[str] | None]:
    """What they gave, and why the others gave nothing. Raises FleetError if none answered."""
    turns, deadline = asyncio.Semaphore(_AT_ONCE), asyncio.get_running_loop().time() + timeout_s
    failures: dict[str, str] = {}

    async def one(name: str) -> Iterable[Item]:
        try:
            async with asyncio.timeout_at(deadline), turns:
                return list(await ask(targets[name]))
        except TimeoutError:
            failures[name] = f"timed out after {timeout_s:g} s."
        except FleetError as error:
            failures[name] = str(error)
        except MISREAD as error:
            failures[name] = f"its reply is not in a known form ({type(error).__name__})."
        return []

    found = [item for items in await asyncio.gather(*map(one, targets)) for item in items]
    failed = [name for name in targets if name in failures]
    gaps = [f"{name}: {failures[name]}" for name in failed[:_GAPS_NAMED]]
    if rest := failed[_GAPS_NAMED:]:
        gaps.append(f"{some_of(rest, 20)}: no answer either.")
    if targets and len(failed) == len(targets):
        raise FleetError(" ".join(gaps))
    return found, gaps or None
