"""Vendor-neutral records of what runs on a device, and of probes from it. The rules of `facts` hold."""

from typing import Literal

from netops_types.facts import Fact

SensorKind = Literal[
    "cpu", "memory", "disk", "table", "temperature", "voltage", "light", "charge", "runtime", "power", "signal",
    "snr", "noise", "capacity", "state",
]  # fmt: skip


ON_BATTERY = "on battery"
"""The name of the `state` that is critical while the mains are off."""


class Sensor(Fact):
    """A gauge. A `table` is any that can fill, such as that of connections or of neighbours."""

    device: str
    kind: SensorKind
    name: str
    value: float | None = None
    unit: str | None = None
    limit: float | None = None
    """In the same unit: the device's own. A percentage needs none."""
    state: Literal["ok", "warning", "critical"] | None = None
    busiest: str | None = None
    """What uses most of it, such as a process."""
    site: str | None = None


class Socket(Fact):
    """One that listens."""

    device: str
    protocol: Literal["tcp", "udp"]
    port: int
    address: str
    """`0.0.0.0`, `::` or `*` for every address."""
    program: str | None = None
    waiting: int | None = None
    """TCP connections that the program has not accepted yet, of `backlog` at most."""
    backlog: int | None = None


class NameRecord(Fact):
    """A name as a device's own files have it: its hosts file, a DNS server's zone, or a web server's `site`."""

    device: str
    name: str
    type: str
    value: str
    program: str | None = None
    """The DNS server that gives it out. None for what only the device itself reads."""
    file: str | None = None


class KernelSetting(Fact):
    """A sysctl that can drop or misdirect packets."""

    device: str
    name: str
    value: str


class PacketCount(Fact):
    """Since the device started: what a port `received` or `sent`, or what its kernel threw away."""

    device: str
    port: str | None = None
    name: str
    packets: int
    reason: str | None = None
    """Why they were thrown away, if they were."""
    out_of: int | None = None
    """How many of their kind came, where a healthy device throws away next to none."""


class ProtocolPort(Fact):
    """A routing protocol on one port, with the settings that both ends of a link must share."""

    device: str
    port: str
    protocol: Literal["isis", "ospf6"]
    neighbors: int | None = None
    """Adjacencies that are up."""
    passive: bool | None = None
    drained: bool | None = None
    """Its router tells the others to send no transit through it."""
    settings: dict[str, str]


class NameProbe(Fact):
    device: str
    name: str
    result: Literal[
        "answer", "no_such_name", "no_data", "refused", "server_failure", "timeout", "unreachable"
    ]
    addresses: list[str] | None = None
    resolver: str | None = None
    """None if the device looked it up as its programs do: in its hosts file, then at its own resolvers."""
    type: Literal["A", "AAAA"] | None = None
    truncated: bool | None = None
    """The answer is too long for UDP, so a client asks again over TCP."""
    ms: float | None = None


class TcpProbe(Fact):
    """Each attempt has a source port of its own, so that equal paths share them."""

    device: str
    target: str
    port: int
    connected: int
    attempts: int
    error: Literal["refused", "timeout", "unreachable"] | None = None
    """Of the attempts that failed, the commonest."""
    source: str | None = None
    ms: float | None = None
    address: str | None = None
    """Of a target that is a name."""


class HttpProbe(Fact):
    """`GET /`. Each time is that of its own phase."""

    device: str
    target: str
    port: int
    status: int | None = None
    failed_at: Literal["name", "connect", "tls", "first_byte", "transfer"] | None = None
    error: str | None = None
    address: str | None = None
    name_ms: float | None = None
    connect_ms: float | None = None
    tls_ms: float | None = None
    first_byte_ms: float | None = None
    transfer_ms: float | None = None
    bytes: int | None = None
    redirect: str | None = None
    """The scheme, host and port that it points to, and `/` if it names no other page. A path may hold a secret."""
