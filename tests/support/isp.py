"""The playbooks against the simulated ISP, with every server's real tools in the test's own process."""

from datetime import UTC, datetime

from netops_eval.bundled import BundledTools
from netops_lab.isp.incidents import staged_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from support.agents import diagnose


def staged(name, **options):
    return staged_incident(name, datetime.now(UTC), **options)


async def diagnose_isp(isp, ticket, without=(), **options):
    with RunningIsp(isp) as running:
        async with BundledTools([id for id in SYSTEMS if id not in without], running.variables) as tools:
            diagnosis = await diagnose(ticket, tools=tools, **options)
        assert not [request for api in running.apis.values() for request in api.writes]
    assert [claim for claim in diagnosis.claims if not claim.verified] == []
    assert not [note for note in diagnosis.notes if note.startswith(("Unverified", "No claim"))]
    return diagnosis


def outcome(diagnosis):
    cause = diagnosis.root_cause
    return (cause.kind, cause.entities, diagnosis.confidence) if cause else diagnosis.status
