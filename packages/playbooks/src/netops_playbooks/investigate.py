"""The playbooks' way in. A question gets its facts, and anything else a diagnosis."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any

from netops_context.question import (
    asks_since_when,
    compares,
    may_guess_a_cause,
    read_as_a_question,
    read_beside_a_complaint,
    read_question,
    wants_more_than_a_cause,
    wants_no_all_clear,
)
from netops_context.wording import Wording
from netops_network.tables import Provider
from netops_playbooks.answer import draft_of, with_a_fact
from netops_playbooks.case import Case
from netops_playbooks.diagnose import diagnose
from netops_playbooks.findings import clock
from netops_types import IncidentClass
from netops_types.capabilities import BY_NAME, OF_A_SNAPSHOT
from netops_types.causes import CAUSES
from netops_types.diagnosis import Draft
from netops_types.ports import Tools
from netops_types.records import PastSweep
from netops_types.ticket import Ticket

Job = Callable[[Case], Coroutine[Any, Any, Draft]]


def can_investigate(tools: Tools) -> bool:
    """A snapshot is only something to compare with. Alone, it says nothing about the network now."""
    return any(map(tools.providers, BY_NAME.keys() - OF_A_SNAPSHOT))


async def triage(case: Case) -> Draft:
    draft = await _facts_or_a_cause(case)
    if draft.status == "no_fault_found" and wants_no_all_clear(case.ticket):  # it would read as a go-ahead
        summary = f"The question was not understood. {draft.summary} That is no go-ahead for work."
        step = "Ask again in fewer words, such as: what happens if I reboot sw-2?"
        return draft_of("inconclusive", summary, [], draft.claims, step).model_copy(
            update={"site": draft.site}
        )
    is_only_a_cause = draft.root_cause and not (draft.tables or draft.started_at or draft.notes)
    if is_only_a_cause and wants_more_than_a_cause(case.ticket):
        return draft.doubted("It gives the cause, and more than that was asked.")
    return draft


async def _facts_or_a_cause(case: Case) -> Draft:
    if said := read_question(case.ticket):
        reply = await _answer(case, said)
        return (
            await _after_the_checks(case, reply)
            if may_guess_a_cause(said) and not reply.root_cause
            else reply
        )
    said = read_as_a_question(case.ticket)
    # A text that is understood is looked up first. Any other may be a complaint in words that we lack.
    answer = await _answer(case, said) if said and said.is_understood else None
    if answer and answer.tables and answer.confidence == "high":
        return answer
    found = await diagnose(case.ticket, case.systems, case.sweeps)
    if found.root_cause and asks_since_when(case.ticket):
        found = _with_its_start(found)
    if not said and (beside := read_beside_a_complaint(case.ticket)):
        from netops_playbooks.questions.answering import with_the_fact_asked

        return await with_the_fact_asked(case, beside, found)
    if found.root_cause or not said:
        return found
    answer = answer or await _answer(case, said)
    if answer.status != "answered":  # "there is no record of that time" says more than "no fault"
        return answer if said.is_understood and found.status == "no_fault_found" else found
    if said.is_understood or said.is_hypothetical or compares(said) or answer.confidence == "high":
        return answer
    return found.model_copy(update={"tables": answer.tables})


async def _after_the_checks(case: Case, reply: Draft) -> Draft:
    found = await diagnose(case.ticket, case.systems, case.sweeps)
    has_a_cause = found.root_cause and found.confidence != "low"
    if (
        found.root_cause
        and CAUSES[found.root_cause.kind].extent == "records"
        and case.ticket.topics <= {IncidentClass.OTHER}
    ):
        return reply  # nobody asked for an audit
    if reply.confidence != "high" and (has_a_cause or (found.status == "inconclusive" and found.site)):
        return found.model_copy(update={"tables": reply.tables})
    return with_a_fact(found, reply.summary, reply.claims, reply.tables) if has_a_cause else reply


def _with_its_start(found: Draft) -> Draft:
    if found.started_at is None:
        return found.doubted("No record says when it began.")
    return found.model_copy(update={"summary": f"{found.summary} It began at {clock(found.started_at)}."})


async def _answer(case: Case, said: Wording) -> Draft:
    from netops_playbooks.questions.answering import answer_question

    return await answer_question(case, said)


async def investigate(
    ticket: Ticket,
    tools: Tools,
    job: Job = triage,
    *,
    sweeps: Sequence[PastSweep] = (),
    presets: Mapping[str, Sequence[str]] | None = None,
) -> Draft:
    """`presets` are those that offer each capability, enabled or not."""
    said = None if can_investigate(tools) else read_question(ticket)
    if not (can_investigate(tools) or (said and said.has("how_to"))):
        summary = "The playbooks have no system to ask, so nothing is known about the network."
        step = "Enable a system with --enable, or fix what is named under not checked."
        return draft_of("inconclusive", summary, [], [], step)
    servers = sorted({tool.server for name in BY_NAME for tool in tools.providers(name)})
    systems = [Provider(tools, server, memory={}) for server in servers]
    draft = await job(Case(ticket, systems, sweeps=sweeps, presets=presets or {}))
    draft.not_checked += [gap for system in systems for gap in system.gaps]
    return draft
