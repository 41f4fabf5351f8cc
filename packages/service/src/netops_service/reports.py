"""An investigation in each form that can be downloaded or copied."""

from typing import Literal

from starlette.responses import Response

from netops_agent_build.verification import as_it_stands
from netops_report.hand_over import as_postmortem, for_customers
from netops_report.html import as_html
from netops_report.markdown import as_markdown
from netops_service.archive import Archive, NoResultError
from netops_types import UsageError

Format = Literal["html", "markdown", "customer", "postmortem"]
_WRITERS = {
    "html": (as_html, "text/html"),
    "markdown": (as_markdown, "text/markdown"),
    "customer": (for_customers, "text/plain"),
    "postmortem": (as_postmortem, "text/markdown"),
}
MEDIA_TYPES = {media_type for _, media_type in _WRITERS.values()}


def report_of(archive: Archive, id: str, form: Format) -> Response:
    """Raises NoResultError, StoreError and UnknownError."""
    run, (write, media_type) = as_it_stands(archive.run(id)), _WRITERS[form]
    if form in ("customer", "postmortem") and run.diagnosis.root_cause and run.diagnosis.confidence != "low":
        # Its alerts may have ended since it looked. With low confidence, they may have been of something else.
        run.diagnosis.recovered_at = run.diagnosis.recovered_at or archive.get(id).closed_at
    try:
        return Response(write(run), media_type=media_type, headers={"X-Content-Type-Options": "nosniff"})
    except UsageError as error:
        raise NoResultError(str(error)) from None
