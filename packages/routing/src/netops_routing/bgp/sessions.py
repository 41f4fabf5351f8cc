"""BGP neighbours, and which two of them make a session."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from netops_routing.addresses import Prefix, address_text, family_of
from netops_routing.keys import keys_may_match
from netops_routing.links import Links
from netops_routing.loaded import Snapshot
from netops_routing.model.protocols import Bgp, LocalAs, NeighborKey
from netops_routing.model.router import PortAddress, PortConfig, Vrf
from netops_routing.model.settings import Source, Statements
from netops_routing.routes import Learnt, Refusal

_DEEPEST_TEMPLATE = 8


def inherited(vrf: Vrf, bgp: Bgp, key: NeighborKey, depth: int = 0) -> tuple[Statements, list[NeighborKey]]:
    """A neighbour's settings over those of its groups and templates, and the names of them all."""
    shared = vrf.config.main.bgp or bgp
    own = bgp.neighbors[key] if key in bgp.neighbors else shared.neighbors.get(key, Statements())
    if not ("peer-group" in own or "inherits" in own) or depth > _DEEPEST_TEMPLATE:
        return own, [key]
    merged, keys = Statements(), [key]
    groups = [(None, own.value("peer-group"))] if "peer-group" in own else []
    for family, name in (*groups, *own.value("inherits", ())):
        found, more = inherited(vrf, bgp, name, depth + 1)
        merged.update({word: each for word, each in found.items() if family is None or word[0] == family})
        keys += more
    merged.update(own)
    return merged, keys


class BgpPeer:
    """One router's settings for one neighbour."""

    __slots__ = ("_facing", "asn", "at_best", "bgp", "key", "keys", "kind", "settings", "vrf")

    def __init__(self, vrf: Vrf, bgp: Bgp, key: int | str, listening: Prefix | None = None) -> None:
        self.vrf, self.bgp, self.key = vrf, bgp, key
        self._facing: tuple[PortConfig, PortAddress] | None = None
        self.at_best: dict[int, tuple[int, int] | None] = {}
        """Kept between questions, by family: the weight and preference of a `Hope`."""
        self.settings, self.keys = inherited(vrf, bgp, listening or key)
        remote, local = self.settings.value("remote-as"), self.settings.value("local-as")
        self.asn: int = local.asn if local else bgp.asn
        """The AS that the neighbour sees."""
        is_member = ("member", remote) in bgp.settings
        self.kind = "ibgp" if remote in ("internal", self.asn) else "confederation" if is_member else "ebgp"
        if self.kind == "ebgp" and not local:
            self.asn = bgp.settings.value("confederation", bgp.asn)

    def __str__(self) -> str:
        return address_text(self.key) if isinstance(self.key, int) else self.key

    def get(self, family: int, word: str, default: Any = None) -> Any:
        found = self.settings.get((family, word))
        return found[0] if found else default

    @property
    def address(self) -> int | None:
        return self.key if isinstance(self.key, int) else None

    @property
    def source(self) -> Source:
        return next((source for _, source in self.bgp.neighbors[self.keys[0]].values()), self.bgp.source)

    @property
    def local_as(self) -> LocalAs | None:
        found: LocalAs | None = self.settings.value("local-as")
        return found if found and found.asn != self.bgp.asn else None

    def expects(self, asn: int) -> bool:
        remote = self.settings.value("remote-as")
        return remote in (asn, "any", "internal" if asn == self.asn else "external")

    def carries(self, family: int) -> bool:
        if (stated := self.get(family, "activate")) is not None:
            return bool(stated)
        dialect = self.vrf.config.dialect
        is_own = family == (family_of(self.key) if isinstance(self.key, int) else 4)
        if dialect.activates == "own family" and dialect.exports_its_table:
            return is_own
        by_default = self.bgp.settings.value(f"ipv{family}-unicast", family == 4)
        return bool(by_default) and (
            dialect.activates == "ipv4" or (dialect.activates == "own family" and is_own)
        )

    @property
    def is_shut(self) -> bool:
        return bool(self.settings.value("shutdown") or self.bgp.settings.value("shutdown"))

    @property
    def is_multihop(self) -> bool:
        is_unchecked = "disable-connected-check" in self.settings or self.bgp.settings.value(
            "disable-ebgp-connected-route-check"
        )
        return bool(self.kind == "ibgp" or is_unchecked or self.settings.value("hops", 1) > 1)

    def facing(self) -> tuple[PortConfig, PortAddress | None] | None:
        """The port on whose link the neighbour is."""
        if isinstance(self.key, str):
            return (port, None) if (port := self.vrf.config.ports.get(self.key)) else None
        if self._facing is None:
            self._facing = next((each for each in self.vrf.facing(self.key) if not each[0].is_loopback), None)
        return self._facing

    def stated_address(self) -> int | None:
        stated = self.settings.value("update-source")
        if isinstance(stated, str) and isinstance(self.key, int):
            port = self.vrf.config.ports.get(stated)
            address = self.vrf.address_on(port, family_of(self.key)) if port else None
            return address.ip if address else -1
        return stated if isinstance(stated, int) else None

    def may_call_from(self, ip: int) -> bool:
        if (stated := self.stated_address()) is not None:
            return stated == ip
        port, facing = self.vrf.port_with(ip), self.facing()
        return port is facing[0] if facing else bool(port and not port.is_loopback)

    def learnt_from(self, sender: str, router_id: int, remote_as: int, family: int) -> Learnt:
        hides = bool(self.local_as and self.local_as.no_prepend)
        is_client = bool(self.get(family, "route-reflector-client"))
        kind = "ibgp" if remote_as == self.asn else self.kind
        return Learnt(
            sender, kind, router_id, self.address or 0, remote_as, self.asn, hides, is_client, self.source
        )


