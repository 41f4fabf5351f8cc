"""The statements under `interface`."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from netops_routing.addresses import (
    ImpossibleError,
    family_of,
    is_link_local,
    looks_like_address,
    parse_address,
    prefix_of,
    take_address,
    take_prefix,
)
from netops_routing.model.dialects import EOS, IOS_XR
from netops_routing.model.router import PortAddress, PortConfig, RouterConfig
from netops_routing.reading.cli import harmless
from netops_routing.reading.cli.isis import read_isis_on_port
from netops_routing.reading.cli.ospf import read_ospf_on_port
from netops_routing.reading.cli.statement import FAMILIES, Mode, Statement, port_named
from netops_routing.reading.values import NotModelledError, number

_SPEED = re.compile(r"(\d{1,6})(g?)", re.IGNORECASE)
_RANGE = re.compile(r"(.*?)(\d+)-(\d+)")
_LARGEST_RANGE = 4096
_ETHERNET_HEADER = 14
_WAYS = {"in": "in", "ingress": "in", "out": "out", "egress": "out"}
_AFTER_A_NAME = {"l2transport", "point-to-point", "multipoint", "type", "vrf"}


def open_port(config: RouterConfig, line: Statement, words: Sequence[str]) -> Mode | bool:
    if words[0] == "preconfigure" or words[0] in ("defaults", "profile", "breakout"):
        return Mode(None)
    if words[0] == "range" or (line.source.is_typed and re.search(r"\d ?[-,] ?\w", " ".join(words))):
        ports = [
            config.port(name, line.source) for name in port_range(config, line, words[words[0] == "range" :])
        ]
        return Mode(partial(_read_in_range, config, ports), "interface range", "routes")
    length = 2 if len(words) > 1 and words[1][0].isdigit() else 1
    name, rest = port_named(config, words[:length], line.source), words[length:]
    if line.is_negated and not rest:
        line.found_nothing = config.ports.pop(name, None) is None
        config.unmodelled = [each for each in config.unmodelled if each.about != ("port", name)]
        return True
    port = config.port(name, line.source)
    if rest and rest[0] == "vrf":
        line.put(port.settings, "vrf", lambda: "" if rest[1] == "default" else rest[1])
    elif rest and rest[0] == "l2transport":
        line.put(port.settings, "switchport")
    rest = () if rest and rest[0] in _AFTER_A_NAME else rest
    return Mode(partial(read_in_port, config, port), f"interface {name}", ("port", name), rest=rest)


def _read_in_range(config: RouterConfig, ports: Sequence[PortConfig], line: Statement) -> bool:
    return all(read_in_port(config, port, line) for port in ports)


def port_range(config: RouterConfig, line: Statement, words: Sequence[str]) -> list[str]:
    """From "Gi0/1 - 4, Gi0/7", or EOS's "Et1-2,5"."""
    names, stem = [], ""
    for part in "".join(words).split(","):
        part = stem + part if part.replace("-", "").isdecimal() else part
        head, first, last = found.groups() if (found := _RANGE.fullmatch(part)) else (part, "", "")
        numbers = [str(each) for each in range(int(first), int(last) + 1)[:_LARGEST_RANGE]] if first else [""]
        names += [port_named(config, [head + each], line.source) for each in numbers]
        stem = head.rstrip("0123456789")
    return names


