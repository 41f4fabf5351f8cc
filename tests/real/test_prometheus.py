"""A real Prometheus and Alertmanager. It scrapes the three real exporters, and promtool has given it a past."""

import json
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx2
import pytest
import yaml

from netops_eval.bundled import BundledTools
from netops_lab.isp.model import WAN_PORT
from netops_lab.isp.running import RunningIsp
from support.agents import diagnose, fields, in_process, served
from support.histories import collector_with, diagnose_routers, site_router, two_routers
from support.isp import staged
from support.real.machine import daemon, eventually, free_port, need_packages, run, scratch, wait_until

pytestmark = [pytest.mark.real, pytest.mark.anyio]
NOW = datetime.now(UTC).replace(second=0, microsecond=0)
MINUTES, BEGAN, ENDED = range(26 * 60, -1, -1), 600, 510
DAY = {"since": (NOW - timedelta(days=1)).isoformat()}
ODD = 'r9"} or vector(1) # .*|\\ é'
IF_MIB = {
    "ifOperStatus": "2.2.1.8",
    "ifHCInOctets": "31.1.1.1.6",
    "ifHCOutOctets": "31.1.1.1.10",
    "ifHighSpeed": "31.1.1.1.15",
}


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def level(usual, then):
    return lambda minute: then if BEGAN > minute >= ENDED else usual


def gauge(name, value, every=1, **labels):
    pairs = ",".join(f"{key}={json.dumps(text, ensure_ascii=False)}" for key, text in labels.items())
    for minute in MINUTES[::every]:
        if (now := value(minute)) is not None:
            yield f"{name}{{{pairs}}} {now} {ago(minute).timestamp():.0f}\n"


def counter(name, per_second, every=1, **labels):
    total = 0

    def value(minute):
        nonlocal total
        # It restarts once, which must not show as traffic.
        total = (0 if minute == 300 else total) + per_second(minute) * 60 * every
        return total

    return gauge(name, value, every, **labels)


def port(instance, name, mbps, speed=1000, index="1", every=1):
    labels = {"instance": instance, "job": "snmp", "ifIndex": index, "ifName": name}
    yield from counter("ifHCInOctets", lambda minute: mbps(minute) * 125_000, every, **labels)
    yield from gauge("ifHighSpeed", lambda _: speed, every, **labels)


def probe(instance, fails):
    yield from gauge("probe_success", lambda minute: int(not fails(minute)), instance=instance, job="ping")


def the_past(router, uplink, circuit):
    def is_lost(minute):
        return BEGAN > minute >= ENDED and minute % 3 == 0

    for instance in ("full-gw", "lossy-gw", "cut-gw", "calm-gw", "noisy-gw", "192.0.2.7", ODD, router):
        yield from gauge("up", lambda _: 1, instance=instance, job="snmp")
    yield from port(router, uplink, level(circuit * 0.3, circuit * 0.97), 10_000)
    yield from port("full-gw", "ether1", level(200, 980))
    yield from port("full-gw", "ether10", level(5, 5), index="10")
    yield from port("192.0.2.7", "Gi0/1", level(10, 95), 100, every=5)
    yield from gauge("sysName", lambda _: 1, instance="192.0.2.7", job="snmp", sysName="old-sw")
    yield from port(ODD, 'a"b', level(7, 7))
    for name in ("lossy-gw", "cut-gw", "calm-gw", "noisy-gw"):
        yield from port(name, "ether1", lambda minute: 2 + minute % 5 + 990 * (minute == 700))
    for name in ("full-gw", "lossy-gw", "r2"):
        yield from probe(name, is_lost)
    yield from probe("cut-gw", level(False, True))
    yield from probe("calm-gw", lambda minute: minute == 400)
    labels = {"instance": "lossy-sw", "job": "snmp", "ifIndex": "1", "ifName": "Gi0/1"}
    yield from gauge("up", lambda _: 1, instance="lossy-sw", job="snmp")
    yield from counter("ifInErrors", level(0, 50), **labels)
    yield from counter("ifHCInUcastPkts", level(950, 950), **labels)
    labels = {"alertname": "HighTemperature", "alertstate": "firing", "instance": "noisy-gw"}
    yield from gauge(
        "ALERTS", lambda minute: 1 if 400 < minute < 700 and minute % 50 < 20 else None, **labels
    )


