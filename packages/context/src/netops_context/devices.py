"""Which of the network's devices a ticket's words mean."""

import re
from collections.abc import Sequence

from netops_text.names import hinted_in, named_in, words
from netops_text.plain import one_line

_MAX_SEARCH_TEXT = 4000
_EQUIPMENT = r"(?:w?ap|sw|gw|switch|router|gateway|access point)"
_STATE = r"(?:is|has|went|keeps|shows|down|offline|unreachable|disconnected|dead|slow)"


def search_text(text: str) -> str:
    # A line's end stays a break, or the redactor would read a name that ends one line on into the next.
    lines = " . ".join(filter(str.strip, text.splitlines()))
    return one_line(re.sub(r"[\x00-\x1f]", " ", lines), _MAX_SEARCH_TEXT) or "-"


def is_meant(device: str, text: str) -> bool:
    """A device called "Leasing Office" shares its name with a place, and with whoever reports from there."""
    name, said = " ".join(words(device)), " ".join(words(text))
    if name not in said or re.search(rf"\d|\b{_EQUIPMENT}\b", name):
        return True
    return bool(re.search(rf"\b{_EQUIPMENT} {name}\b|\b{name} (?:{_EQUIPMENT}|{_STATE})\b", said))


def spelt_as(name: str) -> str:
    """A pattern for the name, however it is spaced."""
    return r"[\W_]*".join(f"0*{part}(?!\\d)" if part.isdigit() else re.escape(part) for part in words(name))


def position(name: str, text: str) -> int:
    found = re.search(r"\b" + spelt_as(name), text, re.IGNORECASE)
    return found.start() if found else len(text)


def partly_named(text: str, routers: Sequence[str], named: Sequence[str]) -> list[str]:
    """ "ams" for "ams-rtr-1", or "edge" for "edge1" and "edge2"."""
    used = {word for name in named for word in words(name)}
    # The whole of a word: "edge9" is a router that we lack, and no way to say "edge1".
    alone = set(re.findall(r"(?<![\w-])[^\W\d_]{3,}(?![\w-]| \d)", text.casefold())) - used - {"router"}
    stems = [name for name in routers if name not in named and alone & set(words(name))]
    return (hinted_in(text, stems, ignore=used) or stems) if stems else []


def shaped_like(text: str, routers: Sequence[str]) -> list[str]:
    """The words that are shaped like the routers' names, and are none of them."""

    def shape(name: str) -> str:
        return re.sub(r"\d+", "0", name.casefold())

    shapes = set(map(shape, routers))
    return [
        word
        for word in re.findall(r"\w[\w-]*", text)
        if shape(word) in shapes and not named_in(word, routers)
    ]
