"""The MCP servers, one sub-package each, and the kit that they stand on."""
