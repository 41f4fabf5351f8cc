"""Filling in a Query on a chosen table: its conditions, columns, order and groups."""

from collections import Counter
from itertools import pairwise, takewhile

from netops_context.vocabulary import Term
from netops_context.wording import Wording
from netops_playbooks.questions.reply import CannotAnswerError
from netops_playbooks.questions.subjects import Subjects
from netops_playbooks.questions.topics import LOW_IS_BAD, Topic
from netops_types.query import Condition, Query, Value

SIGNS = {"over": ">", "under": "<", "at_least": ">=", "at_most": "<="}
_OPPOSITE = {">": "<=", "<": ">=", ">=": "<", "<=": ">"}
_NO_FIGURES = ("channel", "vlan", "band", "ssid", "model", "serial", "mac", "ip", "status", "state", "plan")
_COUNTS = ("clients", "errors", "restarts", "weak_clients")
COUNTED = frozenset(
    {"ap", "switch", "router", "device", "client", "subscriber", "site", "port", "alert", "session", "login"}
)
_RANKED_BY_COUNT = COUNTED | {"radio", "circuit", "peer", "lease", "route", "event", "change", "pod"}
UNITS = {"percent": ("pct", 1), "megabits": ("mbps", 1), "gigabits": ("mbps", 1000)}
BANDS, _USUAL_TOP = (2.4, 5, 6), 10


def _value(text: str) -> Value:
    return {"true": True, "false": False}.get(text, text)


def fill(query: Query, topic: Topic, terms: list[Term], said: Wording) -> None:
    """Its columns and conditions."""
    is_negated, comparisons = False, list[tuple[str, float, int]]()
    named_at: dict[int, str] = {}
    is_inverted = False
    has_a_gauge = sum(bool(term.meanings & topic.nouns.keys()) for term in terms) > 1
    following = [*terms[1:], Term("")]
    for at, (before, term) in enumerate(pairwise([Term(""), *terms])):
        is_negated = is_negated or ("not" in term.meanings and not (at == 0 and "yes_or_no" in term.meanings))
        if is_negated and term.meanings & SIGNS.keys():  # "not more than 5"
            is_negated, is_inverted = False, True
        meaning = topic.meaning_of(term) or (topic.field_called(term.text) if term.is_unknown else None)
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
        nearest_first = reversed(terms[max(0, at - 2) : at])
        sign = next((each for t in nearest_first for each in t.meanings & SIGNS.keys()), None)
        numbered = (named_at.get(at - 1) if "plan" not in before.meanings else None) or next(
            iter(before.meanings & {"port", "vlan"} & topic.fields), None
        )
        after = following[at]
        numbered = numbered or (topic.field_called(after.text) if after.is_unknown else None)  # "1500 MTU"
        is_a_band = "band" in after.meanings
        if "band" in topic.fields and (
            is_a_band or (term.number in BANDS and 2.4 in (t.number for t in terms))
        ):
            query.where.append(Condition(field="band", value=f"{term.number:g} GHz"))
        elif sign:
            comparisons.append((_OPPOSITE[SIGNS[sign]] if is_inverted else SIGNS[sign], term.number, at))
            is_inverted = False
        elif said.has("most", "least", "worst", "best", "last") and not (
            before.meanings & {"port", "vlan", "channel"}
        ):
            query.limit = int(term.number) or None
        elif (counted := topic.meaning_of(after)) in _COUNTS:
            query.where.append(Condition(field=str(counted), value=term.number))  # "with 5 clients"
        elif numbered:
            query.where.append(_condition(numbered, term.number, is_negated=is_negated))
        elif "speed_mbps" in topic.fields and "megabits" in after.meanings:
            query.where.append(_condition("speed_mbps", term.number, is_negated=is_negated))
        elif topic.name == "subscribers" and said.has("plan", "speed"):
            query.where.append(_condition("down_mbps", term.number, is_negated=is_negated))
        elif term not in expected_counts(topic, terms):
            query.containing.append(term.text)
    for op, number, at in comparisons:
        nearest = min(named_at, key=lambda each: abs(each - at), default=None)
        measure = topic.measure if nearest is None else named_at[nearest]
        measure, unit = "down_mbps" if measure == "plan" else measure, following[at]
        if stated := unit.meanings & UNITS.keys():
            suffix, scale = UNITS[min(stated)]
            fitting, number = topic.fields_in(suffix), number * scale
            measure = next((each for each in (measure, *query.columns, *fitting) if each in fitting), None)
        elif unit.meanings & COUNTED and "filler" not in unit.meanings:
            measure = named_at.get(at + 1)  # "over 3 APs" is no signal of -3 dBm
        if measure is None and (said.has("site") or unit.meanings & topic.nouns.keys()):
            continue  # the rows' count is given, with a doubt
        if measure is None:
            summary = f"No figure of the {topic.name} can be compared with {number:g} {unit.text}".strip()
            raise CannotAnswerError(f"{summary}.", "Ask for the whole list, or for a count.")
        signed = -abs(number) if measure.endswith("dbm") else number
        query.where.append(Condition.model_validate({"field": measure, "op": op, "value": signed}))
    if "days_left" in query.columns and ((days := said.days_ahead) or said.has("expired")):
        is_later = said.has("over", "at_least")
        query.where.append(Condition(field="days_left", op=">" if is_later else "<", value=days or 0))
    if (
        not comparisons
        and (sign := next((each for each in SIGNS if said.has(each)), None))
        and (days := said.days_ahead)
        and "uptime_s" in topic.fields
        and said.has("uptime", "up")
    ):
        query.where.append(
            Condition.model_validate({"field": "uptime_s", "op": SIGNS[sign], "value": days * 86400})
        )
        query.since = query.until = None
    if is_negated and all(word.isalpha() and word.islower() for word in query.containing):
        raise CannotAnswerError(
            "The question's 'no' or 'not' could not be placed, and without it the answer would be the opposite.",
            "Ask for the whole list, or for those that are so.",
        )
    query.where += [Condition(field="*", op="!=", value=each) for each in query.containing if is_negated]
    query.containing = [] if is_negated else query.containing
    query.where, query.columns = list(dict.fromkeys(query.where)), list(dict.fromkeys(query.columns))


