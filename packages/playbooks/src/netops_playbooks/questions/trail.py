"""Following a MAC, an address or an account across the systems, to its subscriber, access point and port."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import Any

from netops_network.tables import Seen, items
from netops_playbooks.case import Case
from netops_playbooks.findings import FIX_THE_GAPS, clock
from netops_playbooks.impact import station_of
from netops_playbooks.questions import joins
from netops_playbooks.questions.people import add_account
from netops_playbooks.questions.reading import Reading
from netops_playbooks.questions.reply import AnswerDraft, CannotAnswerError, NotEnabledError
from netops_playbooks.questions.rows import Row, all_told, cell, row_of, table_of
from netops_playbooks.questions.subjects import Subjects
from netops_text.names import is_mac, name_key
from netops_text.plain import some_of
from netops_types import capabilities as can
from netops_types.diagnosis import Table
from netops_types.facts import Device
from netops_types.queries import MAX_ROWS

_LAST_SEEN, _JUST_NOW = timedelta(days=14), timedelta(minutes=2)
_OF_BILLING = {"plan", "status", "owes", "phone", "email", "street_address"}
_OF_A_PLACE = {"device", "upstream", "site", "signal_dbm", "vlan", "router"}
_FACTS = re.findall(
    r"\w+",
    """name kind state account subscriber_name status suspension_reason suspended_since plan down_mbps
    owes currency overdue phone email street_address down_bytes up_bytes
    login session started ended ip mac client device signal_dbm ssid vlan upstream upstream_port site router router_port
    radius_limit limit_down_mbps limit_up_mbps lease on_record prefix model firmware serial""",
)
# Facts that a trail need not have or tell, as people call them.
_ASKED = {"plan": "plan", "owes": "balance", "vlan": "VLAN", "router": "router", "signal_dbm": "signal"}
_ASKED |= {"phone": "phone number", "email": "email address", "street_address": "street address"}
_ASKED |= {
    "down_bytes": "usage",
    "up_bytes": "upload",
    "serial": "serial",
    "model": "model",
    "firmware": "firmware",
}
_PROVED = ["username", "state", "ip", "mac", "device", "upstream_port", "account", "status", "plan", "port"]
_LIMITS = ("radius_limit", "limit_down_mbps", "limit_up_mbps")
_MAX_HOLDERS = 4


async def follow(reading: Reading, *, is_yes_or_no: bool) -> AnswerDraft:
    """Raises CannotAnswerError."""
    query, subjects = reading.query, reading.subjects
    wanted = set(query.columns) - {"account"}
    is_of_billing = wanted & _OF_BILLING and (query.since or wanted <= _OF_BILLING)
    if is_of_billing and not reading.case.providers(can.SUBSCRIBERS):
        raise NotEnabledError("billing records", sorted(reading.case.presets.get(can.SUBSCRIBERS.name, ())))
    if query.since and (query.since < reading.case.ticket.received_at - _JUST_NOW or query.until):
        return await _held_then(reading)
    if subjects.account:
        trails = [(subjects.account, await _of_an_account(reading))]
    else:
        trails = [
            (address, await _of_an_address(reading, address)) for address in subjects.addresses[:_MAX_HOLDERS]
        ]
    if "upstream" in query.columns:
        await joins.add_cables(reading.case, [row for _, row in trails], "device")
    is_asked_if_up = is_yes_or_no and reading.query.columns[:1] == ["session"]
    facts = [
        [subject, name, cell(row[name])]
        for subject, row in trails
        for name in _FACTS
        if row[name] is not None
    ]
    sources = table_of("", [row for _, row in trails], []).evidence
    silent = [system.server for system in reading.case.systems if system.answers and not all(system.answers)]
    if not facts:
        asked = some_of((system.server for system in reading.case.systems if any(system.answers)), 8)
        summary = f"{trails[0][0]} was not found in {asked or 'any enabled system'}."
        raise CannotAnswerError(
            summary, FIX_THE_GAPS if silent else "If it is offline, ask who had it at a given time."
        )
    lacking = [
        name for name in query.columns if name in _ASKED and all(row[name] is None for _, row in trails)
    ]
    unanswered = (
        f"No enabled system gives its {some_of((_ASKED[name] for name in lacking), 3)}." if lacking else ""
    )
    told = " ".join(_told(subject, row, is_asked_if_up=is_asked_if_up) for subject, row in trails)
    others = [name for name in query.columns if name in _ASKED and str(cell(trails[0][1][name])) not in told]
    first = all_told(trails[0][1], others)
    return AnswerDraft(
        summary=" ".join(filter(None, [unanswered, told, first and f"It has {first}."])),
        doubts=[unanswered] * bool(unanswered),
        reading=f"where and whose {some_of((subject for subject, _ in trails), 4)} is, now",
        tables=[
            Table(
                title="What the systems know",
                columns=["subject", "fact", "value"],
                rows=facts,
                evidence=sources,
            )
        ],
        claims=[claim for _, row in trails for claim in row.claims(_PROVED)],
        unwell=[
            row["account"] or row["login"]
            for _, row in trails
            if row["cut_off_by"]
            or (row["account"] and row["status"] == "suspended" and row["overdue"] is False)
        ],
    )


async def _of_an_account(reading: Reading) -> Row:
    case, subjects, row = reading.case, reading.subjects, Row({}, [])
    wanted = set(reading.query.columns) - {"account"}
    if owner := subjects.subscriber:
        row.join(owner, **row_of(owner).values)
        if not subjects.login or not wanted or wanted & _OF_BILLING:
            services = items(
                await case.ask_about(owner, can.SERVICES(subscriber=owner.record.id, limit=MAX_ROWS))
            )
            for seen in services[:1]:
                row.join(seen, **row_of(seen).values)
    if wanted and wanted <= _OF_BILLING:
        return row
    for login in (await joins.logins_of(reading))[:1]:
        row.values["login"] = login
        await _add_session(reading, row, username=login)
    if row["session"] == "online" and (lost := await _lost_under(case, row)):
        row.join(lost[1], cut_off_by=lost[0], session="cut off")
    if "router" in wanted and row["nas"]:
        for nas in items(await case.ask(can.NAS(addresses=[row["nas"]])))[:1]:
            row.join(nas, router=nas.record.name)
    if "limit" in wanted and row["login"]:
        await _add_limits(case, row)
    if row["session"] and (not wanted or wanted & _OF_A_PLACE):
        station = station_of(row["called_station"])
        if wanted & {"signal_dbm", "vlan"} or not (station and await _add_device(case, row, station)):
            await _add_client(case, row, row["mac"])
    return row


async def _lost_under(case: Case, session: Row) -> tuple[str, Seen[Any]] | None:
    """The access point or router of an open session, if it is down. A dead NAS closes no session."""
    if (station := station_of(session["called_station"])) and (device := await _device_with(case, station)):
        return (device.record.name, device) if device.record.state == "disconnected" else None
    known = items(await case.ask(can.NAS(addresses=[session["nas"]]))) if session["nas"] else []
    for router in await case.routers_named(known[0].record.name) if known and known[0].record.name else ():
        if not items(await router.system.aside().ask(can.ROUTERS(devices=[router.name]))):
            return router.name, known[0]
    return None


async def _add_limits(case: Case, row: Row) -> None:
    """What RADIUS hands out and what the router applies, which need not be the plan."""
    attributes = items(await case.ask(can.ACCOUNTS(username=row["login"])))
    for seen in [each for each in attributes if "rate-limit" in each.record.attribute.lower()][:1]:
        row.join(seen, radius_limit=seen.record.setting)
    for queue in items(await case.ask(can.QUEUES(limit=MAX_ROWS))):
        if row["ip"] and str(queue.record.target).partition("/")[0] == row["ip"]:
            row.join(
                queue, limit_down_mbps=queue.record.limit_down_mbps, limit_up_mbps=queue.record.limit_up_mbps
            )


async def _of_an_address(reading: Reading, address: str) -> Row:
    case, row = reading.case, Row({}, [])
    key = "mac" if is_mac(address) else "ip"
    await _add_session(reading, row, **{key: address})
    if row["session"] != "online":  # whoever had it once need not have it now
        earlier, row = row, Row({}, [])
    else:
        earlier = row
    if not await _add_client(case, row, row["mac"] or address) and not row["login"]:
        if device := await _device_with(case, address):
            row.join(device, **row_of(device).values)
        else:
            await _add_routers_view(case, row, key, address)
            # A controller may know a device of its own only by its MAC.
            if key == "ip" and row["mac"] and (device := await _device_with(case, row["mac"])):
                row.join(device, **row_of(device).values | {"device": None, "port": None})
    row = row if row.seen else earlier
    if row["login"]:
        await add_account(case, row)
    return row


async def _add_session(reading: Reading, row: Row, **who: str) -> None:
    found = items(await reading.case.ask(can.SESSIONS(limit=3, **who, **reading.period(_LAST_SEEN))))
    if not found and "username" in who and not reading.case.providers(can.SESSIONS):
        found = items(await reading.case.ask(can.ROUTER_SESSIONS(username=who["username"])))
    for seen in sorted(found, key=lambda each: each.record.state != "online")[:1]:
        row.join(
            seen, **seen.fields | {"state": None, "login": seen.record.username, "session": seen.record.state}
        )
    if not found and "username" in who and any(any(s.answers) for s in reading.case.providers(can.SESSIONS)):
        row.values["session"] = "none"


async def _add_client(case: Case, row: Row, address: str | None) -> bool:
    for system in case.providers(can.CLIENTS) if address else ():
        answer = await system.ask(can.CLIENTS(text=address))
        for seen in items(answer)[:1]:
            client = row_of(seen, answer and answer.listing.site)
            row.join(
                seen,
                **client.values | {"client": client["name"], "name": None, "upstream_port": client["port"]},
            )
            if client["device"] and not client["wired"]:
                for above in items(
                    await system.ask(can.DEVICES(site=client["site"], devices=[client["device"]]))
                )[:1]:
                    row.join(
                        above, upstream=row_of(above)["upstream"], upstream_port=above.record.upstream_port
                    )
            return True
    return False


async def _device_with(case: Case, address: str) -> Seen[Device] | None:
    for system in case.providers(can.DEVICE_SEARCH):
        found = items(await system.ask(can.DEVICE_SEARCH(text=address), has_fallback=True))
        if seen := next((each for each in found if address in (each.record.mac, each.record.ip)), None):
            return seen
    return None


async def _add_device(case: Case, row: Row, mac: str) -> bool:
    if seen := await _device_with(case, mac):
        own = row_of(seen)
        row.join(
            seen, device=own["name"], **{name: own[name] for name in ("upstream", "upstream_port", "site")}
        )
    return seen is not None


async def _add_routers_view(case: Case, row: Row, key: str, address: str) -> None:
    """Its own port, a lease, ARP and the bridges' tables; and last the source of truth."""
    ports = items(await case.ask(can.ROUTER_PORTS(limit=MAX_ROWS)))
    for seen in ports:
        if address in (seen.record.mac, *(each.partition("/")[0] for each in seen.record.addresses or ())):
            row.join(
                seen,
                name=seen.record.device,
                router_port=seen.record.port,
                ip=cell(seen.record.addresses),
                mac=seen.record.mac,
            )
            break
    which: dict[str, Any] = {"ip": address} if key == "ip" else {"mac": address}
    for lease in [] if row.seen else items(await case.ask(can.LEASES(**which)))[:1]:
        row.join(
            lease,
            ip=lease.record.ip,
            mac=lease.record.mac,
            client=lease.record.hostname,
            lease=lease.record.status,
            router=lease.record.device,
        )
    mac = row["mac"] if row["name"] else None
    hosts = (
        items(await case.ask(can.HOSTS(mac=mac) if mac else can.HOSTS(**which)))
        if mac or not row["name"]
        else []
    )
    for arp in [
        each for each in hosts if each.record.source == "arp" and each.record.mac and not row["name"]
    ][:1]:
        row.join(
            arp, ip=arp.record.ip, mac=arp.record.mac, router=arp.record.device, router_port=arp.record.port
        )
    if learnt := [each for each in hosts if each.record.source == "bridge"]:
        # Every bridge on the way has learnt it. It is plugged into the port that has the fewest others.
        every = (
            [each.record for each in items(await case.ask(can.HOSTS(limit=MAX_ROWS)))] if learnt[1:] else []
        )
        edge = min(
            learnt, key=lambda s: sum((e.device, e.port) == (s.record.device, s.record.port) for e in every)
        )
        row.join(
            edge,
            mac=edge.record.mac,
            upstream=edge.record.device,
            upstream_port=edge.record.port,
            vlan=edge.record.vlan,
        )
    if key == "ip" and not row.seen:
        for planned in items(await case.ask(can.ADDRESSES(address=address)))[:1]:
            row.join(planned, on_record=cell(planned.record.assigned_to) or "assigned to nothing")
        for subnet in items(await case.ask(can.PREFIXES(containing=address)))[-1:]:
            row.join(subnet, prefix=subnet.record.prefix, site=cell(subnet.record.sites))


