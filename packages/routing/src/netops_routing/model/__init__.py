"""The one model that every dialect is read into."""
