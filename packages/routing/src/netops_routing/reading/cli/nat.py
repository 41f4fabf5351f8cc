"""`ip nat`: its statements, and the filters that they come to."""

from collections.abc import Iterator, Sequence

from netops_routing.addresses import Prefix, parse_address, prefix_of, span_of, take_address
from netops_routing.model.route_maps import clause_condition, list_condition
from netops_routing.model.router import Hook, RouterConfig
from netops_routing.model.rules import NEVER, Criterion, Effect, RuleSet, RuleTerm, all_of, verdict
from netops_routing.model.settings import Source
from netops_routing.reading.cli.statement import Statement, port_named
from netops_routing.reading.values import NotModelledError, port_number, protocol_number

_OPTIONS = ("overload", "extendable", "no-alias", "no-payload", "oer", "reversible")


def read_nat(config: RouterConfig, line: Statement, words: Sequence[str]) -> bool:
    words = [each for each in words if each not in _OPTIONS]

    def target(rest: Sequence[str]) -> int | str:
        return port_named(config, rest[1:], line.source) if rest[0] == "interface" else parse_address(rest[0])

    match words:
        case ["pool", name, *rest]:
            line.put(config.settings, ("nat pool", name), lambda: parse_address(rest[0]))
        case ["inside", "source", "list" | "route-map" as kind, name, "interface" | "pool" as how, *rest] if (
            "vrf" not in rest
        ):
            line.put(
                config.settings,
                ("nat", kind, name),
                lambda: ("nat pool", rest[0]) if how == "pool" else target([how, *rest]),
            )
        case [
            "inside",
            "source",
            "static",
            "tcp" | "udp" as protocol,
            inside,
            port,
            *outside,
            outer_port,
        ] if len(outside) < 3:
            key = (
                "static nat",
                prefix_of(parse_address(inside)),
                protocol_number(protocol),
                port_number(port),
                port_number(outer_port),
            )
            line.put(config.settings, key, lambda: target(outside))
        case ["inside", "source", "static", "network", inside, outer, mask]:
            length = take_address([inside + mask] if mask[0] == "/" else [inside, mask])[1]
            inner = prefix_of(parse_address(inside), length)
            line.put(
                config.settings,
                ("static nat", inner, None, None, None),
                lambda: prefix_of(parse_address(outer), length),
            )
        case ["inside", "source", "static", inside, *outside] if len(outside) == 1 or outside[:1] == [
            "interface"
        ]:
            line.put(
                config.settings,
                ("static nat", prefix_of(parse_address(inside)), None, None, None),
                lambda: target(outside),
            )
        case ["translation" | "log" | "service" | "settings", *_]:
            pass
        case _:
            raise NotModelledError
    return True


def nat_hooks(config: RouterConfig) -> Iterator[Hook]:
    """A destination is translated before routing, and a source after it."""
    sides = {
        side: {name for name, port in config.ports.items() if port.settings.value("nat") == side}
        for side in ("inside", "outside")
    }
    inwards, outwards = list[RuleTerm](), list[RuleTerm]()
    stated = [(key, *found) for key, found in config.settings.items() if key[0] in ("static nat", "nat")]
    for key, target, source in sorted(stated, key=lambda each: (each[0][0] == "nat", each[0][-1] is None)):
        if key[0] == "nat":
            address = config.settings.value(target) if isinstance(target, tuple) else target
            outwards.append(_term(_selected(config, *key[1:]), "snat", address, None, source))
        elif outer := _outside(config, target):
            _, inner, protocol, port, outer_port = key
            service = (
                [
                    Criterion("ip protocol", {protocol}),
                    Criterion("destination port", [(outer_port, outer_port)]),
                ]
                if protocol
                else []
            )
            inwards.append(
                _term(
                    all_of([Criterion("destination", [span_of(outer)]), *service]),
                    "dnat",
                    inner,
                    port,
                    source,
                )
            )
            outwards += (
                []
                if protocol
                else [_term(Criterion("source", [span_of(inner)]), "snat", outer, None, source)]
            )
    if inwards:
        yield Hook(
            "arrive",
            RuleSet(
                "NAT", (RuleTerm(Criterion("in port", sides["outside"]), tuple(inwards)),), None, permits=True
            ),
            family=4,
        )
    if outwards:
        crosses = all_of([Criterion("in port", sides["inside"]), Criterion("out port", sides["outside"])])
        yield Hook(
            "forward", RuleSet("NAT", (RuleTerm(crosses, tuple(outwards)),), None, permits=True), family=4
        )


def _term(when: Criterion, kind: str, target: object, port: int | None, source: Source) -> RuleTerm:
    return RuleTerm(when, (Effect(kind, (target, port), source), verdict(True, source)))


def _outside(config: RouterConfig, target: Prefix | int | str) -> Prefix | None:
    if not isinstance(target, str):
        return target if isinstance(target, Prefix) else prefix_of(target)
    address = config.ports[target].address_in(4) if target in config.ports else None
    return prefix_of(address.ip) if address else None


def _selected(config: RouterConfig, kind: str, name: str) -> Criterion:
    if kind == "list":
        return (
            list_condition(config.lists, config.dialect, "acl", name)
            if ("acl", name) in config.lists
            else NEVER
        )
    clauses = (each for _, each in sorted(config.route_maps.get(name, {}).items()))
    return Criterion(
        "first",
        tuple((clause_condition(config.lists, config.dialect, each), each.permits) for each in clauses),
    )
