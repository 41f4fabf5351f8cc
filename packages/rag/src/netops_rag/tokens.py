"""Text as search terms. An address, an interface or an error code is one term, and its words count too."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import snowballstemmer

from netops_text.names import find_addresses

_CHUNK = re.compile(r"[^\W_]+(?:(?:[-./_]|::?)[^\W_]+)*")
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_]+")
_ADDRESS = re.compile(r"[\d.]+(?:/\d+)?")
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about all also an and any are as at be been but by can could do does for from had has have he her his
        how i if in into is it its just me my of on or our please s she so some t than that the their them then
        there these they this to us was we were what when which who will with would you your""",
    )
)
_stem = snowballstemmer.stemmer("english").stemWord


def terms(text: str) -> Iterator[str]:
    if not text.isascii():
        text = "".join(
            letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)
        )
    for chunk in _CHUNK.findall(text):
        yield from _terms_of(chunk)


@lru_cache(maxsize=200_000)
def _terms_of(chunk: str) -> tuple[str, ...]:
    whole = chunk.casefold()
    if _ADDRESS.fullmatch(whole):
        return tuple(dict.fromkeys([whole, whole.partition("/")[0]]))
    if len(whole) >= 12 and (found := find_addresses(whole)) and found[0][0] == whole:
        return (found[0][1],)
    parts = [part.casefold() for part in _PART.findall(chunk)]
    if all(map(str.isalpha, parts)):  # "Wi-Fi", "WiFi" and "wifi" are one word
        whole = "".join(parts)
    words = [whole, *(part for part in parts if len(part) > 2 or (part.isalpha() and len(part) == 2))]
    return tuple(
        dict.fromkeys(_stem(word) if word.isalpha() else word for word in words if word not in _STOP_WORDS)
    )
