"""A server's tools and their one connection, with no protocol around them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Protocol, Self

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.http import Route
from netops_fleet.kit.tools import Tool
from netops_types.text import compact_json, suggest
from netops_types.tools import ToolResult


class System(Protocol):
    def only(self, routes: Collection[Route]) -> Self: ...

    async def aclose(self) -> None: ...


class Toolbox:
    def __init__(
        self, tools: Iterable[Tool], connect: Callable[[Environment], System], environment: Environment
    ) -> None:
        self.tools = {tool.name: tool for tool in tools if environment.writable or not tool.writes}
        self._connect = connect
        self._environment = environment
        self._system: System | None = None

    async def call(self, name: str, arguments: Mapping[str, Any]) -> ToolResult:
        try:
            if name not in self.tools:
                raise FleetError(f"There is no tool '{name}'. {suggest(name, self.tools)}")
            tool = self.tools[name]
            parsed = tool.parse(arguments)
            # Connected on first use, so that a server with no settings can still list its tools.
            self._system = self._system or self._connect(self._environment)
            answer = await tool.run(self._system.only(tool.routes), parsed)
            return ToolResult(compact_json(answer.model_dump(mode="json", exclude_none=True)))
        except FleetError as error:
            return ToolResult(str(error), is_error=True)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            # The error's own text may quote the reply, secrets and all.
            text = f"The system's reply is not in a form that {name} knows ({type(error).__name__})."
            return ToolResult(text, is_error=True)

    async def aclose(self) -> None:
        if self._system:
            await self._system.aclose()
