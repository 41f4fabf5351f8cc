"""One case, put to one method: tried a bounded number of times, marked and logged."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from netops_agent_build.logs import passing_redactor
from netops_bench_routing import ours, reference
from netops_bench_routing.answers import PathAnswer, marks
from netops_bench_routing.attempt import Attempt, Scale
from netops_bench_routing.cases import PathCase
from netops_bench_routing.players import RoutingPlayer
from netops_bench_routing.records import ResultRow
from netops_cost.tariff import FREE
from netops_eval.results import Outcome
from netops_eval.runner import EvalJob
from netops_formats.files import write_whole
from netops_observability.jsonl import RecordStream
from netops_routing.changes import Edit, read_changes
from netops_text.plain import one_line
from netops_types import CanonicalUsage
from netops_types.errors import ModelError

_METHODS: dict[str, Callable[[Attempt], Awaitable[PathAnswer | None]]] = {
    "in_context_learning": reference.in_context_learning,
    "iterative_reasoning": reference.iterative_reasoning,
    "agent_skills": reference.agent_skills,
    "engine": ours.engine,
    "agent": ours.agent,
}
# The APIs share no code for an overflow. A rate limit may speak of tokens too, and is not one.
_OVERFLOW = re.compile(
    r"HTTP 413|context[ _](?:length|window|size)|model's context|(?:prompt|input) is too long"
    r"|input (?:length|token count)|maximum number of tokens",
    re.IGNORECASE,
)
_WILL_NOT_PASS = re.compile(r"HTTP 40[14]")
_LONGEST_LOGGED = 5000


@dataclass(frozen=True, kw_only=True)
class Examiner:
    scale: Scale
    method: str
    player: RoutingPlayer | None
    folder: Path
    descriptions: bool
    retries: int
    retry_wait_s: float

    def job(self, case: PathCase) -> EvalJob:
        """Raises UsageError if the case's change cannot be read."""
        edits = read_changes(case.change_file)
        if not self.descriptions:
            edits = [edit.model_copy(update={"description": ""}) for edit in edits]
        return EvalJob(case.id, 1, _blank(case).columns(), partial(self._examine, case, edits))

    async def _examine(self, case: PathCase, edits: list[Edit], dollars: float) -> Outcome:
        if self.player and self.player.tariff != FREE and dollars <= 0:
            return Outcome(ran_out_of_money=True, error="there was no money for it")
        cost_usd, number = 0.0, 0
        while True:
            number += 1
            attempt, started = Attempt(self.scale, case, edits, self.player), time.monotonic()
            answer, error = None, None
            try:
                answer = await _METHODS[self.method](attempt)
            except ModelError as failure:
                error = str(failure)
            finally:
                cost_usd += self._charge(attempt)
            record = _record(attempt, answer, error, number, time.monotonic() - started)
            if record.status != "error" or number > self.retries or _WILL_NOT_PASS.search(error or ""):
                break
            await asyncio.sleep(self.retry_wait_s)
        redactor = passing_redactor(self.player.settings if self.player else None)
        log = redactor.redact_value(_log(attempt, answer))
        write_whole(self.folder / "logs" / f"{case.id}.json", json.dumps(log, indent=1))
        return Outcome(
            score=record.is_correct,
            columns=record.columns(),
            error=error and one_line(redactor.redact(error), 500),
            cost_usd=cost_usd,
        )

    def _charge(self, attempt: Attempt) -> float:
        """In the ledger, from which a resumed run learns what has been spent."""
        if not self.player:
            return 0
        cost_usd = sum(self.player.tariff.cost_usd(usage) for usage in attempt.usages if usage)
        RecordStream(self.folder / "runs.jsonl").append(
            {"span_kind": "iteration", "cost_usd": cost_usd}, run_id=attempt.case.id, incident_class=None
        )
        return cost_usd


def _log(attempt: Attempt, answer: PathAnswer | None) -> dict[str, object]:
    return {
        "answer": answer and answer.model_dump(),
        "label": {"before_path": attempt.case.before_path, "after_path": attempt.case.after_path},
        "messages": [
            # A prompt may hold the whole network.
            each.model_dump(mode="json", exclude={"provider_blocks"}) | {"text": each.text[:_LONGEST_LOGGED]}
            for each in attempt.history
        ],
    }


def _blank(case: PathCase) -> ResultRow:
    return ResultRow(
        change_type=case.change_type,
        pair_id=case.pair_id,
        change_id=case.change_id,
        possible=case.is_possible,
    )


def _record(
    attempt: Attempt, answer: PathAnswer | None, error: str | None, number: int, seconds: float
) -> ResultRow:
    record, usage = _blank(attempt.case), sum(filter(None, attempt.usages), CanonicalUsage())
    if error is None:
        record.status = "ok"
    elif _OVERFLOW.search(error) and "HTTP 429" not in error:
        record.status = "context_overflow"
    record.before_correct, record.after_correct = marks(answer, attempt.case)
    record.input_tokens, record.output_tokens = usage.total_input_tokens, usage.output_tokens
    record.token_consumption = None if None in attempt.usages else record.input_tokens + record.output_tokens
    record.attempt, record.rounds = number, len(attempt.usages)
    record.inspected_routers = len(attempt.inspected)
    record.tool_calls, record.skill_calls = attempt.tool_calls, attempt.skill_calls
    record.llm_time_s, record.runtime_s = round(attempt.llm_time_s, 4), round(seconds, 4)
    return record
