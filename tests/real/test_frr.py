"""r1 -OSPF- r2 -eBGP- r3, with real FRR behind real sshd."""

from pathlib import Path

import pytest

from netops_lab.frr.lab import PACKAGES, FrrLab
from support.agents import fields, in_process, served
from support.real.machine import eventually, need_packages

pytestmark = [pytest.mark.real, pytest.mark.anyio]


def ospf(interface):
    timers = [" ip ospf network point-to-point", " ip ospf hello-interval 1", " ip ospf dead-interval 3"]
    return [
        f"interface {interface}",
        *timers,
        "router ospf",
        " network 10.0.0.0/8 area 0",
        " redistribute bgp",
    ]


def bgp(own, peer, remote):
    session = [
        f" neighbor {peer} {words}" for words in (f"remote-as {remote}", "timers connect 1", "timers 1 3")
    ]
    return [
        f"router bgp {own}",
        " no bgp ebgp-requires-policy",
        " bgp log-neighbor-changes",
        *session,
        " address-family ipv4",
        "  redistribute connected",
        "  redistribute ospf",
    ]


@pytest.fixture
def lab():
    need_packages(*PACKAGES.values(), "lldpd")
    with FrrLab(["r1", "r2", "r3"]) as lab:
        for near, far, subnet in (("r1", "r2", "10.0.12"), ("r2", "r3", "172.16.23")):
            lab.shell(f"ip link add to-{far} netns {near} type veth peer to-{near} netns {far}")
            for host, (router, other) in enumerate([(near, far), (far, near)], 1):
                lab.shell(
                    f"ip -n {router} addr add {subnet}.{host}/30 dev to-{other}; ip -n {router} link set to-{other} up"
                )
        lab.shell("ip -n r3 addr add 192.0.2.3/32 dev lo")
        secret = ["ip prefix-list NONE deny any", "password planted-vty-secret"]
        lab.start(
            {
                "r1": ospf("to-r2"),
                "r2": ospf("to-r1") + bgp(65001, "172.16.23.2", 65002) + secret,
                "r3": bgp(65002, "172.16.23.1", 65001),
            }
        )
        yield lab


async def converged(call):
    return await eventually(
        lambda: call("ping", device="r1", target="192.0.2.3", count=1), lambda a: fields(a, "received") == [1]
    )


async def test_routing_faults_are_read_back(lab):
    async with served("frr", lab.variables) as call:
        await converged(call)
        assert {device["detail"]["forwarding"] for device in (await call("list_devices"))["items"]} == {True}
        assert (await call("list_peers"))["counts"] == {"ospf_up": 2, "bgp_up": 2}
        assert fields(await call("traceroute", device="r1", target="192.0.2.3"), "address") == [
            "10.0.12.2",
            "192.0.2.3",
        ]
        for tool in ("list_routes", "list_kernel_routes"):
            (route,) = fields(
                await call(tool, devices=["r1"], destination="192.0.2.3"), "protocol", "next_hops"
            )
            assert route == ("ospf", [{"via": "10.0.12.2", "interface": "to-r2"}])
        for device, peer, direction in (
            ("r2", "172.16.23.2", "accepted"),
            ("r3", "172.16.23.1", "advertised"),
        ):
            assert "192.0.2.3/32" in fields(
                await call("list_bgp_routes", device=device, peer=peer, direction=direction), "prefix"
            )
        assert "reconfiguration" in await call(
            "list_bgp_routes", device="r2", peer="172.16.23.2", direction="received"
        )
        assert fields(await call("list_hosts", devices=["r1"], ip="10.0.12.2"), "port") == ["to-r2"]

        lab.configure("r1", "ip route 192.0.2.3/32 blackhole")
        await eventually(
            lambda: call("list_kernel_routes", devices=["r1"], destination="192.0.2.3"),
            lambda a: fields(a, "action") == ["drop"],
        )
        assert fields(
            await call("list_routes", devices=["r1"], destination="192.0.2.3"), "protocol", "action"
        )[0] == ("static", "drop")
        assert fields(await call("ping", device="r1", target="192.0.2.3"), "received") == [0]

        lab.configure("r2", "router bgp 65001", "neighbor 172.16.23.2 remote-as 65099")
        peers = await eventually(
            lambda: call("list_peers", devices=["r2"], protocol="bgp"), lambda a: "Peer AS" in str(a)
        )
        assert fields(peers, "up", "remote_as") == [(False, 65099)]
        assert fields(await call("read_log", devices=["r2"], containing="notification"), "time")[0]

        lab.configure("r1", "interface to-r2", "ip ospf hello-interval 2")
        assert sorted(fields(await call("list_ospf_interfaces"), "device", "hello_s")) == [
            ("r1", 2),
            ("r2", 1),
        ]
        configuration = str(await call("get_configuration", devices=["r2"]))
        assert "remote-as 65099" in configuration
        assert "planted" not in configuration


