"""The arguments of the probes that a Linux device can send."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from netops_fleet.kit import device_queries
from netops_fleet.kit.queries import Ip, OfDevices
from netops_fleet.kit.targets import is_address
from netops_fleet.kit.tools import Arguments


def _name(text: str) -> str:
    if len(text) > 253 or not re.fullmatch(r"(?:\w[\w-]{0,62}\.)*\w[\w-]{0,62}\.?", text, re.ASCII):
        raise ValueError("must be a host's name alone, with no scheme, port or path")
    return text


def _name_or_address(text: str) -> str:
    return TypeAdapter[str](Ip).validate_python(text) if is_address(text) else _name(text)


Target = Annotated[str, AfterValidator(_name_or_address), Field(description="A name or an address.")]
Port = Annotated[int, Field(ge=1, le=65535)]
Dscp = Annotated[int, Field(ge=0, le=63)]


class RecordQuery(OfDevices):
    containing: str | None = None
    """Part of a name or a value."""


class PingQuery(device_queries.PingQuery):
    target: Target
    count: int = Field(default=3, ge=1, le=300)
    dscp: Dscp | None = None


class TraceQuery(device_queries.TraceQuery):
    target: Target
    protocol: Literal["icmp", "udp", "tcp"] = "udp"
    port: Port | None = None
    size: int | None = Field(default=None, ge=64, le=9216)
    """Of the whole IP packet, which is then not fragmented."""
    dscp: Dscp | None = None


class NameQuery(Arguments):
    device: str
    name: Annotated[str, AfterValidator(_name)]
    resolver: Ip | None = None
    """Without it, as the device's programs do: in its hosts file, then at its own resolvers."""
    type: Literal["A", "AAAA"] = "A"


class TcpQuery(Arguments):
    device: str
    target: Target
    port: Port
    count: int = Field(default=1, ge=1, le=20)
    source: Ip | None = None


class HttpQuery(Arguments):
    device: str
    target: Target
    port: Port | None = None
    tls: bool = False
    address: Ip | None = None
    """Connect here, and still ask for the target's name."""
