"""A ticket about several sites, or about none: each site is examined in turn, and what they share is one cause."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from netops_network.tables import items
from netops_playbooks.answer import write_answer
from netops_playbooks.case import Case
from netops_playbooks.checks.outages import lost_devices
from netops_playbooks.confidence import Doubt, judge
from netops_playbooks.examination import Examination
from netops_playbooks.locate import locate
from netops_playbooks.scope import Scope
from netops_playbooks.sites import known_sites
from netops_types import NotChecked, RootCause
from netops_types.capabilities import PLANNED_DEVICES, PROBLEMS, SITES
from netops_types.diagnosis import Draft, OtherCause
from netops_types.names import name_key
from netops_types.symptoms import STALE
from netops_types.text import plural, some_of

# Each costs a call or two. Beyond these, only an open alert points to a site.
_MAX_COUNTED = 16
_MAX_ALERTS = 20
# What one site may take, so that the run does not end in the middle of it.
_CALLS_FOR_A_SITE = 22
_MAX_OTHER_CAUSES = 5
_SEVERAL = Doubt("The sites have different faults.")


async def examine_each(case: Case) -> Draft:
    """The sites that the ticket names."""
    names = await _worst_first(case.scopes)
    drafts = await _in_turn(case, list(names), wanted=list(names), is_quick=False)
    return _as_one(drafts, _left_out(names, drafts, len(names)), [])


async def look_everywhere(case: Case, doubts: list[Doubt]) -> Draft:
    """With no subject, the subject is the whole network. Nothing found is no all-clear, since the look is quick."""
    scopes, total = await known_sites(case.ticket.text, case.providers(SITES))
    counted = set(list(dict.fromkeys(name_key(scope.site.name) for scope in scopes))[:_MAX_COUNTED])
    lost = await _worst_first([scope for scope in scopes if name_key(scope.site.name) in counted])
    wanted = [name for name, count in lost.items() if count]
    alerting = await _with_alerts(case)
    names = {name_key(name): name for name in reversed([*lost, *alerting])}
    order = [names[key] for key in dict.fromkeys(map(name_key, [*wanted, *alerting, *lost]))]
    drafts = await _in_turn(case, order, wanted, is_quick=True)
    found = {name: draft for name, draft in drafts.items() if draft.root_cause}
    left_out = _left_out(order, drafts, total)
    if found:
        return _as_one(found, left_out, doubts)
    summary = (
        f"The ticket names no known site, and a quick look at {plural(len(drafts), 'site')} found no cause."
    )
    confidence, _ = judge("inconclusive", [])
    return Draft(status="inconclusive", summary=summary, confidence=confidence, not_checked=left_out)


async def _worst_first(scopes: Sequence[Scope]) -> dict[str, int]:
    """Each site, with how many devices it has lately lost."""
    names = {name_key(scope.site.name): scope.site.name for scope in reversed(scopes)}
    counts = dict.fromkeys(reversed(names.values()), 0)
    for scope, answer in zip(scopes, await asyncio.gather(*map(lost_devices, scopes)), strict=True):
        now = answer and answer.listing.as_of
        seen = [each.record.last_seen for each in items(answer) if each.record.state == "disconnected"]
        counts[names[name_key(scope.site.name)]] += sum(
            not (now and time) or now - time < STALE for time in seen
        )
    return dict(sorted(counts.items(), key=lambda pair: -pair[1]))


async def _with_alerts(case: Case) -> list[str]:
    """The sites of the devices with the gravest open alerts."""
    devices = [each.record.device for each in items(await case.ask(PROBLEMS(limit=_MAX_ALERTS)))]
    if not (names := list(dict.fromkeys(filter(None, devices)))):
        return []
    planned = items(await case.ask(PLANNED_DEVICES(devices=names)))
    site_of = {name_key(each.record.name): each.record.site for each in planned}
    return list(dict.fromkeys(filter(None, (site_of.get(name_key(name)) for name in names))))


async def _in_turn(case: Case, names: list[str], wanted: list[str], *, is_quick: bool) -> dict[str, Draft]:
    """All that are `wanted`, and then the others until one has a fault, as far as the calls go."""
    drafts: dict[str, Draft] = {}
    for name in names:
        has_found = any(draft.root_cause for draft in drafts.values())
        if (drafts and case.systems[0].tools.calls_left < _CALLS_FOR_A_SITE) or (
            has_found and name not in wanted
        ):
            break
        text = case.ticket.text if name in case.ticket.text else f"{name}\n{case.ticket.text}"
        at_site = Case(replace(case.ticket, site=name, text=text), case.systems)
        no_site = await locate(at_site)
        examination = Examination(at_site, is_quick=is_quick)
        await examination.run()
        drafts[name] = write_answer(examination, no_site)
        drafts[name].site = at_site.site
    return drafts


def _left_out(
    names: Sequence[str] | dict[str, int], drafts: dict[str, Draft], total: int
) -> list[NotChecked]:
    rest = [name for name in names if name not in drafts]
    count = max(total - len(drafts), len(rest))
    reason = f"{plural(count, 'site')} not examined" + (f": {some_of(rest, 8, count)}" if rest else "")
    return [NotChecked(server=None, reason=reason)] if count else []


def _as_one(drafts: dict[str, Draft], left_out: list[NotChecked], doubts: list[Doubt]) -> Draft:
    causes = {name: draft.root_cause for name, draft in drafts.items() if draft.root_cause}
    if not causes:
        return _with_no_fault(drafts, left_out)
    first, cause = next(iter(causes.items()))
    alike = [name for name, other in causes.items() if other.kind == cause.kind and _shared([cause, other])]
    shared = _shared([causes[name] for name in alike])
    alike = alike if shared else [first]
    others = [
        OtherCause(
            kind=other.kind, entities=other.entities, description=_at(name, drafts[name]), by="playbook"
        )
        for name, other in causes.items()
        if name not in alike
    ]
    answer = drafts[first]
    answer.summary = _at(first, answer)
    if len(alike) > 1:
        answer.summary += (
            f" The same goes for {some_of(alike[1:], 12)}, so look first at {' and '.join(shared)}."
        )
        answer.root_cause = cause.model_copy(update={"entities": shared})
        answer.claims += [claim for name in alike[1:] for claim in drafts[name].claims[:1]]
        answer.site = None
    own = [Doubt(reason, is_grave=answer.confidence == "low") for reason in answer.doubts]
    answer.confidence, answer.doubts = judge("diagnosed", [*own, *doubts, *[_SEVERAL] * bool(others)])
    answer.other_causes += others[:_MAX_OTHER_CAUSES]
    answer.not_checked += left_out
    return answer


def _shared(causes: Sequence[RootCause]) -> list[str]:
    return [name for name in causes[0].entities if all(name in each.entities for each in causes)]


def _at(site: str, draft: Draft) -> str:
    return draft.summary if site in draft.summary else f"At {site}: {draft.summary}"


def _with_no_fault(drafts: dict[str, Draft], left_out: list[NotChecked]) -> Draft:
    """It is an all-clear only if every site has earned one."""
    answer = min(
        drafts.values(), key=lambda draft: (draft.status != "inconclusive", draft.confidence != "low")
    )
    if answer.status == "no_fault_found" and left_out:
        answer.status = "inconclusive"
        answer.summary = (
            f"Nothing was found at {some_of(drafts, 12)}, but the calls did not reach to every site."
        )
        answer.confidence, answer.doubts = judge(answer.status, [])
    elif answer.status == "no_fault_found":
        answer.summary = f"No fault was found at {some_of(drafts, 12)}."
        answer.claims = [claim for draft in drafts.values() for claim in draft.claims[:1]]
    answer.site = None
    answer.not_checked += left_out
    return answer
