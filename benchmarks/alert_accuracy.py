"""How often the service is right when all it gets is alerts. Exits 1 if it is wrong with high confidence.

Each seeded incident of the simulated ISP whose culprit is dead raises one alert for each dead device at
its site, in turn as Zabbix and as Alertmanager would send it.

    benchmarks/alert_accuracy.py [FIRST_SEED [INCIDENTS]]
"""

import asyncio
import itertools
import os
import sys
import tempfile
from collections import Counter
from datetime import UTC, datetime

from netops_agent_build import build_agent, load_settings
from netops_agent_build.logs import start_logging
from netops_eval.bundled import BundledTools
from netops_eval.isp import truth_of
from netops_eval.scoring import score
from netops_lab.isp.incidents import IspIncident, seeded_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_service.alerts import AlertmanagerWebhook, ZabbixWebhook
from netops_service.service import RunningService
from netops_types import Diagnosis

Webhook = AlertmanagerWebhook | ZabbixWebhook


def webhooks(incident: IspIncident, style: int) -> list[Webhook]:
    culprits = {*incident.cause.culprits, *incident.cause.others} if incident.cause else set()
    if (
        incident.fault == "behind-latest"
    ):  # it blames all of a site's devices, even one that died of something else
        return []
    places = incident.isp.places
    sites = [p.site for p in places if any(d.dead_since and d.name in culprits for d in p.site.devices)]
    dead = [d.name for site in sites for d in site.devices if any(each.dead_since for each in d.path())]
    if style == 0:
        common = {"event_value": "1", "event_name": "Unavailable by ICMP ping", "event_age": "3s"}
        return [
            ZabbixWebhook.model_validate(
                common
                | {"event_id": n, "host": f"{name}.isp.example", "host_groups": f"Sites/{sites[0].name}"}
            )
            for n, name in enumerate(dead)
        ]
    alerts = [
        {
            "labels": {
                "alertname": "DeviceDown",
                "device": name,
                "site": sites[0].name,
                "severity": "critical",
            },
            "annotations": {"summary": f"{name} has not answered for 2 minutes"} if style == 1 else {},
            "startsAt": datetime.now(UTC),
        }
        for name in dead
    ]
    return [AlertmanagerWebhook.model_validate({"alerts": alerts})] if alerts else []


async def diagnose(incident: IspIncident, sent: list[Webhook]) -> Diagnosis:
    with RunningIsp(incident.isp) as running, tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        settings = load_settings(
            overrides={"llm": {"backend": "playbook"}, "observability": {"log_level": "error"}}
        )
        start_logging(settings)
        async with (
            BundledTools(SYSTEMS, running.variables) as tools,
            RunningService(settings, build_agent(settings, tools=tools)) as service,
        ):
            (id,) = {
                id for webhook in sent for id in service.storms.receive(webhook.read(settings.service)).ids
            }
            await service.investigator.attempt(id)
            return service.archive.run(id).diagnosis


async def main(first_seed: int = 0, wanted: int = 100) -> int:
    counts = Counter[str]()
    for seed in itertools.count(first_seed):
        incident = seeded_incident(seed, datetime.now(UTC))
        if not (sent := webhooks(incident, counts["incidents"] % 3)):
            continue
        diagnosis = await diagnose(incident, sent)
        result = score(truth_of(incident), diagnosis)
        counts.update(incidents=1, right=int(result.right), wrong_with_high=int(result.confidently_wrong))
        if not result.right:
            print(
                f"{seed} {incident.fault}: {diagnosis.confidence}, {diagnosis.summary}\n  {diagnosis.question!r}"
            )
        if counts["incidents"] == wanted:
            break
    print(dict(counts))
    return int(counts["wrong_with_high"] > 0)


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*map(int, sys.argv[1:]))))
