"""One run at a terminal: the banner, signals, progress, the answer and the exit status."""

import asyncio
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from netops_agent.flags import Flags
from netops_agent.run_commands import print_diagnosis
from netops_agent.status import Exit
from netops_agent_build import Agent, build_agent
from netops_agent_build.agent import INTERRUPTED
from netops_config.settings import Settings
from netops_guardrails.approval import TypedApproval, has_terminal
from netops_report.progress import Progress
from netops_report.screen import Screen
from netops_types import Diagnosis, TerminatedBy, UsageError

_BANNER_WAIT_S = 3
_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def triage(question: str, settings: Settings, flags: Flags) -> Exit:
    agent = guarded_agent(settings, flags)

    async def run() -> Exit:
        async with agent:
            return (await ask(agent, question, flags, is_last=True))[1]

    return asyncio.run(run())


def guarded_agent(settings: Settings, flags: Flags) -> Agent:
    if flags.unsafe_allow_writes and not has_terminal():
        raise UsageError("--unsafe-allow-writes needs a terminal (a TTY), where you can approve each write.")
    approve = TypedApproval() if flags.unsafe_allow_writes else None
    agent = build_agent(settings, dry_run=flags.dry_run, approve=approve)
    errors = Screen(sys.stderr)
    if approve and not flags.dry_run:
        errors.line("WRITES ARE ALLOWED. This run can change the live network.", "bold white on red")
        errors.line(f"Each write needs your typed approval. Starting in {_BANNER_WAIT_S} s; Ctrl-C stops it.")
        time.sleep(_BANNER_WAIT_S)
    return agent


async def ask(
    agent: Agent, question: str, flags: Flags, *, follows: str | None = None, is_last: bool = False
) -> tuple[Diagnosis, Exit]:
    given: dict[str, Any] = {
        "since": flags.since,
        "until": flags.until,
        "incident_class": flags.incident_class,
        "follows": follows,
    }
    return await watch(
        partial(agent.diagnose, question, **given), agent.notices, as_json=flags.json, is_last=is_last
    )


async def watch(
    run: Callable[..., Awaitable[Diagnosis]], notices: Sequence[str], *, as_json: bool, is_last: bool = True
) -> tuple[Diagnosis, Exit]:
    """After the last run the signals stay caught, so that the servers are stopped."""
    stop, loop, caught = asyncio.Event(), asyncio.get_running_loop(), set[int]()
    numbers = [
        n for n in _SIGNALS if n != signal.SIGHUP or signal.getsignal(n) != signal.SIG_IGN
    ]  # nohup means it

    def catch(number: int) -> None:
        caught.add(number)
        stop.set()

    for number in numbers:
        loop.add_signal_handler(number, catch, number)
    try:
        diagnosis = await run(progress=Progress(Screen(sys.stderr), notices), stop=stop)
    finally:
        for number in () if is_last else numbers:
            loop.remove_signal_handler(number)
    print_diagnosis(diagnosis, as_json=as_json)
    if caught - {signal.SIGINT} and not is_last:
        raise KeyboardInterrupt  # only Ctrl-C leaves a chat open
    return diagnosis, _exit_status(diagnosis)


def _exit_status(diagnosis: Diagnosis) -> Exit:
    if diagnosis.terminated_by == TerminatedBy.ERROR:
        return Exit.INTERRUPTED if diagnosis.error == INTERRUPTED else Exit.UPSTREAM_ERROR
    return Exit.ANSWER if diagnosis.terminated_by == TerminatedBy.NATURAL_STOP else Exit.BUDGET
