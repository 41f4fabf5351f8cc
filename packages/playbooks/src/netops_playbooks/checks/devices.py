"""A site as its controllers see it: what is lost, and if that explains nothing, what is slow."""

import asyncio
from collections import Counter
from dataclasses import replace

from netops_network.tables import items, omitted_from
from netops_playbooks.case import Case, check
from netops_playbooks.checks.history import check_history
from netops_playbooks.checks.losses import with_causes
from netops_playbooks.checks.outages import check_outages
from netops_playbooks.checks.radios import check_radios
from netops_playbooks.checks.uplinks import check_switch_ports, check_uplinks
from netops_playbooks.findings import Survey, cut_short, unseen
from netops_playbooks.inventory import in_no_controller
from netops_playbooks.scope import Scope, lost_devices
from netops_playbooks.wiring import place
from netops_types import IncidentClass
from netops_types.capabilities import CABLES, DEVICES, LINKS, PORTS, RADIOS
from netops_types.ticket import OUTAGES

_MAX_TRACED = 40


@check("access points and switches", needs=[DEVICES], stage="devices", covers=["devices"])
async def check_devices(case: Case) -> Survey | None:
    """A lost device is judged by the port above it. Devices that it cuts off are part of its finding.

    - `ap-down`, `switch-down`, `gateway-down`: the port is down. That covers the device, its power and its
      cable.
    - `port-disabled`; `cable-fault`: it gives power and has no link; `link-down`: several devices are on it.
    - `not-reporting`: it carries traffic; `no-lease`: the device also has no lease, and answers no ping.
    - `poe-failure`: three access points of a switch, and four in five of its powered ports, lose power
      together.
    - `flapping`: lost three times in the window; `device-busy`: upgrading; `device-unreachable`: no witness.
    - `site-unreachable`: all are lost. The site's router is then asked, and next the one at the far end of
      its cable: `power-failure` with a UPS alarm from the last 12 hours, and `optics` with light below -25
      dBm.
    - What the device or one above it said just before the loss [retells it](#hearing-and-comparing).
    - `poe-budget`: its switch has under 13 W, and a fifth of its budget, left. `controller-address`: no device
      that is online calls the controller where it does.
    - Sites that went dark together behind one router are one finding.
    """
    if not case.scopes:
        return unseen(f"the devices at {case.site}") if case.site else None
    survey = sum(await asyncio.gather(*(_examine(case, scope) for scope in case.scopes)), Survey())
    # A switch's controller does not know of the access points that another controller has lost behind it.
    foreign = [await lost_devices(scope) for scope in case.scopes if scope.switches]
    victims = Counter(seen.record.cut_off_by for seen in items(*foreign))
    for at, found in enumerate(survey.findings):
        survey.findings[at] = replace(
            found, impact=found.impact + sum(victims[name] for name in found.affects)
        )
    is_explained = not all(found.harmless for found in survey.findings)
    # Where access points are online the switches work, but one of them may still be slow.
    kinds = ["access_point", *(["switch"] if case.ticket.may_be_slowness else [])]
    return survey if is_explained else survey + unseen(*await in_no_controller(case, kinds))


async def _examine(case: Case, scope: Scope) -> Survey:
    devices = await lost_devices(scope)
    await place(case, scope, [seen.record for seen in items(devices)] + scope.named + scope.located)
    outages = check_outages(scope, devices, case.ticket.received_at)
    survey = sum(await asyncio.gather(outages, check_history(scope, case.ticket.window, devices)), Survey())
    return await with_causes(scope, case.ticket.window, survey, devices)


@check(
    "radios and uplinks", needs=[RADIOS, LINKS], stage="quality", topics=[IncidentClass.BANDWIDTH_VALIDATION]
)
async def check_slowness(case: Case) -> Survey | None:
    """A radio or an uplink that slows its clients.

    - `airtime-congestion`: 70 % airtime; `interference`: under half of that is the radio's own.
    - `weak-signal`: three or more clients, and half of a radio's, are below -75 dBm. `high-retries`: 30 %.
    - `uplink-speed`: 100 Mbit/s or less on faster ports; `duplex-mismatch`.
    - `port-errors`: 1,000 errors, and 0.5 % of frames.
    """

    async def examine(scope: Scope) -> Survey:
        devices = await lost_devices(scope)
        counts = (devices.listing.counts if devices else None) or {}
        has_radios, survey = bool(counts.get("access_point_online")), Survey()
        if has_radios:
            survey += await check_radios(scope)
            # For a ticket about speed this check runs first, and nothing has traced their cables yet.
            await place(case, scope, subjects := (scope.named or scope.located)[:2])
            survey += await check_switch_ports(scope, subjects)
        if has_radios or (counts.get("online") and len(case.scopes) > 1):
            survey += await check_uplinks(scope, knows_clients=has_radios)
        if case.ticket.symptom in OUTAGES:  # not seeing airtime casts no doubt on "nothing is down"
            survey.blind_spots = []
        return survey

    if not case.scopes:
        return None
    survey = sum(await asyncio.gather(*map(examine, case.scopes)), Survey())
    is_unexplained = all(found.harmless for found in survey.findings)
    if is_unexplained and case.ticket.may_be_slowness and len(case.scopes) > 1:
        survey = sum([await _every_switch_port(case, scope) for scope in case.scopes], survey)
    return survey


async def _every_switch_port(case: Case, scope: Scope) -> Survey:
    """It takes several large answers, so it comes last."""
    if scope.named or scope.located or scope.system.has(PORTS):
        return Survey()
    answer = await scope.system.ask(DEVICES(site=scope.site.id, limit=_MAX_TRACED))
    devices = [seen.record for seen in items(answer)]
    await place(case, scope, devices)
    if not case.providers(CABLES) and not any(device.upstream for device in devices):
        return unseen("which switch ports feed the access points")
    survey = await check_switch_ports(scope, devices)
    return cut_short(survey, omitted_from(answer), "the switch ports of {} access points")
