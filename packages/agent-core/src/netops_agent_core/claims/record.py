"""What one record says: whom it is about, and its states, figures and words. Free text is read as a claim is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from netops_agent_core.claims.figures import MOMENT, NUMBER, Number, WrittenTime, unit_of
from netops_agent_core.claims.sentences import SentenceClause, clauses
from netops_agent_core.claims.vocabulary import (
    FIELD_STATES,
    FILLERS,
    KINDS,
    OF_ANOTHER,
    STATE_KEYS,
    STATES,
    State,
    other_words,
    stem,
    stems,
    words_of,
)
from netops_agent_core.identifiers import stands_in
from netops_text.names import find_addresses, name_key
from netops_types import Evidence

Path = tuple[str | int, ...]

_OWNER_KEYS = {"device", "devices", "host", "hostname", "router", "node"}
_NAME_KEYS = _OWNER_KEYS | {"name", "id", "target", "mac", "ip", "address", "serial", "username", "account"}
_NAME_KEYS |= {"number", "port", "interface", "prefix", "part", "subject", "ap", "switch"}
_CUT_SHORT = {"omitted", "gaps", "truncated", "trimmed", "more", "next", "cursor", "token", "partial"}
# What a source of truth calls "Connected" is what is meant to be.
_SOURCES_OF_TRUTH = ("nautobot", "netbox")
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_MAX_TEXT_CHARACTERS = 1500


def names_its_record(key: Path) -> bool:
    """`name` and `device` do, but `upstream_port` and `peer_name` name something else."""
    said = words_of(" ".join(part for part in key if isinstance(part, str)))
    return len(key) == 1 and bool(said) and said[-1] in _NAME_KEYS and OF_ANOTHER.isdisjoint(said)


def identity(name: object) -> str:
    """Equal for every spelling of a name or an address."""
    addresses = find_addresses(str(name))
    return addresses[0][1] if addresses and addresses[0][0] == name else name_key(str(name))


@dataclass(frozen=True)
class Field:
    key: Path
    value: Any
    is_quoted: bool

    @cached_property
    def key_words(self) -> list[str]:
        return words_of(
            " ".join(part for part in self.key if isinstance(part, str)).replace("access_point", "ap")
        )


@dataclass(frozen=True)
class CitedFact:
    record: "Record"
    value: State | Number | WrittenTime | bool
    """A bool says whether what the words name is there."""
    words: frozenset[str]
    shown: str = ""
    is_quoted: bool = True
    clause: SentenceClause | None = None
    """Where it comes from free text."""

    def bears_on(self, subjects: Sequence[str]) -> bool:
        """One line of text may speak of several devices."""
        about = set(map(identity, self.clause.topics)) if self.clause else set()
        return not about or set(map(identity, subjects)) <= about | self.record.owners | self.record.names

    @cached_property
    def all_words(self) -> frozenset[str]:
        return self.words if self.clause else self.words | other_words(self.words)


@dataclass(frozen=True, eq=False)
class Record:
    evidence: Evidence
    path: Path
    fields: list[Field]
    around: list[Field]
    """Of the records that hold it."""
    rows: Callable[[], list["Record"]]
    """Those that it holds, if it is the head of a list."""
    headings: Sequence[str] = ()

    def get(self, key: str) -> Any:
        return next((field.value for field in self.fields if field.key == (key,)), None)

    @cached_property
    def context(self) -> list[Field]:
        asked = [
            Field((key,), each, False)
            for key, value in self.evidence.arguments.items()
            for each in (value if isinstance(value, list) and len(value) == 1 else [value])
            if isinstance(each, str)
        ]
        return self.around + asked

    @cached_property
    def strings(self) -> list[str]:
        values = [field.value for field in self.fields + self.context]
        return [each for each in (*values, *self.path, *self.headings) if isinstance(each, str)]

    @cached_property
    def proper_names(self) -> set[str]:
        """The values that name a thing: this one, or another."""
        return {field.value for field in self.fields + self.context if self._is_a_name(field)}

    def _is_a_name(self, field: Field) -> bool:
        """An alert's name is a sentence, but a device's is not."""
        is_own = names_its_record(field.key) and not (field.key == ("name",) and self.get("device"))
        is_text = isinstance(field.value, str) and not NUMBER.fullmatch(field.value)
        return is_text and (is_own or not OF_ANOTHER.isdisjoint(field.key_words))

    def holds(self, name: str) -> bool:
        key = identity(name)
        return any(
            stands_in(name, text) or stands_in(name.removeprefix("v"), text) or identity(text[:200]) == key
            for text in self.strings
        )

    @cached_property
    def owners(self) -> set[str]:
        """The device that it is on."""
        own = [field for field in self.fields if names_its_record(field.key)]
        names = [field.value for field in own if field.key[0] in _OWNER_KEYS]
        if not (names or self.kind):
            asked = [field.value for field in self.context if field.key[0] in _OWNER_KEYS]
            names = [name for name in asked if all(identity(name) != identity(each.value) for each in own)]
        names += [field.value for field in self.around if names_its_record(field.key)]
        names += [name for line in self.headings for clause in clauses(line)[:1] for name in clause.names]
        return set(map(identity, names))

    @cached_property
    def names(self) -> set[str]:
        own = [field.value for field in self.fields if names_its_record(field.key)]
        own = [each for each in own if not (self.get("device") and each == self.get("target"))]  # of a ping
        first = [field.value for field in self.fields[:1] if field.key and not self.is_list]
        own = own or [each for each in (*self.path[-1:], *first) if isinstance(each, str)]
        return set(map(identity, own)) - self.owners

    @cached_property
    def kind(self) -> str | None:
        """Of a device."""
        return KINDS.get(stem("".join(words_of(str(self.get("kind") or self.get("type"))))))

    def is_at(self, site: str) -> bool:
        sites = (field.value for field in self.fields + self.context if field.key == ("site",))
        return identity(site) in map(identity, sites)

    def points_to(self, name: str) -> bool:
        """Whether the name stands in it as another thing's, such as the switch above."""
        others = (f.value for f in self.fields + self.context if not OF_ANOTHER.isdisjoint(f.key_words))
        pinged = [self.get("target")] if self.get("device") else []
        return identity(name) in map(identity, [*others, *pinged])

    def is_about(self, name: str) -> bool:
        in_text = (identity(each) for clause in self.text if clause.words for each in clause.topics)
        return identity(name) in {*self.names, *self.owners, *in_text} or (self.is_list and self.is_at(name))

    @property
    def is_part(self) -> bool:
        """Such as a port or a session."""
        return bool(self.owners and not self.kind and (self.names or self.get("up") is not None))

    @cached_property
    def is_list(self) -> bool:
        if self.path or any(names_its_record(field.key) for field in self.fields):
            return False
        is_empty = any(field.value == [] for field in self.fields)
        return is_empty or self.get("total") is not None or bool(self.rows())

    @cached_property
    def is_whole(self) -> bool:
        signs = _CUT_SHORT | ({"error", "errors"} if self.is_list else set())
        return not any(f.value and signs & set(f.key_words) and f.key[0] != "counts" for f in self.fields)

    @property
    def is_over(self) -> bool:
        """Such as an alert that has been resolved."""
        return self.get("active") is False or self.get("status") == "resolved"

    @cached_property
    def is_event(self) -> bool:
        """It says what happened, and not how things are."""
        is_stamped = any(
            isinstance(token.figure, WrittenTime) for each in self.text[:1] for token in each.tokens[:1]
        )
        return is_stamped or any(self.get(key) for key in ("time", "timestamp"))

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that a sentence about it may use."""
        return self.words_about([])

    def words_about(self, names: Sequence[str]) -> frozenset[str]:
        """Its text gives only the words of what it says about those names."""
        keys = [word for field in self.fields + self.context for word in field.key_words]
        keys += ["log"] * self.is_event + ["full", "exhausted"] * (self.get("free") == 0)
        # A name is no statement, even if the device is called "expired cert".
        around = [
            f.value for f in self.context if isinstance(f.value, str) and f.value not in self.proper_names
        ]
        path = [part for part in self.path if isinstance(part, str)]
        said = stems(" ".join([self.evidence.tool, *keys, *around, *path, *self.headings]))
        said = said.union(*(fact.words for fact in self.facts if fact.bears_on(names)))
        return said | other_words(said)

    @cached_property
    def text(self) -> list[SentenceClause]:
        return [fact.clause for fact in self.facts if fact.clause and fact.value is True]

    @cached_property
    def facts(self) -> list[CitedFact]:
        facts = [fact for field in self.fields for fact in self._facts_of(field)]
        if self.evidence.tool.startswith(_SOURCES_OF_TRUTH):
            return [
                f for f in facts if not (isinstance(f.value, State) and f.value.scale in ("link", "health"))
            ]
        return facts

    def _facts_of(self, field: Field) -> Iterator[CitedFact]:
        value, key = field.value, field.key_words
        words = frozenset(map(stem, key))
        if self.is_list and field.key[:1] in (("total",), ("counts",)):
            words |= stems(self.evidence.tool.rpartition("__")[2]) - FILLERS  # what is counted

        def fact(read: State | Number | WrittenTime | bool, less: str = "") -> CitedFact:
            return CitedFact(
                self, read, words - {stem(less)}, f"{'_'.join(key)} is {field.value}", field.is_quoted
            )

        if isinstance(value, str):
            value = _BOOLEANS.get(value.lower(), value)
        if isinstance(value, bool):
            yield fact(value)
            word = "fullduplex" if key[-2:] == ["full", "duplex"] else "".join(key[-1:])
            if state := FIELD_STATES.get(word):
                yield fact(_on_its_scale(State(state.scale, state.is_good == value), key), less=word)
        elif isinstance(value, int | float) and abs(value) < 1e30:
            yield fact(Number(value, unit_of(key, self.get("units") or self.get("unit"))))
            yield fact(bool(value))
            if key[-2:] == ["days", "left"] and value:
                yield CitedFact(self, State("validity", value > 0), frozenset(), f"days_left is {value}")
            if 1e9 < value < 4e9:  # it may be a Unix time
                yield fact(WrittenTime.at(datetime.fromtimestamp(value, UTC)))
        elif not isinstance(value, str):
            yield from [fact(False)] if value in ([], {}) else []
        elif found := MOMENT.fullmatch(value):
            yield fact(WrittenTime.read(found))
            yield fact(True)
        elif found := NUMBER.fullmatch(value):
            number = Number.read(found)
            yield fact(Number(number.value, number.unit or unit_of(key, self.get("units"))))
            yield fact(bool(number.value))
        elif key and stem(key[-1]) in STATE_KEYS and len(value) < 40:
            said = [word for clause in clauses(value) for word in clause.words]
            for state in (FIELD_STATES[word] for word in said if word in FIELD_STATES):
                is_negated = "not" in said or "no" in said
                state = State(state.scale, state.is_good != is_negated)
                yield fact(_on_its_scale(state, key), less=key[-1])
            yield CitedFact(self, True, words | stems(" ".join([value, *said])), value, field.is_quoted)
        else:
            yield fact(bool(value))
            if not self._is_a_name(field):
                if value.isalpha():  # such as CrashLoopBackOff
                    yield CitedFact(self, True, words | stems(value), value, field.is_quoted)
                yield from _facts_in_text(self, value[:_MAX_TEXT_CHARACTERS], field.is_quoted)


def _on_its_scale(state: State, key: list[str]) -> State:
    return State("admin", state.is_good) if "admin" in key else state


def _facts_in_text(record: Record, text: str, is_quoted: bool) -> Iterator[CitedFact]:
    statements = " ".join(part for part in re.split(r"(?<=[.!?])\s", text) if not part.endswith("?"))
    for clause in clauses(re.sub(r"(?<=\w)=", " ", statements)):
        shown = f'it says "{" ".join(token.text for token in clause.tokens)}"'
        denied = frozenset(token.stem for token in clause.tokens if token.word and clause.is_negated(token))
        yield CitedFact(record, True, frozenset(clause.stems - denied), shown, is_quoted, clause)
        if denied:
            yield CitedFact(record, False, denied, shown, is_quoted, clause)
        for token in clause.tokens:
            if token.figure:
                near = frozenset(word for word, weight in clause.near(token).items() if word and weight > 0.2)
                yield CitedFact(record, token.figure, near, shown, is_quoted, clause)
                if token.figure == Number(0):
                    yield CitedFact(record, False, near, shown, is_quoted, clause)
            # In "from up to down", up is over.
            elif (state := STATES.get(token.word)) and clause.word_before(token) != "from":
                state = State(state.scale, state.is_good != clause.is_negated(token))
                yield CitedFact(
                    record, state, frozenset(clause.stems - {token.stem}), shown, is_quoted, clause
                )
