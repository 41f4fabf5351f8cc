"""scores.csv."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from netops_eval.runner import Outcome
from netops_observability.store import write_whole
from netops_types import UsageError
from netops_types.files import MIB, read_text
from netops_types.text import one_line, printable

MAX_SCORES_BYTES = 64 * MIB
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


def read_scores(place: Path) -> dict[str, list[float]]:
    """Each case's scores, from the file or its folder, also after a spreadsheet has saved it."""
    file, scores = place / "scores.csv" if place.is_dir() else place, defaultdict(list)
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
        rows = [(reader.line_num, row) for row in reader if (row["id"] or "").strip()]
    except csv.Error as error:
        raise UsageError(f"{file}: line {reader.line_num + 1}: {error}.") from None
    for line, row in rows:
        try:
            score = float((row["score"] or "").replace(",", "."))
        except ValueError:
            score = -1
        if not 0 <= score <= 1:
            raise UsageError(f"{file}: line {line}: score: must be a number from 0 to 1.")
        scores[row["id"].strip()].append(score)
    if not scores:
        raise UsageError(f"{file}: has no scores.")
    return scores
