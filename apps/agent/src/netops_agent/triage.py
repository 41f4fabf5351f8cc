"""One run at a terminal: the banner, signals, progress, the answer and the exit status."""

import asyncio
import json
import signal
import sys
import time

from netops_agent.flags import Flags
from netops_agent.status import Exit
from netops_agent_build import Agent, build_agent
from netops_agent_build.agent import INTERRUPTED
from netops_config.paths import state_dir
from netops_config.settings import Settings
from netops_guardrails.approval import TypedApproval, has_terminal
from netops_observability.store import RunStore
from netops_report.progress import Progress
from netops_report.screen import Screen
from netops_report.terminal import show_diagnosis
from netops_security.redactor import RunRedactor
from netops_types import Diagnosis, TerminatedBy, UsageError

_BANNER_WAIT_S = 3
_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def triage(question: str, settings: Settings, flags: Flags) -> Exit:
    if flags.unsafe_allow_writes and not has_terminal():
        raise UsageError("--unsafe-allow-writes needs a terminal (a TTY), where you can approve each write.")
    approve = TypedApproval() if flags.unsafe_allow_writes else None
    agent = build_agent(settings, dry_run=flags.dry_run, approve=approve)
    errors = Screen(sys.stderr)
    if approve and not flags.dry_run:
        errors.line("WRITES ARE ALLOWED. This run can change the live network.", "bold white on red")
        errors.line(f"Each write needs your typed approval. Starting in {_BANNER_WAIT_S} s; Ctrl-C stops it.")
        time.sleep(_BANNER_WAIT_S)
    return asyncio.run(_run(agent, question, flags, errors))


async def _run(agent: Agent, question: str, flags: Flags, errors: Screen) -> Exit:
    stop = asyncio.Event()
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:  # nohup means it
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with agent:
        diagnosis = await agent.diagnose(
            question,
            since=flags.since,
            until=flags.until,
            incident_class=flags.incident_class,
            progress=Progress(errors, agent.notices),
            stop=stop,
        )
        _print(diagnosis, as_json=flags.json)
    return _exit_status(diagnosis)


def _print(diagnosis: Diagnosis, *, as_json: bool) -> None:
    if as_json:
        # ASCII only, so that no control character in the evidence reaches a terminal.
        print(json.dumps(diagnosis.model_dump(mode="json"), indent=2), flush=True)
        return
    screen = Screen(sys.stdout)
    if screen.is_terminal:
        screen.blank()
    people = RunRedactor(b"", pseudonyms=RunStore(state_dir()).pseudonyms(diagnosis.run_id))
    show_diagnosis(diagnosis, screen, people.restore)


def _exit_status(diagnosis: Diagnosis) -> Exit:
    if diagnosis.terminated_by == TerminatedBy.ERROR:
        return Exit.INTERRUPTED if diagnosis.error == INTERRUPTED else Exit.UPSTREAM_ERROR
    return Exit.ANSWER if diagnosis.terminated_by == TerminatedBy.NATURAL_STOP else Exit.BUDGET
