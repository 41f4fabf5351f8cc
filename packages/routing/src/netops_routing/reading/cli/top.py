"""The statements that stand outside any block."""

from collections.abc import Sequence
from functools import partial

from netops_routing.addresses import parse_address, parse_range, take_prefix
from netops_routing.model.dialects import IOS_XR
from netops_routing.model.router import AddressPool, PortConfig, RouterConfig, Vrf
from netops_routing.reading.cli import access_lists, harmless, route_maps
from netops_routing.reading.cli.bgp import open_bgp
from netops_routing.reading.cli.isis import open_isis
from netops_routing.reading.cli.nat import read_nat
from netops_routing.reading.cli.ospf import open_ospf
from netops_routing.reading.cli.other_protocols import open_other_protocol
from netops_routing.reading.cli.policy_routing import open_pbr_map
from netops_routing.reading.cli.ports import open_port, read_first_hop, vlan_numbers
from netops_routing.reading.cli.rpl import open_definition
from netops_routing.reading.cli.statement import FAMILIES, Mode, Statement, port_named
from netops_routing.reading.cli.statics import read_in_static, read_static
from netops_routing.reading.cli.vrfs import open_vrf, read_in_general
from netops_routing.reading.values import NotModelledError, number

_NOT_UNICAST = {"pim", "igmp", "mld", "msdp", "multicast", "bfd", "l2-vpn", "adaptive-virtual-topology"}


def read_on_its_own(config: RouterConfig, line: Statement) -> Mode | bool:
    match line.words:
        case ["interface", *words]:
            return open_port(config, line, words)
        case ["ip" | "ipv6", "route", *words]:
            read_static(config.main, line, words)
        case ["router", kind, *words] | ["ipv6", "router", kind, *words]:
            return _open_router(config, line, kind, words)
        case ["vrf", "definition" | "instance" | "context", name] | ["ip", "vrf", name] | ["vrf", name]:
            return open_vrf(config, line, name)
        case ["hostname" | "switchname", *words]:
            line.put(config.settings, "hostname", lambda: words[0].strip('"'))
        case ["default", "interface", *words]:
            name = port_named(config, words, line.source)
            config.ports[name] = PortConfig(name, config.ports[name].source)
            config.unmodelled = [each for each in config.unmodelled if each.about != ("port", name)]
        case ["ip", "nat", *words]:
            return read_nat(config, line, words)
        case ["pbr-map", name, "seq", place]:
            return open_pbr_map(config, line, name, number(place))
        case ["feature", *words]:
            _read_feature(config, line, words)
        case ["end" | "root"]:
            pass
        case _:
            return (
                route_maps.read_on_its_own(config, line)
                or access_lists.read_on_its_own(config, line)
                or (config.dialect is IOS_XR and open_definition(config, line))
                or _read_pool(config, line)
                or _read_switch(config, line)
            )
    return True


def _read_feature(config: RouterConfig, line: Statement, words: Sequence[str]) -> None:
    """NX-OS forgets all of a feature's configuration when it is turned off."""
    if not line.is_negated or harmless.IDLE_FEATURES.begin(words):
        return
    for vrf in config.vrfs.values():
        match words[0]:
            case "ospf" | "ospfv3":
                vrf.ospf.pop(4 if words[0] == "ospf" else 6, None)
            case "bgp":
                vrf.bgp = None
            case "isis":
                vrf.isis = None
            case "interface-vlan":
                config.ports = {name: port for name, port in config.ports.items() if name[:4] != "Vlan"}
            case _:
                raise NotModelledError


def _open_router(config: RouterConfig, line: Statement, kind: str, words: Sequence[str]) -> Mode | bool:
    match kind:
        case "bgp":
            return open_bgp(config, line, words)
        case "ospf" | "ospf6" | "ospfv3":
            return open_ospf(config, line, 4 if kind == "ospf" and line.words[0] == "router" else 6, words)
        case "isis":
            return open_isis(config, line, words)
        case "static" if line.is_negated and not words:
            for vrf in config.vrfs.values():
                vrf.statics.clear()
            return True
        case "static":
            return Mode(partial(read_in_static, config.main), "router static", "routes", rest=words)
        case "general":
            return Mode(partial(read_in_general, config.main), "router general", "routes")
        case "hsrp" | "vrrp":
            return Mode(partial(_read_in_first_hop, config), f"router {kind}")
    return Mode(None) if kind in _NOT_UNICAST else open_other_protocol(config, line, kind, words)


def _read_in_first_hop(config: RouterConfig, line: Statement) -> Mode | bool:
    if line.words[0] != "interface":
        return False
    port = config.port(port_named(config, line.words[1:], line.source), line.source)
    return Mode(partial(read_first_hop, port), f"router hsrp {port.name}", ("port", port.name))


