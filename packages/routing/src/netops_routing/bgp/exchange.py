"""What becomes of a BGP path between two routers."""

from netops_routing.addresses import Prefix, family_of
from netops_routing.bgp.sessions import BgpPeer, BgpSession
from netops_routing.policy import certain_refusal, kind_of_community, list_permits
from netops_routing.rib_view import RibView
from netops_routing.routes import AsPath, BgpPath, Learnt, Refusal

_LISTS = {"prefix-list": "prefix list", "distribute-list": "access list", "filter-list": "AS path list"}
_STAYS = {
    "ibgp": {"no-advertise"},
    "confederation": {"no-advertise", "local-as"},
    "ebgp": {"no-advertise", "local-as", "no-export"},
}
_FROM_BGP = {kind: frozenset({"bgp", "ebgp" if kind == "ebgp" else "ibgp"}) for kind in _STAYS}


def refusal_of_any_path(peer: BgpPeer, way: str, kind: str, prefix: Prefix) -> Refusal | None:
    """At one end of a session of some kind."""
    vrf, family, dialect = peer.vrf, prefix.family, peer.vrf.config.dialect
    if not peer.carries(family):
        return Refusal(f"{vrf.name} has not activated {peer} for IPv{family}", peer.source)
    if way == "out" and originates_default(peer, prefix):
        return None
    for word in ("prefix-list", "distribute-list"):
        if refusal := _list_refusal(peer, word, way, prefix):
            return refusal
    if name := peer.get(family, f"policy {way}"):
        return certain_refusal(vrf, name, prefix, peer.address)
    needs_policy = kind == "ebgp" and peer.bgp.settings.value(
        "ebgp-requires-policy", dialect.ebgp_needs_policy
    )
    if needs_policy and not any(peer.get(family, f"{word} {way}") for word in _LISTS):
        return Refusal(
            f"{vrf.name} has no {way}bound policy for {peer}, which {dialect.name} requires", peer.source
        )
    return None


def _list_refusal(peer: BgpPeer, word: str, way: str, prefix: Prefix, *path: BgpPath) -> Refusal | None:
    found = peer.settings.get((prefix.family, f"{word} {way}"))
    if found and not list_permits(peer.vrf, word, found[0], prefix, *path):
        return Refusal(f"{peer.vrf.name}'s {_LISTS[word]} {found[0]} does not permit it", found[1])
    return None


def originates_default(peer: BgpPeer, prefix: Prefix) -> bool:
    return not prefix.length and bool(peer.get(prefix.family, "default-originate"))


def default_path(ribs: RibView, session: BgpSession, prefix: Prefix) -> BgpPath | Refusal:
    """With a policy, it is sent only while that accepts some route of the table, and with what that sets."""
    far, vrf = session.far, session.far.vrf
    options, source = far.settings[prefix.family, "default-originate"]
    path = BgpPath(source, local_preference=far.bgp.settings.value("local-preference", 100))
    if name := options.policy:
        possible = (
            each
            for each in (prefix, *ribs.snapshot.inside(prefix))
            if not certain_refusal(vrf, name, each, far.address)
        )
        held = (each for each in possible if "always" in options.words or ribs.route(vrf, each))
        mapped = (ribs.apply(vrf, name, each, path, far.address) for each in held)
        if (found := next((each for each in mapped if isinstance(each, BgpPath)), None)) is None:
            return Refusal(f"{vrf.name} has no route that its condition for a default route accepts", source)
        path = found
    return path if session.kind == "ibgp" else _for_another_as(session, prefix.family, path, None)


