"""What a firewall rule matches, in the words of nftables or RouterOS."""

import re
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address, ip_network

NAT_ACTIONS = ("masquerade", "snat", "src-nat", "netmap", "same")
PACKETS = {"bgp": r"\b(?:179|bgp)\b", "ospf": r"ospf|(?:protocol|l4proto) 89\b|224\.0\.0\.[56]\b"}
_SOURCE, _DESTINATION = "saddr |src-address=", "daddr |dst-address="


def names(rule: str, addresses: Sequence[str], *, as_source: bool = False) -> bool | None:
    """Whether it names one of the addresses, wherever it names any. None if it names none, or we cannot tell."""
    verdicts, side = [], _SOURCE if as_source else f"{_SOURCE}|{_DESTINATION}"
    for negated, listed in re.findall(rf"(?:{side})(!= |!)?(\{{[^}}]*\}}|\S+)", rule):
        with suppress(ValueError):  # a set's name, or a range
            networks = [ip_network(word, strict=False) for word in re.findall(r"[^\s,{}]+", listed)]
            inside = [any(ip_address(own) in network for network in networks) for own in addresses]
            # A rule for everyone but some singles out no source.
            verdicts.append(not (all(inside) or as_source) if negated else any(inside))
    return all(verdicts) if verdicts else None


def ports(rule: str) -> set[int] | None:
    """Of TCP or UDP, at the destination. None for any."""
    listed = re.search(r"(?:dport |dst-port=)(\{[^}]*\}|\S+)", rule)
    return set(map(int, re.findall(r"\d+", listed[1]))) if listed else None


def interfaces(rule: str) -> set[str]:
    return set(re.findall(r'\b[io]if(?:name)? "([^"*]+)"', rule))


def may_match_a_ping(rule: str) -> bool:
    return not re.search(r"\b(?:tcp|udp|invalid|ospf|igmp|vrrp|esp|gre|[sd]port)\b", rule)


def matches_only_sometimes(rule: str) -> bool:
    return bool(re.search(r"\b(?:random|numgen|limit|statistic)\b", rule))


def matches(rule: str, protocol: str | None) -> bool:
    """The packets of a routing protocol or, given none, whatever no other rule has allowed."""
    return bool(re.search(PACKETS[protocol], rule)) if protocol else rule in ("drop", "policy drop")
