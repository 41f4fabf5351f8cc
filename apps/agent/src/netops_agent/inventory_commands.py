"""`inventory`, and what `init` and `doctor` do with it: writing it, recording host keys and learning platforms."""

import json
import sys
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
import typer

from netops_agent.flags import FleetFlags, takes_flags
from netops_agent.status import Exit
from netops_agent.toml_file import TomlFile
from netops_config.inventory import OF_THE_OPERATOR, VARIABLE, Inventories, load_inventory, run_errand
from netops_formats.files import user_path
from netops_report.screen import Screen
from netops_report.terminal import show_table
from netops_text.plain import plural
from netops_types import UsageError

_ERRAND_S = 3600


@takes_flags
def inventory(*, flags: FleetFlags) -> None:
    variables = flags.settings().variables
    if not (given := variables.get(VARIABLE)):
        raise UsageError(f"{VARIABLE} is not set. `netops-agent init --source KIND` writes an inventory.")
    inventories = Inventories(variables)
    problems = inventories.refresh(given, is_asked_for=True)
    read = inventories.load(given)
    rows = [
        device.model_dump(include={"name", "platform", "host", "site"})
        | {"source": read.origins.get(device.name, user_path(given).name)}
        for device in read.devices
    ]
    if flags.json:
        print(json.dumps({"devices": rows, "skipped": read.skipped, "problems": problems}, indent=2))
    else:
        if rows:
            show_table(rows, Screen(sys.stdout))
        for line in (*problems, *(f"Skipped: {each}" for each in read.skipped)):
            Screen(sys.stderr).line(line, "yellow")
    raise typer.Exit(Exit.UPSTREAM_ERROR if problems else Exit.ANSWER)


def edit_inventory(
    path: Path,
    source: str | None,
    networks: Sequence[str],
    defaults: Sequence[str],
    variables: Mapping[str, str],
) -> None:
    """Raises UsageError, and then the file is as it was."""
    file = TomlFile(path)
    for key, has_value, value in (each.partition("=") for each in defaults):
        if not has_value:
            raise UsageError("--default: write KEY=VALUE.")
        file.put("defaults", key, str(user_path(value).absolute()) if key == "key_file" else _as_toml(value))
    if source:
        kind, _, name = source.partition("=")
        if not networks:
            raise UsageError("--source needs --networks: the address ranges in which it may name devices.")
        entry = {"kind": kind, **({"file": str(user_path(name).absolute())} if name else {})}
        sources = file.document.setdefault("source", tomlkit.aot())
        if not (same := [each for each in sources if entry.items() <= dict(each).items()]):
            sources.append(entry)
        (same or sources)[-1]["networks"] = list(networks)
    trial = path.with_name(f"{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        trial.write_text(file.document.as_string(), encoding="utf-8")
        load_inventory(str(trial), variables)
        _save(file)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            trial.unlink()


def _as_toml(value: str) -> Any:
    """true, 22 and { community_env = "C" } are not text."""
    try:
        return tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        return value


def _save(file: TomlFile) -> None:
    if file.needs_saving:
        if not file.is_new:
            file.back_up()
        file.save()
        print(f"Wrote {file.path}.")


def _errand(name: str, given: str, variables: Mapping[str, str]) -> Any:
    read = load_inventory(given, variables)
    secrets = [name for device in (*read.devices, *read.unrecognised) for name in device.secrets_for(())]
    env = {each: variables[each] for each in (*secrets, *OF_THE_OPERATOR) if each in variables}
    return run_errand(name, given, env, _ERRAND_S)


def record_host_keys(given: str, variables: Mapping[str, str], *, accepts: bool) -> bool:
    """Shows the new ones, and records them if the operator agrees. One that has changed is never among them."""
    file, screen, recorded = load_inventory(given, variables).known_hosts, Screen(sys.stderr), set[str]()
    while new := [
        each for each in _errand("new_host_keys", given, variables) if each["host"] not in recorded
    ]:
        for each in new:
            screen.line(f"new key  {each['host']}  {each['fingerprint']}")
        question = f"Record {plural(len(new), 'host key')} in {file}?"
        if not (accepts or (sys.stdin.isatty() and typer.confirm(question, err=True))):
            screen.line("Once you have verified them, `netops-agent doctor --accept-new-keys` records them.")
            break
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with file.open("a+b") as stream:
                stream.seek(max(stream.tell() - 1, 0))
                start = "" if stream.read(1) in (b"", b"\n") else "\n"
                stream.write((start + "".join(f"{each['host']} {each['key']}\n" for each in new)).encode())
        except OSError as error:
            raise UsageError(f"{file}: cannot be written: {error.strerror}.") from None
        recorded |= {each["host"] for each in new}
    return bool(recorded)


def learn_platforms(given: str, variables: Mapping[str, str], *, accepts: bool) -> None:
    """Of the devices that have none. They go under [platforms]."""
    record_host_keys(given, variables, accepts=accepts)
    file = TomlFile(user_path(given))
    for name, platform in sorted(_errand("learn_platforms", given, variables).items()):
        file.put("platforms", name, platform)
        print(f"{name} is {platform}.")
    try:
        _save(file)
    except OSError as error:
        raise UsageError(f"{file.path}: cannot be written: {error.strerror}.") from None
