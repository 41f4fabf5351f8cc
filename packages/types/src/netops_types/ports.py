"""The protocols through which packages meet. agent-build plugs them together."""

from collections.abc import Mapping
from typing import Any, Protocol

from netops_types.budget import CanonicalUsage
from netops_types.diagnosis import Evidence
from netops_types.messages import ModelReply, ModelRequest
from netops_types.tools import Catalogue, ToolCall, ToolResult, ToolSpec


class Model(Protocol):
    @property
    def backend(self) -> str: ...

    @property
    def name(self) -> str: ...

    async def complete(self, request: ModelRequest) -> ModelReply:
        """Raises ModelError once retries are spent."""

    async def aclose(self) -> None: ...


class Tariff(Protocol):
    def cost_usd(self, usage: CanonicalUsage) -> float:
        """The cost of one request."""

    def affordable_output_tokens(self, input_tokens: int, dollars: float) -> float:
        """How much output the dollars buy after the input, if none of it is read from the cache."""


class ToolSource(Protocol):
    async def catalogue(self) -> Catalogue: ...

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        """A failure is a result with `is_error`, not an exception."""


class Policy(Protocol):
    def offers(self, tool: ToolSpec) -> bool: ...

    async def refusal(self, call: ToolCall, tool: ToolSpec | None, *, by_model: bool = True) -> str | None:
        """Why the call must not be sent, or None if it may be."""

    def sent(self, call: ToolCall, tool: ToolSpec, result: ToolResult) -> None:
        """Learn how a permitted call ended."""


class Redactor(Protocol):
    def redact(self, text: str) -> str: ...

    def redact_value(self, value: Any) -> Any:
        """Redact a JSON value, by its keys as well as its strings."""

    def restore(self, value: Any) -> Any:
        """Undo the pseudonyms in a JSON value. A secret's mask is never undone."""


class Tools(Protocol):
    """What a playbook may do."""

    @property
    def calls_left(self) -> int: ...

    def providers(self, capability: str) -> list[ToolSpec]: ...

    async def ask(
        self, tool: ToolSpec, arguments: Mapping[str, Any], *, is_optional: bool = False
    ) -> Evidence:
        """The failure of an optional call hides no cause, so it weakens no answer."""

    def allow(self, calls: int) -> None:
        """So many more, for a sweep, whose budget grows with the network."""

    def quote(self, tool: str, arguments: Mapping[str, Any], output: str) -> Evidence:
        """Make rows of a stored sweep evidence of this run. It is no call."""

    def could_not_use(self, tool: ToolSpec, evidence: Evidence) -> None:
        """The call failed, or its result is not what was asked for, and nothing makes up for it."""
