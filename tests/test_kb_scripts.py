"""The two scripts for the team's runbooks, against real git repositories."""

import base64
import os
import subprocess
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SYNC = ROOT / "scripts/sync-devops-kb.sh"
TOKEN = "t0ken-for-tests"


def run(*command, cwd=None, **env):
    return subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {k: str(v) for k, v in env.items()},
        capture_output=True,
        text=True,
        timeout=60,
    )


def git(repo, *arguments):
    identity = ("-c", "user.name=test", "-c", "user.email=test@noc.example")
    done = run("git", "-C", repo, *identity, *arguments, GIT_COMMITTER_DATE="2026-03-04T12:00:00Z")
    assert done.returncode == 0, done.stderr
    return done.stdout


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def commit(repo, name, text):
    write(repo / name, text)
    git(repo, "add", "-A")
    git(repo, "commit", "-m", "Change a runbook")


def snapshot(folder):
    return {path.name: path.read_text() for path in folder.glob("*.md")}


def sync(repo, dest):
    return run(SYNC, KB_REPO=repo, KB_DEST=dest)


def seed(root, mode):
    return run(sys.executable, "-I", "-S", ROOT / "scripts/seed-frontmatter.py", "--root", root, mode)


def front_matter(category="general", severity="Medium", date="", tags=""):
    lines = [
        f"Category**: {category}",
        f"Tags**: {tags}",
        f"Severity**: {severity}",
        "Visibility**: public",
        f"Last Updated**: {date}",
    ]
    return "".join(f"- **{line}".rstrip() + "\n" for line in lines)


@pytest.fixture
def upstream(tmp_path):
    repo = tmp_path / "team's runbooks"
    git(tmp_path, "init", repo)
    write(repo / "b.md", "one")
    commit(repo, "a.md", "one")
    return repo


@pytest.fixture
def clone(upstream, tmp_path):
    assert sync(upstream, tmp_path / "kb").returncode == 0
    return tmp_path / "kb"


@pytest.mark.parametrize("dest", ["", '-a b/it\'s "$(touch ran)" `touch ran` \\ é\nx'])
def test_eval_exports_the_clone_and_later_runs_fast_forward(upstream, tmp_path, dest):
    shell = 'eval "$("$0")"; printenv NETOPS_RAG_ROOT; printenv NETOPS_DEVOPS_KB'
    folder = tmp_path / (dest or ".cache/devops-kb")
    for text in ("two", "three"):
        commit(upstream, "a.md", text)
        done = run("sh", "-c", shell, SYNC, cwd=tmp_path, KB_REPO=upstream.name, KB_DEST=dest)
        assert (done.stdout, done.stderr) == (f"{folder}\n" * 2, "")
        assert snapshot(folder)["a.md"] == text
    assert not (tmp_path / "ran").exists()


def test_an_edit_survives_an_update_of_another_file(upstream, clone):
    write(clone / "b.md", "mine")
    commit(upstream, "a.md", "two")
    sync(upstream, clone)
    assert snapshot(clone) == {"a.md": "two", "b.md": "mine"}


@pytest.mark.parametrize(
    "state", ["edited", "deleted", "untracked", "ignored", "diverged", "detached", "offline"]
)
def test_a_clone_that_cannot_move_is_kept_and_exported(upstream, clone, state):
    write(upstream / "new.md", "theirs")
    commit(upstream, "a.md", "two")
    git(clone, "config", "merge.autoStash", "true")
    match state:
        case "edited":
            write(clone / "a.md", "mine")
        case "deleted":
            (clone / "a.md").unlink()
        case "untracked" | "ignored":
            write(clone / "new.md", "mine")
            write(clone / ".git/info/exclude", "new.md" if state == "ignored" else "")
        case "diverged":
            commit(clone, "b.md", "mine")
        case "detached":
            git(clone, "checkout", "--detach")
        case "offline":
            upstream.rename(upstream.with_name("gone"))
    before = snapshot(clone)
    done = sync(upstream, clone)
    assert (done.returncode, snapshot(clone)) == (0, before)
    assert done.stdout == f"export NETOPS_RAG_ROOT='{clone}'\nexport NETOPS_DEVOPS_KB='{clone}'\n"
    assert "keeping" in done.stderr


def test_a_refusal_exports_nothing_and_changes_nothing(upstream, clone, tmp_path):
    notes = write(clone / "notes/mine.md", "mine").parent
    damaged = write(clone / "damaged/.git/junk", "").parents[1]
    for repo, dest, reason in [
        (tmp_path / "absent", tmp_path / "new", "could not clone"),
        ("", tmp_path / "new", "set KB_REPO"),
        ("--version", tmp_path / "new", "dash"),
        (upstream, notes, "not a git repository"),
        (upstream, damaged, "damaged"),
        (tmp_path / "other", clone, "another repository"),
    ]:
        done = sync(repo, dest)
        assert (done.returncode, done.stdout) == (1, "")
        assert reason in done.stderr
    assert not (tmp_path / "new").exists()
    assert snapshot(notes) == {"mine.md": "mine"}


@pytest.fixture
def address(upstream):
    class Private(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=upstream)

        def do_GET(self):
            if self.headers["Authorization"] == "Basic " + base64.b64encode(f"ci:{TOKEN}".encode()).decode():
                super().do_GET()
            else:
                self.send_response(401)
                self.send_header("WWW-Authenticate", 'Basic realm="kb"')
                self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Private) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"127.0.0.1:{server.server_port}/.git"
        server.shutdown()


