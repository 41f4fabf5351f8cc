"""A full disk, a clock that steps back, and a flood of alerts."""

import asyncio
import threading

import pytest
from sqlalchemy import event

from netops_lab.loopback import Response
from netops_service import storms
from netops_service.tables import alerts, outbox
from support.faults.disk import SmallDisk, can_mount
from support.real.machine import wait_until
from support.service import (
    ALERTMANAGER,
    ASK,
    OUTAGE,
    Process,
    Receiver,
    alert,
    in_process_service,
    turn_back,
    until,
)

pytestmark = pytest.mark.anyio


@pytest.mark.slow
@pytest.mark.skipif(not can_mount(), reason="it needs a mount namespace")
def test_on_a_full_disk_it_is_not_ready_until_there_is_room_again(home):
    with SmallDisk(home / "disk") as disk:
        env = {"XDG_STATE_HOME": str(home / "disk")}
        with Process("serve", "--port", "0", env=env, inside=disk.inside) as service:
            assert service.http.get("/readyz").status_code == 200
            disk.fill(0)
            assert [service.http.get(path).status_code for path in ("/readyz", "/healthz", ASK)] == [
                503,
                200,
                200,
            ]
            assert "netops_store_up 0.0" in service.http.get("/metrics").text
            (disk.path / "ballast").unlink()
            wait_until(lambda: service.http.get("/readyz").is_success, "/readyz")
            assert service.ended(service.ask())["state"] == "done"


async def test_it_is_not_ready_while_the_database_can_be_read_but_has_no_room_for_a_request():
    async with in_process_service(leads=False) as api:
        engine = api.service.database._engine

        def fill_the_disk(connection, *_):
            connection.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on ENOSPC

        assert (await api.get("/readyz")).status_code == 200
        event.listen(engine, "checkout", fill_the_disk)
        assert (await api.post(ASK, json={"question": "Wi-Fi is down. " * 2000})).status_code == 503
        assert [(await api.get("/readyz")).status_code for _ in range(2)] == [503, 503]
        event.remove(engine, "checkout", fill_the_disk)
        engine.dispose()
        assert (await api.get("/readyz")).status_code == 200


async def test_after_the_clock_steps_back_all_that_was_accepted_is_run_and_sent():
    with Receiver() as hook:
        own = {"notify": [{"url": hook.url}], "gather_s": 2}
        async with in_process_service(leads=False, **own) as api:
            unsent, refused, cut_off, crashed = [await api.ask() for _ in range(4)]
            for id in (unsent, refused):
                await api.run(id)
            with api.service.database.writing() as connection:
                connection.execute(
                    outbox.update().where(outbox.c.investigation_id == refused), {"attempts": 3}
                )
            for id in (cut_off, crashed):
                api.service.jobs.begin(id)
            api.service.jobs.put_back(crashed, "a crash", wait_s=60)
            queued = [await api.ask(), await api.ask(since="20m", until="5m"), *await api.fire(alert())]
            turn_back(api, -180)
        async with in_process_service(**own):
            await until(lambda: len(hook.bodies) == 7, 20)
    assert {body["id"]: body["status"] for body in hook.bodies} == dict.fromkeys(
        [unsent, refused, cut_off, crashed, *queued], "diagnosed"
    )


async def test_after_the_clock_steps_back_a_storm_has_room_and_its_alerts_are_rechecked():
    async with in_process_service(leads=False, intercept=lambda _: Response(403, b"")) as api:
        ids = [(await api.run(*await api.fire(alert(name=f"Kind{n}"))))["id"] for n in range(3)]
        turn_back(api, -180)
        with api.service.database.writing() as connection:
            connection.execute(alerts.update().values(starts_at=alerts.c.starts_at + 180 * 60))
        (new,) = await api.fire(alert("ap-gym"))
        assert new not in ids
        rechecks = api.service.rechecks.queue_those_due()
        await api.service.investigator.attempt(rechecks[0])
        assert (len(rechecks), api.service.rechecks.queue_those_due()) == (3, [])


async def test_a_wait_is_kept_while_the_clock_runs_true():
    async with in_process_service(leads=False, gather_s=600) as api:
        await api.fire(alert())
        api.service.jobs.begin(crashed := await api.ask())
        api.service.jobs.put_back(crashed, "a crash", wait_s=60)
        assert api.service.jobs.unfinished() == []
        turn_back(api, 10)
        assert len(api.service.jobs.unfinished()) == 2


async def test_other_requests_are_stored_in_the_middle_of_a_large_batch(monkeypatch):
    is_midway, go, describe = threading.Event(), threading.Event(), storms.described

    def held_midway(alert, masking):
        if alert.device == "ap-25":
            is_midway.set()
            go.wait(20)
        return describe(alert, masking)

    monkeypatch.setattr(storms, "described", held_midway)
    async with in_process_service(leads=False) as api:
        batch = asyncio.create_task(api.fire(*(alert(f"ap-{n}", site=f"Site {n % 30}") for n in range(300))))
        await until(is_midway.is_set)
        await api.ask()
        await api.fire(alert())
        go.set()
        assert len(await batch) == 30
        sites = [item["site"] for item in (await api.get(ASK)).json()["items"]]
    assert 0 < sites.index("Oak Court") < 30


async def test_the_statements_for_a_storm_do_not_grow_with_its_alerts():
    async with in_process_service(leads=False) as api:
        statements = []
        event.listen(
            api.service.database._engine, "before_cursor_execute", lambda *each: statements.append(each)
        )
        for status in ("firing", "resolved"):
            (id,) = await api.fire(*(alert(f"ap-{n}", status=status) for n in range(200)))
        assert (len(statements) < 40, (await api.read(id))["alerts"]) == (True, 200)


async def test_alerts_that_fill_the_queue_neither_refuse_a_question_nor_go_before_it():
    async with in_process_service(leads=False, max_queue=3) as api:
        flood = [alert(site=f"Site {n}") for n in range(5)]
        assert (await api.post(ALERTMANAGER, json={"alerts": flood})).status_code == 429
        ids = [await api.ask() for _ in range(3)]
        assert api.service.jobs.due(3, but=[], are_retries=False) == ids
        assert (await api.post(ASK, json={"question": OUTAGE})).status_code == 429


async def test_what_follows_a_refusal_in_a_batch_is_still_taken_if_it_needs_no_room():
    async with in_process_service(leads=False, max_queue=2) as api:
        (old,) = await api.fire(alert(site="Elm Row"))
        turn_back(api, 60)
        (recent,) = await api.fire(alert())
        batch = [alert(site=f"Site {n}") for n in range(40)]
        batch += [alert(site="Elm Row", status="resolved"), alert("ap-201")]
        assert (await api.post(ALERTMANAGER, json={"alerts": batch})).status_code == 429
        assert (bool((await api.read(old))["closed_at"]), (await api.read(recent))["alerts"]) == (True, 2)
        assert 'netops_alerts_total{outcome="refused"} 40.0' in (await api.get("/metrics")).text
