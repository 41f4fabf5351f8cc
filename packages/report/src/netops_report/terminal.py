"""A diagnosis on one screen."""

from collections.abc import Callable, Sequence

from netops_report.screen import Screen
from netops_types import Claim, Diagnosis, TerminatedBy
from netops_types.diagnosis import NOT_ENABLED
from netops_types.text import one_line, plural, printable

_STATUS = {
    "diagnosed": ("DIAGNOSED", "bold red"),
    "no_fault_found": ("NO FAULT FOUND", "bold green"),
    "inconclusive": ("INCONCLUSIVE", "bold yellow"),
}
_BUDGET_FLAGS = {
    TerminatedBy.BUDGET_EXHAUSTED: "--max-iterations",
    TerminatedBy.MAX_TOOL_CALLS_EXCEEDED: "--max-tool-calls",
    TerminatedBy.MAX_INPUT_TOKENS_EXCEEDED: "--max-input-tokens",
    TerminatedBy.CAP_EXCEEDED: "--max-cost-usd",
}
_MAX_CLAIMS, _MAX_QUOTES, _MAX_ITEMS = 5, 2, 4


def dollars(cost_usd: float | None) -> str:
    return "cost unknown (no price)" if cost_usd is None else f"${cost_usd:.4f}" if cost_usd else "$0"


def show_diagnosis(diagnosis: Diagnosis, screen: Screen, restore: Callable[[str], str] = str) -> None:
    """`restore` undoes pseudonyms. It is used only on a terminal, which is local."""
    _Page(screen, restore if screen.is_terminal else str).show(diagnosis)


class _Page:
    def __init__(self, screen: Screen, restore: Callable[[str], str]) -> None:
        self._screen = screen
        self._restore = restore

    def show(self, diagnosis: Diagnosis) -> None:
        screen, restore = self._screen, self._restore
        screen.line(restore(diagnosis.question), "dim", lead="> ", lead_style="dim", rows=1)
        status, style = _STATUS[diagnosis.status]
        screen.line(f"{status}, {diagnosis.confidence} confidence", style)
        screen.line(restore(diagnosis.summary), "bold", rows=8)
        if cause := diagnosis.root_cause:
            text = f"{cause.kind} ({', '.join(cause.entities)}). {cause.description}"
            screen.line(restore(text), lead="Cause: ", lead_style="bold", rows=4)
        self._stop(diagnosis)
        self._claims(diagnosis.claims)
        self._list("Notes", diagnosis.notes)
        off = [gap for gap in diagnosis.not_checked if gap.reason == NOT_ENABLED]
        gaps = [
            f"{gap.server}: {gap.reason}" if gap.server else gap.reason
            for gap in diagnosis.not_checked
            if gap not in off
        ]
        gaps += [f"{NOT_ENABLED}: {', '.join(str(gap.server) for gap in off)}"] if off else []
        self._list("Not checked", gaps)
        self._list("Next steps", diagnosis.next_steps)
        screen.blank()
        calls = plural(len(diagnosis.evidence), "call")
        by = (
            diagnosis.model
            if diagnosis.answered_by == "model"
            else diagnosis.answered_by or diagnosis.backend
        )
        screen.line(f"run {diagnosis.run_id}, {by}, {calls}, {dollars(diagnosis.cost_usd)}", "dim")

    def _stop(self, diagnosis: Diagnosis) -> None:
        if diagnosis.terminated_by == TerminatedBy.NATURAL_STOP:
            return
        is_listed = any(gap.reason == diagnosis.error for gap in diagnosis.not_checked)
        why = (
            "no system answered"
            if is_listed
            else diagnosis.error or f"{_BUDGET_FLAGS[diagnosis.terminated_by]} was reached"
        )
        fallback = (
            " This answer is the playbooks'."
            if diagnosis.model and diagnosis.answered_by == "playbook"
            else ""
        )
        self._screen.line(f"{why.rstrip('.')}.{fallback}", lead="Stopped: ", lead_style="bold yellow", rows=4)

    def _claims(self, claims: Sequence[Claim]) -> None:
        if not claims:
            return
        screen = self._screen
        screen.blank()
        screen.line(f"Claims ({sum(claim.verified for claim in claims)} of {len(claims)} verified)", "bold")
        shown = (
            sorted(claims, key=lambda claim: claim.verified)[:_MAX_CLAIMS] if screen.is_terminal else claims
        )
        for claim in (claim for claim in claims if claim in shown):
            if claim.verified:
                tick = "\u2713" if screen.has_unicode else "+"
                screen.line(self._restore(claim.text), lead=f"  {tick} ", lead_style="green", rows=3)
            else:
                screen.line(self._restore(claim.text), lead="  UNVERIFIED ", lead_style="bold red", rows=3)
                screen.line("; ".join(claim.problems), "red", lead="    ", rows=2)
            for citation in claim.citations[: _MAX_QUOTES if screen.is_terminal else None]:
                lead = f"    {printable(one_line(citation.evidence, 12))} "
                screen.line(self._restore(citation.quote), "dim", lead=lead, lead_style="cyan", rows=2)
        self._more(len(claims) - len(shown))

    def _list(self, title: str, items: Sequence[str]) -> None:
        if not items:
            return
        self._screen.line(title, "bold")
        shown = items[:_MAX_ITEMS] if self._screen.is_terminal else items
        for item in shown:
            self._screen.line(self._restore(item), lead="  - ", rows=4)
        self._more(len(items) - len(shown))

    def _more(self, count: int) -> None:
        if count:
            self._screen.line(f"and {count} more, in the stored run", "dim", lead="    ")
