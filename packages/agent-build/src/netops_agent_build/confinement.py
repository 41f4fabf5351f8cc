"""Settings for a lab, which must never reach the operator's real systems, whatever is configured."""

from collections.abc import Iterable, Mapping

from netops_config.presets import load_presets
from netops_config.settings import McpSettings, Settings

# Servers get only their own variables, so it is enough to drop those. A model's back end may need any other.
_OF_THE_FLEET = ("NETOPS_INVENTORY", "KUBE")


def confined(settings: Settings, presets: Iterable[str], variables: Mapping[str, str]) -> Settings:
    """Only these presets, and of the fleet's variables only these."""
    known = load_presets().values()
    prefixes = (
        *_OF_THE_FLEET,
        *(f"{id.upper()}_" for preset in known for id in (preset.id, *preset.aliases)),
    )
    kept = {name: value for name, value in settings.variables.items() if not name.startswith(prefixes)}
    result = settings.with_sources(kept | dict(variables), settings.file)
    result.mcp = McpSettings(enable=list(presets))
    return result


def forgetful(settings: Settings) -> Settings:
    """For measuring: no run learns from another, and none is remembered as an incident."""
    return settings.model_copy(update={"context": settings.context.model_copy(update={"memory": False})})
