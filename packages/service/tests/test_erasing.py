"""People's names leave every file of the database while the service still runs."""

import sqlite3
import subprocess
from contextlib import closing

import pytest

from support.agents import state_dir
from support.service import OUTAGE, alert, in_process_service, until

pytestmark = pytest.mark.anyio


def holds_the_name():
    # By another process: closing a file here would drop the locks that SQLite holds on it.
    return subprocess.run(["grep", "-q", "Quill", *state_dir().glob("service.db*")]).returncode == 0


async def test_when_an_investigation_ends_or_fails():
    async with in_process_service(leads=False) as api:
        ids = [await api.ask(f"{OUTAGE}.\nCustomer: Ada Quill\n" + "No Wi-Fi. " * 90 * n) for n in range(12)]
        assert holds_the_name()
        for id in ids[:3]:
            await api.run(id)
        for id in ids[3:]:
            api.service.jobs.fail(id)
        assert not holds_the_name()


async def test_when_an_alert_is_resolved_and_a_backup_that_was_reading_has_ended():
    named = {"annotations": {"summary": "Reported by ada.Quill@example.org"}}
    async with in_process_service() as api:
        await api.ended(*await api.fire(alert() | named))
        with closing(sqlite3.connect(state_dir() / "service.db")) as backup:
            backup.execute("BEGIN").execute("SELECT * FROM alerts").fetchall()
            await api.fire(alert(status="resolved"))
            assert (await api.ended(await api.ask()))["state"] == "done"
            assert holds_the_name()
        await until(lambda: not holds_the_name(), 20)
