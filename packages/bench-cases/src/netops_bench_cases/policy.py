"""A run's allowlist. The agent's Gate has none, and refuses the repeated calls that a benchmark must count."""

from collections.abc import Collection
from dataclasses import dataclass

from netops_types.tools import ToolCall, ToolResult, ToolSpec

_VERBS = ("add", "apply", "clone", "configure", "connect", "create", "delete", "modify", "send", "set")
_MUTATING = tuple(f"{verb}_" for verb in (*_VERBS, "start", "stop", "wipe"))


def is_mutating(name: str) -> bool:
    return name.startswith(_MUTATING)


def may_write(tool: ToolSpec) -> bool:
    return is_mutating(tool.name) or not tool.read_only


@dataclass(frozen=True)
class Allowlist:
    allowed: Collection[str]
    writes: Collection[str] = ()
    """Those of the allowed tools that may change something."""

    def offers(self, tool: ToolSpec) -> bool:
        return tool.name in self.allowed and (tool.name in self.writes or not may_write(tool))

    async def refusal(self, call: ToolCall, tool: ToolSpec | None, *, by_model: bool = True) -> str | None:
        return None if tool and self.offers(tool) else f"{call.name} is not among this run's allowed tools."

    def sent(self, call: ToolCall, tool: ToolSpec, result: ToolResult) -> None:
        """The trace is this run's audit."""
