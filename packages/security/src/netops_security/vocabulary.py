"""The lists of words in `words/`. A word that none of them has may be a secret or a name."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

_LONGEST_WORD = 30
# An ending, and what stood in its place.
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("ly", ""), ("ily", "y"), ("'s", ""))
_VERB_ENDING = re.compile(r"(.{2,}?)(?:ed|ing)")
_PREFIX = re.compile(r"(?:un|re|dis|de|pre|mis|non|sub|over|under|inter|auto)(.{4,})")
_ABSTRACT = re.compile(r".{3,}(?:[st]ion|ment|ness|ity|[ai]ble|ical|ware|less|ship|ción|ção|zione|[hk]eit)s?")
_DESCRIBES = re.compile(r".*(?:ed|ing|ly)|.{3,}[ai]ble|usable")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@cache
def listed(*names: str) -> frozenset[str]:
    texts = ((Path(__file__).parent / "words" / f"{name}.txt").read_text("utf-8") for name in names)
    return word_set(" ".join(text.partition("\n")[2] for text in texts))  # the first line says what it is


def is_ordinary(word: str) -> bool:
    return len(word) <= 2 * _LONGEST_WORD and all(map(_is_known, _plain(word).split("-")))


def is_grammar(word: str) -> bool:
    return _plain(word) in listed("grammar")


def is_state(word: str) -> bool:
    """ "Wrong", "printed", "definitely": what may follow "the password is" without being it."""
    word = _plain(word)
    return word in listed("states") or bool(_DESCRIBES.fullmatch(word) and is_ordinary(word))


def is_given_name(word: str) -> bool:
    letters = unicodedata.normalize("NFKD", word.lower().partition("-")[0])
    return "".join(letter for letter in letters if not unicodedata.combining(letter)) in listed("given_names")


def _plain(word: str) -> str:
    return word.lower().replace("\u2019", "'")


@lru_cache(maxsize=4096)
def _is_known(word: str) -> bool:
    known = listed("ordinary", "grammar", "states", "places")
    if word in known or len(word) < 2 or _ABSTRACT.fullmatch(word):
        return True
    stems = [word, *(word[: -len(end)] + was for end, was in _ENDINGS if word.endswith(end))]
    for verb in filter(None, map(_VERB_ENDING.fullmatch, stems.copy())):
        stems += [verb[1], verb[1] + "e", re.sub(r"(.)\1$", r"\1", verb[1])]
    stems += [found[1] for found in map(_PREFIX.fullmatch, stems) if found]
    return any(len(stem) > 2 and stem in known for stem in stems)
