"""`init`: a first configuration, or a change to one, by prompts or by flags."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated, get_args

import typer

from netops_agent.flags import split_ids
from netops_agent.inventory_commands import edit_inventory, learn_platforms
from netops_agent.toml_file import TomlFile
from netops_config.inventory import VARIABLE, Inventories, load_inventory
from netops_config.load import keys_of_old_backend, read_secrets
from netops_config.paths import config_dir
from netops_config.presets import Preset, load_presets, real_id
from netops_config.settings import Backend
from netops_config.variables import check_variables, what_is_missing
from netops_formats.files import user_path
from netops_security.keys import secret_word
from netops_text.plain import plural, printable, suggest
from netops_types import UsageError

_PATHS = ("_FILE", "_INVENTORY", "KUBECONFIG")
_KEEPS = " (empty keeps what is stored)"


def init(
    context: typer.Context,
    enable: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A preset to add. With no flag, it asks.")
    ] = None,
    disable: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A preset to take out of mcp.enable.")
    ] = None,
    backend: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="auto, anthropic, openai or playbook. Without it, a stored one stays."
        ),
    ] = "auto",
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model's name at its back end.")
    ] = None,
    given: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME[=VALUE]",
            help="A variable for secrets.toml. NAME alone copies it from the environment.",
        ),
    ] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write this instead of config.toml.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            metavar="KIND", help="Take devices from netbox, nautobot, librenms, csv=FILE or ansible=FILE."
        ),
    ] = None,
    networks: Annotated[
        list[str] | None,
        typer.Option(metavar="PREFIX", help="The only ranges in which that source may name devices."),
    ] = None,
    default: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="For every device, such as username=netops.")
    ] = None,
    learns: Annotated[
        bool,
        typer.Option("--learn-platforms", help="Log in to the devices that have no platform, to learn it."),
    ] = False,
    accept_new_keys: Annotated[
        bool,
        typer.Option(
            "--accept-new-keys", help="For that, record SSH host keys that are new, without asking."
        ),
    ] = False,
    force: Annotated[
        bool,
        typer.Option("--force", help="Do not ask before changing the files. What no flag names is kept."),
    ] = False,
) -> None:
    path, presets = user_path(config or config_dir() / "config.toml"), load_presets()
    if path.name == "secrets.toml":
        raise UsageError(
            "--config: secrets.toml is written beside the configuration, so give that another name."
        )
    if backend not in get_args(Backend):
        raise UsageError(f"--backend: '{backend}' is not allowed. {suggest(backend, get_args(Backend))}")
    settings, secrets = TomlFile(path), TomlFile(path.with_name("secrets.toml"))
    if (existing := [file.path for file in (settings, secrets) if not file.is_new]) and not force:
        if not sys.stdin.isatty():
            raise UsageError(f"{existing[0]} exists. Give --force to change it.")
        if not typer.confirm(f"{existing[0]} exists. Change it?"):
            raise typer.Exit

    secrets_in_use = _secrets_in_use(settings, secrets)
    stored, variables = read_secrets(secrets_in_use), dict(map(_variable, given or ()))
    origin = context.get_parameter_source("backend")
    new_backend = None if origin and origin.name == "DEFAULT" else backend
    asks = not (enable or disable or given or new_backend or model or source or default or learns)
    if asks and not sys.stdin.isatty():
        raise UsageError("There is no terminal to ask at. Give --enable ID and --set NAME=VALUE.")
    if asks:
        enable = [typer.prompt(f"Which systems? ({', '.join(presets)})", default="", show_default=False)]
    ids = list(dict.fromkeys(real_id(id, presets) for id in split_ids(enable)))
    if unknown := next((id for id in ids if id not in presets), None):
        raise UsageError(f"--enable: there is no preset '{unknown}'. {suggest(unknown, presets)}")
    if asks:
        for id in ids:
            variables |= _ask_for(presets[id], stored | variables)
        remark = _KEEPS if "ANTHROPIC_API_KEY" in stored else " (empty to work with no model)"
        variables |= _ask("ANTHROPIC_API_KEY", remark)
    if (source or default) and VARIABLE not in stored | variables | dict(os.environ):
        variables[VARIABLE] = str(path.with_name("inventory.toml"))
    variables |= {name: _absolute(value) for name, value in variables.items() if name.endswith(_PATHS)}
    for id in ids:
        check_variables(presets[id], presets[id].own_variables(stored | variables))
    changed = {name: value for name, value in variables.items() if stored.get(name) != value}
    if changed and secrets_in_use != secrets.path:
        raise UsageError(
            f"{path} takes its secrets from {secrets_in_use}, which a new {secrets.path} would hide. "
            "Copy the first to the second, or set the variables without --config."
        )

    known = stored | variables | dict(os.environ)
    if source or default:
        edit_inventory(user_path(known[VARIABLE]), source, split_ids(networks), default or [], known)
    if source or learns:
        ids = list(
            dict.fromkeys([*ids, *_of_the_inventory(known, presets, learns=learns, accepts=accept_new_keys)])
        )
    secrets.document.update(changed)
    notes = _choose_model(settings, new_backend, model)
    enabled = _choose_systems(settings, ids, split_ids(disable), presets)
    _save(settings, secrets if secrets_in_use == secrets.path else None)
    for line in (*notes, f"mcp.enable has {', '.join(enabled) or 'nothing'}."):
        print(line)
    for id in ids:
        if missing := what_is_missing(
            presets[id], presets[id].own_variables(known), known, Inventories(known)
        ):
            print(f"{id} is not ready: {missing}")
    print("Next, run: netops-agent doctor")


def _of_the_inventory(
    known: dict[str, str], presets: dict[str, Preset], *, learns: bool, accepts: bool
) -> list[str]:
    """The presets of its sources, and those that its devices need."""
    if not (given := known.get(VARIABLE)):
        raise UsageError(f"--learn-platforms: {VARIABLE} is not set.")
    for problem in Inventories(known).refresh(given, is_asked_for=True):
        print(printable(problem))
    if learns:
        learn_platforms(given, known, accepts=accepts)
    read = load_inventory(given, known)
    skipped = f", and skips {len(read.skipped)}: see `netops-agent inventory`" if read.skipped else ""
    print(f"The inventory has {plural(len(read.devices), 'device')}{skipped}.")
    needed = (
        id for id, preset in presets.items() if any(each.is_of(preset.platforms) for each in read.devices)
    )
    return [*(source.kind for source in read.sources if source.kind in presets), *needed]


def _secrets_in_use(settings: TomlFile, beside: TomlFile) -> Path:
    """A configuration with no secrets.toml beside it reads the usual one."""
    usual = config_dir() / "secrets.toml"
    return usual if beside.is_new and not settings.is_new and usual.exists() else beside.path


def _choose_model(settings: TomlFile, backend: str | None, model: str | None) -> list[str]:
    """Gives what the user should be told."""
    chosen = {key: value for key, value in (("backend", backend), ("model", model)) if value}
    stale = keys_of_old_backend(settings.table("llm"), chosen)
    for key in stale:
        del settings.document.setdefault("llm")[key]
    for key, value in ({"backend": "auto"} | chosen if settings.is_new else chosen).items():
        settings.put("llm", key, value)
    return [f"Took out llm.{key}, which was for the old back end. The backup has it." for key in stale]


def _choose_systems(
    settings: TomlFile, add: list[str], remove: list[str], presets: dict[str, Preset]
) -> list[str]:
    """Gives those that are then enabled."""
    stored = settings.table("mcp").get("enable", [])
    if not isinstance(stored, list) or not all(isinstance(id, str) for id in stored):
        raise UsageError(f'{settings.path}: mcp.enable: must be a list, such as ["unifi"].')
    had, remove = [real_id(id, presets) for id in stored], [real_id(id, presets) for id in remove]
    if unknown := next((id for id in remove if id not in had and id not in presets), None):
        raise UsageError(f"--disable: '{unknown}' is not in mcp.enable. {suggest(unknown, had)}")
    if both := next((id for id in add if id in remove), None):
        raise UsageError(f"'{both}' is given to both --enable and --disable.")
    new = [id for id in add if id not in had]
    if "enable" in settings.table("mcp"):
        # Edited in place, since each item may have a comment.
        listed = settings.document.setdefault("mcp")["enable"]
        for at in reversed([at for at, id in enumerate(had) if id in remove]):
            del listed[at]
        listed.extend(new)
    elif new or settings.is_new:
        settings.put("mcp", "enable", new)
    return [id for id in had if id not in remove] + new


def _save(settings: TomlFile, secrets: TomlFile | None) -> None:
    try:
        if settings.needs_saving and not settings.is_new:
            print(f"The old configuration is in {settings.back_up()}.")
        for file in filter(None, (secrets, settings)):
            if file.needs_saving:
                file.save(private=file is secrets)
                print(f"Wrote {file.path}.")
    except OSError as error:
        raise UsageError(f"{settings.path.parent}: cannot be written: {error.strerror}.") from None


def _variable(given: str) -> tuple[str, str]:
    name, has_value, value = given.partition("=")
    if not re.fullmatch(r"[A-Za-z_]\w*", name) or not (has_value or name in os.environ):
        raise UsageError("--set: write NAME=VALUE, or the NAME of a variable that is in the environment.")
    return name, value if has_value else os.environ[name]


def _absolute(path: str) -> str:
    """The agent is run from any folder. A path with a colon is on another machine, or a list."""
    return path if ":" in path or not path else str(user_path(path).absolute())


def _ask(name: str, remark: str = "") -> dict[str, str]:
    is_secret = bool(secret_word(name)) or name.endswith("DATABASE_URL")
    value = typer.prompt(name + remark, default="", show_default=False, hide_input=is_secret)
    return {name: value} if value.strip() else {}


def _ask_for(preset: Preset, known: dict[str, str]) -> dict[str, str]:
    """Ask for one set of its variables. An empty answer moves on to the next set."""
    answers: dict[str, str] = {}
    for names in preset.requires:
        for name in (name for name in names if name not in answers):
            answers |= _ask(name, _KEEPS if name in known else "")
            if name not in answers | known:
                break
        else:
            break
    return answers
