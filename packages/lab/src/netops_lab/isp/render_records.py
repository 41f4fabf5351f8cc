"""The ISP as Nautobot has it, with its own spelling of every name."""

from collections import defaultdict

from netops_lab.isp.model import LAN_PORT, MANAGEMENT_VLAN, USERS_VLAN, WAN_PORT, Isp, IspSite
from netops_lab.loopback import Row

Tables = defaultdict[str, list[Row]]
_ROLES = {"gateway": "Router", "switch": "Switch", "access_point": "Access Point"}


def _named(name: str) -> Row:
    return {"id": name, "name": name}


def nautobot_tables(isp: Isp) -> dict[str, list[Row]]:
    tables: Tables = defaultdict(list)
    hubs = {"id": "hubs", "name": "Data Hall", "status": _named("Active")}
    tables["dcim/locations"].append(hubs)
    for place in isp.places:
        location = {"id": f"site-{place.number}", "name": place.site.name, "status": _named("Active")}
        tables["dcim/locations"].append(location)
        router = _devices(tables, place, location, _named(place.hub.upper()) | {"location": hubs})
        for up in place.uplinks[1:]:
            near = {"id": f"{router['id']} {up.port}", "name": up.port, "device": router}
            far = {
                "id": f"{up.hub} {up.hub_port}",
                "name": up.hub_port,
                "device": _named(up.hub.upper()) | {"location": hubs},
            }
            tables["dcim/cables"].append(
                {"status": _named("Connected"), "termination_a": near, "termination_b": far}
            )
        _router(tables, place, router)
        _addressing(tables, place, location)
    tables["extras/object-changes"].sort(key=lambda row: row["time"], reverse=True)
    return tables


def _devices(tables: Tables, place: IspSite, location: Row, hub: Row) -> Row:
    """Gives the router's row."""
    rows = {
        record.device: _named(record.device.name.upper())
        | {
            "role": _named(_ROLES[record.device.role]),
            "status": _named(record.status),
            "location": location,
            "serial": record.serial.upper(),
            "primary_ip4": record.ip and {"id": record.ip, "host": record.ip},
        }
        for record in place.records
    }
    tables["dcim/devices"] += rows.values()
    owners: defaultdict[str, list[Row]] = defaultdict(list)
    for record in place.records:
        device, parent = record.device, record.device.parent
        near = {"id": f"{device.name} uplink", "name": "eth0" if parent else WAN_PORT, "device": rows[device]}
        port = (
            place.hub_port
            if parent is None
            else LAN_PORT
            if parent is place.gateway
            else f"Port {device.cable.port}"
        )
        far = {"id": f"{device.name} feed", "name": port, "device": rows[parent] if parent else hub}
        if record.cable:
            ends = (near, far) if device.cable.port % 2 else (far, near)
            tables["dcim/cables"].append(
                {"status": _named(record.cable), "termination_a": ends[0], "termination_b": ends[1]}
            )
        if record.ip:
            owners[record.ip].append(near)
            tables["ipam/ip-address-to-interface"].append(
                {"ip_address": {"id": record.ip}, "interface": {"id": near["id"]}}
            )
    tables["ipam/ip-addresses"] += [
        {"id": ip, "host": ip, "address": f"{ip}/24", "interfaces": ports} for ip, ports in owners.items()
    ]
    return rows[place.gateway]


def _router(tables: Tables, place: IspSite, router: Row) -> None:
    def addressed(address: str) -> Row:
        return {"ip_addresses": [{"id": address, "address": address}]}

    trunk = {"tagged_vlans": [{"id": str(vid), "vid": vid} for vid in (MANAGEMENT_VLAN, USERS_VLAN)]}
    ports: dict[str, Row] = {
        **{up.port: {"mtu": 1500} | addressed(f"{up.address}/30") for up in place.uplinks},
        LAN_PORT: {"mtu": place.router.planned_lan_mtu} | trunk,
        "ether3": {"enabled": False},
        f"vlan{MANAGEMENT_VLAN}": addressed(f"{place.management}.1/24"),
        f"vlan{USERS_VLAN}": addressed(f"{place.users}.1/24"),
    }
    tables["dcim/interfaces"] += [
        {"name": name, "device": router, "enabled": True} | more for name, more in ports.items()
    ]
    tables["extras/object-changes"] += [
        {
            "time": time.isoformat(),
            "object_repr": port,
            "changed_object_id": f"{router['id']} {port}",
            "changed_object_type": "dcim.interface",
            "related_object_type": "dcim.device",
            "related_object_id": router["id"],
            "action": {"value": "update"},
            "user_name": "planning",
        }
        for time, port in place.record_changes
    ]


def _addressing(tables: Tables, place: IspSite, location: Row) -> None:
    here = {"locations": [location]}
    tables["ipam/prefixes"] += [
        here | {"prefix": prefix, "type": {"value": "network"}, "namespace": _named("Global")}
        for prefix in (f"{place.management}.0/24", f"{place.users}.0/24", *place.extra_prefixes)
    ]
    vlans = [(MANAGEMENT_VLAN, "management"), (USERS_VLAN, "residents"), *place.extra_vlans]
    tables["ipam/vlans"] += [here | {"vid": vid, "name": name} for vid, name in vlans]
    tables["circuits/circuits"].append(
        {
            "cid": f"CIR-{7000 + place.number}",
            "status": _named("Active"),
            "commit_rate": place.router.circuit_mbps * 1000,
            "circuit_termination_a": {"location": location},
            "location": location,
        }
    )
