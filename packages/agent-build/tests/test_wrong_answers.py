"""A switch is dead and the playbooks say so. A model says something else."""

import json

import pytest

from netops_agent_build.verification import as_it_stands, what_no_longer_holds
from netops_llm.scripted import ScriptedModel
from netops_observability.store import RunStore
from netops_report.html import as_html
from netops_report.markdown import as_markdown
from netops_types.errors import ModelError
from netops_types.records import StoredRun
from support.agents import diagnose, diagnose_sites, state_dir, submit
from support.cli import run
from support.servers import block, tool
from support.sites import SmallSite

pytestmark = pytest.mark.anyio
SWITCH = ("E2", '"name":"sw-2","state":"disconnected"')
TRUE = ("sw-2 is disconnected.", *SWITCH)
ALL_CLEAR = {"status": "no_fault_found", "root_cause": None, "summary": "All is well."}


def cause(kind, *entities):
    return {"root_cause": {"kind": kind, "entities": list(entities), "description": ""}}


async def answer(*claims, site=None, looks=(), ask=None, prefetch=True, **fields):
    """The model stands by its answer when it is asked to repair it."""
    model = answer.model = ScriptedModel([*([look] for look in looks), *[[submit(*claims, **fields)]] * 2])
    site, settings = site or SmallSite().kill("sw-2"), {"context": {"prefetch": prefetch}}
    return await diagnose_sites([site.data()], "APs are down", model=model, ask=ask, settings=settings)


def stored():
    store = RunStore(state_dir())
    return store.load(store.resolve("last"))


@pytest.mark.parametrize(
    ("claim", "fields"),
    [
        (("sw-2 is online and healthy.", *SWITCH), {}),
        (("gw-1 is disconnected.", *SWITCH), cause("gateway-down", "gw-1")),
        (("sw-2 has cut off 340 devices, on port 17.", "E2", '"behind_disconnected":4'), {}),
        (("The certificate of sw-2 has expired.", "E2", '"name":"sw-2"'), cause("cert-expired", "sw-2")),
    ],
)
async def test_a_false_claim_has_no_tick_and_carries_no_answer(claim, fields):
    diagnosis = await answer(claim, **fields)
    assert (diagnosis.claims[0].citations[0].verified, diagnosis.claims[0].verified) == (True, False)
    assert (diagnosis.confidence, diagnosis.answered_by) == ("low", "model")
    assert diagnosis.doubts


async def test_a_right_answer_keeps_its_confidence_and_its_inference_is_free():
    claims = [*submit(TRUE)[1]["claims"], {"text": "It has probably lost power.", "inference": True}]
    diagnosis = await answer(claims=claims)
    assert [(claim.verified, claim.inference) for claim in diagnosis.claims] == [(True, False), (False, True)]
    assert (diagnosis.confidence, diagnosis.doubts, diagnosis.other_causes) == ("high", [], [])
    assert len(answer.model.requests) == 1


async def test_reasoning_that_is_not_marked_is_shown_as_inference_at_a_cost():
    diagnosis = await answer(TRUE, ("sw-2 is down because lightning struck it.", *SWITCH))
    assert (diagnosis.claims[1].verified, diagnosis.claims[1].inference) == (False, True)
    assert diagnosis.confidence == "medium"


async def test_a_model_may_repeat_the_playbooks_claims():
    first = await diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down")
    diagnosis = await answer(claims=[claim.model_dump() for claim in first.claims])
    assert (diagnosis.claims, diagnosis.confidence) == (first.claims, "high")


@pytest.mark.parametrize("text", ["gw-1 is online.", "gw-1 is a gateway.", "gw-1 has the address 10.0.0.1."])
async def test_a_true_claim_that_shows_nothing_wrong_carries_no_blame(text):
    look = ("unifi__list_devices", {"state": "online"})
    claim = (text, "E1", '"name":"gw-1","state":"online"')
    diagnosis = await answer(claim, looks=[look], prefetch=False, **cause("gateway-down", "gw-1"))
    assert (diagnosis.claims[0].verified, diagnosis.confidence) == (True, "low")
    assert "no verified claim shows anything wrong with it" in diagnosis.doubts[0]


