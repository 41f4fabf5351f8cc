"""Who still gets through when devices or links are taken away."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Onward(NamedTuple):
    """A link by which `device` can send its traffic to `peer`."""

    device: str
    peer: str
    needs: frozenset[tuple[str, str | None]] = frozenset()
    """The ports that it uses, each with its device: its own two, and those of any bridge between them."""
    is_both_ways: bool = True


@dataclass(frozen=True)
class Outage:
    devices: frozenset[str] = frozenset()
    ports: frozenset[tuple[str, str | None]] = frozenset()

    def cuts(self, way: Onward) -> bool:
        used = {way.device, way.peer, *(device for device, _ in way.needs)}
        return not (self.devices.isdisjoint(used) and self.ports.isdisjoint(way.needs))


def reaching(roots: Iterable[str], ways: Iterable[Onward]) -> set[str]:
    """The devices from which those ways lead to any of the roots."""
    senders = defaultdict(list)
    for way in ways:
        senders[way.peer].append(way.device)
        senders[way.device] += [way.peer] if way.is_both_ways else []
    waiting = list(found := set(roots))
    while waiting:
        new = set(senders[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def left_with_one_way(
    roots: Collection[str], before: Collection[Onward], after: Collection[Onward]
) -> set[str]:
    """Those that still get through, and that the loss of one more link would now cut off, though it did not before."""
    served, exposed = reaching(roots, after), set[str]()
    links = Counter(end for way in before for end in (way.device, way.peer))
    leaves = {name for name, count in links.items() if count == 1} - set(roots)
    for spare in (way for way in after if leaves.isdisjoint(way[:2])):
        if lost := served - reaching(roots, (way for way in after if way is not spare)):
            exposed |= lost & reaching(roots, (way for way in before if way is not spare))
    return exposed
