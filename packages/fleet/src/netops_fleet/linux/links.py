"""Ports, and what is heard on them."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Interface, IPv6Interface, ip_interface

from netops_fleet.kit.rows import Row, dig, mac, peer_port, present, rows, table, text, whole
from netops_fleet.kit.targets import is_address
from netops_fleet.linux.shell import Parts, lines_by_file
from netops_types.facts import DeviceKind, Port
from netops_types.router_facts import Host, Neighbor

Addresses = dict[IPv4Interface | IPv6Interface, str]
"""A device's own, each with its port."""
_ON_BY_DEFAULT = ("learning", "flood", "mcast_flood", "bcast_flood")
_FOR_GUESTS = re.compile(
    r"(?:docker|virbr|cni|podman|lx[cd]br|incusbr|cbr)\d|br-[0-9a-f]{12}|flannel|cilium_|cali"
)


def _global(link: Row) -> dict[str, Row]:
    found = (
        info for info in rows(link.get("addr_info")) if "local" in info and info.get("scope") == "global"
    )
    return {f"{info['local']}/{info['prefixlen']}": info for info in found}


def addresses_of(links: list[Row]) -> Addresses:
    return {ip_interface(address): link["ifname"] for link in links for address in _global(link)}


def kind_of(parts: Parts, login: str, *, forwards: bool) -> DeviceKind:
    """Many hosts have forwarding on: for their containers, or because they are one."""
    links = [link for link in parts.rows("addresses") if not _FOR_GUESTS.match(link["ifname"])]
    addressed = [_global(link) for link in links if link.get("link_type") != "loopback" and _global(link)]
    counters = dict(zip(*(line.split() for line in parts.said("counters").splitlines()), strict=True))
    if counters.get("ForwDatagrams") == "0":  # then the port by which we log in may be only for that
        addressed = [own for own in addressed if all(info["local"] != login for info in own.values())]
    if forwards and len(addressed) > 1:
        return "router"
    bridges = {link.get("master") for link in links if dig(link, "linkinfo", "info_slave_kind") == "bridge"}
    return "switch" if bridges & {link["ifname"] for link in links} else "host"


def ports(device: str, parts: Parts) -> Iterator[Port]:
    links, sysfs = parts.rows("addresses"), lines_by_file(parts.said("speeds"))
    filtering = {link["ifname"] for link in links if dig(link, "linkinfo", "info_data", "vlan_filtering")}
    members = (
        {row["ifname"]: rows(row.get("vlans")) for row in parts.rows("vlans", "bridge")} if filtering else {}
    )
    for link in links:
        port = _port(device, link)
        speed, duplex = (
            sysfs.get(f"/sys/class/net/{port.port}/{key}", [""])[0] for key in ("speed", "duplex")
        )
        port.speed_mbps = int(speed) if speed.isdigit() else None
        port.full_duplex = {"full": True, "half": False}.get(duplex)
        if filtering & {port.bridge, port.port}:
            vlans = members.get(link["ifname"], [])
            port.vlans = [id for v in vlans for id in range(v["vlan"], v.get("vlanEnd", v["vlan"]) + 1)]
            port.untagged_vlan = next((v["vlan"] for v in vlans if "PVID" in v.get("flags", ())), None)
        elif dig(link, "linkinfo", "info_kind") == "vlan":
            port.vlans = [dig(link, "linkinfo", "info_data", "id")]
        yield port


def _port(device: str, link: Row) -> Port:
    flags, addresses = link.get("flags") or [], _global(link)
    is_up = "UP" in flags and "LOWER_UP" in flags
    is_bridged = dig(link, "linkinfo", "info_slave_kind") == "bridge"

    def both_ways(counter: str) -> int:
        return sum(whole(dig(link, "stats64", way, counter)) or 0 for way in ("rx", "tx"))

    # A new port counts two changes: it starts with no link, and then gets one.
    changes = whole(dig(link, "stats64", "tx", "carrier_changes")) or 0
    unusable = [address for address, info in addresses.items() if info.get("dadfailed")]
    detail = present(
        arp=False if "NOARP" in flags and link.get("link_type") == "ether" else None,
        duplicate=unusable,
        tunnel_to=remote if is_address(remote := str(dig(link, "linkinfo", "info_data", "remote"))) else None,
        turned_off=[
            flag for flag in _ON_BY_DEFAULT if dig(link, "linkinfo", "info_slave_data", flag) is False
        ],
    )
    return Port(
        device=device,
        port=link["ifname"],
        up=is_up,
        enabled="UP" in flags,
        errors=both_ways("errors"),
        packets=both_ways("packets"),
        label=text(link.get("ifalias")),
        mtu=whole(link.get("mtu")),
        addresses=list(addresses) or None,
        mac=mac(link.get("address")) if link.get("link_type") == "ether" else None,
        flaps=max(0, (changes - 1) // 2) or None,
        drops=both_ways("dropped") or None,
        leased=[address for address, info in addresses.items() if info.get("dynamic")] or None,
        bridge=link.get("master") if is_bridged else None,
        blocked=_blocked(table(dig(link, "linkinfo", "info_slave_data"))) if is_bridged and is_up else None,
        detail=detail,
    )


def _blocked(member: Row) -> str | None:
    if member.get("state", "forwarding") != "forwarding":
        return str(member["state"])
    return next((flag for flag in ("isolated", "locked") if member.get(flag)), None)


def hosts(device: str, parts: Parts) -> Iterator[Host]:
    for row in parts.rows("neighbours"):
        states, address = set(row.get("state") or []), mac(row.get("lladdr")) or "00:00:00:00:00:00"
        # The kernel keeps such entries for groups, and for ports with no neighbours.
        if states <= {"NONE", "NOARP"} and (int(address[:2], 16) & 1 or not address.strip("0:")):
            continue
        yield Host(
            device=device,
            ip=row.get("dst"),
            mac=mac(row.get("lladdr")),
            reachable=False if states & {"FAILED", "INCOMPLETE"} else "REACHABLE" in states or None,
            port=row.get("dev"),
            state=" ".join(sorted(states)) or None,
            static=bool(states & {"PERMANENT", "NOARP"}) or None,
        )
    for row in parts.rows("macs", "bridge") if "macs" in parts else ():
        is_multicast = int(row["mac"][:2], 16) & 1
        if "master" in row and row.get("state") != "permanent" and not is_multicast:
            yield Host(
                device=device,
                mac=mac(row["mac"]),
                port=row.get("ifname"),
                vlan=row.get("vlan"),
                source="bridge",
                state=text(row.get("state")),
                static=row.get("state") == "static" or None,
            )


def neighbors(device: str, reply: Row) -> Iterator[Neighbor]:
    def first(row: Row, key: str) -> Row:
        return next(iter(rows(row.get(key))), {})

    for row in rows(first(reply, "lldp").get("interface")):
        chassis, port = first(row, "chassis"), first(row, "port")
        chassis_id, port_id = first(chassis, "id"), first(port, "id")
        # Linux gives a port's MAC as its id, and its name as its description.
        port_name = first(port, "descr").get("value") if port_id.get("type") == "mac" else None
        yield Neighbor(
            device=device,
            port=row["name"],
            peer=text(first(chassis, "name").get("value")),
            peer_port=peer_port(port_name or port_id.get("value")),
            mac=mac(chassis_id.get("value")) if chassis_id.get("type") == "mac" else None,
            ip=text(first(chassis, "mgmt-ip").get("value")),
        )
