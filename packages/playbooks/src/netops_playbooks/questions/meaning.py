"""From a question's words and subjects to a Query. The table that explains most of the words is the one meant."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise

from netops_context.vocabulary import Term
from netops_context.wording import OF_TIME, Wording, strange_words
from netops_playbooks.case import Case
from netops_playbooks.questions.filling import (
    BANDS,
    COUNTED,
    SIGNS,
    UNITS,
    expected_counts,
    fill,
    ranks_its_rows,
    shape,
)
from netops_playbooks.questions.reading import LONG_AGO
from netops_playbooks.questions.subjects import PORT_NAME, Subjects
from netops_playbooks.questions.topics import TOPICS, Topic
from netops_text.names import is_mac
from netops_types.query import MAX_SUBJECTS, Condition, Kind, Query

# These shape a question, whatever its table.
_GRAMMAR = frozenset(
    re.findall(
        r"\w+",
        """asks pleads greeting yes_or_no any how_many who where when every not per it anywhere most least
        worst best over under filler state
        plugged site whole foreseen at_least at_most except sum mean commonest earlier past
        what_if if intends either take_down goes_down happens fixed began now last next since
        percent megabits gigabits still verdict more by_age busiest other expired between slow replace superlative
        monitor handover person""",
    )
)
_LEVELS = {"ap": 0, "switch": 1, "router": 2}
_NOUN_OF = {
    "access_point": "ap",
    "switch": "switch",
    "router": "router",
    "host": "host",
    "subscriber": "subscriber",
}
# What the trail of a subscriber or an address shows, by meaning.
_OF_A_TRAIL = {
    "up": "session",
    "down": "session",
    "address": "ip",
    "mac": "mac",
    "login": "login",
    "session": "session",
    "plan": "plan",
    "speed": "plan limit",
    "traffic": "down_bytes up_bytes",
    "phone": "phone",
    "email": "email",
    "street": "street_address",
    "disconnects": "session",
    "balance": "owes",
    "overdue": "owes",
    "paid": "owes",
    "suspended": "status",
    "ap": "device",
    "switch": "upstream",
    "port": "upstream",
    "where": "upstream",
    "site": "site",
    "plugged": "upstream",
    "router": "router",
    "signal": "signal_dbm",
    "subscriber": "account",
    "who": "account",
    "device": "device",
    "client": "device",
    "lease": "ip",
    "load": "",
    "last_seen": "session",
    "vlan": "vlan",
    "uptime": "session",
    "limit": "limit",
    "serial": "serial",
    "model": "model",
    "firmware": "firmware",
}
_OF_ANY_FAULT = COUNTED - {"alert", "session", "login"} | {"uplink", "backhaul", "circuit", "peer"}
_OF_ANY_FAULT |= {"affected", "outage", "up", "down", "why", "maintenance", "restarts", "today", "change"}
_SIZED = ("backhaul", "circuit", "pool", "prefix", "port", "uplink", "plan")
_OF_THE_PAST = ("last", "last_night", "yesterday", "ago", "since", "earlier", "past")


@dataclass
class Understood:
    query: Query
    left_over: list[str] = field(default_factory=list)
    """Words that have a meaning, and none in that table."""


def understand(case: Case, said: Wording, subjects: Subjects) -> Understood:
    since, until = said.period(case.ticket.received_at) or (None, None)
    if flags := {"since", "until"} & case.ticket.flags.keys():
        since, until = case.ticket.window.since, case.ticket.window.until if "until" in flags else until
    query = Query(about=subjects.names[:MAX_SUBJECTS], since=since, until=until)
    whole, said = said, said.asked
    query.containing = [
        term.text for term in dict.fromkeys(said.terms) if term.is_unknown and not term.is_slight
    ]
    # In "what is still Planned?" the word is a value, and no plan of the asker's.
    query.containing += [t.text for t in said.terms[1:] if t.text.istitle() and t.meanings == {"intends"}]
    is_a_leaf = (
        subjects.kind in ("subscriber", "address") and not subjects.equipment
    )  # "who is behind 100.64.0.9?"
    is_planned = (whole.is_hypothetical and not is_a_leaf) or (subjects.circuits and said.has("affected"))
    of_a_fault = _of_an_incident(said, has_other_words=bool(query.containing))
    if of_a_fault in ("began", "fixed") and since and said.has("last") and not said.has("when"):
        of_a_fault = None  # "what went down in the last hours?" may be over
    if kind := "what_if" if is_planned else None if is_a_leaf and whole.times else of_a_fault:
        said = whole
        ports = [] if said.has("whole") else _port_numbers(said.timeless)
        ids = [word for word in said.unknown if not (said.has("whole") and PORT_NAME.search(word))]
        columns = [name for name in ("backhaul", "subscriber", "who") if said.has(name)]
        columns += ["subscriber"] * bool(subjects.account and kind == "what_if")
        update = {
            "kind": kind,
            "since": None,
            "until": None,
            "columns": columns,
            "containing": ports + (ids if kind == "what_if" else query.containing),
        }
        unheeded = _beside_a_fault(whole, subjects)
        if kind in ("began", "fixed"):
            unheeded += [term.text for term in whole.asked.terms if "how_many" in term.meanings]
        elif kind == "affected" and query.until and query.until < case.ticket.received_at:
            unheeded += [term.text for term in whole.asked.terms if term.meanings & OF_TIME] or ["its time"]
        return Understood(query.model_copy(update=update), unheeded)

    terms = _beside_the_subject(_with_amounts(_without_a_share(said.timeless), subjects), subjects, query)
    terms = _with_what_is_implied(terms, said, query, subjects)
    if said.has("mean", "sum") and said.has("per") and said.has("client"):  # "average clients per AP"
        terms = sorted(terms, key=lambda term: "client" in term.meanings)
    telling = [term for term in terms if term.meanings - _GRAMMAR and "filler" not in term.meanings]
    about = "site" if query.where else subjects.kind
    topics = [topic for topic in TOPICS.values() if about in topic.about.split()]
    if subjects.circuits and about == "network":
        topics = [TOPICS[name] for name in ("circuits", "backhauls", "maintenance")]
        query.containing += [seen.record.id for seen in subjects.circuits]
    best = min(
        topics,
        key=lambda topic: _fit(
            case, topic, terms, telling, query.containing, is_of_a_router=about == "router"
        ),
    )
    left_over = [
        term.text for term in telling if best.meaning_of(term) is None and not term.meanings & _GRAMMAR
    ]
    is_a_mac = about == "address" and any(map(is_mac, subjects.addresses))  # no route or prefix holds one
    is_named = not is_a_mac and any(term.meanings & best.nouns.keys() for term in terms)
    if (
        subjects.kind in ("subscriber", "address")
        and (left_over or not is_named or best.name in ("sessions", "logins"))
        and not (is_named and since and subjects.account)
        and not (said.has("rejected") and subjects.account)
    ):
        meanings = (each for term in terms for each in sorted(term.meanings & _OF_A_TRAIL.keys()))
        wanted = [name for each in meanings for name in _OF_A_TRAIL[each].split()]
        left_over = [term.text for term in telling if not term.meanings & (_OF_A_TRAIL.keys() | _GRAMMAR)]
        left_over += [term.text for term in terms if term.meanings & {"other", *["how_many"] * (not since)}]
        return Understood(query.model_copy(update={"kind": "facts", "columns": wanted}), left_over)
    query.table = best.name
    if not (is_named or any(best.meaning_of(term) for term in telling if not term.meanings & _LEVELS.keys())):
        left_over += [term.text for term in telling if best.name != "devices"]  # they only fit that table
    if best.name in ("changes", "events", "alerts"):  # these are prose, in which any word may stand
        query.containing, left_over = query.containing + left_over, []
    query.containing += subjects.addresses if best.name not in ("routes", "prefixes") else []
    if best.name in ("maintenance", "visits") and since and not (said.times or said.has(*_OF_THE_PAST)):
        query.since = case.ticket.received_at  # "tonight" and "this week" are still to come
        query.until = query.since + timedelta(days=said.days_ahead or 1)
    is_of_the_last = said.has("when", "last") and not any(term.number for term in terms)
    if (
        best.name in ("alerts", "changes", "events")
        and not since
        and (is_of_the_last or (best.name == "alerts" and said.has("past")))
    ):
        query.since = case.ticket.received_at - LONG_AGO  # it may be long over
    fill(query, best, terms, said)
    shape(query, best, terms, said, subjects)
    return Understood(query, [*left_over, *_unheeded(query, best, terms, said, subjects)])


def _unheeded(query: Query, topic: Topic, terms: list[Term], said: Wording, subjects: Subjects) -> list[str]:
    """The words that shape a question, and that this query does without."""
    meanings = set[str]()
    has_a_limit = said.compares_a_duration or any(term.number is not None for term in said.timeless)
    if (has_a_limit or (said.is_yes_or_no and not query.since)) and not any(
        each.op in SIGNS.values() for each in query.where
    ):
        meanings |= SIGNS.keys()
    if said.is_yes_or_no and not said.has("still") and not any(each.field == "up" for each in query.where):
        meanings.add("fixed")  # that there is a pool does not say that it is well again
    if topic.name == "events":
        meanings.add("who")
    if said.is_yes_or_no and not said.has("except"):
        meanings.add("other")
    if subjects.equipment[1:]:
        meanings.add("between")
    if ranks_its_rows(topic, terms) and not (query.group_by or topic.name == "talkers"):
        meanings.add("more")
    if not query.order_by:
        meanings |= {"worst", "best", "most", "least"}
    if query.order_by and not query.columns and topic.measure not in ("started", "days_left"):
        meanings.add("by_age")
    expected = expected_counts(topic, terms) if said.is_yes_or_no else []
    return [term.text for term in terms if term.meanings & meanings or term in expected]


def _beside_a_fault(said: Wording, subjects: Subjects) -> list[str]:
    """The words that its answer takes no heed of: "how many cameras are affected?", "is PoE back?"."""
    asked = said.asked
    unheeded = [
        term.text
        for term in asked.timeless
        if term.meanings and not term.meanings & (_GRAMMAR | _OF_ANY_FAULT)
    ]
    if not said.is_yes_or_no:
        unheeded += [
            a.text for a, b in pairwise(asked.terms) if "not" in a.meanings and "affected" in b.meanings
        ]
    if not subjects.equipment:  # "rebooting the APs at Elm Wharf" names none of them
        told = [term for term in said.terms if not term.meanings & {"filler", "every"}]
        unheeded += [
            b.text
            for a, b in pairwise(told)
            if a.meanings & {"take_down", "whole"} and b.meanings & {"ap", "switch"}
        ]
    is_a_notice = said.is_a_notice or subjects.circuits
    return [] if is_a_notice else [*(each for each in strange_words(asked) if len(each) > 2), *unheeded]


def _without_a_share(terms: list[Term]) -> list[Term]:
    """ "50 % of the APs" is no figure of any row. Their count is given, and the limit is left over."""
    for at, term in enumerate(terms):
        rows = next((each for each in terms[at + 1 :] if "filler" not in each.meanings), Term(""))
        if at and "percent" in term.meanings and terms[at + 1 :] and terms[at + 1].text == "of":
            return (
                [*terms[: at - 1], *terms[at + 1 :]] if rows.meanings & COUNTED - {"site", "port"} else terms
            )
    return terms


def _with_amounts(terms: list[Term], subjects: Subjects) -> list[Term]:
    """In "over 5 clients" and "most clients" the noun is a figure. "2.4" is a band, and "between" two limits."""
    changed: list[Term] = []
    is_a_range = False
    telling = [term for term in terms if "filler" not in term.meanings]
    ranked = [pair for pair in pairwise(telling) if any(each.meanings & {"most", "least"} for each in pair)]
    has_owners = bool(subjects.equipment[1:]) or any(term.meanings & {"ap", "switch"} for term in terms)
    is_of_each = subjects.equipment or any(
        term.meanings & {"ap", "switch", "radio", "device"} for term in terms
    )
    for before, term, after in zip([Term(""), *terms], terms, [*terms[1:], Term("")], strict=False):
        is_compared = any(each.meanings & SIGNS.keys() for each in changed[-2:])
        is_ranked_by = has_owners and any(
            term in pair and "signal" not in pair[0].meanings for pair in ranked
        )
        if "client" in term.meanings and (
            is_ranked_by or (before.number is not None and is_compared and is_of_each)
        ):
            term = Term(term.text, frozenset({"clients"}))
        elif "between" in term.meanings and after.number is not None:
            term, is_a_range = Term(term.text, frozenset({"at_least"})), True
        elif is_a_range and before.number is not None and after.number is not None:
            term, is_a_range = Term(term.text, frozenset({"at_most"})), False
        changed.append(term)
        if term.number == BANDS[0] and not is_compared and "band" not in after.meanings:
            changed.append(Term(term.text, frozenset({"band"})))
    return changed


def _port_numbers(terms: list[Term]) -> list[str]:
    """Of "ports 1, 2 and 5"."""
    numbers, follows_port = [], False
    for term in terms:
        numbers += [term.text] if follows_port and term.number is not None else []
        follows_port = "port" in term.meanings or (
            follows_port and (term.number is not None or term.text == "and")
        )
    return numbers


def _of_an_incident(said: Wording, *, has_other_words: bool) -> Kind | None:
    """ "How big" and "how long" ask about a fault only where no table can be meant."""
    is_of_a_size = said.has("size") and said.has(*_SIZED) and not said.has("outage", "down")
    # In "who was on it when it died?", "when" does not ask.
    opening = next((term for term in said.terms if "asks" in term.meanings), Term(""))
    asks_when = said.has("when") and (said.language != "en" or bool(opening.meanings & {"when", "began"}))
    asks_when &= not said.has("how_many", "who")
    is_lost = said.has("lost_service") or (said.has("when") and said.has("goes_down") and said.has("past"))
    are_people_lost = said.has("asks") and not asks_when and said.has("client", "subscriber") and is_lost
    are_people_lost |= said.complains and said.asks_only_whom
    if (said.has("affected") or are_people_lost) and not (
        is_of_a_size or asks_when or said.has("change", "paid", "overdue")
    ):
        return "affected"
    is_of_a_table = said.has(
        "session", "peer", "maintenance", "alert", "suspended", "change", "certificate", "lease", "overdue"
    )
    is_dated = asks_when or said.compares_a_duration
    has_begun = said.has("began") or (
        is_dated and said.has("down", "goes_down", "outage", "affected") and not said.has("last")
    )
    if has_begun and not (is_of_a_table or said.has("uptime") or (said.has("up") and not said.has("down"))):
        return "began"
    is_fixed = said.has("fixed") and not (
        said.has("how_many") or any(t.meanings >= {"asks"} for t in said.terms[:1])
    )
    if all("still" in each.meanings for each in said.terms if "fixed" in each.meanings):
        # "Is it still down?" asks after the fault, and "is anything still planned?" does not.
        is_fixed &= said.has("up", "down", "outage", "why") or not has_other_words
    return (
        "fixed"
        if is_fixed and not (is_of_a_table or said.has("traffic", "firmware", "load", "plan"))
        else None
    )


def _beside_the_subject(terms: list[Term], subjects: Subjects, query: Query) -> list[Term]:
    """Beside a device, "switch" may say what it is, ask what it hangs from, or ask for those that hang from it."""
    own, meanings = _NOUN_OF.get(subjects.kind), {meaning for term in terms for meaning in term.meanings}
    if own not in _LEVELS:
        return [term for term in terms if not (own and term.meanings & {own} and own != "subscriber")]
    is_upward = own == "ap" or (own == "switch" and "where" in meanings)
    changed = []
    for term in terms:
        level = next((_LEVELS[each] for each in term.meanings if each in _LEVELS), None)
        is_above = (level or 0) > _LEVELS[own] or (
            term.meanings & {"port", "plugged"} and is_upward and "client" not in meanings
        )
        if (
            own == "ap"
            and "device" in term.meanings
            and meanings & {"plugged", "how_many"}
            and "radio" not in meanings
        ):
            return [
                Term(term.text, frozenset({"client"})),
                *(each for each in terms if each.meanings & {"band", "wired"}),
            ]
        if is_above or ("uplink" in term.meanings and own != "router"):
            changed.append(Term(term.text, frozenset({"above"}) | term.meanings & {"uplink"}))
        elif level is not None and level < _LEVELS[own] and not meanings & {"port"}:
            names = [device.name for device in subjects.equipment]
            query.where += [Condition(field="above", value=name) for name in names if own == "switch"]
            query.where += (
                [] if own == "switch" else [Condition(field="site", value=subjects.equipment[0].site or "")]
            )
            changed.append(term)
        elif "plugged" in term.meanings and not meanings & {"port", "client", *_LEVELS} - {own}:
            if own == "switch" and all(device.state == "disconnected" for device in subjects.equipment):
                # It shows no port now, and its controller remembers what hung from it.
                query.where += [Condition(field="above", value=each.name) for each in subjects.equipment]
                changed.append(Term(term.text, frozenset({"device"})))
                continue
            in_use = [] if any(map(PORT_NAME.search, query.containing)) else [Term("", frozenset({"up"}))]
            changed += [Term(term.text, frozenset({"port"})), term, *in_use]
        elif level is None:
            changed.append(term)
    return changed


def _with_what_is_implied(terms: list[Term], said: Wording, query: Query, subjects: Subjects) -> list[Term]:
    """A port's name asks about that port, and a fault in the past about events."""
    if (
        subjects.equipment
        and any(map(PORT_NAME.search, query.containing))
        and not said.has("change", "event")
    ):
        return [*terms, Term("port", frozenset({"port"}))]
    if said.has("subscriber") and said.has("session") and said.has("not", "down") and not subjects.account:
        # Sessions show only who has one.
        state = [] if said.has("up", "down") else [Term("session", frozenset({"up"}))]
        return [each for term in terms for each in (state if "session" in term.meanings else [term])]
    is_a_span = query.since and (query.until or query.since) - query.since > timedelta(minutes=2)
    has_a_history = (
        said.has("session", "login", "alert", "change", "backhaul", "event", "subscriber") or subjects.account
    )
    if said.has("last", "when") and any(
        t.meanings >= {"whole", "goes_down"} for t in terms
    ):  # "last upgrade"
        return [Term("changes", frozenset({"change"}))]
    if (
        (is_a_span or said.has("last", "when"))
        and said.has("down", "goes_down", "take_down", "restarts", "outage")
        and not has_a_history
    ):
        meaning = "restarts" if said.has("take_down", "restarts") else "down"
        of_a_protocol = [term for term in terms if term.meanings & {"bgp", "ospf", "isis"}]
        return [
            Term("events", frozenset({"event"})),
            *(of_a_protocol or [Term(meaning, frozenset({meaning}))]),
        ]
    noun = _noun_left_out(terms, said, subjects, is_of_the_past=bool(is_a_span and not query.containing))
    return [*terms, Term(noun, frozenset(noun.split()))] if noun else terms


