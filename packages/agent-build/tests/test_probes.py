"""The bounds on a run's probes. The tools are stand-ins, and send nothing."""

import json

import pytest

from netops_llm.scripted import ScriptedModel
from netops_text.plain import compact_json
from netops_types.capabilities import PROBES
from netops_types.tools import Catalogue, ToolResult, ToolSpec
from support.agents import GIVE_UP, diagnose, submit

pytestmark = pytest.mark.anyio

TICKET = "pc1 can't open http://web.corp.test/. Someone mentioned 203.0.113.9."
FACTS = [
    {"device": "pc1", "port": "eth0", "addresses": ["10.1.0.7/24", "2001:db8:1::7/64"]},
    {"device": "pc1", "servers": ["10.9.0.53"]},
    {"device": "pc1", "prefix": "0.0.0.0/0", "message": "asked\nDB.corp.test at 2001:DB8:9:0::1"},
]
COUNTS = {"ping": {"default": 3, "maximum": 300}}


class Network:
    """It answers each call with its arguments, as real servers do."""

    def __init__(self):
        self.sent = []

    async def catalogue(self):
        return Catalogue(
            tuple(
                ToolSpec(
                    name=f"lab__{name}",
                    real_name=name,
                    server="lab",
                    description=name,
                    input_schema={"type": "object", "properties": {"count": COUNTS.get(name, {})}},
                    read_only=True,
                    capability=name if name in PROBES else None,
                )
                for name in (*sorted(PROBES), "facts", "search", "broken")
            )
        )

    async def call(self, tool, arguments):
        self.sent += [arguments] if tool.capability else []
        rows = FACTS if tool.real_name == "facts" else [{"said": " ".join(map(str, arguments.values()))}]
        return ToolResult(
            compact_json({"total": len(rows), "items": rows}), is_error=tool.real_name == "broken"
        )


def call(tool, **arguments):
    return f"lab__{tool}", {"device": "pc1", **arguments}


async def run(*turns, last=GIVE_UP, ticket=TICKET, ask=None, **settings):
    network, model = Network(), ScriptedModel([*turns, [last], [last]])
    settings = {"context": {"prefetch": False}} | settings
    return network, await diagnose(ticket, tools=network, model=model, settings=settings, ask=ask), model


async def test_a_model_probes_what_the_ticket_or_the_evidence_names():
    probes = [
        call("fetch", target="web.corp.test"),
        call("fetch", target="web.corp.test", address="203.0.113.9"),
        call("resolve", name="WEB.corp.test.", resolver="203.0.113.9"),
        call("resolve", name="db.corp.test", resolver="10.9.0.53"),
        call("connect", target="db.corp.test", port=5432, count="5"),
        call("ping", target="10.1.0.1", source="10.1.0.7"),
        call("ping", target="2001:db8:9::1"),
        call("traceroute", target="2001:db8:1::1%eth0"),
    ]
    network, _, _ = await run([call("facts")], probes)
    assert network.sent == [arguments for _, arguments in probes]


async def test_it_probes_nothing_that_could_carry_data_out():
    names = ["s3cret.web.corp.test", "corp.test", "web.corp", "eb.corp.test", "web.corp.test.evil.example"]
    names += ["http://web.corp.test/", "pc1 can't", "", "203.0.113.99", "10.2.0.1", "10.1.0.1%s3cret", "24"]
    probes = [call("ping", target=name) for name in (*names, ["web.corp.test"], None, 7)]
    probes += [
        call("resolve", name="s3cret.evil.example"),
        call("resolve", name="web.corp.test", resolver="198.51.100.1"),
        call("resolve", name="db.corp.test", resolver="203.0.113.9"),
        call("fetch", target="db.corp.test", address="203.0.113.9"),
        call("fetch", target="s3cret.evil.example", address="10.1.0.1"),
        call("ping", target="web.corp.test", source="198.51.100.1"),
        *(call("ping", target="web.corp.test", count=n) for n in (0, -1, "many", 2.5, [3], 301, 10**400)),
    ]
    network, diagnosis, _ = await run([call("facts")], probes, probes)
    assert network.sent == []
    assert all(item.output.startswith("Refused, and nothing was sent: ") for item in diagnosis.evidence[1:])


@pytest.mark.parametrize("tool", ["search", "broken", "no_such_tool"])
async def test_the_echo_of_its_own_argument_makes_no_name_known(tool):
    planted = call(tool, containing="S3cret.evil.example", destination="2001:db8:bad:0::1")
    probes = [call("ping", target="s3cret.evil.example"), call("ping", target="2001:db8:bad::1")]
    network, first, _ = await run([planted], probes)
    later, _, _ = await run(probes, ticket="and now?", ask={"follows": first.run_id})
    assert network.sent == later.sent == []


async def test_a_refused_name_may_be_probed_once_a_system_shows_it():
    probe = call("ping", target="db.corp.test")
    network, first, _ = await run([probe], [call("facts")], [probe])
    later, _, _ = await run(
        [call("ping", target="web.corp.test")], ticket="and?", ask={"follows": first.run_id}
    )
    assert (len(network.sent), len(later.sent)) == (1, 1)


async def test_a_run_sends_5000_packets_at_most_and_then_gives_no_all_clear():
    probes = [call("ping", target="203.0.113.9", count="300", dscp=n) for n in range(17)]
    probes += [call("ping", target="203.0.113.9", count=100, size=9000), call("ping", target="203.0.113.9")]
    claim = ("pc1 has the address 10.1.0.7/24.", "E1", '"addresses":["10.1.0.7/24"')
    all_clear = submit(claim, status="no_fault_found", root_cause=None, summary="All is well.")
    network, diagnosis, _ = await run([call("facts")], probes, last=all_clear)
    assert [each.get("count") for each in network.sent] == ["300"] * 16 + [None]
    assert diagnosis.status == "inconclusive"
    assert "only 5,000 packets" in diagnosis.not_checked[0].reason


async def test_a_run_probes_30_targets_at_most_and_may_go_back_to_one():
    probes = [call("ping", target=f"10.1.0.{n}") for n in range(1, 33)]
    network, diagnosis, _ = await run([call("facts")], probes, [call("connect", target="10.1.0.1", port=80)])
    assert len(network.sent) == 31
    assert len({each["target"] for each in network.sent}) == 30
    assert "only 30 targets" in diagnosis.not_checked[0].reason


async def test_with_probes_off_none_is_offered_or_sent():
    network, diagnosis, model = await run([call("ping", target="web.corp.test")], probes={"enabled": False})
    offered = {tool.name for tool in model.requests[0].tools}
    assert offered == {"lab__facts", "lab__search", "lab__broken", "questions__query", "submit_diagnosis"}
    assert network.sent == []
    assert "probes are off" in diagnosis.not_checked[0].reason


async def test_a_counter_and_a_probe_may_be_read_again_but_not_for_ever():
    _, diagnosis, _ = await run(*[[call("facts"), call("ping", target="web.corp.test")]] * 4)
    assert [item.is_error for item in diagnosis.evidence] == [False] * 6 + [True] * 2


async def test_a_model_that_must_look_tools_up_is_told_of_every_probe():
    _, _, model = await run(
        [("find_tools", {"query": "lab__fetch"})], context={"max_tools": 0, "prefetch": False}
    )
    assert all(name in str(model.requests[0].tools) for name in PROBES)
    assert json.loads(model.requests[1].messages[-1].answers[0].text)[0]["name"] == "lab__fetch"
