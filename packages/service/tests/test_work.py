import asyncio
import itertools
import sqlite3
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from netops_llm.scripted import ScriptedModel
from netops_service import dispatcher
from netops_service.database import Database
from netops_service.tables import metadata, spend
from netops_types import UsageError
from support.agents import GIVE_UP, records, state_dir
from support.service import ASK, HeldModel, in_process_service, until

pytestmark = pytest.mark.anyio
# A turn of the scripted model costs 10 cents.
PRICED = {"prices": {"scripted": {"input": 0, "output": 1000}}, "llm": {"max_tokens": 100}}


def test_the_migrations_make_todays_tables_and_a_later_format_is_refused(home):
    database = Database(None, home / "service.db")
    database.migrate()
    database.migrate()
    with database.writing() as connection:
        but_the_search_index = {"include_name": lambda name, *_: not (name or "").startswith("search")}
        assert (
            compare_metadata(MigrationContext.configure(connection, opts=but_the_search_index), metadata)
            == []
        )
        connection.exec_driver_sql("update alembic_version set version_num = '999'")
    assert (home / "service.db").stat().st_mode & 0o777 == 0o600
    with pytest.raises(UsageError, match="a later netops-agent"):
        database.migrate()


@pytest.mark.slow
async def test_no_more_run_at_once_than_the_limit_and_progress_shows_meanwhile():
    model = HeldModel()
    async with in_process_service(model=model, concurrency=2) as api:
        ids = [await api.ask() for _ in range(5)]
        await until(lambda: model.waiting == 2 and len(api.service.archive.progress(ids[1])[2]) > 1)
        assert [(await api.read(id))["state"] for id in ids] == ["running"] * 2 + ["queued"] * 3
        model.go.set()
        assert {(await api.ended(id))["state"] for id in ids} == {"done"}
    assert model.most == 2


@pytest.mark.slow
async def test_one_that_keeps_crashing_fails_and_blocks_no_other():
    def turn(request):
        if "poison" in request.messages[0].text:
            raise RuntimeError("password=planted-77")
        return [GIVE_UP]

    async with in_process_service(
        model=ScriptedModel(itertools.repeat(turn)), concurrency=1, max_attempts=2
    ) as api:
        bad, good = await api.ask("poison"), await api.ask()
        failed, done = await api.ended(bad), await api.ended(good)
    assert (failed["state"], failed["attempts"], failed["preliminary"]) == ("failed", 2, False)
    assert (failed["diagnosis"]["answered_by"], "This is their answer" in failed["note"]) == (
        "playbook",
        True,
    )
    assert failed["error"].startswith("RuntimeError: password=[masked-")
    assert (done["state"], done["finished_at"] < failed["finished_at"]) == ("done", True)


async def test_what_was_running_at_a_crash_goes_again_one_at_a_time_until_its_attempts_are_spent():
    async with in_process_service(leads=False) as api:
        ids = [await api.ask() for _ in range(3)]
        for id in (*ids, ids[0]):
            api.service.jobs.begin(id)
    model = HeldModel()
    async with in_process_service(model=model, max_attempts=2) as api:
        await until(lambda: model.waiting)
        fresh = await api.ask()
        await until(lambda: model.waiting == 2)
        assert [(await api.read(id))["state"] for id in (*ids, fresh)] == [
            "failed",
            "running",
            "queued",
            "running",
        ]
        model.go.set()
        assert [(await api.ended(id))["attempts"] for id in ids] == [2, 2, 2]


async def test_a_shutdown_costs_no_attempt_and_no_dollars(monkeypatch):
    monkeypatch.setattr(dispatcher, "GRACE_S", 0)
    model = HeldModel()
    async with in_process_service(PRICED, model=model) as api:
        id = await api.ask()
        await until(lambda: model.waiting)
    async with in_process_service() as api:
        found = await api.ended(id)
        assert "netops_spend_today_usd 0.0" in (await api.get("/metrics")).text
    assert (found["attempts"], found["diagnosis"]["error"]) == (1, None)
    assert not [note for note in found["diagnosis"]["notes"] if "was blamed" in note]
    assert [path.stem for path in (state_dir() / "runs").iterdir()] == [id]


async def test_a_run_that_passes_its_deadline_gives_what_it_has():
    async with in_process_service(model=HeldModel(), timeout_s=0.01) as api:
        found = await api.ended(await api.ask())
    assert (found["state"], found["diagnosis"]["error"]) == ("done", "interrupted")


async def test_only_one_process_leads_and_another_takes_over(home):
    first, second = (Database(None, home / "service.db") for _ in range(2))
    assert (first.lead(), second.lead(), first.lead()) == (True, False, True)
    first.close()
    assert second.lead()
    second.close()


async def test_past_the_days_spend_the_playbooks_answer_also_after_a_restart():
    settings = PRICED | {"context": {"prefetch": False}}
    found = []
    for _ in range(2):
        model = ScriptedModel(itertools.repeat([GIVE_UP]))
        async with in_process_service(settings, leads=False, model=model, max_cost_usd_per_day=0.25) as api:
            found += [await api.run(await api.ask()) for _ in range(2)]
    assert [
        (each["diagnosis"]["backend"], each["diagnosis"]["answered_by"], bool(each["note"])) for each in found
    ] == [
        ("scripted", "model", False),
        ("scripted", "model", False),
        ("scripted", "playbook", True),
        ("playbook", "playbook", True),
    ]
    assert found[2]["diagnosis"]["root_cause"]["entities"] == ["sw-2"]
    async with in_process_service(settings, leads=False, model=model, max_cost_usd_per_day=0.25) as api:
        with api.service.database.writing() as connection:
            connection.execute(spend.update().values(day="2020-01-01"))
        assert (await api.run(await api.ask()))["diagnosis"]["answered_by"] == "model"


async def test_runs_at_once_cannot_pass_the_days_spend_together():
    model = HeldModel()
    settings = PRICED | {"budget": {"max_cost_usd": 0.1}}
    async with in_process_service(settings, model=model, max_cost_usd_per_day=0.2, concurrency=6) as api:
        ids = [await api.ask() for _ in range(6)]
        await until(lambda: sum(api.service.archive.progress(id)[0] == "done" for id in ids) == 4)
        model.go.set()
        for id in ids:
            await api.ended(id)
    assert sum(record["cost_usd"] for record in records() if "terminated_by" in record) == pytest.approx(0.2)


async def test_old_investigations_are_pruned_with_all_that_is_theirs():
    async with in_process_service(leads=False, notify=[{"url": "http://127.0.0.1:9"}]) as api:
        old, waiting = await api.ask(), await api.ask()
        await api.run(old)
        assert (api.service.jobs.prune(time.time() - 60), api.service.jobs.prune(time.time())) == (0, 1)
        assert [item["id"] for item in (await api.get(ASK)).json()["items"]] == [waiting]
    tables = sqlite3.connect(state_dir() / "service.db")
    assert tables.execute(
        "select investigation_id from results union all select investigation_id from outbox"
    ).fetchall() == [(waiting,)]


async def test_keep_days_deletes_old_stored_runs_too():
    async with in_process_service(leads=False, keep_days=30) as api:
        new = state_dir() / f"runs/{(await api.run(await api.ask()))['id']}.json"
        (old := new.with_name("20200101-000000-0a0a0a0a.json")).write_text(new.read_text())
        pruning = asyncio.create_task(api.service.prune())
        await until(lambda: pruning.done() or not old.exists())
        assert (pruning.cancel(), new.exists()) == (True, True)
