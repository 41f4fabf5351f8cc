"""Installing, starting and stopping real systems, for `scripts/test --real`. All listen on loopback."""
