"""Static routes, and the pools from which subscribers get their addresses."""

from netops_routing.addresses import (
    DEFAULT,
    looks_like_address,
    parse_address,
    parse_destination,
    parse_range,
)
from netops_routing.model.protocols import Static
from netops_routing.model.router import AddressPool, RouterConfig, Vrf
from netops_routing.reading.routeros.script import MenuItem, Menus
from netops_routing.reading.values import community, number

_CONNECTED_SCOPE, _IGP_SCOPE = 10, 20


def table_named(config: RouterConfig, name: str) -> Vrf:
    return config.vrf("" if name == "main" else name)


def read_routes(config: RouterConfig, menus: Menus) -> None:
    items = menus.enabled("ip route", "ipv6 route")
    scopes = (int(item["scope"]) for item in items if item.get("scope", "").isdecimal())
    nearest = min([_IGP_SCOPE, *scopes])
    menus.read_each(items, lambda item: _read_route(config, item, nearest))
    for menu, usual in (
        ("ip dhcp-client", "yes"),
        ("interface pppoe-client", "no"),
        ("interface l2tp-client", "no"),
    ):
        for item in menus.enabled(menu):
            port = config.port(item.get("interface" if menu.startswith("ip ") else "name", ""), item.source)
            if item.get("add-default-route", usual) != "no":
                stated = item.get("default-route-distance", "")
                static = Static(None, port.name, int(stated) if stated.isdecimal() else 1, 0, item.source)
                config.vrf(port.table).statics.setdefault(DEFAULT[4], []).append(static)
                config.note(
                    f"/{menu} on {port.name} is taken to have got its default route",
                    item.source,
                    DEFAULT[4],
                    port.table,
                )


def _read_route(config: RouterConfig, item: MenuItem, nearest_scope: int) -> None:
    """A gateway is found only by routes whose scope is within the target scope, which by default is the links'."""
    vrf = table_named(config, item.get("routing-table") or item.get("routing-mark") or "main")
    prefix = (
        parse_destination(item["dst-address"])
        if "dst-address" in item
        else DEFAULT[6 if "ipv6" in item.menu else 4]
    )
    plain = Static(
        None,
        None,
        number(item.get("distance", "1"), "distance", 255),
        number(item.get("route-tag", "0")),
        item.source,
        is_recursive=number(item.get("target-scope", str(_CONNECTED_SCOPE))) >= nearest_scope,
        communities=frozenset(map(community, item.list_of("bgp-communities"))),
    )
    if item.says("blackhole") or item.get("type", "unicast") != "unicast":
        vrf.statics.setdefault(prefix, []).append(plain)
        return
    has_ports = any(port.table == vrf.table for port in config.ports.values())
    for gateway in item["gateway"].split(","):
        hop, _, table = gateway.partition("@")
        address, _, port = hop.partition("%") if looks_like_address(hop) else ("", "", hop)
        home = table_named(config, table).table if table else None if has_ports else ""
        is_a_table = port and port not in config.ports and (port in config.vrfs or port == "main")
        if is_a_table:
            home, port = table_named(config, port).table, ""
        elif port:
            config.port(port, item.source)
        static = plain._replace(
            gateway=parse_address(address) if address else None, port=port or None, table=home
        )
        vrf.statics.setdefault(prefix, []).append(static)


def read_pools(config: RouterConfig, menus: Menus) -> None:
    """Only those that a server hands out."""
    pools = {item.get("name", ""): item for item in menus.enabled("ip pool", "ipv6 pool")}

    def add(name: str, item: MenuItem, ranges: list[str], *, is_ppp: bool) -> None:
        for first, last in map(parse_range, ranges):
            config.main.pools[name, first] = (
                AddressPool(name, first, last, item.source, is_ppp),
                item.source,
            )

    def read(item: MenuItem) -> None:
        is_ppp = item.menu.startswith("ppp")
        for key in (
            "remote-address",
            "remote-ipv6-prefix-pool",
            "dhcpv6-pd-pool",
            "address-pool",
            "prefix-pool",
        ):
            name, seen = item.get(key, ""), set[str]()
            if name and name not in pools and looks_like_address(name):
                add("of fixed addresses", item, [name], is_ppp=is_ppp)
            while name in pools and name not in seen:
                seen.add(name)
                add(
                    name,
                    pools[name],
                    pools[name].list_of("ranges") + pools[name].list_of("prefix"),
                    is_ppp=is_ppp,
                )
                name = pools[name].get("next-pool", "")

    menus.read_each(menus.enabled("ppp profile", "ppp secret", "ip dhcp-server", "ipv6 dhcp-server"), read)