def sent(ribs: RibView, session: BgpSession, prefix: Prefix, best: BgpPath) -> BgpPath | Refusal:
    peer, vrf, family, learnt = session.far, session.far.vrf, prefix.family, best.learnt
    dialect, settings = vrf.config.dialect, peer.bgp.settings
    is_reflected = bool(learnt and learnt.kind == session.kind == "ibgp" and not best.leaked_from)
    if refusal := _withheld(session, prefix, best, is_reflected=is_reflected):
        return refusal
    keeps_med = session.kind != "ebgp" or not learnt
    path = best._replace(sources=(), metric=best.metric if keeps_med else None, discards=False)
    mapped = ribs.apply(vrf, peer.get(family, "policy out"), prefix, path, peer.address, is_export=True)
    if isinstance(mapped, Refusal):
        return mapped
    if not is_reflected or settings.value("allow-outbound-policy", dialect.rewrites_reflected):
        path = mapped
    if path.communities:
        usual = session.kind in dialect.sends_communities
        kept = (
            each for each in path.communities if peer.get(family, f"send {kind_of_community(each)}", usual)
        )
        path = path._replace(communities=frozenset(kept))
    if learnt and is_reflected:
        originator = learnt.router_id if path.originator is None else path.originator
        path = path._replace(originator=originator, clusters=(_cluster(peer), *path.clusters))
    if any(
        kind == "next_hop" for kind, _ in mapped.sources
    ):  # the peer's address, to the peer, is the sender's
        next_hop = None if mapped.next_hop == peer.address else mapped.next_hop
    else:
        next_hop = (
            path.next_hop if _keeps_next_hop(session, family, path, is_reflected=is_reflected) else None
        )
    path = path if next_hop == path.next_hop else path._replace(next_hop=next_hop)
    if session.kind == "ibgp":
        return path
    if not (added := len(path.as_path) - len(best.as_path) if dialect.prepends_in_front else 0):
        return _for_another_as(session, family, path, learnt)
    leaving = _for_another_as(session, family, path._replace(as_path=path.as_path[added:]), learnt)
    return leaving._replace(as_path=path.as_path[:added] + leaving.as_path)


def _withheld(session: BgpSession, prefix: Prefix, best: BgpPath, *, is_reflected: bool) -> Refusal | None:
    peer, name, family, learnt = session.far, session.far.vrf.name, prefix.family, best.learnt
    dialect = peer.vrf.config.dialect
    if learnt and is_reflected:
        clients = [learnt.is_client, peer.get(family, "route-reflector-client", False)]
        if not any(clients) or (all(clients) and not peer.bgp.settings.value("reflection", True)):
            return Refusal(f"{name} learnt it by iBGP, and does not reflect it", peer.source)
    if held := _STAYS[session.kind] & best.communities:
        return Refusal(f"it has the community {min(held)} at {name}")
    if session.kind == "ebgp" and best.as_path[:1] == (session.near.asn,):
        checks = peer.get(
            family,
            "peer-as check",
            peer.bgp.settings.value((family, "peer-as check"), dialect.checks_peer_as),
        )
        if checks and not peer.get(family, "as-override"):
            return Refusal(f"{name} does not send a route back to AS {session.near.asn}", peer.source)
    if "bgp" not in best.protocols and dialect.exports_its_table and not peer.get(family, "policy out"):
        return Refusal(f"{name} has no export policy for {peer}, and so sends only BGP's routes", peer.source)
    return _list_refusal(peer, "filter-list", "out", prefix, best)


def _keeps_next_hop(session: BgpSession, family: int, path: BgpPath, *, is_reflected: bool) -> bool:
    peer = session.far
    if peer.get(family, "next-hop-self") in (("all",) if is_reflected else ("all", "external")):
        return False
    if session.kind != "ebgp" or peer.get(family, "next-hop-unchanged"):
        return True
    facing = peer.facing()  # on a shared subnet, the receiver is sent straight to the next hop
    return bool(
        family == 4 and path.next_hop and facing and facing[1] and facing[1].subnet.holds(path.next_hop)
    )


def _is_private(asn: int | frozenset[int]) -> bool:
    return isinstance(asn, int) and (64512 <= asn <= 65534 or asn >= 4_200_000_000)


