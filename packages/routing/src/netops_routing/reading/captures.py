"""Files that hold more than one configuration, or less. Either would make a router that does not exist."""

import re
from itertools import pairwise

from netops_routing.model.dialects import NX_OS, Dialect

# These begin with a plain word, which a search finds far faster than the start of a line.
_VERSION = re.compile(r"version \d+\.\d")
_HOSTNAME = re.compile(r"hostname +(?!dynamic\b)(\S+)")
_END = re.compile(r"^[ \t]*end[ \t]*$", re.MULTILINE)
_PORT = re.compile(r"^[ \t]*interface ", re.MULTILINE)
_LONGEST_INDENT = 80
_PRINTED = re.compile(
    r"^(?:Building configuration|Current configuration|! ?Command: show running|! device: "
    r"|!! IOS XR|boot-start-marker)",
    re.MULTILINE,
)
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|/\*.*?\*/|#[^\n]*', re.DOTALL)
_HEAD_CHARACTERS = 8192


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


def is_cut_short(text: str, dialect: Dialect | str, others_have_an_end: bool) -> bool:
    """`others_have_an_end` is about the snapshot's files in the same dialect."""
    name = dialect if isinstance(dialect, str) else dialect.name
    if name == "RouterOS":  # an export names the router near its end
        return text.rstrip().endswith("\\") or (
            "by RouterOS" in text[:_HEAD_CHARACTERS] and "identity" not in text and not text.endswith("\n")
        )
    if name == "Junos":
        bare = _QUOTED_OR_COMMENT.sub("", text)
        return (
            bare.count("{") > bare.count("}")
            or '"' in bare
            or "/* OMITTED */" in text
            or _ends_in_a_word(text)
        )
    if text.endswith("\nend\n") or _END.search(text):
        return False
    if name == NX_OS.name:  # it prints no end, but `line vty` comes late in every configuration
        return (
            "!Command: show running-config" in text[:_HEAD_CHARACTERS]
            and "\nline " not in text
            and "\nboot " not in text
        )
    head = text[:_HEAD_CHARACTERS]
    return bool(
        _PRINTED.search(head) or (_VERSION.search(head) and (others_have_an_end or not text.endswith("\n")))
    )


def _ends_in_a_word(text: str) -> bool:
    """`set` lines have no end mark. But the last one may stop halfway through a word that another line has whole."""
    last = text.rstrip().rpartition("\n")[2]
    if not last.startswith("set ") or text.endswith("\n"):
        return False
    return len(last.split()) < 3 or bool(re.search(rf"^{re.escape(last)}[a-z ]", text, re.MULTILINE))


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
