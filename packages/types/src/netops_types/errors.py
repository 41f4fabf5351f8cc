"""Errors, sorted by who must act. A failed tool call or a spent budget is a result, not an error."""


class UsageError(Exception):
    """The operator must change a flag, a setting or the question. The message says which."""


class ModelError(Exception):
    """The model's API failed, or its reply cannot be used."""
