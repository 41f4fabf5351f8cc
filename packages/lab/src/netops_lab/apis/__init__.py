"""Vendors' APIs on loopback. Each serves the rows that it is given, with the real one's filters and traps."""
