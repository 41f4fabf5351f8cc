"""`protocols ospf` and `protocols ospf3`."""

from collections.abc import Sequence

from netops_routing.addresses import looks_like_address, parse_address
from netops_routing.model.protocols import AreaKind, Ospf, Redistribution, Summary
from netops_routing.model.router import PortConfig, Vrf
from netops_routing.model.settings import Statements
from netops_routing.reading.junos.lines import SetLine, prefix_in, read_each, unit_name
from netops_routing.reading.junos.policy import JunosPolicies
from netops_routing.reading.junos.ports import megabits
from netops_routing.reading.junos.words import Words, hides_a_key
from netops_routing.reading.phrases import Phrases
from netops_routing.reading.values import dotted_number, number

_HARMLESS = Phrases("""
    backup-spf-options, bfd-liveness-detection, database-protection, flood-reduction, graceful-restart,
    ipsec-sa, ldp-synchronization, link-protection, lsa-refresh-interval, no-eligible-backup,
    node-link-protection, overload timeout, poll-interval, post-convergence-lfa, prefix-export-limit,
    priority, retransmit-interval, rib-group, spf-options, te-metric, traceoptions, transit-delay
""")


def give_to_ports(vrf: Vrf, stated: dict[str, Statements]) -> None:
    """`stated` is by the name of an interface, or by "all" for those that are not named."""
    named: dict[PortConfig | None, Statements] = {}
    for name, settings in stated.items():
        if looks_like_address(name) and name.replace(".", "").isdecimal():
            ip = parse_address(name)
            named[
                next(
                    (port for port in vrf.ports.values() if any(each.ip == ip for each in port.addresses)),
                    None,
                )
            ] = settings
        else:
            named[vrf.ports.get(unit_name(name))] = settings
    for port in vrf.ports.values():
        is_routed = port.addresses or "unnumbered" in port.settings
        port.settings.update(named.get(port, stated.get("all", {}) if is_routed else {}))


def read_ospf(vrf: Vrf, family: int, lines: Sequence[SetLine], skip: int, policies: JunosPolicies) -> None:
    ospf = vrf.ospf[family] = Ospf("", lines[0].source)
    ports, chains = dict[str, Statements](), dict[str, list[SetLine]]()

    def read(line: SetLine, words: Words) -> bool:
        match words:
            case ["area", area, "interface", name, *rest]:
                own = ports.setdefault(name, Statements())
                line.put(own, (family, "area"), dotted_number(area))
                return _read_port(own, family, line, rest)
            case ["area", area, *rest]:
                return _read_area(ospf, dotted_number(area), line, rest)
            case ["import" | "export" as way, *names]:
                chains.setdefault(way, []).append(line._replace(words=tuple(names)))
            case ["reference-bandwidth", rate]:
                line.put(ospf.settings, "reference", megabits(rate))
            case ["preference", value]:
                for rank in ("intra-area", "inter-area"):
                    line.put(ospf.settings, ("distance", rank), number(value))
            case ["external-preference", value]:
                line.put(ospf.settings, ("distance", "external"), number(value))
            case ["overload"] | ["disable"]:
                line.put(ospf.settings, "max-metric" if words[0] == "overload" else "shutdown")
            case ["no-rfc-1583"]:
                line.put(ospf.settings, "rfc1583", False)
            case ["source-packet-routing", *_]:
                line.put(vrf.config.settings, "mpls")
            case _:
                return _HARMLESS.begin(words) or (
                    words[0] == "traffic-engineering" and "shortcuts" not in words
                )
        return True

    read_each(vrf.config, lines, read, "ospf", vrf.table, skip)
    give_to_ports(vrf, ports)
    if chain := chains.get("export"):
        chain[0].put(ospf.redistributes, "any", Redistribution(policies.chain(chain, permits=False)))
    if chain := chains.get("import"):  # it acts only on external routes
        chain[0].put(
            ospf.settings, "import", ("policy", policies.chain(chain, permits=True, spared={"internal"}))
        )
    for area, (kind, source) in ospf.areas.items():
        is_summary = kind.name == "stub" or (kind.no_summary and ("type-7", area) not in ospf.settings)
        default = (
            ("summary" if is_summary else "external") if ("default-cost", area) in ospf.settings else None
        )
        ospf.areas[area] = (kind._replace(default=default), source)


def _read_area(ospf: Ospf, area: int, line: SetLine, words: Sequence[str]) -> bool:
    match words:
        case ["area-range", text, *rest]:
            old = ospf.summaries.value((area, prefix_in(text)), Summary())
            cost = number(rest[-1]) if "override-metric" in rest else old.cost
            ospf.summaries[area, prefix_in(text)] = (
                Summary(old.is_hidden or "restrict" in rest, cost),
                line.source,
            )
            return "exact" not in rest
        case ["stub" | "nssa" as name, *rest]:
            no_summary = "no-summaries" in rest or ospf.areas.value(area, AreaKind()).no_summary
            ospf.areas[area] = (AreaKind(name, no_summary), line.source)
            if "default-metric" in rest:
                line.put(
                    ospf.settings,
                    ("default-cost", area),
                    number(rest[list(rest).index("default-metric") + 1]),
                )
            if "type-7" in rest:
                line.put(ospf.settings, ("type-7", area))
            return "area-range" not in rest
    return not words


def _read_port(own: Statements, family: int, line: SetLine, words: Sequence[str]) -> bool:
    while words:
        match words:
            case ["metric" | "hello-interval" | "dead-interval" as key, value, *words]:
                line.put(own, (family, "cost" if key == "metric" else key), number(value, key, 65535))
            case ["interface-type", "p2p", *words]:
                line.put(own, (family, "network"), "point-to-point")
            case ["passive" | "disable" as word, *_]:
                line.put(own, (family, "passive" if word == "passive" else "off"))
                return True
            case ["authentication", "md5", identifier, "key", key, *_]:
                line.put(own, (family, "authentication"), "message-digest")
                line.put(own, ("message-digest", identifier), key)
                return True
            case ["authentication", "md5" | "simple-password" as kind, *_]:
                line.put(own, (family, "authentication"), "message-digest" if kind == "md5" else "text")
                return True
            case _:
                return _HARMLESS.begin(words) or hides_a_key(words)
    return True
