"""LibreNMS, the monitor, over REST."""
