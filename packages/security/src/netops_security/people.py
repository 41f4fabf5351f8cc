"""Finding subscribers' names, e-mail addresses, phone numbers and street addresses."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

from netops_security.cues import ITS_LINE, FirstPass, Rule, Span
from netops_security.keys import key_words
from netops_security.names import name_at
from netops_security.vocabulary import is_ordinary, word_set

Personal = Literal["person", "email", "phone", "address", "word"]
"""A `word` is only shaped like a password."""

_PEOPLE = "customer|subscriber|contact|caller|resident|tenant|account holder|requester|reporter"
_LETTERS = r"(?:[^\W\d_]++|[\u0300-\u036f])"  # an accent may stand apart from its letter
_CAPITALISED = rf"[^\W\d_a-z]{_LETTERS}*+(?:['\u2019-]{_LETTERS}++){{0,8}}+"
_FULL_NAME = rf"{_CAPITALISED}(?:\.? (?:(?:van|von|de|der|den|da|di|del|la|bin|al) )*{_CAPITALISED}){{0,3}}"
_FIELD = r"(?im)(?:^|[,;|.\d] )[ \t>*-]{0,8}(?:%s)\**[ \t]*(?:[:=]|- )\**[ \t]*\"?"
_STREETS = (
    "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Way|Place|Pl|Terrace|Close"
    "|Crescent|Highway|Hwy|Parkway|Pkwy|Circle|Square|Trail"
)
_STREET = (
    r"(?=[\dA-Z\u00c4\u00d6\u00dc])"  # first, as it fails fastest
    rf"(?<![\w./:-])(?<!AP )(?<!Switch )(\d{{1,5}}[A-Za-z]? (?!APs? )"
    rf"(?:(?:[A-Z][\w'.]{{0,30}}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}}"
    rf"(?i:{_STREETS})\b"
    r"(?:\.?,? (?:Apt|Apartment|Unit|Suite|Flat|#)\.? ?\w{1,6})?"
    r"|\d{1,5} (?:[a-z]{3,20} ){1,2}(?:street|st|avenue|ave|boulevard|blvd|road|rd|lane)\b"
    r"|[A-Z\u00c4\u00d6\u00dc]\w{2,30}(?:stra\u00dfe|strasse|straat|gasse|weg) \d{1,4}[a-z]?\b)"
)
_STREET_CUES = (
    *(f" {street}" for street in _STREETS.split("|")),
    *("stra\u00dfe 0", "strasse 0", "straat 0", "gasse 0", "weg 0"),
)
_A_STREET = Rule(_STREET, *_STREET_CUES, reach=ITS_LINE)
_NUMBERED = word_set(
    """# ticket case incident ref order alert error vlan port channel floor level building block phase sector
    tower site ap switch all jan feb mar apr may jun jul aug sep oct nov dec"""
)
_DISK = re.compile(r"(?i)\b(?:hard|flash|disk|usb|ssd|state) drive")
_NEXT_WORD = re.compile(r" ([A-Za-z]+)\b")
_VERBS = word_set(
    """is was has does as says needs wants reports keeps gets shows seems loses drops goes looks remains
    thanks pls its his"""
)
_AFTER_A_LABEL = (":", "=", "*", "- ", " :", " =", " - ", " \t", "  ", "\t")
_BEFORE_A_LABEL = 10  # the most that _FIELD takes
# What follows is a name only if its words are: "Customer Portal Down".
_AFTER_A_ROLE = Rule(
    rf"\b(?i:{_PEOPLE}|reported by|my name is|(?:client|cust):) "
    rf"((?=\S{{2,40}} [^\W\d_a-z][^\W\d_]){_FULL_NAME})(?![\w-])",
    *_PEOPLE.split("|"),
    *("reported by", "my name is", "client:", "cust:"),
)
_KINDS: dict[Rule, Personal] = {
    # Not the user of a URL, nor an SSH algorithm such as aes128-gcm@openssh.com.
    Rule(
        r"(?<![\w.+%-])(?<!://)(\w[\w.+%'-]{0,63}@(?!openssh|libssh|[\w.-]+\.(?:service|socket|slice)\b)"
        r"(?:[\w-]{1,63}\.){1,8}[a-zA-Z]{2,24})(?![A-Za-z0-9_])",  # Japanese puts no space after it
        "@",
        reach=ITS_LINE,
    ): "email",
    Rule(
        r"(?<![\w.:/+-])(\+[1-9](?:[ .()-]{0,2}\d){7,14}"
        r"|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4}"
        r"|07\d{9}|0[1-9]\d{1,3} \d{3,4} ?\d{3,4})(?![\w:]|[.-]\d)",
        *("+0", "000 000", "000.0000", "000-0000", "00000000000"),
        reach=8,
    ): "phone",
    Rule(
        r"(?i)\b(?:phone|ph|tel|mobile|cell|call(?:back)?|reach|text|ring|(?:my|her|his|their) number)"
        r"(?: \w{2,6}){0,3}?[:.=]? *"
        r"(\+?\(?\d(?:[ ()-]{0,2}\d){6,14})(?!\w|[.:]\d)",
        *(
            "ph",
            "tel",
            "mobile",
            "cell",
            "call",
            "reach",
            "text",
            "ring ",
            "my num",
            "her num",
            "his num",
            "their num",
        ),
    ): "phone",
    _A_STREET: "address",
    Rule(
        _FIELD % "(?:(?:street|service|home|billing|postal) )?address"
        + r"((?=[^\n]{0,60}[a-z]{4})\w[^\s:.]* [^\n;|]{2,120})",
        *(f"address{then}" for then in _AFTER_A_LABEL),
        reach=_BEFORE_A_LABEL + len("billing "),
    ): "address",
    Rule(
        _FIELD
        % rf"(?:{_PEOPLE}|full|first|last)[ _]name|name(?-i:(?<=Name)|(?=: [A-Z][a-z]+ [A-Z][a-z]+\s*$))|{_PEOPLE}"
        r"|reported by|opened by|from" + rf"(?-i:([A-Z]{{2,30}}, [A-Z]{{2,30}}|{_FULL_NAME}))(?![\w@-])",
        *_PEOPLE.split("|"),
        *("reported by", "opened by"),
        *(label + then for label in ("name", "from") for then in _AFTER_A_LABEL),
        reach=_BEFORE_A_LABEL + len("first "),
    ): "person",
    Rule(
        _FIELD % rf"(?:{_PEOPLE})(?:[ _]name)?" + r"([^\W\d_]{2,30} [^\W\d_]{2,30})[ \t]*(?:,|$)",
        *_PEOPLE.split("|"),
        reach=_BEFORE_A_LABEL,
    ): "person",
    Rule(
        rf"(?<![\w'\u0300-\u036f-])((?:{_CAPITALISED} ){{1,2}}{_CAPITALISED})\"? <[^\s<>@]{{1,64}}@",
        "@",
        reach=ITS_LINE,
    ): "person",
    Rule(rf"\b(?:Mr|Mrs|Ms|Miss|Dr)\.? ({_FULL_NAME})", "Mr", "Ms", "Miss", "Dr ", "Dr."): "person",
    _AFTER_A_ROLE: "person",
}
FIRST_PASS = FirstPass(_KINDS)
_EQUIPMENT = re.compile(r"\b(?:W?AP|SW|Switch|Router|Gateway)\b")
_MAY_BE_PERSONAL = re.compile(r"[@ :=]|\d{3}[.-]\d{4}|\+\d")

_PERSON_WORDS = frozenset({*_PEOPLE.split("|"), "customers", "subscribers", "contacts", "owner"}) - {"tenant"}
_NAME_PARTS = frozenset({"first", "last", "full", "given", "family", "middle"})
_PHONE_WORDS = frozenset({"phone", "telephone", "tel", "mobile", "msisdn", "fax"})
_NAME_FIELDS = frozenset({"surname", "firstname", "lastname", "fullname"})
_FIELD_WORDS = {"email", "mail", "street", "address", "name"} | _NAME_FIELDS | _PHONE_WORDS | _PERSON_WORDS
_MOST_SIBLINGS = 500
_EQUIPMENT_KEYS = frozenset({"mac", "ip", "serial", "model", "site", "hostname"})


def find_personal(text: str) -> list[tuple[Span, Personal]]:
    if not _MAY_BE_PERSONAL.search(text):
        return []
    return [
        (span, _KINDS[rule])
        for rule, places in FIRST_PASS(text).items()
        for found in rule.matches(text, places)
        if (span := _detail(rule, found))
    ]


def _detail(rule: Rule, found: re.Match[str]) -> Span | None:
    if rule is _AFTER_A_ROLE:
        return name_at(found.string, found.span(1))
    if _KINDS[rule] == "person" and _EQUIPMENT.search(found[1]):
        return None
    return None if rule is _A_STREET and _is_no_house_number(found) else found.span(1)


def _is_no_house_number(street: re.Match[str]) -> bool:
    """It numbers something else, or counts: "Ticket 4821 Linden Court", "3 Linden Court APs"."""
    text, (start, end) = street.string, street.span(1)
    before = text[max(0, start - 20) : start].lower().replace("#", " # ").replace(":", " ").split()[-1:]
    if not street[1][0].isdigit() or before in (["at"], ["address"]):
        return False
    if _NUMBERED.intersection(before) or _DISK.search(street[1]):
        return True
    noun = _NEXT_WORD.match(text, end)
    word = noun[1].lower() if noun else ""
    is_plural = word.endswith("s") and word not in _VERBS and is_ordinary(word)
    return word in ("ap", "switch", "router", "access") or (is_plural and street[1].split()[0].isdigit())


@lru_cache(maxsize=4096)
def may_be_personal_field(key: str) -> bool:
    return not _FIELD_WORDS.isdisjoint(key_words(key))


def personal_field(key: str, value: str, parent: str, siblings: Mapping[str, Any]) -> Personal | None:
    """What kind of personal detail a JSON field holds, going by its name and its neighbours."""
    if not may_be_personal_field(key) or not value.strip():
        return None
    words = key_words(key)
    first, last = words[0], words[-1]
    if last in ("email", "mail") or (first == "email" and "@" in value):
        return "email"
    if _PHONE_WORDS & set(words) and sum(map(str.isdigit, value)) >= 7 and ":" not in value:
        return "phone"
    if "street" in (first, last) or (
        last in ("address", "line") and "address" in words and _is_postal(value)
    ):
        return "address"
    if last in _NAME_FIELDS:
        return "person"
    if last == "name" and len(words) > 1:
        return "person" if words[-2] in _NAME_PARTS | _PERSON_WORDS else None
    if words == ("name",):
        return "person" if _is_a_person(parent, tuple(islice(siblings, _MOST_SIBLINGS))) else None
    is_name = len(words) == 1 and last in _PERSON_WORDS and " " in value and not re.search(r"\d", value)
    return "person" if is_name else None


def _is_postal(address: str) -> bool:
    """A network address has no letters after a space."""
    return (
        " " in address
        and bool(re.search(r"[^\W\d_]{3}", address))
        and not re.search(r"\d[.:]\w+[.:]", address)
    )


@lru_cache(maxsize=256)
def _is_a_person(parent: str, siblings: tuple[str, ...]) -> bool:
    if _PERSON_WORDS & set(key_words(parent)[-1:]):
        return True
    keys = {word for key in siblings for word in key_words(key)}
    return bool(keys & {"email", "phone"}) and not keys & _EQUIPMENT_KEYS
