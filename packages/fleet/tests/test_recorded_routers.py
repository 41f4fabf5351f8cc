"""Recordings of real Junos and RouterOS devices, and what those recordings lack."""

import json
import time
from datetime import UTC, datetime

import pytest

from netops_fleet.mikrotik import routing
from netops_fleet.mikrotik.values import log_time, seconds
from netops_lab.apis.routeros import RouterOsApi
from netops_lab.loopback import Response
from support.agents import fields, in_process
from support.shared import recording
from support.ssh import FakeRouter
from support.systems import routeros_variables

pytestmark = pytest.mark.anyio


@pytest.fixture
def junos(home):
    async def ask(tool, replies, more_inventory="", **arguments):
        router = FakeRouter(
            {
                rpc: reply if "<" in reply else recording(f"junos/{reply}.xml")
                for rpc, reply in replies.items()
            }
        )
        async with (
            router.running(home, "junos", more_inventory) as variables,
            in_process("junos", variables) as call,
        ):
            return await call(tool, **arguments)

    return ask


async def test_junos_system(junos):
    replies = {
        f"get-{name}-information": f"get-{name}-information.{kind}"
        for name, kind in (("software", "pyez"), ("system-uptime", "pyez"), ("route-engine", "normal"))
    }
    (device,) = (await junos("list_devices", replies))["items"]
    assert (device["model"], device["firmware"], device["serial"]) == (
        "firefly-perimeter",
        "12.1X46-D15.3",
        "BP0213023897",
    )
    assert [device["detail"][key] for key in ("booted", "cpu_pct", "memory_pct")] == [
        "2017-06-29T20:02:33Z",
        3,
        55,
    ]
    hardware = await junos(
        "list_hardware", {"get-environment-information": "get-environment-information.normal"}
    )
    assert (hardware["counts"], hardware["items"][4]["detail"]) == ({"ok": 13}, {"celsius": 67})
    alarms = await junos("list_alarms", {"get-system-alarm-information": "show-system-alarms.pyez"})
    assert fields(alarms, "name", "severity", "started") == [
        ("Rescue configuration is not set", "warning", "2014-04-17T09:09:21Z")
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pyez", (True, 1000, True, 0, 1514, "00:0c:29:5f:9b:88")),
        ("bridge", (True, 1000, None, None, 1514, "00:05:86:71:22:00")),
    ],
)
async def test_junos_ports(junos, name, expected):
    ports = await junos(
        "list_ports", {"get-interface-information": f"get-interface-information.{name}"}, ports=["ge-0/0/0"]
    )
    assert fields(ports, "up", "speed_mbps", "full_duplex", "errors", "mtu", "mac") == [expected]
    assert ports["items"][0]["detail"]["ip_mtu"] == 1500
    assert name == "pyez" or fields(ports, "addresses") == [["192.168.2.14/24"]]


async def test_junos_optics(junos):
    rpc = "get-interface-optics-diagnostics-information"
    lit = recording(f"junos/{rpc}.normal.xml")
    assert fields(await junos("list_optics", {rpc: lit}), "port", "rx_dbm", "tx_dbm") == [
        ("xe-0/0/0", -3.42, -1.35)
    ]
    assert fields(await junos("list_optics", {rpc: lit.replace("-3.42", "- Inf")}), "rx_dbm") == [-40]


async def test_junos_bgp(junos):
    stopped = {
        "get-ospf-neighbor-information": "<rpc-error><error-message>OSPF instance is not running</error-message></rpc-error>"
    }
    peers = await junos(
        "list_peers", {"get-bgp-neighbor-information": "get-bgp-neighbor-information.normal"} | stopped
    )
    assert fields(peers, "peer", "up", "remote_as", "prefixes_received", "prefixes_sent")[0] == (
        "192.168.100.1",
        True,
        4436,
        567257,
        111,
    )
    summary = await junos(
        "list_peers", {"get-bgp-neighbor-information": "get-bgp-summary-information.normal"}
    )
    assert fields(summary, "peer", "state", "up", "flaps")[0] == ("192.169.1.0", "Active", False, 11)


