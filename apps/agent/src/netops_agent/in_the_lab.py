"""Settings that reach one of the demo's scenarios, and nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from netops_agent_build.confinement import confined
from netops_config.settings import Settings
from netops_text.plain import suggest
from netops_types import UsageError
from netops_types.records import DEMO_LABEL


@contextmanager
def in_the_lab(scenario: str, settings: Settings, now: datetime) -> Iterator[tuple[str, Settings]]:
    """Gives its ticket too."""
    from netops_lab.demos import DEMOS, running_demo

    if scenario not in DEMOS:
        raise UsageError(f"SCENARIO: there is no scenario '{scenario}'. {suggest(scenario, DEMOS)}")
    # Presets that are asked for have no variables here, so they fail as they would for a newcomer.
    asked = [id for id in settings.mcp.enable if id not in {server.id for server in settings.mcp.server}]
    settings.observability = settings.observability.model_copy(update={"label": DEMO_LABEL + scenario})
    with running_demo(scenario, now) as (ticket, presets, variables):
        yield ticket, confined(settings, dict.fromkeys([*presets, *asked]), variables)
