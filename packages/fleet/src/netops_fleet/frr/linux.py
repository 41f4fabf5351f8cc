"""What Linux's own programs say, as neutral records."""

import re
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from netops_fleet.kit.device_queries import PingQuery
from netops_fleet.kit.rows import Row, dig, iso_time, mac, peer_port, rows, text, whole
from netops_types.facts import Event, PolicyRule, Port
from netops_types.inventory import InventoryDevice
from netops_types.router_facts import FirewallRule, Hop, Host, Neighbor, NextHop, Probe, Route
from netops_types.text import one_line

_LOG_LINE = re.compile(
    r"(\d{4}[/-]\d\d[/-]\d\d[ T][\d:.]+(?:[+-]\d\d:?\d\d)?) (?:.*?\[\w{5}-\w{5}\](?:\[EC \d+\])? )?(.*)"
)
_VERDICT = re.compile(r"\b(accept|drop|reject|masquerade|snat|dnat|jump|goto|return)\b")
_RULE_WORDS = {"src": "from", "dst": "to", "table": "lookup"}
_PLAIN_RULE_KEYS = {"priority", "src", "dst", "iif", "table", "action", "protocol"}


def port_of(device: str, row: Row) -> Port:
    flags = row.get("flags") or []

    def both_ways(counter: str) -> int:
        return sum(whole(dig(row, "stats64", way, counter)) or 0 for way in ("rx", "tx"))

    addresses = [
        info for info in rows(row.get("addr_info")) if "local" in info and info.get("scope") == "global"
    ]
    return Port(
        device=device,
        port=row["ifname"],
        up="UP" in flags and "LOWER_UP" in flags,
        enabled="UP" in flags,
        errors=both_ways("errors"),
        packets=both_ways("packets"),
        label=text(row.get("ifalias")),
        mtu=whole(row.get("mtu")),
        addresses=[f"{info['local']}/{info['prefixlen']}" for info in addresses] or None,
        mac=mac(row.get("address")) if row.get("link_type") == "ether" else None,
    )


def host_of(device: str, row: Row) -> Host:
    states = set(row.get("state") or [])
    reachable = False if states & {"FAILED", "INCOMPLETE"} else True if "REACHABLE" in states else None
    return Host(
        device=device, ip=row.get("dst"), mac=mac(row.get("lladdr")), reachable=reachable, port=row.get("dev")
    )


def neighbors(device: str, reply: Row) -> Iterator[Neighbor]:
    def first(row: Row, key: str) -> Row:
        return next(iter(rows(row.get(key))), {})

    for row in rows(first(reply, "lldp").get("interface")):
        chassis, port = first(row, "chassis"), first(row, "port")
        chassis_id, port_id = first(chassis, "id"), first(port, "id")
        # Linux gives a port's MAC as its id, and its name as its description.
        port_name = first(port, "descr").get("value") if port_id.get("type") == "mac" else None
        yield Neighbor(
            device=device,
            port=row["name"],
            peer=text(first(chassis, "name").get("value")),
            peer_port=peer_port(port_name or port_id.get("value")),
            mac=mac(chassis_id.get("value")) if chassis_id.get("type") == "mac" else None,
            ip=text(first(chassis, "mgmt-ip").get("value")),
        )


def kernel_route(device: str, row: Row, *, is_v6: bool) -> Route:
    prefix, kind = row["dst"], row.get("type", "unicast")
    if prefix == "default":
        prefix = "::/0" if is_v6 else "0.0.0.0/0"
    hops = [hop for hop in rows(row.get("nexthops")) or [row] if hop.get("dev") and kind == "unicast"]
    live = [hop for hop in hops if not {"dead", "linkdown"} & set(hop.get("flags") or [])]
    return Route(
        device=device,
        prefix=prefix if "/" in prefix else f"{prefix}/{128 if is_v6 else 32}",
        protocol=text(row.get("protocol")) or "manual",
        action="local"
        if kind in ("local", "broadcast")
        else "forward"
        if live
        else "unresolved"
        if hops
        else "drop",
        next_hops=[
            NextHop(via=hop.get("gateway") or dig(hop, "via", "host"), interface=hop["dev"])
            for hop in live or hops
        ]
        or None,
        metric=whole(row.get("metric")),
        table=text(row.get("table")) or "main",
    )


