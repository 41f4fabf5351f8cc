"""Settings for a lab, which must never reach the operator's real systems, whatever is configured."""

from collections.abc import Iterable, Mapping

from netops_config.settings import McpSettings, Settings

_FOR_MODELS = ("ANTHROPIC_", "OPENAI_")


def confined(settings: Settings, presets: Iterable[str], variables: Mapping[str, str]) -> Settings:
    """Only these presets, with only these variables and those of the models."""
    kept = {name: value for name, value in settings.variables.items() if name.startswith(_FOR_MODELS)}
    result = settings.with_sources(kept | dict(variables), settings.file)
    result.mcp = McpSettings(enable=list(presets))
    return result
