"""Evidence as a person reads it: a table with the cited cells marked, charts, a diff, and the raw text."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from netops_report import charts, diffs
from netops_report.records import Cited, Fields, Records, Span, cited_in, records_of, span_of
from netops_report.topology import OF_A_SWEEP
from netops_report.wording import field_value
from netops_types import CauseKind, Citation, Evidence
from netops_types.records import StoredRun

_CONTEXT_CHARACTERS, _CONTEXT_ROWS = 1200, 1
_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARTS = 100, 40, 4


class MarkedCell(NamedTuple):
    text: str
    is_cited: bool


class MarkedRow(NamedTuple):
    cells: list[MarkedCell]
    is_cited: bool


class Excerpt(NamedTuple):
    before: str
    quote: str
    after: str


@dataclass
class Exhibit:
    evidence: Evidence
    raw: Excerpt
    header: dict[str, MarkedCell] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    rows: list[MarkedRow] = field(default_factory=list)
    total: int = 0
    plots: list[charts.Chart] = field(default_factory=list)
    diff: list[diffs.DiffLine] = field(default_factory=list)


class Exhibits:
    def __init__(self, run: StoredRun) -> None:
        self._diagnosis, self._window = run.diagnosis, (run.since, run.until)
        self._evidence = {item.id: item for item in run.diagnosis.evidence}
        self._records = {id: records_of(item) for id, item in self._evidence.items()}
        self._spans: defaultdict[str, list[Span]] = defaultdict(list)
        for citation in (each for claim in run.diagnosis.claims for each in claim.citations):
            if citation.verified and citation.evidence in self._evidence:
                self._spans[citation.evidence].append(span_of(citation, self._evidence[citation.evidence]))

    def whole(self, evidence: Evidence) -> Exhibit:
        exhibit = Exhibit(evidence, Excerpt(evidence.output, "", ""))
        if records := self._records[evidence.id]:
            cited = cited_in(evidence, records, spans) if (spans := self._spans[evidence.id]) else Cited()
            shown = sorted({*range(min(len(records.rows), _MAX_ROWS)), *cited.rows})
            _tabulate(exhibit, records, cited, shown, records.header)
            self._illustrate(exhibit, records, shown)
        return exhibit

    def quoted(self, number: int, citation: Citation) -> Exhibit | None:
        """What a quote of the claim at that place covers, with the rows around it. None if it is not there."""
        if not (citation.verified and (evidence := self._evidence.get(citation.evidence))):
            return None
        span = span_of(citation, evidence)
        exhibit = Exhibit(evidence, _excerpt(evidence.output, span))
        if records := self._records[evidence.id]:
            cited, near = cited_in(evidence, records, [span]), range(-_CONTEXT_ROWS, _CONTEXT_ROWS + 1)
            shown = sorted({at + step for at in cited.rows for step in near} & set(range(len(records.rows))))
            _tabulate(
                exhibit,
                records,
                cited,
                shown,
                {name: records.header[name] for name in records.header if name in cited.header},
            )
            if cited.rows:
                self._illustrate(exhibit, records, sorted(cited.rows))
            exhibit.diff = exhibit.diff or self._since_the_sweep(number, evidence) or self._drift(citation)
        return exhibit

    def cited_rows(self, citations: Sequence[Citation]) -> list[Fields]:
        rows = []
        for citation in citations:
            evidence, records = self._evidence.get(citation.evidence), self._records.get(citation.evidence)
            if evidence and records and citation.verified:
                rows += [
                    records.rows[at] for at in cited_in(evidence, records, [span_of(citation, evidence)]).rows
                ]
        return rows

    def _illustrate(self, exhibit: Exhibit, records: Records, shown: list[int]) -> None:
        exhibit.diff = diffs.of_edits(
            [records.rows[at] for at in sorted({*shown, *range(min(len(records.rows), _MAX_ROWS))})]
        )
        own = [chart for at in shown if (chart := charts.of_a_row(records.rows[at], self._window))]
        if not exhibit.diff:
            exhibit.plots = own[:_MAX_CHARTS] or list(filter(None, [charts.of_a_list(records.rows)]))

    def _since_the_sweep(self, number: int, evidence: Evidence) -> list[diffs.DiffLine]:
        """A sweep's reading is cited right after the present one, from the same tool."""
        if not (number and evidence.tool.startswith(OF_A_SWEEP)):
            return []
        tool, then = evidence.tool.removeprefix(OF_A_SWEEP), self._records[evidence.id]
        ids = {id for id, item in self._evidence.items() if item.tool == tool}
        present = [each for each in self._diagnosis.claims[number - 1].citations if each.evidence in ids]
        if not (present and then):
            return []
        return diffs.between(next(iter(then.rows), {}), next(iter(self.cited_rows(present)), {}))

    def _drift(self, citation: Citation) -> list[diffs.DiffLine]:
        """A line that only the router has, or only its saved file."""
        cause, records = self._diagnosis.root_cause, self._records[citation.evidence]
        if not (cause and cause.kind == CauseKind.CONFIG_DRIFT and records):
            return []
        with suppress(ValueError, RecursionError):
            line = json.loads(citation.quote)
            for row in [records.header, *self.cited_rows([citation])]:
                if isinstance(lines := row.get("lines"), list) and isinstance(line, str) and line in lines:
                    is_saved = "file" in row
                    return [
                        diffs.DiffLine("heading", field_value(row.get("file" if is_saved else "section"))),
                        diffs.DiffLine("removed" if is_saved else "added", line),
                    ]
        return []


def _tabulate(exhibit: Exhibit, records: Records, cited: Cited, shown: list[int], header: Fields) -> None:
    exhibit.header = {
        name: MarkedCell(field_value(value), name in cited.header) for name, value in header.items()
    }
    # The cited rows' own fields come first, so that a phone shows them.
    names = dict.fromkeys(name for at in (*cited.rows, *shown) for name in records.rows[at])
    quoted = {name for fields in cited.rows.values() for name in fields}
    exhibit.columns = [name for at, name in enumerate(names) if at < _MAX_COLUMNS or name in quoted]
    exhibit.total = len(records.rows)
    for at in shown:
        row, marked = records.rows[at], cited.rows.get(at, set())
        cells = [
            MarkedCell(field_value(row.get(name), "\n" if name == "lines" else ", "), name in marked)
            for name in exhibit.columns
        ]
        exhibit.rows.append(MarkedRow(cells, at in cited.rows))


def _excerpt(output: str, span: Span) -> Excerpt:
    before, after = output[: span[0]], output[span[1] :]
    return Excerpt(
        "..." * (len(before) > _CONTEXT_CHARACTERS) + before[-_CONTEXT_CHARACTERS:],
        output[span[0] : span[1]],
        after[:_CONTEXT_CHARACTERS] + "..." * (len(after) > _CONTEXT_CHARACTERS),
    )
