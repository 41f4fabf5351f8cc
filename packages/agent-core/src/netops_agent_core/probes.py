"""The bounds on a run's probes: whether any is sent, how many packets, and to how many targets."""

import math
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from pydantic import PositiveInt, TypeAdapter, ValidationError

from netops_types.capabilities import CONNECT, FETCH, PING, RESOLVE, TRACEROUTE
from netops_types.tools import ToolSpec

MAX_PACKETS = 5000
MAX_TARGETS = 30
PROBES_OFF = "probes are off (probes.enabled)"

# What a device may send for one probe, at worst.
_LOOKUP = 12  # three resolvers, two tries and two types
_PACKETS = {
    PING.name: 1,
    TRACEROUTE.name: 90,  # three tries at each of 30 hops
    RESOLVE.name: _LOOKUP,
    CONNECT.name: 6,  # the handshake, its retries and the close
    FETCH.name: 200,  # most of them acknowledge the page
}
# For a tool that does not say how many it sends by default: the most that a bundled one takes.
_LARGEST_COUNT = {PING.name: 300, CONNECT.name: 20}
_FRAGMENT_BYTES = 1280
_DESTINATIONS = ("target", "name", "resolver", "address")


class BadProbeError(ValueError):
    """Its arguments do not say what would be sent."""


def destinations(arguments: Mapping[str, Any]) -> dict[str, str]:
    """Each name and address that a probe goes to or carries, by its argument. Raises BadProbeError."""
    given = {key: arguments[key] for key in _DESTINATIONS if arguments.get(key) is not None}
    if not (given.keys() & {"target", "name"} and all(isinstance(each, str) for each in given.values())):
        raise BadProbeError("a probe takes one name or address as its target")
    return {key: one_spelling(value) for key, value in given.items()}


def one_spelling(host: str) -> str:
    with suppress(ValueError):
        return str(ip_address(host.strip()))
    return host.strip().lower().removesuffix(".")


class ProbeBudget:
    """One serves a run, its playbooks and its model together."""

    def __init__(self) -> None:
        self._packets = 0
        self._targets: set[str] = set()

    def spend(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> str | None:
        """Why the probe does not fit, in which case nothing is spent. Raises BadProbeError."""
        targets = self._targets | set(destinations(arguments).values())
        packets = self._packets + packets_of(tool, arguments)
        if packets > MAX_PACKETS:
            return f"a run may send only {MAX_PACKETS:,} packets"
        if len(targets) > MAX_TARGETS:
            return f"a run may probe only {MAX_TARGETS} targets"
        self._packets, self._targets = packets, targets
        return None


def packets_of(tool: ToolSpec, arguments: Mapping[str, Any]) -> int:
    kind = tool.capability or ""
    count = _number("count", tool, arguments) or _LARGEST_COUNT.get(kind, 1)
    size = _number("size", tool, arguments) or 1
    fragments = 1 if arguments.get("dont_fragment") is True else math.ceil(size / _FRAGMENT_BYTES)
    try:
        ip_address(str(arguments.get("address") or arguments.get("target")))
    except ValueError:
        return _PACKETS[kind] * count * fragments + (0 if kind == RESOLVE.name else _LOOKUP)
    return _PACKETS[kind] * count * fragments


def _number(key: str, tool: ToolSpec, arguments: Mapping[str, Any]) -> int | None:
    """As the server will read it, which takes "20" for 20."""
    declared = tool.input_schema.get("properties", {}).get(key)
    declared = declared if isinstance(declared, dict) else {}
    given = declared.get("default") if arguments.get(key) is None else arguments[key]
    try:
        number = None if given is None else TypeAdapter[int](PositiveInt).validate_python(given)
    except ValidationError:
        raise BadProbeError(f"{key} must be a whole number from 1") from None
    most = min(most, 65_535) if isinstance(most := declared.get("maximum"), int | float) else 65_535
    if number and number > most:
        raise BadProbeError(f"{key} may be {most} at most")
    return number
