"""Conversations, authors, feedback as a history, the last sweep, sessions that were ended, and the search index."""

import json
from contextlib import suppress
from typing import Any

from alembic import op
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Text,
    column,
    exc,
    text,
)

from netops_service import search
from netops_service.faults import FaultSummary
from netops_types.diagnosis import Draft
from netops_types.records import SavedFeedback

revision, down_revision = "3", "2"


def upgrade() -> None:
    connection = op.get_bind()
    for name in ("follows", "thread", "author", "cause", "fault"):
        op.add_column("investigations", Column(name, Text))
    op.create_table(
        "feedback",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("investigation_id", Text, ForeignKey("investigations.id", ondelete="CASCADE"), nullable=False),
        Column("author", Text),
        Column("given_at", Double),
        Column("said", Text, nullable=False),
    )
    op.create_index("feedback_by_investigation", "feedback", ["investigation_id"])
    op.execute(
        "INSERT INTO feedback (investigation_id, said) "
        "SELECT id, feedback FROM investigations WHERE feedback IS NOT NULL ORDER BY number"
    )
    op.create_table("last_sweep", Column("found", Text, nullable=False))
    op.create_table(
        "signed_out", Column("session", Text, primary_key=True), Column("ended_at", Double, nullable=False)
    )

    op.create_table(
        "texts",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
        *(Column(name, Text, nullable=False) for name in ("words", "site")),
    )
    if is_sqlite := connection.dialect.name == "sqlite":
        op.execute(
            "CREATE VIRTUAL TABLE search_pieces USING fts5(pieces, content = '', detail = none, columnsize = 0)"
        )
    _fill_from_the_results(connection)
    if not is_sqlite:
        # A server may lack the extension, or our user the right to add it. A search then reads every row.
        with suppress(exc.DBAPIError), connection.begin_nested():
            op.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            op.execute(
                "CREATE INDEX search_by_trigram ON texts USING gin (words gin_trgm_ops, site gin_trgm_ops) "
                "WITH (fastupdate = off)"
            )
    op.drop_column("investigations", "feedback")

    for name in ("state", "status", "confidence", "cause", "source", "incident_class", "verdict", "thread"):
        op.create_index(f"investigations_listed_by_{name}", "investigations", [name, "number"])
    op.create_index("investigations_by_start", "investigations", ["created_at", "number"])
    op.create_index("investigations_by_close", "investigations", ["closed_at"])
    is_closed = column("closed_at").is_not(None)
    op.create_index(
        "investigations_closed",
        "investigations",
        ["number"],
        sqlite_where=is_closed,
        postgresql_where=is_closed,
    )


def _fill_from_the_results(connection: Connection) -> None:
    some = text(
        "SELECT number, id, question, summary, site, author, error, finished_at, feedback, run FROM investigations "
        "LEFT JOIN results ON investigation_id = id WHERE number > :last ORDER BY number LIMIT 200"
    )
    filling = text("UPDATE investigations SET cause = :cause, fault = :fault WHERE number = :number")
    last = -1
    while rows := connection.execute(some, {"last": last}).mappings().all():
        last, faults, entries = rows[-1]["number"], list[dict[str, Any]](), list[dict[str, Any]]()
        for row in rows:
            answer, history = None, []
            with suppress(LookupError, TypeError, ValueError):  # it has no result, or a damaged one
                answer = Draft.model_validate(json.loads(row["run"])["diagnosis"])
                history = [SavedFeedback.model_validate_json(row["feedback"])] if row["feedback"] else []
            fault = answer and FaultSummary.of(answer)
            own = {**row, "cause": fault and fault.kind.value, "fault": fault and fault.model_dump_json()}
            faults += [own] if fault else []
            entries += [search.entry_of(own, answer, history)] if row["finished_at"] is not None else []
        if faults:
            connection.execute(filling, faults)
        if entries:
            search.put(connection, entries)
