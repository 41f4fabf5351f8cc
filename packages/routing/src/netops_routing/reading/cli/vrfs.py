"""The statements that define a VRF, and what it takes from the others."""

from collections.abc import Sequence
from functools import partial

from netops_routing.addresses import parse_address
from netops_routing.model.protocols import Leak
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.reading.cli import harmless
from netops_routing.reading.cli.statement import FAMILIES, Mode, Statement
from netops_routing.reading.cli.statics import read_static
from netops_routing.reading.values import NotModelledError


def open_vrf(config: RouterConfig, line: Statement, table: str) -> Mode | bool:
    if line.is_negated:
        line.found_nothing = config.vrfs.pop(table, None) is None
        for port in (each for each in config.ports.values() if each.table == table):
            port.addresses = []
            del port.settings["vrf"]
        return True
    vrf = config.vrf("" if table == "default" else table)
    return Mode(partial(_read_in_vrf, vrf, (4, 6)), f"vrf {table}", "routes", vrf.table)


def _read_in_vrf(vrf: Vrf, families: Sequence[int], line: Statement) -> Mode | bool:
    match line.words:
        case ["address-family", "ipv4" | "ipv6" as name, *rest] if rest in ([], ["unicast"]):
            title = f"vrf {vrf.table} address-family {name}"
            return Mode(partial(_read_in_vrf, vrf, [FAMILIES[name]]), title, "routes", vrf.table)
        case ["address-family", *_]:
            return Mode(None)
        case ["ip" | "ipv6", "route", *words] if words[0] != "vrf" and vrf.config.dialect.name in (
            "FRR",
            "Cisco NX-OS",
        ):
            read_static(vrf, line, words)
        case ["ip" | "ipv6" as kind, "nht", "resolve-via-default"]:
            line.switch(vrf.settings, (FAMILIES[kind], "resolve-via-default"))
        case ["ip", "router-id", address]:
            line.put(vrf.settings, "router-id", lambda: parse_address(address))
        case ["vni", *_]:
            pass  # what it carries is named with EVPN
        case words:
            return read_leak(vrf, families, line) or harmless.IN_A_VRF.begin(words)
    return True


def read_leak(vrf: Vrf, families: Sequence[int], line: Statement) -> Mode | bool:
    """In a VRF, or in its BGP. Targets for EVPN leak nothing inside one router."""
    match line.words:
        case ["route-target", *words] if {"evpn", "auto", "stitching", "mvpn"} & {*words}:
            pass
        case ["route-target", way, "vpn-ipv4" | "vpn-ipv6" as kind, "route-map", name]:
            line.put(vrf.settings, (int(kind[-1]), f"{way} policy"), lambda: name)
        case ["route-target", way, "vpn-ipv4" | "vpn-ipv6" as kind, *values]:
            _targets(vrf, [int(kind[-1])], line, way, values)
        case ["route-target" | "rt", "vpn", way, *values] | [
            "route-target",
            "import" | "export" | "both" as way,
            *values,
        ]:
            _targets(vrf, families, line, way, values)
        case ["route-target", value]:
            _targets(vrf, families, line, "both", [value])
        case ["import" | "export" as way, "route-target", *values]:
            _targets(vrf, families, line, way, values)
            return Mode(
                partial(_read_target, vrf, families, way), f"vrf {vrf.table} {way}", "routes", vrf.table
            )
        case ["import" | "export" as way, "map" | "route-policy", *name] | ["route-map", "vpn", way, *name]:
            for family in families:
                line.put(vrf.settings, (family, f"{way} policy"), lambda: "".join(name))
        case (
            ["import", "ipv4" | "ipv6", "unicast", *_, "map", name]
            | ["import", "vrf", "default", *_, "map", name]
            | ["import", "from", "default-vrf", "route-policy", name, *_]
        ):
            _leak(vrf, families, line, "", name)
        case (
            ["export", "ipv4" | "ipv6", "unicast", *_, "map", name]
            | ["export", "vrf", "default", *_, "map", name]
            | ["export", "to", "default-vrf", "route-policy", name, *_]
        ):
            _leak(vrf.config.main, families, line, vrf.table, name)
        case ["import", "vrf", "route-map", name]:
            for family in families:
                line.put(vrf.settings, (family, "leak policy"), lambda: name)
        case ["import", "vrf", table] if vrf.config.dialect.is_frr:
            _leak(vrf, families, line, "" if table == "default" else table, None)
        case _:
            return False
    return True


def _read_target(vrf: Vrf, families: Sequence[int], way: str, line: Statement) -> bool:
    if is_target := line.words[0][0].isdigit():
        _targets(vrf, families, line, way, line.words[:1])
    return is_target


def _targets(vrf: Vrf, families: Sequence[int], line: Statement, way: str, values: Sequence[str]) -> None:
    for family in families:
        for each in ("import", "export") if way == "both" else (way,):
            for value in values:
                line.put(vrf.settings, (family, f"{each} target", f"target:{value}"))


def _leak(vrf: Vrf, families: Sequence[int], line: Statement, table: str, policy: str | None) -> None:
    for family in families:
        line.put(vrf.leaks, (family, table), lambda: Leak(policy, through_bgp=True))


def read_in_general(vrf: Vrf, line: Statement) -> Mode | bool:
    """EOS's `router general`."""
    match line.words:
        case ["vrf", table]:
            inner = vrf.config.vrf("" if table == "default" else table)
            return Mode(partial(read_in_general, inner), f"router general vrf {table}", "routes", inner.table)
        case ["leak", "routes", "source-vrf", table, *policy]:
            if policy[:1] not in ([], ["subscribe-policy"]):
                raise NotModelledError
            for family in (4, 6):
                line.put(vrf.leaks, (family, "" if table == "default" else table), lambda: Leak(policy[1]))
        case ["router-id", "ipv4", address]:
            line.put(vrf.settings, "router-id", lambda: parse_address(address))
        case _:
            return False
    return True
