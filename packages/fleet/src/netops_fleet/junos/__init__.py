"""Junos, over NETCONF."""
