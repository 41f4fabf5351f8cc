"""A seed's network: its configurations, and a change to them."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

from netops_lab.frr.random_networks.draft import (
    ConfigurationDraft,
    Neighbours,
    PlannedEdit,
    as_saved,
    as_typed,
)
from netops_lab.frr.random_networks.interfaces import write_interfaces
from netops_lab.frr.random_networks.origins import write_origins
from netops_lab.frr.random_networks.ospf import write_ospf
from netops_lab.frr.random_networks.plan import NetworkPlan, draw_plan
from netops_lab.frr.random_networks.sessions import write_sessions
from netops_lab.frr.random_networks.static import write_static


@dataclass(frozen=True)
class RandomNetwork:
    plan: NetworkPlan
    configurations: dict[str, list[str]]
    neighbours: Neighbours
    change: list[PlannedEdit]

    def save(self, folder: Path) -> None:
        """As `configs/ROUTER.conf` and `change.json`."""
        (folder / "configs").mkdir(parents=True, exist_ok=True)
        for name, lines in self.configurations.items():
            (folder / "configs" / f"{name}.conf").write_text("\n".join(lines) + "\n")
        change = [
            {"device": edit.router.name, "add_lines": as_typed(edit.statements), "description": edit.kind}
            for edit in self.change
        ]
        (folder / "change.json").write_text(json.dumps(change, indent=2) + "\n")


def draw_network(seed: int) -> RandomNetwork:
    random = Random(f"network:{seed}")
    draft = ConfigurationDraft(random, draw_plan(random))
    # The others put their outside links into OSPF instead.
    next_hop_self = {router for router in draft.plan.routers if draft.chance(0.6)}
    write_interfaces(draft)
    write_static(draft)
    write_ospf(draft, next_hop_self)
    write_sessions(draft, next_hop_self)
    write_origins(draft)
    configurations = {
        router.name: ["frr defaults traditional", f"hostname {router.name}", "!", *as_saved(statements)]
        for router, statements in draft.statements.items()
    }
    # By kind, or the many static routes and costs would crowd out the rest.
    kinds = random.sample(sorted({edit.kind for edit in draft.edits}), random.randint(2, 4))
    change = [random.choice([edit for edit in draft.edits if edit.kind == kind]) for kind in kinds]
    return RandomNetwork(draft.plan, configurations, draft.neighbours, change)
