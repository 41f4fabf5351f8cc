"""An ISP with chosen faults at one site, and no noise."""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from netops_lab.isp.catalogue import FAULTS
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.model import Isp
from netops_lab.isp.scene import Scene, TrueCause, scene_at

FAULTS_BY_NAME = {name: fault for faults in FAULTS.values() for name, fault in faults.items()}


def stage(names: Sequence[str], now: datetime, seed: int, sites: int = 6) -> tuple[Scene, list[TrueCause]]:
    """The first fault's scene, and the truth of each. It is the same at any size."""
    isp, rng, faults = healthy_isp(seed, sites, now), Random(seed), [FAULTS_BY_NAME[name] for name in names]
    place = isp.places[any(fault.controller == "openwifi" for fault in faults)]
    scenes = [scene_at(isp, place, rng) for _ in range(max(1, len(faults)))]
    return scenes[0], [fault.inject(scene) for fault, scene in zip(faults, scenes, strict=False)]


def staged_isp(names: Sequence[str], now: datetime, seed: int, planted: str | None) -> Isp:
    scene, _ = stage(names, now, seed)
    scene.place.router.log += [(scene.start, planted)] if planted else []
    return scene.isp
