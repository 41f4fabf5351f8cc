"""The discovered network, as text and as a picture."""

import math
from typing import Any

import numpy as np

from netops_bench_netheal.network_map import NetworkMap, Status

_VERBS: dict[Status, str] = {"up": "reaches", "down": "cannot reach", "untested": "has an untested link to"}
_STYLES: dict[Status, dict[str, Any]] = {
    "up": {"color": "seagreen"},
    "down": {"color": "crimson", "linestyle": "--"},
    "untested": {"color": "grey", "linestyle": ":"},
}


def as_text(map: NetworkMap, step: int, budget: int) -> str:
    lines, ways = [f"Step {step} of {budget}; {len(map.devices)} devices are known."], map.ways()
    for name, own in map.devices.items():
        lines += [f"  {name} is down"] * (own == "down")
        for status, verb in _VERBS.items():
            if others := [other for other in map.devices if ways.get((name, other)) == status]:
                lines.append(f"  {name} {verb} {', '.join(others)}")
    return "\n".join(lines)


def as_picture(map: NetworkMap) -> np.ndarray[Any, Any]:
    """Each half of a line is the way out of the nearer device."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg  # half a second, which training never needs
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5, 5), dpi=96)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-1.3, 1.3), ylim=(-1.3, 1.3))
    axes.set_axis_off()
    angles = {name: math.tau * place / len(map.devices) for place, name in enumerate(map.devices)}
    points = {name: (math.sin(angle), math.cos(angle)) for name, angle in angles.items()}
    for (near, far), status in map.ways().items():
        (x, y), (far_x, far_y) = points[near], points[far]
        axes.plot((x, (x + far_x) / 2), (y, (y + far_y) / 2), **_STYLES[status])
    for name, (x, y) in points.items():
        box = {"boxstyle": "round", "fc": "white", "ec": _STYLES[map.devices[name]]["color"]}
        axes.text(x, y, name, ha="center", va="center", parse_math=False, bbox=box)
    canvas: Any = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[:, :, :3].copy()
