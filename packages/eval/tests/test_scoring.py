from types import SimpleNamespace

import pytest

from netops_eval.scoring import Rate, Truth, score
from netops_types import RootCause

LINK = Truth("mtu-mismatch", "r1", "r2")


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
