"""Finding a second configuration in one file. Read as one, the two would make a router that does not exist."""

import re
from itertools import pairwise

# These begin with a plain word, which a search finds far faster than the start of a line.
_VERSION = re.compile(r"version \d+\.\d")
_HOSTNAME = re.compile(r"hostname +(?!dynamic\b)(\S+)")
_END = re.compile(r"^[ \t]*end[ \t]*$", re.MULTILINE)
_PORT = re.compile(r"^[ \t]*interface ", re.MULTILINE)
_LONGEST_INDENT = 80


def second_capture(text: str) -> str | None:
    """The two lines that show it, in words. A later hostname alone only renames the router."""
    if all(text.find(word) == text.rfind(word) for word in ("hostname ", "version ")):
        return None  # nearly every file, for a quarter of the time
    names = _statements(_HOSTNAME, text)
    for first, second in pairwise(names):
        between = first.end(), second.start()
        has_own_ports = _PORT.search(text, *between) and _PORT.search(text, second.end())
        if _END.search(text, *between) or has_own_ports:
            return f"{first[1]} at line {_line(first)}, and {second[1]} at line {_line(second)}"
    versions = _statements(_VERSION, text, "frr ")
    if len(versions) > 1 and _PORT.search(text, versions[0].end(), versions[-1].start()):
        return f"one from line {_line(versions[0])}, and one from line {_line(versions[-1])}"
    return None


def _statements(pattern: re.Pattern[str], text: str, lead: str = "") -> list[re.Match[str]]:
    """The matches that begin a line, or follow `lead`, and are indented as the first one is."""
    found = []
    for each in pattern.finditer(text):
        before = text[max(0, each.start() - _LONGEST_INDENT) : each.start()].rpartition("\n")[2]
        if not (indent := before.removesuffix(lead)).strip():
            found.append((indent, each))
    return [each for indent, each in found if indent == found[0][0]]


def _line(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1
