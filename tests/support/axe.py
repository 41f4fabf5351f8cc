"""axe-core, run on a Playwright page. It is installed from npm when it is first needed."""

import shutil
from functools import cache

from support.real.machine import DOWNLOADS, MACHINE_ENV, _one_installer, need_packages, run

_VERSION = "4.14.1"


@cache
@_one_installer("npm")
def _source():
    prefix = DOWNLOADS / f"axe-core-{_VERSION}"
    script = prefix / "node_modules/axe-core/axe.min.js"
    if not script.exists():
        if not shutil.which("npm", path=MACHINE_ENV["PATH"]):
            need_packages("npm")
        run("npm", "install", "--ignore-scripts", "--no-save", "--prefix", prefix, f"axe-core@{_VERSION}")
    return script.read_text()


def serious_findings(page):
    """One line for each element with a serious or critical finding, in the page as it stands."""
    # Evaluated, since a page's Content-Security-Policy would refuse a script tag.
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_source()} }}")
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((found) => found.violations)")
    return [
        f"{each['id']} at {node['target']}: {node['failureSummary']}"
        for each in violations
        for node in each["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
