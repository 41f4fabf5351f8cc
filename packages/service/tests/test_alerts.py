import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from support.service import ALERTMANAGER, ASK, ZABBIX, alert, in_process_service, turn_back
from support.shared import VENDORS
from support.sites import SmallSite

pytestmark = pytest.mark.anyio


async def test_repeats_join_even_a_finished_investigation_until_the_alert_is_resolved():
    async with in_process_service() as api:
        (id,) = await api.fire(alert())
        found = await api.ended(id)
        assert (found["diagnosis"]["root_cause"]["entities"], found["closed_at"]) == (["sw-2"], None)
        assert await api.fire(alert(), alert("ap-201")) == [id]
        turn_back(api, 600)
        assert await api.fire(alert()) == [id]
        assert await api.fire(alert(status="resolved")) == [id]
        assert (await api.read(id))["closed_at"] is None
        await api.fire(alert("ap-201", status="resolved"))
        assert ((await api.read(id))["alerts"], bool((await api.read(id))["closed_at"])) == (2, True)
        assert await api.fire(alert(status="resolved")) == []
        assert await api.fire(alert()) != [id]


async def test_an_alert_whose_end_was_never_heard_begins_anew():
    async with in_process_service(leads=False) as api:
        (old,) = await api.fire(alert(at=datetime.now(UTC) - timedelta(days=2)))
        assert await api.fire(alert()) != [old]
        assert (await api.read(old))["closed_at"]


async def test_a_thousand_alerts_from_one_site_make_at_most_three_investigations():
    async with in_process_service() as api:
        ids = set()
        for wave in range(10):  # each of another kind, and after the investigation before it has ended
            site = ("Oak Court", "oak-court")[wave % 2]
            (id,) = await api.fire(*(alert(f"ap-{n}", name=f"Kind{wave}Down", site=site) for n in range(100)))
            ids.add((await api.ended(id))["id"])
        listed = (await api.get(ASK)).json()["items"]
        assert (len(ids), sum(item["alerts"] for item in listed)) == (3, 1000)
        assert max(len(item["question"]) for item in listed) < 500
        assert api.service.storms.look_again() == 0
        assert not ids & set(await api.fire(alert(site="Elm Row")))


async def test_a_flapping_alert_is_limited_too_and_what_it_crowds_out_is_looked_at_later():
    async with in_process_service(leads=False) as api:
        ids = []
        for _ in range(10):
            ids += await api.fire(alert("ap-gym", name="Flapping"))
            await api.run(ids[-1])
            await api.fire(alert("ap-gym", name="Flapping", status="resolved"))
        assert len(set(ids)) == 3
        turn_back(api, 5)
        assert await api.fire(alert("sw-2", name="SwitchDown")) == ids[-1:]
        assert ((await api.read(ids[-1]))["alerts_waiting"], api.service.storms.look_again()) == (1, 0)
        turn_back(api, 11)
        assert api.service.storms.look_again() == 1
        (new,) = await api.fire(alert("sw-2", name="SwitchDown"))
        assert (await api.run(new))["diagnosis"]["root_cause"]["entities"] == ["sw-2"]
        assert (await api.read(ids[-1]))["alerts_waiting"] == 0


async def test_only_what_a_look_has_seen_gets_its_answer():
    async with in_process_service(leads=False) as api:
        earlier = datetime.now(UTC)
        (first,) = await api.fire(alert())
        await api.run(first)
        assert await api.fire(
            alert("ap-101", at=earlier), alert("AP_201", name="NoSnmp"), alert("10.0.0.4")
        ) == [first]
        (second,) = await api.fire(alert("ap-lobby"))  # the same name, a moment later
        await api.run(second)
        (third,) = await api.fire(alert("ap-gym", name="HighTemperature", at=earlier))
        await api.run(third)
        assert (
            len({first, second, third}),
            await api.fire(alert("gw-1", name="GatewayDown", at=earlier)),
        ) == (3, [third])
        assert (await api.read(third))["alerts_waiting"] == 1


