"""zabbix-mcp. It holds no tool that writes."""

from netops_fleet.kit import serve
from netops_fleet.zabbix.rpc import Zabbix
from netops_fleet.zabbix.tools import READ_TOOLS

SERVER = ("zabbix", READ_TOOLS, Zabbix)


def main() -> None:
    serve(*SERVER)


if __name__ == "__main__":
    main()
