"""The playbooks against the simulated ISP, with every server's real tools in the test's own process."""

from datetime import UTC, datetime

from netops_lab.isp.incidents import staged_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_types.tools import MASK_KEY_VARIABLE, Catalogue
from support.agents import InProcess, diagnose, toolbox_of


class WholeFleet:
    def __init__(self, toolboxes):
        self._servers = {id: InProcess(toolbox, id) for id, toolbox in toolboxes.items()}

    async def catalogue(self):
        return Catalogue(
            tuple([tool for each in self._servers.values() for tool in (await each.catalogue()).tools])
        )

    async def call(self, tool, arguments):
        return await self._servers[tool.server].call(tool, arguments)


def staged(name, **options):
    return staged_incident(name, datetime.now(UTC), **options)


async def diagnose_isp(isp, ticket, without=(), **options):
    with RunningIsp(isp) as running:
        variables = running.variables | {MASK_KEY_VARIABLE: "ab" * 32}
        toolboxes = {id: toolbox_of(id, variables) for id in SYSTEMS if id not in without}
        try:
            diagnosis = await diagnose(ticket, tools=WholeFleet(toolboxes), **options)
        finally:
            for toolbox in toolboxes.values():
                await toolbox.aclose()
        assert not [request for api in running.apis.values() for request in api.writes]
    assert [claim for claim in diagnosis.claims if not claim.verified] == []
    assert not [note for note in diagnosis.notes if note.startswith(("Unverified", "No claim"))]
    return diagnosis


def outcome(diagnosis):
    cause = diagnosis.root_cause
    return (cause.kind, cause.entities, diagnosis.confidence) if cause else diagnosis.status
