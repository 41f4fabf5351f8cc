"""A complaint: find what it is about, run the checks, rank what they find, and answer."""

from collections.abc import Sequence

from netops_network.tables import Provider
from netops_playbooks.answer import write_answer
from netops_playbooks.impact import impact_of
from netops_playbooks.resolve import resolve
from netops_playbooks.run import run_checks
from netops_types.diagnosis import Draft
from netops_types.records import PastSweep
from netops_types.ticket import Ticket


async def diagnose(ticket: Ticket, systems: list[Provider], sweeps: Sequence[PastSweep] = ()) -> Draft:
    examinations = await run_checks(await resolve(ticket, systems))
    draft, chosen = write_answer(examinations)
    if sweeps and ticket.complains:
        from netops_playbooks.yesterday.suspects import add_what_changed

        if await add_what_changed(examinations, chosen, sweeps):
            draft, chosen = write_answer(examinations)
    if chosen:
        cases = {each.case.site: each.case for each in examinations}
        draft.impact = await impact_of(chosen, cases, examinations[0].case)
    return draft
