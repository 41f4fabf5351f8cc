"""Who suffers when some devices, or a whole site, are without service. Its calls are optional."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from netops_network.tables import Seen, items
from netops_playbooks.case import Case
from netops_playbooks.checks.history import around
from netops_playbooks.findings import Finding
from netops_playbooks.scope import Scope
from netops_text.names import find_addresses, name_key
from netops_types import Claim
from netops_types.capabilities import DEVICES, NAS, SESSIONS
from netops_types.causes import CAUSES
from netops_types.diagnosis import Impact
from netops_types.facts import Device
from netops_types.queries import MAX_ROWS
from netops_types.subscriber_facts import Session

# Someone who is cut off has no session now.
_LATELY = timedelta(hours=12)


@dataclass
class Loss:
    """At one site."""

    site: str | None
    devices: list[Seen[Device]] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """Devices that no controller has."""
    clients: int | None = None
    subscribers: int | None = None
    sessions: list[Seen[Session]] = field(default_factory=list)
    """The last of each of those subscribers, where they were read."""
    claims: list[Claim] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.others, *(seen.record.name for seen in self.devices)]))


def summed(losses: Iterable[Loss]) -> Impact:
    return added(
        Impact(
            sites=[each.site] if each.site else None,
            devices=each.names,
            clients=each.clients,
            subscribers=each.subscribers,
        )
        for each in losses
    )


def added(impacts: Iterable[Impact]) -> Impact:
    def total(counts: list[int | None]) -> int | None:
        return None if all(each is None for each in counts) else sum(filter(None, counts))

    every = list(impacts)
    return Impact(
        sites=list(dict.fromkeys(site for each in every for site in each.sites or ())) or None,
        devices=[name for each in every for name in each.devices or ()] or None,
        clients=total([each.clients for each in every]),
        subscribers=total([each.subscribers for each in every]),
    )


def station_of(called_station: str | None) -> str | None:
    """The MAC of the access point, as RADIUS has it."""
    return next(
        (
            normal
            for _, normal in find_addresses(
                (called_station or "").replace(":", " ", "-" in (called_station or ""))
            )
        ),
        None,
    )


def aside(case: Case) -> Case:
    systems = {system.server: system.aside() for system in case.systems}
    scopes = [replace(scope, system=systems[scope.system.server]) for scope in case.scopes]
    return replace(case, systems=list(systems.values()), scopes=scopes)


async def devices_at(scopes: Sequence[Scope]) -> list[Seen[Device]]:
    asked = (scope.system.ask(DEVICES(site=scope.site.id, limit=MAX_ROWS)) for scope in scopes)
    return items(*await asyncio.gather(*asked))


async def count_people(
    case: Case, loss: Loss, routers: Collection[str], *, is_whole_site: bool, by_name: bool = False
) -> Loss:
    """Clients by their controller, and subscribers by their RADIUS sessions at the site's routers."""
    serving = [seen.record for seen in loss.devices if seen.record.kind != "gateway"]
    if serving and all(each.clients is not None for each in serving if each.kind == "access_point"):
        loss.clients = (
            sum(each.clients or 0 for each in serving)
            if any(e.clients is not None for e in serving)
            else None
        )
    nases = items(await case.ask(NAS(names=sorted(routers)))) if routers else []
    if is_whole_site and not by_name and nases and all(seen.record.online_sessions for seen in nases):
        loss.subscribers = sum(seen.record.online_sessions or 0 for seen in nases)
        loss.claims += [
            s.shows(f"{s.record.name} has {s.record.online_sessions} open sessions.", "online_sessions")
            for s in nases
        ]
    elif nases:
        window = around(case.ticket.window, _LATELY)
        answers = [
            await case.ask(SESSIONS(nas=seen.record.address, limit=MAX_ROWS, **window)) for seen in nases
        ]
        last = {seen.record.username: seen for seen in reversed(items(*answers))}.values()
        stations, macs = (
            [station_of(seen.record.called_station) for seen in last],
            {each.mac for each in serving},
        )
        if all(answer and answer.is_whole for answer in answers) and (is_whole_site or any(stations)):
            loss.sessions = [
                s for s, station in zip(last, stations, strict=True) if is_whole_site or station in macs
            ]
            loss.subscribers = len(loss.sessions)
    return loss


async def impact_of(found: Sequence[Finding], cases: Mapping[str | None, Case], usual: Case) -> Impact:
    """`cases` are those that were examined, by their sites."""
    losses = []
    for site in dict.fromkeys(site for each in found for site in each.sites or (None,)):
        own = [each for each in found if site in (each.sites or (None,))]
        case = cases.get(site) or (usual if site is None else None)
        losses.append(await _at_a_site(aside(case), own) if case else Loss(site))
    return summed(losses)


async def _at_a_site(case: Case, found: Sequence[Finding]) -> Loss:
    first, loss = found[0], Loss(case.site)
    if first.extent == "subscriber":
        return replace(loss, subscribers=1)
    if first.extent == "records" or first.harmless:
        return loss
    routers = [router.name for router in case.routers]
    culprits = {name_key(name) for each in found for name in each.affects}
    is_dark = first.blames_the_site or (
        CAUSES[first.kind].extent in ("site", "path") and not culprits.isdisjoint(map(name_key, routers))
    )
    is_whole_site = first.extent == "site" or is_dark
    every = await devices_at(case.scopes)

    def is_behind(device: Device) -> bool:
        return not culprits.isdisjoint(map(name_key, [device.name, *(device.upstream or ())]))

    loss.devices = [seen for seen in every if is_whole_site or is_behind(seen.record)]
    is_whole_site = is_whole_site or (bool(every) and len(loss.devices) == len(every))
    known = {name_key(seen.record.name) for seen in every} | {name_key(case.site or "")}
    named = {*(name for each in found for name in each.affects), *(routers if is_dark else ())}
    loss.others = sorted(name for name in named if name_key(name) not in known)
    await count_people(
        case, loss, routers if is_whole_site or loss.devices else [], is_whole_site=is_whole_site
    )
    if first.extent == "site" and all(seen.record.state == "online" for seen in loss.devices):
        loss.devices = []  # they stay online, and only their clients suffer
    return loss
