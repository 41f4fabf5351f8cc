"""What filters, NAT and policy routing do to a packet, of which only some things may be known."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from netops_routing.addresses import Prefix, Span, address_text, prefix_of
from netops_routing.model.router import Stage, Vrf
from netops_routing.model.rules import Criterion, Effect, RuleSet, RuleTerm, Steering, Steps, holds
from netops_routing.model.settings import Source
from netops_routing.model.wellknown import PROTOCOLS
from netops_routing.routes import Caveat, Refusal

_DEEPEST_CALL = 16
# Where systems pick a client's port.
_CLIENT_PORTS = (32768, 65535)
_WITH_PORTS = {6, 17, 132}


class SamplePacket(NamedTuple):
    """The first packet of a connection, or with `is_reply` the answer to it. None is for what was not given."""

    destination: Prefix
    source: int | None = None
    protocol: int | None = None
    port: int | None = None
    """The server's."""
    is_reply: bool = False
    steering: Steering | None = None
    marks: frozenset[tuple[str, str]] = frozenset()
    """What this router has noted on it, each by its kind."""

    def __str__(self) -> str:
        protocol = next(
            (name for name, number in PROTOCOLS.items() if number == self.protocol), self.protocol
        )
        goal = self.destination if self.destination.free_bits else address_text(self.destination.start)
        parts = [protocol, self.source is not None and f"from {address_text(self.source)}", f"to {goal}"]
        return " ".join(map(str, filter(None, [*parts, self.port is not None and f"port {self.port}"])))


class Passage(NamedTuple):
    probe: SamplePacket
    dropped: Refusal | None = None
    rewrites: tuple[Refusal, ...] = ()
    """What was done to it, and by which line."""
    caveats: tuple[Caveat, ...] = ()


_Ends = dict[tuple[str, SamplePacket], Source | None]
"""Each way in which some rules may end, with the line that decided it. "on" is by reaching their end."""


def cross(
    vrf: Vrf, stages: Iterable[Stage], probe: SamplePacket, came_by: str | None, leaves_by: str | None
) -> Passage:
    """Where the result depends on what is not known, the packet goes on, and a caveat says so."""
    config, rewrites, caveats = vrf.config, list[Refusal](), list[Caveat]()
    for stage in stages:
        port = came_by if stage in ("arrive", "local") else leaves_by
        for hook in config.hooks:
            if hook.stage != stage or hook.port not in (None, port):
                continue
            if hook.family not in (None, probe.destination.family):
                continue
            run, title = _FilterRun(vrf, came_by, leaves_by), hook.rules.title
            title += f" on {hook.port}" if hook.port else ""
            passed, drops = run.through(hook.rules, probe)
            if not passed:
                return Passage(probe, Refusal(f"its {title} drops it", drops[-1]), tuple(rewrites))
            after = probe if probe in passed and len(passed) > 1 else next(reversed(passed))
            others = [source for each, source in passed.items() if _way(each) != _way(after)]
            if drops or others:
                needs = " and ".join(run.lacked) or "the packet"
                text = f"its {title} may {'drop' if drops else 'redirect'} it, depending on {needs}"
                caveats.append(Caveat(config.name, text, [*drops, *others][0]))
            if after[:4] != probe[:4]:
                rewrites.append(Refusal(f"its {title} makes it {after}", passed[after]))
            probe = after
    return Passage(probe, None, tuple(rewrites), tuple(caveats))


def _way(probe: SamplePacket) -> object:
    return probe.destination, probe.source, probe.port, probe.steering


