"""The routers between a ticket's two ends, and those that carry a site's traffic.

`paths` is a third of the package, and few tickets need it, so it is imported late.
"""

from netops_network.tables import items
from netops_playbooks.case import Case, check
from netops_playbooks.checks.gateway import reaches_the_internet
from netops_playbooks.findings import Survey
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import PEERS, ROUTERS


@check("the path through the routers", needs=[ROUTERS], stage="path", covers=["path"])
async def check_path(case: Case) -> Survey | None:
    """Forwarding tables are walked there and back, and then probed. See [paths](playbooks.md#paths).

    - A route or rule drops or misleads it: `blackhole-route`, `wrong-route`.
    - A route is missing, so both ends of each link and session that has it on one side only are compared:
      `port-disabled`, `link-down`, `mtu-mismatch`, `daemon-down`, `ospf-passive`, `ospf-area-mismatch`,
      `ospf-timer-mismatch`, `ospf-adjacency-down`, `bgp-shutdown`, `bgp-as-mismatch`, `bgp-session-down`.
    - Every session is up, so what one end advertises is compared with what the other accepts: `route-filter`,
      `route-not-announced`.
    - Every table leads there, so probes are sent: `firewall-drop`, `packet-loss`, `forwarding-disabled`,
      `duplicate-address`.
    - IS-IS and OSPFv3 are compared setting by setting: `setting-mismatch`.

    For a ticket of or about a host, [it does what the user did](playbooks.md#from-a-host):

    - The host: `wrong-address`, `wrong-gateway`, `no-default-route`, `prefix-overlap`, `wrong-resolver`.
    - Its lease: `dhcp-failure`, `dhcp-pool-exhausted`, `wrong-dhcp-option`, `rogue-dhcp`.
    - Its network: `port-blocked`, `vlan-missing`, `wrong-arp-entry`, `duplicate-mac`, `flapping`.
    - The name: `dns-failure`, `wrong-dns-record`.
    - The way: `nat-missing`, `wrong-nat`, `rate-limit`, `link-delay`, `mtu-black-hole`.
    - The server: `service-down`, `service-error`, `service-slow`.
    """
    if not _has_a_path(case):
        return None
    from netops_playbooks.paths.between import examine_path

    return await examine_path(case)


@check(
    "the routing above the site",
    needs=[PEERS],
    stage="upstream",
    covers=["internet", "path"],
    looks_behind=[CauseKind.SITE_UNREACHABLE],
)
async def check_transit(case: Case) -> Survey | None:
    """Broken links, sessions and filters that cut off a site whose router takes part in routing, and could
    not show that the internet answers. One break in a ring, or one provider of two, is only mentioned.
    """
    answering = [each for each in case.routers if (case.scopes or not case.ends) and await each.ports()]
    untested = [
        each for each in answering if case.ticket.path.protocols or not await reaches_the_internet(each)
    ]
    routed = [each for each in untested if items(await each.ask(PEERS()))]
    if not routed:
        return None
    from netops_playbooks.paths.transit import examine_transit

    return await examine_transit(case, [router.name for router in routed])


def _has_a_path(case: Case) -> bool:
    """Two ends always make one. Otherwise the routers are the subject only where nothing nearer is."""
    ticket, words = case.ticket, case.ticket.path
    is_of_records = IncidentClass.CONFIG_DRIFT in ticket.topics or not words.is_about_routing
    is_an_audit = is_of_records and not (ticket.complains or words.is_about_traffic)
    if is_an_audit or case.is_a_guess or case.is_about_hosts:
        return not case.is_a_guess and case.is_about_hosts and IncidentClass.CONFIG_DRIFT not in ticket.topics
    if (case.ends > 1 and (case.named_routers or words.is_about_routing)) or case.account:
        return not case.account or bool(case.named_routers)
    if case.named_routers:
        return words.is_about_routing or not case.scopes
    if case.equipment and not (case.routers or words.protocols):
        return False
    if case.scopes:
        is_of_wifi = ticket.symptom in (IncidentClass.SLOW_WIFI, IncidentClass.AP_UNREACHABLE)
        return case.scopes[0].is_assumed and not (is_of_wifi or case.subject.named or case.routers)
    is_a_site = (
        case.planned_site or case.equipment or any(router.is_a_site_gateway for router in case.routers)
    )
    return words.is_about_routing or not (is_a_site or case.questions or (case.unplaced and ticket.site))
