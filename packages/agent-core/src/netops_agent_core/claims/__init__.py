"""Whether a sentence says what the records that it cites say, and nothing more."""
