"""Nautobot's rows as neutral records. Custom fields, comments and contexts can hold secrets, and are never copied.

Nautobot records intent. Nothing here says whether anything is up.
"""

from netops_fleet.kit.rows import Row, dig, flag, iso_time, mac, number, present, rows, table, text, whole
from netops_fleet.kit.source_of_truth import kind_of_role
from netops_types.facts import ConfiguredNetwork, Device, Port, Site
from netops_types.ops_facts import Address, Change, Circuit, Subnet
from netops_types.router_facts import Neighbor

# The fields whose old and new values a change may show.
_PLAIN = (
    *(
        "name",
        "status",
        "serial",
        "location",
        "role",
        "device_type",
        "enabled",
        "mtu",
        "mode",
        "untagged_vlan",
    ),
    *("vid", "vlan", "prefix", "address", "mac_address", "primary_ip4", "commit_rate"),
)


def name_of(related: object) -> str | None:
    return next(filter(None, (text(dig(related, key)) for key in ("name", "value", "display"))), None)


def site_of(row: Row) -> Site:
    detail = present(type=name_of(row.get("location_type")), devices=row.get("device_count"))
    return Site(name=row["name"], id=row["id"], status=name_of(row.get("status")), detail=detail)


def device_of(row: Row) -> Device:
    role = name_of(row.get("role"))
    return Device(
        name=text(row.get("name")) or text(row.get("display")) or row["id"],
        kind=kind_of_role(role),
        status=name_of(row.get("status")),
        site=name_of(row.get("location")),
        ip=text(dig(row, "primary_ip4", "host")),
        model=text(dig(row, "device_type", "model")),
        serial=text(row.get("serial")),
        firmware=text(dig(row, "software_version", "version")),
        detail=present(role=role, rack=name_of(row.get("rack"))),
    )


def port_of(row: Row, asked: str | None) -> Port:
    """In Nautobot 2, the interface of a module names no device."""
    vlans = [whole(dig(vlan, "vid")) for vlan in (row.get("untagged_vlan"), *rows(row.get("tagged_vlans")))]
    return Port(
        device=name_of(row.get("device")) or asked or "unknown",
        port=row["name"],
        enabled=flag(row.get("enabled")),
        label=text(row.get("description")),
        mtu=whole(row.get("mtu")),
        addresses=[address["address"] for address in rows(row.get("ip_addresses")) if "address" in address]
        or None,
        vlans=sorted(filter(None, vlans)) or None,
        mac=mac(row.get("mac_address")),
        detail=present(
            status=name_of(row.get("status")), mode=name_of(row.get("mode")), cabled=bool(row.get("cable"))
        ),
    )


def cable_of(row: Row) -> Neighbor:
    def owner(end: object) -> str | None:
        return name_of(dig(end, "device")) or text(dig(end, "circuit", "cid"))

    near, far = row.get("termination_a"), row.get("termination_b")
    return Neighbor(
        device=owner(near) or "unknown",
        port=name_of(near),
        peer=owner(far),
        peer_port=name_of(far),
        status=name_of(row.get("status")),
    )


def circuit_of(row: Row) -> Circuit:
    kilobits, ends = number(row.get("commit_rate")), (row.get(f"circuit_termination_{side}") for side in "az")
    return Circuit(
        id=row["cid"],
        provider=name_of(row.get("provider")),
        status=name_of(row.get("status")),
        commit_mbps=kilobits and kilobits / 1000,
        type=name_of(row.get("circuit_type")),
        sites=list(filter(None, (name_of(table(end).get("location")) for end in ends))) or None,
        description=text(row.get("description")),
    )


def _sites(row: Row) -> list[str] | None:
    return [name for location in rows(row.get("locations")) if (name := name_of(location))] or None


def subnet_of(row: Row) -> Subnet:
    return Subnet(
        prefix=row["prefix"],
        type=name_of(row.get("type")),
        status=name_of(row.get("status")),
        vlan=whole(dig(row, "vlan", "vid")),
        sites=_sites(row),
        namespace=name_of(row.get("namespace")),
        description=text(row.get("description")),
    )


def address_of(row: Row) -> Address:
    return Address(
        address=row["address"],
        assigned_to=[
            f"{name_of(port.get('device'))} {port.get('name')}" for port in rows(row.get("interfaces"))
        ]
        or None,
        status=name_of(row.get("status")),
        dns_name=text(row.get("dns_name")),
    )


def vlan_of(row: Row) -> ConfiguredNetwork:
    detail = present(
        status=name_of(row.get("status")), sites=_sites(row), group=name_of(row.get("vlan_group"))
    )
    return ConfiguredNetwork(name=row["name"], kind="wired", vlan=whole(row.get("vid")), detail=detail)


def change_of(row: Row, earlier: Row | None, owner: str | None) -> Change:
    return Change(
        time=iso_time(row.get("time")),
        target=" ".join(filter(None, [owner, text(row.get("object_repr"))])),
        action=name_of(row.get("action")),
        by=text(row.get("user_name")),
        summary=_difference(earlier.get("object_data_v2") or {}, row.get("object_data_v2") or {})
        if earlier
        else None,
        target_type=text(row.get("changed_object_type")),
    )


def _difference(before: Row, after: Row) -> str | None:
    def plain(value: object) -> object:
        if isinstance(value, list):
            return sorted(str(plain(item)) for item in value)
        return name_of(value) or dig(value, "id") if isinstance(value, dict) else value

    changed = [
        key for key in after if key not in ("last_updated", "display", "natural_slug") and key in before
    ]
    changed = [
        key
        for key in changed
        if (
            plain(before[key]) != plain(after[key])
            if key in _PLAIN or isinstance(after[key], list)
            else not isinstance(after[key], dict) and before[key] != after[key]
        )
    ]
    return (
        "; ".join(
            f"{key}: {plain(before[key])} -> {plain(after[key])}" if key in _PLAIN else key for key in changed
        )
        or None
    )
