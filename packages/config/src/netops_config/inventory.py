"""The inventory at the agent's start: its sources are read again, and each server gets what its own devices need."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from netops_config.presets import known_platforms, load_presets
from netops_formats.files import user_path, write_whole
from netops_inventory.copies import STATE_VARIABLE, Copies, copy_of
from netops_inventory.reading import read_inventory
from netops_inventory.records import Inventory, InventorySource
from netops_types import UsageError

VARIABLE = "NETOPS_INVENTORY"
# How a server finds the sources' copies, and the operator's SSH agent.
OF_THE_OPERATOR = (STATE_VARIABLE, "SSH_AUTH_SOCK")
_FRESH_S = 600
# With a copy to fall back on, an incident does not wait long for a source that hangs.
_WITH_A_COPY_S, _WITH_NONE_S = 15, 300
_INHERITED = ("HOME", "LANG", "LOGNAME", "PATH", "USER")


def load_inventory(given: str, variables: Mapping[str, str]) -> Inventory:
    """Raises UsageError."""
    try:
        return read_inventory(user_path(given), known_platforms(), variables)
    except UsageError as error:
        raise UsageError(f"{VARIABLE}: {error}") from None


class Inventories:
    """Each is read once, however many servers need it. Its methods raise UsageError."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self._variables = variables
        self._read: dict[str, Inventory] = {}

    def load(self, given: str) -> Inventory:
        if given not in self._read:
            self._read[given] = load_inventory(given, self._variables)
        return self._read[given]

    def refresh(self, given: str, *, is_asked_for: bool = False) -> list[str]:
        """Reads its stale sources again. Gives a sentence for each that could not be read."""
        copies, problems = Copies(user_path(given), self._variables), []
        for source in self.load(given).sources:
            path, old = copies.path(source), copies.load(source)
            if old and not (is_asked_for or _is_stale(path, source)):
                continue
            try:
                entries = _entries(
                    source, self._variables, _WITH_A_COPY_S if old and not is_asked_for else _WITH_NONE_S
                )
                if old and old.rows and not entries:  # as when its token has lost a permission
                    raise UsageError("it lists no device.")
                write_whole(path, copy_of(entries, datetime.now(UTC), old).model_dump_json())
                self._read.pop(given, None)
            except (OSError, UsageError) as error:
                instead = f" Its copy of {old.read_at:%Y-%m-%d %H:%M} UTC is used." if old else ""
                problems.append(f"The inventory's {source.label} could not be read: {error}{instead}")
                if old and not source.file and os.access(path, os.W_OK):
                    path.touch()  # so that the next runs do not wait for it too
        return problems


def _is_stale(copy: Path, source: InventorySource) -> bool:
    tried = copy.stat().st_mtime
    is_edited = source.file and (not source.file.exists() or source.file.stat().st_mtime >= tried)
    return bool(is_edited) or not 0 <= time.time() - tried < _FRESH_S


def _entries(source: InventorySource, variables: Mapping[str, str], timeout_s: float) -> list[dict[str, Any]]:
    if source.file:
        from netops_inventory.files import read_ansible, read_csv

        return read_csv(source.file) if source.kind == "csv" else read_ansible(source.file)
    own = load_presets()[source.kind].own_variables(dict(variables))
    entries: list[dict[str, Any]] = run_errand("list_source", source.kind, own, timeout_s)
    return entries


def run_errand(name: str, argument: str, env: Mapping[str, str], timeout_s: float) -> Any:
    """One of `netops_fleet.errands`, in a process that has only these variables. Raises UsageError."""
    command = [sys.executable, "-P", "-m", "netops_fleet.errands", name, argument]
    inherited = {each: os.environ[each] for each in _INHERITED if each in os.environ}
    try:
        done = subprocess.run(
            command,
            env=inherited | dict(env),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout_s,
        )
        reply = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise UsageError(f"it timed out after {timeout_s:g} s.") from None
    except ValueError:
        raise UsageError(f"its reader ended with status {done.returncode}.") from None
    if "error" in reply:
        raise UsageError(reply["error"])
    return reply["result"]
