"""Claude through the `claude` program and its login. It is only asked for text: its own tools are off."""

import asyncio
import json
import os
import signal
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from netops_llm.wire import CLAUDE_STOP_REASONS, well_formed_json
from netops_text.plain import compact_json, one_line
from netops_types import CanonicalUsage, ToolCallId
from netops_types.errors import ModelError
from netops_types.messages import AssistantMessage, Message, ModelReply, ModelRequest
from netops_types.tools import ToolCall

# --safe-mode keeps the login and drops hooks, plugins and servers. --bare would drop the login too.
_FLAGS = (
    "--safe-mode",
    "--tools",
    "",
    "--strict-mcp-config",
    "--disable-slash-commands",
    "--no-session-persistence",
)
# No API key, which would be billed in the login's place, and none of the network's credentials.
_INHERITED = (
    "HOME",
    "PATH",
    "USER",
    "LOGNAME",
    "LANG",
    "LC_",
    "TMPDIR",
    "TZ",
    "XDG_",
    "CLAUDE_",
    "NODE_EXTRA_CA_CERTS",
)
_CALL = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "arguments": {"type": "object"}},
    "required": ["name", "arguments"],
}
_REPLY = {
    "type": "object",
    "properties": {"text": {"type": "string"}, "tool_calls": {"type": "array", "items": _CALL}},
    "required": ["tool_calls"],
}
_PROTOCOL = """
# How to call tools

You get the conversation as JSON lines, and write the assistant's next turn as one JSON object:
{"text": "...", "tool_calls": [{"name": "...", "arguments": {...}}]}. The results come in the next turn. The tools:
"""


class ClaudeCliModel:
    backend = "claude-cli"

    def __init__(self, program: str, name: str, variables: Mapping[str, str], timeout_s: float) -> None:
        self.name = name
        self._program, self._timeout_s = str(Path(program).absolute()), timeout_s
        self._env = {
            k: v for k, v in variables.items() if k.startswith(_INHERITED) or k.upper().endswith("_PROXY")
        }
        # Even with no tools, it would put the file in the prompt where a ticket or a log line says "@/path".
        self._env["CLAUDE_CODE_DISABLE_ATTACHMENTS"] = "1"

    async def complete(self, request: ModelRequest) -> ModelReply:
        tools = "\n".join(
            compact_json([tool.name, tool.description, tool.input_schema]) for tool in request.tools
        )
        with tempfile.TemporaryDirectory(prefix="netops-claude-") as folder:
            # The program reads settings from the folder that it runs in, so that one is empty.
            system, empty = Path(folder, "system.md"), Path(folder, "empty")
            system.write_text(request.system + _PROTOCOL + tools, encoding="utf-8")
            empty.mkdir()
            options = [
                "--model",
                self.name,
                "--system-prompt-file",
                str(system),
                "--json-schema",
                compact_json(_REPLY),
            ]
            status, output, errors = await self._run(options, "\n".join(map(_line, request.messages)), empty)
        try:
            return _reply(well_formed_json(json.loads(output)), status, turn=len(request.messages))
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            said = one_line((errors or output).decode(errors="replace"), 2000) or "nothing"
            raise ModelError(
                f"the claude program exited with status {status}, and no result. It said: {said}"
            ) from None

    async def _run(self, options: list[str], prompt: str, folder: Path) -> tuple[int | None, bytes, bytes]:
        command, pipe = (
            [self._program, "-p", "--output-format", "json", *options, *_FLAGS],
            asyncio.subprocess.PIPE,
        )
        try:
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                cwd=folder,
                env=self._env,
                start_new_session=True,
            )
        except OSError as error:
            raise ModelError(f"cannot run {self._program}: {error.strerror}") from None
        try:
            output, errors = await asyncio.wait_for(process.communicate(prompt.encode()), self._timeout_s)
        except TimeoutError:
            raise ModelError(
                f"the claude program did not answer within {self._timeout_s:g} s (llm.timeout_s)"
            ) from None
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()
        return process.returncode, output, errors

    async def aclose(self) -> None:
        """No process outlives its request."""


def _line(message: Message) -> str:
    # As JSON, no result can pass for another turn.
    return message.model_dump_json(
        exclude={"provider_blocks": True, "begins_anew": True, "tool_calls": {"__all__": {"malformed"}}}
    )


def _reply(result: dict[str, Any], status: int | None, turn: int) -> ModelReply:
    if status or result.get("is_error") or result["subtype"] != "success":
        why = one_line(str(result.get("result") or result.get("errors") or result["subtype"]), 2000)
        if (http_status := result.get("api_error_status")) not in (None, 401):
            raise ModelError(f"the claude program got HTTP {http_status} from the model API. It said: {why}")
        raise ModelError(f"the claude program failed; is it logged in? It said: {why}")
    said = result.get("structured_output") or _object_in(result["result"]) or {"text": result["result"]}
    calls = [
        ToolCall(
            id=ToolCallId(f"call_{turn}_{at}"),
            name=str(call.get("name")),
            arguments=call["arguments"] if isinstance(call.get("arguments"), dict) else {},
            malformed=not isinstance(call.get("arguments", {}), dict),
        )
        for at, call in enumerate(said.get("tool_calls") or [])
    ]
    message = AssistantMessage(text=str(said.get("text") or ""), tool_calls=tuple(calls))
    return ModelReply(
        message, _usage(result), CLAUDE_STOP_REASONS.get(result.get("stop_reason") or "", "done")
    )


def _object_in(text: str) -> Any:
    try:
        return well_formed_json(json.loads(text[text.index("{") : text.rindex("}") + 1]))
    except ValueError:
        return None


def _usage(result: dict[str, Any]) -> CanonicalUsage | None:
    usage = result.get("usage") or {}
    names = {
        "input_tokens": ("inputTokens", "input_tokens"),
        "output_tokens": ("outputTokens", "output_tokens"),
        "cache_read_tokens": ("cacheReadInputTokens", "cache_read_input_tokens"),
        "cache_write_tokens": ("cacheCreationInputTokens", "cache_creation_input_tokens"),
    }
    by_model = list((result.get("modelUsage") or {}).values())
    counts = {
        ours: sum(each.get(camel) or 0 for each in by_model) or usage.get(snake) or 0
        for ours, (camel, snake) in names.items()
    }
    return CanonicalUsage(**counts) if any(counts.values()) else None
