"""Vendor-neutral records, as fleet tools return them. Unknown is None, never healthy.

A quote runs from a record's first field to the last one cited, so the telling fields come first.
"""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

DeviceKind = Literal["gateway", "switch", "access_point", "router", "host", "radio", "olt", "power", "other"]
DeviceState = Literal["online", "disconnected", "busy", "unadopted", "disabled", "unknown"]
EventKind = Literal["lost_contact", "connected", "restarted", "change", "client", "other"]
Severity = Literal["critical", "error", "warning", "info"]


class Fact(BaseModel, defer_build=True):
    """A run reads few of these kinds, so each builds its validator when it is first used."""


class Site(Fact):
    name: str
    id: str
    kind: Literal["site"] = "site"
    """Tells the redactor that the name is no person's."""
    status: str | None = None
    detail: dict[str, Any] | None = None


class Health(Fact):
    """A system's own verdict on one part of a site."""

    part: str
    """`internet`, `wan`, `lan`, `wlan`, or the vendor's word."""
    status: Literal["ok", "warning", "error"] | None = None
    device: str | None = None
    clients: int | None = None
    latency_ms: float | None = None
    detail: dict[str, Any] | None = None


class Device(Fact):
    name: str
    state: DeviceState = "unknown"
    """As its controller sees it. A `disconnected` device may still be forwarding."""
    last_seen: datetime | None = None
    behind_disconnected: int | None = None
    """How many devices below it, at any depth, are disconnected."""
    behind_online: int | None = None
    cut_off_by: str | None = None
    """The device furthest upstream that is out with everything below it."""
    kind: DeviceKind = "other"
    status: str | None = None
    """What a source of truth intends for it: Active, Planned."""
    upstream: list[str] | None = None
    """The devices between it and the top of the site, nearest first."""
    upstream_port: int | str | None = None
    """The port of the nearest of those."""
    site: str | None = None
    mac: str | None = None
    ip: str | None = None
    model: str | None = None
    serial: str | None = None
    firmware: str | None = None
    clients: int | None = None
    reports_to: str | None = None
    """The host and port at which it calls its controller."""
    meshed: bool | None = None
    """Its uplink is wireless."""
    match: Literal["exact", "partial"] | None = None
    """In a search, how surely the text names this device."""
    detail: dict[str, Any] | None = None


class Port(Fact):
    device: str
    port: int | str
    up: bool | None = None
    enabled: bool | None = None
    rx_bytes_per_s: int | None = None
    poe_on: bool | None = None
    """Whether the port is set to give power; None where it cannot."""
    poe_watts: float | None = None
    speed_mbps: int | None = None
    full_duplex: bool | None = None
    errors: int | None = None
    """Since the counters were last reset; so is `packets`."""
    packets: int | None = None
    peer: str | None = None
    label: str | None = None
    mtu: int | None = None
    clamps_mss: bool | None = None
    """Of a port with a small MTU: whether it makes TCP fit by itself, without a firewall rule."""
    addresses: list[str] | None = None
    vlans: list[int] | None = None
    rx_dbm: float | None = None
    """Light received; -40 stands for none."""
    tx_dbm: float | None = None
    mac: str | None = None
    changed: datetime | None = None
    """When it last went up or down."""
    flaps: int | None = None
    """How often it has lost its link, since the device started."""
    drops: int | None = None
    leased: list[str] | None = None
    """Those of `addresses` that DHCP or a router advertisement gave it."""
    bridge: str | None = None
    """The one of which it is a port."""
    blocked: str | None = None
    """Why its bridge does not forward freely on it: its spanning tree state, `isolated`, `locked` or `err-disabled`."""
    untagged_vlan: int | None = None
    vrf: str | None = None
    detail: dict[str, Any] | None = None


class Link(Fact):
    """The cable from a device to the one above it, or from a gateway to its provider."""

    device: str
    up: bool | None = None
    speed_mbps: int | None = None
    capable_mbps: int | None = None
    """What the slower of the two ends can do."""
    full_duplex: bool | None = None
    errors: int | None = None
    """At the worse end, since its counters were last reset."""
    error_pct: float | None = None
    upstream: list[str] | None = None
    upstream_port: int | str | None = None
    upstream_speed_mbps: int | None = None
    """The speed that the other end reports; likewise `upstream_full_duplex`."""
    upstream_full_duplex: bool | None = None
    to_provider: bool | None = None
    clients: int | None = None
    """Wireless clients whose traffic crosses it."""
    site: str | None = None


class Radio(Fact):
    device: str
    band: str | None = None
    channel: int | None = None
    airtime_pct: int | None = None
    own_airtime_pct: int | None = None
    """The part of `airtime_pct` that is this radio's own traffic."""
    retry_pct: float | None = None
    """None when too few packets were sent to tell."""
    clients: int | None = None
    weak_clients: int | None = None
    """Clients below WEAK_SIGNAL_DBM."""
    median_signal_dbm: int | None = None
    upstream: list[str] | None = None
    site: str | None = None


class Client(Fact):
    name: str
    signal_dbm: int | None = None
    device: str | None = None
    """The access point or switch that it is attached to."""
    wired: bool | None = None
    mac: str | None = None
    ip: str | None = None
    ssid: str | None = None
    channel: int | None = None
    vlan: int | None = None
    site: str | None = None
    detail: dict[str, Any] | None = None


class ConfiguredNetwork(Fact):
    name: str
    kind: Literal["wired", "wireless"]
    enabled: bool | None = None
    vlan: int | None = None
    subnet: str | None = None
    security: str | None = None
    secret: str | None = None
    """Its key. Only the mask leaves the server."""
    devices: list[str] | None = None
    """The first of the access points that have it in this form."""
    detail: dict[str, Any] | None = None


class Event(Fact):
    time: datetime | None = None
    kind: EventKind = "other"
    device: str | None = None
    repeats: int | None = None
    """How often it happened in the window, if more than once. `time` is the last."""
    flapping: bool | None = None
    """The system's own word that the device was lost again and again, in place of each loss."""
    message: str = ""
    code: str | None = None
    severity: Severity | None = None
    """The device's own."""
    first: datetime | None = None
    """The first of its `repeats`."""
    earlier: int | None = None
    """How many lines like it the log holds from before the window."""
    port: int | str | None = None
    site: str | None = None


class PolicyRule(Fact):
    """A rule that can send a packet past a router's main table."""

    device: str
    rule: str
    """In the router's own words."""
    priority: int
    source: str | None = None
    """A prefix; None for any. Likewise `destination`."""
    destination: str | None = None
    arrives_on: str | None = None
    table: str | None = None
    """None for a rule that drops."""
    has_other_terms: bool | None = None
    """It also tests or does what these fields cannot say, such as a mark."""


Record = TypeVar("Record", bound=BaseModel)


class Listing(Fact, Generic[Record]):
    """A tool's answer: the records that matter most, and how many there are in all."""

    site: str | None = None
    total: int
    counts: dict[str, int] | None = None
    omitted: int = 0
    as_of: datetime | None = None
    """The newest report from any device: "now" by the system's own clock."""
    note: str | None = None
    gaps: list[str] | None = None
    """What could not be read, and why. The records that would have come from there are missing."""
    no_answer: list[str] | None = None
    """Every device that was asked, and could not be read."""
    not_asked: list[str] | None = None
    """Every device that there was no time to ask, or to wait for. Nothing is known of these."""
    policy_rules: list[PolicyRule] | None = None
    """With routes: the rules that choose among their tables."""
    items: list[Record] = Field(default_factory=list)
