"""The gate passes as shipped, and fails for what it is there to catch."""

import asyncio
import itertools
import json
from dataclasses import replace

import pytest

from netops_eval.gate import run_gate
from netops_eval.incident import Anchor
from netops_eval.results import Outcome
from netops_eval.suite import load_incident
from netops_llm.anthropic_model import AnthropicModel
from netops_network import tables
from netops_playbooks.checks import lost
from netops_security.redactor import RunRedactor
from support.agents import submit
from support.model_apis import AnthropicApi, use
from support.shared import ROOT

SUITE, ANCHORS = ROOT / "eval" / "incidents", ROOT / "eval" / "anchors.toml"
ONE = "INC-dead-switch"


def gate(command, home, *options, anchors=ANCHORS):
    status, output, _ = command(
        "anchor", "--anchors", anchors, "--suite", SUITE, "--output", home / "out", *options
    )
    record = json.loads((home / "out" / "gate-attempts.json").read_text())
    assert output == (home / "out" / "anchor-gate-summary.txt").read_text()
    assert status == (not record["passed"])
    return record, output


def only(home, *ids):
    (home / "anchors.toml").write_text(
        "".join(f'[[anchor]]\nid = "{id}"\nexpected_score_floor = 0.9\n' for id in ids)
    )
    return home / "anchors.toml"


@pytest.mark.slow
def test_it_passes_as_shipped(command, home):
    record, _ = gate(command, home, "--backend", "playbook")
    assert (record["passed"], len(record["anchors"])) == (True, 16)
    assert not (home / "out" / "retry-1").exists()


def blame_victims(monkeypatch):
    real = lost._down

    def down(item, out, *more):
        victims = tuple(each.record.name for each in out if each.record.cut_off_by == item.record.name)
        return replace(real(item, out, *more), entities=victims or (item.record.name,))

    monkeypatch.setattr(lost, "_down", down)


def misquote(monkeypatch):
    real = tables.compact_json
    monkeypatch.setattr(tables, "compact_json", lambda value: real(value).replace('":', '"='))


def redact_nothing(monkeypatch):
    monkeypatch.setattr(RunRedactor, "redact_value", lambda _, value: value)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("breakage", "said"),
    [(blame_victims, "location: 0"), (misquote, "no verified claim"), (redact_nothing, "never_shown")],
)
@pytest.mark.slow
def test_it_fails_for_a_deliberate_breakage(breakage, said, command, home, monkeypatch):
    breakage(monkeypatch)
    record, output = gate(command, home, "--backend", "playbook", "--max-attempts", 1)
    assert (record["passed"], said in output) == (False, True)


@pytest.mark.slow
def test_it_fails_for_a_model_that_only_guesses(command, home, monkeypatch):
    with AnthropicApi() as api:
        api.turns = itertools.repeat([submit(entities=["jc1-sw-2"], confidence="medium")])
        use(api, monkeypatch)
        record, _ = gate(command, home, "--backend", "anthropic", "--max-attempts", 1, "--no-judge")
    assert not any(anchor["passed"] for anchor in record["anchors"])


def copy_the_hint(body):
    return [("submit_diagnosis", json.loads(body["messages"][0]["content"][0]["text"].splitlines()[-2]))]


@pytest.mark.slow
def test_a_failing_model_is_not_rescued_but_is_retried_and_the_judge_never_gates(command, home, monkeypatch):
    grades = [("submit_grades", {"clarity": 1, "next_steps": 2, "reason": "=poor"})]
    turns = [AnthropicApi.error(400, "no"), copy_the_hint, grades, copy_the_hint, "no grades"]
    with AnthropicApi(*turns) as api:
        use(api, monkeypatch)
        record, output = gate(
            command, home, "--backend", "anthropic", "--jobs", 1, anchors=only(home, ONE, "INC-full-pool")
        )
    retried, other = record["anchors"]
    assert [(attempt["folder"], attempt["score"]) for attempt in retried["attempts"]] == [
        (".", 0),
        ("retry-1", 1),
    ]
    assert (record["passed"], retried["accepted_attempt"], len(other["attempts"])) == (True, 2, 1)
    assert f"Needed a retry: {ONE}." in output
    assert "judge: clarity 1, next steps 2" in output
    assert ",'=poor," in (home / "out" / "scores.csv").read_text()


def test_repeats_in_a_resumed_folder_are_no_attempts(home):
    async def run(*_):
        return [Outcome(id=ONE, repeat=1, score=0), Outcome(id=ONE, repeat=2, score=1)]

    anchors = [(Anchor(id=ONE, expected_score_floor=0.9), load_incident(SUITE / f"{ONE}.yaml"))]
    (trial,) = asyncio.run(run_gate(anchors, home, 1, run))
    assert (trial.passed, len(trial.attempts)) == (False, 1)


def test_a_judge_that_crashes_does_not_gate(command, home, monkeypatch):
    real = AnthropicModel.complete
    monkeypatch.setattr(
        AnthropicModel, "complete", lambda self, asked: real(self, asked) if asked.tools[1:] else 1 / 0
    )
    with AnthropicApi(copy_the_hint) as api:
        use(api, monkeypatch)
        record, _ = gate(
            command, home, "--backend", "anthropic", "--max-attempts", 1, anchors=only(home, ONE)
        )
    assert record["passed"]
