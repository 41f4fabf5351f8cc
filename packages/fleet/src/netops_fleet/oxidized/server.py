"""oxidized-mcp. It has nothing to write."""

from netops_fleet.kit import serve
from netops_fleet.oxidized.backups import Backups
from netops_fleet.oxidized.tools import READ_TOOLS

SERVER = ("oxidized", READ_TOOLS, Backups)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
