"""What every format says in the same words."""

from netops_types import Diagnosis, TerminatedBy
from netops_types.diagnosis import NOT_ENABLED
from netops_types.text import plural

_BUDGET_FLAGS = {
    TerminatedBy.BUDGET_EXHAUSTED: "--max-iterations",
    TerminatedBy.MAX_TOOL_CALLS_EXCEEDED: "--max-tool-calls",
    TerminatedBy.MAX_INPUT_TOKENS_EXCEEDED: "--max-input-tokens",
    TerminatedBy.CAP_EXCEEDED: "--max-cost-usd",
}


def dollars(cost_usd: float | None) -> str:
    return "cost unknown (no price)" if cost_usd is None else f"${cost_usd:.4f}" if cost_usd else "$0"


def verdict(diagnosis: Diagnosis) -> str:
    return f"{diagnosis.status.replace('_', ' ').upper()}, {diagnosis.confidence} confidence"


def cause(diagnosis: Diagnosis) -> str | None:
    found = diagnosis.root_cause
    return f"{found.kind} ({', '.join(found.entities)}). {found.description}".strip() if found else None


def why_stopped(diagnosis: Diagnosis) -> str | None:
    if diagnosis.terminated_by == TerminatedBy.NATURAL_STOP:
        return None
    is_listed = any(gap.reason == diagnosis.error for gap in diagnosis.not_checked)
    why = "no system answered" if is_listed else diagnosis.error
    why = why or f"{_BUDGET_FLAGS.get(diagnosis.terminated_by, 'an error')} was reached"
    is_fallback = diagnosis.model and diagnosis.answered_by == "playbook"
    return f"{why.rstrip('.')}." + (" This answer is the playbooks'." if is_fallback else "")


def lists(diagnosis: Diagnosis) -> dict[str, list[str]]:
    """By heading, and only those that have anything."""
    off = [gap for gap in diagnosis.not_checked if gap.reason == NOT_ENABLED]
    gaps = [
        f"{g.server}: {g.reason}" if g.server else g.reason for g in diagnosis.not_checked if g not in off
    ]
    gaps += [f"{NOT_ENABLED}: {', '.join(str(gap.server) for gap in off)}"] if off else []
    found = {"Notes": diagnosis.notes, "Not checked": gaps, "Next steps": diagnosis.next_steps}
    return {heading: items for heading, items in found.items() if items}


def footer(diagnosis: Diagnosis) -> str:
    by = diagnosis.model if diagnosis.answered_by == "model" else diagnosis.answered_by or diagnosis.backend
    return f"run {diagnosis.run_id}, {by}, {plural(len(diagnosis.evidence), 'call')}, {dollars(diagnosis.cost_usd)}"
