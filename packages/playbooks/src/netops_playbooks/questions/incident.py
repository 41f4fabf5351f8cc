"""Questions about a fault: whom it affects, when it began, and whether it is over. Each rests on a diagnosis."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from netops_network.extent import in_words
from netops_network.tables import items
from netops_playbooks.case import Case
from netops_playbooks.diagnose import diagnose
from netops_playbooks.findings import clock
from netops_playbooks.impact import Loss, aside, count_people
from netops_playbooks.questions import joins
from netops_playbooks.questions.listing import list_rows
from netops_playbooks.questions.people import name_the_subscribers
from netops_playbooks.questions.reading import LONG_AGO, Reading, kind_of
from netops_playbooks.questions.reply import AnswerDraft, CannotAnswerError
from netops_playbooks.questions.rows import Row, all_told, table_of
from netops_playbooks.questions.subjects import Subjects
from netops_playbooks.questions.what_if import what_if
from netops_text.names import name_key, words
from netops_text.plain import plural, some_of
from netops_types import IncidentClass
from netops_types.capabilities import DEVICES, PROBLEMS, SESSIONS
from netops_types.causes import CAUSES
from netops_types.diagnosis import Draft, Table
from netops_types.query import Condition, Query
from netops_types.ticket import Ticket

_MAX_SITES, _MAX_NAMED = 4, 12
_OF_THE_LOST = ("name", "kind", "state", "site", "last_seen", "cut_off_by")


async def look_at(
    case: Case, names: list[str], sites: Sequence[str], *, is_slow: bool = False, lists: bool = False
) -> Draft:
    """A diagnosis of these sites, devices or accounts, as of a complaint that says nothing else."""
    text, asked = " , ".join(names), case.ticket
    ids = tuple(name for name in names[:1] if " " not in name)
    ticket = Ticket(
        text=text,
        body=text,
        complaint=text,
        received_at=asked.received_at,
        window=asked.window,
        aliases=asked.aliases,
        asks_for_list=lists,
        symptom=IncidentClass.SLOW_WIFI if is_slow else IncidentClass.OTHER,
        names=ids,
        site=names[0] if names == list(sites) and not names[1:] else None,
    )
    return await diagnose(ticket, case.systems, case.sweeps)


async def of_a_fault(reading: Reading, *, is_yes_or_no: bool) -> AnswerDraft:
    """Raises CannotAnswerError."""
    case, subjects, kind = reading.case, reading.subjects, reading.query.kind
    if case.ticket.follows and not subjects.names:
        earlier = case.ticket.follows[1]  # the next question may follow this one
        subjects.sites, subjects.login = list(filter(None, [earlier.site])), earlier.subscriber
        return await _following(reading, *case.ticket.follows)
    if kind == "began" and reading.query.containing and (alert := await alerted(reading)):
        return alert
    if subjects.account:  # a site that it names beside them only says which outage is meant
        subjects.sites, subjects.scopes = [], []
    down = await joins.devices(
        replace(
            reading, query=Query(where=[] if subjects.equipment else [Condition(field="up", value=False)])
        )
    )
    lost = [row for row in down.rows if row["up"] is False and not subjects.account]
    if subjects.equipment[1:] and is_yes_or_no and not subjects.account:  # "is ap-305 part of sw-2's outage?"
        places = [[each.name, *filter(None, [each.site])] for each in subjects.equipment]
    elif subjects.equipment or subjects.account or subjects.addresses:
        places = [[*subjects.names, *filter(None, (each.site for each in subjects.equipment))]]
    else:
        places = [
            [site]
            for site in subjects.sites
            or {name_key(r["site"] or r["name"]): r["site"] or r["name"] for r in lost}.values()
        ]
    if not places:
        return await _nothing_is_down(
            reading, down.total or 0, AnswerDraft("", "", claims=down.claims[:2], doubts=down.missing)
        )
    places.sort(key=lambda names: case.ticket.text.casefold().find(names[0].casefold()))
    drafts = [
        _in_service(await look_at(case, list(dict.fromkeys(names)), subjects.sites))
        for names in places[:_MAX_SITES]
    ]
    if kind == "began" and subjects.account and drafts[0].root_cause and not drafts[0].started_at:
        drafts[0] = await _since_its_last_session(reading, drafts[0])
    reply = AnswerDraft(
        "", _READINGS[kind].format(some_of((names[0] for names in places), _MAX_SITES)), doubts=down.missing
    )
    reply.doubts += [f"{plural(len(places) - _MAX_SITES, 'more site')} have lost devices too: run sweep."] * (
        len(places) > _MAX_SITES
    )
    sentences, faulty = [], set()
    for names, draft in zip(places, drafts, strict=False):
        own = [
            row
            for row in down.rows
            if name_key(names[0]) in (name_key(row["site"] or ""), name_key(row["name"]))
        ]
        sentences.append(_told(kind, names[0], draft, own, reply))
        faulty.add(draft.root_cause is not None or any(row["up"] is False for row in own))
    is_unsure = (
        kind == "fixed" and not subjects.equipment and any(each.status == "inconclusive" for each in drafts)
    )
    has_a_lead = is_yes_or_no and kind != "began" and len(faulty) == 1 and not is_unsure
    lead = "Yes. " if faulty.pop() != (kind == "fixed") else "No. "
    reply.summary = lead * has_a_lead + " ".join(sentences)
    reply.diagnosis = next((each for each in drafts if each.root_cause), None)
    reply.tables += [table_of("Devices that are down", lost, _OF_THE_LOST)] if lost else []
    reply.claims += [
        claim
        for row in (down.rows if subjects.equipment else lost)[:2]
        for claim in row.claims(["state", "last_seen"])
    ] or down.claims[:2]
    if kind == "began" and not (reply.diagnosis or lost or subjects.account):
        await _add_past_losses(reading, reply)
    if kind == "affected" and reply.diagnosis and subjects.equipment and not is_yes_or_no:
        await _add_those_down(reading, reply, reply.diagnosis)
    if kind == "affected" and reply.diagnosis and reading.uses("subscriber", "who") and not subjects.account:
        await _name_those_affected(reading, reply, reply.diagnosis)
    elif kind == "affected" and subjects.equipment and not (reply.diagnosis or lost):
        forecast = await what_if(reading)  # it is up, so the question is about planned work
        return replace(forecast, summary=f"{forecast.summary} It is up now.")
    return reply


async def _since_its_last_session(reading: Reading, draft: Draft) -> Draft:
    rows = (await joins.sessions(reading)).rows if reading.case.providers(SESSIONS) else []
    if not rows or any(row["up"] or not row["ended"] for row in rows):
        return draft
    last = max(rows, key=lambda row: row["ended"])
    update = {
        "started_at": datetime.fromisoformat(last["ended"]),
        "claims": [*draft.claims, *last.claims(["ended"])],
    }
    return draft.model_copy(update=update)


def _in_service(draft: Draft) -> Draft:
    """What an audit finds in the records, such as noisy alerts, is not the fault that is asked about."""
    is_of_records = draft.root_cause and CAUSES[draft.root_cause.kind].extent == "records"
    return draft.model_copy(update={"root_cause": None, "claims": []}) if is_of_records else draft


async def alerted(reading: Reading, hosts: Sequence[str] = ()) -> AnswerDraft | None:
    """When an alert began that has the question's own words, such as "battery", or is of one of those hosts."""
    said = {word for each in reading.query.containing for word in words(each)}
    rows = (await reading.gather(PROBLEMS)).rows
    rows = [row for row in rows if not hosts or name_key(row["device"] or "") in map(name_key, hosts)]
    for row in sorted(rows, key=lambda row: -len(said & set(words(row["name"]))))[:1]:
        if (hosts or said & set(words(row["name"]))) and (began := row.seen[0].record.started):
            table = table_of("Alerts", [row], ["device", "name", "started", "severity"])
            summary = f'The alert "{row["name"]}" on {row["device"]} began at {clock(began)}.'
            return AnswerDraft(summary, "when that alert began", [table], row.claims(["device", "started"]))
    return None


