"""Leaving a model alone while it keeps failing."""

from time import monotonic

import structlog

MAX_FAILURES = 3
_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 60, 900

log = structlog.get_logger()


class Breaker:
    """After three failed runs in a row it pauses. Then one run at a time tries, until one succeeds."""

    def __init__(self) -> None:
        self._failures, self._pause_s, self._paused_until = 0, 0, 0.0
        self._trial: object | None = None

    def admits(self, run: object) -> bool:
        """Tell `ended` of each run that is admitted."""
        if self._failures < MAX_FAILURES:
            return True
        if self._trial is not None or monotonic() < self._paused_until:
            return False
        self._trial = run
        return True

    def ended(self, run: object, *, has_failed: bool | None) -> None:
        """None if the run showed nothing about the model."""
        was_the_trial = self._trial is run
        if was_the_trial:
            self._trial = None
        if has_failed is None:
            return
        if not has_failed:
            if self._failures >= MAX_FAILURES:
                log.info("service.model_resumed")
            self._failures = self._pause_s = 0
            return
        self._failures += 1
        # Runs that were already waiting for it are the same outage, and do not lengthen the pause.
        if self._failures == MAX_FAILURES or (was_the_trial and self._pause_s):
            self._pause_s = min(2 * self._pause_s or _FIRST_PAUSE_S, _LONGEST_PAUSE_S)
            self._paused_until = monotonic() + self._pause_s
            log.warning("service.model_paused", for_s=self._pause_s, effect="the playbooks answer")
