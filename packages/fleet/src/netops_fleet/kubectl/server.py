"""kubectl-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.kubectl.cluster import Cluster
from netops_fleet.kubectl.tools import READ_TOOLS

SERVER = ("kubectl", READ_TOOLS, Cluster)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
