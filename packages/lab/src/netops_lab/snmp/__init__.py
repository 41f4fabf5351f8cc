"""Devices that are served over real SNMP."""
