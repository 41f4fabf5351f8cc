"""Asking systems for records, checking them row by row, and citing them."""

import asyncio
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, final

from pydantic import ValidationError

from netops_text.plain import compact_json, some_of
from netops_types import Citation, Claim, Evidence, NotChecked
from netops_types.capabilities import PING, ROUTERS, Capability, CapabilityQuery
from netops_types.facts import Listing, Record
from netops_types.ports import Tools
from netops_types.router_facts import Probe
from netops_types.tools import ToolSpec


@final
@dataclass(frozen=True)
class Seen(Generic[Record]):
    """A record, where it stands in the evidence, and the server that gave it."""

    record: Record
    evidence: str
    fields: dict[str, Any]
    server: str = ""
    patterns: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)

    def says(self, meaning: str) -> bool:
        """Whether a log line, its code, an alert or a reject's reason means that, in its own system's words."""
        pattern = self.patterns.get(meaning)
        texts = filter(None, map(self.fields.get, ("message", "code", "name", "reason")))
        return bool(pattern and any(re.search(pattern, str(text), re.IGNORECASE) for text in texts))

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


@dataclass(frozen=True)
class Gap:
    """Why an answer may lack records."""

    kind: Literal["failed", "bad_row", "no_answer", "not_asked", "partial", "omitted"]
    """A provider failed; a row was not valid; a device did not answer, or was not asked; the server could
    not read all that it needed; or the list was cut at its limit."""
    server: str
    device: str | None = None


@final
@dataclass(frozen=True)
class Answer(Generic[Record]):
    header: Seen[Listing[Record]]
    """Of several providers, that of the one with most records. Its `omitted` counts all that were left out."""
    items: list[Seen[Record]]
    gaps: Sequence[Gap] = ()

    @property
    def listing(self) -> Listing[Record]:
        return self.header.record

    @property
    def is_whole(self) -> bool:
        """Only then does a record's absence mean anything."""
        return not self.gaps

    @property
    def has_bad_rows(self) -> bool:
        return any(gap.kind == "bad_row" for gap in self.gaps)


def items(*answers: Answer[Record] | None) -> list[Seen[Record]]:
    """A row that two systems both give stands once."""
    rows: list[Seen[Record]] = []
    for answer in filter(None, answers):
        known = {compact_json(seen.fields) for seen in rows}
        rows += [seen for seen in answer.items if not known or compact_json(seen.fields) not in known]
    return rows


def omitted_from(*answers: Answer[Any] | None) -> int:
    return sum(answer.listing.omitted for answer in answers if answer)


@dataclass(frozen=True)
class _Reply(Generic[Record]):
    tool: ToolSpec
    evidence: Evidence
    answer: Answer[Record] | None


@dataclass
class Provider:
    """One server, as playbooks use it."""

    tools: Tools
    server: str
    gaps: list[NotChecked] = field(default_factory=list)
    """What its replies lacked, in words for the user."""
    memory: dict[str, asyncio.Task[Any]] | None = None
    """Given one, it asks each question once, however many checks need the answer."""
    answers: list[bool] = field(default_factory=list)
    """Whether each call was answered, if only to say that there is no such thing."""
    is_optional: bool = False

    def aside(self) -> "Provider":
        """For what only adds to an answer. Its failures are no gaps, and it spends no call that the run lacks."""
        return replace(self, gaps=[], answers=[], is_optional=True)

    @property
    def is_silent(self) -> bool:
        return bool(self.answers) and not any(self.answers)

    def has(self, capability: Capability[..., Any]) -> bool:
        return self.tool(capability) is not None

    async def ask(
        self, question: CapabilityQuery[Record], *, has_fallback: bool = False
    ) -> Answer[Record] | None:
        """None when it cannot answer, which weakens the run's answer unless the caller `has_fallback`."""
        if self.is_optional and self.tools.calls_left < 1:
            return None
        if not (has_fallback or self.is_optional):
            return await ask_every([(self, question)])
        reply = await self._reply(question)
        return reply.answer if reply else None

    async def ask_whole(self, question: CapabilityQuery[Record]) -> Seen[Record] | None:
        """For a tool that answers with one record, and no listing."""
        return next(iter(items(await self.ask(question))), None)

    def tool(self, capability: Capability[..., Any]) -> ToolSpec | None:
        return next((t for t in self.tools.providers(capability.name) if t.server == self.server), None)

    def _could_not_use(self, tool: ToolSpec, evidence: Evidence) -> None:
        if not self.is_optional:
            self.tools.could_not_use(tool, evidence)

    def _note(self, reason: str) -> None:
        self.gaps.append(NotChecked(server=self.server, reason=reason))

    async def _reply(self, question: CapabilityQuery[Record]) -> _Reply[Record] | None:
        capability = question.capability
        if (tool := self.tool(capability)) is None:
            self._note(f"it has no tool for {capability.name}")
            return None
        arguments = {key: value for key, value in question.arguments.items() if value}
        if self.memory is None:
            return await self._call(tool, capability, arguments)
        key = compact_json([capability.name, sorted(arguments.items())])
        if key not in self.memory:
            self.memory[key] = asyncio.create_task(self._call(tool, capability, arguments))
        reply: _Reply[Record] = await self.memory[key]
        return reply

    async def _call(
        self, tool: ToolSpec, capability: Capability[..., Record], arguments: dict[str, Any]
    ) -> _Reply[Record]:
        evidence = await self.tools.ask(tool, arguments, is_optional=self.is_optional)
        self.answers.append(not evidence.is_error or evidence.failure == "not_found")
        if evidence.is_error:
            return _Reply(tool, evidence, None)
        try:
            answer, problems = _read(evidence, tool, capability)
        except (RecursionError, ValueError):
            self._could_not_use(tool, evidence)
            self._note(f"{tool.name} gave no records of {capability.name}")
            return _Reply(tool, evidence, None)
        for reason in answer.listing.gaps or ():
            self._note(reason)
        if problems:
            self._could_not_use(tool, evidence)
            self._note(f"{tool.name}: left out as not valid in {evidence.id}: {some_of(problems, 3)}")
        return _Reply(tool, evidence, answer if answer.items or not problems else None)


