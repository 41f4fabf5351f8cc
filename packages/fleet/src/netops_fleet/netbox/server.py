"""netbox-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.netbox.api import NetBox
from netops_fleet.netbox.tools import READ_TOOLS

SERVER = ("netbox", READ_TOOLS, NetBox)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
