"""A stand-in for the system behind each bundled server, with secrets planted in it."""

import json
from contextlib import asynccontextmanager
from datetime import timedelta
from types import SimpleNamespace

from netops_lab.apis import samples
from netops_lab.apis.kubernetes import KubernetesApi
from netops_lab.apis.librenms import LibreNmsApi, librenms_tables
from netops_lab.apis.nautobot import NautobotApi
from netops_lab.apis.netbox import NetBoxApi, netbox_tables
from netops_lab.apis.openwifi import OpenWifiApi
from netops_lab.apis.radius import write_radius
from netops_lab.apis.routeros import RouterOsApi
from netops_lab.apis.samples import PLANTED
from netops_lab.apis.uisp import UispApi
from netops_lab.apis.zabbix import ZabbixApi
from netops_lab.loopback import Loopback, Response
from netops_lab.unifi.server import UnifiController
from support import cisco, cisco_replies
from support.agents import NOW
from support.histories import PrometheusApi, commit, new_repository
from support.routers import bgp, write_network
from support.sites import SmallSite
from support.snmp import every_mib, snmp_devices
from support.ssh import FakeRouter, parts

THEN = NOW - timedelta(minutes=5)
ROUTEROS = {
    "system/resource": [{"version": "7.20.5 (stable)"}],
    "interface": [{".id": "*1", "name": "ether1", "type": "ether", "running": "true", "disabled": "false"}],
    "ip/dns": [{"servers": "192.0.2.53"}],
    "ppp/profile": [{"name": "default", "on-up": f':global p "{PLANTED}6"'}],
    "radius": [{"address": "192.0.2.9", "secret": PLANTED}],
    "routing/bgp/connection": [{"name": "up", "remote.address": "192.0.2.2/32", "tcp-md5-key": PLANTED}],
    "log": [
        {
            "time": f"{THEN:%F %T}",
            "message": f"snmp community changed by admin (/snmp community set *0 name={PLANTED}7)",
        },
        {
            "time": f"{THEN:%F %T}",
            "message": f"ppp secret changed by admin (/ppp secret set *1 password={PLANTED})",
        },
    ],
}
_MACHINE = {"state": "100.5 1\n0.1 0.2\n1\n6.1.0\n", "addresses": "[]"}
_TICKS = "/proc/uptime:{0}.0 1\n/proc/stat:cpu {0} 0 0 {0} 0 0 0 0\n"
LOG_LINE = f"{THEN:%FT%T%z} r1 bgpd[1]: vty: enable password {PLANTED}\n"
_DNSMASQ = {"daemon dnsmasq 7": f"dnsmasq\0--txt-record=key,{PLANTED}\0", "addresses": "[]"}
LINUX = {
    "osrelease": parts(_MACHINE),
    "journalctl": parts({"journal": LOG_LINE}),
    "ping -n": "3 packets transmitted, 3 received",
    "traceroute -n": " 1  192.0.2.2  0.1 ms",
    "' look_up": parts({"python": "address 192.0.2.2\nresult answer\nms 1\n"}),
    "' ask": parts({"python": "address 192.0.2.2\nresult answer\nms 1\n"}),
    "' connect": parts({"python": "ms 1\n"}),
    "' fetch": parts({"python": "status 200\n"}),
    "part speeds": parts({"addresses": '[{"ifname": "eth0", "flags": ["UP", "LOWER_UP"]}]'}),
    "part neighbours": parts({"neighbours": "[]"}),
    "part routes": parts({"routes": "[]", "rules": "[]"}),
    "part settings": parts({"settings": "ipv4/ip_forward:0\n"}),
    "part counts": parts(
        {"counts": "dev:Inter-|\ndev: face |\ndev: eth0: 900 9 0 0 0 0 0 0 800 8 0 0 0 0 0 0\n"}
    ),
    "part ss": parts({"ss": ""}),
    "part gauges": parts(
        {"gauges": "/proc/meminfo:MemTotal: 8 kB\n/proc/meminfo:MemAvailable: 6 kB\n"}
        | {"before": _TICKS.format(1), "after": _TICKS.format(2)}
    ),
    "kea-dhcp4": parts(_DNSMASQ),
    "eval": "",
}
FRR = {
    "show version": parts({"version": "FRRouting 8.4.4 (r1)\n zebra bgpd"} | _MACHINE),
    "running-config": parts(
        {"frr": f"Current configuration:\nrouter bgp 1\n neighbor 192.0.2.2 password {PLANTED}\n"}
    ),
    **LINUX,
    "neighbors json": json.dumps({"default": {"192.0.2.2": {"bgpState": "Active", "remoteAs": 2}}}),
    "routes' json": '{"routes": {}}',
    " json'": '{"routes": {}}',
}
JUNOS = {
    "get-config": f"""<data><configuration>
        <system><root-authentication><encrypted-password>{PLANTED}</encrypted-password></root-authentication>
        <archival><configuration><archive-sites><name>ftp://u:{PLANTED}1@192.0.2.7</name></archive-sites></configuration></archival></system>
        <snmp><community><name>{PLANTED}2</name><authorization>read-only</authorization></community></snmp>
        <protocols><bgp><group><name>up</name><authentication-key>{PLANTED}3</authentication-key></group></bgp>
        <ospf><md5><name>1</name><key>{PLANTED}4</key></md5></ospf></protocols>
        <security><pre-shared-key><ascii-text>{PLANTED}5 x</ascii-text></pre-shared-key></security></configuration></data>""",
    "get-bgp-neighbor-information": "<bgp-peer><peer-address>192.0.2.2+179</peer-address></bgp-peer>",
}
OVER_SSH = {"frr": FRR, "junos": JUNOS, "linux": LINUX}


