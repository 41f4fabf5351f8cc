"""The statements of IS-IS: under the process, or on a port."""

from collections.abc import Sequence
from functools import partial

from netops_routing.addresses import take_prefix
from netops_routing.model.dialects import EOS, IOS, IOS_XR, NX_OS
from netops_routing.model.protocols import Isis, Redistribution
from netops_routing.model.router import PortConfig, RouterConfig, Vrf
from netops_routing.reading.cli import harmless
from netops_routing.reading.cli.statement import (
    FAMILIES,
    PROTOCOLS,
    Mode,
    Statement,
    port_named,
    redistribution,
    without_process,
)
from netops_routing.reading.values import NotModelledError, isis_area, number

_LEVELS = {"level-1": (1,), "level-2": (2,), "level-2-only": (2,), "level-1-2": (1, 2)}


def _levels(words: Sequence[str], usual: Sequence[int] = (1, 2)) -> Sequence[int]:
    if "level" in words:
        return [number(words[words.index("level") + 1], "level", 2)]
    return next((_LEVELS[word] for word in words if word in _LEVELS), usual)


def open_isis(config: RouterConfig, line: Statement, words: Sequence[str]) -> Mode | bool:
    process, rest = "".join(words[:1]), words[1:]
    vrf, rest = (
        (config.vrf("" if rest[1] == "default" else rest[1]), rest[2:])
        if rest[:1] == ["vrf"]
        else (config.main, rest)
    )
    if vrf.isis and process not in (vrf.isis.process, ""):
        return Mode(
            lambda inner: inner.words[0] in ("net", "is-type") and Mode(None),
            "",
            "routes",
            is_unmodelled=True,
        )
    if line.is_negated and not rest:
        line.found_nothing, vrf.isis = vrf.isis is None, None
        return True
    if vrf.isis is None:
        vrf.isis = Isis(process, line.source)
        for level in (1, 2) if config.dialect in (IOS, IOS_XR) else ():
            vrf.isis.settings["narrow", level] = (True, line.source)
    return Mode(partial(_read, vrf, vrf.isis, None), "router isis", "isis", vrf.table, rest)


def _read(vrf: Vrf, isis: Isis, family: int | None, line: Statement) -> Mode | bool:
    config, settings = vrf.config, isis.settings
    match line.words:
        case ["address-family", "ipv4" | "ipv6" as name, *rest] if family is None:
            inner = partial(_read, vrf, isis, FAMILIES[name])
            return Mode(
                None if rest[:1] == ["multicast"] else inner,
                "router isis address-family",
                "isis",
                vrf.table,
                rest[1:],
            )
        case ["interface", name, *rest] if config.dialect is IOS_XR and family is None:
            port = config.port(port_named(config, [name], line.source), line.source)
            if line.is_negated and not rest:
                line.found_nothing = not [
                    port.settings.pop(key) for key in ((4, "isis"), (6, "isis")) if key in port.settings
                ]
                return True
            return Mode(
                partial(_read_in_interface, port, None),
                f"router isis interface {port.name}",
                "isis",
                vrf.table,
                rest,
            )
        case ["network", *words]:  # as "net" is spelt out
            line.put(isis.areas, isis_area(words[0]))
        case ["is-type", *words]:
            line.put(settings, "levels", lambda: _LEVELS[words[0]])
        case ["metric-style", *words]:
            for level in _levels(words):
                settings["narrow", level] = (
                    words[:1] == ["narrow"] or (line.is_negated and not config.dialect.is_frr),
                    line.source,
                )
                settings["transition", level] = ("transition" in words and not line.is_negated, line.source)
        case ["metric", value, *words]:
            for level in _levels(words):
                line.put(settings, ("metric", level), partial(number, value))
        case ["passive-interface", "default"] if config.dialect is IOS:
            line.put(settings, "passive")
        case ["passive-interface", *words] if config.dialect is not NX_OS:
            line.switch(settings, ("passive", port_named(config, words, line.source)))
        case ["summary-address" | "summary-prefix", *words]:
            prefix, options = take_prefix(words)
            line.put(isis.summaries, prefix, lambda: _levels(options, [2]))
        case ["segment-routing", "mpls" | "on", *_] | ["mpls", "ldp", "autoconfig" | "auto-config", *_]:
            line.put(config.settings, "mpls")
            return Mode(None)
        case _:
            return _read_routes(vrf, isis, family, line) or _read_settings(isis, line)
    return True