async def test_junos_routes_and_neighbours(junos):
    routes = await junos(
        "list_routes", {"get-route-information": "get-route-information.normal"}, destination="1.0.4.9"
    )
    assert fields(routes, "prefix", "active", "as_path", "distance")[0] == (
        "1.0.4.0/24",
        True,
        "6939 4637 1221 38803 56203",
        170,
    )
    assert fields(routes, "next_hops")[0][1] == {"via": "192.168.0.3", "interface": "xe-2/3/2.0"}
    assert fields(routes, "active").count(True) == 1
    lldp = await junos(
        "list_neighbors", {"get-lldp-neighbors-information": "get-lldp-neighbors-information.normal"}
    )
    assert fields(lldp, "port", "peer", "peer_port")[:2] == [
        ("xe-4/3/6", "peer00.lab.demo", "Ethernet1"),
        ("me0.0", "lom-bjg61-r1-1", "27"),
    ]
    arp = await junos(
        "list_hosts", {"get-arp-table-information": "get-arp-table-information.normal"}, mac="000F.532B.C5E1"
    )
    assert fields(arp, "ip", "port") == [("172.17.17.3", "ae7.10")]


async def test_junos_routes_of_other_tables_and_what_follows_an_as_path(junos):
    def table(name, prefix, *paths):
        entries = "".join(f"<rt-entry><as-path>{path}</as-path></rt-entry>" for path in paths)
        return f"<route-table><table-name>{name}</table-name><rt><rt-destination>{prefix}</rt-destination>{entries}</rt></route-table>"

    paths = "I (Originator) Cluster list: 0.0.0.1", "64500 ? Aggregator: 64500 192.0.2.1"
    reply = table("inet.0", "10.0.0.0/8", *paths) + table("inet.3", "10.0.0.1/32", "I")
    reply += table("bgp.l3vpn.0", "64500:1:10.0.0.0/24", "I")
    routes = await junos("list_routes", {"get-route-information": reply}, destination="10.0.0.1")
    assert fields(routes, "table", "as_path") == [("inet.0", None), ("inet.0", "64500")]


def junos_table(name, prefix, *entries):
    rows = "".join(f"<rt-entry>{entry}</rt-entry>" for entry in entries)
    return f"<route-table><table-name>{name}</table-name><rt><rt-destination>{prefix}</rt-destination>{rows}</rt></route-table>"


async def test_junos_forwards_by_the_multipath_route_and_not_by_the_one_it_announces(junos):
    entries = (
        f"<active-tag>{tag}</active-tag><preference>{at}</preference>" for at, tag in enumerate("@#-+")
    )
    reply = {"get-route-information": junos_table("inet.0", "0.0.0.0/0", *entries)}
    routes = await junos("list_routes", reply, destination="192.0.2.9")
    assert fields(routes, "distance", "active") == [(1, True), (3, True), (0, False), (2, False)]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        (
            "<nh-type>Local</nh-type><nh><nh-local-interface>et-0/0/4.0</nh-local-interface></nh>",
            ("local", [{"interface": "et-0/0/4.0"}]),
        ),
        ("<nh-type>Receive</nh-type>", ("local", None)),
        ("<nh><nh-table>GREEN.inet.0</nh-table></nh>", ("forward", [{"table": "GREEN.inet.0"}])),
        ("<nh-type>Reject</nh-type><nh/>", ("drop", None)),
    ],
)
async def test_junos_routes_with_no_neighbour_for_a_next_hop(junos, entry, expected):
    reply = {"get-route-information": junos_table("inet.0", "192.0.2.2/32", entry)}
    assert fields(await junos("list_routes", reply, destination="192.0.2.2"), "action", "next_hops") == [
        expected
    ]


