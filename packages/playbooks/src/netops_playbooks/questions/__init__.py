"""Questions that ask for a fact, and not for a cause."""
