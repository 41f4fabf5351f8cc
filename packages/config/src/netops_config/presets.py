"""The bundled presets, from mcp_presets.toml."""

import tomllib
from importlib.resources import files

from pydantic import BaseModel, Field


class Preset(BaseModel, extra="forbid"):
    module: str
    admin_module: str
    requires: list[list[str]]
    optional: list[str] = Field(default_factory=list)
    read_only_switch: str
    capabilities: dict[str, str] = Field(default_factory=dict)

    @property
    def variables(self) -> list[str]:
        return list(dict.fromkeys([name for names in self.requires for name in names] + self.optional))


def load_presets() -> dict[str, Preset]:
    text = files(__package__).joinpath("mcp_presets.toml").read_text(encoding="utf-8")
    return {id: Preset(**keys) for id, keys in tomllib.loads(text).items()}
