"""OSPF and IS-IS."""
