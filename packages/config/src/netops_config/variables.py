"""Checking a preset's variables at the start. Its server would refuse them too, but only once it is called."""

import difflib
import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from netops_config.inventory import OF_THE_OPERATOR, VARIABLE, Inventories
from netops_config.presets import Preset
from netops_formats.files import user_path
from netops_inventory.copies import STATE_VARIABLE
from netops_inventory.records import InventoryDevice, no_device_of
from netops_text.plain import suggest
from netops_types import UsageError

_FLAGS = ("true", "false", "1", "0", "yes", "no", "on", "off")


def check_url(url: str, what: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise UsageError(f"{what} is not a URL. Write it as https://host:port.")


def near_miss(name: str, variables: Mapping[str, str]) -> str:
    by_upper = {variable.upper(): variable for variable in variables}
    near = difflib.get_close_matches(name.upper(), by_upper, n=1, cutoff=0.8)
    return f" {by_upper[near[0]]} is set; did you mean {name}?" if near else ""


def what_is_missing(
    preset: Preset,
    env: Mapping[str, str],
    variables: Mapping[str, str],
    inventories: Inventories,
    where: str = "in the environment or in secrets.toml",
) -> str | None:
    lacking = [[name for name in names if not env.get(name, "").strip()] for names in preset.requires]
    if not all(lacking):
        if preset.platforms and not _own_devices(preset, env, inventories):
            skipped = inventories.load(env[VARIABLE]).skipped
            return no_device_of(preset.platforms, env[VARIABLE], skipped)
        return None
    required = {name for names in preset.requires for name in names}
    others = {name: value for name, value in variables.items() if name not in required}
    hints = "".join(
        near_miss(name, others) for name in dict.fromkeys(name for names in lacking for name in names)
    )
    options = "; or ".join(" and ".join(names) for names in lacking)
    return f"set {options}, {where}.{hints}"


def check_variables(preset: Preset, env: Mapping[str, str]) -> None:
    prefix = preset.id.upper()
    for name, value in ((name, value.strip()) for name, value in env.items() if value.strip()):
        if name == f"{prefix}_URL":
            check_url(value, name)
        elif name == f"{prefix}_DATABASE_URL" and not re.match(
            r"(postgres|mysql|mariadb|sqlite)[\w+]*://", value
        ):
            raise UsageError(f"{name} must begin with postgresql://, mysql:// or sqlite:///.")
        elif name == f"{prefix}_VERIFY_TLS" and value.lower() not in _FLAGS:
            raise UsageError(f"{name}: '{value}' is not allowed. {suggest(value, _FLAGS[:2])}")
        elif name == f"{prefix}_CA_FILE" and not user_path(value).is_file():
            raise UsageError(f"{name}: there is no file {value}.")
        elif name.endswith("_S") and not re.fullmatch(r"\d+(?:\.\d+)?", value):
            raise UsageError(f"{name}: '{value}' is not a number of seconds.")


def device_variables(
    preset: Preset, env: Mapping[str, str], variables: Mapping[str, str], inventories: Inventories
) -> dict[str, str]:
    """Of its own devices only. A secret that is not set fails that device, and no other."""
    own = _own_devices(preset, env, inventories)
    names = [name for device in own for name in device.secrets_for(preset.platforms)]
    names += OF_THE_OPERATOR if own else [STATE_VARIABLE] if VARIABLE in env else []
    return {name: variables[name] for name in names if name in variables}


def _own_devices(preset: Preset, env: Mapping[str, str], inventories: Inventories) -> list[InventoryDevice]:
    files = (env.get(f"{preset.id.upper()}_{key}", "") for key in ("LOG_FILE", "PATH"))
    log_hosts = [found[1] for file in files if (found := re.match(r"([^/:]+):/", file))]
    if not env.get(VARIABLE) or not (preset.platforms or log_hosts):
        return []
    devices = inventories.load(env[VARIABLE]).devices
    return [device for device in devices if device.is_of(preset.platforms) or device.name in log_hosts]
