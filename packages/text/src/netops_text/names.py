"""Finding names and addresses in text that people wrote."""

import difflib
import ipaddress
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

_HEX = "[0-9a-f]"
_MAC = re.compile(
    rf"(?<!\w)(?<!\b{_HEX}{{2}}[:-])"
    rf"(?:{_HEX}{{2}}([:-]){_HEX}{{2}}(?:\1{_HEX}{{2}}){{4}}|{_HEX}{{4}}(?:\.{_HEX}{{4}}){{2}}|{_HEX}{{12}})"
    rf"(?!\w|[:-]{_HEX}{{2}}\b)",
    re.IGNORECASE,
)
_IPV4 = re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)")
_IPV6 = re.compile(rf"(?<![\w:])(?:{_HEX}{{0,4}}:){{2,7}}{_HEX}{{0,4}}(?![\w:])", re.IGNORECASE)
_WORD = re.compile(r"\d+|[^\W\d_]+")
# "MC.ap.lobby" is a name with dots, so only the endings that hosts usually have count as a domain.
_DOMAIN = re.compile(r"(?:\.[a-z][\w-]*)*\.(?:com|net|org|io|lan|local|internal|example|uk|de|nl|fr|au)$")
_LONGEST_NAME_WORDS = 12
_LONGEST_HOST_NAME = 253
_ROMAN = {"ii": "2", "iii": "3", "iv": "4"}

# Words that many names share, and that tickets use without meaning any one of them.
COMMON_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a access agg all and ap apartments aps at avenue block building campus center centre core
        court customer default device dist down east edge estate floor for gardens gateway guest gw hall
        heights home hotel house in internet lan lane level lite lodge lr main mesh network new north
        not of office offline old on one park place plaza poe point port pro road room router site south
        resident residents
        street sw switch test the tower towers uap udm unifi unit up us user usg usw view village wan
        wap west wifi wireless""",
    )
)
# The last word of many a site's name.
KINDS_OF_PLACE = frozenset(
    re.findall(
        r"\w+",
        """academy apartments apts ave avenue boulevard campus college commons condos court crescent crossing ct
        estate estates farm flats gardens grove hall harbor harbour heights hill hills hotel house hts inn
        landing lane lodge lofts mall manor marina meadows mews mill motel park place plaza quay rd residence
        residences resort ridge road school springs square station street suites terrace tower towers valley
        village villas wharf woods""",
    )
)
# Parts of any site.
ROOMS = frozenset(
    re.findall(
        r"\w+",
        """atrium attic back ballroom bar basement basketball bedroom boardroom cafe cafeteria canteen car cell
        checkout cinema classroom club clubhouse common community conference corridor courtyard desk dining
        dock downstairs elevator entrance fitness floor food front garage garden gate gym hallway kitchen lab
        laundry leasing lecture level library lift lobby lounge mailroom meeting nurses office parking patio
        pool rack reception restaurant roof rooftop room spa sports stairwell studio suite tennis unit upstairs
        warehouse wing workshop""",
    )
)
_EQUIPMENT = frozenset({"ap", "gateway", "gw", "router", "sw", "switch", "uap", "udm", "usg", "usw", "wap"})
# These tell no piece of equipment from another.
_OF_ANY_EQUIPMENT = frozenset({"a", "default", "internet", "network", "the", "unifi", "wifi", "wireless"})


def is_mac(text: str) -> bool:
    """An IPv6 address may have five colons too."""
    return bool(_MAC.fullmatch(text))


def normal_mac(text: str) -> str:
    digits = re.sub("[^0-9a-f]", "", text.lower())
    return ":".join(digits[at : at + 2] for at in range(0, len(digits), 2))


def find_addresses(text: str) -> list[tuple[str, str]]:
    """Every MAC and IP address in the text: as written, and in its one normal spelling."""
    ipv6 = []
    for written in _IPV6.findall(text):
        try:
            if written != "::":
                ipv6.append((written, str(ipaddress.IPv6Address(written))))
        except ValueError:
            continue  # a time of day, or a MAC
    valid = dict(ipv6)
    # The end of 2001:db8:10:20:30:40:50:60 looks like a MAC.
    rest = _IPV6.sub(lambda found: " " if found[0] in valid else found[0], text) if ipv6 else text
    macs = [(match[0], normal_mac(match[0])) for match in _MAC.finditer(rest) if not match[0].isdigit()]
    return macs + [(written, written) for written in _IPV4.findall(text)] + ipv6


def words(text: str) -> list[str]:
    """Lower-case words without accents; numbers stand alone, without leading zeros."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [
        word.lstrip("0") or "0" if word.isdigit() else _ROMAN.get(word, word) for word in _WORD.findall(plain)
    ]


def is_generic(name: str) -> bool:
    """Whether a text could hold the name without meaning it: "Default", "switch", "2"."""
    parts = words(name)
    return set(parts) <= COMMON_WORDS or all(part.isdigit() for part in parts)


