"""Prefixes, addresses and VLANs that the records give out twice."""

from netops_network.tables import Seen
from netops_playbooks.case import Case, check
from netops_playbooks.confidence import OBSERVED
from netops_playbooks.findings import Finding, Survey, blame, on_record, survey_of, unseen
from netops_text.names import named_in
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import CONFLICTS
from netops_types.ops_facts import Conflict

_MAX_REPORTED = 4
_WORDING = {
    "prefix-overlap": ("The prefixes {between} overlap.", "Renumber one, or make the larger a container."),
    "duplicate-address": ("{subject} is given to {between}.", "See which has it, and renumber the other."),
    "duplicate-vlan": ("{subject} is used by {between}.", "Give the newer one a free id, everywhere."),
}


@check(
    "addresses and VLANs on record",
    needs=[CONFLICTS],
    stage="audit",
    topics=[IncidentClass.IPAM_VLAN_CONFLICT],
)
async def check_ipam(case: Case) -> Survey | None:
    """`prefix-overlap`, `duplicate-address`, `duplicate-vlan`: from the source of truth alone."""
    if case.site and not case.planned_site:
        return unseen(f"any record of {case.site}")
    answer = await (case.ask_records if case.planned_site else case.ask)(CONFLICTS(limit=50))
    if answer is None:
        return unseen("the records of addresses and VLANs")
    text = case.ticket.complaint
    named = [seen for seen in answer.items if named_in(text, [seen.record.subject, *seen.record.between])]
    clear = answer.header.shows("No prefix, address or VLAN on record conflicts with another.")
    return survey_of(*map(_conflict, (named or answer.items)[:_MAX_REPORTED]), clear=[clear])


def _conflict(seen: Seen[Conflict]) -> Finding:
    conflict = seen.record
    wording, advice = _WORDING[conflict.kind]
    text = wording.format(subject=conflict.subject, between=" and ".join(conflict.between))
    cause = blame(CauseKind(conflict.kind), conflict.between, harmless=True).because(
        text,
        [seen.shows(text, "between")],
        advice,
        explanation="This is in the records. Whether the network follows them was not tested.",
        basis=OBSERVED,
    )
    return on_record(cause)
