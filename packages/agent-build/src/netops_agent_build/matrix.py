"""The table of classes against systems in docs/mcp-fleet.md: `python -m netops_agent_build.matrix`."""

from netops_config.presets import load_presets
from netops_playbooks.catalogue import BY_CLASS, capabilities_of
from netops_types import IncidentClass


def matrix() -> str:
    offers = {id: set(preset.capabilities) for id, preset in load_presets().items() if preset.package}
    rows = [["class", *offers], ["---"] * (len(offers) + 1)]
    for name in (name for name in IncidentClass if name in BY_CLASS):
        rows.append([name, *("●" if has & capabilities_of(name) else "" for has in offers.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    print(matrix())
