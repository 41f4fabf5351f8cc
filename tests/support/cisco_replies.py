"""Replies written from the documented forms of each platform's commands. No device gave them."""

from datetime import timedelta

from netops_lab.apis.samples import PLANTED
from support.agents import NOW

THEN = NOW - timedelta(minutes=5)
CODES = "Codes: L - local, C - connected, S - static, B - BGP\n\nGateway of last resort is not set\n\n"
IOS = {
    "show version": """\
Cisco IOS Software, C3750E Software (C3750E-UNIVERSALK9-M), Version 15.2(4)E10, RELEASE SOFTWARE (fc2)
r1 uptime is 2 weeks, 1 day, 3 hours, 4 minutes
cisco WS-C3750X-24 (PowerPC405) processor (revision A0) with 262144K bytes of memory.
Processor board ID FDO0000X0AA
""",
    "show interfaces": """\
GigabitEthernet0/1 is up, line protocol is up (connected)
  Hardware is Gigabit Ethernet, address is 0200.5e00.0001 (bia 0200.5e00.0001)
  Description: to the provider
  Internet address is 192.0.2.1/30
  MTU 1500 bytes, BW 1000000 Kbit/sec, DLY 10 usec,
  Full-duplex, 1000Mb/s, media type is 10/100/1000BaseTX
  Input queue: 0/75/0/0 (size/max/drops/flushes); Total output drops: 4
     90 packets input, 9000 bytes, 0 no buffer
     7 input errors, 7 CRC, 0 frame, 0 overrun, 0 ignored
     10 packets output, 1000 bytes, 0 underruns
     1 output errors, 0 collisions, 1 interface resets
GigabitEthernet0/2 is down, line protocol is down (err-disabled)
GigabitEthernet0/3 is up, line protocol is up (connected)
GigabitEthernet0/4 is administratively down, line protocol is down (disabled)
Vlan10 is up, line protocol is up
  Internet address is 10.0.10.1/24
""",
    "show vrf": """\
  Name                             Default RD            Protocols   Interfaces
  blue                             64500:1               ipv4        Vl10
""",
    "show ipv6 interface": """\
GigabitEthernet0/1 is up, line protocol is up
  IPv6 is enabled, link-local address is FE80::1
  Global unicast address(es):
    2001:DB8::1, subnet is 2001:DB8::/64
""",
    "show interfaces switchport": """\
Name: Gi0/1
Switchport: Disabled

Name: Gi0/2
Switchport: Enabled
Administrative Mode: static access
Access Mode VLAN: 10 (guests)

Name: Gi0/3
Switchport: Enabled
Operational Mode: trunk
Trunking Native Mode VLAN: 1 (default)
Trunking VLANs Enabled: 10-12,20
""",
    "show spanning-tree detail": """
 VLAN0010 is executing the rstp compatible Spanning Tree protocol
  Bridge Identifier has priority 32768, sysid 10, address 0200.5e00.0001
  Current root has priority 4106, address 0200.5e00.0099
  Root port is 5 (GigabitEthernet0/5), cost of root path is 4
  Number of topology changes 12 last change occurred 00:01:05 ago

 Port 3 (GigabitEthernet0/3) of VLAN0010 is alternate blocking
 Port 5 (GigabitEthernet0/5) of VLAN0010 is root forwarding
""",
    "show vlan": """
VLAN Name                             Status    Ports
---- -------------------------------- --------- -------------------------------
10   guests                           active    Gi0/2
""",
    "show mac address-table": """\
          Mac Address Table
-------------------------------------------

Vlan    Mac Address       Type        Ports
----    -----------       --------    -----
  10    0200.5e00.0010    DYNAMIC     Gi0/3
""",
    "show interfaces transceiver": """\
                                 Optical   Optical
           Temperature  Voltage  Tx Power  Rx Power
Port       (Celsius)    (Volts)  (dBm)     (dBm)
---------  -----------  -------  --------  --------
Gi0/1        31.0       3.30      -5.1     -27.5
""",
    "show lldp neighbors detail": "% LLDP is not enabled",
    "show cdp neighbors detail": """\
-------------------------
Device ID: sw2
Entry address(es):
  IP address: 10.0.10.2
Platform: cisco WS-C2960,  Capabilities: Switch IGMP
Interface: GigabitEthernet0/3,  Port ID (outgoing port): GigabitEthernet0/24
""",
    "show ip arp": """\
Protocol  Address          Age (min)  Hardware Addr   Type   Interface
Internet  192.0.2.2               0   Incomplete      ARPA
""",
    "show ip arp vrf blue": """\
Protocol  Address          Age (min)  Hardware Addr   Type   Interface
Internet  10.0.10.9               3   0200.5e00.0010  ARPA   Vlan10
""",
    "show ip route": CODES
    + """\
B*    0.0.0.0/0 [20/0] via 192.0.2.2, 1d02h
      192.0.2.0/24 is variably subnetted, 2 subnets, 2 masks
C        192.0.2.0/30 is directly connected, GigabitEthernet0/1
L        192.0.2.1/32 is directly connected, GigabitEthernet0/1
      198.51.100.0/25 is subnetted, 2 subnets
O E2     198.51.100.0
           [110/20] via 192.0.2.2, 00:01:00, GigabitEthernet0/1
           [110/20] via 192.0.2.6, 00:01:00, GigabitEthernet0/5
S        198.51.100.128 is directly connected, Null0
""",
    "show ip route vrf blue": f"\nRouting Table: blue\n{CODES}"
    + """\
      10.0.0.0/24 is subnetted, 2 subnets
C        10.0.10.0 is directly connected, Vlan10
B        10.0.20.0 [200/0] via 198.51.100.7, 00:01:00
""",
    "show ipv6 route": """\
IPv6 Routing Table - default - 2 entries
Codes: C - Connected, L - Local, S - Static, U - Per-user Static route
S   ::/0 [1/0]
     via 2001:DB8::2
C   2001:DB8::/64 [0/0]
     via GigabitEthernet0/1, directly connected
""",
    "show ipv6 route vrf blue": "",
    "show ip bgp all neighbor": """\
For address family: IPv4 Unicast
BGP neighbor is 192.0.2.2,  remote AS 64501, external link
 Administratively shut down
  BGP version 4, remote router ID 0.0.0.0
  BGP state = Idle
 For address family: IPv4 Unicast
  Route map for incoming advertisements is FROM-PROVIDER
  Connections established 2; dropped 2
  Last reset 00:04:00, due to Admin. shutdown
""",
    "show ip bgp all summary": "BGP router identifier 192.0.2.1, local AS number 64500",
    "show bgp ipv4 unicast neighbors 192.0.2.2 *": """\
     Network          Next Hop            Metric LocPrf Weight Path
 *>  0.0.0.0          192.0.2.2                              0 64501 i
 *>i 203.0.113.0      192.0.2.2                5    100      0 64501 64502 ?
 *                    192.0.2.6                              0 64503 i

Total number of prefixes 3
""",
    "show ip ospf neighbor": """
Neighbor ID     Pri   State           Dead Time   Address         Interface
10.255.0.2        0   FULL/  -           -        192.0.2.2       GigabitEthernet0/1
10.255.0.3        1   EXSTART/DR      00:00:31    10.0.10.3       Vlan10
""",
    "show ip ospf interface": """\
GigabitEthernet0/1 is up, line protocol is up
  Internet Address 192.0.2.1/30, Area 0, Attached via Network Statement
  Process ID 1, Router ID 10.255.0.1, Network Type POINT_TO_POINT, Cost: 10
  Timer intervals configured, Hello 10, Dead 40, Wait 40, Retransmit 5
  Neighbor Count is 1, Adjacent neighbor count is 1
""",
    "show access-lists": """\
Standard IP access list 10
    10 deny   10.9.0.0, wildcard bits 0.0.255.255
Extended IP access list EDGE
    10 deny tcp any host 192.0.2.1 eq bgp (12 matches)
    20 permit udp 10.0.0.0 0.255.255.255 any range 5000 5010
""",
    "show processes cpu": "CPU utilization for five seconds: 99%/40%; one minute: 93%; five minutes: 60%",
    "show processes memory": "Processor Pool Total:  1000 Used:  250 Free:  750",
    "show logging": f"""\
Log Buffer (4096 bytes):
000044: *{THEN:%b %e %T}.123 UTC: %LINK-3-UPDOWN: Interface GigabitEthernet0/2, changed state to down
{THEN:%b %e %T}: %PARSER-5-CFGLOG_LOGGEDCMD: User:ops  logged command:snmp-server host 192.0.2.9 {PLANTED}
""",
    "show running-config": f"""\
Building configuration...
hostname r1
enable secret 5 {PLANTED}1
username ops privilege 15 password 7 {PLANTED}2
key chain K
 key 1
  key-string 7 {PLANTED}3
crypto isakmp key {PLANTED}4 address 192.0.2.9
interface GigabitEthernet0/1
 ip access-group EDGE in
 ip ospf message-digest-key 1 md5 {PLANTED}5
 standby 1 authentication {PLANTED}6
 ppp chap password 0 {PLANTED}7
router bgp 64500
 neighbor 192.0.2.2 password {PLANTED}8
snmp-server community {PLANTED}9 RO
snmp-server host 192.0.2.9 version 2c {PLANTED}a
snmp-server user ops network-admin auth md5 {PLANTED}b priv {PLANTED}c localizedkey
tacacs server T
 key 7 {PLANTED}d
radius server R
 key {PLANTED}e
ntp authentication-key 1 md5 {PLANTED}f 7
line vty 0 4
 password {PLANTED}g
end
""",
    "ping *": "Type escape sequence to abort.\n!!!\nSuccess rate is 100 percent (3/3), round-trip min/avg/max = 1/2/4 ms",
    "traceroute *": "Tracing the route to 192.0.2.2\n  1 192.0.2.2 4 msec\n  2  * \n",
}

