"""An MCP server that misbehaves to order. It avoids the SDK, which would mend its faults and slow its start.

Its one argument is a JSON object of options.
"""

import json
import os
import sys
import time

options = json.loads(sys.argv[1])
tools = options.get("tools", [])


def send(data):
    sys.stdout.buffer.write(data + b"\n")
    sys.stdout.flush()


def list_tools(params):
    size, start = options.get("page_size", len(tools)), int(params.get("cursor") or 0)
    hidden = ("reply", "do")
    page = {
        "tools": [{k: v for k, v in tool.items() if k not in hidden} for tool in tools[start : start + size]]
    }
    if options.get("endless_cursor"):
        return page | {"nextCursor": "0"}
    return page | ({"nextCursor": str(start + size)} if start + size < len(tools) else {})


def call_tool(params):
    tool = next(tool for tool in tools if tool["name"] == params["name"])
    if "log" in options:
        with open(options["log"], "a") as log:  # noqa: PTH123
            print(json.dumps(params), file=log)
    text = json.dumps({"tool": params["name"], "arguments": params.get("arguments")})
    match tool.get("do"):
        case "crash":
            print(options.get("last_words", ""), file=sys.stderr, flush=True)
            os._exit(1)
        case "hang":
            time.sleep(600)
        case "environment":
            text = json.dumps(sorted(os.environ))
        case "ask_back":
            for method in ("ping", "roots/list"):
                send(json.dumps({"jsonrpc": "2.0", "id": request["id"], "method": method}).encode())
            text = json.dumps([json.loads(sys.stdin.readline()) for _ in range(2)])
        case "huge":
            text = "x " * (params["arguments"]["bytes"] // 2)
        case "bad_bytes":
            sys.stderr.buffer.write(b"\xf6\n")
            text = "K@F6ln \ud800 end"
    return tool.get("reply", {"content": [{"type": "text", "text": text}]})


if "pid_file" in options:
    with open(options["pid_file"], "w") as file:  # noqa: PTH123
        file.write(str(os.getpid()))
for line in options.get("banner", []):
    send(line.encode())
if options.get("crash_at_start"):
    sys.exit(options["crash_at_start"])
time.sleep(options.get("start_delay_s", 0))

for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request:
        continue
    params = request.get("params") or {}
    if request["method"] == "initialize":
        info = {"name": "fake", "version": "1"}
        answer = {
            "result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}
        }
    elif request["method"] in ("tools/list", "tools/call"):
        answer = {"result": (list_tools if request["method"] == "tools/list" else call_tool)(params)}
    else:
        answer = {"error": {"code": -32601, "message": "no such method"}}
    send(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}).encode().replace(b"@F6", b"\xf6"))
