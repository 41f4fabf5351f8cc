import json
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netops_security.redactor import RunRedactor
from support.shared import config_samples

SYNTAXES = [
    "enable secret 0 {}",
    "username admin privilege 15 password 7 {}",
    "snmp-server community {} RO",
    "snmp-server host 192.0.2.1 version 2c {}",
    "ip msdp password peer 192.0.2.1 {}",
    " ipv6 ospf authentication ipsec spi 256 md5 {}",
    " ospfv3 encryption ipsec spi 500 esp aes-cbc 128 {}",
    "radius-server host 192.0.2.1 key {}",
    " ip ospf message-digest-key 1 md5 {}",
    " neighbor 192.0.2.2 password {}",
    'set protocols bgp group x authentication-key "{}"',
    '    encrypted-password "{}"; ## SECRET-DATA',
    "<authentication-key>{}</authentication-key>",
    "/ppp secret\nadd name=u password={} profile=p",
    "/snmp community\nadd addresses=::/0 name={}",
    "\toption key '{}'",
    "wireless.guest.key='{}'",
    "wpa_passphrase={}",
    "auth_server_shared_secret={}",
    "client nas {{\n\tsecret = {}\n}}",
    'bob Cleartext-Password := "{}"',
    "kind: Secret\ndata:\n  anything: {}\n",
    "env:\n- name: DB_PASSWORD\n  value: {}\n",
    "cannot open postgresql://radius:{}@db/radius",
    "GET /api?site=1&token={}&x=1 failed",
    "Authorization: Bearer {}",
    "the wifi password is {}",
    "the wifi password was changed to {}",
    "**Password:** {}",
    "Password for admin: {}",
    "Password:\n{}",
    "| password | {} |",
    "my password: correct horse {}",
    "creds: admin/{}",
    "ssh creds ubnt:{}",
    "WIFI:T:WPA;S:Guest;P:{};;",
    "\x1b[36mpassword\x1b[0m=\x1b[35m{}\x1b[0m",
    "r0kh=02:00:00:00:00:01 nas1 {}",
    "set snmp trap-group {} targets 192.0.2.1",
    "snmp mib community-map {} context blue",
    "    trap-group {} {{",
    "radtest bob {0} localhost 0 {0}2",
    "kubectl create secret generic x --from-literal=db={}",
    "snmpwalk -v3 -A {0} -X {0}2 r1",
    "ip rip authentication string {}",
    "sshpass -p {} ssh r1",
    "mysql -u radius -p{}",
    '{{"x_passphrase":"{}"}}',
    '{{"private_preshared_keys":[{{"password":"{}","vlan":3}}]}}',
]
secrets = st.text(string.ascii_letters + string.digits + "_-!", min_size=4, max_size=30).map(
    lambda tail: f"Zq7{tail}x"
)
WRAPPINGS = [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: json.dumps({"output": text}),
    lambda text: "request failed: " + json.dumps({"body": json.dumps({"lines": [text]})}),
]


def redact(text):
    return RunRedactor(b"k" * 32).redact(text)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_syntax_in_every_wrapping(syntax):
    assert [
        clean for wrap in WRAPPINGS if "Zq7secret" in (clean := redact(wrap(syntax.format("Zq7secret"))))
    ] == []


@given(st.sampled_from(SYNTAXES), secrets, st.sampled_from(WRAPPINGS))
def test_a_secret_goes_its_neighbours_stay_and_a_second_pass_changes_nothing(syntax, secret, wrap):
    clean = redact(wrap(f"hostname core-1\n{syntax.format(secret)}\n!\ninterface xe-0/0/3 10.0.0.1/24"))
    assert secret not in clean
    assert all(kept in clean for kept in ("core-1", "xe-0/0/3 10.0.0.1/24"))
    assert redact(clean) == clean


json_values = st.recursive(
    st.none() | st.integers() | st.text() | st.sampled_from(SYNTAXES),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.text() | st.sampled_from(["psk", "name", "email"]), inner)
    ),
    max_leaves=12,
)


@given(json_values)
def test_json_stays_json_of_the_same_type(value):
    assert type(json.loads(redact(json.dumps([value])))[0]) is type(value)


@pytest.mark.parametrize("wrap", WRAPPINGS)
def test_real_configurations(wrap):
    for text, must_hide, must_keep in config_samples():
        clean = redact(wrap(text))
        assert [secret for secret in must_hide if secret in clean] == []
        assert [fact for fact in must_keep if fact not in clean] == []


@pytest.mark.parametrize(
    "text",
    [
        '{"key":"EVT_SW_Lost_Contact","name":"12 Mill Road AP","mac":"f0:9f:11:22:33:44"}',
        "serial 788A20334455",
        "ap-1 at Key West (10.0.0.1, 2001:db8::1) runs 4.0.66.10832 since 2026-12-25 03:10:00",
        "The password is wrong, and the key rotation failed. Check UNIFI_PASSWORD and UNIFI_API_KEY.",
        "set community 64500:100 additive",
        "service password-encryption",
        "key exchange failed",
        "snmp community changed by admin",
        "then community community-name BLACKHOLE",
        "AP 3 Food Court is offline",
        "Name: Lobby AP\nKey: NET-1234\ncommunity: Harbor View",
        "getty@tty1.service failed",
    ],
)
def test_what_an_engineer_needs_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "personal"),
    [
        ("Customer: Sam Example\nSam Example has no wifi", "Sam Example"),
        ('From: "Sam Example" <noc@example.org>', "Sam Example"),
        ("Subscriber - Sam Example", "Sam Example"),
        ("Customer Name: EXAMPLE, SAM", "SAM"),
        ("reach her on 2025550143", "2025550143"),
        ("mail sam@example.org today", "sam@example.org"),
        ("call +44 20 7946 0958 today", "+44 20 7946 0958"),
        ("call (202) 555-0143 today", "(202) 555-0143"),
        ("lives at 221 Example Street, Apt 4", "221 Example Street, Apt 4"),
        ('{"firstName":"Samira","id":4}', "Samira"),
    ],
)
def test_people_get_pseudonyms_that_can_be_undone(text, personal):
    redactor = RunRedactor(b"k" * 32)
    clean = redactor.redact(text)
    assert personal not in clean
    assert redactor.restore(clean) == text


def test_a_detail_that_was_labelled_once_is_found_without_its_label():
    redactor = RunRedactor(b"k" * 32)
    redactor.redact("Address: 1600 Broadway Apt 4\nCustomer: Example")
    assert redactor.redact("at 1600 Broadway Apt 4 lives Example").count("[") == 2
