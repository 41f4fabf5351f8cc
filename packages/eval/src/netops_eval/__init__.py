"""Measuring the agent against worlds whose truth is known."""
