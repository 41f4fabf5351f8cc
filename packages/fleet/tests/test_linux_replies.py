"""Linux's programs and files in forms that tests/real/test_linux.py does not meet.

They are written from the documented forms, and are no recordings:
the test machine has no netem, policer, VLANs or systemd.
"""

import json
import socket
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatch
from importlib import resources
from ipaddress import ip_interface

import pytest

from netops_fleet.kit import FleetError
from netops_fleet.kit.getters import UnreadPart
from netops_fleet.kit.ssh import Output
from netops_fleet.linux import (
    commands,
    counts,
    dhcpd,
    dnsmasq,
    firewall,
    held_leases,
    kea,
    links,
    logs,
    names,
    nginx,
    probe_replies,
    routes,
    sensors,
    settings,
    traffic_control,
    zones,
)
from netops_fleet.linux.daemons import Daemon
from netops_fleet.linux.shell import parts_of
from netops_inventory.records import InventoryDevice
from netops_types.router_facts import Pool
from support.agents import in_process
from support.ssh import FakeRouter, parts

pytestmark = pytest.mark.anyio
OWN = {ip_interface("10.1.0.1/24"): "lan"}
LATER = round(time.time()) + 3600


def said(outputs):
    return parts_of(Output(*parts(outputs)))


def daemon(program, line, files):
    async def fetch(*patterns):
        return said(
            {f"file {name}": files[name] for each in patterns for name in files if fnmatch(name, each)}
        )

    return Daemon("r1", program, line.split(), fetch)


def pools(service, *names):
    return [tuple(getattr(each, name) for name in names) for each in service if isinstance(each, Pool)]


def test_only_queues_and_filters_that_can_hurt_are_listed():
    qdiscs = """qdisc noqueue 0: dev lo root refcnt 2
 Sent 0 bytes 0 pkt (dropped 0, overlimits 0 requeues 0)
qdisc tbf 8001: dev lan root refcnt 3 rate 500Kbit burst 30Kb lat 50ms
 Sent 900 bytes 9 pkt (dropped 7, overlimits 3 requeues 0)
qdisc netem 8002: dev wan root refcnt 2 limit 1000 delay 80ms loss 2%
 Sent 0 bytes 0 pkt (dropped 0, overlimits 0 requeues 0)
qdisc fq_codel 0: dev eth3 root refcnt 2 limit 10240p flows 1024 memory_limit 32Mb ecn drop_batch 64
 Sent 0 bytes 0 pkt (dropped 0, overlimits 0 requeues 0)
"""
    filters = """filter parent ffff: protocol ip pref 1 u32 chain 0
filter parent ffff: protocol ip pref 1 u32 chain 0 fh 800::800 order 2048 key ht 800 bkt 0 flowid :1 not_in_hw
  match 00000050/0000ffff at 20
\taction order 1:  police 0x1 rate 2Mbit burst 10Kb mtu 2Kb action drop overhead 0b
\tref 1 bind 1 installed 9 sec used 2 sec
\tAction statistics:
\tSent 900 bytes 9 pkt (dropped 4, overlimits 4 requeues 0)
"""
    found = list(traffic_control.queues("r1", said({"qdiscs": qdiscs, "filters lan ingress": filters})))
    assert [(each.name, each.target, each.limit_down_mbps, each.dropped) for each in found] == [
        ("tbf", "lan", 0.5, 7),
        ("netem", "wan", None, 0),
        ("police", "lan", 2, 4),
    ]
    assert found[1].rule == "root limit 1000 delay 80ms loss 2%"
    assert "match ip dport 80" in found[2].rule


def test_iptables_policies_jumps_and_comments():
    saved = """*filter
:INPUT ACCEPT [0:0]
:FORWARD DROP [5:300]
:guests - [0:0]
[2:120] -A FORWARD -i lan -j guests
[1:60] -A guests -m comment --comment "was -j DROP" -j ACCEPT
COMMIT
*nat
[0:0] -A PREROUTING -p tcp -m tcp --dport 80 -j REDIRECT --to-ports 3128
"""
    assert [
        (each.action, each.hook, each.packets) for each in firewall.iptables_rules("r1", "ip", saved)
    ] == [
        ("drop", "forward", 5),
        ("jump", "forward", 2),
        ("accept", None, 1),
        ("redirect", "prerouting", 0),
    ]


