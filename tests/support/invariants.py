"""What must hold for any text that our parsers are given. benchmarks/fuzz.py and the property tests share it.

Each check takes the text and a scratch folder.
"""

import codecs
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

import tomli_w

from netops_config.load import load_settings
from netops_config.servers import plan_fleet
from netops_context.question import read_as_a_question, read_question
from netops_context.ticket import parse_ticket
from netops_context.trim import trim
from netops_fleet.linux import braces
from netops_fleet.oxidized import differences
from netops_fleet.syslog import lines as syslog
from netops_fleet.syslog.messages import event_of
from netops_formats import snmp_wire
from netops_inventory.files import read_ansible, read_csv
from netops_inventory.reading import read_inventory
from netops_rag.runbook import parse_runbook
from netops_routing.changes import read_changes
from netops_routing.external import read_external
from netops_routing.index import PrefixIndex
from netops_routing.model import dialects
from netops_routing.outline import Outline, prefixes_of
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from netops_security import people, redactor
from netops_security.cues import Rule
from netops_types import UsageError
from support import device_replies
from support.routers import bgp, write_network

NOW = datetime(2026, 3, 10, 4, 0, tzinfo=UTC)


def _padded(text):
    return text.replace("\n", "  \n")


def _outlined(text):
    outline = Outline("a.cfg", text)
    outline.dialect = dialects.IOS if isinstance(outline.dialect, str) else outline.dialect
    (index := PrefixIndex()).add(*outline.skim())
    return outline, index


def check_router(text, folder):
    outline, index = _outlined(text)
    whole = outline.router
    assert outline.text.count("\n") == text.count("\n"), "a line changed its number"
    assert all(0 < each.source.line <= text.count("\n") + 1 for each in whole.rejected + whole.unmodelled)

    # Loading skims. What it misses, no question would ever look for.
    assert index.owners.keys() >= {address.ip for port in whole.ports.values() for address in port.addresses}
    assert outline.stated_name == whole.settings.value("hostname", "")
    assert outline.speakers.keys() == {name for name, vrf in whole.vrfs.items() if vrf.bgp}
    assert index.origins.keys() >= whole.main.statics.keys()

    if "banner" not in text:  # whose delimiter may be any character
        padded = _outlined(_padded(text))[0].router
        assert (prefixes_of(padded.main), padded.rejected) == (prefixes_of(whole.main), whole.rejected)

    if not (folder / "b.cfg").exists():
        write_network(
            folder,
            "a-b",
            b=bgp(2, "redistribute connected", n1_1=1)
            + "router ospf 1; network 0.0.0.0 255.255.255.255 area 0",
        )
    (folder / "a.cfg").write_text(text)
    with suppress(UsageError):
        snapshot = load_snapshot(folder)
        for source in snapshot.names:
            for destination in ("9.9.9.1", "9.9.9.2"):
                assert all(path[0] == source for path in trace(snapshot, source, destination).paths)


def _outcome(read, file, data):
    file.write_bytes(data)
    try:
        return read(file)
    except UsageError as error:
        assert str(file) in str(error), "the message does not name the file"
        return str(error)


def check_settings(text, folder):
    file = folder / "config.toml"
    for read in (read_inventory, load_settings):
        found = _outcome(read, file, text.encode())
        if "\0" not in text and not text.startswith("\ufeff"):
            as_notepad_saves_it = codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le")
            assert _outcome(read, file, as_notepad_saves_it) == found
    if not isinstance(found, str):
        written = tomli_w.dumps(found.model_dump(mode="json", exclude_unset=True, exclude_none=True))
        assert _outcome(load_settings, file, written.encode()) == found, "it does not read back"
        with suppress(UsageError):
            plan_fleet(found)


def check_ticket(text, _):
    if not text.strip():
        return
    ticket = parse_ticket(text, NOW)
    assert ticket.window.since < ticket.window.until == NOW
    assert ticket.window.since.astimezone(UTC), "its start cannot be written in UTC"
    assert ticket.site != ""
    said = re.sub(r"\W", "", unicodedata.normalize("NFC", text))
    for found in (ticket.site or "", *ticket.devices, *ticket.subscribers):
        assert all(word in said for word in re.findall(r"\w+", found)), f"{found} is invented"
    spaced = parse_ticket(" \n" + _padded(text).replace(" ", "  ") + " \n", NOW)
    assert _as_read(spaced) == _as_read(ticket), "spaces changed it"