def test_a_token_is_used_and_not_stored(upstream, address, tmp_path):
    for text in ("two", "three"):
        commit(upstream, "a.md", text)
        git(upstream, "update-server-info")
        done = sync(f"http://ci:{TOKEN}@{address}", tmp_path / "kb")
        assert (done.stderr, snapshot(tmp_path / "kb")["a.md"]) == ("", text)
    assert not [
        path
        for path in (tmp_path / "kb").rglob("*")
        if path.is_file() and TOKEN.encode() in path.read_bytes()
    ]


def test_a_refused_token_is_not_printed_and_nothing_prompts(address, tmp_path):
    prompt = write(tmp_path / "prompt", '#!/bin/sh\ntouch "$0.shown"\n')
    prompt.chmod(0o755)
    done = run(SYNC, KB_REPO=f"http://{TOKEN}@{address}", KB_DEST=tmp_path / "kb", GIT_ASKPASS=prompt)
    assert (done.returncode, done.stdout) == (1, "")
    assert TOKEN not in done.stderr
    assert not (tmp_path / "prompt.shown").exists()


def test_check_and_dry_run_only_look_and_apply_is_idempotent(upstream):
    commit(upstream, "bgp/peer-down [1].md", "# Peer\n\nText\n")
    path = upstream / "bgp/peer-down [1].md"
    assert seed(upstream, "--check").returncode == 1
    planned = seed(upstream, "--dry-run")
    assert planned.returncode == 0
    assert "peer-down [1].md: would add Category=bgp" in planned.stdout
    assert git(upstream, "status", "--porcelain") == ""
    path.chmod(0o640)
    new = write(upstream / "new.md", "Text")
    for _ in range(2):
        assert seed(upstream, "--apply").returncode == 0
        assert path.read_text() == f"# Peer\n\n{front_matter('bgp', 'High', '2026-03-04')}\nText\n"
        assert new.read_text() == f"{front_matter()}\nText"
    assert path.stat().st_mode & 0o777 == 0o640
    assert seed(upstream, "--check").returncode == 0
    assert seed(upstream / "absent", "--check").returncode == 2


def test_severity_goes_by_the_words_of_the_name(tmp_path):
    high = ["OUTAGE", "link_down", "BGPDown", "failover", "crashes", "an emergency", "2026-post-mortem"]
    for name in [*high, "download", "markdown", "outage/notes"]:
        write(tmp_path / f"{name}.md", "# T\n")
    seed(tmp_path, "--apply")
    assert {path.stem for path in tmp_path.rglob("*.md") if "High" in path.read_text()} == set(high)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encoding_bom_and_line_ends_are_kept(tmp_path, end):
    forms = [(bom, code) for bom in ("", "\ufeff") for code in ("utf-8", "utf-16-le", "utf-16-be")] + [
        ("", "cp1252")
    ]
    expected = {}
    for number, (bom, code) in enumerate(forms):
        path = tmp_path / f"réseau/é {number}.{('md', 'MD', 'markdown')[number % 3]}"
        write(path, f"{bom}# Café\n\n5 €".replace("\n", end).encode(code))
        expected[path] = f"{bom}# Café\n\n{front_matter('réseau')}\n5 €".replace("\n", end).encode(code)
    seed(tmp_path, "--apply")
    assert {path: path.read_bytes() for path in expected} == expected
    assert seed(tmp_path, "--check").returncode == 0


REST = "- **Category**: general\n- **Severity**: Medium\n- **Last Updated**:\n"
PARTIAL = "# T\n- **visibility:** private\n- **Tags**:\n  - a\n"
EXAMPLE = "```\n- **Tags**: x\n```\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\ntags: [a]\n---\n# T\n", "---\ntags: [a]\n---\n# T\n"),
        (f"{PARTIAL}\nText\n", f"{PARTIAL}{REST}\nText\n"),
        (f"# T\n{EXAMPLE}", f"# T\n\n{front_matter()}\n{EXAMPLE}"),
        ("Visibility: internal\n", f"{front_matter().replace('public', 'internal')}\nVisibility: internal\n"),
        ("T\n===", f"T\n===\n\n{front_matter()}"),
        ("", front_matter()),
    ],
)
def test_only_what_is_missing_is_added(tmp_path, before, after):
    path = write(tmp_path / "a.md", before)
    seed(tmp_path, "--apply")
    assert path.read_text() == after


def test_bad_entries_are_named_and_skipped(tmp_path):
    kept = {"image.md": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "huge.md": b"x" * 3_000_000, ".github/a.md": b"x"}
    for name, data in kept.items():
        write(tmp_path / name, data)
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self.md").symlink_to("self.md")
    os.mkfifo(tmp_path / "pipe.md")
    write(tmp_path / "z.md", "")
    done = seed(tmp_path, "--apply")
    assert done.returncode == 0
    for name in ("image.md", "huge.md", "loop", "self.md", "pipe.md"):
        assert f"{name}: skipped" in done.stderr
    assert {name: (tmp_path / name).read_bytes() for name in kept} == kept
    assert (tmp_path / "z.md").read_text() == front_matter()


@pytest.mark.parametrize(
    ("bare", "floor", "threshold", "outcome"),
    [(2, "2", "0.25", "3 passed"), (3, "", "0.7", "3 failed")],
)
@pytest.mark.slow
def test_each_floor_of_the_smoke_test_can_pass_and_fail(tmp_path, bare, floor, threshold, outcome):
    for number, text in enumerate([front_matter(tags="bgp"), front_matter(), *["# Bare"] * bare]):
        write(tmp_path / f"{number}.md", text)
    done = run(
        *(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/test_devops_kb_smoke.py"),
        cwd=ROOT,
        NETOPS_DEVOPS_KB=tmp_path,
        NETOPS_DEVOPS_KB_MIN_DOCS=floor,
        NETOPS_DEVOPS_KB_TAG_THRESHOLD=threshold,
    )
    assert outcome in done.stdout