class Ups(Loopback):
    def respond(self, request):
        return Response(200, [{"name": "ups-1", "onBattery": True, "charge": 40, "snmp": PLANTED}])


def routeros_variables(folder, *routers):
    (folder / "inventory.toml").write_text(
        "".join(router.inventory_entry(f"{router.name}_PASSWORD") for router in routers)
    )
    return {"NETOPS_INVENTORY": str(folder / "inventory.toml")} | {
        f"{r.name}_PASSWORD": r.password for r in routers
    }


def _unifi():
    site = SmallSite("Site 0").data()
    site.wlans[0]["x_passphrase"] = site.devices[0]["x_authkey"] = PLANTED
    return UnifiController([site])


_HTTP = {
    "unifi": _unifi,
    "openwifi": lambda: OpenWifiApi(samples.openwifi_data(20, THEN)),
    "nautobot": lambda: NautobotApi(samples.nautobot_tables(20, THEN)),
    "netbox": lambda: NetBoxApi(netbox_tables(20, THEN)),
    "librenms": lambda: LibreNmsApi(librenms_tables(20, THEN)),
    "andrena": lambda: UispApi(samples.uisp_tables(20, THEN)),
    "zabbix": lambda: ZabbixApi(samples.zabbix_tables(20, THEN)),
    "kubectl": lambda: KubernetesApi(*samples.kubernetes_objects(20, THEN)),
    "mikrotik": lambda: RouterOsApi(
        "r1", json.loads(json.dumps(ROUTEROS)), lambda _: [{"sent": "3", "received": "3"}]
    ),
    "prometheus": lambda: PrometheusApi(THEN),
    "template": Ups,
}
OVER_HTTP = list(_HTTP)
EVERY = [*_HTTP, "aaa", *OVER_SSH, "routing", "snmp", "cli", "syslog", "oxidized"]


@asynccontextmanager
async def system_behind(id, folder):
    """Gives the system, which has a list of `writes`, and the variables that reach it."""
    if id == "aaa":
        variables, system = write_radius(folder, *samples.radius_tables(20, THEN)), SimpleNamespace(writes=[])
        before = (folder / "radius.db").read_bytes()
        yield system, variables
        assert (folder / "radius.db").read_bytes() == before
    elif id == "routing":
        lines = f"hostname r1;enable secret {samples.PLANTED};route-map M;" + bgp(
            1, "neighbor 10.0.1.2 password " + samples.PLANTED
        )
        snapshot, change = write_network(folder / "configs", "a-b", a=lines), folder / "change.json"
        change.write_text("[]")
        yield SimpleNamespace(writes=[]), {"ROUTING_SNAPSHOT": str(snapshot), "ROUTING_CHANGE": str(change)}
    elif id == "snmp":
        with snmp_devices(folder, r1=every_mib(label=f"community {PLANTED}"), community=PLANTED) as served:
            yield served
    elif id == "cli":
        router = cisco.FakeCli("ios", cisco_replies.IOS)
        async with cisco.running(folder, router) as variables:
            yield router, variables
    elif id == "syslog":
        (folder / "remote.log").write_text(LOG_LINE)
        yield SimpleNamespace(writes=[]), {"SYSLOG_PATH": str(folder / "remote.log")}
    elif id == "oxidized":
        repository = new_repository(folder / "backups")
        for number in range(2):
            commit(repository, {"core/r1": f"hostname r1\nenable secret {PLANTED}{number}\n"}, THEN)
        before = {file: file.read_bytes() for file in repository.rglob("*") if file.is_file()}
        yield SimpleNamespace(writes=[]), {"OXIDIZED_REPO": str(repository)}
        assert {file: file.read_bytes() for file in repository.rglob("*") if file.is_file()} == before
    elif id in OVER_SSH:
        router = FakeRouter(dict(OVER_SSH[id]))
        async with router.running(folder, id) as variables:
            yield router, variables
    else:
        with _HTTP[id]() as api:
            if id == "template":
                yield api, {"TEMPLATE_URL": api.url, "TEMPLATE_TOKEN": "some-token"}
            elif id == "mikrotik":
                yield api, routeros_variables(folder, api)
            else:
                yield api, api.write_kubeconfig(folder) if id == "kubectl" else api.variables
