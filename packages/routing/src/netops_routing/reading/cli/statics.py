"""Static routes: `ip route`, and IOS-XR's `router static`."""

import re
from collections.abc import Sequence
from functools import partial

from netops_routing.addresses import (
    ImpossibleError,
    Prefix,
    family_of,
    looks_like_address,
    parse_address,
    take_prefix,
)
from netops_routing.model.protocols import Static
from netops_routing.model.router import Vrf
from netops_routing.model.settings import Unmodelled, quoted
from netops_routing.reading.cli.statement import Mode, Statement, port_named
from netops_routing.reading.values import NotModelledError, number

_QUOTED = re.compile(r'"[^"]*"')
_DISCARDS = ("null0", "blackhole", "reject")
_WITH_A_VALUE = (
    "name",
    "description",
    "label",
    "color",
    "track",
    "minimum-interval",
    "multiplier",
    "profile",
)
# A route that depends on one of these is taken to be up.
_CONDITIONS = {"track", "permanent", "dhcp", "label", "color"}


def read_in_static(vrf: Vrf, line: Statement) -> Mode | bool:
    match line.words:
        case ["vrf", table, *rest]:
            return Mode(
                partial(read_in_static, vrf.config.vrf(table)),
                f"router static vrf {table}",
                "routes",
                table,
                rest,
            )
        case ["address-family", _, "unicast", *rest]:
            return Mode(partial(_read_route, vrf), "router static address-family", "routes", vrf.table, rest)
        case ["address-family" | "maximum", *_]:
            return Mode(None)
    return False


def _read_route(vrf: Vrf, line: Statement) -> bool:
    if is_route := looks_like_address(line.words[0]):
        read_static(vrf, line, line.words)
    return is_route


def read_static(vrf: Vrf, line: Statement, words: Sequence[str]) -> None:
    config = vrf.config
    if words[0] in ("static", "profile") or "multicast" in words:
        return
    if words[0] == "vrf":
        vrf, words = config.vrf("" if words[1] == "default" else words[1]), words[2:]
    prefix, rest = take_prefix(_QUOTED.sub("name", " ".join(words)).split())
    if config.dialect.is_frr and "vrf" in rest:
        at = rest.index("vrf")
        vrf, rest = (
            config.vrf("" if rest[at + 1] == "default" else rest[at + 1]),
            [*rest[:at], *rest[at + 2 :]],
        )
    if {"table", "from"} & {*rest} or rest[:1] == ["dhcp"]:
        raise NotModelledError(prefix)
    if line.is_negated and not rest:
        line.found_nothing = vrf.statics.pop(prefix, None) is None
        return
    new, before = _static(vrf, line, prefix, list(rest)), vrf.statics.pop(prefix, [])
    others = [
        old for old in before if (old.gateway, old.port, old.table) != (new.gateway, new.port, new.table)
    ]
    line.found_nothing = line.is_negated and others == before
    if found := others + ([] if line.is_negated else [new]):
        vrf.statics[prefix] = found
    if gone := {old.source for old in before if old not in others}:
        config.unmodelled = [each for each in config.unmodelled if each.source not in gone]
    if not (line.is_negated or _CONDITIONS.isdisjoint(rest)):
        config.unmodelled.append(Unmodelled(quoted(" ".join(line.words)), line.source, prefix, vrf.table))


def _static(vrf: Vrf, line: Statement, prefix: Prefix, rest: list[str]) -> Static:
    config, is_frr = vrf.config, vrf.config.dialect.is_frr
    found = Static(None, None, config.dialect.distances["static"], 0, line.source)
    if not rest:
        raise IndexError
    while rest:
        word = rest.pop(0)
        if word in ("tag", "metric"):
            found = (
                found._replace(tag=number(rest.pop(0)))
                if word == "tag"
                else found._replace(metric=number(rest.pop(0)))
            )
        elif word in ("vrf", "nexthop-vrf", "egress-vrf", "global"):
            table = "default" if word == "global" else rest.pop(0)
            found = found._replace(table="" if table == "default" else table)
        elif word in _WITH_A_VALUE:
            del rest[: len(rest) if word == "description" else 1]
        elif word in ("onlink", "permanent", "bfd", "fast-detect", "dhcp", "unicast"):
            continue
        elif looks_like_address(word):
            found = found._replace(gateway=parse_address(word.removesuffix("/32")))
        elif word.isdecimal():
            found = found._replace(distance=number(word, "distance", 255))
        elif found.port or (found.gateway is not None and not is_frr):
            raise ValueError(word)
        else:
            is_split = word.isalpha() and not is_frr and rest and rest[0][0].isdigit()  # "Null 0"
            found = found._replace(
                port=port_named(config, [word, rest.pop(0)] if is_split else [word], line.source)
            )
    if found.gateway is not None and family_of(found.gateway) != prefix.family and not (is_frr or found.port):
        raise ImpossibleError("address", " ".join(line.words[2:]))
    is_a_vrf = is_frr and found.port == (found.table or "default")  # Linux has a device for each VRF
    return (
        found._replace(port=None) if found.port and (found.port.lower() in _DISCARDS or is_a_vrf) else found
    )