def ranks_its_rows(topic: Topic, terms: list[Term]) -> bool:
    """As in "the most clients" and "the most free ports", and not in "the most errors"."""
    for at, term in enumerate(terms):
        rows = (
            each for each in terms[at + 1 : at + 3] if each.meanings & _RANKED_BY_COUNT & topic.nouns.keys()
        )
        if "more" in term.meanings and (noun := next(rows, None)):
            between = terms[at + 1 : terms.index(noun, at + 1)]
            return all(
                each.meanings & {"filler", "free", "up", "down", "ssid", "wireless", "suspended"}
                for each in between
            )
    return False


def _whose_rows(topic: Topic, terms: list[Term]) -> str | None:
    """In "which plan has the most subscribers?", the field that the words before "most" name."""
    for term in takewhile(lambda each: "more" not in each.meanings, terms):
        name = next(iter((topic.meaning_of(term) or "").split()), "")
        if term.meanings & {"ap", "switch", "router"} and "device" in topic.fields:
            return "device"
        if name and "=" not in name:
            return name
    return None


def expected_counts(topic: Topic, terms: list[Term]) -> list[Term]:
    """In "are there 8 APs?" the number chooses no row."""
    return [
        term
        for before, term, after in zip([Term(""), *terms], terms, terms[1:], strict=False)
        if term.number is not None
        and after.meanings & COUNTED & topic.nouns.keys()
        and not before.meanings - {"filler", "every", "yes_or_no"}
    ]


def _conditions(meaning: str) -> list[Condition]:
    pairs = (each.partition("=") for each in meaning.split())
    return [Condition(field=name, value=_value(value)) for name, _, value in pairs if value]


