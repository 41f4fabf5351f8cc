"""The service, in the test's own process or as the real command, and what talks to it."""

import asyncio
import itertools
import json
import os
import signal
import subprocess
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime

import httpx2

from netops_agent_build import build_agent, load_settings
from netops_lab.loopback import Loopback, Response
from netops_lab.unifi.server import UnifiController
from netops_llm.scripted import ScriptedModel
from netops_service.app import create_app
from netops_service.outbox import targets_of
from netops_service.service import RunningService
from netops_service.tables import investigations, outbox
from support.agents import GIVE_UP, InProcess, unifi_toolbox
from support.cli import COMMAND
from support.sites import SmallSite

TOKEN = "loopback-token-0123456789"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
OUTAGE = "The access points at Oak Court are down"
ASK, ALERTMANAGER, ZABBIX = "/v1/investigations", "/v1/alerts/alertmanager", "/v1/alerts/zabbix"


class Receiver(Loopback):
    def respond(self, request):
        return Response(200, b"ok")

    @property
    def bodies(self):
        return [request.body for request in self.requests]


class HeldModel(ScriptedModel):
    """It answers once it is let go."""

    def __init__(self):
        super().__init__(itertools.repeat([GIVE_UP]))
        self.go, self.waiting, self.most = asyncio.Event(), 0, 0

    async def complete(self, request):
        self.waiting += 1
        self.most = max(self.most, self.waiting)
        await self.go.wait()
        self.waiting -= 1
        return await super().complete(request)


def alert(device="ap-pool", *, name="APDown", site="Oak Court", status="firing", at=None, **labels):
    labels = {"alertname": name, "device": device, **({"site": site} if site else {}), **labels}
    return {"status": status, "labels": labels, "startsAt": (at or datetime.now(UTC)).isoformat()}


def controller_with_a_dead_switch():
    return UnifiController([SmallSite().kill("sw-2").data()])


def turn_back(api, minutes):
    """As if that long had passed since all that is stored. With fewer than 0, as if the clock had stepped back."""
    with api.service.database.writing() as connection:
        for table in (investigations, outbox):
            times = [each for each in table.c if each.name.endswith("_at") or each.name in ("since", "until")]
            connection.execute(table.update().values({each.name: each - minutes * 60 for each in times}))


async def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.01)
    return found


class Caller(httpx2.AsyncClient):
    def __init__(self, service, token):
        transport = httpx2.ASGITransport(create_app(service, token))
        super().__init__(transport=transport, base_url="http://localhost", headers=BEARER if token else {})
        self.service = service

    async def ask(self, question=OUTAGE, **fields):
        reply = await self.post(ASK, json={"question": question, **fields})
        assert reply.status_code == 202, reply.text
        return reply.json()["id"]

    async def fire(self, *alerts, **fields):
        reply = await self.post(ALERTMANAGER, json={"alerts": alerts, **fields})
        assert reply.status_code == 202, reply.text
        return reply.json()["ids"]

    async def read(self, id):
        return (await self.get(f"{ASK}/{id}")).json()

    async def ended(self, id):
        await until(lambda: self.service.archive.progress(id)[0] in ("done", "failed"))
        return await self.read(id)

    async def run(self, id):
        """For a service that does not lead."""
        await self.service.investigator.attempt(id)
        return await self.read(id)


@asynccontextmanager
async def in_process_service(
    settings=None, *, leads=True, token=TOKEN, model=None, intercept=None, sites=None, **own
):
    """On Oak Court, whose sw-2 is dead. `own` are the keys of [service]."""
    loaded = load_settings(overrides={"service": {"gather_s": 0, **own}, **(settings or {})})
    with controller_with_a_dead_switch() as controller:
        controller.sites = sites or controller.sites
        controller.intercept = intercept or controller.intercept
        toolbox = unifi_toolbox(controller.variables | {"UNIFI_CACHE_S": "0.001"})
        agent = build_agent(loaded, tools=InProcess(toolbox), model=model)
        async with RunningService(loaded, agent) as service, Caller(service, token) as caller:
            leading = [asyncio.create_task(service.lead_when_free(targets_of(loaded))) for _ in range(leads)]
            try:
                yield caller
            finally:
                for task in leading:
                    assert not task.done(), task.result()
                    task.cancel()
                    await asyncio.wait([task])
                await toolbox.aclose()


class Process:
    """A command that keeps running. It is ready once it logs `ready`."""

    def __init__(self, *arguments, env=None, ready="service.listening", inside=()):
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        variables = os.environ | {"NETOPS_API_TOKEN": TOKEN, "NETOPS_LLM__BACKEND": "playbook"} | (env or {})
        self.process = subprocess.Popen([*inside, *COMMAND, *arguments], env=variables, stderr=self._log)
        self._ready = ready

    def __enter__(self):
        deadline = time.monotonic() + 120
        while not (found := self.events(self._ready)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise AssertionError(self.said)
            time.sleep(0.05)
        self.url = found[0].get("url")
        self.http = httpx2.Client(base_url=self.url or "", headers=BEARER, timeout=60)
        return self

    def __exit__(self, failure, *_):
        self.http.close()
        was_running = self.process.poll() is None
        self.process.send_signal(signal.SIGKILL if failure else signal.SIGTERM)
        try:
            status = self.process.wait(60)
        finally:
            self.process.kill()
        assert "Traceback" not in self.said, self.said
        assert failure or not was_running or status == 0, self.said

    @property
    def said(self):
        return os.pread(self._log.fileno(), 1 << 24, 0).decode()

    def events(self, name):
        return [json.loads(line) for line in self.said.split("\n")[:-1] if f'"event": "{name}"' in line]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, question=OUTAGE):
        reply = self.http.post(ASK, json={"question": question})
        assert reply.status_code == 202, reply.text
        return reply.json()["id"]

    def listed(self, **filters):
        return self.http.get(ASK, params={"limit": 1000, **filters}).json()["items"]

    def ended(self, id):
        self.http.get(f"{ASK}/{id}/events", timeout=120)
        return self.http.get(f"{ASK}/{id}").json()


def serve(*arguments, env=None):
    return Process("serve", "--port", "0", *arguments, env=env)


@contextmanager
def dead_switch_variables():
    with controller_with_a_dead_switch() as controller:
        yield controller.variables | {"NETOPS_MCP__ENABLE": '["unifi"]'}
