"""r1 - r2, each with real snmpd, lldpd and FRR. They speak BGP and OSPF."""

import shlex
import sys
from pathlib import Path

import pytest

from netops_lab.frr.lab import PACKAGES, FrrLab
from support.agents import fields, served
from support.real.machine import eventually, need_packages, wait_until

pytestmark = [pytest.mark.real, pytest.mark.anyio]

USERS = {"md5": "des", "sha": "aes", "sha256": "aes256", "sha512": "aes192c"}
AGENTX = "agentXSocket tcp:127.0.0.1:705\n"
SNMPD = (
    f"master agentx\n{AGENTX}rocommunity lab-secret\nsysLocation rack 4, community lab-secret\n"
    "createUser md5 MD5 auth-phrase DES priv-phrase\ncreateUser sha SHA auth-phrase AES priv-phrase\n"
    "createUser sha256 SHA-256 auth-phrase AES-256 priv-phrase\ncreateUser sha512 SHA-512 auth-phrase AES-192-C priv-phrase\n"
    + "".join(f"rouser {user} priv\n" for user in USERS)
)
# The server runs in the lab, whose own namespace reaches each router's management port.
ROUTER = """
ip link add mgmt{n} up type veth peer mgmt netns r{n}; ip addr add 10.99.{n}.1/24 dev mgmt{n}
ip -n r{n} addr add 10.99.{n}.2/24 dev mgmt; ip -n r{n} link set mgmt up
ip -n r{n} addr add 10.0.12.{n}/24 dev eth1; ip -n r{n} addr add 2001:db8::{n}/64 dev eth1; ip -n r{n} link set eth1 up
cd /run/lab; printf 'configure system hostname r{n}\\nconfigure lldp tx-interval 1\\n' >lldp{n}.conf
MIBS= SNMP_PERSISTENT_DIR=/run/lab/snmp{n} ip netns exec r{n} snmpd -C -c snmpd.conf -Lf snmpd{n}.log udp:10.99.{n}.2:161
ip netns exec r{n} lldpd -O $PWD/lldp{n}.conf -x -X tcp:127.0.0.1:705 -u $PWD/lldp{n} -p $PWD/lldp{n}.pid -I eth1 &>/dev/null
"""


class SnmpLab(FrrLab):
    def daemon_command(self, router, daemon):
        return f"MIBS= SNMPCONFPATH=/run/lab {super().daemon_command(router, daemon)} -M snmp"


def routing(own, other):
    return [
        "agentx",
        "interface eth1",
        " ip ospf network point-to-point",
        " ip ospf hello-interval 1",
        " ip ospf area 0",
        "router ospf",
        f"router bgp 6500{own}",
        " no bgp ebgp-requires-policy",
        f" neighbor 10.0.12.{other} remote-as 6500{other}",
        f" neighbor 10.0.12.{other} timers connect 1",
        " address-family ipv4",
        "  redistribute connected",
    ]


def entry(name, router, settings):
    return f'[[device]]\nname = "{name}"\nplatform = "snmp"\nhost = "10.99.{router}.2"\nsnmp = {{ {settings} }}\n'


def v3(user, auth="AUTH", priv="PRIV", method=None):
    method = method or user
    return f'version = "3", username = "{user}", auth = "{method}", priv = "{USERS[method]}", auth_env = "{auth}", priv_env = "{priv}"'


