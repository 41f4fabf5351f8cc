"""The playbooks' way in: find what the ticket is about, run the checks, rank what they find, and answer."""

from netops_network.tables import System
from netops_playbooks.answer import write_answer
from netops_playbooks.resolve import resolve
from netops_playbooks.run import run_checks
from netops_types.capabilities import BY_NAME, OF_A_SNAPSHOT
from netops_types.diagnosis import Draft
from netops_types.ports import Tools
from netops_types.ticket import Ticket


def can_investigate(tools: Tools) -> bool:
    """A snapshot is only something to compare with. Alone, it says nothing about the network now."""
    return any(map(tools.providers, BY_NAME.keys() - OF_A_SNAPSHOT))


async def investigate(ticket: Ticket, tools: Tools) -> Draft:
    if not can_investigate(tools):
        return write_answer([])
    servers = sorted({tool.server for name in BY_NAME for tool in tools.providers(name)})
    systems = [System(tools, server, memory={}) for server in servers]
    draft = write_answer(await run_checks(await resolve(ticket, systems)))
    draft.not_checked += [gap for system in systems for gap in system.gaps]
    return draft
