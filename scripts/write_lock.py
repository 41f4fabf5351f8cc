"""Write the bundled servers' entries in fleet.lock.toml from their tools. Third parties' are pinned by hand."""

import json
import tomllib
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from netops_fleet.kit import Tool

ROOT = Path(__file__).parent.parent
LOCK, PRESETS = ROOT / "fleet.lock.toml", ROOT / "apps/agent/config/mcp_presets.toml"


def tools_of(preset: dict[str, Any]) -> list[Tool]:
    if "driver" in preset:
        return list(resolve_name(preset["driver"]).tools(writes=True))
    if preset.get("admin", True):
        return list(import_module(f"{preset['package']}.admin").ALL_TOOLS)
    return list(import_module(f"{preset['package']}.server").SERVER[1])


def entry_of(preset: dict[str, Any]) -> dict[str, Any]:
    tools = tools_of(preset)
    return {
        "source": "bundled",
        "version": version("netops-agent"),
        "tools": sorted(tool.name for tool in tools if not tool.writes),
        "write_tools": sorted(tool.name for tool in tools if tool.writes),
    }


def as_toml(value: str | list[str]) -> str:
    """One tool a line, so that a review sees each that is added."""
    return (
        json.dumps(value) if isinstance(value, str) else "[\n" + "".join(f'    "{v}",\n' for v in value) + "]"
    )


def main() -> None:
    text = LOCK.read_text()
    locked, blocks = tomllib.loads(text), [text.partition("\n\n")[0]]
    for id, preset in tomllib.loads(PRESETS.read_text()).items():
        entry = locked[id] if "program" in preset else entry_of(preset)
        blocks.append("\n".join([f"[{id}]", *(f"{key} = {as_toml(v)}" for key, v in entry.items() if v)]))
    LOCK.write_text("\n\n".join(blocks) + "\n")


if __name__ == "__main__":
    main()
