#!/usr/bin/env python3
"""The decisions of the eval workflows. It needs only Python, git and gh.

eval_ci.py needed     prints `needed=true` or `needed=false`, for the pull request in GITHUB_EVENT_PATH
eval_ci.py baseline DIR NAME    fetches the artifact NAME of the last nightly run that passed, if there is one
eval_ci.py regression FILE      reports FILE, a comparison or the gate's summary, on the one open issue, or opens it
"""

import json
import os
import subprocess
import sys
from pathlib import Path

WATCHED = (
    "apps/",
    "packages/",
    "prompts/",
    "eval/",
    "pyproject.toml",
    "fleet.lock.toml",
    "scripts/eval",
    "scripts/_setup.sh",
    ".github/workflows/eval-",
)
EXEMPT, REGRESSION = "eval-exempt", "eval-regression"


def output(*command: str, stdin: str = "") -> str:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def needed() -> None:
    request = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_text())["pull_request"]
    is_exempt = EXEMPT in [label["name"] for label in request["labels"]]
    # Without --no-renames, a file that is moved out of a watched folder would show only under its new name.
    span = f"{request['base']['sha']}...{request['head']['sha']}"
    changed = output("git", "diff", "--name-only", "--no-renames", "-z", span).split("\0")
    print(f"needed={str(not is_exempt and any(path.startswith(WATCHED) for path in changed)).lower()}")


def baseline(folder: str, name: str) -> None:
    options = ["--workflow", "eval-nightly.yml", "--branch", "main", "--status", "success", "--limit", "1"]
    for run in json.loads(output("gh", "run", "list", *options, "--json", "databaseId")):
        if not subprocess.run(
            ["gh", "run", "download", str(run["databaseId"]), "--name", name, "--dir", folder]
        ).returncode:
            return
    print(f"::notice::No earlier {name} is kept, so this run becomes the baseline.")


def regression(file: str) -> None:
    link = "{GITHUB_SERVER_URL}/{GITHUB_REPOSITORY}/actions/runs/{GITHUB_RUN_ID}".format_map(os.environ)
    lines = [
        line
        for line in Path(file).read_text().splitlines()
        if "REGRESSION" in line or line.startswith("FAIL ")
    ]
    body = f"The nightly evaluation regressed: {link}\n\n" + "".join(f"    {line}\n" for line in lines[:100])
    if found := json.loads(
        output("gh", "issue", "list", "--label", REGRESSION, "--state", "open", "--json", "number")
    ):
        output("gh", "issue", "comment", str(found[0]["number"]), "--body-file", "-", stdin=body)
        return
    output("gh", "label", "create", REGRESSION, "--force")
    output(
        "gh",
        "issue",
        "create",
        "--title",
        "The nightly evaluation regressed",
        "--label",
        REGRESSION,
        "--body-file",
        "-",
        stdin=body,
    )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["needed"]:
            needed()
        case ["baseline", folder, name]:
            baseline(folder, name)
        case ["regression", file]:
            regression(file)
        case _:
            sys.exit(__doc__)