async def _add_past_losses(reading: Reading, reply: AnswerDraft) -> None:
    """All is well now, so the question is of a fault that is over."""
    since, lost = reading.case.ticket.received_at - LONG_AGO, Condition(field="kind", value="lost_contact")
    with suppress(CannotAnswerError):
        past, _ = await list_rows(replace(reading, query=Query(table="events", since=since, where=[lost])))
        reply.summary += f" {past.summary}"
        reply.tables, reply.claims = reply.tables + past.tables, reply.claims + past.claims
        reply.doubts += past.doubts


async def _add_those_down(reading: Reading, reply: AnswerDraft, draft: Draft) -> None:
    """Of a question that names only the device at fault."""
    there = Reading(aside(reading.case), Query(), Subjects(sites=draft.impact.sites or []))
    rows = (await there.gather(DEVICES)).rows if there.subjects.sites else []
    if (lost := [row for row in rows if row["name"] in (draft.impact.devices or ())])[1:]:
        reply.summary += _by_kind(lost)
        reply.tables = [table_of("Devices that are affected", lost, _OF_THE_LOST)]


def _by_kind(lost: list[Row]) -> str:
    kinds = Counter(str(kind_of(row["kind"]) or "device").replace("_", " ") for row in lost)
    return f" Down: {', '.join(plural(count, each) for each, count in kinds.most_common())}."


