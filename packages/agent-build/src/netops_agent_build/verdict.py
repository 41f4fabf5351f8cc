"""The last word on a run: whose answer stands, and what the run as a whole adds to it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from netops_agent_core.submission import Submission
from netops_config.presets import load_presets
from netops_network.extent import covers, extent_of
from netops_network.listings import records_in
from netops_playbooks.catalogue import wanted_by
from netops_playbooks.confidence import Doubt, doubted, unsettled
from netops_text.names import name_key, named_in, without_domain
from netops_text.plain import plural, some_of
from netops_types import CauseKind, Evidence, NotChecked
from netops_types.causes import CAUSES
from netops_types.diagnosis import Draft, OtherCause
from netops_types.ticket import Ticket
from netops_types.tools import ToolSpec

AnsweredBy = Literal["model", "playbook"] | None


def choose_answer(submission: Submission, playbook: Draft | None, results: int) -> tuple[Draft, AnsweredBy]:
    model = submission.answer
    if model and playbook and playbook.root_cause and submission.is_all_clear:
        return doubted(playbook, Doubt(f"The model found no fault: {model.summary}")), "playbook"
    if model:
        return _beside(model, playbook), "model"
    if playbook:
        return playbook, "playbook"
    summary = f"The run stopped before it had an answer, with {plural(results, 'tool result')} recorded."
    return Draft(status="inconclusive", summary=summary, confidence="low"), None


def _beside(model: Draft, playbook: Draft | None) -> Draft:
    """The model's answer is often the better one, so it stands, and the playbooks' is shown with it."""
    if playbook:
        others = [each for each in playbook.other_causes if not each.is_same_as(model.root_cause)]
        model = model.model_copy(
            update={"checked": playbook.checked, "other_causes": others, "tables": playbook.tables}
        )
        if model.status == "answered" or (
            model.root_cause and model.root_cause.is_same_as(playbook.root_cause)
        ):
            kept = {"impact", "started_at", "recovered_at"}
            model = model.model_copy(update={name: getattr(playbook, name) for name in kept})
    if model.status == "no_fault_found":
        return doubted(model, Doubt("A model's all-clear covers only what it chose to look at."))
    if playbook and playbook.root_cause and not playbook.root_cause.is_same_as(model.root_cause):
        other = OtherCause(**dict(playbook.root_cause), by="playbook")
        unsure = doubted(model, Doubt(f"The playbooks concluded otherwise: {playbook.summary}"))
        return unsure.model_copy(update={"other_causes": [other, *model.other_causes]})
    if playbook and playbook.status == "no_fault_found" and model.root_cause:
        return doubted(model, Doubt(f"The playbooks found no fault: {playbook.summary}"))
    return model


def with_gaps(
    answer: Draft,
    gaps: Iterable[NotChecked],
    *,
    silent: list[str],
    cut_short: bool,
    missed: Sequence[Evidence],
    probes_refused: str | None = None,
) -> Draft:
    """What was not seen never reads as healthy, and may hold a better cause, whoever answers."""
    answer = answer.model_copy(update={"not_checked": list(dict.fromkeys([*gaps, *answer.not_checked]))})
    unseen = _unseen(answer, silent, missed)
    is_lost = silent or any(call.failure != "not_found" for call in missed)
    if is_lost and answer.status == "answered" and _says_none(answer):
        return unsettled(answer, f"Nothing was found, but {unseen}, so there may be some.")
    if unseen and answer.status == "answered":
        answer = doubted(answer, Doubt(f"{unseen}, so it may be incomplete."))
    if cut_short and answer.status in ("diagnosed", "answered"):
        answer = doubted(answer, Doubt("The run ran out of tool calls."))
    if unseen and answer.status == "diagnosed":
        answer = doubted(answer, Doubt(f"{unseen}, and may hold another cause."))
    if probes_refused and answer.status == "diagnosed":
        answer = doubted(answer, Doubt(f"Not every test was made, since {probes_refused}."))
    if answer.status == "no_fault_found" and (unseen or cut_short or probes_refused):
        why = unseen or probes_refused or "the run ran out of tool calls"
        return unsettled(answer, f"This is not an all-clear, since {why}. {answer.summary}")
    return answer


def _says_none(answer: Draft) -> bool:
    return bool(answer.tables) and not any(table.rows for table in answer.tables)


def worth_enabling(
    off: Iterable[NotChecked], answer: Draft, ticket: Ticket, tools: Iterable[ToolSpec]
) -> list[NotChecked]:
    """The operator's own servers that are off, and presets that could show what bears on an unsure answer."""
    wanted = set() if answer.status == "answered" else wanted_by(ticket)
    presets, lacking = load_presets(), wanted - {tool.capability for tool in tools}
    useful = {id for id, preset in presets.items() if lacking & preset.capabilities.keys()}
    return [
        gap
        for gap in off
        if gap.server not in presets or (gap.server in useful and answer.confidence != "high")
    ]


def _unseen(answer: Draft, silent: list[str], missed: Sequence[Evidence]) -> str | None:
    """The failures that the answer's own cause does not account for."""
    cause = CAUSES[answer.root_cause.kind if answer.root_cause else CauseKind.OTHER]
    if silent and not (len(silent) == 1 and cause.extent == "controller"):
        return f"{' and '.join(silent)} never answered"
    tools = {item.tool for item in missed if not (cause.cuts_off_routers and _is_a_routers_silence(item))}
    return f"{some_of(sorted(tools), 3)} could not be read" if tools else None


def _is_a_routers_silence(call: Evidence) -> bool:
    """The server worked, and could reach none of the routers that it was asked about."""
    return call.failure == "no_answer" and bool(call.arguments.get("devices"))


def held_to_the_alerts(answer: Draft, alerting: Sequence[str], evidence: Sequence[Evidence]) -> Draft:
    """A site's worst fault is no answer to an alert about something else, and its health is none either."""
    if not alerting or answer.status == "inconclusive":
        return answer
    if answer.status == "answered":
        return unsettled(answer, f"This names no cause for the alert. {answer.summary}")
    names, claims = some_of(alerting, 3), " ".join(claim.text for claim in answer.claims if claim.verified)
    if answer.status == "diagnosed":
        extent = extent_of(answer, evidence)
        if any(covers(extent, name) for name in alerting) or named_in(claims, map(without_domain, alerting)):
            return answer
        summary = f"The alert may have another cause: nothing ties {names} to this. {answer.summary}"
        unsure = doubted(
            answer, Doubt(f"Nothing ties {names}, which is alerting, to this cause.", is_grave=True)
        )
        return unsure.model_copy(update={"summary": summary})
    seen = {
        name_key(str(name))
        for found in records_in(evidence)
        for name in (found.subject, found.record.get("ip"))
    }
    if any(name_key(name) in seen for name in alerting) or named_in(claims, map(without_domain, alerting)):
        return answer
    summary = f"This is not an all-clear, since no system showed {names}. {answer.summary}"
    return unsettled(answer, summary)