def test_vlans_count_only_where_the_bridge_filters_them():
    def member(name, bridge, state="forwarding"):
        info = {"info_slave_kind": "bridge", "info_slave_data": {"state": state}}
        return {"ifname": name, "flags": ["UP", "LOWER_UP"], "master": bridge, "linkinfo": info}

    found = [
        {"ifname": "br0", "linkinfo": {"info_kind": "bridge", "info_data": {"vlan_filtering": 1}}},
        member("eth1", "br0"),
        member("eth2", "br1", "blocking"),
        {"ifname": "eth3.7", "linkinfo": {"info_kind": "vlan", "info_data": {"id": 7}}},
    ]
    vlans = [{"vlan": 10, "flags": ["PVID", "Egress Untagged"]}, {"vlan": 20, "vlanEnd": 21}]
    table = [{"ifname": name, "vlans": vlans} for name in ("eth1", "eth2")]
    _, *ports = links.ports("r1", said({"addresses": json.dumps(found), "vlans": json.dumps(table)}))
    assert [(port.vlans, port.untagged_vlan, port.blocked) for port in ports] == [
        ([10, 20, 21], 10, None),
        (None, None, "blocking"),
        ([7], None, None),
    ]


def test_a_port_that_does_not_forward_matters_only_on_a_router():
    ports = "ipv4/conf/eth0/forwarding:0\nipv4/conf/default/rp_filter:1\nipv4/conf/eth0/rp_filter:2\n"
    for forwards, expected in ((1, "net.ipv4.conf.eth0.forwarding"), (0, "net.ipv4.ip_forward")):
        assert [each.name for each in settings.harmful("r1", f"{ports}ipv4/ip_forward:{forwards}")] == [
            expected
        ]


def test_a_containers_gauges_are_against_its_own_limits():
    def sample(second, ticks):
        group = f"cpu.max:20000 100000\ncpu.stat:usage_usec {ticks * 10_000}\nmemory.max:1000\nmemory.current:1000"
        lines = [f"/sys/fs/cgroup/{line}" for line in f"{group}\nmemory.stat:inactive_file 100".splitlines()]
        stat = f"/proc/9/stat:9 (a (b) c) R {'0 ' * 10}{ticks} {'0 ' * 12}"
        return "\n".join([f"/proc/uptime:{second} 1", stat, *lines])

    gauges = """/proc/meminfo:MemTotal: 1000 kB
/proc/meminfo:MemAvailable: 900 kB
/proc/self/status:Cpus_allowed:\tff
/proc/mounts:/dev/loop0 /snap/core squashfs ro,nodev 0 0
/sys/class/hwmon/hwmon0/name:coretemp
/sys/class/hwmon/hwmon0/temp1_input:99000
/sys/class/hwmon/hwmon0/temp1_crit:100000"""
    disks = "/dev/loop0 10 10 0 100% /snap/core\n/dev/sda1 100 95 0 100% /var"
    outputs = {"shared": "", "gauges": gauges, "disks": disks, "before": sample(1, 0), "after": sample(2, 20)}
    assert [
        (each.name, each.value, each.state, each.busiest) for each in sensors.gauges("r1", said(outputs))
    ] == [
        ("cpu", 100, "critical", "a (b) c"),
        ("memory", 90, "warning", "a (b) c"),
        ("/var", 100, "critical", None),
        ("coretemp temp1", 99, "critical", None),
    ]


async def test_dnsmasq_hands_out_by_tag_and_knows_no_gateway_behind_a_relay():
    files = {
        "/etc/dnsmasq.conf": "\ufeffdhcp-range=set:far,10.5.0.10,10.5.0.11,255.255.255.0,1h\r\n"
        "dhcp-range=10.6.0.10,10.6.0.11,255.255.254.0\r\ndhcp-range=10.7.0.0,static\r\n"
        "dhcp-option = tag:far, 3, 10.5.0.1 # the relay\r\ndhcp-option=option:dns-server,10.9.9.9\r\n"
        "dhcp-option=tag:lan,6,0.0.0.0\r\n",
        "/var/lib/misc/dnsmasq.leases": f"{LATER} 02:00:5e:00:00:01 10.5.0.10 pc *\n9 02:00:5e:00:00:02 10.5.0.11 * *",
    }
    found = await dnsmasq.service(daemon("dnsmasq", "-kF10.1.0.10,10.1.0.12", files), OWN)
    assert pools(found, "subnet", "used", "gateway", "resolvers") == [
        ("10.1.0.0/24", 0, "10.1.0.1", ["10.1.0.1"]),
        ("10.5.0.0/24", 1, "10.5.0.1", ["10.9.9.9"]),
        ("10.6.0.0/23", 0, None, ["10.9.9.9"]),
    ]
    with pytest.raises(FleetError, match=r"own\.conf was not found"):
        await dnsmasq.service(daemon("dnsmasq", "-C own.conf", files), OWN)


