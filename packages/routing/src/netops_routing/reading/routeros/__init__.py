"""Exports of RouterOS 6 and 7."""
