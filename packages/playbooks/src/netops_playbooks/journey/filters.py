"""Firewall rules and queues on a flow's way that would stop or slow it."""

import asyncio
import re
from collections.abc import Collection
from dataclasses import replace

from netops_network.routed import key_of
from netops_network.tables import Seen
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.way import Way
from netops_playbooks.paths.data_plane import FULL_PACKET
from netops_playbooks.paths.firewall import rule_finding
from netops_routing.running import firewall as words
from netops_types import CauseKind
from netops_types.capabilities import FIREWALL, QUEUES
from netops_types.host_facts import HttpProbe
from netops_types.router_facts import FirewallRule, Queue

# A shaper with this rate or more does not make one page slow.
_AMPLE_MBPS = 10
_BURST = 20
# Of its rate, a shaper leaves a transfer at least so much.
_LEAST_SHARE = 0.2
# In nftables' words, then iptables'. Marks, classes and a segment size that follows the route are everyday.
_ALTERS = re.compile(
    r"(?<!mark)(?<!dscp)(?<!priority) set (?!rt mtu)|\b(?:queue|tproxy|synproxy|notrack|fwd)\b|reset tcp option"
    r"|-j (?:TTL|HL|NFQUEUE|TPROXY|SYNPROXY|NOTRACK|TCPOPTSTRIP)\b|--set-mss|--notrack"
)
_SETS_THE_TTL = re.compile(r"(?:ttl|hoplimit) set|-j (?:TTL|HL)\b")


def dropping_advertisements(estate: Estate, host: str, devices: Collection[str]) -> Finding | None:
    """A rule on the host's wire that has dropped what may be its router's advertisements."""
    for seen in (
        each for each in estate.network.firewall if words.drops(each.record) and each.record.packets
    ):
        rule = seen.record
        is_of_them = re.search(r"router-advert|type 134\b", rule.rule) or (
            re.search("icmpv6|ipv6-icmp", rule.rule) and "type" not in rule.rule
        )
        if is_of_them and rule.device in devices:
            return rule_finding(seen, f"drops the router advertisements for {host}", is_sure=False)
    return None


def rules_on(way: Way, rules: list[Seen[FirewallRule]], packet: words.Packet) -> list[Seen[FirewallRule]]:
    """Those that drop, and that the packet may meet. Those that single it out come first."""
    return _met(way, [seen for seen in rules if words.drops(seen.record)], packet)


def _met(way: Way, rules: list[Seen[FirewallRule]], packet: words.Packet) -> list[Seen[FirewallRule]]:
    ends = {way.flow.source, way.server}
    macs = {port.record.mac for port in way.ports}

    def is_met(rule: FirewallRule) -> bool:
        hook = words.hook(rule)
        used = {port for device, port in map(key_of, way.ports) if device == rule.device}
        is_for_links = "arp" in f"{rule.table} {rule.rule}" or "nd-" in rule.rule
        if rule.device not in way.devices or not words.interfaces(rule.rule) <= used:
            return False
        if not set(words.macs(rule.rule)) <= macs:
            return False
        if hook in ("input", "output") and rule.device not in ends and not is_for_links:
            return False
        return (hook != "forward" or rule.device not in ends) and words.may_match(
            rule.rule, packet, rule.table
        )

    met = [seen for seen in rules if is_met(seen.record)]
    return sorted(met, key=lambda seen: words.is_catch_all(seen.record.rule))


async def _counting(
    way: Way, packet: words.Packet
) -> tuple[list[Seen[FirewallRule]], list[Seen[FirewallRule]]]:
    """The rules that it may meet, and those of them whose counter has risen."""
    network = way.estate.network
    before = {words.identity(seen.record): seen.record.packets for seen in network.firewall}
    has_rules = {seen.record.device for seen in rules_on(way, network.firewall, packet)}
    met = rules_on(way, await network.of_some(sorted(has_rules), FIREWALL()), packet)
    return met, [s for s in met if (s.record.packets or 0) > (before.get(words.identity(s.record)) or 0)]