def _whose(row: Row) -> str:
    details = [row["subscriber_name"], row["login"] and row["account"] and f"login {row['login']}"]
    known = ", ".join(filter(None, details))
    return f"{row['account'] or row['login']}{f' ({known})' if known else ''}"


def _told(subject: str, row: Row, *, is_asked_if_up: bool) -> str:
    at = f" at {row['site']}" if row["site"] else ""
    port = " ".join(filter(None, [row["upstream"], row["upstream_port"] and f"port {row['upstream_port']}"]))
    is_own = name_key(subject) in (name_key(row["account"] or ""), name_key(row["login"] or ""))
    addresses = all_told(row, (name for name in ("ip", "mac") if row[name] != subject))
    parts = []
    if row["name"]:
        own_port = f", on {row['router_port']}" if row["router_port"] else ""
        parts.append(
            f"{subject} is {row['name']}{at}{own_port}"
            + "".join(
                f", {each}"
                for each in (row["state"], addresses, all_told(row, ["model", "firmware", "serial"]))
                if each
            )
        )
    elif row["account"] or row["login"]:
        verb = "is" if row["session"] == "online" else "was last"
        parts.append(_whose(row) if is_own else f"{subject} {verb} used by {_whose(row)}")
        ended = f"is offline since {row['ended']}" if row["ended"] else "is offline"
        state = {
            "online": "is online" + f" since {row['started']}" * bool(row["started"]),
            "stale": "has a stale session",
            "cut off": f"has an open session, but {row['cut_off_by']} is down",
            None: "",
        }.get(row["session"], ended)
        billing = all_told(
            row, ["status", "suspended_since", "suspension_reason", "plan", "down_mbps", *_LIMITS, "owes"]
        )
        said = ", ".join(
            filter(
                None,
                [
                    state if is_own else "",
                    addresses and f"{'with' if row['session'] == 'online' else 'last with'} {addresses}",
                    billing,
                ],
            )
        )
        parts[-1] += f"{' ' if is_own and state else ': ' if is_own else ', '}{said}" if said else ""
    elif row["on_record"] or row["prefix"]:
        parts.append(
            f"No system sees {subject} in use. On record: {all_told(row, ['on_record', 'prefix', 'site'])}"
        )
    elif not row.seen:
        parts.append(f"{subject} was not found")
    else:
        name = f" {row['client']}" if row["client"] and row["client"] != row["mac"] else ""
        parts.append(f"{subject} is the client{name}" + (f", with {addresses}" if addresses else ""))
    if row["device"]:
        signal = f", at {row['signal_dbm']} dBm" if row["signal_dbm"] else ""
        where = f", which is on {port}" if row["upstream"] else f" {port}" * bool(port)
        parts.append(f"It {'was' if row['ended'] else 'is'} on {row['device']}{at}{signal}{where}")
    elif port or row["router"]:
        parts.append(f"It is on {port or ' '.join(filter(None, [row['router'], row['router_port']]))}")
    lead = ("Yes. " if row["session"] == "online" else "No. ") if is_asked_if_up and row["session"] else ""
    return lead + ". ".join(parts) + "."


