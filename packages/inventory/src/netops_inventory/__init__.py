"""The devices that may be reached. The agent and the servers read the same list."""
