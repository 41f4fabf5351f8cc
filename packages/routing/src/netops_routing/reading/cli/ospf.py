"""The statements of OSPF and OSPFv3: under the process, an area, or a port."""

from collections.abc import Sequence
from functools import partial

from netops_routing.addresses import parse_address, span_of, take_prefix
from netops_routing.model.dialects import IOS_XR
from netops_routing.model.protocols import AreaKind, Ospf, Summary
from netops_routing.model.router import PortConfig, RouterConfig, Vrf
from netops_routing.model.settings import Statements
from netops_routing.reading.cli import harmless
from netops_routing.reading.cli.statement import (
    PROTOCOLS,
    Mode,
    Statement,
    port_named,
    read_redistribute,
    redistribution,
)
from netops_routing.reading.values import NotModelledError, dotted_number, number

_OF_A_PORT = {"cost", "hello-interval", "dead-interval", "network", "passive", "mtu-ignore", "authentication"}
_OF_A_PORT |= {"passive-interface", "authentication-key", "message-digest-key"}
_RANKS = ("intra-area", "inter-area", "external")


def open_ospf(config: RouterConfig, line: Statement, family: int, words: Sequence[str]) -> Mode | bool:
    process, rest = ("", words) if words[:1] in ([], ["vrf"]) else (words[0], words[1:])
    running = (
        each for each in config.vrfs.values() if family in each.ospf and each.ospf[family].process == process
    )
    if rest[:1] == ["vrf"] and config.dialect is not IOS_XR:
        vrf, rest = config.vrf("" if rest[1] == "default" else rest[1]), rest[2:]
    else:
        vrf = next(running, config.main) if process else config.main
    if family in vrf.ospf and process not in (vrf.ospf[family].process, ""):
        own = ("network", "area", "redistribute", "passive-interface", "router-id")
        return Mode(
            lambda inner: inner.words[0] in own and Mode(None), "", "routes", vrf.table, is_unmodelled=True
        )
    if line.is_negated and not rest:
        line.found_nothing = vrf.ospf.pop(family, None) is None
        config.unmodelled = [
            each for each in config.unmodelled if (each.about, each.table) != ("ospf", vrf.table)
        ]
        return True
    return _process(vrf, family, process, line, rest)


def _process(vrf: Vrf, family: int, process: str, line: Statement, rest: Sequence[str]) -> Mode:
    ospf = vrf.ospf.setdefault(family, Ospf(process, line.source))
    return Mode(
        partial(_read, vrf, ospf, family), "router ospf" + "6" * (family == 6), "ospf", vrf.table, rest
    )


def _read(vrf: Vrf, ospf: Ospf, family: int, line: Statement) -> Mode | bool:
    config, settings = vrf.config, ospf.settings
    match line.words:
        case ["network", *words, "area" | "are" | "ar" | "a", area]:
            line.put(ospf.networks, _range(words), lambda: dotted_number(area))
        case ["vrf", table, *rest] if config.dialect.activates == "nothing" and not vrf.table:
            return _process(config.vrf(table), family, ospf.process, line, rest)
        case ["address-family", "ipv6" | "ipv4" as name, *rest] if (
            int(name[-1]) == family and "vrf" not in rest
        ):
            return Mode(partial(_read, vrf, ospf, family), "router ospf address-family", "ospf", vrf.table)
        case ["address-family", *_]:
            raise NotModelledError("routes")
        case ["area", area, *rest] if config.dialect is IOS_XR:
            inner = partial(_read_in_area, vrf, ospf, family, dotted_number(area))
            return Mode(inner, f"router ospf area {area}", "ospf", vrf.table, rest)
        case ["area", area, *rest]:
            return _area(config, ospf, line, dotted_number(area), rest)
        case ["interface", name, "area", area] if config.dialect.is_frr:
            read_ospf_on_port(config.port(name, line.source), line, family, ["area", area])
        case [word, *_] if word in _OF_A_PORT and config.dialect is IOS_XR:
            _port_setting(
                settings.setdefault("ports", (Statements(), line.source))[0], line, family, line.words
            )
        case ["passive-interface", "default"]:
            line.put(settings, "passive")
        case ["passive-interface", *words]:
            line.switch(settings, ("passive", port_named(config, words, line.source)))
        case ["redistribute", protocol, *words] if PROTOCOLS.get(protocol, "ospf") != "ospf":
            read_redistribute(config, line, ospf.redistributes, PROTOCOLS[protocol], words)
        case ["default-information", "originate", *words]:
            line.put(ospf.redistributes, "default", lambda: redistribution(words))
        case ["summary-address" | "summary-prefix", *words]:
            prefix, options = take_prefix(words)
            line.put(
                ospf.summaries,
                (None, prefix),
                lambda: Summary(bool({"not-advertise", "no-advertise"} & {*options})),
            )
        case _:
            return _read_settings(config, settings, line)
    return True


