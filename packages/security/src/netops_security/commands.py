"""Secrets in a device's command, whoever made the device: `password cipher X`, `auth sha X`, `radius ADDRESS X`.

After a keyword, words that are known to be syntax are passed over, and the first other one is the secret.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from netops_security.cues import Span
from netops_security.keys import key_words, secret_word
from netops_security.keywords import (
    COMMANDS,
    FORMATS,
    FREE_TEXT,
    LABELS,
    NAMES_A_PARTY,
    NO_SECRET,
    OTHER_MATTERS,
    RIGHTS,
    SYNTAX,
    TAKES_A_NUMBER,
    WEAK,
    Keyword,
    keyword,
)
from netops_security.looks import (
    ADDRESS,
    ALGORITHM,
    is_a_setting,
    is_harmless,
    is_never_a_secret,
    is_unlike_a_word,
    looks_like_a_password,
    names_equipment,
)
from netops_security.values import quoted_at, word_at
from netops_security.vocabulary import is_grammar, is_ordinary, is_state

_NEXT_WORD = re.compile(r"[ \t]++(?=\S)")
# A command may be quoted, or stand in a log line.
_BEFORE_A_COMMAND = re.compile(r"\\n|: |command:|[\"'`]")
_FORMAT_WORDS = re.compile(rf"(?i)(?:(?:{'|'.join(sorted(FORMATS))}|md5|\d) (?![\w-]+=[^=\s])(?=\S)){{1,3}}")
_MAY_HAVE_SPACES = re.compile(r"password|secret|key|key-string|set-key|.*(?:passphrase|psk)")
_JOINED_WORDS = re.compile(r"(?!wi-fi|pre-shared$)/?[a-z][a-z\d]*(?:[-_/][a-z][a-z\d]*)+")
_TAKES_ANY_NAME = ("user", "username", "name", "interface", "group", "vrf", "profile")
_KEYWORD = re.compile(r"[a-z]+(?:[-_][a-z]+){0,2}")
_OPTION = re.compile(r"-[a-zA-Z]|--?[a-z-]+")
_BEGINS_AN_OPTION = (LABELS | OTHER_MATTERS | TAKES_A_NUMBER | RIGHTS | {"priv"}) - FORMATS
_MOST_WORDS = 16


class _Line(NamedTuple):
    is_a_sentence: bool
    is_a_command: bool
    """It may look like both: `username ops password 0 this is it`."""


def _line_around(text: str, name: re.Match[str]) -> _Line:
    before = _BEFORE_A_COMMAND.split(text[max(0, name.start() - 120) : name.start()].rpartition("\n")[2])[-1]
    before = before.removeprefix("+").removeprefix(">")
    before = before if before.startswith("- ") else before.removeprefix("-")
    earlier = before.split()
    later = list(takewhile(lambda word: word[0] not in "\"'", _later(text, name)[:6]))
    # A name may be any word: `user mon`, `interface lo`.
    near = [word for label, word in pairwise(["", *earlier[-6:], *later]) if label not in _TAKES_ANY_NAME]
    if earlier and _JOINED_WORDS.fullmatch(earlier[0]) and earlier[0].partition("-")[0] in COMMANDS:
        # So may the secret, and an option: `radius-server key working timeout 5`.
        near = [word for word in near if is_grammar(word)]
    is_a_sentence = any(_is_talk(word) for word in near if not word[-1].isdigit())
    if name[0].startswith("--"):
        return _Line(is_a_sentence, True)
    first, last = (earlier[0], earlier[-1]) if earlier else (name[0], "")
    if first in FREE_TEXT or not name[0].islower():
        return _Line(is_a_sentence, False)
    is_indented = before[:1].isspace() and first[0].isalpha()
    begins_as_one = (is_indented or _is_a_commands_word(first)) and ", " not in before
    # One may also stand inside a sentence: "I typed enable secret X".
    is_a_command = (
        _is_a_commands_word(last)
        or "-" in name[0]
        or (
            begins_as_one
            and (bool(before) or not is_a_sentence)
            and not (is_a_sentence and any(map(is_grammar, earlier[-4:])))
        )
    )
    return _Line(is_a_sentence, is_a_command)


def _is_a_commands_word(word: str) -> bool:
    return word in COMMANDS or word == "SNMP" or bool(_JOINED_WORDS.fullmatch(word))


@lru_cache(maxsize=4096)
def _is_talk(word: str) -> bool:
    word = word.strip(".,;:!?()").lower()
    is_syntax = word in FORMATS or word in SYNTAX or _is_a_digest(word)
    return not is_syntax and (is_grammar(word) or is_state(word))


def _words_after(text: str, at: int) -> Iterator[tuple[Span, bool]]:
    """To the end of the line. Also whether each is in quotes."""
    for _ in range(_MOST_WORDS):
        if not (gap := _NEXT_WORD.match(text, at)):
            return
        quoted = quoted_at(text, gap.end())
        span = quoted or word_at(text, gap.end())
        yield span, quoted is not None
        at = span[1] + (quoted is not None)


def in_command(text: str, name: re.Match[str], kind: Keyword) -> Iterator[Span]:
    """The secrets that follow this keyword."""
    marker = secret_word(name[0])
    is_a_community = bool(marker and marker.endswith("community"))
    if is_a_community and not _is_snmp(text, name):
        return
    if kind == "server" and (address := ADDRESS.match(text, name.end() + 1)) and text[name.end()] == "=":
        words = [(address.span(), False), *_words_after(text, address.end())]
    else:
        words = []
    line = _line_around(text, name)
    is_talk = line.is_a_sentence and not line.is_a_command
    if is_talk and not (kind == "secret" and past_formats(text, name.end() + 1) > name.end() + 1):
        return
    words = words or list(_words_after(text, name.end()))
    said = [text[start:end] for (start, end), _ in words]
    is_due, is_announced, label, unclaimed = kind == "secret", False, "", None
    for at, (word, (span, is_quoted)) in enumerate(zip(said, words, strict=True)):
        lower, is_last = "" if is_quoted else word.lower(), at + 1 == len(said)
        ending, following = lower.rpartition("-")[2], "" if is_last else said[at + 1]
        # A word of syntax is the secret after all if no other follows: `password 0 admin`, `key hidden`.
        if is_due and not label and (kind == "secret" or is_announced or lower in WEAK or secret_word(lower)):
            unclaimed = unclaimed or (span if _may_be_chosen(lower, following) else None)
        if label:
            if is_due and kind == "secret" and label not in NAMES_A_PARTY and looks_like_a_password(word):
                yield span
            is_due, label = is_due or (kind == "server" and label in ("host", "address")), ""
        elif lower.isdigit() and (
            (kind == "server" and len(word) < 6) or _is_a_number(word, said[at + 1 :], marker)
        ):
            is_announced = is_announced or is_due
        elif kind != "secret" and lower and not (is_due and is_last) and _is_another_keyword(word):
            unclaimed = None if unclaimed == span else unclaimed
            break  # it is read for itself
        elif word.startswith("[masked-"):
            return
        elif _is_another_matter(lower) and not (is_announced and is_last):
            break
        elif unclaimed and is_a_community and (is_grammar(lower) or lower in ("on", "for", "in")):
            break  # "community string admin on sw-1"
        elif (
            lower in FORMATS
            or (is_a_community and lower in ("name", "community-name"))
            or _is_a_digest(lower)
        ):
            is_due = is_announced = True
        elif (ending in LABELS and is_ordinary(lower) and not is_last) or (
            lower.endswith("-port") and following.isdigit()
        ):
            label = ending
        elif lower in SYNTAX or (lower and _is_another_keyword(word)):
            if unclaimed == span and name[0].startswith("--"):  # an option's value follows at once
                break
        elif not word or (lower and (is_never_a_secret(word) or _OPTION.fullmatch(word))):
            is_due = is_due or (kind == "server" and bool(ADDRESS.fullmatch(word)))
        elif is_quoted and text.startswith(" not found", span[1] + 1):
            return  # Kubernetes names a Secret that is missing
        elif not (is_quoted or is_announced) and _is_something_else(word, line, marker if at == 0 else None):
            return
        elif is_due and (is_quoted or _is_the_secret(word, line, name[0], is_announced, is_last)):
            takes_spaces = (
                line.is_a_command and kind == "secret" and bool(_MAY_HAVE_SPACES.fullmatch(name[0]))
            )
            yield from _with_what_follows(words[at:], said[at:], takes_spaces=takes_spaces)
            return
        elif kind != "server" and not line.is_a_sentence and looks_like_a_password(word):
            yield span
        else:
            is_due = False
    if unclaimed and ((is_a_community and is_announced) or (line.is_a_command and not line.is_a_sentence)):
        yield unclaimed


def _may_be_chosen(word: str, following: str) -> bool:
    """Whether this word of syntax, standing where a secret is due, may be one."""
    if word in NO_SECRET or (word in TAKES_A_NUMBER and following[:1].isdigit()):
        return False
    if word in FORMATS:  # what it announces is missing
        return not following or following.lower() in _BEGINS_AN_OPTION
    if word == "user":
        return following in _BEGINS_AN_OPTION
    return word in WEAK or (word in SYNTAX and not word[0].isdigit()) or _is_another_keyword(word)


def _is_something_else(word: str, line: _Line, follows: str | None) -> bool:
    """An aside in brackets, or the next setting: `/ppp secret add name=x`."""
    if not line.is_a_command:
        return word[0] in "([" or is_a_setting(word)
    return follows in (None, "secret") and is_a_setting(word)


@lru_cache(maxsize=4096)
def _is_another_keyword(word: str) -> bool:
    return bool(_KEYWORD.fullmatch(word) and secret_word(word)) and all(
        part in FORMATS or part in SYNTAX or is_ordinary(part) for part in key_words(word)
    )


@lru_cache(maxsize=4096)
def _is_another_matter(word: str) -> bool:
    return word in OTHER_MATTERS or (word.rpartition("-")[2] in OTHER_MATTERS and not is_unlike_a_word(word))


def past_formats(text: str, start: int) -> int:
    """Where the secret begins in `ENC X`."""
    found = _FORMAT_WORDS.match(text, start)
    return found.end() if found else start


def _is_snmp(text: str, name: re.Match[str]) -> bool:
    before = text[max(0, name.start() - 120) : name.end()].rpartition("\n")[2]
    return "snmp" in before.lower() or not RIGHTS.isdisjoint(_later(text, name)[:4])


def _later(text: str, name: re.Match[str]) -> list[str]:
    return text[name.end() : name.end() + 100].partition("\n")[0].split()


@lru_cache(maxsize=4096)
def _is_a_digest(word: str) -> bool:
    return not word.isdigit() and bool(ALGORITHM.fullmatch(word))


def _is_a_number(word: str, later: list[str], marker: str | None) -> bool:
    """A key's own number or length, and not a secret of digits."""
    if len(word) < 3:
        return True
    if len(later) > 1 and len(word) < 6 and (later[0] in FORMATS or _is_a_digest(later[0])):
        return True
    if marker in (None, "key") and (len(word) < 4 or word in ("1024", "2048", "3072", "4096")):
        return True
    return len(word) < 4 and bool(later)


