"""Exit statuses."""

from enum import IntEnum


class Exit(IntEnum):
    ANSWER = 0
    UPSTREAM_ERROR = 1
    USAGE = 2
    BUDGET = 3
    INTERRUPTED = 130
