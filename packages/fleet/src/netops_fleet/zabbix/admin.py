"""zabbix-mcp-admin: the read tools and, only when ZABBIX_READONLY is false, one that writes."""

from pydantic import Field

from netops_fleet.kit import Arguments, FleetError, Write, serve, tool
from netops_fleet.zabbix.rpc import Method, Zabbix
from netops_fleet.zabbix.tools import EVENTS, READ_TOOLS

ACKNOWLEDGE = Method("event.acknowledge", writes=True)
_ACKNOWLEDGE_WITH_MESSAGE = 2 | 4  # 1 would close it


class Acknowledgement(Arguments):
    problem: int
    """Its id, from list_problems."""
    message: str = Field(min_length=1, max_length=500)


@tool(EVENTS, ACKNOWLEDGE)
async def acknowledge_problem(zabbix: Zabbix, given: Acknowledgement) -> Write:
    """Acknowledge a problem, with a message. It stays open, but its escalation may stop."""
    found = await zabbix.get(EVENTS, output=["name"], selectHosts=["name"], eventids=[given.problem], value=1)
    if not found:
        raise FleetError(f"Zabbix has no problem {given.problem}.")
    hosts = ", ".join(host["name"] for host in found[0]["hosts"])
    return Write(
        f"Acknowledge problem {given.problem}, '{found[0]['name']}' on {hosts}, with the message: {given.message}",
        lambda: zabbix.call(
            ACKNOWLEDGE, eventids=[given.problem], action=_ACKNOWLEDGE_WITH_MESSAGE, message=given.message
        ),
    )


ALL_TOOLS = (*READ_TOOLS, acknowledge_problem)


def main() -> None:
    serve("zabbix", ALL_TOOLS, Zabbix)


if __name__ == "__main__":
    main()
