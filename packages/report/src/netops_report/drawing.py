"""A path as rows of boxes, with the internet on top. It is as narrow as a phone, however large the network."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import fmean
from typing import Literal

from netops_report.path import DrawnPath, path_of
from netops_report.records import Fields
from netops_text.plain import one_line, plural, some_of
from netops_types import Diagnosis

WIDTH, BOX_HEIGHT = 340, 36
_STEP_Y, _GAP, _MARGIN, _WIDEST_BOX, _LETTER_WIDTH = 66, 8, 8, 168, 7
_MAX_IN_A_ROW, _MAX_PLAIN_ROWS = 3, 3
_NOUNS: dict[object, str] = {"access_point": "AP", "switch": "switch", "router": "router", "host": "host"}


@dataclass(eq=False)
class Box:
    title: str
    state: Literal["culprit", "out", "other", "end"]
    lines: list[str] = field(default_factory=list)
    is_a_group: bool = False
    x: float = WIDTH / 2
    y: float = 0
    width: float = _WIDEST_BOX


@dataclass(frozen=True)
class Line:
    upper: Box
    lower: Box
    state: Literal["culprit", "unseen", "other"]
    port: str | None = None

    @property
    def course(self) -> str:
        """As an SVG path. A link within a row passes below it, clear of any box between."""
        one, other, half = self.upper, self.lower, BOX_HEIGHT / 2
        if one.y == other.y:
            return f"M{one.x},{one.y + half} Q{self.middle[0]},{one.y + half + 26} {other.x},{other.y + half}"
        return f"M{one.x},{one.y + half} L{other.x},{other.y - half}"

    @property
    def middle(self) -> tuple[float, float]:
        sag = BOX_HEIGHT / 2 + 13 if self.upper.y == self.lower.y else 0
        return (self.upper.x + self.lower.x) / 2, (self.upper.y + self.lower.y) / 2 + sag


@dataclass(frozen=True)
class Drawing:
    boxes: list[Box]
    lines: list[Line]
    height: float
    site: tuple[float, float] | None
    """The top and the height of a frame around the site, if that is what is at fault."""
    description: str


def draw(diagnosis: Diagnosis, cited: Sequence[Fields]) -> Drawing | None:
    """`cited` are the records that its claims quote."""
    path = path_of(diagnosis, cited)
    if path is None or len(path.levels) < 2:
        return None
    groups: list[list[list[str]]] = []
    for row in _rows(path):
        groups.append(_fitted(row, groups[-1] if groups else [], path))
    rows = [[_box(group, path) for group in row] for row in groups]
    box_of = {
        key: box
        for row, boxes in zip(groups, rows, strict=True)
        for group, box in zip(row, boxes, strict=True)
        for key in group
    }
    lines = _links(path, box_of)
    if path.leads_out:
        internet = Box("Internet", "end", ["Internet"])
        for box in rows[0]:
            is_bad = path.is_the_uplink_bad and box.state == "culprit"
            lines.append(Line(internet, box, "culprit" if is_bad else "unseen"))
        if path.serving:
            lines += _add_the_users(rows, {box_of[key] for key in path.serving})
        rows.insert(0, [internet])
    _place(rows, lines)
    inside = [box.y for key, box in box_of.items() if key in path.network.at_the_site]
    frame = (
        (min(inside) - 26, max(inside) - min(inside) + 54) if path.is_the_site_at_fault and inside else None
    )
    told = "; then ".join(", ".join(map(_told, row)) for row in reversed(rows))
    faults = [
        f"the link from {each.lower.title} to {each.upper.title}" for each in lines if each.state == "culprit"
    ]
    faults += [f"all of {path.network.site_name}"] if frame else []
    description = f"The path: {told}." + (f" At fault: {some_of(faults, 3)}." if faults else "")
    boxes = [box for row in reversed(rows) for box in row]
    return Drawing(
        boxes, lines, (len(rows) - 1) * _STEP_Y + BOX_HEIGHT + 2 * _MARGIN + 12, frame, description
    )


def _rows(path: DrawnPath) -> list[list[list[str]]]:
    """Each row's groups of devices. A long run of rows with no fault becomes one, with a group for each branch."""
    by_level = defaultdict(list)
    for key, level in path.levels.items():
        by_level[level].append(key)
    faulty = path.culprits | {key for link in path.bad_links for key in link}
    rows: list[list[list[str]]] = []
    for is_plain, levels in groupby(by_level.values(), key=faulty.isdisjoint):
        run = list(levels)
        if not is_plain or len(run) <= _MAX_PLAIN_ROWS + 2:
            rows += [[[key] for key in keys] for keys in run]
            continue
        middle, branches = {key for keys in run[1:-1] for key in keys}, []
        while middle:
            branches.append(list(path.network.distances([min(middle)], path.network.names.keys() - middle)))
            middle -= set(branches[-1])
        rows += [[[key] for key in run[0]], branches, [[key] for key in run[-1]]]
    return rows


