"""Pure helpers for text that people and systems wrote."""
