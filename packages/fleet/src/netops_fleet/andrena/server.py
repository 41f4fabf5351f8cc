"""andrena-mcp. It holds no tool that writes."""

from netops_fleet.andrena.crm import Crm
from netops_fleet.andrena.tools import READ_TOOLS
from netops_fleet.kit import serve

SERVER = ("andrena", READ_TOOLS, Crm)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
