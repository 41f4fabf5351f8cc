"""The words by which a ticket may name a site. Only the network knows whether there is one."""

import re
from collections.abc import Iterator

from netops_context.classify import says_what_is_wrong
from netops_text.names import COMMON_WORDS, KINDS_OF_PLACE, ROOMS, words

_WORD = r"[^\W\d_][\w'\u2019]*+(?:-\w++)*+"
_WORDS = re.compile(rf"(?<![\w.@/-]){_WORD}(?: {_WORD})*+")
_IN_A_ROOM = re.compile(r"(?i)\b(?:in|near|by|around|outside|inside|on|at) (?:the |our )?((?:\w+ ?){1,2})")
_PERHAPS_A_PLACE = re.compile(
    rf"\b(?:in|en|im|em|bei|chez|à) ((?:(?=[A-Z]){_WORD} ?){{1,3}})|\bat ({_WORD})"
    rf"|(?:^|\. )((?=[A-Z]){_WORD}) (?:is (?:down|offline)|has no)\b"
)
_AND = r",? (?:and|&|or) |, "
_SHARED_ENDING = re.compile(r"\b((?:[A-Z]\w++(?:, )){0,20}[A-Z]\w++,? (?:and|&|or) [A-Z]\w++) ([A-Z]\w++)")
_LONGEST = 4
# After these, "at" leads to a tool, or to somebody else's network.
_NOT_OF_A_PLACE = re.compile(r"look|point|hosted|peer|loss|dies?$|stops?$|ends?$", re.IGNORECASE)
_NO_NAME = frozenset(
    re.findall(
        r"\w+",
        """a about after again all also an and any anyone anything are as at been before best but by can could
        dear did do does each entire every everyone everything first for from fwd had has have hello her hi his
        how i if in into is it its last least many morning most much my near night no nobody noon not of on
        once one or our peak please present random re risk said same say says several since some than that the
        their there these this those time times to today urgent was we were what when where which whole why
        will with work your monday tuesday wednesday thursday friday saturday sunday weekend weekends midnight
        lunch lunchtime christmas internet wifi wi fi network outage down slow resident residents mr mrs ms dr
        across around behind inside outside over through throughout upper lower middle base weather""",
    )
)
_SERVICES = frozenset(
    re.findall(
        r"\w+",
        """bgp billing browser chrome dhcp dns email grafana login mail nautobot netbox ospf pppoe radius service
        slack something teams zabbix zoom""",
    )
)


def places_in(complaint: str) -> list[str]:
    """Such as "Maple Court" anywhere, or "Riverside" after "at". A room, or a north tower, is at any site."""
    found = (name for run in _WORDS.findall(complaint) for name in _names(run.split()))
    return list(dict.fromkeys(name for name in found if _is_telling(name)))


def may_be_places(complaint: str) -> list[str]:
    found = ("".join(groups).strip() for groups in _PERHAPS_A_PLACE.findall(complaint))
    names = (name for name in found if not name.isupper() and not (_NO_NAME | _SERVICES) & set(words(name)))
    return list(filter(_is_telling, names))


def spelt_out(complaint: str) -> str:
    """With "Fir Court, Birch Court and Cedar Court" for "Fir, Birch and Cedar Court"."""

    def in_full(found: re.Match[str]) -> str:
        kind = found[2] if found[2].lower() in KINDS_OF_PLACE else found[2].removesuffix("s")
        names = re.split(_AND, found[1])
        is_short = kind.lower() in KINDS_OF_PLACE and KINDS_OF_PLACE.isdisjoint(words(found[1]))
        return " and ".join(f"{name} {kind}" for name in names) if is_short else found[0]

    return _SHARED_ENDING.sub(in_full, complaint)


def rooms_in(complaint: str) -> frozenset[str]:
    return frozenset(word for found in _IN_A_ROOM.findall(complaint) for word in words(found)) - COMMON_WORDS


def _names(said: list[str]) -> Iterator[str]:
    said = [
        re.sub(r"['\u2019]s$", "", word) if word.lower()[:-2] in KINDS_OF_PLACE else word for word in said
    ]
    for at, word in enumerate(said):
        if word.lower() == "at" and not (at and _NOT_OF_A_PLACE.match(said[at - 1])):
            name = _while_a_name(said[at + 1 : at + 1 + _LONGEST], is_capitalised=True)
            if name and not any(each.lower() in KINDS_OF_PLACE or each.isupper() for each in name):
                yield " ".join(name)
        elif word.lower() in KINDS_OF_PLACE:
            before = said[max(0, at - _LONGEST + 1) : at][::-1]
            name = _while_a_name(before, is_capitalised=word[0].isupper())[::-1]
            leader = said[at - len(name) - 1].lower() if at > len(name) else None
            # Without capitals, only its place in the sentence tells "at maple court" from "a radio tower".
            stands_as_one = leader in ("at", "in", "of") or (leader in (None, "down") and len(name) == 1)
            if name and (word.istitle() or stands_as_one):
                yield " ".join([*name, word])


def _while_a_name(said: list[str], *, is_capitalised: bool) -> list[str]:
    name = []
    for word in said:
        if (
            _NO_NAME & set(words(word)[:1])
            or re.search(r"[\d_]", word)
            or word[0].isupper() != is_capitalised
        ):
            break
        name.append(word)
    return name


def _is_telling(name: str) -> bool:
    parts = {word for word in words(name) if len(word) > 2}
    own = parts - COMMON_WORDS - (KINDS_OF_PLACE & set(words(name)[-1:]))
    return bool(own) and not parts & ROOMS and not says_what_is_wrong(" ".join(sorted(own)))
