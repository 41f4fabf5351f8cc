"""From a question's words and subjects to a Query. The table that explains most of the words is the one meant."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise

from netops_context.vocabulary import Term
from netops_context.wording import Wording
from netops_playbooks.case import Case
from netops_playbooks.questions.reply import CannotAnswerError
from netops_playbooks.questions.subjects import PORT_NAME, Subjects
from netops_playbooks.questions.topics import LOW_IS_BAD, TOPICS, Topic
from netops_types.query import MAX_SUBJECTS, Condition, Kind, Query, Value

# These shape a question, whatever its table.
_GRAMMAR = frozenset(
    re.findall(
        r"\w+",
        """asks pleads greeting yes_or_no any how_many who where when every not per it anywhere most least
        worst best over under filler state
        plugged site whole foreseen at_least at_most except sum mean commonest earlier past
        what_if if intends either take_down goes_down happens fixed began now last next since percent still""",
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
_SIGNS = {"over": ">", "under": "<", "at_least": ">=", "at_most": "<="}
_COUNTS = ("clients", "errors", "restarts", "weak_clients")
_SIZED = ("backhaul", "circuit", "pool", "prefix", "port", "uplink", "plan")
_MEGABITS = ("mbit", "mbps", "meg")
_BANDS, _USUAL_TOP = (2.4, 5, 6), 10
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
        return Understood(query.model_copy(update=update))

    terms = _with_what_is_implied(_beside_the_subject(said.timeless, subjects, query), said, query, subjects)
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
        term.text for term in telling if _meaning_in(best, term) is None and not term.meanings & _GRAMMAR
    ]
    is_named = any(term.meanings & best.nouns.keys() for term in terms)
    if (
        subjects.kind in ("subscriber", "address")
        and (left_over or not is_named or best.name in ("sessions", "logins"))
        and not (is_named and since and subjects.account)
        and not said.has("rejected")
    ):
        meanings = (each for term in terms for each in sorted(term.meanings & _OF_A_TRAIL.keys()))
        wanted = [name for each in meanings for name in _OF_A_TRAIL[each].split()]
        left_over = [term.text for term in telling if not term.meanings & (_OF_A_TRAIL.keys() | _GRAMMAR)]
        return Understood(query.model_copy(update={"kind": "facts", "columns": wanted}), left_over)
    query.table = best.name
    if best.name in ("changes", "events", "alerts"):  # these are prose, in which any word may stand
        query.containing, left_over = query.containing + left_over, []
    query.containing += subjects.addresses if best.name not in ("routes", "prefixes") else []
    if best.name in ("maintenance", "visits") and since and not (said.times or said.has(*_OF_THE_PAST)):
        query.since = case.ticket.received_at  # "tonight" and "this week" are still to come
        query.until = query.since + timedelta(days=said.days_ahead or 1)
    _fill(query, best, terms, said)
    _shape(query, best, terms, said, subjects)
    return Understood(query, left_over)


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
    are_people_lost = (
        said.has("how_many", "who") and said.has("client", "subscriber") and said.has("lost_service")
    )
    are_people_lost |= said.complains and said.has("who") and not said.names_a_fact
    if (said.has("affected") or are_people_lost) and not (
        is_of_a_size or said.has("change", "paid", "overdue")
    ):
        return "affected"
    is_of_a_table = said.has(
        "session", "peer", "maintenance", "alert", "suspended", "change", "certificate", "lease"
    )
    has_begun = said.has("began") or (
        said.has("when") and said.has("down", "goes_down", "outage") and not said.has("last")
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
    is_a_span = query.since and (query.until or query.since) - query.since > timedelta(minutes=2)
    has_a_history = (
        said.has("session", "login", "alert", "change", "backhaul", "event", "subscriber") or subjects.account
    )
    if (
        (is_a_span or said.has("last", "when"))
        and said.has("down", "goes_down", "take_down", "restarts")
        and not has_a_history
    ):
        meaning = "restarts" if said.has("take_down", "restarts") else "down"
        return [Term("events", frozenset({"event"})), Term(meaning, frozenset({meaning}))]
    noun = _noun_left_out(terms, said, subjects, is_of_the_past=bool(is_a_span and not query.containing))
    return [*terms, Term(noun, frozenset(noun.split()))] if noun else terms


def _noun_left_out(
    terms: list[Term], said: Wording, subjects: Subjects, *, is_of_the_past: bool
) -> str | None:
    """Such as in "who is on ap-gym?" and "how much is Elm Wharf using?"."""
    named = {each for term in terms if "filler" not in term.meanings for each in term.meanings} - _GRAMMAR
    if is_of_the_past and not named and not said.has("state") and not subjects.account:
        return "event"
    if subjects.kind == "access_point":
        return "radio" if named == {"load"} else "client" if said.has("who") and not named else None
    if said.has("who") and named in ({"up"}, {"down"}) and subjects.kind in ("site", "network"):
        return "subscriber client" if named == {"up"} else "subscriber device"
    is_of_a_place = said.has("site") or (subjects.kind in ("site", "router") and not said.has("who", "most"))
    return "backhaul" if is_of_a_place and named - {"load"} == {"traffic"} else None


def _meaning_in(topic: Topic, term: Term) -> str | None:
    own = sorted(
        (term.meanings - {"state", "site", "earlier", *topic.nouns, *topic.label.split()}) & topic.fields
    )
    for meanings in (topic.nouns, topic.means):
        if found := [value for name, value in meanings.items() if name in term.meanings]:
            return found[0] or next(iter(own if meanings is topic.nouns else ()), "")
    return own[0] if own else None


def _field_called(topic: Topic, word: str) -> str | None:
    """A word of the record's own: a field, such as "mtu", or one of a field's few values, such as "critical"."""
    if condition := topic.values.get(word.lower()):
        return condition
    stem = word.lower().removesuffix("s")
    alike = (
        name
        for name in sorted(topic.fields, key=len)
        if stem in (part.removesuffix("s") for part in name.split("_"))
    )
    return next(alike, None) if len(stem) > 2 else None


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
    unexplained = sum(_meaning_in(topic, term) is None for term in telling)
    unexplained += sum(_field_called(topic, word) is None for word in unknown)
    if unknown and not any(term.meanings & topic.nouns.keys() for term in terms):
        # Beside strange words, one that merely fits a table does not choose it.
        unexplained += sum(_meaning_in(topic, term) == "" for term in telling)
    unexplained += any("percent" in term.meanings for term in terms) and not topic.share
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
    )


def _value(text: str) -> Value:
    return {"true": True, "false": False}.get(text, text)


def _fill(query: Query, topic: Topic, terms: list[Term], said: Wording) -> None:
    """Its columns and conditions."""
    is_negated, comparisons = False, list[tuple[str, float, int]]()
    named_at: dict[int, str] = {}
    has_a_gauge = sum(bool(term.meanings & topic.nouns.keys()) for term in terms) > 1
    for at, (before, term) in enumerate(pairwise([Term(""), *terms])):
        is_negated = is_negated or ("not" in term.meanings and not (at == 0 and "yes_or_no" in term.meanings))
        meaning = _meaning_in(topic, term) or (_field_called(topic, term.text) if term.is_unknown else None)
        if term.is_unknown and meaning:
            query.containing.remove(term.text) if term.text in query.containing else None
        if term.meanings == {"load"} and ((topic.name == "sensors" and has_a_gauge) or said.has("traffic")):
            continue  # "memory usage", "uses the most bandwidth"
        for name, _, value in (each.partition("=") for each in (meaning or "").split()):
            if value:
                is_flipped = is_negated and not term.meanings & topic.nouns.keys()
                query.where.append(_condition(name, _value(value), is_negated=is_flipped))
                is_negated = is_negated and not is_flipped
            elif is_negated and name in _COUNTS:  # "with no clients"
                query.where.append(Condition(field=name, op="<", value=1))
                is_negated = False
            else:
                query.columns.append(name)
                named_at.setdefault(at, name)
        if term.number is None:
            continue
        sign = next((each for t in terms[max(0, at - 2) : at] for each in t.meanings & _SIGNS.keys()), None)
        numbered = (named_at.get(at - 1) if "plan" not in before.meanings else None) or next(
            iter(before.meanings & {"port", "vlan"} & topic.fields), None
        )
        is_a_band = any("band" in each.meanings for each in terms[at + 1 : at + 2])
        if "band" in topic.fields and (
            is_a_band or (term.number in _BANDS and 2.4 in (t.number for t in terms))
        ):
            query.where.append(Condition(field="band", value=f"{term.number:g} GHz"))
        elif sign:
            comparisons.append((_SIGNS[sign], term.number, at))
        elif said.has("most", "least", "worst", "best", "last") and not (
            before.meanings & {"port", "vlan", "channel"}
        ):
            query.limit = int(term.number) or None
        elif counted := [
            each for after in terms[at + 1 : at + 2] if (each := _meaning_in(topic, after)) in _COUNTS
        ]:
            query.where.append(Condition(field=str(counted[0]), value=term.number))  # "with 5 clients"
        elif numbered:
            query.where.append(_condition(numbered, term.number, is_negated=is_negated))
        elif "speed_mbps" in topic.fields and any(
            each.text.lower() in _MEGABITS for each in terms[at + 1 : at + 2]
        ):
            query.where.append(_condition("speed_mbps", term.number, is_negated=is_negated))
        elif topic.name == "subscribers" and said.has("plan", "speed"):
            query.where.append(_condition("down_mbps", term.number, is_negated=is_negated))
        else:
            query.containing.append(term.text)
    for op, number, at in comparisons:
        nearest = min(named_at, key=lambda each: abs(each - at), default=None)
        measure = topic.measure if nearest is None else named_at[nearest]
        if any("percent" in after.meanings for after in terms[at + 1 : at + 2]):
            measure = measure if (measure or "").endswith("_pct") else topic.share
            if measure is None:
                raise CannotAnswerError(
                    f"The {topic.name} have no percentage to compare with {number:g} %.", "Name the figure."
                )
        if measure:
            signed = -abs(number) if measure.endswith("dbm") else number
            query.where.append(Condition.model_validate({"field": measure, "op": op, "value": signed}))
    if "days_left" in query.columns and (days := said.days_ahead):
        query.where.append(Condition(field="days_left", op="<", value=days))
    if (
        not comparisons
        and (sign := next((each for each in _SIGNS if said.has(each)), None))
        and (days := said.days_ahead)
        and "uptime_s" in topic.fields
        and said.has("uptime", "up")
    ):
        query.where.append(
            Condition.model_validate({"field": "uptime_s", "op": _SIGNS[sign], "value": days * 86400})
        )
        query.since = query.until = None
    if is_negated and not query.containing:
        raise CannotAnswerError(
            "The question's 'no' or 'not' could not be placed, and without it the answer would be the opposite.",
            "Ask for the whole list, or for those that are so.",
        )
    query.where += [Condition(field="*", op="!=", value=each) for each in query.containing if is_negated]
    query.containing = [] if is_negated else query.containing
    query.where, query.columns = list(dict.fromkeys(query.where)), list(dict.fromkeys(query.columns))


def _conditions(meaning: str) -> list[Condition]:
    pairs = (each.partition("=") for each in meaning.split())
    return [Condition(field=name, value=_value(value)) for name, _, value in pairs if value]


def _condition(name: str, value: Value, *, is_negated: bool) -> Condition:
    if isinstance(value, bool):
        return Condition(field=name, value=value != is_negated)
    return Condition(field=name, op="!=" if is_negated else "=", value=value)


def _shape(query: Query, topic: Topic, terms: list[Term], said: Wording, subjects: Subjects) -> None:
    """Its kind, its order and its groups."""
    counted = [
        name for name in ("errors", "owes", "restarts") if name in query.columns and name != topic.label
    ]
    is_ranked = said.has("most", "least", "worst", "best")
    if (
        counted
        and not (
            is_ranked
            or subjects.kind == "subscriber"
            or any(c.field in {*counted, "port"} for c in query.where)
        )
        and (topic.name != "uplinks" or not subjects.devices)
    ):
        query.where.append(Condition(field=counted[0], op=">", value=0))  # "ports with errors"
    after_per = next(
        (
            term
            for before, term in pairwise(terms)
            if "per" in before.meanings and "filler" not in term.meanings
        ),
        None,
    )
    is_of_sites = any("site" in term.meanings for term in terms) and subjects.kind == "network"
    if (
        is_of_sites
        and topic.name not in ("sites", "backhauls", "circuits", "prefixes", "pools")
        and not query.columns
    ):
        query.group_by = "site"
    elif after_per and not is_ranked:
        query.group_by = next(iter((_meaning_in(topic, after_per) or "").split("=")[0].split()), None)
    elif is_of_sites and query.columns == ["clients"]:
        query.table, query.columns, query.group_by = "clients", [], "site"
    alternatives = [
        name for name, count in Counter(c.field for c in query.where if c.op == "=").items() if count > 1
    ]
    if said.has("commonest") and query.columns:
        query.group_by, query.columns = query.columns[0], []
    elif said.has("how_many") and set(alternatives) & {"kind", "band"}:  # "how many switches and APs?"
        query.group_by = query.group_by or alternatives[0]
    if said.has("sum", "mean"):
        query.total = "mean" if said.has("mean") else "sum"
        query.group_by = None if said.has("mean") and query.group_by != "site" else query.group_by
    if is_ranked:
        measures = [name for name in query.columns if name not in ("device", "site", "peer")]
        query.order_by = "count" if query.group_by else next(iter(measures), topic.measure)
        is_high_bad = query.order_by not in LOW_IS_BAD
        query.descending = (
            is_high_bad
            if said.has("worst")
            else not is_high_bad
            if said.has("best")
            else not said.has("least")
        )
        query.limit = query.limit or _USUAL_TOP
    elif topic.name == "talkers":
        query.order_by, query.limit = topic.measure, _USUAL_TOP
    if (
        said.has("how_many")
        and not is_ranked
        and not said.has("distinct", "mean")
        and not (query.columns and (subjects.equipment or topic.name == "pools"))
    ):
        query.kind = "count"
    elif said.is_yes_or_no and (said.has("any") or query.containing or _states(query) or not query.columns):
        is_of_health = Condition(field="up", value=True) in query.where and not said.has("any")
        query.kind = "all" if said.has("every") or is_of_health else "any"
        if said.has("every") and not (_states(query) or query.containing) and "up" in topic.means:
            query.where += _conditions(topic.means["up"])  # "are all pods running?"
    if (
        topic.name == "devices"
        and query.kind == "count"
        and query.columns == ["clients"]
        and not _states(query)
    ):
        query.table, query.columns, query.where = "clients", [], []


def _states(query: Query) -> list[Condition]:
    return [
        each for each in query.where if each.field not in ("kind", "protocol", "device_kind", "port", "above")
    ]
