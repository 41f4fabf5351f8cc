"""What the witnesses of a lost device amount to, in words."""

from collections.abc import Sequence
from dataclasses import replace

from netops_network.tables import Answer, Seen, cite, claim
from netops_playbooks.checks.ports import disabled_port, port_name
from netops_playbooks.confidence import CORROBORATED, Basis, corroborated_if, inferred
from netops_playbooks.findings import Blame, Finding, clock, retold
from netops_text.plain import plural, some_of
from netops_types import CauseKind, Claim
from netops_types.facts import Device, Link, Port

_DOWN = {
    "gateway": CauseKind.GATEWAY_DOWN,
    "switch": CauseKind.SWITCH_DOWN,
    "access_point": CauseKind.AP_DOWN,
}
_VICTIMS_NAMED = 6
_RUNNING_WATTS = 2


def _state_claim(item: Seen[Device]) -> Claim:
    device = item.record
    text = f"{device.name} is {device.state}"
    text += f", last seen {clock(device.last_seen)}" if device.last_seen else ""
    if behind := device.behind_disconnected:
        text += f", with {plural(behind, 'disconnected device')} behind it"
    fields = ["state", "last_seen", *(["behind_disconnected"] if behind else [])]
    return item.shows(f"{text}.", *fields)


def _victims(device: Device, out: Sequence[Seen[Device]]) -> str:
    names = sorted(item.record.name for item in out if item.record.cut_off_by == device.name)
    listed = some_of(names, _VICTIMS_NAMED, device.behind_disconnected)
    return f" Disconnected behind it: {listed}." if names else ""


def _loss(kind: CauseKind, lost: Sequence[Seen[Device]], *blamed: str, impact: float | None = None) -> Blame:
    """Of the first of the devices, unless others are blamed."""
    first, names = lost[0].record, frozenset(item.record.name for item in lost)
    behind = sum(item.record.behind_disconnected or 0 for item in lost if not item.record.behind_online)
    above, size = tuple(first.upstream or ()), impact or len(lost) + behind
    return Blame(kind, blamed or (first.name,), names, upstream=above, impact=size, since=first.last_seen)


def _unwitnessed(item: Seen[Device], out: Sequence[Seen[Device]] = ()) -> Finding:
    device = item.record
    return _loss(CauseKind.DEVICE_UNREACHABLE, [item]).because(
        f"{device.name} is disconnected from its controller.",
        [_state_claim(item)],
        f"Ping {device.ip or device.name}, and look at its switch port, before sending anyone.",
        explanation=f"It may be down, or may only have stopped reporting.{_victims(device, out)}",
        basis=inferred("Only its controller says so, and no port shows its link."),
    )


def _down(item: Seen[Device], out: Sequence[Seen[Device]], witness: Claim, *steps: str) -> Finding:
    device = item.record
    behind = 0 if device.behind_online else device.behind_disconnected
    # What is online behind a dead device has only kept its path to the controller.
    impact = 1 + (device.behind_disconnected or 0) + (device.behind_online or 0)
    return _loss(_DOWN.get(device.kind, CauseKind.LINK_DOWN), [item], impact=impact).because(
        f"{device.name} is down" + (f", and has cut off {plural(behind, 'device')}." if behind else "."),
        [_state_claim(item), witness],
        *steps,
        explanation=f"Its link is dead too: suspect power, hardware or cable.{_victims(device, out)}",
        basis=CORROBORATED,
    )


def _not_reporting(item: Seen[Device], witness: Claim, basis: Basis) -> Finding:
    return _loss(CauseKind.NOT_REPORTING, [item], impact=0.5).because(  # an alert, but probably no outage
        f"{item.record.name} has stopped reporting to its controller, but its link is alive.",
        [_state_claim(item), witness],
        f"Do not send anyone yet. Ping {item.record.ip or item.record.name}, and log in to it.",
        "Check its path to the controller: inform address, DNS, management VLAN, firewall.",
        explanation="It has power, and is probably still forwarding.",
        basis=basis,
    )


def judged_by_port(item: Seen[Device], seen: Seen[Port] | None, out: Sequence[Seen[Device]]) -> Finding:
    device, base = item.record, _unwitnessed(item, out)
    if seen is None:
        return base
    port, where = seen.record, port_name(seen)
    if disabled := disabled_port(seen, device.name):
        return replace(retold(base, disabled), explanation=disabled.explanation + _victims(device, out))
    if port.up is False:
        return _port_down(item, seen, out)
    if port.up is None or port.peer not in (None, device.name):  # another device keeps the port up
        return base
    traffic = f", receiving {port.rx_bytes_per_s} bytes a second" if port.rx_bytes_per_s is not None else ""
    witness = seen.shows(f"Its uplink, {where}, is up{traffic}.", "up", "rx_bytes_per_s")
    if not (device.behind_disconnected or port.rx_bytes_per_s == 0):
        return _not_reporting(item, witness, inferred("Only its port shows that it is alive, and no ping."))
    return _loss(CauseKind.DEVICE_UNREACHABLE, [item]).because(
        f"{device.name} is disconnected, though its link is up.",
        [_state_claim(item), witness],
        f"Ping {device.ip or device.name}. Check the VLANs on {where}, then restart it.",
        explanation=f"It may have hung, or lost its management network.{_victims(device, out)}",
        basis=inferred("Nothing shows why it is silent."),
    )


