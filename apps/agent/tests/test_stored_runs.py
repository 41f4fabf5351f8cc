import asyncio
import json

import pytest
from markdown_it import MarkdownIt

from netops_llm.scripted import ScriptedModel
from netops_report.markdown import escaped
from support.agents import GIVE_UP, diagnose_sites, state_dir
from support.sites import HOSTILE, SmallSite, hostile_run


def stored(ticket="APs are down", **options):
    return asyncio.run(diagnose_sites([SmallSite().kill("sw-2").data()], ticket, **options)).run_id


def test_a_run_is_named_by_last_or_a_unique_start(command):
    first, second = stored(), stored()
    for name, expected in (("last", second), (first[:-2], first), (first[-8:-2], first)):
        assert json.loads(command("show", name, "--format", "json")[1])["run_id"] == expected
    for name, said in (("20", "could be"), ("../mask", "no run"), ("", "no run")):
        status, _, errors = command("show", name)
        assert (status, said in errors) == (2, True)


@pytest.mark.parametrize(
    ("old", "new"), [("disconnected", "online"), ("U7PG2", "U6-LR"), ('"E1"', '"E99"'), ("{", "")]
)
def test_verify_fails_once_evidence_is_altered_even_where_nothing_quotes_it(command, old, new):
    file = state_dir() / "runs" / f"{stored()}.json"
    file.write_text(json.dumps(json.loads(file.read_text()), indent=4), encoding="utf-16")
    assert command("verify", "last")[0] == 0
    file.write_text(file.read_text("utf-16").replace(old, new))
    assert command("verify", "last")[0] == 1


def test_a_damaged_run_is_reported_and_hides_no_other(command):
    good, bad = stored(), stored()
    (state_dir() / "runs" / f"{bad}.json").write_text('{"diagnosis": ')
    status, output, errors = command("runs")
    assert (status, good in output, f"{bad}.json is damaged" in errors) == (0, True, True)
    assert [row["run_id"] for row in json.loads(command("runs", "--json")[1])] == [good]


def test_pruning_takes_old_runs_and_their_pseudonyms(command):
    old, new = stored("Customer: Kalo Mirven\nAPs are down"), stored()
    for folder in ("runs", "pseudonyms"):
        (state_dir() / folder / f"{old}.json").rename(state_dir() / folder / "20200101-000000-00000000.json")
    assert command("runs", "--prune", "30")[0] == 2
    assert command("runs", "--prune", "30d")[1] == "Deleted 1 run.\n"
    assert [file.stem for file in state_dir().glob("*/*.json")] == [new]


def test_cost_rolls_up_runs_once_and_counts_the_unpriced_apart(command):
    for name in ("claude-sonnet-5-6", "claude-sonnet-5-6", "unknown"):
        stored(model=ScriptedModel([[GIVE_UP]], name), ask={"incident_class": "slow-wifi"})
    with (state_dir() / "runs.jsonl").open("a") as ledger:
        ledger.write('{"torn\n{"span_kind": "tool_call", "mcp_server": "unifi", "tool_io_bytes": NaN}\n')
    tables = json.loads(command("cost", "--json")[1])
    (row,) = tables["class"]
    assert (row["class"], row["runs"], row["cost_usd"], row["unpriced"], row["p95_usd"]) == (
        "slow-wifi",
        3,
        0.0285,
        1,
        0.0225,
    )
    assert [row["cost_usd"] for row in tables["model"]] == [0.006, 0.0225]
    assert [row["server"] for row in tables["server"]] == ["unifi"]
    assert "0.0285" in command("cost", "--by", "day")[1]
    assert command("cost", "--ledger", "missing.jsonl")[0] == 2


def test_text_stays_text_in_markdown(command):
    asyncio.run(hostile_run())
    markdown = command("show", "last", "--format", "markdown")[1]
    tokens = [
        child
        for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
        for child in token.children or [token]
    ]
    assert not {token.type for token in tokens} & {
        "link_open",
        "image",
        "html_inline",
        "html_block",
        "em_open",
    }
    assert [token.type for token in tokens].count("table_open") == 1  # the timeline
    assert HOSTILE.partition(" ")[0] in "".join(token.content for token in tokens)
    assert not [
        token for token in tokens if token.type == "text" and ("@" in token.content or "://" in token.content)
    ]


def test_runbooks_are_searched_and_shown(command):
    best = json.loads(command("kb", "search", "paid the invoice but still suspended", "--json")[1])[0]
    assert (best.keys(), best["path"]) == ({"path", "title", "score"}, "billing-disconnect.md")
    assert best["title"] in command("kb", "show", best["path"])[1]
    assert command("kb", "show", "../__init__.py")[0] == 2


@pytest.mark.parametrize("damage", ["5", '{"[person-00000000]": 5}'])
def test_damaged_pseudonyms_do_not_hide_their_run(command, damage):
    (state_dir() / "pseudonyms" / f"{stored('Customer: Kalo Mirven')}.json").write_text(damage)
    assert command("show", "last")[0] == 0


def test_a_report_shows_no_claim_as_verified_whose_evidence_was_altered(command):
    file = state_dir() / "runs" / f"{stored()}.json"
    assert "- Verified" in command("show", "last", "--format", "markdown")[1]
    file.write_text(file.read_text().replace("items", "item"))
    for form in ("text", "markdown", "html"):
        page = command("show", "last", "--format", form)[1]
        assert all(said in page for said in ("UNVERIFIED", "low confidence", "has changed since"))
    assert not any(claim["verified"] for claim in json.loads(command("show", "last", "--json")[1])["claims"])


def test_a_runbook_is_shown_without_the_configured_secrets(command, home):
    (home / "login.md").write_text("# Log in\n\nType c4nary-of-unifi there.")
    env = {"NETOPS_RAG_ROOT": str(home), "UNIFI_PASSWORD": "c4nary-of-unifi"}
    assert "Type [masked-" in command("kb", "show", "login.md", env=env)[1]


@pytest.mark.parametrize("text", ["404) not found", "7.", "1. then", "1.5 dB"])
def test_a_leading_number_makes_no_list(text):
    assert MarkdownIt().render(escaped(text)) == f"<p>{text}</p>\n"


def test_a_copied_and_edited_run_neither_hides_its_original_nor_drives_the_terminal(command):
    file = state_dir() / "runs" / f"{stored()}.json"
    file.with_stem(f"{file.stem} copy").write_text(file.read_text().replace(file.stem, "\\u001b[2J"))
    assert command("verify", file.stem)[0] == 0
    assert "\\x1b[2J" in command("runs")[1]
