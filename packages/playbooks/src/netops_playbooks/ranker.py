"""Choosing among findings. One that does not fit the ticket is only mentioned."""

from collections.abc import Sequence
from dataclasses import replace

from netops_playbooks.confidence import doubts_if
from netops_playbooks.findings import Finding
from netops_playbooks.fit import LARGE_OUTAGE, Candidate, Standing
from netops_types import CauseKind, IncidentClass
from netops_types.symptoms import TOGETHER
from netops_types.ticket import Ticket

# A runner-up with this share of the winner's impact could as well be what the ticket is about.
_RIVAL_SHARE = 1 / 3


def rank(candidates: Sequence[Candidate], ticket: Ticket) -> tuple[list[Finding], list[Candidate]]:
    """The findings that make the answer, and then the others, most notable first."""
    candidates = _each_once(candidates)
    ordered = sorted(_behind_what_is_asked(_behind_outages(candidates, ticket), ticket), key=_order)
    if not ordered or ordered[0].tier is None:
        return [], ordered
    best, *rest = ordered
    twins = [
        each
        for each in rest
        if each.tier == best.tier and _belong_together(best.finding, each.finding, ticket)
    ]
    others = [each for each in rest if each not in twins]
    has_rival = any(each.tier == best.tier and _rivals(best.finding, each.finding) for each in others)
    doubts = doubts_if(
        (has_rival or _passes_over(best, others, ticket), "Another fault could be what the ticket means."),
        (
            twins and ticket.complains and not ticket.asks_for_list,
            "These faults may have one cause that was not seen.",
        ),
    )
    chosen = [each.finding.doubted(*each.doubts, *doubts) for each in (best, *twins)]
    return chosen, others


def _each_once(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Two systems that report one fault are no two faults."""
    first: dict[object, Candidate] = {}
    for each in candidates:
        first.setdefault((each.finding.kind, each.finding.entities, each.finding.headline), each)
    return list(first.values())


def _order(candidate: Candidate) -> tuple[object, ...]:
    finding, tier = candidate.finding, candidate.tier
    if tier is None:
        return True, finding.harmless, candidate.age, not finding.is_outage, -finding.impact
    if tier.standing != Standing.FELT:  # each check puts its deepest cause first
        return False, tier, finding.reach != "subscriber"
    # A device that is gone outweighs one that is slow, or only silent.
    is_lesser = not finding.is_outage or finding.impact < 1
    is_unwitnessed = finding.kind in (CauseKind.DEVICE_UNREACHABLE, CauseKind.DNS_FAILURE)
    recency = finding.since.timestamp() if finding.since else 0
    return False, tier, is_lesser, not candidate.is_hinted, -finding.impact, is_unwitnessed, -recency


def _passes_over(best: Candidate, others: Sequence[Candidate], ticket: Ticket) -> bool:
    """One that ranks lower may still be what the ticket means."""
    pressing = [other for other in others if other.is_pressing]
    if best.tier and best.tier.standing == Standing.FELT:
        if ticket.symptom == IncidentClass.OTHER and any(map(_is_asked_about, others)):
            return True
        # Slow Wi-Fi is a doubtful answer to a vague ticket while a device has just died.
        is_vague = ticket.symptom != IncidentClass.SLOW_WIFI and not best.finding.is_outage
        return is_vague and any(other.finding.is_outage for other in pressing)
    return ticket.complains and any(  # the ticket may be wrong about the class
        not other.tier.is_off_topic if other.tier else _may_be_reported(other.finding, best.finding)
        for other in pressing
    )


def _behind_outages(candidates: Sequence[Candidate], ticket: Ticket) -> Sequence[Candidate]:
    """Mending an account restores nothing while its whole site is down."""
    is_down = any(
        each.tier and each.is_pressing and not each.tier.is_off_topic
        for each in candidates
        if each.finding.is_outage and each.finding.impact >= LARGE_OUTAGE
        if each.finding.confidence == "high"
    )
    return [
        replace(each, tier=each.tier._replace(standing=Standing.ASIDE))
        if is_down and ticket.complains and each.tier and each.finding.reach == "subscriber"
        else each
        for each in candidates
    ]


def _is_asked_about(candidate: Candidate) -> bool:
    tier = candidate.tier
    return bool(
        tier and tier.standing == Standing.ASIDE and candidate.finding.is_asked_for and not tier.is_elsewhere
    )


def _behind_what_is_asked(candidates: Sequence[Candidate], ticket: Ticket) -> Sequence[Candidate]:
    """A busy radio somewhere is no answer to a ticket that names no slowness, and whose own class has a fault."""
    if (
        ticket.symptom != IncidentClass.OTHER
        or IncidentClass.OTHER in ticket.topics
        or not any(map(_is_asked_about, candidates))
    ):
        return candidates
    return [
        replace(each, tier=None)
        if each.tier
        and each.tier.standing == Standing.FELT
        and each.tier.is_elsewhere
        and not each.finding.is_outage
        else each
        for each in candidates
    ]


def _may_be_reported(other: Finding, best: Finding) -> bool:
    """A subscriber may have rung about an outage that is not their own."""
    return best.reach == "subscriber" and other.is_outage


def _belong_together(best: Finding, other: Finding, ticket: Ticket) -> bool:
    if other.kind != best.kind:
        return False
    if best.reach == "records":
        is_listed = best.kind in (CauseKind.STALE_SERIAL, CauseKind.CONFIG_DRIFT, CauseKind.NOT_ADOPTED)
        return is_listed and not best.devices & other.devices  # two checks may find one device
    if not best.is_outage:
        return other.entities == best.entities  # both radios of one access point
    return ticket.asks_for_list or bool(
        best.since and other.since and abs(best.since - other.since) <= TOGETHER
    )


def _rivals(best: Finding, other: Finding) -> bool:
    if other.entities == best.entities and best.reach != "site":
        return False
    if best.reach in ("records", "subscriber"):
        return not set(other.entities) >= set(best.entities)
    if other.is_outage != best.is_outage:  # devices and clients cannot be compared
        return best.impact < LARGE_OUTAGE or not best.is_outage
    return other.impact >= best.impact * _RIVAL_SHARE
