"""The service under load, through its real commands. Exits 1 if a target is missed.

    benchmarks/service_load.py [warm] [memory] [intake] [flood] [archive] [archive_postgresql] [workers]

The last two install and start PostgreSQL, and Temporal, as `scripts/test --real` does, so they need root.
"""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from netops_lab.isp.incidents import staged_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_service.alerts import MAX_ALERTS
from support.agents import GIVE_UP
from support.archives import fill
from support.cli import COMMAND
from support.model_apis import OpenAIApi
from support.real.machine import wait_until
from support.real.temporal import service_database, temporal
from support.service import ALERTMANAGER, ASK, OUTAGE, Process, alert, dead_switch_variables, serve

UNTHROTTLED = {"NETOPS_MCP__MAX_CALLS_PER_S": "10000"}
MODEL_WAIT_S = 2
LISTS = {
    "the first screen": "/",
    "the API's list": ASK,
    "marked wrong": "/?verdict=wrong",
    "resolved": "/?alerts=closed",
}
# Six that fill a page at either size, an id, and one that is nowhere.
SEARCHES = ["down", "switch down", "ÉCOLE", "digger", "s131-dev-12", "oak court optics"]
SEARCHES += ["0000002a", "no-such-thing"]
SEARCHES += ["digger switch-down"]  # each word is common, and no row has both
# These find nothing at 1,000 and fill a page at 100,000, so their ratio is mostly the cost of showing 50 rows.
UNLIKE = ["s17-dev-12", "maple court optics"]
# By chance, the large archive has about so many of each device. The small one is given them, for one device.
OF_A_DEVICE = 60


@contextmanager
def fresh_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        yield Path(home, "netops-agent")


def family(service: Process) -> list[psutil.Process]:
    own = psutil.Process(service.process.pid)
    return [own, *own.children(recursive=True)]


def mebibytes(service: Process) -> float:
    return sum(each.memory_info().rss for each in family(service)) / 2**20


def cpu_seconds(service: Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in family(service))


def stored_bytes(state: Path) -> int:
    files = (file for file in state.rglob("*") if file.is_file() and not file.name.endswith(("-wal", "-shm")))
    return sum(file.stat().st_size for file in files)


def work_off(service: Process, count: int) -> float:
    """Gives the seconds that they took."""
    started = time.monotonic()
    for batch in range(0, count, 500):
        for _ in range(min(500, count - batch)):
            service.ask()
        wait_until(
            lambda: not service.listed(state="queued", limit=1) + service.listed(state="running"), "them", 900
        )
    assert not service.listed(state="failed")
    return time.monotonic() - started


def warm(state: Path) -> bool:
    """A site's power cut, with all eight systems of the simulated ISP. The samples take turns."""
    incident, flags = staged_incident("power-cut", datetime.now(UTC)), ["--enable", ",".join(SYSTEMS)]
    with RunningIsp(incident.isp) as isp, serve(*flags, env=isp.variables) as service:

        def served() -> None:
            assert service.ended(service.ask(incident.ticket))["status"] == "diagnosed"

        def cold() -> None:
            command = [*COMMAND, "diagnose", incident.ticket, "--backend", "playbook", *flags]
            subprocess.run(command, env=os.environ | isp.variables, capture_output=True, check=True)

        seconds: dict[object, list[float]] = {served: [], cold: []}
        served()
        before = cpu_seconds(service)
        for way in [served, cold] * 5:
            started = time.monotonic()
            way()
            seconds[way].append(time.monotonic() - started)
        cpu_s, memory = (cpu_seconds(service) - before) / 5, mebibytes(service)
    warm_s, cold_s = map(statistics.median, seconds.values())
    run_kb = statistics.mean(file.stat().st_size for file in (state / "runs").iterdir()) / 1000
    print(f"warm {warm_s:.2f} s, cold {cold_s:.2f} s, ratio {warm_s / cold_s:.2f} (target: under 0.33)")
    print(
        f"  {cpu_s:.2f} s of CPU and a stored run of {run_kb:.0f} kB each; {memory:.0f} MiB with its servers"
    )
    return warm_s / cold_s < 1 / 3


def memory(state: Path) -> bool:
    """A dead switch at one UniFi site."""
    with dead_switch_variables() as fleet, serve(env=fleet | UNTHROTTLED) as service:
        work_off(service, 200)
        early = mebibytes(service)
        seconds = work_off(service, 1800)
        late = mebibytes(service)
    print(
        f"memory {early:.0f} MiB after 200, {late:.0f} after 2,000, ratio {late / early:.2f} (target: 1.2 at most)"
    )
    print(f"  {1800 / seconds:.0f} investigations a second, {stored_bytes(state) / 2e6:.0f} kB on disk each")
    return late / early <= 1.2


