"""The changes, and the path that each leads to. The labels are a formula: nothing here routes."""

from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from netops_bench_routing.configs import inbound_map, under_bgp, with_mask
from netops_bench_routing.fabric import Fabric, Family, port_name
from netops_bench_routing.pairs import Pair

SINGLE_TYPES = (
    "local_preference",
    "med",
    "static_route",
    "bgp_network",
    "prefix_aggregation",
    "interface_shutdown",
)
COMPOUND_TYPES = (
    "compound_lp_bgpnet",
    "compound_lp_shutdown",
    "compound_lp_static_shutdown",
    "compound_lp_static_bgpnet_shutdown",
)

Edit = dict[str, Any]
"""An entry of change.json."""


class Turn(NamedTuple):
    """Which agg of the source's pod a path takes, and which core of that agg's group."""

    agg: int
    core: int


BASELINE = Turn(0, 0)


def change_types(family: Family) -> tuple[str, ...]:
    return COMPOUND_TYPES if family == "compound" else SINGLE_TYPES


def variants(change_type: str, half: int) -> list[Turn]:
    others = range(1, half)
    match change_type:
        case "local_preference" | "static_route":
            return [Turn(a, 0) for a in others] + [Turn(0, c) for c in others]
        case "med":
            return [Turn(0, 1)]
        case "bgp_network" | "prefix_aggregation":
            return [Turn(a, c) for a, c in product(range(half), repeat=2)][1:]
        case "interface_shutdown":
            return [Turn(1, 0), Turn(0, 1)]
        case "compound_lp_shutdown":
            return [Turn(a, 0) for a in others]
    return [Turn(a, c) for a, c in product(others, range(half))]


def can_exist(fabric: Fabric, turn: Turn) -> bool:
    """False where the path leaves a core whose addresses towards the gateways pass octet 255."""
    return not fabric.is_crossdc or fabric.core_reaches_gateways(*turn)


@dataclass(frozen=True)
class PairTraffic:
    """The traffic of one pair."""

    fabric: Fabric
    pair: Pair

    @property
    def prefix(self) -> str:
        return self.fabric.subnet(self.fabric.dcs[-1], *self.pair.destination)

    def path(self, turn: Turn) -> dict[str, Any]:
        fabric, (source, destination), far = self.fabric, self.pair, self.fabric.dcs[-1]
        nodes = [self._edge, self._agg(turn.agg), fabric.core(0, *turn)]
        if fabric.is_crossdc:
            indices = {"src_agg": turn.agg, "src_core": turn.core, "src_gw": 0, "dst_gw": 0}
            nodes += [fabric.gateway(0, 0), fabric.gateway(1, 0), fabric.core(1, 0, 0)]
            nodes.append(fabric.agg(1, destination.pod, 0))
        else:
            indices = {"agg_idx": turn.agg, "core_idx": turn.core}
            nodes.append(fabric.agg(0, destination.pod, turn.agg))
        nodes.append(fabric.edge(far, *destination))
        with_servers = [fabric.server(0, *source, 0), *nodes, fabric.server(far, *destination, 0)]
        return {**indices, "node_list": nodes, "node_list_with_servers": with_servers}

    def edits(self, change_type: str, turn: Turn) -> list[Edit]:
        if change_type in COMPOUND_TYPES:
            parts = {
                "lp": self._prefer_agg(turn.agg),
                "static": self._static_on_agg(turn),
                "bgpnet": self._announce(turn),
                "shutdown": self._shut_first_uplink(self._agg(0)),
            }
            return [parts[name] for name in change_type.split("_")[1:]]
        edit = self._single(change_type, turn)
        if not self.fabric.is_crossdc:  # the benchmark gives the answer away here, and so its scores assume
            edit["description"] += (
                f"; traffic moves to {self.fabric.core(0, *turn)} via {self._agg(turn.agg)}"
            )
        return [edit]

    def _single(self, change_type: str, turn: Turn) -> Edit:
        match change_type:
            case "local_preference" if turn.agg:
                return self._prefer_agg(turn.agg)
            case "local_preference":
                return self._from_core(turn.core, "LP", "local-preference 200")
            case "med":
                return self._from_core(0, "MED", "metric 9999")
            case "static_route" if turn.agg:
                lines = [self._static(self._agg_address(turn.agg))]
                return _edit(self._edge, lines, f"Route {self.prefix} statically to agg {turn.agg}")
            case "static_route":
                return self._static_on_agg(turn)
            case "bgp_network":
                return self._announce(turn)
            case "prefix_aggregation":
                edit = self._announce(turn)
                edit["add_lines"].append(f"  aggregate-address {with_mask(self.prefix)} as-set")
                edit["description"] += " with an aggregate"
                return edit
        return self._shut_first_uplink(self._edge if turn.agg else self._agg(0))

    @property
    def _edge(self) -> str:
        return self.fabric.edge(0, *self.pair.source)

    @property
    def _pod_as(self) -> int:
        return self.fabric.agg_as(0, self.pair.source.pod)

    def _agg(self, a: int) -> str:
        return self.fabric.agg(0, self.pair.source.pod, a)

    def _agg_address(self, a: int) -> str:
        return self.fabric.edge_agg_link(0, *self.pair.source, a)[1]

    def _core_address(self, turn: Turn) -> str:
        return self.fabric.agg_core_link(0, self.pair.source.pod, *turn)[1]

    def _static(self, next_hop: str) -> str:
        return f"ip route {with_mask(self.prefix)} {next_hop}"

    def _prefer_agg(self, a: int) -> Edit:
        edge_as = self.fabric.edge_as(0, *self.pair.source)
        lines = inbound_map(f"RM_LP_AGG{a}", "local-preference 300", edge_as, self._agg_address(a))
        return _edit(self._edge, lines, f"Set local-preference 300 on routes from agg {a}")

    def _from_core(self, c: int, kind: str, setting: str) -> Edit:
        lines = inbound_map(f"RM_{kind}_CORE{c}", setting, self._pod_as, self._core_address(Turn(0, c)))
        return _edit(self._agg(0), lines, f"Set {setting} on routes from core {c}")

    def _static_on_agg(self, turn: Turn) -> Edit:
        lines = [self._static(self._core_address(turn))]
        return _edit(self._agg(turn.agg), lines, f"Route {self.prefix} statically to core {turn.core}")

    def _announce(self, turn: Turn) -> Edit:
        edit = self._static_on_agg(turn)
        edit["add_lines"] += under_bgp(self._pod_as, f"network {with_mask(self.prefix, ' mask ')}")
        edit["description"] += ", and announce it in BGP"
        return edit

    def _shut_first_uplink(self, device: str) -> Edit:
        port = port_name(self.fabric.half)
        return _edit(device, [f"interface {port}", " shutdown"], f"Shut {port}")


def _edit(device: str, lines: list[str], description: str) -> Edit:
    return {"device": device, "add_lines": lines, "description": description}
