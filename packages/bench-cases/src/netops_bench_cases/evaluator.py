"""The evidence evaluator."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from netops_bench_cases.case import BenchmarkCase, ExpectedCall
from netops_bench_cases.replay import matches
from netops_text.plain import compact_json


class MarkedCheck(BaseModel):
    name: str
    passed: bool
    detail: str


class Evaluation(BaseModel):
    evaluator: str
    score: float
    passed: bool
    checks: list[MarkedCheck]


class SuccessfulCall(NamedTuple):
    step: int
    tool: str
    arguments: dict[str, Any]


def evaluation_of(case: BenchmarkCase, checks: list[MarkedCheck], share: float) -> Evaluation:
    score = round(share, 4)
    return Evaluation(
        evaluator=case.scoring.evaluator,
        score=score,
        passed=score >= case.scoring.pass_threshold,
        checks=checks,
    )


def evaluate_evidence(case: BenchmarkCase, calls: Sequence[SuccessfulCall], answer: str) -> Evaluation:
    checks = [_call_check(expected, calls) for expected in case.expected_evidence.tool_calls]
    checks += [_mention_check(words, answer) for words in case.expected_evidence.answer_mentions]
    return evaluation_of(case, checks, sum(check.passed for check in checks) / len(checks))


def _call_check(expected: ExpectedCall, calls: Sequence[SuccessfulCall]) -> MarkedCheck:
    values = (
        value if isinstance(value, str) else compact_json(value) for value in expected.arguments.values()
    )
    steps = [
        call.step
        for call in calls
        if call.tool == expected.tool and matches(expected.arguments, call.arguments)
    ]
    return MarkedCheck(
        name=":".join(["tool_call", expected.tool, *values]),
        passed=bool(steps),
        detail=f"succeeded at step {steps[0]}" if steps else "no such call succeeded",
    )


def _mention_check(words: list[str], answer: str) -> MarkedCheck:
    found = next((word for word in words if word.casefold() in answer.casefold()), None)
    return MarkedCheck(
        name=f"answer_mentions:{words[0]}",
        passed=found is not None,
        detail=f"the answer says '{found}'" if found else "the answer does not say it",
    )
