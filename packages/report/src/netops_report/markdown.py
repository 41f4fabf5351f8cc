"""A diagnosis to paste into a ticket. Nothing from a ticket, device or model becomes markup, a link or a mention."""

import re
from collections.abc import Iterable, Sequence

from netops_report import wording
from netops_report.timeline import timeline
from netops_text.plain import one_line, printable
from netops_types.diagnosis import Cell
from netops_types.records import StoredRun

_MARKUP = re.compile(r"[\\`*\[\]|~$!#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
# Trackers make links and mentions of these whatever the escapes, but not inside code.
_LIVE = re.compile(r"(?<!\S)(\S*(?:://|www\.|@)\S*)", re.IGNORECASE)


def code(text: str) -> str:
    line = printable(one_line(text))
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if len(fence) > 1 or not line else f"`{line}`"


def escaped(text: str) -> str:
    def plain(part: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", part).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    parts = _LIVE.split(printable(one_line(text)))
    joined = "".join(code(part) if at % 2 else plain(part) for at, part in enumerate(parts))
    return _NUMBERED.sub(r"\1\\\2", joined)


def table_in_markdown(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    def line(cells: Iterable[str]) -> str:
        # A bar ends a cell even inside code.
        return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", escaped(each)) for each in cells) + " |"

    return "\n".join(
        [line(columns), "|" + " --- |" * len(columns), *(line(map(wording.cell, row)) for row in rows)]
    )


def timeline_in_markdown(run: StoredRun) -> list[str]:
    rows = [[f"{each.time:%d %b %H:%M}", each.text, each.evidence] for each in timeline(run)]
    return (
        ["### Timeline (UTC)", table_in_markdown(["time", "what happened", "evidence"], rows)]
        if rows[1:]
        else []
    )


def corrections_in_markdown(run: StoredRun) -> list[str]:
    return [f"**Correction:** {escaped(said)}" for said in wording.corrections(run.feedback_history)]


def as_markdown(run: StoredRun) -> str:
    diagnosis = run.diagnosis
    blocks = [
        f"## {wording.verdict(diagnosis)}",
        *corrections_in_markdown(run),
        f"> {escaped(diagnosis.question)}",
        escaped(diagnosis.summary),
    ]
    blocks += [f"**{label}:** {escaped(text)}" for label, text in wording.headlines(diagnosis)]
    for table in (each for each in diagnosis.tables if each.rows):
        blocks += [f"### {escaped(table.title)}", table_in_markdown(table.columns, table.rows)]
    lines = []
    for claim in diagnosis.claims:
        problems = f" ({escaped('; '.join(claim.problems))})" if claim.problems else ""
        mark = wording.mark(claim) if claim.verified else f"**{wording.mark(claim)}**"
        lines.append(f"- {mark}: {escaped(claim.text)}{problems}")
        lines += [f"  - {escaped(citation.evidence)}: {code(citation.quote)}" for citation in claim.citations]
    blocks += ["### Claims", "\n".join(lines)] if lines else []
    for heading, items in wording.lists(diagnosis).items():
        blocks += [f"### {heading}", "\n".join(f"- {escaped(item)}" for item in items)]
    blocks += timeline_in_markdown(run)
    blocks += [f"**Runbook:** {escaped(link.title)} ({code(link.path)})" for link in diagnosis.runbooks]
    return "\n\n".join([*blocks, escaped(wording.footer(diagnosis))]) + "\n"
