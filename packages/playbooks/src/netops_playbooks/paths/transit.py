"""What is broken among the routers that a site's traffic crosses."""

from dataclasses import replace

from netops_network.graph import subnets_of
from netops_playbooks.case import Case
from netops_playbooks.confidence import doubts_if
from netops_playbooks.findings import LOST, Finding, Survey, site_wide
from netops_playbooks.paths import firewall
from netops_playbooks.paths.adjacencies import broken_adjacencies
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.links import LinkFault
from netops_playbooks.paths.missing_route import likeliest
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.trial import root_causes
from netops_playbooks.paths.walk import walk_to
from netops_text.names import name_key

# DNS, DHCP, the web, RADIUS, and what controllers listen on.
_PORTS = frozenset({53, 67, 80, 443, 1812, 1813, 8080, 15002})


async def examine_transit(case: Case, own: list[str]) -> Survey | None:
    network = await RoutedNetwork(case).discover(only_its_own=not await case.can_read_every_router())
    if not set(own) <= set(network.routers):
        return None
    graph, faults = network.map, await broken_adjacencies(network)
    sites = {seen.record.name: name_key(seen.record.site or case.site or "") for seen in network.devices}
    # Another site's router carries none of this site's traffic, unless something lies beyond it.
    others = {name for name in sites if sites[name] != name_key(case.site or "") and len(graph.at(name)) < 2}
    above = set(graph.distances(own, within=set(network.routers) - others))
    broken = [fault.finding.affects for fault in faults]
    reached = set(graph.distances(own, within=above, cut=broken))
    outer = [seen for seen in network.sessions if seen.record.up and not graph.far_end(seen.record)]
    # A link that leads to no router of ours may be a customer's, or that of one that does not answer.
    has_a_way_out = bool(network.unseen) or any(seen.record.device in reached for seen in outer)
    loose = {name for ends in broken if len(ends) == 1 for name in ends} & reached
    defaults = (
        (await walk_to(network, None, End(None, "0.0.0.0"))).best if loose and not has_a_way_out else {}
    )

    def cuts_it_off(fault: LinkFault) -> bool:
        """One break in a ring, or one provider of two, does not."""
        ends = fault.finding.affects
        is_bypassed = ends <= reached and (len(ends) > 1 or has_a_way_out or ends <= defaults.keys())
        return bool(ends <= above and ends & reached) and not is_bypassed

    cause = likeliest(await root_causes(network, list(filter(cuts_it_off, faults)), faults))
    is_own = cause and cause.affects & set(own)
    cause = cause and cause.doubted(
        *doubts_if((not is_own, "Nothing shows that the site's traffic crosses it."))
    )
    subnets = [
        str(each.ip) for key, port in graph.ports.items() if key[0] in own for each in subnets_of(port)
    ]
    cause = cause or firewall.against(network, above - set(own), subnets, _PORTS | case.ticket.path.ports)
    spare = [fault.finding for fault in faults if fault.finding.affects <= above and not cuts_it_off(fault)]
    survey = Survey(notes=[f"Also seen: {found.headline}" for found in spare[:3]], unread=network.blind_spots)
    if cause:
        return survey + Survey(findings=[_of_the_site(cause)])
    session = next((seen for seen in network.peers if seen.record.device in own and seen.record.up), None)
    if session and not network.blind_spots and not (spare and case.ticket.path.protocols):
        text = f"The session of {session.record.device} to {session.record.peer} is up."
        survey.all_clear.append(session.shows(text, "up"))
    return survey


def _of_the_site(cause: Finding) -> Finding:
    return replace(site_wide(cause), affects=frozenset(), explains=LOST)
