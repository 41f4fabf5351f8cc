"""The plainest ports and neighbours of IOS, which make up nearly all of a large fabric, read by pattern.

What this gives is what reading their lines one by one gives, and a test holds the two equal.
"""

import re
from collections.abc import Iterator

from netops_routing.addresses import Prefix, parse_address
from netops_routing.model.protocols import Bgp
from netops_routing.model.router import PortAddress, PortConfig, RouterConfig
from netops_routing.model.settings import Source, Statements
from netops_routing.reading.spelling import port_name

_OCTET = r"(?:[1-9]?\d|1\d\d|2[0-4]\d|25[0-5])"
IPV4 = rf"{_OCTET}\.{_OCTET}\.{_OCTET}\.{_OCTET}"
_ROUTED = (
    rf" ip address (?P<ip>{IPV4}) 255\.255\.255\.25(?P<mask>[24])\n"
    r"(?: speed (?P<speed>[1-9]\d{0,5})\n)?+(?: (?:duplex|negotiation) \w++\n)*+"
)
_ACCESS = (
    r" switchport mode access\n switchport access vlan (?P<vlan>\d{1,4})\n"
    r"(?: spanning-tree [\w ]++\n)*+(?P<enabled> no shutdown\n)?+"
)
_PORT = (
    r"interface (?P<port>[A-KM-Z][A-Za-z]++\d[\d/]*+)\n description (?P<text>[!-~]++(?: [!-~]++)*+)\n"
    rf"(?:{_ROUTED}|{_ACCESS})!\n(?=[!\n]*+(?:interface|router|ip) )"
)
_NEIGHBOR = (
    rf"  neighbor (?P<peer>{IPV4}) remote-as (?P<asn>\d{{1,9}})\n  neighbor (?P=peer) activate\n"
    r"(?:  neighbor (?P=peer) route-map (?P<policy>[\w-]++) (?P<way>in|out)\n)?+"
)
_PLAIN = re.compile(rf"^(?:{_PORT}|{_NEIGHBOR})", re.MULTILINE)
# A named tuple's own constructor takes twice as long.
_new = tuple.__new__


def pieces(text: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Each plain part, with the lines before it."""
    done = 0
    for found in _PLAIN.finditer(text):
        yield text[done : found.start()], found
        done = found.end()
    yield text[done:], None


def add_port(config: RouterConfig, found: re.Match[str], file: str, line: int) -> bool:
    """False if it is not new, and so has to be read line by line."""
    name, text, vlan, ip, mask, speed = found.group("port", "text", "vlan", "ip", "mask", "speed")
    if (name := port_name(name)) in config.ports:
        return False
    settings, addresses = Statements(description=(text, _new(Source, (file, line + 1)))), []
    if vlan:
        settings["mode"] = ("access", _new(Source, (file, line + 2)))
        settings["access vlan"] = (int(vlan), _new(Source, (file, line + 3)))
        if found["enabled"]:
            settings["said shutdown"] = (False, _new(Source, (file, line + found[0].count("\n") - 2)))
    else:
        address, free = parse_address(ip), 1 if mask == "4" else 2
        subnet = _new(Prefix, (address >> free << free, 32 - free))
        addresses.append(_new(PortAddress, (address, subnet, _new(Source, (file, line + 2)), False)))
        if speed:
            settings["speed"] = (int(speed), _new(Source, (file, line + 3)))
    config.ports[name] = PortConfig(name, _new(Source, (file, line)), addresses, settings)
    return True


def add_neighbor(bgp: Bgp, found: re.Match[str], file: str, line: int) -> bool:
    """In the IPv4 family."""
    peer, asn, policy = found.group("peer", "asn", "policy")
    own = bgp.neighbors.setdefault(parse_address(peer), Statements())
    own["remote-as"] = (int(asn), _new(Source, (file, line)))
    own[4, "activate"] = (True, _new(Source, (file, line + 1)))
    if policy:
        own[4, f"policy {found['way']}"] = (policy, _new(Source, (file, line + 2)))
    return True
