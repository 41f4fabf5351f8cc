"""The one point through which all outside text passes."""

import json
import re
import threading
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any
from urllib.parse import quote

from netops_security.assignments import AFTER_NAMES
from netops_security.cues import Finder, FirstPass, Span
from netops_security.documents import find_documents
from netops_security.fields import (
    LOGINS,
    NAMES,
    READABLE,
    is_secret_field,
    names_a_site_or_device,
    names_a_thing,
    says_nothing,
)
from netops_security.guesses import declared_names, guess
from netops_security.keys import DESCRIPTIVE, key_words, secret_word
from netops_security.known import KnownPeople, ReadableNames, matches_among, may_hold_any
from netops_security.payments import PAYMENTS
from netops_security.people import Personal, find_personal, personal_field
from netops_security.sentences import IN_A_TICKET, IN_SENTENCES
from netops_security.shapes import SHAPES
from netops_security.syntax import SYNTAXES
from netops_security.tickets import PASTED
from netops_security.tokens import LOOSE_PSEUDONYM, TOKEN, token
from netops_text.nesting import MAX_DEPTH
from netops_text.plain import well_formed

FIRST_PASS = FirstPass[Finder]([*SHAPES, AFTER_NAMES, IN_SENTENCES, *SYNTAXES, *PASTED])
_TICKETS_PASS = FirstPass[Finder]([IN_A_TICKET, *PAYMENTS])

_MASK = "masked"
_IN_A_WORD = r"""[^\s"',;:=()<>]"""
# A word of letters alone, such as "password", is too common to mask everywhere.
_WORD = re.compile(rf"(?<!{_IN_A_WORD})(?={_IN_A_WORD}{{8}})[a-zA-Z]*+{_IN_A_WORD}++")
# Colour codes in a log can stand between a secret and its name.
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LABEL = re.compile(r"(?<![\w.-])([\w.-]++)[\"']?[ \t]*+[:=][ \t]*+\Z")
_LINE_WRAP = re.compile(r"\\\r?\n *")
_CONTAINERS = (dict, list, tuple)
_SEARCH_KEYS = frozenset({"text", "username", "containing", "query"})
# A word, a number, an address or a time, in which no rule finds anything.
_BARE = re.compile(
    r"[a-zA-Z]{0,11}|[a-z_]{1,12}+-?\d{0,4}|(?:[\da-f]{2}:){5}[\da-f]{2}"
    r"|\d{1,3}(?:\.\d{1,3}){3}|[\d-]{10}T[\d:.Z+]++"
)


