"""A diagnosis, and the progress towards it, as terminal text."""
