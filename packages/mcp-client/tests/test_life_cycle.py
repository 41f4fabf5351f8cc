import asyncio
import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from netops_mcp_client.fleet import Fleet
from netops_mcp_client.server import Server
from netops_types.tools import ServerSpec
from support.servers import is_gone, spec, tool

pytestmark = pytest.mark.anyio


async def test_row_09_a_banner_is_skipped(capfd):
    async with Fleet([spec(tool("a", "fine"), options={"banner": ["Starting...", "", "{}"]})]) as fleet:
        (found,) = (await fleet.catalogue()).tools
        assert (await fleet.call(found, {})).text == "fine"
    assert capfd.readouterr().err == ""


async def test_row_10_a_crash_in_a_call_is_an_error_and_the_next_call_restarts_the_server():
    server = spec(
        tool("a", do="crash"), tool("b", "fine"), options={"last_words": "out of memory"}, timeout_s=600
    )
    async with Fleet([server]) as fleet:
        crashing, other = (await fleet.catalogue()).tools
        result = await fleet.call(crashing, {})
        assert result.is_error
        assert "status 1: out of memory" in result.text
        assert (await fleet.call(other, {})).text == "fine"


async def test_row_10_a_crash_at_the_start_is_a_named_gap():
    dying = spec(id="dying", options={"crash_at_start": "no such database"}, start_timeout_s=600)
    absent = ServerSpec(id="absent", command=("/no/such/program",))
    async with Fleet([dying, absent, spec(tool("a"))]) as fleet:
        catalogue = await fleet.catalogue()
    assert len(catalogue.tools) == 1
    assert [gap.server for gap in catalogue.gaps] == ["dying", "absent"]
    assert "no such database" in catalogue.gaps[0].reason
    assert "/no/such/program" in catalogue.gaps[1].reason


class _HangsUp(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        results = {
            "initialize": {
                "protocolVersion": "2025-06-18",
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "x", "version": "1"},
            },
            "tools/list": {"tools": [tool("a")]},
        }
        method = request["method"]
        answer = (
            {"result": results[method]} if method in results else {"error": {"code": -32601, "message": "no"}}
        )
        self.send_response(200 if "id" in request else 202)
        self.send_header(
            "content-type", "text/event-stream" if method == "tools/call" else "application/json"
        )
        self.end_headers()
        if "id" in request and method != "tools/call":
            self.wfile.write(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}).encode())

    def log_message(self, *_):
        pass


async def test_row_11_a_socket_closed_after_the_headers_is_an_error():
    with ThreadingHTTPServer(("127.0.0.1", 0), _HangsUp) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        async with Fleet(
            [ServerSpec(id="web", url=f"http://127.0.0.1:{http.server_port}/mcp", timeout_s=1)]
        ) as fleet:
            (found,) = (await fleet.catalogue()).tools
            result = await fleet.call(found, {})
        http.shutdown()
    assert result.is_error


async def test_row_12_each_server_has_its_own_start_timeout_and_they_start_together(home):
    # The second can only start once the third has, so starting them in turn would fail.
    signal = home / "started"
    waiting = spec(tool("b"), id="slow")
    after_signal = (
        "sh",
        "-c",
        f'until [ -e {signal} ]; do sleep 0.05; done; exec "$@"',
        "-",
        *waiting.command,
    )
    servers = [
        spec(tool("a"), id="mute", options={"start_delay_s": 600}, start_timeout_s=1),
        ServerSpec(id="slow", command=after_signal),
        spec(tool("c"), id="quick", options={"pid_file": str(signal)}),
    ]
    async with Fleet(servers) as fleet:
        catalogue = await fleet.catalogue()
    assert [found.server for found in catalogue.tools] == ["slow", "quick"]
    assert [(gap.server, "timed out" in gap.reason) for gap in catalogue.gaps] == [("mute", True)]


async def test_row_14_servers_close_quietly_in_any_order(home, capfd):
    servers = [Server(spec(tool("a", "fine"), options={"pid_file": str(home / id)}), None) for id in "xy"]
    _, (found,) = await asyncio.gather(*(server.tools() for server in servers))
    await servers[0].aclose()
    assert (await servers[1].call(found, {})).text == "fine"
    await servers[1].aclose()
    assert all(is_gone(int((home / id).read_text())) for id in "xy")
    assert capfd.readouterr().err == ""


async def test_a_call_that_hangs_times_out():
    async with Fleet([spec(tool("a", do="hang"), timeout_s=0.3)]) as fleet:
        result = await fleet.call((await fleet.catalogue()).tools[0], {})
    assert result.is_error
    assert "timed out" in result.text


async def test_cancelling_a_caller_leaves_the_server_to_the_others():
    async with Fleet([spec(tool("a"), options={"start_delay_s": 0.3})]) as fleet:
        first, second = asyncio.create_task(fleet.catalogue()), asyncio.create_task(fleet.catalogue())
        await asyncio.sleep(0.05)
        first.cancel()
        assert len((await second).tools) == 1


SDK_SERVER = """
import sys
from mcp.server import MCPServer
from mcp.types import ToolAnnotations
server = MCPServer("real")
@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def names(count: int) -> list[str]:
    return [f"ap-{number}" for number in range(count)]
server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
"""


async def test_a_server_made_with_the_sdk_answers_over_http():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(
        [sys.executable, "-c", SDK_SERVER, str(port)], stderr=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as server:
        try:
            assert any(b"running on" in line for line in server.stderr)
            async with Fleet([ServerSpec(id="web", url=f"http://127.0.0.1:{port}/mcp")]) as fleet:
                result = await fleet.call((await fleet.catalogue()).tools[0], {"count": 2})
        finally:
            server.kill()
    assert result.text == '{"result":["ap-0","ap-1"]}'


OVER_STDIO = """
import sys
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
server = MCPServer("real")
@server.tool()
async def version(context: Context) -> str:
    await context.report_progress(1, 2)
    return context.request_context.protocol_version
server.run()
"""
# The SDK would accept the handshake, so it is refused on the way in.
ONLY_STATELESS = (
    """read -r _; echo '{"jsonrpc":"2.0","id":1,"error":{"code":-32601,"message":"no"}}'; exec "$@" """
)


@pytest.mark.parametrize(
    ("before", "version"), [((), "2025-11-25"), (("sh", "-c", ONLY_STATELESS, "-"), "2026-07-28")]
)
async def test_a_server_made_with_the_sdk_answers_with_and_without_a_handshake(before, version):
    async with Fleet([ServerSpec(id="sdk", command=(*before, sys.executable, "-c", OVER_STDIO))]) as fleet:
        result = await fleet.call((await fleet.catalogue()).tools[0], {})
    assert result.text == version


async def test_a_servers_own_requests_are_answered_and_are_no_replies():
    async with Fleet([spec(tool("a", do="ask_back"))]) as fleet:
        result = await fleet.call((await fleet.catalogue()).tools[0], {})
    pong, refusal = json.loads(result.text)
    assert (pong["result"], refusal["error"]["code"]) == ({}, -32601)


async def test_a_reply_that_is_not_mcp_is_an_error_that_says_where():
    async with Fleet([spec(tool("a", reply={"content": "fine"}))]) as fleet:
        result = await fleet.call((await fleet.catalogue()).tools[0], {})
    assert result.is_error
    assert "not valid MCP, at content" in result.text
