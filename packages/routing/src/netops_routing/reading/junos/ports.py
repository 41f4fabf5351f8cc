"""`interfaces`, and the VLANs that keep an IRB up."""

import re
from collections.abc import Hashable, Sequence
from functools import partial

from netops_routing.addresses import is_link_local, parse_address, parse_destination, prefix_of
from netops_routing.model.router import PortAddress, PortConfig, RouterConfig
from netops_routing.model.settings import Rejected
from netops_routing.reading.junos.lines import SetLine, read_each, unit_name
from netops_routing.reading.junos.words import Words
from netops_routing.reading.values import NotModelledError, isis_area, number
from netops_routing.reading.vlans import shut_vlans_with_no_member
from netops_text.plain import suggest

_FAMILIES = {"inet": 4, "inet6": 6}
_RATE = re.compile(r"(\d{1,15}(?:\.\d+)?)([kmg]?)", re.IGNORECASE)
_ETHERNET_HEADER, _VLAN_TAG = 14, 4
_IDLE = (
    "accounting",
    "damping",
    "hold-time",
    "mtu",
    "no-redirects",
    "no-traps",
    "policer",
    "sampling",
    "traps",
)


def megabits(text: str) -> float:
    """From "100g", or a number of bits."""
    if not (found := _RATE.fullmatch(text)):
        raise ValueError(text)
    return float(found[1]) * {"": 1e-6, "k": 1e-3, "m": 1, "g": 1e3}[found[2].lower()]


def read_ports(config: RouterConfig, lines: Sequence[SetLine], vlans: Sequence[SetLine]) -> None:
    read_each(config, lines, partial(_read, config), "traffic", skip=1)
    for name, port in config.ports.items():
        if "frame size" in port.settings:
            size, source = port.settings["frame size"]
            port.settings["mtu"] = (
                size - _ETHERNET_HEADER - _VLAN_TAG * port.settings.value("tags", 0),
                source,
            )
        units = (each for other, each in config.ports.items() if other.partition(".")[0] == name)
        if (
            port.source.is_typed
            and port.is_shut
            and port.is_physical
            and not any(each.addresses for each in units)
        ):
            known = [each for each, other in config.ports.items() if not other.source.is_typed]
            why = f"{config.name} has no port {name}. {suggest(name, known)}".rstrip(".")
            config.rejected.append(Rejected("change", why, port.source))
    if not any(line.words[1:2] == ("interface-range",) for line in lines):  # whose members are not worked out
        _follow_members(config, vlans)


def _read(config: RouterConfig, line: SetLine, words: Words) -> bool:
    if words[0] in ("interface-range", "interface-set", "traceoptions"):
        if words[-2:-1] == ("802.3ad",):
            line.put(config.port(words[-1], line.source).settings, "unlisted members")
        line.pass_over(config)
        return "disable" not in words and "address" not in words
    port = config.port(words[0], line.source)
    match words[1:]:
        case ["unit", unit, *rest]:
            if not _read_unit(config.port(f"{port.name}.{unit}", line.source), line, rest):
                line.pass_over(config)
        case ["disable"]:
            line.put(port.settings, "shutdown")
        case ["description", text]:
            line.put(port.settings, "description", text)
        case ["mtu", size]:
            line.put(port.settings, "frame size", number(size))
        case ["vlan-tagging" | "flexible-vlan-tagging" | "stacked-vlan-tagging" as word]:
            line.put(port.settings, "tags", 1 if word == "vlan-tagging" else 2)
        case ["speed", rate] if rate[0].isdigit():
            line.put(port.settings, "speed", megabits(rate))
        case [_, "802.3ad" | "redundant-parent", bundle] | [_, "802.3ad", "bundle", bundle] if (
            bundle.startswith(("ae", "reth"))
        ):
            line.put(port.settings, "bundle", bundle)
        case ["aggregated-ether-options" | "redundant-ether-options", "minimum-links", count]:
            line.put(port.settings, "minimum links", number(count))
        case [word, *_] if word not in _IDLE:
            line.pass_over(config)
    return True


