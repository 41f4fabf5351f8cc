"""What every format says in the same words."""

from collections.abc import Sequence

from netops_types import Claim, Diagnosis, TerminatedBy
from netops_types.diagnosis import NOT_ENABLED, RootCause
from netops_types.text import plural

_BUDGET_FLAGS = {
    TerminatedBy.BUDGET_EXHAUSTED: "--max-iterations",
    TerminatedBy.MAX_TOOL_CALLS_EXCEEDED: "--max-tool-calls",
    TerminatedBy.MAX_INPUT_TOKENS_EXCEEDED: "--max-input-tokens",
    TerminatedBy.CAP_EXCEEDED: "--max-cost-usd",
}
_BY = {"playbook": "playbooks", "model": "model"}


def dollars(cost_usd: float | None) -> str:
    return "cost unknown (no price)" if cost_usd is None else f"${cost_usd:.4f}" if cost_usd else "$0"


def verdict(diagnosis: Diagnosis) -> str:
    demo = "DEMO, on a simulated network: " if diagnosis.demo else ""
    return f"{demo}{diagnosis.status.replace('_', ' ').upper()}, {diagnosis.confidence} confidence"


def mark(claim: Claim) -> str:
    return "Verified" if claim.verified else "Model's inference" if claim.inference else "UNVERIFIED"


def most_telling(claims: Sequence[Claim], limit: int) -> list[Claim]:
    """In their own order. A claim that failed its check is never the one that is left out."""
    kept = sorted(range(len(claims)), key=lambda at: (not claims[at].problems, claims[at].inference))[:limit]
    return [claims[at] for at in sorted(kept)]


def headlines(diagnosis: Diagnosis) -> list[tuple[str, str]]:
    """What stands under the summary, each with its label. No format leaves one out."""
    lines = [("Cause", _cause(diagnosis.root_cause))] if diagnosis.root_cause else []
    sites = diagnosis.impact.sites or list(filter(None, [diagnosis.site]))
    if any(site not in diagnosis.summary for site in sites):
        lines.append(("Sites" if sites[1:] else "Site", ", ".join(sites)))
    for other in diagnosis.other_causes:
        lines.append(
            ("Also" if other.by == diagnosis.answered_by else f"Or, by the {_BY[other.by]}", _cause(other))
        )
    lines += [("Doubt", doubt) for doubt in diagnosis.doubts]
    return lines + [("Stopped", why) for why in [why_stopped(diagnosis)] if why]


def _cause(found: RootCause) -> str:
    return f"{found.kind} ({', '.join(found.entities)}). {found.description}".strip()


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
    found = {
        "Notes": diagnosis.notes,
        "Checked": _checked(diagnosis),
        "Not checked": gaps,
        "Next steps": diagnosis.next_steps,
    }
    return {heading: items for heading, items in found.items() if items}


def _checked(diagnosis: Diagnosis) -> list[str]:
    """One item, since an answer must fit a screen."""
    return [" ".join(diagnosis.checked)] if diagnosis.checked else []


def footer(diagnosis: Diagnosis) -> str:
    by = diagnosis.model if diagnosis.answered_by == "model" else diagnosis.answered_by or diagnosis.backend
    assumed = " at an assumed price" if diagnosis.unpriced and diagnosis.cost_usd else ""
    cost = dollars(diagnosis.cost_usd) + assumed
    return f"run {diagnosis.run_id}, {by}, {plural(len(diagnosis.evidence), 'call')}, {cost}"