async def _held_then(reading: Reading) -> AnswerDraft:
    """Only RADIUS keeps who had what. The present is never given in its place."""
    case, query, subjects = reading.case, reading.query, reading.subjects
    assert query.since
    until = query.until or case.ticket.received_at
    when = (
        f"at {clock(query.since)}"
        if until - query.since <= _JUST_NOW
        else f"from {clock(query.since)} to {clock(until)}"
    )
    subject = subjects.account or subjects.addresses[0]
    whole = replace(reading, subjects=Subjects())
    if subjects.account:
        found = await joins.sessions(reading)
    else:
        asked: dict[str, Any] = {"mac" if is_mac(subject) else "ip": subject, **reading.period()}
        found = await whole.gather(can.SESSIONS, **asked)
    if not found.rows:
        why = (
            "RADIUS has no session"
            if found.answers and not found.missing
            else "No system that keeps sessions answered"
        )
        why = why if case.providers(can.SESSIONS) else "Only RADIUS keeps that, and aaa is not enabled"
        summary = f"There is no record of {subject} {when}. {why}."
        raise CannotAnswerError(
            summary, "Check the time and its zone, and how long accounting is kept.", claims=found.claims
        )
    rows = sorted(found.rows, key=lambda row: row["started"] or "")
    for row in rows:
        row.values["login"] = row["username"]
        if len({each["username"] for each in rows}) <= _MAX_HOLDERS:
            await add_account(case, row)
    spans = (
        f"{_whose(row)}, {all_told(row, ['ip', 'mac'])}, in a session from {row['started']}"
        + (f" to {row['ended']}" if row["ended"] else ", which is still open")
        for row in rows
    )
    query = reading.query
    is_a_span = query.since and query.until and query.until - query.since > timedelta(minutes=2)
    held = (
        "was held by"
        if not subjects.account
        else "was online at these times:"
        if is_a_span
        else "was online:"
    )
    holders = "; and ".join(list(spans)[: _MAX_HOLDERS * 2])
    return AnswerDraft(
        summary=f"{when[0].upper()}{when[1:]}, {subject} {held} {holders}.",
        reading=f"the sessions of {subject} {when}",
        tables=[
            table_of(
                f"Sessions of {subject} {when}",
                rows,
                ["account", "subscriber_name", "login", "ip", "mac", "started", "ended", "state", "nas"],
            )
        ],
        claims=[claim for row in rows[:_MAX_HOLDERS] for claim in row.claims(_PROVED)],
        doubts=[
            *found.missing,
            *(
                f"The session of {row['login']} never ended, and its NAS stopped reporting it."
                for row in rows
                if row["state"] == "stale"
            ),
        ],
    )
