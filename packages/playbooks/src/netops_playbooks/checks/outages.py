"""Devices that their controller has lost. "Not reporting" is not "down", so each needs a second witness."""

import asyncio
from collections import defaultdict
from datetime import datetime, timedelta

from netops_network.symptoms import STALE, TOGETHER
from netops_network.tables import Answer, Seen, items
from netops_playbooks.checks import lost
from netops_playbooks.findings import LOST, Finding, Survey, age_order, clock
from netops_playbooks.scope import Scope, lost_devices
from netops_text.plain import plural
from netops_types.capabilities import DEVICES, LINKS, PORTS
from netops_types.facts import Device, Port

# Each costs a call. The rest are reported without a witness.
_MAX_WITNESSES = 6
_MIN_POE_VICTIMS = 3
# Devices report every minute or so. This leaves room for a clock that is wrong by an hour.
_FRESH = timedelta(minutes=90)
# No controller stays frozen so long unnoticed, but one without NTP is easily so far out.
_WRONG_CLOCK = timedelta(days=30)
Devices = list[Seen[Device]]


async def check_outages(scope: Scope, devices: Answer[Device] | None, now: datetime) -> Survey:
    if devices is None:
        return Survey(blind_spots=["the state of the devices"])
    survey, counts = _overview(scope, devices, now), devices.listing.counts or {}
    seen = await _with_subjects(scope, devices)
    out = [item for item in seen if item.record.state in ("disconnected", "busy")]
    roots = [item for item in out if not item.record.cut_off_by]
    is_dark = counts.get("disconnected", 0) > 1 and not counts.get("online") and not counts.get("busy")
    dark = [lost.whole_site(scope.site.name, devices, roots)] if is_dark and roots else []
    if dark and not scope.switches:
        return survey + Survey(findings=dark)

    survey.findings += [lost.busy(item, out) for item in roots if item.record.state == "busy"]
    survey.findings += [lost.switched_off(s) for s in seen if s.record.state in ("disabled", "unadopted")]
    disconnected = [item for item in roots if item.record.state == "disconnected"]
    survey.findings += await _witnessed(scope, disconnected, out, devices)
    recent = [found for found in survey.findings if not (found.harmless or _is_stale(found.since, devices))]
    if dark and all(each.kind in LOST for each in recent) and not await _one_switch_explains(scope, out):
        survey.findings = dark  # another controller's switches show no cause
    return survey


async def _one_switch_explains(scope: Scope, out: Devices) -> bool:
    """Some hang on a lost switch, and others of the site's switches work. The rest may only lack a cable on record."""
    if not (scope.switches and any(item.record.cut_off_by for item in out)):
        return False
    switches = await lost_devices(scope.switches)
    return bool(switches and (switches.listing.counts or {}).get("online"))


def _is_stale(time: datetime | None, devices: Answer[Device]) -> bool:
    now = devices.listing.as_of
    return bool(now and time and now - time > STALE)


async def _witnessed(scope: Scope, roots: Devices, out: Devices, devices: Answer[Device]) -> list[Finding]:
    by_parent: defaultdict[str | None, list[Seen[Device]]] = defaultdict(list)
    for item in roots:
        device = item.record
        if not device.behind_online:
            by_parent[device.upstream[0] if device.upstream and device.upstream_port else None].append(item)
    jobs = [_seen_from_below(scope, item) for item in roots if item.record.behind_online]
    for at, (parent, children) in enumerate(by_parent.items()):
        jobs.append(_seen_from_above(scope, parent if at < _MAX_WITNESSES else None, children, out, devices))
    return [found for findings in await asyncio.gather(*jobs) for found in findings]


def _overview(scope: Scope, devices: Answer[Device], now: datetime) -> Survey:
    survey, counts, site = Survey(), devices.listing.counts or {}, scope.site.name
    online, disconnected = counts.get("online", 0), counts.get("disconnected", 0)
    if online:
        text = f"{site} has {plural(online, 'device')} online and {disconnected or 'none'} disconnected."
        survey.all_clear.append(devices.header.shows(text, "counts"))
    elif not disconnected:
        survey.blind_spots.append(f"any working device at {site}")
    if online and (newest := devices.listing.as_of) and now - newest > _FRESH:
        heard = f"the controller last heard from {site} at {clock(newest)}"
        if now - newest < _WRONG_CLOCK:
            survey.blind_spots.append(f"the present: {heard}")
        else:
            survey.notes.append(f"Its clock is probably wrong: {heard}.")
    if unknown := counts.get("unknown"):
        survey.blind_spots.append(f"the state of {plural(unknown, 'device')}")
    return survey


