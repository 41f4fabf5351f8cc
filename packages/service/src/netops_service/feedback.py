"""What people say of answers: a history that only grows, the share that was right, and corrections for later runs."""

import threading
import time
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

import structlog
from pydantic import ValidationError
from sqlalchemy import Connection, func, select

from netops_agent_build.corrections import Correction, Corrections
from netops_observability.store import RunStore
from netops_report.wording import what_was_said
from netops_service import search
from netops_service.archive import (
    Archive,
    NoResultError,
    UnknownError,
    history_of,
    saved_feedback,
    what_stands,
)
from netops_service.database import Database
from netops_service.faults import FaultSummary
from netops_service.intake import BadFieldError
from netops_service.masking import Masking
from netops_service.tables import feedback, investigations
from netops_text.plain import one_line, printable, some_of
from netops_types.records import Feedback, SavedFeedback

_IT = investigations.c
_MAX_PASSED_ON, _MAX_QUOTED = 500, 300

log = structlog.get_logger()


class Share(NamedTuple):
    right: int
    marked: int


class Accuracy(NamedTuple):
    """By each investigation's latest feedback."""

    overall: Share
    by_confidence: dict[str, Share]
    by_cause: dict[str | None, Share]
    """Those that were most often wrong come first."""


class FeedbackBook:
    """Every method raises StoreError."""

    def __init__(
        self, database: Database, archive: Archive, masking: Masking, runs: RunStore, corrections: Corrections
    ) -> None:
        self._database, self._archive, self._masking = database, archive, masking
        self._runs, self._corrections = runs, corrections
        self._copying = threading.Lock()  # or an older copy could be the last to reach its file
        self._passed_on: object = None

    def add(self, id: str, given: Feedback, author: str | None) -> Feedback:
        """Raises BadFieldError, NoResultError and UnknownError."""
        run = self._archive.final_run(id)
        said = given.model_dump(include={"entities", "comment"})
        masked = _within_limits(given, self._masking.for_showing(said, self._runs.pseudonyms(id)))
        with self._database.writing() as connection:
            marking = investigations.update().where(_IT.id == id).values(verdict=given.verdict)
            if (row := connection.execute(marking.returning(investigations)).mappings().first()) is None:
                raise NoResultError("It has just been deleted.")
            entry = {"author": author, "given_at": time.time(), "said": masked.model_dump_json()}
            connection.execute(feedback.insert(), {"investigation_id": id} | entry)
            search.put(connection, [search.entry_of(row, run.diagnosis, history_of(connection, id))])
        try:
            # Where netops-eval capture looks, even if a worker elsewhere ran it.
            with self._copying, suppress(UnknownError):
                self._runs.save(self._archive.run(id), {})
        except OSError as error:
            log.warning("observability.run_not_stored", path=str(self._runs.path(id)), reason=error.strerror)
        self.pass_on_corrections()
        return masked

    def accuracy(self) -> Accuracy:
        query = select(_IT.confidence, _IT.cause, _IT.verdict, func.count())
        query = query.where(_IT.verdict.in_(("right", "wrong"))).group_by(
            _IT.confidence, _IT.cause, _IT.verdict
        )
        with self._database.reading() as connection:
            counted = connection.execute(query).all()

        def shares(column: int | None) -> dict[Any, Share]:
            verdicts: defaultdict[Any, Counter[str]] = defaultdict(Counter)
            for row in counted:
                verdicts[None if column is None else row[column]][row.verdict] += row[-1]
            return {key: Share(each["right"], each.total()) for key, each in verdicts.items()}

        by_confidence = {name: shares(0)[name] for name in ("high", "medium", "low") if name in shares(0)}
        by_cause = sorted(
            shares(1).items(), key=lambda pair: (pair[1].right - pair[1].marked, -pair[1].marked)
        )
        return Accuracy(shares(None).get(None, Share(0, 0)), by_confidence, dict(by_cause))

    def pass_on_corrections(self) -> None:
        """To the runs of this machine. The feedback may have been given to another."""
        with self._copying, self._database.reading() as connection:
            ends = select(func.count(), func.max(feedback.c.number))
            if (stored := tuple(connection.execute(ends).one())) == self._passed_on:
                return
            try:
                self._corrections.replace(_latest_corrections(connection))
                self._passed_on = stored
            except OSError as error:
                log.warning("service.corrections_not_stored", reason=error.strerror)


def _within_limits(given: Feedback, masked: dict[str, Any]) -> Feedback:
    """A mask may be longer than what it hides, and what is stored must open again. Raises BadFieldError."""
    try:
        return Feedback.model_validate(given.model_dump() | masked)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        raise BadFieldError(("body", field), "With its secrets and names masked, it is too long.") from None


def _latest_corrections(connection: Connection) -> list[Correction]:
    newest_first = feedback.select().order_by(feedback.c.number.desc()).execution_options(yield_per=100)
    histories: dict[str, list[SavedFeedback]] = {}
    with connection.execute(newest_first) as rows:
        for row in rows:
            if saved_feedback(row).verdict == "wrong":
                histories[row.investigation_id] = []
            if len(histories) == _MAX_PASSED_ON:
                break
    theirs = select(feedback, _IT.site, _IT.fault, _IT.verdict).join(investigations)
    about = {}
    for row in connection.execute(theirs.where(_IT.id.in_(histories)).order_by(feedback.c.number)):
        histories[row.investigation_id].append(saved_feedback(row))
        about[row.investigation_id] = row
    standing = ((id, what_stands(history)) for id, history in histories.items() if history)
    return [_correction(about[id], said) for id, said in standing if said.verdict == "wrong"]


def _correction(row: Any, said: Feedback) -> Correction:
    fault = row.fault and FaultSummary.model_validate_json(row.fault)
    found = f"blamed {some_of(fault.entities, 3)} ({fault.kind})" if fault else "found no cause here"
    instead = one_line(printable(what_was_said(said)), _MAX_QUOTED)
    note = f"Run {row.investigation_id} {found}, and was marked wrong{instead}"
    return Correction(
        site=row.site,
        blamed=fault.entities if fault else [],
        at_fault=said.entities,
        note=note + " (It has since been marked right.)" * (row.verdict == "right"),
    )