def _read_settings(config: RouterConfig, settings: Statements, line: Statement) -> bool:
    match line.words:
        case ["router-id", *words] | ["ospf" | "ospf6", "router-id", *words]:
            line.put(settings, "router-id", lambda: parse_address(words[0]))
        case ["auto-cost", "reference-bandwidth", *words]:
            line.put(settings, "reference", lambda: number(words[0]) * (1000 if "Gbps" in words else 1))
        case ["maximum-paths" | "default-metric" | "distance" as key, *words] if len(words) < 2:
            line.put(settings, key, lambda: number(words[0]))
        case ["maximum", "paths", *words]:
            line.put(settings, "maximum-paths", lambda: number(words[0]))
        case ["distance", "ospf" | "ospf6", *words] if {*words[::2]} <= {*_RANKS}:
            for rank, value in zip(words[::2], words[1::2], strict=True):
                line.put(settings, ("distance", rank), partial(number, value))
        case ["compatible", "rfc1583"] | ["ospf", "rfc1583compatibility"] | ["rfc1583compatibility"]:
            line.switch(settings, "rfc1583")
        case ["max-metric", "router-lsa", *words]:
            if not {"on-startup", "on-shutdown", "on-switchover", "on-proc-restart"} & {*words}:
                line.put(settings, "max-metric")
        case ["distribute-list", *words, "in"] if 0 < len(words) < 3 and words[0] != "gateway":
            kinds = {
                "prefix": "prefix-list",
                "prefix-list": "prefix-list",
                "route-map": "policy",
                "route-policy": "policy",
            }
            line.put(settings, "import", lambda: (kinds.get(words[0], "distribute-list"), words[-1]))
        case ["mpls", "ldp", "autoconfig" | "auto-config", *_] | ["segment-routing", "mpls" | "on", *_]:
            line.put(config.settings, "mpls")
        case ["shutdown"]:
            line.put(settings, "shutdown")
        case words:
            return harmless.IN_OSPF.begin(words)
    return True


def _area(config: RouterConfig, ospf: Ospf, line: Statement, area: int, words: Sequence[str]) -> bool:
    match words:
        case ["authentication", *rest]:
            line.put(ospf.settings, ("authentication", area), lambda: rest[0] if rest else "text")
        case ["stub" | "nssa" as name, *rest]:
            no_summary = "no-summary" in rest
            default = (
                "summary"
                if name == "stub" or no_summary
                else "external"
                if "default-information-originate" in rest
                else None
            )
            if line.is_negated and rest:  # it takes off only the option
                ospf.areas[area] = (AreaKind(name, False, "summary" if name == "stub" else None), line.source)
            else:
                line.put(ospf.areas, area, lambda: AreaKind(name, no_summary, default))
            if {*rest} - {
                "no-summary",
                "default-information-originate",
                "translate-candidate",
                "translate-always",
            }:
                raise NotModelledError
        case ["default-cost", *rest]:
            line.put(ospf.settings, ("default-cost", area), lambda: number(rest[0]))
        case ["range", *rest] if "substitute" not in rest:
            prefix, options = take_prefix(rest)
            cost = number(options[-1]) if "cost" in options else None
            line.put(ospf.summaries, (area, prefix), lambda: Summary("not-advertise" in options, cost))
        case ["filter-list", "prefix", name, "in" | "out" as way]:
            line.put(ospf.settings, ("filter", area, way), lambda: name)
        case _:
            return False
    return True


