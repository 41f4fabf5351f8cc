"""A site's router that does not answer, as the routers above it and the monitoring see it."""

from dataclasses import replace
from datetime import timedelta

from netops_network.graph import Edge, cable_claim, subnets_of
from netops_network.identity import same_device
from netops_network.symptoms import NO_LIGHT_DBM, WEAK_LIGHT_DBM
from netops_network.tables import Seen, items, probe_claim
from netops_playbooks.case import Case, Router
from netops_playbooks.checks.default_route import session_down
from netops_playbooks.checks.hubs import shared_cause
from netops_playbooks.checks.ports import at_ports, disabled_port, down_claim, port_name
from netops_playbooks.confidence import CORROBORATED, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.inventory import cabled, planned_devices
from netops_types import CauseKind, Claim
from netops_types.capabilities import OPTICS, PEERS, PROBLEMS, ROUTERS
from netops_types.facts import Port

# No UPS lasts longer, so an older alarm is a stuck one.
_BATTERY_LIFE = timedelta(hours=12)


async def seen_from_upstream(case: Case, router: Router, *, is_dark: bool) -> Finding | None:
    """`is_dark` says that a controller has lost the whole site too."""
    planned = await planned_devices(case)
    own, local = same_device(router.device, planned), {seen.record.name for seen in planned}
    cables = (await cabled(case, [own.record.name])).at(own.record.name) if own else []
    uplinks = [cable for cable in cables if cable.peer not in local]
    seen = [await _from_above(case, router, cable, is_dark=is_dark) for cable in uplinks]
    found = _of_every_uplink(router, [cause for _, _, cause in seen])
    has_a_link = any(port and port.record.up for _, port, _ in seen)
    if not has_a_link and (found.kind == CauseKind.LINK_DOWN if found else is_dark):
        found = await _power_cut(case, found) or found
    hubs = [above for above, _, _ in seen if above]
    may_be_shared = found is None or (case.is_one_of_many and found.kind == CauseKind.LINK_DOWN)
    if is_dark and may_be_shared and len(hubs) == 1:
        found = await shared_cause(case, hubs[0], uplinks[0].peer, seen[0][1]) or found
    if found is None:
        return None
    found = at_ports(found, [port for _, port, _ in seen if port])
    return replace(found, upstream=(router.name, *(hub.name for hub in hubs)))


async def _from_above(
    case: Case, router: Router, cable: Edge, *, is_dark: bool
) -> tuple[Router | None, Seen[Port] | None, Finding | None]:
    """The router at the other end of the cable, its port, and what that shows."""
    above = next(iter(await case.routers_named(cable.peer)), None)
    port = await above.port(cable.peer_port) if above and cable.peer_port else None
    if not (above and port and port.record.up is not None):
        return above, None, None
    listed = items(await router.system.ask(ROUTERS(text=router.name)))
    proof = [
        cable_claim(cable),
        *(s.shows(f"{router.name} is the site's router.", "site") for s in listed[:1]),
    ]
    if port.record.up:
        return above, port, await _link_is_up(router, above, port, proof, is_dark=is_dark)
    cause = disabled_port(port, router.name, proof, above) or await _link_is_down(router, above, port, proof)
    return above, port, cause


def _of_every_uplink(router: Router, causes: list[Finding | None]) -> Finding | None:
    """One dead uplink explains nothing while another may work."""
    found = list(filter(None, causes))
    if hung := next((each for each in found if each.kind == CauseKind.GATEWAY_DOWN), None):
        return hung
    if len(found) < 2 or None in causes:
        return causes[0] if len(causes) == 1 else None
    return replace(
        found[0],
        entities=tuple(dict.fromkeys(name for each in found for name in each.entities)),
        headline=" ".join([f"Every uplink of {router.name} has failed.", *(each.headline for each in found)]),
        claims=tuple({claim.text: claim for each in found for claim in each.claims}.values()),
    )


async def _power_cut(case: Case, down: Finding | None) -> Finding | None:
    if not case.site:
        return None
    alarms = items(await case.ask(PROBLEMS(site=case.site, limit=50)))
    since = case.ticket.window.since - _BATTERY_LIFE
    recent = (seen for seen in alarms if seen.record.started and seen.record.started >= since)
    if not (alarm := next((seen for seen in recent if seen.says("power_lost")), None)):
        return None
    raised = alarm.shows(f"{alarm.record.device} has an open alarm about its supply.", "started")
    return blame(CauseKind.POWER_FAILURE, [case.site]).because(
        f"{case.site} has lost power.",
        [raised, *(down.claims if down else ())],
        "Call the building or the utility. The network should come back by itself when the power does.",
        explanation="Its UPS raised an alarm, and then everything went silent.",
        basis=corroborated_if(down, "The port above the site was not seen to be down."),
    )


async def _link_is_down(router: Router, above: Router, seen: Seen[Port], proof: list[Claim]) -> Finding:
    port = str(seen.record.port)
    optics = next(iter(items(await above.ask(OPTICS(ports=[port])))), seen)
    light, where = optics.record.rx_dbm, port_name(seen)
    claims = [down_claim(seen), *proof]
    read_light = above.step("Read the light levels.", "optics", port=port)
    if light is not None and NO_LIGHT_DBM < light < WEAK_LIGHT_DBM:
        return blame(CauseKind.OPTICS, [above.name, router.name]).because(
            f"The light from {router.name} is too weak for {where} to link.",
            [optics.shows(f"{where} receives {light:g} dBm.", "rx_dbm"), *claims],
            read_light,
            "Clean both connectors, look for a bend in the fibre, then try another transceiver.",
            explanation="Some light arrives, so the site has power and the fibre is not cut.",
            basis=CORROBORATED,
        )
    return blame(CauseKind.LINK_DOWN, [above.name, router.name]).because(
        f"The link from {where} to {router.name} is down.",
        claims,
        "Ask someone on site whether the building has power. If it has, have the fibre or cable tested.",
        read_light,
        explanation="A cut, a dead router and a power cut look alike from this end.",
        basis=inferred("A cut, a dead router and a power cut look alike from this end."),
    )


async def _link_is_up(
    router: Router, above: Router, seen: Seen[Port], proof: list[Claim], *, is_dark: bool
) -> Finding | None:
    link = next((own for own in subnets_of(seen) if own.network.num_addresses <= 4), None)
    if link is None:
        return None
    far = next(str(host) for host in link.network.hosts() if host != link.ip)
    is_up = seen.shows(f"{seen.record.port} of {above.name} is up.", "up")
    probe = await above.ping(far, count=2)
    sessions = await above.ask(PEERS(peer=far))
    peers = items(sessions)
    saw_sessions = sessions is not None and all(each.record.up is not None for each in peers)
    # A router that keeps its session alive has not hung, whatever it does with pings.
    if probe and not probe.record.received and not any(each.record.up for each in peers):
        return blame(CauseKind.GATEWAY_DOWN, [router.name]).because(
            f"{router.name} has a link, but answers nothing.",
            [is_up, probe_claim(probe), *proof],
            f"Have {router.name} power-cycled. If it stays silent, replace it.",
            explanation="It has power, so it has probably hung.",
            basis=corroborated_if(
                is_dark and saw_sessions, "Neither its devices nor its sessions confirm it."
            ),
        )
    down = next((each for each in peers if each.record.up is False and each.record.peer == far), None)
    if down is None:
        return None
    found = session_down(above, down, [is_up, *proof, probe and probe_claim(probe)], far_end=router.name)
    unsure = inferred("With no ping, the session may be down only because the router has hung.")
    return found if probe or down.record.shutdown else replace(found, basis=unsure)
