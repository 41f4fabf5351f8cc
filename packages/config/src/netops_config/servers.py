"""From presets and [[mcp.server]] blocks to the servers of a run, each with only its own variables."""

import difflib
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from netops_config.presets import Preset, load_presets
from netops_config.settings import ServerSettings, Settings
from netops_types import NotChecked, UsageError
from netops_types.text import suggest
from netops_types.tools import ServerSpec

_REFERENCE = re.compile(r"\$\{(\w+)\}")
# A Python server takes seconds to start on a busy machine, however short its calls are.
_MIN_START_TIMEOUT_S = 10


@dataclass
class FleetPlan:
    servers: list[ServerSpec] = field(default_factory=list)
    off: list[NotChecked] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Presets that --enable-all-readonly passed over, each with the reason."""


def plan_fleet(settings: Settings, *, allow_writes: bool = False) -> FleetPlan:
    """Raises UsageError."""
    presets = load_presets()
    blocks = {block.id: block for block in settings.mcp.server}
    known = list(presets | blocks)
    for id in settings.mcp.enable:
        if id not in known:
            raise UsageError(f"--enable: there is no preset or server '{id}'. {suggest(id, known)}")

    plan = FleetPlan()
    for id in known:
        block, preset = blocks.get(id), presets.get(id)
        chosen = id in settings.mcp.enable or bool(block and block.enabled)
        if not chosen and (block or not settings.mcp.enable_all_readonly):
            plan.off.append(NotChecked(server=id, reason="not enabled"))
            continue
        block = block or ServerSettings(id=id)
        if preset is None and not (block.command or block.url):
            raise UsageError(
                f"{settings.file}: server '{id}' is no preset, so it needs a command or a url. "
                f"{suggest(id, presets)}"
            )
        env = {name: _expand(value, id, settings) for name, value in block.env.items()}
        if preset and not block.url:
            env = {
                name: settings.variables[name] for name in preset.variables if name in settings.variables
            } | env
            if not block.command and (missing := _missing(preset, env, settings.variables)):
                if chosen:
                    raise UsageError(f"{id}: {missing}")
                plan.skipped.append(f"{id} is skipped: {missing}")
                plan.off.append(NotChecked(server=id, reason="it has no settings"))
                continue
            _check_variables(id, {name: value for name, value in env.items() if value.strip()})
        # --enable-all-readonly never allows writes: only a server that was named can get them.
        plan.servers.append(_spec(block, preset, env, settings, allow_writes and chosen))
    return plan


def write_declarations(plan: FleetPlan) -> list[ServerSpec]:
    """For a dry run: the admin servers with no settings, so that they list tools and reach nothing."""
    presets = load_presets()
    return [
        ServerSpec(
            id=server.id,
            command=_python(preset.admin_module),
            env={preset.read_only_switch: "false"},
            allow_tools=server.allow_tools,
            deny_tools=server.deny_tools,
        )
        for server in plan.servers
        if (preset := presets.get(server.id)) and server.command[:4] == _python(preset.module)
    ]


def _python(module: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-m", module  # -P: never import from the working folder


def _spec(
    block: ServerSettings, preset: Preset | None, env: dict[str, str], settings: Settings, writes: bool
) -> ServerSpec:
    def expand(text: str) -> str:
        return _expand(text, block.id, settings)

    command: tuple[str, ...] = (expand(block.command),) if block.command else ()
    if preset and not block.url:
        command = command or _python(preset.admin_module if writes else preset.module)
        env = {preset.read_only_switch: "false" if writes else "true"} | env
    url = expand(block.url) if block.url else None
    if url is not None:
        check_url(url, f"{settings.file}: the url of server '{block.id}'")
    return ServerSpec(
        id=block.id,
        command=(*command, *map(expand, block.args)) if command else (),
        env=env,
        url=url,
        headers={name: expand(value) for name, value in block.headers.items()},
        timeout_s=block.timeout_s,
        start_timeout_s=block.start_timeout_s or max(block.timeout_s, _MIN_START_TIMEOUT_S),
        read_only_tools=tuple(block.read_only_tools),
        allow_tools=tuple(block.allow_tools),
        deny_tools=tuple(block.deny_tools),
        capabilities=(preset.capabilities if preset else {}) | block.capabilities,
        # As written, so that the catalogue cache follows the file and never sees a variable's value.
        version=repr((sorted(block.env.items()), env.get(preset.read_only_switch) if preset else None)),
    )


def _check_variables(id: str, env: Mapping[str, str]) -> None:
    """The variables that every preset has. A server would refuse them too, but only once it is called."""
    url, verify, ca_file = (f"{id.upper()}_{key}" for key in ("URL", "VERIFY_TLS", "CA_FILE"))
    if url in env:
        check_url(env[url].strip(), url)
    if env.get(verify, "true").strip().lower() not in ("true", "false", "1", "0", "yes", "no", "on", "off"):
        raise UsageError(
            f"{verify}: '{env[verify]}' is not allowed. {suggest(env[verify], ['true', 'false'])}"
        )
    for name, value in env.items():
        if name.endswith("_S") and not re.fullmatch(r"\s*\d+(?:\.\d+)?\s*", value):
            raise UsageError(f"{name}: '{value}' is not a number of seconds.")
    if env.get(ca_file) and not Path(env[ca_file].strip()).expanduser().is_file():
        raise UsageError(f"{ca_file}: there is no file {env[ca_file]}.")


def check_url(url: str, what: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise UsageError(f"{what} is not a URL. Write it as https://host:port.")


def _expand(text: str, server: str, settings: Settings) -> str:
    def value(reference: re.Match[str]) -> str:
        if reference[1] not in settings.variables:
            raise UsageError(
                f"{settings.file}: server '{server}' uses {reference[0]}, which is set neither in the "
                f"environment nor in secrets.toml.{_near_miss(reference[1], settings.variables)}"
            )
        return settings.variables[reference[1]]

    return _REFERENCE.sub(value, text)


def _missing(preset: Preset, env: Mapping[str, str], variables: Mapping[str, str]) -> str | None:
    lacking = [[name for name in names if not env.get(name, "").strip()] for names in preset.requires]
    if not all(lacking):
        return None
    others = {name: value for name, value in variables.items() if name not in preset.variables}
    hints = "".join(
        _near_miss(name, others) for name in dict.fromkeys(name for names in lacking for name in names)
    )
    options = "; or ".join(" and ".join(names) for names in lacking)
    return f"set {options}, in the environment or in secrets.toml.{hints}"


def _near_miss(name: str, variables: Mapping[str, str]) -> str:
    by_upper = {variable.upper(): variable for variable in variables}
    near = difflib.get_close_matches(name.upper(), by_upper, n=1, cutoff=0.8)
    return f" {by_upper[near[0]]} is set; did you mean {name}?" if near else ""
