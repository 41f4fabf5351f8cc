"""The best that a neighbour could offer. One that cannot win is not asked, and so nor are those behind it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from netops_routing.bgp.best_path import BgpCandidate, path_limit
from netops_routing.bgp.sessions import BgpPeer
from netops_routing.model.protocols import Bgp
from netops_routing.model.router import Vrf
from netops_routing.outline import Speaker
from netops_routing.policy import highest_set


class Hope(NamedTuple):
    """The lower the better, so the first two are negated."""

    weight: int
    local_preference: int
    length: int
    router_id: int
    """-1 if the choice cannot be left to it."""


class Hopes:
    """Of one VRF, for one prefix."""

    def __init__(self, vrf: Vrf, bgp: Bgp, family: int, announcing: Collection[int]) -> None:
        """`announcing` are the ASes in which the prefix may begin."""
        self._config, self._family, self._announcing = vrf.config, family, announcing
        self._usual = bgp.settings.value("local-preference", 100)
        self._ignores_length = bgp.settings.value("ignore")
        self._is_single = path_limit(vrf, bgp, family, is_internal=False) == 1 and not bgp.settings.value(
            "missing-as-worst"
        )

    def of(self, peer: BgpPeer, sender: Speaker) -> Hope:
        weight, preference = peer.get(self._family, "weight", 0), self._usual
        if name := peer.get(self._family, "policy in"):
            weight = highest_set(self._config, name, "weight", weight)
            preference = highest_set(self._config, name, "local_preference", preference)
        if peer.kind != "ebgp":
            return Hope(-weight, -(2**32), 0, -1)
        if self._ignores_length:
            return Hope(-weight, -preference, -1, -1)
        length = 1 if sender.may_shorten_paths or sender.asn in self._announcing else 2
        return Hope(-weight, -preference, length, sender.router_id or -1 if self._is_single else -1)


def is_hopeless(hope: Hope, found: Sequence[BgpCandidate]) -> bool:
    ranks = [(-each.path.weight, -each.path.local_preference, len(each.path.as_path)) for each in found]
    if any(rank < hope[:3] for rank in ranks):
        return True
    level = [each for each, rank in zip(found, ranks, strict=True) if rank == hope[:3]]
    unbeaten = [each for each in level if not (each.is_internal or each.path.origin or each.path.metric)]
    ids = sorted(each.router_id for each in unbeaten if not each.igp_metric)
    # It takes two: one to win, and one to show the tie. And a loser can still put out a winner by its MED.
    return len(ids) > 1 and ids[1] < hope.router_id and all(each.router_id >= ids[0] for each in level)
