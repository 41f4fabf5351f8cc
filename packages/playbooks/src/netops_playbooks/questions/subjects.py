"""What a question is about, found by looking its words up. It stops asking once no word is left over."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from netops_context import sites as reading
from netops_context.devices import search_text, spelt_as
from netops_context.wording import Wording
from netops_network.tables import Provider, Seen, items
from netops_playbooks.case import Case, Router
from netops_playbooks.questions.reply import CannotAnswerError
from netops_playbooks.questions.rows import row_of, table_of
from netops_playbooks.scope import Scope
from netops_playbooks.sites import known_sites
from netops_text.names import COMMON_WORDS, find_addresses, hinted_in, name_key, named_in, words
from netops_text.plain import some_of
from netops_types.capabilities import (
    ACCOUNTS,
    CIRCUITS,
    DEVICE_SEARCH,
    PLANNED_DEVICES,
    PLANNED_SITES,
    SITES,
    SUBSCRIBERS,
)
from netops_types.diagnosis import Table
from netops_types.facts import Device
from netops_types.ops_facts import Circuit
from netops_types.queries import MAX_ROWS
from netops_types.subscriber_facts import Subscriber

PORT_NAME = re.compile(
    r"(?i)^(?:ether|eth|q?sfp|vlan|swp|ens|[gx]e-|et-|gi|te|fa|port)[\w-]*\d|^[a-z-]+\d+/\d"
)
_VERSION = re.compile(r"(?i)(?:^|-)v?\d+(?:\.\d+)+$")
_DEVICE_AND_PORT = re.compile(r"(?<![\w:])([a-zA-Z][\w.-]*\w):(?=[\w/.-]+(?![\w:]))")
_MAX_PEOPLE = 2


@dataclass
class Subjects:
    sites: list[str] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)
    """Those sites, as each controller has them."""
    devices: list[tuple[Provider, Seen[Device]]] = field(default_factory=list)
    """Of controllers, or else only of a source of truth."""
    routers: list[Router] = field(default_factory=list)
    subscriber: Seen[Subscriber] | None = None
    login: str | None = None
    """As the question gives it."""
    addresses: list[str] = field(default_factory=list)
    circuits: list[Seen[Circuit]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def equipment(self) -> list[Device]:
        return [*(seen.record for _, seen in self.devices), *(router.device for router in self.routers)]

    @property
    def account(self) -> str | None:
        known = self.subscriber.record if self.subscriber else None
        return (known and known.account) or self.login or (known.id if known else None)

    @property
    def names(self) -> list[str]:
        """The narrowest first."""
        circuits = (seen.record.id for seen in self.circuits)
        devices = (device.name for device in self.equipment)
        return [*filter(None, [self.account]), *self.addresses, *circuits, *devices, *self.sites]

    def keep_those_in(self, text: str) -> None:
        """Of its equipment, if the text names any; and likewise of its sites."""
        self.sites = named_in(text, self.sites) or self.sites
        if named := named_in(text, [each.name for each in self.equipment]):
            self.devices = [pair for pair in self.devices if pair[1].record.name in named]
            self.routers = [router for router in self.routers if router.name in named]

    def leave_out(self, text: str) -> list[str]:
        """Drop the equipment that the text names, and give those names."""
        named = named_in(text, [each.name for each in self.equipment])
        self.devices = [pair for pair in self.devices if pair[1].record.name not in named]
        self.routers = [router for router in self.routers if router.name not in named]
        return named

    def leave_sites_out(self, text: str) -> list[str]:
        """Drop the sites that the text names, and give those names."""
        named = [] if self.equipment else named_in(text, self.sites)
        self.sites = [site for site in self.sites if site not in named]
        self.scopes = [
            scope for scope in self.scopes if name_key(scope.site.name) not in map(name_key, named)
        ]
        return named

    @property
    def kind(self) -> str:
        if self.account or (self.addresses and not self.equipment):
            return "subscriber" if self.account else "address"
        kinds = ["router" if each.kind == "gateway" else each.kind for each in self.equipment]
        return next(iter(kinds), "site" if self.sites else "network")

    @property
    def place(self) -> str:
        """To follow a noun: " on hub-1"."""
        if self.account:
            return f" of {self.account}"
        devices = some_of((each.name for each in self.equipment), 4)
        return f" on {devices}" if devices else f" at {' and '.join(self.sites)}" if self.sites else ""


async def look_up(case: Case, said: Wording) -> tuple[Subjects, Wording]:
    """With the wording that is left. Raises CannotAnswerError for a name that fits several."""
    said = replace(said, text=_DEVICE_AND_PORT.sub(r"\1 port ", said.text))
    found, text = Subjects(), said.text
    for written, normal in find_addresses(text):
        found.addresses.append(normal)
        said = replace(said, text=re.sub(rf"{re.escape(written)}(/\d+)?", " ", said.text))
    is_of_a_person = said.has("subscriber", "login", "invoice", "payment", "plan", "balance", "suspended")
    has_a_name = not case.ticket.places and any(" " in name for name in case.ticket.names) and said.has("who")
    steps = [_routers, _devices, _sites, _subscriber, _hinted_devices, _on_record]
    if any(re.search(r"[.@]|^[A-Z]+-?\d{4,}$", each) for each in _ids(said)) or (
        (is_of_a_person or has_a_name) and not said.has("ap")
    ):
        steps = [_sites, _subscriber, *steps] if not (_ids(said) or has_a_name) else [_subscriber, *steps]
    if said.has("circuit", "maintenance") or (said.is_hypothetical and any(map(str.isupper, _ids(said)))):
        steps.insert(0, _circuits)
    for step in dict.fromkeys(steps):
        if not (said.is_a_notice and found.circuits):
            said = said.without(await step(case, found, said, text))
    _narrow_to_one(found)
    return found, said


def is_a_name(word: str) -> bool:
    """An id that may be a device's or a subscriber's."""
    return not (word.isalpha() or word.isdigit() or PORT_NAME.search(word) or _VERSION.search(word))


def _ids(said: Wording) -> list[str]:
    return [
        term.text for term in said.terms if term.is_an_id and (is_a_name(term.text) or term.text.isdigit())
    ]


def _plain_words(said: Wording) -> list[str]:
    """Those that may be part of a name: unknown, or in capitals in mid-sentence."""
    capitalised = [
        t.text for t in said.terms[1:] if t.text.istitle() and t.meanings != {"filler"} and " " not in t.text
    ]
    return [word for word in said.unknown if word.isalpha()] + capitalised


async def _routers(case: Case, found: Subjects, said: Wording, text: str) -> list[str]:
    found.routers = await case.routers_named(text) if _ids(said) else []
    return [router.name for router in found.routers]


async def _devices(case: Case, found: Subjects, said: Wording, text: str) -> list[str]:
    """With their sites, where the question names those too. "sw-core" may be short for jc1-sw-core."""
    alike: list[tuple[Provider, Seen[Device]]] = []
    coded: set[tuple[str, str]] = set()
    for system in case.providers(DEVICE_SEARCH):
        if _ids(said):
            answer = await system.ask(DEVICE_SEARCH(text=search_text(text)), has_fallback=True)
            # A controller may have too many sites to search.
            scopes = [] if answer else (await _scopes(case, text))[1]
            answers = [
                await system.ask(DEVICE_SEARCH(site=s.site.id, text=search_text(text)))
                for s in scopes
                if s.system is system
            ]
            if not (answer or answers):  # nothing stood in for it, so its failure is a gap
                answer = await system.ask(DEVICE_SEARCH(text=search_text(text)))
            exact = [seen for seen in items(answer, *answers) if seen.record.match == "exact"]
            found.devices += [(system, seen) for seen in exact]
            alike += [
                (system, seen)
                for seen in items(answer, *answers)
                if any(_is_short_for(each, seen.record) for each in _ids(said))
            ]
            coded |= {
                (each, seen.record.site)
                for seen in items(answer, *answers)
                for each in _ids(said)
                if seen.record.site
                and each.isalnum()
                and seen.record.name.lower().startswith(f"{each.lower()}-")
            }
            said = said.without(
                name for seen in exact for name in (seen.record.name, seen.record.serial) if name
            )
    short = _ids(said) if alike and not found.equipment else []
    if len(coded) == 1 and not (found.equipment or short):
        ((code, site),) = coded
        found.sites.append(site)
        found.doubts.append(f"{code} was taken to mean {site}, whose devices' names begin so.")
        return [code]
    if short:
        sites = named_in(text, {seen.record.site for _, seen in alike if seen.record.site})
        found.devices = [pair for pair in alike if not sites or pair[1].record.site in sites]
        if found.devices[1:]:
            raise _which_device(found)
        found.doubts.append(f"{short[0]} was taken to mean {found.equipment[0].name}.")
    own = named_in(text, {each.site for each in found.equipment if each.site})
    found.sites += [site for site in own if name_key(site) not in map(name_key, found.sites)]
    ids = (name for _, seen in found.devices for name in (seen.record.name, seen.record.serial))
    return [*filter(None, ids), *own, *short[:1]]


def _is_short_for(name: str, device: Device) -> bool:
    return words(device.name)[-len(words(name)) :] == words(name)


async def _scopes(case: Case, text: str) -> tuple[list[str], list[Scope]]:
    """The sites that the text names, or nearly does, and each as the controllers have it."""
    for systems in (case.providers(SITES), case.providers(PLANNED_SITES)):
        known = await known_sites(text, systems)
        if names := named_in(text, known.names) or reading.nearly_in(text, known.names):
            return names, [scope for name in names for scope in known.called(name) if scope.system.has(SITES)]
    routers = await case.find_routers(text)
    return named_in(text, {router.device.site for router in routers if router.device.site}), []


async def _sites(case: Case, found: Subjects, said: Wording, text: str) -> list[str]:
    if not _plain_words(said) and not any("-" in each and not re.search(r"\d", each) for each in _ids(said)):
        return []
    names, scopes = await _scopes(case, text)
    if not names:  # "Juniper" for "Juniper Commons"
        known = await known_sites(text, case.providers(SITES))
        names = hinted_in(" ".join(said.unknown), known.names)
        if names[1:]:
            rows = [
                row_of(seen) for answer in known.answers for seen in answer.items if seen.record.name in names
            ]
            raise _ambiguous("site", names, table_of("Sites", rows, ["name"]))
        if names and len([word for word in said.unknown if word.istitle()]) > 1:
            return []  # Maple Gardens is not Maple Court
        scopes = [scope for name in names for scope in known.called(name)]
    found.sites += [
        _as_written(name, text) for name in names if name_key(name) not in map(name_key, found.sites)
    ]
    found.scopes = scopes
    return names


def _as_written(site: str, text: str) -> str:
    """A controller may have Elm Wharf as elm-wharf."""
    found = re.search(spelt_as(site), text, re.IGNORECASE)
    return found[0] if found and found[0].istitle() else site


async def _hinted_devices(case: Case, found: Subjects, said: Wording, text: str) -> list[str]:
    """Such as "the gym AP", or a device with a name of plain words."""
    if found.equipment or found.account or found.addresses or not (hints := _plain_words(said.asked)):
        return []
    found.routers = await case.routers_named(text)
    for system in () if found.routers else case.providers(DEVICE_SEARCH):
        sites = [scope.site.id for scope in found.scopes if scope.system is system] if found.sites else [None]
        asked = (DEVICE_SEARCH(site=site, text=search_text(text)) for site in sites)
        answers = await asyncio.gather(*(system.ask(each, has_fallback=True) for each in asked))
        named = [
            s for s in items(*answers) if s.record.match == "exact" or said.has("ap", "switch", "router")
        ]
        telling = {word for hint in hints for word in words(hint)}
        found.devices += [(system, seen) for seen in named if telling & set(words(seen.record.name))]
    if len({each.name for each in found.equipment if each.match == "partial"}) > 1:
        raise _which_device(found)
    return [device.name for device in found.equipment]


async def _subscriber(case: Case, found: Subjects, said: Wording, text: str) -> list[str]:
    left = " ".join((said.asked if found.names else said).unknown)
    numbers = (term.text for term in said.terms if term.number is not None)  # of a phone
    unplaced = set(words(" ".join([left, *numbers])))
    people = [name for name in (*case.ticket.subscribers, *case.ticket.names) if set(words(name)) <= unplaced]
    pair = [left] if len(said.unknown) == 2 and left.replace(" ", "").isalpha() and not found.names else []
    guesses = [
        each
        for each in dict.fromkeys([*_ids(said), *people, *pair])
        if len(each) > 1 and each.lower() not in COMMON_WORDS
    ]
    for each in guesses[:_MAX_PEOPLE]:
        matches = items(await case.ask(SUBSCRIBERS(text=each)))
        matches = [s for s in matches if s.record.match == "exact"] or [
            s for s in matches if s.record.match or (each.isdigit() and each in (s.record.account or ""))
        ]
        if matches[1:]:
            table = table_of(
                "Subscribers", list(map(row_of, matches)), ["account", "subscriber_name", "suspended"]
            )
            raise _ambiguous("account", [seen.record.account or seen.record.id for seen in matches], table)
        is_a_login = " " not in each and not each.isalpha()
        may_be_in_radius = is_a_login and not matches and ("." in each or not case.providers(SUBSCRIBERS))
        if matches or (may_be_in_radius and await _is_in_radius(case, each)):
            found.subscriber = next(iter(matches), None)
            is_its_account = found.subscriber and name_key(found.subscriber.record.account or "").endswith(
                name_key(each)
            )
            found.login = each if is_a_login and not is_its_account and "@" not in each else None
            return [each]
    return []


async def _is_in_radius(case: Case, login: str) -> bool:
    return bool(items(await case.ask(ACCOUNTS(username=login))))


async def _circuits(case: Case, found: Subjects, said: Wording, text: str) -> list[str]:
    every = items(await case.ask(CIRCUITS(limit=MAX_ROWS))) if said.unknown else []
    named = named_in(text, [seen.record.id for seen in every])
    found.circuits = [seen for seen in every if seen.record.id in named]
    return named


async def _on_record(case: Case, found: Subjects, said: Wording, text: str) -> list[str]:
    """A device that is in no controller, such as one that is only planned; and a circuit."""
    if found.equipment or found.account or not _ids(said):
        return []
    wanted = _ids(said)[0]
    for system in case.providers(PLANNED_DEVICES):
        planned = items(await system.ask(PLANNED_DEVICES(containing=wanted)))
        for seen in planned:
            if name_key(wanted) in (name_key(seen.record.name), name_key(seen.record.serial or "")):
                found.routers = await case.routers_named(seen.record.name)
                found.devices += [] if found.routers else [(system, seen)]
                return [wanted]
        if (alike := [(system, seen) for seen in planned if _is_short_for(wanted, seen.record)])[1:]:
            raise _which_device(Subjects(devices=alike))
    return await _circuits(case, found, said, text)


def _narrow_to_one(found: Subjects) -> None:
    """Any site may have a sw-2."""
    sites = set(map(name_key, found.sites))
    there = [pair for pair in found.devices if name_key(pair[1].record.site or "") in {*sites, ""}]
    if sites and found.devices and not there:
        device = found.devices[0][1]
        summary = (
            f"There is no {device.record.name} at {found.sites[0]}. There is one at {device.record.site}."
        )
        raise CannotAnswerError(
            summary, "Check its name and its site.", claims=row_of(device).claims(["site"])
        )
    found.devices = there if sites else found.devices
    if len({name_key(seen.record.name) for _, seen in found.devices}) < len(found.devices):
        raise _which_device(found)
    routers = {name_key(router.name) for router in found.routers}
    found.devices = [pair for pair in found.devices if name_key(pair[1].record.name) not in routers]


def _which_device(found: Subjects) -> CannotAnswerError:
    table = table_of(
        "Devices", [row_of(seen) for _, seen in found.devices], ["name", "site", "kind", "state"]
    )
    names = [
        seen.record.name + (f" at {seen.record.site}" if seen.record.site else "")
        for _, seen in found.devices
    ]
    return _ambiguous("device", names, table)


def _ambiguous(what: str, names: Sequence[str], table: Table) -> CannotAnswerError:
    summary = f"The question could mean any of these {what}s: {some_of(sorted(names), 12)}."
    return CannotAnswerError(summary, "Ask again with one of them.", [table])
