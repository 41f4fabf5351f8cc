"""librenms-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.librenms.api import LibreNms
from netops_fleet.librenms.tools import READ_TOOLS

SERVER = ("librenms", READ_TOOLS, LibreNms)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
