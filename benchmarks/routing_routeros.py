"""The RouterOS readers against real FRR. No RouterOS is run.

Each seeded network is cut down to what RouterOS can say and run on FRR. Written in the syntax of RouterOS 6 and of 7,
it must then give FRR's next hops. It needs root, except with --replay. Exits 1 on any difference.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from routing_against_frr import Compared, run
from routing_routeros_syntax import Export, as_routeros_would, statements_of

from netops_lab.frr.random_networks.draft import PlannedEdit, as_saved
from netops_lab.frr.random_networks.network import draw_network
from netops_lab.frr.random_networks.observe import observe
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import routing_tables


def record(seed: int, folder: Path) -> None:
    network = draw_network(seed)
    kept = {
        name: as_saved(as_routeros_would(statements_of(lines)))
        for name, lines in network.configurations.items()
    }
    # An idle change has every router send its routes again: suppress-fib-pending may hold some back at first.
    again = [PlannedEdit("none", router, [(f"hostname {router.name}",)]) for router in network.plan.routers]
    network = replace(network, configurations=kept, change=again)
    network.save(folder)
    (folder / "after.json").write_text(json.dumps(observe(network)[1], indent=1))


def routes(folder: Path) -> Iterator[Compared]:
    plan = draw_network(int(folder.name)).plan
    as_of = {
        port.address(family): port.router.system.asn
        for link in plan.links
        for port in link.ports
        for family in plan.families
    }
    real = json.loads((folder / "after.json").read_text())
    for version in (6, 7):
        (exports := folder / f"routeros{version}").mkdir(exist_ok=True)
        for file in (folder / "configs").iterdir():
            export = Export(statements_of(file.read_text().splitlines()), version, as_of)
            (exports / f"{file.stem}.rsc").write_text(export.text())
        for router, computed in routing_tables(load_snapshot(exports)).items():
            for prefix in sorted(real[router].keys() | computed.keys()):
                yield f"RouterOS {version} {router} {prefix}", real[router].get(prefix), computed.get(prefix)


if __name__ == "__main__":
    sys.exit(run(__doc__, record, routes))
