"""How whole commands grow from a usual size to ten times it. Exits 1 if one grows faster than its job.

    scripts/benchmark growth [WORD...]    only the jobs whose name holds a word

Start-up would hide any growth, so each job also runs at next to no size. What it takes beyond that may grow
twelve times if the job must read everything, and not at all if it need not. A fifth of start-up is allowed for noise.
"""

import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random

from measuring import AGENT, Sample, interleaved, run_command
from runbook_search import write_corpus

from netops_lab.apis import samples
from netops_lab.apis.radius import write_radius
from netops_lab.apis.uisp import UispApi
from netops_lab.faults import FAULTS
from netops_lab.generate import healthy_site
from netops_lab.isp.incidents import staged_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.unifi.render import render_site
from netops_lab.unifi.server import UnifiController
from support.agents import GIVE_UP
from support.model_apis import OpenAIApi
from support.servers import as_toml

Measure = Callable[[], Sample]
ROUNDS, NOW = 3, datetime.now(UTC)
FILE_SERVER = """
import sys
from mcp.server import MCPServer
server = MCPServer("file")
server.tool("read", structured_output=False)(lambda: open(sys.argv[1]).read())
server.run()
"""


def command(home: Path, *arguments: str, env: dict[str, str] | None = None, says: str) -> Sample:
    ran = run_command([AGENT, *arguments], home, env)
    assert says in ran.printed, ran.printed[-2000:]
    return ran.sample


@contextmanager
def devices(home: Path, count: int) -> Iterator[Measure]:
    site = healthy_site(rng := Random(1), "Campus", count)
    FAULTS["dead-switch"](site, rng, NOW - timedelta(minutes=10))
    with UnifiController([render_site(site, NOW)]) as api:
        asked = "diagnose", "APs are down at Campus", "--enable", "unifi"
        yield partial(command, home, *asked, env=api.variables, says="DIAGNOSED")


@contextmanager
def sites(home: Path, count: int) -> Iterator[Measure]:
    incident = staged_incident("dead-switch", NOW, sites=count)
    with RunningIsp(incident.isp) as isp:
        asked = "diagnose", incident.ticket, "--enable", ",".join(SYSTEMS)
        yield partial(command, home, *asked, env=isp.variables, says="DIAGNOSED")


@contextmanager
def subscribers(home: Path, count: int) -> Iterator[Measure]:
    with UispApi(samples.uisp_tables(count, NOW)) as api:
        env = api.variables | write_radius(home, *samples.radius_tables(count, NOW))
        asked = "diagnose", "Account A1 was cut off, and says that it has paid", "--enable", "andrena,aaa"
        yield partial(command, home, *asked, env=env, says="DIAGNOSED")


@contextmanager
def tool_output(home: Path, kilobytes: int) -> Iterator[Measure]:
    rows = (
        {
            "name": f"ap-{n}",
            "mac": f"02:00:00:00:{n // 256 % 256:02x}:{n % 256:02x}",
            "password": f"pw-{n:024}",
        }
        for n in range(kilobytes * 10)
    )
    (home / "result.json").write_text(json.dumps({"items": list(rows)}))
    server = {"id": "file", "command": sys.executable, "args": ["-c", FILE_SERVER, str(home / "result.json")]}
    (home / "config.toml").write_text(as_toml(server | {"read_only_tools": ["read"]}))

    def measure() -> Sample:
        with OpenAIApi([("file__read", {})], [GIVE_UP]) as api:
            asked = "diagnose", "What is wrong?", "--config", "config.toml", "--backend", "openai", "--json"
            return command(home, *asked, env=api.variables, says="ap-9")

    yield measure


@contextmanager
def runbooks(home: Path, count: int) -> Iterator[Measure]:
    write_corpus(home / "kb", count)
    yield partial(command, home, "demo", env={"NETOPS_RAG_ROOT": str(home / "kb")}, says="DIAGNOSED")


def demo_state(home: Path) -> Path:
    command(home, "demo", says="DIAGNOSED")
    return home / ".local" / "state" / "netops-agent"


@contextmanager
def stored_runs(name: str, says: str, home: Path, count: int) -> Iterator[Measure]:
    (run,) = (demo_state(home) / "runs").iterdir()
    for number in range(count):
        run.with_name(f"{NOW - timedelta(hours=number + 1):%Y%m%d-%H%M%S}-{number:08x}.json").hardlink_to(run)
    yield partial(command, home, name, says=says)


