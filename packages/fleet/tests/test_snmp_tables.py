"""What the `snmp` server makes of each MIB."""

from datetime import UTC, datetime, timedelta

import pytest

from netops_fleet.snmp.profiles import profiles
from netops_formats.snmp_wire import pack_oid
from netops_lab.snmp.agent import Counter32, Gauge32, ObjectId, Ticks
from netops_types.access_facts import Onu, RadioLink
from netops_types.facts import Device, Port
from netops_types.router_facts import Peer
from support import snmp
from support.agents import fields, in_process
from support.snmp import MAKERS, MIB_2, row

pytestmark = pytest.mark.anyio


@pytest.fixture
def ask(home):
    async def ask(table, tool, version="2c", **arguments):
        with snmp.snmp_devices(home, version=version, r1=table) as (_, variables):
            async with in_process("snmp", variables) as call:
                answer = await call(tool, **arguments)
        assert not isinstance(answer, str) and "gaps" not in answer, answer
        return answer

    return ask


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (snmp.switch(), ("switch", None, "1.2.3")),
        (snmp.switch() | snmp.system("Unheard-of box"), ("switch", None, None)),
        (snmp.system("Unheard-of box") | {f"{MIB_2}.4.1.0": 1}, ("router", None, None)),
        (snmp.ups(on_battery=False), ("power", "R1500", None)),
        (snmp.airmax_sector(), ("radio", None, None)),
        (snmp.huawei_olt((1, 0, 0)), ("olt", None, None)),
        (
            snmp.system("x") | row(f"{MIB_2}.47.1.1.1.1", 7, {5: 3, 10: "9.1", 13: "X-24"}),
            ("other", "X-24", "9.1"),
        ),
    ],
)
async def test_a_device_is_known_by_its_mibs_whoever_made_it(ask, table, expected):
    assert fields(await ask(table, "list_devices"), "kind", "model", "firmware") == [expected]


@pytest.mark.parametrize(("version", "packets"), [("2c", 2**33 + 1), ("1", 1000)])
async def test_ports(ask, version, packets):
    table = snmp.every_mib() | {f"{MAKERS}.9.9.548.1.3.1.1.2.104.0": 2, f"{MIB_2}.2.2.1.8.104": 2}
    table |= row(f"{MIB_2}.105.1.1.1", "1.3", {3: 1, 6: 4}) | {f"{MIB_2}.10.7.2.1.19.103": 2}
    answer = await ask(table, "list_ports", version, ports=[f"Gi0/{number}" for number in range(1, 5)])
    names = "port", "up", "blocked", "full_duplex", "poe_on", "addresses", "rx_dbm"
    assert sorted(fields(answer, *names)) == [
        ("Gi0/1", True, None, True, None, ["192.0.2.1/24"], -7.1),
        ("Gi0/2", True, "blocking", True, None, None, None),
        ("Gi0/3", True, None, False, True, None, None),
        ("Gi0/4", False, "err-disabled", None, None, None, None),
    ]
    assert set(fields(answer, "errors", "packets", "speed_mbps", "bridge")) == {(7, packets, 1000, "bridge")}


@pytest.mark.parametrize(
    ("names", "powered"),
    [(["ge-0/0/0", "ge-0/0/1"], "ge-0/0/0"), (["Gi2/0/1", "Gi1/0/1", "Gi1/1/1"], "Gi1/0/1")],
)
async def test_poe_finds_its_port(ask, names, powered):
    table = row(f"{MIB_2}.105.1.1.1", "1.1", {3: 1, 6: 3}) | {f"{MAKERS}.9.9.402.1.2.1.9.1.1": Gauge32(6500)}
    for index, name in enumerate(names, 1):
        table |= snmp.port(index, name)
    assert [each for each in fields(await ask(table, "list_ports"), "port", "poe_watts") if each[1]] == [
        (powered, 6.5)
    ]


async def test_clocks_and_counters_that_have_wrapped(ask):
    days_500 = 500 * 86_400
    table = snmp.system() | snmp.port(1, "eth0")
    table |= {f"{MIB_2}.1.3.0": Ticks(days_500 * 100 % 2**32), "1.3.6.1.6.3.10.2.1.3.0": days_500}
    table |= row(f"{MIB_2}.2.2.1", 1, {9: Ticks((days_500 - 10 * 86_400) * 100), 14: -2, 20: Counter32(0)})
    assert fields(await ask(table, "list_devices"), "detail")[0]["uptime_s"] == days_500
    ((errors, packets, changed),) = fields(
        await ask(table, "list_ports", "1"), "errors", "packets", "changed"
    )
    assert (errors, packets) == (2**32 - 2, None)
    assert abs(datetime.now(UTC) - timedelta(days=10) - datetime.fromisoformat(changed)) < timedelta(hours=1)


