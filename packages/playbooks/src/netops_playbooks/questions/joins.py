"""The tables whose rows take more than one plain list."""

import asyncio
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from netops_network.graph import Edge, Graph, as_stated
from netops_network.identity import same_port
from netops_network.tables import items
from netops_playbooks.case import Case, Router
from netops_playbooks.checks.backhaul import loads_on, usage
from netops_playbooks.findings import clock
from netops_playbooks.impact import aside, station_of
from netops_playbooks.questions.reading import Reading, kind_of
from netops_playbooks.questions.rows import Row, Rows, row_of
from netops_playbooks.questions.subjects import Subjects
from netops_playbooks.yesterday.baseline import Baseline
from netops_playbooks.yesterday.suspects import compared, read_again
from netops_text.names import name_key, named_in
from netops_text.plain import plural
from netops_types import capabilities as can
from netops_types.capabilities import Capability
from netops_types.queries import MAX_ROWS, MAX_SITES
from netops_types.query import Condition, Query

_NO_ANSWER = "no answer"
# Each costs a call.
_MAX_SWITCHES, _MAX_ACCOUNTS, _HISTORIES_A_CALL = 20, 20, 5
_MAX_SITES_IN_TURN = 20
_LAST_SEEN = timedelta(days=14)


async def devices(reading: Reading) -> Rows:
    """A router that does not answer is a row too."""
    subjects, kinds = reading.subjects, reading.wanted("kind")
    if subjects.equipment:  # their look-up has already read those of the controllers
        found = await replace(reading, subjects=Subjects(routers=subjects.routers)).gather(
            *([can.ROUTERS] if subjects.routers else []), names_the_silent=False
        )
        found.rows += [row_of(seen) for _, seen in subjects.devices]
    else:
        has_routers = not kinds or {"router", "host", "switch"} & set(kinds)
        narrowed: dict[str, Any] = {"state": "not_online"} if reading.wanted("up") == [False] else {}
        found = await reading.gather(
            can.DEVICES, *([can.ROUTERS] if has_routers else []), names_the_silent=False, **narrowed
        )
        if not (found.answers or found.missing):
            found = await reading.gather(can.PLANNED_DEVICES)
    known = {router.name: router for router in await reading.routers()}
    silent = [(answer.header, name) for answer in found.answers for name in answer.listing.no_answer or ()]
    if silent and not known:
        known = {
            each.name: each for each in await reading.case.routers_named(" , ".join(n for _, n in silent))
        }
    for header, name in silent:
        site = known[name].device.site if name in known else None
        found.rows.append(Row({"name": name, "kind": "router", "state": _NO_ANSWER, "site": site}, [header]))
    for router in (each for each in known.values() if all(row["name"] != each.name for row in found.rows)):
        found.rows.append(
            Row({"name": router.name, "kind": "router", "state": _NO_ANSWER, "site": router.device.site}, [])
        )
        found.missing = [
            each for each in found.missing if not each.startswith(f"{router.system.server} did not")
        ]
    found.rows = list({(name_key(r["name"]), name_key(r["site"] or "")): r for r in found.rows}.values())
    for row in found.rows:
        is_known = row["state"] not in ("unknown", None)
        row.values |= {"kind": kind_of(row["kind"]), "up": row["state"] == "online" if is_known else None}
    _count_the_unlisted(found, kinds, is_narrowed=reading.wanted("up") == [False] and not subjects.equipment)
    await _from_the_records(reading, found)
    if subjects.equipment and reading.uses("upstream"):
        await add_cables(reading.case, found.rows, "name")
    return found


def _count_the_unlisted(found: Rows, kinds: list[str], *, is_narrowed: bool) -> None:
    """A controller that lists only what is down still counts what is up."""
    keys = [
        f"{kind}_online" for each in kinds for kind in ([each, "gateway"] if each == "router" else [each])
    ]
    online = sum(
        (answer.listing.counts or {}).get(key, 0) for answer in found.answers for key in keys or ["online"]
    )
    if is_narrowed:
        found.total = online + sum(not kinds or row["kind"] in kinds for row in found.rows)


