"""Systems that keep the past: real git repositories, and a stand-in for Prometheus that evaluates no query."""

import json
import os
import subprocess
from contextlib import ExitStack

from netops_eval.bundled import BundledTools
from netops_lab.apis.routeros import RouterOsApi
from netops_lab.apis.samples import PLANTED
from netops_lab.loopback import Loopback, Response
from support.agents import diagnose
from support.shared import ROOT


def git(folder, *arguments, **variables):
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, **variables}
    command = ["git", "-C", folder, "-c", "user.email=backup@example.net", *arguments]
    return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout.strip()


def new_repository(folder):
    folder.mkdir()
    git(folder, "init", "-q")
    return folder


def commit(repository, files, time, by="Oxidized"):
    """A file whose text is None is removed."""
    for name, text in files.items():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        if text is None:
            (repository / name).unlink()
        else:
            (repository / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    git(repository, "add", "-A")
    dates = dict.fromkeys(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"], time.isoformat())
    git(repository, "-c", f"user.name={by}", "commit", "-qm", "update", **dates)
    return git(repository, "rev-parse", "HEAD")


class PrometheusApi(Loopback):
    """In the forms that Prometheus 2.42 gives. tests/real/test_prometheus.py runs the queries."""

    def __init__(self, then):
        super().__init__()
        self._then = then

    @property
    def variables(self):
        return {"PROMETHEUS_URL": self.url, "PROMETHEUS_TOKEN": "some-token"}

    def respond(self, request):
        target = {"instance": f"https://probe:{PLANTED}@ap-1/", "job": "snmp", "site": "Site 0"}
        port = target | {"ifIndex": "1", "ifName": "eth0"}
        labels = port | {"alertname": "InterfaceDown", "severity": "critical"}
        alert = {"labels": labels, "state": "firing", "activeAt": self._then.isoformat(), "value": "2e+00"}
        rule = {"name": "InterfaceDown", "query": "ifOperStatus == 2", "health": "ok", "alerts": [alert]}
        series = {
            "metric": labels if "ALERTS" in request.query.get("query", "") else port,
            "values": [[int(request.query.get("end", 0)), "1"]],
        }
        data = {
            "series": [port],
            "query_range": {"resultType": "matrix", "result": [series]},
            "alerts": {"alerts": [alert]},
            "rules": {"groups": [{"name": "ports", "rules": [rule]}]},
            "targets": {"activeTargets": [{"labels": target, "health": "up", "lastError": ""}]},
        }
        return Response(200, {"status": "success", "data": data[request.path.removeprefix("/api/v1/")]})


def _answers(body):
    return [{"host": body["address"], "sent": body["count"], "received": body["count"], "avg-rtt": "4ms"}]


def site_router(name, *log):
    """The healthy router of Mill Road."""
    file = ROOT / "packages/playbooks/tests/incidents/cpu-open-resolver-complaint.json"
    menus = {
        route.partition(" /rest/")[2]: reply if isinstance(reply, list) else [reply]
        for route, reply in json.loads(file.read_text())["routes"].items()
    }
    menus["system/resource"][0]["cpu-load"] = "6"
    menus["log"] = [
        {"time": f"{time:%F %T}", "topics": topics, "message": text} for time, topics, text in log
    ]
    return RouterOsApi(name, menus, _answers)


def two_routers():
    def router(name, address):
        menus = {
            "system/resource": [{}],
            "interface": [{"name": "e1", "running": "true", "disabled": "false"}],
            "ip/address": [{"interface": "e1", "address": address}],
            "ip/route": [
                {"dst-address": "10.0.0.0/30", "gateway": "e1", "active": "true", "connect": "true"}
            ],
        }
        return RouterOsApi(name, menus, _answers)

    return [router("r1", "10.0.0.1/30"), router("r2", "10.0.0.2/30")]


def collector_with(folder, lines):
    """Each is (time, sender, message)."""
    (folder / "remote.log").write_text(
        "".join(f"{time.isoformat()} {who} {text}\n" for time, who, text in lines)
    )
    return {"SYSLOG_PATH": str(folder / "remote.log")}


async def diagnose_routers(ticket, routers, folder, **servers):
    """With these RouterOS routers, and the servers whose variables are given. A lone router is Mill Road's."""
    site = 'site = "Mill Road"\n' if len(routers) == 1 else ""
    with ExitStack() as stack:
        entries = (
            stack.enter_context(each).inventory_entry(f"PASSWORD_{at}") + site
            for at, each in enumerate(routers)
        )
        (folder / "inventory.toml").write_text("".join(entries))
        variables = {f"PASSWORD_{at}": each.password for at, each in enumerate(routers)}
        variables["NETOPS_INVENTORY"] = str(folder / "inventory.toml")
        variables |= {name: value for each in servers.values() for name, value in each.items()}
        async with BundledTools(["mikrotik", *servers], variables) as tools:
            found = await diagnose(ticket, tools=tools)
    assert [claim for claim in found.claims if not claim.verified] == []
    return found
