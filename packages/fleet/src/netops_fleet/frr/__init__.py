"""FRR and Linux, over SSH."""
