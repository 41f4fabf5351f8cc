"""The tools. None writes, and the database counts and filters for them."""

import asyncio
import hmac
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import String, TableClause, case, cast, func, select

from netops_fleet.aaa import database as db
from netops_fleet.aaa.database import SELECT, Radius
from netops_fleet.aaa.log import LoginLog, read_log
from netops_fleet.aaa.spelling import as_typed, is_mac, is_user
from netops_fleet.kit import Arguments, FleetError, listing, tool
from netops_fleet.kit.logs import chosen_events, unread_part, varied_first
from netops_fleet.kit.queries import Few, Ip, Mac, Windowed
from netops_fleet.kit.rows import Row, mac, text, whole
from netops_text.names import name_key
from netops_types.facts import Event, Listing
from netops_types.subscriber_facts import AuthEvent, Disconnects, Nas, RadiusAttribute, Session

Network = IPv4Network | IPv6Network
_STALE_AFTER = timedelta(hours=2)
_BURST_GAP = timedelta(minutes=2)
_MAX_ENDED = 100_000
_SECRET = re.compile(r"(?:pass|psk|secret|key|hash)(?![\w-]*mode)", re.IGNORECASE)


class AuthQuery(Windowed):
    username: str | None = None
    mac: Mac | None = None
    result: Literal["accept", "reject"] | None = None


class SessionQuery(Windowed):
    username: str | None = None
    mac: Mac | None = None
    ip: Ip | None = None
    nas: Ip | None = None


class BurstQuery(Windowed):
    at_least: int = Field(default=5, ge=2)


class OfAccount(Arguments):
    username: str


class GroupQuery(Few):
    group: str | None = None


class NasQuery(Few):
    addresses: list[Ip] | None = None
    """Only those that have one of these addresses, or a network that holds one."""
    names: list[str] | None = None
    """Only those of these short names, however they are spelt."""


class Key(Arguments):
    of: Literal["user", "group", "nas"]
    name: str
    attribute: str | None = None
    """Needed only if it has several secrets."""


class KeyPair(Arguments):
    first: Key
    second: Key


class SecretComparison(BaseModel):
    first: str
    second: str
    equal: bool


def _host(value: object) -> str | None:
    return str(value).removesuffix("/32") if value else None


@tool(SELECT)
async def list_logins(radius: Radius, query: AuthQuery) -> Listing[AuthEvent]:
    """Accepts and rejects, one line for each user and result, with the reason for a reject. Rejects come first."""
    auth, window, has_macs = db.AUTH.c, query.window(), await radius.records_macs()
    log, gaps = LoginLog([], []), None
    try:
        log = await read_log(radius.environment, radius.zone)
    except FleetError as error:
        gaps = [f"The reasons for rejects are unknown. {error}"]
    logged = {
        (event.username, event.result): event
        for event in log.logins
        if event.time and window[0] - timedelta(seconds=1) <= event.time <= window[1]
    }

    where = [radius.between(auth.authdate, window)]
    where += [is_user(auth.username, query.username)] if query.username else []
    where += (
        [auth.reply == f"Access-{query.result.title()}"]
        if query.result
        else [auth.reply != "Access-Challenge"]
    )
    if query.mac:  # with MAC authentication, it is also the username
        users = is_user(
            auth.username, *{event.username for event in logged.values() if event.mac == query.mac}
        )
        # Some stock queries leave the column empty, so the log is asked too.
        callers = is_mac(auth.callingstationid, query.mac) | users if has_macs else users
        where.append(is_mac(auth.username, query.mac) | callers)
    latest = func.max(auth.authdate).label("latest")
    caller = [func.max(auth.callingstationid).label("caller")] if has_macs else []
    grouped = (
        select(auth.username, auth.reply, func.count().label("tries"), latest, *caller)
        .where(*where)
        .group_by(auth.username, auth.reply)
    )
    totals = (
        select(auth.reply, func.count().label("tries"), func.count(auth.username.distinct()).label("users"))
        .where(*where)
        .group_by(auth.reply)
    )
    found, sums = await asyncio.gather(
        radius.rows(grouped.order_by(auth.reply.desc(), latest.desc()).limit(query.limit)),
        radius.rows(totals),
    )

    def result(row: Row) -> Literal["accept", "reject"]:
        return "accept" if row["reply"] == "Access-Accept" else "reject"

    events = []
    for row in found:
        username = as_typed(row["username"])
        line = logged.get((username, result(row)))
        events.append(
            AuthEvent(
                username=username,
                result=result(row),
                reason=line and line.reason,
                repeats=row["tries"] if row["tries"] > 1 else None,
                time=radius.time(row["latest"]),
                mac=mac(row.get("caller")) or (line and line.mac),
                nas=line and line.nas,
            )
        )
    counts = {
        f"{result(row)}{what}": row[key]
        for row in sums
        for what, key in (("s", "tries"), ("ed_users", "users"))
    }
    if not counts and not query.mac:
        unrecorded = [
            e
            for e in logged.values()
            if query.username in (None, e.username) and query.result in (None, e.result)
        ]
        if unrecorded:
            unrecorded.sort(key=lambda event: event.result == "accept")
            gap = "The database has none of these logins, so they are from the log. Is post-auth SQL failing?"
            return listing(
                unrecorded, query.limit, counts=Counter(f"{e.result}ed_users" for e in unrecorded), gaps=[gap]
            )
    return listing(
        events,
        query.limit,
        sum(row["users"] for row in sums),
        counts=counts,
        gaps=gaps if "rejects" in counts else None,
    )


