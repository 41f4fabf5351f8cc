"""The playbooks' Query as a model's tool, so that code does the choosing and the counting."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, get_args

from pydantic import ValidationError

from netops_text.plain import compact_json
from netops_types.diagnosis import Draft, Table
from netops_types.ports import ToolSource
from netops_types.query import QUERY_TOOL, Kind, Query
from netops_types.tools import Catalogue, ToolResult, ToolSpec

QUESTIONS = "questions"
_ROWS_SHOWN = 40


@cache
def _spec() -> ToolSpec:
    from netops_playbooks.questions.topics import TOPICS

    text, texts = {"type": "string"}, {"type": "array", "items": {"type": "string"}}
    condition = {
        "field": text,
        "op": {"enum": ["=", "!=", ">", "<", ">=", "<="]},
        "value": {"type": ["string", "number", "boolean"]},
    }
    properties = {
        "kind": {"enum": [kind for kind in get_args(Kind) if kind != "how_to"]},
        "about": {
            **texts,
            "description": "Sites, devices, DEVICE:PORT, accounts, logins, circuits, MACs, addresses.",
        },
        "table": {"enum": list(TOPICS)},
        "columns": texts,
        "where": {"type": "array", "items": {"type": "object", "properties": condition}},
        **dict.fromkeys(("group_by", "order_by", "since", "until"), text),
        "total": {"enum": ["sum", "mean"]},
        "descending": {"type": "boolean"},
        "limit": {"type": "integer"},
    }
    return ToolSpec(
        name=QUERY_TOOL,
        real_name="query",
        server=QUESTIONS,
        description="For a question of fact. Code reads every system, and filters, counts and sorts; "
        "the engineer gets its whole table. `facts` follows a MAC, address or account to its port and subscriber, "
        "also at a past time. `what_if` says what would lose service. "
        "An unknown field gets the table's fields. Then submit `answered`.",
        input_schema={"type": "object", "properties": properties},
        read_only=True,
    )


@dataclass
class WithQuery:
    fleet: ToolSource
    answer: Callable[[Query], Awaitable[Draft]]
    tables: list[Table] = field(default_factory=list)
    """Of the last query that had any."""

    async def catalogue(self) -> Catalogue:
        found = await self.fleet.catalogue()
        return Catalogue(
            (*found.tools, *([_spec()] if any(t.capability for t in found.tools) else [])), found.gaps
        )

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        if tool.server != QUESTIONS:
            return await self.fleet.call(tool, arguments)
        try:
            query = Query.model_validate(arguments)
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            return ToolResult(f"Wrong arguments for query. {'; '.join(problems)}.", is_error=True)
        draft = await self.answer(query)
        if draft.status == "inconclusive":
            return ToolResult(" ".join([draft.summary, *draft.next_steps]), is_error=True)
        self.tables = draft.tables or self.tables
        rows = [
            dict(zip(table.columns, row, strict=True)) for table in draft.tables[:1] for row in table.rows
        ]
        head = {
            **({"site": draft.site} if draft.site else {}),
            "answer": draft.summary,
            "gaps": draft.doubts,
            "total": len(rows),
            # By these words the citation check knows what was counted.
            "counts": {
                query.table or "rows": len(rows),
                **Counter(str(row["kind"]) for row in rows if row.get("kind")),
            },
            "omitted": len(rows[_ROWS_SHOWN:]),
        }
        return ToolResult(compact_json(head | {"items": rows[:_ROWS_SHOWN]}))
