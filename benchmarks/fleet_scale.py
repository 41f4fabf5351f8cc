"""How the servers' answers and times grow, from 1,000 to 10,000 devices or subscribers.

Each server is a real process, against a simulated system. A time is the best of three, and includes
the simulator's own. Exits 1 if a target is missed.
"""

import asyncio
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from netops_config.presets import load_presets
from netops_lab.apis import samples
from netops_lab.apis.kubernetes import KubernetesApi
from netops_lab.apis.nautobot import NautobotApi
from netops_lab.apis.openwifi import OpenWifiApi
from netops_lab.apis.radius import write_radius
from netops_lab.apis.uisp import UispApi
from netops_lab.apis.zabbix import ZabbixApi
from netops_lab.generate import NAMINGS, healthy_site
from netops_lab.unifi.render import render_site
from netops_lab.unifi.server import UnifiController
from netops_mcp_client.fleet import Fleet
from netops_types.tools import ServerSpec

MAX_LOOKUP_BYTES = 8000
MAX_GROWTH = 12
# For each server: a lookup with its arguments, and a summary of everything.
CALLS: dict[str, tuple[str, dict[str, Any], str]] = {
    "unifi": ("find_devices", {"text": "ap-gym"}, "list_devices"),
    "openwifi": ("find_devices", {"text": "ap-777"}, "list_devices"),
    "nautobot": ("list_devices", {"containing": "ap-77"}, "find_overlaps"),
    "andrena": ("find_subscribers", {"text": "Unit 77"}, "list_services"),
    "aaa": ("list_logins", {"username": "unit777"}, "list_logins"),
    "kubectl": ("list_pods", {"containing": "owgw-77"}, "list_pods"),
    "zabbix": ("list_hosts", {"containing": "ap-77"}, "list_problems"),
}


def start(id: str, count: int, stack: ExitStack) -> dict[str, str]:
    then, folder = (
        datetime.now(UTC) - timedelta(minutes=5),
        Path(stack.enter_context(tempfile.TemporaryDirectory())),
    )
    match id:
        case "aaa":
            return write_radius(folder, *samples.radius_tables(count, then))
        case "kubectl":
            return stack.enter_context(
                KubernetesApi(*samples.kubernetes_objects(count, then))
            ).write_kubeconfig(folder)
        case "unifi":
            site = healthy_site(Random(1), "Campus", count, NAMINGS[0])
            return stack.enter_context(UnifiController([render_site(site, then)])).variables
        case "openwifi":
            return stack.enter_context(OpenWifiApi(samples.openwifi_data(count, then))).variables
        case "nautobot":
            return stack.enter_context(NautobotApi(samples.nautobot_tables(count, then))).variables
        case "andrena":
            return stack.enter_context(UispApi(samples.uisp_tables(count, then))).variables
        case _:
            return stack.enter_context(ZabbixApi(samples.zabbix_tables(count, then))).variables


async def measure(id: str, count: int) -> tuple[int, float]:
    lookup, arguments, summary = CALLS[id]
    with ExitStack() as stack:
        env = start(id, count, stack) | {f"{id.upper()}_CACHE_S": "0"}
        async with Fleet([ServerSpec(id=id, command=load_presets()[id].command(), env=env)]) as fleet:
            tools = {tool.real_name: tool for tool in (await fleet.catalogue()).tools}
            results, times = [await fleet.call(tools[lookup], arguments)], []
            for _ in range(3):
                started = time.monotonic()
                results.append(await fleet.call(tools[summary], {}))
                times.append(time.monotonic() - started)
    if failures := [result.text for result in results if result.is_error]:
        sys.exit(failures[0])
    return len(results[0].text.encode()), min(times)


def main() -> int:
    missed = False
    for id in sys.argv[1:] or CALLS:
        (_, small), (size, large) = (asyncio.run(measure(id, count)) for count in (1000, 10_000))
        print(
            f"{id:9} lookup {size / 1000:3.1f} kB; summary {small:.3f} s, then {large:.3f} s: {large / small:.1f} times"
        )
        missed |= size >= MAX_LOOKUP_BYTES or large > MAX_GROWTH * small
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
