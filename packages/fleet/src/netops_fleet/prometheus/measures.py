"""What is measured, under the usual exporters' names. Only label values that Prometheus gave enter a query."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from netops_fleet.prometheus.api import Labels, Prometheus, Steps, TimeSeries, one_of
from netops_fleet.prometheus.devices import first_of
from netops_types.ops_facts import PeakKind

# A proxy in front of Prometheus may refuse a long URL.
_INSTANCES_A_QUERY = 12
_EVERY_PORT = "ifOperStatus|ifHCInOctets|ifInOctets|node_network_receive_bytes_total"
_PORT_LABELS = ("ifName", "ifDescr", "ifIndex")


@dataclass(frozen=True)
class Selection:
    """The matchers of some targets, and perhaps of some of their ports."""

    instances: str
    step_s: int
    snmp_ports: str = 'ifIndex!=""'
    node_ports: str = 'device!="lo"'

    def of(self, metric: str, *more: str) -> str:
        ports = [self.node_ports] if metric.startswith("node_network") else []
        ports += [self.snmp_ports] if metric.startswith("if") else []
        return f"{metric}{{{','.join([self.instances, *ports, *more])}}}"

    def rate(self, *metrics: str) -> str:
        """Of the first that a port has. `irate` serves a target that is scraped less than twice in a step."""
        span = max(2 * self.step_s, 120)
        rates = (f"rate({each}[{span}s]) or irate({each}[15m])" for each in map(self.of, metrics))
        return f"({' or '.join(rates)})"

    def mean(self, metric: str, *more: str) -> str:
        each = self.of(metric, *more)
        return f"(avg_over_time({each}[{self.step_s}s]) or {each})"

    def bits(self, way: Literal["In", "Out"]) -> str:
        node = "receive" if way == "In" else "transmit"
        return f"8 * {self.rate(f'ifHC{way}Octets', f'if{way}Octets', f'node_network_{node}_bytes_total')}"

    def load(self, way: Literal["In", "Out"]) -> str:
        speed = f"1e6 * {self.of('ifHighSpeed')} or 8 * {self.of('node_network_speed_bytes')}"
        return f"100 * {self.bits(way)} / (({speed}) > 0)"

    def share(self, bad: Sequence[str], good: Sequence[str]) -> str:
        """A port that is nearly idle has no share worth telling."""
        return f"100 * {self.rate(*bad)} / ({self.rate(*bad)} + {self.rate(*good)} > 10)"

    def processor(self) -> str:
        idle = self.of("node_cpu_seconds_total", 'mode="idle"')
        node = f"100 - 100 * avg without (cpu, mode) (rate({idle}[{max(2 * self.step_s, 300)}s]))"
        return f"{node} or avg without (hrDeviceIndex) ({self.mean('hrProcessorLoad')})"

    def used(self, free: str, size: str, *more: str) -> str:
        return f"100 - 100 * {self.of(free, *more)} / ({self.of(size, *more)} > 0)"


class Measure(NamedTuple):
    title: str
    unit: Literal["bps", "%", "ms"]
    kind: PeakKind | None
    expression: Callable[[Selection], str]
    is_of_a_port: bool = False


_ERRORS = ("ifInErrors", "node_network_receive_errs_total")
_DISCARDS = ("ifOutDiscards", "node_network_transmit_drop_total")
_RECEIVED = ("ifHCInUcastPkts", "ifInUcastPkts", "node_network_receive_packets_total")
_SENT = ("ifHCOutUcastPkts", "ifOutUcastPkts", "node_network_transmit_packets_total")
_DISK = (
    "node_filesystem_avail_bytes",
    "node_filesystem_size_bytes",
    'fstype!~"tmpfs|squashfs|erofs|iso9660"',
)
_MEMORY = ("node_memory_MemAvailable_bytes", "node_memory_MemTotal_bytes")
_ROUND_TRIP = ("probe_icmp_duration_seconds", 'phase="rtt"')
MEASURES = (
    Measure("Bits received", "bps", "traffic", lambda s: s.bits("In"), True),
    Measure("Bits sent", "bps", "traffic", lambda s: s.bits("Out"), True),
    Measure("Probe loss", "%", "loss", lambda s: f"100 - 100 * {s.mean('probe_success')}"),
    # A ping that is lost reports no time at all.
    Measure("Ping time", "ms", "delay", lambda s: f"1000 * ({s.of(*_ROUND_TRIP)} > 0)"),
    Measure("CPU load", "%", "cpu", Selection.processor),
    Measure("Memory used", "%", "memory", lambda s: s.used(*_MEMORY)),
    Measure("Disk used", "%", "disk", lambda s: s.used(*_DISK)),
    Measure("Load in", "%", "load", lambda s: s.load("In"), True),
    Measure("Load out", "%", "load", lambda s: s.load("Out"), True),
    Measure("Errors in", "%", "errors", lambda s: s.share(_ERRORS, _RECEIVED), True),
    Measure("Discards out", "%", "discards", lambda s: s.share(_DISCARDS, _SENT), True),
    Measure("Link up", "%", None, lambda s: f"100 * ({s.of('ifOperStatus')} == bool 1)", True),
)


class Measured(NamedTuple):
    measure: Measure
    series: TimeSeries

    @property
    def port(self) -> str | None:
        return port_of(self.series.labels) if self.measure.is_of_a_port else None

    @property
    def name(self) -> str:
        if self.port:
            return f"Interface {self.port}: {self.measure.title}"
        # One device may have several probes, and several disks.
        which = first_of(self.series.labels, ("mountpoint", "module", "job"))
        return f"{self.measure.title} ({which})" if which else self.measure.title


def port_of(labels: Labels) -> str | None:
    return first_of(labels, (*_PORT_LABELS, "device"))


async def measure(
    prometheus: Prometheus, instances: list[str], steps: Steps, highest: int, containing: str | None = None
) -> tuple[list[Measured], bool]:
    """The series that rose highest of each measure, and whether any measure had more."""
    wanted = (containing or "").casefold()

    async def of(batch: list[str]) -> list[list[Measured]]:
        every = Selection(one_of("instance", batch), steps.seconds)
        named = await _ports_called(prometheus, every, wanted, steps) if wanted else None
        asked = [
            (each, every if wanted in each.title.casefold() else each.is_of_a_port and named)
            for each in MEASURES
        ]
        return await asyncio.gather(*(read(each, selection) for each, selection in asked if selection))

    async def read(each: Measure, selection: Selection) -> list[Measured]:
        # A subquery's steps fall on round times, so it needs one more to see the newest samples.
        expression, end = each.expression(selection), steps.end + steps.seconds
        span = end - steps.start + steps.seconds
        top = f"topk({highest}, max_over_time(({expression})[{span}s:{steps.seconds}s] @ {end}))"
        return [
            Measured(each, series) for series in await prometheus.history(f"({expression}) and {top}", steps)
        ]

    batches = (instances[at : at + _INSTANCES_A_QUERY] for at in range(0, len(instances), _INSTANCES_A_QUERY))
    lists = [found for batch in await asyncio.gather(*map(of, batches)) for found in batch]
    found = [
        each
        for some in lists
        for each in some
        if wanted in each.measure.title.casefold() or wanted in (each.port or "").casefold()
    ]
    found.sort(key=lambda each: ((each.port or "").casefold() != wanted, MEASURES.index(each.measure)))
    return found, any(len(some) >= highest for some in lists)


async def _ports_called(
    prometheus: Prometheus, every: Selection, text: str, steps: Steps
) -> Selection | None:
    """A port of that very name, if there is one: ether1 does not mean ether10."""
    ports = await prometheus.labels(
        f'{{__name__=~"{_EVERY_PORT}",{every.instances}}}', steps.start, steps.end
    )
    alike = [labels for labels in ports if text in (port_of(labels) or "").casefold()]
    found = [labels for labels in alike if text == (port_of(labels) or "").casefold()] or alike
    if not found:
        return None
    snmp, node = (one_of(key, (labels.get(key, "") for labels in found)) for key in ("ifIndex", "device"))
    return Selection(every.instances, every.step_s, snmp, node)