@tool(SELECT)
async def list_sessions(radius: Radius, query: SessionQuery) -> Listing[Session]:
    """Accounting: who is online, and sessions that ended in the window, with the cause."""
    acct, window = db.ACCOUNTING.c, query.window()
    where = [
        acct.acctstoptime.is_(None) | radius.at_least(acct.acctstoptime, window[0]),
        ~radius.at_least(acct.acctstarttime, window[1]),
    ]
    where += [is_user(acct.username, query.username)] if query.username else []
    where += [is_mac(acct.callingstationid, query.mac)] if query.mac else []
    for field, address in ((acct.framedipaddress, query.ip), (acct.nasipaddress, query.nas)):
        where += [cast(field, String).in_([address, f"{address}/32"])] if address else []
    is_recent = radius.at_least(
        func.coalesce(acct.acctupdatetime, acct.acctstarttime), datetime.now(UTC) - _STALE_AFTER
    )
    state = case((acct.acctstoptime.is_not(None), "ended"), (is_recent, "online"), else_="stale").label(
        "state"
    )
    matching = select(db.ACCOUNTING, state).where(*where)
    states = matching.subquery()
    found, counts = await asyncio.gather(
        radius.rows(matching.order_by(acct.acctstarttime.desc()).limit(query.limit)),
        radius.rows(select(states.c.state, func.count().label("sessions")).group_by(states.c.state)),
    )
    sessions = [
        Session(
            username=as_typed(row["username"] or ""),
            state=row["state"],
            end_cause=text(row["acctterminatecause"]),
            ended=radius.time(row["acctstoptime"]),
            started=radius.time(row["acctstarttime"]),
            nas=_host(row["nasipaddress"]),
            ip=_host(row["framedipaddress"]),
            mac=mac(row["callingstationid"]),
            called_station=text(row["calledstationid"]),
            up_bytes=whole(row["acctinputoctets"]),
            down_bytes=whole(row["acctoutputoctets"]),
        )
        for row in found
    ]
    by_state = {row["state"]: row["sessions"] for row in counts}
    return listing(sessions, query.limit, sum(by_state.values()), counts=by_state)


