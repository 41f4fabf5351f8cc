"""The world as a UniFi controller would report it."""
