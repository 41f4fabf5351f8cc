"""Holding each name, figure, state and word of a sentence against the records that it cites."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from netops_agent_core.claims.binding import agrees, beside, best, meant_by, states_counted_by
from netops_agent_core.claims.figures import MOMENT, NUMBER, Number
from netops_agent_core.claims.lists import is_absent, is_closed, is_narrower, is_true_of_all
from netops_agent_core.claims.record import CitedFact, Record, identity
from netops_agent_core.claims.sentences import SentenceClause, Token, clauses
from netops_agent_core.claims.states import is_good, read_state, states_spoken_of
from netops_agent_core.claims.vocabulary import (
    ABOVE,
    BELOW,
    COMPARISONS,
    EVERY,
    FILLERS,
    KINDS,
    NEUTRAL,
    NONE,
    PARTS,
    PAST,
    PRESENT,
    STATES,
    TROUBLE,
    State,
    stem,
    words_of,
)


@dataclass(frozen=True)
class Objection:
    reason: str
    kind: Literal["invented", "false", "misquoted", "unchecked"] = "unchecked"
    """It is in no evidence; the record says otherwise; the record is about something else; or code cannot tell."""


class Agreement:
    """One sentence against its records. Every word must be accounted for, or there is no tick."""

    def __init__(self, sentence: str, records: Sequence[Record], known_names: Iterable[str] = ()) -> None:
        self._records = records
        values = {text for record in records for text in record.strings if _is_taken_whole(text)}
        # A name that is a plain word, such as "Default", counts only as it is spelt.
        values |= {name for r in records for name in r.proper_names if name in sentence or not name.isalpha()}
        values |= {str(record.get("part")) for record in records if record.get("part")}
        self._clauses = clauses(sentence, {*filter(str.strip, values), *filter(_is_taken_whole, known_names)})
        self._stems = {each for clause in self._clauses for each in clause.stems}
        self._named = {identity(token.text) for clause in self._clauses for token in clause.tokens}
        self._explained: set[Token] = set()
        self.stated: list[CitedFact] = []
        """The facts that the sentence rightly states."""
        self.objections = list(dict.fromkeys(self._objections()))

    @property
    def is_in_the_present(self) -> bool:
        words = {word for clause in self._clauses for word in clause.words}
        is_past = words & PAST or any(word.endswith("ed") and word not in STATES for word in words)
        return bool(words & PRESENT or not is_past)

    def _objections(self) -> Iterator[Objection]:
        for at, clause in enumerate(self._clauses):
            if self._is_said_of_a_list(clause):
                continue
            about = [r for r in self._records if any(self._is_about(r, name) for name in clause.subjects)]
            picked = self._picked(self._clauses[: at + 1], about or self._records)
            usable = (
                each for each in picked if not (each.is_list and is_narrower(clause, each, self._named))
            )
            facts = [fact for record in usable for fact in record.facts if fact.bears_on(clause.subjects)]
            yield from self._names(clause)
            yield from self._figures(clause, facts)
            yield from self._states(clause, picked, facts)
            yield from self._presence(clause, picked, facts)
            yield from self._roles(clause)
            yield from self._other_words(clause)

    def _is_about(self, record: Record, name: str) -> bool:
        """A link is about both of its ends, though its port's number is the near end's alone."""
        has_number_alone = record.names & self._named and not record.owners & self._named
        is_link = record.is_part and PARTS & self._stems and not has_number_alone
        ends = [record.get("peer"), record.get("peer_port")] if is_link else []
        return record.is_about(name) or identity(name) in [identity(end) for end in ends if end]

    def _picked(self, so_far: list[SentenceClause], records: Sequence[Record]) -> list[Record]:
        """Of two ports of one switch, the one whose number or name was last given."""
        for clause in reversed(so_far):
            said = {identity(token.text) for token in clause.tokens}
            if parts := [each for each in records if each.is_part and each.names & said]:
                return parts + [each for each in records if not each.is_part]
        return list(records)

    def _is_said_of_a_list(self, clause: SentenceClause) -> bool:
        for head in (each for each in self._records if each.is_list):
            if (
                is_absent(clause, head, self._named)
                or is_closed(clause, head)
                or is_true_of_all(clause, head)
            ):
                self._explained.update(clause.tokens)
                states = [
                    STATES[word].is_good != bool(clause.negations) for word in clause.words & STATES.keys()
                ]
                is_well = all(states) if states else bool(clause.stems & TROUBLE)
                self.stated.append(CitedFact(head, State("list", is_well), frozenset(clause.stems)))
                return True
        return False

    def _names(self, clause: SentenceClause) -> Iterator[Objection]:
        records = self._records
        says_something = any(each.figure or each.word in STATES for each in clause.tokens) or clause.negations
        is_of_a_site = "s" in clause.words or ("of" in clause.words and not clause.stems.isdisjoint(KINDS))
        # "On the radio of ap-1, 3 clients are weak" has no subject, but is about ap-1.
        is_placed = PARTS & self._stems or not self._stems.isdisjoint(map(stem, ABOVE | BELOW))
        subjects = clause.subjects or [n for n in clause.names if not is_placed and "of" in clause.words][-1:]
        strangers = [name for name in subjects if not any(self._is_about(each, name) for each in records)]
        for name in dict.fromkeys(clause.names + strangers):
            if not any(each.holds(name) for each in records):
                yield Objection(f"{name} is not in the quoted record", "misquoted")
            elif name in strangers and not (is_of_a_site and any(each.is_at(name) for each in records)):
                if any(each.points_to(name) for each in records):
                    is_wrong = says_something or not (clause.words & ABOVE or self._is_a_value(clause, name))
                else:  # beside the record's own name, it may be a model or a version
                    is_wrong = says_something and strangers == subjects
                if is_wrong:
                    yield Objection(f"the quoted record is not about {name}", "misquoted")

    def _is_a_value(self, clause: SentenceClause, name: str) -> bool:
        """As in "its peer is sw-2"."""
        return clause.tokens[-1].text == name and clause.word_before(clause.tokens[-1]) in ("is", "was")

    def _figures(self, clause: SentenceClause, facts: Sequence[CitedFact]) -> Iterator[Objection]:
        for token in (token for token in clause.tokens if token.figure):
            meant = meant_by(clause, token, facts)
            if found := next((fact for fact in meant if agrees(clause, token, fact)), None):
                self.stated.append(found)
                self._explain_around(clause, token, found)
            elif not self._counts_what_is_cited(clause, token):
                is_named = bool(meant) and not meant[0].all_words.isdisjoint(beside(clause, token))
                is_anywhere = any(
                    agrees(clause, token, fact) for each in self._records for fact in each.facts
                )
                is_loose = token.text.isalpha() or clause.word_before(token) in ("about", "roughly")
                yield Objection(
                    f"{token.text} does not agree with the quoted record"
                    + f", where {meant[0].shown}" * is_named
                    if meant
                    else f"the quoted record does not show {token.text}",
                    "false" if is_named and not (is_anywhere or is_loose) else "unchecked",
                )

    def _explain_around(self, clause: SentenceClause, token: Token, fact: CitedFact) -> None:
        """In "3 devices are offline", the state is part of what is counted."""
        counted = states_counted_by(fact)
        self._explained.update(
            each
            for each in clause.after(token)
            if STATES.get(each.word) in counted and not clause.is_negated(each)
        )
        # "All 240 addresses are in use" needs a part that equals its whole.
        is_whole = (
            sum(other.value == fact.value for other in fact.record.facts) > 1 and not fact.record.is_list
        )
        if clause.word_before(token) in COMPARISONS or (clause.word_before(token) == "all" and is_whole):
            self._explained.add(clause.before(token)[0])

    def _counts_what_is_cited(self, clause: SentenceClause, token: Token) -> bool:
        """As in "2 ports are down", with a quote for each."""
        is_plural = any(each.word.endswith("s") or each.word == "are" for each in clause.after(token)[:1])
        count = len(
            {(each.evidence.id, each.path, *each.strings) for each in self._records if not each.is_list}
        )
        is_one_call = len({each.evidence.id for each in self._records}) == 1
        return is_plural and is_one_call and count > 1 and token.figure == Number(count)

    def _states(
        self, clause: SentenceClause, records: Sequence[Record], facts: Sequence[CitedFact]
    ) -> Iterator[Objection]:
        for token in (each for each in clause.tokens if each.word in STATES and each not in self._explained):
            claimed = State(STATES[token.word].scale, STATES[token.word].is_good != clause.is_negated(token))
            said = f"{'not ' * clause.is_negated(token)}{token.text}"
            self._explained.update(
                [token, *(each for each in clause.negations if each in clause.before(token))]
            )
            before = {each.word for each in clause.before(token)}
            if NONE & before or ({"are", "were"} & before and len(clause.subjects) < 2 and len(records) < 2):
                if not self._is_counted(clause, token, facts):
                    yield Objection(f'the quoted record does not show how many are "{token.text}"')
                continue
            spoken_of = (states_spoken_of(each, clause, self._clauses) for each in records)
            read = [fact for each in spoken_of if (fact := read_state(claimed, clause, each))]
            against = [fact for fact in read if is_good(fact) != claimed.is_good]
            unshown = [
                name
                for name in clause.subjects
                if any(self._is_about(each, name) for each in self._records)
                and not any(self._is_about(fact.record, name) or fact.record.holds(name) for fact in read)
            ]
            if against:
                anywhere = (read_state(claimed, clause, each.facts) for each in self._records)
                is_in_another = any(fact and is_good(fact) == claimed.is_good for fact in anywhere)
                reason = f'"{said}" does not agree with the quoted record, where {against[0].shown}'
                yield Objection(reason, "misquoted" if is_in_another else "false")
            elif not read or unshown:
                yield Objection(f'the quoted record does not show "{said}"')
            elif clause.words & PRESENT and all(
                f.record.is_over or (f.record.is_event and claimed.is_good) for f in read
            ):
                yield Objection(f'an event shows what happened, and not that it is "{said}" now')
            else:
                self.stated += read

    def _is_counted(self, clause: SentenceClause, token: Token, facts: Sequence[CitedFact]) -> bool:
        """As in "the devices behind it are offline" or "none behind it is online", where a field counts them."""
        is_none = bool(NONE & clause.words)
        counts = [
            fact
            for fact in facts
            if isinstance(fact.value, Number) and (fact.value == Number(0)) == is_none
            if STATES[token.word] in states_counted_by(fact) and not fact.record.is_list
            if fact.all_words & self._stems & {"behind", "below", "downstream"}
        ]
        self.stated += counts
        return bool(counts) and len(clause.negations) == is_none

    def _presence(
        self, clause: SentenceClause, records: Sequence[Record], facts: Sequence[CitedFact]
    ) -> Iterator[Objection]:
        """Whether a thing is there: "has errors", "has no link", "PoE is off"."""
        flags = [
            fact for fact in facts if isinstance(fact.value, bool) and (fact.value or fact.record.is_whole)
        ]
        said = {each.stem for each in clause.tokens if each.word and each not in clause.negations} - FILLERS
        if len(clause.negations) == 1 and clause.negations[0] not in self._explained:
            denied = {each.stem for each in clause.denied_by(clause.negations[0])} & said
            found = best(flags, lambda fact: 2 * len(fact.words & denied) + len(fact.all_words & denied))
            if found and not any(fact.value for fact in found):
                self._explained.update(clause.negations)
                self.stated += found
        elif not clause.negations:
            is_empty = all(each.is_list and not each.rows() and not each.get("total") for each in records)
            if is_empty and not any(token.figure for token in clause.tokens):
                yield Objection("an empty list shows only that something is not there")
            spoken_for = {word for fact in self.stated for word in fact.all_words}
            has_a_link = {"link"} if "has" in clause.words and clause.words.isdisjoint(STATES) else set()
            for word in said - (spoken_for | PARTS) | (said & has_a_link):
                found = best(flags, lambda fact, word=word: (word in fact.words) + (word in fact.all_words))  # type: ignore[misc]
                if found and not any(fact.value for fact in found):
                    yield Objection(f"the quoted record denies it: {found[0].shown}")
                self.stated += [fact for fact in found if fact.value]

    def _roles(self, clause: SentenceClause) -> Iterator[Objection]:
        """A name must stand in the field that the sentence puts it in, and not merely in the record."""
        marks = [token for token in clause.tokens if token.is_name or token.word in ABOVE | BELOW]
        for word, name in ((first.word, then.text) for first, then in pairwise(marks) if then.is_name):
            for subject in (each for each in clause.subjects if word and each != name):
                lower, upper = (name, subject) if word in ABOVE else (subject, name)
                if not any(each.is_about(lower) and each.holds(upper) for each in self._records):
                    yield Objection(f"the quoted record does not put {lower} below {upper}")
        fields = [
            field for each in self._records for field in each.fields if str(field.value) in each.proper_names
        ]
        for token in (each for each in clause.tokens if each.is_name and each.text not in clause.subjects):
            holding = [field for field in fields if identity(field.value) == identity(token.text)]
            role = {each.stem for each in clause.before(token)[:2]} - NEUTRAL - ABOVE - {""}
            named = [field for field in fields if role & set(map(stem, field.key_words))]
            # Of the devices above it, it is cabled only to the first.
            is_further = all(
                field.key[-1] not in (0, field.key[0]) and field.key[0] == "upstream" for field in holding
            )
            if holding and (
                (named and not any(field in named for field in holding))
                or (is_further and not clause.words & (ABOVE | BELOW))
            ):
                yield Objection(f"the quoted record does not have {token.text} in that place")

    def _other_words(self, clause: SentenceClause) -> Iterator[Objection]:
        known = NEUTRAL.union(KINDS, *(record.words_about(clause.topics) for record in self._records))
        unknown = [
            token.text
            for token in clause.tokens
            if token.word and token not in self._explained
            if token in clause.negations or token.word in EVERY or token.stem not in known
        ]
        if unknown:
            listed = ", ".join(f'"{word}"' for word in list(dict.fromkeys(unknown))[:8])
            yield Objection(f"the quoted record does not show {listed}")


def _is_taken_whole(value: str) -> bool:
    """Such as a model, a version or a message that a sentence repeats. A word, a figure or a state is read."""
    is_read = (
        (value.replace("_", "").isalpha() and value.islower())
        or value.isalpha()
        or NUMBER.fullmatch(value)
        or MOMENT.fullmatch(value)
    )
    has_a_state = " " in value and not STATES.keys().isdisjoint(words_of(value))
    return not (is_read or has_a_state) and 1 < len(value) < 300 and any(map(str.isalnum, value))
