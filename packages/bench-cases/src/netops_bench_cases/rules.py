"""The rules of case.json that span several fields. Lists count from 1, as in the configuration's messages."""

from collections.abc import Iterator, Sequence
from typing import Any

from netops_bench_cases.case import BenchmarkCase, Lab, RecordedTools
from netops_bench_cases.evaluator import SuccessfulCall, evaluate_evidence
from netops_bench_cases.policy import is_mutating
from netops_bench_cases.repair_tools import REPAIRS
from netops_bench_cases.replay import comparable, matches, response_to
from netops_config.presets import load_presets
from netops_text.plain import suggest

Problems = Iterator[tuple[str, str]]
"""Each field, and what is wrong with it. A later rule may rely on the earlier ones, so read only the first."""


def problems_of(case: BenchmarkCase) -> Problems:
    if sum(world is not None for world in (case.replay, case.lab, case.live)) != 1:
        yield "replay", "give exactly one of replay, lab and live."
    yield from _repeats("allowed_tools", case.allowed_tools)
    yield from _unknown("write_tools[{}]", case.write_tools, case.allowed_tools, "in allowed_tools")
    if case.replay:
        yield from _of_replay(case, case.replay)
    else:
        for name in case.allowed_tools:
            if is_mutating(name) and name not in case.write_tools:
                yield "write_tools", f"{name} changes something, so list it here too."
    if case.lab:
        yield from _of_lab(case, case.lab)
    if case.scoring.evaluator != (evaluator := "traffic" if case.lab else "evidence"):
        yield "scoring.evaluator", f"must be '{evaluator}' for this kind of case."
    for at, turn in enumerate(case.reference_script, 1):
        if bool(turn.tool_calls) == (at == len(case.reference_script)):
            yield (
                f"reference_script[{at}].tool_calls",
                "the last turn, and only the last, must have no calls.",
            )
    if not case.lab:
        yield from _of_evidence(case)


def _repeats(field: str, values: Sequence[Any]) -> Problems:
    for at, value in enumerate(values):
        if value in values[:at]:
            yield f"{field}[{at + 1}]", f"repeats entry {values.index(value) + 1}."


def _unknown(field: str, names: Sequence[str], known: Sequence[str], where: str) -> Problems:
    for at, name in enumerate(names, 1):
        if name not in known:
            yield field.format(at), f"'{name}' is not {where}. {suggest(name, known)}"


def _of_replay(case: BenchmarkCase, replay: RecordedTools) -> Problems:
    from jsonschema import Draft202012Validator, SchemaError  # slow to import

    declared = [tool.name for tool in replay.tools]
    yield from _repeats("replay.tools", declared)
    for at, tool in enumerate(replay.tools, 1):
        field = f"replay.tools[{at}].input_schema"
        if tool.input_schema.get("type") != "object":
            yield field, 'must have "type": "object".'
        try:
            Draft202012Validator.check_schema(tool.input_schema)
        except SchemaError as error:
            yield field + error.json_path.removeprefix("$"), f"is not JSON Schema: {error.message}."
    yield from _unknown("allowed_tools[{}]", case.allowed_tools, declared, "in replay.tools")
    answered = [response.tool for response in replay.responses]
    yield from _unknown("replay.responses[{}].tool", answered, declared, "in replay.tools")
    yield from _repeats(
        "replay.responses", [(each.tool, comparable(each.arguments)) for each in replay.responses]
    )


def _of_lab(case: BenchmarkCase, lab: Lab) -> Problems:
    tools, routers = [*load_presets()["frr"].lock.tools, *REPAIRS], list(lab.routers)
    yield from _unknown("allowed_tools[{}]", case.allowed_tools, tools, "a tool of the lab")
    if not case.write_tools:
        yield "write_tools", "a repair needs at least one."
    if "expected_evidence" in case.model_fields_set:
        yield "expected_evidence", "a repair is scored by its traffic alone."
    ends = [end for link in lab.links for end in link]
    if twice := next((end for end in ends if ends.count(end) > 1), None):
        yield "lab.links", f"{twice} is used twice."
    for field, names in {
        "lab.links": [end.partition(":")[0] for end in ends],
        "lab.fault": list(lab.fault),
        "lab.restore[{}].router": [probe.router for probe in lab.restore],
        "lab.keep[{}].router": [probe.router for probe in lab.keep],
    }.items():
        yield from _unknown(field, names, routers, "in lab.routers")


def _of_evidence(case: BenchmarkCase) -> Problems:
    expected, replay = case.expected_evidence, case.replay
    if not (expected.tool_calls or expected.answer_mentions):
        yield "expected_evidence", "needs at least one check."
    called = [call.tool for call in expected.tool_calls]
    yield from _unknown(
        "expected_evidence.tool_calls[{}].tool", called, case.allowed_tools, "in allowed_tools"
    )
    for at, call in enumerate(expected.tool_calls, 1):
        if replay and not any(
            each.tool == call.tool and matches(each.arguments, each.arguments | call.arguments)
            for each in replay.responses
        ):
            yield f"expected_evidence.tool_calls[{at}]", "nothing in replay.responses can answer it."
    for at, words in enumerate(expected.answer_mentions, 1):
        for word in words:
            if word.casefold() in case.task.casefold():
                yield (
                    f"expected_evidence.answer_mentions[{at}]",
                    f"'{word}' stands in the task, which gives it away.",
                )

    succeeding = [
        SuccessfulCall(step, call.name, call.arguments)
        for step, turn in enumerate(case.reference_script)
        for call in turn.tool_calls
        if call.name in case.allowed_tools
        and (replay is None or response_to(replay, call.name, call.arguments))
    ]
    for check in evaluate_evidence(case, succeeding, case.reference_script[-1].content).checks:
        if not check.passed:
            yield "reference_script", f"must score 1.0, but fails {check.name}."
