"""BGP's choice among paths, and the step that decided it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from netops_routing.addresses import address_text
from netops_routing.model.protocols import Bgp
from netops_routing.model.router import Vrf
from netops_routing.model.rules import ORIGINS
from netops_routing.model.settings import Source
from netops_routing.routes import BgpPath, RibHop, RibRoute, Through
from netops_text.plain import plural, some_of


class BgpCandidate(NamedTuple):
    path: BgpPath
    hops: frozenset[RibHop] = frozenset()
    igp_metric: int = 0
    through: Through = frozenset()
    leaked: RibRoute | None = None
    """The route in the VRF that it comes from."""

    @property
    def sender(self) -> str:
        return self.path.leaked_from or (self.path.learnt.sender if self.path.learnt else "itself")

    @property
    def is_internal(self) -> bool:
        return bool(self.path.learnt and self.path.learnt.kind != "ebgp")

    @property
    def neighbour_as(self) -> object:
        return self.path.as_path[:1]

    @property
    def router_id(self) -> int:
        path = self.path
        return path.learnt.router_id if path.originator is None and path.learnt else path.originator or 0

    @property
    def address(self) -> int:
        return self.path.learnt.address if self.path.learnt else 0


class _Rule(NamedTuple):
    name: str
    rank: Callable[[BgpCandidate], int]
    """The lowest wins."""
    shown: Callable[[int], object] = abs
    set_by: str = ""


class BestPaths(NamedTuple):
    used: list[BgpCandidate]
    """The best first."""
    why: str
    sources: tuple[Source, ...]
    tie: str | None


_BEFORE_MED = (
    _Rule("the highest weight", lambda each: -each.path.weight, set_by="weight"),
    _Rule(
        "the highest local preference", lambda each: -each.path.local_preference, set_by="local_preference"
    ),
    _Rule("being its own", lambda each: bool(each.path.learnt or each.leaked), ("own", "learnt").__getitem__),
    _Rule("the shortest AS path", lambda each: len(each.path.as_path), set_by="prepend"),
    _Rule("the lowest origin", lambda each: each.path.origin, ORIGINS.__getitem__, "origin"),
)
_AFTER_MED = (
    _Rule("eBGP before iBGP", lambda each: each.is_internal, ("eBGP", "iBGP").__getitem__),
    _Rule("the lowest IGP metric to the next hop", lambda each: each.igp_metric),
)
_LAST = (
    _Rule("the lowest router id", lambda each: each.router_id, address_text),
    _Rule("the shortest cluster list", lambda each: len(each.path.clusters)),
    _Rule("the lowest neighbour address", lambda each: each.address, address_text),
)


class _Contest:
    def __init__(self, candidates: Sequence[BgpCandidate]) -> None:
        self.left = list(candidates)
        self.last: tuple[_Rule, BgpCandidate] | None = None
        """The last step that put one out, and the best that it put out."""

    def run(
        self, step: _Rule, group: Callable[[BgpCandidate], object] = lambda _: None
    ) -> list[BgpCandidate]:
        """Gives those that it put out."""
        if len(self.left) < 2:
            return []
        ranked = sorted(self.left, key=step.rank)
        lowest = {group(each): step.rank(each) for each in reversed(ranked)}
        out = [each for each in ranked if step.rank(each) > lowest[group(each)]]
        self.left = [each for each in ranked if step.rank(each) == lowest[group(each)]]
        self.last = (step, out[0]) if out else self.last
        return out


def choose(vrf: Vrf, bgp: Bgp, family: int, candidates: Sequence[BgpCandidate]) -> BestPaths:
    if len(candidates) == 1:
        return BestPaths(list(candidates), *_reason(candidates[0], None), None)
    contest, settings, dialect = _Contest(candidates), bgp.settings, vrf.config.dialect
    if dialect.exports_its_table:  # there every path is a route of the table, with a distance of its own
        usual = dialect.distances["ebgp"]
        contest.run(_Rule("the lowest distance", lambda each: each.path.distance or usual, set_by="distance"))
    for step in _BEFORE_MED:
        if not (step.set_by == "prepend" and settings.value("ignore")):
            contest.run(step)
    missing = 2**32 - 1 if settings.value("missing-as-worst") else 0
    med = _Rule(
        "the lowest MED",
        lambda each: missing if each.path.metric is None else each.path.metric,
        set_by="metric",
    )
    compares_all = settings.value("always-compare-med")
    out_by_med = contest.run(med, lambda each: None if compares_all else each.neighbour_as)
    is_mixed = len({each.neighbour_as for each in contest.left}) > 1
    for step in _AFTER_MED:
        contest.run(step)
    equal, before_ties = contest.left, contest.last
    for step in _LAST:
        contest.run(step)
    best = contest.left[0]
    used, left_out = _multipath(vrf, bgp, family, best, equal)
    unused = [each for each in equal if all(each is not other for other in used)]
    tie = None
    if unused and (
        (left_out and not dialect.is_frr) or not (best.is_internal or settings.value("compare-routerid"))
    ):
        senders = some_of(dict.fromkeys(each.sender for each in sorted(equal, key=_LAST[0].rank)), 4)
        tie = (
            f"the paths from {senders} are equal. A real router keeps the oldest; the router id decided here"
        )
    elif out_by_med and is_mixed and not settings.value("deterministic-med", dialect.deterministic_med):
        tie = "without bgp deterministic-med, a real router's choice can depend on which path came first"
    decided = contest.last if unused or len(used) == 1 else before_ties
    why, sources = _reason(best, decided)
    if len(used) > 1:
        why += f"; {plural(len(used), 'equal path')} share the load"
        sources += tuple(source for key, (_, source) in settings.items() if key in _limits(family))
    return BestPaths(used, why, sources, tie)


def _limits(family: int) -> list[tuple[int, str]]:
    return [(family, "ebgp paths"), (family, "ibgp paths")]


def path_limit(vrf: Vrf, bgp: Bgp, family: int, *, is_internal: bool) -> int:
    return max(1, int(bgp.settings.value(_limits(family)[is_internal], vrf.config.dialect.bgp_paths)))


def _multipath(
    vrf: Vrf, bgp: Bgp, family: int, best: BgpCandidate, equal: list[BgpCandidate]
) -> tuple[list[BgpCandidate], bool]:
    """The paths in use, and whether the limit left one out."""
    limit = path_limit(vrf, bgp, family, is_internal=best.is_internal)

    dialect = vrf.config.dialect
    is_relaxed = bgp.settings.value("multipath-relax", dialect.multipath_needs == "same length")

    def likeness(each: BgpCandidate) -> object:
        learnt = each.path.learnt
        if is_relaxed or not learnt or each.leaked:
            return bool(learnt and not each.leaked)
        if dialect.multipath_needs != "same AS" or (dialect.is_frr and each.is_internal):
            return each.path.as_path
        return each.neighbour_as if each.is_internal else (learnt.remote_as,)

    by_next_hop = {best.path.next_hop or best.hops: best}
    for each in sorted(
        equal, key=lambda each: (each.path.next_hop or 0) if dialect.is_frr else each.router_id
    ):
        if likeness(each) == likeness(best):
            by_next_hop.setdefault(each.path.next_hop or each.hops, each)
    return list(by_next_hop.values())[:limit], len(by_next_hop) > limit > 1


def _reason(best: BgpCandidate, decided: tuple[_Rule, BgpCandidate] | None) -> tuple[str, tuple[Source, ...]]:
    path = best.path
    own = path.learnt.source if path.learnt else path.origin_source
    if decided is None:
        return f"from {best.sender}, with no better path", (own, *(source for _, source in path.sources))
    step, loser = decided
    values = f"{step.shown(step.rank(best))}, against {step.shown(step.rank(loser))} from {loser.sender}"
    causes = (source for each in (best, loser) for kind, source in each.path.sources if kind == step.set_by)
    return f"from {best.sender}, by {step.name} ({values})", (own, *causes)
