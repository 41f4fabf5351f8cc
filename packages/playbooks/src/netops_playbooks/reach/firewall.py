"""Which firewall rule drops it. A counter that grew with the probes is a witness; a rule's words are less."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from ipaddress import ip_address, ip_network

from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, inferred
from netops_playbooks.findings import Finding, finding
from netops_playbooks.reach.network import Network
from netops_playbooks.reach.walk import Walk
from netops_types import CauseKind, Claim
from netops_types.capabilities import FIREWALL
from netops_types.router_facts import FirewallRule

_SERVICES = {"ssh": 22, "telnet": 23, "smtp": 25, "http": 80, "ntp": 123, "snmp": 161, "https": 443}
_NOT_A_PING = re.compile(r"\b(?:tcp|udp|invalid|ospf|igmp|vrrp|esp|gre|[sd]port)\b")
_SOMETIMES = re.compile(r"\b(?:random|numgen|limit|statistic)\b")


def ports_in(text: str) -> set[int]:
    """The TCP and UDP ports that a ticket speaks of."""
    numbers = re.findall(r"\b(?:port|tcp|udp)[ /:]*(\d{2,5})\b", text, re.IGNORECASE)
    return {
        *map(int, numbers),
        *(_SERVICES[word] for word in re.findall(r"\w+", text.lower()) if word in _SERVICES),
    }


def _dropping(rules: Sequence[Seen[FirewallRule]]) -> list[Seen[FirewallRule]]:
    return [
        seen
        for seen in rules
        if seen.record.action in ("drop", "reject") and seen.record.enabled is not False
    ]


def _names(rule: str, addresses: Sequence[str]) -> bool | None:
    """Whether it names one of the addresses, wherever it names any. None if it names none, or we cannot tell."""
    verdicts = []
    for negated, listed in re.findall(r"(?:[sd]addr |(?:src|dst)-address=)(!= |!)?(\{[^}]*\}|\S+)", rule):
        with suppress(ValueError):  # a set's name, or a range
            networks = [ip_network(word, strict=False) for word in re.findall(r"[^\s,{}]+", listed)]
            inside = [any(ip_address(own) in network for network in networks) for own in addresses]
            verdicts.append(not all(inside) if negated else any(inside))
    return all(verdicts) if verdicts else None


def _hook(rule: FirewallRule) -> str:
    return (rule.hook or rule.chain).lower()


def _is_passed(rule: FirewallRule, walks: Sequence[Walk]) -> bool:
    """Whether the traffic comes by its chain, and on a port that it names."""
    owners = {name for walk in walks for name in walk.network.map.owners(walk.target.address)}
    owners |= {walk.start for walk in walks[:1] if walk.start and _hook(rule) != "forward"}
    paths = [path for walk in walks for path in walk.paths if rule.device in path.routers]
    named = set(re.findall(r'\b[io]if(?:name)? "([^"*]+)"', rule.rule))
    used = {
        end.record.port
        for path in paths
        for link in path.links
        for end in link
        if end.record.device == rule.device
    }
    is_inner = any(rule.device in path.routers[1:-1] for path in paths)
    if not paths or (is_inner and not named <= used):
        return False
    if _hook(rule) in ("input", "output"):
        return rule.device in owners
    return _hook(rule) != "forward" or rule.device not in owners


def _finding(
    seen: Seen[FirewallRule], headline: str, proof: str, *, is_sure: bool, is_partial: bool = False
) -> Finding:
    rule = seen.record
    return finding(
        CauseKind.PACKET_LOSS if is_partial else CauseKind.FIREWALL_DROP,
        [rule.device],
        f"A firewall rule on {rule.device} {headline}.",
        [seen.shows(f"{rule.device} has a rule that drops packets{proof}.", "action", "packets")],
        f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
        basis=CORROBORATED
        if is_sure
        else inferred("The rule's counter was not seen to rise with this traffic."),
    )


async def dropping_probes(
    network: Network, walks: Sequence[Walk], lost: int, *, is_partial: bool
) -> tuple[Finding | None, Finding | None]:
    """The rule whose counter rose, and else one with no counter that looks as if it matches."""

    def key(rule: FirewallRule) -> tuple[str, ...]:
        return rule.device, rule.table, rule.chain, rule.rule

    before = {key(seen.record): seen.record.packets for seen in network.firewall}
    addresses = [address for walk in walks for address in (walk.target.address, walk.source) if address]
    suspects = [
        seen
        for seen in _dropping(await network.of_all(FIREWALL()))
        if _is_passed(seen.record, walks)
        and not _NOT_A_PING.search(seen.record.rule)
        and _names(seen.record.rule, addresses) is not False
    ]
    suspects.sort(
        key=lambda seen: (not _names(seen.record.rule, addresses), seen.record.rule == "policy drop")
    )
    growth = [
        (seen, seen.record.packets - earlier)
        for seen in suspects
        if seen.record.packets is not None and (earlier := before.get(key(seen.record))) is not None
    ]
    some = "some of " * is_partial
    if risen := [(seen, by) for seen, by in growth if by >= lost]:
        seen, by = risen[0]
        # A rule that catches everything also counts the internet's background noise.
        is_ours = (
            _names(seen.record.rule, addresses)
            or by <= network.pings_sent
            or _SOMETIMES.search(seen.record.rule)
        )
        is_sure = bool(is_ours) and len({each.record.device for each, _ in risen}) == 1
        proof = ", and its counter rose with the probes"
        return _finding(seen, f"drops {some}the traffic", proof, is_sure=is_sure, is_partial=is_partial), None
    for seen in suspects:
        is_uncounted = None in (seen.record.packets, before.get(key(seen.record)))
        if is_uncounted and (not is_partial or _SOMETIMES.search(seen.record.rule)):
            return None, _finding(
                seen, f"probably drops {some}the traffic", "", is_sure=False, is_partial=is_partial
            )
    return None, None


def missed_by_probes(network: Network, walks: Sequence[Walk], ports: Collection[int]) -> Finding | None:
    """A rule for the ticket's port, for a host that we cannot speak for, or on a path that the probes did not take."""
    addresses = [walk.target.address for walk in walks]
    has_other_ways = any(len(walk.paths) > 1 or not network.map.owners(walk.target.address) for walk in walks)
    for seen in _dropping(network.firewall):
        rule, names = seen.record, _names(seen.record.rule, addresses)
        listed = re.search(r"(?:dport |dst-port=)(\{[^}]*\}|\S+)", rule.rule)
        if listed:
            matches = names is not False and any(int(port) in ports for port in re.findall(r"\d+", listed[1]))
        else:
            matches = has_other_ways and bool(names) and not _NOT_A_PING.search(rule.rule)
        if matches and _is_passed(rule, walks) and (rule.packets != 0 or has_other_ways):
            return _finding(seen, "matches this traffic, though not the probes", "", is_sure=False)
    return None


