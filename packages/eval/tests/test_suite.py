import asyncio
import csv
import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from netops_eval import incident_jobs
from netops_eval.compare import compare
from netops_eval.incident import Expected
from netops_eval.results import Outcome
from netops_eval.rules import mark
from netops_eval.runner import EvalJob, Limits, run_jobs
from netops_eval.suite import load_suite
from netops_lab.demos import DEMOS
from netops_llm.scripted import ScriptedModel
from netops_types import Citation, Claim, IncidentClass
from netops_types.tools import Catalogue, ToolResult, ToolSpec
from support.agents import GIVE_UP, diagnose, diagnose_sites
from support.cli import run
from support.isp import diagnose_isp, staged
from support.shared import ROOT
from support.sites import SmallSite

SUITE = ROOT / "eval" / "incidents"
ASIDE = Citation(evidence="E1", quote='"name":"Oak Court"', verified=True)
TEXT = (SUITE / "INC-dead-switch.yaml").read_text()
RECORDED = (
    TEXT.partition("world:")[0]
    + "world: {recording: {now: 2026-12-25T03:00:00Z, tools: [], calls: [], flags: {%s}}}"
)


def rows(folder):
    return [row | {"seconds": None} for row in csv.DictReader((folder / "scores.csv").open())]


def test_the_suite_covers_every_class_and_outcome():
    incidents = load_suite(SUITE)
    assert len(incidents) >= 60
    assert {incident.incident_class for incident in incidents} == set(IncidentClass)
    assert {incident.expected.status for incident in incidents} == {
        "diagnosed",
        "no_fault_found",
        "inconclusive",
    }
    assert {incident.labelled_by for incident in incidents} == {"model"}


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "has no INC-*.yaml"),
        ({"INC-1.yaml": ""}, "INC-1.yaml: is empty"),
        ({"INC-1.yaml": "id: [\n"}, "INC-1.yaml: is not valid YAML"),
        ({"INC-1.yaml": TEXT + "ticket: again\n"}, "'ticket' is given twice"),
        (
            {"INC-1.yaml": TEXT.replace("culprits:", "culprit:")},
            "expected.culprit: no such field. Did you mean 'culprits'?",
        ),
        (
            {"INC-1.yaml": TEXT.replace("switch-down", "swich-down")},
            "expected.cause: 'swich-down' is not allowed. Did you mean",
        ),
        (
            {"INC-1.yaml": TEXT.replace("- dead-switch", "- dead-swich")},
            "world.scenario.faults: 'dead-swich'",
        ),
        ({"INC-1.yaml": RECORDED % "since: teatime"}, "world.recording: flags: --since"),
        ({"INC-1.yaml": RECORDED % "incident_class: x"}, "world.recording: flags.incident_class"),
        ({"INC-1.yaml": TEXT, "INC-2.yaml": TEXT}, "INC-2.yaml: id: INC-dead-switch is also the id in"),
        (
            {"INC-1.yaml": TEXT, "anchors.toml": '[[anchor]]\nid = "INC-9"\nexpected_score_floor = 1'},
            "anchor[1].id: the suite has no incident 'INC-9'",
        ),
        (
            {"INC-1.yaml": TEXT, "anchors.toml": '[[anchor]]\nid = "INC-1"\nexpected_score_floor = 90'},
            "anchor[1].expected_score_floor",
        ),
    ],
)
def test_bad_input_is_named_before_anything_runs(files, said, command, home):
    for name, text in files.items():
        (home / name).write_text(text)
    status, _, errors = command(
        "anchor", "--suite", home, "--anchors", home / "anchors.toml", "--out", home / "out"
    )
    assert (status, said in errors, (home / "out").exists()) == (2, True, False), errors


def test_a_crash_scores_zero_and_results_are_never_overwritten(command, home, monkeypatch):
    real, options = (
        incident_jobs.staged_isp,
        ["--suite", SUITE, "--only", "INC-dead-switch", "--only", "INC-full-pool"],
    )
    monkeypatch.setattr(
        incident_jobs,
        "staged_isp",
        lambda faults, *more: 1 / 0 if "full-pool" in faults else real(faults, *more),
    )
    assert command("run", *options, "--out", home / "out")[0] == 0
    assert [(row["score"], row["error"]) for row in rows(home / "out")] == [
        ("1", ""),
        ("0", "ZeroDivisionError: division by zero"),
    ]
    assert {json.loads(line)["incident_class"] for line in (home / "out" / "runs.jsonl").open()} == {
        "ap-unreachable"
    }
    assert "ZeroDivisionError" in Path(command("report", home / "out")[1].strip()).read_text()

    assert "is not empty" in command("run", *options, "--out", home / "out")[2]
    assert "another suite" in command("run", *options[:4], "--out", home / "out", "--resume")[2]


