"""What a check gives: something that is wrong, with its proof and its reach."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal, final

from netops_playbooks.confidence import Basis, Doubt, judge
from netops_types import CauseKind, Claim
from netops_types.diagnosis import Confidence, OtherCause

# Who feels it. Nobody is known to feel what is wrong in "records", so that answers only a ticket that asks.
Reach = Literal["devices", "site", "subscriber", "records"]
SILENT_DEVICE = frozenset({CauseKind.NOT_REPORTING, CauseKind.DEVICE_UNREACHABLE})
LOST = SILENT_DEVICE | {CauseKind.SITE_UNREACHABLE}
_WHOLE_SITE = 1000


@final
@dataclass(frozen=True, kw_only=True)
class Finding:
    kind: CauseKind
    entities: tuple[str, ...]
    """What is at fault."""
    headline: str
    """One sentence. It stands alone when the finding is only mentioned."""
    explanation: str
    basis: Basis
    doubts: tuple[Doubt, ...] = ()
    """Beyond those of its basis."""
    claims: tuple[Claim, ...]
    next_steps: tuple[str, ...]
    devices: frozenset[str]
    """Where it is felt: at these, and at everything below them."""
    upstream: tuple[str, ...] = ()
    is_outage: bool = False
    impact: float = 1
    """Devices for an outage, clients for anything else."""
    since: datetime | None = None
    until: datetime | None = None
    """Set if it is over."""
    harmless: bool = False
    """Nobody seems to suffer from it, so it explains a ticket only if the ticket names its device."""
    reach: Reach = "devices"
    site: str | None = None
    explains: frozenset[CauseKind] = frozenset()
    """Findings of these kinds, at its devices, are only its symptoms."""
    is_asked_for: bool = False
    """The ticket speaks of its class."""

    @property
    def all_doubts(self) -> tuple[Doubt, ...]:
        return self.basis.doubts + self.doubts

    @property
    def confidence(self) -> Confidence:
        return judge("diagnosed", self.all_doubts)[0]

    def as_other_cause(self) -> OtherCause:
        return OtherCause(
            kind=self.kind, entities=list(self.entities), description=self.headline, by="playbook"
        )

    def doubted(self, *doubts: Doubt) -> "Finding":
        return replace(self, doubts=self.doubts + doubts)


def finding(
    kind: CauseKind,
    blamed: Iterable[str],
    headline: str,
    claims: Iterable[Claim | None],
    *steps: str,
    basis: Basis,
    between: Iterable[str] = (),
    explanation: str = "",
    harmless: bool = False,
) -> Finding:
    """`between` is where it is felt, if not at what is blamed: the two ends of a link or session."""
    entities = tuple(dict.fromkeys(blamed))
    return Finding(
        kind=kind,
        entities=entities,
        headline=headline,
        explanation=explanation,
        basis=basis,
        claims=tuple(filter(None, claims)),
        next_steps=steps,
        devices=frozenset(between or entities),
        harmless=harmless,
    )


def site_wide(found: Finding, *, is_outage: bool = True) -> Finding:
    return replace(found, reach="site", is_outage=is_outage, impact=_WHOLE_SITE)


def of_subscriber(found: Finding) -> Finding:
    return replace(found, reach="subscriber", devices=frozenset())


def on_record(found: Finding, explains: Iterable[CauseKind] = ()) -> Finding:
    return replace(found, reach="records", explains=frozenset(explains))


@dataclass
class Survey:
    """What the checks found."""

    findings: list[Finding] = field(default_factory=list)
    leads: list[Finding] = field(default_factory=list)
    """What is abnormal on the path, with no cause that a check knows. It is the answer if nothing else is."""
    all_clear: list[Claim] = field(default_factory=list)
    """What was seen to be well."""
    blind_spots: list[str] = field(default_factory=list)
    """What could not be seen. With any, finding nothing proves nothing."""
    unread: list[str] = field(default_factory=list)
    """What lies beyond an audit's limit. It is always told, and is a blind spot if the ticket asks for the audit."""
    notes: list[str] = field(default_factory=list)
    untested: list[str] = field(default_factory=list)
    """Layers for which no system is enabled, or the ticket gives no handle."""

    def __add__(self, other: "Survey") -> "Survey":
        return Survey(**{name: value + getattr(other, name) for name, value in vars(self).items()})


def survey_of(*findings: Finding | None, clear: Iterable[Claim | None] = ()) -> Survey:
    """`clear` counts only if nothing was found."""
    found = list(filter(None, findings))
    return Survey(findings=found, all_clear=[] if found else list(filter(None, clear)))


def unseen(*spots: str) -> Survey:
    return Survey(blind_spots=list(spots))


def cut_short(survey: Survey, omitted: int, what: str) -> Survey:
    """`what` has a place for the number. An all-clear speaks of every record, so none stands."""
    return replace(survey, all_clear=[], unread=[*survey.unread, what.format(omitted)]) if omitted else survey


def clock(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
