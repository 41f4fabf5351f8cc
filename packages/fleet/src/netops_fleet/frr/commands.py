"""Every command that the FRR servers can run. The login itself is not read-only, so this list is the guard.

A value inside a vtysh command is a validated address or interface name, or one of a few fixed words.
"""

from netops_fleet.kit.ssh import Command

LOG_LINES = 2000

VERSION = Command("vtysh -c 'show version' -c 'show daemons'")
KERNEL_STATE = Command("cat /proc/uptime /proc/loadavg /proc/sys/net/ipv4/ip_forward")
ADDRESSES = Command("ip -json -statistics address show")
NEIGHBOURS = Command("ip -json neighbour show")
# Unlike `json`, its shape is the same for one neighbour and for many.
LLDP = Command("lldpctl -f json0")
BGP_PEERS = Command("vtysh -c 'show bgp vrf all neighbors json'")
BGP_ROUTES = Command("vtysh -c 'show bgp '{family}' unicast neighbors '{peer}' '{which}' json'")
OSPF_PEERS = Command("vtysh -c 'show ip ospf neighbor json'")
OSPF_INTERFACES = Command("vtysh -c 'show ip ospf interface json'")
ROUTE_COUNT = Command("vtysh -c 'show ip route summary json'")
ROUTES = Command("vtysh -c 'show ip route json'")
ROUTES_TO = Command("vtysh -c 'show '{family}' route '{address}' json'")
KERNEL_ROUTES = Command("ip -json route show")
KERNEL_ROUTES_TO = Command("ip -json {family} route show table all match {destination}")
KERNEL_RULES = Command("ip -json {family} rule show")
KERNEL_SETTINGS = Command("ip -json netconf show")
QUEUES = Command("tc -json -statistics qdisc show")
FIREWALL = Command("nft list ruleset")
LOGGING = Command("vtysh -c 'show logging'")
LOG_FILE = Command(f"tail -n {LOG_LINES} -- {{path}}")
JOURNAL = Command(f"journalctl --unit frr --lines {LOG_LINES} --output short-iso --no-pager --quiet")
CONFIGURATION = Command("vtysh -c 'show running-config'")
PING = Command("ping -n -i 0.2 -W 1 {options} -- {target}")
TRACEROUTE = Command("traceroute -n -q 1 -w 1 -m 20 {options} -- {target}")

# One line that ignores a hang-up, so that the port comes back even if this session ran over it.
BOUNCE_PORT = Command(
    "trap '' HUP PIPE; ip link set dev {port} down && sleep 1 && ip link set dev {port} up", writes=True
)
CLEAR_PEER = Command("vtysh -c 'clear bgp '{peer}", writes=True)
