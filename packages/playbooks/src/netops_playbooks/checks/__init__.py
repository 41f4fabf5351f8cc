"""A check reads records and gives findings. It knows nothing of what the ticket wants ranked first."""
