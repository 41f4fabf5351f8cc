"""Subscribers and billing, on UISP CRM."""
