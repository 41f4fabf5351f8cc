"""Sentences about hosts, servers and probes. They and their labels are model-written."""

import re

import pytest

from netops_agent_core.blame import is_a_fault
from netops_agent_core.citations import CitationCheck
from netops_agent_core.drafts import check_draft
from netops_security.redactor import RunRedactor
from netops_text.plain import compact_json
from netops_types import Citation, Claim, Evidence
from netops_types.diagnosis import Draft
from support.shared import ROOT

TCP = {
    "device": "pc1",
    "target": "web.corp.test",
    "port": 80,
    "connected": 0,
    "attempts": 20,
    "error": "timeout",
}
NAME = {"device": "pc1", "name": "web.corp.test", "result": "no_such_name", "resolver": "10.9.0.53"}
ANSWER = {
    "device": "pc1",
    "name": "web.corp.test",
    "result": "answer",
    "addresses": ["10.2.0.80"],
    "ms": 2100,
}
HTTP = {"device": "pc1", "target": "web.corp.test", "port": 80, "status": 503, "first_byte_ms": 2400}
STALLED = {"device": "pc1", "target": "web.corp.test", "port": 80, "failed_at": "connect", "error": "refused"}
SOCKET = {"device": "web1", "protocol": "tcp", "port": 8080, "address": "0.0.0.0", "program": "nginx"}
RECORD = {"device": "dns1", "name": "web.corp.test", "type": "A", "value": "10.2.0.99", "program": "dnsmasq"}
DISK = {"device": "web1", "kind": "disk", "name": "/var", "value": 100, "unit": "%", "state": "critical"}
TABLE = {"device": "r1", "kind": "table", "name": "conntrack", "value": 256, "limit": 256}
SETTING = {"device": "r1", "name": "net.ipv4.ip_forward", "value": "0"}
OF_WEB1 = {"devices": ["web1"]}

# The tool, its arguments, its one row, the sentences that the row bears out, and those that it does not.
CASES = [
    (
        "connect",
        {},
        TCP,
        [
            "pc1 got 0 answers to 20 connections.",
            "pc1 got no answer to 20 connections to web.corp.test on port 80.",
            "pc1 cannot connect to web.corp.test on port 80.",
        ],
        ["pc1 got 20 answers to 20 connections.", "pc1 connected to web.corp.test.", "pc1 is down."],
    ),
    (
        "resolve",
        {},
        NAME,
        [
            "pc1 got no_such_name for web.corp.test from 10.9.0.53.",
            "10.9.0.53 answers NXDOMAIN for web.corp.test.",
        ],
        ["pc1 got an answer for web.corp.test.", "pc1 got no_such_name for db.corp.test."],
    ),
    (
        "resolve",
        {},
        NAME | {"device": "dns1"},
        ["dns1 answers no_such_name for web.corp.test."],
        ["dns1 answers server_failure for web.corp.test.", "dns2 answers no_such_name for web.corp.test."],
    ),
    (
        "resolve",
        {},
        ANSWER,
        ["pc1 resolves web.corp.test to 10.2.0.80.", "pc1 resolved web.corp.test in 2100 ms."],
        ["pc1 resolves web.corp.test to 10.2.0.81.", "pc1 got no_such_name for web.corp.test."],
    ),
    (
        "fetch",
        {},
        HTTP,
        [
            "pc1 got status 503 from web.corp.test.",
            "pc1 got HTTP 503 from http://web.corp.test/.",
            "pc1 got the first byte from web.corp.test in 2.4 s.",
        ],
        ["pc1 got status 200 from web.corp.test.", "pc1 got status 503 from http://db.corp.test/."],
    ),
    ("fetch", {}, STALLED, ["The connection from pc1 to web.corp.test was refused."], ["pc1 is down."]),
    (
        "list_sockets",
        OF_WEB1,
        SOCKET,
        ["web1 listens on port 8080.", "nginx listens on TCP port 8080 of web1."],
        ["web1 listens on port 80.", "web1 does not listen on port 8080."],
    ),
    (
        "list_name_records",
        {},
        RECORD,
        ["dns1 gives 10.2.0.99 for web.corp.test.", "dns1 has an A record of 10.2.0.99 for web.corp.test."],
        ["dns1 gives 10.2.0.80 for web.corp.test."],
    ),
    ("list_sensors", {}, DISK, ["The disk of web1 is at 100 %."], ["The disk of web1 is at 10 %."]),
    ("list_sensors", {}, TABLE, ["The conntrack table of r1 holds 256, with a limit of 256."], []),
    (
        "list_kernel_settings",
        {},
        SETTING,
        ["r1 has net.ipv4.ip_forward set to 0."],
        ["r1 has net.ipv4.ip_forward set to 1."],
    ),
]


