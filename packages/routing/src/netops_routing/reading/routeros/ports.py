"""Interfaces, their addresses and lists, and the VRFs that they are in."""

from netops_routing.addresses import is_link_local, parse_address, parse_destination, prefix_of
from netops_routing.model.router import PortAddress, RouterConfig
from netops_routing.model.settings import Rejected
from netops_routing.reading.routeros.script import MenuItem, Menus
from netops_routing.reading.values import NotModelledError, number
from netops_text.plain import suggest

PortLists = dict[str, set[str]]
_NOT_PORTS = (
    "interface list",
    "interface wireless security-profiles",
    "interface bridge port",
    "interface bridge vlan",
)


def read_ports(config: RouterConfig, menus: Menus) -> PortLists:
    """Gives the interface lists."""
    kinds = [
        menu
        for menu in menus.items
        if menu.startswith("interface ") and menu.count(" ") == 1 and menu not in _NOT_PORTS
    ]
    items = [
        item
        for menu in (*kinds, "interface")
        for item in menus.items.get(menu, ())
        if "name" in item or "default-name" in item
    ]
    menus.read_each(items, lambda item: _read_port(config, item), "traffic")
    menus.read_each(
        menus.enabled("ip address", "ipv6 address"), lambda item: _read_address(config, item), "outside"
    )
    for item in menus.removed:  # what stood on it stays in the configuration, and is invalid
        name = item.get("name")
        if item.menu in kinds and name in config.ports and all(each.get("name") != name for each in items):
            config.ports[name].settings.update(shutdown=(True, item.source))
            config.ports[name].settings["no carrier"] = ("removed", item.source)
    for item in menus.enabled("interface bridge port", "interface bridge vlan"):
        config.pass_over(str(item), item.source)
    bridged = {item.get("bridge") for item in menus.enabled("interface bridge port")}
    for item in menus.enabled("interface bridge"):
        if (
            (port := config.ports.get(item.get("name", "")))
            and port.name not in bridged
            and port.is_unnumbered
        ):
            port.settings["loopback"] = (True, item.source)
    for item in menus.enabled("interface vrrp"):
        if (own := config.ports.get(item.get("name", ""))) and (
            parent := config.ports.get(item.get("interface", ""))
        ):
            parent.settings.update({("virtual", each.ip): (True, each.source) for each in own.addresses})
            parent.settings["priority"] = (
                int(item["priority"]) if item.get("priority", "").isdecimal() else 100,
                item.source,
            )
            own.addresses = [
                each
                for each in own.addresses
                if each.subnet.free_bits and each.subnet not in {a.subnet for a in parent.addresses}
            ]
    lists = _lists(config, menus)
    for item in menus.enabled("ip vrf", "ip route vrf"):
        table = item.get("name") or item.get("routing-mark", "main")
        for name in (
            each for word in item.list_of("interfaces") for each in lists.get(word, [word]) if table != "main"
        ):
            config.port(name, item.source).settings["vrf"] = (config.vrf(table).table, item.source)
    for item in menus.enabled("mpls ldp interface"):
        config.port(item.get("interface", ""), item.source).settings["mpls"] = (True, item.source)
    _refuse_what_was_aimed_at_nothing(config, menus)
    return lists


def _read_port(config: RouterConfig, item: MenuItem) -> None:
    port = config.port(item.get("name") or item["default-name"], item.source)
    settings, source, kind = port.settings, item.source, item.menu.removeprefix("interface").strip()
    if item.says("disabled", "yes" if kind.endswith("-client") else "no"):
        settings["shutdown"] = (True, source)
    elif "disabled" in item:
        settings.pop("shutdown", None)
    if kind not in ("", "ethernet"):
        settings["logical"] = (True, source)
    if kind == "vlan":
        settings["parent"], settings["tag"] = (
            (item["interface"], source),
            (number(item.get("vlan-id", "1")), source),
        )
    for name in item.list_of("slaves"):
        config.port(name, source).settings["bundle"] = (port.name, source)
    if "min-links" in item:
        settings["minimum links"] = (max(1, number(item["min-links"])), source)
    if item.get("mtu", "").isdecimal():
        settings["ip mtu"] = (int(item["mtu"]), source)
    if "comment" in item:
        settings["description"] = (item["comment"], source)


def _read_address(config: RouterConfig, item: MenuItem) -> None:
    if "from-pool" in item:
        raise NotModelledError
    ip, subnet = parse_address(item["address"].partition("/")[0]), parse_destination(item["address"])
    if "/" not in item["address"] and subnet.family == 6:
        subnet = prefix_of(ip, 64)
    elif not subnet.free_bits and "network" in item:  # the far end of a point-to-point link
        subnet = prefix_of(parse_address(item["network"]))
    if not is_link_local(ip):
        config.port(item["interface"], item.source).addresses.append(PortAddress(ip, subnet, item.source))


def _lists(config: RouterConfig, menus: Menus) -> PortLists:
    lists: PortLists = {
        "all": set(config.ports),
        "static": set(config.ports),
        "none": set(),
        "dynamic": set(),
    }
    for item in menus.enabled("interface list member"):
        lists.setdefault(item.get("list", ""), set()).add(item.get("interface", ""))
    for item in menus.enabled("interface list"):
        own = lists.setdefault(item.get("name", ""), set())
        own.update(name for each in item.list_of("include") for name in lists.get(each, ()))
        own.difference_update([name for each in item.list_of("exclude") for name in lists.get(each, ())])
    return lists


def _refuse_what_was_aimed_at_nothing(config: RouterConfig, menus: Menus) -> None:
    """A mistyped name in a change would pass for a change that does no harm."""
    typed = [
        port
        for port in config.ports.values()
        if port.source.is_typed and port.is_physical and not port.addresses
    ]
    items = (
        [item for found in menus.items.values() for item in found if not item.source.is_typed]
        if typed
        else []
    )
    known = {word for item in items for value in item.values() for word in value.split(",")}
    for port in (each for each in typed if each.name not in known and "bundle" not in each.settings):
        why = f"{config.name} shows no port {port.name}. {suggest(port.name, known & config.ports.keys())}".rstrip(
            ". "
        )
        config.rejected.append(Rejected("change", why, port.source))
