"""The bundled presets, from mcp_presets.toml and fleet.lock.toml."""

import re
import sys
import tomllib
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, Field

# How uvx and TLS find their way on this machine. None is a secret of another server's.
_TRUST = ("SSL_CERT_FILE", "SSL_CERT_DIR")
_FOR_UVX = ("UV_CACHE_DIR", "UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_PYTHON", "HTTPS_PROXY", "NO_PROXY")


class Lock(BaseModel, extra="forbid"):
    source: str
    version: str
    tools: list[str]
    write_tools: list[str] = Field(default_factory=list)


class Preset(BaseModel, extra="forbid"):
    id: str
    lock: Lock
    aliases: list[str] = Field(default_factory=list)
    package: str | None = None
    driver: str | None = None
    admin: bool = True
    program: str | None = None
    must_be_named: bool = False
    has_a_common_name: bool = False
    requires: list[list[str]]
    optional: list[str] = Field(default_factory=list)
    env: dict[str, str] = Field(default_factory=dict)
    platforms: list[str] = Field(default_factory=list)
    read_only_switch: str | None = None
    allow_tools: list[str] = Field(default_factory=lambda: ["*"])
    probes: list[str]
    capabilities: dict[str, str] = Field(default_factory=dict)
    commands: dict[str, str] = Field(default_factory=dict)
    patterns: dict[str, str] = Field(default_factory=dict)

    def model_post_init(self, _: object) -> None:
        if self.driver:
            self.package = self.driver.partition(":")[0]

    @property
    def switch(self) -> str:
        return self.read_only_switch or f"{self.id.upper()}_READONLY"

    @property
    def can_write(self) -> bool:
        return self.package is not None and self.admin

    def command(self, *, writes: bool = False) -> tuple[str, ...]:
        if self.package is None:
            return "uvx", "--quiet", f"{self.program}@{self.lock.version}"
        # -P: never import from the working folder
        python = sys.executable, "-P", "-m"
        entry = self.entry(writes=writes) or ""
        return (*python, "netops_fleet", entry) if self.driver else (*python, entry.removesuffix(":main"))

    def entry(self, *, writes: bool = False) -> str | None:
        is_admin = writes and self.admin
        if self.driver:
            return f"{self.driver}.{'serve_admin' if is_admin else 'serve'}"
        return self.package and f"{self.package}.{'admin' if is_admin else 'server'}:main"

    def own_variables(self, variables: dict[str, str]) -> dict[str, str]:
        """What its process may see. Never its read-only switch, which the shell has no say in."""
        named = {name for names in self.requires for name in names} | {*self.optional, *_TRUST}
        own = {
            name: value
            for name, value in variables.items()
            if any(fnmatchcase(name, pattern) for pattern in named) or (self.program and name in _FOR_UVX)
        }
        for prefix in (f"{id.upper()}_" for id in (*self.aliases, self.id) if self.package):
            prefixed = {
                name.removeprefix(prefix): value
                for name, value in variables.items()
                if name.startswith(prefix)
            }
            own |= {f"{self.id.upper()}_{key}": value for key, value in prefixed.items()}
        return {name: value for name, value in own.items() if name != self.switch}

    def variables_from(self, env: dict[str, str], variables: dict[str, str]) -> dict[str, str]:
        """For a server under another id. It must never be sent the first one's login, so it has only its `env`."""
        of_the_machine = {name: variables[name] for name in (*_TRUST, *_FOR_UVX) if name in variables}
        return self.own_variables(of_the_machine | env)


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


def load_presets() -> dict[str, Preset]:
    locks = _read("fleet.lock.toml")
    return {id: Preset(id=id, lock=locks[id], **keys) for id, keys in _read("mcp_presets.toml").items()}


def presets_by_capability() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for preset in load_presets().values():
        for capability in preset.capabilities:
            found.setdefault(capability, []).append(preset.id)
    return found


@cache
def known_platforms() -> tuple[str, ...]:
    return tuple(sorted(platform for preset in load_presets().values() for platform in preset.platforms))


def patterns_of_any(server: str, presets: dict[str, Preset]) -> dict[str, str]:
    """For a user's own server, whose system may speak like any of ours. Its workloads bear its own name."""
    joined: dict[str, list[str]] = {}
    for preset in presets.values():
        for meaning, pattern in preset.patterns.items():
            joined.setdefault(meaning, []).append(pattern)
    return {meaning: "|".join(each) for meaning, each in joined.items()} | {"workload": re.escape(server)}


def real_id(id: str, presets: dict[str, Preset]) -> str:
    return next((preset.id for preset in presets.values() if id in preset.aliases), id)