async def _name_those_affected(reading: Reading, reply: AnswerDraft, draft: Draft) -> None:
    impact, sessions = draft.impact, []
    for site in impact.sites or () if impact.subscribers else ():
        there = replace(reading, subjects=Subjects(sites=[site]))
        every = [seen for row in (await there.gather(DEVICES)).rows for seen in row.seen]
        own = [seen for seen in every if seen.record.name in (impact.devices or ())]
        routers, is_whole = [router.name for router in await there.routers()], len(own) in (0, len(every))
        loss = await count_people(
            aside(reading.case), Loss(site, own), routers, is_whole_site=is_whole, by_name=True
        )
        sessions += loss.sessions
    await name_the_subscribers(reading.case, sessions if len(sessions) == impact.subscribers else [], reply)


_READINGS = {
    "affected": "who is affected now at {}",
    "began": "when the fault at {} began",
    "fixed": "whether {} is well now",
}


def _told(kind: str, name: str, draft: Draft, rows: list[Row], reply: AnswerDraft) -> str:
    lost = [row for row in rows if row["up"] is False]
    if draft.root_cause is None:
        reply.doubts += [draft.summary] if draft.status == "inconclusive" else []
        reply.claims += draft.claims[:2]
        if lost:
            return f"No cause was found at {name}, but {some_of((row['name'] for row in lost), _MAX_NAMED)} are down."
        is_a_device = any(name_key(row["name"]) == name_key(name) for row in rows)
        at = f" (at {draft.site})" if name == draft.subscriber and draft.site else ""
        state = f"{name}{at} is not affected" if kind == "affected" else f"Nothing is down at {name}{at}"
        state = f"{name} is online" if is_a_device else state
        state += "".join(
            f" ({each})" for row in rows[:1] if is_a_device and (each := all_told(row, ["uptime_s"]))
        )
        return f"{state}, and no fault was found."
    if kind == "fixed":
        is_down = any(name_key(row["name"]) == name_key(name) for row in lost)
        return f"{name} is still down." if is_down else f"{name} still has a fault."
    if kind == "affected":
        if draft.impact.clients is None and draft.impact.subscribers is None:
            reply.doubts.append("Only devices could be counted.")
        return _affected(draft, f" at {draft.site or name}") + (_by_kind(lost) if lost[1:] else "")
    began = draft.started_at or min(
        filter(None, (getattr(row.seen[0].record, "last_seen", None) for row in lost if row.seen)),
        default=None,
    )
    reply.doubts += [] if began else ["No record says when it began."]
    return f"It began at {clock(began)}." if began else f"No record says when the fault at {name} began."