async def test_a_victim_is_doubted_even_without_the_playbooks():
    claim = ("ap-pool is disconnected.", "E1", '"name":"ap-pool","state":"disconnected"')
    looks = [("unifi__list_devices", {})]
    diagnosis = await answer(claim, looks=looks, prefetch=False, **cause("ap-down", "ap-pool"))
    assert diagnosis.confidence == "medium"
    assert "cut off by sw-2" in diagnosis.doubts[0]


@pytest.mark.parametrize(("kind", "entity"), [("ap-down", "ap-pool"), ("poe-failure", "sw-2")])
async def test_every_format_shows_a_disagreement_with_its_quotes(kind, entity):
    quote = f'"name":"{entity}","state":"disconnected"'
    diagnosis = await answer((f"{entity} is down.", "E2", quote), **cause(kind, entity))
    assert (diagnosis.root_cause.kind, diagnosis.confidence) == (kind, "medium")
    assert [(each.kind, each.entities, each.by) for each in diagnosis.other_causes] == [
        ("switch-down", ["sw-2"], "playbook")
    ]
    for shown in (
        as_markdown(RunStore(state_dir()).load(diagnosis.run_id)),
        as_html(stored()).replace("&#34;", '"'),
        run("show", "last").stdout,
    ):
        assert "Or, by the playbooks:" in shown
        assert "switch-down (sw-2)" in shown or "Switch down</strong>: sw-2" in shown
        assert "The playbooks concluded otherwise" in shown
        assert quote in shown


@pytest.mark.parametrize("prefetch", [True, False])
async def test_an_all_clear_never_stands_against_a_finding(prefetch):
    look = ("unifi__list_devices", {"state": "online"})
    claim = ("gw-1 is online.", "E1", '"name":"gw-1","state":"online"')
    diagnosis = await answer(claim, looks=[look], prefetch=prefetch, **ALL_CLEAR)
    assert (diagnosis.status, diagnosis.root_cause.entities, diagnosis.confidence) == (
        "diagnosed",
        ["sw-2"],
        "medium",
    )
    (doubt,) = diagnosis.doubts
    assert (doubt.startswith("The model found no fault: "), doubt.endswith("All is well.")) == (True, True)


async def test_a_models_all_clear_is_never_high():
    look = ("unifi__list_devices", {"state": "online"})
    claim = ("gw-1 is online.", "E1", '"name":"gw-1","state":"online"')
    diagnosis = await answer(claim, site=SmallSite(), looks=[look], prefetch=False, **ALL_CLEAR)
    assert (diagnosis.status, diagnosis.confidence) == ("no_fault_found", "medium")


@pytest.mark.parametrize(
    ("text", "expected"), [("sw-2 is down.", (False, "low")), ("sw-2 was down.", (True, "medium"))]
)
async def test_an_earlier_runs_evidence_does_not_support_now(text, expected):
    await answer(TRUE)
    diagnosis = await answer((text, *SWITCH), site=SmallSite(), ask={"follows": "last"})
    assert (diagnosis.claims[0].verified, diagnosis.confidence) == expected


@pytest.mark.parametrize(
    "edit",
    [
        {"summary": "The gateway is at fault."},
        cause("cert-expired", "sw-2"),
        {"confidence": "medium"},
        {"status": "inconclusive"},
        {"next_steps": []},
        {"doubts": ["None."]},
        {"error": "Replace gw-1."},
    ],
)
async def test_verify_covers_the_answer(edit):
    await answer(TRUE)
    assert what_no_longer_holds(stored()) == []
    edited = json.loads(stored().model_dump_json())
    edited["diagnosis"] |= edit
    (problem,) = what_no_longer_holds(StoredRun(**edited))
    assert problem.startswith(f"The answer's {next(iter(edit))} has been ")
    assert as_it_stands(StoredRun(**edited)).diagnosis.confidence == "low"


async def test_an_untouched_run_with_a_failed_claim_still_verifies():
    diagnosis = await answer(TRUE, ("sw-2 is online.", *SWITCH))
    assert (diagnosis.confidence, what_no_longer_holds(stored())) == ("medium", [])


@pytest.mark.parametrize(
    ("summary", "confidence"),
    [
        ("sw-2 is down, and the rest of the site is healthy. Internet is up.", "high"),
        ("sw-2 is down, so ap-201 and ap-202 are offline. Check that it comes back online.", "high"),
        ("sw-2 is online.", "medium"),
        ("sw-core has failed.", "medium"),
        ("sw-2 is down, with 340 devices.", "medium"),
    ],
)
async def test_a_summary_may_reason_but_not_contradict_or_invent(summary, confidence):
    assert (await answer(TRUE, summary=summary)).confidence == confidence


