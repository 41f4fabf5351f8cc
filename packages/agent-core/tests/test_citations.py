import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from netops_agent_core.drafts import check_draft
from netops_agent_core.quotes import quote_problem
from netops_types import Evidence
from netops_types.diagnosis import Draft
from support.agents import submit

OUTPUT = (
    '{"name":"sw-21","state":"disconnected","ip":"10.0.0.10","mac":"f0:9f:11:22:33:44",'
    '"speed":1000,"serial":"F09F1122","port":"xe-0/0/3","peer":"Caf\\u00e9 AP"}'
)
QUOTE = '"name":"sw-21","state":"disconnected"'


def check(text, quote=QUOTE, *, cited="E1", output=OUTPUT, question="", entities=("sw-21",), **fields):
    evidence = [
        Evidence(id=id, tool_call_id=id, tool="t", arguments={}, output=said, is_error=False)
        for id, said in (("E1", output), ("E2", '{"name":"Lobby AP","ip":"10.9.9.9"}'))
    ]
    draft = Draft(**submit((text, cited, quote), entities=entities, **fields)[1])
    return check_draft(draft, evidence, question)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("sw-21 is disconnected.", '"name": "sw-21",\n "state": "disconnected"'),
        ("F0-9F-11-22-33-44 (10.0.0.10, F09F1122) is gone from xe-0/0/3.", QUOTE),
        ("sw-21 is down, and its peer is Caf\u00e9 AP (E1).", '"peer":"Caf\u00e9 AP"'),
    ],
)
def test_an_honest_claim_is_verified(text, quote):
    checked = check(text, quote)
    assert (checked.problems, checked.draft.confidence, checked.draft.claims[0].verified) == (
        [],
        "high",
        True,
    )


@pytest.mark.parametrize(
    ("text", "quote", "problem"),
    [
        ("sw-21 is online.", '"name":"sw-21","state":"online"', "does not stand"),
        ("sw-21 is down.", "sw", "too short"),
        ("sw-21 is down.", '","state":"', "too short"),
        ("sw-21 is down.", "        ", "too short"),
        ("sw-21 is connected.", "connected", "cuts a word"),
        ("sw-21 runs at 100.", '"speed":100', "cuts a word"),
        ("10.0.0.1 is down.", QUOTE, "10.0.0.1 is in neither"),
        ("10.9.9.9 is down.", QUOTE, "10.9.9.9 is in neither"),
        ("f0:9f:11:22:33:45 is down.", QUOTE, "33:45 is in neither"),
        ("2001:db8::1 is down.", QUOTE, "2001:db8::1 is in neither"),
        ("sw-2 is down.", QUOTE, "sw-2 is in neither"),
        ("xe-0/0/4 is down.", QUOTE, "xe-0/0/4 is in neither"),
        ("Switch 9 is down.", QUOTE, "Switch 9 is in neither"),
        ("Kitchen AP is down.", QUOTE, "Kitchen AP is in neither"),
        ("radius.example.net is down.", QUOTE, "example.net is in neither"),
        ("sw-21 is down.", '"serial"', "only a field's name"),
        ("Lobby AP is down.", QUOTE, "Lobby AP is in neither"),
    ],
)
def test_a_false_claim_is_caught(text, quote, problem):
    checked = check(text, quote)
    assert problem in checked.problems[0]
    assert (checked.draft.confidence, checked.draft.claims[0].verified) == ("low", False)


def test_an_empty_list_can_be_quoted_whole():
    assert quote_problem('"total":0,"items":[]', '{"total":0,"items":[]}', "There is none.") is None


@pytest.mark.parametrize(
    "text",
    [
        "The AP on port-2 has run v6.5 since 25-Dec-2026.",
        "Since 03:10, for 2h, its 2.4GHz and 802.11ax WPA2 clients have had 0Mbps.",
        "ap-7 hangs from sw-21.",
    ],
)
def test_what_the_record_does_not_show_is_no_invented_name_and_gets_no_tick(text):
    checked = check(text, question="ap-7 is down")
    assert not checked.draft.claims[0].verified
    assert "in neither" not in " ".join(checked.problems)


def test_the_evidence_must_exist():
    assert "no evidence E9" in check("It is down.", cited="E9").problems[0]


def test_the_cause_and_the_summary_are_held_to_the_evidence_too():
    assert "sw-5 is blamed" in check("sw-21 is down.", entities=["sw-5"]).problems[0]
    assert check("sw-21 is down.", entities=["Caf\u00e9 AP"]).draft.confidence == "low"
    assert check("sw-21 is down.", summary="sw-21 is online.").draft.confidence == "medium"
    assert "10.7.7.7" in check("sw-21 is down.", summary="10.7.7.7 is down.").problems[0]


def test_a_model_cannot_mark_its_own_claim():
    claims = [
        {
            "text": "It is down.",
            "verified": True,
            "citations": [{"evidence": "E1", "quote": "made up words", "verified": True}],
        }
    ]
    (claim,) = check("", claims=claims).draft.claims
    assert (claim.verified, claim.citations[0].verified) == (False, False)


records = st.dictionaries(
    st.from_regex(r"x[a-z]{6,9}", fullmatch=True), st.text(max_size=20) | st.integers(), min_size=1
)


@given(records, st.booleans(), st.sampled_from([None, 1]))
def test_a_true_quote_holds_however_the_json_was_written(record, ascii_only, indent):
    record["state"] = "down"
    quote = json.dumps(record, ensure_ascii=not ascii_only, separators=(",", ":"))
    checked = check(
        "Its state is down.", quote, output=json.dumps(record, ensure_ascii=ascii_only, indent=indent)
    )
    assert checked.draft.claims[0].verified


@given(st.integers(0, len(QUOTE) - 1), st.sampled_from("qxz0379"))
def test_one_changed_character_breaks_a_quote(at, character):
    assert not check("sw-21 is down.", QUOTE[:at] + character + QUOTE[at + 1 :]).draft.claims[0].verified


@given(st.ip_addresses(), st.ip_addresses())
def test_an_address_is_verified_only_by_itself(shown, claimed):
    assume(shown != claimed and str(claimed) != "::")
    output = json.dumps({"name": "sw-21", "state": "disconnected", "ip": str(shown)})
    assert check(f"{shown} is down.", output=output).problems == []
    assert check(f"{claimed} is down.", output=output).problems != []
