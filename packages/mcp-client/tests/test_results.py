import json

import pytest

from netops_mcp_client.fleet import Fleet
from support.servers import spec, tool

pytestmark = pytest.mark.anyio


async def result_of(only_tool, arguments=None, **keys):
    async with Fleet([spec(only_tool, **keys)]) as fleet:
        return await fleet.call((await fleet.catalogue()).tools[0], arguments or {})


async def test_row_15_a_long_line_is_read_and_a_huge_one_is_refused():
    async with Fleet([spec(tool("a", do="huge"))]) as fleet:
        (found,) = (await fleet.catalogue()).tools
        long, huge, after = [await fleet.call(found, {"bytes": size}) for size in (200_000, 20_000_000, 10)]
    assert len(long.text) == 200_000
    assert huge.is_error
    assert "size limit" in huge.text
    assert len(after.text) == 10


@pytest.mark.parametrize("content", [[], [{"type": "text", "text": '{\n  "state": "down"\n}'}]])
async def test_row_16_structured_content_is_shown_once(content):
    result = await result_of(tool("a", reply={"content": content, "structuredContent": {"state": "down"}}))
    assert json.loads(result.text) == {"state": "down"}


async def test_row_17_text_is_kept_and_other_content_gets_a_placeholder():
    content = [
        {"type": "text", "text": "port 3 is down"},
        {"type": "image", "data": "QUJD", "mimeType": "image/png"},
        {"type": "audio", "data": "QUJD", "mimeType": "audio/wav"},
        {"type": "resource", "resource": {"uri": "file:///log", "text": "link flap"}},
        {"type": "resource", "resource": {"uri": "file:///dump", "blob": "QUJD"}},
        {"type": "resource_link", "uri": "file:///other", "name": "other"},
    ]
    assert (await result_of(tool("a", reply={"content": content}))).text.splitlines() == [
        "port 3 is down",
        "[image (image/png) not shown]",
        "[audio (audio/wav) not shown]",
        "link flap",
        "[binary resource file:///dump not shown]",
        "[link to resource other at file:///other, not followed]",
    ]


async def test_row_32_a_server_sees_only_its_own_variables(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    monkeypatch.setenv("UNIFI_PASSWORD", "dummy")
    seen = set(json.loads((await result_of(tool("a", do="environment"), env={"OWN": "1"})).text))
    assert "OWN" in seen
    assert seen <= {"OWN", "HOME", "PATH", "LANG", "TMPDIR", "LC_CTYPE"}
