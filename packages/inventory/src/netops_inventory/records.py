"""The inventory's records."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    IPvAnyNetwork,
    field_validator,
    model_validator,
)


def _a_variable(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name):
        raise ValueError("must be the name of a variable, not the password itself")
    return name


Variable = Annotated[str, AfterValidator(_a_variable)]
_HOST = r"\w[\w.-]*|[0-9a-fA-F]*(?::[0-9a-fA-F.]*){2,}"
_HOP = r"(?:\w[\w.-]*@)?(?:\w[\w.-]*|\[[0-9a-fA-F:.]+\])(?::\d{1,5})?"


class SnmpLogin(BaseModel, extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True):
    port: int = Field(default=161, ge=1, le=65535)
    version: Literal["1", "2c", "3"] = "2c"
    community_env: Variable | None = None
    username: str | None = None
    auth_env: Variable | None = None
    priv_env: Variable | None = None
    auth: Literal["md5", "sha", "sha224", "sha256", "sha384", "sha512"] = "sha"
    priv: Literal["des", "aes", "aes192", "aes256", "aes192c", "aes256c"] = "aes"
    """Those that end in c are Cisco's."""
    context: str = ""

    @field_validator("version", mode="before")
    @classmethod
    def _as_people_write_it(cls, version: object) -> str:
        plain = str(version).strip().removeprefix("v")
        return "2c" if plain == "2" else plain

    @model_validator(mode="after")
    def _can_log_in(self) -> Self:
        if self.version != "3" and not self.community_env:
            raise ValueError('give community_env, or version = "3"')
        if self.version == "3" and not self.username:
            raise ValueError("version 3 needs username")
        if self.priv_env and not self.auth_env:
            raise ValueError("priv_env needs auth_env")
        return self


class InventoryDevice(BaseModel, extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True):
    name: str = Field(min_length=1)
    platform: str = Field(min_length=1)
    host: str
    port: int | None = Field(default=None, ge=1, le=65535)
    username: str = ""
    key_file: Path | None = None
    key_passphrase_env: Variable | None = None
    password_env: Variable | None = None
    proxy_jump: str | None = None
    legacy_ssh: bool = False
    timezone: str = "UTC"
    tls: bool = True
    site: str | None = None
    sudo: bool = False
    snmp: SnmpLogin | None = None

    def is_of(self, platforms: Collection[str]) -> bool:
        """One with an `snmp` table is known by two routes."""
        return self.platform in platforms or bool(self.snmp and "snmp" in platforms)

    def secrets_for(self, platforms: Collection[str]) -> list[str]:
        """The variables that a server of those platforms needs, and no others."""
        if self.snmp and "snmp" in platforms:
            return list(filter(None, (self.snmp.community_env, self.snmp.auth_env, self.snmp.priv_env)))
        return list(filter(None, (self.password_env, self.key_passphrase_env)))

    @field_validator("host")
    @classmethod
    def _is_only_a_host(cls, host: str) -> str:
        if not re.fullmatch(_HOST, host):
            raise ValueError("must be a name or an address alone, with no scheme or port")
        return host

    @field_validator("proxy_jump")
    @classmethod
    def _is_a_list_of_hops(cls, hops: str) -> str:
        if not re.fullmatch(rf"{_HOP}(?:, ?{_HOP})*", hops):
            raise ValueError("must be [USER@]HOST[:PORT], several with commas, or none")
        return hops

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
        if self.platform == "mikrotik" and not (self.username and self.password_env):
            raise ValueError("RouterOS's REST API needs username and password_env")
        if self.platform == "snmp" and not self.snmp:
            raise ValueError('give it a table such as snmp = { community_env = "COMMUNITY" }')
        return self


SourceKind = Literal["netbox", "nautobot", "librenms", "ansible", "csv"]


class InventorySource(BaseModel, extra="forbid", str_strip_whitespace=True):
    kind: SourceKind
    networks: list[IPvAnyNetwork] = Field(min_length=1)
    """Whoever edits it can point our credentials at no other address."""
    file: Path | None = None

    @model_validator(mode="after")
    def _has_its_file(self) -> Self:
        if (self.kind in ("ansible", "csv")) != bool(self.file):
            raise ValueError("ansible and csv need file, and the others take their preset's variables")
        return self

    @property
    def label(self) -> str:
        return f"{self.kind} {self.file.name}" if self.file else self.kind


class Inventory(BaseModel):
    known_hosts: Path
    devices: list[InventoryDevice]
    sources: list[InventorySource] = Field(default_factory=list)
    origins: dict[str, str] = Field(default_factory=dict)
    """By name, the source of each device that has one."""
    skipped: list[str] = Field(default_factory=list)
    """Sentences that name an entry, and say what is wrong with it."""
    unrecognised: list[InventoryDevice] = Field(default_factory=list)
    """Of those, the ones that lack only their platform."""


def no_device_of(platforms: Collection[str], file: Path | str, skipped: Sequence[str] = ()) -> str:
    named = " or ".join(f'"{platform}"' for platform in platforms)
    lacking = f"{file} has no device{f' with platform = {named}' if named else ''}."
    return " ".join([lacking, *skipped[:3]])
