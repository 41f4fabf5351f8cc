"""The paths that one router has for one prefix: its own, and its neighbours'."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

from netops_routing.addresses import Prefix, address_text, prefix_of
from netops_routing.bgp.best_path import BgpCandidate
from netops_routing.bgp.exchange import default_path, originates_default, received, refusal_of_any_path, sent
from netops_routing.bgp.hopes import Hope, Hopes, is_hopeless
from netops_routing.bgp.origination import Origination
from netops_routing.bgp.sessions import BgpPeer, BgpSession, Neighbours, answering, neighbours_of, session_of
from netops_routing.bgp.spread import Spread
from netops_routing.leaks import leaked
from netops_routing.model.protocols import Bgp
from netops_routing.model.router import PortConfig, Vrf
from netops_routing.packets import SamplePacket, drop_on_arrival
from netops_routing.rib_view import RibView
from netops_routing.routes import BgpPath, Caveat, Learnt, Refusal, RibHop, RibRoute, shut_port

# With more neighbours than this, those that cannot win are not asked.
ASK_ALL_UP_TO = 8
_TCP, _BGP_PORT = 6, 179


@dataclass(slots=True)
class _Feed:
    """One prefix over one session: what the sender last offered, and what the receiver made of it."""

    session: BgpSession
    learnt: Learnt
    offered: tuple[BgpPath, ...] = ()
    paths: Sequence[BgpPath | Refusal] = ()


class BgpPaths:
    def __init__(self, ribs: RibView, likely: Sequence[Prefix], *, ignore_as_set: bool) -> None:
        self._ribs, self._snapshot, self._links = ribs, ribs.snapshot, ribs.links
        self.spread = Spread(ribs.snapshot)
        self.own = Origination(ribs, self.spread, likely, ignore_as_set=ignore_as_set)
        self._neighbours: dict[Vrf, Neighbours] = {}
        self._sessions: dict[tuple[BgpPeer, str], BgpSession | Refusal] = {}
        self._asked: dict[tuple[Vrf, Prefix], list[tuple[Hope, BgpPeer, str]]] = {}
        self._feeds: dict[tuple[BgpPeer, str, Prefix], _Feed | Refusal] = {}

    def _around(self, vrf: Vrf) -> Neighbours:
        if vrf not in self._neighbours:
            self._neighbours[vrf] = neighbours_of(vrf, self._snapshot, self._links)
        return self._neighbours[vrf]

    def neighbours(self, vrf: Vrf) -> list[tuple[BgpPeer, str]]:
        return self._around(vrf).inside

    def outsiders(self, vrf: Vrf) -> list[BgpPeer]:
        """Its neighbours that are not in the snapshot."""
        return self._around(vrf).outside

    def can_reach(self, outsider: BgpPeer) -> bool:
        if facing := outsider.facing():
            return self._links.is_up(outsider.vrf, facing[0])
        route = outsider.address and self._ribs.route_to(outsider.vrf, prefix_of(outsider.address))
        return bool(outsider.is_multihop and route and route.hops)

    def session(self, peer: BgpPeer, sender: str) -> BgpSession | Refusal:
        if (peer, sender) not in self._sessions:
            self._sessions[peer, sender] = session_of(peer, sender, self._snapshot, self._links)
        return self._sessions[peer, sender]

    def is_up(self, session: BgpSession) -> bool:
        return bool(self._ribs.solver.get(self._is_up, session))

    def candidates(
        self, vrf: Vrf, bgp: Bgp, prefix: Prefix, igp: RibRoute | None, also_in: Sequence[str]
    ) -> list[BgpCandidate]:
        """`igp` is its best route from anything but BGP."""
        if not self.spread.may_hold(vrf.name, prefix):
            return []
        self._ribs.doubt_all(vrf, "bgp")
        own, dialect = self.own.path(vrf, bgp, prefix, igp, also_in), vrf.config.dialect
        found = [BgpCandidate(own)] if isinstance(own, BgpPath) else []
        if len(vrf.config.vrfs) > 1:
            others = leaked(self._ribs, vrf, prefix, through_bgp=True)
            found += (BgpCandidate(path, route.hops, leaked=route) for route, path in others)
        if self._snapshot.external:
            found += self._from_outside(vrf, prefix, igp)
        # In FRR, paths that lost still shape an aggregate.
        needs_all = dialect.is_frr and any(each.covers(prefix) for each in bgp.aggregates)
        needs_all |= dialect.exports_its_table or "add-path" in bgp.settings
        asks_all = needs_all or len(self.neighbours(vrf)) <= ASK_ALL_UP_TO
        spare = 0 if found else 1  # one that is bound to lose shows why the winner won
        for hope, peer, sender in self._worth_asking(vrf, bgp, prefix):
            if not asks_all and is_hopeless(hope, found):
                # To show that such a one has no path takes every neighbour of its own.
                if len(found) > 1 or not spare or self.spread.is_cut_off_in_its_as(sender, prefix):
                    break
                spare -= 1
            found += (
                each for each in self.offers(peer, sender, prefix, igp) if isinstance(each, BgpCandidate)
            )
        return found

    def _from_outside(self, vrf: Vrf, prefix: Prefix, igp: RibRoute | None) -> Iterator[BgpCandidate]:
        assert self._snapshot.external
        for peer in self.outsiders(vrf):
            remote = peer.settings.value("remote-as")
            paths = self._snapshot.external.paths(vrf.config.name, str(peer), remote, prefix, peer.kind)
            if not paths or refusal_of_any_path(peer, "in", peer.kind, prefix) or not self.can_reach(peer):
                continue
            facing, asn = peer.facing(), remote if isinstance(remote, int) else 0
            learnt = peer.learnt_from(str(peer), peer.address or 0, asn, prefix.family)
            for path in paths:
                if isinstance(taken := received(self._ribs, peer, learnt, prefix, path), BgpPath):
                    offer = self._with_hops(peer, facing[0] if facing else None, None, prefix, taken, igp)
                    yield from [offer] if isinstance(offer, BgpCandidate) else []

    def _worth_asking(self, vrf: Vrf, bgp: Bgp, prefix: Prefix) -> list[tuple[Hope, BgpPeer, str]]:
        """The most promising first."""
        if (vrf, prefix) not in self._asked:
            speaker, reach = self._snapshot.speaker, self.spread.reach(prefix)
            hopes = Hopes(vrf, bgp, prefix, self.spread)
            found = [
                (hope, peer, sender)
                for peer, sender in self.neighbours(vrf)
                if (sender in reach.senders if reach else not speaker(sender).hides(prefix))
                and (hope := hopes.of(peer, sender, speaker(sender)))
            ]
            self._asked[vrf, prefix] = sorted(found, key=itemgetter(0))
        return self._asked[vrf, prefix]

    def offers(
        self, peer: BgpPeer, sender: str, prefix: Prefix, igp: RibRoute | None
    ) -> list[BgpCandidate | Refusal]:
        """None at all if the neighbour has no path."""
        feed = self._feeds.get((peer, sender, prefix)) or self._open_feed(peer, sender, prefix)
        if isinstance(feed, Refusal):
            return [feed]
        session, ribs = feed.session, self._ribs
        if originates_default(session.far, prefix):
            made = default_path(ribs, session, prefix)
            feed.paths = [
                received(ribs, peer, feed.learnt, prefix, made) if isinstance(made, BgpPath) else made
            ]
        else:
            offered = (
                ribs.solver.get(self._offered, sender, prefix, _adds_paths(session, prefix.family)) or ()
            )
            if offered is not feed.offered:
                leaving = (sent(ribs, session, prefix, each) for each in offered)
                feed.offered, feed.paths = (
                    offered,
                    [
                        received(ribs, peer, feed.learnt, prefix, each) if isinstance(each, BgpPath) else each
                        for each in leaving
                    ],
                )
        if feed.paths:
            self._doubt_settings(session.near, session.far)
        if any(isinstance(each, BgpPath) for each in feed.paths) and not self.is_up(session):
            return [self._why_down(session)]
        return [
            self._with_hops(peer, session.port, session.far, prefix, each, igp)
            if isinstance(each, BgpPath)
            else each
            for each in feed.paths
        ]

    def _offered(self, name: str, prefix: Prefix, adds_paths: bool) -> tuple[BgpPath, ...] | None:
        """A value of its own, so that neighbours are not asked again when only a reason has changed."""
        entry = self._ribs.entry(name, prefix)
        return entry.bgp and (
            entry.bgp,
            *(each for each in entry.bgp_all if adds_paths and each != entry.bgp),
        )

    def _doubt_settings(self, *peers: BgpPeer) -> None:
        for peer in peers:
            for key in peer.keys if peer.vrf.config.unmodelled else ():
                self._ribs.doubt_all(peer.vrf, ("neighbor", key))

    def _open_feed(self, peer: BgpPeer, sender: str, prefix: Prefix) -> _Feed | Refusal:
        feed: _Feed | Refusal
        self._ribs.solver.remark(self._snapshot.outline(sender).name)
        if isinstance(session := self.session(peer, sender), Refusal):
            feed = session
            self._doubt_settings(
                peer, *filter(None, [answering(peer, self._snapshot.vrf(sender), self._links)])
            )
        else:
            far, kind = session.far, session.kind
            refusal = refusal_of_any_path(far, "out", kind, prefix) or refusal_of_any_path(
                peer, "in", kind, prefix
            )
            feed = refusal or _Feed(session, peer.learnt_from(sender, far.vrf.bgp_id, far.asn, prefix.family))
        self._feeds[peer, sender, prefix] = feed
        return feed

    def _is_up(self, session: BgpSession) -> bool:
        near, far = session.near, session.far
        self._doubt_limits(session)
        if drop := self._dropped(session):
            text = f"a filter drops its BGP session with {near}, which is taken to be down"
            self._ribs.solver.remark(Caveat(near.vrf.config.name, text, drop.source))
            return False
        if session.port:
            return any(each.vrf is far.vrf for each in self._links.reachable(near.vrf, session.port))
        for own, other in ((near, far), (far, near)):
            most = 255 if session.kind == "ibgp" else own.settings.value("hops", 1)
            if not (own.address and self._ribs.reaches(own.vrf, own.address, other.vrf, most)):
                return False
        return True

    def _doubt_limits(self, session: BgpSession) -> None:
        near, remark = session.near, self._ribs.solver.remark
        limit, source = near.settings.get("maximum-prefix", (0, None))
        if 0 < limit < self._snapshot.prefix_count:
            remark(
                Caveat(
                    near.vrf.config.name,
                    f"its limit of {limit} prefixes from {near} may end the session",
                    source,
                )
            )

    def _dropped(self, session: BgpSession) -> Refusal | None:
        """By a filter, whichever end calls."""
        near, far = session.near, session.far
        first = self._drop(far, near.address, is_reply=False) or self._drop(near, far.address, is_reply=True)
        return first and (
            self._drop(near, far.address, is_reply=False) or self._drop(far, near.address, is_reply=True)
        )

    def is_filtered_out(self, outsider: BgpPeer) -> bool:
        facing = outsider.facing()
        own = outsider.stated_address() or (facing[1].ip if facing and facing[1] else None)
        return all(self._drop(outsider, own, is_reply=each) for each in (False, True))

    def _drop(self, peer: BgpPeer, own: int | None, *, is_reply: bool) -> Refusal | None:
        """Of a packet of the session, as it reaches this end by any port that leads back to its sender."""
        if not peer.vrf.config.hooks or own is None or own < 0 or peer.address is None:
            return None
        probe = SamplePacket(prefix_of(own), peer.address, _TCP, _BGP_PORT, is_reply)
        back = self._ribs.route_to(peer.vrf, prefix_of(peer.address))
        ports = sorted({hop.port for hop in back.hops}) if back else []
        drops = [drop_on_arrival(peer.vrf, port, probe) for port in ports]
        return drops[0] if drops and all(drops) else None

    def _why_down(self, session: BgpSession) -> Refusal:
        near = session.near
        if session.port and (end := self._links.shut_end(near.vrf, session.port)):
            return shut_port(end.vrf, end.port)
        if drop := self._dropped(session):
            return Refusal(f"a filter drops the BGP session of {near.vrf.name} with {near}", drop.source)
        return Refusal(f"{near.vrf.name} and its neighbour {near} cannot reach each other", near.source)

    def _with_hops(
        self,
        near: BgpPeer,
        port: PortConfig | None,
        far: BgpPeer | None,
        prefix: Prefix,
        path: BgpPath,
        igp: RibRoute | None,
    ) -> BgpCandidate | Refusal:
        if path.discards:
            return BgpCandidate(path)
        is_filtered = (prefix.family, "resolution policy") in near.vrf.settings and near.kind == "ibgp"
        if port and path.next_hop in (None, near.key) and not is_filtered:
            facing = far.facing() if far else None
            hop = RibHop(
                port.name, far.vrf.name if far else None, near.address, facing[0].name if facing else None
            )
            return BgpCandidate(path, frozenset({hop}))
        next_hop = near.address if path.next_hop is None else path.next_hop
        if next_hop is None or (found := self._ribs.resolve(near.vrf, next_hop, prefix, igp)) is None:
            shown = near if next_hop is None else address_text(next_hop)
            return Refusal(f"{near.vrf.name} has no route to its next hop {shown}", near.source)
        return BgpCandidate(path, found.hops, found.metric, found.through)


def _adds_paths(session: BgpSession, family: int) -> bool:
    near, far = session.near, session.far
    if "add-path" not in far.bgp.settings:
        return False
    takes = near.get(family, "add-path receive", near.bgp.settings.value((family, "add-path receive")))
    sends = far.get(family, "add-path send", far.bgp.settings.value((family, "add-path send")))
    return bool(sends and (near.vrf.config.dialect.receives_added_paths if takes is None else takes))