NXOS = {
    "show interface": """\
Ethernet1/1 is up
admin state is up, Dedicated Interface
  Internet Address is 192.0.2.1/31
  A line that a later release adds
Ethernet1/2 is down (BPDUGuard errDisable)
admin state is up, Dedicated Interface
""",
    "show vrf interface": """\
Interface                 VRF-Name                        VRF-ID  Site-of-Origin
Ethernet1/1               blue                                 3  --
""",
    "show ipv6 interface vrf all": 'IPv6 Interface Status for VRF "default"(1)\n',
    "show feature": "Feature Name          Instance  State\nbgp                    1          disabled\nospf   1   enabled",
    "show ip route vrf all": """\
IP Route Table for VRF "blue"
'*' denotes best ucast next-hop

192.0.2.0/31, ubest/mbest: 1/0, attached
    *via 192.0.2.1, Eth1/1, [0/0], 1d02h, direct
10.1.0.0/16, ubest/mbest: 1/0
    *via 192.0.2.0, [1/0], 1d02h, static
     via 192.0.2.9, [200/0], 1d02h, bgp-1, internal, tag 1
10.2.0.0/16, ubest/mbest: 1/0
    *via 10.255.0.2%default, [200/0], 1d02h, bgp-1, internal, tag 1 (evpn) segid: 5 tunnelid: 0xaff0002 encap: VXLAN
""",
    "show ip ospf neighbors vrf all": """\
 OSPF Process ID 1 VRF blue
 Total number of neighbors: 1
 Neighbor ID     Pri State            Up Time  Address         Interface
 10.255.0.2        1 FULL/ -          1d02h    192.0.2.0       Eth1/1
""",
    "show ip ospf interface vrf all": """\
 Ethernet1/1 is up, line protocol is up
    IP address 192.0.2.1/31
    Process ID 1 VRF blue, area 0.0.0.0
    State P2P, Network type P2P, cost 40
    1 Neighbors, flooding to 1, adjacent with 1
    Timer intervals: Hello 10, Dead 40, Wait 40, Retransmit 5
""",
    "show system resources": "CPU states  :   5.0% user,   2.0% kernel,   93.0% idle\nMemory usage:   800K total,   200K used,   600K free",
    "ping *": "3 packets transmitted, 2 packets received, 33.33% packet loss\nround-trip min/avg/max = 0.5/0.7/0.9 ms",
}