def _port_down(item: Seen[Device], seen: Seen[Port], out: Sequence[Seen[Device]]) -> Finding:
    device, port, where = item.record, seen.record, port_name(seen)
    visit = f"Have someone check the power of {device.name}, and its cable to {where}."
    if device.kind != "access_point" or port.poe_on is None:
        return _down(item, out, seen.shows(f"Its uplink, {where}, is down.", "up"), visit)
    if not port.poe_on:
        witness = seen.shows(f"Its uplink, {where}, is down, and PoE is off there.", "poe_on")
        step = f"Unless it has its own power injector, turn PoE on for {where}."
        unsure = inferred("With PoE off, nothing shows whether the device itself works.")
        why = "PoE is turned off on its port, which may be all that is wrong."
        return replace(_down(item, out, witness, step, visit), explanation=why, basis=unsure)
    power = "" if port.poe_watts is None else f", and gives {port.poe_watts:g} W"
    witness = seen.shows(f"Its uplink, {where}, is down{power}.", "up", "poe_watts")
    if (port.poe_watts or 0) < _RUNNING_WATTS:
        return _down(item, out, witness, f"Power-cycle {where}.", f"If it stays down: h{visit[1:]}")
    return _loss(CauseKind.CABLE_FAULT, [item], device.name, port.device).because(
        f"{device.name} draws power from {where}, but has no link.",
        [_state_claim(item), witness],
        f"Run the cable test on {where}. Then re-terminate or replace the cable.",
        explanation="A broken data pair does that. So, less often, does a device that has hung.",
        basis=inferred("A device that has hung looks the same."),
    )


def with_devices_online_behind(item: Seen[Device], links: Sequence[Seen[Link]]) -> Finding:
    for link in (link for link in links if link.record.up):
        witness = link.shows(f"{link.record.device}, below it, is online, and their link is up.", "up")
        basis = corroborated_if(item.record.kind != "gateway", "A gateway with a link may not be routing.")
        return _not_reporting(item, witness, basis)
    for link in (link for link in links if link.record.up is False):
        witness = link.shows(f"{link.record.device}, below it, reports its uplink down.", "up")
        return _down(item, (), witness, f"Have someone check the power and cables of {item.record.name}.")
    return _unwitnessed(item)


def shared_link(items: Sequence[Seen[Device]], seen: Seen[Port]) -> Finding:
    names, where = some_of([item.record.name for item in items], _VICTIMS_NAMED), port_name(seen)
    return _loss(CauseKind.LINK_DOWN, items, seen.record.device).because(
        f"The link on {where} is down, and has cut off {plural(len(items), 'device')}.",
        [_state_claim(items[0]), seen.shows(f"Its uplink, {where}, is down.", "up")],
        f"Have someone follow the cable from {where}, and check the power of what is on its end.",
        explanation=f"An unmanaged switch probably joins them: {names}.",
        basis=inferred("A cut cable and a dead switch at its end look alike."),
    )


def poe_failure(dark: Sequence[tuple[Seen[Device], Seen[Port]]], *, is_total: bool) -> Finding:
    items, ports = [item for item, _ in dark], [port for _, port in dark]
    switch, names = ports[0].record.device, sorted(item.record.name for item in items)
    text = f"Ports {', '.join(str(port.record.port) for port in ports[:3])} of {switch} are down."
    return _loss(CauseKind.POE_FAILURE, items, switch).because(
        f"{switch} has stopped powering {plural(len(items), 'access point')}.",
        [_state_claim(items[0]), claim(text, *(cite(p, "up", "poe_on", "poe_watts") for p in ports[:3]))],
        f"Check the PoE budget and power supply of {switch}, then restart it."
        if any(port.record.poe_on for port in ports)
        else "PoE is turned off on those ports. Find out why, then turn it on.",
        explanation=f"It is online, but they went dark together: {some_of(names, _VICTIMS_NAMED)}.",
        basis=corroborated_if(is_total, "Some of the switch's ports still give power."),
    )


def whole_site(site: str, devices: Answer[Device], roots: Sequence[Seen[Device]]) -> Finding:
    lost = (devices.listing.counts or {})["disconnected"]
    top = max(roots, key=lambda item: (item.record.kind == "gateway", item.record.behind_disconnected or 0))
    name = top.record.name
    is_above_all = top.record.kind == "gateway" or top.record.behind_disconnected == lost - 1
    loss = _loss(CauseKind.SITE_UNREACHABLE, roots, name if is_above_all else site, impact=lost)
    counted = devices.header.shows(f"{site} has {lost} devices disconnected, and none online.", "counts")
    return replace(loss, since=devices.listing.as_of).because(
        f"All {lost} devices at {site} are disconnected" + (f", from {name} down." if is_above_all else "."),
        [counted, _state_claim(top)],
        "Ping the site's gateway from upstream, and see whether its subscribers still pass traffic.",
        "Ask someone on site whether the building has power.",
        explanation="Its power, its uplink or its gateway has failed, or only its path to the controller.",
        basis=inferred(
            "Only the controller shows it, and it cannot tell a dead site from one that is cut off."
        ),
    )


def busy(item: Seen[Device], out: Sequence[Seen[Device]]) -> Finding:
    device = item.record
    return _loss(CauseKind.DEVICE_BUSY, [item], impact=0.5 + (device.behind_disconnected or 0)).because(
        f"{device.name} is {(device.detail or {}).get('controller_says', 'busy')}.",
        [_state_claim(item)],
        f"Wait ten minutes, and do not cut the power of {device.name} meanwhile.",
        explanation=f"It should be back within minutes.{_victims(device, out)}",
        basis=inferred("Only its controller says so."),
    )


def switched_off(item: Seen[Device]) -> Finding:
    name, is_disabled = item.record.name, item.record.state == "disabled"
    return replace(_loss(CauseKind.OTHER, [item]), since=None, harmless=True).because(
        f"{name} is {'disabled in' if is_disabled else 'not adopted by'} its controller.",
        [_state_claim(item)],
        f"If it should be in service, {'enable' if is_disabled else 'adopt'} {name}.",
        basis=inferred("It may be meant to be out of service."),
    )
