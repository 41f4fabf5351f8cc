"""The words of a Junos command, as the router understands them."""

import re
from collections.abc import Collection, Sequence

Words = tuple[str, ...]

# Each of these is followed by a name, and the two make one level.
_NAMED = re.compile(
    "address|area|as-path|bridge-domains|community|description|export|family|filter|group|groups|import|interface"
    "|label-switched-path|level|neighbor|policy-statement|prefix-list|rib|route|term|unit"
)
_KEYWORDS = """
    address area bgp disable export family filter firewall group import interface interfaces isis ldp level mpls
    neighbor ospf policy-options policy-statement prefix-list protocols route routing-instances routing-options rsvp
    static term unit
"""
_SHORT = {each[:size] for each in _KEYWORDS.split() for size in range(2, len(each))}
_BY_UNIT = {"isis", "ospf", "ospf3", "ldp", "mpls", "rsvp"}
_PORT = re.compile(r"[a-z]+-?\d[\d/:]*")
_HIDDEN_KEY = re.compile(r"authentication(?:-key$|.*\b(?:removed|redacted|scrubbed)\b)", re.IGNORECASE)


def hides_a_key(words: Sequence[str]) -> bool:
    """Whether a statement is what is left of a key that was taken out of the file."""
    return bool(_HIDDEN_KEY.match(" ".join(words)))


def completed(word: str, choices: Collection[str]) -> str:
    found = [each for each in choices if each.startswith(word)]
    return found[0] if len(found) == 1 and word not in choices else word


def spelt_out(words: Words, known: Collection[Words]) -> Words:
    """A short word stands for the one keyword that the configuration has at its place."""
    if _SHORT.isdisjoint(words):
        return words
    found: Words = ()
    for at, word in enumerate(words):
        known = [each for each in known if each[:at] == found and each[at:]]
        there = {each[at] for each in known}
        is_a_name = found and _NAMED.fullmatch(found[-1])
        whole = word if is_a_name else completed(word, there)
        found += (whole if whole in _KEYWORDS.split() else word,)
    return found


def with_units(words: Words) -> Words:
    """Under `interfaces`, "ae1.5" is "ae1 unit 5". Under a protocol, "ae1" is "ae1.0"."""
    if words[:1] == ("interfaces",) and words[1:2] and "." in words[1] and words[1][0] != "<":
        name, _, unit = words[1].partition(".")
        return ("interfaces", name, "unit", unit, *words[2:])
    if "interface" in words[:-1]:
        at = words.index("interface") + 1
        takes_units = not _BY_UNIT.isdisjoint(words[:at]) or (words[0] == "routing-instances" and at == 3)
        if takes_units and _PORT.fullmatch(words[at]):
            return (*words[:at], f"{words[at]}.0", *words[at + 1 :])
    return words


def level_above(level: Words) -> Words:
    return level[:-2] if level[1:] and _NAMED.fullmatch(level[-2]) else level[:-1]
