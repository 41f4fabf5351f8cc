"""frr-mcp. It holds no tool that writes."""

from netops_fleet.frr.router import Frr
from netops_fleet.frr.tools import READ_TOOLS
from netops_fleet.kit import serve

SERVER = ("frr", READ_TOOLS, Frr)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
