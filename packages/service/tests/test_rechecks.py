"""An alert that fires unexplained is looked at again."""

import itertools

import pytest

from netops_lab.loopback import Response
from netops_llm.scripted import ScriptedModel
from support.agents import GIVE_UP, state_dir
from support.service import ASK, HeldModel, Receiver, alert, in_process_service, turn_back, until
from support.sites import SmallSite

pytestmark = pytest.mark.anyio


def noticing(sites, *dead):
    site = SmallSite()
    for name in dead:
        site.kill(name)
    sites[:] = [site.data()]
    return sites


async def rechecked(api, minutes):
    """How many rechecks were due after that long. They are run."""
    turn_back(api, minutes)
    ids = api.service.rechecks.queue_those_due()
    for id in ids:
        await api.service.investigator.attempt(id)
    return len(ids)


async def listed(api):
    return [item["status"] for item in (await api.get(ASK)).json()["items"]]


async def test_an_alert_that_fires_before_the_controller_notices_gets_its_cause_unasked():
    sites = noticing([])
    with Receiver() as hook:
        async with in_process_service(sites=sites, storm_window_s=3, notify=[{"url": hook.url}]) as api:
            (first,) = await api.fire(alert())
            assert (await api.ended(first))["status"] == "no_fault_found"
            noticing(sites, "sw-2")
            await until(lambda: len(hook.bodies) == 2, 20)
            told, news = hook.bodies
            assert "looked at again" in told["note"]
            assert (news["diagnosis"]["root_cause"]["entities"], news["note"]) == (["sw-2"], None)
            assert await api.fire(alert()) == [news["id"]] == [(await api.read(first))["superseded_by"]]
            assert f"investigations/{news['id']}" in (await api.get(f"/investigations/{first}")).text
            await api.fire(alert(status="resolved"))
            assert [bool((await api.read(id))["closed_at"]) for id in (first, news["id"])] == [True, True]


@pytest.mark.slow
async def test_it_backs_off_leaves_no_trace_without_news_and_stops_when_the_alert_does():
    async with in_process_service(leads=False, sites=noticing([])) as api:
        (id,) = await api.fire(alert())
        await api.run(id)
        for minutes in (0.5, 1, 2, 4, 8, 16, 32, 64, 64):
            assert (await rechecked(api, minutes * 0.6), await rechecked(api, minutes * 0.4)) == (0, 1)
        assert (await listed(api), bool((await api.read(id))["rechecked_at"])) == (["no_fault_found"], True)
        assert [path.stem for path in (state_dir() / "runs").iterdir()] == [id]
        await api.fire(alert(status="resolved"))
        assert await rechecked(api, 600) == 0


async def test_an_explained_alert_is_left_alone_also_one_that_joined_later():
    async with in_process_service(leads=False) as api:
        (id,) = await api.fire(alert())
        await api.run(id)
        assert (await api.fire(alert("ap-201")), await rechecked(api, 600)) == ([id], 0)


async def test_another_fault_at_the_site_does_not_explain_it():
    sites = noticing([], "sw-2")
    async with in_process_service(leads=False, sites=sites) as api:
        (id,) = await api.fire(alert(), alert("ap-lobby"))
        await api.run(id)
        assert (await rechecked(api, 1), await listed(api)) == (1, ["diagnosed"])
        noticing(sites, "ap-lobby")
        assert await rechecked(api, 2) == 1
        (new,) = await api.fire(alert("ap-lobby"))
        assert (await api.read(new))["diagnosis"]["root_cause"]["entities"] == ["ap-lobby"]
        assert (await api.fire(alert()), await rechecked(api, 600)) == ([id], 0)


async def test_a_look_that_no_system_answered_is_made_again_until_one_does():
    refusals = [Response(500, b"")]
    async with in_process_service(leads=False, intercept=lambda _: next(iter(refusals), None)) as api:
        assert (await api.run(*await api.fire(alert())))["diagnosis"]["error"]
        assert [await rechecked(api, 16) for _ in range(4)] == [1] * 4
        refusals.clear()
        assert (await rechecked(api, 16), await listed(api)) == (1, ["diagnosed", "inconclusive"])


@pytest.mark.slow
async def test_an_all_clear_is_taken_back_once_when_the_controller_falls_silent():
    refusals = []
    async with in_process_service(
        leads=False, sites=noticing([]), intercept=lambda _: next(iter(refusals), None)
    ) as api:
        await api.run(*await api.fire(alert()))
        refusals.append(Response(500, b""))
        assert [await rechecked(api, 16) for _ in range(2)] == [1, 1]
        assert await listed(api) == ["inconclusive", "no_fault_found"]


async def test_the_model_is_asked_again_only_when_there_is_news():
    sites, model = noticing([]), ScriptedModel(itertools.repeat([GIVE_UP]))
    async with in_process_service(leads=False, sites=sites, model=model) as api:
        await api.run(*await api.fire(alert()))
        assert (await rechecked(api, 1), len(model.requests)) == (1, 1)
        noticing(sites, "sw-2")
        assert (await rechecked(api, 2), await rechecked(api, 600), len(model.requests)) == (1, 0, 2)


async def test_rechecks_are_few_at_a_time_unlisted_and_take_no_room_in_the_queue():
    async with in_process_service(leads=False, sites=noticing([]), concurrency=2, max_queue=1) as api:
        for site in ("Oak Court", "Elm Row", "Ash Way"):
            await api.run(*await api.fire(alert(site=site)))
        turn_back(api, 1)
        assert [len(api.service.rechecks.queue_those_due()) for _ in range(2)] == [2, 0]
        assert len(await listed(api)) == 3
        assert await api.fire(alert(site="Yew Hill"))


@pytest.mark.slow
async def test_a_hanging_model_holds_up_no_recheck_and_the_stale_answer_does_not_follow_the_news():
    sites, model = noticing([]), HeldModel()
    with Receiver() as slack:
        own = {"concurrency": 1, "storm_window_s": 3, "notify": [{"kind": "slack", "url": slack.url}]}
        async with in_process_service(sites=sites, model=model, **own) as api:
            (first,) = await api.fire(alert())
            await until(lambda: slack.bodies, 20)
            noticing(sites, "sw-2")
            await until(lambda: len(slack.bodies) == 2, 20)
            assert "sw-2 is down" in slack.bodies[1]["text"]
            model.go.set()
            new = (await api.ended(first))["superseded_by"]
            await until(lambda: len(slack.bodies) == 3, 20)
    assert [body["text"].split()[-1] for body in slack.bodies] == [first, new, new]
