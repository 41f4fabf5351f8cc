"""What the text that a live router shows means: FRR's running configuration, and firewall rules."""
