"""Junos, in braces or as `set` lines."""
