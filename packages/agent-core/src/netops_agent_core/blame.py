"""Whether a model's verified claims show that what it blames is at fault."""

from collections.abc import Sequence

from netops_agent_core.citations import CheckedClaim
from netops_agent_core.claims.figures import Number
from netops_agent_core.claims.record import Fact, Record, identity
from netops_agent_core.claims.vocabulary import KINDS, NEUTRAL, STATES, TROUBLE, State, stem, stems
from netops_types import Evidence
from netops_types.diagnosis import RootCause
from netops_types.topology import records_in

_STATE_STEMS = {stem(word): state for word, state in STATES.items()}
# The fields that a kind of fault shows in, where the kind's own name does not say.
_SHOWN_BY = {
    "backhaul": "rate bits bps mbps",
    "interference": "airtime",
    "optics": "dbm",
    "timer": "hello dead",
    "cert": "expires days",
    "pool": "free used",
    "key": "secret",
    "queue": "limit",
    "rate": "mbps setting",
    "route": "hops action",
    "filter": "lines",
    "drift": "lines",
    "loss": "received",
}


def shows_something_wrong(entity: str, cause: RootCause, claims: Sequence[CheckedClaim]) -> bool:
    kind = stems(cause.kind)
    kind = kind.union(*(stems(words) for word, words in _SHOWN_BY.items() if stem(word) in kind))
    kind -= (NEUTRAL - {"as"}) | KINDS.keys() | _STATE_STEMS.keys()
    return any(
        _is_of(entity, fact.record, cause) and (_is_a_fault(fact) or _is_what_the_kind_is_about(fact, kind))
        for claim in claims
        for fact in claim.stated
    )


def _is_of(entity: str, record: Record, cause: RootCause) -> bool:
    """Its own record, or that of a link whose other end is blamed with it. "sw-1:eth0" is a port of sw-1."""
    names = [entity, *entity.replace(":", " ", 1).split(" ", 1)[:1]]
    is_far_end = record.is_part and record.holds(entity) and any(map(record.is_about, cause.entities))
    return any(map(record.is_about, names)) or is_far_end or (record.is_list and record.holds(entity))


def _is_a_fault(fact: Fact) -> bool:
    if fact.record.get("active") is True and "alert" in fact.record.words:
        return True
    if isinstance(fact.value, State):
        return not fact.value.is_good
    is_there = bool(fact.value.value if isinstance(fact.value, Number) else fact.value)
    if fact.words & TROUBLE:
        return is_there
    # Something is missing: no link, no answer, no free address.
    return not is_there and not any(
        word in _STATE_STEMS and not _STATE_STEMS[word].is_good for word in fact.words
    )


def _is_what_the_kind_is_about(fact: Fact, kind: frozenset[str]) -> bool:
    """Code cannot say that an MTU of 1400 is wrong, but it can say that an MTU was shown for `mtu-mismatch`."""
    is_all_clear = fact.value in (False, Number(0)) or isinstance(fact.value, State)
    return not is_all_clear and not kind.isdisjoint(fact.words)


def cut_off_by(entity: str, cause: RootCause, evidence: Sequence[Evidence]) -> str | None:
    """The dead device above it, unless that is blamed too."""
    blamed = set(map(identity, cause.entities))
    for found in records_in(evidence):
        above = found.record.get("cut_off_by")
        if above and identity(found.subject) == identity(entity) and identity(above) not in blamed:
            return str(above)
    return None
