"""What must hold for anything that a device says over SSH. They are two of support.invariants' targets.

A text's first line names a platform and a command, or a Linux tool. The rest is what the device says to it.
"""

import asyncio
import json
import re
import time
from fnmatch import fnmatch
from functools import cache

import tomli_w

from netops_fleet.cli.driver import Cli
from netops_fleet.kit import Environment
from netops_fleet.kit.ssh import Output
from netops_fleet.kit.toolbox import Toolbox
from netops_fleet.linux.driver import Linux
from support import cisco, cisco_replies
from support.ssh import parts

_ARGUMENTS = {"device": "r1", "target": "192.0.2.2", "peer": "192.0.2.2", "direction": "accepted"}
_ARGUMENTS |= {"name": "web.example", "port": 80}


def _call(driver, platform, names, folder):
    """Whatever is raised is a bug: a server turns what it cannot read into an error or a gap."""
    inventory = folder / f"{platform}.toml"
    if not inventory.exists():
        device = {"name": "r1", "platform": platform, "host": "192.0.2.1", "username": "noc"}
        inventory.write_text(tomli_w.dumps({"device": [device]}))
    toolbox = Toolbox(driver.tools(), driver, Environment(driver.id, {"NETOPS_INVENTORY": str(inventory)}))

    async def call_each():
        for name in names:
            fields = toolbox.tools[name].arguments.model_fields
            given = {key: _ARGUMENTS[key] for key, field in fields.items() if field.is_required()}
            result = await toolbox.call(name, given)
            assert result.text if result.is_error else isinstance(json.loads(result.text), dict)

    asyncio.run(call_each())


def _device(platform, replies):
    device = cisco.FakeCli(platform, replies)

    class Scripted(Cli):
        async def _type(self, _, line, *, is_slow):
            device.heard.append(line)
            reply = device.reply_to(line)
            return json.dumps(reply) if isinstance(reply, dict) else reply

    return device, Scripted


@cache
def _tool_that_types(platform, folder):
    """By command, the first tool that needs it."""
    found = {}
    for tool in Cli.tools():
        device, driver = _device(platform, cisco_replies.REPLIES[platform])
        _call(driver, platform, [tool.name], folder)
        for command in cisco_replies.REPLIES[platform]:
            if any(fnmatch(line, command) for line in device.heard):
                found.setdefault(command, tool.name)
    return found


def check_cli(text, folder):
    heading, _, said = text.partition("\n")
    platform, _, command = heading.partition(" ")
    if platform in cisco_replies.REPLIES and (tool := _tool_that_types(platform, folder).get(command)):
        device, driver = _device(platform, cisco_replies.REPLIES[platform] | {command: said})
        _call(driver, platform, [tool], folder)
        assert device.writes == [], "its answer became a command"


def check_linux(text, folder):
    """Each part of the reply begins with `== ` and its name."""
    tool, _, said = text.partition("\n")
    outputs = dict(re.findall(r"^== (.*)\n((?:(?!== ).*\n)*)", said, re.MULTILINE))

    class Scripted(Linux):
        async def run(self, device, command, arguments=(), **_):
            self.check(command)
            is_a_read = arguments and all(each.startswith("/") for each in arguments)
            wanted = {
                name: output.replace("|", "\0").rstrip("\n") if name.startswith("daemon") else output
                for name, output in outputs.items()
                if not is_a_read or any(fnmatch(name, f"file {each}") for each in arguments)
            }
            return Output(*parts(wanted))

    if tool in {each.name for each in Linux.tools()}:
        _call(Scripted, "linux", [tool], folder)