async def _with_subjects(scope: Scope, devices: Answer[Device]) -> list[Seen[Device]]:
    """The ticket's own devices first, even where a long list left them out."""
    subjects = [device for device in scope.named + scope.hinted if device.state != "online"]
    wanted = {device.name for device in subjects}
    if not scope.switches:  # or what cut them off is another controller's
        wanted |= {device.cut_off_by for device in subjects if device.cut_off_by}
    seen = list(devices.items)
    if missing := wanted - {item.record.name for item in seen}:
        more = await scope.system.ask(DEVICES(site=scope.site.id, devices=sorted(missing)))
        seen += items(more)
    return sorted(seen, key=lambda item: item.record.name not in wanted)


async def _seen_from_below(scope: Scope, item: Seen[Device]) -> list[Finding]:
    """Devices below it are online. Either it forwards, or the controller is on their side of it."""
    name = item.record.name
    answer = await scope.system.ask(LINKS(site=scope.site.id, devices=[name], limit=5))
    links = [link for link in items(answer) if link.record.device != name]
    return [lost.with_devices_online_behind(item, links)]


async def _seen_from_above(
    scope: Scope, parent: str | None, children: Devices, out: Devices, devices: Answer[Device]
) -> list[Finding]:
    ports: dict[str, Seen[Port]] = {}
    # Whether PoE has failed shows only in the switch's other ports.
    whole_switch = sum(not _is_stale(c.record.last_seen, devices) for c in children) >= _MIN_POE_VICTIMS
    if parent:
        known = [at for child in children if (at := child.record.upstream_port) is not None]
        wanted = [] if whole_switch else known
        wired = scope.switches or scope
        answer = await wired.system.ask(PORTS(site=wired.site.id, device=parent, ports=wanted))
        ports = {str(seen.record.port): seen for seen in items(answer)}

    def port_of(child: Seen[Device]) -> Seen[Port] | None:
        return ports.get(str(child.record.upstream_port))

    findings = []
    for group in _lost_together(children):
        down = [(child, port) for child in group if (port := port_of(child)) and port.record.up is False]
        dark = [(child, port) for child, port in down if port.record.enabled is not False]
        shared = _shared_cause(dark, list(ports.values()), whole_switch=whole_switch)
        explained = [child for child, _ in dark] if shared else []
        findings += [shared] if shared else []
        findings += [lost.judged_by_port(each, port_of(each), out) for each in group if each not in explained]
    return findings


def _lost_together(devices: list[Seen[Device]]) -> list[list[Seen[Device]]]:
    groups: list[list[Seen[Device]]] = []
    for item in sorted(devices, key=lambda item: age_order(item.record.last_seen)):
        time, last = item.record.last_seen, groups[-1][-1].record.last_seen if groups else None
        if groups and (time - last <= TOGETHER if time and last else time == last):
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups


def _shared_cause(
    dark: list[tuple[Seen[Device], Seen[Port]]], ports: list[Seen[Port]], *, whole_switch: bool
) -> Finding | None:
    if len(dark) > 1 and len({port.record.port for _, port in dark}) == 1:
        return lost.shared_link([child for child, _ in dark], dark[0][1])
    unpowered = all(c.record.kind == "access_point" and not port.record.poe_watts for c, port in dark)
    if not (whole_switch and unpowered and len(dark) >= _MIN_POE_VICTIMS):
        return None
    metered = all(port.record.poe_watts is not None for _, port in dark)
    working = [p for p in ports if (p.record.poe_watts if metered else p.record.up and p.record.poe_on)]
    if len(dark) < 4 * len(working) or all(port.record.poe_on is None for _, port in dark):
        return None
    return lost.poe_failure(dark, is_total=metered and not working)
