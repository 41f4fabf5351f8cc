"""Answering a question, and joining the answer with a diagnosis where it touches a fault."""

import re
from dataclasses import replace

from netops_context.wording import Wording
from netops_playbooks.answer import draft_of, with_a_fact
from netops_playbooks.case import Case
from netops_playbooks.confidence import Doubt, judge
from netops_playbooks.diagnose import diagnose
from netops_playbooks.findings import SILENT_DEVICE
from netops_playbooks.impact import aside
from netops_playbooks.questions.incident import look_at
from netops_playbooks.questions.meaning import understand
from netops_playbooks.questions.reading import Reading
from netops_playbooks.questions.reply import AnswerDraft, CannotAnswerError, NotEnabledError
from netops_playbooks.questions.running import OF_A_FAULT, check_query, run_query
from netops_playbooks.questions.sheet import add_fact_sheet
from netops_playbooks.questions.subjects import Subjects, is_a_name, look_up
from netops_playbooks.questions.topics import TOPICS
from netops_text.names import name_key, words
from netops_text.plain import some_of
from netops_types import IncidentClass
from netops_types.capabilities import CIRCUITS
from netops_types.diagnosis import Draft
from netops_types.query import Condition, Query

_MAX_LOOKED_AT = 3
_OF_SLOWNESS = ("radios", "backhauls", "uplinks", "sensors")
_OF_THE_PAST = ("events", "changes", "sessions", "logins", "alerts", "maintenance", "certificates")
_OF_THE_FUTURE = ("maintenance", "visits", "certificates")
_A_TIME = re.compile(r"\d\d:\d\d|uptime \d")
_TABLE_WORDS = [noun for topic in TOPICS.values() for noun in topic.nouns]


async def answer_question(case: Case, said: Wording) -> Draft:
    if said.has("how_to"):
        doubts = [Doubt("A runbook is found by its words, and is not translated.")] * (said.language != "en")
        draft = draft_of("answered", "No runbook covers this.", doubts, [])
        return draft.model_copy(update={"notes": ["Read as: a question for the runbooks."]})
    if said.asks_for_a_secret:
        summary = "Keys and passwords are masked as they are read, so none can be shown."
        return _unanswered(CannotAnswerError(summary, "Read or reset it in the system that holds it."))
    try:
        subjects, rest = await look_up(case, said)
        ids = [
            term.text for term in rest.terms if term.is_an_id and is_a_name(term.text) and term.text.isupper()
        ]
        if (
            said.is_a_notice
            and said.has("circuit")
            and ids
            and not subjects.names
            and case.providers(CIRCUITS)
        ):
            summary = (
                f"No circuit called {some_of(ids, 4)} was found on record, so what it carries is unknown."
            )
            return _unanswered(CannotAnswerError(summary, "Ask the carrier which of your circuits it is."))
        if said.is_hypothetical and not subjects.names and (said.is_a_notice or len(rest.unknown) > 2):
            return await _as_a_complaint(case)
        if (unread := rest.unread_time) and not said.is_hypothetical:
            step = "Write it as 2026-12-25 03:10, with UTC or its offset."
            return _unanswered(CannotAnswerError(f"The time could not be read: {unread}.", step))
        reading, left_over = await _read(case, said, subjects, rest := rest.respelt())
        # To "they are not affected?", a bare yes or no could mean either.
        is_negated = reading.query.kind in OF_A_FAULT and said.asked.has("not")
        reply, unknown = await run_query(reading, is_yes_or_no=said.is_yes_or_no and not is_negated)
    except CannotAnswerError as error:
        is_settled = error.tables or isinstance(error, NotEnabledError) or said.times
        if said.complains or (_speaks_of_a_class(case) and not is_settled):
            checked = await _as_a_complaint(case)
            return checked if checked.root_cause or said.complains else _unanswered(error)
        return _unanswered(error)
    if reading.query.kind in (*OF_A_FAULT, "what_if"):
        _doubt_the_words(reply, [each for each in left_over if each.lower() not in reply.summary.lower()])
        if reading.query.kind == "what_if":
            await _say_what_is_down_already(reading, reply)
        reply.summary = "A question only reads, so nothing was changed. " * said.is_an_order + reply.summary
        is_unexplained = (
            said.complains and not reply.diagnosis and reading.query.kind not in ("what_if", "fixed")
        )
        return await _as_a_complaint(case) if is_unexplained else _as_a_draft(reply, reading.subjects)
    table = reading.query.table
    is_of_the_past = table in _OF_THE_PAST or bool(reading.query.since and table in (None, "backhauls"))
    if passed_over := rest.passed_over(is_of_the_past, table in _OF_THE_FUTURE):
        _doubt_the_reading(reply, f"It was read as a plain look-up, without: {some_of(passed_over, 8)}.")
    # The checks need every system, whichever one the question names.
    return await _with_the_checks(replace(reading, case=case), rest.asked, reply, [*left_over, *unknown])


