"""The inventory of routers. The agent checks it at the start, and the servers reach nothing else."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel, Field, ValidationError, field_validator, model_validator

from netops_types.errors import UsageError
from netops_types.files import MIB, read_bytes, user_path
from netops_types.text import suggest
from netops_types.toml import parse_toml

MAX_INVENTORY_BYTES = 16 * MIB


class InventoryDevice(BaseModel, extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True):
    name: str = Field(min_length=1)
    platform: str = Field(min_length=1)
    host: str
    port: int | None = Field(default=None, ge=1, le=65535)
    username: str = Field(min_length=1)
    key_file: Path | None = None
    password_env: str | None = None
    timezone: str = "UTC"
    tls: bool = True
    site: str | None = None
    sudo: bool = False

    @field_validator("host")
    @classmethod
    def _is_only_a_host(cls, host: str) -> str:
        if not re.fullmatch(r"\w[\w.-]*|[0-9a-fA-F]*(?::[0-9a-fA-F.]*){2,}", host):
            raise ValueError("must be a name or an address alone, with no scheme or port")
        return host

    @field_validator("password_env")
    @classmethod
    def _is_a_variable(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise ValueError("must be the name of a variable, not the password itself")
        return name

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, zone: str) -> str:
        try:
            ZoneInfo(zone)
        except (OSError, ValueError, ZoneInfoNotFoundError):
            raise ValueError(f"'{zone}' is no time zone. Write it as Europe/Berlin") from None
        return zone

    @model_validator(mode="after")
    def _can_log_in(self) -> Self:
        if self.platform == "mikrotik" and not self.password_env:
            raise ValueError("RouterOS's REST API needs password_env")
        if not self.key_file and not self.password_env:
            raise ValueError("give key_file or password_env")
        return self


class Inventory(BaseModel):
    known_hosts: Path
    devices: list[InventoryDevice]


def no_device_of(platforms: Collection[str], file: Path | str) -> str:
    named = " or ".join(f'"{platform}"' for platform in platforms)
    return f"{file} has no device{f' with platform = {named}' if named else ''}."


def read_inventory(file: Path, platforms: Collection[str] = ()) -> Inventory:
    """Raises UsageError. `platforms` are all that exist, which the presets know and one server does not."""
    return parse_inventory(read_bytes(file, MAX_INVENTORY_BYTES), file, platforms)


def parse_inventory(data: bytes, file: Path, platforms: Collection[str] = ()) -> Inventory:
    """Paths come back relative to the file's folder. Raises UsageError, naming the entry."""
    document = parse_toml(data, file)
    if unknown := next((key for key in document if key not in ("known_hosts", "device")), None):
        raise UsageError(f"{file}: {unknown}: no such key. {suggest(unknown, ['known_hosts', 'device'])}")
    entries, known_hosts = document.get("device", []), document.get("known_hosts", "~/.ssh/known_hosts")
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UsageError(f"{file}: write [[device]], with two pairs of brackets.")

    devices: dict[str, InventoryDevice] = {}
    for number, entry in enumerate(entries, 1):
        place = f"{file}: device {number}" + (f" ('{entry['name']}')" if "name" in entry else "")
        device = _device(entry, place, platforms)
        if devices.setdefault(device.name.casefold(), device) is not device:
            raise UsageError(f"{place}: that name is used twice.")
        device.key_file = device.key_file and file.parent / user_path(device.key_file)
    return Inventory(known_hosts=file.parent / user_path(str(known_hosts)), devices=list(devices.values()))


def _device(entry: dict[str, Any], place: str, platforms: Collection[str]) -> InventoryDevice:
    keys = InventoryDevice.model_fields
    if unknown := next((key for key in entry if key not in keys), None):
        hint = (
            "It belongs above the first [[device]]." if unknown == "known_hosts" else suggest(unknown, keys)
        )
        raise UsageError(f"{place}: {unknown}: no such key. {hint}")
    if platforms and "platform" in entry and (platform := str(entry["platform"]).strip()) not in platforms:
        raise UsageError(f"{place}: platform: '{platform}' is not allowed. {suggest(platform, platforms)}")
    try:
        return InventoryDevice(**entry)
    except ValidationError as error:
        first = error.errors()[0]
        problem = "is missing" if first["type"] == "missing" else first["msg"].removeprefix("Value error, ")
        raise UsageError(": ".join([place, *map(str, first["loc"]), problem]) + ".") from None
