"""Which texts ask for a fact, and which complain."""

from datetime import UTC, datetime, timedelta

import pytest

from netops_context.question import read_question
from netops_context.ticket import parse_ticket

NOW = datetime(2031, 3, 4, 12, 0, tzinfo=UTC)


def read(text):
    return read_question(parse_ticket(text, NOW))


@pytest.mark.parametrize(
    "text",
    [
        "where is 02:00:00:00:00:07?",
        "02:00:00:00:00:07",
        "firmware sw-core",
        "10.0.0.7 whats that",
        "Oak Court APs with more than 10 clients",
        "We got an abuse report for 100.64.0.9 at 03:00. Who was it?",
        "The APs are down at Oak Court, how many people are affected?",
        "¿Cuántos clientes hay en ap-gym?",
        "Was passiert, wenn ich sw-2 neu starte?",
        "ap-gymのクライアント数は？",  # noqa: RUF001
    ],
)
def test_a_question(text):
    assert read(text)


@pytest.mark.parametrize(
    "text",
    [
        "The APs at Oak Court are down",
        "ap-gym errors",
        "why is ap-gym slow?",
        "Nobody at Oak Court can connect. Any ideas?",
        "pc1 can't open http://web.corp.test",
        "Can't log in to the dashboard, 503",
        "Is Oak Court ok?",
        "Kein Internet in Oak Court",
    ],
)
def test_a_complaint(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "is_hypothetical"),
    [
        ("what happens if I reboot sw-2?", True),
        ("I need to reboot sw-2 tonight. What goes down with it?", True),
        ("would ap-gym stay up if sw-2 is powered off", True),
        ("when did sw-2 last reboot?", False),
    ],
)
def test_planned_work(text, is_hypothetical):
    assert read(text).is_hypothetical == is_hypothetical


@pytest.mark.parametrize(
    ("text", "hours_ago", "minutes"),
    [
        ("who had 10.0.0.7 at 03:00 UTC?", 9, 1),
        ("who had 10.0.0.7 two hours ago?", 2, 1),
        ("who had 10.0.0.7 two days ago at 03:00 UTC?", 57, 1),
        ("what changed in the last 3 hours?", 3, 180),
        ("what changed yesterday?", 36, 24 * 60),
    ],
)
def test_its_time(text, hours_ago, minutes):
    start = NOW - timedelta(hours=hours_ago)
    assert read(text).period(NOW) == (start, start + timedelta(minutes=minutes))
