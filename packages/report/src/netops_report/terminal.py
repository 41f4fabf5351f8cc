"""A diagnosis on one screen."""

import shlex
from collections.abc import Callable, Mapping, Sequence

from netops_report import wording
from netops_report.screen import Screen
from netops_types import Claim, Diagnosis
from netops_types.text import one_line, printable

_STYLES = {"diagnosed": "bold red", "no_fault_found": "bold green", "inconclusive": "bold yellow"}
_MAX_CLAIMS, _MAX_QUOTES, _MAX_ITEMS = 5, 2, 4


def show_diagnosis(
    diagnosis: Diagnosis, screen: Screen, restore: Callable[[str], str] = str, *, whole: bool = False
) -> None:
    """`restore` undoes pseudonyms. It is used only on a terminal, which is local."""
    _Page(screen, restore if screen.is_terminal else str, is_cut=screen.is_terminal and not whole).show(
        diagnosis
    )


def show_table(rows: Sequence[Mapping[str, str | float | None]], screen: Screen) -> None:
    def cell(heading: str, value: str | float | None) -> str:
        if isinstance(value, str):
            return printable(one_line(value, 40))
        return "-" if value is None else f"{value:.4f}" if heading.endswith("usd") else f"{value:.0f}"

    lines = [list(rows[0]), *([cell(*pair) for pair in row.items()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for at, (first, *others) in enumerate(lines):
        text = first.ljust(widths[0]) + "".join(
            each.rjust(width + 2) for each, width in zip(others, widths[1:], strict=True)
        )
        screen.line("", lead=text, lead_style="" if at else "bold")
    screen.blank()


class _Page:
    def __init__(self, screen: Screen, restore: Callable[[str], str], *, is_cut: bool) -> None:
        self._screen = screen
        self._restore = restore
        self._is_cut = is_cut

    def show(self, diagnosis: Diagnosis) -> None:
        self._line(diagnosis.question, 1, "dim", "> ", "dim")
        self._line(wording.verdict(diagnosis), 1, _STYLES[diagnosis.status])
        self._line(diagnosis.summary, 8, "bold")
        for label, text in wording.headlines(diagnosis):
            self._line(text, 4, "", f"{label}: ", "bold" if label == "Cause" else "bold yellow")
        self._claims(diagnosis.claims)
        for heading, items in wording.lists(diagnosis).items():
            self._list(heading, items)
        for link in diagnosis.runbooks:
            self._line(f"{link.title} (kb show {shlex.quote(link.path)})", 2, "", "Runbook: ", "bold")
        if not diagnosis.runbooks:
            self._screen.blank()
        self._screen.line(wording.footer(diagnosis), "dim")

    def _line(self, text: str, rows: int, style: str = "", lead: str = "", lead_style: str = "") -> None:
        self._screen.line(
            self._restore(text), style, lead=lead, lead_style=lead_style, rows=rows if self._is_cut else None
        )

    def _claims(self, claims: Sequence[Claim]) -> None:
        if not claims:
            return
        screen = self._screen
        screen.blank()
        screen.line(f"Claims ({sum(claim.verified for claim in claims)} of {len(claims)} verified)", "bold")
        shown = wording.most_telling(claims, _MAX_CLAIMS) if self._is_cut else claims
        for claim in shown:
            if claim.verified:
                self._line(claim.text, 3, "", "  \u2713 " if screen.has_unicode else "  + ", "green")
            else:
                colour = "yellow" if claim.inference else "red"
                self._line(
                    claim.text, 3, "", f"  {wording.mark(claim)}{':' * claim.inference} ", f"bold {colour}"
                )
                if claim.problems:
                    self._line("; ".join(claim.problems), 2, colour, "    ")
            for citation in claim.citations[: _MAX_QUOTES if self._is_cut else None]:
                self._line(
                    citation.quote, 2, "dim", f"    {printable(one_line(citation.evidence, 12))} ", "cyan"
                )
        self._more(len(claims) - len(shown))

    def _list(self, title: str, items: Sequence[str]) -> None:
        self._screen.line(title, "bold")
        shown = items[:_MAX_ITEMS] if self._is_cut else items
        for item in shown:
            self._line(item, 4, lead="  - ")
        self._more(len(items) - len(shown))

    def _more(self, count: int) -> None:
        if count:
            self._screen.line(f"and {count} more: netops-agent show last", "dim", lead="    ")