@tool(SELECT)
async def find_mass_disconnects(radius: Radius, query: BurstQuery) -> Listing[Disconnects]:
    """Moments when many sessions of one NAS ended together, largest first."""
    acct = db.ACCOUNTING.c
    ended = select(acct.nasipaddress, acct.acctterminatecause, acct.acctstoptime).where(
        radius.between(acct.acctstoptime, query.window())
    )
    found = await radius.rows(ended.order_by(acct.acctstoptime).limit(_MAX_ENDED))
    bursts: list[Disconnects] = []
    current: dict[tuple[str, str | None], Disconnects] = {}
    for row in found:
        nas, cause, time = (
            _host(row["nasipaddress"]) or "unknown",
            text(row["acctterminatecause"]),
            radius.time(row["acctstoptime"]),
        )
        burst = current.get((nas, cause))
        if not (burst and burst.last and time and time - burst.last <= _BURST_GAP):
            burst = current[nas, cause] = Disconnects(nas=nas, sessions=0, end_cause=cause, first=time)
            bursts.append(burst)
        burst.sessions, burst.last = burst.sessions + 1, time
    large = sorted(
        (burst for burst in bursts if burst.sessions >= query.at_least), key=lambda burst: -burst.sessions
    )
    gaps = [f"Only the first {_MAX_ENDED} ended sessions were read."] if len(found) == _MAX_ENDED else None
    return listing(large, query.limit, counts={"ended": len(found)}, gaps=gaps)


async def _attributes(
    radius: Radius, tables: tuple[TableClause, TableClause], owners: list[str] | None
) -> list[RadiusAttribute]:
    found = []
    for source, role in zip(tables, ("check", "reply"), strict=True):
        owner = source.c[0]
        for row in await radius.rows(
            select(source).where(*([] if owners is None else [is_user(owner, *owners)])).order_by(owner)
        ):
            value = str(row["value"])
            # Cisco-AVPair and its kin name the real attribute inside the value.
            is_secret = _SECRET.search(row["attribute"]) or ("=" in value and _SECRET.search(value))
            fields = {
                "owner_id": row[owner.name],
                "attribute": row["attribute"],
                "op": text(row["op"]),
                "role": role,
            }
            found.append(
                RadiusAttribute.model_validate(fields | {"secret" if is_secret else "setting": value})
            )
    return found


@tool(SELECT)
async def get_account(radius: Radius, account: OfAccount) -> Listing[RadiusAttribute]:
    """What RADIUS knows of a user: its checks, replies and groups, and theirs. With none, the user does not exist."""
    members = db.MEMBERS.c
    joined = await radius.rows(
        select(members.groupname)
        .where(is_user(members.username, account.username))
        .order_by(members.priority)
    )
    groups = [row["groupname"] for row in joined]
    found = await _attributes(radius, (db.CHECKS, db.REPLIES), [account.username])
    found += [
        RadiusAttribute(owner_id=account.username, attribute="SQL-Group", setting=group, role="group")
        for group in groups
    ]
    found += await _attributes(radius, (db.GROUP_CHECKS, db.GROUP_REPLIES), groups)
    return listing(
        found, 100, note=None if found else f"RADIUS's SQL tables have no user {account.username}."
    )


@tool(SELECT)
async def list_groups(radius: Radius, query: GroupQuery) -> Listing[RadiusAttribute]:
    """Groups' attributes, such as rate limits. `counts` gives the members of the largest groups."""
    name, size = db.MEMBERS.c.groupname, func.count().label("members")
    sizes = (
        select(name, size)
        .where(*([name == query.group] if query.group else []))
        .group_by(name)
        .order_by(size.desc())
        .limit(20)
    )
    found = await _attributes(
        radius, (db.GROUP_CHECKS, db.GROUP_REPLIES), [query.group] if query.group else None
    )
    return listing(
        found, query.limit, counts={row["groupname"]: row["members"] for row in await radius.rows(sizes)}
    )