IOSXR = {
    "show interfaces": """\
Thu Jan  7 10:00:00.123 UTC
TenGigE0/0/0/1 is up, line protocol is up
  Internet address is 192.0.2.1/30
  MTU 1514 bytes, BW 10000000 Kbit (Max: 10000000 Kbit)
  Encapsulation ARPA,
""",
    "show route": f"Thu Jan  7 10:00:00.123 UTC\n\n{CODES}"
    + "i L2 10.255.0.2/32 [115/10] via 192.0.2.6, 1d02h, Bundle-Ether1\n"
    + "                   [115/20] via 192.0.2.10, 1d02h, Bundle-Ether2 (!)\n",
    "show route vrf all": f"VRF: **nVSatellite\n\n% No matching routes found\n\nVRF: blue\n\n{CODES}"
    + "C    192.0.2.0/30 is directly connected, 1d02h, TenGigE0/0/0/1\n"
    + "B    10.2.0.0/16 [200/0] via 10.255.0.2 (nexthop in vrf default), 1d02h\n",
    "ping *": "Thu Jan  7 10:00:00.123 UTC\nMMM\nSuccess rate is 0 percent (0/3)",
}


def _eos_port(status, **more):
    return {
        "interfaceStatus": status,
        "lineProtocolStatus": "up" if status == "connected" else "down",
        **more,
    }


