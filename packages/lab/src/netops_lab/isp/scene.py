"""What a fault is given, and the truth that it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Literal

from netops_lab.isp.model import Isp, IspSite, IspSubscriber
from netops_lab.world import WorldDevice


@dataclass
class Scene:
    isp: Isp
    place: IspSite
    rng: Random
    start: datetime
    victim: WorldDevice
    """An access point at which people notice it. A fault may choose another."""
    subscriber: IspSubscriber

    def others(self, count: int) -> list[WorldDevice]:
        return self.rng.sample(
            [ap for ap in self.place.site.having("access_point") if ap is not self.victim], count
        )


@dataclass(frozen=True)
class TrueCause:
    kind: str
    culprits: tuple[str, ...]
    """All must be blamed."""
    others: tuple[str, ...] = ()
    """These may be too: the other end of a link, or the router that enforces a limit."""


@dataclass(frozen=True)
class IspFault:
    inject: Callable[[Scene], TrueCause]
    complaint: str
    """The key of its tickets' wordings."""
    controller: Literal["unifi", "openwifi"] | None = None
    """Set if only that controller reports what it takes to see it."""


def blame(kind: str, *culprits: str | WorldDevice, others: tuple[str, ...] = ()) -> TrueCause:
    return TrueCause(kind, tuple(each if isinstance(each, str) else each.name for each in culprits), others)


def scene_at(isp: Isp, place: IspSite, rng: Random) -> Scene:
    start = isp.now - timedelta(minutes=rng.randint(6, 25))
    return Scene(
        isp, place, rng, start, rng.choice(place.site.having("access_point")), rng.choice(place.subscribers)
    )
