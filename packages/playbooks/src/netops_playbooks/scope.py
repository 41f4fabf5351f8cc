"""What a ticket is about, at one site."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from netops_context.devices import is_meant, search_text
from netops_network.tables import Answer, Provider, Seen, items
from netops_text.names import name_key, words
from netops_types.capabilities import CLIENTS, DEVICE_SEARCH, DEVICES, LINKS, PORTS, Capability
from netops_types.facts import Client, Device, Record, Site
from netops_types.ticket import Ticket

_MAX_LISTED, _WORST = 50, 10


@dataclass(kw_only=True)
class Subject:
    named: list[Device] = field(default_factory=list)
    """The devices that the ticket complains of, or to which the clients that it names are attached."""
    located: list[Device] = field(default_factory=list)
    """Those called after the place where the trouble is: "in the gym"."""
    hinted: list[Device] = field(default_factory=list)
    """Those with which it merely shares a word, `located` among them."""
    unknown_names: list[str] = field(default_factory=list)
    """Names of devices that stand in the ticket and not at the site."""


@dataclass
class Scope(Subject):
    """A site as one system has it."""

    system: Provider
    site: Site
    is_assumed: bool = False
    """It is the only site, and the ticket names none."""
    clients: list[Seen[Client]] = field(default_factory=list)
    switches: "Scope | None" = None
    """The same site at another controller, which has the switches that these devices hang from."""

    async def search(self, text: str) -> list[Device] | None:
        question = DEVICE_SEARCH(site=self.site.id, text=search_text(text), limit=10)
        answer = await self.system.ask(question) if self.system.has(DEVICE_SEARCH) else None
        return answer and [seen.record for seen in answer.items]


async def lost_devices(scope: Scope) -> Answer[Device] | None:
    return await scope.system.ask(DEVICES(site=scope.site.id, state="not_online", limit=_MAX_LISTED))


async def worst_and_subjects(
    scope: Scope, capability: Capability[..., Record]
) -> tuple[Answer[Record] | None, list[Seen[Record]]]:
    """The answer for the whole site, and its records together with those of the ticket's own devices."""
    answer = await scope.system.ask(capability(site=scope.site.id, limit=_WORST))
    seen, subjects = list(items(answer)), scope.named or scope.hinted
    if answer and subjects and answer.listing.omitted:
        # A cable further up can be the cause, and a radio cannot. Another controller's switches are unknown here.
        looks_up = capability is LINKS and scope.system.has(PORTS)
        above = [name for device in subjects for name in device.upstream or ()] if looks_up else []
        names = list(dict.fromkeys([device.name for device in subjects] + above))
        more = await scope.system.ask(capability(site=scope.site.id, devices=names, limit=_WORST))
        seen += [item for item in items(more) if all(item.record != each.record for each in answer.items)]
    return answer, seen


async def find_subjects(ticket: Ticket, scope: Scope) -> None:
    """Fill in the devices and clients that the ticket is about."""
    text, found = search_text(ticket.complaint), await scope.search(ticket.complaint)
    devices = found or []
    scope.named = [device for device in devices if device.match == "exact" and is_meant(device.name, text)]
    scope.hinted = [device for device in devices if device not in scope.named]
    places = ticket.rooms - {*words(scope.site.name), *words(" ".join(ticket.devices))}
    scope.located = [device for device in scope.hinted if places & set(words(device.name))]
    if scope.named or found is None:
        return
    if ticket.addresses or ticket.is_about_a_client:
        await _find_clients(scope, text)
    if not scope.clients:
        of_site = set(words(scope.site.name))
        scope.unknown_names = [name for name in ticket.devices if not set(words(name)) <= of_site]


async def _find_clients(scope: Scope, text: str) -> None:
    """The access points of the wireless ones then count as named."""
    system, site = scope.system, scope.site.id
    scope.clients = items(await system.ask(CLIENTS(site=site, text=text, limit=3)))
    hosts = [seen.record.device for seen in scope.clients if seen.record.device and not seen.record.wired]
    if hosts:
        scope.named = [seen.record for seen in items(await system.ask(DEVICES(site=site, devices=hosts)))]


def joined(scopes: Sequence[Scope], known_elsewhere: Iterable[str]) -> Subject:
    """One site's subjects, from every controller that has a part of it."""
    named, known = [device for scope in scopes for device in scope.named], set(map(name_key, known_elsewhere))
    unknown = [name for scope in scopes[:1] for name in scope.unknown_names if name_key(name) not in known]
    return Subject(
        named=named,
        located=[] if named else [device for scope in scopes for device in scope.located],
        hinted=[] if named else [device for scope in scopes for device in scope.hinted],
        unknown_names=[name for name in unknown if all(name in scope.unknown_names for scope in scopes)],
    )
