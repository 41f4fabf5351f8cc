"""Running the real agent in the test's own process."""

import json
import os
from datetime import UTC, datetime
from pathlib import Path

from netops_agent_build import build_agent, load_settings
from netops_config.presets import load_presets
from netops_fleet.kit import Environment
from netops_fleet.kit.toolbox import Toolbox
from netops_fleet.unifi.admin import ALL_TOOLS
from netops_fleet.unifi.controller import Controller
from netops_lab.unifi.server import UnifiController
from netops_types.tools import Catalogue, ToolSpec

NOW = datetime.now(UTC).replace(microsecond=0)


def unifi_toolbox(variables):
    return Toolbox(ALL_TOOLS, Controller, Environment("unifi", variables))


class InProcess:
    """A preset's real tools, without the seconds that its process takes to start."""

    def __init__(self, toolbox, id="unifi"):
        self._toolbox, self._id = toolbox, id

    async def catalogue(self):
        capabilities = {tool: name for name, tool in load_presets()[self._id].capabilities.items()}
        specs = [
            ToolSpec(
                name=f"{self._id}__{tool.name}",
                description=tool.description,
                input_schema=tool.input_schema(),
                server=self._id,
                real_name=tool.name,
                read_only=not tool.writes,
                capability=capabilities.get(tool.name),
            )
            for tool in self._toolbox.tools.values()
        ]
        return Catalogue(tuple(specs))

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