def _read_in_area(vrf: Vrf, ospf: Ospf, family: int, area: int, line: Statement) -> Mode | bool:
    """On IOS-XR, a port takes what it does not set from its area, and that from the process."""
    config = vrf.config
    if line.words[0] == "interface":
        port = config.port(port_named(config, line.words[1:2], line.source), line.source)
        if not (line.is_negated and line.words[2:]):
            read_ospf_on_port(port, line, family, [ospf.process, "area", str(area)])
        inner = partial(_read_in_interface, port, family)
        return Mode(inner, f"router ospf interface {port.name}", "ospf", vrf.table, line.words[2:])
    if line.words[0] in _OF_A_PORT:
        _port_setting(
            ospf.settings.setdefault(("ports", area), (Statements(), line.source))[0],
            line,
            family,
            line.words,
        )
        return True
    return _area(config, ospf, line, area, line.words) or (
        line.words[0] in ("mpls", "bfd") and _read_settings(config, ospf.settings, line)
    )


def _read_in_interface(port: PortConfig, family: int, line: Statement) -> bool:
    if is_its_own := line.words[0] in _OF_A_PORT:
        _port_setting(port.settings, line, family, line.words)
    return is_its_own or (line.words[0] != "address-family" and harmless.IN_OSPF.begin(line.words))


def _range(words: Sequence[str]) -> tuple[int, int]:
    """An address and a wildcard."""
    if "/" in words[0]:
        return span_of(take_prefix(words)[0])
    wildcard = parse_address(words[1])
    if wildcard >> 24 == 255 and wildcard != 2**32 - 1:  # IOS takes a mask too
        wildcard ^= 2**32 - 1
    return parse_address(words[0]) & ~wildcard, wildcard


def read_ospf_on_port(port: PortConfig, line: Statement, family: int, words: Sequence[str]) -> None:
    match words:
        case ["area", *rest]:
            line.put(port.settings, (family, "area"), lambda: dotted_number(rest[0]))
        case [process, "area", *rest]:
            line.put(port.settings, (family, "process"), lambda: process)
            line.put(port.settings, (family, "area"), lambda: dotted_number(rest[0]))
        case _:
            _port_setting(port.settings, line, family, words)


def _port_setting(settings: Statements, line: Statement, family: int, words: Sequence[str]) -> None:
    match words:
        case ["cost" | "hello-interval" | "dead-interval" as key, *rest] if "minimal" not in rest:
            line.put(settings, (family, key), lambda: number(rest[0], key, 65535))
        case ["network"] | ["network", "point-to-point" | "broadcast"]:
            line.put(settings, (family, "network"), lambda: words[1])
        case ["passive" | "passive-interface", *_]:
            line.switch(settings, (family, "passive"))
        case ["shutdown" | "disabled"]:
            line.put(settings, (family, "off"))
        case ["mtu-ignore", *_]:
            line.put(settings, (family, "mtu-ignore"))
        case ["authentication-key", *rest]:
            line.put(settings, ("text", "0"), lambda: " ".join(rest))
        case ["message-digest-key", id, *rest]:
            line.put(settings, ("message-digest", id), lambda: " ".join(rest[1:]))
        case ["authentication", *rest] if rest[:1] in (
            [],
            ["message-digest"],
            ["null"],
            ["key-chain"],
            ["keychain"],
        ):
            line.put(
                settings,
                (family, "authentication"),
                lambda: "text" if not rest else "null" if rest == ["null"] else "message-digest",
            )
        case [word, *_] if word in (
            "bfd",
            "priority",
            "retransmit-interval",
            "transmit-delay",
            "advertise-subnet",
        ):
            pass
        case _:
            raise NotModelledError("ospf")
