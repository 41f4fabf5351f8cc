"""The commands that read the runbooks."""

import json
import sys
from typing import Annotated

import typer

from netops_agent.flags import AsJson, Config
from netops_agent_build import load_settings
from netops_agent_build.logs import passing_redactor
from netops_agent_build.runbooks import Runbooks
from netops_rag.corpus import STARTER_ROOT, read, scan
from netops_report.screen import Screen
from netops_text.plain import printable, suggest
from netops_types import UsageError

kb = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@kb.command()
def search(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="Words, or a whole ticket.")],
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many to list.")] = 5,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """Search the runbooks at NETOPS_RAG_ROOT, or else the starters."""
    if not query.strip():
        raise UsageError("QUERY is empty. Give some words to look for.")
    settings = load_settings(config)
    hits, redact = Runbooks(settings).search(query, limit), passing_redactor(settings).redact
    if as_json:
        print(
            json.dumps(
                [{"path": h.runbook.path, "title": redact(h.runbook.title), "score": h.score} for h in hits],
                indent=2,
            )
        )
        return
    for hit in hits:
        Screen(sys.stdout).line(
            f"{hit.runbook.path}: {redact(hit.runbook.title)}", lead=f"{hit.score:6.1f}  ", lead_style="dim"
        )
    if not hits:
        print("No runbook matches.", file=sys.stderr)


@kb.command()
def show(
    path: Annotated[str, typer.Argument(metavar="PATH", help="As a search or an answer gives it.")],
    config: Config = None,
) -> None:
    """Print a runbook, with its secrets masked."""
    settings = load_settings(config)
    roots = filter(None, [STARTER_ROOT, Runbooks(settings).team_root])
    known = {each: root for root in roots for each in scan(root)}
    runbook = read(known[path], path) if path in known else None
    if runbook is None:
        raise UsageError(f"PATH: there is no runbook '{path}'. {suggest(path, known)}")
    print(printable(passing_redactor(settings).redact(runbook.text)).rstrip())
