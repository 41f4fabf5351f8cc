"""Subscribers who cannot be authenticated: the server has stopped, or drops their router's requests."""

import re
from dataclasses import replace

from netops_network.graph import addresses_of
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.history import around
from netops_playbooks.checks.lan import is_current, router_log
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import Finding, Survey, blame, clock, site_wide, survey_of
from netops_playbooks.hearing import hear
from netops_text.names import find_addresses, named_in
from netops_types import CauseKind, Claim
from netops_types.capabilities import CONFIGURATION, LOGINS, RADIUS_LOG, ROUTER_LOG
from netops_types.facts import Event
from netops_types.router_facts import ConfigSection

_MIN_TIMEOUTS = 3
_WHO_SUFFERS = "Those who are logged in stay so, and nobody else can join."


async def own_addresses(router: Router) -> list[str]:
    return [str(own.ip) for seen in (await router.ports()).values() for own in addresses_of(seen)]


async def radius_servers(router: Router) -> list[tuple[str, Seen[ConfigSection]]]:
    sections = items(await router.ask(CONFIGURATION(containing="/radius")))
    return [(each, s) for s in sections for each in re.findall(r" address=(\S+)", "\n".join(s.record.lines))]


@check("authentication", needs=[RADIUS_LOG, ROUTER_LOG], stage="network")
async def check_radius(case: Case) -> Survey | None:
    """`unknown-nas`, `radius-secret`, `radius-down`: RADIUS drops the router's requests, or never answers.

    `radius-ignores-nas`: its log says that it runs, and the router's timeouts began after it started. If it logs
    errors meanwhile, those are the cause.
    """
    routers = [router for router in case.routers if await own_addresses(router)]
    question = RADIUS_LOG(limit=40, **around(case.ticket.window))
    # A server's log need not be set up. With no router to compare it with, its absence is no gap.
    logs = [await each.ask(question, has_fallback=not routers) for each in case.providers(RADIUS_LOG)]
    lines = [seen for log in logs for seen in items(log)]
    found = list(filter(None, [await _of_router(case, router, lines) for router in routers]))
    # Newest first. Another server may have taken over from one that has stopped.
    states = [next((s for s in items(log) if s.says("stopped") or s.says("started")), None) for log in logs]
    if not found and states and all(seen and seen.says("stopped") for seen in states) and states[0]:
        found = [_stopped(states[0])]
    return survey_of(*found) if found or any(logs) else None


async def _of_router(case: Case, router: Router, lines: list[Seen[Event]]) -> Finding | None:
    timeouts = [seen for seen in await router_log(case, router) if seen.says("radius_timeout")]
    unanswered = next(
        (s.shows(f"{router.name} gets no answer from RADIUS.", "message") for s in timeouts), None
    )
    own = set(await own_addresses(router))
    for seen in lines:
        message = seen.record.message
        is_ours = own & {normal for _, normal in find_addresses(message)} or named_in(message, [router.name])
        if is_ours and is_current(case, seen.record) and (cause := await _refused(router, seen, unanswered)):
            return cause
    if unanswered and sum(seen.record.repeats or 1 for seen in timeouts) >= _MIN_TIMEOUTS:
        running = _running_server(case, router, lines, timeouts, unanswered)
        return running or await _silent_server(case, router, timeouts, unanswered)
    return None


def _stopped(seen: Seen[Event]) -> Finding:
    found = blame(CauseKind.RADIUS_DOWN, ["RADIUS"]).because(
        "The RADIUS server has stopped, and has not started again.",
        [seen.shows("The RADIUS server logged that it was ending.", "message")],
        "Read the end of its log, then start it: systemctl start freeradius",
        explanation=_WHO_SUFFERS,
        basis=inferred("No router's log confirms that its requests go unanswered."),
    )
    return replace(found, since=seen.record.time)


async def _refused(router: Router, seen: Seen[Event], unanswered: Claim | None) -> Finding | None:
    message = seen.record.message
    if seen.says("unknown_client"):
        kind, what = CauseKind.UNKNOWN_NAS, f"RADIUS does not know {router.name}, and ignores it."
        advice = "Add the address in that log line to the NAS list, and restart the RADIUS server."
    elif seen.says("wrong_secret"):
        kind, what = CauseKind.RADIUS_SECRET, f"RADIUS and {router.name} do not share the same secret."
        advice = "Set the same secret on both, and restart the RADIUS server."
    else:
        return None
    ports = [s for s in (await router.ports()).values() for own in addresses_of(s) if str(own.ip) in message]
    sender = [port.shows(f"The sender is {router.name}.", "addresses") for port in ports[:1]]
    return blame(kind, [router.name]).because(
        what,
        [seen.shows("The RADIUS server drops its requests.", "message"), *sender, unanswered],
        advice,
        router.step("Then watch its requests being accepted.", "radius"),
        explanation=_WHO_SUFFERS,
        basis=corroborated_if(unanswered or seen.record.repeats, "It was logged only once, by one side."),
    )


def _running_server(
    case: Case, router: Router, lines: list[Seen[Event]], timeouts: list[Seen[Event]], unanswered: Claim
) -> Finding | None:
    state = next((seen for seen in lines if seen.says("stopped") or seen.says("started")), None)
    if state and state.says("stopped"):
        return None
    own = [seen for seen in lines if not any(map(seen.says, ("stopped", "unknown_client", "wrong_secret")))]
    for lead in hear(own, case.ticket.window, "RADIUS").leads[:1]:
        headline = f"RADIUS is running, and does not answer {router.name}. {lead.headline}"
        return replace(site_wide(lead), headline=headline, claims=(*lead.claims, unanswered))
    began = min(filter(None, (seen.record.first or seen.record.time for seen in timeouts)))
    if not (state and (started := state.record.time) and started <= began):
        return None
    found = blame(CauseKind.RADIUS_IGNORES_NAS, [router.name, "RADIUS"]).because(
        f"RADIUS is running, and has not answered {router.name} since it restarted at {clock(started)}.",
        [state.shows(f"The RADIUS server was ready at {clock(started)}.", "message"), unanswered],
        "Run the server in debug mode (freeradius -X), and see whether the requests arrive, and why they are dropped.",
        f"If they lack Message-Authenticator, upgrade {router.name}, or stop requiring it of that client.",
        explanation="Suspect Message-Authenticator: an updated server drops requests without it, and logs nothing.",
        basis=inferred("The log cannot show it. A crash since, or a new firewall rule, would look the same."),
    )
    return replace(found, since=started)


async def _silent_server(
    case: Case, router: Router, timeouts: list[Seen[Event]], unanswered: Claim
) -> Finding:
    servers = await radius_servers(router)
    began = min(seen.record.time for seen in timeouts if seen.record.time)
    logins = await case.ask(LOGINS(limit=1, since=began.isoformat()))
    is_idle = logins is not None and logins.listing.total == 0
    idle = logins and logins.header.shows("The server has recorded no login from anywhere since then.")
    configured = [seen.shows(f"Its server is {address}.") for address, seen in servers[:2]]
    return blame(CauseKind.RADIUS_DOWN, [address for address, _ in servers] or ["RADIUS"]).because(
        f"The RADIUS server does not answer {router.name}.",
        [unanswered, *configured, idle if is_idle else None],
        "See whether the server is running: systemctl status freeradius",
        router.step("If it is, check the path and the firewall between them.", "radius"),
        explanation=_WHO_SUFFERS,
        basis=corroborated_if(is_idle, "The server was not seen to be idle, so it may be only the path."),
    )
