"""What only a whole list can show: that something is not there, or that all of it is alike."""

from netops_agent_core.claims.figures import Number
from netops_agent_core.claims.record import Record, identity
from netops_agent_core.claims.sentences import SentenceClause, clauses
from netops_agent_core.claims.states import is_good, read_state
from netops_agent_core.claims.vocabulary import EVERY, FILLERS, KINDS, NONE, STATES, State, stem, stems
from netops_types.query import QUERY_TOOL

_NARROWS_NOTHING = {"site", "since", "until", "limit"}
_MAX_ROWS = 500
_DEFAULT_ROUTES = {"0.0.0.0/0", "::/0"}
_NOT_THERE = {"in", "listed", "missing", "absent", "among", "exist", "found"}
_DEVICE = stem("device")
_LISTENS = stems("listen socket")


def is_absent(clause: SentenceClause, head: Record, named: set[str]) -> bool:
    """As in "no switch is offline", "r1 has no default route" and "sw-9 is not in the list"."""
    if len(clause.negations) != 1 or any(token.figure for token in clause.tokens):
        return False
    states, wanted, rows = _states(clause), _wanted_names(clause, head), head.rows()
    is_of_any = bool(NONE & clause.words)
    if not (is_of_any or (clause.words & _NOT_THERE and not states)) or not _covers(clause, head, named):
        return False
    if len(states) == 1 and not wanted and (counted := _counted(head)):
        is_on_scale = any(state and state.scale == states[0].scale for state in counted)
        if is_on_scale and (states[0] not in counted or _filters(head)):
            return states[0] not in counted
    if not _has_every_row(head):
        return False
    # Of something that is not in the list, the list shows nothing more.
    is_more = states or _telling(clause) - head.words or (set(wanted) & set(clause.subjects) and is_of_any)
    if wanted and is_more and not any(row.holds(name) for row in rows for name in wanted):
        return False
    return not any(_may_be(row, clause, head) for row in rows)


def is_closed(clause: SentenceClause, head: Record) -> bool:
    """As in "web1 does not listen on port 80"."""
    ports = [token for token in clause.tokens if token.figure]
    is_of_sockets = head.words >= _LISTENS and bool(_LISTENS & clause.stems)
    if not is_of_sockets or (len(clause.negations), len(clause.names), len(ports)) != (1, 1, 1):
        return False
    is_said = clause.word_before(ports[0]) == "port" and _telling(clause) <= _LISTENS | {"port", "tcp", "udp"}
    is_whole = _has_every_row(head) and head.evidence.arguments.keys() <= {"devices", "limit"}
    own = [row for row in head.rows() if identity(clause.names[0]) in row.owners]
    was_read = bool(own) or head.holds(clause.names[0])
    is_open = any(ports[0].figure == Number(row.get("port")) for row in own)
    return is_said and not _states(clause) and is_whole and was_read and not is_open


def is_true_of_all(clause: SentenceClause, head: Record) -> bool:
    """As in "all 12 devices are online"."""
    states, rows = _states(clause), head.rows()
    if not EVERY & clause.words or clause.negations or len(states) != 1 or _wanted_names(clause, head):
        return False
    counted = _counted(head)
    total = sum(counted.values()) if counted else len(rows)
    if any(token.figure != Number(total) for token in clause.tokens if token.figure):
        return False
    # A list of the devices that are down shows nothing about all devices.
    if not total or not _covers(clause, head, set()) or (not counted and _filters(head)):
        return False
    if counted:
        return all(state and state.is_good == states[0].is_good for state in counted)
    read = (read_state(states[0], clause, row.facts) for row in rows)
    return _has_every_row(head) and all(fact and is_good(fact) == states[0].is_good for fact in read)


def _has_every_row(head: Record) -> bool:
    """Whatever a server calls its total, it must be the number of rows."""
    totals = [f.value for f in head.fields if {"total", "count"} & set(f.key_words) and f.key[0] != "counts"]
    rows = len(head.rows())
    return head.is_whole and rows <= _MAX_ROWS and all(str(total) == str(rows) for total in totals)


