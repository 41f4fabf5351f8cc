"""Second witnesses for what a controller has lost, from the site's router and the one above it."""

import asyncio
from dataclasses import replace

from netops_network.identity import find_port
from netops_network.tables import Seen, items, probe_claim
from netops_playbooks.case import Case, Router
from netops_playbooks.checks.outages import lost_devices
from netops_playbooks.checks.upstream import seen_from_upstream
from netops_playbooks.confidence import CORROBORATED, inferred
from netops_playbooks.findings import Finding, finding
from netops_playbooks.roster import cables_from, counterpart, planned_devices
from netops_types import CauseKind
from netops_types.capabilities import HOSTS, LEASES
from netops_types.facts import Device
from netops_types.router_facts import Lease, Probe


async def look_closer(case: Case, found: Finding) -> Finding:
    """A better account of one finding of a lost device or site, or the same one."""
    if not case.routers:
        return found
    answers = [await lost_devices(scope) for scope in case.scopes]
    lost = [seen.record for answer in answers for seen in items(answer) if seen.record.name in found.devices]
    look = _dark_site if found.kind == CauseKind.SITE_UNREACHABLE else _silent_device
    better = await look(case, case.routers[0], found, lost) if lost else None
    if better is None:
        return found
    return replace(
        found,
        kind=better.kind,
        entities=better.entities,
        headline=better.headline,
        explanation=better.explanation,
        basis=better.basis,
        claims=(*found.claims[:2], *better.claims),
        next_steps=better.next_steps,
        impact=0.5 if better.kind == CauseKind.NOT_REPORTING else max(1, found.impact),
    )


async def _lease(router: Router, device: Device) -> Seen[Lease] | None:
    return next(iter(items(await router.ask(LEASES(mac=device.mac)))), None) if device.mac else None


async def _ping(case: Case, router: Router, device: Device) -> Seen[Probe] | None:
    address = device.ip or ((lease := await _lease(router, device)) and lease.record.ip)
    address = address or ((planned := counterpart(device, await planned_devices(case))) and planned.record.ip)
    return await router.ping(address, count=2) if address else None


async def _silent_device(case: Case, router: Router, found: Finding, lost: list[Device]) -> Finding | None:
    device = lost[0]
    if not await router.ports():
        return None
    probe, lease = await asyncio.gather(_ping(case, router, device), _lease(router, device))
    if probe and probe.record.received:
        heard = [
            s for s in items(await router.ask(HOSTS(ip=probe.record.target))) if s.record.ip and s.record.mac
        ]
        if heard and device.mac and heard[0].record.mac != device.mac:
            host = heard[0].record
            return finding(
                CauseKind.DUPLICATE_ADDRESS,
                [device.name],
                f"Another device answers at the address of {device.name}.",
                [heard[0].shows(f"{router.name} finds {host.ip} at {host.mac}.", "mac")],
                f"Find {host.mac} in the switches' tables, and give it or {device.name} another address.",
                basis=inferred("Only the router's ARP table shows it."),
            )
        return finding(
            CauseKind.NOT_REPORTING,
            [device.name],
            f"{device.name} has stopped reporting to its controller, but answers pings.",
            [probe_claim(probe)],
            f"Do not send anyone. Log in to {probe.record.target}, and check its controller's address, DNS and clock.",
            explanation="It has power and an address, and is probably still forwarding.",
            basis=CORROBORATED,
        )
    has_link = found.kind == CauseKind.NOT_REPORTING
    if has_link and lease and lease.record.status not in (None, "bound"):
        return finding(
            CauseKind.NO_LEASE,
            [device.name],
            f"{device.name} has a link, but no address.",
            [
                lease.shows(f"Its lease on {router.name} is {lease.record.status}.", "status"),
                probe and probe_claim(probe),
            ],
            f"Check the management VLAN on the port of {device.name}, and the DHCP server on {router.name}.",
            "Then power-cycle the port, so that it asks again.",
            basis=CORROBORATED if probe else inferred("It could not be pinged."),
        )
    return None


async def _dark_site(case: Case, router: Router, found: Finding, lost: list[Device]) -> Finding | None:
    ports = await router.ports()
    if not ports:
        return await seen_from_upstream(case, router, is_dark=True)
    probes = await asyncio.gather(*(_ping(case, router, device) for device in lost[:2]))
    if answered := [probe for probe in probes if probe and probe.record.received]:
        return finding(
            CauseKind.NOT_REPORTING,
            [found.site or router.name],
            f"The controller has lost {found.site}, but its devices answer pings.",
            map(probe_claim, answered),
            "Do not send anyone. Check the controller, and the site's path to it: DNS, firewall, certificates.",
            explanation="They have power and links, and are probably still forwarding.",
            basis=inferred("Why the controller has lost them is unknown."),
        )
    planned = await planned_devices(case)
    own, top = counterpart(router.device, planned), counterpart(lost[0], planned)
    for cable, record in await cables_from(case, [own.record.name]) if own and top else ():
        port = find_port(cable.port, ports)
        if top and cable.peer == top.record.name and port and port.record.up is False:
            name, is_off = lost[0].name, port.record.enabled is False
            return finding(
                CauseKind.PORT_DISABLED if is_off else CauseKind.SWITCH_DOWN,
                [router.name, name] if is_off else [name],
                f"{router.name} is up, but {cable.port}, which feeds {name}, is {'disabled' if is_off else 'down'}.",
                [
                    port.shows(f"{cable.port} of {router.name} is down.", "up", "enabled"),
                    record.shows(f"That port is cabled to {cable.peer}.", "peer_port"),
                ],
                f"Find out who disabled {cable.port}, then enable it."
                if is_off
                else f"Have someone check the power of {name}, and its cable to {cable.port} of {router.name}.",
                explanation="The building has power, and its uplink works.",
                basis=CORROBORATED,
            )
    return None
