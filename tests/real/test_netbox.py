"""A real NetBox. Reads use a token that cannot write."""

import pytest

from netops_eval.bundled import BundledTools
from netops_fleet.kit import Environment, FleetError
from netops_fleet.netbox.estate import every_device
from support.agents import diagnose, fields, in_process, served
from support.real.netbox import OLD_STYLE_TOKEN, POWERLESS_TOKEN, READER_TOKEN, add_devices, netbox, writer

pytestmark = [pytest.mark.real, pytest.mark.anyio]


def build_oak_court(send):
    """Two switches that share an address, two prefixes that overlap, and one VLAN id twice."""
    site = send.id_of("dcim/sites", "Oak Court")
    floor = send.id_of("dcim/locations", "Floor 1", site=site)
    at_site, on_floor = (
        {"scope_type": "dcim.site", "scope_id": site},
        {"scope_type": "dcim.location", "scope_id": floor},
    )
    group = send.id_of("ipam/vlan-groups", "Upstairs", **on_floor)
    residents, _, _ = send(
        "ipam/vlans",
        [
            {"vid": 20, "name": "Residents", "site": site},
            {"vid": 20, "name": "Cameras", "group": group},
            {"vid": 20, "name": "Global"},
        ],
    )
    vrf = send("ipam/vrfs", {"name": "Guests"})
    send(
        "ipam/prefixes",
        [
            {"prefix": "10.0.0.0/16", "status": "container"},
            {"prefix": "10.0.0.0/24", "vlan": residents, **at_site},
            {"prefix": "10.0.0.128/25", **on_floor},
            {"prefix": "10.0.0.64/26", "is_pool": True},
            {"prefix": "10.0.0.0/25", "vrf": vrf},
        ],
    )
    common = {
        "site": site,
        "role": send.id_of("dcim/device-roles", "Access Switch"),
        "device_type": send.id_of(
            "dcim/device-types", "USW", model="USW-24", manufacturer=send.id_of("dcim/manufacturers", "Acme")
        ),
        "comments": "planted",
        "local_context_data": {"x": "planted"},
    }
    send("extras/config-contexts", {"name": "SNMP", "data": {"x": "planted"}})
    switches = send(
        "dcim/devices", [{"name": name, "serial": f"S-{name}", **common} for name in ("sw-1", "sw-2")]
    )
    trunk = {"name": "eth1", "type": "1000base-t", "mode": "tagged", "tagged_vlans": [residents]}
    ports = send("dcim/interfaces", [{"device": id, **trunk} for id in switches])
    for port in ports:
        on_port = {"assigned_object_type": "dcim.interface", "assigned_object_id": port}
        send(
            "ipam/ip-addresses",
            [{"address": "10.0.0.1/24", **on_port}, {"address": "10.0.0.9/24", "role": "vrrp", **on_port}],
        )
    ends = {
        f"{side}_terminations": [{"object_type": "dcim.interface", "object_id": port}]
        for side, port in zip("ab", ports, strict=True)
    }
    send("dcim/cables", {"status": "planned", **ends})
    provider, kind = (
        send.id_of("circuits/providers", "Upstream"),
        send.id_of("circuits/circuit-types", "Fibre"),
    )
    circuit = send(
        "circuits/circuits", {"cid": "C-77", "commit_rate": 500_000, "provider": provider, "type": kind}
    )
    send(
        "circuits/circuit-terminations",
        {"circuit": circuit, "term_side": "A", "termination_type": "dcim.site", "termination_id": site},
    )
    send(
        "dcim/devices",
        [{"id": switches[1], "status": "offline", "local_context_data": {"x": "planted again"}}],
        "PATCH",
    )
    send("dcim/interfaces", [{"id": ports[1], "mtu": 9000}], "PATCH")


@pytest.fixture(scope="module")
def url():
    with netbox() as url:
        routers = [
            ("r1", "Elm Mill", "frr", "192.0.2.1"),
            ("r2", "Elm Mill", "junos", "2001:db8::2/64"),
            ("r3", "Elm Mill", None, None),
        ]
        add_devices(url, routers)
        with writer(url) as send:
            build_oak_court(send)
        yield url


def variables(url, token=READER_TOKEN):
    # Its first answers are slow, on a busy machine.
    return {"NETBOX_URL": url, "NETBOX_TOKEN": token, "NETBOX_TIMEOUT_S": "120"}


@pytest.fixture
async def call(url):
    async with in_process("netbox", variables(url)) as call:
        yield call


async def test_contradictory_plans_are_found(call):
    assert fields(await call("find_overlaps", site="oak court"), "kind", "between", "sites") == [
        ("duplicate-address", ["sw-1", "sw-2"], ["Oak Court"]),
        ("prefix-overlap", ["10.0.0.0/24", "10.0.0.128/25"], ["Oak Court"]),
        ("duplicate-vlan", ["Cameras", "Residents"], ["Oak Court"]),
    ]
    assert (await call("find_overlaps"))["total"] == 3
    assert (await call("find_overlaps", site="Elm Mill"))["total"] == 0


async def test_the_playbooks_use_it_as_they_do_nautobot(url):
    async with BundledTools(["netbox"], variables(url)) as tools:
        found = await diagnose("Do any prefixes overlap at Oak Court?", tools=tools)
    assert (found.root_cause.kind, found.root_cause.entities) == (
        "prefix-overlap",
        ["10.0.0.0/24", "10.0.0.128/25"],
    )
    assert found.claims
    assert all(claim.verified for claim in found.claims)