def blocking(
    network: Network, ends: Sequence[str], packets: str | None, symptom: Claim, addresses: Sequence[str] = ()
) -> Finding | None:
    """A rule at either end that drops a protocol's packets or, given none, whatever is not allowed."""
    numbered = [address for address in addresses if network.map.owners(address)]
    for seen in _dropping(network.firewall):
        rule = seen.record
        if rule.device not in ends or rule.packets == 0 or _hook(rule) == "forward":
            continue
        names = _names(rule.rule, numbered) if numbered else None
        if (
            not (re.search(packets, rule.rule) if packets else rule.rule in ("drop", "policy drop"))
            or names is False
        ):
            continue
        # It may be there to keep strangers out, below a rule that lets this neighbour in.
        has_exception = any(
            other.record.device == rule.device and other.record.action == "accept"
            for other in network.firewall
        )
        if has_exception and not names:
            continue
        return finding(
            CauseKind.FIREWALL_DROP,
            [rule.device],
            f"A firewall rule on {rule.device} blocks routing between {' and '.join(ends)}.",
            [seen.shows(f"{rule.device} has a rule that drops it.", "packets", "action"), symptom],
            f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
            basis=CORROBORATED
            if rule.packets and (names or "if" not in rule.rule)
            else inferred("The rule was not seen to match these routers' packets."),
            between=ends,
        )
    return None
