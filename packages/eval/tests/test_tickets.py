"""The marking of eval/tickets.yaml. `benchmarks/tickets.py` gives the playbooks' score."""

from datetime import UTC, datetime

import pytest

from netops_agent_build import load_settings
from netops_eval.tickets import Marked, answer_to, load_tickets, mark_ticket, truth_of_demo
from netops_lab.demos import DEMOS
from netops_types import Diagnosis, RootCause
from support.shared import ROOT

LISTED = load_tickets(ROOT / "eval/tickets.yaml")
TICKETS = {ticket.id: ticket for ticket in LISTED}
RIGHT, WRONG = Marked(True, False, False), Marked(False, False, False)
AT_HIGH, ALL_CLEAR = Marked(False, True, False), Marked(False, False, True)


def test_every_ticket_has_its_own_id_and_a_demo_that_can_give_its_answer():
    assert len(TICKETS) == len(LISTED) >= 43
    assert {ticket.demo for ticket in LISTED} <= set(DEMOS)
    with_a_fault = {ticket.demo for ticket in LISTED if any(answer.fault for answer in ticket.right)}
    assert all(truth_of_demo(demo).cause for demo in with_a_fault)


def test_times_stand_just_before_the_run():
    now = datetime(2031, 3, 4, 0, 1, tzinfo=UTC)
    assert TICKETS["dead-switch-syslog"].text(now).startswith("Mar  3 23:58:00 sw-core")
    assert not [ticket.id for ticket in LISTED if "{" in ticket.text(now)]


@pytest.mark.parametrize(
    ("id", "status", "said", "confidence", "marked"),
    [
        ("dead-switch-slack", "diagnosed", "switch-down sw-2", "high", RIGHT),
        ("dead-switch-slack", "diagnosed", "switch-down sw-1", "high", AT_HIGH),
        ("dead-switch-slack", "diagnosed", "poe-failure sw-2", "medium", WRONG),
        ("dead-switch-slack", "inconclusive", "Name a site.", "low", WRONG),
        ("dead-switch-slack", "no_fault_found", "All is well.", "low", ALL_CLEAR),
        ("healthy-alert", "no_fault_found", "All is well.", "high", RIGHT),
        ("healthy-alert", "inconclusive", "Name a site.", "low", WRONG),
        ("dead-ap-callcentre", "diagnosed", "ap-down ap-kitchen", "high", AT_HIGH),
        ("ap-unreachable-callcentre-2", "inconclusive", "Nothing enabled sees an ONT.", "low", RIGHT),
        ("ap-unreachable-callcentre-2", "inconclusive", "Name a site.", "low", WRONG),
        (
            "ap-unreachable-callcentre-2",
            "no_fault_found",
            "Nothing enabled sees an ONT.",
            "medium",
            ALL_CLEAR,
        ),
        ("billing-disconnect-email-2", "no_fault_found", "All is well.", "medium", WRONG),
        ("billing-disconnect-email-2", "no_fault_found", "AC-10003 had it.", "medium", RIGHT),
    ],
)
def test_an_answer_is_marked(id, status, said, confidence, marked):
    kind, *entities = said.split()
    cause = RootCause(kind=kind, entities=entities) if status == "diagnosed" else None
    answer = Diagnosis.model_construct(status=status, summary=said, root_cause=cause, confidence=confidence)
    assert mark_ticket(TICKETS[id], answer) == marked


def test_a_ticket_is_put_to_its_demo():
    ticket = TICKETS["dead-switch-callcentre"]
    assert mark_ticket(ticket, answer_to(ticket, load_settings())) == RIGHT
