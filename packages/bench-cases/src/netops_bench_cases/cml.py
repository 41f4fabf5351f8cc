"""Cisco Modeling Labs, through the cml preset."""

import os
from collections.abc import Sequence

from netops_agent_build.checkup import check_fleet
from netops_agent_build.logs import passing_redactor
from netops_bench_cases.environment import variable, whole_number
from netops_bench_cases.policy import Allowlist
from netops_bench_cases.servers import ServerTools
from netops_config.presets import load_presets
from netops_config.servers import FleetPlan, plan_fleet
from netops_config.settings import McpSettings, ServerSettings, Settings
from netops_types.tools import ServerSpec

_TIMEOUT = "NETAGENT_MCP_TIMEOUT_SECONDS"
VARIABLES = ("CML_URL", "CML_USERNAME", "CML_PASSWORD", "CML_VERIFY_SSL", _TIMEOUT)


def read_only_tools() -> list[str]:
    return load_presets()["cml"].allow_tools


def cml_server(settings: Settings, tools: Sequence[str] = (), *, only_listing: bool = False) -> ServerSpec:
    """It lists `tools`, or else the preset's. Raises UsageError."""
    own = next((block for block in settings.mcp.server if block.id == "cml"), ServerSettings(id="cml"))
    timeout_s = whole_number(settings, _TIMEOUT, max(1, round(own.timeout_s)))
    changes = {
        "timeout_s": timeout_s,
        "env": own.env | {_TIMEOUT: str(timeout_s)},
        "allow_tools": list(tools) or read_only_tools(),
        "read_only_tools": [*own.read_only_tools, *read_only_tools()],
    }
    command = variable(settings, "NETAGENT_CML_MCP_COMMAND")
    # Settings leave out an empty variable, and here that means "no arguments".
    arguments = variable(settings, "NETAGENT_CML_MCP_ARGS") or os.environ.get("NETAGENT_CML_MCP_ARGS")
    if command or arguments:
        words = ("-m,cml_mcp" if arguments is None else arguments).split(",")
        changes |= {
            "command": command or "python",
            "url": None,
            "args": [w.strip() for w in words if w.strip()],
        }
    only_cml = McpSettings(enable=["cml"], server=[own.model_copy(update=changes)])
    return plan_fleet(settings.model_copy(update={"mcp": only_cml}), only_listing=only_listing).servers[0]


async def tool_names(settings: Settings) -> list[str]:
    """What a free-form run is offered. Raises RuntimeError when the server does not start."""
    async with ServerTools(cml_server(settings)) as tools:
        catalogue = await tools.catalogue()
    if catalogue.gaps:
        raise RuntimeError(passing_redactor(settings).redact(catalogue.gaps[0].reason))
    return sorted(tool.name for tool in filter(Allowlist(read_only_tools()).offers, catalogue.tools))


async def check_cml(settings: Settings) -> str:
    """Says what it found. Raises UsageError, or RuntimeError when the controller does not answer."""
    (checkup,) = await check_fleet(FleetPlan([cml_server(settings)]), settings)
    if checkup.problems:
        raise RuntimeError(" ".join(checkup.problems))
    return " ".join([f"{checkup.summary}.", *checkup.drift])
