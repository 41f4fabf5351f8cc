"""A site's radios, OLTs and switches, and the subscriber's radio, ONU or port that a ticket names."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace

from netops_network.tables import Answer, Provider, Seen, items
from netops_playbooks.case import Case, Router
from netops_playbooks.findings import Finding
from netops_text.names import meant_in, name_key
from netops_types.access_facts import Onu, RadioLink
from netops_types.capabilities import ONUS, RADIO_LINKS, ROUTER_PORTS, ROUTERS, CapabilityQuery
from netops_types.facts import Device, Port, Record
from netops_types.queries import MAX_ROWS

_MAX_SEARCHED = 2


async def ask_all(
    devices: Sequence[Router], question: CapabilityQuery[Record], *, afresh: bool = False
) -> list[Answer[Record] | None]:
    """In one call to each system that has it."""
    systems: dict[str, Provider] = {each.system.server: each.system for each in devices}
    asked = (
        (replace(system, memory=None) if afresh else system).ask(
            question.of_devices([each.name for each in devices if each.system.server == server]).at_most(
                MAX_ROWS
            )
        )
        for server, system in systems.items()
        if system.has(question.capability)
    )
    return await asyncio.gather(*asked)


async def answering(case: Case, *kinds: str) -> list[Router]:
    """Of its equipment, that of these kinds, or of any. One that is silent is not asked again."""
    found = {seen.record.name: seen.record for seen in items(*await ask_all(case.equipment, ROUTERS()))}
    return [
        each
        for each in case.equipment
        if each.name in found and found[each.name].kind in (kinds or [found[each.name].kind])
    ]


async def with_radios(case: Case) -> list[Router]:
    return await answering(case, "radio", "router", "access_point", "other")


async def with_ports(case: Case) -> list[Router]:
    return await answering(case, "switch", "router", "other")


def name_of_onu(onu: Onu) -> str:
    """A label may be a person's name or address, and then it is a pseudonym."""
    plain = (each for each in (onu.label, onu.serial) if each and not each.startswith("["))
    return next(plain, f"{onu.device} {onu.port}:{onu.onu}")


def name_of_port(device: str, port: object) -> str:
    return f"{device} {port}"


def _are_meant(case: Case, labels: Iterable[str | None]) -> bool:
    account = case.account
    own = {
        name_key(each)
        for each in ([account.label, account.username or "", *account.macs] if account else ())
        if each
    }
    given = [
        each for each in labels if each and not each.isdigit() and name_key(each) != name_key(case.site or "")
    ]
    ticket = case.ticket
    aliases = (alias for word, alias in ticket.aliases.items() if word in ticket.complaint)
    text = " , ".join([ticket.complaint, *ticket.addresses, *aliases])
    return bool(own & set(map(name_key, given)) or meant_in(text, given))


def _of_links(case: Case, links: Iterable[Seen[RadioLink]]) -> list[Device]:
    return [
        Device(name=link.peer, upstream=[link.device])
        for link in (seen.record for seen in links)
        if link.peer and link.role == "sector" and _are_meant(case, (link.peer, link.peer_mac, link.peer_ip))
    ]


def _of_onus(case: Case, onus: Iterable[Seen[Onu]]) -> list[Device]:
    return [
        Device(name=name_of_onu(onu), upstream=[name_of_port(onu.device, onu.port), onu.device])
        for onu in (seen.record for seen in onus)
        if _are_meant(case, (onu.label, onu.serial, onu.mac))
    ]


def _of_ports(case: Case, ports: Iterable[Seen[Port]]) -> list[Device]:
    """By its description, which must say more than "uplink"."""
    return [
        Device(name=name_of_port(port.device, port.port), upstream=[port.device])
        for port in (seen.record for seen in ports)
        if port.label and not port.label.isalpha() and _are_meant(case, [port.label])
    ]


def unless_named(case: Case, found: Finding) -> Finding:
    """Any sector or PON port has a few subscribers with a fault. Only the one that is asked about is the answer."""
    is_named = any(device.name in found.affects for device in case.subject.named)
    return replace(found, harmless=False) if is_named else found


def _labels(case: Case) -> list[str]:
    ticket, account = case.ticket, case.account
    given = [*([account.label] if account else ()), *ticket.devices, *ticket.subscribers, *ticket.names]
    return list(dict.fromkeys(given))[:_MAX_SEARCHED]


async def onus_of(case: Case, olts: Sequence[Router]) -> list[Answer[Onu] | None]:
    """The worst come first, so a large OLT is also asked for those that the ticket may name."""
    answers = await ask_all(olts, ONUS())
    if any(answer and answer.listing.omitted for answer in answers):
        for label in _labels(case):
            answers += await ask_all(olts, ONUS(containing=label))
    return answers


async def add_subjects(case: Case) -> None:
    if not (case.equipment and case.ticket.complains):
        return
    links, onus, ports = await asyncio.gather(
        ask_all(await with_radios(case), RADIO_LINKS()),
        onus_of(case, await answering(case, "olt")),
        ask_all(await with_ports(case), ROUTER_PORTS()),
    )
    named = [*_of_links(case, items(*links)), *_of_onus(case, items(*onus))]
    itself = meant_in(case.ticket.complaint, [each.name for each in case.equipment])
    named = named or [Device(name=name) for name in itself] or _of_ports(case, items(*ports))
    subject, known = case.subject, [*itself, *(each.name for each in named)]
    case.subject = replace(
        subject,
        named=subject.named + (named if not case.ticket.is_about_many or itself else []),
        unknown_names=[name for name in subject.unknown_names if name_key(name) not in map(name_key, known)],
    )


async def site_of_a_label(case: Case) -> str | None:
    """Of the station or ONU that a ticket names, if the inventory is small enough to ask all of it."""
    if not (
        case.providers(RADIO_LINKS)
        and case.ticket.complains
        and _labels(case)
        and await case.can_read_every_router()
    ):
        return None
    links, onus = await asyncio.gather(case.ask(RADIO_LINKS(limit=MAX_ROWS)), case.ask(ONUS(limit=MAX_ROWS)))
    for device in [*_of_links(case, items(links)), *_of_onus(case, items(onus))][:1]:
        case.equipment = await case.routers_named((device.upstream or [""])[-1])
    return case.equipment[0].device.site if case.equipment else None
