"""One incident from a seed: the network with its fault, the ticket, and the right answers."""

from copy import deepcopy
from dataclasses import dataclass
from random import Random

from netops_lab.access.faults import FAULTS
from netops_lab.access.generate import generate
from netops_lab.access.model import AccessSite
from netops_types import CauseKind

HEALTHY_ONE_IN = 8


@dataclass(frozen=True)
class AccessCase:
    kind: str
    """Of the fault or, in a healthy network, of the fault whose ticket is the false alarm."""
    ticket: str
    sites: list[AccessSite]
    site: AccessSite
    causes: tuple[CauseKind, ...] = ()
    """Any one is right. A healthy network has none."""
    culprits: tuple[str, ...] = ()
    """The answer must blame one of them."""
    others: tuple[str, ...] = ()
    """They may be named with a culprit, but not instead of one."""


def draw_case(seed: int, sites: int = 6) -> AccessCase:
    """Every eighth seed is healthy, and the others take the kinds in turn."""
    kinds, (healthy_so_far, place) = list(FAULTS), divmod(seed, HEALTHY_ONE_IN)
    if place == HEALTHY_ONE_IN - 1:
        return access_case(seed, kinds[healthy_so_far % len(kinds)], sites, healthy=True)
    return access_case(seed, kinds[(seed - healthy_so_far) % len(kinds)], sites)


def access_case(seed: int, kind: str, sites: int = 6, *, healthy: bool = False) -> AccessCase:
    """With `healthy`, the kind's ticket but not its fault. It is at one of the first four sites."""
    if kind not in FAULTS:
        raise ValueError(f"There is no fault {kind!r}. There are: {', '.join(FAULTS)}.")
    fault, rng, network = FAULTS[kind], Random(f"incident:{seed}"), generate(seed, sites)
    if fault.place == "cisco" and not any(map(fault.fits, network[:4])):
        _make_cisco(network[0])
    site = rng.choice([each for each in network[:4] if fault.fits(each)])
    outcome = fault.inject(deepcopy(site) if healthy else site, rng)
    ticket = rng.choice(outcome.wordings).format(site=site.name, subscriber=outcome.subscriber)
    if healthy:
        return AccessCase(kind, ticket, network, site)
    return AccessCase(kind, ticket, network, site, outcome.causes, outcome.culprits, outcome.others)


def _make_cisco(site: AccessSite) -> None:
    main, *others = site.switches
    main.maker = "cisco"
    for switch in others:
        switch.port_to(main).peer_port = main.port_name(main.port_to(switch).number)
