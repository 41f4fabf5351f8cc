"""A set of configurations, and the same with a change."""

import re
from collections.abc import Iterable, KeysView, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from netops_routing.addresses import DEFAULT, Prefix, prefix_of
from netops_routing.cables import Cables
from netops_routing.changes import Edit
from netops_routing.external import Announcements
from netops_routing.index import PrefixIndex
from netops_routing.model.router import IN_VRF, RouterConfig, Vrf
from netops_routing.outline import Outline, Speaker
from netops_routing.reading.read import ConfigText
from netops_routing.reading.spelling import cleaned
from netops_routing.unread import Unread, cannot_read
from netops_text.plain import suggest
from netops_types import UsageError

_LAST_END = re.compile(r"(?s:.*)^(?=end[ \t]*$)", re.MULTILINE)
_SILENT = Speaker()


class Reach(NamedTuple):
    """The VRFs that a BGP prefix could get to, and those of them that would pass it on."""

    holders: set[str]
    senders: set[str]
    announcers: tuple[str, ...]


@dataclass(frozen=True)
class Snapshot:
    outlines: dict[str, Outline]
    indexes: tuple[PrefixIndex, ...]
    cables: Cables | None
    skipped: Sequence[str] = ()
    """The files that hold no configuration."""
    cut_short: Sequence[str] = ()
    without_addresses: Sequence[str] = ()
    refusing: Sequence[str] = ()
    """The routers that have a line which a real one would refuse, but for those in plain policies."""
    unread: Sequence[Unread] = ()
    """These are in no outline and no index."""
    changed_unread: Sequence[Unread] = ()
    edited: Sequence[str] = ()
    external: Announcements | None = None
    reaches: dict[tuple[Prefix, tuple[str, ...]], Reach | None] = field(default_factory=dict)
    """By a prefix and its announcers. Kept between questions, and by a change that alters nobody's peers."""
    neighbours: dict[Vrf, Any] = field(default_factory=dict)
    """Each VRF's BGP neighbours. Kept between questions, and by a change that brings no new address."""
    _vrfs: dict[str, Vrf] = field(default_factory=dict, init=False)

    @property
    def names(self) -> KeysView[str]:
        return self.outlines.keys()

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {name.lower(): name for name in self.names}

    def named(self, name: str) -> str | None:
        return name if name in self.outlines else self._by_folded_name.get(name.strip().lower())

    def unread_named(self, name: str) -> list[Unread]:
        found = [each for each in self.unread if each.name.lower() == name.strip().lower()]
        return [] if found and self.named(name) else found

    def find(self, name: str) -> str:
        if found := self.named(name):
            return found
        if unread := self.unread_named(name):
            raise UsageError(f"{cannot_read(unread)}.")
        hint = suggest(name, [*self.names, *(each.name for each in self.unread)])
        but = f" {cannot_read(self.unread)}." if self.unread else ""
        raise UsageError(f"There is no router '{name}' in the snapshot. {hint}{but}")

    def find_vrf(self, router: str, table: str | None) -> Vrf:
        config = self.router(self.find(router))
        if table in config.vrfs:
            return config.vrfs[table or ""]
        if table not in (None, "default", "main", "master", "global"):
            hint = suggest(table or "", filter(None, config.vrfs))
            raise UsageError(f"{config.name} has no VRF '{table}'. {hint}".strip())
        return config.main

    def router(self, name: str) -> RouterConfig:
        return self.outlines[name].router

    def outline(self, vrf_name: str) -> Outline:
        return self.outlines.get(vrf_name) or self.outlines[vrf_name.rpartition(IN_VRF)[0]]

    def vrf(self, name: str) -> Vrf:
        if name not in self._vrfs:
            config = self.outline(name).router
            self._vrfs[name] = config.vrf(name[len(config.name) + len(IN_VRF) :])
        return self._vrfs[name]

    def speaker(self, vrf_name: str) -> Speaker:
        if outline := self.outlines.get(vrf_name):
            return outline.speakers.get("", _SILENT)
        name, _, table = vrf_name.rpartition(IN_VRF)
        return self.outlines[name].speakers.get(table, _SILENT)

    def possible_peers(self, vrf_name: str) -> frozenset[str]:
        """The VRFs with which its router may have a BGP session."""
        outline, found = self.outline(vrf_name), self.outline(vrf_name).peer_names
        if found is None:
            groups = set(map(self.indexes[0].owners.get, outline.peer_addresses))
            found = outline.peer_names = frozenset(name for group in groups if group for name in group)
        for index in self.indexes[1:] if self._readdressed else ():
            found = found.union(
                *map(index.owners.__getitem__, outline.peer_addresses.intersection(index.owners))
            )
        return found

    def text(self, name: str) -> str:
        outline = self.outlines[name]
        found = _LAST_END.match(outline.text)
        head, tail = (found[0], outline.text[found.end() :]) if found else (outline.text, "")
        typed = "".join(f"!\n{lines}\n!\n" for _, lines in outline.typed)
        return head + "\n" * (bool(typed) and not head.endswith("\n")) + typed + tail

    def changed(self, edits: Sequence[Edit]) -> "Snapshot":
        """Raises UsageError. This snapshot stays as it is."""
        own, index, changed_unread = dict[str, Outline](), PrefixIndex(), list(self.changed_unread)
        for number, edit in enumerate(edits, 1):
            if unread := self.unread_named(edit.device):
                changed_unread += unread
                continue
            name = self.find(edit.device)
            lines = cleaned("\n".join(edit.add_lines).replace("\r", ""))
            own[name] = (own.get(name) or self.outlines[name]).with_change(
                ConfigText(f"change {number}", lines)
            )
        for outline in own.values():
            index.add(*outline.skim())
        index.drop_owners_known_to(self.indexes[0])
        peers_alike = not index.owners and all(
            each.peers_as(self.outlines[name]) for name, each in own.items()
        )
        return replace(
            self,
            outlines=self.outlines | own,
            indexes=(*self.indexes, index),
            changed_unread=changed_unread,
            neighbours={} if index.owners else dict(self.neighbours),
            reaches=self.reaches if peers_alike else {},
            edited=list(dict.fromkeys([*self.edited, *own])),
        )

    def with_external(self, external: Announcements | None) -> "Snapshot":
        """With what the BGP neighbours outside it announce."""
        if external is None:
            return self
        index = PrefixIndex()
        index.origins.update({prefix: [] for prefix in external.prefixes})
        return replace(self, indexes=(*self.indexes, index), external=external)

    @cached_property
    def _readdressed(self) -> set[int]:
        return {ip for index in self.indexes[1:] for ip in index.owners}

    def owners(self, ip: int) -> Sequence[str]:
        """The VRFs that may have an address."""
        if ip not in self._readdressed:
            return self.indexes[0].owners.get(ip, ())
        return _distinct(index.owners.get(ip, ()) for index in self.indexes)

    def addresses_inside(self, wide: Prefix) -> list[int]:
        return sorted({ip for index in self.indexes for ip in index.addresses_inside(wide)})

    def origins(self, prefix: Prefix) -> list[str]:
        """The VRFs in which a prefix may begin."""
        return _distinct(
            (*index.origins.get(prefix, ()), *index.with_a_plain_port_in(prefix)) for index in self.indexes
        )

    def announcers(self, prefix: Prefix) -> list[str]:
        """The VRFs that may put a prefix into BGP."""
        return _distinct(
            (
                *index.announcers.get(prefix, ()),
                *index.with_a_plain_port_in(prefix),
                *index.announcers_of_anything,
            )
            for index in self.indexes
        )

    @cached_property
    def ospf_borders(self) -> list[str]:
        return _distinct(index.ospf_borders for index in self.indexes)

    @cached_property
    def isis_borders(self) -> list[str]:
        return _distinct(index.isis_borders for index in self.indexes)

    @property
    def prefix_count(self) -> int:
        """No session can carry more."""
        return sum(len(index.origins) for index in self.indexes)

    def covering(self, narrow: Prefix) -> list[Prefix]:
        """The prefixes that may carry traffic for a destination, the longest first."""
        possible = (prefix_of(narrow.start, length) for length in range(narrow.length, -1, -1))
        return [prefix for prefix in possible if self._exists(prefix)]

    def _exists(self, prefix: Prefix) -> bool:
        for index in self.indexes:
            if prefix in index.origins:
                return True
            for name in index.with_a_plain_port_in(prefix):
                if prefix in self.vrf(name).subnets:
                    return True
        return False

    def inside(self, wide: Prefix, *, links_too: bool = True) -> list[Prefix]:
        found = {prefix for index in self.indexes for prefix in index.inside(wide)}
        links = (each for index in self.indexes if links_too for each in index.links_inside(wide))
        return sorted(found.union(links))

    def prefixes(self) -> list[Prefix]:
        return [prefix for default in DEFAULT.values() for prefix in (default, *self.inside(default))]


def _distinct(groups: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(groups)))
