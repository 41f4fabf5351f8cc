"""Whether a request could be stored now. A full database can still be read, so only a write shows it."""

import secrets
import shutil
import time

from netops_service.database import Database
from netops_service.errors import StoreError
from netops_service.tables import readiness

# What a long ticket takes.
_ROOM_BYTES = 256 * 1024
# Anyone may ask, and must not be able to keep the disk busy.
_HOLDS_FOR_S = 1


class Readiness:
    def __init__(self, database: Database) -> None:
        self._database, self._holds_until = database, 0.0

    def check(self) -> None:
        """Raises StoreError."""
        database = self._database
        # SQLite writes over its own spare pages for a while after the disk has filled.
        if database.file and database.file.exists() and shutil.disk_usage(database.file).free < _ROOM_BYTES:
            raise StoreError(f"the disk of {database.file} is full")
        if time.monotonic() < self._holds_until and not database.has_failed:
            return
        # One page may fit where a request did not. Random, so that PostgreSQL cannot compress it.
        filler = secrets.token_hex(_ROOM_BYTES // 2 if database.has_failed else 8)
        database.has_failed = False
        with database.writing() as connection:
            connection.execute(readiness.delete())
            connection.execute(readiness.insert(), {"filler": filler})
        self._holds_until = time.monotonic() + _HOLDS_FOR_S
