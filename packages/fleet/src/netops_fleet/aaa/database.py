"""FreeRADIUS's SQL tables, on a connection that cannot write.

`radpostauth.pass` is the password as it was typed. It is not declared here, so nothing can select it.
"""

import asyncio
import socket
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import (
    ColumnElement,
    Engine,
    Executable,
    and_,
    column,
    create_engine,
    func,
    inspect,
    or_,
    table,
)
from sqlalchemy.engine import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchTableError

from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.network_errors import unreachable
from netops_fleet.kit.permits import System
from netops_fleet.kit.rows import Row, iso_time, moment
from netops_formats.files import user_path
from netops_text.plain import one_line

_ATTRIBUTE = ("attribute", "op", "value")
_COLUMNS = {
    "radpostauth": ("username", "reply", "authdate", "callingstationid"),
    "radacct": (
        *(
            "username",
            "nasipaddress",
            "acctstarttime",
            "acctupdatetime",
            "acctstoptime",
            "acctterminatecause",
        ),
        *("framedipaddress", "callingstationid", "calledstationid", "acctinputoctets", "acctoutputoctets"),
    ),
    "radcheck": ("username", *_ATTRIBUTE),
    "radreply": ("username", *_ATTRIBUTE),
    "radusergroup": ("username", "groupname", "priority"),
    "radgroupcheck": ("groupname", *_ATTRIBUTE),
    "radgroupreply": ("groupname", *_ATTRIBUTE),
    "nas": ("nasname", "shortname", "secret"),
}
AUTH, ACCOUNTING, CHECKS, REPLIES, MEMBERS, GROUP_CHECKS, GROUP_REPLIES, NAS = (
    table(name, *map(column, columns)) for name, columns in _COLUMNS.items()
)
_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
}
_SETTING = "AAA_DATABASE_URL"


@dataclass(frozen=True)
class _Select:
    writes: bool = False


SELECT = _Select()


class Radius(System):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        try:
            zone = environment.get("TIMEZONE")
            self.zone = ZoneInfo(zone.strip()) if zone else None
        except (KeyError, OSError, ValueError):
            raise FleetError("AAA_TIMEZONE is no time zone. Write it as Europe/Berlin.") from None
        try:
            self._url = make_url(environment.require("DATABASE_URL").strip())
            self._engine = _engine(self._url, int(environment.timeout_s) or 1)
        except (ArgumentError, ValueError):
            raise FleetError(f"{_SETTING} is not a URL. Write it as postgresql://user@host/radius.") from None

    async def rows(self, statement: Executable) -> list[Row]:
        def run() -> list[Row]:
            with self._engine.connect() as connection:
                return [dict(row) for row in connection.execute(statement).mappings()]

        found: list[Row] = await self._in_thread(run)
        return found

    async def records_macs(self) -> bool:
        """Only newer schemas keep the caller's MAC with each login."""
        columns = await self._in_thread(lambda: inspect(self._engine).get_columns("radpostauth"))
        return any(found["name"].lower() == "callingstationid" for found in columns)

    def at_least(self, field: ColumnElement[Any], time: datetime) -> ColumnElement[bool]:
        """PostgreSQL keeps zones. MySQL keeps local times. SQLite keeps either local text or epoch seconds."""
        local = time.astimezone(self.zone).replace(tzinfo=None)
        if self._engine.name != "sqlite":
            return field >= (time if self._engine.name == "postgresql" else local)
        is_text = func.typeof(field) == "text"
        return or_(and_(is_text, field >= local.isoformat(" ")), and_(~is_text, field >= time.timestamp()))

    def between(self, field: ColumnElement[Any], window: tuple[datetime, datetime]) -> ColumnElement[bool]:
        return and_(self.at_least(field, window[0]), ~self.at_least(field, window[1]))

    def time(self, value: object) -> datetime | None:
        return moment(value) if isinstance(value, int | float) else iso_time(value, self.zone)

    async def aclose(self) -> None:
        self._engine.dispose()

    async def _in_thread(self, work: Any) -> Any:
        self.check(SELECT)
        try:
            return await asyncio.wait_for(asyncio.to_thread(work), self.environment.timeout_s)
        except TimeoutError:
            raise FleetError(
                f"The RADIUS database timed out after {self.environment.timeout_s:g} s."
            ) from None
        except NoSuchTableError as error:
            raise FleetError(self._explain(f"no such table: {error}")) from None
        except DBAPIError as error:
            raise FleetError(self._explain(one_line(str(error.orig), 300))) from None

    def _explain(self, said: str) -> str:
        where, words = f"the RADIUS database at {self._url.host or self._url.database}", said.lower()
        if any(
            sign in words for sign in ("resolve host", "translate host", "name or service", "name resolution")
        ):
            return str(unreachable(where, socket.gaierror(), _SETTING))
        if "connection refused" in words:
            return str(unreachable(where, ConnectionRefusedError(), _SETTING))
        if "certificate" in words:
            return (
                f"The TLS certificate of {where} is not trusted. Name its CA in {_SETTING}. It said: {said}"
            )
        if any(sign in words for sign in ("authentication failed", "access denied for user", 'role "')):
            return (
                f"{where[0].upper()}{where[1:]} refused the login. Check the user and password in {_SETTING}."
            )
        if "permission denied" in words or "command denied" in words:
            return f"The account lacks the permission for this. Grant it SELECT. It said: {said}"
        return f"Cannot read {where}: {said}"


def _engine(url: URL, timeout_s: int) -> Engine:
    backend = url.get_backend_name()
    if "@" in f"{url.host}{url.database if url.host else ''}":  # the rest of a password, taken for a host
        raise FleetError(f"{_SETTING} has a second @. In a password, write it as %40.")
    if backend == "sqlite":
        file = user_path(url.database or "").absolute()
        return create_engine(
            url.set(database=file.as_uri(), query={"mode": "ro", "uri": "true"}),
            connect_args={"timeout": timeout_s},
        )
    if backend not in _DRIVERS:
        raise FleetError(f"{_SETTING} must begin with postgresql://, mysql:// or sqlite:///.")
    options: dict[str, object] = (
        {"options": f"-c default_transaction_read_only=on -c statement_timeout={timeout_s}s"}
        if backend.startswith("postgres")
        else {"init_command": "SET SESSION TRANSACTION READ ONLY", "read_timeout": timeout_s}
    )
    return create_engine(
        url.set(drivername=_DRIVERS[backend]),
        connect_args=options | {"connect_timeout": min(5, timeout_s)},
        pool_pre_ping=True,
    )
