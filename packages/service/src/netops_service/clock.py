"""Waits that are kept in the database. The clock may step back meanwhile, and that must not lengthen them."""

import time

from sqlalchemy import ColumnElement


def has_passed(wait_s: ColumnElement[float] | float, since: ColumnElement[float]) -> ColumnElement[bool]:
    """A wait that began in the future is over too: nothing tells how long ago that was."""
    now = time.time()
    return (since + wait_s <= now) | (since > now)


def has_come(due_at: ColumnElement[float], longest_wait_s: float) -> ColumnElement[bool]:
    """For a wait whose beginning is not kept."""
    return has_passed(longest_wait_s, due_at - longest_wait_s)
