"""A sentence against the record that it quotes. The sentences and their labels are model-written."""

import json

import pytest

from netops_agent_core.citations import CitationCheck
from netops_text.plain import compact_json
from netops_types import Citation, Claim, Evidence

SW_2 = {
    "name": "sw-2",
    "state": "disconnected",
    "last_seen": "2026-12-29T03:10:42Z",
    "behind_disconnected": 3,
    "behind_online": 0,
    "kind": "switch",
    "upstream": ["sw-core", "gw-1"],
    "upstream_port": 2,
    "ip": "10.0.0.5",
    "firmware": "6.5.55",
}
GW_1 = {"name": "gw-1", "state": "online", "kind": "gateway", "clients": 41}
COUNTS = {"online": 1, "disconnected": 1}
PORT_1 = {
    "device": "sw-core",
    "port": 1,
    "up": True,
    "enabled": True,
    "poe_on": False,
    "speed_mbps": 1000,
    "errors": 0,
}
PORT_2 = {"device": "sw-core", "port": 2, "up": False, "enabled": True, "errors": 1204, "peer": "sw-2"}
RADIO = {
    "device": "ap-7",
    "band": "5 GHz",
    "channel": 36,
    "airtime_pct": 91,
    "retry_pct": 31.4,
    "clients": 12,
}
PEER = {
    "device": "r1",
    "protocol": "bgp",
    "peer": "10.0.0.2",
    "state": "Active",
    "up": False,
    "remote_as": 65002,
}
CLI = """GigabitEthernet0/1 is up, line protocol is up
  MTU 1500 bytes, BW 1000000 Kbit/sec
  0 input errors, 0 CRC
GigabitEthernet0/2 is administratively down, line protocol is down
  MTU 9000 bytes, BW 100000 Kbit/sec
  512 input errors, 498 CRC
"""
LOG = "Dec 29 03:10:02 sw-5 link down on eth3\nDec 29 03:12:40 sw-6 fan 2 failed\nDec 29 03:13:00 sw-7 link up on eth1"


def listing(*items, **head):
    return {"site": "Oak Court", "total": len(items), **head, "items": list(items)}