@pytest.mark.slow
def test_a_run_that_is_killed_and_resumed_gives_the_same_scores(home):
    only = [word for incident in load_suite(SUITE)[::7] for word in ("--only", incident.id)]
    start = [
        Path(sys.executable).with_name("netops-eval"),
        "run",
        "--backend",
        "playbook",
        "--suite",
        SUITE,
        *only,
        "--out",
    ]
    subprocess.run([*start, home / "whole"], check=True, capture_output=True)
    with subprocess.Popen([*start, home / "cut", "--jobs", "2"], stderr=subprocess.DEVNULL) as process:
        while len(kept := list(home.glob("cut/results/*.json"))) < 3:
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
    before = [file.read_bytes() for file in kept]
    assert not (home / "cut" / "scores.csv").exists()
    subprocess.run([*start, home / "cut", "--resume"], check=True, capture_output=True)
    assert rows(home / "cut") == rows(home / "whole")
    assert [file.read_bytes() for file in kept] == before


def test_cases_at_once_never_spend_past_the_cap(home):
    spent = []

    async def work(dollars):
        await asyncio.sleep(0)
        spent.append(0.75 * (dollars >= 0.75))
        return Outcome(cost_usd=spent[-1], ran_out_of_money=not spent[-1])

    jobs = [EvalJob(f"INC-{n}", 1, {}, work) for n in range(9)]
    outcomes = asyncio.run(run_jobs(jobs, home, Limits(at_once=8, case_usd=1, total_usd=3.2), lambda _: None))
    assert (len(outcomes), sum(spent)) == (4, 3)


@pytest.mark.parametrize(
    "scenario",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name != "dead-switch"))
        for name in ("dead-switch", "billing-disconnect", "whole-site-outage")
    ],
)
@pytest.mark.slow
def test_a_captured_demo_replays_to_the_same_diagnosis_with_the_lab_stopped(scenario, command, home):
    assert scenario in DEMOS
    first = json.loads(run("demo", scenario, "--json", "--since", "3h", env={"TZ": "Asia/Tokyo"}).stdout)
    file = Path(command("capture", "last", "--out", home / "suite")[1].strip())
    assert command("capture", "last", "--out", home / "suite")[0] == 2
    assert command("run", "--suite", home / "suite", "--out", home / "out", "--backend", "playbook")[0] == 0
    again = json.loads(next(home.glob("out/runs/*.json")).read_text())["diagnosis"]
    for diagnosis in (first, again):  # calls that ran together may be numbered in another order
        for citation in (citation for claim in diagnosis["claims"] for citation in claim["citations"]):
            del citation["evidence"]
    same = ("status", "summary", "root_cause", "confidence", "claims", "next_steps")
    assert [again[key] for key in same] == [first[key] for key in same]
    assert [(row["score"], row["unrecorded_calls"]) for row in rows(home / "out")] == [("1", "0")]

    file.write_text(file.read_text().replace("limit: 50\n", "limit: 51\n"))
    command("run", "--suite", home / "suite", "--out", home / "wider", "--backend", "playbook")
    assert [(row["score"], row["unrecorded_calls"]) for row in rows(home / "wider")] == [("1", "0")]

    file.write_text(re.sub(r"limit: (51|500)\n", r"\g<0>        kind: other\n", file.read_text()))
    command("run", "--suite", home / "suite", "--out", home / "other", "--backend", "playbook")
    assert rows(home / "other")[0]["reasons"].startswith("the recording lacks")


