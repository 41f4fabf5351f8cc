"""What the witnesses of a lost device amount to, in words."""

from collections.abc import Sequence
from dataclasses import replace

from netops_network.tables import Answer, Seen, cite, claim
from netops_playbooks.confidence import CORROBORATED, OBSERVED, Basis, inferred
from netops_playbooks.findings import Finding, clock
from netops_types import CauseKind, Claim
from netops_types.facts import Device, Link, Port
from netops_types.text import plural, some_of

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
    if not names:
        return ""
    return f" Disconnected behind it: {some_of(names, _VICTIMS_NAMED, device.behind_disconnected)}."


def _unwitnessed(item: Seen[Device], out: Sequence[Seen[Device]] = ()) -> Finding:
    """The least that is known of any lost device. A witness replaces parts of it."""
    device = item.record
    return Finding(
        kind=CauseKind.DEVICE_UNREACHABLE,
        entities=(device.name,),
        headline=f"{device.name} is disconnected from its controller.",
        explanation=f"It may be down, or may only have stopped reporting.{_victims(device, out)}",
        basis=inferred("Only its controller says so, and no port shows its link."),
        claims=(_state_claim(item),),
        next_steps=(f"Ping {device.ip or device.name}, and look at its switch port, before sending anyone.",),
        devices=frozenset([device.name]),
        upstream=tuple(device.upstream or ()),
        is_outage=True,
        impact=1 if device.behind_online else 1 + (device.behind_disconnected or 0),
        since=device.last_seen,
    )


def _down(item: Seen[Device], out: Sequence[Seen[Device]], witness: Claim, *steps: str) -> Finding:
    device, base = item.record, _unwitnessed(item)
    behind = 0 if device.behind_online else device.behind_disconnected
    return replace(
        base,
        kind=_DOWN.get(device.kind, CauseKind.LINK_DOWN),
        headline=f"{device.name} is down"
        + (f", and has cut off {plural(behind, 'device')}." if behind else "."),
        explanation=f"Its link is dead too: suspect power, hardware or cable.{_victims(device, out)}",
        basis=CORROBORATED,
        claims=(*base.claims, witness),
        next_steps=steps,
        # What is online behind a dead device has only kept its path to the controller.
        impact=1 + (device.behind_disconnected or 0) + (device.behind_online or 0),
    )


def _not_reporting(item: Seen[Device], witness: Claim, basis: Basis) -> Finding:
    device, base = item.record, _unwitnessed(item)
    return replace(
        base,
        kind=CauseKind.NOT_REPORTING,
        headline=f"{device.name} has stopped reporting to its controller, but its link is alive.",
        explanation="It has power, and is probably still forwarding.",
        basis=basis,
        claims=(*base.claims, witness),
        next_steps=(
            f"Do not send anyone yet. Ping {device.ip or device.name}, and log in to it.",
            "Check its path to the controller: inform address, DNS, management VLAN, firewall.",
        ),
        impact=0.5,  # an alert, but probably no outage
    )


def judged_by_port(item: Seen[Device], seen: Seen[Port] | None, out: Sequence[Seen[Device]]) -> Finding:
    device, base = item.record, _unwitnessed(item, out)
    if seen is None:
        return base
    port = seen.record
    where = f"port {port.port} of {port.device}"
    if port.enabled is False:
        return replace(
            base,
            kind=CauseKind.PORT_DISABLED,
            entities=(device.name, port.device),
            headline=f"{device.name} is cut off because {where} is disabled.",
            explanation=f"This is a setting, and can be undone remotely.{_victims(device, out)}",
            basis=OBSERVED,
            claims=(*base.claims, seen.shows(f"Its uplink, {where}, is disabled.", "enabled")),
            next_steps=(f"Find out who disabled {where} and why, then enable it.",),
        )
    if port.up is False:
        return _port_down(item, seen, out)
    if port.up is None or port.peer not in (None, device.name):  # another device keeps the port up
        return base
    traffic = f", receiving {port.rx_bytes_per_s} bytes a second" if port.rx_bytes_per_s is not None else ""
    witness = seen.shows(f"Its uplink, {where}, is up{traffic}.", "up", "rx_bytes_per_s")
    if device.behind_disconnected or port.rx_bytes_per_s == 0:
        return replace(
            base,
            headline=f"{device.name} is disconnected, though its link is up.",
            explanation=f"It may have hung, or lost its management network.{_victims(device, out)}",
            claims=(*base.claims, witness),
            next_steps=(f"Ping {device.ip or device.name}. Check the VLANs on {where}, then restart it.",),
        )
    return _not_reporting(
        item, witness, inferred("It was not pinged, so only its port shows that it is alive.")
    )


