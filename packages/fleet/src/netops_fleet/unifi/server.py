"""unifi-mcp. It holds no tool that writes, whatever UNIFI_READONLY says."""

from netops_fleet.kit import serve
from netops_fleet.unifi.controller import Controller
from netops_fleet.unifi.tools import READ_TOOLS

SERVER = ("unifi", READ_TOOLS, Controller)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