def _read_pool(config: RouterConfig, line: Statement) -> Mode | bool:
    match line.words:
        case ["ip", "local", "pool", name, *ends]:
            addresses = [each for each in ends[:2] if each[0].isdigit()]
            for key in [key for key in config.main.pools if line.is_negated and not ends and key[0] == name]:
                del config.main.pools[key]
            if ends:
                _add_pool(config.main, line, name, *parse_range("-".join(addresses)), is_ppp=True)
            return True
        case ["ip", "dhcp", "pool", name]:
            return Mode(partial(_read_in_pool, [config.main], name, False), "ip dhcp pool", "")
        case ["pool", "vrf", table, "ipv4" | "ipv6", name]:
            return Mode(
                partial(_read_in_pool, [config.vrf("" if table == "default" else table)], name, True),
                "pool",
                "",
            )
    return False


def _read_in_pool(home: list[Vrf], name: str, is_ppp: bool, line: Statement) -> bool:
    match line.words:
        case ["vrf", table]:
            home[0] = home[0].config.vrf(table)
        case ["network", *words]:
            prefix = take_prefix(["".join(words[:2])] if words[1:] and words[1][0] == "/" else words)[0]
            _add_pool(home[0], line, name, prefix.start, prefix.end - 1, is_ppp=is_ppp)
        case ["address-range", first, last]:
            _add_pool(home[0], line, name, parse_address(first), parse_address(last), is_ppp=is_ppp)
        case words:
            return words[0] in ("default-router", "dns-server", "domain-name", "lease", "option")
    return True


def _add_pool(vrf: Vrf, line: Statement, name: str, first: int, last: int, *, is_ppp: bool) -> None:
    line.put(vrf.pools, (name, first), lambda: AddressPool(name, first, last, line.source, is_ppp))


def _read_switch(config: RouterConfig, line: Statement) -> Mode | bool:
    """Those that turn one thing on or off."""
    settings = config.settings
    match line.words:
        case ["ip", "routing"] | ["ip", "routing", "ipv6", "interfaces"] | ["ip", "forwarding"]:
            line.switch(settings, ("forwarding", 4))
            if line.source.is_typed and "ipv6" not in line.words:  # on Linux, a saved one may be overridden
                _switch_forwarding(config, line, 4, "")
        case ["ipv6", "unicast-routing" | "forwarding"]:
            line.switch(settings, ("forwarding", 6))
            if line.source.is_typed:
                _switch_forwarding(config, line, 6, "")
        case ["ip", "routing", "vrf", table] | ["ipv6", "unicast-routing", "vrf", table]:
            line.switch(settings, ("forwarding", FAMILIES[line.words[0]], table))
            _switch_forwarding(config, line, FAMILIES[line.words[0]], table)
        case ["ip", "routing", "ipv6", "interfaces", "vrf", table]:
            line.switch(settings, ("forwarding", 4, table))
        case ["ip", "router-id", address] | ["router-id", address]:
            line.put(config.main.settings, "router-id", lambda: parse_address(address))
        case ["ip" | "ipv6" as kind, "nht", "resolve-via-default"]:
            line.switch(config.main.settings, (FAMILIES[kind], "resolve-via-default"))
        case ["switchport", "default", "mode", mode]:
            line.put(settings, "routed ports", lambda: mode == "routed")
        case ["system", "default", "switchport", "shutdown"]:
            line.switch(settings, "switchports are shut")
        case ["system", "mtu", "routing", size]:
            line.put(settings, "mtu", lambda: number(size))
        case ["vlan", numbers] if numbers[0].isdigit():
            for each in vlan_numbers(numbers):
                line.put(settings, ("vlan", each))
                settings["removed", each] = (line.is_negated, line.source)
            return Mode(partial(_read_in_vlan, config, vlan_numbers(numbers)), f"vlan {numbers}", "")
        case ["mpls", "ldp"] if line.is_negated:
            for own in (settings, *(port.settings for port in config.ports.values())):
                own.pop("mpls", None)
        case ["mpls", "ldp"]:
            return Mode(partial(_read_in_ldp, config), "mpls ldp", "")
        case ["ip" | "ipv4", "local", "policy", *_]:
            raise NotModelledError
        case _:
            return False
    return True


def _switch_forwarding(config: RouterConfig, line: Statement, family: int, table: str) -> None:
    config.settings.pop(("no forwarding", family, table), None)
    if line.is_negated:
        config.settings["no forwarding", family, table] = (True, line.source)


def _read_in_vlan(config: RouterConfig, numbers: set[int], line: Statement) -> bool:
    for each in numbers if line.words[0] in ("vn-segment", "shutdown") else ():
        line.put(config.settings, (line.words[0], each))
    return line.words[0] in ("vn-segment", "shutdown", "name")


def _read_in_ldp(config: RouterConfig, line: Statement) -> Mode | bool:
    match line.words:
        case ["interface", *words]:
            line.put(config.port(port_named(config, words, line.source), line.source).settings, "mpls")
            return Mode(None)
        case ["address-family", *_]:
            return Mode(partial(_read_in_ldp, config), "mpls ldp address-family", "")
        case ["shutdown"] if line.is_negated:  # EOS runs it on every port
            config.settings["mpls"] = (True, line.source)
            return True
    return False
