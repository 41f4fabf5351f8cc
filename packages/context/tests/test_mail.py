from datetime import datetime

import pytest

from netops_context.ticket import parse_ticket

NOW = datetime.fromisoformat("2026-12-29T12:00:00+00:00")
NEW, OLD = "ap-gym at Oak Court is down", "cw-ap-1 (10.9.0.1) at Cedar Wharf is slow"


@pytest.mark.parametrize(
    "text",
    [
        f"{NEW}\n\nOn 3 Dec 2026, Pat wrote:\n> {OLD}",
        f"On 3 Dec 2026 at 09:00, Pat Elm\n<pat@elm.example> wrote:\n> {OLD}\n\n{NEW}",
        f"{NEW}\n\nAm 03.12.2026 um 09:00 schrieb Pat Elm:\n> {OLD}",
        f"{NEW}\n\n-----Original Message-----\nFrom: Pat\nSent: Thursday\nSubject: Hello\n\n{OLD}",
        f"From: pat@elm.example\nSubject: RE: {OLD}\n\n{NEW}",
        f"From: pat@elm.example\nSubject: {NEW}\n\nThanks\nPat\n{OLD}".replace(
            "Thanks", "Please look.\nThanks"
        ),
        f"FYI\n\n---------- Forwarded message ---------\nFrom: pat@elm.example\n\n{NEW}\n\n> {OLD}",
        f"Is this fixed?\n\nRegards,\nKim, Cedar Wharf\n\n> {NEW}\n>\n> > {OLD}",
        f"{NEW}\n\nPat Elm | Property Manager\n{OLD}",
        f"Hi,\nThanks, that helped. Now {NEW}",
    ],
)
def test_the_complaint_is_told_from_the_thread(text):
    ticket = parse_ticket(text, NOW)
    assert (ticket.devices, ticket.places, ticket.addresses) == (("ap-gym",), ("Oak Court",), ())
    assert ticket.symptom == "ap-unreachable"


def test_a_matter_that_was_closed_names_nothing():
    ticket = parse_ticket("No wifi\n\n> The slow wifi at cw-ap-1 was resolved.", NOW)
    assert (ticket.devices, ticket.symptom) == ((), "ap-unreachable")


def test_the_ends_of_a_path_are_no_mail_headers():
    assert parse_ticket("No ping\nFrom: 10.0.0.1\nTo: 10.0.0.2", NOW).addresses == ("10.0.0.1", "10.0.0.2")


@pytest.mark.parametrize(
    ("text", "is_about_certificates"),
    [
        ("DHCP leases are expiring", False),
        ("sessions keep expiring at Oak Court", False),
        ("the certificate is expiring", True),
        ("is anything at Oak Court expiring soon?", True),
    ],
)
def test_not_all_that_expires_is_a_certificate(text, is_about_certificates):
    assert ("cert-rotation" in parse_ticket(text, NOW).topics) == is_about_certificates