def _key(name_words: Iterable[str]) -> str:
    # Numbers keep their edges, so that "ap-1-12" and "ap-11-2" differ.
    return "".join(f"<{word}>" if word.isdigit() else word for word in name_words)


def without_domain(name: str) -> str:
    return _DOMAIN.sub("", name) if len(name) <= _LONGEST_HOST_NAME else name


def name_key(name: str) -> str:
    """Equal for one name as different systems spell it: "MC_AP_01", "mc-ap-1", "mc-ap1.isp.example"."""
    return _key(words(without_domain(name)))


def named_in(text: str, names: Iterable[str]) -> list[str]:
    """The names that stand whole in the text, however spaced or cased. The longest reading wins."""
    by_key: dict[str, list[str]] = {}
    for name in names:
        by_key.setdefault(_key(words(name)), []).append(name)
    said, found, start = words(text), [], 0
    while start < len(said):
        ends = range(min(len(said), start + _LONGEST_NAME_WORDS), start, -1)
        end = next((end for end in ends if _key(said[start:end]) in by_key), None)
        if end is not None:
            alike = by_key[_key(said[start:end])]
            found += [name for name in alike if name in text] or alike
        start = end or start + 1
    return list(dict.fromkeys(found))


def meant_in(text: str, names: Iterable[str]) -> list[str]:
    """As `named_in`, less those that the text may hold by chance: "the switch", but not "sw-core"."""

    def is_meant(name: str) -> bool:
        parts = words(name)
        if not is_generic(name):
            return True
        if len(parts) < 2 or parts[0].isdigit():
            return False
        says_which = _EQUIPMENT & set(parts) and set(parts) - _EQUIPMENT - _OF_ANY_EQUIPMENT
        return bool(says_which or re.search("[-_.]".join(parts), text, re.IGNORECASE))

    return list(filter(is_meant, named_in(text, names)))


def misspelt_in(said: Sequence[str], name: Sequence[str]) -> bool:
    """Whether the words hold the name, but for a slip in each word, or "Ct" for "Court"."""
    whole = "".join(name)
    spans = (said[at : at + len(name)] for at, word in enumerate(said) if word[0] == whole[0])
    is_all_words = all(len(word) > 2 and word.isalpha() for word in name)
    return len(whole) > 5 and any(
        (len(span) == len(name) and all(map(_stands_for, span, name)))
        or (is_all_words and _is_slip(span[0], whole))  # run together
        for span in spans
    )


def _stands_for(said: str, word: str) -> bool:
    letters = iter(word)
    is_short_for = word in KINDS_OF_PLACE and 1 < len(said) < len(word) and all(c in letters for c in said)
    # Alder Hill is another place than Alder Mill.
    return said[0] == word[0] and (
        said == word or is_short_for or (said not in KINDS_OF_PLACE and _is_slip(said, word))
    )


def _is_slip(said: str, word: str) -> bool:
    """One letter is missing, added, wrong, or swapped with the next. Another number or initial is no slip."""
    if len(word) < 3 or word.isdigit() or abs(len(said) - len(word)) > 1:
        return False
    same = next((at for at, pair in enumerate(zip_longest(said, word)) if pair[0] != pair[1]), len(word))
    said_rest, rest = said[same:], word[same:]
    is_wrong_letter = len(word) > 3 and said_rest[1:] == rest[1:]
    is_swapped = said_rest[:2] == rest[1::-1] and said_rest[2:] == rest[2:]
    return is_wrong_letter or is_swapped or said_rest[1:] == rest or said_rest == rest[1:]


def hinted_in(text: str, names: Iterable[str], *, ignore: Iterable[str] = ()) -> list[str]:
    """The names of which the text has a telling word: "the gym" for "ap-gym-2". Best matches only."""
    said = words(text)
    vocabulary = {word for word in said if not word.isdigit()} - COMMON_WORDS - set(ignore)
    numbered = {pair for pair in pairwise(said) if pair[1].isdigit()}
    split = {name: words(name) for name in names}
    uses = Counter(word for parts in split.values() for word in set(parts))
    shared = {word for word, count in uses.items() if count > 2 and count * 2 > len(split)}

    def score(parts: list[str]) -> float:
        telling = {word for word in parts if len(word) > 2} - shared
        hits = sum(1.0 if word in vocabulary else 0.5 * _misspelt(word, vocabulary) for word in telling)
        return hits + len(numbered & set(pairwise(parts)))

    scores = {name: score(parts) for name, parts in split.items()}
    best = max(scores.values(), default=0)
    return [name for name, points in scores.items() if points == best > 0]


def _misspelt(word: str, vocabulary: set[str]) -> bool:
    if len(word) < 6 or word in COMMON_WORDS:
        return False
    alike = [other for other in vocabulary if other[0] == word[0] and abs(len(other) - len(word)) < 2]
    return bool(difflib.get_close_matches(word, alike, n=1, cutoff=0.83))
