"""What differs from the last sweep in which the path was well is a suspect, though no check knows why it matters."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from netops_network.tables import Answer
from netops_playbooks.case import Case
from netops_playbooks.confidence import guessed, inferred
from netops_playbooks.examination import Examination
from netops_playbooks.findings import LOST, Finding, blame, clock
from netops_playbooks.yesterday.baseline import Baseline, Difference
from netops_playbooks.yesterday.kept import Kept, read_routers, read_site
from netops_text.plain import some_of
from netops_types import CauseKind
from netops_types.capabilities import NEIGHBORS, ROUTER_PORTS, ROUTERS
from netops_types.causes import CAUSES
from netops_types.records import PastSweep
from netops_types.tools import DEVICES_AT_ONCE

# A fault that no check knows leaves its sweeps looking well, so older ones are tried too.
_STEPS_BACK = (timedelta(0), timedelta(hours=3), timedelta(days=1), timedelta(days=4))
_MAX_TOLD = 3
Reading = tuple[Kept, Answer[Any], Sequence[str], bool]


def _candidates(
    sweeps: Sequence[PastSweep], before: datetime, path: Collection[str], sites: Collection[str]
) -> Iterator[Baseline]:
    """Newest first, and ever further apart. So are those that are tried while the path was unwell."""
    earlier = [each for each in sweeps if each.began <= before] or list(sweeps[-1:])
    steps, age = list(_STEPS_BACK), timedelta(0)
    for sweep in earlier:
        if steps and (earlier[0].began - sweep.began >= max(age, steps[0]) or sweep is earlier[-1]):
            run = sweep.load()
            if run and not set(run.diagnosis.impact.devices or ()).isdisjoint(path):
                age = (earlier[0].began - sweep.began) * 1.5
            elif run and (baseline := Baseline(run)).holds_any_of([*path, *sites]):
                steps.pop(0)
                yield baseline


async def read_again(case: Case, routers: Collection[str]) -> list[Reading]:
    readings: list[Reading] = []
    for system in (each.aside() for each in case.providers(ROUTERS)):
        own = (
            [r.name for r in await replace(case, systems=[system]).routers_named(" , ".join(sorted(routers)))]
            if routers
            else []
        )
        readings += [(kept, answer, own, False) for kept, answer in await read_routers(system, own)]
    for scope in case.scopes:
        readings += [
            (kept, answer, [scope.site.id], True)
            for kept, answer in await read_site(scope.system.aside(), scope.site.id)
        ]
    return readings


def compared(baseline: Baseline, readings: Sequence[Reading], now: datetime) -> list[Difference]:
    return [
        change
        for kept, answer, places, is_a_site in readings
        for change in baseline.differences(kept, answer, places, now, is_a_site=is_a_site)
    ]


async def add_what_changed(
    examinations: Sequence[Examination], chosen: Sequence[Finding], sweeps: Sequence[PastSweep]
) -> bool:
    """To the findings, the leads or the notes. False if there is nothing to add."""
    best = next(iter(chosen), None)
    examination = next(
        (each for each in examinations if best and each.case.site in best.sites), examinations[0]
    )
    case, survey = examination.case, examination.survey
    is_sure = bool(best and not (best.all_doubts or CAUSES[best.kind].is_vague))
    path = {
        *survey.path,
        *(each.name for each in (*case.routers, *case.equipment)),
        *(best.entities if best else ()),
    }
    others = survey.beside_the_path if len(survey.beside_the_path) <= DEVICES_AT_ONCE else []
    window, now = case.ticket.window, case.ticket.received_at
    began = (best and best.since) or (window.since if window.stated else now)
    baselines = _candidates(sweeps, began, path, [scope.site.id for scope in case.scopes])
    if (best and best.extent in ("subscriber", "records")) or not (
        first := await asyncio.to_thread(next, baselines, None)
    ):
        return False
    if best and best.kind in LOST:
        survey.notes += filter(None, [_wiring_of(first, case, best.entities[0])])
    readings = await read_again(case, best.entities if best and is_sure else {*path, *others})
    baseline, changes = first, compared(first, readings, now)
    while (
        not is_sure
        and not any(each.is_a_setting for each in changes)
        and (older := await asyncio.to_thread(next, baselines, None))
    ):
        found = compared(older, readings, now)
        if any(each.is_a_setting for each in found):
            baseline, changes = older, found
    if subjects := case.subject.named or case.subject.located:  # at a large site, only their own path
        path |= {name for device in subjects for name in (device.name, *(device.upstream or ()))}
        changes = [each for each in changes if each.device in path]
    blamed = set(best.entities if best else ())
    changes.sort(key=lambda each: (not each.is_a_setting, each.device not in blamed, each.device not in path))
    if changes:
        _weigh(examination, best, baseline, changes, is_sure=is_sure)
    return bool(changes or survey.notes)


def _weigh(
    examination: Examination,
    best: Finding | None,
    baseline: Baseline,
    changes: list[Difference],
    *,
    is_sure: bool,
) -> None:
    case, survey, first = examination.case, examination.survey, changes[0]
    own = [each for each in changes if (each.device, each.is_a_setting) == (first.device, first.is_a_setting)]
    told = f"Since the sweep of {clock(baseline.time)}, {first.device} "
    told += ", and ".join(each.text for each in own[:_MAX_TOLD])
    told += f", with {len(own) - _MAX_TOLD} more changes." if own[_MAX_TOLD:] else "."
    rivals = list(
        dict.fromkeys(each.device for each in changes if each.is_a_setting and each.device != first.device)
    )
    survey.notes += [f"Also changed since then: {some_of(rivals, 8)}."] if rivals else []
    is_blamed = bool(best and first.device in best.entities)
    is_well = examination.is_settled_by_the_path and not survey.findings
    if is_well or (best and not first.is_a_setting) or (is_sure and not is_blamed):
        survey.notes += [told] if first.is_a_setting or is_blamed else []
        return
    claims = baseline.proof(case.systems[0].tools, own[:2])
    if best and is_blamed and not CAUSES[best.kind].is_vague:
        better = replace(best, headline=f"{best.headline} {told}", claims=(*best.claims, *claims))
    else:
        why = "Only its time ties the change to the complaint."
        better = blame(CauseKind.RECENT_CHANGE, [first.device], between=best.affects if best else ()).because(
            told,
            [*claims, *(best.claims[:2] if best else ())],
            f"Find out who changed that on {first.device}, and undo it.",
            explanation=best.headline if best else "".join(each.summary for each in survey.unsettled[:1]),
            basis=inferred(why) if first.is_a_setting and (best or survey.unsettled) else guessed(why),
        )
    if best is None:
        survey.leads.insert(0, better)
        return
    better = replace(
        better,
        extent=best.extent,
        impact=best.impact,
        sites=best.sites,
        since=best.since,
        upstream=best.upstream,
    )
    for listed in (survey.findings, survey.leads):
        listed[:] = [better if each.headline == best.headline else each for each in listed]


def _wiring_of(baseline: Baseline, case: Case, name: str) -> str | None:
    """Of a router that no longer answers."""
    for system in case.providers(ROUTERS):
        _, heard = baseline.rows(system.server, NEIGHBORS.name, name) or ("", [])
        _, ports = baseline.rows(system.server, ROUTER_PORTS.name, name) or ("", [])
        links = [
            f"{row.get('port')} to {row.get('peer')} {row.get('peer_port') or ''}".strip() for row in heard
        ]
        links = links or [
            f"{row['port']} with {row['addresses'][0]}"
            for row in ports
            if row.get("addresses") and row["port"] != "lo"
        ]
        if links:
            return f"At the sweep of {clock(baseline.time)}, {name} had {some_of(links, 8)}."
    return None
