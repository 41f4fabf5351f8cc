"""mikrotik-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.mikrotik.rest import Mikrotik
from netops_fleet.mikrotik.tools import READ_TOOLS


def main() -> None:
    serve("mikrotik", READ_TOOLS, Mikrotik)


if __name__ == "__main__":
    main()
