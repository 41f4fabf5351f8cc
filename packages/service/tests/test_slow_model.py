"""The playbooks' answer never waits for a model, and a model that keeps failing is left alone."""

import asyncio
import json

import pytest

from netops_llm.scripted import ScriptedModel
from netops_service import breaker
from netops_types.errors import ModelError
from support.agents import GIVE_UP, state_dir
from support.service import ASK, HeldModel, Receiver, alert, in_process_service, until

pytestmark = pytest.mark.anyio


class FailingModel(ScriptedModel):
    def __init__(self):
        super().__init__([[GIVE_UP]] * 10)
        self.is_down, self.calls = True, 0

    async def complete(self, request):
        self.calls += 1
        if self.is_down:
            raise ModelError("it is failing, even after retries")
        return await super().complete(request)


async def test_the_playbooks_answer_is_shown_and_sent_at_once_also_from_the_queue_and_then_updated():
    model = HeldModel()
    with Receiver() as hook, Receiver() as slack:
        notify = [{"url": hook.url}, {"kind": "slack", "url": slack.url}]
        async with in_process_service(model=model, concurrency=1, notify=notify) as api:
            ids = [await api.ask() for _ in range(3)]
            await until(lambda: len(hook.bodies) == len(slack.bodies) == 3, 20)
            found = [await api.read(id) for id in ids]
            assert [(each["state"], each["preliminary"]) for each in found] == [
                ("running", True),
                ("queued", True),
                ("queued", True),
            ]
            assert [each["diagnosis"]["root_cause"]["entities"] for each in found + hook.bodies] == [
                ["sw-2"]
            ] * 6
            assert all(
                "sw-2 is down" in each["text"] and "will follow" in each["text"] for each in slack.bodies
            )
            page = (await api.get(f"/investigations/{ids[2]}")).text
            assert ("sw-2 is down" in page, "will follow" in page, "Was it right" in page) == (
                True,
                True,
                False,
            )
            assert (await api.post(f"{ASK}/{ids[0]}/feedback", json={"verdict": "right"})).status_code == 409

            model.go.set()
            await until(lambda: len(hook.bodies) == len(slack.bodies) == 6, 20)
            while "netops_outbox_pending 0.0" not in (await api.get("/metrics")).text:
                await asyncio.sleep(0.01)
            found = [await api.read(id) for id in ids]
    ends = {
        (each["state"], each["preliminary"], each["diagnosis"]["answered_by"])
        for each in found + hook.bodies[3:]
    }
    assert (ends, model.most) == ({("done", False, "model")}, 1)
    keys = [request.headers["idempotency-key"] for request in hook.requests]
    assert (len(set(keys)), keys[3:]) == (6, ids)
    stored = [json.loads((state_dir() / f"runs/{id}.json").read_text())["diagnosis"] for id in ids]
    assert stored == [each["diagnosis"] for each in found]


@pytest.mark.slow
async def test_the_stream_tells_of_the_early_answer():
    model = HeldModel()
    async with in_process_service(model=model) as api:
        id = await api.ask()
        stream = asyncio.create_task(api.get(f"{ASK}/{id}/events"))
        await until(lambda: api.service.archive.get(id).diagnosis, 20)
        await asyncio.sleep(1)
        model.go.set()
        events = (await stream).text
    assert events.index('event: preliminary\ndata: {"summary": "sw-2 is down') < events.index('"done"')


async def test_a_later_fault_does_not_join_a_queued_one_that_the_playbooks_have_answered():
    async with in_process_service(model=(model := HeldModel()), concurrency=1) as api:
        await api.ask()
        (id,) = await api.fire(alert())
        await until(lambda: api.service.archive.get(id).diagnosis, 20)
        assert await api.fire(alert("ap-201", name="NoSnmp")) == [id]
        assert await api.fire(alert("ap-lobby", name="Hot")) != [id]
        model.go.set()


@pytest.mark.slow
async def test_a_model_that_keeps_failing_is_left_alone_for_longer_each_time_until_it_works(monkeypatch):
    model, now = FailingModel(), [0]
    monkeypatch.setattr(breaker, "monotonic", lambda: now[0])
    async with in_process_service(leads=False, model=model) as api:

        async def calls_after(seconds, runs):
            now[0] += seconds
            before = model.calls
            found[:] = [await api.run(await api.ask()) for _ in range(runs)]
            return model.calls - before

        found = []
        assert await calls_after(0, 4) == 3
        assert (found[-1]["status"], "was not asked" in found[-1]["note"]) == ("diagnosed", True)
        assert [await calls_after(60, 2), await calls_after(60, 1)] == [1, 0]
        model.is_down = False
        assert await calls_after(60, 2) == 2
        assert (found[-1]["diagnosis"]["answered_by"], found[-1]["note"]) == ("model", None)


async def test_a_model_that_hangs_past_the_deadline_counts_as_failing():
    model = HeldModel()
    async with in_process_service(leads=False, model=model, timeout_s=600) as api:
        for number in range(1, 4):
            id, loop = await api.ask(), asyncio.get_running_loop()
            attempt = asyncio.create_task(api.run(id))
            await until(lambda: model.waiting == number)  # noqa: B023
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(loop, "time", lambda real=loop.time: real() + 600)
                await asyncio.sleep(0.01)
            assert (await attempt)["diagnosis"]["error"] == "interrupted"
        found = await asyncio.wait_for(api.run(await api.ask()), 20)
    assert (found["status"], model.waiting) == ("diagnosed", 3)


def test_only_one_run_at_a_time_tries_a_paused_model(monkeypatch):
    now, fuse, runs = [0], breaker.Breaker(), [object() for _ in range(6)]
    monkeypatch.setattr(breaker, "monotonic", lambda: now[0])
    assert all(map(fuse.admits, runs))
    for run in runs:
        fuse.ended(run, has_failed=True)
    now[0] = 60
    assert [fuse.admits(run) for run in runs[:2]] == [True, False]
    fuse.ended(runs[0], has_failed=None)
    assert fuse.admits(runs[1])


async def test_one_that_had_a_first_look_counts_as_one_earlier_incident():
    async with in_process_service(leads=False) as api:
        first = await api.ask()
        await api.service.investigator._first_look(api.service.jobs.begin_a_first_look())
        await api.run(first)
        notes = (await api.run(await api.ask()))["diagnosis"]["notes"]
    assert notes[-1].endswith(f"in run {first}.")
