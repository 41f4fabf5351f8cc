"""When A cannot reach B: first where the traffic dies, then why it dies there."""
