"""The commands that read stored runs and the ledger."""

import json
import sys
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from netops_agent.flags import AsJson, Config
from netops_agent.prune import prune_runs
from netops_agent_build import load_settings
from netops_agent_build.verification import as_it_stands, what_no_longer_holds
from netops_config.paths import state_dir
from netops_context.window import time_flag
from netops_cost.rollup import GROUPINGS, roll_up
from netops_observability.jsonl import RecordStream
from netops_observability.store import DamagedRunError, RunStore
from netops_report.hand_over import as_postmortem, for_customers
from netops_report.markdown import as_markdown
from netops_report.screen import Screen
from netops_report.terminal import show_diagnosis, show_table
from netops_report.wording import corrections
from netops_security.redactor import RunRedactor
from netops_text.plain import one_line, plural, suggest
from netops_types import Diagnosis, UsageError

Run = Annotated[str, typer.Argument(metavar="RUN", help="Its id, a unique start of it, or last.")]
_FORMATS = ("text", "markdown", "json", "html", "customer", "postmortem")
_DEMO_MARK = "[DEMO] "


def print_diagnosis(diagnosis: Diagnosis, *, as_json: bool, whole: bool = False) -> None:
    if as_json:
        # ASCII only, so that no control character in the evidence reaches a terminal.
        print(json.dumps(diagnosis.model_dump(mode="json"), indent=2), flush=True)
        return
    screen = Screen(sys.stdout)
    if screen.is_terminal:
        screen.blank()
    people = RunRedactor(b"", pseudonyms=RunStore(state_dir()).pseudonyms(diagnosis.run_id))
    show_diagnosis(diagnosis, screen, people.restore, whole=whole)


def runs(
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many to list.")] = 20,
    prune: Annotated[
        str | None, typer.Option(metavar="AGE", help="Delete those older than this: 30d, 6mo, 1y or a date.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Prune without asking, even under a day.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what --prune would delete.")] = False,
    as_json: AsJson = False,
) -> None:
    store, errors = RunStore(state_dir()), Screen(sys.stderr)
    if prune is not None:
        prune_runs(store, prune, yes=yes, dry_run=dry_run, as_json=as_json)
        return
    if yes or dry_run:
        raise UsageError(f"{'--yes' if yes else '--dry-run'} is only for --prune AGE.")
    ids, found = store.ids(), []
    for id in islice(ids, limit):
        try:
            found.append(store.load(id))
        except DamagedRunError as error:
            errors.line(str(error), "yellow")
    fields = {"run_id", "question", "status", "confidence", "summary", "incident_class", "cost_usd", "demo"}
    if as_json:
        rows = [
            {
                "started_at": run.started_at.isoformat(),
                **run.diagnosis.model_dump(mode="json", include=fields),
            }
            for run in found
        ]
        print(json.dumps(rows, indent=2))
        return
    screen = Screen(sys.stdout)
    for diagnosis in (run.diagnosis for run in found):
        lead = f"{diagnosis.run_id[:40]}  {diagnosis.status:<14} {diagnosis.confidence:<6} "
        screen.line(
            _DEMO_MARK * diagnosis.demo + one_line(diagnosis.summary, 200),
            lead=lead,
            lead_style="dim",
            rows=1,
        )
    if len(ids) > limit or not ids:
        errors.line(
            f"{len(ids) - limit} older runs are not listed: raise --limit."
            if ids
            else "No run is stored yet."
        )


def show(
    run: Run,
    form: Annotated[
        str,
        typer.Option("--format", metavar="NAME", help="text, markdown, json, html, customer or postmortem."),
    ] = "text",
    as_json: AsJson = False,
) -> None:
    if form not in _FORMATS:
        raise UsageError(f"--format: '{form}' is not allowed. {suggest(form, _FORMATS)}")
    store = RunStore(state_dir())
    stored = store.load(store.resolve(run))
    if what_no_longer_holds(stored):
        Screen(sys.stderr).line(
            f"This run has changed since it was stored. See: netops-agent verify {run}", "yellow"
        )
        stored = as_it_stands(stored)
    if as_json or form in ("text", "json"):
        for said in corrections(stored.feedback_history) if form == "text" and not as_json else ():
            Screen(sys.stdout).line(said, "bold yellow")
        print_diagnosis(stored.diagnosis, as_json=as_json or form == "json", whole=True)
    elif form != "html":
        print(
            {"markdown": as_markdown, "customer": for_customers, "postmortem": as_postmortem}[form](stored),
            end="",
        )
    else:
        from netops_report.html import as_html

        print(as_html(stored).encode("ascii", "xmlcharrefreplace").decode())


def verify(run: Run) -> None:
    store, screen = RunStore(state_dir()), Screen(sys.stdout)
    try:
        stored = store.load(store.resolve(run))
    except DamagedRunError as error:
        screen.line(str(error), "red")
        raise typer.Exit(1) from None
    problems, claims = what_no_longer_holds(stored), stored.diagnosis.claims
    for problem in problems:
        screen.line(problem, "red")
    if problems:
        raise typer.Exit(1)
    verified = sum(claim.verified for claim in claims)
    screen.line(
        f"{stored.diagnosis.run_id}: {verified} of {plural(len(claims), 'claim')} verified, as when it was stored."
    )
    if stored.answer_fingerprints is None:
        screen.line("It has no fingerprint of its answer, so an edit of its summary or cause may not show.")


def cost(
    by: Annotated[
        list[str] | None, typer.Option(metavar="WHAT", help="day, class, model or server. By default, each.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="TIME", help="Only from then: 7d, or ISO 8601.")
    ] = None,
    ledger: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Read this instead of runs.jsonl.")
    ] = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    if unknown := next((each for each in by or () if each not in GROUPINGS), None):
        raise UsageError(f"--by: '{unknown}' is not allowed. {suggest(unknown, GROUPINGS)}")
    path = ledger or load_settings(config).observability.ledger or state_dir() / "runs.jsonl"
    start = (
        f"{time_flag('--since', since, datetime.now().astimezone()).astimezone(UTC):%Y-%m-%dT%H:%M:%S}"
        if since
        else ""
    )
    records = RecordStream(path).oldest_first() if ledger or path.exists() else ()
    try:
        recent = (record for record in records if str(record.get("timestamp")) >= start)
        tables = roll_up(RunStore(state_dir()).marking_demos(recent))
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}.") from None
    chosen = {each: tables[each] for each in by or GROUPINGS}
    if as_json:
        print(json.dumps(chosen, indent=2))
    elif not any(chosen.values()):
        print("The ledger has no such run yet.")
    else:
        for grouping, rows in chosen.items():
            for row in rows:
                row[grouping] = f"{_DEMO_MARK if row.pop('demo') else ''}{row[grouping]}"
            if rows:
                show_table(rows, Screen(sys.stdout))
