"""A folder of configurations, and the same with a change."""

import gc
import os
import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, KeysView, MutableMapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from netops_routing.addresses import DEFAULT, Prefix, prefix_of
from netops_routing.cables import Cables
from netops_routing.changes import Edit
from netops_routing.index import Index
from netops_routing.model import Router
from netops_routing.outline import Outline
from netops_routing.reading.captures import second_capture
from netops_routing.reading.dialects import UNKNOWN, may_be_a_router, name_in, unread_dialect
from netops_routing.reading.spelling import cleaned
from netops_routing.unread import Unread, cannot_read
from netops_types import UsageError
from netops_types.files import MIB, read_bytes
from netops_types.text import decode_text, some_of, suggest

MAX_FILE_BYTES = 64 * MIB
MAX_SNAPSHOT_BYTES = 16_384 * MIB
_NOT_CONFIGURATIONS = (".json", ".md", ".yaml", ".yml", ".toml", ".csv", ".bak", ".orig", ".swp", "~")
_LAST_END = re.compile(r"(?s:.*)^(?=end[ \t]*$)", re.MULTILINE)
_PLACES_SHOWN = 3


@dataclass(frozen=True)
class Snapshot:
    outlines: MutableMapping[str, Outline]
    indexes: tuple[Index, ...]
    cables: Cables | None
    skipped: Sequence[str] = ()
    refusing: dict[str, list[str]] = field(default_factory=dict)
    """For each kind of line that a router would refuse, the routers that have one."""
    unread: Sequence[Unread] = ()
    """These are in no outline and no index."""
    changed_unread: Sequence[Unread] = ()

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
        return [] if self.named(name) else found

    def find(self, name: str) -> str:
        if found := self.named(name):
            return found
        if unread := self.unread_named(name):
            raise UsageError(f"{cannot_read(unread)}.")
        hint = suggest(name, [*self.names, *(each.name for each in self.unread)])
        but = f" {cannot_read(self.unread)}." if self.unread else ""
        raise UsageError(f"There is no router '{name}' in the snapshot. {hint}{but}")

    def router(self, name: str) -> Router:
        return self.outlines[name].router

    def text(self, name: str) -> str:
        outline = self.outlines[name]
        found = _LAST_END.match(outline.text)
        head, tail = (found[0], outline.text[found.end() :]) if found else (outline.text, "")
        typed = "".join(f"!\n{lines}\n!\n" for _, lines in outline.typed)
        return head + "\n" * (bool(typed) and not head.endswith("\n")) + typed + tail

    def changed(self, edits: Sequence[Edit]) -> "Snapshot":
        """Raises UsageError. This snapshot stays as it is."""
        own, index = dict[str, Outline](), Index()
        refusing = {kind: list(names) for kind, names in self.refusing.items()}
        changed_unread = list(self.changed_unread)
        for number, edit in enumerate(edits, 1):
            if unread := self.unread_named(edit.device):
                changed_unread += unread
                continue
            name = self.find(edit.device)
            old = own.get(name) or self.outlines[name]
            lines = cleaned("\n".join(edit.add_lines).replace("\r", ""))
            own[name] = Outline(old.file, old.text, (*old.typed, (f"change {number}", lines)))
            own[name].name = name
        for name, outline in own.items():
            skimmed, addresses = outline.skim()
            index.add(outline, skimmed, addresses)
            for kind in {each.kind for each in skimmed.rejected}:  # what was just typed is named first
                refusing[kind] = [name, *(other for other in refusing.get(kind, ()) if other != name)]
        return replace(
            self,
            outlines=ChainMap(own, self.outlines),
            indexes=(*self.indexes, index),
            refusing=refusing,
            changed_unread=changed_unread,
        )

    def warnings(self, consulted: Iterable[str] = ()) -> list[str]:
        """One for each kind of refused line. Those in plain policies are seen only in the routers consulted."""
        found, refusing = (
            list(self.skipped),
            {kind: dict.fromkeys(names) for kind, names in self.refusing.items()},
        )
        for name in consulted:
            for each in self.router(name).rejected:
                refusing.setdefault(each.kind, {})[name] = None
        for kind, names in refusing.items():
            refused = (each for name in islice(names, _PLACES_SHOWN) for each in self.router(name).rejected)
            places = [f"{each.source}: {each.why}" for each in refused if each.kind == kind]
            more = ", and so on in more routers" if len(names) > _PLACES_SHOWN else ""
            found.append(f"Left out, as a router refuses it: {some_of(places, _PLACES_SHOWN)}{more}.")
        return found

    def owners(self, ip: int) -> Sequence[str]:
        """The routers that may have an address."""
        if len(self.indexes) == 1:
            return self.indexes[0].owners.get(ip, ())
        return _distinct(index.owners.get(ip, ()) for index in self.indexes)

    def origins(self, prefix: Prefix) -> list[str]:
        """The routers at which a prefix may begin."""
        return _distinct(
            (*index.origins.get(prefix, ()), *index.with_a_plain_port_in(prefix)) for index in self.indexes
        )

    def announcers(self, prefix: Prefix) -> list[str]:
        """The routers that may put a prefix into BGP."""
        return _distinct(
            (*index.announcers.get(prefix, ()), *index.with_a_plain_port_in(prefix), *index.ospf_announcers)
            for index in self.indexes
        )

    @cached_property
    def ospf_borders(self) -> list[str]:
        return _distinct(index.ospf_borders for index in self.indexes)

    @cached_property
    def with_far_unmodelled(self) -> list[str]:
        return _distinct(index.with_far_unmodelled for index in self.indexes)

    def covering(self, narrow: Prefix) -> list[Prefix]:
        """The prefixes that may carry traffic for a destination, the longest first."""
        possible = (prefix_of(narrow.start, length) for length in range(narrow.length, -1, -1))
        return [
            prefix
            for prefix in possible
            if any(
                prefix in index.origins or any(index.with_a_plain_port_in(prefix)) for index in self.indexes
            )
        ]

    def inside(self, wide: Prefix, *, links_too: bool = True) -> list[Prefix]:
        found = {prefix for index in self.indexes for prefix in index.inside(wide)}
        return sorted(found.union(*(index.links_inside(wide) for index in self.indexes if links_too)))

    def prefixes(self) -> list[Prefix]:
        return [prefix for default in DEFAULT.values() for prefix in (default, *self.inside(default))]


