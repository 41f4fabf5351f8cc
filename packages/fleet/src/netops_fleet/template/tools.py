"""The tools that only read, for an imaginary service that knows the UPS at each site."""

from pydantic import BaseModel

from netops_fleet.kit import Arguments, Environment, Http, Route, listing, tool
from netops_types.facts import Listing

UNITS = Route("GET", "/api/units", query=("site",))


class Ups(Http):
    def __init__(self, environment: Environment) -> None:
        headers = {"Authorization": f"Bearer {environment.require('TOKEN')}"}
        super().__init__(environment, headers=headers, credentials=environment.name("TOKEN"))


class Battery(BaseModel):
    name: str
    on_battery: bool | None = None
    """Unknown is None, never healthy."""
    charge_pct: int | None = None


class BatteryQuery(Arguments):
    site: str | None = None
    """A field's docstring describes it to the model."""


@tool(UNITS)
async def list_batteries(ups: Ups, query: BatteryQuery) -> Listing[Battery]:
    """Which sites are running on battery, emptiest first."""
    reply = await ups.send(UNITS, query={"site": query.site})
    # Copy the fields that answer the question, and so none that holds a secret.
    found = [
        Battery(name=row["name"], on_battery=row.get("onBattery"), charge_pct=row.get("charge"))
        for row in reply.json()
    ]
    found.sort(key=lambda battery: (not battery.on_battery, battery.charge_pct or 0))
    return listing(found, limit=20)


READ_TOOLS = (list_batteries,)
