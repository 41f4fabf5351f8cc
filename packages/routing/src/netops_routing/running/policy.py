"""What an FRR prefix list or route map does with one prefix."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import ip_network
from typing import Literal

from netops_types.router_facts import ConfigSection

Sections = Sequence[ConfigSection]
_ENTRY = re.compile(r"ip(?:v6)? prefix-list (\S+) seq (\d+) (permit|deny) (\S+)(.*)")


@dataclass(frozen=True)
class Ruling:
    action: Literal["permit", "deny", "unlisted", "unknown"]
    """`unlisted` is denied only because no entry matches."""
    section: ConfigSection | None = None


def judge(policy: str, prefix: str, sections: Sections) -> Ruling:
    """`policy` is its kind and name: "route-map UPSTREAM"."""
    kind, _, name = policy.partition(" ")
    read = {"prefix-list": _prefix_list, "route-map": _route_map}.get(kind)
    return read(name, prefix, sections) if read and sections else Ruling("unknown")


def _prefix_list(name: str, prefix: str, sections: Sections) -> Ruling:
    route = ip_network(prefix, strict=False)
    title = "ipv6 prefix-list" if route.version == 6 else "ip prefix-list"
    section = next((each for each in sections if each.section == title), None)
    if section is None or section.lines_omitted:
        return Ruling("unknown")
    entries = [found for line in section.lines if (found := _ENTRY.match(line)) and found[1] == name]
    for entry in sorted(entries, key=lambda found: int(found[2])):
        listed = route if entry[4] == "any" else ip_network(entry[4], strict=False)
        bounds = {word: int(length) for word, length in re.findall(r"(ge|le) (\d+)", entry[5])}
        shortest = bounds.get("ge", listed.prefixlen)
        longest = bounds.get("le", route.max_prefixlen if bounds else listed.prefixlen)
        if route.network_address in listed and shortest <= route.prefixlen <= longest:
            return Ruling("permit" if entry[3] == "permit" else "deny", section)
    return Ruling("unlisted" if entries else "unknown", section)


def _route_map(name: str, prefix: str, sections: Sections) -> Ruling:
    clauses = [each for each in sections if each.section.split()[:2] == ["route-map", name]]
    for clause in sorted(clauses, key=lambda each: int(each.section.split()[-1])):
        verdicts = set()
        for line in clause.lines:
            if listed := re.fullmatch(r"match ip(?:v6)? address prefix-list (\S+)", line):
                verdicts.add(_prefix_list(listed[1], prefix, sections).action)
            elif line.startswith(("match", "call", "on-match", "continue")):
                verdicts.add("unknown")
        if verdicts & {"deny", "unlisted"}:
            continue
        if "unknown" in verdicts:
            return Ruling("unknown", clause)
        return Ruling("permit" if " permit " in clause.section else "deny", clause)
    # FRR denies everything by a route map that does not exist.
    return Ruling("unlisted", clauses[-1] if clauses else None)
