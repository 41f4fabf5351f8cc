"""The simulated ISP: the playbooks against it in the test's own process, and the service."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime

from netops_eval.bundled import BundledTools
from netops_lab.isp.incidents import staged_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.isp.staging import stage
from support.agents import diagnose
from support.service import Receiver, serve


def staged(name, **options):
    return staged_incident(name, datetime.now(UTC), **options)


async def diagnose_isp(isp, ticket, without=(), **options):
    with RunningIsp(isp) as running:
        async with BundledTools([id for id in SYSTEMS if id not in without], running.variables) as tools:
            diagnosis = await diagnose(ticket, tools=tools, **options)
        assert not [request for api in running.apis.values() for request in api.writes]
    assert [claim for claim in diagnosis.claims if not claim.verified] == []
    assert not [doubt for doubt in diagnosis.doubts if doubt.startswith("Unverified")]
    return diagnosis


@contextmanager
def isp_service(fault):
    """The real `serve` with the whole fleet. Also its webhook, the site, the dead devices there, and the truth."""
    scene, (cause,) = stage([fault], datetime.now(UTC), seed=3)
    site = scene.place.site
    dead = [device.name for device in site.devices if any(each.dead_since for each in device.path())]
    with RunningIsp(scene.isp) as running, Receiver() as receiver:
        env = running.variables | {"NETOPS_SERVICE__NOTIFY": json.dumps([{"url": receiver.url}])}
        with serve("--enable", ",".join(SYSTEMS), env=env) as service:
            yield service, receiver, site.name, dead, cause
        assert not [request for api in running.apis.values() for request in api.writes]


def outcome(diagnosis):
    cause = diagnosis.root_cause
    return (cause.kind, cause.entities, diagnosis.confidence) if cause else diagnosis.status