class RunRedactor:
    """Masks secrets and replaces people with pseudonyms. One serves one run, and learns as it goes."""

    def __init__(
        self,
        key: bytes,
        secrets: Iterable[str] = (),
        pseudonyms: Mapping[str, str] | None = None,
        *,
        masks: Iterable[str] = (),
        hide_people: bool = True,
    ) -> None:
        """`secrets` are the configured ones, which are masked wherever they stand.

        So are those behind `masks`, which an earlier run learned. It kept nothing else of them.
        """
        self.pseudonyms = dict(pseudonyms or {})
        """From each pseudonym back to what it stands for."""
        self.guessed: set[str] = set()
        """What has a pseudonym only for its shape or its place in a ticket."""
        # Each may be a password, so these are not among those that are stored.
        self._words: dict[str, str] = {}
        self._in_a_ticket = False
        self._declared = ReadableNames()  # by a ticket, as a site or a device
        self._key = key
        self._hide_people = hide_people
        self._configured = _any_spelling(secrets)
        self._learned_secrets: dict[str, str] = {}  # with their masks
        self._masks = frozenset(masks)
        self._people = KnownPeople()
        self._readable = ReadableNames()
        self._lock = threading.RLock()  # the logs' redactor serves every thread
        self._depth = 0
        self._cache: dict[str, str] = {}
        # What the rules find does not depend on what was learned, so a second reading need not ask again.
        self._secrets_in: dict[str, list[Span]] = {}
        self._details_in: dict[str, list[tuple[Span, Personal]]] = {}
        for pseudonym, value in self.pseudonyms.items():  # so that a later question finds them too
            self._people.add(value, pseudonym[1:].partition("-")[0])

    def redact(self, text: str) -> str:
        return str(self.redact_value(text))

    def redact_ticket(self, value: Any) -> Any:
        """For what a person wrote. More is hidden than in evidence, where it would hide the fault."""
        with self._lock:
            self._in_a_ticket = True
            try:
                return self.redact_value(value)
            finally:
                self._in_a_ticket = False

    def redact_value(self, value: Any) -> Any:
        with self._lock:
            known = self._knowledge()
            try:
                clean = self._value(value)
                if self._knowledge() == known:
                    return clean
                # A secret may stand bare before the line that shows it to be one.
                self._cache.clear()
                return self._value(value)
            finally:
                self._depth, self._cache, self._secrets_in, self._details_in = 0, {}, {}, {}

    def mask_learned(self, text: str) -> str:
        """For text that is already redacted: a later result may have shown a bare word in it to be a secret."""
        with self._lock:
            if not (self._learned_secrets and may_hold_any(text, self._learned_secrets)):
                return text
            return self._replace(text, ((span, _MASK) for span in self._learned_spans(text)))

    def redact_arguments(self, arguments: Mapping[str, Any], results: Collection[str]) -> dict[str, Any]:
        """A search may be for a part of a name or an address, which nothing else would show to be personal.

        A value that the redacted `results` give whole, such as a user name, stays: a replay asks with it.
        """
        with self._lock:
            clean: dict[str, Any] = self._restored(
                self.redact_value(dict(arguments)), self._readable.__contains__
            )
            for key in clean.keys() & _SEARCH_KEYS:
                part = _spaced_words(value := str(clean[key]))
                whole = next(
                    (name for name, said in self.pseudonyms.items() if part in _spaced_words(said)), None
                )
                if whole and not any(f'"{value}"' in result for result in results):
                    clean[key] = token(self._key, whole[1:].partition("-")[0], part.strip())
            return clean

    def aliases(self) -> dict[str, str]:
        """From each hidden detail to how evidence spells it."""
        return {real: pseudonym for pseudonym, real in (self.pseudonyms | self._words).items()}

    def restore(self, value: Any) -> Any:
        return self._restored(value, bool)

    def _restored(self, value: Any, is_wanted: Callable[[str], bool]) -> Any:
        def undo(found: re.Match[str]) -> str:
            real = self.pseudonyms.get(f"[{found[1]}]") or self._words.get(f"[{found[1]}]")
            return real if real and is_wanted(real) else found[0]

        if isinstance(value, str):
            return LOOSE_PSEUDONYM.sub(undo, value)
        if isinstance(value, dict):
            return {key: self._restored(item, is_wanted) for key, item in value.items()}
        return [self._restored(item, is_wanted) for item in value] if isinstance(value, list) else value

    def _knowledge(self) -> tuple[int, int, int]:
        return len(self._learned_secrets), len(self._people), len(self._readable)

    def _value(self, value: Any, key: str = "", secret: bool = False) -> Any:
        if isinstance(value, str):
            if secret and value:
                return self._replacement(_MASK, value)
            if key in READABLE and any(kind == "address" for _, kind in self._details(value)):
                self._readable.add(value)
            if self._in_a_ticket and key in ("site", "device", "entities"):
                self._declared.add(value)
            if key == "subject":  # of a customer's ticket, in a system that keeps them
                value = self._replace(value, ((span, _MASK) for span in _found(_TICKETS_PASS, value)))
            if self._words and key:
                self._recognise(key, value)
            return self._text(value)
        if isinstance(value, _CONTAINERS):
            return self._container(value, key, secret)
        is_a_pin = secret and isinstance(value, int) and not isinstance(value, bool)
        return self._replacement(_MASK, str(value)) if is_a_pin else value

    def _recognise(self, key: str, value: str) -> None:
        """A system may show what was shaped like a password to be none."""
        if key in LOGINS and (pseudonym := token(self._key, "word", value)) in self._words:
            self.pseudonyms[pseudonym] = value  # so that a later question can look it up
        elif names_a_thing(key) and len(value.split()) < 5:
            for span, kind in self._people.find(value):
                if kind == "word":
                    self._readable.add(value[slice(*span)])

    def _container(self, value: Any, key: str, secret: bool) -> Any:
        if self._depth >= MAX_DEPTH:
            return "(nested too deeply)"
        self._depth += 1
        if isinstance(value, dict):
            clean: Any = {self._text(name): self._field(name, value, key, secret) for name in value}
        else:
            clean = [self._value(item, key, secret) for item in value]
        self._depth -= 1
        return clean

    def _field(self, key: str, fields: Mapping[str, Any], parent: str, inside_secret: bool) -> Any:
        value = fields[key]
        is_a_name = key in NAMES and isinstance(value, str) and names_a_site_or_device(key, fields, parent)
        if is_a_name and self._people.find(value):
            self._readable.add(value)  # "Customer: Harbor View" turns out to be a site
        if not inside_secret and says_nothing(key):
            return self._value(value, key)
        secret = is_secret_field(key, fields, parent)
        if inside_secret and not secret:
            secret = parent in ("data", "stringData") or not DESCRIPTIVE & set(key_words(key)[-1:])
        if (
            self._hide_people
            and not secret
            and isinstance(value, str)
            and (kind := personal_field(key, value, parent, fields))
        ):
            return self._replacement(kind, value)
        return self._value(value, key, secret)

    def _text(self, text: str) -> str:
        if text not in self._cache:
            may_hold_json = ('"' in text or "[" in text) and self._depth < MAX_DEPTH
            self._cache[text] = well_formed(
                self._with_documents(text) if may_hold_json else self._prose(text)
            )
        return self._cache[text]

    def _with_documents(self, text: str) -> str:
        pieces, at = [], 0
        self._depth += 1  # JSON in a string of JSON is nested too
        for document in find_documents(text, MAX_DEPTH - self._depth):
            pieces.append(self._prose(text[at : document.start]))
            # What follows a secret's name is secret, whatever it looks like.
            label = _LABEL.search(text[max(at, document.start - 100) : document.start])
            clean = self._value(document.value, secret=bool(label and secret_word(label[1])))
            pieces.append(document.rewritten(text, clean))
            at = document.end
        self._depth -= 1
        return "".join([*pieces, self._prose(text[at:])])

    def _prose(self, text: str) -> str:
        if "\x1b" in text:
            text = _COLOUR.sub("", text)
        if secrets := self._secret_spans(text):
            text = self._replace(text, ((span, _MASK) for span in secrets))
        if not self._hide_people:
            return text
        people = [*self._details(text), *self._people.find(text)]
        if self._in_a_ticket:
            people += self._guesses(text, people)
        hidden = [(span, kind) for span, kind in people if text[slice(*span)] not in self._readable]
        return self._replace(text, hidden) if hidden else text

    def _guesses(self, text: str, known: list[tuple[Span, str]]) -> list[tuple[Span, Personal]]:
        taken = {at for span, _ in known for at in range(*span)}
        new = [
            (span, kind)
            for span, kind in guess(text)
            if not taken.issuperset(range(*span)) and text[slice(*span)] not in self._declared
        ]
        labelled = {text[slice(*span)] for span, _ in self._details(text)}
        self.guessed |= {text[slice(*span)] for span, _ in new if taken.isdisjoint(range(*span))}
        self.guessed -= labelled
        return new

    def _secret_spans(self, text: str) -> list[Span]:
        if text not in self._secrets_in:
            self._secrets_in[text] = [] if _BARE.fullmatch(text) else _found(FIRST_PASS, text)
            self._secrets_in[text] += self._secrets_in_a_ticket(text) if self._in_a_ticket else []
        spans = self._secrets_in[text].copy()
        if self._configured:
            spans += map(re.Match.span, self._configured.finditer(text))
        if self._masks or (self._learned_secrets and may_hold_any(text, self._learned_secrets)):
            spans += self._learned_spans(text)
        return spans

    def _secrets_in_a_ticket(self, text: str) -> list[Span]:
        for name in declared_names(text):
            self._declared.add(name)
        return [span for span in _found(_TICKETS_PASS, text) if text[slice(*span)] not in self._declared]

    def _learned_spans(self, text: str) -> list[Span]:
        words = _WORD.finditer(text) if self._masks else matches_among(_WORD, text, self._learned_secrets)
        return [
            (found.start(), found.start() + len(word))
            for found in words
            if (word := found[0].rstrip(".")) in self._learned_secrets
            or (self._masks and self._was_masked(word))
        ]

    def _details(self, text: str) -> list[tuple[Span, Personal]]:
        if text not in self._details_in:
            self._details_in[text] = (
                find_personal(text) if self._hide_people and not _BARE.fullmatch(text) else []
            )
        return self._details_in[text]

    def _was_masked(self, word: str) -> bool:
        return not word.isalpha() and token(self._key, _MASK, word) in self._masks

    def _replace(self, text: str, spans: Iterable[tuple[Span, str]]) -> str:
        merged: list[tuple[int, int, str]] = []
        for (start, end), kind in sorted(set(spans)):
            if merged and start < merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]), merged[-1][2])
            elif end > start:
                merged.append((start, end, kind))
        pieces, at = [], 0
        for start, end, kind in merged:
            pieces += [text[at:start], self._replacement(kind, text[start:end])]
            at = end
        return "".join([*pieces, text[at:]])

    def _replacement(self, kind: str, value: str) -> str:
        if kind == _MASK and value in self._learned_secrets:
            return self._learned_secrets[value]
        if TOKEN.fullmatch(value) or TOKEN.fullmatch(f"[{value}]"):
            return value
        if kind == _MASK:
            value = _LINE_WRAP.sub("", value)  # RouterOS's line wrap is not part of the secret
            mask = token(self._key, kind, value)
            if _WORD.fullmatch(value) and not value.isalpha():
                self._learned_secrets[value] = mask
            return mask
        normal = re.sub(r"\D", "", value) if kind == "phone" else " ".join(value.casefold().split())
        pseudonym = token(self._key, kind, value if kind == "word" else normal)
        for spelling in {value, unicodedata.normalize("NFC", value)}:  # a search has its accents composed
            self._people.add(spelling, kind)
        (self._words if kind == "word" else self.pseudonyms).setdefault(pseudonym, well_formed(value))
        return pseudonym


def _found(first_pass: FirstPass[Finder], text: str) -> list[Span]:
    return [span for finder, places in first_pass(text).items() for span in finder.find(text, places)]


def _spaced_words(text: str) -> str:
    return " ".join(["", *(re.findall(r"\w+", text.casefold()) or ["-"]), ""])


def _any_spelling(secrets: Iterable[str]) -> re.Pattern[str] | None:
    usable = {secret for secret in secrets if len(secret.strip()) >= 4}
    spellings = {
        form
        for secret in usable
        for form in (secret, quote(secret, safe="", errors="replace"), json.dumps(secret)[1:-1])
    }
    patterns = [
        # A plain word, such as "admin" or "unifi", is masked only where it stands alone.
        rf"(?<![\w-]){re.escape(form)}(?![\w-])" if form.isalpha() and len(form) < 12 else re.escape(form)
        for form in sorted(spellings, key=len, reverse=True)
    ]
    return re.compile("|".join(patterns)) if patterns else None