def scraping(job, exporter, targets, path="/metrics", module=None):
    """With the relabelling that the exporters' manuals give."""
    relabel = [
        {"source_labels": ["__address__"], "target_label": "__param_target"},
        {"source_labels": ["__param_target"], "target_label": "instance"},
        {"target_label": "__address__", "replacement": exporter},
    ]
    statics = [{"targets": [target], "labels": labels} for target, labels in targets.items()]
    config = {"job_name": job, "metrics_path": path, "static_configs": statics}
    return config | ({"params": {"module": [module]}, "relabel_configs": relabel} if module else {})


@pytest.fixture(scope="module")
def lab():
    exporters = (f"prometheus-{name}-exporter" for name in ("snmp", "blackbox", "node"))
    need_packages("prometheus", "prometheus-alertmanager", "snmpd", *exporters)
    names = ("prometheus", "alertmanager", "snmp", "blackbox", "node", "agent", "closed")
    at = {name: f"127.0.0.1:{free_port()}" for name in names}
    isp = staged("full-backhaul")
    uplink = isp.place.router
    uplink.load_mbps = uplink.circuit_mbps * 0.3  # it is over
    lookup = {
        "labels": ["ifIndex"],
        "labelname": "ifName",
        "oid": "1.3.6.1.2.1.31.1.1.1.1",
        "type": "DisplayString",
    }
    metrics = [
        {"name": name, "oid": f"1.3.6.1.2.1.{oid}", "type": "counter" if "Octets" in name else "gauge"}
        | {"indexes": [{"labelname": "ifIndex", "type": "gauge"}], "lookups": [lookup]}
        for name, oid in IF_MIB.items()
    ]
    walk = [each["oid"] for each in (*metrics, lookup)]
    rule = {
        "alert": "ProbeFailed",
        "expr": 'probe_success{job="tcp"} == 0',
        "labels": {"severity": "critical"},
    }
    switch = {"hostname": "live-sw"}
    files = {
        "snmp": {"ifs": {"version": 2, "auth": {"community": "lab"}, "walk": walk, "metrics": metrics}},
        "blackbox": {"modules": {"icmp": {"prober": "icmp"}, "tcp": {"prober": "tcp"}}},
        "alertmanager": {"route": {"receiver": "none"}, "receivers": [{"name": "none"}]},
        "rules": {"groups": [{"name": "lab", "rules": [rule]}]},
        "prometheus": {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": ["rules.yml"],
            "scrape_configs": [
                scraping("snmp", at["snmp"], {at["agent"]: switch}, "/snmp", "ifs"),
                scraping("icmp", at["blackbox"], {"127.0.0.1": switch}, "/probe", "icmp"),
                scraping(
                    "tcp",
                    at["blackbox"],
                    {at["closed"]: {"hostname": "web", "site": "Oak Court"}},
                    "/probe",
                    "tcp",
                ),
                scraping("node", at["node"], {at["node"]: {"hostname": "live-host"}}),
            ],
        },
    }
    with scratch() as folder, ExitStack() as stack:
        for name, content in files.items():
            (folder / f"{name}.yml").write_text(yaml.safe_dump(content))
        (folder / "snmpd.conf").write_text("rocommunity lab 127.0.0.1\n")
        (folder / "past").write_text(
            "".join(the_past(isp.place.gateway.name, WAN_PORT, uplink.circuit_mbps)) + "# EOF\n"
        )
        run(
            "promtool",
            "tsdb",
            "create-blocks-from",
            "--max-block-duration=54h",
            "openmetrics",
            "past",
            "data",
            cwd=folder,
        )
        agent = f"snmpd -f -Lo -C -c snmpd.conf -I -smux udp:{at['agent']}"
        stack.enter_context(
            daemon(*agent.split(), cwd=folder, env={"SNMP_PERSISTENT_DIR": str(folder / "snmp")})
        )
        for name, command in {
            "snmp": "prometheus-snmp-exporter --config.file snmp.yml",
            "blackbox": "prometheus-blackbox-exporter --config.file blackbox.yml",
            "node": "prometheus-node-exporter --collector.disable-defaults --collector.cpu --collector.meminfo --collector.netdev --collector.netclass --collector.filesystem --collector.uname",
            "alertmanager": "prometheus-alertmanager --config.file alertmanager.yml --storage.path silences --cluster.listen-address=",
            "prometheus": "prometheus --config.file prometheus.yml --storage.tsdb.path data",
        }.items():
            listening = int(at[name].partition(":")[2])
            stack.enter_context(
                daemon(*command.split(), "--web.listen-address", at[name], port=listening, cwd=folder)
            )
        urls = {
            f"PROMETHEUS_{key}": f"http://{at[name]}"
            for key, name in (("URL", "prometheus"), ("ALERTMANAGER_URL", "alertmanager"))
        }

        def has_scraped_each_twice():
            reply = httpx2.get(
                f"{urls['PROMETHEUS_URL']}/api/v1/query",
                params={"query": "count_over_time(up{hostname!=''}[1m]) > 2"},
                trust_env=False,
            )
            return reply.is_success and len(reply.json()["data"]["result"]) == 4

        wait_until(has_scraped_each_twice, "the scrapes")
        yield SimpleNamespace(variables=urls, isp=isp)


