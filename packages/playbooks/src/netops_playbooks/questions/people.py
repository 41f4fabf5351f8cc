"""The subscribers whom a loss of service hits, by name."""

from netops_network.tables import Seen, items
from netops_playbooks.case import Case
from netops_playbooks.impact import aside
from netops_playbooks.questions.reply import AnswerDraft
from netops_playbooks.questions.rows import Row, row_of, table_of
from netops_text.plain import some_of
from netops_types.capabilities import SUBSCRIBERS
from netops_types.subscriber_facts import Session

# Each takes a call.
_MAX_ACCOUNTS, _MAX_NAMED = 20, 12


async def add_account(case: Case, row: Row) -> None:
    """To a row that has a login."""
    found = items(await case.ask(SUBSCRIBERS(text=row["login"])))
    for seen in [each for each in found if each.record.match == "exact"][:1]:
        row.join(
            seen, account=seen.record.account or seen.record.id, subscriber_name=seen.record.subscriber_name
        )


async def name_the_subscribers(case: Case, sessions: list[Seen[Session]], reply: AnswerDraft) -> None:
    rows = sorted(map(row_of, sessions), key=lambda row: row["username"])
    for row in rows:
        row.values["login"] = row["username"]
        if len(rows) <= _MAX_ACCOUNTS:
            await add_account(aside(case), row)
    if rows:
        reply.summary += (
            f" The subscribers: {some_of((row['account'] or row['login'] for row in rows), _MAX_NAMED)}."
        )
        reply.tables.append(table_of("Subscribers", rows, ["account", "subscriber_name", "login", "ip"]))
