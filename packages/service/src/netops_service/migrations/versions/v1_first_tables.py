"""The first tables."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text

revision, down_revision = "1", None


def _owner(*, primary_key: bool = True) -> Column[str]:
    owner = ForeignKey("investigations.id", ondelete="CASCADE")
    return Column("investigation_id", Text, owner, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    texts = "ticket given_class request_digest storm progress error note extent site incident_class status"
    op.create_table(
        "investigations",
        Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("idempotency_key", Text, unique=True),
        *(Column(name, Text, nullable=False) for name in ("state", "source", "question")),
        *(Column(name, Integer, nullable=False) for name in ("alerts", "attempts")),
        *(Column(name, Double, nullable=False) for name in ("created_at", "due_at")),
        *(Column(name, Double) for name in ("since", "until", "started_at", "finished_at", "closed_at")),
        *(Column(name, Text) for name in (*texts.split(), "confidence", "summary", "verdict", "feedback")),
    )
    op.create_index("investigations_by_state", "investigations", ["state", "due_at"])
    op.create_index("investigations_by_storm", "investigations", ["storm", "created_at"])
    op.create_index("investigations_by_end", "investigations", ["finished_at"])
    op.create_table("results", _owner(), Column("run", Text, nullable=False))
    op.create_table(
        "alerts",
        Column("key", Text, primary_key=True),
        _owner(primary_key=False),
        *(Column(name, Text, nullable=False) for name in ("name", "text")),
        *(Column(name, Text) for name in ("site", "device")),
        Column("starts_at", Double, nullable=False),
        Column("is_waiting", Boolean, nullable=False),
        Column("retries", Integer, nullable=False),
    )
    op.create_index("alerts_by_investigation", "alerts", ["investigation_id", "name", "starts_at"])
    op.create_index("alerts_that_wait", "alerts", ["is_waiting"])
    op.create_table(
        "outbox",
        _owner(),
        Column("target", Text, primary_key=True),
        Column("due_at", Double),
        Column("attempts", Integer, nullable=False),
    )
    op.create_index("outbox_by_time", "outbox", ["target", "due_at"])
    op.create_table(
        "spend",
        Column("day", Text, primary_key=True),
        Column("usd", Double, nullable=False),
        if_not_exists=True,  # `mcp` may have been here first
    )
