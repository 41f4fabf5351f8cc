"""The routing statements of an FRR configuration, in a form that can be compared."""

import re
from collections.abc import Iterable, Iterator, Sequence
from ipaddress import ip_address, ip_network

from netops_types.router_facts import ConfigSection, OspfInterface

_BLOCKS = ("interface ", "router ", "route-map ", "vrf ")
_LONE_LINES = ("ip ", "ipv6 ", "bgp ", "access-list ")
_NOT_COMPARED = re.compile(r"[!#]|(?:exit\S*|end)$|description |.*\b(?:password|key|secret)\b")
# The kernel's names for where a route came from, as `redistribute` spells them.
_REDISTRIBUTED_AS = {"kernel": "connected", "manual": "kernel", "196": "static"}
# The blocks around a line, and the line.
Statement = tuple[str, ...]


def in_a_file(lines: Iterable[str]) -> dict[Statement, str]:
    """Each with its line as it was saved."""
    blocks: list[tuple[str, list[str]]] = []
    for line in filter(str.strip, lines):
        if line[0].isspace() and blocks:
            blocks[-1][1].append(line)
        elif not line.startswith(("!", "#")):
            blocks.append((line, []))
    return dict(each for block in blocks for each in _in_a_block(*block))


def in_a_section(section: ConfigSection) -> list[Statement]:
    title, lines = section.section, section.lines
    # Any other title is only a heading for lines that stand alone.
    blocks = [(title, lines)] if title.startswith(_BLOCKS) else [(line, []) for line in lines]
    return [statement for block in blocks for statement, _ in _in_a_block(*block)]


def giving_an_address(port: str, address: str) -> Statement:
    return f"interface {port}", f"{'ipv6' if ':' in address else 'ip'} address {address}"


def was_saved_by_frr(lines: Iterable[str]) -> bool:
    return any(line.startswith("frr version") for line in lines)


def ospf_authentication(
    side: OspfInterface, sections: Sequence[ConfigSection]
) -> tuple[str, ConfigSection | None]:
    """The method, and the section that sets it."""
    area = (side.area or "").split(" ")[0]
    settings = {
        f"interface {side.interface}": r"ip ospf authentication(?: (\S+)|$)",
        "router ospf": rf"area (?:{area}|{area.removeprefix('0.0.0.')}) authentication(?: (\S+)|$)",
    }
    for title, setting in settings.items():
        for section in (each for each in sections if (each.device, each.section) == (side.device, title)):
            for found in filter(None, (re.match(setting, line) for line in section.lines)):
                return found[1] or "simple", section
    return "null", None


def in_bgp(sections: Iterable[ConfigSection], address: str, protocol: str) -> str | bool | None:
    """The `network` that covers the address, or whether its protocol is redistributed. None if BGP was not read."""
    lines = [line for each in sections if each.section.startswith("router bgp") for line in each.lines]
    listed = (found[1] for line in lines if (found := re.match(r"network ([\da-f.:]+/\d+)", line)))
    covering = next((each for each in listed if ip_address(address) in ip_network(each, strict=False)), None)
    statement = f"redistribute {_REDISTRIBUTED_AS.get(protocol, protocol)}"
    return (covering or any(line.startswith(statement) for line in lines)) if lines else None


def _in_a_block(head: str, inner: Iterable[str]) -> Iterator[tuple[Statement, str]]:
    title = " ".join(head.split())
    if not title.startswith(_BLOCKS + _LONE_LINES) or _NOT_COMPARED.match(title):
        return
    if not title.startswith("interface "):  # FRR shows no port that has no settings
        yield (title,), head
    around: Statement = (title,)
    for line in inner:
        words = " ".join(line.split())
        if words.startswith("address-family "):
            around = (title, words)
        elif not _NOT_COMPARED.match(words):
            yield (*around, words), line