def intake(_: Path) -> bool:
    """New alerts at one site, one to a request as Zabbix sends them, and then in Alertmanager's groups."""
    with dead_switch_variables() as fleet, serve(env=fleet) as service:
        numbers = itertools.count()
        for size, requests in ((1, 1000), (100, 20)):
            started = time.monotonic()
            for _ in range(requests):
                alerts = [alert(f"ap-{next(numbers)}") for _ in range(size)]
                service.http.post(ALERTMANAGER, json={"alerts": alerts}).raise_for_status()
            print(
                f"intake, {size} to a request: {size * requests / (time.monotonic() - started):.0f} alerts a second"
            )
        made = len(service.listed())
    print(f"  {next(numbers)} alerts made {made} investigations (target: 3 at most)")
    return made <= 3


def flood(_: Path) -> bool:
    """Alertmanager's largest batch, of one site and then of a site for each alert, while people ask."""
    statuses = set()
    with dead_switch_variables() as fleet, serve(env=fleet) as service, ThreadPoolExecutor() as sender:
        for sites in (1, MAX_ALERTS):
            alerts = [alert(f"ap-{sites}-{n}", site=f"Site {n % sites}") for n in range(MAX_ALERTS)]
            batch = sender.submit(service.http.post, ALERTMANAGER, json={"alerts": alerts})
            began, waits = time.monotonic(), []
            while not batch.done():
                started = time.monotonic()
                statuses.add(service.http.post(ASK, json={"question": OUTAGE}).status_code)
                waits.append(time.monotonic() - started)
                time.sleep(0.2)
            print(
                f"flood, {sites} sites: {batch.result().status_code} after {time.monotonic() - began:.1f} s; "
                f"the slowest of {len(waits)} questions meanwhile took {max(waits):.2f} s"
            )
    print(f"  the questions got {sorted(statuses)} (target: only 202)")
    return statuses == {202}


def archive(state: Path) -> bool:
    """The list and searches, on a database of 1,000 investigations and on one of 100,000. The samples take turns."""
    return compare_sizes([f"sqlite:///{state.parent / name}" for name in ("small.db", "large.db")])


def archive_postgresql(_: Path) -> bool:
    with service_database() as (small, sql):
        sql("create database large")
        (url,) = small.values()
        return compare_sizes([url, url.replace("/netops", "/large")])


def compare_sizes(urls: list[str]) -> bool:
    paths = {name: (path, True) for name, path in LISTS.items()}
    for way, route in (("on the page", "/"), ("by the API", ASK)):
        paths |= {
            f"search {text}, {way}": (f"{route}?q={quote(text)}", text in SEARCHES)
            for text in SEARCHES + UNLIKE
        }
    ratios = []
    with ExitStack() as stack:
        services = []
        for url, count, alike in zip(urls, (1000, 100_000), (OF_A_DEVICE, 0), strict=True):
            fill(url, count, alike)
            env = {"NETOPS_SERVICE__DATABASE_URL": url, "NETOPS_SERVICE__SWEEP_EVERY_S": "0"}
            services.append(stack.enter_context(serve(env=env)))
        for text in SEARCHES:
            few, many = (len(each.listed(q=text, limit=50)) for each in services)
            assert few == many, f"{text} gives {few} rows and {many}, which cannot be compared"
        for name, (path, is_judged) in paths.items():
            seconds: list[list[float]] = [[], []]
            for at in [0, 1] * 25:
                started = time.perf_counter()
                services[at].http.get(path).raise_for_status()
                seconds[at].append(time.perf_counter() - started)
            small, large = (1000 * statistics.median(each) for each in seconds)
            ratios += [large / small] * is_judged
            aside = "" if is_judged else " (no rows against 50: not judged)"
            print(f"  {name}: {small:.1f} and {large:.1f} ms, ratio {large / small:.2f}{aside}")
    print(f"archive: the worst ratio is {max(ratios):.2f} (target: 2 at most)")
    return max(ratios) <= 2


def workers(_: Path) -> bool:
    """A model that takes two seconds. Each worker runs four at once, as by default."""

    def slow_turn(_: object) -> list[object]:
        time.sleep(MODEL_WAIT_S)
        return [GIVE_UP]

    with ExitStack() as stack:
        api = stack.enter_context(OpenAIApi())
        api.turns = itertools.repeat(slow_turn)
        env = stack.enter_context(service_database())[0] | stack.enter_context(temporal())
        env |= (
            stack.enter_context(dead_switch_variables()) | api.variables | {"NETOPS_LLM__BACKEND": "openai"}
        )
        service, rates = stack.enter_context(serve(env=env)), []
        for _ in range(2):
            stack.enter_context(Process("worker", env=env, ready="service.worker_started"))
            work_off(service, 16)  # its servers start
            rates.append(64 / work_off(service, 64))
    print(
        f"workers: one {rates[0]:.2f} a second, two {rates[1]:.2f}, ratio {rates[1] / rates[0]:.2f} (target: 1.7)"
    )
    return rates[1] / rates[0] >= 1.7


def main(names: list[str]) -> int:
    parts, met = (
        {part.__name__: part for part in (warm, memory, intake, flood, archive, archive_postgresql, workers)},
        [],
    )
    if unknown := set(names) - parts.keys():
        sys.exit(f"There is no part {unknown.pop()}. Choose from: {', '.join(parts)}.")
    for name in names or parts:
        with fresh_home() as state:
            met.append(parts[name](state))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
