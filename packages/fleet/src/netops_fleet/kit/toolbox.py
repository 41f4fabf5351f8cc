"""A server's tools and their one connection, with no transport around them."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import MISREAD, FleetError
from netops_fleet.kit.permits import System
from netops_fleet.kit.tools import Arguments, Tool, Write
from netops_security.keys import holds_secret
from netops_security.redactor import RunRedactor
from netops_text.plain import compact_json, suggest
from netops_types.tools import FAILURE_KEY, MASK_KEY_VARIABLE, PREVIEW_TOOL, ToolResult


class Preview(Arguments):
    tool: str
    arguments: dict[str, Any]


class Toolbox:
    def __init__(
        self, tools: Iterable[Tool], connect: Callable[[Environment], System], environment: Environment
    ) -> None:
        self.tools = {tool.name: tool for tool in tools if environment.writable or not tool.writes}
        if writers := [tool for tool in self.tools.values() if tool.writes]:
            self.tools[PREVIEW_TOOL] = Tool(
                name=PREVIEW_TOOL,
                description="What a call to a write tool would change. It changes nothing.",
                arguments=Preview,
                permits=tuple(permit for tool in writers for permit in tool.permits if not permit.writes),
                run=self._preview,
            )
        self._connect = connect
        self._environment = environment
        self._system: System | None = None
        # With the agent's key, a secret has the same mask whichever server holds it.
        key = environment.variable(MASK_KEY_VARIABLE)
        self._mask_key = bytes.fromhex(key) if key else secrets.token_bytes(32)
        self._own_secrets = [value for name, value in environment.own() if holds_secret(name, value)]

    async def call(self, name: str, arguments: Mapping[str, Any]) -> ToolResult:
        # People stay readable: only the agent can give them pseudonyms that it can undo.
        redactor = RunRedactor(self._mask_key, self._own_secrets, hide_people=False)
        try:
            return ToolResult(compact_json(redactor.redact_value(await self._answer(name, arguments))))
        except FleetError as error:
            return ToolResult(redactor.redact(str(error)), is_error=True, failure=error.failure)
        except MISREAD as error:
            # The error's own text may quote the reply, secrets and all.
            text = f"The system's reply is not in a form that {name} knows ({type(error).__name__})."
            return ToolResult(text, is_error=True)

    def listing(self) -> dict[str, Any]:
        """The result of MCP's tools/list."""
        return {
            "tools": [
                {
                    "name": tool.name,
                    "description": tool.description,
                    "inputSchema": tool.input_schema(),
                    "annotations": {"readOnlyHint": not tool.writes, "destructiveHint": tool.writes},
                }
                for tool in self.tools.values()
            ]
        }

    async def reply(self, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The result of MCP's tools/call."""
        result = await self.call(name, arguments)
        failure = {"_meta": {FAILURE_KEY: result.failure}} if result.failure else {}
        return {"content": [{"type": "text", "text": result.text}], "isError": result.is_error, **failure}

    async def aclose(self) -> None:
        if self._system:
            await self._system.aclose()

    async def _answer(self, name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        tool = self._tool(name)
        parsed = tool.parse(arguments)
        # Connected on first use, so that a server with no settings can still list its tools.
        self._system = self._system or self._connect(self._environment)
        answer = await tool.run(self._system.only(tool.permits), parsed)
        if not isinstance(answer, Write):
            return answer.model_dump(mode="json", exclude_none=True)
        if not tool.writes:
            return {"would": answer.change}
        await answer.apply()
        return {"accepted": answer.change, "note": "Read it again to see whether it had the effect."}

    async def _preview(self, system: System, preview: Preview) -> Any:
        """`system` has no permit that writes, so even a mistaken tool can only describe."""
        tool = self._tool(preview.tool)
        if not tool.writes:
            raise FleetError(f"{tool.name} changes nothing.")
        return await tool.run(system, tool.parse(preview.arguments))

    def _tool(self, name: str) -> Tool:
        if name not in self.tools:
            raise FleetError(f"There is no tool '{name}'. {suggest(name, self.tools)}")
        return self.tools[name]
