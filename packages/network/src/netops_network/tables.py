"""Asking a system for records, and citing them."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import Any, Generic, cast, final

from netops_types import Citation, Claim, NotChecked
from netops_types.capabilities import Capability, Question
from netops_types.facts import Listing, Record
from netops_types.ports import Tools
from netops_types.router_facts import Probe
from netops_types.text import compact_json


@final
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


def quote(seen: Seen[Any], value: Any) -> Citation:
    """One value from inside a record that is too long to quote from its start."""
    return Citation(evidence=seen.evidence, quote=compact_json(value))


def claim(text: str, *citations: Citation) -> Claim:
    return Claim(text=text, citations=list(citations))


def probe_claim(seen: Seen[Probe]) -> Claim:
    probe = seen.record
    what = f"{probe.size}-byte pings" if probe.size else "pings"
    source = f" from {probe.source}" if probe.source else ""
    text = f"{probe.device} got {probe.received} answers to {probe.sent} {what} to {probe.target}{source}."
    return seen.shows(text, "received", "size", "error", "source")


@final
@dataclass(frozen=True)
class Answer(Generic[Record]):
    header: Seen[Listing[Record]]
    items: list[Seen[Record]]

    @property
    def listing(self) -> Listing[Record]:
        return self.header.record


def items(answer: Answer[Record] | None) -> list[Seen[Record]]:
    return answer.items if answer else []


def omitted_from(*answers: Answer[Any] | None) -> int:
    return sum(answer.listing.omitted for answer in answers if answer)


@dataclass
class System:
    """One server, as playbooks use it."""

    tools: Tools
    server: str
    gaps: list[NotChecked] = field(default_factory=list)
    memory: dict[str, asyncio.Task[Any]] | None = None
    """Given one, it asks each question once, however many checks need the answer."""
    answers: list[bool] = field(default_factory=list)
    """Whether each call worked."""

    @property
    def is_silent(self) -> bool:
        return bool(self.answers) and not any(self.answers)

    def has(self, capability: Capability[..., Any]) -> bool:
        return any(tool.server == self.server for tool in self.tools.providers(capability.name))

    async def ask(self, question: Question[Record], *, has_fallback: bool = False) -> Answer[Record] | None:
        """None when it cannot answer, which is then on record, and weakens the answer unless it `has_fallback`."""
        capability = question.capability
        arguments = {key: value for key, value in question.arguments.items() if value}
        if self.memory is None:
            return await self._ask(capability, arguments, has_fallback)
        key = compact_json([capability.name, sorted(arguments.items())])
        if key not in self.memory:
            self.memory[key] = asyncio.create_task(self._ask(capability, arguments, has_fallback))
        return cast(Answer[Record] | None, await self.memory[key])

    async def ask_whole(self, question: Question[Record]) -> Seen[Record] | None:
        """For a tool that answers with one record, and no listing."""
        return await self._read(question.capability, question.capability.record, dict(question.arguments))

    async def _ask(
        self, capability: Capability[..., Record], arguments: dict[str, Any], has_fallback: bool
    ) -> Answer[Record] | None:
        kind = capability.record
        header = await self._read(capability, Listing[kind], arguments, has_fallback)  # type: ignore[valid-type]
        if header is None:
            return None
        self.gaps += [NotChecked(server=self.server, reason=gap) for gap in header.record.gaps or ()]
        pairs = zip(header.record.items, header.fields.get("items", []), strict=True)
        return Answer(header, [Seen(item, header.evidence, raw) for item, raw in pairs])

    async def _read(
        self,
        capability: Capability[..., Any],
        kind: type[Record],
        arguments: dict[str, Any],
        has_fallback: bool = False,
    ) -> Seen[Record] | None:
        tool = next(
            (tool for tool in self.tools.providers(capability.name) if tool.server == self.server), None
        )
        if tool is None:
            self.gaps.append(NotChecked(server=self.server, reason=f"it has no tool for {capability.name}"))
            return None
        evidence = await self.tools.ask(tool, arguments)
        self.answers.append(not evidence.is_error)
        if evidence.is_error:
            if not has_fallback:
                self.tools.could_not_use(tool, evidence)
            return None
        try:
            stored = json.loads(evidence.output)
            return Seen(kind.model_validate(stored), evidence.id, stored)
        except (RecursionError, ValueError):
            self.tools.could_not_use(tool, evidence)
            self.gaps.append(
                NotChecked(server=self.server, reason=f"{tool.name} gave no records of {capability.name}")
            )
            return None