def _in_default(**table):
    return {"vrfs": {"default": table}}


_BRIDGE = {"priority": 32768, "macAddress": "02:00:5e:00:00:01"}
_ADDRESS = [{"primaryIp": {"address": "192.0.2.1", "maskLen": 31}}]
_ADJACENCY = {"routerId": "10.255.0.2", "interfaceAddress": "192.0.2.0", "interfaceName": "Ethernet1"}
EOS = {
    "show interfaces | json": {
        "interfaces": {
            "Ethernet1": _eos_port("connected", interfaceAddress=_ADDRESS),
            "Ethernet2": _eos_port("errdisabled", forwardingModel="bridged"),
            "Ethernet3": _eos_port("connected", forwardingModel="bridged"),
        }
    },
    "show vrf | json": _in_default(interfaces=["Ethernet1"]),
    "show interfaces switchport | json": {
        "switchports": {
            "Ethernet3": {"enabled": True, "switchportInfo": {"mode": "access", "accessVlanId": 10}}
        }
    },
    "show spanning-tree | json": {
        "spanningTreeInstances": {
            "MST0": {
                "bridge": _BRIDGE,
                "interfaces": {"Ethernet3": {"role": "backup", "state": "discarding"}},
            }
        }
    },
    "show ip bgp neighbors vrf all | json": _in_default(
        peerList=[{"peerAddress": "192.0.2.0", "state": "Idle", "asn": "1.10", "localAsn": "64500"}]
    ),
    "show ip bgp summary vrf all | json": _in_default(peers={"192.0.2.0": {"peerStateIdleReason": "Admin"}}),
    "show ip ospf neighbor | json": _in_default(
        instList={"1": {"ospfNeighborEntries": [_ADJACENCY | {"adjacencyState": "full"}]}}
    ),
    "show ip ospf interface vrf all | json": _in_default(
        instList={
            "1": {
                "interfaces": {"Ethernet1": {"area": "0.0.0.0", "interfaceType": "p2p", "deadInterval": 40}}
            }
        }
    ),
    "show ip arp vrf all | json": _in_default(
        ipV4Neighbors=[{"address": "192.0.2.0", "hwAddress": "0200.5e00.0002", "interface": "Ethernet1"}]
    ),
    "show interfaces transceiver | json": {"interfaces": {"Ethernet1": {"rxPower": -30.0}, "Ethernet2": {}}},
    "ping *": "3 packets transmitted, 3 received, 0% packet loss\nrtt min/avg/max/mdev = 0.1/0.2/0.3/0.1 ms",
}
REPLIES = {"ios": IOS, "nxos": NXOS, "iosxr": IOSXR, "eos": EOS}