PARTNER = "<link-partner-duplexity>half-duplex</link-partner-duplexity><link-partner-speed>100 Mbps</link-partner-speed>"
RESOLVED = "<local-info><local-link-speed>10 Mbps</local-link-speed><local-link-duplexity>full-duplex</local-link-duplexity></local-info>"
AUTO = "<speed>Auto</speed><duplex>Auto</duplex>"


@pytest.mark.parametrize(
    ("state", "own", "negotiated", "expected"),
    [
        ("up", AUTO, PARTNER, (100, False)),
        ("up", f"{AUTO}<link-mode>Full-duplex</link-mode>", PARTNER, (100, False)),
        ("up", AUTO, PARTNER + RESOLVED, (10, True)),
        ("up", "<speed>2.5Gbps</speed><link-mode>Full-duplex</link-mode>", PARTNER, (2500, True)),
        ("up", AUTO, f"<autonegotiation-status>incomplete</autonegotiation-status>{PARTNER}", (None, None)),
        ("down", AUTO, PARTNER, (None, None)),
    ],
)
async def test_junos_ports_that_negotiate(junos, state, own, negotiated, expected):
    port = (
        f"<physical-interface><name>ge-1/0/9</name><oper-status>{state}</oper-status>{own}"
        f"<ethernet-autonegotiation>{negotiated}</ethernet-autonegotiation></physical-interface>"
    )
    ports = await junos("list_ports", {"get-interface-information": port})
    assert fields(ports, "speed_mbps", "full_duplex") == [expected]


async def test_an_srx_has_its_memory_under_another_name(junos):
    engine = "<route-engine><memory-system-total-util>91</memory-system-total-util></route-engine>"
    devices = await junos("list_devices", {"get-route-engine-information": engine})
    assert fields(devices, "detail") == [{"memory_pct": 91}]


async def test_a_dotted_as_on_junos_and_routeros(junos):
    peer = "<bgp-peer><peer-as>2.20</peer-as><local-as>0.65001</local-as></bgp-peer>"
    peers = await junos("list_peers", {"get-bgp-neighbor-information": peer}, protocol="bgp")
    assert fields(peers, "remote_as", "local_as") == [(131092, 65001)]
    reply = {"get-route-information": junos_table("inet.0", "0.0.0.0/0", "<as-path>2.20 64500 I</as-path>")}
    assert fields(await junos("list_routes", reply, destination="192.0.2.9"), "as_path") == ["131092 64500"]
    (peer,) = routing.bgp_peers("r1", [{"remote.address": "192.0.2.2", "remote.as": "2.20", "as": "1.0"}], [])
    assert (peer.remote_as, peer.local_as) == (131092, 65536)


async def test_junos_with_two_engines_or_nodes(junos):
    engines = "".join(
        f"<route-engine><mastership-state>{state}</mastership-state><cpu-idle>{idle}</cpu-idle></route-engine>"
        for state, idle in (("backup", 99), ("master", 5))
    )
    (device,) = (await junos("list_devices", {"get-route-engine-information": engines}))["items"]
    assert device["detail"]["cpu_pct"] == 95
    node = "<multi-routing-engine-item><re-name>node1</re-name><environment-information><environment-item><name>Fan 0</name></environment-item></environment-information></multi-routing-engine-item>"
    assert fields(await junos("list_hardware", {"get-environment-information": node}), "part") == [
        "node1 Fan 0"
    ]


async def test_junos_answers_that_must_not_pass_for_empty_ones(junos):
    unit = "<logical-interface><name>ge-0/0/0.7</name><if-config-flags><iff-down/></if-config-flags></logical-interface>"
    port = (
        f"<physical-interface><name>ge-0/0/0</name><oper-status>up</oper-status>{unit}</physical-interface>"
    )
    ports = await junos("list_ports", {"get-interface-information": port}, ports=["ge-0/0/0.7"])
    assert fields(ports, "up", "detail") == [(True, {"units_down": ["ge-0/0/0.7"]})]
    idle = {"get-ospf-neighbor-information": "<output>OSPF instance is not running</output>"}
    assert "OSPF on r1" in (await junos("list_peers", idle, protocol="ospf"))["note"]
    unsent = {"ping": "<ping-results><ping-failure>internal error</ping-failure></ping-results>"}
    assert "sent no ping: internal error" in await junos("ping", unsent, device="r1", target="192.0.2.1")
    assert "only IPv4" in await junos("list_hosts", {}, ip="2001:db8::1")