def _affected(draft: Draft, place: str) -> str:
    impact = draft.impact
    counted = in_words(impact)
    uncounted = [
        noun
        for noun, count in (("clients", impact.clients), ("subscribers", impact.subscribers))
        if count is None
    ]
    cannot = (
        f" No enabled system can count its {' or '.join(uncounted)} now."
        if uncounted[1:] or "subscribers" in uncounted
        else ""
    )
    return f"Affected{place}: {counted}.{cannot}" if counted else f"Whom it affects{place} cannot be counted."


async def _nothing_is_down(reading: Reading, devices: int, reply: AnswerDraft) -> AnswerDraft:
    """A fault need not take a device down, so this is no all-clear."""
    if not reply.claims:
        raise CannotAnswerError(
            "No enabled system lists devices.", "Ask again with a site, a device or an account."
        )
    alerts = items(await reading.case.ask(PROBLEMS()))
    reply.summary = (
        f"None of the {plural(devices, 'device')} is down."
        + f" {plural(len(alerts), 'alert')} are open." * bool(alerts)
    )
    reply.reading = "which devices are down, anywhere"
    reply.doubts.append("A fault need not take a device down. Name a site, or run sweep for every check.")
    return reply


async def _following(reading: Reading, ticket: Ticket, earlier: Draft) -> AnswerDraft:
    """From the answer in hand, but for "is it fixed?", which needs another look."""
    case, kind = reading.case, reading.query.kind
    about = _READINGS[kind].format(
        earlier.site or some_of(earlier.root_cause.entities if earlier.root_cause else ["it"], 3)
    )
    if kind == "fixed":
        again = replace(
            ticket,
            received_at=case.ticket.received_at,
            window=replace(ticket.window, until=case.ticket.received_at),
        )
        draft = await diagnose(again, case.systems, case.sweeps)
        is_over = draft.recovered_at or draft.status == "no_fault_found"
        if draft.root_cause and not is_over:
            is_same = draft.root_cause.is_same_as(earlier.root_cause)
            return AnswerDraft(
                "No." if is_same else "That fault no longer shows, but another does.", about, diagnosis=draft
            )
        if not is_over:
            return AnswerDraft(
                f"That cannot be told. {draft.summary}", about, claims=draft.claims, doubts=[draft.summary]
            )
        gone = "The fault no longer shows" if earlier.root_cause else "No fault shows now"
        return AnswerDraft(f"Yes. {gone}. {draft.summary}", about, claims=draft.claims)
    if earlier.root_cause is None:
        raise CannotAnswerError(
            "The earlier answer found no fault, so there is none to count or to date.",
            "Ask again with a site or a device.",
        )
    devices = [[name] for name in earlier.impact.devices or ()]
    evidence = list(
        dict.fromkeys(citation.evidence for claim in earlier.claims for citation in claim.citations)
    )
    tables = (
        [Table(title="Affected devices", columns=["name"], rows=[*devices], evidence=evidence)]
        if devices and kind == "affected"
        else []
    )
    if kind == "affected":
        summary = _affected(earlier, f" at {earlier.site}" if earlier.site else "")
    else:
        summary = (
            f"It began at {clock(earlier.started_at)}."
            if earlier.started_at
            else "No record says when it began."
        )
    return AnswerDraft(
        summary, f"{about}, from the answer before", tables, earlier.claims[:3], impact=earlier.impact
    )
