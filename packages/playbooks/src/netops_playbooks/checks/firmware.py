"""Firmware that is behind, that failed to install, or with which the trouble began."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import timedelta

from netops_network.symptoms import STALE
from netops_network.tables import Seen, items, omitted_from
from netops_playbooks.case import Case, check
from netops_playbooks.checks.history import around, check_history
from netops_playbooks.confidence import OBSERVED, corroborated_if
from netops_playbooks.findings import (
    LOST,
    SILENT_DEVICE,
    Finding,
    Survey,
    age_order,
    blame,
    clock,
    cut_short,
    on_record,
    survey_of,
    unseen,
)
from netops_playbooks.inventory import MAX_DEVICES
from netops_playbooks.scope import lost_devices
from netops_text.names import words
from netops_text.plain import plural, some_of
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import COMMANDS, DEVICES, FIRMWARE, SELF_TESTS
from netops_types.facts import Device, Health
from netops_types.ops_facts import Firmware

_RECENT = timedelta(days=7)
_MAX_BLAMED = 20


def _order(version: str | None) -> list[int]:
    return [int(word) for word in words(version or "") if word.isdigit()]


def _is_comparable(device: Device) -> bool:
    """Versions are compared within one model, by their numbers."""
    return bool(device.model and _order(device.firmware))


@check(
    "firmware",
    needs=[FIRMWARE, DEVICES],
    stage="audit",
    topics=[IncidentClass.AP_FIRMWARE_STALE],
    looks_behind=[*SILENT_DEVICE, CauseKind.FLAPPING],
)
async def check_firmware(case: Case) -> Survey | None:
    """`firmware-regression`: the devices in trouble share a version. `upgrade-failed`: the last upgrade
    command. `firmware-behind`: against the usual version of each model, then the latest.
    """
    answers = await case.ask_controllers(DEVICES(limit=MAX_DEVICES))
    now = case.ticket.received_at
    in_use = [
        s for s in items(*answers) if s.record.state == "online" or now - (s.record.last_seen or now) < STALE
    ]
    devices = [seen for seen in in_use if seen.record.firmware]
    if not devices:
        return unseen("any firmware versions") if answers else None
    catalogues = await case.ask_controllers(FIRMWARE(limit=MAX_DEVICES))
    ages = {seen.record.device: seen for seen in items(*catalogues)}
    # Two controllers may each have a device of one name.
    own = ([seen for seen in devices if seen.server == scope.system.server] for scope in case.scopes)
    parts = zip(case.scopes, own, strict=True)
    found = [
        *[await _regression(replace(case, scopes=[scope]), its, ages) for scope, its in parts],
        await _failed(case, devices, ages),
        _behind(devices, ages),
    ]
    sample = devices[0].record
    text = f"{sample.name} runs {sample.firmware}, and no device is behind others of its model."
    clear = devices[0].shows(text, "firmware")
    survey = survey_of(*found, clear=[clear])
    if unlike := [seen.record.name for seen in devices if not _is_comparable(seen.record)]:
        survey.blind_spots.append(f"the model or version number of {some_of(unlike, 3)}")
    return cut_short(survey, omitted_from(*answers), "the firmware of {} more devices")


async def _unwell(case: Case) -> dict[str, Finding | Seen[Health]]:
    """Devices that keep dropping out, or that fail their own tests."""
    unwell: dict[str, Finding | Seen[Health]] = {}
    for scope in case.scopes:
        history = await check_history(scope, case.ticket.window, await lost_devices(scope))
        unwell |= {found.entities[0]: found for found in history.findings}
    for answer in await case.ask_controllers(SELF_TESTS(limit=50)) if case.scopes else ():
        failing = [seen for seen in items(answer) if seen.record.status in ("warning", "error")]
        unwell |= {seen.record.device: seen for seen in failing if seen.record.device}
    return unwell


async def _regression(
    case: Case, devices: list[Seen[Device]], ages: dict[str, Seen[Firmware]]
) -> Finding | None:
    unwell = await _unwell(case)
    sick = [seen for seen in devices if seen.record.name in unwell]
    if len(sick) < 2 or len({seen.record.firmware for seen in sick}) > 1:
        return None
    version, model = sick[0].record.firmware, sick[0].record.model
    fellows = [seen for seen in devices if seen.record.firmware == version]
    alike = [seen for seen in devices if model and seen.record.model == model]
    spared = [seen for seen in alike if _order(seen.record.firmware) < _order(version)]
    age = ages.get(sick[0].record.name)
    upgraded = age.record.upgraded if age else None
    is_new = upgraded is not None and case.ticket.window.since - upgraded < _RECENT
    if not (spared or is_new) or len(sick) * 2 < len(fellows):
        return None
    names, sign = [seen.record.name for seen in sick], unwell[sick[0].record.name]
    failure = f"{names[0]} fails its self-test."
    claims = [sign.claims[0] if isinstance(sign, Finding) else sign.shows(failure, "device", "detail")]
    claims += [s.shows(f"{s.record.name}, on {s.record.firmware}, is well.", "firmware") for s in spared[:1]]
    if age and upgraded and is_new:
        claims.append(age.shows(f"{names[0]} was upgraded at {clock(upgraded)}.", "upgraded"))
    cause = blame(CauseKind.FIRMWARE_REGRESSION, names[:_MAX_BLAMED], between=names).because(
        f"The {plural(len(sick), 'device')} in trouble all run {version}.",
        [sick[0].shows(f"{names[0]} runs {version}.", "firmware"), *claims],
        f"Stop the rollout of {version}. Roll {names[0]} back, and if that cures it, the others.",
        basis=corroborated_if(spared and is_new, "It is not both new and absent from the healthy devices."),
    )
    return on_record(cause, [CauseKind.FLAPPING])


async def _failed(case: Case, devices: list[Seen[Device]], ages: dict[str, Seen[Firmware]]) -> Finding | None:
    question = COMMANDS(limit=100, **around(case.ticket.window, _RECENT))
    answers = await case.ask_controllers(question) if case.scopes else []
    upgrades = [seen for seen in items(*answers) if seen.record.action == "upgrade"]
    latest = {
        seen.record.target: seen for seen in sorted(upgrades, key=lambda seen: age_order(seen.record.time))
    }
    failed = [
        (seen.record, upgrade)
        for seen in devices
        if (upgrade := latest.get(seen.record.name)) and upgrade.record.failed
        if not ((age := ages.get(seen.record.name)) and age.record.is_latest)
    ]
    # One that went silent as it was being upgraded matters more than those that carried on.
    stuck = [
        (device, upgrade)
        for device, upgrade in failed
        if device.state not in ("online", "unknown") and device.last_seen and upgrade.record.time
        if abs(device.last_seen - upgrade.record.time) < timedelta(minutes=30)
    ]
    if not failed:
        return None
    names = [device.name for device, _ in stuck or failed]
    restart = f"Power-cycle {names[0]}, so that it starts its old image."
    cause = blame(CauseKind.UPGRADE_FAILED, names[:_MAX_BLAMED], harmless=not stuck).because(
        f"The upgrade of {some_of(names, 3)} failed" + (", and it has not come back." if stuck else "."),
        [seen.shows(f"The upgrade of {each.name} failed.", "failed") for each, seen in (stuck or failed)[:3]],
        restart if stuck else "Fix what the error names, and push the upgrade again.",
        basis=OBSERVED,
    )
    return on_record(cause, LOST if stuck else ())


def _behind(devices: list[Seen[Device]], ages: dict[str, Seen[Firmware]]) -> Finding | None:
    by_model: defaultdict[str | None, list[Seen[Device]]] = defaultdict(list)
    for seen in (seen for seen in devices if _is_comparable(seen.record)):
        by_model[seen.record.model].append(seen)
    laggards: list[tuple[Seen[Device], Seen[Device]]] = []
    for fellows in by_model.values():
        # The usual version, not the newest: one device may be trying a new one out.
        counts = Counter(seen.record.firmware for seen in fellows)
        usual = max(counts, key=lambda version: (counts[version], _order(version)))
        ahead = next(seen for seen in fellows if seen.record.firmware == usual)
        laggards += [(seen, ahead) for seen in fellows if _order(seen.record.firmware) < _order(usual)]
    if laggards:
        names = [seen.record.name for seen, _ in laggards]
        headline = f"The firmware of {some_of(names, 3)} is older than that of others of the same model."
        claims = [s.shows(f"{s.record.name} runs {s.record.firmware}.", "firmware") for s in laggards[0]]
    else:
        offers = [(seen, (seen.record.detail or {}).get("upgrade_to")) for seen in devices]
        newer = {
            s.record.name: s.shows(f"{s.record.name} is offered {to}.", "detail") for s, to in offers if to
        }
        for name in (seen.record.name for seen in devices):
            if (age := ages.get(name)) and age.record.is_latest is False:
                text = f"{name} runs {age.record.firmware}, and the latest is {age.record.latest or 'newer'}."
                newer[name] = age.shows(text, "latest")
        if not newer:
            return None
        names, claims = list(newer), list(newer.values())[:2]
        headline = f"The latest firmware is missing from {plural(len(names), 'device')}."
    advice = f"Upgrade {names[0]} at a quiet hour" + (", and the others a day later." if names[1:] else ".")
    kind, blamed = CauseKind.FIRMWARE_BEHIND, names[:_MAX_BLAMED]
    return blame(kind, blamed, between=names, harmless=True).because(headline, claims, advice, basis=OBSERVED)