async def test_junos_refusals_and_an_unreachable_device(junos):
    assert "lacks the permission" in await junos(
        "list_hosts", {"get-arp-table-information": "get-permission-denied.pyez"}
    )
    dead = '[[device]]\nname = "r2"\nplatform = "junos"\nhost = "127.0.0.1"\nport = 1\nusername = "x"\nkey_file = "key"'
    warning = (
        "<rpc-error><error-severity>warning</error-severity><error-message>slow</error-message></rpc-error>"
    )
    answer = await junos("list_hosts", {"get-arp-table-information": f"{warning}<arp-table-entry/>"}, dead)
    assert (answer["total"], answer["gaps"][0][:3], "connection refused" in answer["gaps"][0]) == (
        1,
        "r2:",
        True,
    )


@pytest.fixture
def routeros(home):
    async def ask(tool, menus, ping=None, intercept=None, **arguments):
        menus = {
            path: json.loads(recording(f"mikrotik/rest-{rows}.json")) if isinstance(rows, str) else rows
            for path, rows in menus.items()
        }
        with RouterOsApi(
            "r1", {path: rows if isinstance(rows, list) else [rows] for path, rows in menus.items()}, ping
        ) as router:
            router.intercept = intercept or router.intercept
            async with in_process("mikrotik", routeros_variables(home, router)) as call:
                return await call(tool, **arguments)

    return ask


async def test_routeros_recordings(routeros):
    devices = await routeros("list_devices", {"system/resource": "system_resource_hap_ax2"})
    assert fields(devices, "model", "firmware", "detail") == [
        ("hAP ax^2", "7.20.5", {"uptime_s": 4360, "cpu_pct": 7, "memory_pct": 34})
    ]
    ether = [{"name": "ether1", "type": "ether", "running": "true"}]
    ports = await routeros(
        "list_ports",
        {"interface": ether, "interface/ethernet/monitor": "ethernet_monitor_ether1_link_ok_1gbps"},
    )
    assert fields(ports, "up", "speed_mbps", "full_duplex") == [(True, 1000, True)]
    hosts = await routeros("list_hosts", {"interface/bridge/host": "bridge_host"})
    assert fields(hosts, "mac", "port") == [("bc:c7:46:9c:fc:e4", "wifi1")]
    log = await routeros(
        "read_log", {"log": "log_get_proplist"}, since="2025-12-09T11:00", until="2025-12-09T13:00"
    )
    kinds = dict(fields(log, "kind", "repeats"))
    assert (kinds["lost_contact"], "change" in kinds) == (2, True)
    assert fields(log, "time", "kind")[-1] == ("2025-12-09T11:40:26Z", "restarted")


async def test_routeros_routes_pools_queues_and_ping(routeros):
    routes = [
        {"dst-address": "0.0.0.0/0", "immediate-gw": "192.0.2.1%ether1", "active": "true", "static": "true"},
        {"dst-address": "10.1.0.0/16", "blackhole": "", "active": "true"},
        {"dst-address": "10.2.0.0/16", "gateway": "ether2", "active": "true"},
    ]
    found = await routeros("list_routes", {"ip/route": routes}, destination="10.1.2.3")
    assert fields(found, "action", "next_hops") == [
        ("drop", None),
        ("forward", [{"via": "192.0.2.1", "interface": "ether1"}]),
    ]
    pools = {
        "ip/pool": [{"name": "p", "ranges": "10.0.0.10-10.0.0.11,10.0.1.0/31"}],
        "ip/pool/used": [{"pool": "p"}] * 4,
    }
    assert fields(await routeros("list_pools", pools), "size", "free") == [(4, 0)]
    queues = {"queue/simple": [{"name": "unit1", "max-limit": "20000000/100M", "rate": "0/99000000"}]}
    assert fields(
        await routeros("list_queues", queues), "limit_up_mbps", "limit_down_mbps", "rate_down_mbps"
    ) == [(20, 100, 99)]

    def ping(body):
        assert (body["size"], body["count"], body["do-not-fragment"]) == ("1500", "3", "")
        return [{"sent": "3", "received": "0", "status": "packet too large"}]

    probe = await routeros("ping", {}, ping, device="r1", target="192.0.2.9", size=1500, dont_fragment=True)
    assert fields(probe, "received", "error") == [(0, "packet too large")]


