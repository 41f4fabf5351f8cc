"""What a check gives: what is wrong, with its proof and its extent, and what it saw to be well."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal, NamedTuple, final

from netops_playbooks.confidence import Basis, Doubt, judge
from netops_text.names import name_key
from netops_types import CauseKind, Claim
from netops_types.causes import CAUSES
from netops_types.diagnosis import Confidence

# Who is affected. Nobody is known to be by what is wrong in "records", so that answers only a ticket that asks.
Extent = Literal["devices", "site", "path", "subscriber", "records"]
SILENT_DEVICE = frozenset({CauseKind.NOT_REPORTING, CauseKind.DEVICE_UNREACHABLE})
LOST = SILENT_DEVICE | {CauseKind.SITE_UNREACHABLE}
FIX_THE_GAPS = "Fix what is named under not checked, and ask again."
_WHOLE_SITE = 1000


@dataclass(frozen=True)
class Blame:
    """What is at fault, and whom it affects."""

    kind: CauseKind
    entities: tuple[str, ...]
    affects: frozenset[str]
    """These devices, and everything below them."""
    harmless: bool = False
    """Nobody seems to suffer from it, so it explains a ticket only if the ticket names its device."""
    upstream: tuple[str, ...] = ()
    impact: float = 1
    """Devices for an outage, clients for anything else."""
    since: datetime | None = None

    def because(
        self, headline: str, claims: Iterable[Claim | None], *steps: str, basis: Basis, explanation: str = ""
    ) -> "Finding":
        """Its extent is that of its kind."""
        proof = tuple(filter(None, claims))
        found = Finding(
            **vars(self), headline=headline, explanation=explanation, basis=basis, claims=proof, steps=steps
        )
        extents = {"clients": site_wide, "subscriber": of_subscriber, "records": on_record}
        return extents[extent](found) if (extent := CAUSES[self.kind].extent) in extents else found


@final
@dataclass(frozen=True, kw_only=True)
class Finding(Blame):
    headline: str
    """One sentence. It stands alone when the finding is only mentioned."""
    explanation: str
    basis: Basis
    doubts: tuple[Doubt, ...] = ()
    """Beyond those of its basis."""
    claims: tuple[Claim, ...]
    steps: tuple[str, ...]
    extent: Extent = "devices"
    ports: frozenset[tuple[str, str]] = frozenset()
    """The dead ports that show it, each with its device."""
    sites: tuple[str, ...] = ()
    """Those that it affects. The runner adds the one at which it was found."""
    until: datetime | None = None
    """Set if it is over."""
    explains: frozenset[CauseKind] = frozenset()
    """Findings of these kinds, at its devices, are only its symptoms."""
    is_asked_for: bool = False
    """The ticket speaks of its class."""

    @property
    def is_outage(self) -> bool:
        return self.extent not in ("subscriber", "records") and CAUSES[self.kind].effect != "slowness"

    @property
    def blames_the_site(self) -> bool:
        return name_key(self.entities[0]) in map(name_key, self.sites)

    @property
    def all_doubts(self) -> tuple[Doubt, ...]:
        return self.basis.doubts + self.doubts

    @property
    def confidence(self) -> Confidence:
        return judge("diagnosed", self.all_doubts)[0]

    def doubted(self, *doubts: Doubt) -> "Finding":
        return replace(self, doubts=self.doubts + doubts)


def blame(
    kind: CauseKind, entities: Iterable[str], between: Iterable[str] = (), *, harmless: bool = False
) -> Blame:
    """`between` is what it affects, if not what is blamed: a link's two ends."""
    blamed = tuple(dict.fromkeys(entities))
    return Blame(kind, blamed, frozenset(between or blamed), harmless)


def retold(found: Finding, better: Finding | None) -> Finding:
    """The same loss, with a better account of its cause."""
    if better is None:
        return found
    claims, upstream = (*found.claims[:2], *better.claims), found.upstream + better.upstream
    kept = replace(better, extent=found.extent, affects=found.affects, impact=found.impact, since=found.since)
    return replace(kept, claims=claims, upstream=upstream, sites=better.sites or found.sites)


def site_wide(found: Finding, /) -> Finding:
    return replace(found, extent="site", impact=_WHOLE_SITE)


def of_subscriber(found: Finding, /) -> Finding:
    return replace(found, extent="subscriber", affects=frozenset())


def on_record(found: Finding, explains: Iterable[CauseKind] = ()) -> Finding:
    return replace(found, extent="records", explains=frozenset(explains))


class Unsettled(NamedTuple):
    """Why there is neither a cause nor an all-clear, and the test that would settle it."""

    summary: str
    step: str
    claims: Sequence[Claim] = ()


@dataclass
class Survey:
    """What the checks found."""

    findings: list[Finding] = field(default_factory=list)
    leads: list[Finding] = field(default_factory=list)
    """What is abnormal on the path, with no cause that a check knows. It is the answer if nothing else is."""
    all_clear: list[Claim] = field(default_factory=list)
    """What was seen to be well."""
    path: list[str] = field(default_factory=list)
    """The routers and hosts that a walk of the tables passed."""
    beside_the_path: list[str] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    """The same in a sentence, where the check's own name would say too little."""
    unsettled: list[Unsettled] = field(default_factory=list)
    blind_spots: list[str] = field(default_factory=list)
    """What could not be seen. With any, finding nothing proves nothing."""
    unread: list[str] = field(default_factory=list)
    """What was left out. It is always told, and is a blind spot if the ticket asks for that check."""
    untested: list[str] = field(default_factory=list)
    """What no enabled system can test."""
    notes: list[str] = field(default_factory=list)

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


def age_order(time: datetime | None) -> float:
    """A sort key: oldest first, and before them what has no time."""
    return time.timestamp() if time else 0


def clock(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
