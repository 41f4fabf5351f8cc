"""Which edges the questions are about: drawn from a seed, or read from a pairs file."""

import json
import random
import re
from pathlib import Path
from typing import Any, NamedTuple

from netops_bench_routing.fabric import Fabric
from netops_formats.files import MIB, read_json
from netops_text.plain import one_line
from netops_types import UsageError

MAX_PAIRS_BYTES = 16 * MIB
# The benchmark shuffles every pair, which at k = 200 means 400 million. Past this many, we sample.
_MOST_TO_SHUFFLE = 2_000_000
_EDGE_NAME = re.compile(r"(?:dc(\d{1,9})-)?edge-p(\d{1,9})-e(\d{1,9})", re.IGNORECASE)


class EdgeRouter(NamedTuple):
    pod: int
    number: int


class Pair(NamedTuple):
    source: EdgeRouter
    destination: EdgeRouter


def draw_pairs(fabric: Fabric, count: int, seed: int) -> list[Pair]:
    """Gives fewer than asked where the fabric has fewer."""
    half, edges = fabric.half, fabric.k * fabric.half
    # For each source, the destinations that it may be paired with.
    choices = [range(0 if fabric.is_crossdc else (at // half + 1) * half, edges) for at in range(edges)]
    total, generator = sum(map(len, choices)), random.Random(seed)
    if total <= _MOST_TO_SHUFFLE:
        drawn = list(range(total))
        generator.shuffle(drawn)
    else:
        drawn = generator.sample(range(total), min(count, total))

    def pair_at(place: int) -> Pair:
        source = 0
        while place >= len(choices[source]):
            place, source = place - len(choices[source]), source + 1
        return Pair(EdgeRouter(*divmod(source, half)), EdgeRouter(*divmod(choices[source][place], half)))

    return [pair_at(place) for place in drawn[:count]]


def read_pairs(file: Path, fabric: Fabric) -> list[Pair]:
    found = read_json(file, MAX_PAIRS_BYTES)
    if isinstance(found, dict):
        found = _first_of(found, fabric.family, "pairs", "query_pairs")
    if not isinstance(found, list) or not found:
        raise UsageError(f"{file} has no pairs. Give a list, alone or under '{fabric.family}' or 'pairs'.")
    pairs = []
    for number, entry in enumerate(found, 1):
        try:
            pairs.append(_pair(entry, fabric))
        except ValueError as error:
            raise UsageError(f"{file}, pair {number}: {error}.") from None
    return pairs


def _first_of(found: dict[str, Any], *keys: str) -> Any:
    return next((found[key] for key in keys if key in found), None)


def _pair(entry: object, fabric: Fabric) -> Pair:
    if isinstance(entry, dict):
        entry = [_first_of(entry, "src_edge", "src", "S"), _first_of(entry, "dst_edge", "dst", "D")]
    if not isinstance(entry, list) or len(entry) != 2 or None in entry:
        raise ValueError("give [source, destination], or an object with src_edge and dst_edge")
    pair = Pair(_edge(entry[0], 0, fabric), _edge(entry[1], fabric.dcs[-1], fabric))
    if not fabric.is_crossdc and pair.source.pod == pair.destination.pod:
        raise ValueError(f"both edges are in pod {pair.source.pod}, and the path must cross the core")
    return pair


def _edge(given: object, dc: int, fabric: Fabric) -> EdgeRouter:
    shown, numbers = one_line(json.dumps(given), 60), given
    if isinstance(given, str) and (named := _EDGE_NAME.fullmatch(given.strip())):
        numbers = [int(part) for part in named.groups() if part]
    if not isinstance(numbers, list) or len(numbers) not in (2, 3) or {*map(type, numbers)} != {int}:
        raise ValueError(f"{shown} is not an edge's name, [pod, edge] or [dc, pod, edge] in whole numbers")
    *given_dc, pod, number = numbers
    if given_dc not in ([], [dc]):
        rule = "traffic goes from DC 0 to DC 1" if fabric.is_crossdc else f"{fabric.family} has only DC 0"
        raise ValueError(f"{shown} is in DC {given_dc[0]}, but {rule}")
    if not (0 <= pod < fabric.k and 0 <= number < fabric.half):
        raise ValueError(
            f"{shown} is out of range: k = {fabric.k} has pods 0 to {fabric.k - 1} and edges 0 to {fabric.half - 1}"
        )
    return EdgeRouter(pod, number)
