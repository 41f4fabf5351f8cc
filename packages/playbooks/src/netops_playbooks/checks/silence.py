"""Second witnesses for what a controller has lost, from the site's router and the one above it."""

import asyncio
from dataclasses import replace

from netops_network.graph import cable_claim
from netops_network.identity import find_port, same_device
from netops_network.tables import Seen, items, probe_claim
from netops_playbooks.case import Case, Router
from netops_playbooks.checks.ports import disabled_port, down_claim
from netops_playbooks.checks.upstream import seen_from_upstream
from netops_playbooks.confidence import CORROBORATED, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame, retold
from netops_playbooks.inventory import cabled, planned_devices
from netops_playbooks.scope import lost_devices
from netops_types import CauseKind
from netops_types.capabilities import HOSTS, LEASES
from netops_types.facts import Device
from netops_types.router_facts import Lease, Probe


async def look_closer(case: Case, found: Finding) -> Finding:
    """A better account of one finding of a lost device or site, or the same one."""
    if not case.routers:
        return found
    answers = [await lost_devices(scope) for scope in case.scopes]
    lost = [seen.record for seen in items(*answers) if seen.record.name in found.affects]
    look = _dark_site if found.kind == CauseKind.SITE_UNREACHABLE else _silent_device
    better = await look(case, case.routers[0], found, lost) if lost else None
    is_alive = better and better.kind == CauseKind.NOT_REPORTING
    impact = 0.5 if is_alive else max(1, found.impact)
    return replace(retold(found, better), impact=impact) if better else found


async def _lease(router: Router, device: Device) -> Seen[Lease] | None:
    return next(iter(items(await router.ask(LEASES(mac=device.mac)))), None) if device.mac else None


async def _ping(case: Case, router: Router, device: Device) -> Seen[Probe] | None:
    address = device.ip or ((lease := await _lease(router, device)) and lease.record.ip)
    address = address or ((planned := same_device(device, await planned_devices(case))) and planned.record.ip)
    return await router.ping(address, count=2) if address else None


async def _silent_device(case: Case, router: Router, found: Finding, lost: list[Device]) -> Finding | None:
    device = lost[0]
    if not await router.ports():
        return None
    probe, lease = await asyncio.gather(_ping(case, router, device), _lease(router, device))
    if probe and probe.record.received:
        hosts = items(await router.ask(HOSTS(ip=probe.record.target)))
        heard = [seen for seen in hosts if seen.record.ip and seen.record.mac]
        if heard and device.mac and heard[0].record.mac != device.mac:
            host = heard[0].record
            return blame(CauseKind.DUPLICATE_ADDRESS, [device.name]).because(
                f"Another device answers at the address of {device.name}.",
                [heard[0].shows(f"{router.name} finds {host.ip} at {host.mac}.", "mac")],
                f"Find {host.mac} in the switches' tables, and give it or {device.name} another address.",
                basis=inferred("Only the router's ARP table shows it."),
            )
        return blame(CauseKind.NOT_REPORTING, [device.name]).because(
            f"{device.name} has stopped reporting to its controller, but answers pings.",
            [probe_claim(probe)],
            f"Do not send anyone. Log in to {probe.record.target}, and check its controller's address, DNS and clock.",
            explanation="It has power and an address, and is probably still forwarding.",
            basis=CORROBORATED,
        )
    has_link = found.kind == CauseKind.NOT_REPORTING
    if has_link and lease and lease.record.status not in (None, "bound"):
        state = lease.shows(f"Its lease on {router.name} is {lease.record.status}.", "status")
        return blame(CauseKind.NO_LEASE, [device.name]).because(
            f"{device.name} has a link, but no address.",
            [state, probe and probe_claim(probe)],
            f"Check the management VLAN on the port of {device.name}, and the DHCP server on {router.name}.",
            "Then power-cycle the port, so that it asks again.",
            basis=corroborated_if(probe, "It could not be pinged."),
        )
    return None


async def _dark_site(case: Case, router: Router, found: Finding, lost: list[Device]) -> Finding | None:
    ports = await router.ports()
    if not ports:
        return await seen_from_upstream(case, router, is_dark=True)
    probes = await asyncio.gather(*(_ping(case, router, device) for device in lost[:2]))
    if answered := [probe for probe in probes if probe and probe.record.received]:
        lists = [(each.site.name, items(await lost_devices(each))) for each in case.scopes]
        site = next(name for name, its in lists if lost[0] in (seen.record for seen in its))
        return blame(CauseKind.NOT_REPORTING, [site]).because(
            f"The controller has lost {case.site}, but its devices answer pings.",
            map(probe_claim, answered),
            "Do not send anyone. Check the controller, and the site's path to it: DNS, firewall, certificates.",
            explanation="They have power and links, and are probably still forwarding.",
            basis=inferred("Why the controller has lost them is unknown."),
        )
    planned = await planned_devices(case)
    own, top = same_device(router.device, planned), same_device(lost[0], planned)
    for cable in (await cabled(case, [own.record.name])).at(own.record.name) if own and top else ():
        port, name = find_port(cable.port, ports), lost[0].name
        if top and cable.peer == top.record.name and port and port.record.up is False:
            proof = [cable_claim(cable)]
            return disabled_port(port, name, proof, router) or blame(CauseKind.SWITCH_DOWN, [name]).because(
                f"{router.name} is up, but {cable.port}, which feeds {name}, is down.",
                [down_claim(port), *proof],
                f"Have someone check the power of {name}, and its cable to {cable.port} of {router.name}.",
                explanation="The building has power, and its uplink works.",
                basis=CORROBORATED,
            )
    return None
