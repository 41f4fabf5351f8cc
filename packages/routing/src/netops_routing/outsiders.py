"""What a change does to BGP neighbours outside the snapshot, whose routes no path shows."""

from collections.abc import Iterable, Iterator, Sequence

from netops_routing.addresses import Prefix
from netops_routing.bgp.exchange import originates_default, refusal_of_any_path
from netops_routing.bgp.sessions import BgpPeer
from netops_routing.differences import gist
from netops_routing.model.route_maps import list_condition
from netops_routing.model.router import Vrf
from netops_routing.ribs import Ribs
from netops_routing.routes import BgpPath, Caveat
from netops_text.plain import some_of

_LISTS = {
    "prefix-list": ("ip", "ipv6"),
    "distribute-list": ("acl", "ipv6 acl"),
    "filter-list": ("as-path",) * 2,
}
_AGREED = ("remote-as", "password", "update-source", "passive", "maximum-prefix")


class Outsiders:
    """Those with which a session can be up."""

    def __init__(self, ribs: Ribs, vrfs: Iterable[Vrf]) -> None:
        self._ribs = ribs
        self.peers = {
            (vrf.name, peer.key): peer
            for vrf in vrfs
            for peer in ribs.bgp.outsiders(vrf)
            if ribs.bgp.can_reach(peer) and not ribs.bgp.is_filtered_out(peer)
        }

    def announces(self, peer: BgpPeer, prefix: Prefix) -> bool:
        vrf, policy = peer.vrf, peer.get(prefix.family, "policy out")
        if refusal_of_any_path(peer, "out", peer.kind, prefix):
            return False
        if (path := self._ribs.entry(vrf.name, prefix).bgp) is None or originates_default(peer, prefix):
            return originates_default(peer, prefix)
        if not policy and "bgp" not in path.protocols and vrf.config.dialect.exports_its_table:
            return False
        return isinstance(self._ribs.apply(vrf, policy, prefix, path, peer.address, is_export=True), BgpPath)


def lost_neighbours(old: Outsiders, new: Outsiders, inside: set[int]) -> list[str]:
    """The other ASes that are left with no session. `inside` are the addresses that the snapshot now has."""
    left = {peer.settings.value("remote-as") for peer in new.peers.values()}
    return [
        f"{name} to {peer}: the last BGP session with AS {asn} ends ({peer.source})"
        for (name, key), peer in old.peers.items()
        if (asn := peer.settings.value("remote-as")) not in left and peer.kind == "ebgp" and key not in inside
    ]


def doubts_at_the_edge(old: Outsiders, new: Outsiders, prefixes: Sequence[Prefix]) -> Iterator[Caveat]:
    for key, was in old.peers.items():
        name, who = was.vrf.config.name, f"{was}, which is outside the snapshot"
        if (now := new.peers.get(key)) is None:
            yield Caveat(name, f"the change ends its BGP session with {who}", was.source)
        elif _terms(was) != _terms(now):
            yield Caveat(name, f"the change alters its BGP session or filters with {who}", now.source)
        elif gone := [
            str(each) for each in prefixes if old.announces(was, each) and not new.announces(now, each)
        ]:
            yield Caveat(name, f"it no longer announces {some_of(gone, 3)} to {who}", now.source)


def _terms(peer: BgpPeer) -> object:
    """What both ends must agree on, and which routes may pass."""
    config, found = peer.vrf.config, [peer.asn, *map(peer.settings.value, _AGREED)]
    for family, way in ((family, way) for family in (4, 6) if peer.carries(family) for way in ("in", "out")):
        policy = peer.get(family, f"policy {way}")
        lists = [
            list_condition(config.lists, config.dialect, kinds[family == 6], name)
            for word, kinds in _LISTS.items()
            if (name := peer.get(family, f"{word} {way}"))
        ]
        found.append((family, bool(policy), gist(config, (policy and config.policy(policy), lists))))
    return found
