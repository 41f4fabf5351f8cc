"""Looking again at alerts that fire unexplained, and the table that /readyz writes to."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, Text, false

revision, down_revision = "2", "1"


def upgrade() -> None:
    op.add_column("investigations", Column("repeats", Text))
    op.add_column("investigations", Column("superseded_by", Text))
    op.add_column("investigations", Column("rechecks", Integer, nullable=False, server_default="0"))
    op.add_column("investigations", Column("rechecked_at", Double))
    op.create_index("investigations_by_successor", "investigations", ["superseded_by"])
    op.add_column("alerts", Column("is_explained", Boolean, nullable=False, server_default=false()))
    op.drop_column("alerts", "retries")  # it counted towards a limit of two, and there is none now
    op.create_table("readiness", Column("filler", Text, nullable=False))
