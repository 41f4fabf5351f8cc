"""The files of a syslog collector."""
