"""Asking a system for records, and citing them."""

import json
from dataclasses import dataclass, field
from typing import Any, Generic

from netops_types import Citation, Claim, NotChecked
from netops_types.facts import Listing, Record
from netops_types.ports import Tools
from netops_types.text import compact_json


@dataclass(frozen=True)
class Seen(Generic[Record]):
    """A record, and where it stands in the evidence."""

    record: Record
    evidence: str
    fields: dict[str, Any]

    def shows(self, text: str, *fields: str) -> Claim:
        """A claim that rests on those fields of this record."""
        return claim(text, cite(self, *fields))


def cite(seen: Seen[Any], *fields: str) -> Citation:
    """The record as stored, from its first field, which says what it is about, to the last one named."""
    keys = list(seen.fields)
    last = max((keys.index(name) for name in fields if name in keys), default=len(keys) - 1)
    quoted = {key: seen.fields[key] for key in keys[: last + 1]}
    return Citation(evidence=seen.evidence, quote=compact_json(quoted)[1:-1])


def claim(text: str, *citations: Citation) -> Claim:
    return Claim(text=text, citations=list(citations))


@dataclass(frozen=True)
class Answer(Generic[Record]):
    header: Seen[Listing[Record]]
    items: list[Seen[Record]]

    @property
    def listing(self) -> Listing[Record]:
        return self.header.record


@dataclass
class System:
    """One server, as playbooks use it."""

    tools: Tools
    server: str
    gaps: list[NotChecked] = field(default_factory=list)

    def has(self, capability: str) -> bool:
        return any(tool.server == self.server for tool in self.tools.providers(capability))

    async def ask(self, capability: str, kind: type[Record], /, **arguments: Any) -> Answer[Record] | None:
        """None when it cannot answer. A failed call is already on record as not checked."""
        tool = next((tool for tool in self.tools.providers(capability) if tool.server == self.server), None)
        if tool is None:
            self.gaps.append(NotChecked(server=self.server, reason=f"it has no tool for {capability}"))
            return None
        evidence = await self.tools.ask(tool, {key: value for key, value in arguments.items() if value})
        if evidence.is_error:
            return None
        try:
            stored = json.loads(evidence.output)
            listing = Listing[kind].model_validate(stored)  # type: ignore[valid-type]
        except ValueError:
            self.gaps.append(
                NotChecked(server=self.server, reason=f"{tool.name} gave no records of {capability}")
            )
            return None
        self.gaps += [NotChecked(server=self.server, reason=gap) for gap in listing.gaps or ()]
        pairs = zip(listing.items, stored.get("items", []), strict=True)
        return Answer(
            Seen(listing, evidence.id, stored), [Seen(item, evidence.id, raw) for item, raw in pairs]
        )
