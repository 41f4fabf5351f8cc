"""The gate: each anchor must meet its floor on one of its attempts."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from netops_eval.incident import Anchor, Incident
from netops_eval.results import Outcome, why_unreadable
from netops_formats.files import decode_text, write_whole
from netops_types import UsageError

_RECORD, _SUMMARY = "gate-attempts.json", "anchor-gate-summary.txt"


@dataclass
class AnchorTrial:
    anchor: Anchor
    incident: Incident
    attempts: list[Outcome] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return bool(self.attempts) and self.attempts[-1].score >= self.anchor.expected_score_floor


def attempt_folder(attempt: int) -> str:
    return f"retry-{attempt - 1}" if attempt > 1 else "."


async def run_gate(
    anchors: Sequence[tuple[Anchor, Incident]],
    folder: Path,
    max_attempts: int,
    run: Callable[[list[Incident], Path], Awaitable[list[Outcome]]],
) -> list[AnchorTrial]:
    trials = {anchor.id: AnchorTrial(anchor, incident) for anchor, incident in anchors}
    for attempt in range(1, max_attempts + 1):
        failing = [trial.incident for trial in trials.values() if not trial.passed]
        outcomes = await run(failing, folder / attempt_folder(attempt)) if failing else []
        # A resumed folder may also hold repeats, or retries that other floors called for.
        outcomes = [each for each in outcomes if each.repeat == 1 and each.id in {i.id for i in failing}]
        for outcome in outcomes:
            trials[outcome.id].attempts.append(outcome)
        if len(outcomes) < len(failing):  # the money ran out
            break
    found = list(trials.values())
    record = {
        "passed": all(t.passed for t in found),
        "max_attempts": max_attempts,
        "anchors": list(map(_record, found)),
    }
    write_whole(folder / _RECORD, json.dumps(record, indent=2))
    write_whole(folder / _SUMMARY, summary(found))
    return found


def _record(trial: AnchorTrial) -> dict[str, object]:
    return trial.anchor.model_dump() | {
        "passed": trial.passed,
        "accepted_attempt": len(trial.attempts) if trial.passed else None,
        "attempts": [
            {
                "attempt": number,
                "folder": attempt_folder(number),
                **outcome.model_dump(include={"score", "run_id", "error"}),
            }
            for number, outcome in enumerate(trial.attempts, 1)
        ],
    }


class RecordedAttempt(BaseModel):
    attempt: int = Field(ge=1)


class RecordedAnchor(Anchor, extra="ignore"):
    attempts: list[RecordedAttempt]


class GateRecord(BaseModel):
    max_attempts: int
    anchors: list[RecordedAnchor] = Field(min_length=1)


def read_gate(folder: Path) -> GateRecord | None:
    """None for a folder in which no gate ran. Raises UsageError."""
    if not any((folder / name).exists() for name in (_RECORD, _SUMMARY, attempt_folder(2))):
        return None
    try:
        return GateRecord.model_validate_json(decode_text((folder / _RECORD).read_bytes()))
    except (OSError, ValidationError) as error:
        raise UsageError(f"{folder / _RECORD} {why_unreadable(error)}.") from None


def summary(trials: Sequence[AnchorTrial]) -> str:
    lines = []
    for trial in trials:
        scores = ", ".join(f"{outcome.score:g}" for outcome in trial.attempts) or "not run"
        line = f"{'pass' if trial.passed else 'FAIL'} {trial.anchor.id}: {scores}"
        line += f" (floor {trial.anchor.expected_score_floor:g})"
        if trial.passed:
            line += f"; attempt {len(trial.attempts)} accepted"
        elif trial.attempts:
            line += f"; {trial.attempts[-1].columns.get('reasons') or trial.attempts[-1].error}"
        if trial.attempts and (columns := trial.attempts[-1].columns).get("judge_clarity"):
            line += (
                f"; judge: clarity {columns['judge_clarity']:g}, next steps {columns['judge_next_steps']:g}"
            )
        lines.append(line)
    retried = [trial.anchor.id for trial in trials if trial.attempts[1:]]
    passed = sum(trial.passed for trial in trials)
    lines.append(f"Needed a retry: {', '.join(retried) or 'none'}.")
    lines.append(
        f"The gate {'passed' if passed == len(trials) else 'FAILED'}: {passed} of {len(trials)} anchors passed."
    )
    return "\n".join(lines) + "\n"
