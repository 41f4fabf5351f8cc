from datetime import datetime, timedelta

import pytest

from netops_context.ticket import parse_ticket

NOW = datetime.fromisoformat("2026-12-25T04:00:00+01:00")


@pytest.mark.parametrize(
    ("text", "site"),
    [
        ("which APs at site Oak Court are disconnected", "Oak Court"),
        ('site "The Old Mill" is down', "The Old Mill"),
        ("Site: bldg-7\nIt is slow", "bldg-7"),
        ('{"site": "St Mary\'s Gateway"}', "St Mary's Gateway"),
        ("which APs at site A are down", "A"),
        ("the whole site went dark", None),
        ("our on-site tech says it is down", None),
    ],
)
def test_the_site(text, site):
    assert parse_ticket(text, NOW).site == site


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("wifi down maple court", ("maple court",)),
        ("No Internet At St Mary's Court Since Noon", ("St Mary's Court",)),
        ("down at 12 Mill Road", ("Mill Road",)),
        ("Take a look at Zabbix", ()),
        ("Mrs Park has no signal inside house", ()),
        ("The Base Station in the upper hall is offline", ()),
    ],
)
def test_what_may_be_a_place(text, places):
    assert parse_ticket(text, NOW).places == places


def test_devices_and_addresses():
    ticket = parse_ticket("AP-related? mc-ap-12 and SW2 (10.0.0.7, F0-9F-11-22-33-44) since 03:10:00", NOW)
    assert ticket.devices == ("mc-ap-12", "SW2")
    assert set(ticket.addresses) == {"10.0.0.7", "f0:9f:11:22:33:44"}


@pytest.mark.parametrize(
    ("text", "flags", "ago"),
    [
        ("down", {}, timedelta(hours=1)),
        ("down since 03:10", {}, timedelta(minutes=50)),
        ("down since 11pm", {}, timedelta(hours=5)),
        ("down since 02:30 UTC", {}, timedelta(minutes=30)),
        ("down for about 20 minutes", {}, timedelta(minutes=20)),
        ("began 2026-12-25T01:00:00Z", {}, timedelta(hours=2)),
        ("down since 03:10", {"since": "2h"}, timedelta(hours=2)),
        ("down", {"until": "2h"}, timedelta(hours=3)),
    ],
)
def test_the_time(text, flags, ago):
    assert NOW - parse_ticket(text, NOW, **flags).window.since == ago


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Netflix keeps buffering", "slow-wifi"),
        ("two access points went offline", "ap-unreachable"),
        ("the entire building is down", "whole-site-outage"),
        ("an AP at site Slow River is down", "ap-unreachable"),
        ("it is slow, and an AP is down", "other"),
        ("residents are unhappy", "other"),
    ],
)
def test_the_class(text, expected):
    assert parse_ticket(text, NOW).incident_class == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("why is j.doe still online", ("j.doe",)),
        ("AC-1042 and Ann Lee", ("AC-1042", "Ann Lee")),
        ("mc-ap-12 on vlan20 with wpa2 at 10.0.0.7 cannot reach example.com", ()),
    ],
)
def test_what_may_be_a_subscriber(text, names):
    assert parse_ticket(text, NOW).names == names


def test_what_works_does_not_take_the_subject_before_a_colon_with_it():
    assert parse_ticket("Account AC-7: works in the lobby, won't connect at home", NOW).subscribers == (
        "AC-7",
    )
