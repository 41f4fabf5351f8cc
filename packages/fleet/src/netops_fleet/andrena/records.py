"""UISP CRM's rows as neutral records. Custom attributes often hold passwords, so only logins, MACs
and the Wi-Fi key, which is masked, are read."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from netops_fleet.kit.rows import Row, flag, iso_time, number, rows, text
from netops_text.names import find_addresses
from netops_text.plain import one_line
from netops_types.subscriber_facts import Invoice, Payment, Service, Subscriber, SupportCase

SERVICE_STATES = (
    "prepared",
    "active",
    "ended",
    "suspended",
    "prepared blocked",
    "obsolete",
    "deferred",
    "quoted",
    "inactive",
)
_INVOICE_STATES = ("draft", "unpaid", "partly paid", "paid", "void", "processed proforma")
TICKET_STATES = ("new", "open", "pending", "solved")
JOB_STATES = ("open", "in progress", "closed")
_LOGIN = "username|login"


def _state(row: Row, names: tuple[str, ...]) -> str | None:
    return dict(enumerate(names)).get(row.get("status", -1))


def _attributes(row: Row, ending: str) -> list[str]:
    found = rows(row.get("attributes"))
    return [
        value
        for each in found
        if re.search(f"(?:{ending})$", str(each.get("key")), re.IGNORECASE)
        and (value := text(each.get("value")))
    ]


def holds_a_login(attribute: Row) -> bool:
    """Invoices and payments have custom attributes too."""
    is_named = re.search(f"(?:{_LOGIN})$", str(attribute.get("key")), re.IGNORECASE)
    return bool(is_named) and attribute.get("attributeType") in ("client", "service")


def has_login(row: Row, login: str) -> bool:
    return login.casefold() in map(str.casefold, _attributes(row, _LOGIN))


def subscriber_of(row: Row) -> Subscriber:
    contact, balance = next(iter(rows(row.get("contacts"))), {}), number(row.get("accountBalance"))
    person = " ".join(filter(None, [text(row.get("firstName")), text(row.get("lastName"))]))
    return Subscriber(
        id=str(row["id"]),
        suspended=flag(row.get("hasSuspendedService")),
        overdue=flag(row.get("hasOverdueInvoice")),
        owes=None if balance is None else 0 - balance,  # a negative balance is a debt
        currency=text(row.get("currencyCode")),
        has_outage=flag(row.get("hasOutage")),
        account=text(row.get("userIdent")),
        usernames=_attributes(row, _LOGIN) or None,
        subscriber_name=person or text(row.get("companyName")),
        email=text(contact.get("email")),
        phone=text(contact.get("phone")),
        street_address=text(row.get("street1")),
    )


def service_of(row: Row, reasons: Mapping[object, str]) -> Service:
    status = _state(row, SERVICE_STATES)
    starts = [iso_time(period.get("startDate")) for period in rows(row.get("suspensionPeriods"))]
    # While a service is shaped apart from its plan, no speed means no limit.
    shaped = "Override" if row.get("trafficShapingOverrideEnabled") is True else ""
    return Service(
        id=str(row["id"]),
        subscriber=text(row.get("clientId")),
        status=status,
        suspension_reason=reasons.get(row.get("suspensionReasonId")) if status == "suspended" else None,
        suspended_since=max(filter(None, starts), default=None) if status == "suspended" else None,
        plan=text(row.get("servicePlanName")),
        down_mbps=number(row.get(f"downloadSpeed{shaped}")),
        up_mbps=number(row.get(f"uploadSpeed{shaped}")),
        has_outage=flag(row.get("hasOutage")),
        usernames=_attributes(row, _LOGIN) or None,
        macs=[normal for value in _attributes(row, "mac|mac_?address") for _, normal in find_addresses(value)]
        or None,
        secret=next(iter(_attributes(row, "psk|passphrase|wi_?fi_?(?:key|password)")), None),
    )


def invoice_of(row: Row) -> Invoice:
    status, due = _state(row, _INVOICE_STATES), iso_time(row.get("dueDate"))
    total, unpaid = number(row.get("total")), number(row.get("amountToPay"))
    if unpaid is None and total is not None:
        unpaid = round(total - (number(row.get("amountPaid")) or 0), 2)
    is_open = status in ("unpaid", "partly paid")
    return Invoice(
        number=text(row.get("number")) or str(row["id"]),
        status=status,
        unpaid=unpaid if is_open else None,
        due=due,
        overdue=is_open and due < datetime.now(UTC) if due and status else None,
        total=total,
        currency=text(row.get("currencyCode")),
        subscriber=text(row.get("clientId")),
    )


def payment_of(row: Row) -> Payment:
    return Payment(
        time=iso_time(row.get("createdDate")),
        amount=number(row.get("amount")),
        currency=text(row.get("currencyCode")),
        unapplied=number(row.get("creditAmount")) or None,
        subscriber=text(row.get("clientId")),
    )


def case_of(row: Row, states: tuple[str, ...]) -> SupportCase:
    return SupportCase(
        id=str(row["id"]),
        status=_state(row, states),
        time=iso_time(row.get("createdAt") or row.get("date")),
        title=one_line(text(row.get("subject") or row.get("title")) or "") or None,
        subscriber=text(row.get("clientId")),
    )
