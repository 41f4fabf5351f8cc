import io
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from netops_observability.store import RunStore, new_run_id
from support.agents import state_dir

AGES_IN_DAYS = (0.1, 2, 100, 200, 400)


@pytest.fixture
def kept():
    """Gives the ages of the runs that are left."""
    store, now = RunStore(state_dir()), datetime.now(UTC)
    files = {days: store.path(new_run_id(now - timedelta(days=days))) for days in AGES_IN_DAYS}
    for file in files.values():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("{}")
    return lambda: tuple(days for days, file in files.items() if file.exists())


@pytest.mark.parametrize(
    ("age", "left"),
    [("1d", 1), ("30d", 2), ("6mo", 3), ("6 Months", 3), ("1y", 4), ("0.5 years", 3), ("999y", 5)],
)
def test_cron_prunes_by_days_months_and_years(command, kept, age, left):
    assert command("runs", "--prune", age)[0] == 0
    assert kept() == AGES_IN_DAYS[:left]


@pytest.mark.parametrize(
    ("age", "said"),
    [
        ("6M", "Write 6mo or 6min"),
        ("6m", "Write 6mo or 6min"),
        (" 6 M ago", "Write 6mo or 6min"),
        ("2999-01-01", "in the future"),
        ("-30d", "not a time"),
        ("", "not a time"),
    ],
)
def test_an_age_that_may_be_a_slip_is_refused_even_with_yes(command, kept, age, said):
    status, _, errors = command("runs", f"--prune={age}", "--yes")
    assert (status, said in errors, kept()) == (2, True, AGES_IN_DAYS)


def test_other_flags_do_not_read_months_as_minutes_either(command):
    assert "Write 6mo or 6min" in command("cost", "--since", "6M")[2]
    assert [command("cost", "--since", age)[0] for age in ("6mo", "30m")] == [0, 0]


@pytest.mark.parametrize("age", ["1h", "6min", "now", "0d"])
def test_with_no_terminal_an_age_under_a_day_needs_yes(command, kept, age):
    status, _, errors = command("runs", "--prune", age)
    assert (status, "5 of 5 runs" in errors, kept()) == (2, True, AGES_IN_DAYS)
    assert command("runs", "--prune", age, "--yes")[1] == "Deleted 5 runs.\n"


def test_a_dry_run_deletes_nothing(command, kept):
    assert command("runs", "--prune", "1h", "--dry-run")[1].startswith("Would delete 5 of 5 runs")
    said = json.loads(command("runs", "--prune", "1y", "--dry-run", "--yes", "--json")[1])
    assert (said["deleted"], len(said["would_delete"]), kept()) == ([], 1, AGES_IN_DAYS)
    assert command("runs", "--dry-run")[0] == 2


@pytest.mark.parametrize(("typed", "left"), [("y\n", 2), ("n\n", 5), ("\n", 5), ("", 5)])
def test_a_terminal_is_asked_first(command, kept, monkeypatch, typed, left):
    monkeypatch.setattr("netops_agent.prune.has_terminal", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert "Delete 3 of 5 runs" in command("runs", "--prune", "30d")[2]
    assert kept() == AGES_IN_DAYS[:left]


def test_runs_that_another_prune_deletes_meanwhile_are_passed_over(command, monkeypatch):
    folder, glob = state_dir() / "runs", Path.glob
    folder.mkdir(parents=True)
    for number in range(3):
        (folder / f"20200101-000000-{number:08}.json").touch()

    def raced(*arguments):
        found = sorted(glob(*arguments))
        (folder / "20200101-000000-00000000.json").unlink(missing_ok=True)
        return found

    monkeypatch.setattr(Path, "glob", raced)
    assert command("runs", "--prune", "30d")[:2] == (0, "Deleted 2 runs.\n")


def test_two_prunes_at_once_delete_each_run_once():
    store, ids = RunStore(state_dir()), [f"20200101-000000-{number:08}" for number in range(500)]
    store.path(ids[0]).parent.mkdir(parents=True)
    for id in ids:
        store.path(id).touch()
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: store.delete(store.older_than(datetime.now(UTC))), range(2))
    assert sorted(first + second) == ids