def read_in_port(config: RouterConfig, port: PortConfig, line: Statement) -> Mode | bool:
    settings = port.settings
    match line.words:
        case ["description", *rest]:
            line.put(settings, "description", lambda: " ".join(rest))
        case ["ip" | "ipv4" | "ipv6" as kind, "address", *rest]:
            _address(config, port, line, FAMILIES[kind], rest)
        case ["speed", *rest]:
            line.put(settings, "speed", lambda: _speed(rest[-1]))
        case ["shutdown"]:
            line.put(settings, "shutdown")
            line.switch(settings, "said shutdown")
            line.found_nothing = False  # people type "no shutdown" to be sure
        case ["switchport", *rest]:
            _switchport(port, line, rest)
            if line.source.is_typed and not (rest or line.is_negated) and config.dialect.name != EOS.name:
                port.addresses = []
        case ["bandwidth", *rest] if not rest or rest[0].isdecimal():
            line.put(settings, "bandwidth", lambda: number(rest[0]) / (1 if config.dialect.is_frr else 1000))
        case ["mtu", *rest]:
            line.put(settings, "mtu", lambda: number(rest[0]) - _ETHERNET_HEADER * (config.dialect is IOS_XR))
        case ["ip" | "ipv4", "mtu", *rest]:
            line.put(settings, "ip mtu", lambda: number(rest[0]))
        case ["vrf", "forwarding" | "member", *rest] | ["ip", "vrf", "forwarding", *rest]:
            _move(config, port, line, rest)
        case ["vrf", *rest] if len(rest) < 2 and config.dialect.name in (EOS.name, IOS_XR.name):
            _move(config, port, line, rest)
        case ["channel-group", *rest]:
            line.put(settings, "bundle", lambda: f"Port-channel{rest[0]}")
        case ["bundle", "id", *rest]:
            line.put(settings, "bundle", lambda: f"Bundle-Ether{rest[0]}")
        case ["bundle", "minimum-active", "links", *rest] | [
            "lacp" | "port-channel",
            "min-links" | "min-bundle",
            *rest,
        ]:
            line.put(settings, "minimum links", lambda: number(rest[0]))
        case ["bundle", "minimum-active" | "shutdown", *_]:
            raise NotModelledError
        case ["encapsulation", kind, *rest] if kind.lower() == "dot1q":
            line.put(settings, "tag", lambda: next((int(each) for each in rest if each.isdecimal()), None))
        case ["encapsulation", *_]:
            pass
        case ["autostate"]:
            line.switch(settings, "autostate")
        case ["mpls", "ip"]:
            line.put(settings, "mpls")
        case _:
            return (
                _read_protocols(config, port, line)
                or _read_filters(port, line)
                or _read_others(config, port, line)
            )
    return True


def _read_protocols(config: RouterConfig, port: PortConfig, line: Statement) -> Mode | bool:
    match line.words:
        case ["ip" | "ipv4" | "ipv6", "unnumbered", *rest]:
            line.put(port.settings, "unnumbered", lambda: port_named(config, rest, line.source))
        case ["standby" | "vrrp" | "glbp" | "hsrp", *_] | ["ip" | "ipv6", "virtual-router", "address", *_]:
            return read_first_hop(port, line)
        case words if harmless.IN_A_PORT.begin(words):
            pass
        case ["ip" | "ipv6" as kind, "router", "ospf" | "ospfv3", process, "area", area, *_]:
            read_ospf_on_port(port, line, FAMILIES[kind], [process, "area", area])
        case ["ospfv3", process, "ipv6", "area", area]:
            read_ospf_on_port(port, line, 6, [process, "area", area])
        case ["ip" | "ipv6" as kind, "ospf" | "ospf6", *rest]:
            read_ospf_on_port(port, line, FAMILIES[kind], rest)
        case ["ospfv3", *rest]:
            read_ospf_on_port(port, line, 6, rest)
        case ["ip" | "ipv6" as kind, "router", "isis", *_]:
            line.put(port.settings, (FAMILIES[kind], "isis"))
        case ["isis", *rest]:
            read_isis_on_port(port, line, rest)
        case _:
            return False
    return True


def _read_filters(port: PortConfig, line: Statement) -> bool:
    match line.words:
        case ["ip" | "ipv4" | "ipv6" as kind, "access-group" | "traffic-filter", *rest] if _WAYS.keys() & {
            *rest
        }:
            line.put(
                port.settings,
                (FAMILIES[kind], "filter", next(_WAYS[each] for each in rest if each in _WAYS)),
                lambda: rest[0],
            )
        case ["ip" | "ipv6" as kind, "policy", "route-map", *rest]:
            line.put(port.settings, (FAMILIES[kind], "policy"), lambda: rest[0])
        case ["pbr-policy", *rest]:
            line.put(port.settings, "pbr-map", lambda: rest[0])
        case ["ip", "nat", "inside" | "outside" as side]:
            line.put(port.settings, "nat", lambda: side)
        case _:
            return False
    return True


def _read_others(config: RouterConfig, port: PortConfig, line: Statement) -> Mode | bool:
    match line.words:
        case ["vxlan", "vlan", numbers, "vni", _]:
            for each in vlan_numbers(numbers):
                line.put(config.settings, ("vn-segment", each))
        case ["vxlan", *_] | ["member", "vni", *_] | ["host-reachability" | "source-interface", *_]:
            return Mode(None)  # what it carries is named with EVPN
        case (
            ["autoroute", *_]
            | ["forwarding-adjacency", *_]
            | ["tunnel", "mpls", "traffic-eng", "autoroute" | "forwarding-adjacency", *_]
        ):
            raise NotModelledError("routes")
        case _:
            return False
    return True


