"""Anything with an SNMP agent. It sends GET, GETNEXT and GETBULK, and has no code for a SET."""
