"""Deterministic investigators. They ask for capabilities, and name no vendor."""
