from datetime import datetime, timedelta

import pytest

from netops_context.ticket import parse_ticket

NOW = datetime.fromisoformat("2026-12-29T12:00:00+00:00")  # a Tuesday


@pytest.mark.parametrize(
    "aside",
    [
        "Office hours Monday to Friday.",
        "We are open Monday - Saturday from 08:00.",
        "Customer since 2024-03-01.",
        "I have been a customer since 3 March 2024.",
        "The router was installed 3 weeks ago.",
        "Contract start: 2025-01-01",
        "Call me back at 4pm.",
        "An engineer will come tomorrow at 09:00.",
        "We need it by Friday.",
        "The event is on 2027-01-03 at 10:00.",
        "Maintenance on 3 Jan from 02:00.",
        "(customer since 2024-03-01)",
        "I have worked here since 2024-03-01.",
        "Last invoice paid 2026-12-01.",
        "Ref 2026-11-02",
        "\n\nRegards,\nPat\nOut of office since Monday",
        "\n\nOn Mon, 21 Dec 2026 at 09:15, Support <noc@isp.example> wrote:\n> It has been slow since Friday.",
        "\n\nFrom: Support\nSent: Monday, December 21, 2026 9:15 AM\nSubject: Slow\n\nSlow for 3 days",
    ],
)
def test_only_the_complaint_sets_the_window(aside):
    assert not parse_ticket(f"Wi-Fi is down at Oak Court. {aside}", NOW).window.stated
    window = parse_ticket(f"Wi-Fi is down at Oak Court since 11:40. {aside}", NOW).window
    assert NOW - window.since == timedelta(minutes=20)


def test_the_date_of_a_mail_is_not_the_start():
    mail = "From: pat@oak.example\nDate: 2026-12-20 08:00\nSubject: Wi-Fi\n\nIt is down for 20 minutes"
    assert NOW - parse_ticket(mail, NOW).window.since == timedelta(minutes=20)


@pytest.mark.parametrize(
    ("said", "start"),
    [
        ("down since 09:10 CET", "29T08:10"),
        ("down since 09:10 (CEST)", "29T07:10"),
        ("down since 6am est", "29T11:00"),
        ("down since 11pm PT", "29T07:00"),
        ("down since 09:10 +0530", "29T03:40"),
        ("down since 09:10+02:00", "29T07:10"),
        ("down since 05:10 -0500", "29T10:10"),
        ("down since 09:10 UTC+2", "29T07:10"),
        ("down since 21:10 GMT+10", "29T11:10"),
        ("down since 09:10 Europe/Berlin", "29T08:10"),
        ("down from 09:10-10:00", "29T09:10"),
        ("down from 09:10-10:00 CET", "29T08:10"),
        ("since 09:10 west wing is down", "29T09:10"),
        ("down since 2026-12-29 09:10 CET", "29T08:10"),
        ("down since 2026-12-29T04:10:00-05:00", "29T09:10"),
        ("Problem started at 08:32:00 on 2026-12-29", "29T08:32"),
        ("Dec 29 08:32:00 sw-core TRAPMGR: Link Down: 0/2", "29T08:32"),
        ("down since yesterday at 14:00 CET", "28T13:00"),
        ("wifi will not connect since 09:10", "29T09:10"),
        ("down due to a power cut at 09:10", "29T09:10"),
        ("down since Sunday", "27T00:00"),
        ("down since 09:10 this morning", "29T09:10"),
        ("Customer since 2024-03-01 has had no wifi for 2 hours", "29T10:00"),
        ("no wifi for this customer since 09:10", "29T09:10"),
        ("Wi-Fi is down. It began on 27 December.", "27T00:00"),
        ("lots of calls from Oak Court for the last 30 minutes", "29T11:30"),
    ],
)
def test_a_time_is_read_in_its_own_zone(said, start):
    assert parse_ticket(said, NOW).window.since == datetime.fromisoformat(f"2026-12-{start}Z")
