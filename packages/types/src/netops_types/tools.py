"""Tools, the servers that hold them, and calls to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, model_validator

from netops_text.nesting import is_deeper_than
from netops_types.diagnosis import Failure, NotChecked, ToolCallId

# Between the agent and the bundled servers: the key of masks, and the tool that describes a write.
MASK_KEY_VARIABLE = "NETOPS_MASK_KEY"
CALL_TIMEOUT_VARIABLE = "NETOPS_CALL_TIMEOUT_S"
# The agent is the only client, so a server can do without the MCP SDK.
LEAN_VARIABLE = "NETOPS_LEAN_MCP"
# How many devices a server asks at a time.
DEVICES_AT_ONCE = 32
PREVIEW_TOOL = "preview_write"
# The key in a failed result's _meta that holds its Failure.
FAILURE_KEY = "netops/failure"


@dataclass(frozen=True, kw_only=True)
class ToolDeclaration:
    """A tool as a model sees it."""

    name: str
    description: str
    input_schema: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class ToolSpec(ToolDeclaration):
    server: str
    real_name: str
    """The server's own name for the tool. `name` is made legal for model APIs."""
    read_only: bool
    capability: str | None = None
    """The vendor-neutral name by which playbooks ask for it."""
    preset: str | None = None
    """The id of the preset that its server is made from."""
    commands: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By action, what an engineer would type on its platform. The agent never runs them."""
    patterns: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By meaning, how its system says it: regular expressions, to be matched in any case."""


@dataclass(frozen=True)
class Catalogue:
    tools: tuple[ToolSpec, ...] = ()
    gaps: tuple[NotChecked, ...] = ()
    """The servers that could not list their tools."""


class ToolCall(BaseModel, frozen=True):
    id: ToolCallId
    name: str
    arguments: dict[str, Any]
    malformed: bool = False
    """The arguments were not a JSON object, or nested too deeply. Such a call is answered, never run."""

    @model_validator(mode="before")
    @classmethod
    def _is_shallow(cls, given: Any) -> Any:
        is_deep = isinstance(given, dict) and is_deeper_than(given.get("arguments"))
        return given | {"arguments": {}, "malformed": True} if is_deep else given


@dataclass(frozen=True)
class ToolResult:
    text: str
    is_error: bool = False
    failure: Failure | None = None


@dataclass(frozen=True, kw_only=True)
class WriteRequest:
    """What an operator is asked to approve."""

    server: str
    tool: str
    arguments: dict[str, Any]
    change: str | None
    """What it will change, in its server's words. Only the bundled servers can say."""


@dataclass(frozen=True, kw_only=True)
class ServerSpec:
    """How to reach one MCP server: by `command` or by `url`."""

    id: str
    preset: str | None = None
    """The id of the preset that it is made from."""
    command: tuple[str, ...] = ()
    entry: str | None = None
    """`module:function` that does what `command` does. A bundled server has one, and is started by a fork."""
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    url: str | None = field(default=None, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    timeout_s: float = 30
    is_told_timeout: bool = False
    """In CALL_TIMEOUT_VARIABLE, so that it can send what it has before we stop waiting."""
    start_timeout_s: float = 30
    max_concurrent_calls: int = 8
    max_calls_per_s: float = 50
    read_only_tools: tuple[str, ...] = ()
    allow_tools: tuple[str, ...] = ("*",)
    deny_tools: tuple[str, ...] = ()
    capabilities: Mapping[str, str] = field(default_factory=dict)
    """From capability to tool."""
    commands: Mapping[str, str] = field(default_factory=dict, repr=False)
    patterns: Mapping[str, str] = field(default_factory=dict, repr=False)
    version: str = ""
    """Whatever, besides the command, its list of tools depends on. Holds no secret."""
