"""Every pair of a router and a destination whose path or outcome a change alters."""

from collections.abc import Iterable, Iterator

from netops_routing.addresses import Prefix, address_text, family_of, parse_address, parse_spans, prefix_of
from netops_routing.answer import ChangedPair, ChangeReport, PairPaths
from netops_routing.caveats import left_out, listed, typed_notes, warnings_of_changes
from netops_routing.differences import edited_routers, filters_differ, has_new_refusals, unread_differences
from netops_routing.forwarding import Handling, Visit, first_visit
from netops_routing.loaded import Snapshot
from netops_routing.model.router import Vrf
from netops_routing.outline import prefixes_of
from netops_routing.outsiders import Outsiders, doubts_at_the_edge, lost_neighbours
from netops_routing.packets import SamplePacket
from netops_routing.question import ANY_PACKET, PacketOptions
from netops_routing.ribs import Ribs
from netops_routing.routes import Caveat
from netops_routing.snapshot import collector_paused
from netops_routing.unread import cannot_read
from netops_routing.walk import PacketWalk
from netops_text.plain import plural
from netops_types import UsageError

MAX_PAIRS = 1_000_000
# A default route is tried with an address that no network uses.
_ELSEWHERE = {4: parse_address("198.18.255.1"), 6: parse_address("2001:2::1")}
_REACH = {"delivered": 2, "exits": 1}
_GONE = PairPaths(outcome="no_route", paths=[])


class _Side:
    """The network before the change, or after it."""

    def __init__(self, snapshot: Snapshot, *, ignore_as_set: bool) -> None:
        self.ribs = Ribs(snapshot, ignore_as_set=ignore_as_set)
        self.vrfs = {
            vrf.name: vrf for name in snapshot.names for vrf in list(snapshot.router(name).vrfs.values())
        }
        self.known: dict[Visit, Handling] = {}
        self.caveats: dict[Caveat, None] = {}

    def follow(self, name: str, probe: SamplePacket) -> PairPaths:
        if name not in self.vrfs:
            return _GONE
        walk = PacketWalk(self.ribs, first_visit(self.ribs, self.vrfs[name], probe), self.known)
        return PairPaths(outcome=walk.outcome, paths=walk.paths)

    def next_destination(self) -> None:
        steps = self.known.values()
        remarks = self.ribs.solver.remarks_behind(key for step in steps for key in step.grounds)
        found = (*(each for step in steps for each in step.caveats), *remarks)
        self.caveats |= {each: None for each in found if isinstance(each, Caveat)}
        self.known = {}


def review(
    before: Snapshot,
    after: Snapshot,
    *,
    vrf: str | None = None,
    packet: PacketOptions = ANY_PACKET,
    ignore_as_set: bool = False,
) -> ChangeReport:
    """Raises UsageError, also where the change is to a router that cannot be read: it must not pass a gate."""
    if unread := after.changed_unread or sorted({*before.unread} ^ {*after.unread}):
        raise UsageError(f"{cannot_read(unread)}, so it cannot tell what the change does.")
    _check_size(len(before.names), before.prefix_count)
    with collector_paused():
        old, new = (_Side(each, ignore_as_set=ignore_as_set) for each in (before, after))
        everyone = new.vrfs | old.vrfs
        sources = [each for each in everyone.values() if vrf is None or (each.table or "default") == vrf]
        if not sources:
            raise UsageError(f"No router has a VRF '{vrf}'.")
        vrfs = [*old.vrfs.values(), *new.vrfs.values()]
        known = _prefixes(vrfs, after)
        destinations = dict(_destinations(known, _addresses(vrfs), packet))
        _check_size(len(sources), len(destinations))
        changed = []
        for prefix, probe in destinations.items():
            for source in sources:
                was, now = old.follow(source.name, probe), new.follow(source.name, probe)
                changed += [_pair(source, prefix, probe, was, now)] if was != now else []
            old.next_destination()
            new.next_destination()
        return _report(changed, len(sources) * len(destinations), old, new, sorted(known))


def _check_size(routers: int, prefixes: int) -> None:
    if routers * prefixes > MAX_PAIRS:
        raise UsageError(
            f"{routers:,} routers and {prefixes:,} prefixes make more than {MAX_PAIRS:,} pairs. "
            "Name a source and a destination."
        )


def _pair(source: Vrf, prefix: Prefix, probe: SamplePacket, was: PairPaths, now: PairPaths) -> ChangedPair:
    return ChangedPair(
        source=source.config.name,
        vrf=source.table or None,
        prefix=str(prefix),
        destination=address_text(probe.destination.start),
        before=was,
        after=now,
        loses_reachability=_REACH.get(now.outcome, 0) < _REACH.get(was.outcome, 0),
    )


