"""A demo never passes for a real run, and lends one nothing."""

import asyncio
import json

import pytest
from structlog.testing import capture_logs

from netops_config.paths import cache_dir
from netops_llm.scripted import ScriptedModel
from netops_types import UsageError
from support.agents import GIVE_UP, diagnose_sites, records, state_dir
from support.sites import SmallSite

SITE = SmallSite("Elm Row").kill("sw-2").data()


def run(*, demo, model=None, follows=None, **settings):
    settings["observability"] = {"label": "demo:dead-switch" if demo else None}
    return asyncio.run(
        diagnose_sites(
            [SITE], "APs are down at Elm Row", model=model, settings=settings, ask={"follows": follows}
        )
    )


def opening(*, demo):
    model = ScriptedModel([[GIVE_UP]])
    run(demo=demo, model=model, context={"prefetch": False})
    return model.requests[0].messages[0].text


@pytest.mark.slow
def test_the_demo_command_is_marked(command):
    assert json.loads(command("demo", "--json")[1])["demo"] is True
    assert all(record["demo"] for record in records())


def test_the_ledger_the_audit_stream_runs_and_cost_mark_a_demo(command):
    demo = run(demo=True, model=ScriptedModel([[("unifi__reboot", {})], [GIVE_UP]], "claude-sonnet-5-6"))
    real = run(demo=False)
    marks = {(record["run_id"], record.get("demo")) for record in records() + records("audit.jsonl")}
    assert marks == {(demo.run_id, True), (real.run_id, None)}

    assert [row["demo"] for row in json.loads(command("runs", "--json")[1])] == [False, True]
    assert ["[DEMO]" in line for line in command("runs")[1].splitlines()] == [False, True]

    tables = json.loads(command("cost", "--json")[1])
    assert all([row["demo"] for row in rows] == [False, True] for rows in tables.values())
    assert [row["cost_usd"] for row in tables["day"]] == [0, 0.006]
    assert "[DEMO] unifi" in command("cost")[1]


def test_a_real_run_hears_nothing_of_a_demo():
    run(demo=True)
    text = opening(demo=False)
    assert "is below" not in text and "kB a call" not in text
    assert not [note for note in run(demo=False).notes if "was blamed" in note]
    assert "is below" in opening(demo=False)


def test_a_demo_hears_nothing_of_the_real_network():
    run(demo=False)
    assert "is below" not in opening(demo=True)
    assert not [note for note in run(demo=True).notes if "was blamed" in note]


def test_what_the_first_release_kept_of_a_demo_is_not_lent():
    demo, real = run(demo=True), run(demo=False)
    (blamed,) = records("blamed.jsonl")
    lines = [json.dumps(blamed | {"run_id": each.run_id}) + "\n" for each in (real, demo)]
    (state_dir() / "blamed.jsonl").write_text("".join(lines))
    (cache_dir() / "wiring.json").rename(cache_dir() / "topology.json")
    assert "is below" not in opening(demo=False)
    assert run(demo=False).notes[-1].endswith(f"in run {real.run_id}.")


def test_a_demo_that_the_first_release_left_unmarked_in_the_ledger_is_known_by_its_run(command):
    run(demo=True)
    ledger = state_dir() / "runs.jsonl"
    ledger.write_text(ledger.read_text().replace('"demo":true,', ""))
    assert not any("demo" in record for record in records())
    tables = json.loads(command("cost", "--json")[1])
    assert all([row["demo"] for row in rows] == [True] for rows in tables.values())
    assert "kB a call" not in opening(demo=False)


@pytest.mark.parametrize("demo", [True, False])
def test_a_run_follows_only_its_own_kind(demo):
    first = run(demo=demo)
    with pytest.raises(UsageError, match="demo"):
        run(demo=not demo, follows="last")
    assert run(demo=demo, follows=first.run_id).demo == demo


def test_demos_neither_raise_nor_hide_the_exhaustion_warning():
    def warns(demo):
        with capture_logs() as logs:
            run(demo=demo, budget={"max_tool_calls": 1})
        return "guardrail.budget_exhaustion_sli" in [log["event"] for log in logs]

    assert [warns(demo=True), warns(demo=False)] == [False, True]
