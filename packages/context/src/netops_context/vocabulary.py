"""A question's words as meanings, which are the same in every language. The words stand in `words/`."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from netops_text.names import find_addresses

_LONGEST_PHRASE = 5
_TOKEN = re.compile(r"\[[a-z]+-\w+\]|(?<!\w)-\d+(?:\.\d+)?|\w+(?:[-./:@+_]+\w+)*|[<>%]")
_AMOUNT = re.compile(r"(-?\d+(?:[.,]\d+)?)([a-z]{1,7})?")
_DECIMAL_COMMA = re.compile(r"(?i)(?<=\d),(?=\d+ ?(?:ghz|dbm|%|[mg]bit))")
_INNER_MARK = re.compile(r"(?i)(?<=n)['\u2019](?=t\b)|(?<=\bs)/(?=n\b)")
_SPEED = re.compile(r"(10*)([MG])")
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
# These would make another question of it.
_NEVER_GUESSED = frozenset({"fixed", "began", "why", "what_if", "take_down", "goes_down", "happens"})
_ENGLISH = ("the", "of", "at", "with", "from", "and")
_NEGATE_AFTER = ("ja", "ko", "tr")
_SIGNS = {">": "over", "<": "under", "%": "percent filler"}
_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
Phrases = dict[tuple[str, ...], frozenset[str]]


class Term(NamedTuple):
    text: str
    meanings: frozenset[str] = frozenset()
    number: float | None = None

    @property
    def is_unknown(self) -> bool:
        return not self.meanings and self.number is None

    @property
    def is_an_id(self) -> bool:
        """Such as sw-2, an address or a login."""
        return self.is_unknown and not self.text.isalpha()

    @property
    def is_slight(self) -> bool:
        """As short as a particle. Two capitals, or two Chinese characters, are a whole word."""
        return self.text.isalpha() and len(self.text) < (
            2 if self.text[0] >= "\u4e00" or self.text.isupper() else 3
        )


@cache
def _languages() -> dict[str, Phrases]:
    found: dict[str, Phrases] = {}
    for file in sorted(
        files(__package__).joinpath("words").iterdir(), key=lambda each: (each.name != "en.toml", each.name)
    ):
        phrases = found[file.name.removesuffix(".toml")] = {}
        for meaning, listed in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for phrase in (tuple(_unaccented(each).split()) for each in listed.split(",")):
                phrases[phrase] = phrases.get(phrase, frozenset()) | {meaning}
    return found


@cache
def _by_first_letter(language: str) -> dict[str, list[tuple[str, ...]]]:
    index: dict[str, list[tuple[str, ...]]] = {}
    for phrase in _languages()[language]:
        index.setdefault(phrase[0][0], []).append(phrase)
    return index


@lru_cache(8192)
def _longest(said: tuple[str, ...], language: str) -> tuple[int, frozenset[str]]:
    """How many words from the start make a phrase, and what it means. A whole word beats a stem."""

    def fits(word: str, wanted: str) -> bool:
        return word == wanted or (wanted.endswith("*") and word.startswith(wanted[:-1]))

    candidates = _by_first_letter(language).get(said[0][:1], [])
    found = [each for each in candidates if len(each) <= len(said) and all(map(fits, said, each))]
    best = max(((len(each), "*" not in each[-1]) for each in found), default=(0, False))
    chosen = (_languages()[language][each] for each in found if (len(each), "*" not in each[-1]) == best)
    return best[0], frozenset().union(*chosen)


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))


def _plain(token: str) -> str:
    return _unaccented(token.casefold())


@cache
def _unspaced_word() -> re.Pattern[str]:
    known = {phrase[0] for language in ("zh", "ja") for phrase in _languages()[language]}
    return re.compile(rf"({'|'.join(sorted(known, key=len, reverse=True))}|\d+)")


def _unspaced(token: str) -> list[str]:
    """Chinese and Japanese put no space between words, so the longest known one is taken at each place."""
    return [each for each in _unspaced_word().split(_unaccented(token)) if each]


def _tokens(text: str) -> list[str]:
    """An id stays whole. "est-il", "5GHz" and "isn't" do not."""
    tokens: list[str] = []
    for token in _TOKEN.findall(_DECIMAL_COMMA.sub(".", _INNER_MARK.sub("", text))):
        parts, amount = token.split("-"), _AMOUNT.fullmatch(token.casefold())
        are_words = parts[1:] and all(part.isalpha() and _is_known(part) for part in parts)
        are_words = are_words or (parts[1:] and tuple(map(_plain, parts)) in _languages()["en"])
        if _UNSPACED.search(token):
            tokens += _unspaced(token)
        elif speed := _SPEED.fullmatch(token):
            tokens += [f"{float(speed[1]) * (1000 if speed[2] == 'G' else 1):g}", "mbit"]
        elif amount and amount[2] and _is_known(amount[2]) and not find_addresses(token):
            tokens += amount.groups()
        elif (are_words and not _is_equipment(parts[0])) or token.casefold() in ("wi-fi", "switch-port"):
            tokens += parts
        else:
            tokens.append(token)
    return tokens


def _is_known(word: str) -> bool:
    return any(_longest((_plain(word),), language)[0] for language in _languages())


def _is_equipment(word: str) -> bool:
    return bool(_longest((_plain(word),), "en")[1] & {"ap", "switch", "router"})


def _read(tokens: list[str], language: str) -> list[Term]:
    plain, terms, at = list(map(_plain, tokens)), [], 0
    while at < len(tokens):
        word, said = plain[at], [each if each.isalpha() else "" for each in plain[at : at + _LONGEST_PHRASE]]
        length, meanings = max(
            (_longest(tuple(said), each) for each in (language, "en")), key=lambda found: found[0]
        )
        if length:
            terms.append(Term(" ".join(tokens[at : at + length]), meanings))
        elif word in _SIGNS:
            terms.append(Term(word, frozenset(_SIGNS[word].split())))
        elif word in _NUMBERS:
            terms.append(Term(word, number=_NUMBERS.index(word) + 2))
        else:
            terms.append(
                Term(tokens[at], number=float(word) if re.fullmatch(r"-?\d{1,4}(\.\d+)?", word) else None)
            )
        at += length or 1
    return terms


@lru_cache(1)  # a ticket is read several ways in turn
def language_of(text: str) -> str:
    """The one that leaves the fewest words unknown, and then the one with the longest phrases."""
    tokens = _tokens(text)
    if (
        not any(
            term.is_unknown and term.text.islower() and term.text.isalpha() for term in _read(tokens, "en")
        )
        and text.isascii()
    ):
        return "en"
    terms = {each: _read(tokens, each) for each in _languages()}
    unknown = {each: sum(term.is_unknown for term in terms[each]) for each in terms}
    best = min(terms, key=lambda each: (unknown[each], each != "en", len(terms[each])))
    # One strange word that happens to be French does not outweigh "what is".
    grammar = [
        t.text for t in terms["en"] if t.meanings & {"asks", "yes_or_no"} or t.text.lower() in _ENGLISH
    ]
    only_english = [word for word in grammar if not _longest(tuple(_plain(word).split()), best)[0]]
    return "en" if len(only_english) > unknown["en"] - unknown[best] else best


def terms_of(text: str, language: str) -> list[Term]:
    """A "not" stands before what it negates, in any language."""
    terms = _read(_tokens(text), language)
    for at in range(len(terms)) if language in _NEGATE_AFTER else ():
        if terms[at].meanings == {"not"}:
            negated = max((each for each in range(at) if "filler" not in terms[each].meanings), default=at)
            terms.insert(negated, terms.pop(at))
    return terms


def respelt(text: str, unknown: Iterable[str], language: str) -> str:
    """With a slip of the finger put right, in words that are no names."""
    phrases = (pair for each in (language, "en") for pair in _languages()[each].items())
    known = [
        phrase[0].rstrip("*") for phrase, meanings in phrases if not (phrase[1:] or meanings & _NEVER_GUESSED)
    ]
    for word in (each for each in unknown if each.isalpha() and each.islower() and len(each) > 3):
        alike = [each for each in known if each[0] == word[0].lower() and abs(len(each) - len(word)) < 2]
        swapped = [each for each in alike if sorted(each) == sorted(_plain(word))]
        for right in (swapped or difflib.get_close_matches(_plain(word), alike, n=1, cutoff=0.84))[:1]:
            text = re.sub(rf"\b{re.escape(word)}\b", right, text)
    return text
