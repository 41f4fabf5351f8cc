"""What a sweep keeps of each device, and what has changed since."""
