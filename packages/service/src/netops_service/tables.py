"""The database's present shape. A change to it needs a file in migrations/versions. Times are Unix seconds."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    column,
    false,
)

metadata = MetaData()
_IS_CLOSED = column("closed_at").is_not(None)


def _owner(*, primary_key: bool = True) -> Column[str]:
    return Column(
        "investigation_id",
        Text,
        ForeignKey("investigations.id", ondelete="CASCADE"),
        primary_key=primary_key,
        nullable=False,
    )


investigations = Table(
    "investigations",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", Text, nullable=False, unique=True),  # also its run's
    Column("state", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("question", Text, nullable=False),  # with masks and pseudonyms: what is shown
    Column("ticket", Text),  # with masks only, for the playbooks; never shown, and erased at the end
    Column("given_class", Text),
    Column("since", Double),
    Column("until", Double),
    Column("idempotency_key", Text, unique=True),
    Column("request_digest", Text),
    Column("storm", Text),  # alerts with the same one may share an investigation
    Column("alerts", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("started_at", Double),  # in one that is queued: of its first look, or its last attempt
    Column("finished_at", Double),
    Column("closed_at", Double),
    Column("attempts", Integer, nullable=False),
    Column("progress", Text),  # a JSON list of ledger records
    Column("error", Text),
    Column("note", Text),
    Column("extent", Text),  # a JSON list: the devices that it accounts for. Empty if it could see nothing
    Column("repeats", Text),  # in a recheck that has no news yet: the investigation that it looks at again
    Column("superseded_by", Text),  # the recheck that had news
    Column("rechecks", Integer, nullable=False, server_default="0"),
    Column("rechecked_at", Double),
    Column("follows", Text),
    Column("thread", Text),  # in a follow-up: the first of its conversation
    Column("author", Text),
    # From the result and the feedback, for lists and filters.
    Column("site", Text),
    Column("incident_class", Text),
    Column("status", Text),
    Column("confidence", Text),
    Column("summary", Text),
    Column("cause", Text),
    Column("fault", Text),  # JSON
    Column("verdict", Text),
    Index("investigations_by_state", "state", "due_at"),
    Index("investigations_by_storm", "storm", "created_at"),
    Index("investigations_by_end", "finished_at"),
    Index("investigations_by_successor", "superseded_by"),
    *(
        Index(f"investigations_listed_by_{name}", name, "number")
        for name in (
            "state",
            "status",
            "confidence",
            "cause",
            "source",
            "incident_class",
            "verdict",
            "thread",
        )
    ),
    Index("investigations_by_start", "created_at", "number"),
    Index("investigations_by_close", "closed_at"),
    Index("investigations_closed", "number", sqlite_where=_IS_CLOSED, postgresql_where=_IS_CLOSED),
)

# Rows are only ever added. Those of release 0.1.0 have no time.
feedback = Table(
    "feedback",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _owner(primary_key=False),
    Column("author", Text),
    Column("given_at", Double),
    Column("said", Text, nullable=False),  # JSON
    Index("feedback_by_investigation", "investigation_id"),
)

# While its investigation is unfinished, this is the playbooks' early answer.
results = Table("results", metadata, _owner(), Column("run", Text, nullable=False))

# Only those that are firing.
alerts = Table(
    "alerts",
    metadata,
    Column("key", Text, primary_key=True),
    _owner(primary_key=False),
    Column("name", Text, nullable=False),
    Column("site", Text),
    Column("device", Text),
    Column("text", Text, nullable=False),
    Column("starts_at", Double, nullable=False),
    Column("is_waiting", Boolean, nullable=False),  # its investigation has not seen it
    Column("is_explained", Boolean, nullable=False, server_default=false()),
    Index("alerts_by_investigation", "investigation_id", "name", "starts_at"),
    Index("alerts_that_wait", "is_waiting"),
)

# Only what is yet to be delivered. `due_at` is empty while there is no answer to send.
outbox = Table(
    "outbox",
    metadata,
    _owner(),
    Column("target", Text, primary_key=True),
    Column("due_at", Double),
    Column("attempts", Integer, nullable=False),
    Index("outbox_by_time", "target", "due_at"),
)

spend = Table("spend", metadata, Column("day", Text, primary_key=True), Column("usd", Double, nullable=False))

# What a search reads, of those that have ended. Its index is particular to each database: see search.py.
texts = Table(
    "texts",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    Column("words", Text, nullable=False),
    Column("site", Text, nullable=False),
)

# One row at most, of JSON.
last_sweep = Table("last_sweep", metadata, Column("found", Text, nullable=False))

# Until their cookies have expired anyway.
signed_out = Table(
    "signed_out",
    metadata,
    Column("session", Text, primary_key=True),
    Column("ended_at", Double, nullable=False),
)

# /readyz writes here. Nothing reads it.
readiness = Table("readiness", metadata, Column("filler", Text, nullable=False))
