"""FRR routers' running configurations, against the snapshot's."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from netops_network.tables import Provider, cite, claim, items, quote
from netops_playbooks.case import Case, Router
from netops_playbooks.confidence import guessed, inferred
from netops_playbooks.findings import Finding, Survey, blame, survey_of, unseen
from netops_routing.running import statements
from netops_text.plain import plural, some_of
from netops_types import CauseKind, Claim
from netops_types.capabilities import CONFIGURATION, KERNEL_ROUTES, ROUTERS, SAVED_CONFIGURATION
from netops_types.snapshot_facts import SavedConfiguration

# Each costs two or three calls.
_MAX_ROUTERS = 10
_MAX_SHOWN = 4


async def compare_saved(case: Case) -> Survey | None:
    """None if there is no snapshot, or no router that it can be compared with."""
    snapshots = case.providers(SAVED_CONFIGURATION)
    routers = [router for router in await _routers(case) if _is_frr(router.system)] if snapshots else []
    if not routers:
        return None
    surveys = await asyncio.gather(*(_of_router(router, snapshots[0]) for router in routers[:_MAX_ROUTERS]))
    left_out = [router.name for router in routers[_MAX_ROUTERS:]]
    spot = f"{some_of(left_out, 3)}, for only {_MAX_ROUTERS} routers are compared"
    beyond = unseen(spot) if left_out else Survey()
    return sum(surveys, beyond)


def _is_frr(system: Provider) -> bool:
    return system.has(KERNEL_ROUTES) and system.has(CONFIGURATION)


async def _routers(case: Case) -> list[Router]:
    """A question that names no place is about every router."""
    if case.routers or case.site or case.scopes or case.account or case.ticket.site or case.ticket.devices:
        return case.routers
    found = [(each, items(await each.ask(ROUTERS(limit=500)))) for each in filter(_is_frr, case.systems)]
    return [Router(system, seen.record) for system, routers in found for seen in routers]


async def _of_router(router: Router, snapshot: Provider) -> Survey:
    saved = await snapshot.ask_whole(SAVED_CONFIGURATION(router=router.name))
    answer = await router.ask(CONFIGURATION(limit=500))
    if not (saved and answer and answer.items):
        return unseen(f"both the saved and the running configuration of {router.name}")
    then = statements.in_a_file(saved.record.lines)
    now = {each: seen for seen in answer.items for each in statements.in_a_section(seen.record)}
    added = [statement for statement in now if statement not in then]
    # What was not read is not missing.
    cut = [seen.record.section for seen in answer.items if seen.record.lines_omitted]
    is_whole = not (answer.listing.omitted or answer.listing.gaps)
    gone = [each for each in then if is_whole and each not in now and not each[0].startswith(tuple(cut))]
    if any(
        " address " in each[-1] for each in gone
    ):  # FRR does not show those that something else gave the kernel
        ports = (await router.ports()).items()
        held = {statements.giving_an_address(n, own) for n, s in ports for own in s.record.addresses or ()}
        gone = [each for each in gone if each not in held]
    survey = Survey() if is_whole and not cut else unseen(f"all of the configuration of {router.name}")

    header = cite(saved, "file")
    claims = []
    for each in added:
        text = f"{router.name} runs `{' > '.join(each)}`, which is not in the snapshot."
        claims.append(claim(text, quote(now[each], each[-1]), header))
    for each in gone:
        text = f"The snapshot has `{' > '.join(each)}`, which {router.name} does not run."
        claims.append(claim(text, quote(saved, then[each])))
    if claims:
        shown = claims[: min(len(added), _MAX_SHOWN // 2)] if gone else []
        shown += claims[len(added) if gone else 0 :]
        return survey + survey_of(_drift(router, saved.record, shown[:_MAX_SHOWN], len(claims)))
    text = f"The routing lines of {router.name} match the snapshot."
    same = claim(text, header, cite(answer.items[0], "section"))
    return survey if survey.blind_spots else survey_of(clear=[same])


def _drift(router: Router, saved: SavedConfiguration, claims: Sequence[Claim], count: int) -> Finding:
    is_as_frr_writes = statements.was_saved_by_frr(saved.lines)
    reworded = guessed(
        "FRR did not save the snapshot. It rewords lines and hides defaults, so these may be equal."
    )
    cause = blame(CauseKind.CONFIG_DRIFT, [router.name], harmless=True).because(
        f"{router.name} differs from the snapshot in {plural(count, 'line')}.",
        claims,
        f"If the snapshot is out of date, save a new one. If not, undo the change on {router.name}.",
        basis=inferred("The snapshot may be out of date.") if is_as_frr_writes else reworded,
    )
    return replace(cause, affects=frozenset())