def _states(clause: SentenceClause) -> list[State]:
    return [STATES[word] for word in clause.words if word in STATES]


def _telling(clause: SentenceClause) -> set[str]:
    plain = {each.word for each in clause.tokens if each.word and each not in clause.negations}
    return set(map(stem, plain - STATES.keys() - EVERY)) - (FILLERS - {_DEVICE})


def _states_of(head: Record) -> list[object]:
    return [head.evidence.arguments.get(key) for key in ("state", "status")]


def _filters(head: Record) -> list[str]:
    arguments = dict(head.evidence.arguments)
    if "table" in arguments and head.evidence.tool == QUERY_TOOL:
        # A sentence can be held to "kind = access_point". Any other condition stays one that it lacks.
        plain = [each["value"] if each.get("op", "=") == "=" else each for each in arguments.get("where", ())]
        about = [name for name in arguments.get("about", ()) if name != head.get("site")]
        arguments = {
            "only": [*about, *plain, *arguments.get("containing", ())],
            "top": arguments.get("limit"),
        }
    asked = [value for key, value in arguments.items() if key not in _NARROWS_NOTHING]
    values = (each for value in asked for each in (value if isinstance(value, list) else [value]))
    return [str(value) for value in values if value not in (None, "")]


def is_narrower(clause: SentenceClause, head: Record, named: set[str]) -> bool:
    """Whether a filter or a gap makes the list less than what the clause speaks of."""

    def is_allowed_for(value: str) -> bool:
        # A sentence's "access points" has been read as one word.
        spoken = [each.stems for each in clauses(value.replace("_", " "), [])] if value.isidentifier() else []
        is_said = identity(value) in named or any(
            each and each <= clause.stems for each in (stems(value), *spoken)
        )
        # The counts by state are of all devices, whichever state is listed.
        is_counted = STATES.get(value) in _states(clause) or (
            value in _states_of(head) and bool(_counted(head))
        )
        return bool(is_said or is_counted or (value in _DEFAULT_ROUTES and "default" in clause.words))

    return any(field.key[:1] == ("gaps",) and field.value for field in head.fields) or not all(
        map(is_allowed_for, _filters(head))
    )


def _covers(clause: SentenceClause, head: Record, named: set[str]) -> bool:
    """Whether the list is of what the clause speaks of."""
    words = head.words.union(*(row.words for row in head.rows()[:20]))
    words = words.union(
        KINDS if _DEVICE in head.words else (), ["default"] if _DEFAULT_ROUTES & {*_filters(head)} else ()
    )
    return not is_narrower(clause, head, named) and _telling(clause) <= words


def _wanted_names(clause: SentenceClause, head: Record) -> list[str]:
    """Those that pick rows, as against the site or the device that the whole list is of."""
    return [name for name in dict.fromkeys(clause.names + clause.subjects) if not head.holds(name)]


def _counted(head: Record) -> dict[State | None, float]:
    """The counts by state, where the list has any. `switch_online` is a part of `online`."""
    counts: dict[State | None, float] = {}
    for field in head.fields:
        if (
            field.key[0] == "counts"
            and len(field.key_words) == 2
            and isinstance(field.value, int)
            and field.value
        ):
            state = STATES.get(field.key_words[1])
            counts[state] = counts.get(state, 0) + field.value
    return counts if any(counts) else {}


def _may_be(row: Record, clause: SentenceClause, head: Record) -> bool:
    """Whether the row is one of those that the clause denies, or does not say."""
    kinds = {KINDS[word] for word in clause.stems if word in KINDS}
    if not all(map(row.holds, _wanted_names(clause, head))) or (row.kind and kinds and row.kind not in kinds):
        return False
    states = _states(clause)
    read = [read_state(state, clause, row.facts) for state in states]
    if states and all(
        fact and is_good(fact) != state.is_good for fact, state in zip(read, states, strict=True)
    ):
        return False
    for word in _telling(clause) - head.words if "or" not in clause.words else ():
        flags = [fact.value for fact in row.facts if isinstance(fact.value, bool) and word in fact.words]
        if flags and not any(flags):
            return False
    return True
