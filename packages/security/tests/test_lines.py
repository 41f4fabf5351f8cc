"""Lines of configuration and of tickets, each with what it must hide, and lines that must stay whole.

All are invented and model-labelled, and no maker's syntax was checked against a device.
"""

import json
from pathlib import Path

import pytest

from netops_security.redactor import RunRedactor
from netops_security.tokens import MASK_TOKEN, PERSONAL_TOKEN

SETS = [json.loads(file.read_text("utf-8")) for file in sorted(Path(__file__).parent.glob("*_lines.json"))]


def cases(part):
    return [case for lines in SETS for case in lines[part]]


def redactor():
    return RunRedactor(b"k" * 32)


def check(clean, case):
    assert [secret for secret in case["must_hide"] if secret in clean] == []
    assert [fact for fact in case.get("must_keep", []) if fact not in clean] == []


@pytest.mark.parametrize("case", cases("configuration"), ids=lambda case: case["text"])
def test_a_line_of_configuration_is_masked_in_a_result_and_in_a_ticket(case):
    for text in (case["text"], json.dumps({"output": f"!\r\n{case['text']}\r\n!"})):
        check(clean := redactor().redact(text), case)
        assert redactor().redact(clean) == clean
    check(redactor().redact_ticket(f"This is what the router has:\n{case['text']}"), case)


@pytest.mark.parametrize("case", cases("ticket"), ids=lambda case: case["text"])
def test_a_ticket_hides_its_secrets_and_its_people(case):
    for text in (case["text"], case["text"].replace("\n", "\r\n")):
        check(redactor().redact_ticket(text), case)


@pytest.mark.parametrize("text", cases("must_stay_whole"))
def test_ordinary_words_stay(text):
    assert redactor().redact(text) == redactor().redact_ticket(text) == text


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("set password ENC Zq7invented==", "set password ENC ?"),
        ("snmp-agent community read cipher %^%#Zq7\"a,b;'c%^%#", "snmp-agent community read cipher ?"),
        ("radius_das_client 192.0.2.1 zqinvented", "radius_das_client 192.0.2.1 ?"),
        ("radius_das_client=192.0.2.1 Zq7invented", "radius_das_client=192.0.2.1 ?"),
        (
            "username admin password 0 admin role network-admin",
            "username admin password 0 ? role network-admin",
        ),
        ("snmp-server community MY_COMMUNITY RO", "snmp-server community ? RO"),
        (
            "snmp-server host 192.0.2.1 version 2c public udp-port 162",
            "snmp-server host 192.0.2.1 version 2c ? udp-port 162",
        ),
        ("ntp authentication-key 1000 md5 zqinvented", "ntp authentication-key 1000 md5 ?"),
        (" wpa-psk ascii 0 correct horse battery", " wpa-psk ascii 0 ?"),
        ("I reset the PSK to sunflower this morning", "I reset the PSK to ? this morning"),
        ("the password is wifi2024, says ap-3", "the password is ?, says ap-3"),
        ('{"psk_guest":"Zq7invented","psk_mode":"wpa2"}', '{"psk_guest":"?","psk_mode":"wpa2"}'),
        ('{"subject":"Charge 4111 1111 1111 1111"}', '{"subject":"Charge ?"}'),
    ],
)
def test_the_secret_goes_and_the_words_that_lead_to_it_stay(text, hidden):
    assert MASK_TOKEN.sub("?", redactor().redact(text)) == hidden


@pytest.mark.parametrize(
    "text",
    [
        "Failed password for invalid user Admin123 from 10.0.0.1 port 22 ssh2",
        "ssh key exchange with Dfw01Cr02 timed out",
        "user jsmith1984 authentication failed - radius timeout",
        'MountVolume.SetUp failed for volume "tls" : secret "radius-tls" not found',
        "JUNOS Key Manager [20251216.154259_builder_junos_254_r1]",
        "aaa authentication login default group radius local",
        "radius-server host 192.0.2.1 authentication accounting",
        "snmp-server host 192.0.2.1 traps",
        "SNMP community access denied",
        "crypto key generate rsa modulus 2048",
        "ether1 rx-bytes 4111111111111111, last seen by Kupe Lotorlo",
    ],
)
def test_evidence_is_not_guessed_at(text):
    assert redactor().redact(text) == text


def test_a_long_text_is_read_like_its_lines():
    lines = [case["text"] for case in cases("configuration") if "\n" not in case["text"]] * 3
    clean = redactor().redact("\n!\n".join(lines))
    assert len(clean) > 4000
    assert "Zq7invented" not in clean


@pytest.mark.parametrize(
    "line",
    [
        "enable secret {}",
        "username ops password 0 {} role network-admin",
        "username ops password {} privilege 15",
        "crypto isakmp key {} address 192.0.2.1",
        "radius-server host 192.0.2.1 key {} timeout 5",
        "snmp-server community {} RO",
        "set snmp community {} authorization read-only",
        "snmp-server host 192.0.2.1 traps version 2c {} udp-port 162",
        "snmp-server user nms ops v3 auth sha {} priv aes 128 {}",
        "snmp-server user nms ops v3 auth md5 {} priv des {}",
        "psk {}",
    ],
)
def test_a_secret_may_be_any_word_also_one_of_syntax(line):
    for word in ("cisco", "private", "admin", "default", "read", "write", "management", "hidden"):
        assert MASK_TOKEN.sub("{}", redactor().redact(line.replace("{}", word))) == line, word


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("community string {} on sw-1", "admin"),
        ("my password is {} and it fails", "router"),
        ("the password is {}", "noc"),
        ("password: {}", "enable"),
        ("snmp-server community {} RO", "working"),
        ("snmp-server user nms ops v3 auth md5 {0} priv aes 128 {0} access 10", "private"),
        ("tool --token {} run", "admin"),
    ],
)
def test_a_plain_word_is_masked_where_a_secret_is_due(text, word):
    assert MASK_TOKEN.sub("{}", redactor().redact(text.format(word))) == text.format("{}")


@pytest.mark.parametrize(
    "name", ["Ada Quill", "Hope Long", "zuberi quill", "ZUBERI QUILL", "Quill", "Quill, Zuberi"]
)
@pytest.mark.parametrize("said", ["Customer: {}", "(customer={})", "(floor=2, subscriber_name={}, room=4)"])
def test_an_alerts_label_hides_whoever_it_names(said, name):
    ticket = f"AP Down on ap-3: {said}"
    assert PERSONAL_TOKEN.sub("{}", redactor().redact_ticket(ticket.format(name))) == ticket


@pytest.mark.parametrize(
    "said", ["customer: no internet", "(customer=unknown)", "(owner=netops, tenant=prod)"]
)
def test_an_alerts_label_that_names_nobody_stays(said):
    assert redactor().redact_ticket(f"AP Down on ap-3: {said}") == f"AP Down on ap-3: {said}"


@pytest.mark.parametrize(
    ("line", "is_masked"),
    [
        ("wifi password WELCOME", True),
        ("wifi password Sunshine", True),
        ("wifi password WRONG", False),
        ("WIFI PASSWORD PROBLEM", False),
    ],
)
def test_a_last_word_after_a_password_is_masked_in_any_case(line, is_masked):
    assert (redactor().redact(line) != line) == is_masked