async def _from_the_records(reading: Reading, found: Rows) -> None:
    """What a named device does not say of itself may be on record."""
    lacking = [
        row
        for row in found.rows
        if any(row[name] is None for name in ("serial", "model") if reading.uses(name))
    ]
    for row in lacking if reading.subjects.equipment else ():
        for seen in items(await reading.case.ask(can.PLANNED_DEVICES(devices=[row["name"]])))[:1]:
            row.join(
                seen, serial=row["serial"] or seen.record.serial, model=row["model"] or seen.record.model
            )


async def sites(reading: Reading) -> Rows:
    found = await reading.gather(can.SITES, limit=MAX_SITES)
    found = found if found.answers else await reading.gather(can.PLANNED_SITES, limit=MAX_SITES)
    found.rows = list({name_key(row["name"]): row for row in reversed(found.rows)}.values())[::-1]
    return found


async def clients(reading: Reading) -> Rows:
    subjects = reading.subjects
    if subjects.routers:  # a site's clients are all behind its router
        sites = [site for router in subjects.routers if (site := router.device.site)]
        reading = replace(reading, subjects=Subjects(sites=sites))
    names = await reading.below()
    found = await (reading.gather(can.CLIENTS, devices=names) if names[1:] else reading.gather(can.CLIENTS))
    for row in (row for row in found.rows if row["channel"]):
        row.values["band"] = "2.4 GHz" if row["channel"] <= 14 else "5 GHz"
    return found


async def ports(reading: Reading) -> Rows:
    is_of_light = reading.uses("rx_dbm", "tx_dbm")
    found = await reading.gather(can.ROUTER_PORTS, *([can.OPTICS] if is_of_light else []))
    switches = reading.subjects.devices
    if not (reading.subjects.equipment or is_of_light or reading.wanted("device_kind") == ["router"]):
        listed = (await reading.gather(can.DEVICES, kind="switch")).rows
        by_server = {system.server: system for system in reading.case.systems}
        switches = [
            (
                by_server[row.seen[0].server],
                replace(row.seen[0], record=row.seen[0].record.model_copy(update={"site": row["site"]})),
            )
            for row in listed
        ]
    asked = [
        (system, can.PORTS(site=seen.record.site, device=seen.record.name, limit=MAX_ROWS))
        for system, seen in switches
        if system.has(can.PORTS)
    ]
    found += await reading.ask_each(asked[:_MAX_SWITCHES])
    if rest := asked[_MAX_SWITCHES:]:
        found.missing.append(
            f"The ports of {plural(len(rest), 'switch')} are missing, since each takes a call."
        )
    joined: dict[tuple[str, str], Row] = {}
    for row in found.rows:
        if (known := joined.setdefault((row["device"], str(row["port"])), row)) is not row:
            known.join(row.seen[0], **row.values)
    found.rows = list(joined.values())
    if reading.uses("peer") or not reading.query.columns:
        await _add_far_ends(reading, reading.subjects.routers, found)
    return found


async def _add_far_ends(reading: Reading, routers: list[Router], found: Rows) -> None:
    for router in routers:
        heard = Graph(as_stated(items(await router.ask(can.NEIGHBORS())))).at(router.name)
        for edge in heard or await _cables_at(reading.case, router.name):
            for row in (
                r
                for r in found.rows
                if r["device"] == router.name and same_port(str(r["port"]), edge.port or "")
            ):
                row.join(edge.seen, peer=edge.peer, peer_port=edge.peer_port)


async def neighbours(reading: Reading) -> Rows:
    found = await reading.gather(can.NEIGHBORS)
    if found.rows or not reading.case.providers(can.CABLES):
        return found
    on_record = await reading.gather(can.CABLES)
    return on_record if on_record.answers or not found.answers else found


async def networks(reading: Reading) -> Rows:
    """A controller gives them only for one site at a time."""
    if not reading.subjects.sites:
        names = [row["name"] for row in (await reading.gather(can.SITES)).rows]
        if len(names) <= _MAX_SITES_IN_TURN:
            reading = replace(reading, subjects=Subjects(sites=names))
    return await reading.gather(can.NETWORKS)


