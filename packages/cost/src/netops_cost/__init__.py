"""Model prices."""
