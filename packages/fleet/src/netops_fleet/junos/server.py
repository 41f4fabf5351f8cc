"""junos-mcp. It holds no tool that writes."""

from netops_fleet.junos.netconf import Junos
from netops_fleet.junos.tools import READ_TOOLS
from netops_fleet.kit import serve

SERVER = ("junos", READ_TOOLS, Junos)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
