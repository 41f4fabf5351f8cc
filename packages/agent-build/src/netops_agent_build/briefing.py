"""What a model is told: the prompts, the opening message, and each piece of evidence."""

import re
from collections.abc import Sequence
from importlib.resources import files

from netops_context.trim import CEILING_BYTES, trim
from netops_security.untrusted import as_data
from netops_types import Evidence, IncidentClass, NotChecked
from netops_types.diagnosis import Draft
from netops_types.text import compact_json
from netops_types.ticket import Ticket

PROMPT_VERSION = "v1"
_NO_DATA = re.compile(r'\s*(?:\[\s*\]|\{\s*\}|null|\{\s*"\w+"\s*:\s*(?:\[\s*\]|""|null)\s*\})?\s*')


def system_prompt() -> str:
    folder = files(__package__).joinpath("prompts")
    parts = (folder.joinpath(f"{name}.{PROMPT_VERSION}.md") for name in ("system", "examples"))
    return "\n".join(part.read_text(encoding="utf-8") for part in parts)


def present(evidence: Evidence, limit: int | None) -> str:
    remark = ""
    if evidence.is_error:
        remark, limit = " FAILED. This says nothing about the network, and cannot be cited.", None
    elif len(evidence.output) < 100 and _NO_DATA.fullmatch(evidence.output):
        remark = " returned no data, which does not show that anything is healthy."
    output = trim(evidence.output, min(limit or CEILING_BYTES, CEILING_BYTES), tool=evidence.tool)
    return f"{evidence.id} {evidence.tool}{remark}\n{as_data(output)}"


def opening(
    ticket: Ticket,
    question: str,
    gaps: Sequence[NotChecked],
    evidence: Sequence[Evidence],
    hint: Draft | None,
    limit: int | None,
) -> str:
    """Everything that varies from run to run goes here, so that the system prompt stays cached."""
    window = ticket.window
    parts = [
        f"The ticket:\n{as_data(question)}",
        f"It is now {ticket.received_at:%Y-%m-%dT%H:%M:%S%z}. The incident's window is "
        f"{window.since:%Y-%m-%dT%H:%M:%S%z} to {window.until:%Y-%m-%dT%H:%M:%S%z}"
        + ("." if window.stated else " (assumed: the ticket gives no time)."),
    ]
    if ticket.incident_class != IncidentClass.OTHER:
        parts.append(f"It looks like a case of {ticket.incident_class}.")
    if gaps:
        parts.append("Not available:\n" + as_data("\n".join(f"{gap.server}: {gap.reason}" for gap in gaps)))
    if evidence:
        parts.append("Playbooks have made these calls. Cite them like your own, and do not repeat them.")
        parts += [present(item, limit) for item in evidence]
    if evidence and hint:
        fields = {"status", "summary", "root_cause", "confidence", "claims", "notes"}
        parts.append("Their draft is a hint, from fixed rules. Try to disprove it.")
        parts.append(
            as_data(compact_json(hint.model_dump(mode="json", include=fields, exclude_defaults=True)))
        )
    return "\n\n".join(parts)
