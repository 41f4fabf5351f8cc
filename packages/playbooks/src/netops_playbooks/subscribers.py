"""Following a subscriber: billing, RADIUS, the router, the MAC, the access point and its switch port."""

from datetime import timedelta

from netops_network.tables import Seen, items
from netops_playbooks.case import Account, Case, Router
from netops_playbooks.checks.history import around
from netops_playbooks.findings import age_order
from netops_playbooks.scope import Scope
from netops_text.names import find_addresses, is_mac, words
from netops_text.plain import some_of
from netops_types.capabilities import (
    ACCOUNTS,
    CLIENTS,
    DEVICE_SEARCH,
    DEVICES,
    NAS,
    SERVICES,
    SESSIONS,
    SUBSCRIBERS,
)
from netops_types.subscriber_facts import Service, Session, Subscriber
from netops_types.ticket import Ticket

_MAX_LOOKUPS = 2
# Someone who is cut off has no session now, and their last one says where they are.
_LAST_SEEN = timedelta(days=14)
_OVER = ("ended", "obsolete", "quoted")


async def find_account(case: Case) -> None:
    """From what the ticket gives as a subscriber's, a full name, or a MAC."""
    ticket = case.ticket
    given = ticket.subscribers[:_MAX_LOOKUPS]
    full_names = [name for name in _guesses(ticket) if " " in name][: _MAX_LOOKUPS + 1]
    await _follow(case, [*given, *full_names])
    mac = next(filter(is_mac, ticket.addresses), None)
    if mac and not case.account:
        await _follow_session(case, mac=mac)
    names_something = given or ticket.devices or ticket.addresses or ticket.is_about_many
    if not (case.account or case.questions or names_something):
        await _follow(case, list(ticket.authors[: _MAX_LOOKUPS + 1]))
        case.questions.clear()  # whoever shares the writer's name is not what the ticket asks about
    if not (case.account or case.questions or given):  # a bare word may be a username or an account number
        await _follow(case, [name for name in _single_words(ticket) if not name.isalpha()][:_MAX_LOOKUPS])
    if given and not case.account and not case.questions:
        asked = case.providers(SUBSCRIBERS) + case.providers(ACCOUNTS)
        silent = [system.server for system in asked if system.is_silent]
        if silent:
            case.questions.append(f"The subscriber could not be looked up, since {silent[0]} did not answer.")
        elif asked:
            case.questions.append(f"No subscriber '{given[0]}' was found.")


async def guess_account(case: Case) -> None:
    """From the ticket's only address, since two make a path; or else from a word that may be a surname."""
    addresses = case.ticket.addresses
    if len(addresses) == 1 and "." in addresses[0]:
        await _follow_session(case, ip=addresses[0])
    if case.account is None:
        await _follow(case, _single_words(case.ticket)[:_MAX_LOOKUPS])
    elif case.account.session and case.account.session.record.state != "online":
        case.doubts.append(f"{case.account.label} was the last to have {addresses[0]}, and is offline.")


async def account_by_id(case: Case, id: str) -> None:
    for seen in items(await case.ask(SUBSCRIBERS(subscriber=id)))[:1]:
        case.account = await _account(case, seen, id)


def _single_words(ticket: Ticket) -> list[str]:
    return [name for name in _guesses(ticket) if " " not in name]


async def _follow_session(case: Case, **who: str) -> None:
    if session := await _last_session(case, **who):
        login = session.record.username
        subscriber = await _in_billing(case, login) if len(login) > 1 else None
        case.account = await _account(case, subscriber, login, session)


def _guesses(ticket: Ticket) -> list[str]:
    return [name for name in ticket.names if name not in ticket.subscribers and name != ticket.site]


async def _follow(case: Case, texts: list[str]) -> None:
    for text in texts:
        if subscriber := await _in_billing(case, text):
            case.questions.clear()
            case.account = await _account(case, subscriber, text)
            return
    for text in texts if not case.questions else ():
        is_a_name = " " in text or text.startswith("[person-")  # as a captured case has it
        may_be_a_login = not is_a_name and (text in case.ticket.subscribers or not text.isalpha())
        if may_be_a_login and items(await case.ask(ACCOUNTS(username=text))):
            case.account = await _account(case, None, text)
            return


