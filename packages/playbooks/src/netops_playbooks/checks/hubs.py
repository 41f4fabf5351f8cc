"""Sites that went dark together behind one router."""

from dataclasses import replace

from netops_network.graph import cable_claim
from netops_network.symptoms import TOGETHER
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router
from netops_playbooks.checks.default_route import gateway_of, no_way_out
from netops_playbooks.checks.ports import down_claim
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.inventory import cabled
from netops_playbooks.scope import lost_devices
from netops_playbooks.sites import known_sites
from netops_text.names import named_in
from netops_text.plain import some_of
from netops_types import CauseKind
from netops_types.capabilities import PLANNED_DEVICES, SITES
from netops_types.facts import Port

# Each costs a call or two, unless it has been read already.
_MAX_SITES = 12


async def shared_cause(case: Case, hub: Router, on_record: str, port: Seen[Port] | None) -> Finding | None:
    """`port` leads to this case's site, and is None if the hub does not answer."""
    cables = (await cabled(case, [on_record])).at(on_record)
    below = items(await case.ask(PLANNED_DEVICES(devices=[cable.peer for cable in cables][:50], limit=50)))
    sites = list(dict.fromkeys(filter(None, (seen.record.site for seen in below))))
    sites = list(dict.fromkeys([case.site or "", *named_in(case.ticket.text, sites), *sites]))[:_MAX_SITES]
    known = await known_sites(" , ".join(sites), case.providers(SITES))
    dark, alive = [], False
    for site in sites:
        answers = [await lost_devices(scope) for scope in known.called(site)]
        lists = [answer.listing for answer in answers if answer and answer.listing.counts]
        if any((each.counts or {}).get("online") for each in lists):
            alive = True
        elif any(case.now and each.as_of and abs(each.as_of - case.now) <= TOGETHER for each in lists):
            dark.append(site)
    if len(dark) < 2 or (alive and not port):  # a hub that still serves a site has only refused our login
        return None
    gateway = await gateway_of(hub) if port and port.record.up else None
    if gateway and not gateway.route and (cause := await no_way_out(gateway, serves_sites=True)):
        return replace(
            cause, headline=f"{cause.headline} That cuts off {some_of(dark, 8)}.", sites=tuple(dark)
        )
    is_down = bool(port and port.record.up is False)
    state = "has lost its links to them" if is_down else "still answers" if port else "does not answer"
    kind = CauseKind.LINK_DOWN if is_down else CauseKind.OTHER if port else CauseKind.DEVICE_UNREACHABLE
    found = blame(kind, [hub.name]).because(
        f"{len(dark)} sites went dark together behind {hub.name}, which {state}: {some_of(dark, 8)}.",
        [*map(cable_claim, cables[:2]), down_claim(port) if port and is_down else None],
        f"Check the power and the uplink of {hub.name}, and any line card or duct that these sites share.",
        basis=inferred(f"Only the cabling and the timing point to {hub.name}."),
    )
    return replace(found, sites=tuple(dark))
