"""What each release stored opens whole. The samples are never changed to make these pass."""

import csv
import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from compatibility.record_samples import CASE, SAMPLES, TICKET, site
from netops_agent.cli import main as agent_main
from netops_agent_build import load_settings
from netops_config.paths import config_dir
from netops_eval.replay import NOT_RECORDED, Replay
from netops_eval.suite import load_suite
from netops_eval_runner.cli import main as eval_main
from netops_inventory.reading import read_inventory
from netops_llm.scripted import ScriptedModel
from netops_observability.jsonl import RecordStream
from netops_observability.store import RunStore
from netops_types.records import AuditRecord
from support.agents import GIVE_UP, diagnose, diagnose_sites, records, state_dir
from support.command import command_fixture
from support.service import ALERTMANAGER, ASK, OUTAGE, Receiver, in_process_service, until

agent = command_fixture("netops-agent", agent_main)
evaluator = command_fixture("netops-eval", eval_main)
WRITTEN = SAMPLES / "written"


@pytest.fixture(params=sorted(SAMPLES.glob("[0-9]*")), ids=lambda folder: folder.name)
def release(request):
    shutil.copytree(request.param / "state", state_dir())
    return request.param


@pytest.fixture
def runs(release):
    """By playbook, its follow-up, and by model."""
    return [json.loads(file.read_text()) for file in sorted(release.glob("state/runs/*.json"))]


def lost(stored, opened, place=""):
    """The places whose values did not come through. New keys do no harm."""
    if isinstance(stored, dict) and isinstance(opened, dict):
        return [at for key in stored for at in lost(stored[key], opened.get(key, ...), f"{place}/{key}")]
    if isinstance(stored, list) and isinstance(opened, list) and len(stored) == len(opened):
        return lost(dict(enumerate(stored)), dict(enumerate(opened)), place)
    return [] if stored == opened else [place]


def id_of(run):
    return run["diagnosis"]["run_id"]


def test_a_loss_is_noticed():
    stored = {"a": [{"b": 1}], "c": None}
    assert lost(stored, {"a": [{"b": 1, "new": 2}], "c": None}) == []
    assert lost(stored, {"a": [{"b": 2}]}) == ["/a/0/b", "/c"]
    assert lost(stored, {"a": [], "c": None}) == ["/a"]


def test_runs_open_whole_and_still_verify(runs, agent):
    opened = [RunStore(state_dir()).load(id_of(run)) for run in runs]
    assert lost(runs, [run.model_dump(mode="json") for run in opened]) == []
    first, follow_up, by_model = opened
    assert (first.diagnosis.root_cause.entities, first.diagnosis.confidence) == (["sw-2"], "high")
    assert follow_up.follows == first.diagnosis.run_id
    assert (by_model.diagnosis.answered_by, len(by_model.transcript)) == ("model", 6)
    assert [row["run_id"] for row in json.loads(agent("runs", "--json")[1])] == [*map(id_of, runs)][::-1]
    for run in runs:
        assert agent("verify", id_of(run))[0] == 0
        assert lost(run["diagnosis"], json.loads(agent("show", id_of(run), "--json")[1])) == []
        for form in ("text", "markdown", "html"):
            status, shown, errors = agent("show", id_of(run), "--format", form)
            assert (status, "sw-2" in shown, errors) == (0, True, "")


@pytest.mark.anyio
async def test_a_new_run_gets_the_same_masks_and_remembers_the_old_ones(runs):
    people = RunStore(state_dir()).pseudonyms(id_of(runs[0]))
    assert [*people.values()] == ["Kalo Mirven"]
    again = await diagnose_sites([site()], TICKET)
    assert again.question == runs[0]["diagnosis"]["question"]
    assert next(iter(people)) in again.question and "[masked-" in again.question
    assert f"in run {id_of(runs[2])}, and in 1 before that" in " ".join(again.notes)


@pytest.mark.anyio
async def test_each_run_can_be_followed_up(runs):
    for run in runs:
        model, evidence = ScriptedModel([[GIVE_UP]]), run["diagnosis"]["evidence"]
        answer = await diagnose_sites([site()], "And now?", model=model, ask={"follows": id_of(run)})
        assert answer.terminated_by == "natural_stop"
        assert lost(evidence, answer.model_dump(mode="json")["evidence"][: len(evidence)]) == []


def test_the_ledger_and_the_audit_stream_are_read_whole(runs, agent):
    for name in ("runs.jsonl", "audit.jsonl"):
        assert [*RecordStream(state_dir() / name).oldest_first()] == records(name)
    (write,) = map(AuditRecord.model_validate, records("audit.jsonl"))
    assert (write.decision, write.tool_name, write.arguments) == (
        "dry_run",
        "restart_device",
        {"device": "ap-pool"},
    )
    tables = json.loads(agent("cost", "--json")[1])
    assert {row["model"]: (row["runs"], row["cost_usd"]) for row in tables["model"]} == {
        "playbook": (2, 0),
        runs[2]["diagnosis"]["model"]: (1, pytest.approx(runs[2]["diagnosis"]["cost_usd"])),
    }
    assert [(row["server"], row["calls"]) for row in tables["server"]] == [
        ("unifi", sum(record["span_kind"] == "tool_call" for record in records()))
    ]


