"""Zabbix 6.0 to 7.x, over JSON-RPC."""