def _distinct(groups: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(name for group in groups for name in group))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Millions of new objects, none of them rubbish, would be walked again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def snapshot_files(folder: Path) -> tuple[Path, list[str], Path | None]:
    """The folder of configurations, their names in it, and the topology file. Raises OSError."""
    configs = next(
        (path for path in (folder / "configs", folder / "before" / "configs") if path.is_dir()), folder
    )
    with os.scandir(configs) as entries:
        found = [entry for entry in entries if not entry.name.startswith(".")]
    names = [entry.name for entry in found if entry.is_file()]
    topologies = [configs / name for name in names if name.lower().endswith("topology.json")]
    names = [name for name in names if not name.lower().endswith(_NOT_CONFIGURATIONS)]
    names += [f"{each.name}/frr.conf" for each in found if each.is_dir() and Path(each, "frr.conf").is_file()]
    if configs.name == "configs":
        topologies += [*configs.parent.glob("*topology.json"), *configs.parent.glob("batfish/*topology.json")]
    return configs, sorted(names), min(topologies, default=None)


def load_snapshot(folder: Path) -> Snapshot:
    """Raises UsageError."""
    try:
        with collector_paused():
            return _load(folder)
    except OSError as error:
        raise UsageError(f"{error.filename or folder}: {error.strerror}.") from None


def _load(folder: Path) -> Snapshot:
    configs, files, topology = snapshot_files(folder)
    if sum(os.path.getsize(f"{configs}/{file}") for file in files) > MAX_SNAPSHOT_BYTES:  # noqa: PTH202
        raise UsageError(f"{configs}: holds more than {MAX_SNAPSHOT_BYTES // MIB:,} MiB of configurations.")
    outlines, index, skipped, refusing = dict[str, Outline](), Index(), list[str](), dict[str, list[str]]()
    by_folded_name: dict[str, Outline] = {}
    unread, bare = list[Unread](), list[str]()
    for file in files:
        outline = Outline(file, _text(f"{configs}/{file}"))
        if places := second_capture(outline.text):
            raise UsageError(f"{file} holds two configurations: {places}. Keep one in each file.")
        if dialect := unread_dialect(outline.text):
            unread.append(_unread(outline, dialect))
            continue
        skimmed, addresses = outline.skim()
        if not (addresses or skimmed.bgp or skimmed.statics):
            if not skimmed.ports and may_be_a_router(outline.text):
                unread.append(_unread(outline, UNKNOWN))
                continue
            if not outline.stated_name:
                skipped.append(file)
                continue
        if not addresses and (skimmed.bgp or skimmed.ospf):
            bare.append(file)
        if not outline.stated_name and "/" in file:
            outline.name = file.partition("/")[0]
        if (first := by_folded_name.setdefault(outline.name.lower(), outline)) is not outline:
            places = " and ".join(_where_named(each) for each in (first, outline))
            raise UsageError(f"{places} both name a router '{outline.name}'. Remove or rename one.")
        outlines[outline.name] = outline
        index.add(outline, skimmed, addresses)
        for kind in {each.kind for each in skimmed.rejected}:
            refusing.setdefault(kind, []).append(outline.name)
    if not (outlines or unread):
        raise UsageError(f"{folder} holds no IOS-style or FRR configuration, and no configs folder with one.")
    skipped = sorted([*skipped, *(each.file for each in unread)])
    notes = [f"Not read as an IOS-style or FRR configuration: {some_of(skipped, 5)}."] if skipped else []
    if bare:
        notes.append(
            f"No port has an address in {some_of(bare, 5)}. Any that only the kernel has are unknown."
        )
    return Snapshot(outlines, (index,), Cables(topology) if topology else None, notes, refusing, unread)


def _unread(outline: Outline, dialect: str) -> Unread:
    name = name_in(outline.text) or Path(outline.file).parent.name or Path(outline.file).stem
    return Unread(name, outline.file, dialect)


def _text(path: str) -> str:
    data = read_bytes(path, MAX_FILE_BYTES)
    text = data.decode() if data.isascii() and b"\r" not in data and b"\0" not in data else decode_text(data)
    return "" if "\0" in text else text.replace("\xa0", " ")


def _where_named(outline: Outline) -> str:
    settings = outline.router.settings
    return str(settings.source("hostname")) if "hostname" in settings else outline.file
