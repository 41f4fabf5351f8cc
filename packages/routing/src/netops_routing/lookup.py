"""Looking things up in a snapshot's text and wiring. Nothing here computes a route.

Each function gives data for JSON, and raises UsageError.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import Any, NamedTuple

from pydantic_core import SchemaError, SchemaValidator, core_schema

from netops_routing.addresses import address_text
from netops_routing.bgp.sessions import peers_of
from netops_routing.links import Links
from netops_routing.loaded import Snapshot
from netops_routing.model.settings import Statements
from netops_routing.reading.spelling import cleaned, port_name, spelt_out
from netops_text.plain import suggest
from netops_types import UsageError

Found = dict[str, Any]
Mask = Callable[[str], str]
"""Hides secrets. It sees the whole text before any search, or a pattern could spell one out by trial."""

_MOST_ITEMS, _MOST_CONTEXT, _LONGEST_PATTERN = 500, 20, 500
_PEER_FILTERS = [
    f"{kind} {way}" for kind in ("route-map", "prefix-list", "filter-list") for way in ("in", "out")
]


class _Kind(NamedTuple):
    header: str
    """A pattern of its first line, which captures its name."""
    inner: str = ""
    """Words that go on with the block even when they were typed with no indent."""


_BLOCKS = {
    "route-map": _Kind(r"route-map (\S+)", "call continue description match on-match set"),
    "prefix-list": _Kind(r"ip(?:v6)? prefix-list (\S+)"),
    "community-list": _Kind(r"(?:ip|bgp) community-list (?:standard |expanded )?(\S+)"),
    "router bgp": _Kind(
        r"router bgp ?(\S*)",
        "address-family aggregate-address bgp default-information distance exit-address-family maximum-paths "
        "neighbor network redistribute timers",
    ),
}


def search_config(
    snapshot: Snapshot, device: str, regex: str, context_lines: int = 2, *, mask: Mask = str
) -> Found:
    if not 0 <= context_lines <= _MOST_CONTEXT:
        raise UsageError(f"context_lines must be from 0 to {_MOST_CONTEXT}.")
    matches, lines = _matcher(regex), _lines(snapshot, device, mask)
    found = []
    for at, (number, line) in enumerate(lines):
        if matches(line):
            around = lines[max(0, at - context_lines) : at + context_lines + 1]
            context = {"context": "\n".join(text for _, text in around)} if context_lines else {}
            found.append({"line": number, "text": line} | context)
    return {"device": snapshot.find(device), **_listed("matches", found)}


def find_references(snapshot: Snapshot, device: str, symbol: str, *, mask: Mask = str) -> Found:
    if not symbol.strip():
        raise UsageError("symbol is empty. Give a name or an address.")
    found = [{"line": at, "text": line} for at, line in _lines(snapshot, device, mask) if symbol in line]
    return {"device": snapshot.find(device), **_listed("references", found)}


def read_config_block(
    snapshot: Snapshot, device: str, block_type: str, name: str = "", *, mask: Mask = str
) -> Found:
    """Every block of that type and name, as written and in order. With no name, all of that type."""
    kind = next((each for each in _BLOCKS if _words(each) == _words(block_type)), None)
    if kind is None:
        raise UsageError(f"There is no block type '{block_type}'. {suggest(block_type, _BLOCKS)}")
    blocks = _blocks(snapshot, device, kind, "" if kind == "router bgp" else name, mask)
    found = [{"line": block[0][0], "text": "\n".join(line for _, line in block)} for block in blocks]
    return {"device": snapshot.find(device), **_listed("blocks", found)}


def extract_match_set_clauses(snapshot: Snapshot, device: str, route_map: str, *, mask: Mask = str) -> Found:
    """The clauses as they stand once repeated blocks and `no` lines have had their effect."""
    device = snapshot.find(device)
    known = snapshot.router(device).route_maps
    if route_map not in known:
        raise UsageError(f"{device} has no route-map '{route_map}'. {suggest(route_map, known)}")
    lines: dict[int, list[list[str]]] = {}
    for (_, header), *body in _blocks(snapshot, device, "route-map", route_map, mask):
        is_removed, words = spelt_out(header)
        sequence = int(words[-1]) if len(words) > 2 and words[-1].isdecimal() else None
        if is_removed:
            lines = {at: kept for at, kept in lines.items() if sequence not in (None, at)}
            continue
        for _, line in body:
            _type_into(lines.setdefault(10 if sequence is None else sequence, []), line)
    clauses = []
    for sequence, clause in sorted(known[route_map].items()):
        found: Found = {"sequence": sequence, "action": "permit" if clause.permits else "deny"}
        found |= {"match": [], "set": []}
        for first, *rest in lines.get(sequence, ()):
            found.setdefault(first, []).append(" ".join(rest))
        clauses.append(found)
    return {"device": device, "route_map": route_map, **_listed("clauses", clauses)}


def get_bgp_neighbors(snapshot: Snapshot, device: str) -> Found:
    device = snapshot.find(device)
    vrfs = [vrf for vrf in snapshot.router(device).vrfs.values() if vrf.bgp]
    if not vrfs or (bgp := vrfs[0].bgp) is None:
        return {"device": device, "note": "It does not run BGP.", **_listed("neighbors", [])}
    peers = [
        {"address" if peer.address else "port": str(peer)}
        | ({"vrf": vrf.table} if vrf.table else {})
        | _peer(peer.settings)
        for vrf in vrfs
        for peer in peers_of(vrf, snapshot)
    ]
    return {"device": device, "local_as": bgp.asn, **_listed("neighbors", peers)}


def get_interface_config(snapshot: Snapshot, device: str, intf: str) -> Found:
    device = snapshot.find(device)
    router = snapshot.router(device)
    if (port := router.ports.get(port_name(intf.strip(), is_frr=router.dialect.is_frr))) is None:
        raise UsageError(f"{device} has no interface '{intf}'. {suggest(intf, router.ports)}")
    return {
        "device": device,
        "interface": port.name,
        "addresses": [f"{address_text(each.ip)}/{each.subnet.length}" for each in port.addresses],
        "description": port.description,
        "shutdown": port.is_shut,
    }


def get_topology_adjacency(snapshot: Snapshot, device: str) -> Found:
    device = snapshot.find(device)
    links = sorted(Links(snapshot).neighbours(device), key=lambda link: _in_order(link[0]))
    found = [{"port": port, "router": peer, "its_port": far_port} for port, peer, far_port in links]
    return {"device": device, **_listed("neighbors", found)}


def get_layer_devices(snapshot: Snapshot, layer: str, scope: str | None = None) -> Found:
    """The routers whose names hold these words: "agg" in the scope "dc1-p3" finds dc1-agg-p3-a0."""
    wanted = _words(layer)
    in_layer = [name for name in snapshot.names if _holds(name, wanted)]
    if not wanted or not in_layer:
        known = {re.sub(r"\d+$", "", word) for name in snapshot.names for word in _words(name)}
        raise UsageError(f"No router's name has the word '{layer}'. {suggest(layer, filter(None, known))}")
    scoped = _words("" if scope in (None, "all") else str(scope))
    found = [name for name in in_layer if _holds(name, scoped)]
    if not found:
        raise UsageError(
            f"The scope '{scope}' is in no such name. Give a part of one, such as {in_layer[0]}."
        )
    return _listed("devices", sorted(found, key=_in_order))


def get_topology_paths(snapshot: Snapshot, src: str, dst: str, max_paths: int = 200) -> Found:
    """The shortest wired paths in the order of their names, whether or not a port is shut."""
    if not 1 <= max_paths <= _MOST_ITEMS:
        raise UsageError(f"max_paths must be from 1 to {_MOST_ITEMS}.")
    src, dst = snapshot.find(src), snapshot.find(dst)
    nearer = _next_steps(Links(snapshot), src, dst)

    def walk() -> Iterator[list[str]]:
        waiting = [[src]] if src in nearer else []
        while waiting:
            path = waiting.pop()
            if path[-1] == dst:
                yield path
            waiting += ([*path, step] for step in sorted(nearer[path[-1]], key=_in_order, reverse=True))

    paths = list(islice(walk(), max_paths + 1))
    return {"has_more": len(paths) > max_paths, "paths": paths[:max_paths]}


LOOKUPS: tuple[Callable[..., Found], ...] = (
    search_config,
    read_config_block,
    get_bgp_neighbors,
    get_interface_config,
    get_topology_adjacency,
    get_layer_devices,
    get_topology_paths,
    find_references,
    extract_match_set_clauses,
)


def _listed(key: str, items: Sequence[object]) -> Found:
    omitted = {"omitted": len(items) - _MOST_ITEMS} if len(items) > _MOST_ITEMS else {}
    return {"total": len(items), **omitted, key: list(items[:_MOST_ITEMS])}


def _next_steps(links: Links, src: str, dst: str) -> dict[str, set[str]]:
    """From each router on a shortest path, those one step nearer to dst.

    It searches from both ends, since every router that it reaches has to be parsed.
    """
    back, onward = {src: set[str]()}, {dst: set[str]()}
    rings = [{src}, {dst}]
    while all(rings) and not rings[0] & rings[1]:
        side = len(rings[1]) < len(rings[0])
        seen, outer = onward if side else back, dict[str, set[str]]()
        for name in rings[side]:
            for _, peer, _ in links.neighbours(name):
                if peer not in seen:
                    outer.setdefault(peer, set()).add(name)
        seen |= outer
        rings[side] = set(outer)
    ring = rings[0] & rings[1]
    while ring:
        for name in ring:
            for earlier in back[name]:
                onward.setdefault(earlier, set()).add(name)
        ring = {earlier for name in ring for earlier in back[name]}
    return onward


def _matcher(regex: str) -> Callable[[str], bool]:
    """pydantic's engine takes linear time. With `re`, a pattern such as (a+)+b would never end."""
    if len(regex) > _LONGEST_PATTERN:
        raise UsageError(f"regex is longer than {_LONGEST_PATTERN} characters.")
    try:
        schema = core_schema.str_schema(pattern=f"(?i){regex}", regex_engine="rust-regex")
        return SchemaValidator(schema).isinstance_python
    except (SchemaError, ValueError) as error:
        why = str(error).splitlines()[-1].strip().removeprefix("error: ").removeprefix("SchemaError: ")
        raise UsageError(f"regex cannot be used: {why.rstrip('.')}.") from None


