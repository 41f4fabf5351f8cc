"""Is the team's repository of runbooks fit to search? See docs/runbooks-repository.md."""

import os
import runpy
from pathlib import Path

import pytest

# Read at import, because each test gets an empty environment.
ROOT = os.environ.get("NETOPS_DEVOPS_KB")
MIN_DOCS = os.environ.get("NETOPS_DEVOPS_KB_MIN_DOCS") or "200"
TAG_THRESHOLD = os.environ.get("NETOPS_DEVOPS_KB_TAG_THRESHOLD")

pytestmark = pytest.mark.skipif(not ROOT, reason="NETOPS_DEVOPS_KB is not set")


@pytest.fixture(scope="module")
def documents():
    assert Path(ROOT).is_dir(), f"NETOPS_DEVOPS_KB is not a folder: {ROOT}"
    seed = runpy.run_path(str(Path(__file__).parents[1] / "scripts/seed-frontmatter.py"))
    found = [runbook.fields() for runbook in seed["runbooks"](Path(ROOT))]
    assert found, f"no runbooks in {ROOT}"
    return [
        {"canonical": set(fields) == set(seed["FIELDS"]), "tagged": bool(fields.get("Tags"))}
        for fields in found
    ]


def count(documents, quality):
    return sum(document[quality] for document in documents)


def test_half_of_the_corpus_has_canonical_front_matter(documents):
    canonical, total = count(documents, "canonical"), len(documents)
    assert canonical >= total / 2, (
        f"only {canonical} of {total} are canonical; run scripts/seed-frontmatter.py"
    )


def test_enough_documents_have_canonical_front_matter(documents):
    assert MIN_DOCS.isdecimal(), "NETOPS_DEVOPS_KB_MIN_DOCS must be a whole number"
    canonical = count(documents, "canonical")
    assert canonical >= int(MIN_DOCS), f"{canonical} are canonical, and the floor is {MIN_DOCS}"


@pytest.mark.skipif(not TAG_THRESHOLD, reason="NETOPS_DEVOPS_KB_TAG_THRESHOLD is not set")
def test_enough_documents_have_tags(documents):
    is_share = TAG_THRESHOLD.replace(".", "", 1).isdecimal() and float(TAG_THRESHOLD) <= 1
    assert is_share, "NETOPS_DEVOPS_KB_TAG_THRESHOLD must be a share from 0 to 1, such as 0.7"
    tagged, total = count(documents, "tagged"), len(documents)
    assert tagged / total >= float(TAG_THRESHOLD), f"only {tagged} of {total} have tags"
