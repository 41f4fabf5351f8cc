"""What a model is given beyond the ticket, and how a long investigation is kept within its context."""

import json
import re
from datetime import timedelta

import pytest

from netops_agent_build import load_settings
from netops_agent_build.briefing import Briefing
from netops_config.presets import load_presets
from netops_context.planner import plan
from netops_context.ticket import parse_ticket
from netops_llm.scripted import ScriptedModel
from netops_playbooks.catalogue import wanted_by
from netops_text.plain import compact_json
from netops_types import Evidence
from netops_types.diagnosis import Draft
from netops_types.tools import Catalogue, ToolResult, ToolSpec
from support.agents import GIVE_UP, NOW, diagnose, diagnose_sites, everything_on_disk, submit
from support.model_apis import AnthropicApi, OpenAIApi, Raw, use
from support.sites import SmallSite

pytestmark = pytest.mark.anyio
TICKET = "APs at Oak Court are down"


class Pages:
    async def catalogue(self):
        spec = {"description": "A page of ports.", "input_schema": {"type": "object"}, "read_only": True}
        return Catalogue((ToolSpec(name="lab__page", server="lab", real_name="page", **spec),))

    async def call(self, tool, arguments):
        rows = [
            {"device": f"sw-{arguments['n']}", "port": port, "up": port != 7, "label": "x" * 30}
            for port in range(60)
        ]
        return ToolResult(json.dumps({"items": rows}, separators=(",", ":")))


@pytest.mark.parametrize("api_class", [AnthropicApi, OpenAIApi])
async def test_forty_turns_stay_within_32000_tokens_and_the_first_evidence_still_verifies(
    api_class, monkeypatch
):
    def honest(turn):
        """Reports usage by the request's size, at the 3 bytes a token of dense JSON."""

        def reply(body):
            calls = [
                (f"call_{len(api.requests)}", *call) for call in (turn(body) if callable(turn) else turn)
            ]
            tokens, said = len(json.dumps(body)) // 3, api.reply(body, "Still looking.", calls, False)
            return Raw(
                200, said | {"usage": {"input_tokens": tokens, "prompt_tokens": tokens, "output_tokens": 50}}
            )

        return reply

    def conclude(body):
        quote = re.search(
            r'"device":"sw-2","port":7,"up":false', json.dumps(body["messages"][-2:]).replace('\\"', '"')
        )[0]
        cause = {"kind": "link-down", "entities": ["sw-2"], "description": ""}
        return [submit(("Port 7 of sw-2 is down.", "E1", quote), root_cause=cause)]

    turns = [[("lab__page", {"n": n})] for n in range(2, 40)] + [
        [("recall_evidence", {"id": "E1"})],
        conclude,
    ]
    with api_class(*map(honest, turns)) as api:
        settings = use(api, monkeypatch)
        settings["llm"]["context_tokens"] = 32_000
        settings["budget"] = {"max_iterations": 40, "max_input_tokens": 10**7, "max_cost_usd": 50}
        diagnosis = await diagnose(tools=Pages(), settings=settings)
    assert diagnosis.error is None
    assert (diagnosis.iterations, diagnosis.confidence, diagnosis.claims[0].verified) == (40, "high", True)
    room = [
        len(json.dumps(body)) / 3 + body.get("max_tokens", body.get("max_completion_tokens"))
        for body in api.requests
    ]
    assert max(room) <= 32_000
    assert sum(len(item.output) for item in diagnosis.evidence) / 3 > 50_000
    assert "Still looking." in json.dumps(api.requests[-1]["messages"][:2])


async def test_a_small_context_gets_a_short_prompt_and_few_tools():
    model = ScriptedModel([[GIVE_UP]])
    await diagnose_sites(
        [SmallSite().kill("sw-2").data()], TICKET, model=model, settings={"llm": {"context_tokens": 4096}}
    )
    (request,) = model.requests
    assert len(request.tools) <= 4
    assert len(str(request)) / 2.5 + request.max_output_tokens < 4096
    assert "sw-2 is down" in request.messages[0].text


