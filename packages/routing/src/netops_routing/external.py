"""What the BGP neighbours outside a snapshot announce."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from netops_formats.files import MIB, read_json, read_text
from netops_routing.addresses import (
    DEFAULT,
    Prefix,
    address_text,
    looks_like_address,
    parse_address,
    parse_destination,
)
from netops_routing.model.settings import Source
from netops_routing.reading.values import as_number, community
from netops_routing.routes import BgpPath
from netops_types import UsageError

MAX_EXTERNAL_BYTES = 64 * MIB
_SHAPE = 'lines of "PREFIX [NEIGHBOUR [AS ...]]", or JSON such as [{"prefix", "neighbor", "as_path"}]'


class _Stated(BaseModel, extra="forbid"):
    prefix: str
    neighbor: str | None = None
    router: str | None = None
    as_path: list[int] | None = None
    communities: list[str | int] = []
    med: int | None = None


class _Announcement(NamedTuple):
    router: str | None
    neighbor: str | None
    path: BgpPath


class Announcements:
    def __init__(self, stated: Iterable[tuple[_Stated, Source]]) -> None:
        """Raises UsageError."""
        self._by_prefix: dict[Prefix, list[_Announcement]] = {}
        for each, source in stated:
            try:
                communities = frozenset(community(str(value)) for value in each.communities)
                path = BgpPath(source, tuple(each.as_path or ()), metric=each.med, communities=communities)
                neighbor = each.neighbor
                neighbor = (
                    address_text(parse_address(neighbor))
                    if neighbor and looks_like_address(neighbor)
                    else neighbor
                )
                found = _Announcement(each.router and each.router.lower(), neighbor, path)
                self._by_prefix.setdefault(parse_destination(each.prefix), []).append(found)
            except (ValueError, IndexError) as error:
                raise UsageError(f"{source}: {error}.") from None
        self.prefixes = self._by_prefix.keys()

    def paths(
        self, router: str, neighbor: str, remote_as: object, prefix: Prefix, kind: str
    ) -> list[BgpPath]:
        """One that names no neighbour comes from every eBGP neighbour, with that one's AS for its path."""
        usual = (remote_as if isinstance(remote_as, int) else 0,) if kind == "ebgp" else ()
        return [
            each.path._replace(as_path=each.path.as_path or usual)
            for each in self._by_prefix.get(prefix, ())
            if each.router in (None, router.lower())
            and (each.neighbor == neighbor or (not each.neighbor and usual))
        ]


def read_external(given: str) -> Announcements:
    """`given` is "default", or a file. Raises UsageError."""
    if given == "default":
        return Announcements(
            (_Stated(prefix=str(each)), Source("--external", 1)) for each in DEFAULT.values()
        )
    file = Path(given)
    text = read_text(file, MAX_EXTERNAL_BYTES)
    if not text.strip():
        raise UsageError(f"{file}: is empty. For neighbours that announce nothing, write [].")
    if text.lstrip()[:1] in ("[", "{"):
        return Announcements((each, Source(file.name, at)) for at, each in enumerate(_from_json(file), 1))
    lines = (
        (line.partition("#")[0].split(), Source(file.name, at))
        for at, line in enumerate(text.splitlines(), 1)
    )
    return Announcements((_from_words(words, source), source) for words, source in lines if words)


def _from_words(words: list[str], source: Source) -> _Stated:
    try:
        return _Stated(
            prefix=words[0], neighbor=next(iter(words[1:]), None), as_path=[*map(as_number, words[2:])]
        )
    except ValueError as error:
        raise UsageError(f"{source}: {error}. The file holds {_SHAPE}.") from None


def _from_json(file: Path) -> list[_Stated]:
    found = read_json(file, MAX_EXTERNAL_BYTES)
    try:
        is_batfish = isinstance(found, dict) and "Announcements" in found
        entries = [*map(_from_batfish, found["Announcements"])] if is_batfish else found
        return TypeAdapter(list[_Stated]).validate_python([entries] if isinstance(entries, dict) else entries)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"entry {at + 1}: " if isinstance(at, int) else f"{at}: " for at in first["loc"][:2])
        raise UsageError(f"{file}: {where}{first['msg']}. It should hold {_SHAPE}.") from None
    except (LookupError, TypeError, AttributeError):
        raise UsageError(f"{file}: each of Batfish's announcements needs a network.") from None


def _from_batfish(entry: dict[str, Any]) -> dict[str, Any]:
    return {
        "prefix": entry["network"],
        "neighbor": entry.get("srcIp"),
        "router": entry.get("dstNode"),
        "as_path": [each[0] if isinstance(each, list) else each for each in entry.get("asPath", ())],
        "communities": entry.get("communities", []),
        "med": entry.get("med"),
    }
