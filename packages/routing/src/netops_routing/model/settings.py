"""Values with the lines that set them, and the lines that set nothing."""

import re
from collections.abc import Hashable
from typing import Any, NamedTuple

_SHOWN_CHARACTERS = 200
# A statement is quoted no further than this. Its file and line give the rest.
_BEFORE_A_SECRET = re.compile(r"(?i)(\S*(?:passw|secret|key|auth|encrypt|psk|token|md5)[^\s=]*)[ =].+")


class Source(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def is_typed(self) -> bool:
        """In a change, and not in a file."""
        return self.file.startswith("change ") and self.file[7:].isdecimal()


class Statements(dict[Any, tuple[Any, Source]]):
    """Statements that replace each other share a key, and `no` removes it."""

    __slots__ = ()

    def value(self, key: object, default: Any = None) -> Any:
        return self[key][0] if key in self else default

    def source(self, key: object) -> Source:
        return self[key][1]


class Unmodelled(NamedTuple):
    """A statement whose effect the engine does not know. It is named in the answers that it could change."""

    text: str
    source: Source
    about: Hashable = "traffic"
    """What it could change:

    - "traffic" that crosses the router, or only one ("port", NAME)
    - its ("forwarding", FAMILY) of other people's packets
    - what "bgp", "ospf" or "isis" does, or one ("neighbor", KEY)
    - the route to one Prefix, those ("inside", PREFIX), or any of its "routes", as a protocol that is not modelled does
    - the routes of every "vpn", or the way that an "lsp" takes to a BGP next hop, or to one ("lsp", ADDRESS)
    - the routes that it gets from "outside" the snapshot
    """
    table: str | None = None
    """The VRF, if it concerns only one."""


class Rejected(NamedTuple):
    """A line that a router would refuse."""

    kind: str
    why: str
    source: Source


def quoted(text: str) -> str:
    """A statement as an answer may show it."""
    return _BEFORE_A_SECRET.sub(r"\1 ...", text[:_SHOWN_CHARACTERS])