def _fitted(groups: list[list[str]], above: list[list[str]], path: DrawnPath) -> list[list[str]]:
    """Those that matter least share the last box. A healthy device never shares one with a culprit."""
    if len(groups) <= _MAX_IN_A_ROW:
        return groups
    ends = {key for link in path.bad_links for key in link}
    # One box under each box above keeps the links from crossing.
    box_above = {key: at for at, group in enumerate(above) for key in group}
    siblings: defaultdict[object, list[str]] = defaultdict(list)
    for group in groups:
        parents = frozenset(
            box_above[k] for key in group for k in path.network.neighbours[key] if k in box_above
        )
        siblings[parents, path.culprits.isdisjoint(group), ends.isdisjoint(group)] += group
    if 1 < len(siblings) <= _MAX_IN_A_ROW:
        return list(siblings.values())

    def rank(group: list[str]) -> tuple[object, ...]:
        near = (other for key in group for other in path.network.neighbours[key])
        is_a_leaf = all(path.levels.get(other, 0) <= path.levels[group[0]] for other in near)
        lacks = (each.isdisjoint(group) for each in (path.culprits, ends, path.on_the_way))
        return *lacks, is_a_leaf, group

    ordered = sorted(groups, key=rank)
    blamed = [group for group in ordered if not path.culprits.isdisjoint(group)]
    others = ordered[len(blamed) :]

    def squeezed(some: list[list[str]], room: int) -> list[list[str]]:
        return (
            some if len(some) <= room else [*some[: room - 1], [k for each in some[room - 1 :] for k in each]]
        )

    first = squeezed(blamed, _MAX_IN_A_ROW - bool(others))
    return first + squeezed(others, _MAX_IN_A_ROW - len(first))


def _box(group: list[str], path: DrawnPath) -> Box:
    network, down = path.network, len(path.network.disconnected.intersection(group))
    state: Literal["culprit", "out", "other"] = (
        "culprit" if group[0] in path.culprits else "out" if down == len(group) else "other"
    )
    title = some_of((network.names[key] for key in group), 8)
    if len(group) == 1:
        return Box(title, state)
    nouns = Counter(_NOUNS.get(network.kinds.get(key), "device") for key in group)
    lines = [plural(len(group), next(iter(nouns)) if len(nouns) == 1 else "device")]
    return Box(title, state, lines + [f"{down} down"] * (0 < down < len(group)), is_a_group=True)


def _links(path: DrawnPath, box_of: dict[str, Box]) -> list[Line]:
    lines: dict[frozenset[Box], Line] = {}
    for pair, edge in sorted(path.network.edges.items(), key=lambda each: each[0] not in path.bad_links):
        if not pair <= box_of.keys():
            continue
        upper, lower = sorted(pair, key=lambda key: (path.levels[key], key))
        boxes, is_bad = (box_of[upper], box_of[lower]), pair in path.bad_links
        if boxes[0] is boxes[1]:
            continue
        port = edge and (edge.port if edge.device == upper else edge.peer_port)
        is_named = (is_bad or lower in path.culprits) and not (boxes[0].is_a_group or boxes[1].is_a_group)
        label = one_line(f"port {port}" if port.isdigit() else port, 16) if port and is_named else None
        line = Line(*boxes, "culprit" if is_bad else "other" if edge else "unseen", label)
        lines.setdefault(frozenset(boxes), line)
    return list(lines.values())


def _add_the_users(rows: list[list[Box]], serving: set[Box]) -> list[Line]:
    users = Box("Users", "end", ["Users"])
    lowest = max(at for at, row in enumerate(rows) if serving & set(row))
    if lowest == len(rows) - 1:
        rows.append([])
    rows[lowest + 1].append(users)
    return [Line(box, users, "other") for box in rows[lowest] if box in serving]


def _place(rows: list[list[Box]], lines: list[Line]) -> None:
    """Each box as near as may be to those above it, so that few links cross."""
    for number, row in enumerate(rows):
        above = {
            box: [line.upper.x for line in lines if line.lower is box and line.upper not in row]
            for box in row
        }
        row.sort(key=lambda box: fmean(above[box] or [WIDTH / 2]))
        width = min(_WIDEST_BOX, (WIDTH - 2 * _MARGIN - _GAP * (len(row) - 1)) / len(row))
        for at, box in enumerate(row):
            box.x = round(WIDTH / 2 + (at - (len(row) - 1) / 2) * (width + _GAP), 1)
            box.y, box.width = _MARGIN + BOX_HEIGHT / 2 + number * _STEP_Y, width
            box.lines = box.lines or _wrapped(one_line(box.title), int((width - 6) / _LETTER_WIDTH))


def _wrapped(name: str, most: int) -> list[str]:
    """On two lines at most. A name's end tells it from its neighbours', so its middle gives way."""
    if len(name) <= most:
        return [name]
    if len(name) > 2 * most:
        return [name[:most], f"\u2026{name[1 - most :]}"]
    breaks = [at for at in range(len(name) - most, most + 1) if name[at - 1] in "-_. "]
    return [name[: (at := max(breaks, default=most))], name[at:]]


def _told(box: Box) -> str:
    state = {"culprit": " (at fault)", "out": " (disconnected)"}.get(box.state, "")
    return (box.lines[0] if box.is_a_group else box.title) + state