async def test_the_real_exporters_give_ports_probes_and_hosts(lab):
    async with served("prometheus", lab.variables) as call:
        switch, host = [
            await call("get_history", devices=[name], limit=200) for name in ("live-sw", "live-host")
        ]
        assert set(fields(await call("list_targets"), "name", "state")) == {
            (name, "online") for name in ("live-sw", "live-host", "web")
        }
    last = dict(fields(switch, "name", "last"))
    assert (last["Interface lo: Link up"], last["Probe loss (icmp)"]) == (100, 0)
    assert last["Ping time (icmp)"] > 0
    assert {"Interface lo: Bits received", "Interface lo: Load out"} <= last.keys()
    last = dict(fields(host, "name", "last"))
    assert 0 < last["Memory used (node)"] < 100
    assert "CPU load (node)" in last
    for title in ("Disk used", "Bits sent"):
        assert [name for name in last if title in name]


async def test_an_alert_fires_at_its_site_and_a_silence_is_its_maintenance(lab):
    async with in_process("prometheus", lab.variables) as call:
        found = await eventually(
            lambda: call("list_problems", site="oak court"), lambda found: found["total"]
        )
        assert fields(found, "name", "device", "severity", "in_maintenance") == [
            ("ProbeFailed", "web", "high", None)
        ]
        assert (await call("list_problems", devices=["live-sw"]))["total"] == 0
        assert "no target at Elm Row" in await call("list_problems", site="Elm Row")
        for device, state in (("web", "problem"), ("live-sw", "ok")):
            assert fields(await call("list_triggers", devices=[device]), "state") == [state]
        assert fields(await call("list_events", site="Oak Court"), "name", "active") == [
            ("ProbeFailed", True)
        ]
        matchers = [{"name": "site", "value": "Oak Court", "isRegex": False}]
        silence = {
            "matchers": matchers,
            "startsAt": NOW.isoformat(),
            "endsAt": ago(-60).isoformat(),
            "createdBy": "noc",
            "comment": "New rack",
        }
        httpx2.post(
            f"{lab.variables['PROMETHEUS_ALERTMANAGER_URL']}/api/v2/silences", json=silence, trust_env=False
        ).raise_for_status()
        assert fields(await call("list_maintenance"), "name", "groups") == [("New rack", ["Oak Court"])]
        assert fields(await call("list_problems"), "in_maintenance") == [True]
        assert fields(await call("list_events", devices=["noisy-gw"], **DAY), "repeats", "active") == [
            (6, False)
        ]