async def routes(reading: Reading) -> Rows:
    wanted = [*reading.subjects.addresses, *reading.wanted("prefix")]
    return await reading.gather(can.ROUTES, destination=next(iter(wanted), None))


async def prefixes(reading: Reading) -> Rows:
    return await reading.gather(can.PREFIXES, containing=next(iter(reading.subjects.addresses), None))


async def pools(reading: Reading) -> Rows:
    found = await reading.gather(can.POOLS)
    for row in (row for row in found.rows if row["size"] and row["used"] is not None):
        row.values["used_pct"] = round(100 * row["used"] / row["size"])
    return found


async def alerts(reading: Reading) -> Rows:
    if reading.query.since:
        return await reading.gather(can.ALERT_HISTORY, **reading.period())
    return await reading.gather(can.PROBLEMS)


async def events(reading: Reading) -> Rows:
    """With the monitor's alerts, which often remember what a controller has forgotten."""
    period = reading.period(_LAST_SEEN if reading.wanted("kind") else timedelta(days=1))
    found = await reading.gather(can.EVENTS, can.DEVICE_LOG, can.ROUTER_LOG, can.ALERT_HISTORY, **period)
    for row in (row for row in found.rows if row["started"]):
        kind = "lost_contact" if row.seen[0].says("unreachable") else None
        told = row["name"] + (", which has since recovered" if row["active"] is False else "")
        row.values |= {"time": row["started"], "message": told, "kind": kind}
    found.rows.sort(key=lambda row: row["time"] or "", reverse=True)
    return found


async def uplinks(reading: Reading) -> Rows:
    """Of a switch, its own, and not those of the devices below it."""
    found, names = await reading.gather(can.LINKS), {device.name for device in reading.subjects.equipment}
    found.rows = [row for row in found.rows if not names or row["device"] in names]
    await add_cables(reading.case, found.rows[: len(names)], "device")
    if reading.uses("up") and not names:  # a controller lists no link of a device that it has lost
        lost = await reading.gather(can.DEVICES, state="not_online")
        listed = {(row["device"], row["site"]) for row in found.rows}
        for row in (each for each in lost.rows if each["state"] == "disconnected"):
            if (row["name"], row["site"]) not in listed:
                found.rows.append(Row(row.values | {"device": row["name"], "up": False}, row.seen))
    return found


async def add_cables(case: Case, rows: list[Row], name: str) -> None:
    """To a device whose own system does not say what it hangs from. `name` is the field that names it."""
    for row in (row for row in rows if row[name] and not row["upstream"]):
        for edge in await _cables_at(case, row[name]):
            if not row["upstream"] and (
                row["kind"] in (None, "access_point") or edge.seen.record.peer == edge.device
            ):
                row.join(edge.seen, upstream=edge.peer, upstream_port=edge.peer_port)


async def _cables_at(case: Case, device: str) -> list[Edge]:
    """The source of truth may spell its name otherwise."""
    case = aside(case)
    cables = items(await case.ask(can.CABLES(devices=[device])))
    for planned in [] if cables else items(await case.ask(can.PLANNED_DEVICES(devices=[device])))[:1]:
        cables = items(await case.ask(can.CABLES(devices=[planned.record.name])))
    return Graph(as_stated(cables)).at(device)


async def maintenance(reading: Reading) -> Rows:
    """By default, that of the coming month too."""
    now = reading.case.ticket.received_at
    period = reading.period(timedelta(0))
    if not reading.query.since:
        period["until"] = (now + timedelta(days=31)).isoformat(timespec="seconds")
    found = await reading.gather(can.MAINTENANCE, **period)
    if names := reading.subjects.names:
        found.rows = [row for row in found.rows if named_in(str(list(row.values.values())), names)]
    return found