@pytest.mark.parametrize(("rtt", "received"), [("250ms", 2), ("680ms500us", 2), ("1s200ms", 0)])
async def test_routeros_waits_a_second_for_each_reply(routeros, rtt, received):
    replies = [{"sent": "2", "received": "2", "avg-rtt": rtt}]
    probe = await routeros("ping", {}, lambda _: replies, device="r1", target="192.0.2.9", count=2)
    assert fields(probe, "received") == [received]


async def test_a_pings_own_seconds_do_not_count_against_the_timeout(home):
    def ping(_):
        time.sleep(0.4)
        return [{"sent": "20", "received": "20"}]

    with RouterOsApi("r1", {}, ping) as router:
        variables = routeros_variables(home, router) | {"MIKROTIK_TIMEOUT_S": "0.3"}
        async with in_process("mikrotik", variables) as call:
            assert fields(await call("ping", device="r1", target="192.0.2.9", count=20), "received") == [20]


async def test_a_neighbours_port_is_named_without_its_bridge(routeros, junos):
    nested = {
        "bridge/ether2": "ether2",
        "LAN/bond 1/sfp-sfpplus3": "sfp-sfpplus3",
        "br0/24-uplink": "24-uplink",
    }
    whole = ["ether1", "Gi1/0/2", "ge-0/0/1.0", "MgmtEth0/RP0/CPU0/0", "1/A1", "0/10"]
    neighbours = await routeros(
        "list_neighbors", {"ip/neighbor": [{"interface-name": n} for n in (*nested, *whole)]}
    )
    assert fields(neighbours, "peer_port") == [*nested.values(), *whole]
    heard = "<lldp-neighbor-information><lldp-remote-port-id>bridge/ether2</lldp-remote-port-id></lldp-neighbor-information>"
    assert fields(await junos("list_neighbors", {"get-lldp-neighbors-information": heard}), "peer_port") == [
        "ether2"
    ]


@pytest.mark.parametrize(
    ("menu", "state", "line"),
    [
        (
            "interface/bridge/port",
            "rx-bpdu=7 tx-tc=1 forward-transitions=2 topology-changes=4 last-topology-change=3h host-moves=9 "
            "status=in-bridge role=root-port forwarding=true debug-info=x designated-cost=0 root-path-cost=10 "
            "actual-path-cost=10 edge-port=false port-number=2 hw-offload=true",
            "add interface=ether2 edge=auto path-cost=10 restricted-role=false hw=true point-to-point=auto",
        ),
        (
            "interface/bridge/port",
            "role=alternate-port",
            "add interface=ether2 # now blocked by spanning tree",
        ),
        (
            "ip/dhcp-client",
            "status=bound address=192.0.2.7/24 gateway=192.0.2.1 expires-after=9m primary-dns=192.0.2.1",
            "add interface=ether1 use-peer-dns=true",
        ),
        ("ip/dhcp-client", "status=searching...", "add interface=ether1 # now searching..."),
        ("ip/route", "immediate-gw=192.0.2.1%ether1 static=true hw-offloaded=false", "add gateway=192.0.2.1"),
        ("ip/route", "active=true", "add dst-address=10.0.0.0/8 blackhole"),
        ("interface/bridge", "actual-mtu=1500 l2mtu=1598", "add mtu=auto last-member-query-count=2"),
        ("interface/bridge/vlan", "current-tagged=ether2", "add tagged=ether2"),
    ],
)
async def test_routeros_configuration_holds_settings_and_no_counters(routeros, menu, state, line):
    words = f"{line.removeprefix('add ').partition(' #')[0]} {state}".split()
    row = dict(word.partition("=")[::2] for word in words)
    assert fields(await routeros("get_configuration", {menu: [row]}, sections=[menu]), "lines") == [[line]]


