"""NetBox, the source of truth, over REST."""
