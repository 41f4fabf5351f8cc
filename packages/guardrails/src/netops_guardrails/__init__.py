"""The read-only allowlist, the write gate, typed approval and the detection of repeated calls."""
