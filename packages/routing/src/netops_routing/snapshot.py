"""From a folder or a git repository to a Snapshot."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from netops_formats.files import MIB, decode_text, read_bytes
from netops_routing.cables import Cables
from netops_routing.glance import Glance
from netops_routing.index import PrefixIndex
from netops_routing.loaded import Snapshot
from netops_routing.model.router import RouterConfig
from netops_routing.outline import Outline
from netops_routing.reading.captures import is_cut_short, second_capture
from netops_routing.reading.detect import UNKNOWN, may_be_a_router, name_in
from netops_routing.reading.read import BESIDE, ConfigText
from netops_routing.repository import MAX_FILE_BYTES, Repository, device_of, is_configuration, is_git_folder
from netops_routing.unread import Unread
from netops_types import UsageError

__all__ = [
    "MAX_FILE_BYTES",
    "Snapshot",
    "collector_paused",
    "load_snapshot",
    "snapshot_files",
    "snapshot_repository",
]

MAX_SNAPSHOT_BYTES = 16_384 * MIB
_DEEPEST_FOLDER = 4
_FRR_FILES = ("frr.conf", "etc/frr/frr.conf")
_NO_ROUTERS_IN = ("CVS", "hosts", "iptables", "batfish", "logs")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Millions of new objects, none of them rubbish, would be walked again and again.

    As a decorator it outlasts a function's locals, so that the next pass frees them while they are young.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def snapshot_files(folder: Path) -> tuple[Path, list[str], Path | None]:
    """The folder of configurations, their names in it, and the topology file. Raises OSError."""
    usual = (folder / place / "configs" for place in ("", "before", "snapshot"))
    configs = next((path for path in usual if path.is_dir()), folder)
    is_batfish = configs != folder or configs.name == "configs"
    names = _files_in(configs, "", _DEEPEST_FOLDER if is_batfish else 2, is_everything=configs != folder)
    topologies = list(configs.glob("*[tT]opology.json"))
    if is_batfish:
        topologies += [*configs.parent.glob("*topology.json"), *configs.parent.glob("batfish/*topology.json")]
    return configs, sorted(names), min(topologies, default=None)


def _files_in(root: Path, place: str, depth: int, *, is_everything: bool) -> list[str]:
    """A folder with files of its own is the whole snapshot. One without holds groups, as Oxidized and RANCID make."""
    with os.scandir(root / place) as entries:
        found = [entry for entry in entries if not entry.name.startswith(".")]
    names = [place + each.name for each in found if each.is_file() and is_configuration(each.name)]
    has_groups = depth and (is_everything or not names)
    for each in (entry for entry in found if entry.is_dir() and entry.name not in _NO_ROUTERS_IN):
        inner = f"{place}{each.name}/"
        if main := next((name for name in _FRR_FILES if (root / inner / name).is_file()), None):
            others = (f"{folder}{name}" for name in BESIDE for folder in ("", "etc/", "etc/network/"))
            names += [inner + name for name in (main, *others) if (root / inner / name).is_file()]
        elif (root / inner / "configs").is_dir() and (root / inner / "router.db").is_file():
            names += _files_in(root, f"{inner}configs/", 0, is_everything=False)
        elif has_groups:
            names += _files_in(root, inner, depth - 1, is_everything=is_everything)
    return names


def snapshot_repository(folder: Path) -> Repository | None:
    """A bare repository, or a clone with its configurations in group folders. Raises OSError."""
    is_clone = (folder / ".git").exists() and not is_git_folder(folder)
    configs, names, _ = snapshot_files(folder) if is_clone else (folder, [], None)
    is_grouped = (
        is_clone and configs == folder and all("/" in name and _owner(name) is None for name in names)
    )
    return Repository(folder) if is_grouped or is_git_folder(folder) else None


def load_snapshot(folder: Path) -> Snapshot:
    """Raises UsageError."""
    try:
        with collector_paused():
            contents, topology = _contents(folder)
            loader = _Loader()
            for file, text, beside in _with_companions(contents):
                loader.add(Outline(file, text, beside))
            if not (loader.outlines or loader.unread):
                raise UsageError(f"{folder} holds no router's configuration, and no configs folder with one.")
            loaded = loader.snapshot(Cables(topology) if topology else None)
            gc.freeze()  # these two file all that was made as old, without walking it
            gc.unfreeze()
            return loaded
    except OSError as error:
        raise UsageError(f"{error.filename or folder}: {error.strerror}.") from None


def _contents(folder: Path) -> tuple[Iterable[tuple[str, bytes]], Path | None]:
    """Each configuration with its file's name, and the topology file. Files that belong to another come first."""
    if repository := snapshot_repository(folder):
        saved = sorted(repository.files(), key=lambda file: not _is_companion(file.path))
        _check_size(folder, sum(file.size for file in saved))
        return ((file.path, data) for file, data in repository.contents(saved)), None
    configs, files, topology = snapshot_files(folder)
    _check_size(configs, sum(os.path.getsize(f"{configs}/{file}") for file in files))  # noqa: PTH202
    files.sort(key=lambda file: not _is_companion(file))
    return ((file, read_bytes(f"{configs}/{file}", MAX_FILE_BYTES)) for file in files), topology


