"""Prometheus 2.33 and later, with snmp_exporter, blackbox_exporter and node_exporter."""