def _prefixes(vrfs: list[Vrf], snapshot: Snapshot) -> set[Prefix]:
    known = {prefix for vrf in vrfs for prefix in prefixes_of(vrf)[0]}
    known.update(snapshot.external.prefixes if snapshot.external else ())
    for pool, _ in (each for vrf in vrfs for each in vrf.pools.values() if each[0].is_ppp):
        spans = parse_spans(f"{address_text(pool.first)}-{address_text(pool.last)}")
        start, wild = max(spans, key=lambda span: span[1])
        known.add(prefix_of(start, prefix_of(start).length - wild.bit_length()))
    return known


def _destinations(
    known: set[Prefix], owned: set[int], packet: PacketOptions
) -> Iterator[tuple[Prefix, SamplePacket]]:
    """Each prefix, with an address that no longer prefix takes."""
    families = (4, 6) if packet.source is None else (6,) if ":" in packet.source else (4,)
    for prefix in sorted(known):
        if prefix.family in families and (ip := _address_in(prefix, known, owned)) is not None:
            yield prefix, packet.probe(prefix_of(ip))


def _address_in(prefix: Prefix, known: set[Prefix], owned: set[int]) -> int | None:
    """On a LAN, a host's and not a router's."""
    ip = prefix.start + (prefix.free_bits > 1) if prefix.length else _ELSEWHERE[prefix.family]
    while ip < prefix.end and family_of(ip) == prefix.family:
        longer = (prefix_of(ip, length) for length in range(prefix.length + 1, prefix_of(ip).length + 1))
        if taken := next((each for each in longer if each in known), None):
            ip = taken.end
        elif ip in owned and prefix.free_bits > 2:
            ip += 1
        else:
            return ip
    return None


def _report(
    changed: list[ChangedPair], compared: int, old: _Side, new: _Side, prefixes: list[Prefix]
) -> ChangeReport:
    before, after = old.ribs.snapshot, new.ribs.snapshot
    edited = list(edited_routers(before, after))
    # A filter that may drop a packet both before and after may now drop more.
    refiltered = {now.name for was, now in edited if filters_differ(was, now)}
    seen = {each[:2] for each in old.caveats if not (each.router in refiltered and "may drop" in each.text)}
    edges = [Outsiders(side.ribs, side.vrfs.values()) for side in (old, new)]
    fresh = [
        *typed_notes(after),
        *(each for pair in edited for each in unread_differences(*pair)),
        *(each for each in new.caveats if each[:2] not in seen),
        *doubts_at_the_edge(edges[0], edges[1], prefixes),
    ]
    doubts = listed(each for each in fresh if not each.is_warning)
    warnings = [*warnings_of_changes(after), *(each.text for each in fresh if each.is_warning)]
    if new.ribs.solver.unsettled:
        warnings.append("After the change, some routes never settle.")
    is_unsure = bool(
        doubts
        or any(has_new_refusals(*pair) for pair in edited)
        or _damaged(after) - _damaged(before)
        or (new.ribs.solver.unsettled and not old.ribs.solver.unsettled)
    )
    lost = sum(each.loses_reachability for each in changed)
    cut_off = lost_neighbours(edges[0], edges[1], _addresses(new.vrfs.values()))
    summary = f"The change alters {len(changed):,} of {plural(compared, 'pair')}"
    if lost:
        summary += f", and {lost:,} of them {'loses' if lost == 1 else 'lose'} reachability."
    elif cut_off:
        summary += f", and cuts off {plural(len(cut_off), 'BGP neighbour')} outside the snapshot."
    elif is_unsure:
        summary += ", and the engine cannot tell whether reachability is lost."
    else:
        summary += ", and none loses reachability."
    not_modelled = doubts + left_out(after)
    if first := next(iter([*not_modelled, *warnings]), None):
        summary += f" Caveat: {first.rstrip('.')}."
    return ChangeReport(
        verdict="loses" if lost or cut_off else "unsure" if is_unsure else "passes",
        summary=summary,
        pairs_compared=compared,
        changed=sorted(changed, key=lambda each: not each.loses_reachability),
        lost_neighbours=cut_off,
        not_modelled=not_modelled,
        warnings=warnings,
    )


def _damaged(snapshot: Snapshot) -> set[str]:
    return {*snapshot.cut_short, *snapshot.without_addresses, *snapshot.skipped}


def _addresses(vrfs: Iterable[Vrf]) -> set[int]:
    return {address.ip for vrf in vrfs for port in vrf.ports.values() for address in port.addresses}
