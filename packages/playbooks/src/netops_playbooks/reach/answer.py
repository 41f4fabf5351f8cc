"""Putting the path playbook's result into a draft."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from netops_playbooks.confidence import Doubt, doubts_if, judge
from netops_playbooks.findings import Finding
from netops_playbooks.reach.links import Fault
from netops_playbooks.reach.network import Network
from netops_types import Claim, NotChecked, RootCause
from netops_types.diagnosis import Draft, Status

_UNTESTED = NotChecked(
    server=None, reason="only ICMP was sent: TCP and UDP ports, DNS and the hosts themselves were not tested"
)
_MAX_NOTES = 5


@dataclass
class Writer:
    network: Network
    faults: Sequence[Fault]
    notes: list[str] = field(default_factory=list)

    def diagnosed(self, cause: Finding, proof: Iterable[Claim] = (), doubts: Iterable[Doubt] = ()) -> Draft:
        unseen = doubts_if(
            (self.network.blind_spots, "A router could not be read, and may hold another cause.")
        )
        confidence, reasons = judge("diagnosed", [*cause.all_doubts, *doubts, *unseen])
        return Draft(
            status="diagnosed",
            summary=cause.headline,
            root_cause=RootCause(
                kind=cause.kind, entities=list(cause.entities), description=cause.explanation
            ),
            confidence=confidence,
            doubts=reasons,
            claims=[*cause.claims, *proof],
            next_steps=list(cause.next_steps),
            notes=self._notes(cause),
            not_checked=self._gaps(),
        )

    def no_cause(self, status: Status, summary: str, step: str, proof: Iterable[Claim] = ()) -> Draft:
        confidence, reasons = judge(status, [])
        return Draft(
            status=status,
            summary=summary,
            confidence=confidence,
            doubts=reasons,
            checked=[summary] if status == "no_fault_found" else [],
            claims=list(proof),
            next_steps=[step],
            notes=self._notes(None),
            not_checked=[*self._gaps(), *[_UNTESTED] * bool(self.network.pings_sent)],
        )

    def _notes(self, cause: Finding | None) -> list[str]:
        others = [
            each.finding.headline
            for each in self.faults
            if not cause or each.finding.headline != cause.headline
        ]
        return self.notes + [
            f"Also seen: {headline}" for headline in list(dict.fromkeys(others))[:_MAX_NOTES]
        ]

    def _gaps(self) -> list[NotChecked]:
        spots = dict.fromkeys(self.network.blind_spots)
        return [NotChecked(server=None, reason=f"could not see {spot}") for spot in spots]
