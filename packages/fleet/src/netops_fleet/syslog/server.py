"""syslog-mcp. It has nothing to write."""

from netops_fleet.kit import serve
from netops_fleet.syslog.collector import Collector
from netops_fleet.syslog.tools import READ_TOOLS

SERVER = ("syslog", READ_TOOLS, Collector)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
