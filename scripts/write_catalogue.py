"""Write the catalogue at the end of docs/playbooks.md from the checks: .venv/bin/python scripts/write_catalogue.py"""

from inspect import getdoc
from pathlib import Path

from netops_config.presets import load_presets
from netops_playbooks.case import Check
from netops_playbooks.catalogue import CHECKS, OF_STAGE

PAGE = Path(__file__).parents[1] / "docs" / "playbooks.md"
HEADING = "## Catalogue\n"
INTRODUCTION = "`scripts/write_catalogue.py` writes this from the checks, and a test keeps it true.\n"


def entry(check: Check) -> str:
    needs = {need.name for need in check.needs}
    systems = [id for id, preset in load_presets().items() if needs & preset.capabilities.keys()]
    facts = {
        "Stage": [check.stage] if check.stage else [],
        "Needs one of": systems,
        "First for": check.topics,
        "Looks behind": sorted(check.looks_behind),
    }
    lines = (f"{name}: {', '.join(f'`{each}`' for each in its)}." for name, its in facts.items() if its)
    text = (getdoc(check.run) or "").replace(f"]({PAGE.name}#", "](#")
    return f"### {check.about[0].upper()}{check.about[1:]}\n\n{' '.join(lines)}\n\n{text}\n"


def page() -> str:
    principles = PAGE.read_text().partition(HEADING)[0]
    in_order = dict.fromkeys([*(check for checks in OF_STAGE.values() for check in checks), *CHECKS])
    return principles + "\n".join([HEADING, INTRODUCTION, *map(entry, in_order)])


if __name__ == "__main__":
    PAGE.write_text(page())
