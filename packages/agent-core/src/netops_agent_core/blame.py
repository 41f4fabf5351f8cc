"""Whether the facts that a model's verified claims state show a fault, and the one that it blames."""

from collections.abc import Iterable, Sequence

from netops_agent_core.claims.figures import Number
from netops_agent_core.claims.record import CitedFact, Record, identity
from netops_agent_core.claims.vocabulary import KINDS, NEUTRAL, STATE_STEMS, TROUBLE, State, stem, stems
from netops_network.listings import records_in
from netops_types import CauseKind, Evidence
from netops_types.diagnosis import RootCause

_OF_A_WHOLE_DEVICE = {
    CauseKind.GATEWAY_DOWN: "gateway",
    CauseKind.SWITCH_DOWN: "switch",
    CauseKind.AP_DOWN: "ap",
    CauseKind.NOT_REPORTING: None,
    CauseKind.DEVICE_UNREACHABLE: None,
}
# The fields that a kind of fault shows in, where the kind's own name does not say.
_SHOWN_BY = {
    "backhaul": "rate bits bps mbps",
    "interference": "airtime",
    "optics": "dbm",
    "timer": "hello dead",
    "cert": "expires days certificate",
    "pool": "free used",
    "key": "secret psk password",
    "queue": "limit",
    "rate": "mbps setting",
    "route": "hops action",
    "filter": "lines",
    "drift": "lines",
    "loss": "received",
    "power": "battery ups mains",
    "cable": "errors speed",
    "flapping": "repeats flaps",
    "crash": "restarts",
    "service": "sockets attempts fetch",
    "dns": "resolve resolvers records",
    "dhcp": "leases pools",
    "arp": "mac",
    "delay": "rtt",
}
# It is a fault that there is none of these. That there are no clients is not.
_NEEDED = stems("up received connected free ready neighbors accepted poe left")


def is_a_fault(fact: CitedFact) -> bool:
    if fact.record.get("active") is True and "alert" in fact.record.words:
        return True
    if isinstance(fact.value, State):
        return not fact.value.is_good
    is_there = bool(fact.value.value if isinstance(fact.value, Number) else fact.value)
    is_bad_state = any(word in STATE_STEMS and not STATE_STEMS[word].is_good for word in fact.words)
    is_a_rate = isinstance(fact.value, Number) and fact.value.measure == "rate"  # `down_mbps` is a download
    if fact.words & TROUBLE or (is_bad_state and not is_a_rate):
        return is_there
    return not is_there and bool(fact.clause or fact.words & _NEEDED)


def what_is_wrong_with(entity: str, cause: RootCause, facts: Iterable[CitedFact]) -> list[CitedFact]:
    """Code cannot say that an MTU of 1400 is wrong, but it can say that an MTU was shown for `mtu-mismatch`."""

    def is_its_figure(fact: CitedFact) -> bool:
        is_nothing = fact.value in (False, Number(0)) or isinstance(fact.value, State)
        return not is_nothing and not fact.words.isdisjoint(_words_of_the_kind(cause.kind) - NEUTRAL)

    return [f for f in facts if _is_of(entity, f.record, cause) and (is_a_fault(f) or is_its_figure(f))]


def shows_the_kind(fact: CitedFact, kind: CauseKind) -> bool:
    """A dead port is no dead switch, and a dead switch is no expired certificate."""
    record = fact.record
    if kind not in _OF_A_WHOLE_DEVICE:
        return kind == CauseKind.OTHER or not record.words.isdisjoint(_words_of_the_kind(kind))
    is_lost = isinstance(fact.value, State) or "alert" in record.words
    is_a_part = record.is_part and "alert" not in record.words
    return (
        is_lost and not is_a_part and (record.kind is None or _OF_A_WHOLE_DEVICE[kind] in (None, record.kind))
    )


def _words_of_the_kind(kind: CauseKind) -> frozenset[str]:
    own = stems(kind)
    words = own.union(*(stems(others) for word, others in _SHOWN_BY.items() if stem(word) in own))
    return words - {"not", "no", "in", "on", "of", "for", "but", *KINDS, *STATE_STEMS} | (
        own & {stem("suspended")}
    )


def _is_of(entity: str, record: Record, cause: RootCause) -> bool:
    """Its own record, or that of a link whose other end is blamed with it. "sw-1:eth0" is a port of sw-1."""
    names = [entity, *entity.replace(":", " ", 1).split(" ", 1)[:1]]
    is_far_end = record.is_part and record.holds(entity) and any(map(record.is_about, cause.entities))
    is_its_group = identity(record.get("workload") or "") == identity(entity) or record.is_at(entity)
    return any(map(record.is_about, names)) or is_far_end or is_its_group


def cut_off_by(entity: str, cause: RootCause, evidence: Sequence[Evidence]) -> str | None:
    """The dead device above it, by its newest record, unless that device is blamed too."""
    own = [each.record for each in records_in(evidence) if identity(each.subject) == identity(entity)]
    above = next((record.get("cut_off_by") for record in reversed(own) if "state" in record), None)
    return str(above) if above and identity(above) not in map(identity, cause.entities) else None
