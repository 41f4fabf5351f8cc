"""The benchmark's own three methods. The model speaks JSON in plain text."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from netops_bench_routing.answers import PathAnswer, answer_in, json_in
from netops_bench_routing.attempt import Attempt, within_any_context
from netops_bench_routing.prompts import SKILLS, WORDS, question, system_prompt
from netops_routing import lookup
from netops_text.plain import compact_json, suggest
from netops_types import UsageError

_ROUNDS, _STEPS, _FORCED_ANSWERS, _LONGEST_RESULT = 10, 100, 3, 2000
_UNREADABLE, _ANSWER_NOW = WORDS["notices"]["unreadable"], WORDS["notices"]["answer_now"]
_CHECKED = validate_call(config=ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True))
_TOOLS = {each.__name__: _CHECKED(each) for each in lookup.LOOKUPS}


def asked(attempt: Attempt) -> str:
    case = attempt.case
    return "# Question\n" + question(case.source, case.destination, case.prefix, attempt.edits)


async def in_context_learning(attempt: Attempt) -> PathAnswer | None:
    scale = attempt.scale
    configs = (f"# {name}\n{scale.snapshot.text(name)}" for name in sorted(scale.snapshot.names))
    prompt = within_any_context(chain(["# Links", scale.wiring], configs, [asked(attempt)]))
    attempt.inspected.update(scale.snapshot.names)
    return answer_in(
        json_in(await attempt.say(system_prompt(scale.fabric.family, "in_context_learning"), prompt))
    )


async def iterative_reasoning(attempt: Attempt) -> PathAnswer | None:
    system = system_prompt(attempt.scale.fabric.family, "iterative_reasoning")
    message = f"# Links\n{attempt.scale.wiring}\n{asked(attempt)}"
    for _ in range(_ROUNDS):
        match found := json_in(await attempt.say(system, message)):
            case {"action": "request_configs", "devices": [_, *_] as devices}:
                attempt.tool_calls += 1
                message = within_any_context(_configurations(attempt, devices))
            case _ if answer := answer_in(found):
                return answer
            case _:
                message = _UNREADABLE
    return answer_in(json_in(await attempt.say(system, f"{message}\n\n{_ANSWER_NOW}")))


def _configurations(attempt: Attempt, devices: list[Any]) -> Iterator[str]:
    before = attempt.scale.snapshot
    for device in dict.fromkeys(map(str, devices)):
        try:
            name = before.find(device)
        except UsageError as error:
            yield str(error)
            continue
        attempt.inspected.add(name)
        old, new = before.text(name), attempt.after.text(name)
        yield f"# {name}\n{old}" if old == new else f"# {name}, before\n{old}\n# {name}, after\n{new}"


async def agent_skills(attempt: Attempt) -> PathAnswer | None:
    fabric, message = attempt.scale.fabric, asked(attempt)
    system = system_prompt(fabric.family, "agent_skills")
    enough = 3 if fabric.family == "compound" else max(3, math.ceil(math.sqrt(fabric.k)))
    for _ in range(_STEPS):
        match found := json_in(await attempt.say(system, message)):
            case {"action": "use_skill", "skill": str(name)}:
                attempt.skill_calls += 1
                message = _skill(name)
            case [_, *_] | {"tool": _}:
                calls = found if isinstance(found, list) else [found]
                message = "\n".join(f"{at}. {_result(attempt, call)}" for at, call in enumerate(calls, 1))
            case _ if answer := answer_in(found):
                if len(attempt.inspected) >= enough:
                    return answer
                message = f"Not yet: look at {enough} routers first. You have seen {len(attempt.inspected)}."
            case _:
                message = _UNREADABLE
    for _ in range(_FORCED_ANSWERS if attempt.tool_calls else 0):
        if answer := answer_in(json_in(await attempt.say(system, f"{message}\n\n{_ANSWER_NOW}"))):
            return answer
        message = _UNREADABLE
    return None


def _skill(name: str) -> str:
    if name not in SKILLS:
        return f"There is no such skill. {suggest(name, SKILLS)}"
    steps = (f"{at}. {step}" for at, step in enumerate(SKILLS[name]["steps"], 1))
    return "\n".join([f"To find {SKILLS[name]['use']}:", *steps])


def _result(attempt: Attempt, call: object) -> str:
    try:
        text = compact_json(_run_tool(attempt, call))
    except UsageError as error:
        text = f"Error: {error}"
    except ValidationError as error:
        text = "Error: " + "; ".join(f"{each['loc'][0]}: {each['msg']}" for each in error.errors())
    return text if len(text) <= _LONGEST_RESULT else f"{text[:_LONGEST_RESULT]} [cut]"


def _run_tool(attempt: Attempt, call: object) -> object:
    if not isinstance(call, dict) or not isinstance(call.get("args"), dict):
        raise UsageError('a call is {"tool": "name", "args": {...}}.')
    name, arguments = str(call.get("tool")), dict(call["args"])
    if name not in _TOOLS:
        raise UsageError(f"there is no such tool. {suggest(name, _TOOLS)}")
    if (phase := arguments.pop("phase", "before")) not in ("before", "after"):
        raise UsageError('phase is "before" or "after".')
    snapshot = attempt.after if phase == "after" else attempt.scale.snapshot
    found = _TOOLS[name](snapshot, **arguments)
    attempt.tool_calls += 1
    attempt.inspected.update(
        snapshot.find(arguments[key]) for key in ("device", "src", "dst") if key in arguments
    )
    return found
