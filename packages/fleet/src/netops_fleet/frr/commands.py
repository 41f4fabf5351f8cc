"""The commands that the FRR servers can run beside Linux's. The login is not read-only, so these lists are the guard.

A value inside a vtysh command is a validated address or interface name, or one of a few fixed words.
"""

from netops_fleet.kit.ssh import Command
from netops_fleet.linux.commands import IDENTITY, KERNEL_SECTIONS, LOGS, script

# vtysh waits for every daemon, so one that is frozen hangs it.
DEVICE = script(f"""{IDENTITY}
echo "$frozen" | grep -qxE 'zebra|(bgp|ospf6?|isis|rip|ripng|static|mgmt|bfd)d' ||
  part version $SUDO vtysh -c 'show version' -c 'show daemons'
for file in $(grep -slx zebra /proc/[0-9]*/comm); do is_own ${{file%/comm}} && part running true; done
# Others' processes may be hidden from this user.
[ -r /proc/1/comm ] || part running true
""")
CONFIGURATION = script(f"part frr $SUDO vtysh -c 'show running-config'{KERNEL_SECTIONS}")
LOG = script(f"""
open=$($SUDO vtysh -c 'show logging' | sed -n 's|^File logging: .*filename \\(/[^ ]*\\).*|frr \\1|p')
{LOGS}""")
# vtysh is slow to start, so a daemon is asked only if it has a socket, or FRR keeps its sockets elsewhere.
_ADJACENCIES = """
may_run() { [ -e /var/run/frr/$1.vty ] || [ ! -e /var/run/frr/zebra.vty ]; }
may_run isisd && part isis $SUDO vtysh -c 'show isis neighbor detail'
may_run ospf6d && part ospf6 $SUDO vtysh -c 'show ipv6 ospf6 neighbor detail json'
"""
ADJACENCIES = script(_ADJACENCIES)
PROTOCOL_PORTS = script(f"""{_ADJACENCIES}
may_run isisd || may_run ospf6d || exit 0
part frr $SUDO vtysh -c 'show running-config'
may_run isisd && part circuits $SUDO vtysh -c 'show isis interface detail' && part links ip -json link show
may_run ospf6d && part interfaces $SUDO vtysh -c 'show ipv6 ospf6 interface json'
""")
OSPF_PEERS = Command("$SUDO vtysh -c 'show ip ospf neighbor json'")
BGP_PEERS = Command("$SUDO vtysh -c 'show bgp vrf all neighbors json'")
BGP_ROUTES = Command("$SUDO vtysh -c 'show bgp '{family}' unicast neighbors '{peer}' '{which}' json'")
OSPF_INTERFACES = Command("$SUDO vtysh -c 'show ip ospf interface json'")
ROUTE_COUNT = Command("$SUDO vtysh -c 'show ip route summary json'")
ROUTES = Command("$SUDO vtysh -c 'show ip route json'")
ROUTES_TO = Command("$SUDO vtysh -c 'show '{family}' route '{address}' json'")

CLEAR_PEER = Command("$SUDO vtysh -c 'clear bgp '{peer}", writes=True)