def read_first_hop(port: PortConfig, line: Statement) -> Mode | bool:
    """HSRP, VRRP and their like, on one line or in a block."""
    words = line.words
    inner = Mode(partial(read_first_hop, port), f"{port.name} {' '.join(words)}", "")
    if words[0] == "address-family" or (
        words[0] in ("hsrp", "vrrp")
        and words[1:2]
        and words[1].isdecimal()
        and (len(words) < 3 or words[2] in ("address-family", "version") or words[2:] == ["ipv6"])
    ):
        return inner
    if "priority" in words or "priority-level" in words:
        line.put(port.settings, "priority", lambda: number(words[-1]))
    elif {"ip", "ipv4", "ipv6", "address"} & {*words[:3]} and words[1:2] not in (["address"], ["route"]):
        for each in filter(looks_like_address, words):
            line.put(port.settings, ("virtual", parse_address(each.partition("/")[0])))
    else:
        return words[0] in ("standby", "vrrp", "glbp", "hsrp", "preempt", "timers", "track", "authentication")
    return True


def _speed(text: str) -> int | None:
    """Mbit/s, from "1000" or EOS's "100gfull"."""
    found = _SPEED.match(text)
    return int(found[1]) * (1000 if found[2] else 1) if found else None


def _move(config: RouterConfig, port: PortConfig, line: Statement, words: Sequence[str]) -> None:
    before = port.table
    line.put(port.settings, "vrf", lambda: "" if words[0] == "default" else words[0])
    config.vrf(port.table)
    if line.source.is_typed and port.table != before and config.dialect is not IOS_XR:
        port.addresses = []  # as a router does, with a warning that is easily missed


@lru_cache(256)
def vlan_numbers(text: str) -> set[int]:
    ends = ([number(each, "VLAN", 4095) for each in part.split("-")] for part in text.strip(",").split(","))
    return {each for pair in ends for each in range(pair[0], pair[-1] + 1)}


def _switchport(port: PortConfig, line: Statement, words: Sequence[str]) -> None:
    settings = port.settings
    match words:
        case []:
            line.switch(settings, "switchport")
        case ["mode", *rest]:
            line.put(settings, "mode", lambda: rest[0])
        case ["access" | "voice" as kind, "vlan", *rest] if not rest or rest[0].isdecimal():
            line.put(settings, f"{kind} vlan", lambda: int(rest[0]))
        case ["trunk", "allowed", "vlan", *rest]:
            line.put(settings, "trunk vlans", lambda: _allowed(settings.value("trunk vlans"), rest))


def _allowed(old: set[int] | None, words: Sequence[str]) -> set[int]:
    everything = vlan_numbers("1-4094")
    before = everything if old is None else old
    match words:
        case ["all" | "none" as word]:
            return everything if word == "all" else set()
        case ["add", numbers]:
            return before | vlan_numbers(numbers)
        case ["remove" | "except" as word, numbers]:
            return (before if word == "remove" else everything) - vlan_numbers(numbers)
    return vlan_numbers("".join(words))


def _address(
    config: RouterConfig, port: PortConfig, line: Statement, family: int, words: Sequence[str]
) -> None:
    if line.is_negated and not words:
        port.addresses = [old for old in port.addresses if family_of(old.ip) != family]
        return
    if words[0] == "unnumbered":
        line.put(port.settings, "unnumbered", lambda: port_named(config, words[1:], line.source))
        return
    if words[-1] == "link-local" or words[0] == "use-link-local-only":
        return
    if words[0] in ("dhcp", "negotiated", "autoconfig"):
        raise NotModelledError("outside")
    if "peer" in words:
        ip, subnet, rest = parse_address(words[0].partition("/")[0]), *take_prefix(words[2:])
    else:
        ip, length, rest = take_address(words[1:] if words[0] == "virtual" else words)
        subnet = prefix_of(ip, length)
    if family_of(ip) != family:
        raise ImpossibleError("address", words[0])
    port.addresses = [old for old in port.addresses if old.ip != ip]
    if line.is_negated or is_link_local(ip):
        return
    if "tag" in rest:
        line.put(port.settings, "route tag", lambda: number(rest[-1]))
    is_secondary = any("secondary".startswith(word.lower()) for word in rest[:1])
    new = PortAddress(ip, subnet, line.source, is_secondary)
    if config.dialect.is_frr or family == 6 or is_secondary:
        port.addresses.append(new)
    else:  # it takes the place of the primary one, which may be printed after the secondaries
        port.addresses = [new, *(old for old in port.addresses if old.is_secondary or family_of(old.ip) == 6)]