def test_the_opening_of_forty_calls_on_sixteen_nodes_is_short_and_holds_the_deciding_rows():
    def listing(rows):
        return compact_json({"total": len(rows), "items": rows})

    nodes = [f"campus-node-{n}" for n in range(16)]
    ports = [
        {"device": node, "port": f"eth{n}", "up": True, "drops": n // 3} for node in nodes for n in range(4)
    ]
    log = [{"device": node, "message": f"Failed to start unit {n} " * 4} for node in nodes for n in range(9)]
    rule = {
        "device": nodes[9],
        "chain": "forward",
        "rule": "tcp dport 80 drop",
        "action": "drop",
        "packets": 20,
    }
    probe = {"device": nodes[0], "target": "web.corp.test", "port": 80, "connected": 20, "attempts": 20}
    lost = probe | {"connected": 0}
    calls = [("linux__list_ports", ports), ("linux__read_log", log)] * 10 + [("linux__list_rules", [rule])]
    calls += [("linux__connect", [probe])] * 19 + [("linux__connect", [lost])]
    evidence = [
        Evidence(
            id=f"E{n}",
            tool_call_id="",
            tool=tool,
            arguments={"devices": nodes},
            output=listing(rows),
            is_error=False,
        )
        for n, (tool, rows) in enumerate(calls, 1)
    ]
    ticket = parse_ticket("campus-node-0 can't open http://web.corp.test", NOW)
    briefing = Briefing(
        settings=load_settings(),
        ticket=ticket,
        question=ticket.text,
        evidence=lambda: evidence,
        tools_bytes=0,
        probes={"linux__connect"},
        hint=Draft(status="inconclusive", summary="Nothing was found.", confidence="low"),
    )
    text, is_abridged = briefing.opening()
    assert is_abridged and len(text.encode()) < 12_000
    assert all(f"\n{item.id} {item.tool}" in text for item in evidence)
    assert compact_json(rule) in text and compact_json(lost) in text
    assert "no rule matched" in text
    assert compact_json(ports[0]) not in text and compact_json(ports[0]) in briefing.recall("E1")


def test_a_web_ticket_points_a_model_to_the_routers_and_hosts():
    wanted = wanted_by(parse_ticket("pc1 can't open http://web.corp.test", NOW))
    assert wanted & {"routes", "routers"} & load_presets()["frr"].capabilities.keys()


async def opening(**context):
    model = ScriptedModel([[GIVE_UP]])
    await diagnose_sites(
        [SmallSite().data()], TICKET, model=model, settings={"context": {"prefetch": False, **context}}
    )
    return model.requests[0].messages[0].text


async def test_known_wiring_guides_a_model_until_it_is_too_old():
    assert "is below" not in await opening()
    await diagnose_sites([SmallSite().kill("sw-2").data()], TICKET)
    text = await opening()
    assert "sw-2 is below sw-core port" in text
    assert "disconnected" not in text
    assert re.search(r"first: unifi \([\d.]+ kB a call\)", text)
    assert "is below" not in await opening(topology_max_age_h=1e-9)


def test_systems_are_ordered_by_what_their_calls_have_cost():
    ledger = [{"mcp_server": "a", "tool_io_bytes": 9000}, {"mcp_server": "c", "tool_io_bytes": 500}]
    assert plan("abc", ledger).endswith("c (0.5 kB a call), a (9.0 kB a call), b.")


async def test_a_repeat_is_mentioned_but_not_a_namesake_at_another_site():
    first = await diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down")
    other = await diagnose_sites([SmallSite("Elm Row").kill("sw-2").data()], "APs are down")
    again = await diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down")
    assert first.notes == other.notes == []
    assert re.fullmatch(
        rf"sw-2 was blamed on \d+ \w+ too \(switch-down\), in run {first.run_id}\.", again.notes[0]
    )


async def test_a_model_answers_a_follow_up_from_the_earlier_evidence():
    sites = [SmallSite().kill("sw-2").data()]
    first = await diagnose_sites(sites, "Customer: Kalo Mirven\nAPs are down")
    citation = first.claims[0].citations[0]
    model = ScriptedModel(
        [
            [("unifi__list_sites", {})],
            [submit(("sw-2 was disconnected.", citation.evidence, citation.quote))],
        ]
    )
    second = await diagnose_sites(
        sites, "and since when, asks Kalo Mirven?", model=model, ask={"follows": first.run_id}
    )
    assert second.claims[0].verified
    assert [item.id for item in second.evidence] == [f"E{n + 1}" for n in range(len(second.evidence))]
    assert (second.evidence[: len(first.evidence)], second.other_causes) == (first.evidence, [])
    assert first.summary in model.requests[0].messages[0].text
    assert "Mirven" not in str(model.requests)
    assert second.notes == []


async def test_a_follow_up_still_knows_a_secret_and_says_when_its_evidence_is_old():
    sites = [SmallSite().kill("sw-2").data()]
    first = await diagnose_sites(sites, "APs are down. password: Tr0ub4dor-canary")
    citation = first.claims[0].citations[0]
    model = ScriptedModel([[submit(("sw-2 was down.", citation.evidence, citation.quote))]])
    later = {"follows": "last", "now": NOW + timedelta(days=1)}
    second = await diagnose_sites(sites, "Was Tr0ub4dor-canary wrong?", model=model, ask=later)
    assert "Tr0ub4dor" not in str(model.requests) + everything_on_disk()
    assert second.notes[0].startswith(f"This rests on earlier evidence ({citation.evidence})")
