"""A switch is dead and the playbooks say so. A model says something else."""

import json

import pytest

from netops_agent_build.verification import as_it_stands, what_no_longer_holds
from netops_llm.scripted import ScriptedModel
from netops_observability.store import RunStore
from netops_report.html import as_html
from netops_report.markdown import as_markdown
from netops_types.records import StoredRun
from support.agents import diagnose_sites, state_dir, submit
from support.cli import run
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
        as_markdown(diagnosis),
        as_html(stored()).replace("&#34;", '"'),
        run("show", "last").stdout,
    ):
        assert "Or, by the playbooks:" in shown
        assert "switch-down (sw-2)" in shown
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
