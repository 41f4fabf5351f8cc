"""NetBox's rows as neutral records. Custom fields, comments and contexts can hold secrets, and are never copied.

NetBox records intent. Nothing here says whether anything is up.
"""

from netops_fleet.kit.rows import Row, dig, flag, iso_time, mac, number, present, rows, table, text, whole
from netops_fleet.kit.source_of_truth import kind_of_role
from netops_types.facts import ConfiguredNetwork, Device, Port, Site
from netops_types.ops_facts import Address, Change, Circuit, Subnet
from netops_types.router_facts import Neighbor

# The fields whose old and new values a change may show. It has only the ids of related objects.
_PLAIN = ("name", "status", "serial", "enabled", "mtu", "mode", "vid", "prefix", "address", "commit_rate")


def name_of(related: object) -> str | None:
    """Of a related object, or of a choice such as a status."""
    return next(filter(None, (text(dig(related, key)) for key in ("name", "label", "display"))), None)


def host_of(address: object) -> str | None:
    return (text(dig(address, "address")) or "").partition("/")[0] or None


def site_of(row: Row) -> Site:
    detail = present(devices=row.get("device_count"))
    return Site(name=row["name"], id=row["slug"], status=name_of(row.get("status")), detail=detail)


def device_of(row: Row) -> Device:
    role = name_of(row.get("role"))
    return Device(
        name=name_of(row) or str(row["id"]),
        kind=kind_of_role(role),
        status=name_of(row.get("status")),
        site=name_of(row.get("site")),
        ip=host_of(row.get("primary_ip4")) or host_of(row.get("primary_ip6")),
        model=text(dig(row, "device_type", "model")),
        serial=text(row.get("serial")),
        detail=present(role=role, rack=name_of(row.get("rack"))),
    )


def port_of(row: Row, addresses: list[str]) -> Port:
    vlans = [whole(dig(vlan, "vid")) for vlan in (row.get("untagged_vlan"), *rows(row.get("tagged_vlans")))]
    return Port(
        device=name_of(row.get("device")) or "unknown",
        port=row["name"],
        enabled=flag(row.get("enabled")),
        label=text(row.get("description")),
        mtu=whole(row.get("mtu")),
        addresses=addresses or None,
        vlans=sorted(filter(None, vlans)) or None,
        mac=mac(row.get("mac_address")),
        detail=present(mode=text(dig(row, "mode", "value")), cabled=bool(row.get("cable"))),
    )


def cable_of(row: Row) -> Neighbor:
    def owner(end: object) -> str | None:
        return name_of(dig(end, "device")) or text(dig(end, "circuit", "cid"))

    near, far = (
        next((end.get("object") for end in rows(row.get(f"{side}_terminations"))), None) for side in "ab"
    )
    return Neighbor(
        device=owner(near) or "unknown",
        port=name_of(near),
        peer=owner(far),
        peer_port=name_of(far),
        status=name_of(row.get("status")),
    )


def circuit_of(row: Row) -> Circuit:
    kilobits, ends = number(row.get("commit_rate")), (table(row.get(f"termination_{side}")) for side in "az")
    places = (
        end.get("termination") for end in ends if end.get("termination_type") != "circuits.providernetwork"
    )
    return Circuit(
        id=row["cid"],
        provider=name_of(row.get("provider")),
        status=name_of(row.get("status")),
        commit_mbps=kilobits and kilobits / 1000,
        type=name_of(row.get("type")),
        sites=list(filter(None, map(name_of, places))) or None,
        description=text(row.get("description")),
    )


def prefix_type(row: Row) -> str:
    """In Nautobot's words, which the playbooks know."""
    is_container = dig(row, "status", "value") == "container"
    return "container" if is_container else "pool" if row.get("is_pool") else "network"


def subnet_of(row: Row, site: Row | None) -> Subnet:
    return Subnet(
        prefix=row["prefix"],
        type=prefix_type(row),
        status=name_of(row.get("status")),
        vlan=whole(dig(row, "vlan", "vid")),
        sites=site and [site["name"]],
        namespace=name_of(row.get("vrf")),
        description=text(row.get("description")),
    )


def _owner(part: object) -> str | None:
    return name_of(dig(part, "device") or dig(part, "virtual_machine"))


def address_of(row: Row) -> Address:
    port = row.get("assigned_object")
    return Address(
        address=row["address"],
        assigned_to=[" ".join(filter(None, [_owner(port), name_of(port)]))] if port else None,
        status=name_of(row.get("status")),
        dns_name=text(row.get("dns_name")),
    )


def vlan_of(row: Row, site: Row | None) -> ConfiguredNetwork:
    detail = present(
        status=name_of(row.get("status")), sites=site and [site["name"]], group=name_of(row.get("group"))
    )
    return ConfiguredNetwork(name=row["name"], kind="wired", vlan=whole(row.get("vid")), detail=detail)


def change_of(row: Row) -> Change:
    before, after = table(row.get("prechange_data")), table(row.get("postchange_data"))
    changed = [key for key in after if key in before and before[key] != after[key] and key != "last_updated"]
    return Change(
        time=iso_time(row.get("time")),
        target=" ".join(filter(None, [_owner(row.get("changed_object")), text(row.get("object_repr"))])),
        action=text(dig(row, "action", "value")),
        by=text(row.get("user_name")),
        summary="; ".join(
            f"{key}: {before[key]} -> {after[key]}" if key in _PLAIN else key for key in changed
        )
        or None,
        target_type=text(row.get("changed_object_type")),
    )
