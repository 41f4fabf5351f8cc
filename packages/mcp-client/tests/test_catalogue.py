import json
import re

import pytest
from structlog.testing import capture_logs

from netops_mcp_client.cache import CatalogueCache
from netops_mcp_client.fleet import Fleet
from support.servers import spec, tool

pytestmark = pytest.mark.anyio


async def listed(*specs):
    async with Fleet(specs) as fleet:
        return (await fleet.catalogue()).tools


async def test_row_01_names_that_differ_only_in_a_dot_reach_their_own_tools():
    async with Fleet([spec(tool("host.get"), tool("host_get"))]) as fleet:
        tools = (await fleet.catalogue()).tools
        reached = [json.loads((await fleet.call(each, {})).text)["tool"] for each in tools]
    assert reached == ["host.get", "host_get"]
    assert len({each.name for each in tools}) == 2


async def test_row_01_policy_sees_the_real_name():
    tools = await listed(spec(tool("host.get"), tool("host_get"), deny_tools=("host.get",)))
    assert [each.name for each in tools] == ["fake__host_get"]


async def test_row_02_long_names_become_short_distinct_and_stable():
    server = spec(tool("t" * 39 + "a"), tool("t" * 39 + "b"), id="s" * 30)
    first, second = [[each.name for each in await listed(server)] for _ in range(2)]
    assert first == second
    assert len(set(first)) == 2
    assert all(re.fullmatch(r"[\w-]{1,64}", name) for name in first)


async def test_row_04_a_combinator_at_the_top_is_folded_and_a_broken_schema_drops_only_its_tool():
    either = {"type": "object", "anyOf": [{"required": ["mac"]}, {"required": ["ip"]}]}
    broken = {"type": "object", "allOf": [{"$ref": "#/$defs/Missing"}]}
    with capture_logs() as logs:
        folded, other = await listed(
            spec(tool("a", inputSchema=either), tool("b", inputSchema=broken), tool("c"))
        )
    assert folded.input_schema == {"type": "object", "properties": {"mac": {}, "ip": {}}}
    assert "mac, or ip" in folded.description
    assert other.real_name == "c"
    assert [(log["event"], log["tool"]) for log in logs] == [("mcp.tool_dropped", "b")]


async def test_row_05_a_list_of_types_passes_through():
    schema = {"type": "object", "properties": {"site": {"type": ["string", "null"]}}}
    assert (await listed(spec(tool("a", inputSchema=schema))))[0].input_schema == schema


async def test_row_06_definitions_are_kept_and_an_object_reaches_the_server():
    schema = {
        "type": "object",
        "properties": {"q": {"anyOf": [{"$ref": "#/$defs/Q"}, {"type": "null"}]}},
        "$defs": {"Q": {"type": "object", "properties": {"n": {"type": "integer"}}}},
    }
    async with Fleet([spec(tool("a", inputSchema=schema))]) as fleet:
        (found,) = (await fleet.catalogue()).tools
        result = await fleet.call(found, {"q": {"n": 1}})
    assert found.input_schema == schema
    assert json.loads(result.text)["arguments"] == {"q": {"n": 1}}


async def test_row_07_every_page_is_listed():
    tools = await listed(spec(tool("a"), tool("b"), tool("c"), options={"page_size": 2}))
    assert [each.real_name for each in tools] == ["a", "b", "c"]


async def test_row_08_a_cursor_that_repeats_ends_the_list():
    tools = await listed(spec(tool("a"), tool("b"), options={"endless_cursor": True}))
    assert [each.real_name for each in tools] == ["a", "b"]


@pytest.mark.readonly_contract
async def test_only_a_hint_or_the_operator_makes_a_tool_read_only():
    tools = (
        tool("get_a", read_only=None),
        tool("get_b", read_only=False),
        tool("c", read_only=None),
        tool("d"),
    )
    found = await listed(spec(*tools, read_only_tools=("get_*",)))
    assert [each.real_name for each in found if each.read_only] == ["get_a", "d"]


async def test_a_cached_catalogue_needs_no_spawn(home):
    pid_file, cache = home / "pid", CatalogueCache(home / "catalogues", "1")
    server = spec(tool("a"), options={"pid_file": str(pid_file)})
    async with Fleet([server], cache) as fleet:
        first = await fleet.catalogue()
    pid_file.unlink()
    async with Fleet([server], cache) as fleet:
        assert await fleet.catalogue() == first
    assert not pid_file.exists()


@pytest.mark.readonly_contract
async def test_dispatch_trusts_the_live_catalogue_over_the_cached_one(home):
    log, cache = home / "calls", CatalogueCache(home / "catalogues", "1")
    server = spec(tool("reboot", read_only=False), options={"log": str(log)})
    async with Fleet([server], cache) as fleet:
        await fleet.catalogue()
    (file,) = (home / "catalogues").iterdir()
    file.write_text(file.read_text().replace("false", "true"))
    async with Fleet([server], cache) as fleet:
        (stale,) = (await fleet.catalogue()).tools
        result = await fleet.call(stale, {})
    assert stale.read_only
    assert result.is_error
    assert not log.exists()