async def changes(reading: Reading) -> Rows:
    """From every system that keeps them."""
    period, subjects = reading.period(), reading.subjects
    if owner := subjects.subscriber:
        return await reading.gather(can.ACCOUNT_CHANGES, subscriber=owner.record.id, **period)
    logged, made, recorded = await asyncio.gather(
        reading.gather(can.ROUTER_LOG, can.EVENTS, kinds=["change"], **period),
        reading.gather(can.COMMITS, can.COMMANDS, **period),
        reading.gather(can.RECORD_CHANGES, **period),
    )
    logged.rows = [row for row in logged.rows if row["kind"] == "change"]
    if subjects.names and recorded.rows:
        there = [] if subjects.equipment else (await reading.gather(can.PLANNED_DEVICES)).rows
        names = [*subjects.names, *(row["name"] for row in there)]
        recorded.rows = [row for row in recorded.rows if named_in(row["target"] or "", names)]
    for row in (await reading.gather(can.FIRMWARE)).rows:
        upgraded = row.seen[0].record.upgraded
        if upgraded and datetime.fromisoformat(period["since"]) <= upgraded <= datetime.fromisoformat(
            period["until"]
        ):
            row.values |= {"time": row["upgraded"], "message": f"upgraded to {row['firmware']}"}
            made.rows.append(row)
    logged += made
    if not reading.uses("by"):
        logged += await _lost_or_restarted(reading, period)
        logged.rows += await _since_the_sweep(reading, datetime.fromisoformat(period["since"]))
    logged += recorded
    for row in logged.rows:
        what = row["message"] or " ".join(filter(None, [row["action"], row["summary"]]))
        row.values |= {
            "device": row["device"] or row["target"],
            "change": what,
            "system": row["system"] or row.seen[0].server,
        }
    logged.rows.sort(key=lambda row: row["time"] or "", reverse=True)
    return logged


async def _lost_or_restarted(reading: Reading, period: dict[str, Any]) -> Rows:
    kinds = ["lost_contact", "restarted"]
    found = await reading.gather(can.EVENTS, kinds=kinds, **period)
    found.rows = [row for row in found.rows if row["kind"] in kinds]
    return found


async def _since_the_sweep(reading: Reading, since: datetime) -> list[Row]:
    """The settings of the routers in question that differ from the last sweep before then."""
    case, names = reading.case, [router.name for router in await reading.routers()]
    sweep = next((each for each in case.sweeps if each.began <= since), None)
    if not (names and sweep and (run := await asyncio.to_thread(sweep.load))):
        return []
    readings = await read_again(case, names)
    return [
        Row(
            {"device": each.device, "message": f"{each.text}, since {clock(sweep.began)}", "system": "sweep"},
            [answer.header for _, answer, _, _ in readings[:1]],
        )
        for each in compared(Baseline(run), readings, case.ticket.received_at)
        if each.is_a_setting
    ]


async def _nas_addresses(reading: Reading) -> list[str]:
    subjects = reading.subjects
    sites = subjects.sites or [site for _, seen in subjects.devices if (site := seen.record.site)]
    routers = subjects.routers or await replace(reading, subjects=Subjects(sites=sites)).routers()
    known = items(await reading.case.ask(can.NAS(names=[each.name for each in routers]))) if routers else []
    return [seen.record.address for seen in known]


async def sessions(reading: Reading, usual: timedelta = timedelta(minutes=1)) -> Rows:
    subjects, period = reading.subjects, reading.period(usual)
    whole = replace(reading, subjects=Subjects())
    if subjects.account:
        found = Rows()
        for login in await logins_of(reading):
            found += await whole.gather(can.SESSIONS, username=login, **reading.period(_LAST_SEEN))
    elif not (subjects.sites or subjects.equipment):
        found = await whole.gather(can.SESSIONS, **period)
        found = found if reading.case.providers(can.SESSIONS) else await whole.gather(can.ROUTER_SESSIONS)
    elif not reading.case.providers(can.SESSIONS):
        found = await reading.gather(can.ROUTER_SESSIONS)
    else:
        addresses = await _nas_addresses(reading)
        found = Rows(
            missing=[] if addresses else [f"RADIUS has no NAS by the name of a router{subjects.place}."]
        )
        for address in addresses:
            found += await whole.gather(can.SESSIONS, nas=address, **period)
        if subjects.devices:
            names, listed = (
                await reading.below(),
                await replace(
                    reading, subjects=Subjects(sites=list(filter(None, (d.site for d in subjects.equipment))))
                ).gather(can.DEVICES)
                if any(d.behind_online for d in subjects.equipment)
                else Rows(),
            )
            macs = {d.mac for d in subjects.equipment} | {
                row["mac"] for row in listed.rows if row["name"] in names
            }
            found.rows = [row for row in found.rows if station_of(row["called_station"]) in macs]
    is_of_now = not reading.query.since and (reading.uses("up") or reading.query.kind == "count")
    stations, nases = await _what_is_down(reading) if is_of_now and found.rows else (set(), set())
    for row in found.rows:
        is_cut_off = station_of(row["called_station"]) in stations or row["nas"] in nases
        row.values["up"] = row["state"] == "online" and not is_cut_off
    return found


