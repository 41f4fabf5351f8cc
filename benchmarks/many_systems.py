"""What each further system costs: in a cold diagnosis, and in an idle service. Exits 1 if a target is missed.

Memory is the summed PSS of a command and all its children, so a page that they share counts once.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import tomli_w
from measuring import AGENT, Sample, holds, interleaved, run_command

from netops_config.presets import load_presets
from support.service import serve

ONE, EIGHT = "dead-switch", "whole-site-outage"


def mebibytes(pid: int) -> float:
    total = 0
    with suppress(psutil.Error):
        for process in (own := psutil.Process(pid), *own.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total / 2**20


def demo(home: Path, scenario: str) -> Sample:
    """Watching its memory slows it, so that is a run of its own."""
    command, peak = [AGENT, "demo", scenario, "--backend", "playbook"], 0.0
    env, nowhere = {"PATH": os.environ["PATH"], "HOME": str(home)}, subprocess.DEVNULL
    with subprocess.Popen(command, env=env, cwd=home, stdout=nowhere, stderr=nowhere) as process:
        while process.poll() is None:
            peak = max(peak, mebibytes(process.pid))
            time.sleep(0.01)
    return Sample(run_command(command, home).sample.seconds, peak)


def idle_service(home: Path, presets: list[str]) -> float:
    """With no list of tools cached, one question starts every server. Their systems are ports where nothing listens."""
    known = load_presets()
    devices = [
        {"name": f"{id}-1", "platform": known[id].platforms[0], "host": "127.0.0.1", "port": 1}
        | {"username": "noc", "password_env": "PASSWORD"}
        | ({"snmp": {"port": 1, "community_env": "PASSWORD"}} if id == "snmp" else {})
        for id in presets
        if known[id].platforms
    ]
    (home / "inventory.toml").write_text(tomli_w.dumps({"device": devices}))
    variables = {
        name: "http://127.0.0.1:1" if name.endswith("URL") else str(home)
        for id in presets
        for name in known[id].requires[0]
    }
    variables |= {"AAA_DATABASE_URL": "postgresql://127.0.0.1:1/radius"}
    variables |= {"NETOPS_INVENTORY": str(home / "inventory.toml"), "PASSWORD": "not-a-real-one"}
    os.environ |= {
        f"XDG_{name}_HOME": str(home / presets[-1] / str(len(presets)))
        for name in ("CONFIG", "STATE", "CACHE")
    }
    with serve(*(word for id in presets for word in ("--enable", id)), env=variables) as service:
        service.ended(service.ask("Maple Court is down"))
        names = {each.name() for each in psutil.Process(service.process.pid).children(recursive=True)}
        assert names >= {f"{id}-mcp" for id in presets}, names
        return mebibytes(service.process.pid)


def main() -> int:
    bundled = [id for id, preset in load_presets().items() if preset.package]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        got = interleaved({name: partial(demo, home, name) for name in (ONE, EIGHT)}, 7)
        few, many = idle_service(home, ["unifi"]), idle_service(home, bundled)
    met = [
        holds("eight systems, to one", got[EIGHT].seconds, got[ONE].seconds, 1.5, "s"),
        holds("  memory", got[EIGHT].mebibytes, got[ONE].mebibytes, 1.5, "MiB"),
        holds(f"an idle service with {len(bundled)} presets, to one", many, few, 2, "MiB"),
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
