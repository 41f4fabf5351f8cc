"""The service on a real PostgreSQL, alone and with a real Temporal server."""

import asyncio
import itertools
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import column, table
from temporalio.client import Client

from netops_agent_build import build_agent, load_settings
from netops_llm.scripted import ScriptedModel
from netops_service import temporal as on_temporal
from netops_service.database import Database
from netops_service.intake import Question
from netops_service.service import RunningService
from support.agents import GIVE_UP
from support.archives import (
    check_searching_and_paging,
    check_the_first_releases_feedback,
    rows_of_the_first_release,
)
from support.real.machine import free_port, wait_until
from support.real.temporal import service_database, temporal
from support.service import (
    ALERTMANAGER,
    ASK,
    OUTAGE,
    HeldModel,
    Process,
    Receiver,
    alert,
    dead_switch_variables,
    in_process_service,
    serve,
    until,
)

pytestmark = pytest.mark.real


def worker(home, env):
    """On a machine of its own: it shares no file with the others."""
    return Process("worker", env=env | {"XDG_STATE_HOME": str(home)}, ready="service.worker_started")


async def histories(address, ids):
    client = await Client.connect(address)
    found = [await client.get_workflow_handle(f"investigation-{id}").fetch_history() for id in ids]
    return [event for history in found for event in history.events]


def test_with_one_of_two_workers_killed_all_200_finish_with_one_result_each(home):
    port = free_port()
    with service_database() as (database, sql), dead_switch_variables() as fleet, Receiver() as receiver:
        env = (
            database | fleet | {"NETOPS_TEMPORAL__ADDRESS": f"127.0.0.1:{port}", "NETOPS_MASK_KEY": "ab" * 32}
        )
        own = {
            "NETOPS_TEMPORAL__HEARTBEAT_TIMEOUT_S": "6",
            "NETOPS_SERVICE__NOTIFY": f'[{{"url": "{receiver.url}"}}]',
        }
        with serve(env=env | own) as service:
            ids = [service.ask(f"{OUTAGE}. Customer: Ada Quill\npassword: planted-{n}") for n in range(200)]
            wait_until(lambda: service.events("service.temporal_unavailable"), "the warning")
            with temporal(port), worker(home / "a", env | {"NETOPS_MCP__MAX_CALLS_PER_S": "2"}) as doomed:
                wait_until(lambda: service.listed(state="running"), "the first worker to take some")
                with worker(home / "b", env | {"NETOPS_MCP__MAX_CALLS_PER_S": "1000"}):
                    doomed.kill()
                    wait_until(lambda: len(receiver.bodies) >= 200, "every result", 300)
                    events = asyncio.run(histories(env["NETOPS_TEMPORAL__ADDRESS"], ids))
            listed = service.listed()
        assert {(each["state"], each["summary"]) for each in listed} == {
            ("done", "sw-2 is down, and has cut off 4 devices.")
        }
        assert max(each["attempts"] for each in listed) == 2
        assert sorted(sql("select investigation_id from results")) == sorted(ids)
        assert sorted(body["id"] for body in receiver.bodies) == sorted(ids)
        assert sql(
            "select count(*) from investigations i, results r where id = investigation_id and i::text || run ~ 'planted|Quill'"
        ) == ["0"]
    history = b"".join(event.SerializeToString() for event in events)
    assert ids[0].encode() in history
    assert not [word for word in (b"planted", b"Quill", b"Oak Court", b"sw-2") if word in history]


@pytest.mark.anyio
async def test_temporal_retries_one_that_crashes_then_it_fails_and_blocks_no_other(monkeypatch):
    def turn(request):
        if "poison" in request.messages[0].text:
            raise RuntimeError("as sw-2 said")
        return [GIVE_UP]

    with service_database() as (database, _), temporal() as address:
        for name, value in (database | address).items():
            monkeypatch.setenv(name, value)
        settings, stop = (
            load_settings(overrides={"service": {"max_attempts": 2, "concurrency": 1}}),
            asyncio.Event(),
        )
        async with RunningService(
            settings, build_agent(settings, model=ScriptedModel(itertools.repeat(turn)))
        ) as service:
            bad, good = (service.intake.ask(Question(question=text)) for text in ("poison", "fine"))
            leading = asyncio.create_task(service.lead_when_free([]))
            working = asyncio.create_task(
                on_temporal.work(service.investigator, service.jobs, settings, stop)
            )
            await until(lambda: service.archive.get(bad).state == "failed")
            stop.set()
            leading.cancel()
            await asyncio.wait([leading, working])
            failed = service.archive.get(bad)
            assert (failed.attempts, failed.error) == (2, "RuntimeError: as sw-2 said")
            assert service.archive.get(good).state == "done"
        assert "sw-2" not in str(await histories(address["NETOPS_TEMPORAL__ADDRESS"], [bad]))


@pytest.mark.anyio
async def test_a_worker_that_is_stopped_spends_no_attempt(monkeypatch):
    monkeypatch.setattr(on_temporal, "GRACE_S", 0)
    model = HeldModel()
    with service_database() as (database, _), temporal() as address:
        for name, value in (database | address).items():
            monkeypatch.setenv(name, value)
        settings = load_settings(overrides={"service": {"max_attempts": 1}})
        async with RunningService(settings, build_agent(settings, model=model)) as service:
            id, leading = (
                service.intake.ask(Question(question="any")),
                asyncio.create_task(service.lead_when_free([])),
            )
            for has_got_far_enough in (lambda: model.waiting, lambda: service.archive.get(id).finished_at):
                stop = asyncio.Event()
                working = asyncio.create_task(
                    on_temporal.work(service.investigator, service.jobs, settings, stop)
                )
                await until(has_got_far_enough)
                stop.set()
                await working
                model.go.set()
            leading.cancel()
            await asyncio.wait([leading])
            assert (service.archive.get(id).state, service.archive.get(id).attempts) == ("done", 1)


