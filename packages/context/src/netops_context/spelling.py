"""Correcting typing mistakes in the words that matter."""

import re
from functools import cache


def respelt(text: str, keywords: tuple[str, ...]) -> str:
    """Replace each long word that is a keyword with a letter missing, doubled, or swapped with the next.

    A wrong letter is left alone: that way lie other words, such as "filling" and "outrage".
    """
    slips = _keywords_by_slip(keywords)
    return re.sub(r"[a-z]{5,}", lambda found: slips.get(found[0], found[0]), text)


@cache
def _keywords_by_slip(keywords: tuple[str, ...]) -> dict[str, str]:
    return {slip: word for word in keywords for slip in _slips(word) if slip not in keywords}


def _slips(word: str) -> set[str]:
    inner = range(1, len(word) - 1)
    return {
        slip
        for at in inner
        for slip in (
            word[:at] + word[at + 1 :],
            word[:at] + word[at] + word[at:],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        )
    }
