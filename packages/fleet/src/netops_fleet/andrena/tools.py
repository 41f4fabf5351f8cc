"""The tools that only read."""

import re
from collections import Counter
from datetime import datetime, timedelta
from itertools import product
from typing import Literal

from pydantic import Field

from netops_fleet.andrena import crm as api
from netops_fleet.andrena import records
from netops_fleet.andrena.crm import Crm
from netops_fleet.kit import FleetError, Route, listing, tool
from netops_fleet.kit.listing import Limit
from netops_fleet.kit.logs import newest_first
from netops_fleet.kit.queries import Few, Windowed
from netops_fleet.kit.rows import Row, iso_time, number, text
from netops_text.names import words
from netops_text.plain import one_line
from netops_types.facts import Listing
from netops_types.ops_facts import Change
from netops_types.subscriber_facts import Invoice, Payment, Plan, Service, Subscriber, SupportCase

_MAX_MATCHES = 200


class Lookup(Few):
    text: str | None = Field(default=None, min_length=2)
    """A name, e-mail address, phone number, street, account number or RADIUS username."""
    subscriber: int | None = None
    """Or its id."""
    limit: Limit = 10


class OfSubscriber(Few):
    subscriber: int | None = None
    """Its id, from find_subscribers. Without it, everyone's."""


class ServiceQuery(OfSubscriber):
    status: Literal["active", "suspended", "prepared", "ended"] | None = None


class SubscriberHistory(OfSubscriber, Windowed):
    pass


class AccountHistory(Windowed):
    subscriber: int


def _from_day(since: datetime) -> str:
    """The filters take a date in the CRM's own zone."""
    return f"{since - timedelta(days=1):%Y-%m-%d}"


async def _by_login(crm: Crm, login: str) -> list[Row]:
    """The clients who have it in a custom attribute, their own or a service's."""
    keys = [row for row in await crm.every(api.ATTRIBUTES, {}) if records.holds_a_login(row)]
    for value, attribute in product(dict.fromkeys([login, login.lower(), login.upper()]), keys):
        is_own = attribute.get("attributeType") == "client"
        where = {"customAttributeKey": attribute["key"], "customAttributeValue": value}
        found = await crm.every(api.CLIENTS if is_own else api.SERVICES, where)
        if found := [row for row in found if records.has_login(row, login)]:
            # A login may have passed from an ended service to someone else.
            current = [
                row for row in found if records.service_of(row, {}).status not in ("ended", "obsolete")
            ]
            owners = dict.fromkeys(row["clientId"] for row in current or found) if not is_own else {}
            return found if is_own else [await crm.one(api.CLIENT, id) for id in owners]
    return []


@tool(api.CLIENTS, api.CLIENT, api.ATTRIBUTES, api.SERVICES)
async def find_subscribers(crm: Crm, query: Lookup) -> Listing[Subscriber]:
    """Look a subscriber up: whether they are suspended or overdue, and what they owe."""
    if query.subscriber is not None:
        return listing([records.subscriber_of(await crm.one(api.CLIENT, query.subscriber))], 1)
    if query.text is None:
        raise FleetError("Give text or subscriber.")
    wanted = query.text.strip()
    digits = sum(map(str.isdigit, wanted))
    keys = ["email"] if "@" in wanted else ["userIdent"] * (digits > 0) + ["phone"] * (digits >= 7)
    found: list[Row] = []
    for key in keys:
        found = found or await crm.some(api.CLIENTS, {key: wanted, "limit": _MAX_MATCHES})
    if not found and " " not in wanted:
        found = await _by_login(crm, wanted)
    if not found and "phone" in keys and (unspaced := re.sub(r"[ ().-]", "", wanted)) != wanted:
        found = await crm.some(api.CLIENTS, {"phone": unspaced, "limit": _MAX_MATCHES})
    is_certain = bool(found)
    found = found or await crm.some(api.CLIENTS, {"query": wanted, "limit": _MAX_MATCHES})
    note = f"At least {_MAX_MATCHES} match. Say more." if len(found) == _MAX_MATCHES else None
    subscribers = list(map(records.subscriber_of, found))
    for each in subscribers:
        labels = [each.account, each.subscriber_name, each.email, each.phone, *(each.usernames or ())]
        # Sorted, since a name may be written surname first.
        is_exact = is_certain or sorted(words(wanted)) in [sorted(words(label or "")) for label in labels]
        # The CRM also finds "Ann" in "Joanna", and in a street's name. Those get no `match`.
        is_partial = set(words(wanted)) <= set(words(each.subscriber_name or ""))
        each.match = "exact" if is_exact else "partial" if is_partial else None
    return listing(sorted(subscribers, key=lambda each: each.match != "exact"), query.limit, note=note)


