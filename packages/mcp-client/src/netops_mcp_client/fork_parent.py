"""The process that imports what the bundled servers share, once, and forks for each of them.

It starts no thread, and never sees a secret: each child reads its own variables after the fork.
Its standard input is a socket, on which a message names a function, and may bring the child's descriptors.
"""

import gc
import json
import os
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

# Standard input, output and error; a socket for its variables, its id and its exit status; and its watchdog's pipe.
_DESCRIPTORS = 5


def main() -> None:
    gc.disable()  # a collection would write to every shared page
    agent = socket.socket(fileno=0)
    reports: dict[int, int] = {}
    to_import: list[str] = []
    to_fork: list[tuple[str, list[int]]] = []
    signal.signal(signal.SIGCHLD, lambda *_: _report_exits(reports))
    while True:
        if select.select([agent], [], [], 0 if to_import or to_fork else None)[0]:
            message, descriptors, _, _ = socket.recv_fds(agent, 4096, _DESCRIPTORS)
            if not message:
                os._exit(0)
            if descriptors:
                # All that wait are imported first: an import after a fork leaves that child its own old pages.
                _import(message.decode())
                to_fork.append((message.decode(), descriptors))
            else:
                to_import.append(message.decode())
        elif to_fork:
            _fork(*to_fork.pop(0), agent, reports)
        else:
            _import(to_import.pop(0))


def _fork(entry: str, descriptors: list[int], agent: socket.socket, reports: dict[int, int]) -> None:
    gc.freeze()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])  # until `reports` knows the child
    if not (child := os.fork()):
        agent.detach()
        _become(entry, descriptors)
    *streams, report, watchdog = descriptors
    reports[child] = report
    with suppress(OSError):  # the agent has given up on it
        os.write(report, b"%d\n" % child)
    for descriptor in (*streams, watchdog):
        os.close(descriptor)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])


def _import(entry: str) -> None:
    with suppress(Exception):  # the child meets it again, and is heard
        resolve_name(entry)


def _report_exits(reports: dict[int, int]) -> None:
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if report := reports.pop(ended[0], None):
                with suppress(OSError), os.fdopen(report, "w") as agent:
                    print(os.waitstatus_to_exitcode(ended[1]), file=agent)


def _become(entry: str, descriptors: list[int]) -> None:
    *streams, report, watchdog = descriptors
    os.setsid()
    os.write(watchdog, b"%d\n" % os.getpid())
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
    with os.fdopen(report, "rb") as agent:
        own = json.load(agent)
    os.closerange(len(streams), max(map(int, os.listdir("/proc/self/fd"))) + 1)  # noqa: PTH208
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])
    Path("/proc/self/comm").write_text(own["name"])  # what ps and top show
    os.chdir(own["folder"])
    os.environ.clear()
    os.environ.update(own["env"])
    time.tzset()
    gc.enable()
    resolve_name(entry)()
    sys.exit()


if __name__ == "__main__":
    main()