class _FilterRun:
    def __init__(self, vrf: Vrf, came_by: str | None, leaves_by: str | None) -> None:
        self._vrf, self._ports = vrf, {"in port": came_by, "out port": leaves_by}
        self.lacked: dict[str, None] = {}
        """What it would have had to know."""

    def through(
        self, rules: RuleSet, probe: SamplePacket
    ) -> tuple[dict[SamplePacket, Source | None], list[Source | None]]:
        """What may come out, and the lines that may drop it."""
        passed, drops = dict[SamplePacket, Source | None](), list[Source | None]()
        for (end, each), source in self._run(rules.steps, probe, 0).items():
            if end == "accept" or (end != "reject" and rules.permits):
                passed[each] = source or rules.source
            else:
                drops.append(source if end == "reject" else rules.source)
        return passed, drops

    def _run(self, steps: Steps, probe: SamplePacket, depth: int) -> _Ends:
        ends: _Ends = {}
        live: dict[SamplePacket, Source | None] = {probe: None}
        for step in steps:
            before, live = live, {}
            for each, changed_at in before.items():
                for (end, after), source in self._step(step, each, depth).items():
                    if end == "on":
                        live[after] = source or changed_at
                    else:
                        ends[end, after] = changed_at or source if end == "accept" else source
            if not live:
                break
        return ends | {("on", each): source for each, source in live.items()}

    def _step(self, step: RuleTerm | Effect, probe: SamplePacket, depth: int) -> _Ends:
        if isinstance(step, RuleTerm):
            lacked = dict(self.lacked)
            is_met = holds(step.when, lambda each: self._test(each, probe))
            self.lacked = self.lacked if is_met is None else lacked
            then = self._run(step.then, probe, depth) if is_met is not False else {}
            return then if is_met else then | self._run(step.otherwise, probe, depth)
        kind, value, source = step
        if kind in ("accept", "reject", "return"):
            return {(kind, probe): source}
        if kind == "unknown":
            self.lacked[f"'{value.text}'"] = None
            return {("reject", probe): source, ("on", probe): None}
        if kind != "call":
            return {("on", self._changed(kind, value, probe)): source}
        called = self._vrf.config.chains.get(value) if depth < _DEEPEST_CALL else None
        ends = self._run(called.steps if called else (), probe, depth + 1)
        return {("on" if end == "return" else end, each): at for (end, each), at in ends.items()}

    def _changed(self, kind: str, value: Any, probe: SamplePacket) -> SamplePacket:
        if kind == "steer":
            return probe._replace(steering=value)
        if kind == "mark":
            return probe._replace(
                marks=frozenset(each for each in probe.marks if each[0] != value[0]) | {value}
            )
        target, port = value
        old = probe.destination.start if kind == "dnat" else probe.source
        if old is None:
            return probe
        new = self._address(target, old, kind, probe.destination.family)
        if kind == "snat":
            return probe._replace(source=new)
        destination = probe.destination if new in (None, old) else prefix_of(new or 0)
        marks = probe.marks | {("nat", "dstnat")}
        return probe._replace(destination=destination, port=port or probe.port, marks=marks)

    def _address(self, target: int | str | Prefix | None, old: int, kind: str, family: int) -> int | None:
        """`target` is an address, a prefix to map into, a port, or "" for the port that the packet crosses."""
        if isinstance(target, Prefix):
            return target.start + old % (target.end - target.start)
        if not isinstance(target, str):
            return old if target is None else target
        name = target or self._ports["in port" if kind == "dnat" else "out port"]
        port = self._vrf.config.ports.get(name or "")
        address = port and self._vrf.address_on(port, family)
        return address.ip if address else None

    def _test(self, condition: Criterion, probe: SamplePacket) -> bool | None:
        kind, value = condition
        if (found := self._judged(kind, value, probe)) is None:
            self.lacked[f"'{value.text}'" if kind == "unknown" else f"its {kind.removeprefix('ip ')}"] = None
        return found

    def _judged(self, kind: str, value: Any, probe: SamplePacket) -> bool | None:
        match kind:
            case "source":
                return None if probe.source is None else _within(prefix_of(probe.source), value)
            case "destination":
                return _within(probe.destination, value)
            case "family":
                return bool(probe.destination.family == value)
            case "ip protocol":
                return None if probe.protocol is None else probe.protocol in value
            case "source port" | "destination port":
                if probe.protocol not in _WITH_PORTS:
                    return None if probe.protocol is None else False
                if (kind == "source port") != probe.is_reply:
                    return _in_ranges(_CLIENT_PORTS, value)
                return None if probe.port is None else _in_ranges((probe.port, probe.port), value)
            case "in port" | "out port" | "port":
                return self._ports.get(kind, self._ports["out port"]) in value
            case "reply":
                return probe.is_reply
            case "mark":
                return value in probe.marks
            case "to itself":
                return bool(self._vrf.port_with(probe.destination.start))
        return None


def _within(prefix: Prefix, spans: Sequence[Span]) -> bool | None:
    free = prefix.end - prefix.start - 1
    touched = [wild for start, wild in spans if (prefix.start ^ start) & ~wild & ~free == 0]
    return any(free & ~wild == 0 for wild in touched) or (None if touched else False)


def _in_ranges(ports: tuple[int, int], ranges: Sequence[tuple[int, int]]) -> bool | None:
    touched = [(low, high) for low, high in ranges if low <= ports[1] and ports[0] <= high]
    return any(low <= ports[0] and ports[1] <= high for low, high in touched) or (None if touched else False)


def drop_on_arrival(vrf: Vrf, port: str | None, probe: SamplePacket) -> Refusal | None:
    """Of a packet for the router itself."""
    return cross(vrf, ("arrive", "local"), probe, port, None).dropped if vrf.config.hooks else None
