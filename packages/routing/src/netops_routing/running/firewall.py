"""What a firewall rule matches, in the words of nftables, iptables or RouterOS."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network

from netops_types.router_facts import FirewallRule

NAT_ACTIONS = ("masquerade", "snat", "src-nat", "netmap", "same")
PACKETS = {
    "bgp": r"\b(?:179|bgp)\b",
    "ospf": r"ospf|(?:protocol|l4proto) 89\b|224\.0\.0\.[56]\b",
    "rip": r"port[ =]520\b|224\.0\.0\.9\b",
}
_SOURCE, _DESTINATION = "saddr |src-address=|(?<!! )-s ", "daddr |dst-address=|(?<!! )-d "
_PROTOCOLS = re.compile(r"(?<!with )(?<![\w-])(tcp|udp|icmp|ospf|igmp|vrrp|esp|gre|sctp)(?:v6)?\b")
_PORT_NAMES = {"ssh": 22, "domain": 53, "bootps": 67, "bootpc": 68, "http": 80, "bgp": 179, "https": 443}


@dataclass(frozen=True)
class Packet:
    """Of one flow, in either direction."""

    protocol: str
    port: int | None
    addresses: tuple[str, ...]
    is_invalid: bool = False
    """To a firewall that tracks connections."""


def drops(rule: FirewallRule) -> bool:
    return rule.action in ("drop", "reject") and rule.enabled is not False


def hook(rule: FirewallRule) -> str:
    return (rule.hook or rule.chain).lower()


def identity(rule: FirewallRule) -> tuple[str, ...]:
    """The same in two readings of a rule, whatever its counter says."""
    return rule.device, rule.table, rule.chain, rule.rule


def _terms(rule: str) -> str:
    """What it tests, with iptables' comments, states and negations as nftables has them."""
    rule = re.sub(
        r'(?:-m comment --)?comment (?:"[^"]*"|\S+)|\breject with .*|--reject-with .*|\b[sd]nat .*', "", rule
    )
    rule = re.sub(r"-m (?:conntrack --ct|state --)state", "ct state", rule)
    rule = re.sub(r"! -([sd]) ", r"\1addr != ", re.sub(r"! (--[sd]ports?|-p) ", r"\1 != ", rule))
    return rule.replace("ipv6-icmp", "icmpv6")


def singles_out(rule: str, packet: Packet) -> bool:
    """It names the flow, and tests nothing that we cannot. Any other rule may count other people's packets."""
    terms = _terms(rule)
    is_of_a_protocol = _PROTOCOLS.search(terms) or re.search(r"\barp\b", terms)
    is_of_an_end = names(terms, packet.addresses) or ports(terms.replace("sport", "dport")) or macs(terms)
    is_named = is_of_an_end or is_of_a_protocol or matches_only_sometimes(terms)
    return bool(is_named) and not re.search(r"!=|@\w|--match-set|\bmark\b|address-list", terms)


def may_match(rule: str, packet: Packet, table: str = "") -> bool:
    """What the rule tests and we cannot, such as a mark or a length, is taken to match."""
    terms = _terms(rule)
    is_v6 = ":" in packet.addresses[0]
    other_family = r"\bip\b|\barp\b|\bipv4\b" if is_v6 else r"\bip6\b|icmpv6|\bipv6\b"
    if re.search(other_family, f"{table.partition(' ')[0]} {terms}") or (
        not packet.is_invalid and re.search(r"(?i)state invalid\b(?!,)", terms)
    ):
        return False
    # No IPv6 gets through without neighbour discovery.
    stops_discovery = is_v6 and "icmp" in terms and ("nd-" in terms or "type" not in terms)
    named = set() if stops_discovery or "!=" in terms else set(_PROTOCOLS.findall(terms))
    listed = ports(terms.replace("sport", "dport"))
    is_its_port = listed is None or (packet.port in listed) != bool(re.search(r"[sd]port !=", terms))
    return (
        (not named or packet.protocol in named)
        and is_its_port
        and names(terms, packet.addresses) is not False
    )


def is_catch_all(rule: str) -> bool:
    """It tests nothing, or only by which port a new connection comes."""
    rest = re.sub(r'[io]if(?:name)? \S+|ct state \S+|log(?: prefix "[^"]*")?|-[Aio] \S+', "", _terms(rule))
    return bool(re.fullmatch(r"(?i)\s*(?:(?:policy |-j )?(?:drop|reject.*))?\s*", rest))


def macs(rule: str) -> list[str]:
    return re.findall(r"(?<![\w:])(?:[0-9a-f]{2}:){5}[0-9a-f]{2}(?![\w:])", rule.lower())


def translated_to(rule: str) -> tuple[str | None, int | None]:
    """The address and the port of a NAT rule."""
    if bare := re.search(r"(?: to |--to-[\w-]+ )([0-9a-f]*:[0-9a-f]*:[0-9a-f:]*)(?!\S)", rule):
        return bare[1], None
    found = re.search(r"(?: to |--to-[\w-]+ |to-addresses=)(?:\[(\S+)\]|([\d.]{7,}))?(?::?(\d+))?", rule)
    return (found[1] or found[2], int(found[3]) if found[3] else None) if found else (None, None)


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


def exempts(rule: FirewallRule, packet: Packet, source: str) -> bool:
    """In a chain that translates: it ends the chain for what goes from `source` to the packet's first address."""
    to_there = names(re.sub(_SOURCE, "", rule.rule), packet.addresses[:1])
    from_here = names(rule.rule, [source], as_source=True)
    is_plain = singles_out(rule.rule, packet) and not re.search("ipsec|policy", rule.rule)
    is_met = False not in (to_there, from_here) and may_match(rule.rule, packet, rule.table)
    return rule.action in ("accept", "return") and rule.enabled is not False and is_plain and is_met


def ports(rule: str) -> set[int] | None:
    """Of TCP or UDP, at the destination. None for any."""
    if not (listed := re.search(r"(?:dports? (?:!= )?|dst-port=)(\{[^}]*\}|\S+)", rule)):
        return None
    ranges = re.findall(r"(\d+)(?:[-:](\d+))?", listed[1])
    numbers = {
        port for first, last in ranges for port in range(int(first), min(int(last or first), 65_535) + 1)
    }
    return numbers | {_PORT_NAMES[word] for word in re.findall("[a-z]+", listed[1]) if word in _PORT_NAMES}


def interfaces(rule: str) -> set[str]:
    return set(
        re.findall(r'\b[io]if(?:name)? "([^"*]+)"', rule) + re.findall(r"(?<!! )-[io] ([\w.-]+)(?!\S)", rule)
    )


def may_match_a_ping(rule: str) -> bool:
    return not re.search(r"\b(?:tcp|udp|invalid|ospf|igmp|vrrp|esp|gre|[sd]port)\b", rule)


def matches_only_sometimes(rule: str) -> bool:
    return bool(re.search(r"\b(?:random|numgen|limit|statistic)\b", rule))


def matches(rule: str, protocol: str | None) -> bool:
    """The packets of a routing protocol or, given none, whatever no other rule has allowed."""
    return bool(re.search(PACKETS[protocol], rule)) if protocol else rule in ("drop", "policy drop")
