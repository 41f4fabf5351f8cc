"""linux-mcp against real kernels' tables, DHCP and DNS servers and clients, behind real sshd."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from netops_lab.frr.lab import FrrLab
from support.agents import fields, in_process, served
from support.real.linux import campus
from support.real.machine import eventually

pytestmark = [pytest.mark.real, pytest.mark.anyio]


@pytest.fixture(scope="module")
def lab():
    with campus() as lab:
        yield lab


@pytest.fixture
async def call(lab):
    async with in_process("linux", lab.variables) as call:
        yield call


@contextmanager
def changed(lab, node, do, undo):
    lab.shell(f"ip netns exec {node} sh -ec {json.dumps(do)}" if node else do)
    try:
        yield
    finally:
        lab.shell(f"ip netns exec {node} sh -ec {json.dumps(undo)}" if node else undo)


def without(lab, *programs):
    paths = lab.shell(f"realpath $(which {' '.join(programs)})").replace("\n", " ")
    return changed(
        lab, None, f"for path in {paths}; do mount --bind /dev/null $path; done", f"umount {paths}"
    )


async def test_every_read_of_a_healthy_network_is_whole(lab):
    async with served("linux", lab.variables) as call:
        reads = [name for name, tool in call.tools.items() if "devices" in tool.input_schema["properties"]]
        answers = {name: await call(name) for name in reads}
    assert {name: answer["gaps"] for name, answer in answers.items() if "gaps" in answer} == {}
    assert fields(answers["list_devices"], "kind") == ["host", "switch", "router", "host"]
    assert fields(answers["list_queues"], "name") == []
    assert {name.rpartition(".")[2] for name in fields(answers["list_kernel_settings"], "name")} == {
        "ip_forward",
        "forwarding",
    }


async def test_pools_and_leases_of_three_servers(call):
    assert fields(
        await call("list_pools"), "device", "program", "subnet", "size", "free", "gateway", "resolvers"
    ) == [
        ("srv", "kea-dhcp4", "10.3.0.0/24", 1, 0, "10.3.0.9", ["10.2.0.2", "10.2.0.3"]),
        ("sw", "dhcpd", "10.4.0.0/24", 4, 3, "10.4.0.1", ["10.2.0.2"]),
        ("gw", "dnsmasq", "10.1.0.0/24", 10, 9, "10.1.0.1", ["10.1.0.1"]),
    ]
    held, given = (
        await call("list_leases", device="pc"),
        await call("list_leases", devices=["gw", "srv", "sw"]),
    )
    assert fields(held, "status", "server", "gateway") == [
        ("held", "10.1.0.1", "10.1.0.1"),
        ("held", "10.3.0.1", "10.3.0.9"),
        ("held", "10.4.0.1", "10.4.0.1"),
    ]
    assert fields(held, "ip", "mac") == fields(given, "ip", "mac")
    ports = await call("list_ports", device="pc", ports=["kea"])
    assert fields(ports, "leased") == [["10.3.0.10/24"]]


async def test_the_lease_that_dhcpcd_holds(lab, call):
    lab.shell(
        "mount -t tmpfs tmpfs /var/lib/dhcpcd; ip -n srv link add name spare up type veth peer name to-srv netns sw\n"
        "ip -n sw link set to-srv up master br0"
    )
    take = "dhcpcd -1 -4 -A -G -o domain_name_servers -f /dev/null -c /bin/true --nodelay spare"
    with changed(lab, "srv", take, "ip link del spare"):
        async with in_process("linux", lab.variables) as call:
            found = fields(
                await call("list_leases", device="srv"), "status", "server", "gateway", "resolvers"
            )
    assert found[0] == ("held", "10.1.0.1", "10.1.0.1", ["10.1.0.1"])


async def test_records_and_forwarders_of_three_servers(call):
    found = fields(
        await call("list_name_records", containing="corp.test"), "device", "program", "name", "value"
    )
    assert set(found) >= {
        ("pc", None, "pinned.corp.test", "10.9.9.9"),
        ("gw", "dnsmasq", "router.corp.test", "gw.corp.test"),
        ("srv", "unbound", "printer.corp.test", "10.1.0.77"),
        ("srv", "named", "web.corp.test", "2001:db8::2"),
        ("srv", "named", "www.corp.test", "web.corp.test"),
    }
    assert "old.corp.test" not in str(found)
    resolvers = fields(await call("list_resolvers"), "device", "serves_clients", "servers")
    assert resolvers[0] == ("pc", None, ["10.1.0.1"])
    assert sorted(each for each in resolvers if each[1]) == [
        ("gw", True, ["10.2.0.3"]),
        ("srv", True, ["10.2.0.2"]),
        ("srv", True, ["10.2.0.9"]),
    ]


async def test_each_node_has_only_its_own_daemons_logs(call):
    found = fields(await call("read_log", limit=500), "device", "message")
    programs = {(device, message.partition(":")[0]) for device, message in found}
    assert programs >= {("gw", "dnsmasq-dhcp"), ("srv", "kea-dhcp4"), ("srv", "unbound"), ("srv", "named")}
    assert ("pc", "dnsmasq-dhcp") not in programs


async def test_bridges_filters_queues_and_settings(lab, call):
    with changed(
        lab,
        "sw",
        "bridge link set dev to-pc isolated on; bridge fdb add 02:00:00:00:00:07 dev to-gw master static",
        "bridge link set dev to-pc isolated off; bridge fdb del 02:00:00:00:00:07 dev to-gw master",
    ):
        assert fields(await call("list_ports", ports=["to-pc"]), "bridge", "blocked") == [("br0", "isolated")]
        assert fields(await call("list_hosts", mac="02:00:00:00:00:07"), "port", "static") == [
            ("to-gw", True)
        ]
    with changed(lab, "sw", "ip link set isc down; ip link set isc up", "true"):
        assert fields(await call("list_ports", ports=["isc"]), "flaps") == [1, 1]
    with changed(
        lab,
        "gw",
        "iptables-legacy -A FORWARD -p tcp --dport 81 -j DROP; sysctl -w net.ipv4.conf.wan.arp_ignore=8;"
        "iptables-nft -t nat -A PREROUTING -p tcp --dport 8080 -j DNAT --to 10.2.0.2:80;"
        "tc qdisc add dev wan root tbf rate 2mbit burst 3k latency 50ms; tc qdisc add dev lan clsact;"
        "tc filter add dev lan ingress protocol ip u32 match ip dst 10.7.7.7 action mirred egress redirect dev lo",
        "iptables-legacy -F; nft flush ruleset; tc qdisc del dev wan root; tc qdisc del dev lan clsact;"
        "sysctl -w net.ipv4.conf.wan.arp_ignore=0",
    ):
        probe = await call("connect", device="pc", target="10.2.0.2", port=81, count=4)
        assert fields(probe, "connected", "error") == [(0, "timeout")]
        assert fields(await call("list_firewall_rules"), "action", "hook", "packets") == [
            ("drop", "forward", 4),
            ("dnat", "prerouting", 0),
        ]
        trace = await call("traceroute", device="pc", target="10.2.0.2", protocol="tcp", port=81)
        assert fields(trace, "address") == ["10.1.0.1", None]
        queues = await call("list_queues")
        assert fields(queues, "name", "target", "limit_down_mbps") == [
            ("tbf", "wan", 2),
            ("mirred", "lan", None),
        ]
        assert "match ip dst 10.7.7.7/32" in fields(queues, "rule")[1]
        settings = await call("list_kernel_settings", device="gw")
        assert fields(settings, "name", "value") == [("net.ipv4.conf.wan.arp_ignore", "8")]


async def test_pings_show_slight_loss_in_one_class(lab, call):
    rule = "ip dscp ef icmp type echo-request numgen inc mod 50 0 drop"
    table = f"nft 'add table ip t; add chain ip t c {{ type filter hook forward priority 0; }}; add rule ip t c {rule}'"
    with changed(lab, "gw", table, "nft flush ruleset"):
        marked = await call("ping", device="pc", target="web.corp.test", count=250, dscp=46)
        plain = await call("ping", device="pc", target="10.2.0.2", count=50)
    assert fields(marked, "address", "sent", "received") == [("10.2.0.2", 250, 245)]
    assert fields(plain, "received") == [50]


async def test_a_busy_node_is_told_from_its_idle_neighbour(lab, call):
    with changed(lab, "srv", "yes >/dev/null 2>&1 & jobs -p >/run/lab/busy", "xargs kill </run/lab/busy"):
        answer = await eventually(
            lambda: call("list_sensors", limit=99), lambda a: "yes" in fields(a, "busiest")
        )
    cpu = {each["device"]: each for each in answer["items"] if each["kind"] == "cpu"}
    assert cpu["srv"]["value"] > cpu["sw"]["value"]
    assert {"cpu", "memory", "disk", "table"} <= set(fields(answer, "kind"))


@pytest.mark.parametrize("missing", [(), ("python3", "ss"), ("python3", "dig")])
async def test_probes_with_whatever_programs_there_are(lab, missing):
    with without(lab, *missing or ["tac"]):
        async with in_process("linux", lab.variables) as call:

            async def probe(tool, *names, **arguments):
                answer = await call(tool, device="pc", **arguments)
                assert not isinstance(answer, str), answer
                return fields(answer, *names)[0]

            assert await probe("resolve", "addresses", name="www.corp.test") == ["10.2.0.2"]
            assert await probe("resolve", "addresses", name="pinned.corp.test") == ["10.9.9.9"]
            assert await probe("resolve", "result", name="no.none.test") == "no_such_name"
            at_bind = {"resolver": "10.2.0.2"}
            assert await probe("resolve", "addresses", name="www.corp.test", type="AAAA", **at_bind) == [
                "2001:db8::2"
            ]
            assert await probe("resolve", "result", name="pinned.corp.test", **at_bind) == "no_such_name"
            assert await probe("resolve", "result", name="ns.corp.test", type="AAAA", **at_bind) == "no_data"
            assert await probe("resolve", "result", name="a.example", **at_bind) == "refused"
            assert await probe("resolve", "result", name="a.example", resolver="10.4.0.1") == "unreachable"

            web = {"target": "web.corp.test"}
            assert await probe("connect", "connected", "error", port=80, count=20, **web) == (20, None)
            assert await probe("connect", "connected", "error", port=82, count=2, **web) == (0, "refused")
            assert await probe("fetch", "status", "bytes", "failed_at", **web) == (200, 6000, None)
            assert await probe("fetch", "first_byte_ms", target="slow.corp.test") >= 400
            assert await probe("fetch", "failed_at", port=82, **web) == "connect"
            assert await probe("fetch", "failed_at", port=80, tls=True, **web) == "tls"
            assert await probe("fetch", "failed_at", target="no.none.test") == "name"
            lab.shell(": >/run/lab/requests")
            moved = await call("fetch", device="pc", target="moved.example", address="10.2.0.2")
            assert fields(moved, "status") == [302]
            assert "planted" not in str(moved)
            (request,) = lab.shell("cat /run/lab/requests").splitlines()
            assert request.split()[:2] == ["/", "moved.example"]
            assert ("tcp", "10.2.0.2", 80) in fields(
                await call("list_sockets", device="srv"), "protocol", "address", "port"
            )


async def test_probes_over_ipv6_and_from_a_wrong_source(lab, call):
    lab.shell(
        "ip -n pc addr add 2001:db8::9/64 dev kea nodad; ip -n srv addr add 2001:db8::2/64 dev kea nodad\n"
        "ip netns exec srv busybox httpd -p '[2001:db8::2]:88' -h /run/lab/dnsmasq.d"
    )
    there = {"device": "pc", "target": "2001:db8::2"}
    assert fields(await call("ping", size=1500, dont_fragment=True, dscp=10, **there), "received") == [3]
    assert fields(await call("traceroute", protocol="tcp", port=88, **there), "address") == ["2001:db8::2"]
    assert fields(await call("connect", port=88, source="2001:db8::9", **there), "connected") == [1]
    assert fields(await call("fetch", port=88, **there), "status") == [404]
    assert "Cannot assign" in await call("connect", port=88, source="2001:db8::7", **there)


async def test_a_neighbours_link_local_address_and_the_subnets_broadcast(lab, call):
    address = json.loads(lab.shell("ip -n gw -6 -j addr show dev lan"))[0]["addr_info"][0]["local"]
    lab.shell(f"ip netns exec pc ping -c 1 {address}%eth0")
    assert fields(await call("ping", device="pc", target=address, count=1), "received") == [1]
    assert "is a broadcast address" in await call("ping", device="pc", target="10.1.0.255")


async def test_an_ordinary_login_says_what_it_may_not_read_and_sudo_reads_it(lab, tmp_path):
    folder = Path(lab.variables["NETOPS_INVENTORY"]).parent
    folder.chmod(0o755)
    lab.shell(
        "echo 'ops:*:4242:4242::/:/bin/sh' >>/run/lab/passwd; chmod 600 /run/lab/kea-leases4.csv\n"
        "mount -t tmpfs -o mode=755 tmpfs /etc/sudoers.d; echo 'Defaults !fqdn' >/etc/sudoers.d/ops\n"
        "echo ops ALL=NOPASSWD: $(which nft ip{,6}tables-legacy-save ss ls head tail | paste -sd,) >>/etc/sudoers.d/ops"
    )
    for sudo in ("false", "true"):
        text = (folder / "inventory.toml").read_text().replace('"netops"', f'"ops"\nsudo = {sudo}')
        (folder / "ops.toml").write_text(text)
        async with in_process("linux", {"NETOPS_INVENTORY": str(folder / "ops.toml")}) as call:
            rules, pools = await call("list_firewall_rules"), await call("list_pools")
            log = await call("read_log", device="gw")
        if sudo == "true":
            assert (rules["total"], pools["total"], pools.get("gaps"), log.get("gaps")) == (0, 3, None, None)
            assert log["total"]
        else:
            assert "lacks the permission to run nft" in rules
            assert sorted(fields(pools, "program")) == ["dhcpd", "dnsmasq"]
            assert "kea-dhcp4 was not read" in pools["gaps"][0]


def _isis_and_ospf6(number):
    return [
        "interface link",
        *(
            f" isis {words}"
            for words in ("network point-to-point", "hello-interval 1", "password md5 planted-key")
        ),
        " ip router isis X",
        *(f" ipv6 ospf6 {words}" for words in ("area 0", "hello-interval 1", "network point-to-point")),
        "router isis X",
        f" net 49.0001.0000.0000.000{number}.00",
        " area-password clear planted-area",
        "router ospf6",
        f" ospf6 router-id 192.0.2.{number}",
    ]


async def test_both_ends_of_isis_and_ospfv3():
    with FrrLab(["r1", "r2"]) as lab:
        lab.shell(
            "ip link add name link netns r1 type veth peer name link netns r2\n"
            "for n in 1 2; do ip -n r$n link set dev link up; ip -n r$n addr add 10.0.0.$n/24 dev link; done"
        )
        lab.start({f"r{n}": _isis_and_ospf6(n) for n in (1, 2)}, ["zebra", "isisd", "ospf6d"])
        async with in_process("frr", lab.variables) as call:

            async def differences():
                answer = await call("list_protocol_ports")
                assert "planted" not in str(answer)
                ends = {(each["protocol"], each["device"]): each["settings"] for each in answer["items"]}
                return {
                    (protocol, name)
                    for protocol in ("isis", "ospf6")
                    for name, _ in ends[protocol, "r1"].items() ^ ends[protocol, "r2"].items()
                }

            up = {"isis_up": 2, "ospf6_up": 2}
            peers = await eventually(lambda: call("list_peers"), lambda a: a["counts"] == up)
            assert ("r1", "10.0.0.2", "link") in fields(peers, "device", "peer", "interface")
            assert fields(await call("list_protocol_ports"), "neighbors") == [1] * 4
            assert await differences() == set()
            lab.configure(
                "r1", "interface link", "isis password md5 planted-other", "ipv6 ospf6 dead-interval 9"
            )
            lab.configure("r1", "router isis X", "is-type level-1")
            assert await differences() == {
                ("isis", "password"),
                ("isis", "level"),
                ("isis", "domain_authentication"),
                ("ospf6", "dead_s"),
            }
            assert "planted" not in str(await call("get_configuration"))
            lab.shell("kill -9 $(cat /run/frr/r1/isisd.pid)")
            stopped = await call("list_protocol_ports", device="r1")
            assert (fields(stopped, "protocol"), stopped.get("gaps")) == (["ospf6"], None)
            assert "IS-IS on r1" in stopped["note"]
