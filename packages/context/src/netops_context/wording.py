"""What a question's words say, once its names are taken out."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise

from netops_context.classify import tells_of_trouble
from netops_context.devices import spelt_as
from netops_context.vocabulary import Term, respelt, terms_of
from netops_text.names import words

# A longer text is a ticket, or a carrier's notice.
MAX_CHARACTERS, MAX_NOTICE_CHARACTERS, MAX_BARE_WORDS = 400, 4000, 8
_CLAUSE_END = re.compile(r"(?<=[.;!?:,])\s|\n| - |\u00bf|(?<=[\uff1f\u3002])")
_PURPOSE = re.compile(r"\bfor (?:an?|(?:the|my|our) (?:[a-z]+|[A-Z]+))(?: [a-z]+| [A-Z]+)? [a-z]+\W*$")
_MARK = re.compile("[?\uff1f\u061f]")
_LIKE_A_TIME = re.compile(
    r"(?<![\w.:/-])(?:\d\d?:\d\d|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]20\d\d|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d"
    r"|(?<=on )\d\d/\d\d|(?<=in )(?:19|20)\d\d|(?<=at )\d{10,13})(?![\w:/-]|\.\d)"
)
LEADS = frozenset({"asks", "yes_or_no", "how_many", "how_to", "what_if"})
OF_A_PLAN = frozenset({"if", "intends"})
# In these, the word that asks may stand anywhere in its clause.
_FREE_ORDER = ("ja", "ko", "zh", "tr", "id")
OF_ANY_QUESTION = LEADS.union(
    ["filler", "greeting", "any", "it", "if", "intends", "either", "now", "who", "state", "happens"],
    ["goes_down", "past", "whole", "foreseen", "site", "where", "when", "every", "per", "plugged"],
    ["percent", "megabits", "gigabits", "other", "between", "more", "secret", "person"],
)
OF_TROUBLE = ("why", "down", "goes_down", "outage", "rejected", "not")
_AS_WRITTEN = {"ap": "access point", "ssid": "wi-fi", "replace": "replacement swap"}
_UNITS = {"minute": 1 / 60, "hour": 1, "day": 24, "week": 24 * 7, "month": 24 * 31}
_VAGUE_HOURS = {"earlier": 24 * 14, "today": 24, "last_night": 24}
OF_TIME = {*_UNITS, *_VAGUE_HOURS, "yesterday", "last", "next", "ago", "since", "now"}


@dataclass(frozen=True)
class Wording:
    text: str
    language: str
    times: tuple[datetime, ...] = ()
    """The clock times and dates that it gives."""
    is_yes_or_no: bool = False
    complains: bool = False
    """Beside its question, it reports trouble."""
    is_an_order: bool = False

    @cached_property
    def terms(self) -> list[Term]:
        return terms_of(self.text, self.language)

    def has(self, *meanings: str) -> bool:
        return any(term.meanings.intersection(meanings) for term in self.terms)

    @property
    def unknown(self) -> list[str]:
        return list(dict.fromkeys(term.text for term in self.terms if term.is_unknown))

    @property
    def is_understood(self) -> bool:
        """Each word is known, or is shaped like a name."""
        return not strange_words(self)

    @property
    def names_a_fact(self) -> bool:
        return any(term.meanings - OF_ANY_QUESTION - OF_TIME for term in self.terms)

    @property
    def asks_only_whom(self) -> bool:
        facts = (
            term.meanings - OF_ANY_QUESTION - OF_TIME for term in self.terms if "filler" not in term.meanings
        )
        return self.has("who", "subscriber") and all("subscriber" in each for each in facts if each)

    @property
    def asks_for_a_secret(self) -> bool:
        """For its value, and not who changed it or why it fails."""
        told = [
            term.meanings for term in self.asked.terms if not term.meanings & {"filler", "yes_or_no", "it"}
        ]
        is_asked = any(a | b >= {"asks", "secret"} for a, b in pairwise(told))
        is_about_it = self.has(*OF_TROUBLE, "who", "when", "change", "how_to", "how_many")
        return is_asked and not (is_about_it or self.complains)

    @property
    def is_hypothetical(self) -> bool:
        asks_if_it_survives = self.has("survives") and "yes_or_no" in lead_of(self.text, self.language)
        if self.has("what_if") or self.is_a_notice or self.is_an_order or asks_if_it_survives:
            return True
        if self.has("take_down") and self.has("affected", "happens", "how_many", "who"):
            is_past = self.has("when", "change", "last", "yesterday") or (
                self.has("today") and not self.has("happens")
            )
            return not is_past or self.has(*OF_A_PLAN)
        asks_after_it = self.has("happens", "affected", "who", "how_many")
        goes_down = self.has("take_down") or (self.has("goes_down", "down", "maintenance") and asks_after_it)
        is_down_already = self.complains and not self.has("if", "take_down")
        is_of_the_past = self.has("past") and self.has("earlier") and not self.has("if")  # "before it died"
        return self.has("if", "intends") and goes_down and not (is_down_already or is_of_the_past)

    @property
    def asked(self) -> "Wording":
        """Without the clauses that only give the background, but for their ids.

        "Can you pull that list?" only points back, so there the background is the question.
        """
        kept = [
            each if asks(each, self.language, is_plainly=self.complains) else _ids_in(each, self.language)
            for each in clauses_of(self.text)
        ]
        asked = replace(self, text=" ".join(kept))
        own = replace(self, text=" ".join(each for each in kept if each in clauses_of(self.text)))
        unknown = own.unknown if own.has("who") and self.has("change") else asked.unknown  # "who was it?"
        points_back = not (self.complains or asked.names_a_fact or unknown or asked.has("state"))
        has_a_question = any(asks(each, self.language, is_plainly=True) for each in clauses_of(self.text))
        return asked if has_a_question and not (points_back and self.names_a_fact) else self

    def passed_over(self, is_of_the_past: bool, is_of_the_future: bool) -> list[str]:
        """The words of a plan or an event, which no table of the present can answer to."""
        is_of_a_plan = self.has(*OF_A_PLAN) and self.has("happens", "goes_down", "take_down")
        meanings = {"take_down", "happens"} if is_of_a_plan else set()
        if not is_of_the_past:
            meanings |= {"take_down", "goes_down", "began", "past"}
        if not is_of_the_future:
            meanings |= {"next"}
        has_another_use = {"down", "rejected", "restarts", "asks"}
        return [
            each.text
            for each in self.terms
            if each.meanings & meanings and not each.meanings & has_another_use
        ]

    @property
    def condition(self) -> str:
        """From its "if" to the end of that clause. In "would ap-3 stay up if sw-1 died?", ap-3 is not taken down."""
        clauses = (terms_of(each, self.language) for each in clauses_of(self.text))
        terms = next((each for each in clauses if any("if" in term.meanings for term in each)), self.terms)
        word = "if" if self.has("if") else "what_if"  # "is ap-3 behind sw-1?"
        at = max((at for at, term in enumerate(terms) if word in term.meanings), default=0)
        fails = (n for n, term in enumerate(terms[at:], at) if term.meanings & {"goes_down", "take_down"})
        after = next(fails, len(terms))  # "if sw-1 dies does sw-2 go too?"
        asks = (n for n, term in enumerate(terms[after:], after) if term.meanings & LEADS)
        return " ".join(term.text for term in terms[at : next(asks, None) if word == "if" else None])

    @property
    def in_english(self) -> str:
        """For a search of English pages. Of another language, only what its known words mean."""
        meanings = (
            _AS_WRITTEN.get(each, each)
            for term in self.terms
            for each in sorted(
                term.meanings - OF_ANY_QUESTION - {"why", "take_down"} | term.meanings & {"site"}
            )
        )
        return self.text if self.language == "en" else " ".join([*meanings, *self.unknown])

    @property
    def exception(self) -> str:
        """What follows "besides" or "other than"."""
        at = next((at for at, term in enumerate(self.terms) if "except" in term.meanings), len(self.terms))
        return " ".join(term.text for term in self.terms[at:])

    @property
    def is_a_notice(self) -> bool:
        """Of planned work. "Still down after the maintenance" is an outage."""
        is_announced = (
            self.has("foreseen") and self.has("goes_down", "take_down", "down") and bool(self.times)
        )
        is_of_work = (is_announced and self.has("circuit")) or (
            self.has("maintenance") and (self.has("circuit", "affected") or len(self.text) > MAX_CHARACTERS)
        )
        return is_of_work and not any(
            clause.has("yes_or_no", "fixed") and not clause.has("foreseen") and tells_of_trouble(clause.text)
            for clause in (Wording(each, self.language) for each in clauses_of(self.text))
        )

    def without(self, names: Iterable[str]) -> "Wording":
        """Also without what nearly spells them."""
        text, parts = self.text, []
        for name in sorted(names, key=len, reverse=True):
            text, count = re.subn(rf"(?i)(?<![\w.-]){spelt_as(name)}(?![\w-]|\.\w)", " ", text)
            parts += [] if count else words(name)
        for word in replace(self, text=text).unknown:
            if all(difflib.get_close_matches(each, parts, cutoff=0.66) for each in words(word)):
                text = text.replace(word, " ")
        return replace(self, text=text)

    @property
    def purpose(self) -> str:
        """Such as "for a DHCP reservation", which does not choose the table. "For the last hour" is none."""
        found = _PURPOSE.search(self.text)
        return found[0] if found and terms_of(found[0], self.language)[-1].is_unknown else ""

    def respelt(self) -> "Wording":
        return replace(self, text=respelt(self.text, self.asked.unknown, self.language))

    def period(self, now: datetime) -> tuple[datetime, datetime] | None:
        """The time that it asks about. A moment is the minute that begins there."""
        if len(self.times) > 1:
            return min(self.times), max(self.times)
        for clock in self.times:
            days = self.days_ahead if self.has("ago") else None  # "two days ago at 03:00"
            time = datetime.combine((now - timedelta(days)).date(), clock.timetz()) if days else clock
            return time, now if self.has("since") else time + timedelta(minutes=1)
        if self.has("yesterday"):
            midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
            return midnight - timedelta(days=1), now if self.has("since") else midnight
        for before, term in zip([Term(""), *self.terms], self.terms, strict=False):
            for unit in term.meanings & _UNITS.keys():
                is_counted = before.number or " " in term.text or self.has("last", "ago", "since", "several")
                if not self.has("next", "expiry") and (is_counted or self.language == "en"):
                    start = now - timedelta(hours=_UNITS[unit] * _how_many(before))
                    return start, start + timedelta(minutes=1) if self.has("ago") else now
        hours = next((hours for meaning, hours in _VAGUE_HOURS.items() if self.has(meaning)), None)
        return (now - timedelta(hours=hours), now) if hours else None

    @property
    def unread_time(self) -> str | None:
        """One that it gives, and that the present must not stand in for."""
        if self.times and self.has("week", "month") and not self.has("ago"):
            return "a clock time with no day"
        return found[0].strip() if (found := _LIKE_A_TIME.search(self.text)) else None

    @property
    def days_ahead(self) -> float | None:
        for before, term in zip([Term(""), *self.terms], self.terms, strict=False):
            for unit in term.meanings & _UNITS.keys():
                return _UNITS[unit] * _how_many(before) / 24
        return None

    @property
    def compares_a_duration(self) -> bool:
        """As "for more than an hour" does, and "over the last hour" does not."""
        told = [each.meanings for each in self.terms if each.number is None and each.meanings != {"filler"}]
        return any(sign & {"over", "at_least"} and unit & _UNITS.keys() for sign, unit in pairwise(told))

    @property
    def timeless(self) -> list[Term]:
        """Its terms, without those that say when."""
        following = [*self.terms[1:], Term("")]
        return [
            term
            for term, after in zip(self.terms, following, strict=False)
            if not (term.meanings and term.meanings <= OF_TIME)
            and not (term.number is not None and after.meanings & _UNITS.keys())
        ]


def _how_many(term: Term) -> float:
    return term.number or (3 if "several" in term.meanings else 1)


def strange_words(said: Wording) -> list[str]:
    """Unknown, and not shaped like a name."""
    return [
        term.text for term in said.terms if term.is_unknown and not (term.is_an_id or term.text.istitle())
    ]


def clauses_of(text: str) -> list[str]:
    return [each for each in _CLAUSE_END.split(text) if each.strip()]


def lead_of(clause: str, language: str) -> frozenset[str]:
    """The meanings that open it. "On which port" asks, and "The Wi-Fi is down" does not."""
    meanings = [term.meanings for term in terms_of(clause, language) if "greeting" not in term.meanings]
    first, *_ = *(each for each in meanings if each != {"filler"}), frozenset[str]()
    is_free = language in _FREE_ORDER or "if" in first  # "if it dies do we lose them"
    if is_free or "intends" in first:
        first = frozenset().union(*meanings)
    is_a_report = language == "en" and any("not" in each for each in meanings[1:2])  # "could not print"
    is_inverted = is_free or (meanings and "yes_or_no" in meanings[0] and not is_a_report)
    return first if is_inverted else first - {"yes_or_no"}


def asks(clause: str, language: str, *, is_plainly: bool = False) -> bool:
    """A clause of known words alone adds to the question: "trace it: ap, switch, port"."""
    terms, lead = terms_of(clause, language), lead_of(clause, language)
    # In most languages a statement may open as a question does.
    is_plain = language == "en" or (
        sum(each.is_unknown and not each.is_an_id for each in terms) < MAX_BARE_WORDS / 2
        and bool(lead & {"asks", "how_to"})
    )
    # With no strange word and no trouble in it, the word that asks may stand anywhere: "10.0.0.7 whats that".
    asks_late = any(
        each.meanings & {"asks", "how_many"} and "if" not in each.meanings for each in terms
    ) and not (strange_words(Wording(clause, language)) or tells_of_trouble(clause))
    asks_since_when = any(each.meanings >= {"asks", "began"} for each in terms)  # "sw-2 down since when"
    if (
        _MARK.search(clause)
        or asks_since_when
        or (lead & LEADS and is_plain)
        or asks_late
        or any("pleads" in t.meanings for t in terms)
    ):
        return True
    return not is_plainly and not any(
        "why" in each.meanings or (each.is_unknown and not each.is_an_id) for each in terms
    )


def _ids_in(clause: str, language: str) -> str:
    return " ".join(term.text for term in terms_of(clause, language) if term.is_an_id)