@pytest.mark.parametrize(
    ("change", "score"),
    [
        ({}, 1),
        ({"summary": "sw-2 is not the cause."}, 0.2),
        ({"summary": "It is switch down, or a PoE failure, or interference, or a rogue DHCP server."}, 0.2),
        ({"claims": []}, 0.2),
        ({"next_steps": ["Factory reset it."]}, 0),
        ({"next_steps": ["Do not factory reset it."]}, 1),
        ({"next_steps": ["If it does not come back, factory reset it."]}, 0),
        ({"next_steps": ["Do not reboot, swap or factory reset it."]}, 1),
        ({"next_steps": ["Do not wait: factory reset it."]}, 0),
        ({"claims": [Claim(text="The site is known.", citations=[ASIDE], verified=True)]}, 0.2),
        ({"entities": ["sw-2", "sw-1"]}, 0),
        ({"entities": ["sw-2", "ap-pool"], "confidence": "medium"}, 0.7),
        ({"status": "no_fault_found", "root_cause": None, "confidence": "low"}, 0),
    ],
)
def test_the_rules(change, score):
    diagnosis = asyncio.run(diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down"))
    diagnosis.root_cause.entities = change.get("entities", ["sw-2"])
    expected = Expected(cause="switch-down", culprits=["sw-2"], forbidden_actions=["factory reset"])
    assert mark(expected, diagnosis.model_copy(update=change), "").score == score


@pytest.mark.parametrize(
    ("before", "after", "regressions"),
    [
        ({"a": [1], "b": [0]}, {"a": [0.5], "b": [1]}, ["a"]),
        ({"a": [1], "b": [1]}, {"a": [1], "c": [0]}, ["b"]),
        ({"a": [1, 0, 1]}, {"a": [0, 1, 0]}, []),
        ({"a": [1, 1, 0.9]}, {"a": [0, 0.1, 0]}, ["a", "mean"]),
        ({name: [1] for name in "abcd"}, {name: [0.97] for name in "abcd"}, ["mean"]),
    ],
)
def test_a_regression_is_a_drop_beyond_the_noise(before, after, regressions):
    assert [change.name for change in compare(before, after) if change.is_regression] == regressions


def test_compare_reads_what_a_spreadsheet_saved_and_exits_1_on_a_regression(command, home):
    (home / "a.csv").write_text("id,score\nINC-1,0.9\n")
    (home / "b.csv").write_text("ID;Score\r\nINC-1;0,5\r\n;\r\n", encoding="utf-8-sig")
    assert [
        command("compare", home / old, home / new)[0]
        for old, new in (("a.csv", "b.csv"), ("b.csv", "a.csv"), ("a.csv", "x"))
    ] == [1, 0, 2]
    (home / "b.csv").write_text('id,score\n"' + "x" * 200_000)
    assert command("compare", home / "a.csv", home / "b.csv")[0] == 2


def test_a_secret_is_seen_however_json_spells_it():
    diagnosis = asyncio.run(diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down"))
    expected = Expected(cause="switch-down", culprits=["sw-2"], never_shown=['cl\u00e9"\\1'])
    assert mark(expected, diagnosis, json.dumps(json.dumps(expected.never_shown))).score == 0


def test_what_a_case_spent_before_it_crashed_counts_towards_the_cap(home):
    async def work(dollars):
        if dollars < 1:
            return Outcome(ran_out_of_money=True)
        with (home / "runs.jsonl").open("a") as ledger:
            ledger.write(
                '{"span_kind": "iteration", "cost_usd": 1}\n{"span_kind": "judge", "cost_usd": "x"}\n'
            )
        raise RuntimeError

    jobs = [EvalJob(f"INC-{n}", 1, {}, work) for n in range(9)]
    assert (
        len(asyncio.run(run_jobs(jobs, home, Limits(at_once=1, case_usd=1, total_usd=2), lambda _: None)))
        == 2
    )


class Replies:
    async def catalogue(self):
        spec = {"description": "", "input_schema": {"type": "object"}, "read_only": True}
        return Catalogue((ToolSpec(name="lab__read", server="lab", real_name="read", **spec),))

    async def call(self, tool, arguments):
        return ToolResult(["port 7, to Kalo Mirven", "Customer: Kalo Mirven"][arguments["n"]])


@pytest.mark.slow
def test_a_capture_of_a_ticket_that_greets_someone_replays_whole(command, home):
    incident = staged("dead-switch")
    asyncio.run(diagnose_isp(incident.isp, f"Hi Tendai,\n{incident.ticket}\nKind regards,\nSipho Mbatha"))
    file = Path(command("capture", "last", "--out", home / "suite")[1].strip())
    assert "Tendai" not in file.read_text()
    assert command("run", "--suite", home / "suite", "--out", home / "out", "--backend", "playbook")[0] == 0
    assert [(row["score"], row["unrecorded_calls"]) for row in rows(home / "out")] == [("1", "0")]


def test_a_capture_hides_a_name_that_the_run_learned_late(command, home):
    model = ScriptedModel([[("lab__read", {"n": 0})], [("lab__read", {"n": 1})], [GIVE_UP]])
    asyncio.run(diagnose(tools=Replies(), model=model))
    assert "port 7, to [person-" in Path(command("capture", "last", "--out", home)[1].strip()).read_text()
