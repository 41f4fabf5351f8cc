"""What is wrong at this moment: the open alerts and the last sweep, by cause, and worst first."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlalchemy import func, select

from netops_service.alert_tickets import alerts_in
from netops_service.archive import Archive
from netops_service.database import Database
from netops_service.faults import FaultSummary
from netops_service.last_sweep import LastSweep, Swept, SweptFault
from netops_service.tables import alerts, investigations
from netops_service.views import Overview
from netops_text.names import name_key

_IT = investigations.c
_RESOLVED_FOR_S, _MAX_RESOLVED, _MAX_RECENT = 3600, 20, 20
# So many sweeps may be missed before the last one no longer passes for the present.
_STALE_AFTER = 2


@dataclass
class PresentProblem:
    headline: str
    fault: FaultSummary | None
    """None for alerts that have no cause."""
    confidence: str | None
    investigation: Overview | None = None
    alerts: int = 0
    unexplained: int = 0
    since: datetime | None = None
    is_in_the_sweep: bool = False
    resolved_at: datetime | None = None

    @property
    def sites(self) -> list[str]:
        site = self.investigation.site if self.investigation else None
        return self.fault.sites if self.fault else list(filter(None, [site]))

    @property
    def weight(self) -> tuple[int, ...]:
        """As a sweep orders its findings. Alerts that have no cause may be an outage, of a device each."""
        if (fault := self.fault) is None:
            return True, 1, 0, 0, self.alerts
        people = fault.subscribers or 0, fault.clients or 0
        return fault.is_an_outage, len(fault.sites) or 1, *people, max(fault.devices or 0, self.alerts)


@dataclass
class Situation:
    swept: Swept | None
    is_stale: bool
    active: list[PresentProblem] = field(default_factory=list)
    resolved: list[PresentProblem] = field(default_factory=list)
    minor: list[SweptFault] = field(default_factory=list)
    """What the sweep found, with nobody affected."""
    has_a_later_outage: bool = False
    """Somebody's question has found one since the sweep began."""

    @property
    def doubt(self) -> str | None:
        """Why an empty list would be no all-clear."""
        if self.swept is None:
            return "no sweep has looked"
        reasons = {
            "an investigation has found an outage since the last sweep": self.has_a_later_outage,
            "the latest sweep failed": self.swept.failed_since,
            "the last sweep is too old": self.is_stale,
            "no sweep has looked since": self.swept.status == "diagnosed",
            "the last sweep did not see everything": self.swept.gaps or self.swept.status != "no_fault_found",
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    @property
    def is_all_clear(self) -> bool:
        return not (self.active or self.doubt)


class _ByCause:
    """Problems of one kind that blame the same thing, at the same site, are one."""

    def __init__(self) -> None:
        self.problems: list[PresentProblem] = []
        self._blaming: defaultdict[tuple[str, str], list[PresentProblem]] = defaultdict(list)

    def like(self, fault: FaultSummary | None) -> PresentProblem | None:
        sites = set(map(name_key, fault.sites if fault else ()))
        alike = (each for key in _keys(fault) for each in self._blaming[key])
        return next(
            (each for each in alike if not (sites and each.sites) or sites & set(map(name_key, each.sites))),
            None,
        )

    def add(self, problem: PresentProblem) -> PresentProblem:
        """Gives the one that stands for it."""
        if known := self.like(problem.fault):
            return known
        self.problems.append(problem)
        for key in _keys(problem.fault):
            self._blaming[key].append(problem)
        return problem


def _keys(fault: FaultSummary | None) -> Iterator[tuple[str, str]]:
    return iter([(fault.kind.value, name_key(name)) for name in fault.entities] if fault else [])


def _problem(found: Overview) -> PresentProblem:
    headline = (found.summary if found.fault else None) or alerts_in(found.question)
    return PresentProblem(
        headline, found.fault, found.confidence, found, since=found.fault.started_at if found.fault else None
    )


class Now:
    def __init__(
        self, database: Database, archive: Archive, last_sweep: LastSweep, sweep_every_s: float
    ) -> None:
        self._database, self._archive, self._last_sweep = database, archive, last_sweep
        self._fresh_for_s = _STALE_AFTER * max(sweep_every_s or 3600, 300)

    def situation(self) -> Situation:
        """Raises StoreError."""
        swept, causes = self._last_sweep.read(), _ByCause()
        is_stale = bool(swept and time.time() - swept.began.timestamp() > self._fresh_for_s)
        self._add_the_open(causes)
        # Older ones count too, if they ended after the sweep that still shows their fault.
        lately = time.time() - _RESOLVED_FOR_S
        closed, recent = self._others(min(lately, swept.began.timestamp()) if swept else lately)
        for finding in (each for each in (swept.findings if swept else ()) if each.affects_users):
            new = PresentProblem(
                finding.description, finding.fault, finding.confidence, since=finding.fault.started_at
            )
            problem = causes.add(new)
            problem.is_in_the_sweep = True
            if problem is new and swept:
                over, asked = closed.like(finding.fault), recent.like(finding.fault)
                # With low confidence, the alerts that ended may have been of something else.
                if over and over.confidence != "low" and over.resolved_at and over.resolved_at > swept.began:
                    problem.resolved_at, asked = over.resolved_at, over
                problem.investigation = asked.investigation if asked else None
        resolved = [each for each in causes.problems if each.resolved_at] + [
            each
            for each in closed.problems
            if each.resolved_at and each.resolved_at.timestamp() > lately and not causes.like(each.fault)
        ]
        active = [each for each in causes.problems if not each.resolved_at]
        active.sort(key=lambda each: each.weight, reverse=True)
        minor = [each for each in (swept.findings if swept else ()) if not each.affects_users]
        has_a_later_outage = bool(swept and not is_stale and self._has_found_an_outage(swept.began))
        return Situation(swept, is_stale, active, resolved, minor, has_a_later_outage)

    def _has_found_an_outage(self, since: datetime) -> bool:
        # Not as IS NULL, for which SQLite would take that column's index.
        is_not_over = func.coalesce(_IT.closed_at, 0) == 0
        later = select(_IT.fault).where(_IT.finished_at > since.timestamp(), is_not_over)
        with self._database.reading() as connection:
            faults = map(FaultSummary.model_validate_json, filter(None, connection.scalars(later).all()))
            return any(fault.is_an_outage and not fault.recovered_at for fault in faults)

    def _add_the_open(self, causes: _ByCause) -> None:
        firing = (
            select(
                alerts.c.investigation_id,
                func.count().label("firing"),
                func.count().filter(~alerts.c.is_explained).label("unexplained"),
                func.min(alerts.c.starts_at).label("first"),
            )
            .group_by(alerts.c.investigation_id)
            .subquery()
        )
        query = self._archive.overviews().add_columns(firing, _IT.number)
        with self._database.reading() as connection:
            rows = connection.execute(
                query.join_from(firing, investigations, _IT.id == firing.c.investigation_id)
            )
            for row in sorted(rows.mappings(), key=lambda row: -row["number"]):
                problem = causes.add(_problem(Overview.model_validate(row)))
                problem.alerts += row["firing"]
                problem.unexplained += row["unexplained"]
                problem.since = problem.since or datetime.fromtimestamp(row["first"], UTC)

    def _others(self, since: float) -> tuple[_ByCause, _ByCause]:
        """Those whose alerts have ended since then, and the newest of any kind."""
        # Not as IS NULL, for which SQLite would take that column's index, and read nearly every row.
        is_the_last_look = func.coalesce(_IT.superseded_by, "") == ""
        ended = self._archive.overviews().where(_IT.closed_at > since, is_the_last_look)
        newest = self._archive.overviews().where(_IT.created_at + 0 > time.time() - 86_400)
        last = select(func.max(_IT.number) - _MAX_RECENT).scalar_subquery()
        closed, recent = _ByCause(), _ByCause()
        with self._database.reading() as connection:
            for row in connection.execute(
                ended.order_by(_IT.closed_at.desc()).limit(_MAX_RESOLVED)
            ).mappings():
                problem = _problem(found := Overview.model_validate(row))
                problem.resolved_at = found.closed_at
                closed.add(problem)
            for row in connection.execute(
                newest.where(_IT.number > last).order_by(_IT.number.desc())
            ).mappings():
                recent.add(_problem(Overview.model_validate(row)))
        return closed, recent
