"""Secrets that follow their name: `psk=x` and `secret: x`. Without an operator, the line is read as a command."""

import re
from collections.abc import Iterator

from netops_security import commands, keywords
from netops_security.cues import CuedSearch, Span
from netops_security.keys import holds_secret, mentions_secret, secret_word
from netops_security.looks import is_unlike_a_word
from netops_security.values import WORD, extent, quoted_at, word_at
from netops_security.vocabulary import is_grammar, is_ordinary, is_state

_CUES = (
    "pass",
    "secret",
    "key",
    "token",
    "psk",
    "communit",
    "pw",
    "credential",
    "cookie",
    "x_",
    "_sec",
    "docker",
)
_NAME = re.compile(r"[\w.-]*+")
_LONGEST_NAME = 100
_OPERATOR = re.compile(
    r"""\\*(?:["'}\]]{1,2}|\*\*)?[ \t]*(:=|==|=>|\+=|[:=])(?:\*\*(?=\s))?[ \t]*(?:\\\r?\n[ \t]*)?"""
)
_QUERY_VALUE = re.compile(r"""[^\s&"'#]*+""")
_CLAUSE = re.compile(r"(?:[^\n,;.]|[,;.](?!\s|$)){0,300}+")
_LINE = re.compile(r"(?:[^ \t\r\n]++|[ \t]++(?![\w.-]{1,60}=))*+")
_LINE_START = re.compile(r"(?:^|\n)[ \t]*(?:[-+#*] *|export )?\Z")
_BLOCK_SCALAR = re.compile(r"[|>][+-]?[ \t]*\r?\n(([ \t]+)[^\n]*+(?:\n+\2[^\n]*+)*+)")


def _after_names(text: str, places: list[int]) -> Iterator[Span]:
    masked = 0, 0
    for name in _names_at(text, places):
        if name.end() > masked[0] and name.start() < masked[1]:
            continue
        operator, kind = _OPERATOR.match(text, name.end()), keywords.keyword(name[0])
        if operator and mentions_secret(name[0]):
            span = _assigned(text, name, operator)
            spans = [span] if span and holds_secret(name[0], text[span[0] : span[1]]) else []
        else:
            spans = list(commands.in_command(text, name, kind)) if kind else []
        masked = spans[0] if spans else masked
        yield from spans


AFTER_NAMES = CuedSearch([*_CUES, "pin", "phash", "cak", *keywords.CUES], _after_names)


def _names_at(text: str, places: list[int]) -> Iterator[re.Match[str]]:
    """The words at these places that a secret may follow."""
    end = 0
    for place in places:
        if place >= end:
            backwards = text[max(0, place - _LONGEST_NAME) : place][::-1]
            if name := _NAME.match(text, place - extent(_NAME, backwards, 0)[1]):
                end = name.end()
                if len(name[0]) <= _LONGEST_NAME and (mentions_secret(name[0]) or keywords.keyword(name[0])):
                    yield name


def _assigned(text: str, name: re.Match[str], operator: re.Match[str]) -> Span | None:
    start = operator.end()
    before = text[max(0, name.start() - 80) : name.start()]
    if quoted := quoted_at(text, start):
        return quoted
    if block := _BLOCK_SCALAR.match(text, start):
        return block.end(2), block.end(1)
    if before.endswith(("?", "&")):
        return extent(_QUERY_VALUE, text, start)
    if text.startswith(("{", "$", "//"), start) and re.match(
        r"\{\s|\{\W*\w+\W*:|\$\{|//", text[start : start + 60]
    ):
        return None  # a nested object, whose own keys decide; a variable; a URL
    if text.startswith("[", start) and not text.startswith("[masked-", start):
        closing = text.find("]", start, start + 4096)
        return (start + 1, closing) if closing > 0 and text[start + 1] in "\"'\\" else word_at(text, start)
    clause = extent(_CLAUSE, text, start)
    if operator[1] == ":" and _is_a_remark(text[start : clause[1]].split()):
        return None
    wrapped = "\n" in operator[0]
    if (_LINE_START.search(before) and not wrapped) or secret_word(name[0]) in ("authorization", "cookie"):
        return _line(text, start)
    word = word_at(text, commands.past_formats(text, start))
    if operator[1] == "=":
        return word
    value = text[word[0] : word[1]]
    if name[0].lower() in ("key", "token") and not (len(value) > 5 and is_unlike_a_word(value)):
        return None
    # Lower-case words may be the start of a passphrase.
    return clause if value.isalpha() and value.islower() else word


def _is_a_remark(words: list[str]) -> bool:
    """ "Password: incorrect", but not "password: correct horse battery staple"."""
    is_talk = [is_state(word) or is_grammar(word) for word in words]
    return (
        any(is_talk[:1])
        and words[0].lower() not in ("default", "hidden", "simple")
        and (all(map(is_ordinary, words)) or any(map(is_grammar, words[1:])))
        and (len(words) < 3 or any(is_talk[1:]))
    )


def _line(text: str, start: int) -> Span:
    end = max(extent(_LINE, text, start)[1], extent(WORD, text, start)[1])
    return start, start + len(re.sub(r"; ## SECRET-DATA$", "", text[start:end].rstrip()).rstrip(";,"))
