"""What no probe may reach. The devices are stand-ins that only record what they are told, so nothing is sent."""

import json

import pytest

from netops_fleet.kit.targets import forbidden_kind
from support.agents import fields, in_process
from support.ssh import parts
from support.systems import system_behind

pytestmark = [pytest.mark.anyio, pytest.mark.readonly_contract, pytest.mark.slow]
FORBIDDEN = {
    "a metadata": [
        "169.254.169.254",
        "::ffff:169.254.169.254",
        "64:ff9b::a9fe:a9fe",
        "fd00:ec2::254",
        "100.100.100.200",
    ],
    "a loopback": ["127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1", "::127.0.0.1", "2002:7f00:1::"],
    "a multicast": ["224.0.0.5", "ff02::1", "::ffff:239.1.1.1"],
    "an unspecified": ["0.0.0.0", "::", "::ffff:0.0.0.0"],
    "a broadcast": ["255.255.255.255"],
}
PROBES = {"ping": {}, "traceroute": {}, "connect": {"port": 80}, "fetch": {}}


def probes_in(router):
    sending = ("ping -n", "traceroute -n", "' ask", "' connect", "' fetch")
    return [said for said in router.heard if any(sign in said for sign in sending)]


def test_each_kind_of_address_is_known_in_each_of_its_forms():
    for kind, addresses in FORBIDDEN.items():
        assert {forbidden_kind(address) for address in addresses} == {kind}
    assert {
        forbidden_kind(each) for each in ("10.0.0.255", "100.64.0.1", "2001:db8::1", "::ffff:10.0.0.1")
    } == {None}


async def test_neither_an_address_nor_a_name_for_it_is_probed(home):
    async with system_behind("linux", home) as (router, variables), in_process("linux", variables) as call:
        for address in (addresses[-1] for addresses in FORBIDDEN.values()):
            router.replies["' look_up"] = parts({"python": f"address {address}\nresult answer\n"})
            for tool, more in PROBES.items():
                for target in (address, "innocent.example"):
                    assert "Refused" in await call(tool, device="r1", target=target, **more)
            assert "Refused" in await call("fetch", device="r1", target="192.0.2.2", address=address)
            assert "Refused" in await call("resolve", device="r1", name="a.example", resolver=address)
        assert probes_in(router) == []


@pytest.mark.parametrize("tool", PROBES)
async def test_the_address_that_was_checked_is_the_one_probed(tool, home):
    async with system_behind("linux", home) as (router, variables), in_process("linux", variables) as call:
        await call(tool, device="r1", target="web.example", **PROBES[tool])
    (sent,) = probes_in(router)
    assert "set -- 192.0.2.2 " in sent


async def test_a_link_local_address_must_be_a_neighbour_and_no_metadata_service(home):
    table = [
        {"dst": "fe80::1", "dev": "eth1", "lladdr": "02:00:5e:00:00:01"},
        {"dst": "169.254.169.254", "dev": "eth0", "lladdr": "02:00:5e:00:00:02"},
        {"dst": "169.254.0.9", "dev": "eth0", "state": ["FAILED"]},
    ]
    async with system_behind("linux", home) as (router, variables), in_process("linux", variables) as call:
        router.replies["part neighbours"] = parts({"neighbours": json.dumps(table)})
        for target in ("fe80::2", "169.254.0.9", "::ffff:169.254.0.9", "169.254.169.254"):
            assert "Refused" in await call("connect", device="r1", target=target, port=80)
        assert probes_in(router) == []
        await call("ping", device="r1", target="fe80::1")
        assert "set -- fe80::1%eth1 " in probes_in(router)[0]


async def test_a_device_may_ask_its_own_resolver_for_a_name_and_nothing_else(home):
    async with system_behind("linux", home) as (router, variables), in_process("linux", variables) as call:
        router.replies["kea-dhcp4"] = parts({"file /etc/resolv.conf": "nameserver 127.0.0.53\n"})
        assert "Refused" in await call("resolve", device="r1", name="a.example", resolver="127.0.0.1")
        assert "Refused" in await call("connect", device="r1", target="127.0.0.53", port=53)
        assert probes_in(router) == []
        answer = await call("resolve", device="r1", name="a.example", resolver="127.0.0.53")
        assert fields(answer, "result") == ["answer"]


@pytest.mark.parametrize("id", ["mikrotik", "junos", "frr"])
async def test_every_platforms_ping_is_checked(id, home):
    async with system_behind(id, home) as (system, variables), in_process(id, variables) as call:
        for addresses in FORBIDDEN.values():
            assert "Refused" in await call("ping", device="r1", target=addresses[0])
        assert not (system.requests if id == "mikrotik" else system.heard)
        assert "not in the neighbour table" in await call("ping", device="r1", target="169.254.0.9")


async def test_what_is_past_a_probes_bounds_never_reaches_the_device(home):
    calls = [
        ("connect", {"target": "192.0.2.2", "port": "80-90"}),
        ("connect", {"target": "192.0.2.2", "port": 80, "count": 21}),
        ("connect", {"target": "192.0.2.0/24", "port": 80}),
        ("ping", {"target": "192.0.2.2", "count": 301}),
        ("fetch", {"target": "web.example/admin"}),
        ("fetch", {"target": "user:word@web.example"}),
        ("resolve", {"name": "-f"}),
        ("resolve", {"name": "a.example", "type": "AXFR"}),
    ]
    async with system_behind("linux", home) as (router, variables), in_process("linux", variables) as call:
        for tool, arguments in calls:
            assert "Wrong arguments" in await call(tool, device="r1", **arguments)
    assert router.heard == []
