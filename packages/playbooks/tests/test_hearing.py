"""Faults that no check knows, told by the equipment's own words and gauges. All are model-labelled."""

import json
from pathlib import Path

import pytest

from netops_playbooks.notifications import stated_reason
from support.incidents import diagnose_incident

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
DEVICES, EVENTS = (f"GET /api/s/default/stat/{name}" for name in ("device", "event"))
SWITCH, ANNEX, LOBBY = (f"74:83:c2:00:00:{end}" for end in ("02", "0d", "0a"))
DOWN = "There is no internet at Mill Road."


def incident(name):
    return json.loads((Path(__file__).parent / f"incidents/{name}.json").read_text())


def router(*log, ticket=DOWN, **menus):
    """Healthy, but for these menus, and lines of (seconds ago, topics, message)."""
    case = incident("cpu-open-resolver-complaint") | {"ticket": ticket}
    routes = case["routes"]
    routes["GET /rest/system/resource"]["cpu-load"] = "6"
    routes["GET /rest/log"] += [{"time": f"{{-{ago}:%F %T}}", "topics": t, "message": m} for ago, t, m in log]
    routes |= {f"GET /rest/{name.replace('_', '/')}": rows for name, rows in menus.items()}
    return case


def site(*events, ticket="Wi-Fi keeps dropping at Cedar Clinic.", flaps=False):
    case = incident("poe-budget-while-up") | {"ticket": ticket}
    case["routes"][DEVICES][1]["total_max_power"] = 120
    losses = [row for row in case["routes"][EVENTS] if flaps and "ap" in row]
    case["routes"][EVENTS] = losses + list(events)
    return case


def event(ago, key, message, **more):
    return {"time": f"{{-{ago}:ms}}", "key": key, "msg": message, **more}


@pytest.fixture
def answer(tmp_path):
    async def answer(case):
        found = answer.diagnosis = await diagnose_incident(case, tmp_path)
        cause = found.root_cause
        return (cause.kind, cause.entities, found.confidence) if cause else found.status

    return answer


CHATTER = [
    line
    for n in range(60)
    for line in (
        (n + 1, "dhcp,info", f"lan assigned 10.20.0.{n} for 02:00:00:00:00:{n:02}"),
        (n + 1, "pppoe,ppp,info,account", f"user{n} logged in, 100.64.0.{n}"),
        (n + 1, "system,error,critical", f"login failure for user guess{n} from 192.0.2.{n} via ssh"),
    )
]


async def test_a_busy_day_is_no_fault_and_hides_none(answer):
    assert await answer(router(*CHATTER)) == "no_fault_found"
    unheard_of = (900, "route,error", "hardware offload engine stalled on switch1")
    assert await answer(router(*CHATTER, unheard_of)) == ("logged-fault", ["mill-gw"], "medium")
    assert "offload engine stalled" in answer.diagnosis.summary


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ([(60, "bridge,warning", "something odd")], "inconclusive"),
        (
            [(60, "bridge,warning", "something odd"), (90_000, "bridge,warning", "something odd")],
            "no_fault_found",
        ),
        ([(90_000, "route,error", "something bad")], "no_fault_found"),
        ([(n, "bridge,warning", f"odd {n}") for n in (60, 70, 80)], ("logged-fault", ["mill-gw"], "medium")),
        ([(n, "bridge,info", f"odd {n}") for n in (60, 70, 80)], ("logged-fault", ["mill-gw"], "low")),
        ([(60, "bridge,info", f"odd {n}") for n in (1, 2, 3)], "no_fault_found"),
        ([(n, "bridge,info", f"odd {n}") for n in (60, 70, 80, 90_000)], "no_fault_found"),
        (
            [(n, "interface,info", "ether1 link down") for n in (60, 70, 80)],
            ("flapping", ["mill-gw"], "medium"),
        ),
        ([(60, "interface,info", f"ether{n} link down") for n in (3, 4, 5)], "no_fault_found"),
    ],
)
async def test_a_line_counts_by_its_severity_its_repeats_and_its_age(answer, log, expected):
    assert await answer(router(*log)) == expected


@pytest.mark.parametrize(
    ("used", "expected"), [("1048570", ("table-full", ["mill-gw"], "medium")), ("90000", "no_fault_found")]
)
async def test_a_table_is_held_against_its_own_limit(answer, used, expected):
    tracking = {"total-entries": used, "max-entries": "1048576"}
    assert await answer(router(ip_firewall_connection_tracking=tracking)) == expected


async def test_a_clamp_that_is_too_wide_is_no_clamp(answer):
    case = incident("mss-black-hole-pppoe")
    rule = {"chain": "forward", "action": "change-mss", "new-mss": "1460"}
    case["routes"]["GET /rest/ip/firewall/mangle"] = [rule]
    assert await answer(case) == ("mtu-black-hole", ["birch-gw"], "medium")
    rule["new-mss"] = "1452"
    assert await answer(case) == "inconclusive"


