"""The affected part of the topology, laid out in rows."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from netops_types import Diagnosis
from netops_types.names import name_key, named_in
from netops_types.topology import Edge, edges_in, records_in

BOX_WIDTH, BOX_HEIGHT = 132, 34
_STEP_X, _STEP_Y = 144, 76
_MAX_IN_A_ROW = 6


@dataclass(frozen=True)
class Box:
    name: str
    state: Literal["culprit", "out", "other"]
    x: float
    y: float


@dataclass(frozen=True)
class Drawing:
    boxes: list[Box]
    lines: list[tuple[Box, Box, str | None]]
    width: int
    height: int
    left_out: int


def draw(diagnosis: Diagnosis) -> Drawing | None:
    edges = edges_in(diagnosis.evidence)
    names = {name_key(name): name for edge in reversed(edges) for name in (edge.upper, edge.lower)}
    edges = [edge._replace(upper=name_key(edge.upper), lower=name_key(edge.lower)) for edge in edges]
    blamed = {
        name_key(name): name for name in (diagnosis.root_cause.entities if diagnosis.root_cause else ())
    }
    claimed = named_in(" . ".join(claim.text for claim in diagnosis.claims), names.values())
    names |= blamed
    centre = [key for key in blamed if any(key in edge[:2] for edge in edges)] or list(map(name_key, claimed))
    if not centre and not blamed:
        return None

    rows: defaultdict[int, list[str]] = defaultdict(list)
    for key, depth in _depths(centre or list(blamed), edges).items():
        rows[depth].append(key)
    widest = min(_MAX_IN_A_ROW, max(map(len, rows.values())))
    out = {
        name_key(found.subject)
        for found in records_in(diagnosis.evidence)
        if found.record.get("state") == "disconnected"
    }
    boxes = {
        key: Box(
            names[key],
            "culprit" if key in blamed else "out" if key in out else "other",
            x=(at + (widest - len(shown)) / 2 + 0.5) * _STEP_X,
            y=(level + 0.5) * _STEP_Y,
        )
        for level, depth in enumerate(sorted(rows))
        for shown in [rows[depth][:_MAX_IN_A_ROW]]
        for at, key in enumerate(shown)
    }
    lines = [(boxes[e.upper], boxes[e.lower], e.port) for e in edges if e.upper in boxes and e.lower in boxes]
    left_out = sum(map(len, rows.values())) - len(boxes)
    return Drawing(list(boxes.values()), lines, widest * _STEP_X, len(rows) * _STEP_Y, left_out)


def _depths(centre: list[str], edges: list[Edge]) -> dict[str, int]:
    """The centre, all that is above it, and what it is joined to. Those that matter most come first."""
    parents = {edge.lower: edge.upper for edge in edges if edge.is_uplink}
    depths: dict[str, int] = {}
    for key in centre:
        chain = [key]
        while chain[-1] in parents and parents[chain[-1]] not in chain:
            chain.append(parents[chain[-1]])
        depths |= {each: len(chain) - at for at, each in enumerate(chain) if each not in depths}
    for edge in edges:
        for near, far in ((edge.upper, edge.lower), (edge.lower, edge.upper)):
            if near in centre and far not in depths:
                depths[far] = depths[near] + (
                    1 if edge.is_uplink or near in parents or len(depths) % 2 == 0 else -1
                )
    return depths
