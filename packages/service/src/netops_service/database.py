"""SQLite or PostgreSQL behind one door: transactions, migrations, and the lock that picks a leader."""

import fcntl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from netops_formats.files import user_path
from netops_service.errors import StoreError
from netops_text.plain import one_line
from netops_types import UsageError

_SETTING = StoreError.setting
_WAIT_S = 10
_WRITER_LOCK, _LEADER_LOCK = 0x6E65746F7001, 0x6E65746F7002


class Database:
    def __init__(self, url: str | None, default_file: Path) -> None:
        """It connects when it is first used. Raises UsageError."""
        parsed = _parsed(url) if url else URL.create("sqlite", database=str(default_file))
        is_sqlite = parsed.get_backend_name() == "sqlite"
        self.file = user_path(parsed.database or "").absolute() if is_sqlite else None
        self._engine = _sqlite(self.file) if self.file else _postgres(parsed)
        self._writer = threading.Lock()  # SQLite's own waiting sleeps, and is not fair
        self._lead: BinaryIO | Connection | None = None
        self.has_failed = False
        """A write has, since whoever asks last cleared this."""

    def close(self) -> None:
        self.resign()
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Raises StoreError."""
        with _as_store_error(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One at a time over all processes, so that what is read in it stays true. Raises StoreError."""
        if not self._writer.acquire(timeout=_WAIT_S):
            raise StoreError("the database does not answer")
        try:
            if self.file and not self.file.exists():  # SQLite would go on writing to the deleted file
                raise StoreError(f"{self.file} is gone")
            with self.reading() as connection:
                connection.exec_driver_sql(
                    "BEGIN IMMEDIATE" if self.file else f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
                )
                yield connection
                connection.commit()
        except StoreError:
            self.has_failed = True
            raise
        finally:
            self._writer.release()

    def empty_the_log(self) -> None:
        """SQLite's write-ahead log keeps each page as it was, and so what has since been erased.

        It gives way to a long reader, such as a backup, so call it again later.
        """
        if not (self.file and self._writer.acquire(timeout=_WAIT_S)):
            return
        try:
            with suppress(StoreError, FileNotFoundError):
                if Path(f"{self.file.resolve()}-wal").stat().st_size:
                    with self.reading() as connection:
                        _checkpoint(connection)
        finally:
            self._writer.release()

    def migrate(self) -> None:
        """All steps or none. Raises StoreError and UsageError."""
        # Here, since `mcp` uses this class without the serve extra.
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        config.set_main_option("script_location", f"{__package__}:migrations")
        with self.writing() as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise UsageError(
                    f"{_SETTING}: a later netops-agent, or another program, made this database."
                ) from None

    def lead(self) -> bool:
        """Try for the lock that one process holds at a time. It is freed however its holder ends."""
        try:
            with _as_store_error():
                self._lead = self._lead or (self._lock_file() if self.file else self._lock_session())
        except (OSError, StoreError):
            self.resign()
        return self._lead is not None

    def still_leads(self) -> bool:
        try:
            if isinstance(self._lead, Connection):
                self._lead.exec_driver_sql("SELECT 1")
        except exc.SQLAlchemyError:
            self.resign()
        return self._lead is not None

    def resign(self) -> None:
        lead, self._lead = self._lead, None
        if isinstance(lead, Connection):
            lead.invalidate()  # back in the pool, it would keep the lock
        if lead is not None:
            lead.close()

    def _lock_file(self) -> BinaryIO | None:
        file = Path(f"{self.file}.lock").open("ab")  # noqa: SIM115 - held until resign
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return file
        file.close()
        return None

    def _lock_session(self) -> Connection | None:
        self._lead = session = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        if not session.exec_driver_sql(f"SELECT pg_try_advisory_lock({_LEADER_LOCK})").scalar():
            session.close()
            return None
        # A leader whose machine has vanished closes no socket.
        session.exec_driver_sql("SET idle_session_timeout = '30s'")
        return session


def _checkpoint(connection: Connection) -> None:
    connection.exec_driver_sql("PRAGMA busy_timeout = 100")  # writers wait for as long as this does
    try:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {_WAIT_S * 1000}")


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except (exc.DataError, exc.IntegrityError):
        raise  # our own mistake, which waiting will not fix
    except exc.DBAPIError as error:
        raise StoreError(one_line(str(error.orig), 300)) from None
    except exc.TimeoutError:
        raise StoreError("the database does not answer") from None


def _parsed(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        parsed = URL.create("unknown")
    backend = parsed.get_backend_name()
    if backend not in ("sqlite", "postgres", "postgresql"):
        raise UsageError(f"{_SETTING} must be postgresql://user:password@host/name or sqlite:///file.")
    if backend == "sqlite" and parsed.database in (None, "", ":memory:"):
        raise UsageError(f"{_SETTING} must name a file, since requests have to outlive the process.")
    if parsed.host and "@" in f"{parsed.host}{parsed.database}":  # the rest of a password, taken for a host
        raise UsageError(f"{_SETTING} has a second @. In a password, write it as %40.")
    return parsed


def _sqlite(file: Path) -> Engine:
    try:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not file.exists():
            file.touch(mode=0o600)
    except OSError as error:
        raise UsageError(f"{_SETTING}: {file} cannot be written: {error.strerror}.") from None
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": _WAIT_S, "isolation_level": None},  # we begin transactions ourselves
        pool_timeout=_WAIT_S,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        # FULL: a 202 must survive a power cut too. secure_delete: an erased ticket leaves no copy.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres(url: URL) -> Engine:
    # A server that hangs, or a peer that froze inside a transaction, must become an error.
    waits = {
        "connect_timeout": "5",
        "tcp_user_timeout": f"{_WAIT_S}000",
        "keepalives_idle": "5",
        "options": f"-c lock_timeout={_WAIT_S}s -c idle_in_transaction_session_timeout=30s",
    }
    return create_engine(
        url.set(drivername="postgresql+psycopg", query={**waits, **url.query}),
        pool_pre_ping=True,
        pool_timeout=_WAIT_S,
        hide_parameters=True,
    )
