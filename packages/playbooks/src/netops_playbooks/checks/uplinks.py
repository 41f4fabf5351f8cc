"""Slow Wi-Fi that comes from a cable: the wrong speed or duplex, or errors."""

from collections import defaultdict
from collections.abc import Iterable

from netops_network import symptoms
from netops_network.tables import Seen, items
from netops_playbooks.confidence import corroborated_if, guessed, inferred
from netops_playbooks.findings import Blame, Finding, Survey, blame
from netops_playbooks.scope import Scope, worst_and_subjects
from netops_text.plain import plural
from netops_types import CauseKind
from netops_types.capabilities import DEVICES, LINKS, PORTS
from netops_types.facts import Device, Link, Port

_UNDATED = inferred("The counter does not say when the errors happened.")


async def check_uplinks(scope: Scope, *, knows_clients: bool) -> Survey:
    """A controller that has only the switches counts no wireless clients behind them."""
    answer, links = await worst_and_subjects(scope, LINKS)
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
            link = Link(device=parent, errors=errors, error_pct=100 * errors / packets if packets else None)
            if seen.record.port in by_port and symptoms.errs_often(link):
                survey.findings.append(await _bad_port(scope, by_port[seen.record.port], seen))
    return survey


async def _bad_port(scope: Scope, device: Device, seen: Seen[Port]) -> Finding:
    port = f"Port {seen.record.port} of {seen.record.device}"
    found = items(await scope.system.ask(DEVICES(site=scope.site.id, devices=[device.name])))
    states = [each.shows(f"{device.name} is {each.record.state}.", "state") for each in found]
    return blame(CauseKind.PORT_ERRORS, [device.name, seen.record.device], between=[device.name]).because(
        f"{port}, which feeds {device.name}, has many errors.",
        [seen.shows(f"{port} has counted {seen.record.errors} errors.", "packets"), *states],
        f"Read its counter again in a minute. If it rises, replace the cable to {device.name}.",
        basis=_UNDATED,
    )


def _judge(seen: Seen[Link], knows_clients: bool) -> Finding | None:
    link, above = seen.record, tuple(seen.record.upstream or ())
    which = f"link from {link.device} to {above[0]}" if above else f"uplink of {link.device}"
    port = f"port {link.upstream_port} of {above[0]}" if link.upstream_port and above else "the port above it"
    cable = f"Re-terminate or replace the cable from {link.device} to {port}."
    settings = f"Check that neither {link.device} nor {port} has a fixed speed or duplex."

    def at_the_link(kind: CauseKind, *, harmless: bool = False) -> Blame:
        harmless = harmless or (knows_clients and link.clients == 0)
        ends = link.device, *above[:1]
        return Blame(kind, ends, frozenset(ends[:1]), harmless, above, impact=link.clients or 1)

    if symptoms.is_half_duplex(link):
        field = "full_duplex" if link.full_duplex is False else "upstream_full_duplex"
        return at_the_link(CauseKind.DUPLEX_MISMATCH).because(
            f"The {which} runs at half duplex.",
            [seen.shows(f"The {which} is half duplex.", field)],
            settings,
            cable,
            explanation="Frames collide whenever both ends send.",
            basis=corroborated_if(link.upstream_full_duplex is not None, "The other end could not be read."),
        )
    if symptoms.is_slow(link):
        capable = f", though it can do {link.capable_mbps}" if link.capable_mbps else ""
        is_agreed = link.capable_mbps and link.upstream_speed_mbps == link.speed_mbps
        is_by_design = link.to_provider is True and link.speed_mbps == 100  # as many a provider's hand-off is
        text = f"The {which} runs at {link.speed_mbps} Mbit/s{capable}."
        return at_the_link(CauseKind.UPLINK_SPEED, harmless=is_by_design).because(
            f"The {which} runs at only {link.speed_mbps} Mbit/s.",
            [seen.shows(text, "speed_mbps", "capable_mbps")],
            settings,
            cable,
            explanation="A broken pair in a cable does that, and so does a fixed setting.",
            basis=corroborated_if(is_agreed, "Both ends were not seen to be slower than they can be."),
        )
    if not symptoms.has_errors(link):
        return None
    counted, is_often = f"The {which} has counted {link.errors} errors", symptoms.errs_often(link)
    return at_the_link(CauseKind.PORT_ERRORS, harmless=not is_often).because(
        f"{counted}, in {link.error_pct}% of its frames." if is_often else f"{counted} since it started.",
        [seen.shows(f"{counted}.", "errors", "error_pct")],
        f"Read the error counter of {port} again in a minute. If it rises: r{cable[1:]}",
        basis=_UNDATED if is_often else guessed("The errors are few, and may be old."),
    )
