"""What RADIUS has seen of a subscriber whose account is in order, or of a whole site."""

from datetime import timedelta

from netops_network.symptoms import TOGETHER, shape_of
from netops_network.tables import Seen, items, omitted_from
from netops_playbooks.case import Account, Case, Router, check
from netops_playbooks.checks.billing import last_login, who
from netops_playbooks.checks.history import around
from netops_playbooks.checks.keys import WRONG_PASSWORD
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import (
    Finding,
    Survey,
    Unsettled,
    age_order,
    blame,
    clock,
    site_wide,
    survey_of,
)
from netops_playbooks.hearing import named_cause
from netops_playbooks.remedies import remedy
from netops_text.names import name_key
from netops_types import CauseKind, Claim
from netops_types.capabilities import LOGINS, ROUTER_SESSIONS, SESSIONS
from netops_types.subscriber_facts import AuthEvent

_MIN_DROPS, _MIN_REJECTED = 5, 3
# At the rate before it, a silence should have had so many logins.
_TELLING_SILENCE = 5


@check("the site's logins", needs=[LOGINS], stage="upstream", covers=["logins"])
async def check_site_logins(case: Case) -> Survey | None:
    """`radius-secret`: every login from the site's router, and at least three, is rejected for its password.

    Three users who are rejected for one reason are a lead. A server that was busy, and has recorded
    no login for ten minutes, bars an all-clear.
    """
    if not (case.site or case.ticket.is_about_logins):
        return None
    question = LOGINS(limit=50, **around(case.ticket.window, timedelta(0)))
    answers = [await system.ask(question, has_fallback=True) for system in case.providers(LOGINS)]
    if silence := _gone_quiet(case, items(*answers)):
        return Survey(unsettled=[silence])
    if case.account:
        return None
    for router in case.routers:
        own = [seen for seen in items(*answers) if name_key(seen.record.nas or "") == name_key(router.name)]
        rejected = [seen for seen in own if seen.record.result == "reject"]
        # Rejects are listed first, so in a list that was cut the accepts may only be missing.
        if len(rejected) >= max(_MIN_REJECTED, len(own)) and not omitted_from(*answers):
            return survey_of(await _rejects_everyone(router, rejected))
    routers = {name_key(router.name) for router in case.routers}
    here = [s for s in items(*answers) if not (routers and s.record.nas) or name_key(s.record.nas) in routers]
    survey = survey_of(clear=[_a_login_that_works(case, here)] if case.ticket.is_about_logins else [])
    # Rejects are listed first, so in a list that was cut they seem more than they are.
    common = None if omitted_from(*answers) else _common_reason(here)
    return survey + Survey(leads=[common] if common else [])


def _common_reason(logins: list[Seen[AuthEvent]]) -> Finding | None:
    """Several users who are rejected for one reason: half of all, or any three if the reason names a cause."""
    by_reason: dict[str, list[Seen[AuthEvent]]] = {}
    for seen in logins:
        if seen.record.result == "reject" and seen.record.reason:
            by_reason.setdefault(shape_of(seen.record.reason), []).append(seen)
    alike = max(by_reason.values(), key=len, default=[])
    kind = named_cause(alike[0]) if alike else None
    if len(alike) < _MIN_REJECTED or not (kind or 2 * len(alike) >= len(logins)):
        return None
    places = [seen.record.nas or seen.record.username for seen in alike[:2]]
    found = blame(kind or CauseKind.LOGGED_FAULT, places).because(
        f'RADIUS rejects {len(alike)} users for one reason: "{alike[0].record.reason}".',
        [s.shows(f"A login of {s.record.username} was rejected.", "reason", "nas") for s in alike[:2]],
        remedy(kind, "RADIUS") if kind else "Read the RADIUS server's log, and find what those users share.",
        basis=inferred("Only the pattern of the rejects points to it."),
    )
    return site_wide(found)


def _gone_quiet(case: Case, logins: list[Seen[AuthEvent]]) -> Unsettled | None:
    """A server that has stopped need not log it."""
    window, newest = (
        case.ticket.window,
        max(logins, key=lambda seen: age_order(seen.record.time), default=None),
    )
    if not (newest and (last := newest.record.time)) or window.until - last < TOGETHER:
        return None
    if len(logins) * (window.until - last) < _TELLING_SILENCE * (last - window.since):
        return None
    summary = f"RADIUS has recorded no login from anywhere since {clock(last)}."
    proof = [newest.shows(f"Its last was of {newest.record.username}.", "time")]
    return Unsettled(summary, "See whether the server is running, and try a login.", proof)


def _a_login_that_works(case: Case, logins: list[Seen[AuthEvent]]) -> Claim | None:
    """An older one may be from before the fault."""
    since = case.ticket.window.until - TOGETHER
    fresh = (s for s in logins if s.record.result == "accept" and s.record.time and s.record.time >= since)
    return next((seen.shows(f"RADIUS accepted {seen.record.username}.", "result") for seen in fresh), None)


