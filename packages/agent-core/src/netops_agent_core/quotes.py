"""Whether a quote stands in a piece of evidence."""

import re

from netops_text.plain import well_formed

MIN_QUOTE_LENGTH = 8
MIN_QUOTE_LETTERS = 6

_ESCAPE = re.compile(r'\\(?:u([0-9a-fA-F]{4})|([nrtfb])|["/\\])')
_SPACED_PUNCTUATION = re.compile(r" ?([,:{}\[\]]) ?")
_BARE_KEY = re.compile(r'[{\[,]*"?[\w-]+":["{\[]*')


def _unescape(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else " " if found[2] else found[0][1]


def unescaped(text: str) -> str:
    """The text with JSON's escapes read, as a model would read them."""
    read = _ESCAPE.sub(_unescape, text)
    return well_formed(read.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def comparable(text: str) -> str:
    """Spacing and escapes carry no meaning, and trimming or a model may change them."""
    return _SPACED_PUNCTUATION.sub(r"\1", " ".join(unescaped(text).split()))


def quote_problem(quote: str, comparable_output: str, claim: str) -> str | None:
    """What is wrong with the quote, as the end of a sentence; None if nothing is."""
    wanted = comparable(quote)
    letters = sum(letter.isalnum() for letter in wanted)
    if len(wanted) < MIN_QUOTE_LENGTH or letters < MIN_QUOTE_LETTERS or _BARE_KEY.fullmatch(wanted):
        return "is too short to show anything"
    if wanted not in comparable_output:
        return "does not stand in it"
    bare = wanted.strip('{}[],:"')
    if '":' not in bare and comparable_output.count(bare) == comparable_output.count(f'"{bare}":'):
        return "is only a field's name"
    # "connected" cut from "disconnected", or 100 from 1000, must not carry a claim.
    claimed = set(re.findall(r"[^\W_]+", claim.lower())) | set(re.findall(r"\d+", claim))
    pieces = re.split(r"[\W_]", wanted.lower())
    before = r"(?<![^\W_])" if pieces[0] in claimed else ""
    after = r"(?![^\W_])" if pieces[-1] in claimed else ""
    if not re.search(before + re.escape(wanted) + after, comparable_output):
        return "cuts a word or number in two"
    return None