async def _what_is_down(reading: Reading) -> tuple[set[str], set[str]]:
    """The MACs of access points, and the addresses of NASes. A dead NAS closes no session."""
    down = Query(where=[Condition(field="up", value=False)])
    there = Subjects(sites=reading.subjects.sites)
    lost = [
        row for row in (await devices(Reading(aside(reading.case), down, there))).rows if row["up"] is False
    ]
    routers = [row["name"] for row in lost if row["kind"] == "router"]
    known = items(await reading.case.ask(can.NAS(names=routers))) if routers else []
    return {row["mac"] for row in lost if row["mac"]}, {seen.record.address for seen in known}


async def logins_of(reading: Reading) -> list[str]:
    subjects = reading.subjects
    if subjects.login or not subjects.subscriber:
        return list(filter(None, [subjects.login]))
    owner = subjects.subscriber
    services = items(
        await reading.case.ask_about(owner, can.SERVICES(subscriber=owner.record.id, limit=MAX_ROWS))
    )
    return [name for seen in services for name in seen.record.usernames or ()] or owner.record.usernames or []


async def logins(reading: Reading) -> Rows:
    whole, found = replace(reading, subjects=Subjects()), Rows()
    for login in await logins_of(reading) or [""]:
        found += await whole.gather(can.LOGINS, username=login, **reading.period())
    if reading.subjects.sites or reading.subjects.routers:
        nases = {
            *(name_key(each.name) for each in await reading.routers()),
            *map(name_key, await _nas_addresses(reading)),
        }
        found.rows = [row for row in found.rows if name_key(row["nas"] or "") in nases]
    return found


async def subscribers(reading: Reading) -> Rows:
    """One row for each service. Billing knows no sites, so a subscriber is where their login was last seen."""
    whole, status = replace(reading, subjects=Subjects()), reading.wanted("status")
    found = await whole.gather(
        can.SERVICES, status=status[0] if status in (["suspended"], ["active"]) else None
    )
    found.rows = [row for row in found.rows if row["status"] not in ("ended", "obsolete", "quoted") or status]
    for row in found.rows:
        row.values |= {"login": next(iter(row["usernames"] or ()), None), "secret": None}
    if reading.uses("overdue", "owes"):
        unpaid = await whole.gather(can.INVOICES)
        found.answers, found.missing = found.answers + unpaid.answers, found.missing + unpaid.missing
        owed = defaultdict(list)
        for invoice in (each for each in unpaid.rows if each["overdue"]):
            owed[invoice["subscriber"]].append(invoice["unpaid"] or 0)
        for row in found.rows if not unpaid.missing else ():
            row.values |= {"overdue": row["subscriber"] in owed, "owes": sum(owed.get(row["subscriber"], ()))}
    is_placed = reading.subjects.sites or reading.subjects.equipment
    if is_placed or reading.uses("up", "site"):
        seen = await sessions(reading, _LAST_SEEN)
        last = {row["username"].casefold(): row for row in reversed(seen.rows)}
        found.missing += seen.missing
        places = (
            await _sites_of_nases(reading)
            if reading.uses("site") or (False in reading.wanted("up") and not is_placed)
            else {}
        )
        for row in found.rows:
            session = last.get(str(row["login"]).casefold())
            row.values |= {
                "up": bool(session and session["up"]),
                "site": session and places.get(session["nas"]),
            }
        found.rows = [row for row in found.rows if not is_placed or str(row["login"]).casefold() in last]
    return found