def _for_another_as(session: BgpSession, family: int, path: BgpPath, learnt: Learnt | None) -> BgpPath:
    peer, as_path = session.far, path.as_path
    if session.kind == "confederation":
        return path._replace(members=(peer.asn, *path.members), originator=None, clusters=())
    if peer.get(family, "as-override"):
        as_path = tuple(peer.asn if each == session.near.asn else each for each in as_path)
    if (removes := peer.get(family, "remove-private")) and (
        removes != "only" or all(map(_is_private, as_path))
    ):
        replaced = (peer.asn if _is_private(each) else each for each in as_path)
        as_path = tuple(
            replaced if removes == "replace" else (each for each in as_path if not _is_private(each))
        )
    return path._replace(
        as_path=(*_own_numbers(peer, learnt), *as_path),
        members=(),
        originator=None,
        clusters=(),
        sources=tuple(each for each in path.sources if each[0] != "local_preference"),
    )


def _own_numbers(peer: BgpPeer, learnt: Learnt | None) -> AsPath:
    real, local = peer.bgp.settings.value("confederation", peer.bgp.asn), peer.local_as
    shows_real = bool(local and not local.replace_as)
    if not peer.vrf.config.dialect.local_as_is_a_border:
        return (peer.asn, real) if shows_real else (peer.asn,)
    if learnt is None or learnt.local_as == peer.asn:
        return (peer.asn,)
    came_by = () if learnt.hides_local_as or learnt.local_as in (real, peer.bgp.asn) else (learnt.local_as,)
    return peer.asn, *[real] * shows_real, *came_by


def received(
    ribs: RibView, peer: BgpPeer, learnt: Learnt, prefix: Prefix, path: BgpPath
) -> BgpPath | Refusal:
    vrf, family, local = peer.vrf, prefix.family, peer.local_as
    if refusal := _loop(peer, learnt, family, path) or _list_refusal(peer, "filter-list", "in", prefix, path):
        return refusal
    address = peer.key if isinstance(peer.key, int) and family_of(peer.key) == family else None
    sources = tuple(each for each in path.sources if each[0] != "weight")
    if (family, "weight") in peer.settings:
        sources += (("weight", peer.settings.source((family, "weight"))),)
    prepends = (
        local and learnt.kind == "ebgp" and not (local.no_prepend or vrf.config.dialect.local_as_is_a_border)
    )
    usual = peer.settings.value("local-preference", peer.bgp.settings.value("local-preference", 100))
    path = path._replace(
        learnt=learnt,
        as_path=(peer.asn, *path.as_path) if prepends else path.as_path,
        weight=peer.get(family, "weight", 0),
        local_preference=usual if learnt.kind == "ebgp" else path.local_preference,
        next_hop=address if path.next_hop is None else path.next_hop,
        tag=0,
        is_aggregate=False,
        sources=sources,
        protocols=_FROM_BGP[learnt.kind],
        ports=frozenset(),
        distance=peer.settings.value("distance"),
        leaked_from=None,
    )
    taken = ribs.apply(vrf, peer.get(family, "policy in"), prefix, path, peer.address)
    if isinstance(taken, BgpPath) and path.next_hop and taken.next_hop is None:
        return Refusal(f"{vrf.name}'s import policy makes the router its own next hop", peer.source)
    return taken


def _loop(peer: BgpPeer, learnt: Learnt, family: int, path: BgpPath) -> Refusal | None:
    vrf, bgp = peer.vrf, peer.bgp
    allowed = peer.get(family, "allowas-in", bgp.settings.value("allowas-in", 0))
    for asn in {bgp.settings.value("confederation", bgp.asn), peer.asn}:
        in_a_set = sum(asn in each for each in path.as_path if not isinstance(each, int))
        if path.as_path.count(asn) + path.members.count(asn) + in_a_set > allowed:
            if in_a_set:
                why = f"{vrf.name} takes it for a loop, since as-set has put its own AS {asn} into the aggregate's path"
                return Refusal(why, path.origin_source)
            return Refusal(f"{vrf.name} takes it for a loop, since its own AS {asn} is in the path")
    if learnt.kind == "ibgp" and (path.originator == vrf.bgp_id or _cluster(peer) in path.clusters):
        return Refusal(f"{vrf.name} finds its own router id or cluster id in it")
    if path.next_hop is not None and vrf.port_with(path.next_hop):
        return Refusal(f"its next hop is {vrf.name}'s own address")
    return None


def _cluster(peer: BgpPeer) -> int:
    return int(peer.bgp.settings.value("cluster-id", peer.vrf.bgp_id))
