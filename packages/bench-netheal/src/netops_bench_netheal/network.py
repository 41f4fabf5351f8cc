"""Devices, and the two directed edges of each link."""

from dataclasses import dataclass

DEVICE_TYPES = ("router", "switch", "server", "firewall", "host")


@dataclass(slots=True)
class Node:
    type: str
    ip_address: str
    status: str = "up"


@dataclass(slots=True)
class NodeLink:
    bandwidth: float
    latency: float
    status: str = "up"


class Network:
    """Devices and edges keep the order of their making, on which seeded draws depend."""

    def __init__(self) -> None:
        self.devices: dict[str, Node] = {}
        self.edges: dict[str, dict[str, NodeLink]] = {}
        """By source, then by destination."""

    def add_device(self, name: str, type: str) -> None:
        self.devices[name], self.edges[name] = Node(type, f"192.168.1.{len(self.devices) + 1}"), {}

    def add_link(self, first: str, second: str, bandwidth: float, latency: float) -> None:
        self.edges[first][second], self.edges[second][first] = (
            NodeLink(bandwidth, latency),
            NodeLink(bandwidth, latency),
        )

    def pairs(self) -> list[tuple[str, str]]:
        """Each link twice."""
        return [(source, destination) for source, edges in self.edges.items() for destination in edges]

    def components(self) -> list[list[str]]:
        """By the wiring alone."""
        found: list[list[str]] = []
        placed = set[str]()
        for first in (name for name in self.devices if name not in placed):
            reached = [first]
            for name in reached:
                reached += [other for other in self.edges[name] if other not in reached]
            placed.update(reached)
            found.append([name for name in self.devices if name in reached])
        return found
