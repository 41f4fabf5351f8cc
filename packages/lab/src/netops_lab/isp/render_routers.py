"""The ISP's routers as RouterOS shows them: one at each site, and a hub above every 24."""

from collections.abc import Callable
from functools import partial
from ipaddress import IPv4Address

from netops_lab.apis.routeros import Menus, Ping
from netops_lab.isp.model import (
    LAN_PORT,
    MANAGEMENT_VLAN,
    RESOLVERS,
    UPSTREAM_PORT,
    USERS_VLAN,
    Hub,
    Isp,
    IspSite,
    SiteUplink,
)
from netops_lab.loopback import Row
from netops_lab.world import WorldDevice

_LIGHT = {"up": "-7.2", "dim": "-31.4", "dark": "-40"}


def router_names(isp: Isp) -> dict[str, str | None]:
    """Each with its site, as the inventory spells it."""
    hubs: dict[str, str | None] = {up.hub: None for place in isp.places for up in place.uplinks}
    return hubs | {place.gateway.name: place.site.name.upper() for place in isp.places}


def router(isp: Isp, name: str) -> tuple[Menus, Ping] | None:
    place = next((place for place in isp.places if place.gateway.name == name), None)
    if place is None:
        served = [(place, up) for place in isp.places for up in place.uplinks if up.hub == name]
        hub = isp.hubs.get(name)
        alive = {up.address for place, up in served if up.link == "up" and not place.router.is_hung}
        if hub and not hub.upstream_lost_since:
            alive |= {hub.upstream_address, *RESOLVERS * isp.resolvers_answer}
        ping = partial(_ping, lambda body: body["address"] in alive, 2)
        return None if hub and hub.dead_since else (_hub(served, hub), ping)
    ping = partial(_ping, partial(_answers, isp, place), place.router.resolvers_rtt_ms)
    return None if place.gateway.dead_since else (_site(isp, place), ping)


def _ping(answers: Callable[[Row], bool], resolvers_rtt_ms: int, body: Row) -> list[Row]:
    rtt_ms = resolvers_rtt_ms if body["address"] in RESOLVERS else 2
    sent = {"host": body["address"], "sent": body["count"]}
    return [
        sent
        | (
            {"received": body["count"], "avg-rtt": f"{rtt_ms}ms"}
            if answers(body)
            else {"received": "0", "status": "timeout"}
        )
    ]


def _is_on(place: IspSite, device: WorldDevice) -> bool:
    return not any(each.dead_since for each in device.path()) and device not in place.router.without_lease


def _answers(isp: Isp, place: IspSite, body: Row) -> bool:
    target, state = body["address"], place.router
    if target not in RESOLVERS:
        return any(target == up.hub_address and up.link == "up" for up in place.uplinks) or any(
            d.ip == target and _is_on(place, d) for d in place.site.devices
        )
    is_translated = state.has_nat or "src-address" not in body
    return (
        isp.resolvers_answer
        and state.has_default_route
        and is_translated
        and int(body.get("size", 64)) <= state.path_mtu
    )


def _flag(value: object) -> str:
    return "true" if value else "false"


def _port(name: str, *, up: bool = True, enabled: bool = True, kind: str = "ether", mtu: int = 1500) -> Row:
    return {
        "name": name,
        "type": kind,
        "running": _flag(up),
        "disabled": _flag(not enabled),
        "actual-mtu": str(mtu),
    }


def _bgp(name: str, address: str, *, up: bool, shut: bool = False) -> tuple[Row, list[Row]]:
    connection = {"name": name, "remote.address": f"{address}/32", "disabled": _flag(shut)}
    return connection, [
        {"name": f"{name}-1", "remote.address": address, "established": "true", "prefix-count": "3"}
    ] * up


def _default_route(gateway: str, port: str) -> Row:
    return {"dst-address": "0.0.0.0/0", "immediate-gw": f"{gateway}%{port}", "active": "true", "bgp": "true"}


def _hub(served: list[tuple[IspSite, SiteUplink]], hub: Hub | None) -> Menus:
    # Behind a hub that has lost the core, a router is lost to all but that hub.
    is_cut_off = bool(hub and hub.upstream_lost_since)
    peers = [
        _bgp(
            p.code,
            up.address,
            up=up.link == "up" and (is_cut_off or not p.gateway.dead_since),
            shut=up.is_shut_at_hub,
        )
        for p, up in served
    ]
    ports = [(up.hub_port, up.hub_address, up.link) for _, up in served]
    routes = []
    if hub:
        own = str(IPv4Address(hub.upstream_address) + 1)
        ports.append((UPSTREAM_PORT, own, "dark" if is_cut_off else "up"))
        peers.append(_bgp("core", hub.upstream_address, up=not is_cut_off))
        routes = [_default_route(hub.upstream_address, UPSTREAM_PORT)] * (not is_cut_off)
    return {
        "system/resource": [{"version": "7.20.5 (stable)"}],
        "interface": [_port(port, up=link == "up") for port, _, link in ports],
        "interface/ethernet/monitor": [
            {"name": port, "sfp-rx-power": _LIGHT[link]} for port, _, link in ports
        ],
        "ip/address": [{"address": f"{address}/30", "interface": port} for port, address, _ in ports],
        "ip/route": routes,
        "routing/bgp/connection": [connection for connection, _ in peers],
        "routing/bgp/session": [session for _, sessions in peers for session in sessions],
    }


