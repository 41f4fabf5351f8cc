"""From presets and [[mcp.server]] blocks to the servers of a run, each with only its own variables."""

import re
from dataclasses import dataclass, field

from netops_config.inventory import OF_THE_OPERATOR, VARIABLE, Inventories
from netops_config.presets import Preset, load_presets, patterns_of_any, real_id
from netops_config.settings import ServerSettings, Settings
from netops_config.variables import check_url, check_variables, device_variables, near_miss, what_is_missing
from netops_text.plain import suggest
from netops_types import NotChecked, UsageError
from netops_types.diagnosis import NOT_ENABLED
from netops_types.tools import MASK_KEY_VARIABLE, PREVIEW_TOOL, ServerSpec

_REFERENCE = re.compile(r"\$\{(\w+)\}")
# A Python server takes seconds to start on a busy machine, however short its calls are; uvx may download first.
_MIN_START_TIMEOUT_S, _PRESET_START_TIMEOUT_S = 10, 120


@dataclass
class FleetPlan:
    servers: list[ServerSpec] = field(default_factory=list)
    off: list[NotChecked] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Presets that --enable-all-readonly passed over, each with the reason."""
    of_the_inventory: list[str] = field(default_factory=list)
    """Its sources that could not be read, and its entries that are skipped."""


def plan_fleet(
    settings: Settings,
    *,
    allow_writes: bool = False,
    mask_key: bytes | None = None,
    only_listing: bool = False,
    rereads_sources: bool = False,
) -> FleetPlan:
    """Raises UsageError. With `only_listing`, a preset that was named needs no settings."""
    presets = load_presets()
    blocks = {real_id(block.id, presets): block for block in settings.mcp.server}
    made_from = presets | {id: _preset_of(block, presets, settings) for id, block in blocks.items()}
    known, enabled = list(presets | blocks), [real_id(id, presets) for id in settings.mcp.enable]
    if unknown := next((id for id in enabled if id not in known), None):
        raise UsageError(f"--enable: there is no preset or server '{unknown}'. {suggest(unknown, known)}")

    plan, inventories, refreshed = FleetPlan(), Inventories(settings.variables), set[str]()
    for id in known:
        block, preset = blocks.get(id), made_from[id]
        chosen = id in enabled or bool(block and block.enabled)
        if not chosen and (block or not settings.mcp.enable_all_readonly):
            plan.off.append(NotChecked(server=id, reason=NOT_ENABLED))
            continue
        block = (block or ServerSettings(id=id)).model_copy(update={"id": id})
        if preset is None and not (block.command or block.url):
            hint = suggest(id, presets)
            raise UsageError(
                f"{settings.file}: server '{id}' is no preset, so it needs a command or a url. {hint}"
            )
        env = {name: expand(value, f"server '{id}'", settings) for name, value in block.env.items()}
        if preset and not block.url:
            is_first = id == preset.id
            own = (
                preset.own_variables(settings.variables)
                if is_first
                else preset.variables_from(env, settings.variables)
            )
            env = preset.env | own | env
            if preset.platforms and (given := env.get(VARIABLE)) and given not in refreshed:
                refreshed.add(given)
                plan.of_the_inventory += inventories.refresh(given, is_asked_for=rereads_sources)
                plan.of_the_inventory += inventories.load(given).skipped
            if block.command:
                missing = None
            elif is_first:
                missing = what_is_missing(preset, env, settings.variables, inventories)
            else:
                shared = {
                    name: settings.variables[name] for name in OF_THE_OPERATOR if name in settings.variables
                }
                missing = what_is_missing(preset, env, shared | env, inventories, "in its block's env")
            if missing and chosen and not only_listing:
                raise UsageError(f"{id}: {missing}")
            if not chosen and (missing or preset.must_be_named):
                plan.skipped.append(f"{id} is skipped: {missing or 'it is started only when it is named.'}")
                plan.off.append(NotChecked(server=id, reason=NOT_ENABLED))
                continue
            try:
                check_variables(preset, env)
            except UsageError as error:
                raise UsageError(str(error) if id == preset.id else f"{id}: {error}") from None
            env = device_variables(preset, env, settings.variables, inventories) | env
            if mask_key and preset.package and not block.command:
                env[MASK_KEY_VARIABLE] = mask_key.hex()
        # --enable-all-readonly never allows writes: only a server that was named can get them.
        plan.servers.append(_spec(block, preset, env, settings, allow_writes and chosen))
    # With unifi-north and unifi-south running, "unifi is not enabled" would mislead.
    running = {server.preset for server in plan.servers}
    plan.off = [gap for gap in plan.off if gap.server in blocks or gap.server not in running]
    return plan


def _preset_of(block: ServerSettings, presets: dict[str, Preset], settings: Settings) -> Preset | None:
    own = presets.get(real_id(block.id, presets))
    if block.preset is None:
        return None if own and own.has_a_common_name and (block.command or block.url) else own
    where = f"{settings.file}: server '{block.id}'"
    if (named := presets.get(real_id(block.preset, presets))) is None:
        raise UsageError(f"{where}: there is no preset '{block.preset}'. {suggest(block.preset, presets)}")
    if own and own is not named:
        raise UsageError(f"{where} has the id of another preset than {named.id}. Give it an id of its own.")
    return named


def write_declarations(plan: FleetPlan) -> list[ServerSpec]:
    """For a dry run: the admin servers with no settings, so that they list tools and reach nothing."""
    presets = load_presets()
    return [
        ServerSpec(
            id=server.id,
            preset=preset.id,
            command=preset.command(writes=True),
            entry=preset.entry(writes=True),
            env={preset.switch: "false"},
            start_timeout_s=_PRESET_START_TIMEOUT_S,
            allow_tools=server.allow_tools,
            deny_tools=server.deny_tools,
            commands=server.commands,
            patterns=server.patterns,
        )
        for server in plan.servers
        if (preset := presets.get(server.preset or ""))
        and preset.can_write
        and server.command[: len(preset.command())] == preset.command()
    ]


def _spec(
    block: ServerSettings, preset: Preset | None, env: dict[str, str], settings: Settings, writes: bool
) -> ServerSpec:
    def filled_in(text: str) -> str:
        return expand(text, f"server '{block.id}'", settings)

    command: tuple[str, ...] = (filled_in(block.command),) if block.command else ()
    entry = None
    start_timeout_s = max(block.timeout_s, _MIN_START_TIMEOUT_S)
    capabilities, allowed = block.capabilities, block.allow_tools
    patterns = patterns_of_any(block.id, load_presets()) if block.capabilities else {}
    if preset:
        patterns |= preset.patterns
        writes = writes and preset.can_write
        capabilities = preset.capabilities | capabilities
        allowed = allowed if "allow_tools" in block.model_fields_set else preset.allow_tools
    if preset and not block.url:
        env = {preset.switch: "false" if writes else "true"} | env
        if not command:
            command, start_timeout_s = preset.command(writes=writes), _PRESET_START_TIMEOUT_S
            entry = preset.entry(writes=writes)
            if writes:
                capabilities, allowed = capabilities | {PREVIEW_TOOL: PREVIEW_TOOL}, [*allowed, PREVIEW_TOOL]
    url = filled_in(block.url) if block.url else None
    if url is not None:
        check_url(url, f"{settings.file}: the url of server '{block.id}'")
    return ServerSpec(
        id=block.id,
        preset=preset.id if preset else None,
        command=(*command, *map(filled_in, block.args)) if command else (),
        entry=entry,
        env=env,
        url=url,
        headers={name: filled_in(value) for name, value in block.headers.items()},
        timeout_s=block.timeout_s,
        is_told_timeout=bool(preset and preset.package),
        start_timeout_s=block.start_timeout_s or start_timeout_s,
        max_concurrent_calls=block.max_concurrent_calls or settings.mcp.max_concurrent_calls,
        max_calls_per_s=block.max_calls_per_s or settings.mcp.max_calls_per_s,
        read_only_tools=tuple(block.read_only_tools),
        allow_tools=tuple(allowed),
        deny_tools=tuple(block.deny_tools),
        capabilities=capabilities,
        commands=preset.commands if preset else {},
        patterns=patterns,
        # As written, so that the catalogue cache follows the file and never sees a variable's value.
        version=repr((sorted(block.env.items()), preset and (env.get(preset.switch), preset.lock))),
    )


def expand(text: str, user: str, settings: Settings) -> str:
    def value(reference: re.Match[str]) -> str:
        if reference[1] not in settings.variables:
            raise UsageError(
                f"{settings.file}: {user} uses {reference[0]}, which is set neither in the "
                f"environment nor in secrets.toml.{near_miss(reference[1], settings.variables)}"
            )
        return settings.variables[reference[1]]

    return _REFERENCE.sub(value, text)
