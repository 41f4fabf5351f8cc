"""The options that several commands share."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, get_args

import typer

from netops_agent_build import load_settings
from netops_agent_build.logs import start_logging
from netops_config.settings import Backend as BackendName
from netops_config.settings import Settings
from netops_text.plain import printable, suggest
from netops_types import UsageError


def say_aside(line: str) -> None:
    """On standard error, so that --json stays JSON."""
    typer.echo(printable(line), err=True)


def _check_unused_backend(name: str | None) -> None:
    if name:
        check_among("--backend", "back end", [name], get_args(BackendName))
    if name not in (None, "auto", "playbook"):
        say_aside("--backend changes nothing: this command asks no model.")


def _note_unused_model(name: str | None) -> None:
    if name:
        say_aside("--model changes nothing: this command asks no model.")


# Every command takes these two, so that a script can give them to all.
UnusedBackend = Annotated[str | None, typer.Option("--backend", hidden=True, callback=_check_unused_backend)]
UnusedModel = Annotated[str | None, typer.Option("--model", hidden=True, callback=_note_unused_model)]
Backend = Annotated[str | None, typer.Option(metavar="NAME", help="As for netops-agent diagnose.")]
Model = Annotated[str | None, typer.Option(metavar="NAME", help="The model's name at its back end.")]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="Read this instead of config.toml.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]


def settings_for(backend: str | None, model: str | None, config: Path | None = None) -> Settings:
    chosen = {key: value for key, value in (("backend", backend), ("model", model)) if value}
    try:
        settings = load_settings(config, {"llm": chosen})
    except UsageError as error:
        raise (
            UsageError(f"--{str(error).removeprefix('llm.')}") if str(error).startswith("llm.") else error
        ) from None
    start_logging(settings)
    return settings


def check_among(flag: str, noun: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise UsageError(f"{flag}: there is no {noun} '{name}'. {suggest(name, known)}")
