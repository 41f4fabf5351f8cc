"""A subscriber's plan, against what RADIUS grants, what the router enforces, and what they use."""

import re

from netops_network.tables import Seen, items
from netops_playbooks.case import Account, Case, check
from netops_playbooks.checks.billing import radius_account, who
from netops_playbooks.commands import step
from netops_playbooks.confidence import CORROBORATED, inferred
from netops_playbooks.findings import Survey, finding, of_subscriber, on_record, survey_of
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import ACCOUNTS, QUEUES, SERVICES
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
    "the plan's rate limit",
    needs=[SERVICES],
    reads=[ACCOUNTS, QUEUES],
    stage="subscriber",
    topics=[IncidentClass.BANDWIDTH_VALIDATION],
)
async def check_rates(case: Case) -> Survey | None:
    account = case.account
    if not (account and account.service and (plan := account.service.record.down_mbps)):
        return None
    label = account.label
    sold = account.service.shows(f"Its plan is for {plan:g} Mbit/s.", "down_mbps")
    grants = [
        (rate, s) for s in items(await radius_account(case, account)) if (rate := granted_mbps(s.record))
    ]
    queue = await _queue(case, account)
    limit = queue and queue.record.limit_down_mbps
    if not grants and not limit:
        return None
    granted = grants[0][1].shows(f"RADIUS grants {grants[0][0]:g} Mbit/s.", "setting") if grants else None
    enforced = (
        queue.shows(f"{queue.record.device} limits it to {limit:g} Mbit/s.", "limit_down_mbps")
        if queue and limit
        else None
    )
    claims = [*who(account), sold, granted, enforced]

    if grants and not _TOO_LITTLE <= grants[0][0] / plan <= _TOO_MUCH:
        rate, attribute = grants[0][0], grants[0][1].record
        cause = finding(
            CauseKind.RADIUS_RATE_MISMATCH,
            [label],
            f"RADIUS grants {label} {rate:g} Mbit/s, on a plan for {plan:g}.",
            claims,
            f"{attribute.attribute} comes from {attribute.owner_id}. Give {account.username} the plan's rate or group.",
            "Then end its session, so that the new rate applies.",
            harmless=rate > plan,
            basis=CORROBORATED,
        )
    elif queue and limit and not _TOO_LITTLE <= limit / plan <= _TOO_MUCH:
        cause = finding(
            CauseKind.QUEUE_MISMATCH,
            [label, queue.record.device],
            f"{queue.record.device} limits {label} to {limit:g} Mbit/s, on a plan for {plan:g}.",
            claims,
            step(
                f"Correct or remove the queue {queue.record.name}, or end the session if it is older than the plan.",
                case.routers[0],
                "queues",
            ),
            basis=CORROBORATED
            if grants
            else inferred("RADIUS's rate could not be read, and the queue may only be obeying it."),
            harmless=limit > plan,
        )
    elif queue and limit and (used := queue.record.rate_down_mbps or 0) >= limit * _TOO_LITTLE:
        cause = finding(
            CauseKind.PLAN_RATE_LIMIT,
            [label],
            f"{label} is using all that its plan allows.",
            [*claims, queue.shows(f"It is downloading at {used:g} Mbit/s.", "rate_down_mbps")],
            "Have the subscriber look for a large download, or offer a faster plan.",
            explanation="The limit works as it was sold.",
            basis=CORROBORATED,
        )
    else:
        return survey_of(clear=[sold, granted, enforced])
    # A wrong rate makes nobody lose their connection.
    return survey_of(on_record(cause) if case.ticket.symptom in OUTAGES else of_subscriber(cause))


async def _queue(case: Case, account: Account) -> Seen[Queue] | None:
    session = account.session.record if account.session else None
    address = session.ip if session and session.state == "online" else None  # or it may be another's by now
    for wanted in filter(None, [account.username, address]) if case.routers else ():
        for seen in items(await case.routers[0].ask(QUEUES(containing=wanted))):
            queue = seen.record
            if queue.enabled is not False and re.search(
                rf"(?i)(?<![\w.]){re.escape(wanted)}(?![\w.])", f"{queue.name} {queue.target}"
            ):
                return seen
    return None
