"""Asking the person at the terminal to approve one write."""

import asyncio
import json
import os
import sys
import termios

from netops_text.plain import one_line, printable
from netops_types.tools import WriteRequest


def has_terminal() -> bool:
    """Whether a person can both read the question and answer it."""
    return all(
        stream is not None and not stream.closed and stream.isatty() for stream in (sys.stdin, sys.stderr)
    )


class TypedApproval:
    """Approves a write only when the operator types the tool's name. A reflex "y" is a no."""

    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self, request: WriteRequest) -> bool:
        if not has_terminal():
            return False
        async with self._one_at_a_time:
            # Keys pressed before the question was shown approve nothing.
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
            question = (
                f"\nThe agent asks to WRITE to {request.server}: {request.tool}\n"
                f"{json.dumps(request.arguments, ensure_ascii=False)}\n"
                f"{one_line(request.change or 'Its server cannot say what this will change.')}\n"
                f"Type '{request.tool}' to approve, or anything else to deny: "
            )
            print(printable(question), end="", file=sys.stderr, flush=True)
            return (await _read_line(sys.stdin.fileno())).strip() == request.tool


async def _read_line(descriptor: int) -> str:
    # A thread blocked in input() could not be cancelled by Ctrl-C.
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(descriptor, ready.set)
    try:
        await ready.wait()
        return os.read(descriptor, 4096).decode(errors="replace")
    except OSError:
        return ""
    finally:
        loop.remove_reader(descriptor)