def _as_read(ticket):
    return [
        replace(each, text="", complaint="", shorter_readings=())
        for each in (ticket, *ticket.shorter_readings)
    ]


def check_front_matter(text, _):
    runbook = parse_runbook("a-runbook.md", text)
    assert runbook.title.strip() and runbook.sections
    assert all(isinstance(each, str) for field in runbook.fields.items() for each in field)
    assert parse_runbook("a-runbook.md", _padded(text)).is_public == runbook.is_public
    # However broken the rest is, a private runbook stays private.
    for private in (f"---\nvisibility: internal\n{text}", f"---\n{text[:3000]}\nvisibility: internal\n---\n"):
        assert not parse_runbook("a-runbook.md", private).is_public


def check_redaction(text, _):
    for first_pass in (redactor.FIRST_PASS, people.FIRST_PASS):
        worth = first_pass(text)
        for rule in (finder for finder in first_pass.finders if isinstance(finder, Rule)):
            found = rule.matches(text, worth[rule]) if rule in worth else ()
            everywhere = rule.pattern.finditer(text)
            assert [each.span() for each in found] == [each.span() for each in everywhere], rule.pattern

    def redact(value):
        return redactor.RunRedactor(b"k" * 32, ["Zq7configured"]).redact(value)

    middle = len(text) // 2
    assert "Zq7configured" not in redact(f"{text[:middle]} Zq7configured {text[middle:]}")
    assert "Zq7planted" not in redact(f"{text}\n\npassword: Zq7planted\n"), "what went before hid a secret"
    clean = redact(json.dumps({"output": text, "psk": "Zq7field", "port": "xe-0/0/3"}))
    assert json.loads(clean).keys() == {"output", "psk", "port"} and "Zq7field" not in clean
    assert len(trim(redact(text), 400, tool="any").encode()) <= 1000


class Target(NamedTuple):
    check: Callable
    seeds: list[str]


def check_question(text, _):
    with suppress(UsageError):
        ticket = parse_ticket(text, NOW)
        if said := read_question(ticket) or read_as_a_question(ticket):
            since, until = said.respelt().period(NOW) or (NOW, NOW)
            assert since.tzinfo and until.tzinfo


def check_devices(text, folder):
    """A list of devices is read, or refused by its name."""
    for name, read in (("devices.csv", read_csv), ("hosts", read_ansible), ("hosts.yml", read_ansible)):
        (folder / name).write_bytes(text.encode(errors="replace"))
        try:
            assert all(isinstance(entry, dict) for entry in read(folder / name))
        except UsageError as error:
            assert name in str(error)


def check_syslog(text, _):
    """A damaged line costs only itself."""
    data = text.encode(errors="replace") + b"\n2026-03-10T03:00:00Z r1 bgpd: the last line\n"
    *_, last = lines = list(syslog.parse(data, UTC, NOW.timestamp()))
    assert all(event.device for event in map(event_of, lines) if event)
    assert (last.sender, last.text) == ("r1", "bgpd: the last line")


def check_route_files(text, folder):
    """A file for `--change` or `--external` is read, or refused by its name."""
    (file := folder / "given.txt").write_bytes(text.encode(errors="replace"))
    for read in (read_changes, lambda file: read_external(str(file))):
        try:
            read(file)
        except UsageError as error:
            assert file.name in str(error)


def check_differences(text, _):
    """Of its two halves. No line is lost or made up."""
    before, _, after = (half.splitlines() for half in text.partition("==\n"))
    edits, lines = differences.edits(before, after), Counter(line.strip() for line in before)
    for edit in edits:
        lines[edit.line] += 1 if edit.action == "added" else -1
    assert lines == Counter(line.strip() for line in after)
    assert differences.summary(edits, 3)


def check_braces(text, _):
    """It makes no word up, and a comment at the start changes nothing."""
    try:
        read = braces.parse(text)
    except ValueError:
        assert text.count("{") >= 100
        return
    assert all(word in text for each, *_ in read.walk() for word in each.words)
    assert braces.parse(f"# a comment {{\n{text}") == read