def assert_is_the_evening(since, until):
    for time, minutes in ((since, BEGAN), (until, ENDED)):
        assert abs(datetime.fromisoformat(str(time)) - ago(minutes)) <= timedelta(minutes=10)


async def test_history_and_peaks_are_what_was_stored(lab):
    async with in_process("prometheus", lab.variables) as call:
        found = await call("get_history", devices=["FULL_GW"], containing="ether1", **DAY)
        assert fields(found, "name", "last", "high") == [
            ("Interface ether1: Bits received", 2e8, 9.8e8),
            ("Interface ether1: Load in", 20, 98),
        ]
        # The first is scraped every five minutes, and is known by its address and its sysName.
        for device, expected in (("old-sw", ("load", "Gi0/1", 95)), ("lossy-sw", ("errors", "Gi0/1", 5))):
            worst = (await call("list_peaks", devices=[device], **DAY))["items"][0]
            assert (worst["kind"], worst["port"], worst["value"]) == expected
            assert_is_the_evening(worst["since"], worst["until"])


async def test_no_name_alters_a_query(lab):
    async with in_process("prometheus", lab.variables) as call:
        assert set(fields(await call("get_history", devices=[ODD], containing='a"b'), "device", "last")) == {
            (ODD, 7e6),
            (ODD, 0.7),
        }
        for name in (".*", 'x"} or up{job="snmp'):
            assert "has no target" in await call("get_history", devices=[name])
            assert (await call("get_history", devices=["full-gw"], containing=name))["total"] == 0


async def test_a_site_that_was_slow_last_night_gets_its_full_circuit(lab):
    ticket = f"{lab.isp.place.site.name} was slow last night"
    with RunningIsp(lab.isp.isp) as running:
        answers = []
        for more in ([], ["prometheus"]):
            async with BundledTools(
                ["unifi", "mikrotik", "nautobot", *more], running.variables | lab.variables
            ) as tools:
                answers.append(await diagnose(ticket, tools=tools))
    without, found = answers
    assert without.root_cause is None
    assert (found.root_cause.kind, found.root_cause.entities) == (
        "backhaul-full",
        [lab.isp.place.gateway.name],
    )
    assert all(claim.verified for claim in found.claims)
    assert_is_the_evening(found.started_at, found.recovered_at)


@pytest.mark.parametrize(
    ("router", "ticket", "expected"),
    [
        ("full-gw", "Mill Road was slow last night", "backhaul-full"),
        ("full-gw", "we lost packets to full-gw around {clock}", "backhaul-full"),
        ("lossy-gw", "we lost packets to lossy-gw around {clock}", "packet-loss"),
        ("r2", "we lost packets to r2 around {clock}", "packet-loss"),
        ("r2", "we lost packets from r1 to r2 around {clock}", "packet-loss"),
        ("cut-gw", "Mill Road had no internet last night", "link-down"),
        ("noisy-gw", "Mill Road was slow last night", "inconclusive"),
        ("calm-gw", "Mill Road had no internet last night", "no_fault_found"),
        ("lossy-gw", "Mill Road has no internet", "no_fault_found"),
    ],
)
async def test_a_ticket_about_the_past(lab, home, router, ticket, expected):
    lines = [
        (ago(BEGAN), "cut-gw", "interface,info ether1 link down"),
        (ago(ENDED), "cut-gw", "interface,info ether1 link up"),
    ]
    routers = two_routers() if router == "r2" else [site_router(router)]
    found = await diagnose_routers(
        ticket.format(clock=f"{ago(BEGAN):%H:%M} UTC"),
        routers,
        home,
        syslog=collector_with(home, lines),
        prometheus=lab.variables,
    )
    assert (found.root_cause.kind if found.root_cause else found.status) == expected
    if found.root_cause:
        assert found.root_cause.entities == [router]
        assert not [doubt for doubt in found.doubts if "could not be" in doubt]
        assert_is_the_evening(found.started_at, found.recovered_at)
