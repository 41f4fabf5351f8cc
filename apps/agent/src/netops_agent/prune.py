"""`runs --prune`. Nothing brings a run back, so an age that may be a slip deletes none."""

import json
import re
from datetime import datetime, timedelta

import typer

from netops_context.window import ambiguous_unit, time_flag
from netops_guardrails.approval import has_terminal
from netops_observability.store import RunStore
from netops_text.plain import plural
from netops_types import UsageError


def prune_runs(store: RunStore, age: str, *, yes: bool, dry_run: bool, as_json: bool) -> None:
    now = datetime.now().astimezone()
    before = _cut_off(age, now)
    old = store.older_than(before)
    which = f"{len(old)} of {plural(len(store.ids()), 'run')}, from before {before:%Y-%m-%d %H:%M %z}"
    if dry_run:
        print(json.dumps({"deleted": [], "would_delete": old}) if as_json else f"Would delete {which}.")
        return
    if not yes and has_terminal():
        if old and not typer.confirm(f"Delete {which}?", err=True):
            old = []
    elif not yes and now - before < timedelta(days=1):
        raise UsageError(f"--prune: '{age}' is under a day, and would delete {which}. Add --yes to do it.")
    deleted = store.delete(old)
    print(json.dumps({"deleted": deleted}) if as_json else f"Deleted {plural(len(deleted), 'run')}.")


def _cut_off(age: str, now: datetime) -> datetime:
    # An incident's 30m is minutes, but who keeps runs for 6m may well mean months.
    if found := re.fullmatch(r"([\d.]+) ?m(?: ago)?", age.strip()):
        raise ambiguous_unit("--prune", age, found[1])
    before = time_flag("--prune", age, now)
    if before > now:
        raise UsageError(
            f"--prune: '{age}' is in the future, so every run is older. Give an age, such as 30d."
        )
    return before
