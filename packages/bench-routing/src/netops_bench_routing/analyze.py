"""Writing the tables as Markdown, CSV and LaTeX. A model's name stays text in each."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from netops_bench_routing.records import Cell
from netops_bench_routing.tables import ScoreTable, series_of, tables
from netops_eval.scores import csv_cell
from netops_formats.files import write_whole
from netops_report.markdown import escaped
from netops_text.plain import one_line, printable
from netops_types import UsageError

_KEY = (
    "Accuracy counts an error or an overflow as wrong, and leaves out impossible cases, whose labelled path cannot "
    "exist. Other figures are means over the cases that ran to their end. OVF: over a quarter of the cases "
    "overflowed the model's context. TLE: over a quarter took an hour or more."
)
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
)


def analyze(cells: Sequence[Cell], out: Path, *, with_plots: bool) -> list[Path]:
    """Gives the files that it wrote."""
    if not (series := series_of(cells)):
        raise UsageError("no case has finished yet.")
    found, written = list(tables(series)), []
    try:
        out.mkdir(parents=True, exist_ok=True)
        if with_plots:
            from netops_bench_routing.plots import draw

            written = draw(series, out)
        pictures = [f"![Accuracy, tokens and time on {file.stem}]({file.name})" for file in written]
        texts = {
            "tables.md": "\n\n".join(["# RoutingBench", _KEY, *pictures, *map(_markdown, found)]) + "\n",
            "tables.tex": "\n\n".join([r"% Needs \usepackage{longtable}.", _KEY, *map(_latex, found)]) + "\n",
            "by_scale.csv": _csv([cell.summary() for cell in cells]),
            "by_change_type.csv": _csv([row for cell in cells for row in _of_each_type(cell)]),
        }
        for name, text in texts.items():
            write_whole(out / name, text)
    except OSError as error:
        raise UsageError(f"--out: {out}: {error.strerror}.") from None
    return [*(out / name for name in texts), *written]


def _of_each_type(cell: Cell) -> Iterable[dict[str, str | float | None]]:
    for name in dict.fromkeys(record.change_type for record in cell.records):
        part = Cell(cell.of_type(name).records, cell.heading).summary()
        yield {"change_type": name} | {
            key: value for key, value in part.items() if key not in ("cases", "n_undone")
        }


def _markdown(table: ScoreTable) -> str:
    rows = [[escaped(text) for text in row] for row in (table.header, *table.rows)]
    rows.insert(1, ["---"] * len(table.header))
    return f"## {escaped(table.title)}\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _latex(table: ScoreTable) -> str:
    def text(plain: str) -> str:
        return printable(one_line(plain)).translate(_LATEX)

    header, *rows = (" & ".join(map(text, row)) + r" \\" for row in (table.header, *table.rows))
    opening = [rf"\begin{{longtable}}{{{'l' * len(table.header)}}}", rf"\caption{{{text(table.title)}}} \\"]
    return "\n".join([*opening, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{longtable}"])


def _csv(rows: Sequence[dict[str, str | float | None]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [list(rows[0]), *(map(csv_cell, row.values()) for row in rows)]
    )
    return text.getvalue()