async def with_the_fact_asked(case: Case, said: Wording, found: Draft) -> Draft:
    """A complaint's diagnosis, and after it the fact that the ticket also asks for, if that is plain."""
    case = aside(case)
    try:
        subjects, rest = await look_up(case, said)
        reading, left_over = await _read(case, said, subjects, rest)
        if (
            left_over
            or rest.unread_time
            or not (reading.subjects.names or (reading.query.table != "devices" and reading.query.where))
            or reading.query.kind in (*OF_A_FAULT, "what_if")
        ):
            return found
        reply, unknown = await run_query(reading, is_yes_or_no=False)
    except CannotAnswerError:
        return found
    if unknown or (reply.doubts and not reply.lacking):
        return found
    both = with_a_fact(found, reply.summary, reply.claims, reply.tables)
    return both.model_copy(update={"notes": [*found.notes, f"Also read as: {reply.reading}."]})


async def _read(case: Case, said: Wording, subjects: Subjects, rest: Wording) -> tuple[Reading, list[str]]:
    """`rest` is what is said beside the subjects. Also gives the words that mean nothing in the chosen table."""
    if said.is_hypothetical:
        subjects.keep_those_in(said.condition)
    purpose = replace(rest, text=rest.purpose)
    rest = replace(rest, text=rest.text.removesuffix(purpose.text))
    left_out, elsewhere = (
        subjects.leave_out(said.exception),
        [] if said.is_hypothetical else subjects.leave_sites_out(said.exception),
    )
    understood = understand(case, rest, subjects)
    if not subjects.names and understood.query.kind not in OF_A_FAULT:
        subjects = await _of_the_question_before(case, rest)
        understood = understand(case, rest, subjects)
    if (query := understood.query).table:
        label = TOPICS[query.table].label.split()[0]
        query.where += [Condition(field=label, op="!=", value=name) for name in left_out]
        query.where += [Condition(field="site", op="!=", value=name) for name in elsewhere]
    unread = [] if query.table else elsewhere
    # Of "hub-1's port to Elm Wharf", only the router is read.
    own = {name_key(each.site or "") for each in subjects.equipment}
    unread += [site for site in subjects.sites if query.table and own and name_key(site) not in own]
    return Reading(_with_the_system_named(case, query), query, subjects), [
        *understood.left_over,
        *unread,
        *purpose.unknown,
    ]


def _with_the_system_named(case: Case, query: Query) -> Case:
    """What "changed in Nautobot" is not in a router's log."""
    needs, said = TOPICS[query.table].needs if query.table else (), words(case.ticket.body)
    named = [each for each in case.systems if each.server in said and any(map(each.has, needs))]
    return replace(case, systems=named) if named else case


async def _with_the_checks(reading: Reading, said: Wording, reply: AnswerDraft, unknown: list[str]) -> Draft:
    """They run where the rows show a fault, and where the question may be an audit or a complaint after all."""
    case, query, subjects = reading.case, reading.query, reading.subjects
    is_narrow = bool(subjects.equipment or subjects.account)
    is_understood = said.has(*_TABLE_WORDS) or bool(
        query.columns or query.where or (query.kind == "facts" and query.since)
    )
    if (
        query.table == "devices"
        and subjects.sites
        and not (is_understood or is_narrow or unknown or said.has("state"))
    ):
        return await _as_a_complaint(case)  # "can you check Maple Court?"
    has_changes = query.table == "changes" and bool(reply.tables[0].rows)
    signs = bool(unknown) + said.is_yes_or_no + (not is_narrow)
    is_an_audit = _speaks_of_a_class(case) and (has_changes or signs > 1)
    if is_an_audit or (unknown and not (is_understood and len(unknown) < 2)):
        checked = await _as_a_complaint(case)
        has_a_cause = checked.root_cause and (is_an_audit or checked.confidence != "low")
        is_of_the_checks = (
            has_a_cause or (is_an_audit and said.is_yes_or_no) or not (subjects.names or is_understood)
        )
        is_unsettled = is_an_audit and said.is_yes_or_no and checked.status == "inconclusive"
        rows_settle_it = (query.where or query.table in _OF_THE_PAST) and not unknown
        is_unsettled = is_unsettled and not rows_settle_it
        if is_unsettled or (unknown and is_of_the_checks and (is_an_audit or not is_understood)):
            checked = checked.doubted(_not_understood(unknown), "medium") if unknown else checked
            return checked.model_copy(
                update={"tables": reply.tables if subjects.names or is_understood else []}
            )
        changed = (
            {name_key(str(cell)) for row in reply.tables[0].rows for cell in row} if has_changes else set()
        )
        blamed = set(map(name_key, checked.root_cause.entities)) if checked.root_cause else set()
        is_beside_the_point = has_changes and not subjects.names and blamed.isdisjoint(changed)
        reply.diagnosis = checked if has_a_cause and not is_beside_the_point else None
    _doubt_the_words(reply, unknown)
    if not (is_understood or subjects.names or unknown):
        _doubt_the_reading(reply, "The question names nothing to look up, so it may not be what was asked.")
    is_vague = query.table == "devices" and not is_understood and said.has("state")
    if query.table and (subjects.equipment or subjects.sites) and (unknown or is_vague or reply.lacking):
        await add_fact_sheet(reading, reply, unknown)
    if said.has("when") and reply.tables[0].rows and not _A_TIME.search(reply.summary):
        reply.doubts.append("No record that was read says when.")
    reply.unwell += [
        each.name for each in subjects.equipment if reply.lacking and each.state == "disconnected"
    ]
    if reply.unwell and not reply.diagnosis:
        names = [*(subjects.names if is_narrow else ()), *reply.unwell[:_MAX_LOOKED_AT]]
        found = await look_at(
            case,
            list(dict.fromkeys(names)),
            subjects.sites,
            is_slow=query.table in _OF_SLOWNESS,
            lists=query.table == "devices" and not is_narrow,
        )
        cause = found.root_cause
        if cause and cause.kind in SILENT_DEVICE and set(cause.entities).isdisjoint(names):
            nearer = await look_at(case, cause.entities[:1], ())  # its own site may show why it is silent
            found = nearer if nearer.root_cause else found
        reply.diagnosis = found if found.root_cause else None
    return _as_a_draft(reply, subjects)


