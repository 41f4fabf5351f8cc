"""The site of a prefix or a VLAN. Either may belong to a location in a site, and a VLAN through its group."""

from netops_fleet.kit.rows import Row, dig
from netops_fleet.netbox import api
from netops_fleet.netbox.api import NetBox


async def scope_sites(netbox: NetBox, scoped: list[Row]) -> dict[int, Row]:
    """By the id of each of these rows that has a site."""

    def scopes(kind: str) -> dict[int, Row]:
        return {
            row["id"]: row["scope"] for row in scoped if row.get("scope_type") == kind and row.get("scope")
        }

    inside = scopes("dcim.location")
    locations = await netbox.with_any(api.LOCATIONS, "id", (place["id"] for place in inside.values()))
    sites = {row["id"]: row["site"] for row in locations}
    return scopes("dcim.site") | {
        id: sites[place["id"]] for id, place in inside.items() if place["id"] in sites
    }


async def group_sites(netbox: NetBox) -> dict[int, Row]:
    """By the id of each VLAN group that has a site."""
    return await scope_sites(netbox, await netbox.every(api.VLAN_GROUPS, {}))


def vlan_site(vlan: Row, groups: dict[int, Row]) -> Row | None:
    site: Row | None = vlan.get("site")
    return site or groups.get(dig(vlan, "group", "id"))
