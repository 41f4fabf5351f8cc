"""nautobot-mcp-admin: the read tools and, only when NAUTOBOT_READONLY is false, two that write."""

from typing import Literal

from pydantic import Field

from netops_fleet.kit import Arguments, FleetError, Route, Write, serve, tool
from netops_fleet.kit.queries import Interface, IpOrPrefix
from netops_fleet.kit.rows import Row, text
from netops_fleet.nautobot import api
from netops_fleet.nautobot.api import Nautobot
from netops_fleet.nautobot.records import name_of
from netops_fleet.nautobot.tools import READ_TOOLS

EDIT_DEVICE = Route("PATCH", "/api/dcim/devices/{id}/", writes=True)
EDIT_INTERFACE = Route("PATCH", "/api/dcim/interfaces/{id}/", writes=True)
ADD_LOCATION, ADD_VLAN, ADD_PREFIX = (
    Route("POST", f"/api/{path}/", writes=True) for path in ("dcim/locations", "ipam/vlans", "ipam/prefixes")
)
_EDITABLE = {False: ("status", "serial", "asset_tag"), True: ("status", "description", "enabled", "mtu")}


class Update(Arguments):
    device: str
    port: Interface | None = None
    """To change one of its interfaces instead."""
    field: Literal["status", "serial", "asset_tag", "description", "enabled", "mtu"]
    to: str = Field(max_length=200)


class NewSite(Arguments):
    name: str = Field(min_length=1, max_length=100)
    location_type: str
    vlan: int | None = Field(default=None, ge=1, le=4094)
    prefix: IpOrPrefix | None = None


@tool(api.DEVICES, api.INTERFACES, EDIT_DEVICE, EDIT_INTERFACE)
async def nautobot_update(nautobot: Nautobot, update: Update) -> Write:
    """Change one field of a device's or an interface's record. The network itself does not change."""
    editable = _EDITABLE[update.port is not None]
    if update.field not in editable:
        raise FleetError(f"That record has no {update.field} to change. Choose from: {', '.join(editable)}.")
    route, where = (
        (api.INTERFACES, {"device": update.device, "name": update.port})
        if update.port
        else (api.DEVICES, {"name__ie": update.device})
    )
    found, count = await nautobot.page(route, 2, where)
    target = " ".join(filter(None, [update.device, update.port]))
    if count != 1:
        raise FleetError(f"Nautobot has {count} records called {target}, and exactly one is needed.")
    now = name_of(found[0].get(update.field)) or text(found[0].get(update.field)) or ""
    edit = EDIT_INTERFACE if update.port else EDIT_DEVICE
    return Write(
        f"In Nautobot, change the {update.field} of {target} from '{now}' to '{update.to}'.",
        lambda: nautobot.send(edit, {"id": found[0]["id"]}, body={update.field: update.to}),
    )


@tool(api.LOCATIONS, api.PREFIXES, ADD_LOCATION, ADD_VLAN, ADD_PREFIX)
async def provision_site(nautobot: Nautobot, site: NewSite) -> Write:
    """Put a new site on record as Planned, with a VLAN and a prefix reserved for it."""
    if (await nautobot.page(api.LOCATIONS, 1, {"name__ie": site.name}))[1]:
        raise FleetError(f"Nautobot already has a location called {site.name}.")
    if site.prefix:
        around = await nautobot.every(api.PREFIXES, {"contains": site.prefix})
        inside, _ = await nautobot.page(api.PREFIXES, 1, {"within": site.prefix})
        if taken := [row for row in around if name_of(row.get("type")) != "container"] + inside:
            raise FleetError(f"{site.prefix} overlaps {taken[0]['prefix']}, which is on record.")
    steps = [f"the location {site.name} ({site.location_type}, Planned)"]
    steps += [f"{what} (Reserved)" for what in (site.vlan and f"VLAN {site.vlan}", site.prefix) if what]

    async def apply() -> None:
        made: list[str] = []

        async def add(route: Route, **body: object) -> Row:
            try:
                row: Row = (await nautobot.send(route, body=body)).json()
            except FleetError as error:
                raise FleetError(
                    f"{error} Already made, and left in place: {', '.join(made) or 'nothing'}."
                ) from None
            made.append(steps[len(made)])
            return row

        place = (await add(ADD_LOCATION, name=site.name, location_type=site.location_type, status="Planned"))[
            "id"
        ]
        vlan = (
            await add(ADD_VLAN, vid=site.vlan, name=site.name, status="Reserved", location=place)
            if site.vlan
            else {}
        )
        if site.prefix:
            await add(ADD_PREFIX, prefix=site.prefix, status="Reserved", location=place, vlan=vlan.get("id"))

    return Write(f"In Nautobot, add {' and '.join(steps)}.", apply)


ALL_TOOLS = (*READ_TOOLS, nautobot_update, provision_site)


def main() -> None:
    serve("nautobot", ALL_TOOLS, Nautobot)


if __name__ == "__main__":
    main()
