"""What every controller of sites and access points answers in the same way."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.listing import listing
from netops_fleet.kit.queries import ClientQuery, DeviceQuery, SiteQuery
from netops_fleet.kit.search import devices_called
from netops_fleet.kit.topology import worst_first
from netops_network import symptoms
from netops_text.names import find_addresses, hinted_in, meant_in, misspelt_in, named_in, words
from netops_text.plain import some_of
from netops_types.facts import Client, Device, Link, Listing, Radio, Site

_SITES_NAMED = 30


def site_called(wanted: str | None, sites: Sequence[Site]) -> Site:
    """By id or by name. With neither, the only site."""
    found = list(sites)
    if wanted is not None:
        found = (
            [site for site in sites if site.id == wanted]
            or [site for site in sites if site.name == wanted]
            or [site for site in sites if words(wanted) in (words(site.name), words(site.id))]
        )
    if len(found) == 1:
        return found[0]
    if wanted is not None and found:
        raise FleetError(
            f"Several sites are called '{wanted}'. Give an id: {', '.join(s.id for s in found)}."
        )
    problem = "Name a site." if wanted is None else f"There is no site '{wanted}'."
    nearest = site_listing(sites, SiteQuery(text=wanted or "", limit=_SITES_NAMED)).items
    raise FleetError(
        f"{problem} The sites are: {some_of((s.name for s in nearest), _SITES_NAMED, len(sites)) or 'none'}."
    )


def site_listing(sites: Sequence[Site], query: SiteQuery) -> Listing[Site]:
    names = [site.name for site in sites]
    named = set(named_in(query.text, names + [site.id for site in sites]))
    said = words(query.text)
    hinted = {name for name in names if misspelt_in(said, words(name))} or set(hinted_in(query.text, names))
    ranked = sorted(
        sites, key=lambda site: (not named & {site.name, site.id}, site.name not in hinted, site.name)
    )
    return listing(ranked, query.limit)


def latest_report(devices: Collection[Device]) -> datetime | None:
    """The present, by the controller. A device whose clock is days ahead of the others' does not set it."""
    online = [device.last_seen for device in devices if device.last_seen and device.state == "online"]
    times = [device.last_seen for device in devices if device.last_seen]
    limit = sorted(online)[len(online) // 2] + timedelta(days=1) if online else None
    return max((time for time in times if not limit or time <= limit), default=None)


def device_listing(
    devices: Collection[Device], query: DeviceQuery, site: str | None, as_of: datetime | None, **header: Any
) -> Listing[Device]:
    found = [
        device
        for device in devices_called(query.devices, devices)
        if query.kind in (None, device.kind)
        and (device.state != "online" if query.state == "not_online" else query.state in (None, device.state))
    ]
    found.sort(key=lambda device: worst_first(device, as_of))
    counts = Counter[str](device.state for device in devices)
    counts.update(f"{device.kind}_{device.state}" for device in devices)
    return listing(found, query.limit, counts=counts, site=site, as_of=as_of, **header)


def client_listing(found: Iterable[Client], query: ClientQuery, **header: Any) -> Listing[Client]:
    clients = list(found)
    if query.text is not None:
        uses = Counter(client.name for client in clients)  # "iPhone" names nobody
        named = {name for name in meant_in(query.text, uses) if uses[name] == 1}
        addresses = {normal for _, normal in find_addresses(query.text)}
        clients = [
            client for client in clients if client.name in named or addresses & {client.mac, client.ip}
        ]
    clients.sort(key=lambda client: client.signal_dbm or 0)
    counts = Counter({True: "wired", False: "wireless", None: "other"}[client.wired] for client in clients)
    return listing(clients, query.limit, counts=counts, **header)


def link_listing(links: Collection[Link], limit: int, **header: Any) -> Listing[Link]:
    counts = {"unwell": sum(map(symptoms.is_unwell_link, links))}
    return listing(sorted(links, key=symptoms.worst_link_first), limit, counts=counts, **header)


def radio_listing(radios: Collection[Radio], limit: int, **header: Any) -> Listing[Radio]:
    counts = {"unwell": sum(map(symptoms.is_unwell_radio, radios))}
    return listing(sorted(radios, key=symptoms.worst_radio_first), limit, counts=counts, **header)


def silent_note(count: int) -> str | None:
    return f"Left out, because they are not online: {count} of the devices." if count else None
