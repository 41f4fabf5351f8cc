"""Seeded property tests of the parsers that we wrote, and what benchmarks/fuzz.py has found in them."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netops_config.load import load_settings
from netops_context.ticket import parse_ticket
from netops_fleet.linux import braces
from netops_inventory.reading import read_inventory
from netops_rag.runbook import parse_runbook
from netops_routing.addresses import parse_address
from netops_routing.index import PrefixIndex
from netops_routing.outline import Outline
from netops_security.redactor import RunRedactor
from netops_types import UsageError
from support.invariants import INVENTORY, IOS, NOW, TARGETS


def pieces(text):
    return re.findall(r"\w+|\W", text)


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_keeps_its_rules_when_a_good_text_is_edited(name, home):
    check, seeds = TARGETS[name]
    spare = sorted({piece for seed in seeds for piece in (*pieces(seed), *seed.splitlines(True))})
    edit = st.tuples(st.integers(0, 500), st.integers(0, 3), st.sampled_from(spare) | st.text(max_size=3))

    @settings(max_examples=40)
    @given(st.sampled_from(seeds), st.lists(edit, max_size=6))
    def holds(seed, edits):
        parts = pieces(seed)
        for at, count, new in edits:
            at %= len(parts) + 1
            parts[at : at + count] = [new]
        check("".join(parts).replace("\r", "\n"), home)

    holds()


def test_a_tilde_that_names_no_user_stays_as_it_is(home):
    (home / "config.toml").write_text('[runbooks]\nroot = "~runbooks"')
    assert load_settings(home / "config.toml").runbooks.root == Path("~runbooks")
    (home / "inventory.toml").write_text(INVENTORY.replace("~/.ssh/id", "~.ssh/id"))
    assert read_inventory(home / "inventory.toml").devices[0].key_file == home / "~.ssh/id"


def test_a_number_too_long_for_python_is_refused_by_name(home):
    (home / "config.toml").write_text(f"a = {'9' * 5000}")
    with pytest.raises(UsageError, match="too many digits"):
        load_settings(home / "config.toml")


def test_an_indented_signature_is_no_part_of_the_complaint():
    assert parse_ticket("  ap-gym-2 has been dead all day\n  Regards,\n  sw-9's keeper", NOW).devices == (
        "ap-gym-2",
    )


@pytest.mark.parametrize("text", ["# \x1f\n", "# \t\n", '---\ntitle: " "\n---\n'])
def test_a_blank_title_gives_way_to_the_file_name(text):
    assert parse_runbook("dead-ap.md", text).title == "dead ap"


@pytest.mark.parametrize("blank", ['site " "', 'site: " "', '{"site": " "}'])
def test_a_blank_in_quotes_names_no_site(blank):
    assert parse_ticket(f"APs are down, {blank}", NOW).site is None
    assert parse_ticket(f'{blank}, I mean site "Oak Court"', NOW).site == "Oak Court"


def test_an_accent_apart_from_its_letter_cuts_no_name():
    name = "Zoe\u0308 Mu\u0308ller"
    assert parse_ticket(f"site Ko\u0308ln is down for {name}", NOW).site == "K\u00f6ln"
    assert re.fullmatch(r"Customer: \[person-\w+\]", RunRedactor(b"k").redact(f"Customer: {name}"))


def test_a_port_that_is_commented_out_hides_nothing_after_it():
    outline = Outline("a.cfg", IOS.replace("interface Gig", "!interface Gig"))
    outline.skim()
    assert outline.speakers[""].asn == 1


def test_a_port_goes_on_after_a_gap():
    gap = "!\n\n ip address 10.0.7.1 255.255.255.252 secondary\nrouter bgp"
    (index := PrefixIndex()).add(*Outline("a.cfg", IOS.replace("!\nrouter bgp", gap)).skim())
    assert parse_address("10.0.7.1") in index.owners


def test_trailing_spaces_make_no_runbook_public():
    assert not parse_runbook("a.md", "# T\n**Visibility**    \n: internal\n").is_public


def test_a_telegram_token_is_masked_without_its_scheme():
    assert "12:ab" not in RunRedactor(b"k").redact("api.telegram.org/bot12:ab/sendMessage")


def test_endless_braces_are_refused():
    with pytest.raises(ValueError, match="too deeply"):
        braces.parse("{" * 5000)
