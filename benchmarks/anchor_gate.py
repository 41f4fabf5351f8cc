"""The 16 anchors by playbook, against 16 separate `demo` commands. Exits 1 if a target is missed.

The demos are those of the 16 classes, which read the same simulated ISP as the anchors. The default demo, which
reads one UniFi site, is shown beside them.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from netops_lab.isp.catalogue import FAULTS

ROOT, BIN = Path(__file__).parent.parent, Path(sys.executable).parent


def measure(*command: str | Path) -> tuple[float, float]:
    """Seconds, and the peak memory in MiB of its largest process."""
    started = time.monotonic()
    process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed.")
    return time.monotonic() - started, usage.ru_maxrss / 1024


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        os.environ["NETOPS_LLM__BACKEND"] = "playbook"
        measure(BIN / "netops-agent", "demo", "slow-wifi")  # it fills the cache of tool lists
        demos = sum(measure(BIN / "netops-agent", "demo", name)[0] for name in FAULTS)
        plain = sum(measure(BIN / "netops-agent", "demo")[0] for _ in FAULTS)
        gate, peak_mib = measure(BIN / "netops-eval", "anchor", "--out", Path(home, "gate"))
    print(f"the gate, which is one process: {gate:.1f} s, {peak_mib:.0f} MiB")
    print(f"the classes' demos: {demos:.1f} s, ratio {gate / demos:.2f}")
    print(f"16 default demos: {plain:.1f} s, ratio {gate / plain:.2f}")
    return int(gate / demos >= 0.25 or peak_mib >= 1024)


if __name__ == "__main__":
    sys.exit(main())
