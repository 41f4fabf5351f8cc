"""Faults on a site's LAN that leave every device green: DHCP, and loops."""

import re

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.history import around
from netops_playbooks.checks.ports import down_claim
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import Finding, Survey, blame, site_wide, survey_of, unseen
from netops_types import CauseKind
from netops_types.capabilities import HOSTS, POOLS, ROUTER_LOG
from netops_types.facts import Event, Port
from netops_types.router_facts import Pool


async def router_log(case: Case, router: Router) -> list[Seen[Event]]:
    log = items(await router.ask(ROUTER_LOG(limit=40, **around(case.ticket.window))))
    return [seen for seen in log if is_current(case, seen.record)]


def is_current(case: Case, event: Event) -> bool:
    return event.time is not None and event.time >= case.ticket.window.since


@check("DHCP and loops", needs=[POOLS], stage="network", at_each_router=True)
async def check_lan(case: Case) -> Survey | None:
    """`dhcp-pool-exhausted`; `rogue-dhcp`, by the router's DHCP alerts; `switching-loop`: its log reports its
    own frames coming back; `link-down`: every port that serves a pool is down.
    """
    router = next((router for router in case.routers if router.system.has(POOLS)), None)
    if router is None:
        return None
    pools = await router.ask(POOLS()) if await router.ports() else None
    if pools is None:
        return unseen(f"the router {router.name}")
    log = await router_log(case, router)
    in_use = [seen for seen in pools.items if seen.record.dhcp_enabled is not False]
    if cause := _lan_is_down(router, await router.ports(), in_use):
        return survey_of(site_wide(cause))
    full = [seen for seen in in_use if seen.record.free == 0 and not seen.record.overflows_to]
    found = [await _rogue(router, seen) for seen in in_use if seen.record.rogue_servers][:1]
    found += [_exhausted(router, seen, log) for seen in full[:1]]
    found += [_loop(router, seen) for seen in log if seen.says("loop")][:1]
    spare = [(seen, seen.record) for seen in in_use[:1] if seen.record.free]
    clear = [s.shows(f"The fullest pool, {p.name}, has {p.free} addresses free.", "free") for s, p in spare]
    is_counted = bool(in_use) and all(seen.record.free is not None for seen in in_use)
    return survey_of(*found, clear=clear) + Survey(untested=[] if is_counted else ["DHCP pools"])


def _lan_is_down(router: Router, ports: dict[str, Seen[Port]], pools: list[Seen[Pool]]) -> Finding | None:
    """Every port that serves a pool, or else every trunk, is down. One among several may be a spare."""
    serving = [ports[name] for seen in pools if (name := seen.record.interface or "") in ports]
    trunks = [seen for seen in ports.values() if seen.record.vlans]
    dead = next((each for each in (serving, trunks) if each and all(s.record.up is False for s in each)), [])
    if not (dead and pools):
        return None
    port = dead[0].record.port
    return blame(CauseKind.LINK_DOWN, [router.name]).because(
        f"{port} of {router.name}, which leads to its clients, is down.",
        [down_claim(dead[0])],
        f"See that {port} is enabled. Then have someone check its cable, and the power of the switch on it.",
        basis=inferred("The port may be down only because the switch on it is."),
    )


def _exhausted(router: Router, seen: Seen[Pool], log: list[Seen[Event]]) -> Finding:
    pool = seen.record
    refusal = next((s for s in log if pool.name in s.record.message and s.says("pool_empty")), None)
    full = seen.shows(
        f"All {pool.size or 'the'} addresses of {pool.name} on {router.name} are in use.", "free"
    )
    return blame(CauseKind.DHCP_POOL_EXHAUSTED, [router.name]).because(
        f"The pool {pool.name} on {router.name} has no address left.",
        [full, refusal and refusal.shows("It is turning clients away.", "message")],
        "Shorten the lease time, or widen the pool.",
        router.step("Look for one client that takes many leases.", "pool", pool=pool.name),
        explanation="Those who have an address notice nothing. Newcomers join the Wi-Fi, and get no further.",
        basis=corroborated_if(refusal or (pool.size or 0) > 16, "A small pool may be meant to be full."),
    )


async def _rogue(router: Router, seen: Seen[Pool]) -> Finding:
    mac = (seen.record.rogue_servers or [""])[0].lower()
    heard = next((s for s in items(await router.ask(HOSTS(mac=mac))) if s.record.port), None)
    text = f"{router.name} hears the DHCP server {mac} on {seen.record.interface or 'its LAN'}."
    return blame(CauseKind.ROGUE_DHCP, [mac]).because(
        f"Another DHCP server, {mac}, is answering the clients of {router.name}.",
        [
            seen.shows(text, "rogue_servers"),
            heard and heard.shows(f"It is behind {heard.record.port}.", "port"),
        ],
        router.step(f"Follow {mac} to its switch port, and shut that port.", "find_mac", mac=mac),
        "Turn DHCP snooping on.",
        explanation="It is usually a home router plugged in backwards. Its clients get a wrong gateway.",
        basis=corroborated_if(heard, "The alert may have outlived the server."),
    )


def _loop(router: Router, seen: Seen[Event]) -> Finding:
    port = re.match(r"[\w.-]+", seen.record.message)
    return blame(CauseKind.SWITCHING_LOOP, [router.name]).because(
        f"There is a switching loop behind {router.name}.",
        [seen.shows(f"{router.name} receives its own frames back.", "message")],
        f"Behind {port[0] if port else router.name}, find the switch ports with the most broadcasts, and shut one.",
        "Turn spanning tree or loop protection on.",
        basis=corroborated_if(seen.record.repeats, "It was logged only once."),
    )
