"""Whether a text asks for a fact."""

import re
from dataclasses import replace
from itertools import pairwise

from netops_context.classify import tells_of_trouble
from netops_context.vocabulary import Term, language_of
from netops_context.window import stated_times
from netops_context.wording import (
    LEADS,
    MAX_BARE_WORDS,
    MAX_CHARACTERS,
    MAX_NOTICE_CHARACTERS,
    OF_A_PLAN,
    OF_ANY_QUESTION,
    OF_TIME,
    OF_TROUBLE,
    Wording,
    asks,
    clauses_of,
    lead_of,
    strange_words,
)
from netops_text.names import find_addresses, is_mac
from netops_types import IncidentClass
from netops_types.ticket import Ticket

_MAX_STRANGE_WORDS = 6
_TICKET_NUMBER = re.compile(r"(?i)\b(?:ticket|case|ref|inc)\.? ?#? ?\d{3,}\b(?![.:-]\w)|#\d{4,}\b")
_TAG = re.compile(r"(?i)(?:,\s*(?:correct|yes|no)|(?<!\bis)(?<!that)(?<!all),?\s+right)\s*\?")
_NUMBER = re.compile(r"(?i)\bno\.?(?= of\b)|(?:(?<=serial )|(?<=account )|(?<=phone ))no\b\.?")
_SAY = re.compile(r"(?i)^(?:so,? |just )?(?:let'?s )?say,? (?:that )?(?!\w+ (?:is|are|has|have)\b)")
_AMOUNT = r"(?i)(?<![\w.:/-])(\d+(?:\.\d+)?(?: ?%| ?[a-z]+)?)"
_OR_MORE = re.compile(rf"{_AMOUNT}(?:\+(?![\w+])| or (?:more|better|higher|above|faster)\b)")
_OR_LESS = re.compile(rf"{_AMOUNT} or (?:less|fewer|lower|below|slower)\b")
_OF_A_FAULT = ("why", "down", "not", "suspended", "rejected", "outage", "expiry", "maintenance", "restarts")
# With no word that asks, "AP-3 errors" and "lobby signal bad" are complaints.
_OF_A_GRIEVANCE = ("errors", "load", "alert", "worst", "goes_down", "take_down", "fixed", "change")
# What stands on a device's label is asked for, and never complained of: "serial of the switch that died".
_OF_A_LABEL = frozenset({"serial", "model"})
_RANKED = frozenset({"ap", "switch", "router", "radio", "client", "site", "port", "backhaul"})
_OF_AN_ORDER = frozenset({"filler", "now", "ap", "switch", "router", "port"})
_GAUGES = ("cpu", "memory", "disk", "pool")
_OF_A_CHOICE = ("most", "least", "over", "under", "at_least", "at_most", "per", "how_many", "mean", "sum")


def _wording_of(ticket: Ticket, longest: int) -> Wording | None:
    """None for an alert, a ticket with a given class, or a longer text."""
    if ticket.alerting or len(ticket.body) > longest or "incident_class" in ticket.flags:
        return None
    plain = _NUMBER.sub("number", _TICKET_NUMBER.sub(" ", ticket.body))
    plain = _OR_LESS.sub(r"at most \1", _OR_MORE.sub(r"at least \1", _SAY.sub("if ", plain)))
    times, text = stated_times(_without_its_tag(plain), ticket.received_at)
    said = Wording(text, language_of(text[:MAX_CHARACTERS]), tuple(times))
    return replace(said, is_an_order=True) if _is_an_order(said) else said


def _without_its_tag(text: str) -> str:
    """To "no changes today, right?" a yes or a no could mean either, so it asks for the list."""
    plain = _TAG.sub("?", text)
    return text if plain == text else re.sub(r"(?i)^(?:so )?(?:none of|no)\b", "list", plain)


def _is_an_order(said: Wording) -> bool:
    """A verb and what it names, and no more: "reboot ap-gym now", and not "rebooted it, no change"."""
    verb, *rest = [term for term in said.terms if "greeting" not in term.meanings] or [Term("")]
    is_bare = said.is_understood and all(not term.meanings or term.meanings & _OF_AN_ORDER for term in rest)
    is_a_verb = "take_down" in verb.meanings and not re.search(r"(?:ed|ing)\b", verb.text)
    return said.language == "en" and is_a_verb and is_bare and any(term.is_an_id for term in rest)


def _has_a_lead(said: Wording) -> bool:
    return any(lead_of(each, said.language) & LEADS for each in clauses_of(said.text))


def _background(said: Wording) -> list[str]:
    """The clauses that neither ask nor tell of a plan."""
    clauses, language = clauses_of(said.text), said.language
    others = (each for each in clauses if not asks(each, language, is_plainly=True))
    return [each for each in others if not lead_of(each, language) & OF_A_PLAN]


