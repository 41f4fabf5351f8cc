"""Really taking a router or a link down, in a network with a ring, to see who stops answering."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from random import Random

from netops_lab.frr.cases import SETTLE_S, holds_within
from netops_lab.frr.configuration import build
from netops_lab.frr.lab import FrrLab
from netops_lab.frr.topology import LabPort, Topology, draw_topology


@dataclass
class Takedown:
    lab: FrrLab
    topology: Topology
    ports: list[LabPort]
    """One link's, or all of a router's."""
    targets: list[str]
    """As `impact` takes them."""

    def answering(self) -> dict[str, set[str]]:
        """For each router, those whose loopbacks answer its pings, itself included."""
        routers = self.topology.routers
        script = "".join(
            f"(ip netns exec {near.name} ping -nq -c 2 -i 0.01 -W 0.5 -I {near.loopback} {far.loopback} "
            f">/dev/null 2>&1 && echo {near.name} {far.name}) &\n"
            for near in routers
            for far in routers
        )
        pairs = [line.split() for line in self.lab.attempt(f"{script}wait")[1].splitlines()]
        return {router.name: {far for near, far in pairs if near == router.name} for router in routers}

    def is_well(self) -> bool:
        """A ring answers every ping before its last adjacency is up, and is no ring until then."""
        for router in self.topology.routers:
            inside = sum(not port.is_external for port in router.ports)
            heard = self.lab.show(router.name, "ospfd", "ip ospf neighbor") if inside else {}
            if json.dumps(heard).count('"converged": "Full"') < inside:
                return False
        return all(len(each) == len(self.topology.routers) for each in self.answering().values())

    def carry_out(self) -> dict[str, set[str]]:
        """Gives `answering`, once it no longer changes."""
        self.lab.shell(
            "\n".join(f"ip -n {port.router.name} link set {port.name} down" for port in self.ports)
        )
        time.sleep(SETTLE_S)
        before, after = None, self.answering()
        while before != after:
            before, after = after, self.answering()
        return after


@contextmanager
def takedown(seed: int) -> Iterator[Takedown]:
    """The network is well, until `carry_out`. Every fourth seed takes two things down."""
    for attempt in count():
        rng = Random(f"takedown:{seed}:{attempt}")
        topology = draw_topology(rng)
        every = [port for router in topology.routers for port in router.ports]
        if any(map(topology.has_a_way_round, every)):
            break
    ports, targets = list[LabPort](), list[str]()
    for router in rng.sample(topology.routers, 2 if seed % 4 == 3 else 1):
        port = rng.choice([None, rng.choice(router.ports)])
        ports += [port] if port else router.ports
        targets.append(f"{router.name}:{port.name}" if port else router.name)
    with FrrLab(router.name for router in topology.routers) as lab:
        build(topology, lab)
        planned = Takedown(lab, topology, ports, targets)
        if not holds_within(60, planned.is_well):
            raise RuntimeError(f"The network of seed {seed} did not converge.")
        yield planned
