"""What the probes have shown of each device and link.

The observation's matrix cannot say: it marks any two devices that were pinged, and a dead link that was only listed.
"""

from itertools import pairwise
from typing import Any, Literal

from netops_bench_netheal.network import Network
from netops_bench_netheal.tools import Result

Status = Literal["up", "down", "untested"]


class NetworkMap:
    def __init__(self, network: Network, *, strict: bool) -> None:
        self._network, self._strict = network, strict
        self.devices: dict[str, Status] = {}
        """In the order of discovery."""
        self._links = set[frozenset[str]]()
        self._ways: dict[tuple[str, str], Status] = {}
        """From one device to another, whether or not a link is known to join them."""

    def learn(self, result: Result, source: str, destination: str | None) -> None:
        data = result["data"]
        match result["tool_name"]:
            case "scan_network":
                self._learn_scan(data["discovered_devices"])
            case "discover_neighbors":
                for neighbour in data["neighbors"]:
                    self._link(source, neighbour)
            case "check_status":
                self.devices[source] = data["status"]
            case _ if list(data) == ["error"]:  # "Device NAME is down"
                self.devices[data["error"].split()[1]] = "down"
            case "check_interfaces":
                self.devices[source] = "up"
                for each in data["interfaces"]:
                    self._link(source, each["destination"])
                    self._ways[source, each["destination"]] = each["status"]
            case _:
                assert destination
                self._learn_route(data, source, destination)

    def _learn_scan(self, names: list[str]) -> None:
        for name in names:
            self.devices.setdefault(name, "untested")
        for near in names:
            for far, edge in self._network.edges[near].items():
                if far in names and (self._strict or edge.status == "up"):  # as in the observation
                    self._link(near, far)

    def _learn_route(self, data: dict[str, Any], source: str, destination: str) -> None:
        """A ping says nothing of the links that it crossed, but with no route no direct link works either."""
        self.devices[source] = "up"
        if "error" in data:
            self._ways[source, destination] = "down"
            return
        self.devices[destination] = "up"
        for near, far in pairwise(data.get("path", ())):
            self._link(near, far)
            self.devices[far] = self._ways[near, far] = "up"

    def _link(self, near: str, far: str) -> None:
        self._links.add(frozenset((near, far)))
        for name in (near, far):
            self.devices.setdefault(name, "untested")

    def ways(self) -> dict[tuple[str, str], Status]:
        """Both directions of each known link, since a misconfiguration blocks only one."""
        return {
            (near, far): self._status(near, far)
            for near in self.devices
            for far in self.devices
            if frozenset((near, far)) in self._links
        }

    def _status(self, near: str, far: str) -> Status:
        """A port stays up when the device behind it dies, so the port alone proves nothing."""
        seen = {self._ways.get((near, far), "untested"), self.devices[near], self.devices[far]}
        return "down" if "down" in seen else "up" if seen == {"up"} else "untested"
