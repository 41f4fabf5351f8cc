"""A simulated ISP of towers and fibre, whose radios, OLTs, switches and UPSs answer real SNMP."""
