"""A site's router that does not answer, as the router above it and the monitoring see it."""

import re
from dataclasses import replace
from datetime import timedelta
from ipaddress import ip_address, ip_interface

from netops_network.tables import Seen, items, probe_claim
from netops_playbooks.case import Case, Router
from netops_playbooks.commands import step
from netops_playbooks.confidence import CORROBORATED, OBSERVED, inferred
from netops_playbooks.findings import Finding, finding
from netops_playbooks.roster import cables_from, counterpart, planned_devices
from netops_types import CauseKind, Claim
from netops_types.capabilities import OPTICS, PEERS, PROBLEMS, ROUTERS
from netops_types.facts import Port
from netops_types.ops_facts import Alert
from netops_types.router_facts import Peer
from netops_types.symptoms import NO_LIGHT_DBM, WEAK_LIGHT_DBM

_POWER_LOST = re.compile(
    r"on battery|\b(?:mains|utility|input|ac|power)\W+(?!supply|module)(?:\w+ )?(?:fail|los[st]|outage|down)",
    re.IGNORECASE,
)
# No UPS lasts longer, so an older alarm is a stuck one.
_BATTERY_LIFE = timedelta(hours=12)


async def seen_from_upstream(case: Case, router: Router, *, is_dark: bool) -> Finding | None:
    """`is_dark` says that a controller has lost the whole site too."""
    feed = await _feed(case, router)
    if feed and feed[1].record.up:
        return await _link_is_up(router, *feed, is_dark=is_dark)
    if feed and feed[1].record.enabled is False:
        above, seen, cabled = feed
        return finding(
            CauseKind.PORT_DISABLED,
            [above.name, router.name],
            f"{seen.record.port} of {above.name}, which feeds {router.name}, is disabled.",
            [seen.shows(f"{seen.record.port} of {above.name} is disabled.", "enabled"), *cabled],
            step(
                "Find out who disabled it and why, then enable it.",
                above,
                "enable_port",
                port=seen.record.port,
            ),
            basis=OBSERVED,
        )
    down = await _link_is_down(router, *feed) if feed and feed[1].record.up is False else None
    alarm = await _power_alarm(case) if down or is_dark else None
    if alarm is None or (down and down.kind == CauseKind.OPTICS):  # light of any strength shows power
        return down
    return finding(
        CauseKind.POWER_FAILURE,
        [(is_dark and case.site) or router.name],
        f"{case.site or router.name} has lost power.",
        [
            alarm.shows(f"{alarm.record.device} has an open alarm about its supply.", "started"),
            *(down.claims if down else ()),
        ],
        "Call the building or the utility. The network should come back by itself when the power does.",
        explanation="Its UPS raised an alarm, and then everything went silent.",
        basis=CORROBORATED if down else inferred("The port above the site was not seen to be down."),
    )


async def _feed(case: Case, router: Router) -> tuple[Router, Seen[Port], list[Claim]] | None:
    """The router at the other end of its cable, that router's port, and the proof that they are joined."""
    own = counterpart(router.device, await planned_devices(case))
    local = {seen.record.name for seen in await planned_devices(case)}
    cables = [
        pair
        for pair in await cables_from(case, [own.record.name] if own else [])
        if pair[0].peer not in local
    ]
    if len(cables) != 1:  # with two uplinks, one port's state explains nothing
        return None
    cable, record = cables[0]
    for above in await case.find_routers(cable.peer or ""):
        if above.device.match == "exact" and cable.peer_port:
            found = await above.port(cable.peer_port)
            listed = items(await router.system.ask(ROUTERS(text=router.name)))
            proof = [
                record.shows(f"{cable.device} is cabled to {cable.peer_port} of {cable.peer}.", "peer_port"),
                *(seen.shows(f"{router.name} is the site's router.", "site") for seen in listed[:1]),
            ]
            return (above, found, proof) if found else None
    return None


