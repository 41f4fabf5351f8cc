"""The policy that every tool call passes. One Gate serves one run."""

import json
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from netops_types.records import AuditRecord, Decision
from netops_types.tools import PREVIEW_TOOL, ToolCall, ToolResult, ToolSpec, WriteRequest

WriteMode = Literal["never", "dry_run", "ask"]
Approver = Callable[[WriteRequest], Awaitable[bool]]
Previewer = Callable[[ToolSpec, dict[str, Any]], Awaitable[ToolResult | None]]
"""Gives what a write would change, why it cannot be made, or None if its server cannot say."""

# Reading a counter twice, or retrying once, is honest work. More is a loop.
# The playbooks' calls do not count, or they would use up a model's second reading.
MAX_IDENTICAL_CALLS = 3


class Gate:
    def __init__(
        self,
        *,
        writes: WriteMode,
        approve: Approver | None,
        preview: Previewer,
        audit: Callable[[AuditRecord], bool],
    ) -> None:
        """`audit` says whether the record reached the disk."""
        self._writes = writes
        self._approve = approve
        self._preview = preview
        self._audit = audit
        self._seen: Counter[str] = Counter()

    def offers(self, tool: ToolSpec) -> bool:
        return tool.capability != PREVIEW_TOOL and (tool.read_only or self._writes != "never")

    async def refusal(self, call: ToolCall, tool: ToolSpec | None, *, by_model: bool = True) -> str | None:
        if tool is None:
            self._log("refused", call, tool, "no such tool")
            return None  # there is nothing to send; the corridor names the nearest tool
        if not self.offers(tool):
            self._log("refused", call, tool, "not known to be read-only")
            return "Refused: this run is read-only, and the tool may write. Suggest it as a next step."
        if by_model and self._is_repeated(call):
            self._log("repeated", call, tool)
            return f"Refused: this exact call was made {MAX_IDENTICAL_CALLS} times. Use its earlier results."
        return None if tool.read_only else await self._write_refusal(call, tool)

    def sent(self, call: ToolCall, tool: ToolSpec, result: ToolResult) -> None:
        if not tool.read_only:
            self._log("failed" if result.is_error else "done", call, tool)

    async def _write_refusal(self, call: ToolCall, tool: ToolSpec) -> str | None:
        if self._writes == "dry_run":
            self._log("dry_run", call, tool)
            return "Dry run: the write was recorded and not sent. Nothing has changed."
        preview = await self._preview(tool, call.arguments)
        if preview and preview.is_error:
            self._log("refused", call, tool, preview.text)
            return f"Refused, and nothing has changed. {preview.text}"
        change = preview.text if preview else None
        request = WriteRequest(
            server=tool.server, tool=tool.real_name, arguments=call.arguments, change=change
        )
        if self._approve is None or not await self._approve(request):
            self._log("denied", call, tool, change=change)
            return "Denied: the operator did not approve this write. Nothing has changed."
        if not self._log("approved", call, tool, change=change):
            return "Refused: the audit stream cannot be written, so no write is sent."
        return None

    def _is_repeated(self, call: ToolCall) -> bool:
        key = json.dumps([call.name, call.arguments], sort_keys=True)
        self._seen[key] += 1
        return self._seen[key] > MAX_IDENTICAL_CALLS

    def _log(
        self,
        decision: Decision,
        call: ToolCall,
        tool: ToolSpec | None,
        reason: str | None = None,
        change: str | None = None,
    ) -> bool:
        return self._audit(
            AuditRecord(
                decision=decision,
                mcp_server=tool.server if tool else None,
                tool_name=tool.real_name if tool else call.name,
                arguments=call.arguments,
                reason=reason,
                change=change,
            )
        )


def unaudited_read_only_gate() -> Gate:
    """For a benchmark's own tools, of which none writes."""

    async def no_preview(*_: object) -> None:
        """Only a write is previewed."""

    return Gate(writes="never", approve=None, preview=no_preview, audit=lambda _: True)