def _is_companion(file: str) -> bool:
    return file.endswith(BESIDE) and _owner(file) is not None


def _owner(file: str) -> str | None:
    """For the files of a Linux router, what they share: NAME/frr.conf and NAME/interfaces, or NAME.interfaces."""
    for ending in ("frr.conf", *BESIDE):
        if (head := file.removesuffix(ending)) != file and head.endswith(("/", ".")):
            return head[:-1].removesuffix("/network").removesuffix("/frr").removesuffix("/etc")
    return None


def _with_companions(contents: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, str, list[ConfigText]]]:
    waiting: dict[str | None, list[ConfigText]] = {}
    for file, data in contents:
        if _is_companion(file):
            waiting.setdefault(_owner(file), []).append(ConfigText(file, _text(data)))
        else:
            beside = (
                waiting.pop(_owner(file) or str(PurePosixPath(file).with_suffix("")), []) if waiting else []
            )
            yield file, _text(data), beside
    yield from ((file, text, others) for (file, text), *others in waiting.values())


def _check_size(folder: Path, size: int) -> None:
    if size > MAX_SNAPSHOT_BYTES:
        raise UsageError(f"{folder}: holds more than {MAX_SNAPSHOT_BYTES // MIB:,} MiB of configurations.")


def _text(data: bytes) -> str:
    text = data.decode() if data.isascii() and b"\r" not in data and b"\0" not in data else decode_text(data)
    return "" if "\0" in text else text.replace("\xa0", " ")


def _name_by_place(file: str) -> str:
    return (
        (_owner(file) or "").rpartition("/")[2] or device_of(file)
        if "/" in file
        else file.rpartition(".")[0] or file
    )


class _Loader:
    def __init__(self) -> None:
        self.outlines: dict[str, Outline] = {}
        self.unread: list[Unread] = []
        self._index, self._by_folded_name = PrefixIndex(), dict[str, Outline]()
        self._skipped, self._bare, self._refusing = list[str](), list[str](), list[str]()

    def add(self, outline: Outline) -> None:
        file = outline.file
        if places := second_capture(outline.text):
            raise UsageError(f"{file} holds two configurations: {places}. Keep one in each file.")
        if isinstance(outline.dialect, str):
            self.unread.append(Unread(name_in(outline.text) or _name_by_place(file), file, outline.dialect))
            return
        skimmed, addresses = outline.skim(_name_by_place(file))
        if isinstance(skimmed, RouterConfig) and not self._is_a_router(outline, skimmed, addresses):
            return
        if (first := self._by_folded_name.setdefault(outline.name.lower(), outline)) is not outline:
            places = " and ".join(_where_named(each) for each in (first, outline))
            raise UsageError(f"{places} both name a router '{outline.name}'. Remove or rename one.")
        self.outlines[outline.name] = outline
        self._index.add(skimmed, addresses)
        if not (addresses or _has_addresses(skimmed)) and (
            isinstance(skimmed, Glance) or _needs_addresses(skimmed)
        ):
            self._bare.append(outline.name)
        if isinstance(skimmed, RouterConfig):
            self._refusing += [outline.name] if skimmed.rejected else []
            if not outline.is_parsed:
                skimmed.discard()

    def _is_a_router(self, outline: Outline, skimmed: RouterConfig, addresses: list[int]) -> bool:
        """One that is not is noted as unread, or as skipped."""
        if addresses or _has_addresses(skimmed) or _routes(skimmed):
            return True
        if not skimmed.ports and may_be_a_router(outline.text):
            self.unread.append(Unread(name_in(outline.text) or outline.name, outline.file, UNKNOWN))
            return False
        self._skipped += [] if outline.stated_name else [outline.file]
        return bool(outline.stated_name)

    def snapshot(self, cables: Cables | None) -> Snapshot:
        outlines = self.outlines
        ended = {each.dialect for each in outlines.values() if each.text[-64:].split()[-1:] == ["end"]}
        cut = [
            name
            for name, each in outlines.items()
            if is_cut_short(each.text, each.dialect, each.dialect in ended)
        ]
        return Snapshot(
            outlines, (self._index,), cables, self._skipped, cut, self._bare, self._refusing, self.unread
        )


def _has_addresses(skimmed: RouterConfig | Glance) -> bool:
    return (
        bool(skimmed.addresses)
        if isinstance(skimmed, Glance)
        else any(port.addresses for port in skimmed.ports.values())
    )


def _needs_addresses(config: RouterConfig) -> bool:
    """A switch does not."""
    return _routes(config) or not any(
        "switchport" in port.settings or "mode" in port.settings for port in config.ports.values()
    )


def _routes(config: RouterConfig) -> bool:
    return any(vrf.bgp or vrf.ospf or vrf.isis or vrf.statics for vrf in config.vrfs.values())


def _where_named(outline: Outline) -> str:
    settings = outline.router.settings
    return str(settings.source("hostname")) if "hostname" in settings else outline.file