async def test_neighbours_hosts_and_the_tree_name_their_ports(ask):
    table = snmp.switch()
    assert fields(await ask(table, "list_neighbors"), "port", "peer", "peer_port", "ip") == [
        ("Gi0/1", "core", "ether5", "192.0.2.9")
    ]
    assert fields(await ask(table, "list_hosts", ip="192.0.2.2"), "source", "port", "vlan") == [
        ("arp", "Gi0/1", None),
        ("bridge", "Gi0/3", 10),
    ]
    tree = await ask(table, "list_spanning_tree")
    assert fields(tree, "root", "root_priority", "is_root", "root_port", "last_change_s") == [
        ("02:00:5e:00:00:0b", 4096, False, "Gi0/1", 42)
    ]
    assert "spanning tree on r1" in (await ask(snmp.system(), "list_spanning_tree"))["note"]


async def test_cisco_has_a_mac_table_for_each_vlan(home):
    table = snmp.port(9, "Gi0/9") | {f"{MAKERS}.9.9.46.1.3.1.1.2.1.{vlan}": 1 for vlan in (1, 20, 1002)}
    with snmp.snmp_devices(home, r1=table) as (agent, variables):
        agent.tables["secret@20"] = row(f"{MIB_2}.17.4.3.1", snmp.HOST_MAC, {2: 1, 3: 3}) | {
            f"{MIB_2}.17.1.4.1.2.1": 9
        }
        async with in_process("snmp", variables) as call:
            answer = await call("list_hosts")
    assert (fields(answer, "port", "vlan"), answer.get("gaps")) == ([("Gi0/9", 20)], None)


async def test_a_full_table_is_refused_and_a_destination_in_it_is_found(ask, home):
    table = snmp.port(1, "eth0") | {f"{MIB_2}.4.24.6.0": Gauge32(900_000)}
    for index, kind in (("0.0.0.0.0", 4), ("10.1.0.0.16", 2), ("10.2.0.0.16", 4)):
        table |= row(f"{MIB_2}.4.24.7.1", f"1.4.{index}.2.0.0.1.4.192.0.2.2", {7: 1, 8: kind, 9: 14, 12: 0})
    assert fields(
        await ask(table, "list_routes", destination="10.1.2.3"), "prefix", "action", "protocol", "next_hops"
    ) == [
        ("10.1.0.0/16", "drop", "bgp", None),
        ("0.0.0.0/0", "forward", "bgp", [{"via": "192.0.2.2", "interface": "eth0"}]),
    ]
    with snmp.snmp_devices(home, r1=table) as (_, variables):
        async with in_process("snmp", variables) as call:
            assert "It has 900000 routes. Give a destination." in await call("list_routes")


async def test_a_makers_bgp_table_adds_to_the_standard_one(ask):
    cisco = f"{MAKERS}.9.9.187.1.2.5.1"
    table = snmp.every_mib() | row(
        cisco, (2, 16, 0x20, 1, 0x0D, 0xB8, *[0] * 11, 2), {3: 6, 11: Gauge32(4_200_000_000)}
    )
    answer = await ask(table, "list_peers")
    assert fields(answer, "peer", "up", "remote_as", "last_error", "uptime_s") == [
        ("192.0.2.2", False, 64500, "OPEN Message Error/Bad Peer AS", None),
        ("2001:db8::2", True, 4_200_000_000, None, None),
    ]
    assert "OSPF on r1" in answer["note"]


@pytest.mark.parametrize(("on_battery", "state"), [(True, "critical"), (False, "ok")])
async def test_a_ups(ask, on_battery, state):
    assert fields(
        await ask(snmp.ups(on_battery=on_battery), "list_sensors"), "kind", "name", "state", "value", "unit"
    ) == [
        ("state", "on battery", state, None, None),
        ("charge", "battery charge", None, 80, "%"),
        ("runtime", "battery runtime", None, 25, "minutes"),
    ]


@pytest.mark.parametrize(("volts", "state"), [((0, 0, 3), "critical"), ((0, 231, 0), "ok")])
async def test_a_rectifier_is_on_battery_when_no_phase_is_live(ask, volts, state):
    table = row(f"{MAKERS}.12148.9.6", 0, dict(enumerate(volts, 1)))
    assert ("on battery", state) in fields(await ask(table, "list_sensors"), "name", "state")


