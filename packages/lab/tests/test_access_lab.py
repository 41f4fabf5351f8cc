"""Each fault of the simulated towers, fibre and switches shows through the `snmp` tools, and not without it."""

import asyncio
import json
from collections import defaultdict

import pytest

from netops_eval.bundled import BundledTools, specs_of
from netops_lab.access.cases import access_case, draw_case
from netops_lab.access.faults import FAULTS
from netops_lab.access.generate import generate
from netops_lab.access.running import running_access


def signals(links):
    return [link["signal_dbm"] for link in links]


def chain_gap(links):
    return abs(links[0]["chains_dbm"][0] - links[0]["chains_dbm"][1])


def is_noisy(links):
    return all(link["signal_dbm"] - link["snr_db"] > -80 for link in links)


def has_a_dark_port(onus):
    states = defaultdict(set)
    for onu in onus:
        states[onu["port"]].add(onu["state"])
    return any("no_light" in each and "online" not in each for each in states.values())


def changes(rows, key, field):
    seen = defaultdict(set)
    for row in rows:
        seen[row[key]].add(row.get(field))
    return any(len(each) > 1 for each in seen.values())


# The tool, and what its rows about the culprit show.
SIGNS = {
    "faded-backhaul": ("list_radio_links", lambda rows: signals(rows)[0] < -70 and chain_gap(rows) <= 4),
    "misaligned-backhaul": ("list_radio_links", lambda rows: chain_gap(rows) >= 6),
    "noisy-sector": ("list_radio_links", is_noisy),
    "dead-sector": ("list_radio_links", lambda rows: [row["up"] for row in rows] == [False]),
    "silent-sector": ("list_radio_links", lambda rows: not rows),
    "weak-station": ("list_radio_links", lambda rows: signals(rows)[0] <= -79),
    "onu-without-light": ("list_onus", lambda rows: rows[0]["state"] == "no_light"),
    "customer-power-cut": ("list_onus", lambda rows: rows[0]["state"] == "power_off"),
    "low-light": ("list_onus", lambda rows: rows[0]["rx_dbm"] < -27),
    "pon-down": ("list_onus", has_a_dark_port),
    "on-battery": (
        "list_sensors",
        lambda rows: any((row["name"], row.get("state")) == ("on battery", "critical") for row in rows),
    ),
    "rising-errors": ("list_ports", lambda rows: changes(rows, "port", "errors")),
    "err-disabled-port": ("list_ports", lambda rows: "err-disabled" in [row.get("blocked") for row in rows]),
    "blocked-port": ("list_ports", lambda rows: "blocking" in [row.get("blocked") for row in rows]),
    "new-root-bridge": (
        "list_spanning_tree",
        lambda rows: rows[0]["root_priority"] == 0 and rows[0]["last_change_s"] < 1000,
    ),
    "flapping-mac": ("list_hosts", lambda rows: changes(rows, "mac", "port")),
}
READINGS = {"rising-errors": 2, "flapping-mac": 6}


async def rows_about(site, culprit, kind):
    tool = next(each for each in specs_of("snmp") if each.real_name == SIGNS[kind][0])
    holders = {station.name: sector.name for sector in site.sectors for station in sector.stations}
    holders |= {onu.label: site.olt.name for onu in site.olt.onus} if site.olt else {}
    arguments, rows = {"devices": [holders.get(culprit, culprit)], "limit": 100}, []
    with running_access([site]) as running:
        async with BundledTools(["snmp"], running.variables) as tools:
            for reading in range(READINGS.get(kind, 1)):
                if reading and kind == "rising-errors":
                    await asyncio.sleep(0.2)
                result = await tools.call(tool, arguments)
                rows += [] if result.is_error else json.loads(result.text)["items"]
    return [row for row in rows if culprit not in holders or culprit in (row.get("peer"), row.get("label"))]


@pytest.mark.anyio
@pytest.mark.parametrize("kind", FAULTS)
@pytest.mark.parametrize("turn", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 6))])
async def test_a_fault_shows_and_its_false_alarm_does_not(kind, turn):
    seed = turn * len(FAULTS) + list(FAULTS).index(kind)
    faulty, healthy = access_case(seed, kind), access_case(seed, kind, healthy=True)
    culprit, shows = faulty.culprits[0], SIGNS[kind][1]
    assert shows(await rows_about(faulty.site, culprit, kind))
    assert not shows(await rows_about(healthy.site, culprit, kind))
    assert (healthy.ticket, healthy.culprits) == (faulty.ticket, ())
    assert faulty.site.name in faulty.ticket


def test_one_incident_in_eight_is_healthy_and_the_rest_have_every_kind():
    cases = [draw_case(seed, sites=2) for seed in range(24)]
    assert sum(not case.causes for case in cases) == 3
    assert {case.kind for case in cases if case.causes} == set(FAULTS)


def test_a_site_is_the_same_in_a_larger_network():
    assert generate(3, 4) == generate(3, 12)[:4] != generate(4, 4)
