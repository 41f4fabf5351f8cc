"""Following a subscriber: billing, RADIUS, the router, the MAC, the access point and its switch port."""

from datetime import timedelta

from netops_playbooks.case import Account, Case, Router
from netops_playbooks.checks.history import around
from netops_playbooks.records import Seen, items
from netops_playbooks.scope import Scope
from netops_types.facts import Client, Device
from netops_types.names import find_addresses
from netops_types.subscriber_facts import Nas, RadiusAttribute, Service, Session, Subscriber
from netops_types.text import some_of

_MAX_LOOKUPS = 2
# Someone who is cut off has no session now, and their last one says where they are.
_LAST_SEEN = timedelta(days=14)
_OVER = ("ended", "obsolete", "quoted")


async def find_account(case: Case) -> None:
    subscriber = await _in_billing(case)
    account = Account(subscriber)
    if subscriber:
        answer = await case.ask("services", Service, subscriber=subscriber.record.id)
        services = [seen for seen in items(answer) if seen.record.status not in _OVER] or items(answer)
        account.service = next(iter(services), None)
        if len({seen.record.status for seen in services}) > 1:
            case.doubts.append(
                f"{account.label} has several services; service {services[0].record.id} was examined."
            )
        service = account.service.record if account.service else Service(id="")
        account.username = next(
            iter(service.usernames or subscriber.record.usernames or service.macs or ()), None
        )
    elif not case.questions:
        account.username = await _in_radius(case)

    window = around(case.ticket.window, _LAST_SEEN)
    mac = next((address for address in case.ticket.addresses if address.count(":") == 5), None)
    if account.username or (mac and not subscriber):
        who = {"username": account.username} if account.username else {"mac": mac}
        account.session = next(
            iter(items(await case.ask("sessions", Session, limit=3, **who, **window))), None
        )
        account.username = account.session.record.username if account.session else account.username
    if subscriber or account.username:
        case.account = account
    elif case.ticket.subscribers and not case.questions:
        asked = case.providers("subscribers") + case.providers("accounts")
        silent = [system.server for system in asked if system.is_silent]
        if silent:
            case.questions.append(f"The subscriber could not be looked up, since {silent[0]} did not answer.")
        elif asked:
            case.questions.append(f"No subscriber '{case.ticket.subscribers[0]}' was found.")


async def _in_billing(case: Case) -> Seen[Subscriber] | None:
    ticket = case.ticket
    guesses = [name for name in ticket.names if name not in ticket.subscribers and name != ticket.site]
    for text in [*ticket.subscribers[:_MAX_LOOKUPS], *guesses[: _MAX_LOOKUPS + 1]]:
        answer = await case.ask("subscribers", Subscriber, text=text)
        if answer is None:
            return None
        found = [seen for seen in answer.items if seen.record.match == "exact"]
        if not found and text.isdigit() and len(text) < 10:
            found = items(await case.ask("subscribers", Subscriber, subscriber=text))
        elif not found and text not in guesses and not any(map(str.isdigit, text)):
            found = answer.items
            case.doubts += [f"'{text}' is only part of the subscriber's name."] * (len(found) == 1)
        if len(found) > 1:
            labels = (
                f"{seen.record.account or seen.record.id} ({seen.record.subscriber_name})" for seen in found
            )
            case.questions[:] = [f"'{text}' could be any of these accounts: {some_of(labels, 8)}."]
        elif found:
            case.questions.clear()
            return found[0]
    return None


async def _in_radius(case: Case) -> str | None:
    for text in case.ticket.subscribers[:_MAX_LOOKUPS]:
        if " " not in text and items(await case.ask("accounts", RadiusAttribute, username=text)):
            return text
    return None


async def routers_of_account(case: Case) -> list[Router]:
    session = case.account and case.account.session
    if not session or not session.record.nas:
        return []
    known = items(await case.ask("nas", Nas, addresses=[session.record.nas]))
    found = await case.find_routers(known[0].record.name) if known else []
    return [router for router in found if router.device.match == "exact"]


async def find_access_point(account: Account, scope: Scope) -> None:
    """Make it the ticket's subject: where the subscriber's client is now, or else where it last was."""
    system, site = scope.system, scope.site.id
    clients = (
        await system.ask("clients", Client, site=site, text=" ".join(sorted(account.macs)), limit=3)
        if account.macs
        else None
    )
    scope.clients = items(clients)
    if hosts := [seen.record.device for seen in scope.clients if seen.record.device]:
        scope.named = [
            seen.record for seen in items(await system.ask("devices", Device, site=site, devices=hosts))
        ]
    elif station := find_addresses((account.session and account.session.record.called_station) or ""):
        found = await system.ask("device_search", Device, site=site, text=station[0][1])
        scope.named = [seen.record for seen in items(found) if seen.record.mac == station[0][1]]


def trail(case: Case) -> str | None:
    account = case.account
    if account is None:
        return None
    device = next((device for scope in case.scopes for device in scope.named), None)
    steps = [
        account.subscriber and f"account {account.label}",
        account.username and f"login {account.username}",
        account.session and account.session.record.mac,
        device.name if device else None,
        f"port {device.upstream_port} of {device.upstream[0]}"
        if device and device.upstream and device.upstream_port
        else None,
        case.routers[0].name if case.routers else None,
    ]
    return f"The subscriber's path: {' > '.join(filter(None, steps))}."
