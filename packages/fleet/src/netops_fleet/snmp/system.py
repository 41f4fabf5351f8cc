"""What a device is: SNMPv2-MIB and ENTITY-MIB, with what its profiles add."""

from typing import Any

from netops_fleet.kit.rows import present
from netops_fleet.snmp.agent import BRIDGE, SnmpAgent
from netops_fleet.snmp.profiles import descriptions
from netops_fleet.snmp.tables import read_tables
from netops_fleet.snmp.values import MIB_2, mac, text, under, whole
from netops_types.facts import DeviceKind

UPTIME, ENTITY = f"{MIB_2}.1.3.0", f"{MIB_2}.47.1.1.1.1"
TICKS_WRAP = 2**32
_ENGINE_TIME, _HOST_UPTIME = "1.3.6.1.6.3.10.2.1.3.0", f"{MIB_2}.25.1.1.0"
_CHASSIS = 3


def uptime_s(agent_ticks: int | None, host_ticks: int | None, engine_s: int | None) -> int | None:
    """Ticks wrap after 497 days, and the engine's seconds do not. An agent may be younger than its machine."""
    if agent_ticks and engine_s:
        wraps, rest = divmod(engine_s * 100 - agent_ticks + TICKS_WRAP // 2, TICKS_WRAP)
        if wraps > 0 and abs(rest - TICKS_WRAP // 2) < 8_640_000:  # the two clocks agree to a day
            return engine_s
    return max((ticks // 100 for ticks in (agent_ticks, host_ticks) if ticks is not None), default=None)


async def identity(agent: SnmpAgent) -> dict[str, Any]:
    """The fields of its Device."""
    description, object_id, name, location, bridge_mac, *numbers = await agent.session.get(
        *under(MIB_2, "1.1.0", "1.2.0", "1.5.0", "1.6.0", "17.1.1.0", "4.1.0"),
        UPTIME,
        _HOST_UPTIME,
        _ENGINE_TIME,
    )
    forwarding, *clocks = map(whole, numbers)
    facts: dict[str, Any] = {}
    for profile in await agent.profiles():
        tables = await read_tables(
            agent.session, profile, [{key: each} for key, each in profile.device.items()]
        )
        for row in [{"kind": profile.kind}, *(row for rows in tables for row in rows.values())]:
            facts = (present(**row) or {}) | facts
    for each in descriptions():
        if found := each.pattern.search((text(description) or "").strip('"')):
            facts = (present(kind=each.kind, **found.groupdict()) or {}) | facts
    facts = await _chassis(agent) | facts
    return facts | {
        "kind": facts.get("kind") or await _kind(agent, forwards=forwarding == 1),
        "mac": mac(bridge_mac),
        "detail": present(
            uptime_s=uptime_s(*clocks),
            hostname=text(name),
            description=text(description),
            location=text(location),
            object_id=text(object_id),
        ),
    }


async def _chassis(agent: SnmpAgent) -> dict[str, object]:
    (classes,) = await agent.session.walk(f"{ENTITY}.5")
    chassis = [index for index, kind in classes.items() if kind == _CHASSIS]
    if not classes:  # then the first that has a model
        chassis = [index for index, model in (await agent.session.walk(f"{ENTITY}.13"))[0].items() if model]
    if not chassis:
        return {}
    found = await agent.session.get(*(f"{ENTITY}.{column}.{chassis[0][0]}" for column in (10, 11, 13)))
    firmware, serial, model = map(text, found)
    return present(model=model, serial=serial, firmware=firmware) or {}


async def _kind(agent: SnmpAgent, *, forwards: bool) -> DeviceKind:
    bridge, bgp, ospf, host = f"{BRIDGE}.1.4", *under(MIB_2, "15.3", "14.10", "25.1")
    has = await agent.session.present([bridge, bgp, ospf, host])
    if has & {bgp, ospf}:
        return "router"
    if bridge in has:
        return "switch"
    return "router" if forwards else "host" if host in has else "other"
