"""Nautobot, the source of truth, over REST."""