@contextmanager
def ledger_lines(name: str, says: str, home: Path, count: int) -> Iterator[Measure]:
    ledger = demo_state(home) / "runs.jsonl"
    lines = ledger.read_text()
    ledger.write_text(lines * (count // lines.count("\n")))
    yield partial(command, home, name, says=says)


@contextmanager
def ledger_lines_with_a_model(home: Path, count: int) -> Iterator[Measure]:
    """A model is given hints from the ledger."""

    def measure() -> Sample:
        with OpenAIApi([GIVE_UP]) as api:
            return command(home, "demo", "--backend", "openai", env=api.variables, says="sw-2")

    with ledger_lines("demo", "", home, count):
        yield measure


@contextmanager
def inventory_devices(home: Path, count: int) -> Iterator[Measure]:
    rows = (f"r{n},10.{n // 65536}.{n // 256 % 256}.{n % 256},frr\n" for n in range(1, count + 1))
    (home / "devices.csv").write_text("name,host,platform\n" + "".join(rows))
    source = '[[source]]\nkind = "csv"\nfile = "devices.csv"\nnetworks = ["10.0.0.0/8"]\n'
    (home / "inventory.toml").write_text(source)
    env = {"NETOPS_INVENTORY": str(home / "inventory.toml")}
    yield partial(command, home, "inventory", "--json", env=env, says=f'"r{count}"')


@contextmanager
def log_lines(home: Path, count: int) -> Iterator[Measure]:
    """Over the last hour, from a hundred devices."""
    with (home / "remote.log").open("w") as log:
        for n in range(count):
            time = NOW - timedelta(hours=1 - n / count)
            print(f"{time.isoformat()} r{n % 100} bgpd: neighbor 192.0.2.{n % 250} went down", file=log)
    asked = "call", "syslog__read_log", "devices=r7", "--enable", "syslog"
    yield partial(command, home, *asked, env={"SYSLOG_PATH": str(home / "remote.log")}, says="went down")


@contextmanager
def stored_sweeps(home: Path, count: int) -> Iterator[Measure]:
    site = healthy_site(rng := Random(1), "Campus", 30)
    with UnifiController([render_site(site, NOW)]) as api:
        command(home, "sweep", "--enable", "unifi", env=api.variables, says="No fault")
    (sweep,) = (home / ".local" / "state" / "netops-agent" / "sweeps").iterdir()
    for number in range(1, count):
        sweep.with_name(f"{NOW - timedelta(minutes=number):%Y%m%d-%H%M%S}-{number:08x}.json.gz").hardlink_to(
            sweep
        )
    FAULTS["dead-switch"](site, rng, NOW)
    with UnifiController([render_site(site, NOW)]) as api:
        asked = "diagnose", "APs are down at Campus", "--enable", "unifi"
        yield partial(command, home, *asked, env=api.variables, says="DIAGNOSED")


# From a job to its set-up, its least size, its usual size, and whether it must read everything.
JOBS: dict[str, tuple[Callable[[Path, int], AbstractContextManager[Measure]], int, int, bool]] = {
    "diagnose, by devices at a site": (devices, 10, 300, True),
    "diagnose, by sites": (sites, 6, 200, True),
    "diagnose, by subscribers": (subscribers, 10, 20_000, True),
    "diagnose, by kB of tool output": (tool_output, 1, 500, True),
    "diagnose, by stored sweeps": (stored_sweeps, 1, 168, False),
    "inventory, by devices": (inventory_devices, 10, 3000, True),
    "call, by lines of a log": (log_lines, 100, 100_000, True),
    "demo, by runbooks": (runbooks, 5, 500, True),
    "demo, by stored runs": (partial(stored_runs, "demo", "DIAGNOSED"), 20, 5000, False),
    "runs, by stored runs": (partial(stored_runs, "runs", "diagnosed"), 20, 5000, True),
    "demo, by ledger lines": (partial(ledger_lines, "demo", "DIAGNOSED"), 100, 100_000, False),
    "the same, with a model": (ledger_lines_with_a_model, 100, 100_000, False),
    "cost, by ledger lines": (partial(ledger_lines, "cost", "unifi"), 100, 100_000, True),
}


def keeps_pace(least: float, usual: float, tenfold: float, *, reads_everything: bool) -> bool:
    return tenfold - least <= 12 * max(0, usual - least) * reads_everything + least / 5


def main() -> int:
    missed = False
    for job, (set_up, least, usual, reads_everything) in JOBS.items():
        if sys.argv[1:] and not any(word in job for word in sys.argv[1:]):
            continue
        with ExitStack() as stack:
            homes = {
                size: Path(stack.enter_context(tempfile.TemporaryDirectory()))
                for size in (least, usual, 10 * usual)
            }
            got = interleaved(
                {f"{size:,}": stack.enter_context(set_up(home, size)) for size, home in homes.items()}, ROUNDS
            )
        met = all(
            keeps_pace(*(getattr(each, figure) for each in got.values()), reads_everything=reads_everything)
            for figure in ("seconds", "mebibytes")
        )
        cells = (f"{size:>10}: {each.seconds:5.2f} s {each.mebibytes:4.0f} MiB" for size, each in got.items())
        print(f"{job:<31}", *cells, "" if met else " MISSED", flush=True)
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
