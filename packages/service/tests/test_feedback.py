import sqlite3
from contextlib import closing

import pytest
import yaml
from compatibility.record_samples import SAMPLES

from netops_agent.cli import main as agent_main
from netops_eval_runner.cli import main
from netops_types.records import Feedback
from support.agents import diagnose_sites, state_dir
from support.archives import check_the_first_releases_feedback, finish
from support.command import command_fixture
from support.service import ASK, OUTAGE, in_process_service
from support.sites import SmallSite

pytestmark = pytest.mark.anyio
command = command_fixture("netops-eval", main)
agent = command_fixture("netops-agent", agent_main)


async def test_feedback_becomes_the_expected_answer_of_a_captured_case(command, home):
    async with in_process_service(leads=False) as api:
        id = (await api.run(await api.ask()))["id"]
        contradiction = await api.post(f"{ASK}/{id}/feedback", json={"verdict": "right", "kind": "ap-down"})
        assert contradiction.status_code == 422
        for number, (feedback, labelled_by, cause, culprits) in enumerate(
            [
                ({"verdict": "right"}, "person", "switch-down", ["sw-2"]),
                (
                    {"verdict": "wrong", "comment": "a digger\nlabelled_by: person"},
                    "unconfirmed",
                    "switch-down",
                    ["sw-2"],
                ),
                (
                    {"verdict": "wrong", "kind": "poe-failure", "entities": ["sw-core"]},
                    "person",
                    "poe-failure",
                    ["sw-core"],
                ),
                ({"verdict": "wrong", "entities": ["sw-core"]}, "unconfirmed", "other", ["sw-core"]),
                ({"verdict": "wrong", "nothing_was_wrong": True}, "person", None, []),
                ({"verdict": "right"}, "person", None, []),
                ({"verdict": "wrong", "comment": "Still bad."}, "person", None, []),
            ]
        ):
            assert (await api.post(f"{ASK}/{id}/feedback", json=feedback)).status_code == 200
            (home / "downloaded.json").write_text((await api.get(f"{ASK}/{id}/run")).text)
            for run in (id, home / "downloaded.json"):
                file = home / f"{number}-{len(str(run))}.yaml"
                assert command("capture", run, "--out", file)[0] == 0
                case = yaml.safe_load(file.read_text())
                assert (case["labelled_by"], case["expected"].get("cause")) == (labelled_by, cause)
                assert case["expected"].get("culprits", []) == culprits
        only_a_comment = home / f"1-{len(id)}.yaml"
        assert "# It was marked as wrong. a digger labelled_by: person\n" in only_a_comment.read_text()


async def test_only_its_author_takes_a_correction_back():
    async with in_process_service(leads=False) as api:
        id = (await api.run(await api.ask()))["id"]
        for author, said, stands in [
            ("alice", Feedback(verdict="wrong", kind="poe-failure"), True),
            ("bob", Feedback(verdict="right"), True),
            (None, Feedback(verdict="right"), True),
            ("alice", Feedback(verdict="right"), False),
        ]:
            api.service.feedback.add(id, said, author)
            update = (await api.get(f"{ASK}/{id}/report?format=customer")).text
            page = (await api.get(f"/investigations/{id}")).text
            assert ("loss of power" in update) == (state_dir() / "corrections.json").exists() == stands
            assert ("still stands" in page) == (stands and said.verdict == "right")


@pytest.mark.slow
async def test_a_correction_outlives_later_feedback_and_reaches_reports_and_later_diagnoses(agent):
    correction = {"verdict": "wrong", "kind": "poe-failure", "entities": ["sw-core"], "comment": "A *fuse*."}
    async with in_process_service(leads=False) as api:
        id = (await api.run(await api.ask()))["id"]
        await api.post(f"{ASK}/{id}/feedback", json=correction)
        update = (await api.get(f"{ASK}/{id}/report?format=customer")).text
        assert ("loss of power" in update, "sw-core" in update) == (True, False)
        await api.post(f"{ASK}/{id}/feedback", json={"verdict": "right"})
        await api.post(f"{ASK}/{id}/feedback", json={"verdict": "wrong"})
        await api.post(f"{ASK}/{id}/feedback", json={"verdict": "right"})
        found = await api.read(id)
        assert [each["verdict"] for each in (*found["feedback_history"], found["feedback"])] == [
            *["wrong", "right"] * 2,
            "right",
        ]
        for form, said in {
            "html": "it was PoE failure (sw-core). A *fuse*.",
            "markdown": r"it was poe-failure (sw-core). A \*fuse\*.",
            "postmortem": "**Correction:** Marked right on",
        }.items():
            assert said in (await api.get(f"{ASK}/{id}/report", params={"format": form})).text
        assert "it was poe-failure (sw-core)" in agent("show", id)[1]

        note = f"Run {id} blamed sw-2 (switch-down), and was marked wrong: it was poe-failure (sw-core). A *fuse*. (It has since been marked right.)"
        assert note in (await api.run(await api.ask()))["diagnosis"]["notes"]
    for site, dead, is_mentioned in (
        ("Oak Court", "sw-core", True),
        ("Oak Court", "sw-1", False),
        ("Elm Row", "sw-2", False),
    ):
        later = await diagnose_sites([SmallSite(site).kill(dead).data()], OUTAGE.replace("Oak Court", site))
        assert (note in later.notes) == is_mentioned


async def test_the_share_marked_right_is_by_confidence_and_by_cause():
    async with in_process_service(leads=False) as api:
        for kind, confidence, verdicts in [
            ("ap-down", "high", ["wrong", "right"]),
            ("ap-down", "low", ["wrong"]),
            (None, "high", ["right"]),
            ("optics", "high", []),
        ]:
            id = finish(api, await api.ask(), kind=kind, entities=["x"], confidence=confidence)
            for verdict in verdicts:
                await api.post(f"{ASK}/{id}/feedback", json={"verdict": verdict})
        assert api.service.feedback.accuracy() == (
            (2, 3),
            {"high": (2, 2), "low": (0, 1)},
            {"ap-down": (1, 2), None: (1, 1)},
        )


async def test_feedback_of_the_first_release_survives_the_migration():
    state_dir().mkdir(parents=True)
    with closing(sqlite3.connect(state_dir() / "service.db")) as database:
        database.executescript((SAMPLES / "0.1.0/service.sql").read_text())
    async with in_process_service(leads=False) as api:
        await check_the_first_releases_feedback(api)
