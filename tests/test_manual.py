"""The manual's links lead somewhere, its commands exist, and its reference is the code's."""

import re
import runpy
import shlex
import tomllib
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from typer.main import get_command

from netops_agent.commands import app as agent
from netops_config.settings import Settings
from netops_eval_runner.cli import app as evaluator
from netops_types import CauseKind
from support.manual import PAGES, commands_on, tokens
from support.shared import ROOT


@cache
def anchors_of(page):
    """As GitHub makes them."""
    found = set()
    for before, heading in pairwise(tokens(page)):
        if before.type == "heading_open":
            text = "".join(part.content for part in heading.children)
            name = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            found.add(
                next(each for each in (name, *(f"{name}-{n}" for n in range(1, 99))) if each not in found)
            )
    return found


def dead_links(page):
    for link in filter(None, (token.attrGet("href") or token.attrGet("src") for token in tokens(page))):
        url = urlsplit(link)
        target = page.parent / unquote(url.path) if url.path else page
        if not url.scheme and not (
            target.exists() and (not url.fragment or url.fragment in anchors_of(target))
        ):
            yield link


def test_every_relative_link_and_anchor_resolves():
    assert [(page.name, link) for page in PAGES for link in dead_links(page)] == []


def test_a_dead_link_is_noticed(home):
    (home / "a.md").write_text(
        "# `[b.c]` d\n[1](#bc-d) [2](#e) [3](a.md#f) ![4](g.svg) [5](a.md)\n```\n# e\n```"
    )
    assert [*dead_links(home / "a.md")] == ["#e", "a.md#f", "g.svg"]


def test_the_readme_leads_to_every_page():
    linked = {token.attrGet("href") for token in tokens(ROOT / "README.md")}
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} - linked == set()


def test_every_command_that_a_page_shows_has_the_flags_that_it_is_given():
    programs = {"netops-agent": get_command(agent), "netops-eval": get_command(evaluator)}
    programs |= {"scripts/run": programs["netops-agent"], "scripts/eval": programs["netops-eval"]}
    checked, unknown = 0, []
    for line in {line for page in PAGES for line in commands_on(page)}:
        if not (found := re.match(rf"(?:\w+=\S+ )*(?:\.venv/bin/)?({'|'.join(programs)}) ([^|]*)", line)):
            continue
        command, words, checked = programs[found[1]], shlex.split(found[2]), checked + 1
        while words and words[0] in getattr(command, "commands", ()):
            command = command.commands[words.pop(0)]
        flags = {"--help", *(flag for each in command.params for flag in (*each.opts, *each.secondary_opts))}
        is_group = hasattr(command, "commands")
        unknown += [(line, word) for word in words if (is_group or word[:2] == "--") and word not in flags]
    assert (checked > 30, unknown) == (True, [])


@pytest.mark.parametrize("name", ["configuration.md", "deploying.md"])
def test_the_examples_of_settings_are_valid(name):
    examples = [token.content for token in tokens(ROOT / "docs" / name) if token.info == "toml"]
    assert examples
    for example in map(tomllib.loads, examples):
        assert Settings(**example).model_fields_set == example.keys()


def test_the_reference_is_what_the_code_gives():
    script = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))
    assert script["PAGE"].read_text() == script["reference"](), "run scripts/write_reference.py"


def test_the_catalogue_is_what_the_checks_give_and_has_every_kind_of_cause():
    script = runpy.run_path(str(ROOT / "scripts" / "write_catalogue.py"))
    text = script["PAGE"].read_text()
    assert text == script["page"](), "run scripts/write_catalogue.py"
    assert [kind for kind in CauseKind if f"`{kind}`" not in text] == [CauseKind.OTHER]
