"""How far a prefix could get in BGP, from the outlines alone. It spares parsing the routers that it cannot reach."""

from collections import defaultdict

from netops_routing.addresses import Prefix
from netops_routing.loaded import Snapshot

# A prefix that this many routers pass on is taken to go everywhere.
_MAX_SENDERS = 512
# So is one that more than these pass on, once it has reached half of all routers.
_FEW_SENDERS = 64


class Spread:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._holders: dict[Prefix, set[str] | None] = {}
        self._announcing: dict[Prefix, set[int]] = {}
        self._held_inside: dict[Prefix, dict[str | None, list[Prefix]]] = {}

    def may_hold(self, name: str, prefix: Prefix) -> bool:
        holders = self.holders(prefix)
        return holders is None or name in holders

    def may_send(self, name: str, prefix: Prefix) -> bool:
        return self.may_hold(name, prefix) and not self._snapshot.speaker(name).hides(prefix)

    def announcing(self, prefix: Prefix) -> set[int]:
        """The ASes in which it may begin."""
        if prefix not in self._announcing:
            self._announcing[prefix] = {
                self._snapshot.speaker(name).asn for name in self._snapshot.announcers(prefix)
            }
        return self._announcing[prefix]

    def held_inside(self, name: str, wide: Prefix) -> list[Prefix]:
        if wide not in self._held_inside:
            by_holder = self._held_inside[wide] = defaultdict(list)
            for prefix in self._snapshot.inside(wide):
                holders = self.holders(prefix)
                for holder in [None] if holders is None else holders:
                    by_holder[holder].append(prefix)
        return [*self._held_inside[wide].get(name, ()), *self._held_inside[wide].get(None, ())]

    def holders(self, prefix: Prefix) -> set[str] | None:
        """None for all."""
        if prefix not in self._holders:
            self._holders[prefix] = self._flood(prefix)
        return self._holders[prefix]

    def _flood(self, prefix: Prefix) -> set[str] | None:
        snapshot, speaker = self._snapshot, self._snapshot.speaker
        if snapshot.external and prefix in snapshot.external.prefixes:
            return None
        reached, senders = set(snapshot.announcers(prefix)), 0
        fresh = set(reached)
        while fresh:
            names = [name for name in fresh if not speaker(name).hides(prefix)]
            senders += len(names)
            is_wide = senders > _FEW_SENDERS and 2 * len(reached) > len(snapshot.outlines)
            if senders > _MAX_SENDERS or is_wide or any(speaker(name).has_unnamed_peers for name in names):
                return None
            fresh = set[str]().union(*map(snapshot.possible_peers, names)) - reached
            reached |= fresh
        return reached
