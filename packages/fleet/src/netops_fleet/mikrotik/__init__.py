"""MikroTik RouterOS 7, over REST."""