@pytest.mark.anyio
async def test_the_database_opens_whole_and_its_unfinished_work_is_done(release):
    with closing(sqlite3.connect(state_dir() / "service.db")) as database:
        database.executescript((release / "service.sql").read_text())
        (run,) = (json.loads(text) for (text,) in database.execute("SELECT run FROM results"))
        # As if their hour had come, whatever this machine's clock says.
        database.execute("UPDATE investigations SET due_at = 0")
        database.execute("UPDATE outbox SET due_at = 0, attempts = 0 WHERE due_at IS NOT NULL")
        database.commit()
    recorded = json.loads((release / "service.json").read_text())
    queued, done = recorded["replies"]
    assert (queued["state"], done["feedback"]["comment"]) == ("queued", "A fuse.")
    async with in_process_service(leads=False) as caller:
        assert lost([queued, done], [await caller.read(each["id"]) for each in (queued, done)]) == []
        served = (await caller.get(f"{ASK}/{done['id']}/run")).json()
        assert lost(run | {"feedback": done["feedback"]}, served) == []
        again = await caller.post(ASK, json={"question": OUTAGE}, headers={"Idempotency-Key": "t-1"})
        assert again.json() == {"id": done["id"]}
        assert (await caller.post(ALERTMANAGER, json=recorded["sent"])).json() == {"ids": [queued["id"]]}
    with Receiver() as receiver:
        async with in_process_service(notify=[{"name": "tickets", "url": receiver.url}]):
            await until(lambda: len(receiver.bodies) == 2)
    assert {(body["id"], body["state"]) for body in receiver.bodies} == {
        (done["id"], "done"),
        (queued["id"], "done"),
    }


def test_cases_open_whole_and_score_as_they_did(release, evaluator, home):
    folder = release / "eval"
    suite = "--suite", folder / "incidents"
    stored = [yaml.safe_load(file.read_text()) for file in folder.glob("incidents/*.yaml")]
    assert lost(stored, [each.model_dump(mode="json") for each in load_suite(folder / "incidents")]) == []
    assert evaluator("validate", *suite)[:2] == (0, "Valid: 1 incident, 1 anchor, 1 case.\n")
    assert [row["score"] for row in csv.DictReader((folder / "scores.csv").read_text().splitlines())] == ["1"]
    assert evaluator("run", *suite, "--out", home / "now")[0] == 0
    assert evaluator("compare", folder / "scores.csv", home / "now")[0] == 0
    played = evaluator("case", "run", folder / "cases" / CASE, "--scripted", "--json", "--out", home / "case")
    assert json.loads(played[1])["evaluation"]["score"] == 1


def captured(release):
    return load_suite(release / "eval/incidents")[0]


@pytest.mark.anyio
async def test_a_case_answers_questions_that_its_release_did_not_ask(release):
    source = Replay(captured(release).world.recording)
    tools = {tool.capability: tool for tool in (await source.catalogue()).tools}

    async def ask(capability, **arguments):
        result = await source.call(tools[capability], arguments)
        return result.text if result.is_error else json.loads(result.text)

    switches = await ask("devices", site="Oak Court", state="disconnected", kind="switch")
    assert ([row["name"] for row in switches["items"]], switches["omitted"]) == (["sw-2"], 0)
    every = await ask("devices", site="oakcourt", limit=500)
    assert (every["total"], len(every["items"]), every["omitted"]) == (5, 3, 2)
    losses = await ask("events", site="oakcourt", kinds=["lost_contact"], devices=["sw-2"])
    assert (losses["counts"], losses["items"][0]["time"]) == ({"lost_contact": 1}, "2026-12-26T09:23:16Z")
    assert [row["name"] for row in (await ask("sites", text="oak"))["items"]] == ["Oak Court"]
    assert await ask("devices", site="oakcourt", state="online") == NOT_RECORDED
    assert await ask("events", site="oakcourt") == NOT_RECORDED
    assert await ask("ports", site="oakcourt", device="gw-1") == NOT_RECORDED


@pytest.mark.anyio
async def test_a_call_that_a_case_lacks_is_a_stated_gap_and_never_an_all_clear(release):
    case = captured(release)
    recording = case.world.recording
    for tool in ("unifi__list_sites", "unifi__list_devices", "unifi__list_ports"):
        lacking = recording.model_copy(update={"calls": [c for c in recording.calls if c.tool != tool]})
        answer = await diagnose(
            case.ticket, tools=Replay(lacking), ask={"now": recording.now, **recording.flags}
        )
        assert f"{tool}: {NOT_RECORDED}" in [gap.reason for gap in answer.not_checked]
        assert answer.status == "inconclusive" or "sw-2" in answer.root_cause.entities


def test_what_init_wrote_is_read(release):
    shutil.copytree(release / "config", config_dir())
    settings = load_settings()
    assert (settings.llm.backend, settings.mcp.enable) == ("auto", ["unifi"])
    assert lost({"UNIFI_URL": "https://192.0.2.1", "UNIFI_API_KEY": "sample-key"}, settings.variables) == []


def test_a_configuration_with_every_setting_is_read_whole():
    file = WRITTEN / "config.toml"
    assert lost(tomllib.loads(file.read_text()), load_settings(file).model_dump(mode="json")) == []


def test_an_inventory_is_read_whole():
    file = WRITTEN / "inventory.toml"
    devices, inventory = tomllib.loads(file.read_text())["device"], read_inventory(file)
    devices[0]["key_file"] = Path(WRITTEN, "id_ed25519")
    assert lost(devices, inventory.model_dump()["devices"]) == []
    assert inventory.known_hosts == WRITTEN / "known_hosts"
