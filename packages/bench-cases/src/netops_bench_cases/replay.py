"""Tools that answer from a case's fixture."""

from collections.abc import Mapping
from typing import Any

from netops_bench_cases.case import RecordedResponse, RecordedTools
from netops_bench_cases.policy import is_mutating
from netops_text.plain import compact_json
from netops_types.tools import Catalogue, ToolResult, ToolSpec


def comparable(value: Any) -> Any:
    if isinstance(value, str):
        return value.strip().casefold()
    if isinstance(value, dict):
        return {key: comparable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [comparable(item) for item in value]
    return (value,) if isinstance(value, bool) else value  # or true would equal 1


def matches(wanted: Mapping[str, Any], given: Mapping[str, Any]) -> bool:
    return all(key in given and comparable(value) == comparable(given[key]) for key, value in wanted.items())


def response_to(replay: RecordedTools, tool: str, arguments: Mapping[str, Any]) -> RecordedResponse | None:
    found = (each for each in replay.responses if each.tool == tool and matches(each.arguments, arguments))
    return max(found, key=lambda each: len(each.arguments), default=None)


class ReplayTools:
    def __init__(self, replay: RecordedTools) -> None:
        self._replay = replay

    async def catalogue(self) -> Catalogue:
        return Catalogue(
            tuple(
                ToolSpec(
                    name=tool.name,
                    real_name=tool.name,
                    description=tool.description,
                    input_schema={"properties": {}} | tool.input_schema,
                    server="replay",
                    read_only=not is_mutating(tool.name),
                )
                for tool in self._replay.tools
            )
        )

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        if response := response_to(self._replay, tool.name, arguments):
            return ToolResult(response.result)
        return ToolResult(f"No reply is recorded for {tool.name} {compact_json(arguments)}.", is_error=True)