def _complains(said: Wording) -> bool:
    """The checks know trouble only in English. In another language, any word of it will do."""
    others = _background(said)
    told = replace(said, text=" ".join(others))
    is_foreign = said.language != "en" and (
        told.has(*OF_TROUBLE, "began") or (told.has("take_down") and not said.is_hypothetical)
    )
    return is_foreign or any(map(tells_of_trouble, others))


def read_question(ticket: Ticket) -> Wording | None:
    """None for a complaint, an alert, or a question after a cause."""
    if (said := _wording_of(ticket, MAX_NOTICE_CHARACTERS)) is None:
        return None
    times, text = said.times, said.text
    if said.is_a_notice and not said.has("alert", "why"):
        return said
    if len(ticket.body) > MAX_CHARACTERS:
        return None
    clauses, language = clauses_of(text), said.language
    asking = [each for each in clauses if asks(each, language, is_plainly=True)]
    others, complains = _background(said), _complains(said)
    is_yes_or_no = asking and not any(lead_of(each, language) & {"asks", "how_many"} for each in asking)
    said = replace(said, is_yes_or_no=bool(is_yes_or_no) and not said.has("either"), complains=complains)
    asked = replace(said, text=" ".join(asking))
    if asking and said.asks_for_a_secret:
        return said
    if asked.has("how_to"):
        # Trouble is only recognised in English, so in another language any background may report some.
        return None if complains or (others and language != "en") else said
    is_of_a_holder = asked.has("who", "subscriber") or (
        times and not complains and said.has("address", "subscriber", "who")
    )
    if (
        find_addresses(text)
        and not asked.has("why")
        and (is_of_a_holder or (times and asking and not complains))
    ):
        return replace(said, complains=False)  # an abuse report is no fault of ours
    if not asking:
        opens_with_a_fact = said.terms and said.terms[0].meanings & _OF_A_LABEL and not others[1:]
        return replace(said, complains=False) if opens_with_a_fact or _is_terse(said, ticket) else None
    if len(strange_words(said)) > _MAX_STRANGE_WORDS and others:
        return None
    if said.is_hypothetical:
        return None if complains and not said.has("affected", "happens") else said
    if complains:
        is_of_its_extent = asked.has("affected", "began") or asked.asks_only_whom
        is_of_its_extent &= not (said.is_yes_or_no or asked.has("why"))
        is_of_its_extent |= (
            asked.has("fixed")
            and asked.has("it")
            and asked.is_understood
            and not asked.has("why", "not", "still")
        )
        return said if is_of_its_extent and not ticket.path.is_about_traffic else None
    return None if _wants_a_diagnosis(ticket, said, asked, has_a_background=bool(others)) else said


def read_as_a_question(ticket: Ticket) -> Wording | None:
    """A text that neither asks nor reports any trouble may still want the fact that it names."""
    if (said := _wording_of(ticket, MAX_CHARACTERS)) is None:
        return None
    if said.has("why", "not", "outage", "worst") or tells_of_trouble(ticket.body) or ticket.path.services:
        return None
    if _has_a_lead(said):
        is_a_report = _complains(said)
    else:
        is_suspended = said.has("suspended") and said.has("yes_or_no")  # "he is suspended, yet"
        is_a_report = is_suspended or said.has("down", "rejected", "errors")
    return said if (said.names_a_fact or said.is_hypothetical) and not is_a_report else None


def read_beside_a_complaint(ticket: Ticket) -> Wording | None:
    """Such as "ap-3 is down. Who was on it?", or "open alerts for Elm Wharf"."""
    if (said := _wording_of(ticket, MAX_CHARACTERS)) is None or ticket.path.is_about_traffic:
        return None
    asking = [each for each in clauses_of(said.text) if asks(each, said.language, is_plainly=True)]
    asked = replace(said, text=" ".join(asking))
    if not asking:
        wants_a_list = (said.has("alert") and said.is_understood) or _is_a_top(said)
        return said if wants_a_list and not said.has("down", "why") else None
    # "Is the light on that port OK?" wants the reading too.
    asked = replace(asked, text=" ".join(term.text for term in asked.terms if "verdict" not in term.meanings))
    wants_more = asked.has("why", "how_to")
    return replace(said, complains=True) if asked.names_a_fact and not wants_more else None


def compares(said: Wording) -> bool:
    """It ranks or compares things, to which "no fault was found" is no answer."""
    is_ranked = any("more" in a.meanings and b.meanings & _RANKED for a, b in pairwise(said.terms))
    return is_ranked or (said.is_yes_or_no and any(term.text.lower() == "than" for term in said.terms))


def may_guess_a_cause(said: Wording) -> bool:
    """A story in words that we lack, and then a guess: "pings stopped coming back. Did we lose a route?"."""
    story = replace(said, text=" ".join(_background(said)))
    is_a_story = bool(strange_words(story)) or story.has(*OF_TROUBLE)
    return is_a_story and said.is_yes_or_no and not (said.is_hypothetical or said.has("how_to"))


def asks_since_when(ticket: Ticket) -> bool:
    said = _wording_of(ticket, MAX_CHARACTERS)
    return bool(said and any(term.meanings >= {"asks", "began"} for term in said.terms))


