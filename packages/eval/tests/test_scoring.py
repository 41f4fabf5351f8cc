from types import SimpleNamespace

import pytest

from netops_eval.scoring import Rate, Truth, rates, score
from netops_types import RootCause
from support.shared import ROOT

LINK = Truth("mtu-mismatch", ("r1",), ("r2",))


def answer(*entities, confidence="high"):
    cause = RootCause(kind="mtu-mismatch", entities=list(entities)) if entities else None
    return SimpleNamespace(
        status="diagnosed" if cause else "no_fault_found", root_cause=cause, confidence=confidence, claims=[]
    )


@pytest.mark.parametrize(
    ("entities", "located"),
    [(["r1"], True), (["r2", "r1"], True), (["r2"], False), (["r1", "r3"], False), ([], False)],
)
def test_the_culprit_must_be_named_and_nothing_beyond_its_link(entities, located):
    scored = score(LINK, answer(*entities))
    assert (scored.located, scored.confidently_wrong) == (located, not located)


def test_a_false_alarm_is_confidently_wrong_only_if_it_is_confident():
    assert score(Truth(), answer("r1")).confidently_wrong
    assert not score(Truth(), answer("r1", confidence="medium")).confidently_wrong
    assert score(Truth(), answer()).detected


def test_no_failure_in_a_hundred_does_not_show_that_there_are_none():
    assert Rate(0, 100).interval == pytest.approx((0, 0.037), abs=0.001)


def test_every_culprit_is_needed_however_it_is_spelt_and_sometimes_the_kind():
    assert score(Truth("mtu-mismatch", ("ap-1", "ap-2")), answer("AP_01", "ap-2")).right
    assert not score(Truth("mtu-mismatch", ("ap-1", "ap-2")), answer("ap-1")).right
    assert score(Truth("old-key", ("ap-1",), needs_kind=True), answer("ap-1")).confidently_wrong


def test_an_all_clear_during_a_fault_is_counted_apart_and_inconclusive_clears_nothing():
    unsure = SimpleNamespace(status="inconclusive", root_cause=None, confidence="low", claims=[])
    faulty = [score(LINK, each) for each in (answer(confidence="low"), answer("r3"), answer("r1"), unsure)]
    found = rates([*faulty, score(Truth(), answer()), score(Truth(), unsure)])
    assert (found["false_all_clear"], found["healthy"]) == (Rate(1, 4), Rate(1, 2))


def test_the_labs_summary_has_both_counts(command):
    status, shown, _ = command("isp", "--faults", "0")
    assert (status, "false all-clears" in shown, "healthy cleared" in shown) == (0, True, True)


def test_the_suite_counts_a_false_all_clear_and_the_healthy_cases_cleared(command, home):
    healthy = (ROOT / "eval/incidents/INC-frr-healthy.yaml").read_text()
    (home / "INC-1.yaml").write_text(healthy)
    (home / "INC-2.yaml").write_text(
        healthy.replace("id: INC-frr-healthy", "id: INC-2").replace("status: no_fault_found", "cause: other")
    )
    counts = "False all-clears: 1 of 1. Healthy cases cleared: 1 of 1 (100%)."
    assert counts in command("run", "--suite", home, "--out", home / "out")[1]
    command("report", home / "out")
    assert counts in (home / "out/report.html").read_text()
