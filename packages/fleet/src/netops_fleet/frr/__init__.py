"""FRR on Linux, over SSH."""