def policy_rules(device: str, found: list[Row]) -> Iterator[PolicyRule]:
    """Those that can send a packet past the main table. A VRF's own is left out."""
    for row in found:
        if row.get("priority") in (0, 32766, 32767) or "l3mdev" in row:
            continue
        said = dict(row)
        for key in ("src", "dst"):
            if length := said.pop(f"{key}len", None):
                said[key] = f"{said[key]}/{length}"
        words = (
            _RULE_WORDS.get(key, key) + ("" if value is None else f" {value}") for key, value in said.items()
        )
        is_plain = said.keys() <= _PLAIN_RULE_KEYS and ("table" in said or "action" in said)
        yield PolicyRule(
            device=device,
            rule=" ".join(words),
            priority=row["priority"],
            source=None if said.get("src") == "all" else said.get("src"),
            destination=said.get("dst"),
            arrives_on=said.get("iif"),
            table=text(said.get("table")),
            has_other_terms=not is_plain or None,
        )


def kernel_settings(found: list[Row]) -> Iterator[str]:
    """As sysctls, those that drop packets without a trace."""
    for row in found:
        name = f"net.{'ipv6' if row.get('family') == 'inet6' else 'ipv4'}.conf.{row.get('interface')}"
        if row.get("forwarding") is False:
            yield f"{name}.forwarding = 0"
        if row.get("rp_filter") == "strict":
            yield f"{name}.rp_filter = 1"


def lossy_queues(found: list[Row]) -> Iterator[str]:
    for row in found:
        if row.get("kind") == "netem" or row.get("drops"):
            yield f"dev {row.get('dev')} qdisc {row.get('kind')} dropped {whole(row.get('drops')) or 0}"


def firewall_rules(device: str, ruleset: str) -> Iterator[FirewallRule]:
    table = chain = hook = None
    nesting = 0  # of `jump { ... }` inside a chain
    for line in (raw.strip() for raw in ruleset.splitlines()):
        if line.startswith("table "):
            table = line.removeprefix("table ").removesuffix(" {")
        elif line.startswith("chain "):
            chain, hook = line.split()[1], None
        elif line == "}":
            chain, nesting = (chain, nesting - 1) if nesting else (None, 0)
        elif line and table and chain:
            nesting += line.endswith("{")
            if declared := re.match(r"type \w+ hook (\w+).*?(policy \w+)?;?$", line):
                hook, line = declared[1], declared[2] or ""
                if line != "policy drop":
                    continue
            counter = re.search(r" ?counter packets (\d+) bytes \d+", line)
            rule = line.replace(counter[0], "").strip() if counter else line
            verdicts = _VERDICT.findall(re.sub('"[^"]*"', "", rule))
            yield FirewallRule(
                device=device,
                table=table,
                chain=chain,
                rule=rule,
                action=verdicts[-1] if verdicts else None,
                packets=int(counter[1]) if counter else None,
                hook=hook,
            )


def log_events(device: InventoryDevice, log: str) -> Iterator[Event]:
    for found in filter(None, map(_LOG_LINE.match, log.splitlines())):
        time = iso_time(found[1].replace("/", "-"), ZoneInfo(device.timezone))
        yield Event(time=time, device=device.name, message=one_line(found[2]))


def probe_of(device: str, query: PingQuery, output: str) -> Probe:
    counts = re.search(r"(\d+) packets transmitted, (\d+) (?:packets )?received", output)
    average = re.search(r"= [\d.]+/([\d.]+)/", output)
    complaint = re.search(r"^From (\S+) icmp_seq=\d+ (.+)|^ping: (.+)", output, re.MULTILINE)
    return query.probe(
        device,
        sent=int(counts[1]) if counts else 0,
        received=int(counts[2]) if counts else 0,
        error=complaint and (complaint[3] or f"{complaint[2]}, from {complaint[1]}"),
        rtt_ms=float(average[1]) if average else None,
    )


def hops_of(device: str, output: str) -> list[Hop]:
    found = re.findall(r"^ *(\d+) +(\S+)(?: +([\d.]+) ms(?: (!\S*))?)?", output, re.MULTILINE)
    hops = [
        Hop(
            device=device,
            hop=at,
            address=None if address == "*" else address,
            rtt_ms=time or None,
            error=mark or None,
        )
        for at, address, time, mark in found
    ]
    while len(hops) > 1 and hops[-1].address is None and hops[-2].address is None:
        hops.pop()
    return hops
