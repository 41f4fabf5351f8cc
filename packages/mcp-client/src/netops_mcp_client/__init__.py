"""Spawns, connects to, catalogues and calls MCP servers. It knows no server by name."""