def check_snmp(text, _):
    """What is accepted is accepted again, as the same."""
    digits = "".join(re.findall("[0-9a-f]", text))
    try:
        message = snmp_wire.decode(bytes.fromhex(digits[: len(digits) // 2 * 2]))
    except ValueError:
        return
    assert snmp_wire.decode(snmp_wire.encode(message)) == message


IOS = """version 15.2
hostname a
!
banner motd ^C
keep out
^C
!
interface Loopback0
 ip address 9.9.9.1 255.255.255.255
!
interface GigabitEthernet0/1
 description to b
 ip address 10.0.1.1 255.255.255.252
 no shutdown
!
router bgp 1
 bgp router-id 9.9.9.1
 neighbor 10.0.1.2 remote-as 2
 neighbor 10.0.1.2 route-map M in
 network 9.9.9.1 mask 255.255.255.255
 aggregate-address 9.9.0.0 255.255.0.0 summary-only
 maximum-paths 4
!
ip prefix-list P seq 5 permit 9.9.9.0/24 le 32
!
route-map M permit 10
 match ip address prefix-list P
 set local-preference 200
!
ip route 9.9.8.0 255.255.255.0 10.0.1.2 5
end
"""
FRR = """frr version 8.4
frr defaults datacenter
hostname a
interface eth1
 ip address 10.0.1.1/30
 ipv6 address 2001:db8::1/64
 ip ospf cost 10
exit
router ospf
 network 10.0.1.0/30 area 0
 redistribute static metric 5 route-map M
 default-information originate always
router bgp 1
 no bgp ebgp-requires-policy
 neighbor G peer-group
 neighbor G remote-as external
 neighbor 10.0.1.2 peer-group G
 address-family ipv4 unicast
  redistribute connected
  neighbor G route-map M in
 exit-address-family
bgp community-list standard C permit 1:2
bgp as-path access-list A permit ^2_(3|4)+$
route-map M permit 10
 match as-path A
 set as-path prepend 1 1
 set community 1:2 additive
ip route 9.9.9.1/32 blackhole
vrf red
 ip route 0.0.0.0/0 eth1
exit-vrf
a(config)# no ip route 9.9.9.1/32 blackhole
 --More-- default interface eth2
"""
CONFIGURATION = """[llm]
backend = "openai"
base_url = "http://127.0.0.1:8080/v1"
headers = {Authorization = "Bearer ${KEY}"}
[budget]
max_cost_usd = 0.5
[runbooks]
root = "~/runbooks"
[mcp]
enable = ["unifi"]
[[mcp.server]]
id = "own"
command = "own-mcp"
args = ["--port", 1]
env = {A = true}
[observability]
incident_class = "slow-wifi"
[[service.notify]]
url = "http://127.0.0.1:9/hook"
"""
INVENTORY = """known_hosts = "~/.ssh/known_hosts"
[[device]]
name = "gw-1"
platform = "frr"
host = "192.0.2.1"
port = 22
username = "noc"
key_file = "~/.ssh/id"
timezone = "Europe/Berlin"
"""
TICKET = """Site: Maple Court
Customer: Sam Example, account no: ab.1042
ap-gym-2 (f0:9f:c2:11:22:33, 10.0.0.7) is offline since 03:10 utc, but sw-core is fine.
Kind regards,
the front desk
"""
RUNBOOK = """---
title: Dead access point
tags: [unifi, poe]
visibility: public
---
# An AP is dead

- **Severity**: high

## Check

```
# not a heading
show poe
```
"""
TARGETS = {
    "router": Target(check_router, [IOS, FRR]),
    "settings": Target(check_settings, [CONFIGURATION, INVENTORY, '[mcp]\nenable = ["unifi"]\n']),
    "ticket": Target(
        check_ticket,
        [
            TICKET,
            'Which APs are down at site "Oak Court" (not sw-2)? It began 2026-03-09T22:00:00+01:00.',
            "alerting devices: gw-1, sw-2\nwhole site Elm Wharf slow for about 2.5 hours; login jsmith fails",
            "Ann O'Lee's wifi pasword changed yesterday at 9 pm, 3 days ago 2001:db8::1\n-- \nthanks, Bob",
        ],
    ),
    "question": Target(
        check_question,
        [
            "who had 100.64.0.52 two days ago at 03:10 CET?",
            "top 5 APs with more than 80 % airtime in the last 3 weeks, not at Oak Court",
            "Was passiert, wenn ich sw-2 port 3 in 10 Minuten abschalte? any links at 100M since yesterday",
        ],
    ),
    "devices": Target(
        check_devices,
        [
            'name;host;platform;site\nr1;192.0.2.1;Cisco IOS-XE;"Oak; Court"\n',
            "[core]\nr[1:3] ansible_host=192.0.2.1\n[core:vars]\nansible_network_os=ios\n[all:children]\ncore\n",
            "all:\n  vars: {ansible_network_os: eos}\n  children:\n    core:\n      hosts:\n        r1: {ansible_host: 192.0.2.1}\n",
        ],
    ),
    "syslog": Target(
        check_syslog,
        [
            "Mar  9 23:59:60 r1 bgpd[7]: message repeated 3 times: [ down]\n<27>1 2026-03-10T03:00:00.5+01:00 r2 app 1 - - up\n",
            "2026-03-10 03:00:00 10.0.0.1 7: r1: %LINK-3-UPDOWN: Interface Gi0/1, changed state to down\n"
            "Mar 10 2026 03:00:00 r3 system,info,account user admin logged in\n",
        ],
    ),
    "cli": Target(device_replies.check_cli, device_replies.CLI_SEEDS),
    "linux": Target(device_replies.check_linux, device_replies.LINUX_SEEDS),
    "differences": Target(check_differences, [f"{IOS}==\n{IOS.replace('maximum-paths 4', 'shutdown')}"]),
    "route-files": Target(
        check_route_files,
        [
            "# from the upstreams\n0.0.0.0/0\n2001:db8::/32 10.0.1.2 64500 1.10\n",
            '[{"prefix": "9.9.9.0/24", "router": "a", "as_path": [1], "communities": ["1:2", 7], "med": 5}]',
            '{"Announcements": [{"network": "9.9.9.0/24", "srcIp": "10.0.1.2", "asPath": [[1], 2]}]}',
            '[{"device": "a", "add_lines": ["router bgp 1", "no neighbor 10.0.1.2"], "description": "x"}]',
        ],
    ),
    "braces": Target(
        check_braces,
        [
            'subnet 10.0.0.0 netmask 255.0.0.0 { # a\n  range 10.0.0.5 10.0.0.9; /* b */\n}\nzone "a" { file "b;"; };\n'
        ],
    ),
    "snmp": Target(
        check_snmp,
        [
            "30 24 02 01 01 04 02 61 62 a2 1b 02 01 07 02 01 00 02 01 00 30 10 30 0e 06 08 2b 06 01 02 01 01 05 00 04 02 72 31"
        ],
    ),
    "front-matter": Target(
        check_front_matter,
        [
            RUNBOOK,
            "# Title\n\n**Category**: wifi | **Visibility**: public\n\n## Visibility\n\npublic\n",
            '---\na: &x [1, {b: "c\\u0041"}]\nd: *x\n? e\n: |\n  f\ng: !!str h\n...\ntext\n',
        ],
    ),
    "redaction": Target(
        check_redaction,
        [
            TICKET + "Mr. Lee, tel: 020 7946 0958, +44 20 7946 0958, 1 (202) 555-0143, 07123456789\n",
            'From: "Ann Lee" <ann@example.org>\n- **Billing address**: 221 Example Street, Hauptstra\u00dfe 1',
            "enable secret 5 $1$abcd$efghijkl\nsnmp-server community c0mm RO\nrocommunity abc\n key 7 0123abc\n",
            "snmp {\n    community c0mm {\n        authorization read-only;\n    }\n}\nSNMP community x1\n",
            '/snmp community\nadd name="a b" \\\n  password=abc123\nstandby 1 authentication text abc\n',
            "kind: Secret\ndata:\n  a: |\n    b\nenv:\n- name: DB_PASSWORD\n  value: abc\n<psk>abc</psk>\n",
            'failed: {"name":"12 Mill Road","email":"a@example.org","body":"{\\"token\\":[\\"abc\\"]}"}',
            "the wifi key is Abc12345, creds: admin/abc123, curl -u a:b https://u:p@host/?token=a&b Bearer abcdefgh1234",
            "r0kh=02:00:00:00:00:01 nas1 abcdefgh\nbob | Cleartext-Password | := | abc\nmysql -pabc ghp_abcdefghijkl",
        ],
    ),
}
