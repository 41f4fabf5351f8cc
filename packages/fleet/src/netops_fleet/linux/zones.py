"""The addresses and aliases in a zone file."""

import re
from collections.abc import Iterator

_TTL_OR_CLASS = re.compile(r"\d\w*|IN", re.IGNORECASE)


def entries(text: str, origin: str) -> Iterator[tuple[str, str]]:
    """Each A, AAAA and CNAME record's whole name, and its value."""

    def whole(name: str) -> str:
        return origin if name == "@" else name if name.endswith(".") else f"{name}.{origin.strip('.')}"

    owner, text = origin, re.sub(r'"(?:\\.|[^"\\\n])*"|;.*', "", text)
    for line in re.sub(r"\(([^)]*)\)", lambda found: " ".join(found[1].split()), text).splitlines():
        words = line.split()
        if words and words[0].upper() == "$ORIGIN":
            origin = whole(words[1])
        elif words and not line.startswith("$"):
            owner = owner if line[0].isspace() else whole(words.pop(0))
            while words and _TTL_OR_CLASS.fullmatch(words[0]):
                del words[0]
            if len(words) == 2 and words[0].upper() in ("A", "AAAA", "CNAME"):
                yield owner, whole(words[1]) if words[0].upper() == "CNAME" else words[1]