def checked(text, tool, arguments, rows, quote, **head):
    output = compact_json({"total": len(rows), **head, "items": rows})
    evidence = Evidence(
        id="E1", tool_call_id="1", tool=f"linux__{tool}", arguments=arguments, output=output, is_error=False
    )
    claim = Claim(text=text, citations=[Citation(evidence="E1", quote=quote)])
    return CitationCheck([evidence], "").check(claim)


@pytest.mark.parametrize(
    ("text", "is_true", "tool", "arguments", "row"),
    [(text, text in true, *call) for *call, true, false in CASES for text in true + false],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_only_what_the_row_says_is_ticked(text, is_true, tool, arguments, row):
    claim = checked(text, tool, arguments, [row], compact_json(row)[1:-1]).claim
    assert claim.verified == is_true, claim.problems


@pytest.mark.parametrize(
    ("text", "arguments", "head", "is_true"),
    [
        ("web1 does not listen on port 80.", OF_WEB1, {}, True),
        ("web1 does not listen on port 80.", {}, {}, True),
        ("web1 has no socket on port 80.", OF_WEB1, {}, True),
        ("web1 does not listen on port 8080.", OF_WEB1, {}, False),
        ("web1 does not listen on port 80.", OF_WEB1, {"omitted": 1}, False),
        ("web2 does not listen on port 80.", OF_WEB1, {}, False),
        ("web2 does not listen on port 80.", {}, {}, False),
        ("web1 does not answer on port 80.", OF_WEB1, {}, False),
    ],
)
def test_a_whole_list_shows_that_a_port_is_not_in_it(text, arguments, head, is_true):
    claim = checked(text, "list_sockets", arguments, [SOCKET], '"total":1', **head).claim
    assert claim.verified == is_true, claim.problems


@pytest.mark.parametrize(
    ("text", "row", "is_fault"),
    [
        ("pc1 got 0 answers to 20 connections.", TCP, True),
        ("pc1 got no_such_name for web.corp.test.", NAME, True),
        ("r1 has a limit of 300 Mbit/s.", {"device": "r1", "limit_down_mbps": 300}, False),
    ],
)
def test_a_failed_probe_shows_a_fault_and_a_download_rate_does_not(text, row, is_fault):
    stated = checked(text, "tool", {}, [row], compact_json(row)[1:-1]).stated
    assert stated and any(map(is_a_fault, stated)) == is_fault


def test_the_redactor_leaves_host_names_and_these_rows_whole():
    redactor = RunRedactor(b"k" * 32, [], None)
    for host in ("http://web.corp.test", "https://Web-01.Corp.Test:8443/", "db2.eu-west1.corp.test", "pc1"):
        assert host in redactor.redact_ticket(f"pc1 can't open {host} since the morning")
    for _, _, row, _, _ in CASES:
        assert redactor.redact(compact_json({"items": [row]})) == compact_json({"items": [row]})


def test_the_prompts_example_of_a_way_back_passes_the_check():
    example = (ROOT / "prompts" / "examples.v3.md").read_text().split("## The way back")[1].split("##")[0]
    evidence = [
        Evidence(id=id, tool_call_id=id, tool="lab__tool", arguments={}, output=output, is_error=False)
        for id, output in re.findall(r"^    (E\d) (.*)", example, re.MULTILINE)
    ]
    draft = Draft.model_validate_json(example[example.index('{"status"') :])
    answer = check_draft(draft, evidence, example.splitlines()[2]).draft
    assert [claim.problems for claim in answer.claims] == [[], []]
    assert (answer.status, answer.confidence) == ("diagnosed", draft.confidence)