def _read_unit(port: PortConfig, line: SetLine, words: Sequence[str]) -> bool:
    """False for a statement that it does not know."""
    settings = port.settings
    match words:
        case ["family", "inet" | "inet6" as name, *rest]:
            return _read_family(port, line, _FAMILIES[name], rest)
        case ["family", "mpls"] | ["family", "mpls", "maximum-labels" | "mtu", _]:
            line.put(settings, "family mpls")
        case ["family", "mpls", *_]:
            line.put(settings, "family mpls")
            return False
        case ["family", "bridge", "vlan-id" | "vlan-id-list", tags]:
            line.put(settings, ("vlan", tags))
        case ["family", "iso", *rest]:
            line.put(settings, "iso")
            if rest[:1] == ["address"]:
                line.put(settings, ("area", isis_area(rest[1])))
        case ["family", "ethernet-switching", *rest]:
            line.put(settings, "switchport")
            if rest[:2] == ["vlan", "members"]:
                line.put(settings, ("vlan", rest[2]))
        case ["disable"]:
            line.put(settings, "shutdown")
        case ["description", text]:
            line.put(settings, "description", text)
        case ["vlan-id", tag] | ["vlan-tags", "outer", tag, *_] if tag.isdecimal():
            line.put(settings, "tag", int(tag))
        case ["bandwidth", rate]:
            line.put(settings, "bandwidth", megabits(rate))
        case ["tunnel", "destination", _]:
            raise NotModelledError(("port", port.name))
        case [word, *_]:
            return word in _IDLE
    return True


def _read_family(port: PortConfig, line: SetLine, family: int, words: Sequence[str]) -> bool:
    match words:
        case ["address", text, *rest]:
            _read_address(port, line, text, rest)
        case ["mtu", size] if family == 4:
            line.put(port.settings, "ip mtu", number(size))
        case ["unnumbered-address", lender, *_]:
            line.put(port.settings, "unnumbered", unit_name(lender))
        case ["filter", "input" | "output" | "input-list" | "output-list" as word, name]:
            key = (family, "filter", word.removesuffix("-list"))
            earlier = port.settings.value(key, ()) if word.endswith("-list") else ()
            line.put(port.settings, key, (*earlier, name))
        case ["dhcp" | "dhcpv6-client" | "negotiate-address", *_] if "dhcp" not in port.settings:
            line.put(port.settings, "dhcp")
            raise NotModelledError("outside")
        case ["rpf-check"] | ["rpf-check", "fail-filter" | "mode", _] | ["service", *_]:
            raise NotModelledError(("port", port.name))
        case [word, *_]:
            return word in _IDLE
    return True


def _read_address(port: PortConfig, line: SetLine, text: str, words: Sequence[str]) -> None:
    ip, subnet = parse_address(text.partition("/")[0]), parse_destination(text)
    if is_link_local(ip) or text.startswith("127."):
        return
    if all(each.ip != ip for each in port.addresses):
        port.addresses.append(PortAddress(ip, subnet, line.source))
    match words:
        case ["primary"]:
            port.addresses.sort(key=lambda each: each.ip != ip)
        case ["destination", far]:
            port.addresses = [
                each._replace(subnet=prefix_of(parse_address(far))) if each.ip == ip else each
                for each in port.addresses
            ]
        case [*_, "virtual-address" | "virtual-inet6-address" | "virtual-gateway-address", address]:
            line.put(port.settings, ("virtual", parse_address(address)))
        case ["vrrp-group" | "vrrp-inet6-group", _, "priority", value]:
            line.put(port.settings, "priority", number(value))


def _follow_members(config: RouterConfig, lines: Sequence[SetLine]) -> None:
    vlans: dict[str, dict[str, str]] = {}
    for line in lines:
        if line.words[3:]:
            vlans.setdefault(line.words[1], {})[line.words[2]] = line.words[3]
        if (
            line.words[2:3] == ("interface",)
            and line.words[3:]
            and (port := config.ports.get(unit_name(line.words[3])))
        ):
            line.put(port.settings, ("vlan", line.words[1]))

    def is_member(word: str, name: str) -> bool:
        low, _, high = word.partition("-")
        tag = vlans[name].get("vlan-id", "")
        return word in (name, "all") or (
            f"{low}{high}".isdecimal() and tag.isdecimal() and int(low or 0) <= int(tag) <= int(high or low)
        )

    def carried(port: PortConfig) -> set[Hashable]:
        words = [key[1] for key in port.settings if key[0] == "vlan"] or ["default"] * (
            "switchport" in port.settings
        )
        return {name for name in vlans for word in words if is_member(word, name)}

    routed = (
        (config.ports.get(own.get("l3-interface") or own.get("routing-interface", "")), name)
        for name, own in vlans.items()
        if "vxlan" not in own
    )
    shut_vlans_with_no_member(config, carried, ((port, name) for port, name in routed if port))
