"""Whether a text asks for a fact, and what its words say once its names are taken out."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from netops_context.classify import tells_of_trouble
from netops_context.devices import spelt_as
from netops_context.vocabulary import Term, language_of, respelt, terms_of
from netops_context.window import stated_times
from netops_text.names import find_addresses, is_mac, words
from netops_types import IncidentClass
from netops_types.ticket import Ticket

# A longer text is a ticket, or a carrier's notice.
_MAX_CHARACTERS, _MAX_NOTICE_CHARACTERS, _MAX_BARE_WORDS = 400, 4000, 8
_MAX_STRANGE_WORDS = 6
_CLAUSE_END = re.compile(r"(?<=[.;!?:,])\s|\n| - |\u00bf|(?<=[\uff1f\u3002])")
_MARK = re.compile("[?\uff1f\u061f]")
_LIKE_A_TIME = re.compile(
    r"(?<![\w.:/-])(?:\d\d?:\d\d|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.](?:20)?\d\d|(?<=on )\d\d/\d\d"
    r"|(?<=in )(?:19|20)\d\d|(?<=at )\d{10,13})(?![\w:/-]|\.\d)"
)
_LEADS = frozenset({"asks", "yes_or_no", "how_many", "how_to", "what_if"})
_OF_A_PLAN = frozenset({"if", "intends"})
# In these, the word that asks may stand anywhere in its clause.
_FREE_ORDER = ("ja", "zh", "tr", "id")
_OF_ANY_QUESTION = _LEADS.union(
    ["filler", "greeting", "any", "it", "if", "intends", "either", "now", "who", "state", "happens"],
    ["goes_down", "past", "whole", "foreseen", "site", "where", "when", "every", "per", "plugged"],
)
_UNITS = {"minute": 1 / 60, "hour": 1, "day": 24, "week": 24 * 7, "month": 24 * 31}
_VAGUE_HOURS = {"earlier": 24 * 14, "today": 24, "last_night": 24}
_OF_TIME = {*_UNITS, *_VAGUE_HOURS, "yesterday", "last", "next", "ago", "since", "now"}
_OF_A_FAULT = ("why", "down", "not", "suspended", "rejected", "outage", "expiry", "maintenance", "restarts")
# With no word that asks, "AP-3 errors" and "lobby signal bad" are complaints.
_OF_A_GRIEVANCE = ("errors", "load", "alert", "worst", "goes_down", "take_down", "fixed", "change")
# What stands on a device's label is asked for, and never complained of: "serial of the switch that died".
_OF_A_LABEL = frozenset({"serial", "model"})
_GAUGES = ("cpu", "memory", "disk", "pool")
_OF_A_CHOICE = ("most", "least", "over", "under", "at_least", "at_most", "per", "how_many", "mean", "sum")


@dataclass(frozen=True)
class Wording:
    text: str
    language: str
    times: tuple[datetime, ...] = ()
    """The clock times and dates that it gives."""
    is_yes_or_no: bool = False
    complains: bool = False
    """Beside its question, it reports trouble."""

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
        return not _strange_words(self)

    @property
    def is_hypothetical(self) -> bool:
        if self.has("what_if") or self.is_a_notice:
            return True
        if self.has("take_down") and self.has("affected", "happens", "how_many", "who"):
            return not self.has("when", "change", "last", "today", "yesterday") or self.has(*_OF_A_PLAN)
        asks_after_it = self.has("happens", "affected", "who", "how_many")
        goes_down = self.has("take_down") or (self.has("goes_down", "down", "maintenance") and asks_after_it)
        return self.has("if", "intends") and goes_down

    @property
    def asked(self) -> "Wording":
        """Without the clauses that only give the background, but for their ids."""
        kept = [
            each if _asks(each, self.language, is_plainly=self.complains) else _ids_in(each, self.language)
            for each in _clauses(self.text)
        ]
        return (
            replace(self, text=" ".join(kept))
            if any(_asks(each, self.language, is_plainly=True) for each in _clauses(self.text))
            else self
        )

    def passed_over(self, is_of_the_past: bool, is_of_the_future: bool) -> list[str]:
        """The words of a plan or an event, which no table of the present can answer to."""
        is_of_a_plan = self.has(*_OF_A_PLAN) and self.has("happens", "goes_down", "take_down")
        meanings = {"take_down", "happens"} if is_of_a_plan else set()
        if not is_of_the_past:
            meanings |= {"take_down", "goes_down", "began"}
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
        clauses = (terms_of(each, self.language) for each in _clauses(self.text))
        terms = next((each for each in clauses if any("if" in term.meanings for term in each)), self.terms)
        at = max((at for at, term in enumerate(terms) if "if" in term.meanings), default=0)
        return " ".join(term.text for term in terms[at:])

    @property
    def in_english(self) -> str:
        """For a search of English pages. Of another language, only what its known words mean."""
        meanings = (
            each
            for term in self.terms
            for each in sorted(term.meanings - _OF_ANY_QUESTION | term.meanings & {"site"})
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
        is_of_work = self.has("maintenance") and (
            self.has("circuit", "affected") or len(self.text) > _MAX_CHARACTERS
        )
        return is_of_work and not any(
            clause.has("yes_or_no", "fixed") and not clause.has("foreseen") and tells_of_trouble(clause.text)
            for clause in (Wording(each, self.language) for each in _clauses(self.text))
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
    def timeless(self) -> list[Term]:
        """Its terms, without those that say when."""
        following = [*self.terms[1:], Term("")]
        return [
            term
            for term, after in zip(self.terms, following, strict=False)
            if not (term.meanings and term.meanings <= _OF_TIME)
            and not (term.number is not None and after.meanings & _UNITS.keys())
        ]


def _how_many(term: Term) -> float:
    return term.number or (3 if "several" in term.meanings else 1)


def _wording_of(ticket: Ticket, longest: int) -> Wording | None:
    """None for an alert, a ticket with a given class, or a longer text."""
    if ticket.alerting or len(ticket.body) > longest or "incident_class" in ticket.flags:
        return None
    times, text = stated_times(ticket.body, ticket.received_at)
    return Wording(text, language_of(text[:_MAX_CHARACTERS]), tuple(times))


def read_question(ticket: Ticket) -> Wording | None:
    """None for a complaint, an alert, or a question after a cause."""
    if (said := _wording_of(ticket, _MAX_NOTICE_CHARACTERS)) is None:
        return None
    times, text = said.times, said.text
    if said.is_a_notice and not said.has("alert", "why"):
        return said
    if len(ticket.body) > _MAX_CHARACTERS:
        return None
    clauses, language = _clauses(text), said.language
    asking = [each for each in clauses if _asks(each, language, is_plainly=True)]
    others = [each for each in clauses if each not in asking and not _lead(each, language) & _OF_A_PLAN]
    is_yes_or_no = asking and not any(_lead(each, language) & {"asks", "how_many"} for each in asking)
    complains = any(map(tells_of_trouble, others))
    said = replace(said, is_yes_or_no=bool(is_yes_or_no) and not said.has("either"), complains=complains)
    asked = replace(said, text=" ".join(asking))
    if asked.has("how_to"):
        # Trouble is only recognised in English, so in another language any background may report some.
        return None if complains or (others and language != "en") else said
    is_of_a_holder = asked.has("who", "subscriber") or (times and not complains and said.has("address"))
    if (
        find_addresses(text)
        and not asked.has("why")
        and (is_of_a_holder or (times and asking and not complains))
    ):
        return replace(said, complains=False)  # an abuse report is no fault of ours
    if not asking:
        opens_with_a_fact = said.terms and said.terms[0].meanings & _OF_A_LABEL and not others[1:]
        return replace(said, complains=False) if opens_with_a_fact or _is_terse(said, ticket) else None
    if len(_strange_words(said)) > _MAX_STRANGE_WORDS and others:
        return None
    if said.is_hypothetical:
        return None if complains and not said.has("affected", "happens") else said
    if complains:
        is_of_its_extent = asked.has("affected", "began") and not (said.is_yes_or_no or asked.has("why"))
        return said if is_of_its_extent and not ticket.path.is_about_traffic else None
    return None if _wants_a_diagnosis(ticket, said, asked, has_a_background=bool(others)) else said


def read_as_a_question(ticket: Ticket) -> Wording | None:
    """A text that neither asks nor reports any trouble may still want the fact that it names."""
    if (said := _wording_of(ticket, _MAX_CHARACTERS)) is None:
        return None
    if said.has("why", "not", "outage", "worst") or tells_of_trouble(ticket.body) or ticket.path.services:
        return None
    names_a_fact = any(term.meanings - _OF_ANY_QUESTION - _OF_TIME for term in said.terms)
    is_a_report = said.has("down", "rejected", "errors") and not said.has(*_LEADS)
    return said if (names_a_fact or said.is_hypothetical) and not is_a_report else None


def read_beside_a_complaint(ticket: Ticket) -> Wording | None:
    """Such as "ap-3 is down. Who was on it?", or "open alerts for Elm Wharf"."""
    if (said := _wording_of(ticket, _MAX_CHARACTERS)) is None or ticket.path.is_about_traffic:
        return None
    asking = [each for each in _clauses(said.text) if _asks(each, said.language, is_plainly=True)]
    asked = replace(said, text=" ".join(asking))
    if not asking:
        return said if said.has("alert") and said.is_understood and not said.has("down", "why") else None
    names_a_fact = any(term.meanings - _OF_ANY_QUESTION - _OF_TIME for term in asked.terms)
    return replace(said, complains=True) if names_a_fact and not asked.has("why", "how_to") else None


def _strange_words(said: Wording) -> list[str]:
    """Unknown, and not shaped like a name."""
    return [
        term.text for term in said.terms if term.is_unknown and not (term.is_an_id or term.text.istitle())
    ]


def _wants_a_diagnosis(ticket: Ticket, said: Wording, asked: Wording, *, has_a_background: bool) -> bool:
    """Such as "why is it slow?", "any thoughts?", "dead again??" and "does the site still match its records?"."""
    is_of_an_outage = asked.has("outage") and not asked.has("affected", "began", "fixed", "when")
    if asked.has("why") or is_of_an_outage or ticket.path.services:
        return True
    has_a_lead = any(_lead(each, asked.language) & _LEADS for each in _clauses(asked.text))
    is_of_an_id = asked.has("it") and not asked.is_yes_or_no  # "The label says 02A4. What is that?"
    names_a_fact = any(
        term.meanings - _OF_ANY_QUESTION or term.is_an_id for term in (said if is_of_an_id else asked).terms
    )
    is_of_a_class = bool(ticket.topics - {IncidentClass.OTHER})
    is_open = asked.has("any") and not any(
        term.meanings - _OF_ANY_QUESTION - {"down"} for term in asked.terms
    )
    if is_of_a_class and has_a_background and is_open:  # "It goes live on Monday. Is anything missing?"
        return True
    return (
        (not has_a_lead and not asked.is_understood and tells_of_trouble(asked.text))
        or (has_a_background and not names_a_fact)
        or (is_of_a_class and asked.is_yes_or_no and (not asked.is_understood or not names_a_fact))
    )


def _clauses(text: str) -> list[str]:
    return [each for each in _CLAUSE_END.split(text) if each.strip()]


def _lead(clause: str, language: str) -> frozenset[str]:
    """The meanings that open it. "On which port" asks, and "The Wi-Fi is down" does not."""
    meanings = [term.meanings for term in terms_of(clause, language) if "greeting" not in term.meanings]
    first, *_ = *(each for each in meanings if each != {"filler"}), frozenset[str]()
    if language in _FREE_ORDER or first & {"if", "intends"}:  # "if I shut it who drops"
        first = frozenset().union(*meanings)
    is_inverted = language in _FREE_ORDER or (meanings and "yes_or_no" in meanings[0])
    return first if is_inverted else first - {"yes_or_no"}


def _asks(clause: str, language: str, *, is_plainly: bool = False) -> bool:
    """A clause of known words alone adds to the question: "trace it: ap, switch, port"."""
    terms, lead = terms_of(clause, language), _lead(clause, language)
    # In most languages a statement may open as a question does.
    is_plain = language == "en" or (
        sum(each.is_unknown and not each.is_an_id for each in terms) < _MAX_BARE_WORDS / 2
        and bool(lead & {"asks", "how_to"})
    )
    # With no strange word and no trouble in it, the word that asks may stand anywhere: "10.0.0.7 whats that".
    asks_late = any(
        each.meanings & {"asks", "how_many"} and "if" not in each.meanings for each in terms
    ) and not (_strange_words(Wording(clause, language)) or tells_of_trouble(clause))
    asks_since_when = any(each.meanings >= {"asks", "began"} for each in terms)  # "sw-2 down since when"
    if (
        _MARK.search(clause)
        or asks_since_when
        or (lead & _LEADS and is_plain)
        or asks_late
        or any("pleads" in t.meanings for t in terms)
    ):
        return True
    return not is_plainly and not any(
        "why" in each.meanings or (each.is_unknown and not each.is_an_id) for each in terms
    )


def _ids_in(clause: str, language: str) -> str:
    return " ".join(term.text for term in terms_of(clause, language) if term.is_an_id)


def _is_terse(said: Wording, ticket: Ticket) -> bool:
    """Such as "firmware sw-core", or a MAC alone: it names a fact, and nothing that is amiss."""
    if said.has("take_down") and said.is_hypothetical and said.is_understood:
        return not tells_of_trouble(ticket.body)  # "sw-1 reboot impact"
    if said.has(*_OF_A_FAULT) or tells_of_trouble(ticket.body) or ticket.path.services:
        return False
    is_a_top = said.has("worst", "best") and any(term.number for term in said.terms)  # "the five worst"
    is_a_choice, strange = is_a_top or said.has(*_OF_A_CHOICE), _strange_words(said)
    facts = [
        term for term in said.terms if term.meanings and not term.meanings & (_OF_ANY_QUESTION | _OF_TIME)
    ]
    has_an_id = any(term.is_an_id for term in said.terms)
    if said.has(*_OF_A_GRIEVANCE) and not (is_a_choice or said.has(*_GAUGES)):
        return False
    if not facts:
        is_a_mac = any(is_mac(address) for _, address in find_addresses(ticket.body))
        return not strange and (is_a_mac or (has_an_id and said.has("state")))
    is_short = len(said.terms) + 3 * len(strange) <= _MAX_BARE_WORDS
    return (is_a_choice and not strange) or (is_short and (has_an_id or (said.has("state") and not strange)))