async def test_keas_released_leases_are_free_and_those_in_a_database_are_unknown():
    subnets = {
        "shared-networks": [{"subnet4": [{"subnet": "10.1.0.0/24", "pools": [{"pool": "10.1.0.8/30"}]}]}]
    }
    heading = "address,hwaddr,valid_lifetime,expire,hostname,state\n"
    files = {
        "/etc/kea/kea-dhcp4.conf": json.dumps({"Dhcp4": subnets}),
        "/var/lib/kea/kea-leases4.csv.2": f"{heading}10.1.0.8,,60,{LATER},,0\n10.1.0.9,,60,{LATER},,1\n",
        "/var/lib/kea/kea-leases4.csv": f"{heading}10.1.0.8,,0,{LATER},,0\n10.1.0.10,",
    }
    assert pools(await kea.service(daemon("kea-dhcp4", "", files), OWN), "size", "used") == [(4, 1)]
    files["/db.conf"] = json.dumps({"Dhcp4": subnets | {"lease-database": {"type": "mysql"}}})
    pool, gap = await kea.service(daemon("kea-dhcp4", "-c /db.conf", files), OWN)
    assert (pool.free, type(gap)) == (None, UnreadPart)


async def test_dhcpds_last_word_on_a_lease_counts():
    lease = "lease 10.1.0.{} {{ ends never; binding state {}; next binding state free; }}\n"
    files = {
        "/etc/dhcp/dhcpd.conf": 'include "/etc/dhcp/lan.conf"; option routers 10.1.0.1; # range 1.1.1.1;',
        "/etc/dhcp/lan.conf": "shared-network a { subnet 10.1.0.0 netmask 255.255.255.0 { }\n"
        "pool { range 10.1.0.5 10.1.0.6; range 10.1.0.9; } }",
        "/var/lib/dhcp/dhcpd.leases": "".join(
            lease.format(*e) for e in ((5, "active"), (6, "active"), (5, "free"))
        ),
    }
    found = await dhcpd.service(daemon("dhcpd", "-4 -q", files), OWN)
    assert pools(found, "size", "used", "gateway", "interface") == [(3, 1, "10.1.0.1", "lan")]


def test_a_lease_is_held_only_while_the_device_has_its_address():
    port = {"ifname": "eth0", "addr_info": [{"local": "10.1.0.7", "prefixlen": 24, "scope": "global"}]}
    outputs = {
        "addresses": json.dumps([port]),
        "file /var/lib/dhcp/dhclient.leases": "lease { fixed-address 10.1.0.99; expire never; }",
        "file /run/systemd/netif/leases/2": "ADDRESS=10.1.0.7\nROUTER=10.1.0.1\nSERVER_ADDRESS=10.1.0.2\nDNS=10.1.0.3\n",
    }
    (lease,) = held_leases.held("r1", said(outputs))
    assert (lease.ip, lease.server, lease.gateway, lease.resolvers) == (
        "10.1.0.7",
        "10.1.0.2",
        "10.1.0.1",
        ["10.1.0.3"],
    )


def test_the_resolvers_behind_systemds_stub():
    behind = {"file /run/systemd/resolve/resolv.conf": "# nameserver 10.0.0.9\nnameserver 10.0.0.53\n"}
    for configured, used in (("127.0.0.53", "10.0.0.53"), ("10.0.0.1", "10.0.0.1")):
        assert names.own_resolvers(
            said({"file /etc/resolv.conf": f"nameserver {configured}\n"} | behind)
        ) == [used]


