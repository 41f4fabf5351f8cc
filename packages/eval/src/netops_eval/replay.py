"""Recorded replies as tools, and a stored run as a recording."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from netops_config.presets import Preset, load_presets, patterns_of_any
from netops_eval.bundled import query_of, specs_of
from netops_eval.incident import Expected, ExpectedEvidence, Incident, IncidentWorld, RecordedCall, Recording
from netops_eval.narrowing import Row, UnsettledError, narrowed
from netops_eval.old_recordings import failure_in, with_policy_rules
from netops_security.tokens import PERSONAL_TOKEN
from netops_text.plain import compact_json
from netops_types import CauseKind, Diagnosis, Evidence, IncidentClass, UsageError
from netops_types.facts import Fact, Listing
from netops_types.ports import Redactor
from netops_types.records import Feedback, OfferedTool, StoredRun
from netops_types.tools import Catalogue, ToolResult, ToolSpec

NOT_RECORDED = "This call was not recorded, so there is no reply to give."
# More than these tell a preset, however many it has gained since the case was recorded.
_TELLING_TOOLS = 7
_LIST_DEVICES = ("devices", "device_search", "routers")


def _key(tool: str, arguments: Mapping[str, Any]) -> str:
    return json.dumps(
        [tool, {k: v for k, v in arguments.items() if v is not None}], sort_keys=True, default=str
    )


def _preset_of(server: str, offered: Sequence[OfferedTool], presets: dict[str, Preset]) -> Preset | None:
    """A case names no preset. Under another id, one is known by its tools, of which some may have been denied."""
    if server in presets:
        return presets[server]
    recorded = {(tool.capability, tool.name.partition("__")[2]) for tool in offered if tool.capability}
    alike = [
        preset
        for preset in presets.values()
        if recorded <= preset.capabilities.items()
        and len(recorded) > min(len(preset.capabilities) / 2, _TELLING_TOOLS)
    ]
    # One preset may have all of another's tools, as frr has linux's.
    return min(alike, key=lambda preset: len(preset.capabilities), default=None)


def _specs(offered: Sequence[OfferedTool]) -> Iterator[ToolSpec]:
    presets = load_presets()
    by_server: defaultdict[str, list[OfferedTool]] = defaultdict(list)
    for tool in offered:
        by_server[tool.name.partition("__")[0]].append(tool)
    for server, tools in by_server.items():
        preset = _preset_of(server, tools, presets)
        bundled = {spec.real_name: spec for spec in specs_of(preset.id)} if preset else {}
        is_extended = not preset or any(
            t.capability and t.capability not in preset.capabilities for t in tools
        )
        patterns = patterns_of_any(server, presets) if is_extended else {}
        for tool in tools:
            known = bundled.get(name := tool.name.partition("__")[2])
            yield ToolSpec(
                name=tool.name,
                description=known.description if known else "",
                input_schema=known.input_schema if known else {"type": "object"},
                server=server,
                real_name=name,
                read_only=True,
                capability=tool.capability,
                preset=preset.id if preset else None,
                commands=preset.commands if preset else {},
                patterns=patterns | (preset.patterns if preset else {}),
            )


def _listing(call: RecordedCall) -> Row | None:
    try:
        reply = json.loads(call.output)
        Listing[Fact].model_validate(reply)
    except (RecursionError, ValueError):
        return None
    return (
        None
        if call.is_error
        else {**reply, "omitted": reply.get("omitted", 0), "items": reply.get("items", [])}
    )


class Replay:
    """A call that was made several times gets its replies in turn, and then the last again.

    A call that was not made is answered from a wider one of the same tool, where that settles it.
    """

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._recorded: defaultdict[str, list[RecordedCall]] = defaultdict(list)
        self._derived: dict[str, list[RecordedCall]] = {}
        for call in recording.calls:
            self._recorded[_key(call.tool, call.arguments)].append(call)

    async def catalogue(self) -> Catalogue:
        return Catalogue(tuple(_specs(self._recording.tools)), tuple(self._recording.unavailable))

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        key = _key(tool.name, arguments)
        if key not in self._recorded and key not in self._derived:
            self._derived[key] = self._from_wider_calls(tool, arguments)
        replies = self._recorded.get(key) or self._derived[key]
        if not replies:
            return ToolResult(NOT_RECORDED, is_error=True)
        reply = replies.pop(0) if replies[1:] else replies[0]
        if reply.is_error:
            return ToolResult(reply.output, True, reply.failure or failure_in(reply.output, reply.arguments))
        return ToolResult(with_policy_rules(reply.output))

    def _from_wider_calls(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> list[RecordedCall]:
        """From the replies that are yet to be given, since a counter is read before a probe and after it."""
        if (asked := query_of(tool, arguments)) is None:
            return []
        found, now = list[list[Row]](), self._recording.now
        for calls in self._recorded.values():
            if calls[0].tool != tool.name or (recorded := query_of(tool, calls[0].arguments)) is None:
                continue
            if recorded == asked:
                return list(calls)
            replies = [reply for reply in map(_listing, calls) if reply]
            if len(replies) < len(calls):
                continue
            devices = self._devices_at(tool.server, replies[0].get("site"))
            # A user may have edited a reply, and so left it without a field that narrowing reads.
            with suppress(UnsettledError, KeyError, TypeError, ValueError):
                found.append(
                    [
                        narrowed(tool.capability or "", asked, recorded, r, now=now, devices=devices)
                        for r in replies
                    ]
                )
        fullest = min(found, key=lambda replies: replies[0]["omitted"], default=[])
        return [RecordedCall(tool=tool.name, output=compact_json(reply)) for reply in fullest]

    def _devices_at(self, server: str, site: str | None) -> set[str]:
        names = set()
        listers = {tool.name for tool in self._recording.tools if tool.capability in _LIST_DEVICES}
        for call in self._recording.calls:
            if (
                call.tool.startswith(f"{server}__")
                and (reply := _listing(call))
                and reply.get("site") == site
            ):
                field = "name" if call.tool in listers else "device"
                names |= {str(row[field]) for row in reply["items"] if field in row}
        return names


def _corrected(feedback: Feedback | None) -> Expected | None:
    if feedback is None or feedback.verdict == "right":
        return None
    if feedback.nothing_was_wrong:
        return Expected(status="no_fault_found")
    blames = feedback.kind or feedback.entities
    return Expected(cause=feedback.kind or CauseKind.OTHER, culprits=feedback.entities) if blames else None


def _concluded(diagnosis: Diagnosis, observed: Mapping[str, Evidence]) -> Expected:
    verified = (citation for claim in diagnosis.claims if claim.verified for citation in claim.citations)
    cited = [citation.evidence for citation in verified if citation.evidence in observed]
    cause = diagnosis.root_cause if diagnosis.status == "diagnosed" else None
    return Expected(
        status=diagnosis.status,
        cause=cause.kind if cause else None,
        culprits=cause.entities if cause else [],
        evidence=[ExpectedEvidence(tool=observed[id].tool) for id in cited[:1]],
    )


def _without_bystanders(ticket: str, calls: list[dict[str, Any]]) -> tuple[str, list[dict[str, Any]]]:
    """A replay looks up every pseudonym in its ticket, so one that the run did not look up is taken out."""
    asked = {str(value) for call in calls for value in call["arguments"].values()}
    for pseudonym in set(PERSONAL_TOKEN.findall(ticket)) - asked:
        ticket = ticket.replace(pseudonym, "[hidden]")
        for call in calls:
            call["arguments"] = json.loads(json.dumps(call["arguments"]).replace(pseudonym, "[hidden]"))
    return ticket, calls


def capture(run: StoredRun, redactor: Redactor) -> Incident:
    """It expects what the run's feedback says, or else what the run concluded, which a person has yet to confirm.

    `redactor` knows the run's people. An early reply may name one whom only a later reply showed to be a person.
    """
    diagnosis = run.diagnosis
    if run.follows:
        raise UsageError(
            f"RUN: {diagnosis.run_id} is a follow-up. Capture the first run of its chat, such as {run.follows}."
        )
    observed = {item.id: item for item in diagnosis.evidence if not item.is_runbook}
    corrected = _corrected(run.feedback)
    said = run.feedback
    is_confirmed = said and (said.verdict == "right" or said.kind or said.nothing_was_wrong)
    calls = [item.model_dump(include=set(RecordedCall.model_fields)) for item in observed.values()]
    ticket, calls = _without_bystanders(diagnosis.question, redactor.redact_value(calls))
    return Incident(
        id=f"INC-{diagnosis.run_id}",
        labelled_by="person" if is_confirmed else "unconfirmed",
        incident_class=IncidentClass(diagnosis.incident_class),
        ticket=ticket,
        expected=corrected or _concluded(diagnosis, observed),
        world=IncidentWorld(
            recording=Recording.model_validate(
                {
                    "now": run.started_at,
                    "flags": run.flags,
                    "tools": run.tools,
                    "unavailable": run.unavailable,
                    "calls": calls,
                }
            )
        ),
    )
