"""One incident on real routers. A fault counts only once a probe shows that it hurts traffic."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from random import Random

from netops_lab.frr.configuration import build
from netops_lab.frr.faults import FAULTS
from netops_lab.frr.lab import FrrLab
from netops_lab.frr.places import FaultPlace
from netops_lab.frr.topology import LabRouter, draw_topology
from netops_lab.frr.unlisted import UNLISTED
from netops_lab.rewording import Complaint, named

_TICKETS = (
    "{source} cannot reach {target}",
    "{source} can't ping {address}. It worked yesterday.",
    "Customers behind {source} report trouble getting to {target} ({address})",
    "{address} is unreachable from {source}, probably DNS?",
    "connectivity problem between {source} and {target}, pls check",
    "{target} is unreachable",
    "Monitoring lost {address}/32 ten minutes ago",
)
# Longer than the protocols' dead timers.
SETTLE_S = 4.5


@dataclass(frozen=True)
class RouterCase:
    ticket: str
    complaint: Complaint
    variables: dict[str, str]
    routers: int
    cause: str | None = None
    culprit: str | None = None
    other_end: str | None = None


@contextmanager
def router_case(
    seed: int,
    fault_name: str | None,
    while_well: Callable[[dict[str, str]], object] = lambda _: None,
    routers: int | None = None,
    kind_of_lab: type[FrrLab] = FrrLab,
) -> Iterator[RouterCase]:
    """With no fault, a healthy network and a false alarm. Raises UsageError if the lab cannot start.

    `while_well` gets the lab's variables before the fault is put in.
    """
    fault = (FAULTS | UNLISTED)[fault_name] if fault_name else None
    for attempt in count():
        rng = Random(f"{seed}:{attempt}")
        topology = draw_topology(rng, routers)
        source, target = rng.choice(
            [topology.routers[:: len(topology.routers) - 1], topology.routers[:: 1 - len(topology.routers)]]
        )
        places = (
            FaultPlace(topology, port, source, target) for router in topology.routers for port in router.ports
        )
        suitable = [place for place in places if fault is None or fault.suits(place)]
        if not suitable:
            continue
        place = rng.choice(suitable)
        port = place.port
        ticket = rng.choice(_TICKETS).format(source=source.name, target=target.name, address=target.loopback)
        ends = named(ticket, "source", source.name) | named(ticket, "target", target.name, target.loopback)
        complaint = Complaint("unreachable", ends)
        with kind_of_lab(router.name for router in topology.routers) as lab:
            build(topology, lab)
            if not holds_within(40, lambda: _loss_pct(lab, source, target) == 0):  # noqa: B023
                raise RuntimeError(f"The network of seed {seed} did not converge.")
            _add_harmless_rule(lab, rng.choice(topology.routers))
            if fault is None:
                yield RouterCase(ticket, complaint, lab.variables, len(topology.routers))
                return
            while_well(lab.variables)
            fault.inject(lab, place)
            time.sleep(SETTLE_S)
            if _loss_pct(lab, source, target):
                other_end = port.far.router.name if fault.is_of_a_link else None
                yield RouterCase(
                    ticket,
                    complaint,
                    lab.variables,
                    len(topology.routers),
                    fault.cause,
                    port.router.name,
                    other_end,
                )
                return


def _loss_pct(lab: FrrLab, source: LabRouter, target: LabRouter) -> float:
    ping = f"ping -nq -c 20 -i 0.005 -W 0.3 -M do -s 1472 -I {source.loopback} {target.loopback}"
    found = re.search(r"([\d.]+)% packet loss", lab.attempt(f"ip netns exec {source.name} {ping}")[1])
    return float(found[1]) if found else 100


def holds_within(seconds: float, condition: Callable[[], bool]) -> bool:
    """It must hold twice, since routes can still be settling after the first answer."""
    deadline, held = time.monotonic() + seconds, 0
    while held < 2 and time.monotonic() < deadline:
        held = held + 1 if condition() else 0
        time.sleep(0.4)
    return held == 2


def _add_harmless_rule(lab: FrrLab, router: LabRouter) -> None:
    chain = "add chain inet base guard { type filter hook forward priority 0; }"
    rules = "add rule inet base guard tcp dport 23 counter drop; add rule inet base guard ip saddr 203.0.113.0/24 drop"
    lab.shell(f"ip netns exec {router.name} nft 'add table inet base; {chain}; {rules}'")
