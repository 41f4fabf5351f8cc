"""A real Nautobot. Reads use a token that cannot write."""

import httpx2
import pytest

from support.agents import fields, in_process, served
from support.real.nautobot import POWERLESS_TOKEN, READER_TOKEN, WRITER_TOKEN, nautobot

pytestmark = [pytest.mark.real, pytest.mark.anyio]


@pytest.fixture(scope="module")
def url():
    """Oak Court, with two switches that share an address, two prefixes that overlap, and one VLAN id twice."""
    headers = {"Authorization": f"Token {WRITER_TOKEN}"}
    with (
        nautobot() as url,
        httpx2.Client(base_url=f"{url}/api/", headers=headers, timeout=60, trust_env=False) as api,
    ):

        def add(path, **body):
            reply = api.post(f"{path}/", json=body)
            assert reply.is_success, reply.text
            return reply.json()["id"]

        holds = ["dcim.device", "ipam.prefix", "ipam.vlan", "circuits.circuittermination"]
        site = add(
            "dcim/locations",
            name="Oak Court",
            location_type=add("dcim/location-types", name="Site", content_types=holds),
            status="Active",
        )
        here = {"location": site, "status": "Active"}
        model = add("dcim/device-types", model="USW-24", manufacturer=add("dcim/manufacturers", name="Acme"))
        role = add("extras/roles", name="Access Switch", content_types=["dcim.device"])
        vlans = [add("ipam/vlans", vid=20, name=name, **here) for name in ("Residents", "Cameras")]
        add("ipam/prefixes", prefix="10.0.0.0/16", type="container", status="Active")
        for prefix in ("10.0.0.0/24", "10.0.0.128/25"):
            add("ipam/prefixes", prefix=prefix, vlan=vlans[0], **here)
        address, ports = (
            add("ipam/ip-addresses", address="10.0.0.1/24", status="Active", namespace="Global"),
            [],
        )
        for name in ("sw-1", "sw-2"):
            device = add(
                "dcim/devices",
                name=name,
                serial=f"S-{name}",
                device_type=model,
                role=role,
                comments="planted",
                local_config_context_data={"x": "planted"},
                **here,
            )
            ports.append(
                add(
                    "dcim/interfaces",
                    device=device,
                    name="eth1",
                    type="1000base-t",
                    status="Active",
                    mode="tagged",
                    tagged_vlans=vlans[:1],
                )
            )
            add("ipam/ip-address-to-interface", ip_address=address, interface=ports[-1])
        add(
            "dcim/cables",
            status="Planned",
            **{
                f"termination_{end}_{key}": value
                for end, port in zip("ab", ports, strict=True)
                for key, value in (("type", "dcim.interface"), ("id", port))
            },
        )
        circuit = add(
            "circuits/circuits",
            cid="C-77",
            status="Active",
            commit_rate=500_000,
            provider=add("circuits/providers", name="Upstream"),
            circuit_type=add("circuits/circuit-types", name="Fibre"),
        )
        add("circuits/circuit-terminations", circuit=circuit, term_side="A", location=site)
        yield url


def variables(url, token):
    return {"NAUTOBOT_URL": url, "NAUTOBOT_TOKEN": token}


async def test_contradictory_plans_are_read_back(url):
    async with served("nautobot", variables(url, READER_TOKEN)) as call:
        assert fields(await call("find_overlaps", site="oak court"), "kind", "between") == [
            ("duplicate-address", ["sw-1", "sw-2"]),
            ("prefix-overlap", ["10.0.0.0/24", "10.0.0.128/25"]),
            ("duplicate-vlan", ["Cameras", "Residents"]),
        ]
        assert fields(await call("list_locations"), "name", "status") == [("Oak Court", "Active")]
        devices = await call("list_devices", site="Oak Court", limit=1)
        assert (fields(devices, "name", "kind", "state", "status"), devices["omitted"]) == (
            [("sw-1", "switch", "unknown", "Active")],
            1,
        )
        assert fields(await call("list_devices", containing="S-sw-2"), "name") == ["sw-2"]
        assert fields(await call("list_interfaces", devices=["sw-1"]), "vlans", "addresses") == [
            ([20], ["10.0.0.1/24"])
        ]
        assert fields(await call("list_cables", devices=["sw-1"]), "device", "peer", "status") == [
            ("sw-1", "sw-2", "Planned")
        ]
        assert fields(await call("list_cables", site="Oak Court"), "device", "peer") == [("sw-1", "sw-2")]
        assert fields(await call("list_interfaces", site="Oak Court"), "port") == ["eth1", "eth1"]
        assert "no device spelt SW-1" in await call("list_addresses", devices=["SW-1"])
        assert fields(await call("list_circuits", site="Oak Court"), "id", "commit_mbps") == [("C-77", 500)]
        assert fields(await call("list_circuits"), "id", "sites") == [("C-77", ["Oak Court"])]
        assert fields(
            await call("list_prefixes", site="Oak Court", containing="10.0.0.5"), "prefix", "vlan", "sites"
        ) == [("10.0.0.0/24", 20, ["Oak Court"])]
        assert sorted(fields(await call("list_addresses", address="10.0.0.1"), "assigned_to")[0]) == [
            "sw-1 eth1",
            "sw-2 eth1",
        ]
        assert (await call("list_vlans", site="Oak Court", vlan=20))["total"] == 2
        assert "The sites are: Oak Court" in await call("list_devices", site="Elm")
        assert "planted" not in str([devices, await call("list_changes", limit=100)])
    for token, expected in {"4" * 40: "refused the login", POWERLESS_TOKEN: "lacks the permission"}.items():
        async with in_process("nautobot", variables(url, token)) as call:
            assert expected in await call("list_devices")


async def test_writes_are_made_and_show_as_changes(url):
    async with served("nautobot", variables(url, WRITER_TOKEN), writes=True) as call:
        update = {"device": "sw-1", "field": "status", "to": "Offline"}
        assert (
            "from 'Active' to 'Offline'"
            in (await call("preview_write", tool="nautobot_update", arguments=update))["would"]
        )
        await call("nautobot_update", **update)
        await call("nautobot_update", device="sw-2", port="eth1", field="mtu", to="9000")
        (port, mtu), (device, status) = fields(await call("list_changes", limit=2), "target", "summary")
        assert (port, "mtu: None -> 9000" in mtu, device, "status: Active -> Offline" in status) == (
            "sw-2 eth1",
            True,
            "sw-1",
            True,
        )
        site = {"name": "Elm Mill", "location_type": "Site", "vlan": 30}
        assert "overlaps 10.0.0.0/24" in await call("provision_site", **site, prefix="10.0.0.64/26")
        assert "accepted" in await call("provision_site", **site, prefix="10.0.9.0/24")
        assert fields(await call("list_prefixes", site="Elm Mill"), "prefix", "vlan", "status") == [
            ("10.0.9.0/24", 30, "Reserved")
        ]
