"""What loading needs of a plain BGP router of IOS, found with no parser at all.

It is given what is left of a file once its plain ports, neighbours and policies are cut out. A test holds what it
finds equal to what the parser does.
"""

import re
from typing import NamedTuple

from netops_routing.addresses import ImpossibleError, Prefix, parse_address, prefix_of, take_address
from netops_routing.reading.cli.plain import IPV4

_PAIR = r"[\d.]{7,15} [\d.]{9,15}"
_ROUTER = re.compile(
    r"hostname (?P<name>[\w.-]++)\n"
    r"(?P<ports>(?:interface (?:Loopback|Vlan)\d++\n(?: description .*+\n)?+"
    rf" ip address {_PAIR}\n(?: no shutdown\n)?+)*+)"
    rf"router bgp (?P<asn>\d{{1,9}})\n bgp router-id (?P<id>{IPV4})\n(?: bgp log-neighbor-changes\n)?+(?: !\n)?+"
    r" address-family ipv4\n(?P<connected>  redistribute connected\n)?+"
    rf"(?P<aggregates>(?:  aggregate-address {_PAIR}(?: as-set)?+(?: summary-only)?+\n)*+) exit-address-family"
    rf"(?:\nrouter bgp (?P=asn)\n address-family ipv4(?:\n  neighbor {IPV4} route-map \S++ (?:in|out))++)*+"
)
_PORT = re.compile(r"interface (\S+)\n(?: description .*\n)? ip address (\S+) (\S+)")


class Glance(NamedTuple):
    name: str
    asn: int
    router_id: int
    addresses: list[int]
    subnets: list[Prefix]
    announces_subnets: bool
    aggregates: dict[Prefix, bool]
    """Each with whether it hides what it covers."""


def glance_at(text: str) -> Glance | None:
    """None if there is anything else in it."""
    if not (found := _ROUTER.fullmatch(text)):
        return None
    try:
        ports = {name: take_address(words)[:2] for name, *words in _PORT.findall(found["ports"])}
        lines = [line.split() for line in found["aggregates"].splitlines()]
        aggregates = {
            prefix_of(*take_address(words[1:3])[:2]): words[-1] == "summary-only" for words in lines
        }
    except ImpossibleError:
        return None
    addresses, subnets = [ip for ip, _ in ports.values()], [prefix_of(*each) for each in ports.values()]
    return Glance(
        found["name"],
        int(found["asn"]),
        parse_address(found["id"]),
        addresses,
        subnets,
        bool(found["connected"]),
        aggregates,
    )
