"""FreeRADIUS's SQL tables and its log."""
