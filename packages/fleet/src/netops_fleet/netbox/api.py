"""NetBox's REST API. Its `next` links are never followed, so the token goes only to NETBOX_URL.

NetBox ignores a filter that it does not know, and one that is blank, and then gives everything.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from netops_fleet.kit import Environment, FleetError, Http, Route
from netops_fleet.kit.http import Query, url_without
from netops_fleet.kit.rows import Row, data_rows, table, whole
from netops_fleet.kit.source_of_truth import every_row, in_batches

_OLDEST = (4, 2)


@dataclass(frozen=True)
class NetboxTable(Route):
    fields: str = ""
    """The only ones that are asked for, so that config contexts are not even sent."""


def _table(path: str, fields: str, *filters: str) -> NetboxTable:
    keys = ("id", "limit", "offset", "ordering", "fields", *filters)
    return NetboxTable("GET", f"/api/{path}/", keys, fields=",".join(["id", *fields.split()]))


SITES = _table("dcim/sites", "name slug status device_count", "slug")
LOCATIONS = _table("dcim/locations", "site")
DEVICES = _table(
    "dcim/devices",
    "name display status role site rack platform device_type serial primary_ip4 primary_ip6",
    *("site_id", "name__ie", "name__ic", "serial__ic", "status"),
)
INTERFACES = _table(
    "dcim/interfaces",
    "device name enabled description mtu mode untagged_vlan tagged_vlans mac_address cable count_ipaddresses",
    *("site_id", "device_id", "name"),
)
CABLES = _table("dcim/cables", "status a_terminations b_terminations", "site_id", "device_id")
CIRCUITS = _table(
    "circuits/circuits",
    "cid provider type status commit_rate description termination_a termination_z",
    "site_id",
)
PREFIXES = _table(
    "ipam/prefixes", "prefix status is_pool vlan vrf scope_type scope description", "site_id", "contains"
)
ADDRESSES = _table(
    "ipam/ip-addresses",
    "address status dns_name assigned_object_type assigned_object",
    *("address", "parent", "device_id", "interface_id"),
)
# Without what each is assigned to, which is slow to read for all of them.
BARE_ADDRESSES = _table("ipam/ip-addresses", "address vrf role", "assigned_to_interface")
VLANS = _table("ipam/vlans", "vid name status site group", "site_id", "group_id", "vid")
VLAN_GROUPS = _table("ipam/vlan-groups", "scope_type scope")
CHANGES = _table(
    "core/object-changes",
    "time user_name action changed_object_type changed_object object_repr prechange_data postchange_data",
    *("time_after", "time_before", "q"),
)


class NetBox(Http):
    def __init__(self, environment: Environment) -> None:
        token = environment.require("TOKEN").strip()
        scheme = "Bearer" if token.startswith("nbt_") else "Token"
        headers = {"Authorization": f"{scheme} {token}", "Accept": "application/json"}
        super().__init__(
            environment, url=url_without(environment, "/api"), headers=headers, credentials="NETBOX_TOKEN"
        )

    async def page(
        self, route: NetboxTable, limit: int, where: Query, offset: int = 0
    ) -> tuple[list[Row], int]:
        """Some rows, and how many there are."""
        values = (
            each for value in where.values() for each in (value if isinstance(value, list) else [value])
        )
        if any(isinstance(each, str) and not each.strip() for each in values):
            raise FleetError("A name is blank. Give one, or leave the argument out.")
        reply = await self.send(
            route, query={"limit": limit, "offset": offset, "fields": route.fields, **where}
        )
        version = re.match(r"(\d+)\.(\d+)", reply.headers.get("api-version", ""))
        if version and (int(version[1]), int(version[2])) < _OLDEST:
            raise FleetError(f"{self.url} is NetBox {version[0]}, and 4.2 or later is needed.")
        body = table(reply.json())
        found = data_rows(body.get("results"), self.url)
        return found, whole(body.get("count")) or len(found)

    async def every(self, route: NetboxTable, where: Query) -> list[Row]:
        """By id. A table's own order has ties, so its pages could repeat one row and miss another."""
        return await every_row(
            lambda limit, offset: self.page(route, limit, {"ordering": "id", **where}, offset)
        )

    async def with_any(self, route: NetboxTable, key: str, ids: Iterable[object]) -> list[Row]:
        return await in_batches(sorted(set(map(str, ids))), lambda batch: self.every(route, {key: batch}))
