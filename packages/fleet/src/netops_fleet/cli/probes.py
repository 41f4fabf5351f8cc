"""Ping and traceroute: each platform's options, and what comes back."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from netops_fleet.cli.commands import WORD
from netops_fleet.cli.text import ADDRESS, first
from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.rows import number
from netops_types.router_facts import Hop, Probe

Vrf = Annotated[str, Field(pattern=f"^{WORD}$")]
_MARKS = {"U": "Destination unreachable", "M": "Fragmentation needed", "&": "Time to live exceeded"}


class PingQuery(queries.PingQuery):
    vrf: Vrf | None = None


class TraceQuery(queries.TraceQuery):
    vrf: Vrf | None = None
    protocol: Literal["udp"] = "udp"
    """The only one. Nor can a size, a DSCP or a port be set."""
    size: None = None
    dscp: None = None
    port: None = None


def ping_options(platform: str, query: PingQuery) -> list[str]:
    words = ["source", query.source] if query.source else []
    if query.size:  # NX-OS counts only the payload
        words += (
            ["packet-size", str(query.payload_bytes)] if platform == "nxos" else ["size", str(query.size)]
        )
    if query.dont_fragment and ":" not in query.target:
        words += ["donotfrag" if platform == "iosxr" else "df-bit"]
    if query.dscp:
        if platform == "nxos":
            raise FleetError("NX-OS's ping cannot set a DSCP.")
        words += ["type" if platform == "iosxr" else "tos", str(query.dscp << 2)]
    return words


def ping(device: str, query: PingQuery, said: str) -> Iterator[Probe]:
    if rate := re.search(r"Success rate is \d+ percent \((\d+)/(\d+)\)", said):
        received, sent = rate.groups()
        marks = first(r"^([!.UMQ&?]+)$", said) or ""
        error = next((words for mark, words in _MARKS.items() if mark in marks), None)
    else:
        sent, received = re.findall(r"(\d+) packets transmitted, (\d+) (?:packets )?received", said)[0]
        error = first(r"(?i)(no route to host|\w+ unreachable|message too long|frag\w* needed)", said)
    times = re.search(r"min/avg/max\S* = ([\d.]+)/([\d.]+)", said)
    yield query.probe(
        device,
        sent=int(sent),
        received=int(received),
        error=error,
        rtt_ms=number(times and times[2]),
        least_rtt_ms=number(times and times[1]),
    )


def together(one: Probe, other: Probe) -> Probe:
    """The times are those of the first."""
    sums = {key: getattr(one, key) + getattr(other, key) for key in ("sent", "received")}
    return one.model_copy(update=sums | {"error": one.error or other.error})


def hops(device: str, said: str) -> Iterator[Hop]:
    if not (lines := re.findall(r"^ {0,2}(\d+) +(.*)", said, re.MULTILINE)):
        raise ValueError("no hop")
    for hop, rest in lines:
        yield Hop(
            device=device,
            hop=int(hop),
            address=first(rf"({ADDRESS})", rest),
            error=first(r"(![A-Z])", rest),
            rtt_ms=number(first(r"([\d.]+) ms", rest)),
        )
