"""Redaction, pseudonyms, and the marking of untrusted text."""