def _noun_left_out(
    terms: list[Term], said: Wording, subjects: Subjects, *, is_of_the_past: bool
) -> str | None:
    """Such as in "who is on ap-gym?" and "how much is Elm Wharf using?"."""
    named = {each for term in terms if "filler" not in term.meanings for each in term.meanings} - _GRAMMAR
    if said.has("monitor", "handover") and not named:
        return "alert" if said.has("monitor") else "event"
    if is_of_the_past and not named and not said.has("state") and not subjects.account:
        return "event"
    if subjects.kind == "access_point":
        return "radio" if named == {"load"} else "client" if said.has("who") and not named else None
    if said.has("who", "person") and named in ({"up"}, {"down"}) and subjects.kind in ("site", "network"):
        if said.has("every"):  # only billing knows who else there is
            return "subscriber"
        return "subscriber client" if named == {"up"} else "subscriber device"
    if said.has("site") and said.has("busiest") and not named:
        return "backhaul"
    is_of_a_place = said.has("site") or (subjects.kind in ("site", "router") and not said.has("who", "most"))
    is_of_its_use = named - {"load"} == {"traffic"} or (named == {"load"} and subjects.kind == "site")
    return "backhaul" if is_of_a_place and is_of_its_use else None


def _fit(
    case: Case,
    topic: Topic,
    terms: list[Term],
    telling: list[Term],
    unknown: list[str],
    *,
    is_of_a_router: bool,
) -> tuple[int, ...]:
    """Lower is better."""
    unexplained = sum(topic.meaning_of(term) is None for term in telling)
    strays = sum(topic.field_called(word) is None for word in unknown)
    # Among several strange words, one is some field's name by chance: "the door code for the comms room".
    is_by_chance = strays > 1 and not any(term.meanings & topic.nouns.keys() for term in terms)
    unexplained += len(unknown) if is_by_chance else strays
    if unknown and not any(term.meanings & topic.nouns.keys() for term in terms):
        # Beside strange words, one that merely fits a table does not choose it.
        unexplained += sum(topic.meaning_of(term) == "" for term in telling)
    unexplained += sum(
        not topic.fields_in(UNITS[each][0]) for t in terms for each in t.meanings & UNITS.keys()
    )
    unexplained += topic.name == "sites" and any(term.meanings & {"most", "least"} for term in terms)
    if topic.name == "changes" and any({"change", "asks"} <= term.meanings for term in terms):
        unexplained = 0  # after "who set", the other words say which change
    is_judged = any(term.meanings & {"worst", "best"} for term in terms)
    nouns = [at for at, term in enumerate(terms) if term.meanings & topic.nouns.keys()]
    is_a_site_only = topic.name == "sites" and telling
    first = min(nouns, default=len(terms)) if not is_a_site_only else len(terms) + 1
    is_enabled = any(map(case.providers, topic.needs))
    is_of_people = any(term.meanings & {"login", "how_many"} for term in terms)
    is_of_a_session = topic.name == ("peers" if is_of_people and not is_of_a_router else "sessions")
    is_vague = (
        is_judged and topic.name == "devices" and all(term.meanings & topic.nouns.keys() for term in telling)
    )
    return (
        unexplained + is_vague,
        not nouns and topic.name != "devices",
        not is_enabled,
        first,
        is_of_a_session,
        any("who" in term.meanings for term in terms) and "who" not in topic.means,
    )
