"""Ticket parsing, and trimming of tool output."""
