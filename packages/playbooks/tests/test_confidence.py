"""Findings and a ticket in, a verdict out: no system is asked."""

from dataclasses import replace
from datetime import timedelta

import pytest

from netops_context.ticket import parse_ticket
from netops_playbooks.confidence import CORROBORATED, OBSERVED, Doubt, guessed, inferred, judge
from netops_playbooks.findings import blame, of_subscriber
from netops_playbooks.fit import assess
from netops_playbooks.rank import rank
from netops_playbooks.scope import Subject
from netops_types import CauseKind
from netops_types.causes import CAUSES
from netops_types.facts import Device
from support.agents import NOW, diagnose_sites
from support.sites import SmallSite

SLIGHT, GRAVE = Doubt("Slight."), Doubt("Grave.", is_grave=True)
UNTESTED = "Only what is listed as checked was tested."


@pytest.mark.parametrize(
    ("status", "doubts", "expected"),
    [
        ("diagnosed", [], ("high", [])),
        ("diagnosed", [SLIGHT, SLIGHT], ("medium", ["Slight."])),
        ("diagnosed", [SLIGHT, GRAVE], ("low", ["Grave.", "Slight."])),
        ("no_fault_found", [], ("medium", [UNTESTED])),
        ("no_fault_found", [SLIGHT], ("low", ["Slight.", UNTESTED])),
        ("inconclusive", [], ("low", [])),
    ],
)
def test_confidence_follows_from_the_doubts(status, doubts, expected):
    assert judge(status, doubts) == expected


def test_every_kind_of_cause_has_its_row():
    assert set(CAUSES) == set(CauseKind)


def lost(name, devices=1, basis=CORROBORATED, **ago):
    found = blame(CauseKind.SWITCH_DOWN, [name]).because(f"{name} is down.", [], basis=basis)
    return replace(found, impact=devices, since=NOW - timedelta(**ago or {"minutes": 10}))


BUSY = replace(
    blame(CauseKind.AIRTIME_CONGESTION, ["ap-1"]).because("It is busy.", [], basis=CORROBORATED), impact=30
)
IN_DEBT = of_subscriber(blame(CauseKind.SUSPENDED_FOR_DEBT, ["AC-1"]).because("It owes.", [], basis=OBSERVED))


@pytest.mark.parametrize(
    ("ticket", "findings", "blamed", "confidence", "why"),
    [
        ("APs are down", [lost("sw-1", 8)], "sw-1", "high", ""),
        ("APs are down", [lost("sw-1", 8, inferred("One sign."))], "sw-1", "medium", "One sign."),
        ("APs are down", [lost("sw-1", 8, guessed("No sign."))], "sw-1", "low", "No sign."),
        ("APs are down", [lost("sw-2", 1, minutes=50), lost("sw-1", 8)], "sw-1", "high", ""),
        ("APs are down", [lost("sw-2", 6, minutes=50), lost("sw-1", 8)], "sw-1", "medium", "Another fault"),
        ("APs are down", [lost("sw-1", 8, days=1)], "sw-1", "medium", "long before"),
        ("APs are down", [BUSY], None, None, ""),
        ("sw-2 is down", [lost("sw-1", 8), lost("sw-2", 1, minutes=50)], "sw-2", "high", ""),
        ("Wi-Fi is slow", [BUSY], "ap-1", "high", ""),
        ("Wi-Fi is slow", [lost("sw-1", 1)], "sw-1", "low", "would not cause the symptom"),
        ("Something is odd", [BUSY], "ap-1", "medium", "only slows people"),
        ("The whole site is down", [lost("sw-1", 1)], "sw-1", "medium", "too small"),
        ("I have no internet", [IN_DEBT, lost("sw-1", 8)], "sw-1", "high", ""),
        ("I have no internet", [IN_DEBT], "AC-1", "high", ""),
        ("APs are down", [lost("sw-1", 8), lost("sw-1", 8)], "sw-1", "high", ""),
        ("APs are down", [lost("sw-1", 1, days=9)], "sw-1", "medium", "long before"),
        ("APs are down", [lost("sw-1", 1, days=30)], None, None, ""),
        ("Wi-Fi is slow", [lost("sw-1", 1, days=9)], None, None, ""),
        ("Please reset my password", [lost("sw-1", 8)], "sw-1", "medium", "not understood"),
        ("No IPv6, and the ONT is down", [lost("sw-1", 8)], "sw-1", "medium", "ONT"),
        ("Please check the certificates", [lost("sw-1", 1)], None, None, ""),
    ],
)
def test_the_finding_that_fits_is_chosen_and_each_doubt_has_its_reason(
    ticket, findings, blamed, confidence, why
):
    parsed = parse_ticket(ticket, NOW)
    scope = Subject(named=[Device(name=name) for name in parsed.devices])
    chosen, _ = rank([assess(each, parsed, scope, NOW) for each in findings], parsed)
    assert [(each.entities[0], each.confidence) for each in chosen] == [(blamed, confidence)] * bool(blamed)
    assert why in " ".join(doubt.reason for each in chosen for doubt in each.all_doubts)


@pytest.mark.anyio
async def test_an_answer_gives_its_doubts_what_was_checked_and_a_second_fault():
    site = SmallSite().kill("sw-2").kill("ap-gym", minutes=40)
    diagnosis = await diagnose_sites([site.data()], "APs are down")
    assert [(each.kind, each.entities, each.by) for each in diagnosis.other_causes] == [
        ("ap-down", ["ap-gym"], "playbook")
    ]
    well = await diagnose_sites([SmallSite().data()], "Wi-Fi is slow")
    assert well.doubts == [UNTESTED]
    assert "No fault was seen in radios and uplinks." in well.checked


@pytest.mark.parametrize(
    ("devices", "ticket", "is_kept"), [(1, "Wi-Fi is slow", False), (8, "APs are down", True)]
)
def test_a_weak_fit_is_no_answer_while_something_could_not_be_seen(devices, ticket, is_kept):
    parsed = parse_ticket(ticket, NOW)
    chosen, others = rank(
        [assess(lost("sw-1", devices), parsed, Subject(), NOW)], parsed, may_be_another=True
    )
    assert (len(chosen), len(others)) == ((1, 0) if is_kept else (0, 1))
