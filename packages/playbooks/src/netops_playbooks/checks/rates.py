"""A subscriber's plan, against what RADIUS grants, what the router enforces, and what they use."""

import re

from netops_network.tables import Seen, items
from netops_playbooks.case import Account, Case, check
from netops_playbooks.checks.billing import radius_account, who
from netops_playbooks.confidence import CORROBORATED, corroborated_if
from netops_playbooks.findings import Survey, blame, on_record, survey_of
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import QUEUES, SERVICES
from netops_types.router_facts import Queue
from netops_types.subscriber_facts import RadiusAttribute
from netops_types.ticket import OUTAGES

# Operators grant a little more than they sell, to cover headers.
_TOO_LITTLE, _TOO_MUCH = 0.9, 1.5
_MEGABITS = {"": 1e-6, "k": 1e-3, "m": 1, "g": 1e3}


def granted_mbps(attribute: RadiusAttribute) -> float | None:
    """The download rate. RouterOS writes upload/download, and one figure for both."""
    name, setting = attribute.attribute.lower(), attribute.setting or ""
    if not (name.endswith("rate-limit") or "bandwidth-max-down" in name):
        return None
    found = re.match(r"(?:[\d.]+[kmg]?/)?(\d+(?:\.\d+)?)([kmg]?)", setting.strip().lower())
    return (float(found[1]) * _MEGABITS[found[2]] or None) if found else None


@check(
    "the plan's rate limit", needs=[SERVICES], stage="subscriber", topics=[IncidentClass.BANDWIDTH_VALIDATION]
)
async def check_rates(case: Case) -> Survey | None:
    """`radius-rate-mismatch`, `queue-mismatch`: a rate under 0.9 or over 1.5 times the plan.
    `plan-rate-limit`: use at 90 % of the limit.
    """
    account = case.account
    if not (account and account.service and (plan := account.service.record.down_mbps)):
        return None
    label = account.label
    sold = account.service.shows(f"Its plan is for {plan:g} Mbit/s.", "down_mbps")
    attributes = items(await radius_account(case, account))
    grants = [(rate, seen) for seen in attributes if (rate := granted_mbps(seen.record))]
    queue = await _queue(case, account)
    limit = queue and queue.record.limit_down_mbps
    if not grants and not limit:
        return None
    granted = grants[0][1].shows(f"RADIUS grants {grants[0][0]:g} Mbit/s.", "setting") if grants else None
    enforced = None
    if queue and limit:
        enforced = queue.shows(f"{queue.record.device} limits it to {limit:g} Mbit/s.", "limit_down_mbps")
    claims = [*who(account), sold, granted, enforced]

    if grants and not _TOO_LITTLE <= grants[0][0] / plan <= _TOO_MUCH:
        rate, attribute = grants[0][0], grants[0][1].record
        cause = blame(CauseKind.RADIUS_RATE_MISMATCH, [label], harmless=rate > plan).because(
            f"RADIUS grants {label} {rate:g} Mbit/s, on a plan for {plan:g}.",
            claims,
            f"{attribute.attribute} comes from {attribute.owner_id}. Give {account.username} the plan's rate or group.",
            "Then end its session, so that the new rate applies.",
            basis=CORROBORATED,
        )
    elif queue and limit and not _TOO_LITTLE <= limit / plan <= _TOO_MUCH:
        advice = (
            f"Correct or remove the queue {queue.record.name}, or end a session that is older than the plan."
        )
        cause = blame(CauseKind.QUEUE_MISMATCH, [label, queue.record.device], harmless=limit > plan).because(
            f"{queue.record.device} limits {label} to {limit:g} Mbit/s, on a plan for {plan:g}.",
            claims,
            case.routers[0].step(advice, "queues"),
            basis=corroborated_if(grants, "RADIUS's rate was not read, and the queue may only obey it."),
        )
    elif queue and limit and (used := queue.record.rate_down_mbps or 0) >= limit * _TOO_LITTLE:
        cause = blame(CauseKind.PLAN_RATE_LIMIT, [label]).because(
            f"{label} is using all that its plan allows.",
            [*claims, queue.shows(f"It is downloading at {used:g} Mbit/s.", "rate_down_mbps")],
            "Have the subscriber look for a large download, or offer a faster plan.",
            explanation="The limit works as it was sold.",
            basis=CORROBORATED,
        )
    else:
        unread = [] if case.routers else ["the router that enforces the rate"]
        return survey_of(clear=[sold, granted, enforced]) + Survey(unread=unread)
    # A wrong rate makes nobody lose their connection.
    return survey_of(on_record(cause) if case.ticket.symptom in OUTAGES else cause)


async def _queue(case: Case, account: Account) -> Seen[Queue] | None:
    session = account.session.record if account.session else None
    address = session.ip if session and session.state == "online" else None  # or it may be another's by now
    for wanted in filter(None, [account.username, address]) if case.routers else ():
        for seen in items(await case.routers[0].ask(QUEUES(containing=wanted))):
            queue = seen.record
            is_its_own = re.search(
                rf"(?i)(?<![\w.]){re.escape(wanted)}(?![\w.])", f"{queue.name} {queue.target}"
            )
            if is_its_own and queue.enabled is not False:
                return seen
    return None