CLI_SEEDS = [
    f"{platform} {command}\n{json.dumps(reply) if isinstance(reply, dict) else reply}"
    for platform, replies in cisco_replies.REPLIES.items()
    for command, reply in replies.items()
]
_LATER = round(time.time()) + 3600
_ADDRESSES = """== addresses
[{"ifname": "lan", "flags": ["UP", "LOWER_UP"], "mtu": 1500, "master": "br0", "linkinfo": {"info_kind": "vlan",
"info_data": {"id": 7}}, "addr_info": [{"local": "10.1.0.1", "prefixlen": 24, "scope": "global"}]}]
"""
_NAME_SERVERS = """== daemon named 10
named|
== daemon unbound 11
unbound|
== file /etc/bind/named.conf
options { directory "/var/cache/bind"; forwarders { 10.0.0.9; }; }; zone "corp.test" { type master; file "/db"; };
== file /db
$ORIGIN corp.test.
@ IN SOA ns root ( 1 2 3 4 5 )
web 1h IN A 10.0.0.2
* CNAME @
== file /etc/unbound/unbound.conf
server:
  local-data: "web.corp.test. A 10.0.0.3"
== file /etc/hosts
10.0.0.4 printer
== file /etc/resolv.conf
nameserver 10.0.0.53
"""
LINUX_SEEDS = [
    f"""list_pools
{_ADDRESSES}== daemon dnsmasq 7
dnsmasq|-kF10.1.0.10,10.1.0.12|
== file /etc/dnsmasq.conf
dhcp-range=set:far,10.5.0.10,10.5.0.11,255.255.255.0,1h
dhcp-option = tag:far, 3, 10.5.0.1 # the relay
conf-file=/etc/dnsmasq.conf
== file /var/lib/misc/dnsmasq.leases
{_LATER} 02:00:5e:00:00:01 10.5.0.10 pc *
""",
    f"""list_pools
{_ADDRESSES}== daemon kea-dhcp4 8
kea-dhcp4|
== file /etc/kea/kea-dhcp4.conf
{{"Dhcp4": {{"subnet4": [{{"subnet": "10.1.0.0/24", "pools": [{{"pool": "10.1.0.8/30"}}]}}]}}}} // ours
== file /var/lib/kea/kea-leases4.csv
address,hwaddr,valid_lifetime,expire,hostname,state
10.1.0.8,02:00:5e:00:00:01,60,{_LATER},pc,0
""",
    f"""list_pools
{_ADDRESSES}== daemon dhcpd 9
dhcpd|-4|
== file /etc/dhcp/dhcpd.conf
option routers 10.1.0.1; subnet 10.1.0.0 netmask 255.255.255.0 {{ pool {{ range 10.1.0.5 10.1.0.6; }} }}
== file /var/lib/dhcp/dhcpd.leases
lease 10.1.0.5 {{ ends 4 2099/01/01 00:00:00; binding state active; hardware ethernet 02:00:5e:00:00:01; }}
""",
    *(f"{tool}\n{_NAME_SERVERS}" for tool in ("list_name_records", "list_resolvers")),
    """list_firewall_rules
== nft
table inet t {
chain c {
type filter hook forward priority 0; policy drop;
tcp dport { 179, 22 } counter packets 3 bytes 9 drop
}
}
== iptables ip
*filter
:FORWARD DROP [5:300]
[1:60] -A FORWARD -m comment --comment "was -j DROP" -j ACCEPT
""",
    """list_queues
== qdiscs
qdisc tbf 8001: dev lan root refcnt 3 rate 500Kbit burst 30Kb lat 50ms
 Sent 900 bytes 9 pkt (dropped 7, overlimits 3 requeues 0)
== filters lan ingress
filter parent ffff: protocol ip pref 1 u32 chain 0 fh 800::800 order 2048 key ht 800 bkt 0
  match 00000050/0000ffff at 20
\taction order 1:  police 0x1 rate 2Mbit burst 10Kb mtu 2Kb action drop overhead 0b
""",
    """list_packet_counts
== counts
dev:Inter-|   Receive
dev: face |bytes    packets
dev:  lan: 900 9 0 0 0 0 0 0 800 8 0 0 0 0 0 0
snmp:Tcp: PassiveOpens InCsumErrors
snmp:Tcp: 90 2
snmp6:Ip6InNoRoutes 3
stat/nf_conntrack:entries insert_failed drop
stat/nf_conntrack:00000004 00000000 0000000a
""",
    """list_sensors
== gauges
/proc/meminfo:MemTotal: 1000 kB
/proc/meminfo:MemAvailable: 900 kB
/sys/class/hwmon/hwmon0/name:coretemp
/sys/class/hwmon/hwmon0/temp1_input:99000
== disks
/dev/sda1 100 95 0 100% /var
== before
/proc/uptime:1.0 1
/proc/stat:cpu 1 0 0 1 0 0 0 0
== after
/proc/uptime:2.0 1
/proc/stat:cpu 2 0 0 2 0 0 0 0
""",
    f'list_ports\n{_ADDRESSES}== vlans\n[{{"ifname": "lan", "vlans": [{{"vlan": 20, "vlanEnd": 21}}]}}]\n',
    f"read_log\n== journal\n{cisco_replies.THEN:%FT%T%z} r1 dhcpd[41]: DHCPDISCOVER via lan: no free leases\n",
]
