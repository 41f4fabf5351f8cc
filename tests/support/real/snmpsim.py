"""snmpsim, serving recorded walks: a file's stem is its community, and its v3 context."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

from netops_formats import snmp_wire as wire
from support.real.machine import DOWNLOADS, daemon, free_port, run, wait_until


def _responder():
    """In an environment of its own, since it pins its own pysnmp."""
    program = DOWNLOADS / "snmpsim" / "bin" / "snmpsim-command-responder"
    if not program.exists():
        uv = os.environ.get("UV", "uv")
        run(uv, "venv", "--clear", "--python", sys.executable, DOWNLOADS / "snmpsim")
        run(
            uv, "pip", "install", "--python", DOWNLOADS / "snmpsim", "snmpsim==1.2.2", "pysmi", "cryptography"
        )
    return program


def _servable(walk):
    """Some are out of order, and one has counters in hexadecimal, at which snmpsim ends a walk."""
    lines = (
        line
        for line in walk.read_bytes().splitlines()
        if line[:1].isdigit() and not re.search(rb"\|70\|.*[a-f]", line)
    )
    by_oid = {wire.parse_oid(line.partition(b"|")[0].decode()): line for line in lines}
    return b"".join(by_oid[oid] + b"\n" for oid in sorted(by_oid))


def _answers(port, community):
    asked = [(wire.pack_oid("1.3"), wire.NULL, b"")]
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(TimeoutError):
        probe.settimeout(1)
        probe.sendto(
            wire.encode(wire.SnmpMessage(wire.V2C, community.encode(), wire.GET_NEXT, 1, 0, 0, asked)),
            ("127.0.0.1", port),
        )
        return probe.recv(65_535)
    return None


@contextmanager
def snmpsim(folder, walks):
    """Gives its port."""
    (folder / "walks").mkdir()
    for walk in walks:
        (folder / "walks" / walk.name).write_bytes(_servable(walk))
    port = free_port()
    options = [
        f"--data-dir={folder}/walks",
        f"--cache-dir={folder}/cache",
        f"--agent-udpv4-endpoint=127.0.0.1:{port}",
    ]
    with daemon(
        _responder(),
        "--logging-method=null",
        *options,
        env={"SNMPSIM_ALLOW_ROOT": "true"},
        stdin=subprocess.DEVNULL,
    ):
        wait_until(lambda: _answers(port, walks[0].stem), "snmpsim")
        yield port