async def suspension_reasons(crm: Crm) -> dict[object, str]:
    return {row.get("id"): str(row.get("name")) for row in await crm.some(api.REASONS)}


@tool(api.SERVICES, api.REASONS)
async def list_services(crm: Crm, query: ServiceQuery) -> Listing[Service]:
    """Services with their plan, speeds and RADIUS usernames; and if suspended, since when and why. Those come first."""
    code = query.status and records.SERVICE_STATES.index(query.status)
    found = await crm.every(api.SERVICES, {"clientId": query.subscriber, "statuses[]": code})
    reasons = await suspension_reasons(crm) if any(row.get("suspensionReasonId") for row in found) else {}
    services = [records.service_of(row, reasons) for row in found]
    services.sort(
        key=lambda s: (
            s.status != "suspended",
            -s.suspended_since.timestamp() if s.suspended_since else 0,
            s.status != "active",
        )
    )
    return listing(services, query.limit, counts=Counter(service.status or "unknown" for service in services))


@tool(api.PLANS)
async def list_plans(crm: Crm, query: Few) -> Listing[Plan]:
    """The plans on sale, and their speeds."""
    plans = [
        Plan(
            name=str(row.get("name")),
            down_mbps=number(row.get("downloadSpeed")),
            up_mbps=number(row.get("uploadSpeed")),
        )
        for row in await crm.every(api.PLANS, {})
    ]
    return listing(plans, query.limit)


@tool(api.INVOICES)
async def list_invoices(crm: Crm, query: OfSubscriber) -> Listing[Invoice]:
    """A subscriber's invoices, overdue ones first, then the newest. With no subscriber, only overdue ones."""
    found = await crm.every(
        api.INVOICES, {"clientId": query.subscriber, "overdue": None if query.subscriber else 1}
    )
    invoices = sorted(
        map(records.invoice_of, found), key=lambda i: (not i.overdue, -i.due.timestamp() if i.due else 0)
    )
    return listing(
        invoices,
        query.limit,
        counts=Counter("overdue" if i.overdue else i.status or "unknown" for i in invoices),
    )


@tool(api.PAYMENTS)
async def list_payments(crm: Crm, query: SubscriberHistory) -> Listing[Payment]:
    """Payments, newest first. The window is by default the last 60 days."""
    since, until = query.window(timedelta(days=60))
    payments = map(
        records.payment_of,
        await crm.every(api.PAYMENTS, {"clientId": query.subscriber, "createdDateFrom": _from_day(since)}),
    )
    return listing(
        sorted((p for p in payments if not p.time or since <= p.time <= until), key=newest_first), query.limit
    )


async def _cases(
    crm: Crm, route: Route, states: tuple[str, ...], query: SubscriberHistory
) -> Listing[SupportCase]:
    since, until = query.window(timedelta(days=30))
    cases = []
    for row in await crm.every(route, {"clientId": query.subscriber}):
        case = records.case_of(row, states)
        ended = iso_time(row.get("lastActivity")) or case.time  # a ticket's own time is when it was opened
        if case.status != states[-1] or (ended and since <= ended <= until):
            cases.append(case)
    cases.sort(key=lambda case: (case.status == states[-1], newest_first(case)))
    return listing(cases, query.limit, counts=Counter(case.status or "unknown" for case in cases))


@tool(api.TICKETS)
async def list_tickets(crm: Crm, query: SubscriberHistory) -> Listing[SupportCase]:
    """Support tickets: all that are open, then those solved in the window (by default 30 days)."""
    return await _cases(crm, api.TICKETS, records.TICKET_STATES, query)


@tool(api.JOBS)
async def list_visits(crm: Crm, query: SubscriberHistory) -> Listing[SupportCase]:
    """Technicians' visits: all that are booked, then those made in the window (by default 30 days)."""
    return await _cases(crm, api.JOBS, records.JOB_STATES, query)


@tool(api.LOGS)
async def list_changes(crm: Crm, query: AccountHistory) -> Listing[Change]:
    """What was done to a subscriber's account, newest first. The window is by default the last 30 days."""
    since, until = query.window(timedelta(days=30))
    changes = [
        Change(
            time=iso_time(row.get("createdDate")),
            by=text(row.get("userId")),
            summary=one_line(str(row.get("message"))),
        )
        for row in await crm.some(
            api.LOGS, {"clientId": query.subscriber, "createdDateFrom": _from_day(since)}
        )
    ]
    return listing(
        sorted((c for c in changes if not c.time or since <= c.time <= until), key=newest_first), query.limit
    )


READ_TOOLS = (
    find_subscribers,
    list_services,
    list_plans,
    list_invoices,
    list_payments,
    list_tickets,
    list_visits,
    list_changes,
)