async def ask_every(
    questions: Iterable[tuple[Provider, CapabilityQuery[Record]]],
    fallback: CapabilityQuery[Record] | None = None,
) -> Answer[Record] | None:
    """One table from several systems. One that cannot answer its question is asked the `fallback`.

    None when nothing is known: an empty list says nothing while another provider has failed.
    """

    async def ask(
        system: Provider, question: CapabilityQuery[Record]
    ) -> tuple[Provider, _Reply[Record] | None]:
        reply = await system._reply(question)
        if fallback and not (reply and reply.answer):
            reply = await system._reply(fallback)
        return system, reply

    replies = await asyncio.gather(*(ask(*pair) for pair in questions))
    answers = _each_device_once(
        [(system, reply.answer) for system, reply in replies if reply and reply.answer]
    )

    failed = []
    for system, reply in replies:
        # What one system has never heard of is no gap, if another has.
        if reply and not reply.answer and not (answers and reply.evidence.failure == "not_found"):
            system._could_not_use(reply.tool, reply.evidence)
            failed.append(Gap("failed", system.server))
    if not answers or (failed and not any(answer.items for answer in answers)):
        return None
    return _joined(answers, failed)


def _each_device_once(answers: list[tuple[Provider, Answer[Record]]]) -> list[Answer[Record]]:
    """Of a device that is both logged in to and polled, the login's rows stand."""

    def device(seen: Seen[Record]) -> object:
        return seen.fields.get("device") or seen.fields.get("name")

    live = {device(seen) for system, answer in answers if system.has(PING) for seen in answer.items}
    return [
        replace(answer, items=[seen for seen in answer.items if device(seen) not in live])
        if system.has(ROUTERS) and not system.has(PING)
        else answer
        for system, answer in answers
    ]


def _joined(answers: list[Answer[Record]], failed: list[Gap]) -> Answer[Record]:
    fullest = max(answers, key=lambda answer: answer.listing.total)
    listing = fullest.listing.model_copy(update={"omitted": omitted_from(*answers)})
    gaps = [gap for answer in answers for gap in answer.gaps] + failed
    return Answer(replace(fullest.header, record=listing), items(*answers), gaps)


def _read(
    evidence: Evidence, tool: ToolSpec, capability: Capability[..., Record]
) -> tuple[Answer[Record], list[str]]:
    """Also gives what is wrong with each bad row. Raises ValueError for a reply that is no listing."""
    stored, server = json.loads(evidence.output), tool.server
    if not capability.is_listing:
        stored = {"total": 1, "items": [stored]}
    if not isinstance(stored, dict) or not isinstance(stored.get("items", []), list):
        raise ValueError("not a listing")
    listing: Listing[Record] = Listing.model_validate(stored | {"items": []})
    gaps = [Gap("no_answer", server, name) for name in listing.no_answer or ()]
    gaps += [Gap("not_asked", server, name) for name in listing.not_asked or ()]
    gaps += [Gap("partial", server)] if listing.gaps else []
    gaps += [Gap("omitted", server)] if listing.omitted else []

    rows, problems = [], []
    for number, row in enumerate(stored.get("items", []), 1):
        try:
            rows.append(Seen(capability.record.model_validate(row), evidence.id, row, server, tool.patterns))
        except ValidationError as error:
            # The field's name only: its value is the system's text, and stands in the evidence.
            where = error.errors()[0]["loc"]
            problems.append(f"row {number} (its {where[0]})" if where else f"row {number}")
            device = row.get("device") if isinstance(row, dict) else None
            gaps.append(Gap("bad_row", server, device if isinstance(device, str) else None))
    listing.omitted += len(problems)
    return Answer(Seen(listing, evidence.id, stored, server), rows, gaps), problems
