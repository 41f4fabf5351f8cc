"""A diagnosis as terminal text, Markdown and HTML, and the progress towards it."""