def _is_the_secret(word: str, line: _Line, name: str, is_announced: bool, is_last: bool) -> bool:
    """For a word that stands where the secret is due, after the keyword `name`."""
    kind = keyword(name)
    if is_unlike_a_word(word):
        is_surely_due = line.is_a_command and (kind == "secret" or not line.is_a_sentence)
        return is_surely_due or not (names_equipment(word) or is_harmless(word))
    if not is_ordinary(word):
        return line.is_a_command or (is_last and (word.islower() or kind == "secret"))
    if not line.is_a_command:  # "wifi password WELCOME" spells it out
        return kind == "secret" and is_last and word.isupper() and name.islower() and not _is_talk(word)
    if line.is_a_sentence:
        takes_any_word = name.startswith("--") or name.endswith("community")
        return kind == "secret" and (is_announced or (takes_any_word and not _is_talk(word)))
    return (
        kind == "secret" or is_last or "snmp" in name or (is_announced and ("auth" in name or "priv" in name))
    )


def _with_what_follows(
    words: list[tuple[Span, bool]], said: list[str], *, takes_spaces: bool
) -> Iterator[Span]:
    """A secret without quotes may have spaces in it. What looked like the secret may also be a key's name."""
    (start, _), is_quoted = words[0]
    if len(words) == 1:
        yield words[0][0]
        return
    more = len(list(takewhile(_goes_on, said[1:]))) if takes_spaces and not is_quoted else 0
    if said[0].isalpha():
        yield start, words[more][0][1]
    else:  # each by itself, so that it has the mask that it has elsewhere
        yield from (span for span, _ in words[: more + 1])
    for before, word, (span, _) in zip(said[more:], said[more + 1 :], words[more + 1 :], strict=False):
        if word in OTHER_MATTERS:
            return
        is_announced = before in FORMATS or (before.isdigit() and len(said[0]) < 6)
        is_named = before.rpartition("-")[2] in LABELS or is_a_setting(word) or word.lower() in SYNTAX
        if not is_named and (looks_like_a_password(word) or (is_announced and is_unlike_a_word(word))):
            yield span


def _goes_on(word: str) -> bool:
    lower = word.lower()
    is_syntax = any(lower in words for words in (SYNTAX, FORMATS, LABELS, OTHER_MATTERS))
    is_an_option = (
        word.startswith("-") or re.fullmatch(r"[a-z]+(?:-[a-z]+)+|\d{1,3}", word) or "=" in word[:-2]
    )
    return not (is_syntax or is_an_option or keyword(word) or is_harmless(word) or not word)