def test_replicas_share_postgresql_ride_out_its_absence_and_take_over_from_each_other():
    with service_database() as (database, sql), dead_switch_variables() as fleet:
        with serve(env=database | fleet) as first, serve(env=database | fleet) as second:
            assert first.events("service.leading")
            (id,) = second.http.post(ALERTMANAGER, json={"alerts": [alert("ap-pool\0")]}).json()["ids"]
            assert first.http.post(ALERTMANAGER, json={"alerts": [alert("ap-201")]}).json() == {"ids": [id]}
            assert second.ended(id)["diagnosis"]["root_cause"]["entities"] == ["sw-2"]
            assert not second.events("service.investigation_done")
            assert [each["id"] for each in first.listed(q="SW-2", site="oak")] == [id]

            sql("alter database netops allow_connections false", "postgres")
            sql("select pg_terminate_backend(pid) from pg_stat_activity where datname = 'netops'", "postgres")
            replies = [
                first.http.post(ASK, json={"question": OUTAGE}),
                *map(first.http.get, ("/readyz", "/", "/healthz")),
            ]
            assert [reply.status_code for reply in replies] == [503, 503, 503, 200]
            assert "netops_store_up 0.0" in first.http.get("/metrics").text
            sql("alter database netops allow_connections true", "postgres")

            id = first.ended(first.ask())["id"]
            leader, other = (
                (first, second)
                if wait_until(lambda: id in first.said + second.said, "its log") and id in first.said
                else (second, first)
            )
            leader.kill()
            assert other.ended(other.ask())["state"] == "done"
        assert sql("select count(*) from results") == ["3"]


@pytest.mark.anyio
async def test_a_worker_whose_model_hangs_answers_the_queue_by_the_playbooks(monkeypatch):
    model = HeldModel()
    with service_database() as (database, _), temporal() as address, Receiver() as hook:
        for name, value in (database | address).items():
            monkeypatch.setenv(name, value)
        async with in_process_service(model=model, concurrency=1, notify=[{"url": hook.url}]) as api:
            service, stop = api.service, asyncio.Event()
            working = asyncio.create_task(
                on_temporal.work(service.investigator, service.jobs, service.settings, stop)
            )
            ids = [await api.ask() for _ in range(3)]
            await until(lambda: len(hook.bodies) == 3)
            model.go.set()
            await until(lambda: len(hook.bodies) == 6)
            stop.set()
            await working
    assert sorted((body["id"], body["diagnosis"]["answered_by"]) for body in hook.bodies) == sorted(
        itertools.product(ids, ("playbook", "model"))
    )


def in_the_first_format(database, monkeypatch, rows=()):
    monkeypatch.setenv(*next(iter(database.items())))
    with monkeypatch.context() as first_format, closing(Database(*database.values(), Path())) as old:
        first_format.setattr(command, "upgrade", lambda config, _, to=command.upgrade: to(config, "1"))
        old.migrate()
        with old.writing() as connection:
            for name in rows:
                connection.execute(table(name, *map(column, rows[name][0])).insert(), rows[name])


@pytest.mark.anyio
async def test_postgresql_keeps_the_first_releases_feedback(monkeypatch):
    with service_database() as (database, _):
        in_the_first_format(database, monkeypatch, rows_of_the_first_release())
        async with in_process_service(leads=False) as api:
            await check_the_first_releases_feedback(api)


@pytest.mark.anyio
@pytest.mark.parametrize("may_add_extensions", [True, False])
async def test_postgresql_is_searched_as_sqlite_is(monkeypatch, may_add_extensions):
    with service_database() as (database, sql):
        ((variable, url),) = database.items()
        monkeypatch.setattr("netops_service.search._MAX_WALKED", 2)  # so that the index has to find the rest
        sql("create user plain; grant create on schema public to plain")
        monkeypatch.setenv(variable, url if may_add_extensions else url.replace("postgres@", "plain@"))
        async with in_process_service(leads=False) as api:
            await check_searching_and_paging(api)
            assert "Ash Way" in (await api.get("/")).text
        assert (
            bool(sql("select 1 from pg_indexes where indexname = 'search_by_trigram'")) == may_add_extensions
        )


@pytest.mark.anyio
async def test_postgresql_in_the_first_format_is_migrated_and_its_firing_alert_is_rechecked(monkeypatch):
    with service_database() as (database, sql):
        in_the_first_format(database, monkeypatch)
        sql(
            "insert into investigations (id, state, source, question, alerts, attempts, created_at, due_at, "
            "finished_at, status, extent) values ('old', 'done', 'zabbix', 'AP down', 1, 1, 1, 1, 2, "
            "'no_fault_found', '[]'); insert into alerts values ('a', 'old', 'APDown', '', 'Oak Court', "
            "'ap-pool', extract(epoch from now()), false, 0)"
        )
        async with in_process_service() as api:
            new = await until(lambda: api.service.archive.get("old").superseded_by)
            assert (await api.ended(new))["diagnosis"]["root_cause"]["entities"] == ["sw-2"]
            assert (await api.get("/readyz")).status_code == 200
            sql("alter database netops set default_transaction_read_only = on", "postgres")
            sql("select pg_terminate_backend(pid) from pg_stat_activity where datname = 'netops'", "postgres")
            await asyncio.sleep(1)  # for which the last check holds
            assert [(await api.get(path)).status_code for path in ("/readyz", ASK)] == [503, 200]
