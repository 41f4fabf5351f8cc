"""Reading settings once, at start-up. A flag beats the environment, which beats a file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import structlog
from pydantic import ValidationError
from pydantic_settings import EnvSettingsSource, SettingsError

from netops_config.paths import config_dir
from netops_config.problems import Location, dotted, first_problem
from netops_config.settings import Settings
from netops_formats.files import user_path
from netops_formats.toml import read_toml
from netops_types import UsageError

log = structlog.get_logger()


def load_settings(file: Path | str | None = None, overrides: Mapping[str, Any] | None = None) -> Settings:
    """Read config.toml, secrets.toml and the environment.

    `overrides` has the shape of config.toml, and beats both. Raises UsageError.
    """
    path = user_path(file) if file else config_dir() / "config.toml"
    from_file = read_toml(path) if file or path.exists() else {}
    try:
        from_environment = EnvSettingsSource(Settings)()
    except SettingsError as error:
        raise UsageError(f"A NETOPS_ variable that holds a list or a table is not JSON: {error}.") from None

    given = _layered(_layered(from_file, from_environment), overrides or {})
    try:
        settings = _validated(given)
    except ValidationError as error:
        location, problem = first_problem(error)
        if _holds(overrides or {}, location):
            place = dotted(location)
        elif _holds(from_environment, location):
            place = "NETOPS_" + "__".join(map(str, location)).upper()
        else:
            place = f"{path}: {dotted(location)}"
        raise UsageError(f"{place}: {problem}") from None

    beside = path.with_name("secrets.toml")
    secrets = read_secrets(beside if beside.exists() else config_dir() / "secrets.toml")
    return settings.with_sources(secrets | {name: value for name, value in os.environ.items() if value}, path)


def _validated(given: dict[str, Any]) -> Settings:
    # Settings(**given) would read keys such as "_env_file" as orders, so the file's keys go in as data.
    settings = Settings.__new__(Settings)
    Settings.__pydantic_validator__.validate_python(given, self_instance=settings)
    return settings


def read_secrets(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    secrets = {}
    for name, value in read_toml(path).items():
        if not isinstance(value, str | int):
            raise UsageError(f'{path}: {name}: write one variable a line, such as UNIFI_PASSWORD = "...".')
        secrets[name] = str(value).lower() if isinstance(value, bool) else str(value)
    if path.stat().st_mode & 0o077:
        log.warning("config.secrets_readable_by_others", remedy=f"chmod 600 {path}")
    return secrets


def keys_of_old_backend(below: Mapping[str, Any], above: Mapping[str, Any]) -> list[str]:
    """One back end's address and headers must not get, or go with, the key of another that is chosen over it."""
    old = below.get("backend", "auto")
    new = above.get("backend", old)
    is_another = old != "auto" and ("anthropic" if new == "auto" else new) not in (old, "playbook")
    return [key for key in ("base_url", "headers") if is_another and key in below]


def _layered(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    below, above = base.get("llm"), over.get("llm")
    if isinstance(below, Mapping) and isinstance(above, Mapping):
        stale = keys_of_old_backend(below, above)
        base = {**base, "llm": {key: value for key, value in below.items() if key not in stale}}
    return _merged(base, over)


def _merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        below = merged.get(key)
        merged[key] = (
            _merged(below, value) if isinstance(below, Mapping) and isinstance(value, Mapping) else value
        )
    return merged


def _holds(layer: Any, location: Location) -> bool:
    for part in location:
        if not isinstance(layer, Mapping):
            return True  # a list comes whole from one layer
        if part not in layer:
            return False
        layer = layer[part]
    return True
