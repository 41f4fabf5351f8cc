"""One seeded incident, and one command that is run on it while something goes wrong."""

import asyncio
import itertools
import json
import os
import signal
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from netops_agent_build import build_agent
from netops_config.settings import Settings
from netops_eval.bundled import BundledTools
from netops_types.tools import MASK_KEY_VARIABLE
from support.faults import checks, models, networks
from support.faults.kinds import OF_SERVERS
from support.faults.servers import Relays
from support.model_apis import AnthropicApi, OpenAIApi
from support.servers import as_toml

_KEPT = ("PATH", "LANG", "PYTHONPATH")
_REAL_START_S = 15


@dataclass(frozen=True)
class Outcome:
    job: str
    struck: bool
    """False if the run never came to where the fault lay."""
    answers: int
    right: int
    failures: list[tuple[str, str]]


@asynccontextmanager
async def starter():
    script, pipe = Path(__file__).with_name("starter.py"), asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(sys.executable, "-P", script, stdin=pipe, stdout=pipe)
    try:
        yield process
    finally:
        process.kill()
        await process.wait()


class Trial:
    """A fault changes its fields, and then calls `run`."""

    def __init__(self, seed, folder, starter, exits):
        self.seed, self.rng, self.folder, self.exits = seed, Random(f"faults {seed}"), folder, exits
        self.disk = folder
        """Where the state and the cache go."""
        self.env = {name: os.environ[name] for name in _KEPT if name in os.environ}
        self.env |= {"HOME": str(folder), "NETOPS_LLM__BACKEND": "playbook"}
        self.timeout_s, self.patience_s = 60, 120
        self.real_servers, self.stderr, self.from_scratch = (), None, False
        self.struck, self.pids = False, []
        self._starter = starter

    async def set_up(self, asks_anything):
        """It is the ISP's complaint, or else a complaint, a question or a sweep on either network."""
        start = (
            self.rng.choice([networks.isp, networks.towers_and_servers]) if asks_anything else networks.isp
        )
        self.network = network = await start(self.seed, self.folder, self.exits)
        tools = await self.exits.enter_async_context(BundledTools(network.systems, network.variables))
        self.relays = await self.exits.enter_async_context(Relays(tools, self.seed))
        self.job = (
            self.rng.choice(["complaint", "question", "question", "sweep"]) if asks_anything else "complaint"
        )
        self.text = self.rng.choice(network.questions) if self.job == "question" else network.ticket
        self.usual = None
        if (start, self.job) != (networks.isp, "complaint"):
            settings = Settings(llm={"backend": "playbook"}).with_sources(
                {MASK_KEY_VARIABLE: "00" * 32}, self.folder
            )
            async with build_agent(settings, tools=tools, state=self.folder / "usual") as agent:
                self.usual = await (agent.sweep() if self.job == "sweep" else agent.diagnose(self.text))

    @property
    def state(self):
        return self.disk / "netops-agent"

    @property
    def ledger(self):
        return self.state / "runs.jsonl"

    def use_a_model(self, *first_turns):
        api_class = self.rng.choice([AnthropicApi, OpenAIApi])
        api = self.exits.enter_context(api_class())
        api._server.handle_error = lambda *_: None  # a client that has given up is not news
        api.turns = itertools.chain(*first_turns, itertools.repeat(models.believe_the_playbooks))
        self.env |= api.variables | {"NETOPS_LLM__BACKEND": api.backend}
        return api

    async def after_records(self, count):
        """Waits until the ledger has that many, or an end record."""
        while True:
            written = self.ledger.read_bytes() if self.ledger.exists() else b""
            if written.count(b"\n") >= count or b"terminated_by" in written:
                return
            await asyncio.sleep(0.005)

    async def run(self, meanwhile=None, copies=1):
        (self.folder / "config.toml").write_text(
            "".join(map(as_toml, map(self._block, self.network.systems)))
        )
        jobs = [self._job(number) for number in range(copies)]
        self._starter.stdin.write(json.dumps(jobs).encode() + b"\n")
        self.pids = json.loads(await self._starter.stdout.readline())
        ended = asyncio.create_task(self._starter.stdout.readline())
        meddling = asyncio.create_task(meanwhile() if meanwhile else asyncio.sleep(0))
        _, is_hung = await asyncio.wait([ended], timeout=self.patience_s)
        if is_hung:
            self.signal(signal.SIGKILL)
        statuses = json.loads(await ended)
        meddling.cancel()
        with suppress(asyncio.CancelledError):
            await meddling
        processes = [
            checks.Ended(status, _read(job["stdout"]), _read(job["stderr"]))
            for status, job in zip(statuses, jobs, strict=True)
        ]
        left = checks.end_survivors(self.folder)
        truth = self.network.truth if self.job == "complaint" else None
        return checks.Aftermath(truth, self.state, processes, bool(is_hung), left, usual=self.usual)

    def signal(self, number):
        for pid in self.pids:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def _block(self, id):
        if id in self.real_servers:
            return {"id": id, "timeout_s": self.timeout_s, "start_timeout_s": _REAL_START_S}
        return self.relays.block(id) | {"timeout_s": self.timeout_s, "start_timeout_s": self.timeout_s}

    def _job(self, number):
        folders = {"XDG_STATE_HOME": str(self.disk), "XDG_CACHE_HOME": str(self.disk / "cache")}
        command, *text = ["sweep"] if self.job == "sweep" else ["diagnose", "--", self.text]
        return {
            "arguments": [command, "--json", "--config", "config.toml", *text],
            "env": self.network.variables | self.env | folders,
            "folder": str(self.folder),
            "stdout": str(self.folder / f"{number}.out"),
            "stderr": self.stderr or str(self.folder / f"{number}.err"),
            "from_scratch": self.from_scratch,
        }


def _read(name):
    return Path(name).read_text(errors="replace") if Path(name).is_file() else ""


async def run_trial(seed, fault, starter):
    async with AsyncExitStack() as exits:
        folder = Path(
            exits.enter_context(tempfile.TemporaryDirectory(prefix=f"netops-faults-{seed}-"))
        ).resolve()
        trial = Trial(seed, folder, starter, exits)
        await trial.set_up(asks_anything=fault in OF_SERVERS)
        after = await fault(trial)
        answers = after.answers()
        right = sum(map(after.is_right, answers))
        struck = bool(trial.struck or trial.relays.strikes)
        return Outcome(trial.job, struck, len(answers), right, checks.failures(after))