@pytest.fixture(scope="module")
def lab():
    need_packages(*PACKAGES.values(), "lldpd", "snmpd", "snmp", "frr-snmp")
    with SnmpLab(["r1", "r2"]) as lab:
        lab.shell(
            f"cd /run/lab; printf %s {shlex.quote(SNMPD)} >snmpd.conf; printf %s {shlex.quote(AGENTX)} >frr.conf"
        )
        lab.shell(
            "ip link add eth1 netns r1 type veth peer eth1 netns r2; ip -n r2 addr add 192.0.2.2/32 dev lo"
        )
        lab.shell(ROUTER.format(n=1) + ROUTER.format(n=2))
        lab.start({"r1": routing(1, 2), "r2": routing(2, 1)}, ["zebra", "ospfd", "bgpd"])
        # snmpd keeps its first reading of the routes for a minute.
        wait_until(lambda: lab.shell("ip -n r1 route show 192.0.2.2"), "BGP's route")
        Path(lab.variables["NETOPS_INVENTORY"]).write_text(
            entry("r1", 1, 'community_env = "RO"')
            + entry("r2", 2, 'community_env = "RO"')
            + entry("v1", 1, 'version = "1", community_env = "RO"')
            + "".join(entry(user, 1, v3(user)) for user in USERS)
            + entry("stranger", 1, 'community_env = "WRONG"')
            + entry("bad-digest", 1, v3("sha", auth="WRONG"))
            + entry("bad-cipher", 1, v3("sha", priv="WRONG"))
            + entry("unknown", 1, v3("nobody", method="sha"))
            + entry("no-agent", 1, 'port = 1161, community_env = "RO"')
        )
        yield lab


def server(lab):
    secrets = {"RO": "lab-secret", "AUTH": "auth-phrase", "PRIV": "priv-phrase", "WRONG": "not-the-phrase"}
    inside = [
        f"--net={lab.path('/proc/1/ns/net')}",
        sys.executable,
        "-m",
        "netops_fleet",
        "netops_fleet.snmp.driver:Snmp.serve",
    ]
    return served("snmp", lab.variables | secrets, preset="snmp", command="nsenter", args=inside)


async def test_faults_are_read_back(lab):
    async with server(lab) as call:

        async def becomes(tool, names, expected, **arguments):
            await eventually(
                lambda: call(tool, device="r1", **arguments),
                lambda answer: fields(answer, *names.split()) == expected,
            )

        await becomes(
            "list_peers", "protocol peer up", [("bgp", "10.0.12.2", True), ("ospf", "10.0.12.2", True)]
        )
        await becomes("list_neighbors", "port peer peer_port", [("eth1", "r2", "eth1")])
        await becomes(
            "list_routes",
            "prefix next_hops",
            [("192.0.2.2/32", [{"via": "10.0.12.2", "interface": "eth1"}])],
            destination="192.0.2.2",
        )
        await becomes(
            "list_routes", "prefix protocol", [("2001:db8::/64", "connected")], destination="2001:db8::2"
        )
        await becomes("list_hosts", "port", ["eth1"], ip="10.0.12.2")
        await becomes(
            "list_ports",
            "up mtu addresses",
            [(True, 1500, ["10.0.12.1/24", "2001:db8::1/64"])],
            ports=["eth1"],
        )
        ((kind, detail),) = fields(await call("list_devices", device="r1"), "kind", "detail")
        assert kind == "router"
        assert detail["location"].startswith("rack 4") and "lab-secret" not in detail["location"]
        assert "memory" in fields(await call("list_sensors", device="r1", limit=100), "kind")

        lab.configure("r1", "router bgp 65001", "neighbor 10.0.12.2 shutdown")
        await becomes("list_peers", "up shutdown remote_as", [(False, True, 65002)], protocol="bgp")
        lab.shell("ip -n r2 link set eth1 down")
        await becomes("list_ports", "up enabled", [(False, True)], ports=["eth1"])
    sets = lab.shell(
        "snmpget -m '' -v2c -c lab-secret -Oqv 10.99.1.2 1.3.6.1.2.1.11.17.0"
    )  # snmpInSetRequests
    assert sets.split()[-1] == "0"


async def test_every_version_reads_the_same_and_a_wrong_login_is_named(lab):
    async with server(lab) as call:
        for name in ("r1", "v1", *USERS):
            answer = await call("list_ports", device=name, ports=["mgmt"])
            assert (fields(answer, "up", "addresses"), answer.get("gaps")) == (
                [(True, ["10.99.1.2/24"])],
                None,
            ), name
        for name, words in {
            "stranger": "or the community",
            "bad-digest": "auth_env",
            "bad-cipher": "priv_env",
            "unknown": "does not know that username",
            "no-agent": "no SNMP agent listens at 10.99.1.2, UDP port 1161",
        }.items():
            said = await call("list_devices", device=name)
            assert words in said and "not-the-phrase" not in said, said
