"""A subscriber whom billing has cut off, rightly or not, or about whom billing and RADIUS disagree."""

import re
from dataclasses import replace
from datetime import timedelta

from netops_network.tables import Answer, Seen, items
from netops_playbooks.case import Account, Case, check
from netops_playbooks.checks.history import around
from netops_playbooks.confidence import OBSERVED, corroborated_if, inferred
from netops_playbooks.findings import Finding, Survey, age_order, blame, clock, survey_of, unseen
from netops_types import CauseKind, Claim, IncidentClass
from netops_types.capabilities import ACCOUNTS, INVOICES, LOGINS, PAYMENTS, SERVICES
from netops_types.subscriber_facts import AuthEvent, Invoice, Payment, RadiusAttribute, Service

_BARRED = re.compile(
    r"(?<![a-z])(?<!no[tn].)(?:suspen|disabl|blocked|unpaid|expired|debt|walled)|^(?:reject|block)$",
    re.IGNORECASE,
)
_ABOUT_MONEY = re.compile(r"pa(?:y|id)|overdue|debt|invoice|bill|arrears", re.IGNORECASE)
_NOT_SEEN_ENFORCED = "That is what billing says. The network was not seen to keep it out."


async def radius_account(case: Case, account: Account) -> Answer[RadiusAttribute] | None:
    return await case.ask(ACCOUNTS(username=account.username)) if account.username else None


async def last_login(case: Case, account: Account) -> Seen[AuthEvent] | None:
    window = around(case.ticket.window, timedelta(days=1))
    logins = items(await case.ask(LOGINS(username=account.username, **window))) if account.username else []
    return max(logins, key=lambda seen: age_order(seen.record.time), default=None)


def who(account: Account) -> list[Claim]:
    """Ties what is blamed to the records that the other claims cite."""
    if account.subscriber is None or account.service is None:
        return []
    service = account.service.record
    text = f"The service of {account.label} is {service.status or 'listed'} in billing."
    claim = account.service.shows(text, "status", "suspended_since")
    claim.citations += account.subscriber.shows("", "id", "account").citations
    return [claim]


@check(
    "billing",
    needs=[SERVICES, ACCOUNTS],
    stage="subscriber",
    covers=["account"],
    topics=[IncidentClass.BILLING_DISCONNECT],
)
async def check_billing(case: Case) -> Survey | None:
    """`suspended-for-debt`, `paid-but-suspended`, `service-not-active`: invoices and payments against the
    suspension. `billing-radius-mismatch`: RADIUS's groups and the last login against billing.
    """
    account = case.account
    if account is None:
        return None
    if account.subscriber and (account.service is None or account.service.record.status is None):
        return unseen(f"any service of {account.label}")
    radius, login = await radius_account(case, account), await last_login(case, account)
    bar = next((seen for seen in items(radius) if _BARRED.search(seen.record.setting or "")), None)
    service = account.service.record if account.service else None
    suffers = case.ticket.complains and case.ticket.is_understood
    if service is None or service.status == "active":
        cause = _barred_by_radius(account, radius, bar, login)
    elif not (accepted := _accepted_since(service, login) if radius and not bar else None):
        cause = await _cut_off(case, account, service)
        is_online = account.session and account.session.record.state == "online"
        # The ticket may ask why it still has service. A wrong suspension is a fault either way.
        if not suffers and (is_online or not bar) and cause.kind != CauseKind.PAID_BUT_SUSPENDED:
            unsure = inferred("The suspension was not seen to be enforced.")
            cause = replace(cause, explanation=_NOT_SEEN_ENFORCED, basis=unsure)
    elif suffers:
        # A firewall, not RADIUS, may be what enforces it. Or nothing does, and the trouble is another.
        cause = await _cut_off(case, account, service)
        unsure = inferred("RADIUS has accepted the login since the suspension.")
        cause = replace(cause, claims=(*cause.claims, accepted), basis=unsure)
    else:
        cause = blame(CauseKind.BILLING_RADIUS_MISMATCH, [account.label]).because(
            f"{account.label} is suspended in billing, but RADIUS still lets it in.",
            [*who(account), accepted],
            f"Find out why the suspension never reached RADIUS, then bar {account.username} and end its session.",
            basis=corroborated_if(not case.ticket.complains, "The complaint may have another cause."),
        )
    return survey_of(cause, clear=who(account))


def _accepted_since(service: Service, login: Seen[AuthEvent] | None) -> Claim | None:
    """That RADIUS has let it in since it was suspended."""
    if not (login and login.record.result == "accept" and login.record.time and service.suspended_since):
        return None
    is_later = login.record.time > service.suspended_since
    return login.shows(f"RADIUS accepted it at {clock(login.record.time)}.", "time") if is_later else None


