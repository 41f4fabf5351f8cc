"""Running a Query of any kind, whoever wrote it."""

from dataclasses import replace

from netops_network.tables import items
from netops_playbooks.questions.incident import alerted, of_a_fault
from netops_playbooks.questions.listing import list_rows
from netops_playbooks.questions.reading import Reading
from netops_playbooks.questions.reply import AnswerDraft, CannotAnswerError, NotEnabledError
from netops_playbooks.questions.subjects import Subjects, is_a_name
from netops_playbooks.questions.topics import TOPICS
from netops_playbooks.questions.trail import follow
from netops_playbooks.questions.what_if import what_if
from netops_playbooks.sites import known_sites
from netops_text.names import name_key
from netops_text.plain import some_of, suggest
from netops_types.capabilities import CLIENTS, SESSIONS, SITES, SUBSCRIBERS
from netops_types.query import Query

OF_A_FAULT = ("affected", "began", "fixed")


def check_query(query: Query, subjects: Subjects) -> None:
    if query.kind == "facts" and not (subjects.account or subjects.addresses):
        query.kind, query.table = "rows", "devices"
    if query.kind not in ("rows", "count", "any", "all"):
        return
    if (topic := TOPICS.get(query.table or "")) is None:
        raise CannotAnswerError(f"There is no table '{query.table}'.", suggest(query.table or "", TOPICS))
    known = {*topic.fields, "count", "above", "device_kind"}
    for name in filter(
        None, [*query.columns, query.order_by, query.group_by, *(c.field for c in query.where)]
    ):
        if name not in known:
            raise CannotAnswerError(
                f"{topic.name} has no field '{name}'.", f"Its fields are: {', '.join(sorted(known))}."
            )


async def run_query(reading: Reading, *, is_yes_or_no: bool) -> tuple[AnswerDraft, list[str]]:
    """With the words that it could not place."""
    case, query, subjects = reading.case, reading.query, reading.subjects
    names = [word for word in query.containing if not word.isalpha() or word.istitle()]
    is_of_a_name = query.kind in ("what_if", "affected", "began", "fixed")
    strangers = [name for name in names if name in case.ticket.devices and is_a_name(name)]
    # A UPS may be known to the monitor alone.
    hosts = [] if subjects.equipment else list(filter(is_a_name, names))
    if query.kind == "began" and hosts and (alert := await alerted(reading, hosts)):
        return alert, []
    if (
        hosts
        and not subjects.names
        and query.table in ("devices", "clients")
        and (found := await _a_client(reading, hosts))
    ):
        return found, []
    if strangers and not subjects.equipment and (is_of_a_name or query.table != "devices"):
        await _refuse_a_stranger(reading, strangers, is_certain=True)
    if (
        names
        and not subjects.names
        and (is_of_a_name or query.table in ("devices", "subscribers", "sessions"))
    ):
        await _refuse_a_stranger(reading, names, is_certain=is_of_a_name)
    if query.kind == "what_if":
        return await what_if(reading), []
    if query.kind in ("affected", "began", "fixed"):
        return await of_a_fault(reading, is_yes_or_no=is_yes_or_no), []
    if query.kind == "facts":
        reply = await follow(reading, is_yes_or_no=is_yes_or_no)
        others = (word for word in query.containing if word.lower() not in reply.summary.lower())
        return reply, [*filter(str.isalpha, query.containing), *filter(is_a_name, others)]
    topic = TOPICS[query.table or "devices"]
    if not any(map(case.providers, topic.needs)):
        error = NotEnabledError(
            topic.name, sorted({id for need in topic.needs for id in case.presets.get(need.name, ())})
        )
        if subjects.equipment:
            known, _ = await list_rows(replace(reading, query=Query(table="devices")))
            error.summary, error.tables, error.claims = (
                f"{error.summary} {known.summary}",
                known.tables,
                known.claims,
            )
        raise error
    reply, unknown = await list_rows(reading)
    is_unheard_of = not reply.tables[-1].rows and (not query.where or any(map(is_a_name, names)))
    if names and not subjects.names and (set(names) & set(unknown) or is_unheard_of):
        await _refuse_a_stranger(reading, names, is_certain=True)
    return reply, unknown


async def _a_client(reading: Reading, names: list[str]) -> AnswerDraft | None:
    """A name that no device has may be a laptop's."""
    for system in reading.case.providers(CLIENTS) if len(names) == 1 else ():
        for seen in items(await system.aside().ask(CLIENTS(text=names[0]))):
            if seen.record.mac and name_key(seen.record.name or "") == name_key(names[0]):
                query = Query(kind="facts", columns=["ip", "device"])
                return await follow(
                    Reading(reading.case, query, Subjects(addresses=[seen.record.mac])), is_yes_or_no=False
                )
    return None


async def _refuse_a_stranger(reading: Reading, names: list[str], *, is_certain: bool) -> None:
    """A name that no system knows is never answered for by the whole network."""
    case = reading.case
    is_a_person = reading.query.table in ("subscribers", "sessions") or any(
        "." in name.strip("0123456789.") for name in names
    )
    if is_a_person and not (case.providers(SUBSCRIBERS) or case.providers(SESSIONS)):
        raise NotEnabledError(
            "subscribers",
            sorted({id for need in (SUBSCRIBERS, SESSIONS) for id in case.presets.get(need.name, ())}),
        )
    if is_certain or any(name_key(name) in map(name_key, case.ticket.devices) for name in names):
        name, known = " ".join(names), await known_sites(case.ticket.text, case.providers(SITES))
        sites = (
            f" The sites are: {some_of(sorted(known.names), 30, known.total)}."
            if known.names and name.istitle()
            else ""
        )
        step = "Check its name, and that its system is enabled."
        raise CannotAnswerError(f"No site, device or subscriber called {name} was found.{sites}", step)
