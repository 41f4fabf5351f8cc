"""Writing one scale of one family to disk, a router and a link at a time."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from netops_bench_routing.configs import configuration
from netops_bench_routing.fabric import Fabric
from netops_bench_routing.pairs import Pair
from netops_bench_routing.scenarios import BASELINE, Edit, PairTraffic, Turn, change_types, variants
from netops_types import UsageError

TOPOLOGY_FILE = "example_layer1_topology.json"


def truth_file(fabric: Fabric) -> str:
    return "compound_ground_truth.json" if fabric.family == "compound" else "ground_truth.json"


def change_file(change_type: str, pair_id: int, change_id: int) -> str:
    return f"{change_type}/pair{pair_id}_change{change_id}/change.json"


def refuse_to_overwrite(data: Path, fabric: Fabric) -> None:
    if (data / fabric.folder).exists():
        raise UsageError(f"--out: {data / fabric.folder} exists. Remove it, or give another folder.")


def generate(data: Path, fabric: Fabric, pairs: Sequence[Pair], changes: int, *, lean: bool = False) -> Path:
    """Lean leaves out what no method reads: the hosts' files and the unpinned copy of the network."""
    refuse_to_overwrite(data, fabric)
    folder = data / fabric.folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # It gets its name only once it is whole, so that no sweep runs on half a network.
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix="unfinished-") as scratch:
            draft = Path(scratch) / folder.name
            _write_scale(draft, fabric, pairs, changes, lean=lean)
            draft.rename(folder)
    except OSError as error:
        raise UsageError(f"--out: {folder}: {error.strerror}.") from None
    return folder


def _write_scale(folder: Path, fabric: Fabric, pairs: Sequence[Pair], changes: int, *, lean: bool) -> None:
    network = folder if fabric.ipv6 else folder / "before"
    _write_configs(network, fabric, pinned=not fabric.ipv6)
    _write_topology(network, fabric)
    if not lean:
        _write_hosts(network, fabric)
    if fabric.ipv6:
        return
    _write_cases(folder, fabric, pairs, changes)
    if not lean and fabric.family != "compound":
        _write_configs(folder, fabric, pinned=False)
        _write_hosts(folder, fabric)
        shutil.copyfile(network / TOPOLOGY_FILE, folder / TOPOLOGY_FILE)


def _write_configs(folder: Path, fabric: Fabric, *, pinned: bool) -> None:
    (folder / "configs").mkdir(parents=True)
    for router in fabric.routers():
        (folder / "configs" / f"{router.name}.cfg").write_text(configuration(fabric, router, pinned=pinned))


def _write_topology(folder: Path, fabric: Fabric) -> None:
    with (folder / TOPOLOGY_FILE).open("w") as file:
        separator = '{"edges": [\n'
        for near, near_port, far, far_port in fabric.links():  # no name holds a character to escape
            file.write(
                f'{separator}{{"node1": {{"hostname": "{near}", "interfaceName": "{near_port}"}}, '
                f'"node2": {{"hostname": "{far}", "interfaceName": "{far_port}"}}}}'
            )
            separator = ",\n"
        file.write("\n]}\n")


def _write_hosts(folder: Path, fabric: Fabric) -> None:
    (folder / "hosts").mkdir()
    for d, p, e, n in fabric.servers():
        name, prefix = fabric.server(d, p, e, n), fabric.subnet_address(d, p, e, n + 2)
        prefix += "/64" if fabric.ipv6 else "/24"
        port = {"name": "eth0", "prefix": prefix, "gateway": fabric.subnet_address(d, p, e, 1)}
        host = {"hostname": name, "hostInterfaces": {"eth0": port}}
        (folder / "hosts" / f"{name}.json").write_text(json.dumps(host))


def _write_cases(folder: Path, fabric: Fabric, pairs: Sequence[Pair], changes: int) -> None:
    turns = {name: variants(name, fabric.half) for name in change_types(fabric.family)}
    labels, by_type = [], {name: list[dict[str, Any]]() for name in turns}
    for pair_id, pair in enumerate(pairs):
        flow = PairTraffic(fabric, pair)
        for change_type, choices in turns.items():
            for change_id in range(changes):
                turn = choices[change_id % len(choices)]
                edits = flow.edits(change_type, turn)
                _write_json(folder / change_file(change_type, pair_id, change_id), edits)
                labels.append(
                    {"pair_id": pair_id, "change_id": change_id} | _label(flow, change_type, turn, edits)
                )
                by_type[change_type].append(labels[-1])
    _write_json(folder / truth_file(fabric), labels)
    stem = "compound_gt" if fabric.family == "compound" else "ground_truth"
    for change_type, some in by_type.items():
        _write_json(folder / f"{stem}_{change_type}.json", some)
    if fabric.family != "compound":
        listed = [{"pair_id": at, "src_edge": src, "dst_edge": dst} for at, (src, dst) in enumerate(pairs)]
        _write_json(folder / "endpoint_pairs.json", listed)


def _label(flow: PairTraffic, change_type: str, turn: Turn, edits: list[Edit]) -> dict[str, Any]:
    label: dict[str, Any] = {"src_dc": 0, "dst_dc": 1} if flow.fabric.is_crossdc else {}
    label |= {
        "src_edge": flow.pair.source,
        "dst_edge": flow.pair.destination,
        "dst_prefix": flow.prefix,
        "before_path": flow.path(BASELINE),
        "after_path": flow.path(turn),
    }
    devices, descriptions = [edit["device"] for edit in edits], [edit["description"] for edit in edits]
    if flow.fabric.family == "compound":
        about = {"num_changes": len(edits), "changed_devices": devices, "change_descriptions": descriptions}
        return {"scenario": change_type} | label | about
    about = {"change_device": devices[0], "change_description": descriptions[0]}
    return {"change_type": change_type} | label | about


def _write_json(file: Path, value: object) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value, indent=2) + "\n")
