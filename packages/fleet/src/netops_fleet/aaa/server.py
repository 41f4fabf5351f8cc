"""aaa-mcp. It holds no tool that writes."""

from netops_fleet.aaa.database import Radius
from netops_fleet.aaa.tools import READ_TOOLS
from netops_fleet.kit import serve

SERVER = ("aaa", READ_TOOLS, Radius)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
