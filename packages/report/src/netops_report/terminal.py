"""A diagnosis on one screen."""

import json
import shlex
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

from rich.cells import cell_len, set_cell_size

from netops_network.listings import records_in
from netops_report import wording
from netops_report.screen import Screen
from netops_text.plain import compact_json, one_line, plural, printable
from netops_types import Claim, Diagnosis, Evidence
from netops_types.diagnosis import Cell, Table

_STYLES = {
    "diagnosed": "bold red",
    "no_fault_found": "bold green",
    "inconclusive": "bold yellow",
    "answered": "bold cyan",
}
_MAX_CLAIMS, _MAX_QUOTES, _MAX_ITEMS, _MAX_ROWS = 5, 2, 4, 20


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


def show_rows(
    table: Table, screen: Screen, restore: Callable[[str], str] = str, most: int | None = None
) -> None:
    """A terminal gets the columns that fit it, and a pipe all."""
    cut = 48 if screen.is_terminal else None
    lines = [table.columns, *(map(wording.cell, row) for row in table.rows[:most])]
    cells = [[printable(one_line(restore(each), cut)) for each in line] for line in lines]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    fitting = max(2, sum(end <= screen.width + 2 for end in accumulate(width + 2 for width in widths)))
    kept = fitting if screen.is_terminal else len(widths)
    screen.line(restore(table.title), "bold")
    for at, line in enumerate(cells if table.rows else []):
        text = "  ".join(set_cell_size(each, width) for each, width in zip(line[:kept], widths, strict=False))
        screen.line("", lead=text.rstrip(), lead_style="" if at else "dim")
    rows, columns = len(table.rows) + 1 - len(cells), len(widths[kept:])
    if more := [
        plural(count, f"more {noun}") for count, noun in ((rows, "row"), (columns, "column")) if count
    ]:
        screen.line(f"and {' and '.join(more)}: pipe it, or give --json", "dim")


def show_result(result: Evidence, screen: Screen, remarks: Screen) -> None:
    """One tool's. What is no list of records is shown as it is."""
    records = [found.record for found in records_in([result])]
    if not records:
        for line in result.output.splitlines():
            screen.line("", lead=line)
        return
    columns = list(dict.fromkeys(name for record in records for name in record))
    rows = [[_flat(record.get(name)) for name in columns] for record in records]
    show_rows(Table(title=result.tool, columns=columns, rows=rows, evidence=[]), screen)
    listing = json.loads(result.output)
    cut = listing.get("omitted") and f"{listing['omitted']} more rows were left out: raise limit."
    gaps = listing.get("gaps")
    for remark in filter(None, [cut, listing.get("note"), *(gaps if isinstance(gaps, list) else [])]):
        remarks.line(str(remark), "yellow")


def _flat(value: object) -> Cell:
    if isinstance(value, list):
        return ", ".join(wording.cell(_flat(each)) for each in value)
    return value if isinstance(value, str | int | float | None) else compact_json(value)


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
        for table in (each for each in diagnosis.tables if each.rows):
            self._screen.blank()
            show_rows(table, self._screen, self._restore, _MAX_ROWS if self._is_cut else None)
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
