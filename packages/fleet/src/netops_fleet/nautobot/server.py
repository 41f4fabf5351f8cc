"""nautobot-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.nautobot.api import Nautobot
from netops_fleet.nautobot.tools import READ_TOOLS

SERVER = ("nautobot", READ_TOOLS, Nautobot)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