def _port_down(item: Seen[Device], seen: Seen[Port], out: Sequence[Seen[Device]]) -> Finding:
    device, port = item.record, seen.record
    where = f"port {port.port} of {port.device}"
    visit = f"Have someone check the power of {device.name}, and its cable to {where}."
    if device.kind != "access_point" or port.poe_on is None:
        return _down(item, out, seen.shows(f"Its uplink, {where}, is down.", "up"), visit)
    if not port.poe_on:
        witness = seen.shows(f"Its uplink, {where}, is down, and PoE is off there.", "poe_on")
        step = f"Unless it has its own power injector, turn PoE on for {where}."
        return replace(
            _down(item, out, witness, step, visit),
            explanation="PoE is turned off on its port, which may be all that is wrong.",
            basis=inferred("With PoE off, nothing shows whether the device itself works."),
        )
    if (port.poe_watts or 0) >= _RUNNING_WATTS:
        witness = seen.shows(
            f"Its uplink, {where}, has no link, yet gives {port.poe_watts:g} W.", "poe_watts"
        )
        return replace(
            _down(
                item, out, witness, f"Run the cable test on {where}.", "Re-terminate or replace the cable."
            ),
            kind=CauseKind.CABLE_FAULT,
            entities=(device.name, port.device),
            headline=f"{device.name} draws power from {where}, but has no link.",
            explanation="A broken data pair does that. So, less often, does a device that has hung.",
            basis=inferred("A device that has hung looks the same."),
        )
    power = "" if port.poe_watts is None else f", and gives {port.poe_watts:g} W"
    witness = seen.shows(f"Its uplink, {where}, is down{power}.", "up", "poe_watts")
    return _down(
        item, out, witness, f"Power-cycle {where}.", f"If it stays down: {visit[0].lower()}{visit[1:]}"
    )


def with_devices_online_behind(item: Seen[Device], links: Sequence[Seen[Link]]) -> Finding:
    name = item.record.name
    if alive := [link for link in links if link.record.up]:
        witness = alive[0].shows(
            f"{alive[0].record.device}, below it, is online, and the link between them is up.", "up"
        )
        unsure = inferred("A gateway with a link may still have stopped routing.")
        return _not_reporting(item, witness, unsure if item.record.kind == "gateway" else CORROBORATED)
    if dead := [link for link in links if link.record.up is False]:
        witness = dead[0].shows(f"{dead[0].record.device}, below it, reports its uplink down.", "up")
        return _down(item, (), witness, f"Have someone check the power of {name}, and its cables.")
    return _unwitnessed(item)


def shared_link(items: Sequence[Seen[Device]], seen: Seen[Port]) -> Finding:
    port, names = seen.record, [item.record.name for item in items]
    where = f"port {port.port} of {port.device}"
    return replace(
        _together(items),
        kind=CauseKind.LINK_DOWN,
        entities=(port.device,),
        headline=f"The link on {where} is down, and has cut off {plural(len(items), 'device')}.",
        explanation=f"An unmanaged switch probably joins them: {some_of(names, _VICTIMS_NAMED)}.",
        claims=(_state_claim(items[0]), seen.shows(f"Its uplink, {where}, is down.", "up")),
        next_steps=(
            f"Have someone follow the cable from {where}, and check the power of what is on its end.",
        ),
    )


