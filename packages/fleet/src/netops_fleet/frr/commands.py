"""The commands that the FRR servers can run beside Linux's. The login is not read-only, so these lists are the guard.

A value inside a vtysh command is a validated address or interface name, or one of a few fixed words.
"""

from netops_fleet.kit.ssh import Command
from netops_fleet.linux.commands import IDENTITY, KERNEL_SECTIONS, LOGS, script

DEVICE = script(f"part version $SUDO vtysh -c 'show version' -c 'show daemons'{IDENTITY}")
CONFIGURATION = script(f"part frr $SUDO vtysh -c 'show running-config'{KERNEL_SECTIONS}")
LOG = script(f"""
open=$($SUDO vtysh -c 'show logging' | sed -n 's|^File logging: .*filename \\(/[^ ]*\\).*|frr \\1|p')
{LOGS}""")
OSPF_PEERS = Command("$SUDO vtysh -c 'show ip ospf neighbor json'")
BGP_PEERS = Command("$SUDO vtysh -c 'show bgp vrf all neighbors json'")
BGP_ROUTES = Command("$SUDO vtysh -c 'show bgp '{family}' unicast neighbors '{peer}' '{which}' json'")
OSPF_INTERFACES = Command("$SUDO vtysh -c 'show ip ospf interface json'")
ROUTE_COUNT = Command("$SUDO vtysh -c 'show ip route summary json'")
ROUTES = Command("$SUDO vtysh -c 'show ip route json'")
ROUTES_TO = Command("$SUDO vtysh -c 'show '{family}' route '{address}' json'")

CLEAR_PEER = Command("$SUDO vtysh -c 'clear bgp '{peer}", writes=True)
