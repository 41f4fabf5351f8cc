"""Giving each menu of a RouterOS export to its own reader."""

from collections.abc import Sequence

from netops_routing.model.router import RouterConfig
from netops_routing.reading.routeros.bgp import read_bgp
from netops_routing.reading.routeros.filters import read_filters
from netops_routing.reading.routeros.firewall import read_firewall
from netops_routing.reading.routeros.ospf import read_ospf
from netops_routing.reading.routeros.ports import read_ports
from netops_routing.reading.routeros.routes import read_pools, read_routes
from netops_routing.reading.routeros.script import Menus

_NOT_MODELLED = {
    "routes": ("routing rip instance", "routing rip network", "routing isis instance", "routing mme network"),
    "traffic": ("ip ipsec policy", "ip hotspot", "interface bridge filter"),
    "lsp": ("interface traffic-eng", "mpls traffic-eng tunnel"),
}
_IDLE = (
    "interface",
    "system",
    "tool",
    "queue",
    "snmp",
    "user",
    "radius",
    "certificate",
    "ip dns",
    "ip service",
)


def read_routeros(config: RouterConfig, parts: Sequence[tuple[str, str]]) -> None:
    menus = Menus(config)
    for file, text in parts:
        menus.load(file, text)
    for item in menus.enabled("system identity"):
        config.settings["hostname"] = (item.get("name", ""), item.source)
    lists = read_ports(config, menus)
    read_routes(config, menus)
    read_pools(config, menus)
    read_filters(config, menus)
    read_ospf(config, menus, lists)
    read_bgp(config, menus)
    read_firewall(config, menus, lists)
    for about, names in _NOT_MODELLED.items():
        for item in (
            each for each in menus.enabled(*names) if not each.says("template") and "default" not in each
        ):
            config.note(f"/{item.menu}", item.source, about)
    for item in menus.enabled("routing bgp vpn", "routing bgp instance vrf"):
        config.note_vpn("an MPLS VPN", item.source)
    for item in (each for items in menus.items.values() for each in items if each.source.is_typed):
        if item.menu not in menus.asked and not item.menu.startswith(_IDLE):
            config.note(str(item), item.source)