RESULTS = {
    "devices": ("unifi__list_devices", {}, listing(SW_2, GW_1, counts=COUNTS)),
    "well": ("unifi__list_devices", {}, listing(GW_1, {**GW_1, "name": "gw-2"}, counts={"online": 2})),
    "cut": ("unifi__list_clients", {}, listing({"name": "tv-1", "wired": True}, total=90, omitted=89)),
    "ports": ("unifi__list_ports", {"device": "sw-core"}, listing(PORT_1, PORT_2)),
    "radios": ("unifi__list_radios", {}, listing(RADIO | {"weak_clients": 10, "median_signal_dbm": -85})),
    "peers": ("frr__list_peers", {}, listing(PEER)),
    "routes": ("frr__list_routes", {"device": "r1", "target": "0.0.0.0/0"}, listing()),
    "gappy": ("frr__list_routes", {"device": "r1"}, listing(gaps=["r1: no answer"])),
    "alerts": ("zabbix__list_alerts", {"device": "gw-1"}, listing()),
    "pings": ("frr__ping", {}, listing({"device": "r1", "target": "10.9.9.9", "sent": 5, "received": 0})),
    "events": (
        "unifi__list_events",
        {},
        listing(
            {
                "time": "2026-12-29T01:00:00Z",
                "kind": "connected",
                "device": "sw-2",
                "message": "sw-2 was connected",
            },
            {
                "time": "2026-12-29T02:00:00Z",
                "device": "r1",
                "message": "login failed: RADIUS is not responding",
            },
            {"time": "2026-12-29T02:30:00Z", "device": "r1", "message": "ether2 link down"},
        ),
    ),
    "cable": (
        "nautobot__list_cables",
        {},
        listing({"device": "r1", "port": "e1", "peer": "r2", "status": "Connected"}),
    ),
    "old": ("zabbix__list_alerts", {}, listing({"name": "Link down", "device": "sw-2", "active": False})),
    "dhcp": ("other__log", {"device": "r1"}, "failed to give out IP address\nIs sw-2 down? No, sw-2 is up."),
    "psu": ("other__log", {}, "The PSU on olt-4 was replaced, and the fan on olt-5 is well."),
    "invoice": (
        "uisp__list_invoices",
        {},
        listing({"number": "INV-1", "status": "paid", "due": "2026-12-09"}),
    ),
    "page": ("other__list_devices", {}, {"totalCount": 300, "items": [GW_1]}),
    "cursor": ("other__list_devices", {}, {"cursor": "abcdef", "items": [GW_1]}),
    "failed": ("other__list_devices", {}, {"error": "upstream timeout", "items": []}),
    "vlan": ("other__list_devices", {"vlan": 20}, {"total": "0", "items": []}),
    "huge": ("other__list_devices", {}, listing({"name": "sw-2", "errors": 10**400})),
    "cli": ("other__run", {"device": "r9"}, CLI),
    "wrapped": ("other__run", {}, {"ok": True, "output": LOG}),
    "prose": ("other__status", {}, "sw-8 is online with 14 clients, and sw-9 is offline with 0 clients."),
    "map": (
        "other__hosts",
        {},
        {"core": {"operStatus": "up", "cpu": 12}, "edge": {"operStatus": "down", "cpu": 97}},
    ),
    "nested": (
        "other__show",
        {},
        {"device": "r5", "interfaces": [{"name": "xe-0/0/1", "oper_status": "down"}]},
    ),
    "metric": (
        "zabbix__history",
        {},
        listing({"device": "gw-1", "name": "Bits in", "last": 1925891675, "units": "bps"}),
    ),
}
EVIDENCE = [
    Evidence(
        id=id,
        tool_call_id=id,
        tool=tool,
        arguments=arguments,
        output=output if isinstance(output, str) else compact_json(output),
        is_error=False,
    )
    for id, (tool, arguments, output) in RESULTS.items()
]


def of(id, record):
    return id, compact_json(record)[1:-1]


DEAD, GATEWAY, UP, DOWN = of("devices", SW_2), of("devices", GW_1), of("ports", PORT_1), of("ports", PORT_2)
STATE = ("devices", '"state":"disconnected"')
BUSY, SESSION = of("radios", RADIO), of("peers", PEER)
SOME, ALL = ("devices", '"counts":{"online":1,"disconnected":1}'), ("well", '"total":2,"counts":{"online":2}')
NO_ROUTE, PINGS = ("routes", '"total":0,"items":[]'), ("pings", '"sent":5,"received":0')
SHUT, ERRORS = ("cli", "GigabitEthernet0/2 is administratively down"), ("cli", "512 input errors, 498 CRC")
PROSE = ("prose", RESULTS["prose"][2])
EDGE = ("map", '"edge":{"operStatus":"down","cpu":97}')
NESTED = ("nested", '"name":"xe-0/0/1","oper_status":"down"')