async def test_what_comes_before_each_loss_is_its_cause_though_it_has_no_name(answer):
    ticket, times = "AP Annex at Cedar Clinic keeps going offline.", (130, 520, 900, 1310, 1750)
    resets = [event(ago, "EVT_SW_PhyReset", "PHY was reset", sw=SWITCH, port=4) for ago in times]
    found = await answer(site(*resets, ticket=ticket, flaps=True))
    assert found == ("logged-fault", ["Main Switch", "AP Annex"], "medium")
    assert "PHY was reset" in answer.diagnosis.summary
    elsewhere = [row | {"port": 2} for row in resets]
    assert await answer(site(*elsewhere, ticket=ticket, flaps=True)) == ("flapping", ["AP Annex"], "medium")


async def test_an_event_is_a_lead_only_on_the_tickets_path(answer):
    radar = event(300, "EVT_AP_RadarDetected", "Radar on channel 100", ap=LOBBY)
    assert await answer(site(radar)) == ("radar", ["AP Lobby"], "medium")
    assert await answer(site(radar, ticket="Wi-Fi is slow on AP East at Cedar Clinic.")) == "no_fault_found"
    assert "Radar on channel 100" in " ".join(answer.diagnosis.notes)


async def test_an_event_of_no_device_is_the_sites(answer):
    conflict = event(60, "EVT_LAN_IpConflict", "Two clients use 10.30.0.77")
    assert await answer(site(conflict)) == ("duplicate-address", ["Cedar Clinic"], "medium")


async def test_a_controllers_routine_events_are_no_fault(answer):
    keys = "EVT_WU_Roam", "EVT_AD_Login", "EVT_AP_ChannelChanged", "EVT_AP_DetectRogueAP", "EVT_IPS_IpsAlert"
    routine = [event(ago, key, "It happened", ap=LOBBY) for key in keys for ago in (10, 20, 30)]
    assert await answer(site(*routine)) == "no_fault_found"


async def test_a_budget_with_no_room_explains_a_loss_without_any_event(answer):
    case = incident("poe-budget")
    case["routes"][EVENTS] = []
    assert await answer(case) == ("poe-budget", ["Main Switch", "AP Annex"], "medium")
    case["routes"][DEVICES][1]["total_max_power"] = 120
    assert await answer(case) == ("ap-down", ["AP Annex"], "high")


async def test_an_access_point_that_alone_is_meshed(answer):
    case = site(ticket="Wi-Fi is slow on AP East at Cedar Clinic.")
    case["routes"][DEVICES][3]["uplink"] = {"type": "wireless", "uplink_mac": LOBBY}
    assert await answer(case) == ("wireless-uplink", ["AP East"], "medium")


async def test_a_running_radius_server_that_logs_errors_is_quoted(answer):
    case = incident("message-authenticator")
    case["radius"]["log"].append("{-40:%a %b %e %T %Y} : Error: rlm_sql (sql): No connections available")
    assert await answer(case) == ("service-error", ["RADIUS"], "medium")
    case["routes"]["GET /rest/log"][1:] = []
    assert await answer(case) == ("service-error", ["RADIUS"], "medium")


async def test_users_who_are_rejected_for_one_reason(answer):
    case, users = incident("message-authenticator"), ["oak1041", "oak1042", "oak1043"]
    case["routes"]["GET /rest/log"][1:] = []
    rejects = [{"username": user, "reply": "Access-Reject", "authdate": "{-60:%F %T}"} for user in users]
    case["radius"]["tables"]["radpostauth"] += rejects
    line = "{-60:%a %b %e %T %Y} : Auth: (7) Login incorrect (eap_peap: TLS Alert read:fatal:certificate expired)"
    case["radius"]["log"] += [f"{line}: [{user}] (from client oak-bng port 1)" for user in users]
    assert await answer(case) == ("cert-expired", ["oak-bng"], "medium")


async def test_a_session_that_the_router_still_has_is_not_stale(answer):
    case = incident("stale-session")
    case["routes"]["GET /rest/ppp/active"].append({"name": "oak1041"})
    assert (await answer(case))[0] == "other"


@pytest.mark.parametrize("ticket", [DOWN, "The BGP session on mill-gw is down."])
async def test_a_bgp_notification_is_the_reason(answer, ticket):
    peer = {"name": "up", "remote.address": "203.0.113.1"}
    session = peer | {"name": "up-1", "last-notification": "ff" * 16 + "0015030601"}
    case = router(ticket=ticket, routing_bgp_connection=[peer], routing_bgp_session=[session])
    case["routes"]["GET /rest/ip/route"][:1] = []
    assert (await answer(case))[:2] == ("bgp-session-down", ["mill-gw"])
    summary = answer.diagnosis.summary
    assert "Maximum Number of Prefixes Reached" in summary
    assert "more prefixes than" in summary
    assert "unknown" not in summary


def test_an_error_that_gives_no_reason_is_not_taken_for_one():
    assert [stated_reason(said) for said in (None, "Waiting for peer OPEN", "Cease")] == [None] * 3
    assert (
        stated_reason("BGP Notification received: OPEN Message Error/Bad Peer AS").kind == "bgp-as-mismatch"
    )
