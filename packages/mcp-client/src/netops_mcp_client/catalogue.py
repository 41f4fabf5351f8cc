"""From the tools that a server lists to the tools that a run knows."""

import hashlib
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any

import structlog
from pydantic import BaseModel

from netops_types.tools import ServerSpec, ToolSpec

# OpenAI's limit. Anthropic's is longer.
_MAX_NAME = 64
_MAX_DESCRIPTION = 2000
_COMBINATORS = ("anyOf", "oneOf", "allOf")

log = structlog.get_logger()


class ListedTool(BaseModel):
    """A tool as its server describes it."""

    name: str
    description: str
    input_schema: dict[str, Any]
    read_only_hint: bool | None

    def without(self, secrets: Iterable[str]) -> "ListedTool":
        """A server may repeat its token in a description or a default. A short or plain one could be any word."""
        telling = (each for each in secrets if len(each) >= 8 and re.search(r"[^A-Za-z_]", each))
        if not (pattern := "|".join(map(re.escape, sorted(telling, key=len, reverse=True)))):
            return self

        def clean(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: clean(item) for key, item in value.items()}
            if isinstance(value, list):
                return [*map(clean, value)]
            return re.sub(pattern, "[masked]", value) if isinstance(value, str) else value

        return self.model_copy(
            update=clean({"description": self.description, "input_schema": self.input_schema})
        )


def tool_specs(server: ServerSpec, listed: Iterable[ListedTool]) -> list[ToolSpec]:
    capabilities = {tool: capability for capability, tool in server.capabilities.items()}
    specs = []
    for tool in listed:
        if not _matches(tool.name, server.allow_tools) or _matches(tool.name, server.deny_tools):
            continue
        try:
            schema, remark = _plain_object(tool.input_schema)
        except (AttributeError, LookupError, TypeError, ValueError):
            log.warning(
                "mcp.tool_dropped", server=server.id, tool=tool.name, reason="its input schema is unusable"
            )
            continue
        # The operator can vouch for a tool that says nothing, not for one that says it writes.
        vouched = tool.read_only_hint is None and _matches(tool.name, server.read_only_tools)
        specs.append(
            ToolSpec(
                name=legal_name(server.id, tool.name),
                description=f"{tool.description[:_MAX_DESCRIPTION]} {remark}".strip() or tool.name,
                input_schema=schema,
                server=server.id,
                real_name=tool.name,
                read_only=tool.read_only_hint is True or vouched,
                capability=capabilities.get(tool.name),
                preset=server.preset,
                commands=server.commands,
                patterns=server.patterns,
            )
        )
    return specs


def legal_name(server: str, tool: str) -> str:
    """`server__tool`. One that had to change ends in a hash, so it is distinct, and the same in every run."""
    name = f"{server}__{tool}"
    legal = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    if legal == name and len(name) <= _MAX_NAME:
        return name
    return f"{legal[: _MAX_NAME - 9]}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _plain_object(schema: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """Model APIs refuse a schema with combinators at its top, so fold them into properties and words."""
    plain = {key: value for key, value in schema.items() if key not in (*_COMBINATORS, "not", "enum", "$ref")}
    properties, required, choices = dict(plain.get("properties") or {}), list(plain.get("required") or []), []
    branches = [(kind, branch) for kind in _COMBINATORS for branch in schema.get(kind, [])]
    branches += [("allOf", {"$ref": schema["$ref"]})] if "$ref" in schema else []
    for kind, branch in branches:
        if "$ref" in branch:
            _, section, name = branch["$ref"].split("/")[:3]
            branch = schema[section][name]
        properties = branch.get("properties", {}) | properties
        if kind == "allOf":
            required += branch.get("required", [])
        elif branch.get("required"):
            choices.append(" and ".join(branch["required"]))
    for name in (*required, *(name for choice in choices for name in choice.split(" and "))):
        properties.setdefault(name, {})
    plain |= {"type": "object", "properties": properties} | (
        {"required": list(dict.fromkeys(required))} if required else {}
    )
    return plain, f"Give {', or '.join(choices)}." if choices else ""
