"""Reading 300 switches with the `snmp` server, against net-snmp's snmpbulkwalk on the same tables.

Both ask 32 devices at a time, of one agent in a process of its own. The agent holds only columns that the
server reads. The server is timed over MCP, from its start, with its records decoded. Needs Debian's `snmp`.
"""

import argparse
import asyncio
import multiprocessing
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path

from measuring import Sample, holds, interleaved

from netops_types.tools import DEVICES_AT_ONCE
from support.agents import served
from support.snmp import MIB_2, snmp_devices, switch

PORTS, MACS = 24, 48
TOOLS = {
    "list_devices": 1,
    "list_ports": PORTS,
    "list_neighbors": 1,
    "list_hosts": MACS + 1,
    "list_spanning_tree": 1,
}
TABLES = [
    *(f"{MIB_2}.{table}" for table in ("1", "2.2", "4.20", "4.22", "10.7.2", "17", "31.1.1")),
    "1.0.8802.1.1.2",
]
# The server reads these 32-bit packet counters only where there are no others.
UNREAD = tuple(f"{MIB_2}.2.2.1.{column}." for column in (3, 11, 17))
TABLE = {oid: value for oid, value in switch(PORTS, macs=MACS).items() if not oid.startswith(UNREAD)}


def agent(folder: Path, count: int, pipe: Connection) -> None:
    with snmp_devices(folder, **{f"sw{number}": TABLE for number in range(count)}) as (running, variables):
        pipe.send((running.port, list(running.tables), variables))
        pipe.recv()


async def ours(variables: dict[str, str], count: int) -> Sample:
    started = time.monotonic()
    async with served("snmp", variables) as call:
        for tool, each in TOOLS.items():
            answer = await call(tool)
            assert answer["total"] == each * count and "gaps" not in answer, answer
        return Sample(time.monotonic() - started)


def reference(port: int, communities: list[str], roots: list[str]) -> Sample:
    def walk(community: str) -> None:
        command = ["snmpbulkwalk", "-v2c", "-m", "", "-On", "-t", "10", "-c", community, f"127.0.0.1:{port}"]
        printed = "".join(subprocess.check_output([*command, root], text=True) for root in roots)
        assert sum("No more" not in line for line in printed.splitlines()) == len(TABLE)

    started = time.monotonic()
    with ThreadPoolExecutor(DEVICES_AT_ONCE) as pool:
        list(pool.map(walk, communities))
    return Sample(time.monotonic() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devices", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        near, far = multiprocessing.Pipe()
        process = multiprocessing.Process(
            target=agent, args=(Path(folder), options.devices, far), daemon=True
        )
        process.start()
        port, communities, variables = near.recv()
        measures = {
            "ours": lambda: asyncio.run(ours(variables, options.devices)),
            "tables": lambda: reference(port, communities, TABLES),
            "whole": lambda: reference(port, communities, [".1"]),
        }
        taken = {name: sample.seconds for name, sample in interleaved(measures, options.rounds).items()}
        near.send(None)
        process.join()
    print(f"{options.devices} devices of {len(TABLE)} values each")
    print(
        f"No target: {taken['ours'] / taken['whole']:.2f} times a walk of each whole agent ({taken['whole']:.3g} s)"
    )
    sys.exit(not holds("against a snmpbulkwalk for each table", taken["ours"], taken["tables"], 2, "s"))


if __name__ == "__main__":
    main()
