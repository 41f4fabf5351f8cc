"""The runbooks and the memory only add to an answer, so a fault in them must never cost it."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog

log = structlog.get_logger()


@contextmanager
def optional(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # noqa: BLE001
        log.warning("context.left_out", what=what, reason=f"{type(error).__name__}: {error}")
