"""For each property, the changes to an incident that should not matter."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

from netops_eval.bundled import BundledTools
from netops_eval.properties.sources import Beside, Failing, Spoilt, emptied, invalid_where, no_rows, tools_of
from netops_eval.properties.trials import PropertyTrial
from netops_lab.generate import DEFAULT_SITE
from netops_lab.isp.generate import neighbouring_isp
from netops_lab.isp.running import SYSTEMS
from netops_lab.loopback import Row
from netops_lab.rewording import LANGUAGES, STYLES, in_a_thread
from netops_types import Diagnosis
from netops_types.ports import ToolSource

# No lab draws these names.
_NEIGHBOURS = ("Kestrel Point", "Osprey Yard")


@dataclass(frozen=True)
class Variation:
    kind: str
    detail: str
    ticket: str
    tools: ToolSource


# From the incident, its own tools, and its first answer.
Vary = Callable[[PropertyTrial, ToolSource, Diagnosis, Random], AsyncIterator[Variation]]


async def more_systems(
    trial: PropertyTrial, tools: ToolSource, first: Diagnosis, rng: Random
) -> AsyncIterator[Variation]:
    """A second of a system that the answer used. Also a controller and one more, where the lab has none."""
    used = rng.choice(sorted({_system(tool) for tool in _tools_used(first)}) or trial.systems)
    lacking = [id for id in SYSTEMS if id not in trial.systems]
    others = [id for id in lacking if id != "unifi"]
    new = ["unifi"] * ("unifi" in lacking) + rng.sample(others, min(1, len(others)))
    async with BundledTools([used], trial.variables) as again:
        yield Variation("duplicate", used, trial.ticket, Beside(tools, again))
    for id in (id for id in (used, *new) if id in SYSTEMS):
        worlds = {
            "empty": [],
            "healthy, one site": [DEFAULT_SITE],
            "healthy, several sites": [*_NEIGHBOURS, DEFAULT_SITE],
        }
        if id == used and trial.site and trial.site != DEFAULT_SITE:
            worlds["healthy, same site name"] = [trial.site, *_NEIGHBOURS]
        for kind, names in worlds.items():
            isp = neighbouring_isp(
                trial.seed, names or _NEIGHBOURS, datetime.now(UTC), openwifi_first=id == "openwifi"
            )
            # With no routers in its inventory, mikrotik-mcp would fail, which is not being empty.
            async with tools_of(isp if names or id == "mikrotik" else emptied(isp), [id]) as more:
                second = more if names else Spoilt(more, "*", no_rows)
                yield Variation(kind, id, trial.ticket, Beside(tools, second))


async def other_words(
    trial: PropertyTrial, tools: ToolSource, _: Diagnosis, rng: Random
) -> AsyncIterator[Variation]:
    for kind, style in (
        ("reworded", rng.choice(STYLES)),
        *(("translated", each) for each in rng.sample(LANGUAGES, 2)),
    ):
        yield Variation(kind, style, trial.complaint.worded(style), tools)
    elsewhere = trial.sites or [neighbouring_isp(trial.seed, _NEIGHBOURS, datetime.now(UTC)).places[0].site]
    other = rng.choice(elsewhere)
    yield Variation("mail thread", other.name, in_a_thread(rng, trial.ticket, other), tools)


async def bad_input(
    trial: PropertyTrial, tools: ToolSource, first: Diagnosis, rng: Random
) -> AsyncIterator[Variation]:
    if used := _tools_used(first):
        tool = rng.choice(used)
        yield Variation("tool fails", tool, trial.ticket, Failing(tools, tool))
        yield Variation("tool is empty", tool, trial.ticket, Spoilt(tools, tool, no_rows))
        system = _system(tool)
        yield Variation("system is empty", system, trial.ticket, Spoilt(tools, f"{system}__*", no_rows))
    if rows := _rows_cited(first):
        tool, fields = rng.choice(rows)
        detail = f"{tool} {json.dumps(fields)}"
        yield Variation("row is invalid", detail, trial.ticket, Spoilt(tools, tool, invalid_where(fields)))


def _system(tool: str) -> str:
    return tool.partition("__")[0]


def _tools_used(diagnosis: Diagnosis) -> list[str]:
    """Those that it cites, or else all that answered it."""
    cited = {citation.evidence for claim in diagnosis.claims for citation in claim.citations}
    read = [item for item in diagnosis.evidence if not item.is_error and not item.is_runbook]
    return sorted({item.tool for item in read if item.id in cited} or {item.tool for item in read})


def _rows_cited(diagnosis: Diagnosis) -> list[tuple[str, Row]]:
    """Each quote that is some fields of a row, with its tool."""
    evidence, found = {item.id: item for item in diagnosis.evidence}, []
    for citation in (citation for claim in diagnosis.claims for citation in claim.citations):
        item = evidence[citation.evidence]
        with suppress(json.JSONDecodeError):  # it quotes an error, or part of a value
            fields, rows = json.loads(f"{{{citation.quote}}}"), json.loads(item.output).get("items", [])
            if fields and any(fields.items() <= row.items() for row in rows):
                found.append((item.tool, fields))
    return found