async def test_entity_sensors_give_light_in_either_unit(ask):
    table = snmp.port(1, "Ethernet1") | snmp.port(2, "Ethernet11")
    for index, name, kind, scale, precision, value in (
        (1, "DOM RX Power Sensor for Ethernet11", 6, 8, 4, 1000),
        (2, "Ethernet1 Transmit Power Sensor", 14, 9, 1, -25),
        (3, "Inlet", 8, 9, 1, 315),
    ):
        table |= row(f"{MIB_2}.99.1.1.1", index, {1: kind, 2: scale, 3: precision, 4: value, 5: 1})
        table[f"{MIB_2}.47.1.1.1.1.2.{index}"] = name
    assert fields(await ask(table, "list_optics"), "port", "rx_dbm", "tx_dbm") == [
        ("Ethernet11", -10, None),
        ("Ethernet1", None, -2.5),
    ]
    assert ("Inlet", 31.5, "°C") in fields(await ask(table, "list_sensors"), "name", "value", "unit")


async def test_memory_does_not_count_caches(ask):
    storage, kinds = f"{MIB_2}.25.2.3.1", f"{MIB_2}.25.2.1"
    table = row(storage, 1, {2: ObjectId(f"{kinds}.2"), 3: "Physical memory", 5: 1000, 6: 990})
    table |= row(storage, 7, {2: ObjectId(f"{kinds}.1"), 3: "Cached memory", 5: 600, 6: 600})
    assert fields(await ask(table, "list_sensors"), "kind", "value") == [("memory", 39)]


async def test_a_sector_with_stations_and_with_none(ask):
    names = "peer", "up", "signal_dbm", "noise_dbm", "snr_db", "role"
    assert fields(await ask(snmp.airmax_sector(barn=-60, mill=-83), "list_radio_links"), *names) == [
        ("mill", True, -83, -90, 7, "sector"),
        ("barn", True, -60, -90, 30, "sector"),
    ]
    assert fields(await ask(snmp.airmax_sector(), "list_radio_links"), *names) == [
        (None, False, None, -90, None, "sector")
    ]


async def test_an_onu_is_down_for_its_last_reason_only_while_it_is_down(ask):
    table = snmp.huawei_olt((1, 13, -2100), (2, 13, 2147483647), (2, 2, -2500), (2, -1, 2147483647))
    answer = await ask(table, "list_onus")
    assert fields(answer, "onu", "state", "rx_dbm") == [
        ("1", "power_off", None),
        ("2", "no_light", None),
        ("3", "offline", None),
        ("0", "online", -21),
    ]
    assert fields(await ask(table, "list_onus", containing="FLAT 2"), "port", "serial") == [
        ("GPON 0/0/0", "HWTC0000AB02")
    ]


@pytest.mark.parametrize(
    ("tables", "record", "extra"),
    [
        ("ports", Port, set()),
        ("radio_links", RadioLink, {"if_index"}),
        ("onus", Onu, set()),
        ("bgp_peers", Peer, {"code", "ip", "instance", "notification"}),
        ("optics", Port, {"if_index", "lane", "rx_floor_dbm"}),
        ("device", Device, set()),
    ],
)
def test_every_profile_names_real_fields_and_oids(tables, record, extra):
    written = [(profile, getattr(profile, tables)) for profile in profiles().values()]
    for profile, table in [
        (p, table) for p, each in written for table in (each if isinstance(each, list) else [each])
    ]:
        assert table.keys() <= {*record.model_fields, *extra, "only"}, profile.root
        assert all(
            pack_oid(profile.oid(source.oid))
            for sources in table.values()
            for source in sources
            if source.oid
        )


@pytest.mark.parametrize("value", [1, 3, -7, "n/a", b"\xff\0\1"])
@pytest.mark.slow
async def test_every_profile_takes_a_value_of_any_type(ask, value):
    def oids(written):
        if isinstance(written, dict):
            return [written["oid"]] if written.get("oid") else oids(list(written.values()))
        return [oid for each in written for oid in oids(each)] if isinstance(written, list) else []

    for profile in profiles().values():
        table = {
            profile.oid(oid) + ("" if oid.endswith(".0") else ".1.2.3"): value
            for oid in oids(profile.model_dump())
        }
        for tool in ("devices", "ports", "sensors", "onus", "peers"):
            await ask(table, f"list_{tool}")
