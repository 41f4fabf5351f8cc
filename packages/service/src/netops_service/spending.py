"""The day's spend on models, which `serve`, its workers and `mcp` share through the database."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, select

from netops_service.database import Database
from netops_service.tables import spend


@dataclass(frozen=True)
class SetAside:
    day: str
    dollars: float


def today() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d}"


class Spending:
    """Every method raises StoreError."""

    def __init__(self, database: Database, per_day_usd: float) -> None:
        self._database, self._per_day_usd = database, per_day_usd

    def set_aside(self, wanted_usd: float) -> SetAside:
        """Before the run, so that runs at once cannot pass the limit. It may be less than was wanted."""
        day = today()
        with self._database.writing() as connection:
            spend.create(connection, checkfirst=True)  # `mcp` runs no migration, and needs no other table
            spent = connection.scalar(select(spend.c.usd).where(spend.c.day == day)) or 0
            dollars = max(0.0, min(wanted_usd, round(self._per_day_usd - spent, 8)))
            _charge(connection, day, dollars)
        return SetAside(day, dollars)

    def settle(self, held: SetAside, spent_usd: float) -> None:
        with self._database.writing() as connection:
            _charge(connection, held.day, spent_usd - held.dollars)


def _charge(connection: Connection, day: str, usd: float) -> None:
    more = spend.update().where(spend.c.day == day).values(usd=spend.c.usd + usd)
    if usd and not connection.execute(more).rowcount:
        connection.execute(spend.insert(), {"day": day, "usd": usd})