async def _power_alarm(case: Case) -> Seen[Alert] | None:
    alarms = items(await case.ask(PROBLEMS(site=case.site, limit=50))) if case.site else []
    since = case.ticket.window.since - _BATTERY_LIFE
    recent = [seen for seen in alarms if seen.record.started and seen.record.started >= since]
    return next((seen for seen in recent if _POWER_LOST.search(seen.record.name)), None)


async def _link_is_down(router: Router, above: Router, seen: Seen[Port], cabled: list[Claim]) -> Finding:
    port = str(seen.record.port)
    optics = next(iter(items(await above.ask(OPTICS(ports=[port])))), seen)
    light, where = optics.record.rx_dbm, f"{port} of {above.name}"
    claims = [seen.shows(f"{where} is down.", "up"), *cabled]
    read_light = step("Read the light levels.", above, "optics", port=port)
    if light is not None and NO_LIGHT_DBM < light < WEAK_LIGHT_DBM:
        return finding(
            CauseKind.OPTICS,
            [above.name, router.name],
            f"The light from {router.name} is too weak for {where} to link.",
            [optics.shows(f"{where} receives {light:g} dBm.", "rx_dbm"), *claims],
            read_light,
            "Clean both connectors, look for a bend in the fibre, then try another transceiver.",
            explanation="Some light arrives, so the site has power and the fibre is not cut.",
            basis=CORROBORATED,
        )
    return finding(
        CauseKind.LINK_DOWN,
        [above.name, router.name],
        f"The link from {where} to {router.name} is down.",
        claims,
        "Ask someone on site whether the building has power. If it has, have the fibre or cable tested.",
        read_light,
        explanation="A cut, a dead router and a power cut look alike from this end.",
        basis=inferred("A cut, a dead router and a power cut look alike from this end."),
    )


async def _link_is_up(
    router: Router, above: Router, seen: Seen[Port], cabled: list[Claim], *, is_dark: bool
) -> Finding | None:
    link = next(
        (
            each
            for each in map(ip_interface, seen.record.addresses or ())
            if 1 < each.network.num_addresses <= 4
        ),
        None,
    )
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
        return finding(
            CauseKind.GATEWAY_DOWN,
            [router.name],
            f"{router.name} has a link, but answers nothing.",
            [is_up, probe_claim(probe), *cabled],
            f"Have {router.name} power-cycled. If it stays silent, replace it.",
            explanation="It has power, so it has probably hung.",
            basis=CORROBORATED
            if is_dark and saw_sessions
            else inferred("The site's devices or the routing sessions do not confirm it."),
        )
    down = next(
        (each for each in peers if each.record.up is False and ip_address(each.record.peer) in link.network),
        None,
    )
    if down is None:
        return None
    found = session_down(above, down, [is_up, *cabled, probe and probe_claim(probe)], far_end=router.name)
    # With no ping, the session may be down only because the router has hung.
    return (
        found
        if probe or down.record.shutdown
        else replace(
            found, basis=inferred("With no ping, the session may be down only because the router has hung.")
        )
    )


def session_down(
    router: Router, seen: Seen[Peer], witnesses: list[Claim | None], far_end: str | None = None
) -> Finding:
    peer = seen.record
    kind = CauseKind.BGP_SESSION_DOWN if peer.protocol == "bgp" else CauseKind.OSPF_ADJACENCY_DOWN
    which = f"{peer.protocol.upper()} session from {router.name} to {peer.peer}"
    state = "shut down" if peer.shutdown else "down"
    return finding(
        CauseKind.BGP_SHUTDOWN if peer.shutdown else kind,
        [router.name, far_end] if far_end and not peer.shutdown else [router.name],
        f"The {which} is {state}, so the site has no routes.",
        [seen.shows(f"The {which} is {state}.", "up", "shutdown"), *witnesses],
        step("Find out who shut it down and why, then enable it.", router, "enable_peer", peer=peer.peer)
        if peer.shutdown
        else step("Compare the AS numbers, keys and filters at both ends.", router, "peer", peer=peer.peer),
        basis=OBSERVED,
    )
