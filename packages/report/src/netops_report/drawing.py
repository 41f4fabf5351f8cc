"""The affected part of the topology, laid out in rows."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from netops_network.graph import Edge, graph_of
from netops_types import Diagnosis
from netops_types.listings import records_in
from netops_types.names import name_key, named_in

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
    edges = graph_of(diagnosis.evidence).one_for_each_pair()
    names = {name_key(name): name for edge in reversed(edges) for name in (edge.peer, edge.device)}
    edges = [edge.turned if edge.kind == "uplink" else edge for edge in edges]
    edges = [edge._replace(device=name_key(edge.device), peer=name_key(edge.peer)) for edge in edges]
    blamed = {
        name_key(name): name for name in (diagnosis.root_cause.entities if diagnosis.root_cause else ())
    }
    claimed = named_in(" . ".join(claim.text for claim in diagnosis.claims), names.values())
    names |= blamed
    centre = [key for key in blamed if any(key in (edge.device, edge.peer) for edge in edges)] or list(
        map(name_key, claimed)
    )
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
    lines = [(boxes[e.device], boxes[e.peer], e.port) for e in edges if e.device in boxes and e.peer in boxes]
    left_out = sum(map(len, rows.values())) - len(boxes)
    return Drawing(list(boxes.values()), lines, widest * _STEP_X, len(rows) * _STEP_Y, left_out)


def _depths(centre: list[str], edges: list[Edge]) -> dict[str, int]:
    """The centre, all that is above it, and what it is joined to. Those that matter most come first."""
    parents = {edge.peer: edge.device for edge in edges if edge.kind == "downlink"}
    depths: dict[str, int] = {}
    for key in centre:
        chain = [key]
        while chain[-1] in parents and parents[chain[-1]] not in chain:
            chain.append(parents[chain[-1]])
        depths |= {each: len(chain) - at for at, each in enumerate(chain) if each not in depths}
    for edge in edges:
        for near, far in ((edge.device, edge.peer), (edge.peer, edge.device)):
            if near in centre and far not in depths:
                depths[far] = depths[near] + (
                    1 if edge.kind == "downlink" or near in parents or len(depths) % 2 == 0 else -1
                )
    return depths
