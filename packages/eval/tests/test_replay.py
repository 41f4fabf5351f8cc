"""A replay answers what the playbooks did not ask when it was captured, or says that it cannot."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from netops_eval.bundled import BundledTools, specs_of
from netops_eval.incident import RecordedCall, Recording
from netops_eval.replay import NOT_RECORDED, Replay
from netops_eval.suite import load_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.isp.staging import stage
from netops_types.records import OfferedTool
from support.shared import ROOT

pytestmark = pytest.mark.anyio
NOW = datetime(2026, 12, 26, 12, tzinfo=UTC)


def spec(name):
    return next(each for each in specs_of(name.partition("__")[0]) if each.name == name)


def replay(tool, *calls, now=NOW):
    """Each call is its arguments and its reply."""
    recorded = [RecordedCall(tool=tool, arguments=asked, output=json.dumps(reply)) for asked, reply in calls]
    offered = [OfferedTool(name=tool, capability=spec(tool).capability)]
    return Replay(Recording(now=now, tools=offered, calls=recorded))


async def ask(source, tool, **arguments):
    """None for a call that was not recorded."""
    result = await source.call(spec(tool), arguments)
    assert result.is_error == (result.text == NOT_RECORDED), result.text
    return None if result.is_error else json.loads(result.text)


def listing(*items, omitted=0, **header):
    return {"total": len(items) + omitted, "omitted": omitted, **header, "items": list(items)}


def ago(minutes, now=NOW):
    return (now - timedelta(minutes=minutes)).isoformat()


async def test_a_narrower_query_gets_what_the_real_tool_would_have_said():
    now = datetime.now(UTC).replace(microsecond=0)
    scene, _ = stage(["crowded-airtime", "dead-ap", "half-duplex", "no-nat", "in-debt"], now, seed=1)
    place, other = scene.place, scene.isp.places[1]
    site, switch, router = {"site": place.site.id}, place.site.devices[2], place.gateway.name
    routers, day = {"devices": [router, place.hub]}, {"since": ago(1440, now)}
    radio = next(each.name for each in place.site.having("access_point") if not each.lost_since)
    queries = [
        ("unifi__list_sites", {"text": place.site.name}, [{"text": other.site.name, "limit": 2}]),
        ("unifi__list_devices", site, [{"state": "not_online"}, {"kind": "switch"}, {"devices": [radio]}]),
        ("unifi__list_devices", site, [{"limit": 2}, {"site": place.site.name}, {"state": "busy"}]),
        ("unifi__list_ports", site | {"device": switch.name}, [{"ports": [1, "2"]}]),
        ("unifi__list_uplinks", site, [{"devices": [switch.name]}, {"devices": [radio]}]),
        ("unifi__list_radios", site, [{"devices": [radio]}]),
        ("unifi__list_clients", site, [{"devices": [radio], "limit": 3}]),
        ("unifi__list_events", site | day, [{"since": None}, {"since": ago(2, now)}, {"kinds": ["change"]}]),
        ("openwifi__list_health", {"site": other.site.id}, [{"devices": [next(iter(other.managed)).name]}]),
        ("mikrotik__list_ports", routers, [{"devices": [router]}, {"ports": ["ether2"]}]),
        ("mikrotik__list_peers", routers, [{"devices": [place.hub]}, {"peer": place.wan_address}]),
        ("mikrotik__list_peers", {}, [{"protocol": "ospf"}]),
        ("mikrotik__list_leases", routers, [{"mac": switch.mac.upper()}, {"ip": switch.ip}]),
        ("mikrotik__list_hosts", routers, [{"mac": switch.mac}]),
        ("mikrotik__list_firewall_rules", routers, [{"devices": [router]}]),
        ("mikrotik__read_log", {"devices": [router]} | day, [{"containing": "NAT"}, {"until": ago(40, now)}]),
        ("mikrotik__get_configuration", routers, [{"containing": "radius"}]),
        ("aaa__list_logins", {}, [{"result": "reject"}]),
        *(
            (f"mikrotik__list_{what}", {"devices": [router, other.gateway.name]}, [{"devices": [router]}])
            for what in ("devices", "pools", "queues", "resolvers", "routes")
        ),
    ]
    with RunningIsp(scene.isp) as running:
        async with BundledTools(SYSTEMS, running.variables) as real:
            for tool, wide, narrower in queries:
                wide = wide | {"limit": 500}
                recorded = replay(tool, (wide, await ask(real, tool, **wide)), now=now)
                for narrow in (wide | each for each in narrower):
                    said, expected = await ask(recorded, tool, **narrow), await ask(real, tool, **narrow)
                    # A note is kept as it was recorded, as are gaps.
                    assert said and said | {"note": None} == expected | {"note": None}, (tool, narrow)


PEERS = "frr__list_peers"
UP, DOWN = (
    {"device": name, "protocol": "bgp", "peer": "10.0.0.9", "up": up}
    for name, up in [("r1", True), ("r2", False)]
)


async def test_a_cut_list_stays_cut_and_cannot_be_filtered():
    cut = replay(PEERS, ({"limit": 2}, listing(DOWN, UP, omitted=5)))
    assert await ask(cut, PEERS, limit=500) == listing(DOWN, UP, omitted=5)
    assert await ask(cut, PEERS, limit=1) == listing(DOWN, omitted=6)
    assert await ask(cut, PEERS, devices=["r1"]) is None


async def test_the_fullest_of_several_recorded_lists_answers():
    both = replay(PEERS, ({"limit": 1}, listing(DOWN, omitted=1)), ({"limit": 9}, listing(DOWN, UP)))
    assert await ask(both, PEERS) == listing(DOWN, UP)


@pytest.mark.parametrize(
    ("recorded", "header", "asked"),
    [
        ({"devices": ["r1", "r2"]}, {}, {}),
        ({"devices": ["r1", "r2"]}, {}, {"devices": ["r1", "r3"]}),
        ({"protocol": "bgp"}, {}, {"protocol": "ospf"}),
        ({}, {}, {"devices": ["r9"]}),
        ({}, {}, {"misspelt": "r1"}),
        ({}, {"no_answer": ["r1"]}, {"devices": ["r1"]}),
        ({}, {"counts": {"of_another_release": 2}}, {"devices": ["r1"]}),
    ],
)
async def test_what_the_recording_does_not_settle_is_not_answered(recorded, header, asked):
    assert await ask(replay(PEERS, (recorded, listing(DOWN, UP, **header))), PEERS, **asked) is None


async def test_a_router_that_did_not_answer_is_still_a_gap():
    missing = {"gaps": ["r2: timed out after 5 s."], "no_answer": ["r2"]}
    source = replay(PEERS, ({"protocol": "ospf"}, listing(DOWN)), ({}, listing(UP, **missing)))
    assert await ask(source, PEERS, devices=["r1", "r2"]) == listing(UP, **missing)


async def test_a_window_must_lie_inside_the_recorded_one_and_cannot_split_repeats():
    log, line = "frr__read_log", {"time": ago(30), "device": "r1", "message": "down", "repeats": 9}
    source = replay(log, ({"since": ago(120), "until": ago(10)}, listing(line)))
    assert await ask(source, log, since=ago(20), until=ago(10)) == listing()
    assert await ask(source, log, since=ago(120), until=ago(20)) == listing(line)
    for since, until in [(180, 10), (20, 0), (60, 10), (120, 60)]:
        assert await ask(source, log, since=ago(since), until=ago(until)) is None


async def test_counters_that_were_read_twice_still_rise():
    rules = "frr__list_firewall_rules"
    source = replay(rules, *(({}, listing({"device": "r1", "packets": count})) for count in (0, 4)))
    seen = [await ask(source, rules, devices=["r1"]) for _ in range(3)]
    assert [each["items"][0]["packets"] for each in seen] == [0, 4, 4]


async def test_real_routers_replies_are_narrowed_to_one_router():
    recording = load_incident(ROOT / "eval/incidents/INC-frr-black-hole.yaml").world.recording
    peers = await ask(Replay(recording), PEERS, devices=["waw88"], protocol="bgp")
    assert {(row["device"], row["protocol"]) for row in peers["items"]} == {("waw88", "bgp")}
    assert sum(peers["counts"].values()) == peers["total"] == len(peers["items"])
