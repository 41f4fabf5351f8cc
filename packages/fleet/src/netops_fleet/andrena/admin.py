"""andrena-mcp-admin: the read tools and, only when ANDRENA_READONLY is false, one that writes."""

from netops_fleet.andrena import crm as api
from netops_fleet.andrena.crm import Crm
from netops_fleet.andrena.records import service_of, subscriber_of
from netops_fleet.andrena.tools import READ_TOOLS, suspension_reasons
from netops_fleet.kit import Arguments, FleetError, Route, Write, serve, tool

LIFT = Route("PATCH", f"{api.SERVICE.path}/cancel-suspend", writes=True)


class OfService(Arguments):
    service: int
    """Its id, from list_services."""


@tool(api.SERVICE, api.CLIENT, api.REASONS, LIFT)
async def lift_suspension(crm: Crm, target: OfService) -> Write:
    """Restore a suspended service. It forgives no debt."""
    row = await crm.one(api.SERVICE, target.service)
    service = service_of(row, await suspension_reasons(crm))
    if service.status != "suspended":
        raise FleetError(f"Service {service.id} is {service.status}, not suspended.")
    owner = subscriber_of(await crm.one(api.CLIENT, row["clientId"]))
    return Write(
        f"Lift the suspension ({service.suspension_reason or 'no reason given'}) of service {service.id}, "
        f"{service.plan}, for subscriber {owner.id}, who owes {owner.owes} {owner.currency}.",
        lambda: crm.send(LIFT, {"id": target.service}),
    )


ALL_TOOLS = (*READ_TOOLS, lift_suspension)


def main() -> None:
    serve("andrena", ALL_TOOLS, Crm)


if __name__ == "__main__":
    main()
