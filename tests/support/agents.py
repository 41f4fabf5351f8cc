"""Running the real agent in the test's own process."""

import json
import os
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

from netops_agent_build import build_agent, load_settings
from netops_config.presets import load_presets
from netops_config.servers import plan_fleet
from netops_eval.bundled import specs_in
from netops_fleet.kit import Environment
from netops_fleet.kit.toolbox import Toolbox
from netops_lab.unifi.server import UnifiController
from netops_mcp_client.fleet import Fleet
from netops_types.tools import Catalogue

NOW = datetime.now(UTC).replace(microsecond=0)
DRIVERS = {id: preset.driver for id, preset in load_presets().items() if preset.driver}


def unifi_toolbox(variables):
    return toolbox_of("unifi", variables)


def toolbox_of(id, variables):
    """Any bundled server's tools, writes included if the variables allow them."""
    if path := DRIVERS.get(id):
        driver = resolve_name(path)
        return Toolbox(driver.tools(writes=True), driver, Environment(id, variables))
    served = []
    module = import_module(
        (find_spec(f"netops_fleet.{id}.admin") or find_spec(f"netops_fleet.{id}.server")).name
    )
    with patch.object(module, "serve", lambda *arguments: served.extend(arguments)):
        module.main()
    return Toolbox(served[1], served[2], Environment(id, variables))


def _answer(result):
    """The records, or the error's text."""
    return result.text if result.is_error else json.loads(result.text)


@asynccontextmanager
async def in_process(id, variables):
    toolbox = toolbox_of(id, variables)

    async def call(name, /, **arguments):
        return _answer(await toolbox.call(name, arguments))

    try:
        yield call
    finally:
        await toolbox.aclose()


@asynccontextmanager
async def served(id, variables, *, writes=False, **block):
    """The preset's real process, spawned as the agent spawns it."""
    settings = load_settings(overrides={"mcp": {"enable": [id], "server": [{"id": id, **block}]}})
    plan = plan_fleet(settings.with_sources(variables, settings.file), allow_writes=writes)
    async with Fleet(plan.servers) as fleet:
        catalogue = await fleet.catalogue()
        assert not catalogue.gaps, catalogue.gaps

        async def call(name, /, **arguments):
            return _answer(await fleet.call(call.tools[name], arguments))

        call.tools = {tool.real_name: tool for tool in catalogue.tools}
        yield call


def fields(answer, *names):
    """Those fields of each record in an answer."""
    assert not isinstance(answer, str), answer
    return [tuple(map(item.get, names)) if len(names) > 1 else item.get(names[0]) for item in answer["items"]]


class InProcess:
    """A preset's real tools, without the seconds that its process takes to start."""

    def __init__(self, toolbox, id="unifi"):
        self._toolbox, self._id = toolbox, id

    async def catalogue(self):
        return Catalogue(specs_in(self._id, self._toolbox))

    async def call(self, tool, arguments):
        return await self._toolbox.call(tool.real_name, arguments)


async def diagnose(question="What is wrong?", *, servers=(), settings=None, ask=None, **build):
    loaded = load_settings(overrides={"mcp": {"server": list(servers)}, **(settings or {})})
    async with build_agent(loaded, **build) as agent:
        return await agent.diagnose(question, **(ask or {}))


async def diagnose_sites(sites, question, intercept=lambda _: None, **options):
    with UnifiController(sites) as controller:
        controller.intercept = intercept
        toolbox = unifi_toolbox(controller.variables)
        try:
            return await diagnose(question, tools=InProcess(toolbox), **options)
        finally:
            await toolbox.aclose()


def submit(*claims, entities=("sw-2",), **fields):
    """A call to submit_diagnosis. Each claim is (text, evidence id, quote)."""
    arguments = {
        "status": "diagnosed",
        "summary": "A device is at fault.",
        "root_cause": {"kind": "switch-down", "entities": list(entities), "description": "It is off."},
        "confidence": "high",
        "claims": [
            {"text": text, "citations": [{"evidence": id, "quote": quote}]} for text, id, quote in claims
        ],
        "next_steps": ["Look at it."],
    }
    return "submit_diagnosis", arguments | fields


GIVE_UP = submit(status="inconclusive", root_cause=None, confidence="low")


def state_dir():
    return Path(os.environ["XDG_STATE_HOME"]) / "netops-agent"


def records(name="runs.jsonl"):
    return [json.loads(line) for line in (state_dir() / name).read_text().splitlines()]


def everything_on_disk():
    """Every file that a run wrote, but for the map that pseudonyms need."""
    folders = state_dir(), Path(os.environ["XDG_CACHE_HOME"])
    files = [file for folder in folders for file in folder.rglob("*") if file.is_file()]
    return "\n".join(file.read_text(errors="replace") for file in files if file.parent.name != "pseudonyms")
