"""A whole server in little, to copy. No preset starts it. See docs/writing-a-server.md."""
