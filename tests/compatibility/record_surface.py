"""Add what is new to surface.json: cd tests && ../.venv/bin/python -m compatibility.record_surface"""

import json
import sys
import tomllib
from pathlib import Path

from compatibility.surface import breaks, todays_surface
from support.shared import ROOT

RECORDED = Path(__file__).with_name("surface.json")
INTENDED = tomllib.loads(Path(__file__).with_name("breaks.toml").read_text())
CHANGELOG = (ROOT / "CHANGELOG.md").read_text()


def unjustified(found, intended=INTENDED, changelog=CHANGELOG):
    """The breaks that lack a gain for users, or an upgrade step in the changelog."""

    def is_justified(reasons):
        return reasons.get("gain") and reasons.get("step") and reasons["step"] in " ".join(changelog.split())

    return [each for each in found if not is_justified(intended.get(each, {}))]


def main():
    today = todays_surface()
    if RECORDED.exists() and (found := unjustified(breaks(json.loads(RECORDED.read_text()), today))):
        sys.exit("\n".join([*found, "Nothing was recorded. Undo each break, or justify it in breaks.toml."]))
    RECORDED.write_text(json.dumps(today, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
