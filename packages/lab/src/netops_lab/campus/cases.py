"""One incident on the campus. A fault counts only once a probe from the PC shows what its ticket says."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Self

from netops_lab.campus.faults import FAULTS
from netops_lab.campus.network import Campus, running_campus, within
from netops_lab.campus.plan import draw_plan
from netops_lab.campus.probes import CampusUser
from netops_types import CauseKind

# Seeds that follow each other share a plan, so that one started campus can serve them all.
SEEDS_A_PLAN = 12


class HurtsNobodyError(RuntimeError):
    """No probe showed the ticket's symptom, so the case does not count."""


@dataclass(frozen=True)
class CampusCase:
    ticket: str
    variables: dict[str, str]
    campus: Campus
    causes: tuple[CauseKind, ...] = ()
    """Any one is right. A healthy campus has none."""
    culprits: tuple[str, ...] = ()
    """The answer must blame one of them."""
    others: tuple[str, ...] = ()
    """They may be named with a culprit, but not instead of one."""


class Campuses:
    """Use it with `with`. It keeps one campus running, for as long as its faults can be undone."""

    def __init__(self, *, snmp_only_switches: bool = False) -> None:
        self._snmp_only_switches = snmp_only_switches
        self._running = ExitStack()
        self._campus: Campus | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    @contextmanager
    def case(
        self, seed: int, kind: str, *, healthy: bool = False, routers_only: bool = False
    ) -> Iterator[CampusCase]:
        """With `healthy`, the kind's ticket but not its fault. Raises UsageError if the lab cannot start."""
        fault, campus = FAULTS[kind], self._healthy_campus(seed)
        scene = fault.draw_scene(campus.plan, seed)
        variables = campus.lab.variables_of_routers if routers_only else campus.variables
        if healthy:
            yield CampusCase(scene.ticket, variables, campus)
            return
        blame, user = fault.inject(campus, scene), CampusUser(campus.lab, scene.pc)
        if not within(20, lambda: scene.symptom.is_seen(user, scene.site, campus.plan)):
            raise HurtsNobodyError(f"{kind} of seed {seed} does not cause its ticket: {scene.ticket}")
        yield CampusCase(scene.ticket, variables, campus, fault.causes, blame.culprits, blame.others)

    def _healthy_campus(self, seed: int) -> Campus:
        plan, last, self._campus = draw_plan(seed // SEEDS_A_PLAN), self._campus, None
        if not (last and last.plan == plan and last.repair()):
            self._running.close()
            last = self._running.enter_context(
                running_campus(plan, snmp_only_switches=self._snmp_only_switches)
            )
        self._campus = last
        return last


@contextmanager
def campus_case(
    seed: int, kind: str, *, healthy: bool = False, routers_only: bool = False
) -> Iterator[CampusCase]:
    """One case, on a campus of its own."""
    with (
        Campuses() as campuses,
        campuses.case(seed, kind, healthy=healthy, routers_only=routers_only) as case,
    ):
        yield case
