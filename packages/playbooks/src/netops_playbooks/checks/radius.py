"""A site whose router cannot get its subscribers authenticated."""

import re

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.history import around
from netops_playbooks.checks.lan import is_current, router_log
from netops_playbooks.commands import step
from netops_playbooks.confidence import CORROBORATED, inferred
from netops_playbooks.findings import Finding, Survey, finding, site_wide, survey_of
from netops_types import CauseKind, Claim
from netops_types.capabilities import CONFIGURATION, LOGINS, RADIUS_LOG, ROUTER_LOG, ROUTER_PORTS
from netops_types.facts import Event
from netops_types.names import find_addresses, named_in

_NO_REPLY = re.compile(r"radius (?:timeout|server is not responding)", re.IGNORECASE)
_MIN_TIMEOUTS = 3


async def addresses_of(router: Router) -> list[str]:
    return [
        own.partition("/")[0]
        for seen in (await router.ports()).values()
        for own in seen.record.addresses or ()
    ]


@check(
    "authentication",
    needs=[RADIUS_LOG, ROUTER_LOG],
    reads=[LOGINS, ROUTER_PORTS, CONFIGURATION],
    stage="network",
    at_each_router=True,
)
async def check_radius(case: Case) -> Survey | None:
    if not case.routers or not (own := set(await addresses_of(router := case.routers[0]))):
        return None
    timeouts = [
        s
        for s in await router_log(case, router)
        if _NO_REPLY.search(s.record.message) and is_current(case, s.record)
    ]
    count = sum(seen.record.repeats or 1 for seen in timeouts)
    unanswered = (
        timeouts[0].shows(f"{router.name} gets no answer from RADIUS.", "message") if timeouts else None
    )
    log = await case.ask(RADIUS_LOG(limit=40, **around(case.ticket.window)))
    for seen in items(log):
        message = seen.record.message
        is_ours = own & {normal for _, normal in find_addresses(message)} or named_in(message, [router.name])
        if is_ours and is_current(case, seen.record) and (cause := await _refused(router, seen, unanswered)):
            return survey_of(site_wide(cause))
    if unanswered and count >= _MIN_TIMEOUTS:
        return survey_of(site_wide(await _silent_server(case, router, timeouts, unanswered)))
    return Survey() if log else None


async def _refused(router: Router, seen: Seen[Event], unanswered: Claim | None) -> Finding | None:
    message = seen.record.message.lower()
    if "unknown client" in message:
        kind, what = CauseKind.UNKNOWN_NAS, f"RADIUS does not know {router.name}, and ignores it."
        advice = "Add the address in that log line to the NAS list, and restart the RADIUS server."
    elif "shared secret" in message or "invalid message-authenticator" in message:
        kind, what = CauseKind.RADIUS_SECRET, f"RADIUS and {router.name} do not share the same secret."
        advice = "Set the same secret on both, and restart the RADIUS server."
    else:
        return None
    ports = [
        s
        for s in (await router.ports()).values()
        if any(a.partition("/")[0] in message for a in s.record.addresses or ())
    ]
    return finding(
        kind,
        [router.name],
        what,
        [
            seen.shows("The RADIUS server drops its requests.", "message"),
            *(port.shows(f"The sender is {router.name}.", "addresses") for port in ports[:1]),
            unanswered,
        ],
        advice,
        step("Then watch its requests being accepted.", router, "radius"),
        explanation="Those who are logged in stay so, and nobody else can join.",
        basis=CORROBORATED
        if unanswered or seen.record.repeats
        else inferred("It was logged once, and the router reports no timeout."),
    )


async def _silent_server(
    case: Case, router: Router, timeouts: list[Seen[Event]], unanswered: Claim
) -> Finding:
    sections = items(await router.ask(CONFIGURATION(containing="/radius")))
    servers = [
        (found, seen)
        for seen in sections
        for line in seen.record.lines
        for found in re.findall(r" address=(\S+)", line)
    ]
    began = min(seen.record.time for seen in timeouts if seen.record.time)
    logins = await case.ask(LOGINS(limit=1, since=began.isoformat()))
    is_idle = logins is not None and logins.listing.total == 0
    return finding(
        CauseKind.RADIUS_DOWN,
        [address for address, _ in servers] or [router.name],
        f"The RADIUS server does not answer {router.name}.",
        [
            unanswered,
            *(seen.shows(f"Its server is {address}.") for address, seen in servers[:2]),
            logins.header.shows("The server has recorded no login from anywhere since then.")
            if logins and is_idle
            else None,
        ],
        "See whether the server is running: systemctl status freeradius",
        step("If it is, check the path and the firewall between them.", router, "radius"),
        explanation="Those who are logged in stay so, and nobody else can join.",
        basis=CORROBORATED
        if is_idle
        else inferred("The server was not seen to be idle, so only the path to it may be broken."),
    )
