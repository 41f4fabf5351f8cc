"""A folder of runbooks in Markdown, and searching it."""