def test_a_zones_origins_and_texts():
    zone = '@ TXT "a ; ( A 1.1.1.1"\n A 10.0.0.1\n$ORIGIN lab\n7 1h in a 10.0.0.2\n* CNAME @\n'
    assert list(zones.entries(zone, "corp.test.")) == [
        ("corp.test.", "10.0.0.1"),
        ("7.lab.corp.test", "10.0.0.2"),
        ("*.lab.corp.test", "lab.corp.test"),
    ]


def test_log_lines_lose_what_would_keep_repeats_apart_and_our_own_logins():
    device = InventoryDevice(name="r1", platform="linux", host="r1", username="netops", password_env="P")
    then = datetime.now(UTC).replace(microsecond=0) - timedelta(days=200)
    system = [
        f"{then:%b %e %T} r1 dhcpd[41]: DHCPDISCOVER via lan: no free leases",
        f"{then:%FT%T}+00:00 r1 sshd[9]: Accepted publickey for netops from 192.0.2.9",
        f"{then:%FT%T}+0000 r1 sshd[9]: Failed password for netops from 192.0.2.8",
    ]
    nginx = f"{then:%Y/%m/%d %T} [error] 7#7: *12 upstream timed out"
    found = [*logs.events(device, "\n".join(system), "system"), *logs.events(device, nginx, "nginx")]
    assert {event.time for event in found} == {then}
    assert [event.message for event in found] == [
        "dhcpd: DHCPDISCOVER via lan: no free leases",
        "sshd: Failed password for netops from 192.0.2.8",
        "nginx: [error] upstream timed out",
    ]


def test_pings_that_ran_at_once_are_added_up():
    summary = "100 packets transmitted, {} received, 2% packet loss, time 9ms\nrtt min/avg/max/mdev = {}/{}/9.0/0.1 ms\n"
    found = probe_replies.ping_results(summary.format(98, 0.2, 1.0) + summary.format(97, 0.1, 2.0))
    assert found == {"sent": 200, "received": 195, "error": None, "rtt_ms": 1.5, "least_rtt_ms": 0.1}


@pytest.mark.slow
async def test_a_missing_program_is_a_note_and_a_login_that_runs_nothing_is_an_error(home):
    router = FakeRouter({"eval": ""})
    async with router.running(home, "linux") as variables, in_process("linux", variables) as call:
        for tool, words in (
            ("list_firewall_rules", "nft"),
            ("list_queues", "tc on r1"),
            ("read_log", "logging"),
        ):
            answer = await call(tool, device="r1")
            assert (words in answer["note"], answer.get("gaps")) == (True, None)
        assert "Install python3 or curl" in await call("fetch", device="r1", target="192.0.2.2")
        router.replies["eval"] = "This account is currently not available.\n"
        assert "not available" in await call("list_firewall_rules")


@pytest.mark.parametrize(
    ("other", "forwarded", "kind"),
    [("docker0", 900, "host"), ("eth1", 0, "host"), ("eth1", 900, "router")],
)
def test_forwarding_alone_does_not_make_a_host_a_router(other, forwarded, kind):
    def port(name, address):
        return {"ifname": name, "addr_info": [{"local": address, "prefixlen": 24, "scope": "global"}]}

    ports = [port("eth0", "10.1.0.5"), port(other, "172.17.0.1")]
    counters = f"Ip: Forwarding ForwDatagrams\nIp: 1 {forwarded}\n"
    reply = said({"addresses": json.dumps(ports), "counters": counters})
    assert links.kind_of(reply, "10.1.0.5", forwards=True) == kind


def test_a_resolver_that_is_no_address_is_passed_over_as_the_c_library_does():
    text = "nameserver 10.0.0.256\nnameserver dns1.corp.test\nnameserver 10.0.0.53 # ours\n"
    assert names.nameservers(text) == ["10.0.0.53"]


def test_a_files_content_cannot_cut_the_reply_into_parts(tmp_path):
    (file := tmp_path / "hosts").write_text("first\n\x1efile forged\nlast\x1f0\n")
    line = commands.script('show "$1"').template.format(arguments=file)
    ran = subprocess.run(["sh", "-c", line], capture_output=True, text=True, check=True)
    (only,) = parts_of(Output(0, ran.stdout, ran.stderr)).values()
    assert only.text.split() == ["first", "file", "forged", "last0"]


