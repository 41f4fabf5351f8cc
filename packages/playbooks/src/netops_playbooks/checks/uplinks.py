"""Slow Wi-Fi that comes from a cable: the wrong speed or duplex, or errors."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from netops_network.tables import Seen, items
from netops_playbooks.confidence import CORROBORATED, guessed, inferred
from netops_playbooks.findings import Finding, Survey, finding
from netops_playbooks.scope import Scope
from netops_playbooks.subjects import site_and_subjects
from netops_types import CauseKind, Claim, symptoms
from netops_types.capabilities import DEVICES, LINKS, PORTS
from netops_types.facts import Device, Link, Port
from netops_types.text import plural


async def check_uplinks(scope: Scope, *, knows_clients: bool) -> Survey:
    """A controller that has only the switches counts no wireless clients behind them."""
    answer, links = await site_and_subjects(scope, LINKS)
    findings = [found for seen in links if (found := _judge(seen, knows_clients))]
    if answer is None or not links:
        return Survey(findings=findings, blind_spots=["the uplinks' speed, duplex and errors"])
    survey = Survey(findings=findings)
    if (answer.listing.counts or {}).get("unwell") == 0:
        has_counters = any(seen.record.errors is not None for seen in links)
        faults = "slow, half duplex or full of errors" if has_counters else "slow or half duplex"
        text = f"Of {plural(answer.listing.total, 'uplink')}, none is {faults}."
        survey.all_clear.append(answer.header.shows(text, "counts"))
    return survey


async def check_switch_ports(scope: Scope, devices: Iterable[Device]) -> Survey:
    """An access point under another controller's switch counts no errors itself, so its port is read."""
    if (switches := scope.switches) is None:
        return Survey()
    survey, fed = Survey(), defaultdict[str, dict[int | str, Device]](dict)
    for device in devices:
        if device.upstream and device.upstream_port:
            fed[device.upstream[0]][device.upstream_port] = device
    for parent, by_port in fed.items():
        ports = await switches.system.ask(PORTS(site=switches.site.id, device=parent, ports=[*by_port]))
        for seen in items(ports):
            errors, packets = seen.record.errors or 0, seen.record.packets
            if (
                packets
                and seen.record.port in by_port
                and symptoms.errs_often(Link(device=parent, errors=errors, error_pct=100 * errors / packets))
            ):
                survey.findings.append(await _bad_port(scope, by_port[seen.record.port], seen))
    return survey


async def _bad_port(scope: Scope, device: Device, seen: Seen[Port]) -> Finding:
    port = f"Port {seen.record.port} of {seen.record.device}"
    return finding(
        CauseKind.PORT_ERRORS,
        [device.name, seen.record.device],
        f"{port}, which feeds {device.name}, spoils many frames.",
        [
            seen.shows(f"{port} has counted {seen.record.errors} errors.", "packets"),
            *await _exists(scope, device),
        ],
        f"Read its counter again in a minute. If it rises, replace the cable to {device.name}.",
        basis=inferred("The counter does not say when the errors happened."),
        between=[device.name],
    )


async def _exists(scope: Scope, device: Device) -> list[Claim]:
    found = await scope.system.ask(DEVICES(site=scope.site.id, devices=[device.name]))
    return [seen.shows(f"{device.name} is {seen.record.state}.", "state") for seen in items(found)]


def _judge(seen: Seen[Link], knows_clients: bool) -> Finding | None:
    link = seen.record
    parent = link.upstream[0] if link.upstream else None
    which = f"link from {link.device} to {parent}" if parent else f"uplink of {link.device}"
    port = f"port {link.upstream_port} of {parent}" if link.upstream_port and parent else "the port above it"
    cable = f"Re-terminate or replace the cable from {link.device} to {port}."
    counted = f"The {which} has counted {'some' if link.errors is None else link.errors} errors"
    base = Finding(
        kind=CauseKind.PORT_ERRORS,
        entities=(link.device, parent) if parent else (link.device,),
        headline=f"{counted} since its last restart.",
        explanation="The counter does not say when, so they may be old.",
        basis=inferred("The counter does not say when the errors happened."),
        claims=(seen.shows(f"{counted}.", "errors", "error_pct"),),
        next_steps=(
            f"Read the error counter of {port} again in a minute.",
            f"If it rises: {cable[0].lower()}{cable[1:]}",
        ),
        devices=frozenset([link.device]),
        upstream=tuple(link.upstream or ()),
        impact=link.clients or 1,
        harmless=knows_clients and link.clients == 0,
    )
    settings = f"Check that neither {link.device} nor {port} has a fixed speed or duplex."
    if symptoms.is_half_duplex(link):
        field = "full_duplex" if link.full_duplex is False else "upstream_full_duplex"
        return replace(
            base,
            kind=CauseKind.DUPLEX_MISMATCH,
            headline=f"The {which} runs at half duplex.",
            explanation="Frames collide whenever both ends send.",
            basis=CORROBORATED
            if link.upstream_full_duplex is not None
            else inferred("The other end could not be read."),
            claims=(seen.shows(f"The {which} is half duplex.", field),),
            next_steps=(settings, cable),
        )
    if symptoms.is_slow(link):
        capable = f", though it can do {link.capable_mbps}" if link.capable_mbps else ""
        text = f"The {which} runs at {link.speed_mbps} Mbit/s{capable}."
        return replace(
            base,
            kind=CauseKind.UPLINK_SPEED,
            headline=f"The {which} runs at only {link.speed_mbps} Mbit/s.",
            explanation="A broken pair in a cable does that, and so does a fixed setting.",
            basis=CORROBORATED
            if link.capable_mbps and link.upstream_speed_mbps == link.speed_mbps
            else inferred("Both ends were not seen to be slower than they can be."),
            claims=(seen.shows(text, "speed_mbps", "capable_mbps"),),
            next_steps=(settings, cable),
            # A provider's hand-off is often Fast Ethernet by design.
            harmless=base.harmless or (link.to_provider is True and link.speed_mbps == 100),
        )
    if symptoms.errs_often(link):
        return replace(base, headline=f"The {which} has spoilt {link.error_pct}% of its frames.")
    return (
        replace(base, basis=guessed("The errors are few, and may be old."), impact=0, harmless=True)
        if symptoms.has_errors(link)
        else None
    )
