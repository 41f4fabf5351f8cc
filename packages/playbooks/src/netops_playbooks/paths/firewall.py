"""Which firewall rule drops it. A counter that grew with the probes is a witness; a rule's words are less."""

import re
from collections.abc import Collection, Sequence

from netops_network.tables import Seen
from netops_playbooks.confidence import corroborated_if
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.walk import Walk
from netops_routing.running import firewall as words
from netops_types import CauseKind, Claim
from netops_types.capabilities import FIREWALL
from netops_types.router_facts import FirewallRule


def _dropping(rules: Sequence[Seen[FirewallRule]]) -> list[Seen[FirewallRule]]:
    return [s for s in rules if words.drops(s.record)]


def _is_passed(rule: FirewallRule, walks: Sequence[Walk]) -> bool:
    """Whether the traffic comes by its chain, and on a port that it names."""
    owners = {name for walk in walks for name in walk.network.map.owners(walk.target.address)}
    owners |= {walk.start for walk in walks[:1] if walk.start and words.hook(rule) != "forward"}
    paths = [path for walk in walks for path in walk.paths if rule.device in path.routers]
    named = words.interfaces(rule.rule)
    ends = (end.record for path in paths for link in path.links for end in link)
    used = {end.port for end in ends if end.device == rule.device}
    is_inner = any(rule.device in path.routers[1:-1] for path in paths)
    if not paths or (is_inner and not named <= used):
        return False
    if words.hook(rule) in ("input", "output"):
        return rule.device in owners
    return words.hook(rule) != "forward" or rule.device not in owners


def rule_finding(
    seen: Seen[FirewallRule], does: str, *, is_sure: bool = False, kind: CauseKind | None = None
) -> Finding:
    """With no `kind`, that which the rule's own words give."""
    rule = seen.record
    if kind is None:
        is_limit, is_chance = (
            re.search(r"\b(?:limit|quota)\b", rule.rule),
            words.matches_only_sometimes(rule.rule),
        )
        kind = (
            CauseKind.RATE_LIMIT
            if is_limit
            else CauseKind.PACKET_LOSS
            if is_chance
            else CauseKind.FIREWALL_DROP
        )
    return blame(kind, [rule.device]).because(
        f"A firewall rule on {rule.device} {does}.",
        [seen.shows(f"{rule.device} has a rule that drops packets.", "action", "packets")],
        f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
        basis=corroborated_if(is_sure, "The rule's counter was not seen to rise with this traffic."),
    )


async def dropping_probes(
    network: RoutedNetwork, walks: Sequence[Walk], lost: int, *, is_partial: bool
) -> tuple[Finding | None, Finding | None]:
    """The rule whose counter rose, and else one with no counter that looks as if it matches."""
    before = {words.identity(seen.record): seen.record.packets for seen in network.firewall}
    addresses = [address for walk in walks for address in (walk.target.address, walk.source) if address]
    passed = [seen for seen in _dropping(await network.of_all(FIREWALL())) if _is_passed(seen.record, walks)]
    suspects = [seen for seen in passed if words.may_match_a_ping(seen.record.rule)]
    suspects = [seen for seen in suspects if words.names(seen.record.rule, addresses) is not False]
    suspects.sort(key=lambda s: (not words.names(s.record.rule, addresses), s.record.rule == "policy drop"))
    counts = [(seen, seen.record.packets, before.get(words.identity(seen.record))) for seen in suspects]
    growth = [(seen, now - then) for seen, now, then in counts if now is not None and then is not None]
    some, kind = ("some of ", CauseKind.PACKET_LOSS) if is_partial else ("", CauseKind.FIREWALL_DROP)
    if risen := [(seen, by) for seen, by in growth if by >= lost]:
        seen, by = risen[0]
        # A rule that catches everything also counts the internet's background noise.
        is_aimed = words.names(seen.record.rule, addresses) or words.matches_only_sometimes(seen.record.rule)
        is_ours = is_aimed or by <= network.pings_sent
        is_sure = bool(is_ours) and len({each.record.device for each, _ in risen}) == 1
        does = f"drops {some}the traffic, and its counter rose with the probes"
        return rule_finding(seen, does, is_sure=is_sure, kind=kind), None
    for seen in suspects:
        is_uncounted = None in (seen.record.packets, before.get(words.identity(seen.record)))
        if is_uncounted and (not is_partial or words.matches_only_sometimes(seen.record.rule)):
            return None, rule_finding(seen, f"probably drops {some}the traffic", kind=kind)
    return None, None


def missed_by_probes(network: RoutedNetwork, walks: Sequence[Walk], ports: Collection[int]) -> Finding | None:
    """A rule for the ticket's port, for a host that we cannot speak for, or on a path that the probes did not take."""
    addresses = [walk.target.address for walk in walks]
    has_other_ways = any(len(walk.paths) > 1 or not network.map.owners(walk.target.address) for walk in walks)
    for seen in _dropping(network.firewall):
        rule, names = seen.record, words.names(seen.record.rule, addresses)
        if (listed := words.ports(rule.rule)) is not None:
            matches = names is not False and not listed.isdisjoint(ports)
        else:
            matches = has_other_ways and bool(names) and words.may_match_a_ping(rule.rule)
        if matches and _is_passed(rule, walks) and (rule.packets != 0 or has_other_ways):
            return rule_finding(seen, "matches this traffic, though not the probes")
    return None


def against(
    network: RoutedNetwork, routers: Collection[str], addresses: Sequence[str], ports: Collection[int]
) -> Finding | None:
    """A rule that has dropped packets, and singles out these addresses as sources, on one of these ports or on all."""
    for seen in _dropping(network.firewall):
        rule, listed = seen.record, words.ports(seen.record.rule)
        is_meant = words.names(rule.rule, addresses, as_source=True)
        if rule.device in routers and rule.packets and is_meant and (listed is None or listed & set(ports)):
            return rule_finding(seen, "drops some of the site's traffic")
    return None


def blocking(
    network: RoutedNetwork, ends: Sequence[str], protocol: str | None, symptom: Claim, *addresses: str
) -> Finding | None:
    """A rule at either end that drops a protocol's packets or, given none, whatever is not allowed."""
    numbered = [address for address in addresses if network.map.owners(address)]
    for seen in _dropping(network.firewall):
        rule = seen.record
        if rule.device not in ends or rule.packets == 0 or words.hook(rule) == "forward":
            continue
        names = words.names(rule.rule, numbered) if numbered else None
        if not words.matches(rule.rule, protocol) or names is False:
            continue
        # It may be there to keep strangers out, below a rule that lets this neighbour in.
        has_exception = any(
            (s.record.device, s.record.action) == (rule.device, "accept") for s in network.firewall
        )
        if has_exception and not names:
            continue
        is_sure = rule.packets and (names or "if" not in rule.rule)
        return blame(CauseKind.FIREWALL_DROP, [rule.device], between=ends).because(
            f"A firewall rule on {rule.device} blocks routing between {' and '.join(ends)}.",
            [seen.shows(f"{rule.device} has a rule that drops it.", "packets", "action"), symptom],
            f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
            basis=corroborated_if(is_sure, "The rule was not seen to match these routers' packets."),
        )
    return None
