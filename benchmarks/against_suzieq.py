"""Asking what is broken in BGP, from cold, against SuzieQ's poll and `bgp assert`. Exits 1 if it misses.

SuzieQ is installed into .tools. Both read the same ten real FRR routers, with one session shut down. It needs root.
"""

import json
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path

from measuring import AGENT, ROOT, Sample, holds, interleaved, run_command, uv

from netops_lab.frr.cases import RouterCase, router_case
from netops_lab.frr.lab import SSHD, FrrLab

SUZIEQ = ROOT / ".tools" / "suzieq-0.25"


class LabForSuzieq(FrrLab):
    """It knows a device by its hostname, and runs vtysh under sudo. That sudo costs it nothing."""

    _login = (
        'exec ip netns exec $0 unshare --uts sh -c "hostname $0 && mount --bind /run/lab/sudo /usr/bin/sudo && '
        f'mount --bind /run/frr/$0 /run/frr && mount --bind /etc/frr/$0 /etc/frr && exec {SSHD}"'
    )

    def _add_nodes(self) -> None:
        super()._add_nodes()
        self.shell("""printf '#!/bin/sh\\nexec "$@"\\n' >/run/lab/sudo; chmod +x /run/lab/sudo""")


def suzieq(case: RouterCase) -> Sample:
    """It polls only the tables that `bgp assert` reads."""
    inventory = Path(case.variables["NETOPS_INVENTORY"])
    hosts = [
        {"url": f"ssh://netops@127.0.0.1:{device['port']} keyfile={inventory.with_name('key')}"}
        for device in tomllib.loads(inventory.read_text())["device"]
    ]
    sources = {
        "sources": [{"name": "lab", "hosts": hosts}],
        "devices": [{"name": "lab", "ignore-known-hosts": True}],
        "namespaces": [{"name": "lab", "source": "lab", "device": "lab"}],
    }
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "inventory.yml").write_text(json.dumps(sources))
        settings = {
            "data-directory": f"{home}/data",
            "temp-directory": folder,
            "poller": {"logfile": f"{home}/log"},
        }
        (home / "suzieq.yml").write_text(json.dumps(settings))
        (home / "data").mkdir()
        poll = f"{SUZIEQ}/bin/sq-poller -I inventory.yml -c suzieq.yml --no-coalescer --run-once update"
        check = f"{SUZIEQ}/bin/suzieq-cli -c suzieq.yml bgp assert --result fail --format csv"
        script = f"PATH={SUZIEQ}/bin:$PATH; {poll} -s 'device bgp interfaces'; {check}; true"
        ran = run_command(["sh", "-c", script], home)
    assert f",{case.culprit}," in ran.printed, ran.printed[-3000:]
    return ran.sample


def ours(case: RouterCase, home: Path) -> Sample:
    ran = run_command(
        [AGENT, "diagnose", "what is broken in BGP?", "--enable", "frr", "--json"], home, case.variables
    )
    answer = json.loads(ran.printed[ran.printed.index("{\n") :])
    assert case.culprit in (answer["root_cause"] or {}).get("entities", ()), answer["summary"]
    return ran.sample


def main() -> int:
    if not (SUZIEQ / "bin" / "sq-poller").exists():
        uv("venv", "--clear", "--python", sys.executable, SUZIEQ)
        uv("pip", "install", "--compile-bytecode", "--python", SUZIEQ, "suzieq==0.25.*")
    with (
        tempfile.TemporaryDirectory() as home,
        router_case(0, "peer-shut-down", routers=10, kind_of_lab=LabForSuzieq) as case,
    ):
        got = interleaved({"ours": partial(ours, case, Path(home)), "suzieq": partial(suzieq, case)}, 5)
    return int(
        not holds("what is broken in BGP, to SuzieQ", got["ours"].seconds, got["suzieq"].seconds, 0.25, "s")
    )


if __name__ == "__main__":
    sys.exit(main())
