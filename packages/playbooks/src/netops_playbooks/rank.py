"""Choosing among findings. One that does not fit the ticket is only mentioned."""

from collections.abc import Sequence
from dataclasses import replace

from netops_network.symptoms import TOGETHER
from netops_playbooks.confidence import doubts_if
from netops_playbooks.findings import Finding, age_order
from netops_playbooks.fit import LARGE_OUTAGE, Candidate, Standing
from netops_types import CauseKind, IncidentClass
from netops_types.causes import CAUSES
from netops_types.ticket import Ticket

# A runner-up with this share of the winner's impact could as well be what the ticket is about.
_RIVAL_SHARE = 1 / 3


def rank(
    candidates: Sequence[Candidate], ticket: Ticket, *, may_be_another: bool = False
) -> tuple[list[Finding], list[Candidate]]:
    """The findings that make the answer, and then the others, most notable first.

    A weak fit is no answer where the cause `may_be_another`, such as one that could not be seen.
    """
    distinct = _each_once(candidates)
    ordered = sorted((_beside(each, distinct, ticket) for each in distinct), key=_order)
    if not ordered or ordered[0].tier is None:
        return [], ordered
    best, *rest = ordered
    twins = [e for e in rest if e.tier == best.tier and _belong_together(best.finding, e.finding, ticket)]
    others = [each for each in rest if each not in twins]
    extents = {each.finding.extent == "records" for each in ordered if each.tier}
    is_either = len(extents) > 1 and not ticket.is_understood
    if (best.is_weak and (may_be_another or not ticket.complains)) or (
        is_either and not best.finding.is_outage
    ):
        return [], ordered
    has_rival = any(each.tier == best.tier and _rivals(best.finding, each.finding) for each in others)
    is_one_of_several = twins and ticket.complains and not ticket.asks_for_list
    doubts = doubts_if(
        (has_rival or _passes_over(best, others, ticket), "Another fault could be what the ticket means."),
        (is_one_of_several, "These faults may have one cause that was not seen."),
    )
    return [each.finding.doubted(*each.doubts, *doubts) for each in (best, *twins)], others


def deepest_first(found: Finding) -> int:
    return list(CAUSES).index(found.kind)


def _each_once(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Two systems that report one fault are no two faults. Nor are two sites that depend on one server."""
    first: dict[object, Candidate] = {}
    for each in candidates:
        found = each.finding
        is_site_wide = found.extent == "site" or found.blames_the_site
        key = found.kind, found.entities, is_site_wide or (found.headline, found.sites)
        known = first.setdefault(key, each)
        sites = tuple(dict.fromkeys(known.finding.sites + found.sites))
        first[key] = known._replace(finding=replace(known.finding, sites=sites))
    return list(first.values())


def _beside(each: Candidate, candidates: Sequence[Candidate], ticket: Ticket) -> Candidate:
    """Its fit, given what else was found."""
    if each.tier is None or not ticket.complains:
        return each
    if each.finding.extent == "subscriber" and any(map(_is_sure_outage, candidates)):
        # Fixing an account restores nothing while its whole site is down.
        return each._replace(tier=each.tier._replace(standing=Standing.UNRELATED))
    is_somewhere = each.tier.standing == Standing.AFFECTS_USERS and each.tier.is_elsewhere
    is_slowness_somewhere = is_somewhere and not each.finding.is_outage
    is_about_a_class = ticket.is_understood and ticket.symptom == IncidentClass.OTHER
    if is_slowness_somewhere and is_about_a_class and any(map(_is_asked_about, candidates)):
        return each._replace(tier=None)  # most sites have a busy radio
    return each


def _order(candidate: Candidate) -> tuple[object, ...]:
    found, tier = candidate.finding, candidate.tier
    if tier is None:
        return True, found.harmless, candidate.age, not found.is_outage, -found.impact
    if tier.standing != Standing.AFFECTS_USERS:
        return False, tier, found.extent != "subscriber", deepest_first(found)
    # A device that is gone outweighs one that is slow, or only silent.
    is_lesser = not found.is_outage or found.impact < 1
    is_inferred = found.basis.kind == "inferred"
    return (
        False,
        tier,
        is_lesser,
        not candidate.is_hinted,
        -found.impact,
        is_inferred,
        -age_order(found.since),
    )


def _passes_over(best: Candidate, others: Sequence[Candidate], ticket: Ticket) -> bool:
    """One that ranks lower may still be what the ticket means."""
    has_outage = any(other.is_active and other.finding.is_outage for other in others)
    if best.tier and best.tier.standing == Standing.AFFECTS_USERS:
        # Slow Wi-Fi is a doubtful answer to a vague ticket while a device has just died.
        is_vague = ticket.symptom != IncidentClass.SLOW_WIFI and not best.finding.is_outage
        is_asked = ticket.symptom == IncidentClass.OTHER and any(map(_is_asked_about, others))
        return is_asked or (is_vague and has_outage)
    # The ticket may be wrong about the class, and a subscriber may ring about an outage that is not their own.
    fits_too = any(other.is_active and other.tier and not other.tier.is_off_topic for other in others)
    is_own_path = best.finding.extent == "path"
    may_be_another = fits_too or (best.finding.extent == "subscriber" and has_outage)
    return ticket.complains and may_be_another and not is_own_path


def _is_sure_outage(each: Candidate) -> bool:
    found = each.finding
    fits = bool(each.tier and each.is_active and not each.tier.is_off_topic)
    return fits and found.is_outage and found.impact >= LARGE_OUTAGE and not found.basis.doubts


def _is_asked_about(each: Candidate) -> bool:
    tier = each.tier
    is_unrelated = tier and tier.standing == Standing.UNRELATED and not tier.is_elsewhere
    return bool(is_unrelated) and each.finding.is_asked_for


def _belong_together(best: Finding, other: Finding, ticket: Ticket) -> bool:
    if other.kind != best.kind:
        return False
    if best.extent == "records":
        is_listed = best.kind in (CauseKind.STALE_SERIAL, CauseKind.CONFIG_DRIFT, CauseKind.NOT_ADOPTED)
        return is_listed and not best.affects & other.affects  # two checks may find one device
    if not best.is_outage:
        return other.entities == best.entities  # both radios of one access point
    return ticket.asks_for_list or bool(
        best.since and other.since and abs(best.since - other.since) <= TOGETHER
    )


def _rivals(best: Finding, other: Finding) -> bool:
    if (other.entities, other.sites) == (best.entities, best.sites) and best.extent != "site":
        return False
    if best.extent in ("records", "subscriber"):
        return not set(other.entities) >= set(best.entities)
    if other.is_outage != best.is_outage:  # devices and clients cannot be compared
        return best.impact < LARGE_OUTAGE or not best.is_outage
    return other.impact >= best.impact * _RIVAL_SHARE
