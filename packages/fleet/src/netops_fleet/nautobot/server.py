"""nautobot-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.nautobot.api import Nautobot
from netops_fleet.nautobot.tools import READ_TOOLS


def main() -> None:
    serve("nautobot", READ_TOOLS, Nautobot)


if __name__ == "__main__":
    main()