def poe_failure(dark: Sequence[tuple[Seen[Device], Seen[Port]]], *, is_total: bool) -> Finding:
    items, ports = [item for item, _ in dark], [port for _, port in dark]
    switch, names = ports[0].record.device, sorted(item.record.name for item in items)
    numbers = ", ".join(str(port.record.port) for port in ports[:3])
    turned_off = not any(port.record.poe_on for port in ports)
    return replace(
        _together(items),
        kind=CauseKind.POE_FAILURE,
        entities=(switch,),
        headline=f"{switch} has stopped powering {plural(len(items), 'access point')}.",
        explanation=f"It is online, but they went dark together: {some_of(names, _VICTIMS_NAMED)}.",
        basis=CORROBORATED if is_total else inferred("Some of the switch's ports still give power."),
        claims=(
            _state_claim(items[0]),
            claim(
                f"Ports {numbers} of {switch} are down.",
                *(cite(p, "up", "poe_on", "poe_watts") for p in ports[:3]),
            ),
        ),
        next_steps=(
            "PoE is turned off on those ports. Find out why, then turn it on."
            if turned_off
            else f"Check the PoE budget and power supply of {switch}, then restart it.",
        ),
    )


def _together(items: Sequence[Seen[Device]]) -> Finding:
    return replace(
        _unwitnessed(items[0]),
        devices=frozenset(item.record.name for item in items),
        impact=sum(1 + (item.record.behind_disconnected or 0) for item in items),
    )


def whole_site(site: str, devices: Answer[Device], roots: Sequence[Seen[Device]]) -> Finding:
    lost = (devices.listing.counts or {})["disconnected"]
    top = max(roots, key=lambda item: (item.record.kind == "gateway", item.record.behind_disconnected or 0))
    device = top.record
    stands_for_site = device.kind == "gateway" or (device.behind_disconnected or 0) + 1 == lost
    return replace(
        _together(roots),
        kind=CauseKind.SITE_UNREACHABLE,
        entities=(device.name if stands_for_site else site,),
        headline=f"All {lost} devices at {site} are disconnected"
        + (f", from {device.name} down." if stands_for_site else "."),
        explanation="Its power, its uplink or its gateway has failed, or only its path to the controller. "
        "The controller alone cannot tell which.",
        claims=(
            devices.header.shows(f"{site} has {lost} devices disconnected, and none online.", "counts"),
            _state_claim(top),
        ),
        next_steps=(
            "Ping the site's gateway from upstream, and see whether its subscribers still pass traffic.",
            "Ask someone on site whether the building has power.",
        ),
        impact=lost,
        since=devices.listing.as_of,
    )


def busy(item: Seen[Device], out: Sequence[Seen[Device]]) -> Finding:
    device = item.record
    doing = (device.detail or {}).get("controller_says", "busy")
    return replace(
        _unwitnessed(item),
        kind=CauseKind.DEVICE_BUSY,
        headline=f"{device.name} is {doing}.",
        explanation=f"It should be back within minutes.{_victims(device, out)}",
        next_steps=(f"Wait ten minutes, and do not cut the power of {device.name} meanwhile.",),
        impact=0.5 + (device.behind_disconnected or 0),
    )


def switched_off(item: Seen[Device]) -> Finding:
    device = item.record
    is_disabled = device.state == "disabled"
    return replace(
        _unwitnessed(item),
        kind=CauseKind.OTHER,
        headline=f"{device.name} is {'disabled in' if is_disabled else 'not adopted by'} its controller.",
        explanation="It serves nobody in that state.",
        next_steps=(f"If it should be in service, {'enable' if is_disabled else 'adopt'} {device.name}.",),
        since=None,
        harmless=True,
    )