async def _in_billing(case: Case, text: str) -> Seen[Subscriber] | None:
    matches = items(await case.ask(SUBSCRIBERS(text=text)))
    found = [seen for seen in matches if seen.record.match == "exact"]
    is_given = text in case.ticket.subscribers
    if not found and text.isdigit():  # people leave out the letters that every account has
        found = [seen for seen in matches if _digits(seen.record.account) == _digits(text)]
    if not found and is_given and text.isdigit() and len(text) < 10:
        found = items(await case.ask(SUBSCRIBERS(subscriber=text)))
    elif not found and (text.isalpha() or (is_given and not any(map(str.isdigit, text)))):
        found = [seen for seen in matches if seen.record.match] or (matches if is_given else [])
        case.doubts += [f"'{text}' is only part of the subscriber's name."] if len(found) == 1 else []
    if len(found) > 1:
        labels = (f"{s.record.account or s.record.id} ({s.record.subscriber_name})" for s in found)
        case.questions[:] = [f"'{text}' could be any of these accounts: {some_of(labels, 8)}."]
    return found[0] if len(found) == 1 else None


def _digits(account: str | None) -> list[str]:
    return [word for word in words(account or "") if word.isdigit()]


async def _account(
    case: Case, subscriber: Seen[Subscriber] | None, found_by: str, session: Seen[Session] | None = None
) -> Account:
    account = Account(subscriber, username=found_by)
    if subscriber:
        account.service = await _service(case, account, subscriber, found_by)
        service = account.service.record if account.service else Service(id="")
        logins = service.usernames or subscriber.record.usernames or service.macs or []
        meant = [login for login in logins if login.casefold() in _spellings(case, found_by)]
        account.username = next(iter(meant or logins), None)
    if account.username:
        account.session = session or await _last_session(case, username=account.username)
    if account.session:  # RADIUS's own spelling
        account.username = account.session.record.username
    return account


def _spellings(case: Case, *said: str) -> set[str]:
    return {each.casefold() for word in said for each in (word, case.ticket.aliases.get(word, word))}


async def _service(
    case: Case, account: Account, owner: Seen[Subscriber], found_by: str
) -> Seen[Service] | None:
    every = items(await case.ask_about(owner, SERVICES(subscriber=owner.record.id)))
    current = [seen for seen in every if seen.record.status not in _OVER] or every
    said = _spellings(case, found_by, *case.ticket.addresses, *case.ticket.names)
    ids = [{id.casefold() for id in (*(s.record.usernames or ()), *(s.record.macs or ()))} for s in current]
    meant = [seen for seen, its in zip(current, ids, strict=True) if said & its] or current
    if len(meant) > 1:
        case.doubts.append(f"{account.label} has several services; {meant[0].record.id} was examined.")
    return next(iter(meant), None)


async def _last_session(case: Case, **who: str) -> Seen[Session] | None:
    window = around(case.ticket.window, _LAST_SEEN)
    found = items(await case.ask(SESSIONS(limit=3, **who, **window)))
    first_of_each = {seen.server: seen for seen in reversed(found)}.values()
    return max(first_of_each, key=lambda seen: age_order(seen.record.started), default=None)


async def routers_of_account(case: Case) -> list[Router]:
    session = case.account and case.account.session
    if not session or not session.record.nas:
        return []
    known = items(await case.ask(NAS(addresses=[session.record.nas])))
    return await case.routers_named(known[0].record.name) if known else []


async def find_access_point(account: Account, scope: Scope) -> None:
    """Make it the ticket's subject: where the subscriber's client is now, or else where it last was."""
    system, site = scope.system, scope.site.id
    question = CLIENTS(site=site, text=" ".join(sorted(account.macs)), limit=3)
    clients = await system.ask(question) if account.macs else None
    scope.clients = items(clients)
    if hosts := [seen.record.device for seen in scope.clients if seen.record.device]:
        scope.named = [seen.record for seen in items(await system.ask(DEVICES(site=site, devices=hosts)))]
    elif station := find_addresses((account.session and account.session.record.called_station) or ""):
        found = await system.ask(DEVICE_SEARCH(site=site, text=station[0][1]))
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
