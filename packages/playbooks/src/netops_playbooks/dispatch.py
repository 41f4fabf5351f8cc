"""Whether a cause needs a visit, and what to take."""

from netops_playbooks.findings import Finding
from netops_types.causes import CAUSES


def dispatch(finding: Finding, site: str | None) -> tuple[str, list[str]]:
    """The verdict, and the step that it adds to the finding's own, which name the port."""
    cause, blamed = CAUSES[finding.kind], finding.entities[0]
    if cause.is_vague or finding.confidence == "low":
        return "It is too early to send anyone.", []
    if cause.to_bring is None:
        return "It can be mended remotely.", []
    where = f"{blamed} at {site}" if site and site != blamed else blamed
    return "It will probably need a visit.", [f"If so, go to {where}, with {cause.to_bring}."]
