"""Doing what the user did, from their own host, and following the first step that fails to its cause."""
