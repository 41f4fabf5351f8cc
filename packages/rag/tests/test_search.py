import os
import tomllib

import pytest
from structlog.testing import capture_logs

from netops_rag import index
from netops_rag.corpus import MAX_BYTES, STARTER_ROOT, read_all
from netops_rag.runbook import parse_runbook
from netops_rag.search import search
from netops_rag.tokens import terms
from netops_types import CauseKind, IncidentClass
from support.shared import ROOT

OPTICS = "# Dim optics at the café\n\n- **Tags**: optics\n- **Visibility**: public\n\n## Check\nClean the connectors.\n"


@pytest.fixture
def root(home):
    (home / "kb").mkdir()
    return home / "kb"


def found(root, query, **options):
    return [hit.runbook.path for hit in search(root, root.parent / "index", query, 3, **options)]


def test_the_right_runbook_is_among_the_first_three(home):
    folder = ROOT / "eval" / "retrieval"
    queries = tomllib.loads((folder / "queries.toml").read_text())["query"]
    assert len(queries) >= 60
    assert len(read_all(folder / "corpus")) >= 200
    hits = [
        {hit.runbook.path for hit in search(folder / "corpus", home, query["text"], 3)} for query in queries
    ]
    assert sum(
        bool(paths & set(query["relevant"])) for paths, query in zip(hits, queries, strict=True)
    ) >= 0.9 * len(queries)


def test_every_class_and_cause_has_a_starter():
    starters = read_all(STARTER_ROOT)
    assert {f"{name}.md" for name in IncidentClass} - {runbook.path for runbook in starters} == {"other.md"}
    assert set(CauseKind) - {tag for runbook in starters for tag in runbook.tags} == {"other"}


@pytest.mark.parametrize(
    ("written", "asked", "other"),
    [
        ("xe-0/0/3", "XE-0/0/3", "xe-0/0/4"),
        ("10.0.0.0/24", "10.0.0.0/24", "10.0.0.0/25"),
        ("AA:BB:CC:00:11:22", "aabb.cc00.1122", "aa:bb:cc:00:11:23"),
        ("%BGP-5-ADJCHANGE", "bgp-5-adjchange", "%BGP-3-NOTIFICATION"),
        ("Réseau flapping", "RESEAU flaps", "flapping"),
        ("Wi-Fi", "wifi", "wire"),
        ("CrashLoopBackOff", "crash loop", "loop"),
    ],
)
def test_terms_suit_networks(root, written, asked, other):
    (root / "a.md").write_text(f"See {other} here.")
    (root / "b.md").write_text(f"See {written} here.")
    assert found(root, asked)[0] == "b.md"


def test_one_file_is_a_corpus(root):
    (root / "optics.md").write_text(OPTICS)
    (hit,) = search(root, root.parent, "cleaning a connector", 3)
    assert hit.score > 0
    assert found(root, "billing") == found(root, "the") == found(root, "") == []


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", OPTICS.encode("utf-8-sig")),
        ("a.md", f"\x1b[1m{OPTICS}".replace(" ", "\xa0").encode()),
        ("a.MD", OPTICS.encode("utf-16")),
        ("mon café.markdown", OPTICS.replace("\n", "\r\n").encode("cp1252")),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(root, name, data):
    (root / name).write_bytes(data)
    (runbook,) = read_all(root)
    assert runbook == parse_runbook(name, OPTICS)
    assert (runbook.title, runbook.tags, found(root, "cafe")) == (
        "Dim optics at the café",
        ["optics"],
        [name],
    )


def test_what_is_no_runbook_is_named_and_hides_no_other(root, home):
    (root / "good.md").write_text(OPTICS)
    (root / "binary.md").write_bytes(bytes(range(256)) * 4)
    (root / "huge.md").write_text("optics " * (MAX_BYTES // 6))
    (root / "loop").symlink_to(".")
    (root / "self.md").symlink_to("self.md")
    (home / "private.txt").write_text("optics")
    (root / "escape.md").symlink_to(home / "private.txt")
    os.mkfifo(root / "pipe.md")
    with capture_logs() as logs:
        assert found(root, "optics") == ["good.md"]
    assert {log["path"] for log in logs} == {
        "binary.md",
        "huge.md",
        "loop",
        "self.md",
        "escape.md",
        "pipe.md",
    }


@pytest.mark.parametrize(
    ("head", "is_public"),
    [
        ("", True),
        ("- **Visibility**: Public", True),
        ("---\ntitle: X\nvisibility: 'public'\n---", True),
        ("- **Visibility**: internal", False),
        ("**Visibility:** private", False),
        ("- **Visibility**: public to staff only", False),
        ("| **Visibility** | public |", True),
        ("Fog means poor visibility: check the radio link.", True),
        ("| **Visibility**    | internal |", False),
        ("| Owner | Visibility |\n|---|---|\n| noc | internal |", False),
        ("**Category**: optics **Visibility**: internal", False),
        ("1. Visibility: internal", False),
        ("## Visibility\n\nInternal", False),
        ('+++\nvisibility = "internal"\n+++', False),
        ("---\nvisibility: [noc]\n---", False),
        ("---\ntitle: broken: [\nvisibility: internal\n---", False),
    ],
)
def test_visibility(root, head, is_public):
    (root / "a.md").write_text(f"{head}\n# Optics\n")
    assert found(root, "optics", only_public=True) == ["a.md"] * is_public


def test_the_index_reads_only_what_changed_and_holds_no_text(root, monkeypatch):
    for name in "abc":
        (root / f"{name}.md").write_text("password hunter2secret, optics")
    assert len(found(root, "optics")) == 3
    (file,) = (root.parent / "index").iterdir()
    assert b"hunter2" not in file.read_bytes()

    read, real = [], index.read
    monkeypatch.setattr(index, "read", lambda *arguments: read.append(arguments[1]) or real(*arguments))
    before = (root / "a.md").stat()
    (root / "a.md").write_text("password hunter2secret, radius")
    os.utime(root / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns + 1))
    (root / "b.md").unlink()
    assert (found(root, "optics"), found(root, "radius"), read) == (["c.md"], ["a.md"], ["a.md"])

    file.write_bytes(b"damaged" * 999)
    assert found(root, "radius") == ["a.md"]

    found(root, "radius")
    file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096)  # the postings, which only a search reads
    assert found(root, "radius") == ["a.md"]


def test_a_long_word_is_no_trouble():
    assert len(list(terms("a-" * 50_000))) <= 2
