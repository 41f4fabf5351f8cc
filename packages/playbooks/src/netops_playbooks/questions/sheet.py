"""What is known of a site or a device, for a question that its own table did not answer."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace

from netops_network.extent import in_words
from netops_playbooks.impact import Loss, aside, count_people, summed
from netops_playbooks.questions.reading import Reading
from netops_playbooks.questions.reply import AnswerDraft
from netops_playbooks.questions.rows import Row, all_told, spoken, table_of
from netops_playbooks.questions.topics import TOPICS, Topic
from netops_text.names import words
from netops_text.plain import some_of
from netops_types.capabilities import DEVICES
from netops_types.query import Query

_OF_A_DEVICE = ("devices", "ports", "uplinks", "peers", "radios", "sensors", "changes", "alerts")
_OF_A_SITE = ("sites", "networks", "circuits", "prefixes", "alerts")
_MAX_TOLD = 6


async def add_fact_sheet(reading: Reading, reply: AnswerDraft, unknown: Sequence[str]) -> None:
    """Its summary gains each field that the question's words name, and each row that holds a strange one."""
    subjects, own_table = reading.subjects, reading.query.table
    reading = replace(reading, case=aside(reading.case), query=Query())
    names = _OF_A_DEVICE if subjects.equipment else _OF_A_SITE
    topics = [TOPICS[name] for name in names if subjects.kind in TOPICS[name].about.split()]
    told: list[tuple[str, Row, list[str]]] = []
    for topic, found in zip(
        topics, await asyncio.gather(*(each.rows(reading) for each in topics)), strict=True
    ):
        if found.rows and not (topic.name == own_table and reply.tables and reply.tables[-1].rows):
            columns = f"{topic.label} {topic.columns}".split()
            reply.tables.append(table_of(topic.name.capitalize(), found.rows, columns))
        told += _matching(topic, found.rows, reply.lacking, unknown)
        if topic.name == "devices" and own_table != "devices" and not told:
            told += [
                (row["name"], row, ["state", "last_seen" if row["up"] is False else "uptime_s"])
                for row in found.rows
            ]
    if sentences := [
        f"{label} ({all_told(row, fields)})" for label, row, fields in told if all_told(row, fields)
    ]:
        reply.summary += f" Also known: {some_of(sentences, _MAX_TOLD)}."
        reply.claims += [claim for _, row, fields in told[:2] for claim in row.claims(fields)]
    if subjects.kind == "site" and own_table == "devices":
        await _add_its_people(reading, reply)


def _stems(*texts: str) -> set[str]:
    return {word.removesuffix("s") for text in texts for word in words(text) if len(word) > 2}


def _matching(
    topic: Topic, rows: list[Row], lacking: Sequence[str], unknown: Sequence[str]
) -> Iterator[tuple[str, Row, list[str]]]:
    own, strange = topic.label.split(), _stems(*filter(str.isalpha, unknown))
    named = strange | _stems(*(spoken(name)[0] for name in lacking))
    for row in rows:
        label = " ".join(str(row[name]) for name in own if row[name] is not None)
        if fields := [name for name in row.values if name not in own and named & _stems(name)]:
            yield label, row, fields
        elif strange & _stems(*(str(row[name] or "") for name in (*own, "label", "description"))):
            yield label, row, topic.columns.split()[:4]


async def _add_its_people(reading: Reading, reply: AnswerDraft) -> None:
    loss = Loss(None, [seen for row in (await reading.gather(DEVICES)).rows for seen in row.seen])
    await count_people(
        reading.case, loss, [router.name for router in await reading.routers()], is_whole_site=True
    )
    if people := in_words(summed([loss]).model_copy(update={"devices": None})):
        reply.summary += f" It has {people}."
        reply.claims += loss.claims