def _site(isp: Isp, place: IspSite) -> Menus:
    state, core = place.router, place.gateway.children[0]
    management, users = f"vlan{MANAGEMENT_VLAN}", f"vlan{USERS_VLAN}"
    addresses = {
        **{up.port: f"{up.address}/30" for up in place.uplinks},
        management: f"{place.management}.1/24",
        users: f"{place.users}.1/24",
    }
    peers = [
        _bgp(name, up.hub_address, up=up.link == "up")
        for name, up in zip(("hub", "standby"), place.uplinks, strict=False)
    ]
    defaults = [_default_route(up.hub_address, up.port) for up in place.uplinks if up.link == "up"]
    devices = place.site.devices[1:]
    return {
        "system/resource": [{"version": "7.20.5 (stable)", "cpu-load": str(3 + place.number % 40)}],
        "ip/firewall/connection/tracking": [{"total-entries": "4210", "max-entries": "1048576"}],
        "interface": [
            *(_port(up.port, up=up.link == "up") for up in place.uplinks),
            _port(LAN_PORT, up=not core.dead_since, mtu=state.lan_mtu),
            _port("ether3", up=False, enabled=state.spare_port_enabled),
            *(_port(name, kind="vlan") for name in (management, users)),
        ],
        "interface/ethernet/monitor": [
            {"name": up.port, "rate": "10Gbps", "sfp-rx-power": _LIGHT[up.link]} for up in place.uplinks
        ],
        "interface/bridge/vlan": [
            {"vlan-ids": ",".join(map(str, state.trunk_vlans)), "tagged": f"bridge,{LAN_PORT}"}
        ],
        "ip/address": [{"address": address, "interface": port} for port, address in addresses.items()],
        "ip/route": defaults[:1] * state.has_default_route,
        "routing/bgp/connection": [connection for connection, _ in peers],
        "routing/bgp/session": [session for _, sessions in peers for session in sessions],
        "ip/dns": [{"servers": ",".join(RESOLVERS), "allow-remote-requests": "false"}],
        "ip/dhcp-server/network": [{"dns-server": ",".join(RESOLVERS)}],
        "ip/dhcp-server": [{"name": "users", "interface": users, "address-pool": "residents"}],
        "ip/dhcp-server/alert": [{"interface": users, "unknown-server": (state.rogue_dhcp or "").upper()}],
        "ip/pool": [{"name": "residents", "ranges": f"{place.users}.10-{place.users}.249"}],
        "ip/pool/used": [{"pool": "residents"}] * (240 if state.pool_is_full else 60 + place.number % 170),
        "ip/dhcp-server/lease": [
            {
                "address": d.ip,
                "mac-address": d.mac.upper(),
                "status": "waiting" if d in state.without_lease else "bound",
            }
            for d in devices
        ],
        "ip/arp": [
            {"address": d.ip, "mac-address": d.mac.upper(), "interface": management}
            for d in devices
            if _is_on(place, d)
        ],
        "interface/bridge/host": [
            {"mac-address": mac.upper(), "on-interface": LAN_PORT} for mac in filter(None, [state.rogue_dhcp])
        ],
        "ip/firewall/nat": [
            {
                "chain": "srcnat",
                "action": "masquerade",
                "out-interface": up.port,
                "disabled": _flag(not state.has_nat),
            }
            for up in place.uplinks
        ],
        "queue/simple": [
            {
                "name": f"<hotspot-{each.username}>",
                "target": f"{each.client.ip}/32",
                "max-limit": f"10000000/{(each.queue_mbps or each.radius_mbps or each.plan_mbps) * 10**6}",
                "rate": f"90000/{int(each.using_mbps * 10**6)}",
            }
            for each in place.subscribers
            if not each.offline_since
        ],
        "radius": [{"service": "hotspot", "address": isp.radius_server, "secret": "simulated-nas-secret-4"}],
        "log": [{"time": "2020-01-01 00:00:00", "message": "router rebooted"}]
        + [{"time": f"{time:%F %T}", "message": message} for time, message in sorted(state.log)],
    }