@tool(SELECT)
async def list_nas(radius: Radius, query: NasQuery) -> Listing[Nas]:
    """The NASes that RADIUS knows, quietest first: open sessions, last accounting, and the mask of each secret."""
    acct = db.ACCOUNTING.c
    heard = func.max(func.coalesce(acct.acctupdatetime, acct.acctstarttime)).label("heard")
    activity = (
        select(acct.nasipaddress, func.count().label("sessions"), heard)
        .where(acct.acctstoptime.is_(None))
        .group_by(acct.nasipaddress)
    )
    active = {_network(_host(row["nasipaddress"])): row for row in await radius.rows(activity)}
    wanted = list(map(ip_address, query.addresses or ()))

    def activity_in(network: Network) -> list[Row]:
        if network.num_addresses == 1:
            return [active[network]] if network in active else []
        return [row for host, row in active.items() if host and host.network_address in network]

    found = []
    for row in await radius.rows(select(db.NAS)):
        network = _network(row["nasname"])
        if query.addresses is None or (network and any(address in network for address in wanted)):
            own = activity_in(network) if network else []
            found.append(
                Nas(
                    name=text(row["shortname"]) or row["nasname"],
                    address=row["nasname"],
                    online_sessions=sum(each["sessions"] for each in own) if network else None,
                    last_accounting=max(
                        filter(None, (radius.time(each["heard"]) for each in own)), default=None
                    ),
                    secret=text(row["secret"]),
                )
            )
    found.sort(key=lambda nas: (nas.online_sessions is None, nas.online_sessions))
    names = set(map(name_key, query.names or ()))
    return listing([nas for nas in found if not names or name_key(nas.name) in names], query.limit)


@cache
def _network(nasname: str | None) -> Network | None:
    """A NAS can be an address, a network, or a host name, by which accounting does not know it."""
    try:
        return ip_network(nasname or "", strict=False)
    except ValueError:
        return None


async def _secret(radius: Radius, key: Key) -> str:
    if key.of == "nas":
        found = await radius.rows(
            select(db.NAS.c.secret).where((db.NAS.c.nasname == key.name) | (db.NAS.c.shortname == key.name))
        )
        values = {str(row["secret"]) for row in found}
    else:
        tables = (db.CHECKS, db.REPLIES) if key.of == "user" else (db.GROUP_CHECKS, db.GROUP_REPLIES)
        held = await _attributes(radius, tables, [key.name])
        values = {each.secret for each in held if each.secret and key.attribute in (None, each.attribute)}
    if len(values) != 1:
        raise FleetError(
            f"The {key.of} {key.name} has {len(values)} such secrets, and exactly one is needed."
        )
    return values.pop()


@tool(SELECT)
async def compare_keys(radius: Radius, keys: KeyPair) -> SecretComparison:
    """Whether two stored secrets are equal. Neither is shown, and no guess can be tested."""
    first, second = await _secret(radius, keys.first), await _secret(radius, keys.second)
    return SecretComparison(
        first=keys.first.name,
        second=keys.second.name,
        equal=hmac.compare_digest(first.encode(), second.encode()),
    )


class ServerLogQuery(Windowed):
    containing: str | None = None


@tool()
async def read_server_log(radius: Radius, query: ServerLogQuery) -> Listing[Event]:
    """The server's own messages, newest first: unknown clients, wrong shared secrets, database errors, restarts."""
    log = await read_log(radius.environment, radius.zone)
    events = chosen_events(reversed(log.others), query, query.containing)  # many lines share a second
    times = [*log.others, *(Event(time=login.time) for login in log.logins[:1])]
    gaps = unread_part("FreeRADIUS", times, query, is_cut=log.is_cut) or None
    counts = Counter(event.code for event in events)
    return listing(varied_first(events, query.limit), query.limit, counts=counts, gaps=gaps)


READ_TOOLS = (
    list_logins,
    list_sessions,
    find_mass_disconnects,
    get_account,
    list_groups,
    list_nas,
    compare_keys,
    read_server_log,
)
