"""Follow-up questions, one a line."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress

from netops_agent.flags import Flags
from netops_agent.status import Exit
from netops_agent.triage import ask, guarded_agent
from netops_agent_build.logs import passing_redactor
from netops_config.paths import state_dir
from netops_config.settings import Settings
from netops_observability.store import write_whole
from netops_report.screen import Screen
from netops_types import UsageError
from netops_types.text import decode_text

_HISTORY_LINES = 500


def converse(run_id: str | None, settings: Settings, flags: Flags) -> Exit:
    """Each line is a run of its own, which follows the one before."""
    agent, errors, status = guarded_agent(settings, flags), Screen(sys.stderr), Exit.ANSWER
    # The loop rests while a line is typed, and keeps the servers.
    with asyncio.Runner() as runner:
        runner.run(agent.__aenter__())
        try:
            for line in _typed(settings) if sys.stdin.isatty() else _piped():
                if line.lower() in ("exit", "quit"):
                    break
                try:
                    run_id, status = runner.run(ask(agent, line, flags, follows=run_id))
                except UsageError as error:
                    errors.line(str(error), "red")
                    status = Exit.USAGE
                agent.notices = []
                if status == Exit.INTERRUPTED and not sys.stdin.isatty():
                    break
        finally:
            runner.run(agent.__aexit__())
    return Exit.ANSWER if sys.stdin.isatty() else status


def _piped() -> Iterator[str]:
    return filter(None, (decode_text(line).strip() for line in sys.stdin.buffer))


def _typed(settings: Settings) -> Iterator[str]:
    import readline  # it gives input() its line editing

    file, history = state_dir() / "chat_history", []
    with suppress(OSError):
        history = file.read_text(encoding="utf-8", errors="replace").splitlines()
    for line in history:
        readline.add_history(line)
    print("Ask a question. Ctrl-C stops an answer, and Ctrl-D leaves.", file=sys.stderr)
    while True:
        try:
            line = input("? ").strip()
        except KeyboardInterrupt:
            print()
            continue
        except EOFError:
            print()
            return
        if line:
            history.append(
                passing_redactor(settings).redact(line)
            )  # a pasted password must not reach the disk
            with suppress(OSError):
                write_whole(file, "\n".join(history[-_HISTORY_LINES:]) + "\n")
            yield line