async def _say_what_is_down_already(reading: Reading, reply: AnswerDraft) -> None:
    if dead := [each.name for each in reading.subjects.equipment if each.state == "disconnected"]:
        found = await look_at(reading.case, dead, reading.subjects.sites)
        reply.summary = f"Down already: {some_of(dead, _MAX_LOOKED_AT)}. {reply.summary}"
        reply.diagnosis = found if found.root_cause else None


def _doubt_the_words(reply: AnswerDraft, unknown: list[str]) -> None:
    if unknown:
        _doubt_the_reading(reply, _not_understood(unknown))


def _not_understood(unknown: list[str]) -> str:
    return f"These words were not understood, so it may not be what was asked: {some_of(unknown, 8)}."


def _doubt_the_reading(reply: AnswerDraft, doubt: str) -> None:
    """A yes or a no would then be to another question."""
    reply.doubts.append(doubt)
    reply.summary = re.sub(
        r"^(?:(?:Yes|No)[.:,]|Nothing changed, by the records\.) (there|none|all)?",
        lambda lead: (lead[1] or "").title(),
        reply.summary,
    )


async def answer_query(case: Case, query: Query) -> Draft:
    """One that a model or a command wrote."""
    try:
        names = [name.partition(":")[0] if query.kind == "what_if" else name for name in query.about]
        hints = {"subscribers": "subscriber", "circuits": "circuit"}.get(query.table or "", "")
        text = " , ".join(names)
        case = replace(case, ticket=replace(case.ticket, subscribers=tuple(names), text=text))
        subjects, rest = await look_up(case, Wording(f"{hints} {text}", "en"))
        if rest.unknown:
            raise CannotAnswerError(f"No enabled system knows {some_of(rest.unknown, 4)}.", "Check its name.")
        check_query(query, subjects)
        reply, unknown = await run_query(Reading(case, query, subjects), is_yes_or_no=False)
    except CannotAnswerError as error:
        return _unanswered(error)
    reply.doubts += [f"No row holds {some_of(unknown, 4)}, so that was left out."] if unknown else []
    return _as_a_draft(reply, subjects)


async def _of_the_question_before(case: Case, said: Wording) -> Subjects:
    """ "It" is what was blamed or asked about. Otherwise a follow-up stays at the same site."""
    if (
        not case.ticket.follows
        or said.has("anywhere")
        or any(word.istitle() or not word.isalpha() for word in said.unknown)
    ):
        return Subjects()
    ticket, answer = case.ticket.follows
    it = " , ".join(answer.root_cause.entities) if answer.root_cause else ticket.complaint
    names = [
        it if said.has("it") or said.is_hypothetical else None,
        case.ticket.earlier_subscriber,
        case.ticket.earlier_site,
    ]
    return (await look_up(case, Wording(" , ".join(filter(None, names)), said.language)))[0]


def _speaks_of_a_class(case: Case) -> bool:
    return bool(case.ticket.topics - {IncidentClass.OTHER})


async def _as_a_complaint(case: Case) -> Draft:
    return await diagnose(case.ticket, case.systems, case.sweeps)


def _unanswered(error: CannotAnswerError) -> Draft:
    return draft_of("inconclusive", error.summary, [], error.claims, error.step).model_copy(
        update={"tables": error.tables}
    )


def _as_a_draft(reply: AnswerDraft, subjects: Subjects) -> Draft:
    doubts = list(map(Doubt, [*subjects.doubts, *reply.doubts]))
    draft = draft_of("answered", reply.summary, doubts, reply.claims)
    draft.impact = reply.impact
    sites = subjects.sites or list(filter(None, (device.site for device in subjects.equipment)))
    draft.site, draft.subscriber = sites[0] if len(set(sites)) == 1 else None, subjects.account
    if found := reply.diagnosis:
        draft = with_a_fact(found, reply.summary, reply.claims, [], leads=True)
        for doubt in doubts:
            draft = draft.doubted(doubt.reason, judge("diagnosed", [doubt])[0])
    draft.tables, draft.notes = reply.tables, [f"Read as: {reply.reading}.", *draft.notes]
    return draft
