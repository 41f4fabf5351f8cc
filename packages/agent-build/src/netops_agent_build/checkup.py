"""Trying the systems without an incident: which tools they offer, and whether they answer."""

import asyncio
import json
from dataclasses import dataclass, field, replace
from importlib.metadata import version

from netops_agent_build.logs import passing_redactor
from netops_agent_build.secrets import configured_secrets
from netops_config.inventory import VARIABLE, load_inventory
from netops_config.paths import cache_dir
from netops_config.presets import Preset, load_presets
from netops_config.servers import FleetPlan
from netops_config.settings import Settings
from netops_mcp_client.cache import CatalogueCache
from netops_mcp_client.fleet import Fleet
from netops_text.plain import plural, some_of
from netops_types.capabilities import PROBES
from netops_types.tools import DEVICES_AT_ONCE, Catalogue, ServerSpec, ToolResult


@dataclass
class Checkup:
    server: str
    summary: str = ""
    problems: list[str] = field(default_factory=list)
    """Each with its remedy."""
    drift: list[str] = field(default_factory=list)


def catalogue_cache() -> CatalogueCache:
    return CatalogueCache(cache_dir() / "catalogues", version("netops-agent"))


async def list_tools(plan: FleetPlan, settings: Settings) -> Catalogue:
    async with Fleet(plan.servers, catalogue_cache(), configured_secrets(settings)) as fleet:
        catalogue = await fleet.catalogue()
    offered = (tool for tool in catalogue.tools if settings.probes.enabled or tool.capability not in PROBES)
    return replace(catalogue, tools=tuple(offered))


async def check_fleet(plan: FleetPlan, settings: Settings) -> list[Checkup]:
    presets, redactor = load_presets(), passing_redactor(settings)
    checkups = await asyncio.gather(
        *(_check(server, presets.get(server.preset or ""), settings) for server in plan.servers)
    )
    for checkup in checkups:
        checkup.problems = [redactor.redact(problem) for problem in checkup.problems]
    return checkups


async def _check(server: ServerSpec, preset: Preset | None, settings: Settings) -> Checkup:
    async with Fleet([server]) as fleet:  # no cache: drift shows only in the live list
        catalogue = await fleet.catalogue()
        if catalogue.gaps:
            return Checkup(server.id, problems=[gap.reason for gap in catalogue.gaps])
        readable = {tool.real_name: tool for tool in catalogue.tools if tool.read_only}
        checkup = Checkup(server.id, plural(len(readable), "read-only tool"))
        if not readable:
            checkup.problems.append("No tool is marked read-only. Vouch for some with read_only_tools.")
        probes = [readable[name] for name in (preset.probes if preset else ()) if name in readable]
        if not probes:
            checkup.summary += "; it starts, but none was tried"
        for arguments in _in_batches(server, preset, settings):
            for probe in probes:
                result = await fleet.call(probe, arguments)
                checkup.problems += [each for each in _problems(result) if each not in checkup.problems]
                if result.is_error:  # the others would only repeat it, and might lock the account
                    break
            if probes and result.is_error:
                break
    if preset:
        live, locked = {tool.real_name for tool in catalogue.tools}, set(preset.lock.tools)
        is_filtered = bool(server.deny_tools) or list(server.allow_tools) != preset.allow_tools
        for names, what in (
            (set() if is_filtered else locked - live, "no longer lists"),
            (live - locked, "also lists"),
        ):
            if names:
                checkup.drift.append(f"Against fleet.lock.toml, it {what} {some_of(sorted(names), 8)}.")
    return checkup


def _in_batches(server: ServerSpec, preset: Preset | None, settings: Settings) -> list[dict[str, list[str]]]:
    """One call has no time for hundreds of devices."""
    if not (preset and preset.platforms and server.env.get(VARIABLE)):
        return [{}]
    devices = load_inventory(server.env[VARIABLE], settings.variables).devices
    names = [device.name for device in devices if device.is_of(preset.platforms)]
    return [{"devices": names[at : at + DEVICES_AT_ONCE]} for at in range(0, len(names), DEVICES_AT_ONCE)]


def _problems(result: ToolResult) -> list[str]:
    if result.is_error:
        return [result.text]
    try:
        return list(map(str, json.loads(result.text).get("gaps") or []))
    except (AttributeError, ValueError):
        return []