def _openings(ticket: Ticket) -> list[tuple[frozenset[str], Wording]]:
    """Each clause that ends in a question mark and opens with a word that asks, after that word's meanings."""
    if (said := _wording_of(ticket, MAX_CHARACTERS)) is None:
        return []
    asking = (replace(said, text=each) for each in clauses_of(said.text) if "?" in each)
    return [(lead, each) for each in asking if "asks" in (lead := lead_of(each.text, said.language))]


def wants_more_than_a_cause(ticket: Ticket) -> bool:
    """It asks for a time, a count, which came first, or what else there is."""
    said = _wording_of(ticket, MAX_CHARACTERS)
    is_of_the_rest = said and "?" in said.text and not said.has("why") and said.asked.has("other", "earlier")
    return bool(is_of_the_rest) or any(
        lead & {"when", "how_many"} or (clause.has("either") and not clause.has("why"))
        for lead, clause in _openings(ticket)
    )


def wants_no_all_clear(ticket: Ticket) -> bool:
    """It asks whom something hits, or it asks for a fact and tells of no trouble."""
    openings, said = _openings(ticket), _wording_of(ticket, MAX_CHARACTERS)
    if any(clause.has("subscriber", "client", "affected") for _, clause in openings):
        return True
    is_calm = said and not (
        said.has(*OF_TROUBLE, *_OF_A_GRIEVANCE, "state", "happens") or tells_of_trouble(ticket.body)
    )
    return bool(said and is_calm and (said.has("pleads") or any(not c.has("it") for _, c in openings)))


def _wants_a_diagnosis(ticket: Ticket, said: Wording, asked: Wording, *, has_a_background: bool) -> bool:
    """Such as "why is it slow?", "any thoughts?", "dead again??" and "does the site still match its records?"."""
    is_of_an_outage = asked.has("outage") and not asked.has("affected", "began", "fixed", "when")
    whys = [term for term in asked.terms if "why" in term.meanings]
    if asked.has("bgp", "ospf", "isis") and whys and all("verdict" in term.meanings for term in whys):
        return not asked.is_understood  # "BGP ok on r1?" asks whether its sessions are up
    if asked.has("why") or is_of_an_outage or ticket.path.services:
        return True
    has_a_lead = asked.has("pleads") or _has_a_lead(asked)
    is_of_an_id = asked.has("it") and not asked.is_yes_or_no  # "The label says 02A4. What is that?"
    names_a_fact = any(
        term.meanings - OF_ANY_QUESTION or term.is_an_id for term in (said if is_of_an_id else asked).terms
    )
    names_a_fact |= asked.has("when") and asked.has("past")
    is_of_a_class = bool(ticket.topics - {IncidentClass.OTHER})
    if is_of_a_class and has_a_background and said.has("why"):  # "Drift check, and who changed what"
        return True
    is_open = asked.has("any") and not any(term.meanings - OF_ANY_QUESTION - {"down"} for term in asked.terms)
    if is_of_a_class and has_a_background and is_open:  # "It goes live on Monday. Is anything missing?"
        return True
    return (
        (not has_a_lead and not asked.is_understood and tells_of_trouble(asked.text))
        or (has_a_background and not names_a_fact)
        or (is_of_a_class and asked.is_yes_or_no and (not asked.is_understood or not names_a_fact))
    )


def _is_a_top(said: Wording) -> bool:
    """Such as "the five worst" and "worst AP for retries", and not "lobby signal bad"."""
    is_counted = said.has("worst", "best") and any(term.number for term in said.terms)
    opening = pairwise(said.terms[:2])
    return is_counted or any("superlative" in a.meanings and b.meanings & _RANKED for a, b in opening)


def _is_terse(said: Wording, ticket: Ticket) -> bool:
    """Such as "firmware sw-core", or a MAC alone: it names a fact, and nothing that is amiss."""
    if said.has("take_down") and said.is_hypothetical and said.is_understood:
        return not tells_of_trouble(ticket.body)  # "sw-1 reboot impact"
    if said.has(*_OF_A_FAULT) or tells_of_trouble(ticket.body) or ticket.path.services:
        return False
    is_a_choice, strange = _is_a_top(said) or said.has(*_OF_A_CHOICE), strange_words(said)
    facts = [term for term in said.terms if term.meanings and not term.meanings & (OF_ANY_QUESTION | OF_TIME)]
    has_an_id = any(term.is_an_id for term in said.terms)
    if said.has(*_OF_A_GRIEVANCE) and not (is_a_choice or said.has(*_GAUGES)):
        return False
    if not facts:
        is_a_mac = any(is_mac(address) for _, address in find_addresses(ticket.body))
        return not strange and (is_a_mac or (has_an_id and said.has("state")))
    is_short = len(said.terms) + 3 * len(strange) <= MAX_BARE_WORDS
    return (is_a_choice and not strange) or (is_short and (has_an_id or (said.has("state") and not strange)))
