"""Vendor-neutral records of plans, monitoring and clusters. The rules of `facts` hold."""

from datetime import datetime
from typing import Any, Literal

from netops_types.facts import Fact

Severity = Literal["info", "warning", "average", "high", "disaster"]


class Change(Fact):
    time: datetime | None = None
    target: str | None = None
    action: str | None = None
    by: str | None = None
    summary: str | None = None
    failed: bool | None = None
    target_type: str | None = None


class Alert(Fact):
    name: str
    device: str | None = None
    active: bool | None = None
    started: datetime | None = None
    repeats: int | None = None
    in_maintenance: bool | None = None
    severity: Severity | None = None
    acknowledged: bool | None = None
    id: str | None = None


class Trigger(Fact):
    name: str
    device: str | None = None
    state: Literal["ok", "problem", "unknown", "disabled"] = "unknown"
    severity: Severity | None = None
    expression: str | None = None
    depends_on: list[str] | None = None
    error: str | None = None


class Metric(Fact):
    device: str
    name: str
    last: float | str | None = None
    units: str | None = None
    time: datetime | None = None
    low: float | None = None
    mean: float | None = None
    high: float | None = None
    samples: int | None = None
    error: str | None = None
    id: str | None = None


PeakKind = Literal["loss", "delay", "load", "errors", "discards", "cpu", "memory", "disk", "traffic"]


class Peak(Fact):
    """The worst ten minutes of one measure in a window."""

    device: str
    kind: PeakKind
    """`loss` and `delay` are of the monitor's probes to the device. `load` is traffic against the port's speed."""
    port: str | None = None
    value: float
    unit: Literal["%", "ms", "Mbit/s"]
    since: datetime | None = None
    """When it came near to that value."""
    until: datetime | None = None
    """None if it had not fallen again when the window ended."""
    usual: float | None = None
    """A quarter of the window was at or below this."""
    name: str | None = None


class Maintenance(Fact):
    name: str
    since: datetime | None = None
    until: datetime | None = None
    recurring: bool | None = None
    """If so, it is in force only at some times between the two."""
    devices: list[str] | None = None
    groups: list[str] | None = None


class Certificate(Fact):
    name: str
    expires: datetime | None = None
    days_left: int | None = None
    ready: bool | None = None
    issued: datetime | None = None
    problem: str | None = None
    namespace: str | None = None
    hosts: list[str] | None = None


class Firmware(Fact):
    device: str
    firmware: str | None = None
    is_latest: bool | None = None
    days_behind: int | None = None
    latest: str | None = None
    upgraded: datetime | None = None
    model: str | None = None


class Subnet(Fact):
    prefix: str
    type: str | None = None
    status: str | None = None
    vlan: int | None = None
    sites: list[str] | None = None
    namespace: str | None = None
    description: str | None = None


class Address(Fact):
    address: str
    assigned_to: list[str] | None = None
    """Each as "device interface"."""
    status: str | None = None
    dns_name: str | None = None


class Circuit(Fact):
    id: str
    provider: str | None = None
    status: str | None = None
    commit_mbps: float | None = None
    type: str | None = None
    description: str | None = None
    sites: list[str] | None = None
    """At which it ends."""


class Conflict(Fact):
    kind: Literal["prefix-overlap", "duplicate-address", "duplicate-vlan"]
    subject: str
    between: list[str]
    sites: list[str] | None = None


class ClusterObject(Fact):
    """A node, workload, pod, service or volume claim."""

    name: str
    kind: str
    healthy: bool | None = None
    problem: str | None = None
    ready: int | None = None
    wanted: int | None = None
    restarts: int | None = None
    last_exit: str | None = None
    namespace: str | None = None
    workload: str | None = None
    node: str | None = None
    started: datetime | None = None
    detail: dict[str, Any] | None = None
