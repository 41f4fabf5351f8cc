"""Saved episodes, in the benchmark's format 2.0.0."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, field_serializer, model_validator

from netops_bench_netheal.faults import Fault, FaultType
from netops_bench_netheal.network import Network, Node, NodeLink
from netops_formats.files import read_json, read_text
from netops_types import UsageError

MAX_FILE_BYTES = 256 * 2**20
Name = Annotated[str, Field(pattern=r"^[\w.:]+(?:-[\w.:]+)*$", max_length=64)]
Status = Literal["up", "down"]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


def _plain(value: object) -> object:
    """ "DeviceType.ROUTER" is "router"."""
    return value.rpartition(".")[2].lower() if isinstance(value, str) else value


class SavedDevice(BaseModel):
    id: Name
    type: Annotated[Literal["router", "switch", "server", "firewall", "host"], BeforeValidator(_plain)]
    ip_address: str = Field(max_length=64)
    status: Status = "up"

    @field_serializer("type")
    def _as_upstream_writes_it(self, type: str) -> str:
        return f"DeviceType.{type.upper()}"


class SavedEdge(BaseModel):
    source: str
    target: str
    bandwidth: Amount
    latency: Amount
    status: Status = "up"


class SavedNetwork(BaseModel):
    nodes: list[SavedDevice] = Field(min_length=2, max_length=100)
    edges: list[SavedEdge] = Field(max_length=10_000)


class SavedFault(BaseModel):
    type: Annotated[FaultType, BeforeValidator(_plain)]
    location: str
    details: dict[str, Any] = {}


class EpisodeSnapshot(BaseModel):
    version: Literal["2.0.0", "1.0.0"] = "2.0.0"
    snapshot_id: str | None = None
    seed: int | None = None
    network: SavedNetwork
    fault: SavedFault
    expected_solution: dict[str, str] = {}
    user_hint: str | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        names, fault = (
            {node.id for node in self.network.nodes},
            Fault(self.fault.type, self.fault.location),
        )
        if len(names) < len(self.network.nodes):
            raise ValueError("two devices have one id")
        ends = {end for edge in self.network.edges for end in (edge.source, edge.target)}
        if unknown := (ends | fault.devices) - names:
            raise ValueError(f"there is no device {min(unknown)!r:.80}")
        if len(fault.devices) != 1 + fault.type.is_on_a_link:
            raise ValueError(f"a {fault.type} is at {'A->B' if fault.type.is_on_a_link else 'one device'}")
        if not self._shows_its_fault():
            raise ValueError(f"the network shows no {fault.type} at {fault.location}")
        return self

    def _shows_its_fault(self) -> bool:
        network, fault = self.restored()
        near, _, far = (part.strip() for part in fault.location.partition("->"))
        if fault.type is FaultType.DEVICE_FAILURE:
            return network.devices[near].status == "down"
        edges = [edge for name, edge in network.edges[near].items() if far in ("", name)]
        return any(edge.status == "down" or fault.type is FaultType.PERFORMANCE_DEGRADATION for edge in edges)

    @classmethod
    def of(cls, network: Network, fault: Fault, seed: int | None, hint: str | None) -> Self:
        nodes = [
            {"id": name, "type": each.type, "ip_address": each.ip_address, "status": each.status}
            for name, each in network.devices.items()
        ]
        edges = [
            {
                "source": near,
                "target": far,
                "bandwidth": edge.bandwidth,
                "latency": edge.latency,
                "status": edge.status,
            }
            for near, own in network.edges.items()
            for far, edge in own.items()
        ]
        return cls.model_validate(
            {
                "snapshot_id": fingerprint(network, fault)[:16],
                "seed": seed,
                "network": {"nodes": nodes, "edges": edges},
                "fault": fault.as_dict() | {"details": fault.details},
                "expected_solution": {"fault_type": fault.type.value, "location": fault.location},
                "user_hint": hint,
            }
        )

    def restored(self) -> tuple[Network, Fault]:
        """Each direction keeps its own state. A link that is listed one way only is the same both ways."""
        network, fault = (
            Network(),
            Fault(self.fault.type, self.fault.location, dict(self.fault.details)),
        )
        for node in self.network.nodes:
            network.devices[node.id], network.edges[node.id] = (
                Node(node.type, node.ip_address, node.status),
                {},
            )
        for edge in self.network.edges:
            network.edges[edge.source][edge.target] = NodeLink(edge.bandwidth, edge.latency, edge.status)
        is_one_way = fault.type is FaultType.MISCONFIGURATION
        for edge in self.network.edges:
            back = NodeLink(edge.bandwidth, edge.latency, "up" if is_one_way else edge.status)
            network.edges[edge.target].setdefault(edge.source, back)
        blocked = network.edges.get(fault.location, {}).get(str(fault.details.get("blocked_destination")))
        if is_one_way and blocked:
            blocked.status = "down"
        return network, fault


def fingerprint(network: Network, fault: Fault) -> str:
    nodes = [
        {"id": name, "type": each.type, "status": each.status, "ip": each.ip_address}
        for name, each in sorted(network.devices.items())
    ]
    edges = [
        {"source": near, "dest": far, "status": edge.status}
        | {"bandwidth": round(edge.bandwidth, 6), "latency": round(edge.latency, 6)}
        for near, own in sorted(network.edges.items())
        for far, edge in sorted(own.items())
    ]
    whole = {"nodes": nodes, "edges": edges, "ground_truth": fault.as_dict()}
    return hashlib.sha256(json.dumps(whole, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def read_snapshots(path: Path) -> list[EpisodeSnapshot]:
    """From a .json or .jsonl file, or a folder. Raises UsageError."""
    try:
        found = [each for file in _files(path) for each in _read(file)]
    except OSError as error:
        raise UsageError(f"{error.filename}: {error.strerror}.") from None
    if not found:
        raise UsageError(f"{path} holds no snapshot.")
    return found


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (manifest := path / "manifest.json").is_file():
        try:
            return [path / f"{Path(id).name}.json" for id in read_json(manifest, MAX_FILE_BYTES)["snapshots"]]
        except (ValueError, LookupError, TypeError):
            raise UsageError(f'{manifest}: is not {{"snapshots": [ID, ...]}}.') from None
    return [path / "episodes.jsonl"] if (path / "episodes.jsonl").exists() else sorted(path.glob("*.json"))


def _read(file: Path) -> list[EpisodeSnapshot]:
    if not file.is_file():  # a request may name a pipe, which would hold its thread for ever
        raise UsageError(f"{file}: is no file.")
    text, is_lines, found = read_text(file, MAX_FILE_BYTES), file.suffix.lower() == ".jsonl", []
    for number, part in enumerate(text.split("\n") if is_lines else [text], 1):
        try:
            found += [EpisodeSnapshot.model_validate_json(part)] if part.strip() else []
        except ValidationError as error:
            first = error.errors()[0]
            place = [f"{file}:{number}" if is_lines else str(file), ".".join(map(str, first["loc"]))]
            raise UsageError(f"{': '.join(filter(None, place))}: {first['msg']}.") from None
    return found