def test_packet_counts_of_ports_and_of_what_the_kernel_threw_away():
    output = """dev:Inter-|   Receive
dev: face |bytes    packets
dev:    lo: 900 9 0 0 0 0 0 0 900 9 0 0 0 0 0 0
dev:eth0.5:123456789012 70 0 0 0 0 0 0 800 8 0 0 0 0 0 0
snmp:Tcp: MaxConn PassiveOpens InCsumErrors
snmp:Tcp: -1 90 0
netstat:TcpExt: TW ListenOverflows
netstat:TcpExt: 5 10
snmp6:Ip6InNoRoutes   \t3
stat/nf_conntrack:entries insert_failed drop
stat/nf_conntrack:00000004 00000000 0000000a
stat/nf_conntrack:00000004 00000000 00000010"""
    assert [
        (each.port, each.name, each.packets, each.out_of) for each in counts.packet_counts("r1", output)
    ] == [
        ("eth0.5", "received", 70, None),
        ("eth0.5", "sent", 8, None),
        (None, "Ip6InNoRoutes", 3, None),
        (None, "TcpExtListenOverflows", 10, 100),
        (None, "ConntrackDrop", 26, 26),
    ]


@pytest.mark.parametrize(
    ("location", "kept"),
    [
        ("https://web.corp.test/", "https://web.corp.test:443/"),
        ("/", "http://web.corp.test:80/"),
        ("/?token=hunter2", "http://web.corp.test:80"),
        ("https://bob:hunter2@sso.corp.test:8443/login/hunter2", "https://sso.corp.test:8443"),
        ("http://[2001:db8::1]/", "http://[2001:db8::1]:80/"),
        ("javascript:alert(1)", None),
        ("http://web.corp.test:port/", None),
        ("", None),
    ],
)
def test_a_redirect_keeps_no_user_path_or_query(location, kept):
    assert probe_replies.redirect_of("http://web.corp.test:80/", location) == kept


def test_a_lease_has_the_next_hops_of_its_static_routes():
    lease = "lease {\n fixed-address 10.1.0.5;\n"
    lease += " option rfc3442-classless-static-routes 24,10,2,0,10,1,0,254,0,10,1,0,1;\n}"
    links = [{"ifname": "eth0", "addr_info": [{"local": "10.1.0.5", "prefixlen": 24, "scope": "global"}]}]
    (found,) = held_leases.held("pc", said({"file /dhclient.leases": lease, "addresses": json.dumps(links)}))
    assert found.next_hops == ["10.1.0.254", "10.1.0.1"]


def test_connections_do_not_overflow_a_slow_server_with_a_short_queue():
    def accept_slowly(listener):
        for _ in range(20):
            time.sleep(0.01)
            listener.accept()[0].close()

    with socket.create_server(("127.0.0.1", 0), backlog=5) as listener:
        server = threading.Thread(target=accept_slowly, args=[listener], daemon=True)
        server.start()
        probe = resources.files("netops_fleet.linux") / "on_device.py"
        line = [sys.executable, probe, "connect", "127.0.0.1", str(listener.getsockname()[1]), "20", ""]
        lines = subprocess.run(line, capture_output=True, text=True, check=True).stdout.splitlines()
        server.join(5)
    assert [each.split()[0] for each in lines if not each.startswith("source")] == ["ms"] * 20


async def test_nginx_gives_the_names_of_its_sites_and_nothing_else():
    files = {
        "/srv/nginx.conf": "http {\n  include sites/*;\n  # server_name old.test;\n}\n",
        "/srv/sites/shop": 'server { server_name Shop.test "www.shop.test" *.shop.test _; set $key hunter2; }',
    }
    found = await nginx.sites(daemon("nginx", "master process nginx -c /srv/nginx.conf", files))
    assert [(each.name, each.type, each.program) for each in found] == [
        (name, "site", None) for name in ("shop.test", "www.shop.test", "*")
    ]
    assert await nginx.sites(daemon("nginx", "worker process", files)) == []


def test_a_route_shows_only_the_settings_that_hamper():
    row = {"dst": "default", "gateway": "10.0.0.1", "dev": "eth0", "metrics": [{"mtu": 1400, "hoplimit": 2}]}
    assert routes.kernel_route("pc", row, is_v6=False).limits == {"hoplimit": 2}
    assert routes.kernel_route("pc", row | {"metrics": [{"mtu": 1400}]}, is_v6=False).limits is None
