"""openwifi-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.openwifi.cloud import Cloud
from netops_fleet.openwifi.tools import READ_TOOLS

SERVER = ("openwifi", READ_TOOLS, Cloud)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
