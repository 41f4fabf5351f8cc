"""mikrotik-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.mikrotik.rest import Mikrotik
from netops_fleet.mikrotik.tools import READ_TOOLS

SERVER = ("mikrotik", READ_TOOLS, Mikrotik)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
