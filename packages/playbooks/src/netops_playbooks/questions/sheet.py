"""What is known of a site or a device, for a question whose words were not understood."""

from dataclasses import replace

from netops_network.extent import in_words
from netops_playbooks.impact import Loss, aside, count_people, summed
from netops_playbooks.questions.reading import Reading
from netops_playbooks.questions.reply import AnswerDraft
from netops_playbooks.questions.rows import table_of
from netops_playbooks.questions.topics import TOPICS
from netops_types.capabilities import DEVICES
from netops_types.query import Query


async def add_fact_sheet(reading: Reading, reply: AnswerDraft) -> None:
    subjects = reading.subjects
    reading = replace(reading, case=aside(reading.case), query=Query())
    for topic in (TOPICS[name] for name in ("ports", "peers", "radios", "sensors", "changes", "alerts")):
        if (subjects.equipment or topic.name == "alerts") and subjects.kind in topic.about.split():
            rows = (await topic.rows(reading)).rows
            reply.tables += (
                [table_of(topic.name.capitalize(), rows, f"{topic.label} {topic.columns}".split())]
                if rows
                else []
            )
    if subjects.kind == "site":
        loss = Loss(None, [seen for row in (await reading.gather(DEVICES)).rows for seen in row.seen])
        await count_people(
            reading.case, loss, [router.name for router in await reading.routers()], is_whole_site=True
        )
        if people := in_words(summed([loss]).model_copy(update={"devices": None})):
            reply.summary += f" It has {people}."
            reply.claims += loss.claims
