"""The tools that a model is shown. A large fleet is reached through two that never change."""

import re
from collections import defaultdict
from collections.abc import Sequence

from netops_agent_core.meter import size_of_tools
from netops_text.plain import compact_json, some_of
from netops_types.tools import ToolCall, ToolDeclaration, ToolSpec

_MATCHES = 8
# More than any bundled server has, or its last tools would have no name to be found by.
_NAMES_LISTED = 40

_FIND = ToolDeclaration(
    name="find_tools",
    description="Look up tools, with their arguments, by their names or by what they answer. The tools are:",
    input_schema={"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
)
_CALL = ToolDeclaration(
    name="call_tool",
    description="Call a tool by its full name, server__tool. Look up its arguments with find_tools first.",
    input_schema={
        "type": "object",
        "properties": {"name": {"type": "string"}, "arguments": {"type": "object"}},
        "required": ["name"],
    },
)


class Toolbelt:
    def __init__(self, tools: Sequence[ToolSpec], max_declared: int, max_bytes: int = 10**9) -> None:
        self._tools, self._max_bytes = tools, max_bytes
        self.is_indirect = len(tools) > max_declared or size_of_tools(tools) > max_bytes

    @property
    def declarations(self) -> list[ToolDeclaration]:
        if not self.is_indirect:
            return list(self._tools)
        by_server = defaultdict(list)
        for tool in self._tools:
            server, _, name = tool.name.partition("__")
            by_server[server].append(name)
        index = "".join(f"\n{server}: {some_of(names, _NAMES_LISTED)}" for server, names in by_server.items())
        return [
            ToolDeclaration(
                name=_FIND.name, description=_FIND.description + index, input_schema=_FIND.input_schema
            ),
            _CALL,
        ]

    def look_up(self, call: ToolCall) -> str | None:
        """The answer to find_tools, which is no evidence. None for any other call."""
        if not (self.is_indirect and call.name == _FIND.name):
            return None
        query = str(call.arguments.get("query", "")).lower()
        wanted = {word.removesuffix("s") for word in re.findall(r"[a-z0-9]{2,}", query)}

        def score(tool: ToolSpec) -> int:
            name, about = tool.name.lower(), tool.description.lower()
            return 100 * (name in query) + sum(3 * (word in name) + (word in about) for word in wanted)

        # One who asks by full names alone knows what they want, and the others would only cost tokens.
        names = set(re.findall(r"[\w-]+", query))
        named = [tool for tool in self._tools if tool.name.lower() in names]
        candidates = named if len(named) == len(names) else filter(score, self._tools)
        best = sorted(candidates, key=score, reverse=True)[:_MATCHES]
        while len(best) > 1 and size_of_tools(best) > self._max_bytes // 2:
            best.pop()
        found = [
            {"name": tool.name, "description": tool.description, "arguments": tool.input_schema}
            for tool in best
        ]
        return (
            compact_json(found) if found else "No tool matches. Try a name from find_tools' own description."
        )

    def unwrapped(self, call: ToolCall) -> ToolCall:
        """The real call, so that policy judges the real tool."""
        if not (self.is_indirect and call.name == _CALL.name):
            return call
        arguments = call.arguments.get("arguments") or {}
        is_object = isinstance(arguments, dict)
        name = str(call.arguments.get("name"))
        return ToolCall(
            id=call.id,
            name=name,
            arguments=arguments if is_object else {},
            malformed=call.malformed or not is_object,
        )