def _read_routes(vrf: Vrf, isis: Isis, family: int | None, line: Statement) -> bool:
    dialect = vrf.config.dialect
    usual = (2,) if dialect in (IOS, IOS_XR) else (1, 2)
    families = [family] if family else (4, 6) if dialect.name == EOS.name else (4,)

    def put(families: Sequence[int], protocol: str, options: Redistribution, words: Sequence[str]) -> None:
        for key in (
            (each, protocol, level)
            for each in families
            for level in _levels(words, usual if len(isis.levels) > 1 else (1, 2))
        ):
            line.put(isis.redistributes, key, lambda: options)

    match line.words:
        case ["redistribute", "isis", *words] | ["propagate" | "distribute", *words] if "into" in words:
            is_down = words[words.index("into") - 1][-1] == "2"
            if "distribute-list" in words:
                raise NotModelledError
            policy = words[-1] if words[-2] in ("route-map", "route-policy") else None
            line.put(isis.settings, (family or 4, "policy down" if is_down else "policy up"), lambda: policy)
        case ["redistribute", "ipv4" | "ipv6" as name, protocol, *words] if protocol in PROTOCOLS:
            put([FAMILIES[name]], PROTOCOLS[protocol], redistribution(words), words)
        case ["redistribute", protocol, *words] if PROTOCOLS.get(protocol, "isis") != "isis":
            put(families, PROTOCOLS[protocol], redistribution(without_process(words)), words)
        case ["default-information", "originate", "ipv4" | "ipv6" as name, *words]:
            put([FAMILIES[name]], "default", redistribution(words), words)
        case ["default-information", "originate", *words]:
            options = redistribution(words)
            put(
                families,
                "default",
                options._replace(words=options.words | ({"always"} if len(usual) == 1 else set())),
                words,
            )
        case _:
            return False
    return True


def _read_settings(isis: Isis, line: Statement) -> bool:
    settings = isis.settings
    match line.words:
        case ["maximum-paths" | "distance" as key, *words] if len(words) < 2 or words[1] == "ip":
            line.put(settings, key, lambda: number(words[0]))
        case ["set-overload-bit", *words]:
            if "on-startup" not in words:
                line.put(settings, "overload")
        case ["advertise", "passive-only"] | ["advertise-passive-only"]:
            line.put(settings, "passive-only")
        case ["attached-bit", "receive", "ignore"] | ["ignore-attached-bit"]:
            line.put(settings, "ignore-attached")
        case ["attached-bit", "send"] if line.is_negated:
            settings["not attached"] = (True, line.source)
        case ["reference-bandwidth", value, *unit]:
            line.put(settings, "reference", lambda: number(value) * (1000 if unit == ["Gbps"] else 1))
        case ["shutdown"] | ["protocol", "shutdown"]:
            line.put(settings, "shutdown")
        case words:
            return harmless.IN_ISIS.begin(words) or _is_a_key(line)
    return True


def _is_a_key(line: Statement) -> bool:
    if harmless.ISIS_KEYS.begin(line.words) and line.source.is_typed:
        raise NotModelledError("isis")
    return harmless.ISIS_KEYS.begin(line.words)


def _read_in_interface(port: PortConfig, family: int | None, line: Statement) -> Mode | bool:
    match line.words:
        case ["address-family", "ipv4" | "ipv6" as name, "unicast", *rest] if family is None:
            if not (line.is_negated and rest):
                line.put(port.settings, (FAMILIES[name], "isis"))
            inner = partial(_read_in_interface, port, FAMILIES[name])
            return Mode(inner, f"router isis {port.name} address-family", "isis", rest=rest)
        case ["metric", *_]:
            read_isis_on_port(port, line, ["ipv6", *line.words] if family == 6 else line.words)
        case ["circuit-type" | "point-to-point" | "passive-interface" | "shutdown" | "tag", *_]:
            read_isis_on_port(port, line, line.words)
        case words:
            return harmless.IN_ISIS.begin(words) or _is_a_key(line)
    return True


def read_isis_on_port(port: PortConfig, line: Statement, words: Sequence[str]) -> None:
    settings = port.settings
    match words:
        case ["enable", *_]:
            for family in (4, 6):
                line.put(settings, (family, "isis"))
        case ["circuit-type", *rest]:
            line.put(settings, "isis levels", lambda: _LEVELS[rest[0]])
        case ["metric", *rest] | ["ipv6", "metric", *rest]:
            values = [each for each in rest if each not in _LEVELS]
            for level in _levels(rest):
                key = (6 if words[0] == "ipv6" else 4, "isis metric", level)
                line.put(settings, key, lambda: 2**24 - 1 if values[0] == "maximum" else number(values[0]))
        case ["network", "point-to-point"] | ["point-to-point"] | ["network"]:
            line.put(settings, "isis network", lambda: "point-to-point")
        case ["passive" | "passive-interface", *_]:
            line.put(settings, "isis passive")
        case ["shutdown"] | ["protocol", "shutdown"]:
            line.put(settings, "isis off")
        case ["tag", *rest]:
            line.put(settings, "isis tag", lambda: number(rest[0]))
        case _ if not (_is_a_key(line) or harmless.IN_ISIS.begin(words)):
            raise NotModelledError("isis")
