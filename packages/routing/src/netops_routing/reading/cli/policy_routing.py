"""Policy routing: a route map on a port, or FRR's pbr-map."""

from functools import partial

from netops_routing.addresses import parse_address, parse_spans
from netops_routing.model.route_maps import Clause, clause_condition
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import Criterion, Effect, RuleSet, RuleTerm, Steering, verdict
from netops_routing.reading.cli.statement import Mode, Statement
from netops_routing.reading.values import port_ranges, protocol_number

PBR_MAP = "pbr-map "
"""Before its name, among the route maps."""


def open_pbr_map(config: RouterConfig, line: Statement, name: str, place: int) -> Mode | bool:
    clauses = config.route_maps.setdefault(PBR_MAP + name, {})
    if line.is_negated:
        line.found_nothing = clauses.pop(place, None) is None
        return True
    return Mode(
        partial(_read_in_pbr_map, clauses.setdefault(place, Clause(True, line.source))), PBR_MAP + name
    )


def _read_in_pbr_map(clause: Clause, line: Statement) -> bool:
    ends = {"src": "source", "dst": "destination"}
    match line.words:
        case ["match", "src-ip" | "dst-ip" as kind, wide]:
            line.put(clause.matches, kind, lambda: Criterion(ends[kind[:3]], parse_spans(wide)))
        case ["match", "src-port" | "dst-port" as kind, port]:
            line.put(clause.matches, kind, lambda: Criterion(f"{ends[kind[:3]]} port", port_ranges([port])))
        case ["match", "ip-protocol", name]:
            line.put(clause.matches, "protocol", lambda: Criterion("ip protocol", {protocol_number(name)}))
        case ["set", "nexthop", gateway, *_]:
            line.put(clause.steering, "gateways", lambda: (parse_address(gateway),))
        case ["set", "vrf", table] if table != "unchanged":
            line.put(clause.steering, "table", lambda: "" if table == "default" else table)
        case _:
            return False
    return True


def steering_rules(config: RouterConfig, name: str) -> RuleSet:
    """A packet that a clause denies, or that none matches, is routed as usual."""
    terms = []
    for _, clause in sorted(config.route_maps.get(name, {}).items()):
        fields = {key: value for key, (value, _) in clause.steering.items()}
        source = next((source for _, source in clause.steering.values()), clause.source)
        steps = [Effect(kind, value, at) for (kind, value), at in clause.sets.values() if kind == "unknown"]
        if fields.get("port") == "Null0":
            steps.append(verdict(False, source))
        elif fields:
            steps.append(Effect("steer", Steering(source, **fields), source))
        then = (*(steps if clause.permits else ()), verdict(True, clause.source))
        terms.append(RuleTerm(clause_condition(config.lists, config.dialect, clause), then))
    return RuleSet(
        name if name.startswith(PBR_MAP) else f"policy route map {name}", tuple(terms), None, permits=True
    )
