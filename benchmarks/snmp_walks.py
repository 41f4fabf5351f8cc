"""The `snmp` server against real devices' walks, served by snmpsim, and what LibreNMS reads from each.

A port is right if its name, state and errors are, and its speed and MTU where they are expected.
A reading is right if a gauge of its kind has its value; each gauge counts once.

    python benchmarks/snmp_walks.py [FOLDER] [--misses]
"""

import argparse
import asyncio
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from measuring import ROOT

from netops_types.queries import MAX_ROWS
from support.agents import in_process
from support.real.snmpsim import snmpsim

Row = dict[str, Any]
TARGETS = {"ports": 0.98, "readings": 0.9}
# LibreNMS's `dbm` is light, and once a radio's transmit power.
KINDS = {"dbm": ("light", "signal"), "charge": ("charge",), "runtime": ("runtime",), "snr": ("snr",)}
WIRELESS_KINDS = {"power": ("signal",), "rssi": ("signal",), "noise-floor": ("noise",), "snr": ("snr",)}
STATES = {"up": True, "down": False, "lowerLayerDown": False}


def missed_ports(expected: list[Row], ports: list[Row]) -> Iterator[str]:
    for want in expected:
        fields = {
            "port": " ".join(want["ifName"].split()),
            "up": STATES.get(want.get("ifOperStatus", "")),
            "enabled": STATES.get(want.get("ifAdminStatus", "")),
            "speed_mbps": want.get("ifSpeed", 0) // 10**6 or None,
            "mtu": want.get("ifMtu") or None,
            "errors": want["ifInErrors"] + want["ifOutErrors"] or None,
        }
        known = {key: value for key, value in fields.items() if value is not None}
        if found := next((port for port in ports if known.items() <= port.items()), None):
            ports.remove(found)
        else:
            yield f"{known}, against {[port for port in ports if port['port'] == known['port']]}"


def readings(expected: Row) -> list[tuple[tuple[str, ...], Row]]:
    return [
        (kinds[each["sensor_class"]], each)
        for table, kinds in (("sensors", KINDS), ("wireless_sensors", WIRELESS_KINDS))
        for each in expected.get(table, [])
        if each["sensor_class"] in kinds and each.get("sensor_current") is not None
    ]


def missed_readings(expected: Row, gauges: list[Row]) -> Iterator[str]:
    for kinds, want in readings(expected):
        alike = (gauge for gauge in gauges if gauge["kind"] in kinds and "value" in gauge)
        if found := next(
            (each for each in alike if abs(each["value"] - want["sensor_current"]) < 0.011), None
        ):
            gauges.remove(found)
        else:
            yield f"{want['sensor_class']} {want['sensor_descr']}: {want['sensor_current']}"


async def score(walks: list[Path], folder: Path, port: int, *, shows_misses: bool) -> bool:
    entries = (
        f'[[device]]\nname = "{walk.stem}"\nplatform = "snmp"\nhost = "127.0.0.1"\n'
        f'snmp = {{ port = {port}, community_env = "RO_{number}" }}\n'
        for number, walk in enumerate(walks)
    )
    (folder / "inventory.toml").write_text("".join(entries))
    variables = {f"RO_{number}": walk.stem for number, walk in enumerate(walks)}
    variables |= {"NETOPS_INVENTORY": str(folder / "inventory.toml"), "SNMP_TIMEOUT_S": "120"}
    wanted, missed = Counter[str](), Counter[str]()
    async with in_process("snmp", variables) as call:
        for walk in walks:
            expected, items = json.loads(walk.with_suffix(".expected.json").read_text()), {}
            for tool in ("list_devices", "list_ports", "list_sensors"):
                answer = await call(tool, device=walk.stem, limit=MAX_ROWS)
                items[tool] = [] if isinstance(answer, str) else answer["items"]
                if trouble := answer if isinstance(answer, str) else answer.get("gaps"):
                    print(f"    {tool}: {trouble}")
            counts = {"ports": len(expected.get("ports", [])), "readings": len(readings(expected))}
            misses = {
                "ports": list(missed_ports(expected.get("ports", []), items["list_ports"])),
                "readings": list(missed_readings(expected, items["list_sensors"])),
            }
            wanted.update(counts)
            missed.update({what: len(each) for what, each in misses.items()})
            scores = "".join(
                f"{counts[what] - len(misses[what]):>5}/{counts[what]:<4}{what}" for what in TARGETS
            )
            identity = [
                each.get(key, "?") for each in items["list_devices"] for key in ("kind", "model", "firmware")
            ]
            print(f"{walk.stem:<28}{scores}  {', '.join(identity)}")
            for miss in [*misses["ports"], *misses["readings"]] if shows_misses else ():
                print(f"    {miss}")
    shares = {what: 1 - missed[what] / wanted[what] for what in TARGETS}
    for what, share in shares.items():
        right = wanted[what] - missed[what]
        verdict = "" if share >= TARGETS[what] else "  MISSED"
        print(f"{what}: {right} of {wanted[what]}, {share:.1%}, at least {TARGETS[what]:.0%}{verdict}")
    return all(shares[what] >= target for what, target in TARGETS.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT.parent / "shared" / "data" / "snmp")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    if not (walks := sorted(options.folder.glob("*.snmprec"))):
        sys.exit(f"{options.folder} has no .snmprec file.")
    with tempfile.TemporaryDirectory() as folder, snmpsim(Path(folder), walks) as port:
        sys.exit(not asyncio.run(score(walks, Path(folder), port, shows_misses=options.misses)))


if __name__ == "__main__":
    main()
