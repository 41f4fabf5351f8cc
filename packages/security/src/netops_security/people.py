"""Finding subscribers' names, e-mail addresses, phone numbers and street addresses."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from netops_security.keys import key_words
from netops_security.shapes import Span

Personal = Literal["person", "email", "phone", "address"]

_PEOPLE = "customer|subscriber|contact|caller|resident|tenant|account holder|requester|reporter"
_CAPITALISED = r"[^\W\d_a-z][^\W\d_]*+(?:['\u2019-][^\W\d_]++)*+"
_FULL_NAME = rf"{_CAPITALISED}(?:\.? (?:(?:van|von|de|der|den|da|di|del|la|bin|al) )*{_CAPITALISED}){{0,3}}"
_FIELD = r"(?im)(?:^|[,;|.\d] )[ \t>*-]{0,8}(?:%s)\**[ \t]*(?:[:=]|- )\**[ \t]*\"?"
_STREETS = (
    "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Way|Place|Pl|Terrace|Close"
    "|Crescent|Highway|Hwy|Parkway|Pkwy|Circle|Square|Trail"
)
_STREET = re.compile(
    rf"(?<![\w./:-])(?<!AP )(?<!Switch )(\d{{1,5}}[A-Za-z]? (?!APs? )"
    rf"(?:(?:[A-Z][\w'.]{{0,30}}|\d{{1,3}}(?:st|nd|rd|th)) ){{1,3}}"
    rf"(?i:{_STREETS})\b"
    r"(?:\.?,? (?:Apt|Apartment|Unit|Suite|Flat|#)\.? ?\w{1,6})?"
    r"|\d{1,5} (?:[a-z]{3,20} ){1,2}(?:street|st|avenue|ave|boulevard|blvd|road|rd|lane)\b"
    r"|[A-Z\u00c4\u00d6\u00dc]\w{2,30}(?:stra\u00dfe|strasse|straat|gasse|weg) \d{1,4}[a-z]?\b)"
)
_PATTERNS: list[tuple[Personal, re.Pattern[str]]] = [
    # Not the user of a URL, nor an SSH algorithm such as aes128-gcm@openssh.com.
    (
        "email",
        re.compile(
            r"(?<![\w.+%-])(?<!://)(\w[\w.+%'-]{0,63}@(?!openssh|libssh|[\w.-]+\.(?:service|socket|slice)\b)(?:[\w-]{1,63}\.){1,8}[a-zA-Z]{2,24})\b"
        ),
    ),
    (
        "phone",
        re.compile(
            r"(?<![\w.:/+-])(\+[1-9](?:[ .()-]{0,2}\d){7,14}"
            r"|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4}"
            r"|07\d{9}|0[1-9]\d{1,3} \d{3,4} ?\d{3,4})(?![\w:]|[.-]\d)"
        ),
    ),
    (
        "phone",
        re.compile(
            r"(?i)\b(?:phone|ph|tel|mobile|cell|call(?:back)?|reach|text)(?: \w{2,6}){0,3}?[:.=]? *"
            r"(\+?\(?\d(?:[ ()-]{0,2}\d){6,14})(?!\w|[.:]\d)"
        ),
    ),
    ("address", _STREET),
    (
        "address",
        re.compile(
            _FIELD % "(?:(?:street|service|home|billing|postal) )?address"
            + r"((?=[^\n]{0,60}[a-z]{4})\w[^\s:.]* [^\n;|]{2,120})"
        ),
    ),
    (
        "person",
        re.compile(
            _FIELD
            % rf"(?:{_PEOPLE}|full|first|last)[ _]name|name(?-i:(?<=Name)|(?=: [A-Z][a-z]+ [A-Z][a-z]+\s*$))|{_PEOPLE}"
            r"|reported by|opened by|from" + rf"(?-i:([A-Z]{{2,30}}, [A-Z]{{2,30}}|{_FULL_NAME}))(?![\w@-])"
        ),
    ),
    (
        "person",
        re.compile(_FIELD % rf"(?:{_PEOPLE})(?:[ _]name)?" + r"([^\W\d_]{2,30} [^\W\d_]{2,30})[ \t]*(?:,|$)"),
    ),
    ("person", re.compile(rf"(?<![\w'-])((?:{_CAPITALISED} ){{1,2}}{_CAPITALISED})\"? <[^\s<>@]{{1,64}}@")),
    ("person", re.compile(rf"\b(?:Mr|Mrs|Ms|Miss|Dr)\.? ({_FULL_NAME})")),
    (
        "person",
        re.compile(
            rf"\b(?i:{_PEOPLE}|reported by|my name is) "
            rf"((?=\S{{2,40}} [^\W\d_a-z][^\W\d_A-Z]){_FULL_NAME})(?![\w-])"
        ),
    ),
]
_EQUIPMENT = re.compile(r"\b(?:W?AP|SW|Switch|Router|Gateway)\b")
_MAY_BE_PERSONAL = re.compile(r"[@ :=]|\d{3}[.-]\d{4}|\+\d")

_PERSON_WORDS = frozenset({*_PEOPLE.split("|"), "customers", "subscribers", "contacts", "owner"}) - {"tenant"}
_NAME_PARTS = frozenset({"first", "last", "full", "given", "family", "middle"})
_PHONE_WORDS = frozenset({"phone", "telephone", "tel", "mobile", "msisdn", "fax"})
_EQUIPMENT_KEYS = frozenset({"mac", "ip", "serial", "model", "site", "hostname"})


def find_personal(text: str) -> Iterator[tuple[Span, Personal]]:
    if _MAY_BE_PERSONAL.search(text):
        for kind, pattern in _PATTERNS:
            for found in pattern.finditer(text):
                if kind != "person" or not _EQUIPMENT.search(found[1]):
                    yield found.span(1), kind


class KnownPeople:
    """Details that were once seen with a label, so that they are found again without one."""

    def __init__(self) -> None:
        self._by_first_word: dict[str, dict[str, str]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._by_first_word.values()))

    def add(self, value: str, kind: str) -> None:
        if len(value) > 3 and (first := re.match(r"\W*(\w+)", value)):
            self._by_first_word.setdefault(first[1].lower(), {})[value[first.start(1) :]] = kind

    def find(self, text: str) -> Iterator[tuple[Span, str]]:
        for word in re.finditer(r"\w+", text) if self._by_first_word else ():
            for value, kind in self._by_first_word.get(word[0].lower(), {}).items():
                start, end = word.start(), word.start() + len(value)
                # One word counts only as it was written: "Will" and "Rose" are also plain words.
                is_same = (
                    text[start:end].lower() == value.lower() if " " in value else text[start:end] == value
                )
                if is_same and not text[end : end + 1].isalnum():
                    yield (start, end), kind


def personal_field(key: str, value: str, parent: str, siblings: Mapping[str, Any]) -> Personal | None:
    """What kind of personal detail a JSON field holds, going by its name and its neighbours."""
    words = key_words(key)
    if not words or not value.strip():
        return None
    first, last = words[0], words[-1]
    if last in ("email", "mail") or (first == "email" and "@" in value):
        return "email"
    if _PHONE_WORDS & set(words) and sum(map(str.isdigit, value)) >= 7 and ":" not in value:
        return "phone"
    # A network address has no letters after a space.
    is_postal = re.search(r"[^\W\d_]{3}", value) and " " in value and not re.search(r"\d[.:]\w+[.:]", value)
    if (
        first == "street"
        or last == "street"
        or (last in ("address", "line") and "address" in words and is_postal)
    ):
        return "address"
    if last in ("surname", "firstname", "lastname", "fullname"):
        return "person"
    if last == "name" and len(words) > 1:
        return "person" if words[-2] in _NAME_PARTS | _PERSON_WORDS else None
    if words == ("name",):
        return "person" if _is_a_person(parent, siblings) else None
    is_name = len(words) == 1 and last in _PERSON_WORDS and " " in value and not re.search(r"\d", value)
    return "person" if is_name else None


def _is_a_person(parent: str, siblings: Mapping[str, Any]) -> bool:
    keys = {word for key in siblings for word in key_words(key)}
    if _PERSON_WORDS & set(key_words(parent)[-1:]):
        return True
    return bool(keys & {"email", "phone"}) and not keys & _EQUIPMENT_KEYS
