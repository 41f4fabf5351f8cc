"""Faults on a site's LAN that leave every device green: DHCP, and loops."""

import re

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.history import around
from netops_playbooks.commands import step
from netops_playbooks.confidence import CORROBORATED, inferred
from netops_playbooks.findings import Finding, Survey, finding, site_wide, survey_of, unseen
from netops_types import CauseKind
from netops_types.capabilities import HOSTS, POOLS, ROUTER_LOG
from netops_types.facts import Event, Port
from netops_types.router_facts import Pool

_LOOP = re.compile(r"probably loop|looped packet|loop.protect packet|loop detected", re.IGNORECASE)


async def router_log(case: Case, router: Router) -> list[Seen[Event]]:
    return items(await router.ask(ROUTER_LOG(limit=40, **around(case.ticket.window))))


def is_current(case: Case, event: Event) -> bool:
    return event.time is not None and event.time >= case.ticket.window.since


@check("DHCP and loops", needs=[POOLS], reads=[HOSTS, ROUTER_LOG], stage="network", at_each_router=True)
async def check_lan(case: Case) -> Survey | None:
    router = next((router for router in case.routers if router.system.has(POOLS)), None)
    if router is None:
        return None
    pools = await router.ask(POOLS()) if await router.ports() else None
    if pools is None:
        return unseen(f"the router {router.name}")
    log = [seen for seen in await router_log(case, router) if is_current(case, seen.record)]
    in_use = [seen for seen in pools.items if seen.record.dhcp_enabled is not False]
    if cause := _lan_is_down(router, await router.ports(), in_use):
        return survey_of(site_wide(cause))
    found = [
        *[await _rogue(router, seen) for seen in in_use if seen.record.rogue_servers][:1],
        *[
            _exhausted(router, seen, log)
            for seen in in_use
            if seen.record.free == 0 and not seen.record.overflows_to
        ][:1],
        *[_loop(router, seen) for seen in log if _LOOP.search(seen.record.message)][:1],
    ]
    clear = [
        s.shows(f"The fullest pool, {s.record.name}, has {s.record.free} addresses free.", "free")
        for s in in_use[:1]
        if s.record.free
    ]
    is_counted = bool(in_use) and all(seen.record.free is not None for seen in in_use)
    return survey_of(*map(site_wide, found), clear=clear) + Survey(
        untested=[] if is_counted else ["DHCP pools"]
    )


def _lan_is_down(router: Router, ports: dict[str, Seen[Port]], pools: list[Seen[Pool]]) -> Finding | None:
    """Every port that serves a pool, or else every trunk, is down. One among several may be a spare."""
    serving = [ports[name] for seen in pools if (name := seen.record.interface or "") in ports]
    trunks = [seen for seen in ports.values() if seen.record.vlans]
    dead = next(
        (each for each in (serving, trunks) if each and all(s.record.up is False for s in each)), None
    )
    if not (dead and pools):
        return None
    port = dead[0].record.port
    return finding(
        CauseKind.LINK_DOWN,
        [router.name],
        f"{port} of {router.name}, which leads to its clients, is down.",
        [dead[0].shows(f"{port} of {router.name} is down.", "up", "enabled")],
        f"See that {port} is enabled. Then have someone check its cable, and the power of the switch on it.",
        basis=inferred("The port may be down only because the switch on it is."),
    )


def _exhausted(router: Router, seen: Seen[Pool], log: list[Seen[Event]]) -> Finding:
    pool = seen.record
    refusal = next((s for s in log if pool.name in s.record.message and "empty" in s.record.message), None)
    return finding(
        CauseKind.DHCP_POOL_EXHAUSTED,
        [router.name],
        f"The pool {pool.name} on {router.name} has no address left.",
        [
            seen.shows(
                f"All {pool.size or 'the'} addresses of {pool.name} on {router.name} are in use.", "free"
            ),
            refusal and refusal.shows("It is turning clients away.", "message"),
        ],
        "Shorten the lease time, or widen the pool.",
        step("Look for one client that takes many leases.", router, "pool", pool=pool.name),
        explanation="Those who have an address notice nothing. Newcomers join the Wi-Fi, and get no further.",
        # A small pool may be meant to be full.
        basis=CORROBORATED
        if refusal or (pool.size or 0) > 16
        else inferred("A small pool may be meant to be full."),
    )


async def _rogue(router: Router, seen: Seen[Pool]) -> Finding:
    mac = (seen.record.rogue_servers or [""])[0].lower()
    heard = next((s for s in items(await router.ask(HOSTS(mac=mac))) if s.record.port), None)
    return finding(
        CauseKind.ROGUE_DHCP,
        [mac],
        f"Another DHCP server, {mac}, is answering the clients of {router.name}.",
        [
            seen.shows(
                f"{router.name} hears the DHCP server {mac} on {seen.record.interface or 'its LAN'}.",
                "rogue_servers",
            ),
            heard and heard.shows(f"It is behind {heard.record.port}.", "port"),
        ],
        step(f"Follow {mac} to its switch port, and shut that port.", router, "find_mac", mac=mac),
        "Turn DHCP snooping on.",
        explanation="It is usually a home router plugged in backwards. Its clients get a wrong gateway.",
        basis=CORROBORATED if heard else inferred("The alert may have outlived the server."),
    )


def _loop(router: Router, seen: Seen[Event]) -> Finding:
    port = re.match(r"[\w.-]+", seen.record.message)
    return finding(
        CauseKind.SWITCHING_LOOP,
        [router.name],
        f"There is a switching loop behind {router.name}.",
        [seen.shows(f"{router.name} receives its own frames back.", "message")],
        f"Behind {port[0] if port else router.name}, find the switch ports with the most broadcasts, and shut one.",
        "Turn spanning tree or loop protection on.",
        basis=CORROBORATED if seen.record.repeats else inferred("It was logged only once."),
    )
