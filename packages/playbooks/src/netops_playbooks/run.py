"""Examining each of a ticket's subjects. With none, the subject is the whole network."""

from netops_playbooks.case import Case
from netops_playbooks.checks.routing import check_path
from netops_playbooks.examination import Examination
from netops_playbooks.fit import LARGE_OUTAGE
from netops_playbooks.resolve import at_site, sites_to_examine
from netops_text.names import name_key
from netops_text.plain import plural, some_of

# What one site may take, so that the run does not end in the middle of it.
_CALLS_FOR_A_SITE = 22


async def run_checks(case: Case) -> list[Examination]:
    """On the case, and then on each site that is or may be its subject, as far as the calls go."""
    first = Examination(case)
    if not case.other_sites:
        await first.run()
    if first.is_settled_by_the_path or (first.fitting() and not case.named_routers):
        return [first]
    sites, total = await sites_to_examine(case)
    done, explained = [first], set[str]()
    for name, is_wanted in sites.items():
        is_out_of_calls = done[1:] and case.systems[0].tools.calls_left < _CALLS_FOR_A_SITE
        if name_key(name) not in explained and not is_out_of_calls and (is_wanted or not explained):
            done.append(await Examination(await at_site(case, name)).run())
            _keep_what_bears_on(first, done[-1])
            explained |= {name_key(site) for each in done[-1].fitting() for site in each.finding.sites}
    seen = explained | {name_key(each.case.site or "") for each in done[1:]}
    if sites and (count := max(total, len(sites)) - len(seen)) > 0:
        rest = [name for name in sites if name_key(name) not in seen]
        names = f": {some_of(rest, 8, count)}" if rest else ""
        first.survey.blind_spots.append(f"{plural(count, 'site')}, for lack of calls{names}")
    if sites and not (explained or case.other_sites) and await case.can_read_every_router():
        await first.apply([check_path], is_required=False)
    return done


def _keep_what_bears_on(first: Examination, site: Examination) -> None:
    """Of a ticket about a hub, only what happened behind its dead port. That then takes the port's place."""
    if site.case.is_a_guess and not site.case.ticket.is_understood:  # any network has some small fault
        site.survey.findings = [f for f in site.survey.findings if f.is_outage and f.impact >= LARGE_OUTAGE]
    if routers := {router.name for router in first.case.named_routers if not first.case.other_sites}:
        ports = {port for found in first.survey.findings for port in found.ports}
        behind = [found for found in site.survey.findings if routers & set(found.upstream)]
        site.survey.findings = [each for each in behind if ports & each.ports or not first.survey.findings]
        first.survey.findings = [] if site.fitting() else first.survey.findings
