"""Setting up fake MCP servers."""

import json
import sys
from pathlib import Path

import psutil

from netops_types.tools import ServerSpec

SCRIPT = str(Path(__file__).with_name("fake_server.py"))


def tool(name, text=None, *, read_only=True, **fields):
    reply = {"reply": {"content": [{"type": "text", "text": text}]}} if text is not None else {}
    hints = {"annotations": {"readOnlyHint": read_only}} if read_only is not None else {}
    return {"name": name, "inputSchema": {"type": "object"}, **hints, **reply, **fields}


def block(*tools, id="fake", options=None, **keys):
    """A [[mcp.server]] block."""
    args = ["-I", "-S", SCRIPT, json.dumps({"tools": tools, **(options or {})})]
    return {"id": id, "command": sys.executable, "args": args, **keys}


def spec(*tools, id="fake", options=None, **keys):
    made = block(*tools, options=options)
    return ServerSpec(id=id, command=(made["command"], *made["args"]), **keys)


def as_toml(block):
    def value(item):
        if isinstance(item, dict):
            return "{" + ", ".join(f"{key} = {value(inner)}" for key, inner in item.items()) + "}"
        return json.dumps(item)

    return "[[mcp.server]]\n" + "".join(f"{key} = {value(item)}\n" for key, item in block.items())


def is_gone(pid, patience_s=10):
    try:
        process = psutil.Process(pid)
        for _ in range(patience_s * 10):
            if process.status() == psutil.STATUS_ZOMBIE or psutil.wait_procs([process], timeout=0.1)[0]:
                return True
    except psutil.NoSuchProcess:
        return True
    return False
