"""How far a prefix could get in BGP, from the outlines alone. It spares parsing the routers that it cannot reach."""

from collections import defaultdict

from netops_routing.addresses import Prefix
from netops_routing.loaded import Reach, Snapshot

# A prefix that this many routers pass on is taken to go everywhere.
_MAX_SENDERS = 512
# So is one that more than these pass on, once it has reached half of all routers.
_FEW_SENDERS = 64


class Spread:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._reach: dict[Prefix, Reach | None] = {}
        self._announcing: dict[Prefix, set[int]] = {}
        self._held_inside: dict[Prefix, dict[str | None, list[Prefix]]] = {}

    def may_hold(self, name: str, prefix: Prefix) -> bool:
        reach = self.reach(prefix)
        return reach is None or name in reach.holders

    def may_send(self, name: str, prefix: Prefix) -> bool:
        reach = self.reach(prefix)
        return name in reach.senders if reach else not self._snapshot.speaker(name).hides(prefix)

    def announcing(self, prefix: Prefix) -> set[int]:
        """The ASes in which it may begin."""
        if prefix not in self._announcing:
            self._announcing[prefix] = {
                self._snapshot.speaker(name).asn for name in self._snapshot.announcers(prefix)
            }
        return self._announcing[prefix]

    def is_cut_off_in_its_as(self, name: str, prefix: Prefix) -> bool:
        """Another router of its AS announces the prefix, and it has no peer in that AS to learn it from."""
        snapshot = self._snapshot
        own = snapshot.speaker(name)
        if own.asn not in self.announcing(prefix) or not (reach := self.reach(prefix)):
            return False
        if own.may_shorten_paths or name in reach.announcers:
            return False
        peers = map(snapshot.speaker, snapshot.possible_peers(name) & reach.senders)
        return not any(peer.asn == own.asn or peer.may_shorten_paths for peer in peers)

    def held_inside(self, name: str, wide: Prefix) -> list[Prefix]:
        if wide not in self._held_inside:
            by_holder = self._held_inside[wide] = defaultdict(list)
            for prefix in self._snapshot.inside(wide):
                reach = self.reach(prefix)
                for holder in reach.holders if reach else [None]:
                    by_holder[holder].append(prefix)
        return [*self._held_inside[wide].get(name, ()), *self._held_inside[wide].get(None, ())]

    def reach(self, prefix: Prefix) -> Reach | None:
        """None for everywhere."""
        if prefix not in self._reach:
            snapshot, kept = self._snapshot, self._snapshot.reaches
            if snapshot.external and prefix in snapshot.external.prefixes:
                return None
            if (key := (prefix, tuple(snapshot.announcers(prefix)))) not in kept:
                kept[key] = self._flood(*key)
            self._reach[prefix] = kept[key]
        return self._reach[prefix]

    def _flood(self, prefix: Prefix, announcers: tuple[str, ...]) -> Reach | None:
        snapshot, speaker = self._snapshot, self._snapshot.speaker
        reached, senders = set(announcers), set[str]()
        fresh = set(reached)
        while fresh:
            names = [name for name in fresh if not speaker(name).hides(prefix)]
            senders.update(names)
            is_wide = len(senders) > _FEW_SENDERS and 2 * len(reached) > len(snapshot.outlines)
            if (
                len(senders) > _MAX_SENDERS
                or is_wide
                or any(speaker(name).has_unnamed_peers for name in names)
            ):
                return None
            fresh = set[str]().union(*map(snapshot.possible_peers, names)) - reached
            reached |= fresh
        return Reach(reached, senders, announcers)
