"""What a kind of fault is: the symptoms that it causes, the names that it may go by, and how it is made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from netops_lab.campus.network import Campus
from netops_lab.campus.plan import CampusPlan, Lan, WebSite
from netops_lab.campus.symptoms import Symptom
from netops_types import CauseKind


@dataclass(frozen=True)
class CampusScene:
    """Who complains, and of what. It is drawn before the fault, so a healthy campus can get the same ticket."""

    plan: CampusPlan
    pc: str
    lan: Lan
    site: WebSite
    symptom: Symptom
    ticket: str
    rng: Random

    @property
    def neighbour(self) -> str:
        """The other PC of the LAN."""
        return next(host for host in self.lan.hosts if host != self.pc)

    def unused(self, lan: Lan) -> str:
        """An address of the LAN that nothing has."""
        return f"{lan.stem}.{self.rng.randrange(200, 250)}"


@dataclass(frozen=True)
class ExpectedBlame:
    culprits: tuple[str, ...]
    others: tuple[str, ...]


def blame(*culprits: str, also: Sequence[str] = ()) -> ExpectedBlame:
    """The answer must name one of the culprits. It may name the others, and those in `also`."""
    return ExpectedBlame(culprits, tuple(also))


Inject = Callable[[Campus, CampusScene], ExpectedBlame]


@dataclass(frozen=True)
class CampusFault:
    inject: Inject
    symptoms: Sequence[Symptom]
    causes: tuple[CauseKind, ...]
    sites: Sequence[str]

    def draw_scene(self, plan: CampusPlan, seed: int) -> CampusScene:
        rng = Random(f"scene:{seed}")
        lan, symptom = rng.choice(plan.lans), rng.choice(self.symptoms)
        pc, site = rng.choice(lan.hosts), rng.choice(plan.sites[rng.choice(self.sites)])
        ticket = rng.choice(symptom.tickets).format(pc=pc, name=site.name, address=site.address)
        return CampusScene(plan, pc, lan, site, symptom, ticket, rng)


FAULTS: dict[str, CampusFault] = {}


def fault(
    symptoms: Sequence[Symptom], causes: str, sites: str = "inside outside"
) -> Callable[[Inject], Inject]:
    """Add a kind, named as its function is. `causes` are CauseKinds, the best first; `sites` are the plan's."""

    def add(inject: Inject) -> Inject:
        kinds = tuple(map(CauseKind, causes.split()))
        FAULTS[inject.__name__.replace("_", "-")] = CampusFault(inject, symptoms, kinds, sites.split())
        return inject

    return add