async def test_an_answer_that_is_not_about_the_alert_says_so():
    sites = [SmallSite(name).data() for name in ("North", "St Mary")]
    sites += [SmallSite(name).kill("sw-2").data() for name in ("North Gateway", "St Mary's Court")]
    disk = {"name": "HostOutOfDiskSpace", "instance": "nvr1:9100"}
    async with in_process_service(leads=False, sites=sites) as api:
        for sent, status, confidence, words in [
            (alert("ap-pool.isp.example", site="North Gateway"), "diagnosed", "high", "sw-2 is down"),
            (
                alert("/dev/sda1", site="St Mary's Court", **disk),
                "diagnosed",
                "low",
                "nothing ties nvr1 to this. sw-2",
            ),
            (alert("eth0", site="St Mary", **disk), "inconclusive", "low", "no system showed nvr1"),
            (alert("ap-pool", site="North"), "no_fault_found", "medium", "North"),
        ]:
            found = await api.run(*await api.fire(sent))
            assert (found["status"], found["confidence"], words in found["summary"]) == (
                status,
                confidence,
                True,
            ), found["summary"]


async def test_with_no_site_alertmanagers_own_groups_hold():
    async with in_process_service(leads=False) as api:
        one = await api.fire(*(alert(f"10.0.0.{n}:9116", site=None) for n in range(5)), groupKey="a")
        assert len(one) == 1
        assert await api.fire(alert("r1", site=None), groupKey="b") != one
        assert (await api.read(one[0]))["question"].splitlines()[1] == "AP Down on 10.0.0.0"


async def test_a_full_queue_refuses_new_alerts_and_still_takes_the_others():
    async with in_process_service(leads=False, max_queue=1) as api:
        (id,) = await api.fire(alert())
        reply = await api.post(
            ALERTMANAGER, json={"alerts": [alert(site="Elm Row"), alert(status="resolved")]}
        )
        assert (reply.status_code, "retry-after" in reply.headers) == (429, True)
        assert (await api.read(id))["closed_at"]
        assert (await api.run(id))["diagnosis"]["root_cause"]["entities"] == ["sw-2"]


async def test_recorded_alertmanager_payloads_open_and_close_one_investigation():
    folder = VENDORS.with_name("alertmanager")
    if not folder.exists():
        pytest.skip("the recorded payloads are not in ../shared/data/alertmanager")
    async with in_process_service(leads=False) as api:
        firing, resolved = (
            json.loads((folder / f"{name}.json").read_text()) for name in ("firing", "resolved")
        )
        (id,) = (await api.post(ALERTMANAGER, json=firing)).json()["ids"]
        assert (await api.read(id))["question"].splitlines()[:3] == [
            'site: "pop1"',
            "alerting devices: r3, r4",
            "BGP Session Down on r3: BGP session from r3 to 10.0.34.2 is down (peer=10.0.34.2)",
        ]
        assert (await api.post(ALERTMANAGER, json=resolved)).json() == {"ids": [id]}
        assert (await api.read(id))["closed_at"]


@pytest.mark.parametrize(
    "where",
    [
        {"event_tags": '[{"tag":"Site","value":"Oak Court"}]', "site": "{$NETOPS_SITE}"},
        {"event_tags": "{EVENT.TAGSJSON}", "site": "Oak Court"},
        {"event_tags": "[]", "host_groups": "Access points, Sites/Oak Court", "event_opdata": "*UNKNOWN*"},
    ],
)
async def test_zabbix_names_its_site_by_tag_macro_or_group_and_shares_a_storm_with_alertmanager(where):
    event = {
        "event_id": "7",
        "event_name": "Unavailable by ICMP ping",
        "host": "ap-pool",
        "event_age": "1h 2m 3s",
    }
    async with in_process_service(leads=False) as api:
        (id,) = (await api.post(ZABBIX, json=event | where | {"event_value": "1"})).json()["ids"]
        assert (await api.read(id))["question"].splitlines()[::2] == [
            'site: "Oak Court"',
            "Unavailable by ICMP ping on ap-pool",
        ]
        assert await api.fire(alert()) == [id]
        await api.run(id)
        assert time.time() - api.service.archive.run(id).since.timestamp() > 3723
        assert (await api.post(ZABBIX, json=event | {"event_value": "0"})).json() == {"ids": [id]}
