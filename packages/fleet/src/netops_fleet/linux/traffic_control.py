"""The queues, classes and filters of `tc` that shape, delay or drop."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address

from netops_fleet.kit.rows import Row, whole
from netops_fleet.linux.shell import Parts
from netops_types.router_facts import Queue

_MBPS = {"": 1e-6, "K": 1e-3, "M": 1, "G": 1e3, "T": 1e6}
_HARMFUL_ACTION = re.compile(
    r"\b(police|mirred)\b|gact action (drop)|random type \w+ (drop)|\b(bpf)\b.*direct-action"
)
_MATCH = re.compile(r"match ([\da-f]{8})/([\da-f]{8}) at (\d+)")
_FIELDS = {
    ("8", 0xFF0000): "protocol",
    ("20", 0xFFFF0000): "sport",
    ("20", 0xFFFF): "dport",
    ("0", 0xFC0000): "dscp",
}
_BOOKKEEPING = re.compile(r" (?:refcnt|ref|bind|index|installed|used|firstused) \d+(?: sec)?| not_in_hw")


def queues(device: str, parts: Parts) -> Iterator[Queue]:
    for kind, port, settings, block in _blocks(r"qdisc (\S+) \S+ dev (\S+) (.*)", parts.text("qdiscs", "tc")):
        queue = _queue(device, kind, port, settings, block)
        holds_nothing = re.search(r"\blimit 0[pb]\b", settings)
        if kind == "netem" or queue.limit_down_mbps or queue.dropped or holds_nothing:
            yield queue
    for port, output in parts.each("classes"):
        for kind, settings, block in _blocks(r"class (\S+) (.*)", output.checked("tc")):
            yield _queue(device, kind, port, f"class {settings}", block)
    for place, output in parts.each("filters"):
        port, way, *_ = place.split()
        for settings, block in _blocks(r"filter (.*)", output.checked("tc")):
            if action := _HARMFUL_ACTION.search(block):
                lines = (
                    line
                    for line in block.splitlines()[1:]
                    if not re.match(r"\s*(Sent|backlog|Action st)", line)
                )
                kind = action[action.lastindex or 0]
                yield _queue(device, kind, port, " ".join([way, settings, *lines]), block)


def _blocks(first_line: str, output: str) -> Iterator[tuple[str, ...]]:
    """The groups of each first line, and then its whole block."""
    for block in re.split(r"\n(?=qdisc |class |filter )", output):
        if found := re.match(first_line, block):
            yield *found.groups(), block


def _readable_match(found: re.Match[str]) -> str:
    """u32 matches four bytes of a packet, in hexadecimal. In IPv4, some of those places are well known."""
    value, mask, place = int(found[1], 16), int(found[2], 16), found[3]
    if "protocol ipv6" not in found.string and place in ("12", "16"):
        return f"match ip {'src' if place == '12' else 'dst'} {IPv4Address(value)}/{mask.bit_count()}"
    if "protocol ipv6" not in found.string and (field := _FIELDS.get((place, mask))):
        return f"match ip {field} {value // (mask & -mask)}"
    return f"match {value:#x} mask {mask:#x} at {place}"


def _queue(device: str, kind: str, port: str, settings: str, block: str) -> Queue:
    rule = _MATCH.sub(_readable_match, _BOOKKEEPING.sub("", " ".join(settings.split())))
    # A class may borrow up to its ceiling.
    rate = re.search(r"\bceil ([\d.]+)([KMGT]?)bit", rule) or re.search(
        r"\b(?:rate|maxrate|bandwidth|ul m1 \S+ d \S+ m2) ([\d.]+)([KMGT]?)bit", rule
    )
    return Queue(
        device=device,
        name=kind,
        target=port,
        limit_down_mbps=round(float(rate[1]) * _MBPS[rate[2]], 6) if rate else None,
        dropped=sum(map(int, re.findall(r"\(dropped (\d+)", block))),
        rule=rule,
        packets=sum(map(int, sent)) if (sent := re.findall(r"Sent \d+ bytes (\d+) pkt", block)) else None,
    )


def section(found: list[Row]) -> Iterator[str]:
    """The lines of the `kernel queues` section."""
    for row in found:
        if row.get("kind") == "netem" or row.get("drops"):
            yield f"dev {row.get('dev')} qdisc {row.get('kind')} dropped {whole(row.get('drops')) or 0}"
