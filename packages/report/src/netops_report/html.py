"""A stored run as one page that needs no network and runs no script."""

from datetime import UTC
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import jinja2

from netops_network.extent import in_words
from netops_report import charts, drawing, wording
from netops_report.cause_names import name_of
from netops_report.exhibits import Exhibits
from netops_report.timeline import timeline
from netops_text.plain import printable
from netops_types.records import StoredRun


def environment(*more_templates: Traversable) -> jinja2.Environment:
    """It escapes every value, and spells out characters that would hide or reorder text."""

    def read(name: str) -> str | None:
        found = (folder.joinpath(name) for folder in (files(__package__), *more_templates))
        return next((file.read_text(encoding="utf-8") for file in found if file.is_file()), None)

    templates = jinja2.Environment(
        loader=jinja2.FunctionLoader(read),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"wording": wording, "name_of": name_of, "UTC": UTC}
    return templates


def report_values(run: StoredRun) -> dict[str, Any]:
    """What run.html needs."""
    diagnosis, exhibits = run.diagnosis, Exhibits(run)
    cited = exhibits.cited_rows([each for claim in diagnosis.claims for each in claim.citations])
    return {
        "diagnosis": diagnosis,
        "corrections": wording.corrections(run.feedback_history, name_of),
        "sites": diagnosis.impact.sites or list(filter(None, [diagnosis.site])),
        "impact": in_words(diagnosis.impact),
        "exhibits": exhibits,
        "drawing": drawing.draw(diagnosis, cited),
        "sizes": {
            "drawing": drawing.WIDTH,
            "box": drawing.BOX_HEIGHT,
            "chart": (charts.WIDTH, charts.HEIGHT),
        },
        "timeline": timeline(run),
    }


@cache
def _report() -> jinja2.Template:
    return environment().get_template("run.html")


def as_html(run: StoredRun) -> str:
    return _report().render(report_values(run))
