"""One bad row costs that row, and several providers make one table."""

import json

import pytest

from netops_network.tables import Gap, Provider, ask_every, cite
from netops_types import Evidence
from netops_types.capabilities import ALERT_HISTORY, EXPECTED_PATH, PEERS
from netops_types.tools import ToolResult, ToolSpec

pytestmark = pytest.mark.anyio
UP = {"device": "r1", "protocol": "bgp", "peer": "192.0.2.1", "up": True}
DOWN = {"device": "r2", "protocol": "bgp", "peer": "192.0.2.2", "up": False}
FAILS, UNKNOWN = ToolResult("503", True), ToolResult("No such host.", True, "not_found")


def listed(*rows, **header):
    return ToolResult(json.dumps({"total": len(rows), **header, "items": rows}))


class Servers:
    """Each server gives its one result, or what its function makes of the arguments."""

    def __init__(self, **results):
        self.results, self.missed, self.calls = results, set(), 0
        self.systems = [Provider(self, server, memory={}) for server in results]

    def providers(self, capability):
        spec = {"description": "", "input_schema": {}, "real_name": capability, "read_only": True}
        return [ToolSpec(name=f"{server}__{capability}", server=server, **spec) for server in self.results]

    async def ask(self, tool, arguments, *, is_optional=False):
        self.calls += 1
        result = self.results[tool.server]
        result = result(arguments) if callable(result) else result
        said = {"output": result.text, "is_error": result.is_error, "failure": result.failure}
        return Evidence(id=f"E{self.calls}", tool_call_id="1", tool=tool.name, arguments=arguments, **said)

    def could_not_use(self, tool, evidence):
        self.missed.add(tool.server)

    async def table(self, question=None, fallback=None):
        return await ask_every(((system, question or PEERS()) for system in self.systems), fallback)


def sources(answer):
    return [(seen.server, seen.record.device) for seen in answer.items]


@pytest.mark.parametrize(
    ("bad", "said", "device"),
    [
        (UP | {"protocol": "rip"}, "row 2 (its protocol)", "r1"),
        (None, "row 2", None),
        ({"device": 7}, "row 2 (its device)", None),
    ],
)
async def test_a_bad_row_costs_that_row_and_is_a_stated_gap(bad, said, device):
    servers = Servers(a=listed(UP, bad, DOWN))
    answer = await servers.table()
    assert sources(answer) == [("a", "r1"), ("a", "r2")]
    assert cite(answer.items[1], "up").quote == '"device":"r2","protocol":"bgp","peer":"192.0.2.2","up":false'
    assert (answer.gaps, answer.is_whole, answer.listing.omitted) == ([Gap("bad_row", "a", device)], False, 1)
    assert [gap.reason for gap in servers.systems[0].gaps] == [
        f"a__peers: left out as not valid in E1: {said}"
    ]
    assert servers.missed == {"a"}


@pytest.mark.parametrize(
    "text", ["<html>", "[]", '{"items":[]}', '{"total":1,"items":{}}', '{"total":1,"items":[7]}', "[" * 10**5]
)
async def test_a_reply_with_no_usable_row_is_not_an_empty_list(text):
    servers = Servers(a=ToolResult(text))
    assert await servers.table() is None
    assert (servers.missed, len(servers.systems[0].gaps)) == ({"a"}, 1)


async def test_what_the_server_says_it_lacks_becomes_typed_gaps():
    answer = await Servers(
        a=listed(UP, omitted=3, gaps=["any words"], no_answer=["r2"], not_asked=["r3"])
    ).table()
    assert [(gap.kind, gap.device) for gap in answer.gaps] == [
        ("no_answer", "r2"),
        ("not_asked", "r3"),
        ("partial", None),
        ("omitted", None),
    ]


async def test_every_provider_is_asked_once_and_each_row_keeps_its_source():
    servers = Servers(a=listed(UP), b=listed(UP, DOWN, omitted=2), c=listed(omitted=1))
    answer, _ = await servers.table(), await servers.table()
    assert sources(answer) == [("a", "r1"), ("b", "r2")]
    assert (answer.header.server, answer.listing.omitted, servers.calls) == ("b", 3, 3)


@pytest.mark.parametrize("second", [listed(), listed(UP, UP), UNKNOWN])
async def test_a_second_system_that_adds_nothing_changes_nothing(second):
    servers = Servers(b=listed(UP, UP), a=second)
    answer = await servers.table()
    assert (sources(answer), answer.is_whole, servers.missed) == ([("b", "r1")] * 2, True, set())


async def test_a_provider_that_fails_leaves_a_gap_and_no_empty_list():
    servers = Servers(a=listed(UP), b=FAILS)
    assert ((await servers.table()).gaps, servers.missed) == ([Gap("failed", "b")], {"b"})
    assert await Servers(a=listed(), b=FAILS).table() is None


async def test_what_no_system_has_heard_of_is_a_gap():
    servers = Servers(a=UNKNOWN, b=UNKNOWN)
    assert (await servers.table(), servers.missed) == (None, {"a", "b"})


async def test_only_a_system_that_cannot_answer_is_asked_the_fallback():
    servers = Servers(
        a=listed(), b=lambda asked: UNKNOWN if "site" in asked else listed({"name": "Down", "device": "r1"})
    )
    answer = await servers.table(ALERT_HISTORY(site="Elm"), ALERT_HISTORY(devices=["r1"]))
    assert (sources(answer), servers.calls, servers.missed) == ([("b", "r1")], 3, set())


async def test_a_bare_record_is_checked_too():
    question = EXPECTED_PATH(source="r1", destination="192.0.2.9")
    good, bad = (
        Servers(a=ToolResult(json.dumps({"outcome": word, "summary": ""}))) for word in ("loop", "odd")
    )
    assert (await good.systems[0].ask_whole(question)).record.outcome == "loop"
    assert (await bad.systems[0].ask_whole(question), bad.missed) == (None, {"a"})