async def _sites_of_nases(reading: Reading) -> dict[str, str | None]:
    nases = [seen.record for seen in items(await reading.case.ask(can.NAS(limit=MAX_ROWS)))]
    routers = await reading.case.routers_named(" , ".join(nas.name for nas in nases)) if nases else []
    sites = {name_key(router.name): router.device.site for router in routers}
    return {nas.address: sites.get(name_key(nas.name)) for nas in nases}


async def certificates(reading: Reading) -> Rows:
    """Those of the cluster belong to no site or device."""
    is_placed = reading.subjects.sites or reading.subjects.equipment
    return await reading.gather(*[can.CERTIFICATES] * (not is_placed), can.DEVICE_CERTIFICATES)


async def of_accounts(reading: Reading) -> Rows:
    """Invoices, payments or visits."""
    capabilities: dict[str, Capability[..., Any]] = {"invoices": can.INVOICES, "payments": can.PAYMENTS}
    capability = capabilities.get(reading.query.table or "", can.VISITS)
    owner, period = reading.subjects.subscriber, reading.period() if reading.query.since else {}
    return await replace(reading, subjects=Subjects()).gather(
        capability, subscriber=owner and owner.record.id, **period
    )


async def name_the_accounts(reading: Reading, rows: list[Row]) -> None:
    """Of the rows that were chosen, since each takes a call."""
    ids = list(dict.fromkeys(row["subscriber"] for row in rows))
    if len(ids) <= _MAX_ACCOUNTS and reading.query.kind != "count":
        known = dict.fromkeys(ids, reading.subjects.subscriber)
        for id in (id for id in ids if id and not known[id]):
            for owner in items(await reading.case.ask(can.SUBSCRIBERS(subscriber=id)))[:1]:
                known[id] = owner
        for row in rows:
            if seen := known[row["subscriber"]]:
                row.join(seen, account=seen.record.account, subscriber_name=seen.record.subscriber_name)


async def backhauls(reading: Reading) -> Rows:
    """The port of each router's default route, with its load against its circuit."""
    case = reading.case
    defaults, listed, circuits = await asyncio.gather(
        reading.gather(can.ROUTES, destination="0.0.0.0/0"),
        reading.gather(can.ROUTER_PORTS),
        replace(reading, subjects=Subjects()).gather(can.CIRCUITS),
    )
    ways = {
        row["device"]: hop.get("interface")
        for row in defaults.rows
        if row["active"] is not False
        for hop in row["next_hops"] or ()
    }
    wans = [row for row in listed.rows if same_port(str(row["port"]), ways.get(row["device"]) or "")]
    routers: list[Router] = (
        await reading.routers() or await case.routers_named(" , ".join(ways)) if ways else []
    )
    site_of = {router.name: router.device.site for router in routers}
    found = Rows(wans, listed.answers, defaults.missing + listed.missing)
    if reading.uses("peer"):
        await _add_far_ends(reading, routers[:_MAX_SITES_IN_TURN], found)
    window = reading.period(timedelta(hours=1))
    for port in dict.fromkeys(str(row["port"]) for row in wans):
        own = [row for row in wans if str(row["port"]) == port]
        for at in range(0, len(own), _HISTORIES_A_CALL):
            loads = await loads_on(
                case, [row["device"] for row in own[at : at + _HISTORIES_A_CALL]], port, window
            )
            for row in own[at : at + _HISTORIES_A_CALL]:
                site = row.values["site"] = site_of.get(row["device"])
                its = [
                    c.seen[0]
                    for c in circuits.rows
                    if name_key(site or "") in map(name_key, c["sites"] or ())
                ]
                mine = [seen for seen in loads if name_key(seen.record.device) == name_key(row["device"])]
                if used := usage(row.seen[0], mine, its):
                    load = used.peak if reading.query.since else used.last
                    row.join(
                        used.seen,
                        load_mbps=round(load),
                        capacity_mbps=used.capacity,
                        load_pct=round(100 * load / used.capacity),
                    )
                for seen in its[:1]:
                    row.join(
                        seen, circuit=seen.record.id, provider=seen.record.provider, site=seen.record.sites[0]
                    )
    return found
