"""The report, and what every reader of results makes of a damaged one."""

import asyncio
import html
import re
import shutil

import pytest

from netops_eval.report import make_report
from netops_eval.results import Outcome
from netops_eval.runner import EvalJob, Limits, run_jobs
from netops_eval.scores import write_scores
from support.eval_results import gate_folder

SWITCH, POOL = "INC-dead-switch", "INC-full-pool"


def text_of(folder):
    body = make_report(folder).html.partition("<body")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def run(folder, scores):
    """`scores` has each sample's score, by case."""

    def job(id, repeat, score):
        async def work(_):
            return Outcome(score=score)

        return EvalJob(id, repeat, {}, work)

    jobs = [job(id, repeat, score) for id, own in scores.items() for repeat, score in enumerate(own, 1)]
    outcomes = asyncio.run(run_jobs(jobs, folder, Limits(at_once=1, case_usd=1), lambda _: None))
    write_scores(outcomes, folder)
    return [outcome.score for outcome in outcomes]


def test_a_passing_run_lists_every_incident_with_its_floor(home):
    text = text_of(gate_folder(home, {SWITCH: [1], POOL: [1]}))
    assert "The gate passed: 2 of 2 anchors passed." in text
    assert f"{SWITCH} 0.85 1 pass {POOL} 0.85 1 pass" in text
    assert all(id in text.partition("Full marks: 2")[2] for id in (SWITCH, POOL))


def test_retries_count_in_the_cost_and_not_in_the_mean(home):
    text = text_of(gate_folder(home, {SWITCH: [0, 1], POOL: [0.5, 0.8499]}))
    assert "Mean score 0.250 over 2 runs, $1.0000" in text
    assert "Retries: 2, which cost $0.5000." in text
    assert "The gate FAILED: 1 of 2 anchors passed." in text
    assert f"{POOL} 0.85 0.5 0.8499 FAIL {SWITCH} 0.85 0 1 pass" in text
    assert "ap-unreachable 1 0.000 $0.5000" in text


def test_what_only_the_ledger_knows_counts_in_the_cost(home):
    gate_folder(home, {SWITCH: [1]})
    (home / "runs.jsonl").write_text('{"span_kind": "iteration", "cost_usd": 1}\n')
    assert re.search(r"1 run, \$1\.0000.*\$0\.7500 went on runs that crashed", text_of(home))


def test_a_failure_says_what_was_expected_but_no_secret_is_stored(home):
    text = text_of(gate_folder(home, {SWITCH: [0, 0]}))
    assert "Expected switch-down at jc1-sw-2. Answered interference at ap-9" in text
    assert "A claim must cite unifi__*." in text
    assert "Tr0ub4dor" not in text + "".join(file.read_text() for file in home.rglob("*.json"))


DAMAGE = {
    "cut short": lambda file: file.write_text(file.read_text()[:40]),
    "empty": lambda file: file.write_text(""),
    "no fields": lambda file: file.write_text("{}"),
    "not text": lambda file: file.write_bytes(b"\xff\x00\x81"),
    "too high": lambda file: file.write_text(file.read_text().replace('"score": 0.5', '"score": 50')),
    "not a number": lambda file: file.write_text(file.read_text().replace('"score": 0.5', '"score": NaN')),
    "another's": lambda file: shutil.copy(file.with_name("a.1.json"), file),
    "deleted": lambda file: file.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_result_is_named_and_scores_zero_until_it_is_run_again(damage, home):
    run(home, {"a": [1], "b": [0.5]})
    DAMAGE[damage](home / "results" / "b.1.json")
    text = text_of(home)
    assert "Mean score 0.500 over 2 runs" in text
    assert re.search(r"results are incomplete.*b\.1\.json is (damaged|missing)", text)
    assert run(home, {"a": [0], "b": [0.25]}) == [1, 0.25]
    assert make_report(home).problems == []


def test_a_damaged_sample_that_a_resumed_run_does_not_repeat_scores_zero(home):
    run(home, {"a": [1, 0.5]})
    DAMAGE["empty"](home / "results" / "a.2.json")
    assert run(home, {"a": [1]}) == [1, 0]


def test_a_folder_of_the_first_release_opens_and_a_copy_of_a_result_does_not_count(home):
    run(home, {"a": [1], "b": [0]})
    (home / "plan.json").unlink()
    for name in ("a.1 copy.json", "._a.1.json"):
        shutil.copy(home / "results" / "a.1.json", home / "results" / name)
    assert ("Mean score 0.500 over 2 runs" in text_of(home), make_report(home).problems) == (True, [])


@pytest.mark.parametrize(
    ("name", "said"),
    [
        (f"retry-1/results/{SWITCH}.1.json", "The gate cannot be confirmed: 0 of 1"),
        ("gate-attempts.json", "The gate's verdict is unknown"),
        ("plan.json", "A missing result would go unnoticed"),
    ],
)
def test_a_damaged_gate_says_so(name, said, command, home):
    (gate_folder(home, {SWITCH: [0, 1]}) / name).write_text("{")
    status, _, errors = command("report", home)
    assert (status, f"{name} is damaged" in errors, said in text_of(home)) == (0, True, True)


def test_a_gate_whose_retries_are_gone_is_not_shown_as_passed(home):
    shutil.rmtree(gate_folder(home, {SWITCH: [0, 1]}) / "retry-1")
    assert "The gate cannot be confirmed" in text_of(home)


@pytest.mark.parametrize("name", ["", "scores.csv"])
def test_compare_fails_for_a_lost_row_in_either_run(name, command, home):
    for folder in ("whole", "cut"):
        run(home / folder, {"a": [1, 1, 1], "b": [1, 1, 0]})
    whole, cut = home / "whole" / name, home / "cut" / name
    assert command("compare", whole, cut)[0] == 0
    file = home / "cut" / "scores.csv"
    file.write_text("".join(file.read_text().splitlines(keepends=True)[:-1]))
    status, output, _ = command("compare", whole, cut)
    assert status == 1
    assert re.search(r"b +0\.667 +0\.667 .*REGRESSION  the later run lacks 1 sample", output)
    status, output, _ = command("compare", cut, whole)
    assert (status, "the earlier run lacks 1 sample" in output) == (1, True)


@pytest.mark.parametrize(
    ("rows", "said"),
    [("a,1,\n,0,\n", "line 3: has a score, and no id"), ('a,1,"oops\na,0,\n', "Is a quote left open")],
)
def test_compare_refuses_a_row_that_would_vanish(rows, said, command, home):
    (home / "a.csv").write_text("id,score,error\n" + rows)
    status, _, errors = command("compare", home / "a.csv", home / "a.csv")
    assert (status, said in errors) == (2, True)
