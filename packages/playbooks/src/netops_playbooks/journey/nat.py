"""Address translation: a flow that is sent elsewhere, and one whose replies cannot find their way back."""

from collections import Counter
from dataclasses import replace
from ipaddress import ip_address, ip_network

from netops_network.graph import addresses_of
from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.flow import Flow
from netops_playbooks.journey.way import Way
from netops_playbooks.paths.walk import route_claim
from netops_routing.running import firewall as words
from netops_text.names import find_addresses
from netops_types import CauseKind, Claim
from netops_types.router_facts import FirewallRule

FORWARDS = ("dnat", "redirect")
_PRIVATE = [ip_network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10")]


def is_private(address: str) -> bool:
    return any(ip_address(address) in network for network in _PRIVATE)


def _rule_claim(seen: Seen[FirewallRule]) -> Claim:
    return seen.shows(f"{seen.record.device} has a {seen.record.action} rule.", "action")


def forwarded(way: Way) -> tuple[Seen[FirewallRule], Flow] | None:
    """The rule that gives the flow another destination, and the flow from there on."""
    return None if is_published(way) else _forwarded(way)


def is_published(way: Way) -> bool:
    """The server hands the flow to a container or a guest of its own, which is how it serves."""
    if not (turned := _forwarded(way)) or turned[0].record.device != way.server:
        return False
    address, graph = turned[1].address, way.estate.map
    is_a_guest = not graph.owners(address) and graph.port_towards(address, way.server)
    return way.server in way.estate.hosts and bool(is_a_guest)


def _forwarded(way: Way) -> tuple[Seen[FirewallRule], Flow] | None:
    flow = way.flow
    for seen in way.estate.network.firewall:
        rule = seen.record
        if rule.action not in FORWARDS or rule.device not in way.hops or rule.enabled is False:
            continue
        used = {
            str(end.record.port)
            for link in way.there.paths[0].links
            for end in link[1:]
            if end.record.device == rule.device
        }
        is_met = words.interfaces(rule.rule) <= used and (rule.hook == "output") == (
            rule.device == flow.source
        )
        if is_met and words.may_match(rule.rule, way.packet, rule.table):
            address, port = words.translated_to(rule.rule)
            local = way.estate.address_of(rule.device, flow.version) if rule.action == "redirect" else None
            return seen, replace(flow, address=address or local or flow.address, port=port or flow.port)
    return None


def wrong_forward(seen: Seen[FirewallRule], flow: Flow, onward: Flow, why: str, *proof: Claim) -> Finding:
    rule = seen.record
    return blame(CauseKind.WRONG_NAT, [rule.device]).because(
        f"{rule.device} sends traffic for {flow} on to {replace(onward, name=None)}, {why}.",
        [_rule_claim(seen), *proof],
        f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
        basis=corroborated_if(rule.packets != 0, "The rule has counted no packet."),
    )


async def no_way_back(way: Way) -> Finding | None:
    """A private source that leaves untranslated, or is translated to an address that does not lead back."""
    estate, flow, path = way.estate, way.flow, way.there.paths[0]
    if way.nat and way.outside_address:
        router, outside = way.nat.record.device, way.outside_address
        ends = {each.routers[-1] for each in way.back[0].paths}
        if router in estate.map.owners(outside) or (ends == {router} and path.outcome != "left"):
            return None
        return blame(CauseKind.WRONG_NAT, [router]).because(
            f"{router} translates the address of {flow.source} to {outside}, which does not lead back to it.",
            [_rule_claim(way.nat)],
            f"On {router}, review the rule '{way.nat.record.rule}' in chain {way.nat.record.chain}.",
            basis=corroborated_if(path.outcome != "left", "The provider may route that address to it."),
        )
    if not is_private(way.own_address) or is_private(flow.address) or flow.version == 6:
        return None
    # The border is the last router that knows the source's network by more than a default route.
    back = way.back[-1] if way.back else None
    inside = [name for name in path.routers[1:] if back and name in back.best and not back.by_default(name)]
    if back and all(each.outcome == "delivered" for each in back.paths):  # the far side routes it as it is
        return None
    if not (back and inside) or (inside[-1] == path.routers[-1] and path.outcome != "left"):
        return None
    border = inside[-1]
    rules = [
        s
        for s in estate.network.firewall
        if s.record.device == border and s.record.action in words.NAT_ACTIONS
    ]
    leaves_by = (own for near, _ in path.links if near.record.device == border for own in addresses_of(near))
    is_public = any(own.version == 4 and not is_private(str(own.ip)) for own in leaves_by)
    has_public_routes = not back.by_default(border) and (is_public or way.there.by_default(border))
    if not (rules or has_public_routes) or (await estate.gets_through(replace(flow, source=border))) != [
        True
    ]:
        return None
    return blame(CauseKind.NAT_MISSING, [border]).because(
        f"{border} does not translate {way.own_address}, the private address of {flow.source}, so no reply comes.",
        [route_claim(way.there.best[border]), *map(_rule_claim, rules[:1])],
        f"On {border}, add a masquerade rule for that network on its outside port, or widen the one that it has.",
        explanation=f"{border} itself gets through.",
        basis=CORROBORATED if rules or path.outcome != "left" else inferred("NAT may be done further out."),
    )


def uneven_pool(way: Way) -> Finding | None:
    """For a flow that fails at times: a rule picks among addresses, and one is used by no other rule or port."""
    router = way.nat and way.nat.record.device
    rules = [
        s
        for s in way.estate.network.firewall
        if s.record.device == router and s.record.action in words.NAT_ACTIONS
    ]
    pools = [[address for _, address in find_addresses(s.record.rule.partition(" to ")[2])] for s in rules]
    uses = Counter(address for pool in pools for address in pool)
    for seen, pool in zip(rules, pools, strict=True):
        rule, odd = (
            seen.record,
            [each for each in pool if uses[each] == 1 and not way.estate.map.owners(each)],
        )
        if 0 < len(odd) < len(pool) and words.may_match(rule.rule, way.packet, rule.table):
            return blame(CauseKind.WRONG_NAT, [rule.device]).because(
                f"{rule.device} translates some connections to {odd[0]}, which is not its address.",
                [_rule_claim(seen)],
                f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
                basis=inferred("The provider may route that address to it."),
            )
    return None