def _condition(name: str, value: Value, *, is_negated: bool) -> Condition:
    if isinstance(value, bool):
        return Condition(field=name, value=value != is_negated)
    return Condition(field=name, op="!=" if is_negated else "=", value=value)


def shape(query: Query, topic: Topic, terms: list[Term], said: Wording, subjects: Subjects) -> None:
    """Its kind, its order and its groups."""
    counted = [
        name for name in ("errors", "owes", "restarts") if name in query.columns and name != topic.label
    ]
    if topic.name == "backhauls" and query.since and not query.columns:
        query.columns = topic.means["load"].split()  # only its load has a history
    is_ranked = said.has("most", "least", "worst", "best")
    are_rows_ranked = ranks_its_rows(topic, terms)
    if are_rows_ranked:
        query.group_by, query.columns = _whose_rows(topic, terms), []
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
        and not (is_ranked and topic.name == "sensors")  # a gauge is ranked by its reading
    ):
        query.group_by = "site"
    elif after_per and not is_ranked:
        query.group_by = next(iter((topic.meaning_of(after_per) or "").split("=")[0].split()), None)
    elif is_of_sites and query.columns == ["clients"]:
        query.table, query.columns, query.group_by = "clients", [], "site"
    alternatives = [
        name for name, count in Counter(c.field for c in query.where if c.op == "=").items() if count > 1
    ]
    are_values_counted = any(  # "how many models?"
        "how_many" in before.meanings and term.meanings & {*query.columns} - {*_COUNTS, *topic.nouns, "free"}
        for before, term in pairwise(terms)
    )
    if (said.has("commonest") or are_values_counted) and query.columns:
        query.group_by, query.columns = query.columns[0], []
    elif said.has("how_many") and set(alternatives) & {"kind", "band", "up"}:  # "how many switches and APs?"
        query.group_by = query.group_by or alternatives[0]
    elif subjects.sites[1:] and not query.columns and (said.has("how_many") or are_rows_ranked):
        query.group_by = query.group_by or "site"
    elif are_rows_ranked and topic.name == "devices" and alternatives == ["kind"] and said.has("switch"):
        query.where.remove(Condition(field="kind", value="switch"))  # "which switch has the most APs?"
        query.group_by = "upstream"
    if said.has("sum", "mean"):
        query.total = "mean" if said.has("mean") else "sum"
        query.group_by = None if said.has("mean") and query.group_by != "site" else query.group_by
    if is_ranked:
        measures = [name for name in query.columns if name not in ("device", "site", "peer")]
        measures = [name for name in measures if name not in _NO_FIGURES]
        usual = "down_mbps" if "plan" in query.columns else topic.measure
        query.order_by = "count" if query.group_by else next(iter(measures), usual)
        is_high_bad = query.order_by not in LOW_IS_BAD
        query.descending = (
            is_high_bad
            if said.has("worst")
            else not is_high_bad
            if said.has("best")
            else not said.has("least")
        )
        if (
            said.has("free") and said.has("most", "least") and query.order_by == "load_pct"
        ):  # "the most headroom"
            query.descending = not query.descending
        query.limit = (query.limit or _USUAL_TOP) if query.order_by else None
    elif topic.name == "talkers":
        query.order_by, query.limit = topic.measure, _USUAL_TOP
    if topic.name == "devices" and subjects.equipment[1:] and not (query.where or query.columns or is_ranked):
        query.columns = ["state", "upstream", "upstream_port"] * said.is_yes_or_no  # "is ap-gym on sw-1?"
    is_of_it = said.language == "en" and any(term.text.lower() == "it" for term in said.terms[:2])
    asks_if_there_are = not (query.columns or is_of_it)  # "is it just one AP?" does not
    if (
        said.has("how_many")
        and not is_ranked
        and not said.has("distinct", "mean")
        and not (query.columns and (subjects.equipment or topic.name == "pools"))
    ):
        query.kind = "count"
    elif is_ranked:
        pass  # a ranking settles no yes or no
    elif said.is_yes_or_no and (said.has("any") or query.containing or _states(query) or asks_if_there_are):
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
