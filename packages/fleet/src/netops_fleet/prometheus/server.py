"""prometheus-mcp. It has nothing to write."""

from netops_fleet.kit import serve
from netops_fleet.prometheus.api import Prometheus
from netops_fleet.prometheus.tools import READ_TOOLS

SERVER = ("prometheus", READ_TOOLS, Prometheus)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
