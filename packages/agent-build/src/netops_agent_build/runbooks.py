"""The runbooks, as a model and an answer get them. The search engine is imported only for a team's own."""

import asyncio
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from netops_agent_build.optional import optional
from netops_config.paths import cache_dir
from netops_config.settings import Settings
from netops_context.question import read_question
from netops_formats.files import user_path
from netops_rag.corpus import STARTER_ROOT, read, read_all, scan
from netops_rag.runbook import Runbook, parse_runbook
from netops_text.plain import compact_json
from netops_types import Evidence, IncidentClass, ToolCallId, UsageError
from netops_types.diagnosis import RUNBOOKS, Draft, RunbookLink
from netops_types.ports import Redactor, ToolSource
from netops_types.ticket import Ticket
from netops_types.tools import Catalogue, ToolResult, ToolSpec

if TYPE_CHECKING:
    from netops_rag.search import Hit

_HITS, _SECTIONS = 3, 2
_STEP = re.compile(r"^(?:\d+\.|[-*]) (?!\*\*)(.+)", re.MULTILINE)
_SEARCH = ToolSpec(
    name=f"{RUNBOOKS}__search",
    real_name="search",
    server=RUNBOOKS,
    description="Search the team's runbooks. They say what to do, and never what is true of the network now.",
    input_schema={"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
    read_only=True,
)


def is_how_to(answer: Draft) -> bool:
    """Only such a question is answered with no fact."""
    return answer.status == "answered" and not (answer.claims or answer.tables)


class Runbooks:
    def __init__(self, settings: Settings) -> None:
        """Raises UsageError."""
        self._settings = settings.runbooks
        self._has_room = not settings.llm.has_small_context
        given = settings.variables.get("NETOPS_RAG_ROOT", "").strip()
        self.team_root = user_path(given) if given else self._settings.root
        if self.team_root and not self.team_root.is_dir():
            raise UsageError(
                f"{'NETOPS_RAG_ROOT' if given else 'runbooks.root'}: {self.team_root} is not a folder."
            )

    def search(self, query: str, limit: int, *, only_public: bool = False) -> list["Hit"]:
        from netops_rag.search import search

        return search(
            self.team_root or STARTER_ROOT, cache_dir() / "runbooks", query, limit, only_public=only_public
        )

    def fit_the_prompt(self) -> bool:
        if self.team_root is None:
            return True  # the starters are for people; a model knows as much
        total = sum(status.st_size for status in scan(self.team_root).values())
        return self._has_room and total <= self._settings.max_prompt_bytes

    def whole(self, redactor: Redactor) -> list[Evidence]:
        """Those that a model may see, as evidence R1, R2, ..."""
        shown = (
            [r for r in read_all(self.team_root) if r.is_public or self._settings.send_private]
            if self.team_root
            else []
        )
        return [
            Evidence(
                id=f"R{number}",
                tool_call_id=ToolCallId(f"runbook_{number}"),
                tool=f"{RUNBOOKS}__read",
                arguments={"path": redactor.redact(runbook.path)},
                output=redactor.redact(runbook.text),
                is_error=False,
            )
            for number, runbook in enumerate(shown, 1)
        ]

    def tool_answer(self, query: str) -> str:
        hits = self.search(query, _HITS, only_public=not self._settings.send_private)
        found = [
            {
                "runbook": hit.runbook.path,
                "title": hit.runbook.title,
                "sections": [s[:4000] for s in hit.sections[:_SECTIONS]],
            }
            for hit in hits
        ]
        return compact_json({"runbooks": found})

    def may_carry_on(self, item: Evidence) -> bool:
        """An earlier run may have been allowed what this one is not, or a runbook has been withdrawn since."""
        if not item.is_runbook or item.is_error or self._settings.send_private:
            return True
        try:
            paths = [found["runbook"] for found in json.loads(item.output)["runbooks"]]
        except (LookupError, TypeError, ValueError):
            return False
        root = self.team_root
        return all(root and (runbook := read(root, path)) and runbook.is_public for path in paths)

    def matching(self, ticket: Ticket, answer: Draft) -> list[RunbookLink]:
        """The team's own, or else the starter for the cause or class."""
        if answer.status == "answered":
            said = read_question(ticket) if is_how_to(answer) else None
            topic = "" if ticket.incident_class is IncidentClass.OTHER else ticket.incident_class
            asked = self.search(f"{said.in_english} {topic}", 1) if said else []
            return [RunbookLink(path=hit.runbook.path, title=hit.runbook.title) for hit in asked]
        kind = answer.root_cause.kind if answer.root_cause else ""
        # The ticket may be wrong about the cause, so its words count only when there is no other.
        hits = (
            self.search(f"{kind} {answer.summary}" if kind else ticket.complaint, _HITS)
            if self.team_root
            else []
        )
        found = [hit.runbook for hit in hits if kind in hit.runbook.tags] + [
            h.runbook for h in hits if h.terms_matched > 1
        ]
        if not found and kind and self.team_root:
            found = [hit.runbook for hit in self.search(ticket.complaint, 1) if hit.terms_matched > 1]
        found += [r for r in self.starters if kind in r.tags] + [
            r for r in self.starters if r.path == f"{ticket.incident_class}.md"
        ]
        return [RunbookLink(path=runbook.path, title=runbook.title) for runbook in found[:1]]

    def steps(self, link: RunbookLink) -> list[str]:
        """Its list items. A model may read the answer, so a private runbook is only linked."""
        runbook = read(self.team_root or STARTER_ROOT, link.path)
        return _STEP.findall(runbook.text) if runbook and runbook.is_public else []

    def linked(self, path: str) -> Runbook | None:
        """The one that an answer links to. Only a path that the corpus lists is read."""
        roots = filter(None, [self.team_root, STARTER_ROOT])
        return next((read(root, path) for root in roots if path in scan(root)), None)

    @cached_property
    def starters(self) -> list[Runbook]:
        """They are known to be UTF-8. `read_all` would import the decoder for every run."""
        return [
            parse_runbook(path, (STARTER_ROOT / path).read_text(encoding="utf-8"))
            for path in scan(STARTER_ROOT)
        ]


@dataclass(frozen=True)
class WithRunbookSearch:
    fleet: ToolSource
    runbooks: Runbooks

    async def catalogue(self) -> Catalogue:
        found = await self.fleet.catalogue()
        return Catalogue((*found.tools, _SEARCH), found.gaps)

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        if tool is not _SEARCH:
            return await self.fleet.call(tool, arguments)
        query = str(arguments.get("query", ""))
        with optional("the runbooks"):
            return ToolResult(await asyncio.to_thread(self.runbooks.tool_answer, query))
        return ToolResult("The runbooks could not be searched.", is_error=True)
