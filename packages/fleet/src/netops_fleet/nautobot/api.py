"""Nautobot's REST API. Its `next` links are never followed, so the token goes only to NAUTOBOT_URL."""

from collections.abc import Sequence

from netops_fleet.kit import Environment, FleetError, Http, Route, StatusError
from netops_fleet.kit.cache import BriefCache
from netops_fleet.kit.http import Query, url_without
from netops_fleet.kit.rows import Row, data_rows, table, whole
from netops_fleet.kit.source_of_truth import every_row, in_batches


def collection(path: str, *filters: str) -> Route:
    return Route("GET", f"/api/{path}/", ("id", "limit", "offset", "sort", "depth", "exclude_m2m", *filters))


LOCATIONS = collection("dcim/locations", "name__ie", "subtree")
DEVICES = collection("dcim/devices", "location", "name", "name__ie", "q", "status")
INTERFACES = collection("dcim/interfaces", "device", "location", "name")
CABLES = collection("dcim/cables", "device", "location_id")  # its `location` takes only a name
CIRCUITS = collection("circuits/circuits", "location")
PREFIXES = collection("ipam/prefixes", "locations", "contains", "within")
ADDRESSES = collection("ipam/ip-addresses", "address", "prefix", "device")
ASSIGNMENTS = collection("ipam/ip-address-to-interface")
VLANS = collection("ipam/vlans", "locations", "vid")
CHANGES = collection("extras/object-changes", "time__gte", "time__lte", "time__lt", "q", "changed_object_id")


class Nautobot(Http):
    def __init__(self, environment: Environment) -> None:
        headers = {
            "Authorization": f"Token {environment.require('TOKEN').strip()}",
            "Accept": "application/json",
        }
        super().__init__(
            environment, url=url_without(environment, "/api"), headers=headers, credentials="NAUTOBOT_TOKEN"
        )
        self.cache = BriefCache(environment.seconds("CACHE_S", default=5))

    async def page(
        self, route: Route, limit: int, where: Query, *, depth: int = 1, offset: int = 0
    ) -> tuple[list[Row], int]:
        """Some rows, and how many there are. At depth 0, a related object is only an id."""
        # Since 3.0, lists such as tagged VLANs are left out unless they are asked for.
        lists = "False" if route in (INTERFACES, PREFIXES, ADDRESSES, VLANS) else None
        query = {"limit": limit, "offset": offset, "depth": depth, "exclude_m2m": lists, **where}
        try:
            reply = table((await self.send(route, query=query)).json())
        except StatusError as error:
            if error.status == 400 and any(f'"{key}"' in error.body for key in ("depth", "exclude_m2m")):
                raise FleetError(f"{self.url} is an older Nautobot than 2.4, which is needed.") from None
            raise
        found = data_rows(reply.get("results"), self.url)
        return found, whole(reply.get("count")) or len(found)

    async def every(self, route: Route, where: Query, *, depth: int = 1) -> list[Row]:
        return await every_row(
            lambda limit, offset: self.page(route, limit, where, depth=depth, offset=offset)
        )

    async def with_ids(self, route: Route, ids: Sequence[str], *, depth: int) -> list[Row]:
        return await in_batches(ids, lambda batch: self.every(route, {"id": batch}, depth=depth))
