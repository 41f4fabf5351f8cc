from types import SimpleNamespace

import pytest

from netops_eval.scoring import Rate, Truth, score
from netops_types import RootCause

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