async def dropping(way: Way) -> tuple[Finding | None, list[Seen[FirewallRule]]]:
    """The rule that names the flow and whose counter rose with the probes; and others that may drop it."""
    met, risen = await _counting(way, way.packet)
    if aimed := [seen for seen in risen if words.singles_out(seen.record.rule, way.packet)]:
        is_sure = len({seen.record.device for seen in aimed}) == 1
        does = f"drops traffic from {way.flow.source} to {way.flow}"
        return rule_finding(aimed[0], does, is_sure=is_sure), []
    return None, risen + [seen for seen in met if seen.record.packets is None]


async def dropping_as_invalid(way: Way) -> Finding | None:
    """For connections that fail. A stateful firewall that sees one direction takes the rest for invalid."""
    _, risen = await _counting(way, replace(way.packet, is_invalid=True))
    for seen in (each for each in risen if each not in rules_on(way, risen, way.packet)):
        return rule_finding(seen, "drops packets as invalid, so it may see only one direction", is_sure=False)
    return None


async def limits_only_pings(way: Way) -> bool:
    """Many networks ration pings, and their loss then says nothing of a connection."""
    _, risen = await _counting(way, replace(way.packet, protocol="icmp", port=None))
    return len(rules_on(way, risen, way.packet)) < len(risen)


def suspected(way: Way, rules: list[Seen[FirewallRule]], at: Collection[str] | None = None) -> Finding | None:
    """One that singles the flow out or, on the devices `at` which it was seen to die, any."""
    for seen in rules:
        is_aimed = not words.is_catch_all(seen.record.rule)
        if is_aimed if at is None else seen.record.device in at:
            does = f"probably drops traffic from {way.flow.source} to {way.flow}"
            return rule_finding(seen, does, is_sure=False)
    return None


async def at_its_place(way: Way, placed: Finding) -> Finding | None:
    """For connections that are lost at one of two devices: a rule there that drops all it does not know."""
    if placed.kind != CauseKind.PACKET_LOSS or not way.flow.port or len(way.there.paths) < 2:
        return None
    return suspected(way, (await dropping(way))[1], at=placed.entities)


def alters(rule: FirewallRule) -> bool:
    return rule.packets != 0 and bool(_ALTERS.search(rule.rule))


def altering_finding(seen: Seen[FirewallRule], what: str, placed: Finding | None = None) -> Finding:
    rule = seen.record
    affects, proof = (placed.affects, placed.claims) if placed else ((), ())
    return blame(CauseKind.SETTING_MISMATCH, [rule.device], between=[rule.device, *affects]).because(
        f"A firewall rule on {rule.device} alters {what}.",
        [seen.shows(f"{rule.device} has that rule.", "rule"), *proof],
        f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
        explanation=placed.headline if placed else "",
        basis=inferred("The rule may be meant, and harmless."),
    )


def altering(way: Way, placed: Finding) -> Finding | None:
    """A rule that changes the flow's packets, or hands them to a program: one that names it, or is where it suffers."""
    for seen in _met(way, [each for each in way.estate.network.firewall if alters(each.record)], way.packet):
        # A time to live that was cut short runs out elsewhere.
        is_there = seen.record.device in placed.affects or _SETS_THE_TTL.search(seen.record.rule)
        if is_there or words.singles_out(seen.record.rule, way.packet):
            return altering_finding(seen, f"traffic from {way.flow.source} to {way.flow}", placed)
    return None


