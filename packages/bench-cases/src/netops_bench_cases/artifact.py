"""run.json, schema 1.1."""

import json
import math
import re
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from netops_bench_cases.case import MAX_TASK
from netops_bench_cases.evaluator import Evaluation
from netops_bench_cases.players import Player
from netops_formats.files import write_whole
from netops_types import UsageError
from netops_types.ports import Redactor

FILE = "run.json"
MAX_MESSAGE = 2000
_SECRET_KEY = re.compile(r"api_key|apikey|password|secret|\Atoken\Z|\Atoken_|_token\Z")


@dataclass
class CaseOutcome:
    answer: str | None = None
    evaluation: Evaluation | None = None
    error: str | None = None


def slug(text: str) -> str:
    return re.sub("[^a-z0-9]+", "-", text.lower())[:48].strip("-") or "run"


def within(text: str, limit: int) -> str:
    """Workbench is written in Java, and counts UTF-16 units."""
    return text.encode("utf-16-le", "replace")[: 2 * limit].decode("utf-16-le", "ignore")


def without_secret_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: without_secret_keys(item)
            for key, item in value.items()
            if not _SECRET_KEY.search(key.lower())
        }
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)  # a model's NaN would make the file invalid JSON
    return [without_secret_keys(item) for item in value] if isinstance(value, list) else value


class Artifact:
    def __init__(
        self, root: Path, task: str, case_id: str | None, player: Player, redactor: Redactor
    ) -> None:
        """Makes the run's folder, so that a run that could not be kept never starts. Raises UsageError."""
        self._task, self._case_id, self._player, self._redactor = task, case_id, player, redactor
        self._began, self._started = datetime.now(UTC), time.monotonic()
        self._run_id = f"{self._began:%Y%m%dT%H%M%SZ}-{secrets.token_hex(4)}"
        self.path = root / f"{self._run_id}-{slug(case_id or redactor.redact(task))}" / FILE
        try:
            self.path.parent.mkdir(parents=True)
        except OSError as error:
            raise UsageError(f"{root}: cannot be written: {error.strerror}. Give another --out.") from None

    def write(self, steps: list[dict[str, Any]], outcome: CaseOutcome) -> dict[str, Any]:
        # In one piece, so that a secret that one part shows to be one is masked in the others too.
        evaluation = outcome.evaluation and outcome.evaluation.model_dump()
        task, answer, error, steps, evaluation = without_secret_keys(
            self._redactor.redact_value([self._task, outcome.answer, outcome.error, steps, evaluation])
        )
        audit = [entry for step in steps for entry in step["tool_audit"]]
        mutating, failed = sum(each["mutating"] for each in audit), sum(not each["success"] for each in audit)
        prompt, completion = (
            sum(step["usage"][kind] for step in steps) for kind in ("prompt_tokens", "completion_tokens")
        )
        run = {
            "schema_version": "1.1",
            "run_id": self._run_id,
            "timestamp": self._began.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "task": {
                "description": within(task, MAX_TASK),
                "case_id": self._case_id or self._run_id,
                "mode": "case-run" if self._case_id else "agent-run",
            },
            "agent": {
                "provider": within(self._player.provider, 80),
                "model": within(self._player.model.name, 160),
                "reasoning_mode": self._player.reasoning_mode,
            },
            "result": {
                "status": "completed" if error is None else "failed",
                "score": evaluation and evaluation["score"],
                "final_answer": answer,
                "error_message": error and within(error, MAX_MESSAGE),
            },
            "metrics": {
                "duration_seconds": round(min(time.monotonic() - self._started, 86_400), 3),
                "prompt_tokens": prompt if steps else None,
                "completion_tokens": completion if steps else None,
                "total_tokens": prompt + completion if steps else None,
                "tool_calls": len(audit),
                "mutating_tool_calls": mutating,
                "failed_tool_calls": failed,
            },
            "trace": {
                "steps": steps,
                "tool_audit": audit,
                "tool_audit_summary": {
                    "total_calls": len(audit),
                    "mutating_calls": mutating,
                    "read_only_calls": len(audit) - mutating,
                    "failed_calls": failed,
                    "successful_calls": len(audit) - failed,
                    "tool_names": sorted({entry["tool_name"] for entry in audit}),
                },
            },
            "evaluation": evaluation,
            "artifacts": {"run_log_path": str(self.path)},
        }
        try:
            write_whole(self.path, json.dumps(run, indent=2) + "\n")
        except OSError as failure:
            raise RuntimeError(f"{self.path}: cannot be written: {failure.strerror}.") from None
        return run
