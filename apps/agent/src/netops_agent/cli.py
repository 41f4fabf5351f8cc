"""The way in. No traceback passes this point."""

import atexit
import errno
import gc
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from netops_agent.status import Exit
from netops_report.stderr import forgive_stderr

_ASK_SYSTEMS = (["diagnose"], ["demo"], ["sweep"], ["impact"], ["call"], ["doctor"])
_CANNOT_WRITE = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EROFS)


def main() -> NoReturn:
    # Imports make a million objects that live for ever. The collector would scan them again and again,
    # and once more at the exit.
    gc.set_threshold(400_000)
    atexit.register(gc.freeze)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    forgive_stderr()
    try:
        status = _run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = Exit.INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            where = error.filename or "the output"
            print(f"netops-agent: {where}: cannot be written: {error.strerror}.", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains again as it exits
        status = Exit.UPSTREAM_ERROR
    sys.exit(status)


def _run() -> int:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Imported here, so that a Ctrl-C during the imports is caught too.
    from netops_mcp_client.forking import PARENT

    try:
        # What the servers share is imported on another core, while we import our own.
        with PARENT.kept(["netops_fleet.kit:serve"] if sys.argv[1:2] in _ASK_SYSTEMS else []):
            from netops_agent.commands import app

            app(prog_name="netops-agent")
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
            raise
        return _explain(error)
    return Exit.ANSWER


def _explain(error: Exception) -> Exit:
    from netops_agent_build.logs import passing_redactor
    from netops_text.plain import one_line, printable
    from netops_types import UsageError

    if isinstance(error, UsageError):
        print(f"netops-agent: {printable(str(error))}", file=sys.stderr)
        return Exit.USAGE
    said = one_line(printable(passing_redactor().redact(str(error))), 300)
    print(f"netops-agent: an internal error, which is a bug: {type(error).__name__}: {said}", file=sys.stderr)
    return Exit.UPSTREAM_ERROR
