"""What the first screen says is wrong."""

import asyncio
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest

from netops_agent_build.agent import sweep_whole
from netops_service import sweeping
from netops_service.last_sweep import LastSweep
from support.archives import finish
from support.service import alert, in_process_service, until
from support.sites import SmallSite

pytestmark = pytest.mark.anyio


def told(problems):
    return [
        (each.fault and each.fault.entities[0], *each.sites, each.alerts, each.is_in_the_sweep)
        for each in problems
    ]


async def test_alerts_and_the_sweep_are_one_list_by_cause_and_impact():
    sites = [
        SmallSite().kill("sw-2"),
        SmallSite("Elm Row").kill("sw-core"),
        SmallSite("Ash Way").kill("sw-2"),
    ]
    async with in_process_service(leads=False, sites=[each.data() for each in sites]) as api:
        now = api.service.now.situation
        assert "That is no all-clear: no sweep has looked" in (await api.get("/")).text
        (oak,) = await api.fire(alert("ap-pool"), alert("ap-201"))
        await api.fire(alert("r9", site="Far Away"))
        await api.run(oak)
        await api.service.agent.sweep()
        assert told(now().active) == [
            ("sw-core", "Elm Row", 0, True),
            ("sw-2", "Oak Court", 2, True),
            ("sw-2", "Ash Way", 0, True),
            (None, "Far Away", 1, False),
        ]

        await api.fire(alert("ap-pool", status="resolved"), alert("ap-201", status="resolved"))
        assert (len(now().active), told(now().resolved)) == (3, [("sw-2", "Oak Court", 0, True)])
        # A later sweep that still finds it outweighs the alerts.
        api.service.last_sweep.keep(await sweep_whole(api.service.agent, is_scheduled=True))
        assert (len(now().active), now().resolved) == (4, [])
        assert len(LastSweep(api.service.database, None).read().findings) == 3  # as another replica reads it


async def test_only_a_fresh_and_whole_sweep_is_an_all_clear(monkeypatch):
    async with in_process_service(leads=False, sites=[SmallSite().data()]) as api:
        now = api.service.now
        await api.service.agent.sweep("Oak Court")
        assert now.situation().swept is None
        await api.service.agent.sweep()
        assert now.situation().is_all_clear
        monkeypatch.setattr(now, "_fresh_for_s", 0)
        assert "That is no all-clear: the last sweep is too old" in (await api.get("/")).text


@pytest.mark.parametrize("ending", ["stopped", "crashed"])
async def test_a_sweep_that_fails_ends_the_all_clear_until_the_next(monkeypatch, ending):
    async with in_process_service(leads=False, sites=[SmallSite().data()]) as api:
        agent, last_sweep, now = api.service.agent, api.service.last_sweep, api.service.now
        last_sweep.keep(await sweep_whole(agent))
        assert now.situation().is_all_clear
        (stop := asyncio.Event()).set()
        outcome = RuntimeError if ending == "crashed" else await sweep_whole(agent, stop=stop)
        monkeypatch.setattr(sweeping, "sweep_whole", AsyncMock(side_effect=[outcome]))
        schedule = asyncio.create_task(sweeping.sweep_on_schedule(agent, last_sweep, 3600, is_demo=True))
        await until(lambda: not now.situation().is_all_clear)
        schedule.cancel()
        assert "That is no all-clear: the latest sweep failed" in (await api.get("/")).text
        last_sweep.keep(await sweep_whole(agent))
        assert now.situation().is_all_clear


async def test_an_outage_that_a_question_found_ends_the_all_clear():
    async with in_process_service(leads=False, sites=[SmallSite().data()]) as api:
        finish(api, await api.ask(), kind="switch-down", entities=["sw-2"])
        await api.service.agent.sweep()
        assert api.service.now.situation().is_all_clear
        finish(api, await api.ask(), kind="switch-down", entities=["sw-2"])
        assert "no all-clear: an investigation has found an outage" in (await api.get("/")).text


async def test_somebodys_sweep_of_fewer_systems_does_not_replace_the_services():
    async with in_process_service(leads=False, sites=[SmallSite().data()]) as api:
        by_hand = await sweep_whole(api.service.agent)
        earlier = by_hand.model_copy(update={"started_at": by_hand.started_at - timedelta(minutes=1)})
        earlier.tools = [
            *earlier.tools,
            earlier.tools[0].model_copy(update={"name": "zabbix__list_problems"}),
        ]
        api.service.last_sweep.keep(earlier)
        assert api.service.last_sweep.read().began == earlier.started_at
