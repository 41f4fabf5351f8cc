"""Every command that is ever typed, in each platform's words."""

import re
from dataclasses import dataclass

from netops_fleet.kit.errors import FleetError

# No space, pipe, semicolon or question mark, so a value can neither end its command nor begin another.
WORD = r"[A-Za-z0-9_:][A-Za-z0-9_.:/-]{0,63}"
Value = str | int | list[str]


class CommandRefusedError(FleetError):
    """The device is there, and will not or cannot run that command."""


@dataclass(frozen=True)
class CliCommand:
    ios: str | None = None
    iosxr: str | None = None
    nxos: str | None = None
    eos: str | None = None
    feature: str | None = None
    """NX-OS does not know the command while this feature is off."""

    @property
    def writes(self) -> bool:
        return False

    def __str__(self) -> str:
        return f"`{self.ios or self.nxos or self.iosxr or self.eos}`"

    def on(self, platform: str) -> str | None:
        template: str | None = getattr(self, platform)
        return template

    def line(self, platform: str, **values: Value) -> str:
        """A list gives several words, or none."""
        if (template := self.on(platform)) is None:
            raise CommandRefusedError(f"no command like {self} is read on {platform}.")
        words = {name: value if isinstance(value, list) else [str(value)] for name, value in values.items()}
        if not all(re.fullmatch(WORD, word) for each in words.values() for word in each):
            raise CommandRefusedError(f"{self} was not typed, since a value is not one plain word.")
        return " ".join(template.format_map({name: " ".join(each) for name, each in words.items()}).split())


def _everywhere(line: str, *, feature: str | None = None) -> CliCommand:
    return CliCommand(line, line, line, f"{line} | json", feature)


# These two last only as long as the session.
TERMINAL = ("terminal length 0", "terminal width 511")
FEATURES = CliCommand(nxos="show feature")
VERSION = _everywhere("show version")
CONFIGURATION = CliCommand(*["show running-config"] * 4)
LOG = CliCommand("show logging", "show logging last 2000", "show logging last 2000", "show logging 2000")
CPU = CliCommand(
    "show processes cpu", "show processes cpu", "show system resources", "show processes top once | json"
)
MEMORY = CliCommand(
    "show processes memory", "show memory summary", "show system resources", "show version | json"
)

INTERFACES = CliCommand("show interfaces", "show interfaces", "show interface", "show interfaces | json")
IPV6_INTERFACES = CliCommand(
    "show ipv6 interface", "show ipv6 vrf all interface", "show ipv6 interface vrf all"
)
VRFS = CliCommand("show vrf", "show ipv4 vrf all interface brief", "show vrf interface", "show vrf | json")
OPTICS = CliCommand(
    ios="show interfaces transceiver",
    nxos="show interface transceiver details",
    eos="show interfaces transceiver | json",
)
LLDP = _everywhere("show lldp neighbors detail", feature="lldp")
CDP = CliCommand(*["show cdp neighbors detail"] * 3)
ARP = CliCommand("show ip arp {vrf}", "show arp {vrf}", "show ip arp vrf all", "show ip arp vrf all | json")

MACS = CliCommand(
    ios="show mac address-table", nxos="show mac address-table", eos="show mac address-table | json"
)
VLANS = CliCommand(ios="show vlan", nxos="show vlan", eos="show vlan | json")
SWITCHPORTS = CliCommand(
    ios="show interfaces switchport",
    nxos="show interface switchport",
    eos="show interfaces switchport | json",
)
SPANNING_TREE = CliCommand(
    ios="show spanning-tree detail", nxos="show spanning-tree detail", eos="show spanning-tree | json"
)

# `ip` is "ip" or "ipv6", and `ipv6` is that word or none.
ROUTE_COUNT = CliCommand(
    "show {ip} route summary",
    "show route {ipv6} summary",
    "show {ip} route summary vrf all",
    "show {ip} route summary",
)
ROUTES = CliCommand(
    "show {ip} route {vrf} {address}",
    "show route {vrf} {ipv6} {address}",
    "show {ip} route {address} vrf all",
    "show {ip} route vrf all {address} | json",
)
BGP_PEERS = CliCommand(
    "show ip bgp all neighbor",
    "show bgp all all neighbors",
    "show ip bgp all neighbor",
    "show ip bgp neighbors vrf all | json",
    feature="bgp",
)
BGP_VRF_PEERS = CliCommand(
    iosxr="show bgp vrf all neighbors", nxos="show bgp vrf all all neighbors", feature="bgp"
)
BGP_SUMMARY = CliCommand(
    ios="show ip bgp all summary", nxos="show bgp sessions vrf all", eos="show ip bgp summary vrf all | json"
)
BGP_ROUTES = CliCommand(
    "show bgp {family} unicast {vrf} neighbors {peer} {which}",
    "show bgp {vrf} {family} unicast neighbors {peer} {which}",
    "show bgp {vrf} {family} unicast neighbors {peer} {which}",
    "show {ip} bgp neighbors {peer} {which} {vrf} | json",
)
OSPF_PEERS = CliCommand(
    "show ip ospf neighbor",
    "show ospf neighbor",
    "show ip ospf neighbors vrf all",
    "show ip ospf neighbor | json",
    feature="ospf",
)
OSPF_VRF_PEERS = CliCommand(iosxr="show ospf vrf all neighbor", eos="show ip ospf neighbor vrf all | json")
OSPF_INTERFACES = CliCommand(
    "show ip ospf interface",
    "show ospf interface",
    "show ip ospf interface vrf all",
    "show ip ospf interface vrf all | json",
    feature="ospf",
)
OSPF_VRF_INTERFACES = CliCommand(iosxr="show ospf vrf all interface")
ACLS = CliCommand("show access-lists", "show access-lists ipv4", "show access-lists", "show ip access-lists")

PING = CliCommand(
    "ping {vrf} {target} repeat {count} timeout 1 {options}",
    "ping {vrf} {target} count {count} timeout 1 {options}",
    "ping{six} {target} count {count} timeout 1 {options} {vrf}",
    "ping {vrf} {ipv6} {target} repeat {count} timeout 1 {options}",
)
TRACEROUTE = CliCommand(
    "traceroute {vrf} {target} {source} numeric timeout 1 probe 1 ttl 1 16",
    "traceroute {vrf} {target} {source} numeric timeout 1 probe 1 maxttl 16",
    "traceroute{six} {target} {source} {vrf}",
    "traceroute {vrf} {ipv6} {target} {source}",
)


def in_vrf(vrf: str | None) -> list[str]:
    return ["vrf", vrf] if vrf and vrf != "default" else []


def family_words(address: str | None) -> dict[str, Value]:
    if address and ":" in address:
        return {"ip": "ipv6", "ipv6": "ipv6", "six": "6"}
    return {"ip": "ip", "ipv6": [], "six": []}