# What is quoted, the sentences that it bears out, and those that it does not.
CASES = [
    (
        [DEAD],
        [
            "sw-2 is disconnected.",
            "The controller shows sw-2 as offline.",
            "Switch sw-2 (10.0.0.5) is down, with 3 devices behind it.",
            "SW_2 isn't online.",
            "Three devices behind sw-2 are disconnected, and none behind it is online.",
            "sw-2 was last seen at 03:10 UTC.",
            "sw-2 has been offline since 2026-12-29 04:10 +01:00.",
            "sw-2 was last seen on 29 December at 03:10.",
            "sw-2 hangs from port 2 of sw-core.",
            "sw-core is upstream of sw-2.",
            "sw-2 runs firmware 6.5.55.",
            "Oak Court's switch sw-2 is not healthy.",
            "sw-2 is down and has cut off more than 2 devices.",
        ],
        [
            "sw-2 is online and healthy.",
            "sw-2 is not disconnected.",
            "sw-2 is no longer offline.",
            "sw-2 was never down.",
            "sw-2 is working.",
            "gw-1 is disconnected.",
            "sw-core is down.",
            "sw-2 and sw-core are down.",
            "The gateway is disconnected.",
            "The gateway above sw-2 is down.",
            "Oak Court is down.",
            "sw-2 has cut off 340 devices, on port 17.",
            "sw-2 has cut off 2 devices, on port 3.",
            "3 devices behind sw-2 are online.",
            "The devices behind sw-2 are online.",
            "No device behind sw-2 is disconnected.",
            "sw-2 has been down for 3 hours.",
            "sw-2 has 3 ports.",
            "sw-2 was last seen at 04:10 UTC.",
            "sw-2 was last seen on 2026-12-28.",
            "sw-2 went down yesterday.",
            "sw-2 runs firmware 6.5.54.",
            "The certificate of sw-2 has expired.",
            "sw-2 is down because its power supply failed.",
            "sw-2 is upstream of sw-core.",
            "sw-core is behind sw-2.",
            "The uplink of sw-2 is down.",
            "All switches are down.",
            "Only sw-2 is down.",
            "sw-2 is down, and the network is down.",
            "sw-2's upstream switch is disconnected.",
            "3 switches behind sw-2 are disconnected.",
            "sw-2 is on port 2 of gw-1.",
            "sw-2 est en ligne.",
            "sw-2 \u5728\u7ebf",
            "sw-2 \u2705",
        ],
    ),
    ([STATE], ["sw-2 is down."], ["gw-1 is down.", "sw-2 is online."]),
    ([("devices", '"firmware":"6.5.55"},{"name":"gw-1"')], [], ["gw-1 runs 6.5.55.", "sw-2 is online."]),
    (
        [DEAD, GATEWAY],
        ["sw-2 is down, but gw-1 is online with 41 clients."],
        ["gw-1 is down, but sw-2 is online.", "sw-2 and gw-1 are down.", "sw-2 has 41 clients."],
    ),
    (
        [DOWN],
        [
            "Port 2 of sw-core is down.",
            "sw-core port 2 is enabled but has no link.",
            "The link between sw-core and sw-2 is down.",
            "Port 2 on sw-core has 1,204 errors.",
        ],
        [
            "sw-core is down.",
            "sw-2 is down.",
            "Port 1 of sw-core is down.",
            "Port 2 on sw-2 is down.",
            "Port 2 of sw-core is disabled.",
            "Port 2 of sw-core has a link.",
            "Port 2 of sw-core has no errors.",
            "Port 2 of sw-core has 2 errors.",
        ],
    ),
    (
        [UP],
        [
            "Port 1 of sw-core is up at 1 Gbit/s, with no errors.",
            "PoE is off on port 1 of sw-core.",
            "PoE is disabled on port 1.",
        ],
        [
            "Port 1 of sw-core runs at 100 Mbit/s.",
            "Port 1 of sw-core runs at 1000 kbit/s.",
            "Port 1 of sw-core has errors.",
            "PoE is on at port 1.",
            "Port 1 of sw-core is disabled.",
            "No port of sw-core is down.",
            "sw-core is healthy.",
        ],
    ),
    (
        [UP, DOWN],
        ["Port 1 of sw-core is up, and port 2 is down."],
        ["Port 1 of sw-core is down, and port 2 is up.", "Ports 1 and 2 of sw-core are down."],
    ),
    (
        [BUSY],
        [
            "The 5 GHz radio of ap-7 is at 91% airtime on channel 36.",
            "ap-7 retries 31% of its frames.",
            "10 of 12 clients of ap-7 are weak, at a median of -85 dBm.",
        ],
        [
            "The 2.4 GHz radio of ap-7 is at 91% airtime.",
            "ap-7 is at 31% airtime.",
            "ap-7 retries 91% of its frames.",
            "ap-7 has 36 clients.",
            "ap-7 has 10 clients.",
            "12 of 12 clients of ap-7 are weak.",
            "The median signal at ap-7 is 85 dBm.",
        ],
    ),
    (
        [SESSION],
        [
            "The BGP session from r1 to 10.0.0.2 is down.",
            "r1's BGP peer 10.0.0.2 (AS 65002) is not established.",
        ],
        [
            "The BGP session from r1 to 10.0.0.2 is established.",
            "The OSPF session from r1 to 10.0.0.2 is down.",
            "The BGP session from r1 to 10.0.0.3 is down.",
            "r1 expects AS 65003.",
            "r1 is down.",
        ],
    ),
    (
        [SOME],
        ["1 device is disconnected at Oak Court.", "sw-9 is not in the list."],
        [
            "No device is disconnected.",
            "All devices are online.",
            "2 devices are disconnected.",
            "sw-2 is not in the list.",
            "sw-9 is not down.",
            "sw-9 has no errors.",
            "No certificate has expired.",
        ],
    ),
    (
        [ALL],
        ["All 2 devices are online.", "No device at Oak Court is offline.", "Every gateway is up."],
        [
            "All 3 devices are online.",
            "No device is online.",
            "Not all devices are online.",
            "All devices are down.",
        ],
    ),
    ([("cut", '"total":90,"omitted":89')], ["Oak Court has 90 clients."], ["tv-2 is not in the list."]),
    (
        [NO_ROUTE],
        ["r1 has no default route."],
        ["r1 has a default route.", "r2 has no default route.", "r1 has no route."],
    ),
    ([("gappy", '"total":0,"gaps":["r1: no answer"]')], [], ["r1 has no routes.", "r1 has 0 routes."]),
    (
        [("alerts", '"total":0,"items":[]')],
        ["gw-1 has no alerts."],
        ["There are no alerts.", "gw-1 has no errors."],
    ),
    (
        [PINGS],
        ["r1 got no answer to 5 pings to 10.9.9.9.", "r1 received 0 of 5 pings."],
        ["r1 got 5 answers to 5 pings.", "r1 got answers from 10.9.9.9.", "10.9.9.9 pinged r1."],
    ),
    ([("events", '"message":"sw-2 was connected"')], ["sw-2 connected at 01:00."], ["sw-2 is online."]),
    (
        [("events", "login failed: RADIUS is not responding")],
        ["r1 logged that RADIUS is not responding."],
        ["r1 logged that RADIUS is responding.", "r1 is down."],
    ),
    (
        [("events", "ether2 link down")],
        ["ether2 of r1 went down at 02:30."],
        ["r1 went down.", "ether2 of r1 came up."],
    ),
    (
        [SHUT],
        ["GigabitEthernet0/2 on r9 is shut down."],
        ["GigabitEthernet0/1 on r9 is shut down.", "GigabitEthernet0/2 is up.", "r9 is down."],
    ),
    (
        [ERRORS],
        ["GigabitEthernet0/2 has 512 input errors."],
        [
            "GigabitEthernet0/1 has 512 input errors.",
            "GigabitEthernet0/2 has 498 input errors.",
            "It has no errors.",
        ],
    ),
    (
        [("wrapped", "sw-5 link down on eth3\\nDec 29 03:12:40 sw-6 fan 2 failed")],
        ["The link on eth3 of sw-5 went down at 03:10.", "Fan 2 of sw-6 failed."],
        [
            "Fan 2 of sw-5 failed.",
            "The link of sw-6 went down.",
            "The link of sw-7 went down.",
            "Fan 3 of sw-6 failed.",
        ],
    ),
    (
        [PROSE],
        ["sw-9 is down.", "sw-8 is up, and has 14 clients."],
        ["sw-8 is down.", "sw-9 is online.", "sw-9 has 14 clients.", "sw-8 has no clients."],
    ),
    (
        [EDGE],
        ["edge is down, with its CPU at 97%."],
        ["core is down.", "edge is up.", "edge has its CPU at 12%."],
    ),
    (
        [("cable", '"peer":"r2","status":"Connected"')],
        ["Port e1 of r1 is cabled to r2."],
        ["The link from r1 to r2 is up."],
    ),
    (
        [("old", '"name":"Link down","device":"sw-2"')],
        ["The link of sw-2 was down."],
        ["sw-2 has a link down."],
    ),
    (
        [("dhcp", "failed to give out IP address")],
        ["r1 failed to give out an IP address."],
        ["r1 gave out an IP address.", "r1 has failed."],
    ),
    ([("dhcp", "Is sw-2 down? No, sw-2 is up.")], [], ["sw-2 is down."]),
    ([("psu", RESULTS["psu"][2])], ["The PSU on olt-4 was replaced."], ["The PSU on olt-5 was replaced."]),
    ([("invoice", '"status":"paid"')], ["INV-1 was due on 2026-12-09."], ["INV-1 was paid on 2026-12-09."]),
    ([("page", '"totalCount":300')], [], ["No device is down.", "All devices are up."]),
    ([("cursor", '"cursor":"abcdef"')], [], ["No device is down.", "All devices are up."]),
    ([("failed", '"error":"upstream timeout"')], [], ["No device is down."]),
    ([("vlan", '"total":"0","items":[]')], [], ["No device is down.", "sw-2 is not in the list."]),
    ([("huge", '"name":"sw-2"')], [], ["sw-2 has 5 errors."]),
    ([NESTED], ["xe-0/0/1 of r5 is down."], ["r5 is down.", "xe-0/0/1 of r5 is up."]),
    (
        [("metric", '"last":1925891675,"units":"bps"')],
        ["gw-1 carries 1926 Mbit/s.", "gw-1 carries 1.9 Gbit/s."],
        ["gw-1 carries 1927 Mbit/s.", "gw-1 carries 1 Gbit/s."],
    ),
]