def _barred_by_radius(
    account: Account,
    radius: Answer[RadiusAttribute] | None,
    bar: Seen[RadiusAttribute] | None,
    login: Seen[AuthEvent] | None,
) -> Finding | None:
    reject = login if login and login.record.result == "reject" else None
    if bar:
        proof = bar.shows(f"RADIUS has {bar.record.attribute} set to {bar.record.setting} for it.", "setting")
        advice = f"Remove {bar.record.attribute} {bar.record.setting} from {bar.record.owner_id} in RADIUS."
    elif radius and reject and not radius.items:  # with no reject, this subscriber may not use RADIUS at all
        proof = radius.header.shows(f"RADIUS has no user {account.username}.")
        advice = f"Add {account.username} to RADIUS, with the plan's group."
    else:
        return None
    is_active = account.service is not None
    kind = CauseKind.BILLING_RADIUS_MISMATCH if is_active else CauseKind.SERVICE_NOT_ACTIVE
    return blame(kind, [account.label]).because(
        f"{account.label} is {'active in billing, but ' if is_active else ''}kept out by RADIUS.",
        [*who(account), proof, reject and reject.shows("Its last login was rejected.", "result", "reason")],
        advice if is_active else "See in billing why it is barred.",
        "Then have the subscriber reconnect, and find out why the two systems differ.",
        basis=corroborated_if(reject and is_active, "No rejected login of an active service confirms it."),
    )


async def _cut_off(case: Case, account: Account, service: Service) -> Finding:
    reason = service.suspension_reason
    is_about_money = _ABOUT_MONEY.search(reason or "pay")
    if account.service and service.status == "suspended" and is_about_money:
        invoices = await case.ask_about(account.service, INVOICES(subscriber=service.subscriber))
        payments = await case.ask_about(account.service, PAYMENTS(subscriber=service.subscriber))
        if invoices and (found := _paid(account, service, invoices, items(payments))):
            return found
        if overdue := _overdue(invoices):
            return _in_debt(account, overdue, saw_payments=payments is not None)
    headline = f"The service of {account.label} is {service.status or 'not active'} in billing"
    return blame(CauseKind.SERVICE_NOT_ACTIVE, [account.label]).because(
        f"{headline}: {reason}." if reason else f"{headline}.",
        who(account),
        f"Read the history of service {service.id} in billing before changing it.",
        basis=inferred("It is suspended over money, and no debt was seen.") if is_about_money else OBSERVED,
    )


def _overdue(invoices: Answer[Invoice] | None) -> list[Seen[Invoice]]:
    return [seen for seen in items(invoices) if seen.record.overdue]


def _debt(overdue: list[Seen[Invoice]]) -> float | None:
    """None if any amount is unknown."""
    amounts = [seen.record.unpaid for seen in overdue]
    return None if None in amounts else sum(filter(None, amounts))


def _paid(
    account: Account, service: Service, invoices: Answer[Invoice], payments: list[Seen[Payment]]
) -> Finding | None:
    overdue, since = _overdue(invoices), service.suspended_since
    later = [seen for seen in payments if since and seen.record.time and seen.record.time >= since]
    paid = next((seen for seen in payments if seen.record.unapplied or seen in later), None)
    is_covered = sum(seen.record.unapplied or 0 for seen in payments) >= (_debt(overdue) or 0) > 0
    # An invoice whose state is unknown is not a paid one, and billing's own flag counts too.
    is_flagged = account.subscriber and account.subscriber.record.overdue
    may_owe = is_flagged or any(seen.record.overdue is not False for seen in invoices.items)
    if not (is_covered or (not may_owe and (service.suspension_reason or paid))):
        return None
    clear = None if overdue else invoices.header.shows("No invoice is overdue.", "total", "counts")
    match = f"Match the payment to invoice {overdue[0].record.number}. " if overdue else ""
    return blame(CauseKind.PAID_BUT_SUSPENDED, [account.label]).because(
        f"{account.label} has paid, and is still suspended.",
        [*who(account), paid and paid.shows("A payment came in.", "amount", "unapplied"), clear],
        f"{match}Lift the suspension of service {service.id} in billing.",
        "Then check that RADIUS lets it in again.",
        basis=corroborated_if(paid, "No payment was seen."),
    )


def _in_debt(account: Account, overdue: list[Seen[Invoice]], *, saw_payments: bool) -> Finding:
    invoice, debt = overdue[0], _debt(overdue)
    owed = f"{debt:g} {invoice.record.currency or ''}" if debt else "a payment"
    return blame(CauseKind.SUSPENDED_FOR_DEBT, [account.label]).because(
        f"{account.label} is suspended for an unpaid invoice.",
        [*who(account), invoice.shows(f"Invoice {invoice.record.number} is overdue.", "unpaid", "overdue")],
        f"Tell the subscriber that {owed} is overdue.",
        "If they say that they have paid, ask for the receipt.",
        explanation="Nothing in the network needs fixing.",
        basis=corroborated_if(saw_payments and debt is not None, "The payments or the debt were not read."),
    )