async def test_faults_in_linux_are_read_back(lab):
    async with served("frr", lab.variables) as call:
        await converged(call)
        lab.shell("ip -n r2 link set to-r3 mtu 1400")
        assert fields(await call("list_ports", devices=["r2"], ports=["to-r3"]), "mtu", "addresses") == [
            (1400, ["172.16.23.1/30"])
        ]
        large = await call("ping", device="r1", target="192.0.2.3", size=1500, dont_fragment=True, count=1)
        assert "mtu = 1400" in fields(large, "error")[0]
        assert fields(
            await call("ping", device="r1", target="192.0.2.3", size=1400, dont_fragment=True), "received"
        ) == [3]

        lab.shell(
            "ip netns exec r2 nft 'add table inet f; add chain inet f c { type filter hook forward priority 0; }; add rule inet f c ip daddr 192.0.2.3 counter drop'"
        )
        assert fields(await call("ping", device="r1", target="192.0.2.3", count=2), "sent", "received") == [
            (2, 0)
        ]
        assert fields(await call("list_firewall_rules"), "device", "hook", "rule", "packets") == [
            ("r2", "forward", "ip daddr 192.0.2.3 drop", 2)
        ]

        lab.shell("ip -n r3 link set to-r2 down")
        assert fields(await call("list_ports", limit=2), "device", "up", "enabled") == [
            ("r2", False, True),
            ("r3", False, False),
        ]


async def test_writes_and_host_keys(lab):
    async with served("frr", lab.variables, writes=True) as call:
        await converged(call)
        peer = {"device": "r2", "peer": "172.16.23.2"}
        assert (
            "AS 65002, Established"
            in (await call("preview_write", tool="clear_bgp_peer", arguments=peer))["would"]
        )
        assert fields(await call("list_peers", devices=["r2"], protocol="bgp"), "flaps") == [None]
        await call("clear_bgp_peer", **peer)
        assert fields(await call("list_peers", devices=["r2"], protocol="bgp"), "flaps") == [1]
        await call("bounce_port", device="r1", port="to-r2")
        assert lab.shell("ip netns exec r1 cat /sys/class/net/to-r2/carrier_down_count").strip() == "2"
        await converged(call)

    known_hosts = Path(lab.variables["NETOPS_INVENTORY"]).with_name("known_hosts")
    known_hosts.write_text("".join(known_hosts.read_text().splitlines(keepends=True)[1:]))
    async with in_process("frr", lab.variables) as call:
        answer = await call("list_devices")
    assert fields(answer, "name") == ["r2", "r3"]
    assert answer["gaps"][0].startswith("r1: The host key of")


async def test_an_as_that_is_written_with_a_dot(lab):
    if "as-notation" not in lab.shell("vtysh -N r3 -c 'find as-notation'"):
        pytest.skip("this FRR writes every AS as one number")
    lab.configure("r3", "no router bgp 65002", *bgp("2.20", "172.16.23.1", 65001))
    lab.configure("r2", "router bgp 65001 as-notation dot+", "neighbor 172.16.23.2 remote-as 2.20")
    async with in_process("frr", lab.variables) as call:
        routes = await eventually(
            lambda: call("list_bgp_routes", device="r2", peer="172.16.23.2", direction="accepted"),
            lambda a: a["total"],
        )
        assert set(fields(routes, "as_path")) == {"131092"}
        assert fields(await call("list_peers", protocol="bgp"), "local_as", "remote_as") == [
            (65001, 131092),
            (131092, 65001),
        ]


async def test_lldp_neighbours_are_read_back(lab):
    async with served("frr", lab.variables) as call:
        stopped = await call("list_neighbors", devices=["r2"])
        assert (stopped["total"], stopped.get("gaps")) == (0, None)
        assert "LLDP on r2" in stopped["note"]

        # The routers share /run, so only r2's lldpd has the usual socket.
        for router, more in (("r1", ""), ("r2", ""), ("r3", "configure lldp portidsubtype ifname")):
            files = f"-O /run/{router}.conf -p /run/{router}.pid" + f" -u /run/{router}.socket" * (
                router != "r2"
            )
            lab.shell(
                f"printf '%s\\n' 'configure system hostname {router}' 'configure lldp tx-interval 1' '{more}' "
                f">/run/{router}.conf; ip netns exec {router} lldpd {files}"
            )
        heard = await eventually(lambda: call("list_neighbors", devices=["r2"]), lambda a: a["total"] == 2)
        assert sorted(fields(heard, "port", "peer", "peer_port", "ip")) == [
            ("to-r1", "r1", "to-r2", "10.0.12.1"),
            ("to-r3", "r3", "to-r2", "192.0.2.3"),
        ]
        (far_end,) = fields(await call("list_ports", devices=["r1"], ports=["to-r2"]), "mac")
        assert far_end in fields(heard, "mac")