async def _rejects_everyone(nas: Router, rejected: list[Seen[AuthEvent]]) -> Finding:
    """With the wrong secret, the server reads every password as another."""
    router, ports = nas.name, list((await nas.ports()).values())
    claims = [
        s.shows(f"A login of {s.record.username} from {router} was rejected.", "nas") for s in rejected[:2]
    ]
    is_secret = all(WRONG_PASSWORD.search(seen.record.reason or "") for seen in rejected)
    if not is_secret and (common := _common_reason(rejected)):
        return common
    found = blame(CauseKind.RADIUS_SECRET if is_secret else CauseKind.OTHER, [router]).because(
        f"RADIUS rejects all {len(rejected)} users of {router}: {rejected[0].record.reason or 'it does not say why'}.",
        [*claims, *(port.shows(f"{router} answers.", "port") for port in ports[:1])],
        f"Compare the RADIUS secret of {router} with the server's, then read the server's log.",
        basis=inferred("Only the pattern of the rejects points to it."),
    )
    return site_wide(found)


async def _stale_session(case: Case, account: Account, login: Seen[AuthEvent]) -> Finding | None:
    session = account.session
    if not (login.says(CauseKind.STALE_SESSION) and session and session.record.state != "ended"):
        return None
    question = ROUTER_SESSIONS(username=login.record.username)
    answers = [answer for router in case.routers if (answer := await router.ask(question))]
    is_silent = session.record.state == "stale"
    # The device that holds the session would not be asking for another.
    is_same_device = session.record.mac and session.record.mac == login.record.mac
    if items(*answers) or not (is_silent or is_same_device):
        return None
    state = "has long had no accounting" if is_silent else "is still open"
    return blame(CauseKind.STALE_SESSION, [account.label]).because(
        f"A stale session uses up the simultaneous logins of {account.label}: {login.record.reason}.",
        [
            *who(account),
            login.shows(f"The login of {login.record.username} was rejected.", "result", "reason"),
            session.shows(f"Its last session {state}.", "state"),
            *(answer.header.shows("The router has no such session.", "total") for answer in answers[:1]),
        ],
        "Close that session in RADIUS's accounting (radzap, or set its acctstoptime), and have them reconnect.",
        "Close sessions whose interim updates have stopped, so that a lost Stop does not lock anyone out.",
        explanation="Its end never reached RADIUS, which counts it as online.",
        basis=corroborated_if(is_silent, "The session may be live at another router."),
    )


@check("the subscriber's logins", needs=[LOGINS], stage="quality", covers=["logins"])
async def check_logins(case: Case) -> Survey | None:
    """A rejected last login, or a session that dropped five times, is a lead.

    `stale-session`: it is rejected for a session that RADIUS has open, and that is over.
    """
    account = case.account
    if not (account and account.username and case.ticket.complains):
        return None
    login = await last_login(case, account)
    if login and login.record.result == "reject":
        if stale := await _stale_session(case, account, login):
            return survey_of(stale)
        reason = f": {login.record.reason}" if login.record.reason else ", and RADIUS does not say why"
        text = f"The login of {login.record.username} was rejected."
        kind = None if login.says(CauseKind.STALE_SESSION) else named_cause(login)
        rejected = blame(kind or CauseKind.OTHER, [account.label]).because(
            f"The last login of {account.label} was rejected{reason}.",
            [*who(account), login.shows(text, "result", "reason")],
            f"Read the RADIUS server's log for {login.record.username}, and have the subscriber try again.",
            basis=inferred("No check knows this reason for a reject."),
        )
        return Survey(leads=[rejected])
    answer = await case.ask(SESSIONS(username=account.username, limit=3, **around(case.ticket.window)))
    drops = (answer.listing.counts or {}).get("ended", 0) if answer else 0
    if drops < _MIN_DROPS and case.ticket.is_about_logins:
        return survey_of(clear=[_a_login_that_works(case, [login] if login else [])])
    if answer is None or drops < _MIN_DROPS:
        return survey_of(clear=[answer and answer.header.shows(f"{drops} of its sessions ended.", "counts")])
    last = next((seen for seen in items(answer) if seen.record.end_cause), None)
    flapping = blame(CauseKind.FLAPPING, [account.label]).because(
        f"The session of {account.label} has dropped {drops} times"
        + (f", last by {last.record.end_cause}." if last else "."),
        [*who(account), answer.header.shows(f"{drops} of its sessions ended.", "counts")],
        "Check the subscriber's own link, and the power of their router.",
        basis=inferred("Accounting shows the drops, and not why they happen."),
    )
    return Survey(leads=[flapping])
