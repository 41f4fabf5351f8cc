"""Follow-up questions, one a line."""

import asyncio
import codecs
import sys
from collections.abc import Iterator
from contextlib import suppress

from netops_agent.flags import Flags
from netops_agent.status import Exit
from netops_agent.triage import ask, guarded_agent
from netops_config.paths import state_dir
from netops_config.settings import Settings
from netops_context.ticket import MAX_TICKET_CHARACTERS
from netops_formats.files import decode_text, write_whole
from netops_report.screen import Screen
from netops_text.plain import one_line, printable
from netops_types import UsageError

_HISTORY, _HISTORY_LINES = "chat_history", 500


def converse(run_id: str | None, settings: Settings, flags: Flags) -> Exit:
    """Each line is a run of its own, which follows the one before."""
    agent, errors, status = guarded_agent(settings, flags), Screen(sys.stderr), Exit.ANSWER
    # The loop rests while a line is typed, and keeps the servers.
    with asyncio.Runner() as runner:
        runner.run(agent.__aenter__())
        try:
            for line in _typed() if sys.stdin.isatty() else _piped():
                if line.lower() in ("exit", "quit"):
                    break
                try:
                    diagnosis, status = runner.run(ask(agent, line, flags, follows=run_id))
                    run_id = diagnosis.run_id
                    if sys.stdin.isatty():
                        _add_to_history(diagnosis.question)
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
    limit = 4 * MAX_TICKET_CHARACTERS + 8  # four bytes is the most that a character takes
    while data := sys.stdin.buffer.readline(limit):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # its line ends are two bytes
            data += sys.stdin.buffer.read(limit)
        if len(data) >= limit:  # or its rest would be asked as a question of its own
            raise UsageError(f"A question may have {MAX_TICKET_CHARACTERS:,} characters at most.")
        yield from filter(None, map(str.strip, decode_text(data).split("\n")))


def _history() -> list[str]:
    try:
        return printable(decode_text((state_dir() / _HISTORY).read_bytes())).splitlines()
    except OSError:
        return []


def _add_to_history(question: str) -> None:
    """As its run stored it: only the run knows each name and secret that the line may hold."""
    lines = [*_history(), one_line(question)][-_HISTORY_LINES:]
    with suppress(OSError):
        write_whole(state_dir() / _HISTORY, "\n".join(lines) + "\n")


def _typed() -> Iterator[str]:
    import readline  # it gives input() its line editing

    for line in _history():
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
            yield line