async def test_a_right_cause_in_words_that_code_cannot_read_gets_the_playbooks_proof():
    diagnosis = await answer(("sw-2 is kaput.", *SWITCH))
    assert [(claim.verified, claim.borrowed) for claim in diagnosis.claims] == [
        (False, False),
        *[(True, True)] * 2,
    ]
    assert diagnosis.confidence == "medium"


@pytest.mark.parametrize(
    ("text", "quote"), [("It burns.", '"state":"on fire"'), ("sw-2 is online.", SWITCH[1])]
)
async def test_an_inference_may_not_invent_or_contradict_its_quote(text, quote):
    invented = {"text": text, "inference": True, "citations": [{"evidence": "E2", "quote": quote}]}
    diagnosis = await answer(claims=[*submit(TRUE)[1]["claims"], invented])
    assert (diagnosis.claims[1].inference, diagnosis.confidence) == (False, "medium")


async def test_the_playbooks_also_see_a_follow_up():
    first = await answer(TRUE)
    look, id = ("unifi__list_devices", {}), f"E{len(first.evidence) + 1}"
    claim = (TRUE[0], id, SWITCH[1])
    diagnosis = await answer(claim, looks=[look], ask={"follows": "last"}, **cause("poe-failure", "sw-2"))
    assert ([each.kind for each in diagnosis.other_causes], diagnosis.confidence) == (
        ["switch-down"],
        "medium",
    )


async def test_an_all_clear_is_challenged_though_the_model_then_fails():
    model = ScriptedModel(
        [[submit(("gw-1 is well.", "E9", "made up words"), **ALL_CLEAR)], ModelError("gone")]
    )
    settings = {"context": {"prefetch": False}}
    diagnosis = await diagnose_sites(
        [SmallSite().kill("sw-2").data()], "APs are down", model=model, settings=settings
    )
    assert diagnosis.root_cause.entities == ["sw-2"]


@pytest.mark.parametrize(
    ("record", "text", "fields", "expected"),
    [
        ('"name":"sw-2","state":"down"', "sw-2 is down.", {}, ("diagnosed", "high")),
        ('"name":"sw-2","state":"down"', "sw-2 is down.", ALL_CLEAR, ("inconclusive", "low")),
        (
            '"name":"sw-2","state":"down"',
            "sw-2 is down.",
            cause("cert-expired", "sw-2"),
            ("diagnosed", "medium"),
        ),
        ('"name":"sw-2","state":"up","clients":0', "sw-2 has 0 clients.", {}, ("diagnosed", "low")),
        ('"device":"sw-2","port":9,"up":false', "Port 9 of sw-2 is down.", {}, ("diagnosed", "medium")),
        (
            '"device":"sw-2","port":9,"up":false',
            "Port 9 of sw-2 is down.",
            cause("link-down", "sw-2"),
            ("diagnosed", "high"),
        ),
        (
            '"device":"sw-2","port":9,"mtu":1400',
            "Port 9 of sw-2 has an MTU of 1400.",
            cause("mtu-mismatch", "sw-2"),
            ("diagnosed", "high"),
        ),
    ],
)
async def test_with_no_playbooks_the_claims_must_show_the_kind_of_fault(record, text, fields, expected):
    model = ScriptedModel([[("fake__state", {})], *[[submit((text, "E1", record), **fields)]] * 2])
    diagnosis = await diagnose(servers=[block(tool("state", f"{{{record}}}"))], model=model)
    assert diagnosis.claims[0].verified
    assert (diagnosis.status, diagnosis.confidence) == expected


async def test_a_model_may_keep_the_drafts_claims_and_they_prove_no_other_cause():
    agreed = await answer(keep_draft_claims=True, **cause("switch-down", "sw-2"))
    assert (agreed.answered_by, agreed.root_cause.entities) == ("model", ["sw-2"])
    assert agreed.claims
    assert all(claim.verified for claim in agreed.claims)
    other = await answer(keep_draft_claims=True, **cause("gateway-down", "gw-1"))
    assert (other.confidence, other.other_causes[0].entities) == ("low", ["sw-2"])
