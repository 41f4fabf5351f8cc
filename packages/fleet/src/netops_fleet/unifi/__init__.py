"""UniFi Network: the classic controller and UniFi OS, by password or API key."""