def check(text, quotes, evidence=EVIDENCE, **options):
    claim = Claim(text=text, citations=[Citation(evidence=id, quote=quote) for id, quote in quotes])
    return CitationCheck(evidence, "", **options).check(claim).claim


@pytest.mark.parametrize(("text", "quotes"), [(text, quotes) for quotes, true, _ in CASES for text in true])
def test_what_the_record_says_is_ticked(text, quotes):
    claim = check(text, quotes)
    assert (claim.problems, claim.verified) == ([], True)


@pytest.mark.parametrize(("text", "quotes"), [(text, quotes) for quotes, _, false in CASES for text in false])
def test_what_it_does_not_say_is_not(text, quotes):
    claim = check(text, quotes)
    assert all(citation.verified for citation in claim.citations)
    assert not claim.verified


@pytest.mark.parametrize(
    ("text", "is_inference", "problem"),
    [
        ("sw-2 is online.", False, "where state is disconnected"),
        ("sw-2 has cut off 340 devices.", False, "where behind_disconnected is 3"),
        ("gw-1 is down.", False, "not about gw-1"),
        ("Its certificate is the cause.", True, 'does not show "certificate", "cause"'),
    ],
)
def test_a_contradiction_is_told_from_what_code_cannot_check(text, is_inference, problem):
    claim = check(text, [DEAD])
    assert (claim.inference, problem in "; ".join(claim.problems)) == (is_inference, True)


def test_an_earlier_run_shows_only_how_things_were():
    assert check("sw-2 was disconnected.", [DEAD], earlier=["devices"]).verified
    for text in ("sw-2 is disconnected.", "sw-2 still disconnected.", "sw-2: disconnected."):
        assert "earlier run" in check(text, [DEAD], earlier=["devices"]).problems[0]


@pytest.mark.parametrize(
    "name",
    ["down-town-1", "Lobby AP", "AP 503", "not-online", "Caf\u00e9 2", "Up Stairs", "gateway", "SW_CORE"],
)
def test_a_name_is_never_read_as_a_state_or_a_number(name):
    record = {"name": name, "state": "disconnected", "kind": "access_point"}
    evidence = [EVIDENCE[0].model_copy(update={"output": json.dumps(listing(record), indent=2)})]
    assert check(f"{name} is disconnected.", [of("devices", record)], evidence).problems == []
    assert not check(f"{name} is online.", [of("devices", record)], evidence).verified