async def queues_on(way: Way) -> list[Seen[Queue]]:
    """Those that the flow goes through, each with what it sent and dropped of one more try."""
    estate, flow, ports = way.estate, way.flow, set(map(key_of, way.ports))

    def by_identity(queues: list[Seen[Queue]]) -> dict[object, Seen[Queue]]:
        own = (seen for seen in queues if (seen.record.device, seen.record.target) in ports)
        return {(s.record.device, s.record.target, s.record.rule): s for s in own}

    if not (before := by_identity(await estate.network.of_some(way.devices, QUEUES()))):
        return []
    pings = estate.network.ping(flow.source, flow.address, _BURST, size=FULL_PACKET)
    await asyncio.gather(pings, estate.fetch(flow) if flow.scheme else estate.gets_through(flow))
    devices = sorted({seen.record.device for seen in before.values()})
    found = []
    for key, seen in by_identity(await estate.network.of_some(devices, QUEUES())).items():
        now, then = seen.record, before.get(key, seen).record
        rise = {
            "packets": (now.packets or 0) - (then.packets or 0),
            "dropped": (now.dropped or 0) - (then.dropped or 0),
        }
        if any(rise.values()) or _is_meant_to_drop(now):
            found.append(replace(seen, record=now.model_copy(update=rise)))
    return found


def _is_meant_to_drop(queue: Queue) -> bool:
    return bool(re.search(r"\b(?:loss|corrupt|drop|police|mirred|blackhole)", f"{queue.name} {queue.rule}"))


def losing(queues: list[Seen[Queue]]) -> Finding | None:
    """For a flow that loses packets."""
    found = [
        s for s in queues if _is_meant_to_drop(s.record) or (s.record.dropped and not _is_ample(s.record))
    ]
    for seen in sorted(found, key=lambda seen: -(seen.record.dropped or 0)):
        kind = CauseKind.RATE_LIMIT if seen.record.limit_down_mbps else CauseKind.PACKET_LOSS
        is_sure = bool(seen.record.dropped) and len(found) == 1
        return _queue_finding(seen, kind, "drops packets", is_sure=is_sure)
    return None


def overflowing(queues: list[Seen[Queue]]) -> Finding | None:
    """One that dropped some of our few packets, though its rate is ample."""
    for seen in (each for each in queues if each.record.dropped and _is_ample(each.record)):
        return _queue_finding(seen, CauseKind.PACKET_LOSS, "drops packets of a short burst", is_sure=True)
    return None


def slowing(queues: list[Seen[Queue]]) -> Finding | None:
    """For a flow that is slow."""
    for seen in (
        each
        for each in queues
        if re.search(r"\bdelay", each.record.rule or "") and each.record.name == "netem"
    ):
        return _queue_finding(seen, CauseKind.LINK_DELAY, "delays packets", is_sure=True)
    narrow = [s for s in queues if s.record.limit_down_mbps and not _is_ample(s.record) and s.record.packets]
    for seen in sorted(narrow, key=lambda seen: seen.record.limit_down_mbps or 0):
        does = f"limits traffic to {seen.record.limit_down_mbps:g} Mbit/s"
        return _queue_finding(seen, CauseKind.RATE_LIMIT, does, is_sure=True)
    return None


def holds_back(queue: Queue, page: HttpProbe | None) -> bool:
    """Many links are shaped. One that drops nothing is in the way only of what comes at about its rate."""
    if queue.dropped or not queue.limit_down_mbps:
        return True
    if not (page and page.bytes and page.transfer_ms):
        return False
    return page.bytes * 8 / page.transfer_ms / 1000 > queue.limit_down_mbps * _LEAST_SHARE


def _is_ample(queue: Queue) -> bool:
    return (queue.limit_down_mbps or 0) >= _AMPLE_MBPS


def _queue_finding(seen: Seen[Queue], kind: CauseKind, does: str, *, is_sure: bool) -> Finding:
    queue = seen.record
    return blame(kind, [queue.device]).because(
        f"The {queue.name} queue on {queue.target} of {queue.device} {does}.",
        [seen.shows(f"{queue.device} has a {queue.name} queue on {queue.target}.")],
        f"On {queue.device}: tc -s qdisc show dev {queue.target}; tc -s filter show dev {queue.target}",
        basis=corroborated_if(is_sure, "The queue's drops were not tied to this traffic."),
    )
