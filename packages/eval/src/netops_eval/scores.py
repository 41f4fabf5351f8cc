"""scores.csv."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from netops_eval.results import Outcome, read_plan
from netops_formats.files import MIB, read_text, write_whole
from netops_text.plain import one_line, printable
from netops_types import UsageError

MAX_SCORES_BYTES = 64 * MIB
# The columns of text, which are written on one line. A quote that is left open swallows the rows below it.
_ONE_LINE = ("id", "culprits", "reasons", "judge_reason", "error")
_FORMULA = ("=", "+", "-", "@")


def csv_cell(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:.8f}".rstrip("0").rstrip(".")
    text = printable(one_line(value)).replace(";", ",")  # some spreadsheets begin a new cell at a semicolon
    return f"'{text}" if text.startswith(_FORMULA) else text


def all_clears(outcomes: Sequence[Outcome]) -> str:
    """Both counts, since an agent that never clears anything has no false all-clear either."""
    healthy, others = list[bool](), list[bool]()
    for each in outcomes:
        if expected := each.columns.get("expected_status"):
            is_cleared = each.columns.get("status") == "no_fault_found"
            (healthy if expected == "no_fault_found" else others).append(is_cleared)
    share = f" ({sum(healthy) / len(healthy):.0%})" if healthy else ""
    return (
        f"False all-clears: {sum(others)} of {len(others)}. "
        f"Healthy cases cleared: {sum(healthy)} of {len(healthy)}{share}."
    )


def write_scores(outcomes: Sequence[Outcome], folder: Path) -> None:
    names = list(
        dict.fromkeys(
            name for each in sorted(outcomes, key=lambda o: -len(o.columns)) for name in each.columns
        )
    )
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["id", "repeat", "score", *names, "error", "cost_usd", "seconds"])
    for each in outcomes:
        cells = [
            each.id,
            each.repeat,
            each.score,
            *map(each.columns.get, names),
            each.error,
            each.cost_usd,
            each.seconds,
        ]
        writer.writerow(map(csv_cell, cells))
    write_whole(folder / "scores.csv", text.getvalue())


def read_scores(place: Path) -> dict[str, list[float | None]]:
    """Each case's scores, from the file or its folder, also after a spreadsheet has saved it.

    None stands for a sample whose row is lost.
    """
    file = place / "scores.csv" if place.is_dir() else place
    scores, repeats = defaultdict[str, list[float | None]](list), 1
    text = read_text(file, MAX_SCORES_BYTES).strip()
    if text.startswith("sep="):
        text = text.partition("\n")[2]
    reader = csv.DictReader(
        io.StringIO(text), delimiter=max(",;\t", key=text.partition("\n")[0].count), skipinitialspace=True
    )
    reader.fieldnames = [name.strip().lower() for name in reader.fieldnames or ()]
    if missing := next((name for name in ("id", "score") if name not in reader.fieldnames), None):
        raise UsageError(f"{file}: has no column '{missing}'.")
    try:
        rows = [(reader.line_num, row) for row in reader if _cell(row, "id") or _cell(row, "score")]
    except csv.Error as error:
        raise UsageError(f"{file}: line {reader.line_num + 1}: {error}.") from None
    for line, row in rows:
        if not _cell(row, "id"):
            raise UsageError(f"{file}: line {line}: has a score, and no id.")
        if any("\n" in _cell(row, name) for name in _ONE_LINE):
            raise UsageError(
                f"{file}: line {line}: ends a cell of several lines. Is a quote left open above?"
            )
        try:
            score = float(_cell(row, "score").replace(",", "."))
        except ValueError:
            score = -1
        if not 0 <= score <= 1:
            raise UsageError(f"{file}: line {line}: score: must be a number from 0 to 1.")
        scores[_cell(row, "id")].append(score)
        if re.fullmatch(r"[0-9]{1,3}", _cell(row, "repeat")):
            repeats = max(repeats, int(_cell(row, "repeat")))
    if not scores:
        raise UsageError(f"{file}: has no scores.")
    # A file on its own has no plan, but a run takes as many samples of each case.
    planned = Counter(sample.id for sample in read_plan(place)) or dict.fromkeys(scores, repeats)
    for id, count in planned.items():
        scores[id] += [None] * (count - len(scores[id]))
    return scores


def _cell(row: Mapping[str, str | None], name: str) -> str:
    return (row.get(name) or "").strip()
