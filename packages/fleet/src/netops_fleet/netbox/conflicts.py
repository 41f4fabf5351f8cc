"""NetBox's plans that contradict each other. A site's id is its slug."""

from collections import defaultdict

from netops_fleet.kit import conflicts
from netops_fleet.kit.rows import Row, dig
from netops_fleet.netbox import api, records, scopes
from netops_fleet.netbox.api import NetBox
from netops_types.ops_facts import Conflict


async def overlapping_prefixes(netbox: NetBox) -> list[Conflict]:
    """Containers and pools nest by design."""
    networks = [row for row in await netbox.every(api.PREFIXES, {}) if records.prefix_type(row) == "network"]
    sites = {id: [site["slug"]] for id, site in (await scopes.scope_sites(netbox, networks)).items()}
    prefixes = (
        conflicts.RecordedPrefix(row["prefix"], dig(row, "vrf", "id"), sites.get(row["id"], []))
        for row in networks
    )
    return list(conflicts.overlapping_prefixes(prefixes))


async def duplicate_vlans(netbox: NetBox) -> list[Conflict]:
    groups = await scopes.group_sites(netbox)
    vlans = [
        (site["slug"], row["vid"], row["name"])
        for row in await netbox.every(api.VLANS, {})
        if (site := scopes.vlan_site(row, groups))
    ]
    return list(conflicts.duplicate_vlans(vlans))


async def duplicate_addresses(netbox: NetBox) -> list[Conflict]:
    """An address has one interface, so two devices that share one have a record each."""
    uses: defaultdict[tuple[str, object], list[int]] = defaultdict(list)
    for row in await netbox.every(api.BARE_ADDRESSES, {"assigned_to_interface": "true"}):
        if not conflicts.is_shared_on_purpose(dig(row, "role", "value")):
            uses[str(records.host_of(row)), dig(row, "vrf", "id")].append(row["id"])
    shared = [(host, ids) for (host, _), ids in uses.items() if len(ids) > 1]
    assigned = await netbox.with_any(api.ADDRESSES, "id", (id for _, ids in shared for id in ids))
    owners: dict[int, Row] = {
        row["id"]: owner for row in assigned if (owner := dig(row, "assigned_object", "device"))
    }
    devices = await netbox.with_any(api.DEVICES, "id", (owner["id"] for owner in owners.values()))
    sites = {row["id"]: dig(row, "site", "slug") for row in devices}
    placed = {id: (str(records.name_of(owner)), sites.get(owner["id"])) for id, owner in owners.items()}
    found = (
        conflicts.duplicate_address(host, [placed[id] for id in ids if id in placed]) for host, ids in shared
    )
    return list(filter(None, found))