@pytest.mark.parametrize(
    "written", ["2026-12-31 23:30:00", "dec/31/2026 23:30:00", "dec/31 23:30:00", "12-31 23:30:00"]
)
def test_routeros_times(written):
    now = datetime(2027, 1, 1, 12, tzinfo=UTC)
    assert log_time(written, "Europe/Berlin", now) == datetime(2026, 12, 31, 22, 30, tzinfo=UTC)
    assert log_time("09:00:00", "UTC", now) == now.replace(hour=9)
    assert (seconds("1w2d03:00:05"), seconds("12ms500us")) == (788_405, 0.0125)


async def test_routeros_peers_with_one_address_stay_apart(routeros):
    connections = [
        {"name": name, "remote.address": address, "vrf": name}
        for name, address in (("a", "192.0.2.2/32"), ("b", "192.0.2.2/32"), ("listen", "10.0.0.0/24"))
    ]
    sessions = [{"name": "b-1", "remote.address": "192.0.2.2", "established": "true"}]
    peers = await routeros(
        "list_peers", {"routing/bgp/connection": connections, "routing/bgp/session": sessions}
    )
    assert fields(peers, "vrf", "up") == [("a", False), ("b", True)]


def test_routeros_sessions_that_are_stale_renamed_stopped_or_over_their_limit():
    connections = [{"name": f"c{at}", "remote.address": f"192.0.2.{at}/32"} for at in (1, 2, 3, 4)]
    sessions = [
        {"name": "c1-1", "remote.address": "192.0.2.1"},
        {"name": "c1-2", "remote.address": "192.0.2.1", "established": "true"},
        {"name": "old-1", "remote.address": "192.0.2.2", "established": "true"},
        {"name": "c3-1", "stopped": ""},
        {"name": "c4-1", "remote.address": "192.0.2.4", "stopped": "", "limit-exceeded": ""},
    ]
    assert [(p.peer, p.up, p.detail) for p in routing.bgp_peers("r1", connections, sessions)] == [
        ("192.0.2.1", True, None),
        ("192.0.2.2", True, None),
        ("192.0.2.3", False, {"stopped": True}),
        ("192.0.2.4", False, {"stopped": True, "over_prefix_limit": True}),
    ]
    assert routing.ospf_peer("r1", {"address": "192.0.2.1", "state": "2-way"}).up


@pytest.mark.parametrize(
    ("row", "hops"),
    [
        (
            {"immediate-gw": "192.0.2.1%ether1,192.0.2.5%ether2"},
            [("192.0.2.1", "ether1"), ("192.0.2.5", "ether2")],
        ),
        ({"gateway": "192.0.2.1@main"}, [("192.0.2.1", None)]),
    ],
)
def test_routeros_gateways(row, hops):
    route = routing.route_of("r1", {"dst-address": "0.0.0.0/0", "modem": "true"} | row)
    assert (route.protocol, [(hop.via, hop.interface) for hop in route.next_hops]) == ("modem", hops)


@pytest.mark.parametrize(
    ("status", "detail", "said"),
    [
        (500, "std failure: not allowed (9)", "lacks the api policy"),
        (500, "not enough permissions (9)", "lacks the read policy"),
        (404, "", "RouterOS 7.1 or later"),
        (400, "Session closed", "Session closed"),
        (400, "no such command or directory (bgp)", "'total': 0"),
    ],
)
async def test_routeros_refusals(routeros, status, detail, said):
    refusal = Response(status, {"error": status, "detail": detail})
    assert said in str(await routeros("list_peers", {}, intercept=lambda _: refusal))