def _lines(snapshot: Snapshot, device: str, mask: Mask) -> list[tuple[int, str]]:
    text = snapshot.text(snapshot.find(device)).removesuffix("\n")
    plain, masked = text.split("\n"), mask(text).split("\n")
    if len(plain) == len(masked):
        return list(enumerate(masked, 1))
    # A private key's many lines became one mask. The lines below it keep their numbers.
    return [
        (start + offset + 1, line)
        for _, start, _, first, last in SequenceMatcher(None, plain, masked).get_opcodes()
        for offset, line in enumerate(masked[first:last])
    ]


def _blocks(snapshot: Snapshot, device: str, kind: str, name: str, mask: Mask) -> list[list[tuple[int, str]]]:
    numbers, texts = zip(*_lines(snapshot, device, mask), strict=True)
    header, inner = re.compile(_BLOCKS[kind].header), _BLOCKS[kind].inner.split()
    blocks, names, depth = list[list[tuple[int, str]]](), set(), None
    for number, line in zip(numbers, cleaned("\n".join(texts)).split("\n"), strict=True):
        if line.lstrip()[:1] in ("", "!"):
            continue
        indent, words = len(line) - len(line.lstrip()), spelt_out(line)[1]
        if found := header.match(" ".join(words)):
            names.add(found[1])
            depth = indent if name in ("", found[1]) else None
            blocks += [[(number, line)]] if depth is not None else []
        elif depth is not None and (indent > depth or words[0] in inner):
            blocks[-1].append((number, line))
        else:
            depth = None
    if name and not blocks:
        raise UsageError(f"{snapshot.find(device)} has no {kind} '{name}'. {suggest(name, names)}")
    return blocks


def _type_into(statements: list[list[str]], line: str) -> None:
    """A `no` line removes what begins as it does, and a `set` takes the place of one of its kind."""
    is_negated, words = spelt_out(line)
    stem = words
    if words[0] == "set":
        stem = words[: 3 if words[1:2] in (["ip"], ["ipv6"], ["as-path"], ["extcommunity"]) else 2]
    statements[:] = [old for old in statements if old[: len(stem)] != stem]
    if not is_negated:
        statements.append(words)


def _peer(settings: Statements) -> Found:
    """By name, so that its password is never among them."""
    found = {word: settings.value(word) for word in ("remote-as", "peer-group", "description", "shutdown")}
    for word in _PEER_FILTERS:
        key = word.replace("route-map", "policy")
        found |= {word: settings.value((4, key)), f"ipv6 {word}": settings.value((6, key))}
    return {re.sub("[- ]", "_", word): value for word, value in found.items() if value not in (None, False)}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _holds(name: str, wanted: Sequence[str]) -> bool:
    """The word "gw" is in gw3, and "p1" is not in p10."""
    words = _words(name)
    return {*wanted} <= {*words, *(word.rstrip("0123456789") for word in words)}


def _in_order(name: str) -> list[str]:
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]
