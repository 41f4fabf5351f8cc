"""Firewall rules, queues and kernel settings on a flow's way that would stop or slow it."""

import re
from collections.abc import Collection

from netops_network.routed import key_of
from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, corroborated_if
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.way import Way
from netops_routing.running import firewall as words
from netops_types import CauseKind
from netops_types.capabilities import FIREWALL, KERNEL_SETTINGS, QUEUES
from netops_types.router_facts import FirewallRule, Queue

# A shaper with this rate or more does not make one page slow.
_AMPLE_MBPS = 10


def rule_finding(seen: Seen[FirewallRule], does: str, *, is_sure: bool) -> Finding:
    rule = seen.record
    is_limit, is_chance = (
        re.search(r"\b(?:limit|quota)\b", rule.rule),
        words.matches_only_sometimes(rule.rule),
    )
    kind = (
        CauseKind.RATE_LIMIT if is_limit else CauseKind.PACKET_LOSS if is_chance else CauseKind.FIREWALL_DROP
    )
    return blame(kind, [rule.device]).because(
        f"A firewall rule on {rule.device} {does}.",
        [seen.shows(f"{rule.device} has a rule that drops packets.", "action", "packets")],
        f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
        basis=corroborated_if(is_sure, "The rule's counter was not seen to rise with this traffic."),
    )


def rules_on(way: Way, rules: list[Seen[FirewallRule]], packet: words.Packet) -> list[Seen[FirewallRule]]:
    """Those that drop, and that the packet may meet. Those that single it out come first."""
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

    met = [seen for seen in rules if words.drops(seen.record) and is_met(seen.record)]
    return sorted(met, key=lambda seen: words.is_catch_all(seen.record.rule))


async def dropping(way: Way, *packets: words.Packet) -> tuple[Finding | None, list[Seen[FirewallRule]]]:
    """The rule whose counter rose with the probes; and those that may drop them uncounted."""
    network = way.estate.network
    before = {words.identity(seen.record): seen.record.packets for seen in network.firewall}
    has_rules = {seen.record.device for seen in network.firewall if words.drops(seen.record)}
    now = await network.of_some([name for name in way.devices if name in has_rules], FIREWALL())
    met = [seen for packet in packets or [way.packet] for seen in rules_on(way, now, packet)]
    risen = [
        seen for seen in met if (seen.record.packets or 0) > (before.get(words.identity(seen.record)) or 0)
    ]
    # A rule that catches everything also counts whatever else comes by.
    aimed = [seen for seen in risen if not words.is_catch_all(seen.record.rule)]
    if aimed:
        is_sure = len({seen.record.device for seen in aimed}) == 1
        return rule_finding(
            aimed[0], f"drops traffic from {way.flow.source} to {way.flow}", is_sure=is_sure
        ), []
    return None, risen + [seen for seen in met if seen.record.packets is None]


def suspected(way: Way, rules: list[Seen[FirewallRule]], at: Collection[str] | None = None) -> Finding | None:
    """One that singles the flow out or, on the devices `at` which it was seen to die, any."""
    for seen in rules:
        is_aimed = not words.is_catch_all(seen.record.rule)
        if is_aimed if at is None else seen.record.device in at:
            does = f"probably drops traffic from {way.flow.source} to {way.flow}"
            return rule_finding(seen, does, is_sure=False)
    return None


async def queues_on(way: Way) -> list[Seen[Queue]]:
    ports = set(map(key_of, way.ports))
    queues = await way.estate.read(QUEUES, way.devices)
    return [seen for seen in queues if (seen.record.device, seen.record.target) in ports]


def losing(queues: list[Seen[Queue]]) -> Finding | None:
    """For a flow that loses packets."""

    def is_meant_to(queue: Queue) -> bool:
        return bool(
            re.search(r"\b(?:loss|corrupt|drop|police|mirred|blackhole)", f"{queue.name} {queue.rule}")
        )

    found = [
        seen
        for seen in queues
        if is_meant_to(seen.record) or (seen.record.dropped and not _is_ample(seen.record))
    ]
    for seen in sorted(found, key=lambda seen: -(seen.record.dropped or 0)):
        kind = CauseKind.RATE_LIMIT if seen.record.limit_down_mbps else CauseKind.PACKET_LOSS
        return _queue_finding(
            seen, kind, "drops packets", is_sure=bool(seen.record.dropped) and len(found) == 1
        )
    return None


def slowing(queues: list[Seen[Queue]]) -> Finding | None:
    """For a flow that is slow."""
    for seen in (
        each
        for each in queues
        if re.search(r"\bdelay", each.record.rule or "") and each.record.name == "netem"
    ):
        return _queue_finding(seen, CauseKind.LINK_DELAY, "delays packets", is_sure=True)
    narrow = [seen for seen in queues if seen.record.limit_down_mbps and not _is_ample(seen.record)]
    for seen in sorted(narrow, key=lambda seen: seen.record.limit_down_mbps or 0):
        does = f"limits traffic to {seen.record.limit_down_mbps:g} Mbit/s"
        return _queue_finding(seen, CauseKind.RATE_LIMIT, does, is_sure=True)
    return None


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


async def kernel_setting(way: Way) -> Finding | None:
    """One on a port of the way that makes a device deaf to this flow."""
    settings = await way.estate.read(KERNEL_SETTINGS, way.devices)
    family, ends = f"net.ipv{way.flow.version}.", {way.flow.source, way.server}
    routers = {name for walk in way.walks for path in walk.paths for name in path.routers} - ends
    for seen in (each for each in settings if each.record.name.startswith(family)):
        device, (*_, port, name), value = seen.record.device, seen.record.name.split("."), seen.record.value
        used = {own for at, own in map(key_of, way.ports) if at == device}
        if ".conf." in seen.record.name and port not in {*used, "all"}:
            continue
        stops = {
            "forwarding": device in routers and value == "0",
            "ip_forward": device in routers and value == "0",
            "disable_ipv6": bool(used),
            "arp_ignore": value == "8",
            "icmp_echo_ignore_all": device == way.server and way.flow.protocol == "icmp",
            "ip_default_ttl": device in ends and value.isdigit() and int(value) < len(way.hops),
        }
        if stops.get(name):
            deaf = CauseKind.FIREWALL_DROP if "ignore" in name else CauseKind.SETTING_MISMATCH
            kind = CauseKind.FORWARDING_DISABLED if "forward" in name else deaf
            does = "does not forward packets" if "forward" in name else "ignores or loses this traffic"
            return blame(kind, [device]).because(
                f"{device} {does}: {seen.record.name} is {value}.",
                [seen.shows(f"{device} has {seen.record.name} at {value}.", "value")],
                f"Find out why it was set, and undo it with sysctl on {device}.",
                basis=CORROBORATED,
            )
    return None
