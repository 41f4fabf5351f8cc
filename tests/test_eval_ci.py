"""The workflows' decisions, with real git and a stand-in for gh."""

import json
import os
import subprocess
import sys

import pytest

from support.shared import ROOT

GH = """
import json, os, sys
with open("gh.log", "a") as log:
    print(json.dumps([sys.argv[1:], sys.stdin.read() if "-" in sys.argv else ""]), file=log)
print(os.environ["LISTED"] if sys.argv[2] == "list" else "")
"""


def decide(home, *arguments, **env):
    (home / "gh").write_text(f"#!{sys.executable}{GH}")
    (home / "gh").chmod(0o755)
    env = os.environ | env | {"PATH": f"{home}:{os.environ['PATH']}"}
    return subprocess.check_output(
        [sys.executable, ROOT / "scripts" / "eval_ci.py", *arguments], cwd=home, env=env, text=True
    )


def asked(home):
    return [json.loads(line) for line in (home / "gh.log").read_text().splitlines()]


@pytest.mark.parametrize(
    ("change", "labels", "needed"),
    [
        ("echo x >docs.md", [], "false"),
        ("echo x >'prompts/é b.md'", ["bug"], "true"),
        ("mkdir scripts && echo x >scripts/eval", [], "true"),
        ("git mv prompts/a.md a.md", [], "true"),
        ("echo x >prompts/b.md", ["eval-exempt"], "false"),
    ],
)
def test_the_gate_is_needed_for_the_agent_unless_exempt(change, labels, needed, home):
    commit = "git add -A && git -c user.name=t -c user.email=t@example.org commit -qm x && git rev-parse HEAD"
    script = f"git init -q && mkdir prompts && echo a >prompts/a.md && {commit} && {change} && {commit}"
    base, head = subprocess.check_output(script, shell=True, cwd=home, text=True).split()
    request = {"labels": [{"name": name} for name in labels], "base": {"sha": base}, "head": {"sha": head}}
    (home / "event").write_text(json.dumps({"pull_request": request}))
    assert decide(home, "needed", GITHUB_EVENT_PATH="event") == f"needed={needed}\n"


@pytest.mark.parametrize(
    ("listed", "action"), [("[]", ["issue", "create"]), ('[{"number": 7}]', ["issue", "comment", "7"])]
)
def test_a_regression_opens_one_issue_and_then_comments_on_it(listed, action, home):
    (home / "comparison").write_text("INC-1 1 1\nINC-2 1 0 REGRESSION\nFAIL INC-3: 0\n")
    run = {"GITHUB_SERVER_URL": "https://git.example", "GITHUB_REPOSITORY": "o/r", "GITHUB_RUN_ID": "9"}
    decide(home, "regression", "comparison", LISTED=listed, **run)
    arguments, body = asked(home)[-1]
    assert arguments[: len(action)] == action
    assert "https://git.example/o/r/actions/runs/9" in body
    assert [id in body for id in ("INC-1", "INC-2", "INC-3")] == [False, True, True]


def test_the_baseline_is_the_last_run_that_passed(home):
    assert "becomes the baseline" in decide(home, "baseline", "b", "scores", LISTED="[]")
    decide(home, "baseline", "b", "scores", LISTED='[{"databaseId": 5}]')
    assert asked(home)[-1][0] == ["run", "download", "5", "--name", "scores", "--dir", "b"]
