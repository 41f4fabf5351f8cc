"""What every format says in the same words."""

import re
from collections.abc import Callable, Sequence

from netops_network.extent import in_words
from netops_text.plain import compact_json, plural
from netops_types import Claim, Diagnosis, TerminatedBy
from netops_types.diagnosis import NOT_ENABLED, Cell, OtherCause, RootCause
from netops_types.records import Feedback, SavedFeedback

_BUDGET_FLAGS = {
    TerminatedBy.BUDGET_EXHAUSTED: "--max-iterations",
    TerminatedBy.MAX_TOOL_CALLS_EXCEEDED: "--max-tool-calls",
    TerminatedBy.MAX_INPUT_TOKENS_EXCEEDED: "--max-input-tokens",
    TerminatedBy.CAP_EXCEEDED: "--max-cost-usd",
}
_ISO_TIME = re.compile(r"(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)(?:\.\d+)?(?:Z|\+00:00)")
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
    if diagnosis.root_cause and (counted := in_words(diagnosis.impact)):
        lines.append(("Impact", counted))
    lines += [(lead_in(other, diagnosis), _cause(other)) for other in diagnosis.other_causes]
    lines += [("Doubt", doubt) for doubt in diagnosis.doubts]
    return lines + [("Stopped", why) for why in [why_stopped(diagnosis)] if why]


def lead_in(other: OtherCause, diagnosis: Diagnosis) -> str:
    return "Also" if other.by == diagnosis.answered_by else f"Or, by the {_BY[other.by]}"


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


def cell(value: Cell) -> str:
    return "-" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(value)


def field_value(value: object, between: str = ", ") -> str:
    """Any field of a record. A list has `between` between its items."""
    if isinstance(value, list):
        return between.join(map(_plain_value, value))
    return _plain_value(value)


def _plain_value(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_scalar(each)}" for name, each in value.items())
    return _scalar(value)


def _scalar(value: object) -> str:
    if isinstance(value, str) and (time := _ISO_TIME.fullmatch(value)):
        return f"{time[1]} {time[2]} UTC"
    if isinstance(value, float) and abs(value) >= 10_000:  # a whole number may be a port or an AS
        return f"{value:,}".removesuffix(".0")
    return cell(value) if isinstance(value, str | int | float | None) else compact_json(value)


def what_was_said(said: Feedback, name_of: Callable[[str], str] = str) -> str:
    """The end of a sentence that begins "Marked wrong"."""
    entities = ", ".join(said.entities)
    if said.kind:
        instead = f": it was {name_of(said.kind.value)}" + (f" ({entities})" if entities else "")
    else:
        instead = f": it was {entities}" if entities else ": nothing was at fault" * said.nothing_was_wrong
    return f"{instead}. {said.comment}".strip()


def feedback(said: SavedFeedback, name_of: Callable[[str], str] = str) -> str:
    by = f" by {said.author}" if said.author else ""
    when = f" on {said.given_at:%-d %b %H:%M} UTC" if said.given_at else ""
    return f"Marked {said.verdict}{by}{when}{what_was_said(said, name_of)}"


def corrections(history: Sequence[SavedFeedback], name_of: Callable[[str], str] = str) -> list[str]:
    """All that has been said since it was first marked wrong, so that a later Right hides nothing."""
    first = next((at for at, said in enumerate(history) if said.verdict == "wrong"), len(history))
    return [feedback(said, name_of) for said in history[first:]]


def footer(diagnosis: Diagnosis) -> str:
    by = diagnosis.model if diagnosis.answered_by == "model" else diagnosis.answered_by or diagnosis.backend
    assumed = " at an assumed price" if diagnosis.unpriced and diagnosis.cost_usd else ""
    cost = dollars(diagnosis.cost_usd) + assumed
    calls = plural(len(diagnosis.evidence) - diagnosis.inherited_calls, "call")
    return f"run {diagnosis.run_id}, {by}, {calls}, {cost}"