async def test_the_plan_is_read_back(call):
    assert fields(await call("list_sites"), "name", "id", "status", "detail") == [
        ("Elm Mill", "elm-mill", "Active", {"devices": 3}),
        ("Oak Court", "oak-court", "Active", {"devices": 2}),
    ]
    devices = await call("list_devices", site="Oak Court", limit=1)
    assert (fields(devices, "name", "kind", "state", "status", "model"), devices["omitted"]) == (
        [("sw-1", "switch", "unknown", "Active", "USW-24")],
        1,
    )
    assert fields(await call("list_interfaces", devices=["SW-1"]), "vlans", "addresses", "detail") == [
        ([20], ["10.0.0.1/24", "10.0.0.9/24"], {"mode": "tagged", "cabled": True})
    ]
    assert fields(await call("list_cables", site="oak-court"), "device", "port", "peer", "status") == [
        ("sw-1", "eth1", "sw-2", "Planned")
    ]
    assert fields(await call("list_circuits", site="Oak Court"), "id", "commit_mbps", "status", "sites") == [
        ("C-77", 500, "Active", ["Oak Court"])
    ]
    assert fields(await call("list_prefixes", site="Oak Court"), "prefix", "vlan", "sites") == [
        ("10.0.0.0/24", 20, ["Oak Court"]),
        ("10.0.0.128/25", None, ["Oak Court"]),
    ]
    assert fields(await call("list_addresses", address="10.0.0.1"), "assigned_to") == [
        ["sw-1 eth1"],
        ["sw-2 eth1"],
    ]
    assert fields(await call("list_vlans", site="Oak Court", vlan=20), "name") == ["Residents", "Cameras"]
    assert fields(await call("list_changes", limit=2), "target", "by", "summary") == [
        ("sw-2 eth1", "admin", "mtu: None -> 9000"),
        ("sw-2", "admin", "status: active -> offline; local_context_data"),
    ]


@pytest.mark.parametrize(
    ("tool", "arguments", "total"),
    [
        ("list_devices", {"devices": ["R1", "sw-2", "r9"]}, 2),
        ("list_devices", {"containing": "s-SW-2"}, 1),
        ("list_devices", {"containing": "R"}, 3),
        ("list_devices", {"containing": "planted"}, 0),
        ("list_devices", {"status": "Offline"}, 1),
        ("list_interfaces", {"site": "Elm Mill"}, 2),
        ("list_interfaces", {"ports": ["eth1"]}, 2),
        ("list_cables", {"site": "Elm Mill"}, 0),
        ("list_cables", {"devices": ["r1"]}, 0),
        ("list_cables", {"devices": ["sw-2", "r9"]}, 1),
        ("list_circuits", {"site": "Elm Mill"}, 0),
        ("list_prefixes", {"containing": "10.0.0.200"}, 3),
        ("list_addresses", {"within": "192.0.2.0/24"}, 1),
        ("list_addresses", {"devices": ["sw-1"]}, 2),
        ("list_vlans", {"vlan": 20}, 3),
        ("list_vlans", {"vlan": 21}, 0),
        ("list_vlans", {"site": "Elm Mill"}, 0),
        ("list_changes", {"containing": "C-77"}, 3),  # the circuit, its end, and their joining
        ("list_changes", {"until": "2020-01-01"}, 0),
        ("list_changes", {"since": "2090-01-01", "until": "2091-01-01"}, 0),
    ],
)
async def test_each_filter_narrows_since_netbox_ignores_one_that_it_does_not_know(
    call, tool, arguments, total
):
    assert (await call(tool, **arguments))["total"] == total


async def test_what_it_lacks_or_refuses_is_said(url, call):
    assert "The sites are: Elm Mill, Oak Court" in await call("list_devices", site="Ash")
    assert "no device spelt r9" in await call("list_addresses", devices=["r9"])
    assert "not one of the available choices" in await call("list_devices", status="Melting")
    wrong = {
        f"nbt_{'5' * 12}.{'5' * 40}": "refused the login",
        "5" * 40: "refused the login",
        POWERLESS_TOKEN: "lacks the permission",
    }
    for token, expected in wrong.items():
        with pytest.raises(FleetError, match=expected):
            await every_device(Environment("netbox", variables(url, token)))


async def test_no_context_or_comment_leaves_the_served_program(url):
    async with served("netbox", variables(url)) as call:
        answers = [await call(name, limit=200) for name in call.tools]
    assert all(answer["items"] for answer in answers)
    assert "planted" not in str(answers)


@pytest.mark.parametrize("token", [READER_TOKEN, OLD_STYLE_TOKEN])
async def test_the_inventory_gets_the_active_devices(url, token):
    found = await every_device(Environment("netbox", variables(url, token)))
    assert [(each.name, each.site, each.ip, each.detail["platform"]) for each in found] == [
        ("r1", "Elm Mill", "192.0.2.1", "frr"),
        ("r2", "Elm Mill", "2001:db8::2", "junos"),
        ("r3", "Elm Mill", None, None),
        ("sw-1", "Oak Court", None, None),
    ]
