"""MCP servers that answer with the bundled servers' real tools, until they are told to misbehave.

Each is a real process with children of its own, which only relays its pipes to this one. It ignores SIGTERM
and the end of its input, so it stays unless it is killed.
"""

import asyncio
import json
from contextlib import suppress
from random import Random

from netops_eval.bundled import specs_of
from netops_mcp_client.process import MAX_MESSAGE_BYTES

_RELAY = "trap '' TERM; exec 3<>/dev/tcp/127.0.0.1/$0; echo $1 >&3; cat <&0 >&3 & cat <&3; exit 1"


def _line(id, **fields):
    return json.dumps({"jsonrpc": "2.0", "id": id, **fields}).encode() + b"\n"


def _text(id, text, is_error=False):
    return _line(id, result={"content": [{"type": "text", "text": text}], "isError": is_error})


def _wrong_types(rng, text):
    with suppress(ValueError, LookupError, TypeError):
        listing = json.loads(text)
        record = rng.choice(listing["items"])
        record[rng.choice(list(record))] = rng.choice([[[]], {"a": None}])
        return json.dumps(listing)
    return "[]"


# Each gives the bytes that are sent in place of a reply, from the request's id and the true text.
RUBBISH = {
    "noise": lambda rng, id, text: rng.randbytes(3000) + b"\n",
    "half a line": lambda rng, id, text: _text(id, text)[:40],
    "another id": lambda rng, id, text: _text(10**6, text),
    "two replies": lambda rng, id, text: _text(id, "?") + _text(id, text),
    "no result": lambda rng, id, text: _line(id, result=rng.choice([{}, None, 7, {"content": [{}]}])),
    "an error": lambda rng, id, text: _line(id, error={"code": -32603, "message": "\x1b[2J\0" * 500}),
    "too large": lambda rng, id, text: _text(id, "x" * MAX_MESSAGE_BYTES),
    "chatter": lambda rng, id, text: b'{"jsonrpc":"2.0","method":"what"}\n[1]\n' * 500 + _text(id, text),
    "cut text": lambda rng, id, text: _text(id, text[: len(text) // 2]),
    "a web page": lambda rng, id, text: _text(id, "<html><h1>502 Bad Gateway</h1></html>"),
    "other JSON": lambda rng, id, text: _text(id, rng.choice(["", "{}", "[]", "null", '{"error":"busy"}'])),
    "deep JSON": lambda rng, id, text: _text(id, "[" * 20_000 + "]" * 20_000),
    "wrong types": lambda rng, id, text: _text(id, _wrong_types(rng, text)),
}


class Relays:
    """Use it with `async with`. `how` is "die", "hang" or a key of RUBBISH."""

    def __init__(self, tools, seed):
        self.how, self.share, self.aimed_at, self.at_start = None, 0, None, ()
        """It befalls that share of the tools, that one tool, and those servers as they start."""
        self.strikes = 0
        self._tools, self._seed, self._tasks = tools, seed, set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0, limit=MAX_MESSAGE_BYTES)
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def block(self, id):
        port = self._listener.sockets[0].getsockname()[1]
        return {"id": id, "preset": id, "command": "bash", "args": ["--norc", "-c", _RELAY, str(port), id]}

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        with suppress(OSError, ValueError, asyncio.CancelledError):
            server = (await reader.readline()).decode().strip()
            async for line in reader:
                if "id" in (request := json.loads(line)):
                    self._tasks.add(asyncio.create_task(self._answer(server, request, writer)))
        writer.close()

    async def _answer(self, server, request, writer):
        id, method, params = request["id"], request["method"], request.get("params") or {}
        # Drawn by name, since the order of calls differs from one run of a seed to the next.
        rng, text = Random(f"{self._seed} {server} {params.get('name')}"), ""
        if method == "tools/call":
            tool = next(tool for tool in specs_of(server) if tool.real_name == params["name"])
            result = await self._tools.call(tool, params.get("arguments") or {})
            reply, text = _text(id, result.text, result.is_error), result.text
            is_struck = rng.random() < self.share or tool.name == self.aimed_at
        else:
            reply = _line(id, result=_HELLO if method == "initialize" else _tools_of(server))
            is_struck = server in self.at_start and method == rng.choice(["initialize", "tools/list"])
        self.strikes += is_struck
        if writer.is_closing():
            return
        if not is_struck:
            writer.write(reply)
        elif self.how == "die":
            writer.write(reply[: rng.choice([0, len(reply) // 2])])
            writer.close()
        elif self.how != "hang":
            writer.write(RUBBISH[self.how](rng, id, text))


_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {"tools": {}},
    "serverInfo": {"name": "relay", "version": "1"},
}


def _tools_of(server):
    listed = [
        {
            "name": tool.real_name,
            "description": tool.description,
            "inputSchema": tool.input_schema,
            "annotations": {"readOnlyHint": True},
        }
        for tool in specs_of(server)
    ]
    return {"tools": listed}