@dataclass(frozen=True, eq=False)
class BgpSession:
    """As the router that receives sees it."""

    near: BgpPeer
    far: BgpPeer
    port: PortConfig | None
    """The receiver's, if the two addresses share a link."""
    kind: str


def peers_of(vrf: Vrf, snapshot: Snapshot) -> Iterator[BgpPeer]:
    if (bgp := vrf.bgp) is None:
        return
    for key, own in bgp.neighbors.items():
        if isinstance(key, Prefix):
            callers = (
                ip
                for ip in snapshot.addresses_inside(key)
                if ip not in bgp.neighbors and not vrf.port_with(ip)
            )
            yield from (BgpPeer(vrf, bgp, ip, key) for ip in callers)
        elif isinstance(key, int) or "interface" in own:
            yield BgpPeer(vrf, bgp, key)


class Neighbours(NamedTuple):
    inside: list[tuple[BgpPeer, str]]
    """Each with a VRF of the snapshot that may answer it."""
    outside: list[BgpPeer]


def neighbours_of(vrf: Vrf, snapshot: Snapshot, links: Links) -> Neighbours:
    """Kept between questions if addresses alone tell who they are, since a change may move a link."""
    found: Neighbours | None = snapshot.neighbours.get(vrf)
    if found is None:
        found, by_address = Neighbours([], []), True
        for peer in peers_of(vrf, snapshot):
            owners = snapshot.owners(peer.key) if isinstance(peer.key, int) else None
            if owners and len(owners) == 1 and owners[0] != vrf.name:
                found.inside.append((peer, owners[0]))
                continue
            by_address &= owners is not None and len(owners) < 2
            if senders := possible_senders(peer, snapshot, links):
                found.inside.extend((peer, sender) for sender in senders)
            elif not peer.is_shut and "remote-as" in peer.settings:
                found.outside.append(peer)
        if by_address:
            snapshot.neighbours[vrf] = found
    return found


def possible_senders(peer: BgpPeer, snapshot: Snapshot, links: Links) -> list[str]:
    if isinstance(peer.key, int):
        owners = [name for name in snapshot.owners(peer.key) if name != peer.vrf.name]
        facing = peer.facing() if len(owners) > 1 else None  # several VRFs may use one address
        near = {far.vrf.name for far in links.attached(peer.vrf, facing[0])} if facing else ()
        return [name for name in owners if name in near] or owners
    facing = peer.facing()
    return [far.vrf.name for far in links.attached(peer.vrf, facing[0])] if facing else []


def session_of(near: BgpPeer, sender: str, snapshot: Snapshot, links: Links) -> BgpSession | Refusal:
    """By the two configurations alone. Whether the two can reach each other is asked later."""
    own, other = snapshot.outline(near.vrf.name), snapshot.outline(sender)
    if own.typed or other.typed or isinstance(near.key, str):
        return _pair_up(near, snapshot.vrf(sender), links)
    if (key := (near.vrf.table, near.key, sender)) not in own.sessions:
        own.sessions[key] = _pair_up(near, snapshot.vrf(sender), links)
    found: BgpSession | Refusal = own.sessions[key]
    return found


def _pair_up(near: BgpPeer, other: Vrf, links: Links) -> BgpSession | Refusal:
    here, there, facing = near.vrf.name, other.name, near.facing()
    far = answering(near, other, links)
    if far is None:
        return Refusal(f"{there} has no neighbour that matches {here}'s neighbour {near}", near.source)
    for own, partner in ((near, far), (far, near)):
        name, settings = own.vrf.name, own.settings
        if not own.expects(partner.asn):
            expected = settings.value("remote-as", "none")
            return Refusal(
                f"{name} expects AS {expected}, and {partner.vrf.name} is AS {partner.asn}", own.source
            )
        if own.is_shut:
            holder = settings if settings.value("shutdown") else own.bgp.settings
            return Refusal(f"{name} has shut the session down", holder.source("shutdown"))
        if not (own.asn == partner.asn or own.facing() or own.is_multihop):
            return Refusal(f"{name} shares no link with {own}, and has no ebgp-multihop for it", own.source)
    if "passive" in near.settings and "passive" in far.settings:
        return Refusal(f"both {here} and {there} are passive", near.settings.source("passive"))
    if not keys_may_match(near.settings.value("password"), far.settings.value("password")):
        return Refusal(f"{here} and {there} have different passwords for the session", near.source)
    kind = "ibgp" if near.asn == far.asn else near.kind
    return BgpSession(near, far, facing[0] if facing and far.facing() else None, kind)


def answering(near: BgpPeer, other: Vrf, links: Links) -> BgpPeer | None:
    """The other router's settings for the same session."""
    bgp, facing = other.bgp, near.facing()
    if bgp is None:
        return None
    if isinstance(near.key, str):
        ports = (
            (far.port.name for far in links.attached(near.vrf, facing[0]) if far.vrf is other)
            if facing
            else ()
        )
        return next((BgpPeer(other, bgp, name) for name in ports if name in bgp.neighbors), None)
    if other.port_with(near.key) is None:
        return None
    likely = near.stated_address() or (facing[1].ip if facing and facing[1] else None)
    for key in [likely] if likely in bgp.neighbors else bgp.neighbors:
        if isinstance(key, Prefix) and likely and key.holds(likely):
            return BgpPeer(other, bgp, likely, key)
        if isinstance(key, int) and near.vrf.port_with(key):
            far = BgpPeer(other, bgp, key)
            is_called = near.may_call_from(key) or far.may_call_from(near.key)
            if (
                is_called
                and near.stated_address() in (None, key)
                and far.stated_address() in (None, near.key)
            ):
                return far
    return None
