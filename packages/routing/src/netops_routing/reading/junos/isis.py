"""`protocols isis`."""

from collections.abc import Sequence

from netops_routing.model.protocols import Isis, Redistribution
from netops_routing.model.router import Vrf
from netops_routing.model.settings import Statements
from netops_routing.reading.junos.lines import SetLine, read_each
from netops_routing.reading.junos.ospf import give_to_ports
from netops_routing.reading.junos.policy import JunosPolicies
from netops_routing.reading.junos.ports import megabits
from netops_routing.reading.junos.words import Words
from netops_routing.reading.phrases import Phrases
from netops_routing.reading.values import number

_HARMLESS = Phrases("""
    backup-spf-options, bfd-liveness-detection, checksum, csnp-interval, family, graceful-restart,
    hello-interval, hello-padding, hold-time, ipv4-adjacency-segment, ipv4-multicast-metric,
    ipv6-multicast-metric, ldp-synchronization, link-protection, loose-authentication-check, lsp-interval,
    layer2-map, lsp-lifetime, max-areas, max-lsp-size, no-adjacency-down-notification, no-adjacency-holddown,
    no-authentication-check, no-csnp-authentication, no-eligible-backup, no-hello-authentication,
    no-ipv4-multicast, no-ipv6-multicast, no-psnp-authentication, node-link-protection, post-convergence-lfa,
    prefix-export-limit, priority, purge-originator, rib-group, spf-options, te-metric, topologies,
    traceoptions
""")
_LENIENT = {"no-authentication-check", "loose-authentication-check", "no-hello-authentication"}


def _is_harmless(words: Sequence[str]) -> bool:
    return not words or _HARMLESS.begin(words) or "authentication" in words[0].lower()


def _read_key(settings: Statements, key: str, line: SetLine, words: Sequence[str]) -> None:
    levels, words = ([number(words[1])], words[2:]) if words[0] == "level" else ([1, 2], words)
    for level in levels if words and "authentication-key" in words[0] and not line.is_stub else ():
        line.put(settings, (key, level))


def read_isis(vrf: Vrf, lines: Sequence[SetLine], skip: int, policies: JunosPolicies) -> None:
    isis = vrf.isis = Isis("", lines[0].source)
    settings, ports, exports, families = isis.settings, dict[str, Statements](), list[SetLine](), {4, 6}
    settings.update({("narrow", level): (True, isis.source) for level in (1, 2)})
    settings.update({("transition", level): (True, isis.source) for level in (1, 2)})
    settings["checks keys"] = (not any(_LENIENT.intersection(line.words) for line in lines), isis.source)
    overload: dict[str, SetLine] = {}

    def read(line: SetLine, words: Words) -> bool:
        if any("authentication" in word for word in words):  # two keys are taken to agree, until one changes
            line.pass_over(vrf.config, "isis")
            _read_key(settings, "key", line, words)
        match words:
            case ["interface", name, *rest]:
                own = ports.setdefault(
                    name, Statements({(family, "isis"): (True, line.source) for family in (4, 6)})
                )
                _read_key(own, "isis key", line, rest or [""])
                return _read_port(own, line, rest)
            case ["level", level, "disable"]:
                line.put(settings, "levels", isis.levels - {number(level)})
            case ["level", level, "wide-metrics-only"]:
                settings["narrow", number(level)] = settings["transition", number(level)] = (
                    False,
                    line.source,
                )
            case ["level", level, "preference" | "external-preference" as word, value]:
                line.put(settings, ("distance", number(level), word != "preference"), number(value))
            case ["level", _, *rest]:
                return _is_harmless(rest)
            case ["export", *names]:
                exports.append(line._replace(words=tuple(names)))
            case ["reference-bandwidth", rate]:
                line.put(settings, "reference", megabits(rate))
            case ["overload", *options]:
                overload.update(dict.fromkeys(["", *options], line))
            case ["disable" | "ignore-attached-bit" as word]:
                line.put(settings, "shutdown" if word == "disable" else "ignore-attached")
            case ["no-ipv4-routing" | "no-ipv6-routing" as word]:
                families.discard(int(word[6]))
            case ["source-packet-routing", *_]:
                line.put(vrf.config.settings, "mpls")
            case _:
                return _is_harmless(words) or (words[0] == "traffic-engineering" and "shortcuts" not in words)
        return True

    read_each(vrf.config, lines, read, "isis", vrf.table, skip)
    if overload and "timeout" not in overload:  # with one, it lasts only for a while after a start
        overload[""].put(settings, "high metrics" if "advertise-high-metrics" in overload else "overload")
    give_to_ports(vrf, ports)
    for port in vrf.ports.values():
        isis.areas.update({key[1]: found for key, found in port.settings.items() if key[0] == "area"})
        levels = isis.levels & {*port.settings.value("isis levels", (1, 2))}
        is_passive = levels and all(("isis passive", level) in port.settings for level in levels)
        if is_passive or "iso" not in port.settings:  # without that family it can form no adjacency
            port.settings["isis passive"] = (True, port.source)
        for family in {4, 6} - families:
            port.settings.pop((family, "isis"), None)
    if exports:
        line, keeping, adding = (
            exports[0],
            policies.chain(exports, permits=True),
            policies.chain(exports, permits=False),
        )
        line.put(settings, "policy own", keeping)
        for family in families:
            line.put(settings, (family, "policy up"), keeping)
            line.put(settings, (family, "policy down"), adding)
            isis.redistributes.update(
                {(family, "any", level): (Redistribution(adding), line.source) for level in (1, 2)}
            )


def _read_port(own: Statements, line: SetLine, words: Sequence[str]) -> bool:
    match words:
        case ["level", level, "disable"]:
            own["isis levels"] = ({*own.value("isis levels", (1, 2))} - {number(level)}, line.source)
        case ["level", level, "metric" | "ipv6-unicast-metric" as word, value]:
            line.put(own, (4 if word == "metric" else 6, "isis metric", number(level)), number(value))
        case ["level", level, "passive"]:
            line.put(own, ("isis passive", number(level)))
        case ["passive", *_]:
            line.put(own, "isis passive")
        case ["point-to-point"]:
            line.put(own, "isis network", "point-to-point")
        case ["disable"]:
            line.put(own, "isis off")
        case ["level", _, "enable"]:
            pass
        case _:
            return _is_harmless(words[2:] if words[:1] == ["level"] else words)
    return True
