"""Access lists as firewall rules. Each is in the device's words, and then in those that the playbooks match."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address, ip_network
from typing import NamedTuple

from netops_fleet.cli.text import blocks, first
from netops_fleet.kit.rows import whole
from netops_types.router_facts import ConfigSection, FirewallRule

_HEADING = r".*(?i:access[- ]list) \S+"
_COUNTER = r" *[(\[](?:match[= ](\d+)|(\d+) (?:hw )?match)[^)\]]*[)\]]"
_END = r"any|host \S+|(?:object-group|addrgroup|net-group) \S+|\S+/\d+|[\d.]{7,}(?:,? (?:wildcard bits )?[\d.]{7,})?"
_PORTS = r"(?: (eq|neq|lt|gt|range)((?: (?!any|host|log|established|\S*group)[\w-]+(?= |$))+))?"
_ENTRY = re.compile(rf"(?:permit|deny) +(?:(?!any|host)([\w-]+) )?({_END}){_PORTS}(?: ({_END}){_PORTS})?")
_BINDING = r"(?:ip|ipv4|ipv6) (?:port )?(?:access-group|traffic-filter) (\S+) (in|out|egress)"
_PORT_NAMES = {"www": "80", "telnet": "23", "smtp": "25", "ftp": "21", "ntp": "123", "snmp": "161"}


class Acl(NamedTuple):
    name: str
    entries: list[str]


def access_lists(said: str) -> Iterator[Acl]:
    for block in blocks(rf"(?=\S){_HEADING}", said):
        entries = re.findall(r"^ +((?:\d+ +)?(?:permit|deny) .*)", block, re.MULTILINE)
        if not block.lower().startswith(("mac", "extended mac")):
            yield Acl(str(first(r"(?i)access[- ]list (\S+)", block)), entries)


def rules(device: str, acls: Iterable[Acl], sections: Iterable[ConfigSection]) -> Iterator[FirewallRule]:
    """Once for each port that applies the list. One that no port applies filters no traffic, and is not enabled."""
    bindings = [
        (name, "iifname" if way == "in" else "oifname", section.section.split()[1])
        for section in sections
        if section.section.startswith("interface ")
        for name, way in re.findall(_BINDING, "\n".join(section.lines))
    ]
    for acl in acls:
        places = [f'{side} "{port}"' for name, side, port in bindings if name == acl.name]
        is_closed = acl.entries and not any(
            re.search(r"(?:ip\S* any|permit|deny) +any *(?:$|log|[(\[]|seq)", e) for e in acl.entries
        )
        for place in places or [""]:
            for entry in [*acl.entries, *(["implicit deny"] if is_closed and place else [])]:
                counter, words = re.search(_COUNTER, entry), " ".join(re.sub(_COUNTER, "", entry).split())
                yield FirewallRule(
                    device=device,
                    table="acl",
                    chain=acl.name,
                    rule="; ".join(filter(None, [words, " ".join([place, *_terms(words)]).strip()])),
                    action="accept" if re.match(r"[\d ]*permit", words) else "drop",
                    enabled=bool(place),
                    packets=whole(counter and (counter[1] or counter[2])),
                    hook=("prerouting" if place.startswith("i") else "postrouting") if place else None,
                )


def _terms(entry: str) -> Iterator[str]:
    if not (found := _ENTRY.search(entry)):
        return
    _, source, _, _, destination, test, ports = found.groups()
    for side, end in (("saddr", source), ("daddr", destination)):
        with suppress(ValueError):  # any, a group, or a wildcard with holes
            yield f"{side} {_network(end or '')}"
    if test and (listed := [_PORT_NAMES.get(port, port) for port in ports.split()]):
        spans = {"range": "-".join(listed[:2]), "lt": f"0-{listed[0]}", "gt": f"{listed[0]}-65535"}
        yield f"dport {'!= ' * (test == 'neq')}{spans.get(test, ','.join(listed))}"


def _network(end: str) -> str:
    address, *wildcard = end.removeprefix("host ").replace(", wildcard bits", "").split() or [""]
    if wildcard:
        address += f"/{IPv4Address(int(IPv4Address(wildcard[0])) ^ 0xFFFFFFFF)}"
    return str(ip_network(address, strict=False))
