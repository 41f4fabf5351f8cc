"""A new check is one file."""

import runpy
import sys

from netops_playbooks import catalogue, checks

NEW_CHECK = """
from netops_playbooks.case import check
from netops_types import IncidentClass
from netops_types.capabilities import NEIGHBORS

@check("clocks", needs=[NEIGHBORS], stage="audit", topics=[IncidentClass.CERT_ROTATION])
async def check_clocks(case): ...
"""


def test_a_file_among_the_checks_runs_on_the_occasions_that_it_declares(home, monkeypatch):
    (home / "clocks.py").write_text(NEW_CHECK)
    monkeypatch.setattr(checks, "__path__", [*checks.__path__, str(home)])
    found = runpy.run_path(catalogue.__file__)
    new = sys.modules.pop("netops_playbooks.checks.clocks").check_clocks
    del checks.clocks
    assert [stage for stage, its in found["OF_STAGE"].items() if new in its] == ["audit"]
    assert [topic for topic, its in found["OF_TOPIC"].items() if new in its] == ["cert-rotation"]
    assert "neighbors" in found["capabilities_of"]("cert-rotation")
