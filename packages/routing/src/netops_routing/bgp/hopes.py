"""The best that a neighbour could offer. One that cannot win is not asked, and so nor are those behind it."""

from collections.abc import Sequence

from netops_routing.addresses import Prefix
from netops_routing.bgp.best_path import BgpCandidate, path_limit
from netops_routing.bgp.sessions import BgpPeer
from netops_routing.bgp.spread import Spread
from netops_routing.model.protocols import Bgp
from netops_routing.model.router import Vrf
from netops_routing.outline import Speaker
from netops_routing.policy import highest_set

Hope = tuple[int, int, int, int]
"""Weight, local preference, length and router id. The lower the better, so the first two are negated.

The id is -1 if the choice cannot be left to it.
"""


class Hopes:
    """Of one VRF, for one prefix."""

    def __init__(self, vrf: Vrf, bgp: Bgp, prefix: Prefix, spread: Spread) -> None:
        self._config, self._prefix, self._family, self._spread = vrf.config, prefix, prefix.family, spread
        self._announcing, family = spread.announcing(prefix), prefix.family
        self._usual = bgp.settings.value("local-preference", 100)
        self._ignores_length = bgp.settings.value("ignore")
        self._is_single = path_limit(vrf, bgp, family, is_internal=False) == 1 and not bgp.settings.value(
            "missing-as-worst"
        )

    def of(self, peer: BgpPeer, name: str, sender: Speaker) -> Hope | None:
        """None if the session does not carry the family."""
        if self._family not in peer.at_best:
            peer.at_best[self._family] = self._at_best(peer)
        if (best := peer.at_best[self._family]) is None:
            return None
        if peer.kind != "ebgp":
            return best[0], -(2**32), 0, -1
        if self._ignores_length:
            return *best, -1, -1
        is_near = sender.asn in self._announcing and not self._spread.is_cut_off_in_its_as(name, self._prefix)
        length = 1 if sender.may_shorten_paths or is_near else 2
        return *best, length, sender.router_id or -1 if self._is_single else -1

    def _at_best(self, peer: BgpPeer) -> tuple[int, int] | None:
        if not peer.carries(self._family):
            return None
        weight, preference = peer.get(self._family, "weight", 0), self._usual
        if name := peer.get(self._family, "policy in"):
            weight = highest_set(self._config, name, "weight", weight)
            preference = highest_set(self._config, name, "local_preference", preference)
        return -weight, -preference


def is_hopeless(hope: Hope, found: Sequence[BgpCandidate]) -> bool:
    ranks = [(-each.path.weight, -each.path.local_preference, len(each.path.as_path)) for each in found]
    if any(rank < hope[:3] for rank in ranks):
        return True
    level = [each for each, rank in zip(found, ranks, strict=True) if rank == hope[:3]]
    unbeaten = [each for each in level if not (each.is_internal or each.path.origin or each.path.metric)]
    ids = sorted(each.router_id for each in unbeaten if not each.igp_metric)
    # It takes two: one to win, and one to show the tie.
    if len(ids) < 2 or ids[1] >= hope[3]:
        return False
    # A loser can still put out a winner by its MED, unless one of its AS that has none already does.
    settled = {each.neighbour_as for each in unbeaten}
    return all(
        each.router_id >= ids[0] or (each.path.metric and each.neighbour_as in settled) for each in level
    )
