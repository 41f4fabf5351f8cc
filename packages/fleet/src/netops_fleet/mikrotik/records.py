"""RouterOS's rows as neutral records."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import get_args

from netops_fleet.kit.driver import online
from netops_fleet.kit.rows import Row, mac, number, peer_port, present, text, total, whole
from netops_fleet.mikrotik.configuration import SCRIPT, settings_of
from netops_fleet.mikrotik.values import log_time, megabits, seconds, up_and_down, yes
from netops_inventory.records import InventoryDevice
from netops_text.names import is_mac
from netops_types.facts import Device, Event, EventKind, Port, Severity
from netops_types.router_facts import FirewallRule, Hop, Host, Lease, Neighbor, Queue
from netops_types.subscriber_facts import Session

# The log echoes the command that sets a script or a community, and either can be a secret.
_ECHOED_SECRET = re.compile(rf"(\b(?:{SCRIPT.pattern})=|/snmp community \w+ ).*", re.DOTALL)
_MAX_VLANS = 100
_HOLD_PORTS = {"interface", "tagged", "untagged", "current-tagged", "current-untagged"}
_LOG_KINDS: dict[EventKind, str] = {
    "change": r"\b(?:changed|added|removed|moved) by\b",
    "restarted": r"\brebooted\b",
    "lost_contact": r"\blink down\b",
    "connected": r"\blink up\b",
}


def device_of(device: InventoryDevice, resource: Row, sensors: list[Row]) -> Device:
    free, memory = whole(resource.get("free-memory")), whole(resource.get("total-memory"))
    return online(
        device,
        model=text(resource.get("board-name")),
        firmware=(text(resource.get("version")) or "").partition(" ")[0] or None,
        detail=present(
            uptime_s=whole(seconds(resource.get("uptime"))),
            cpu_pct=whole(resource.get("cpu-load")),
            memory_pct=round(100 - 100 * free / memory) if memory and free is not None else None,
            sensors={row["name"]: row.get("value") for row in sensors if "name" in row} or None,
        ),
    )


def port_of(device: InventoryDevice, row: Row, monitor: Row, addresses: list[Row]) -> Port:
    name, is_up, disabled = row.get("name", "unnamed"), yes(row.get("running")), yes(row.get("disabled"))
    own = [
        found["address"]
        for found in addresses
        if found.get("interface") == name and not yes(found.get("disabled"))
    ]
    changed = row.get("last-link-up-time" if is_up else "last-link-down-time")
    return Port(
        device=device.name,
        port=name,
        up=is_up,
        enabled=None if disabled is None else not disabled,
        speed_mbps=whole(megabits(monitor.get("rate"))),
        full_duplex=yes(monitor.get("full-duplex")),
        errors=total(row, "rx-error", "tx-error"),
        packets=total(row, "rx-packet", "tx-packet"),
        label=text(row.get("comment")),
        mtu=whole(row.get("actual-mtu")),
        addresses=own or None,
        rx_dbm=number(monitor.get("sfp-rx-power")),
        tx_dbm=number(monitor.get("sfp-tx-power")),
        mac=mac(row.get("mac-address")),
        changed=log_time(changed, device.timezone) if changed else None,
        detail=present(link_downs=whole(row.get("link-downs")) or None),
    )


def clamps_mss(row: Row, dialers: list[Row], profiles: list[Row]) -> bool | None:
    """A PPPoE client does as its profile says, and a tunnel as its own menu does, which is not read."""
    if row.get("type") in ("ether", "vlan", "wg"):
        return False
    used = next((each.get("profile") for each in dialers if each.get("name") == row.get("name")), None)
    said = next((each.get("change-tcp-mss") for each in profiles if used and each.get("name") == used), None)
    return yes(said)


def vlans_by_port(vlan_ports: list[Row], bridge_vlans: list[Row]) -> dict[str, list[int]]:
    """Only whole lists, since a short one reads as a missing VLAN. A wide range would fill the answer."""
    carried: defaultdict[str, set[int]] = defaultdict(set)
    unknown: set[str] = set()
    for row in vlan_ports + bridge_vlans:
        ids = re.findall(r"(\d{1,4})(?:-(\d{1,4}))?", row.get("vlan-ids") or row.get("vlan-id", ""))
        vlans = {vlan for first, last in ids for vlan in range(int(first), int(last or first) + 1)}
        if not row.keys() & _HOLD_PORTS and not yes(row.get("disabled")):
            return {}  # any port may carry these
        for port in filter(None, (name for key in _HOLD_PORTS for name in row.get(key, "").split(","))):
            carried[port] |= set() if yes(row.get("disabled")) else vlans
            if not vlans:
                unknown.add(port)
    return {
        port: sorted(vlans)
        for port, vlans in carried.items()
        if port not in unknown and len(vlans) <= _MAX_VLANS
    }


def neighbor_of(device: str, row: Row) -> Neighbor:
    return Neighbor(
        device=device,
        port=(text(row.get("interface")) or "").partition(",")[0] or None,  # "ether2,bridge"
        peer=text(row.get("identity")),
        peer_port=peer_port(row.get("interface-name")),
        mac=mac(row.get("mac-address")),
        ip=text(row.get("address")),
    )


def arp_host(device: str, row: Row) -> Host:
    status = row.get("status")
    has_failed = status in ("failed", "incomplete") or yes(row.get("complete")) is False
    return Host(
        device=device,
        ip=text(row.get("address")),
        mac=mac(row.get("mac-address")),
        reachable=False if has_failed else True if status == "reachable" else None,
        port=text(row.get("interface")),
    )


def bridge_host(device: str, row: Row) -> Host:
    port = text(row.get("on-interface") or row.get("interface"))
    return Host(
        device=device, mac=mac(row.get("mac-address")), port=port, vlan=whole(row.get("vid")), source="bridge"
    )


def lease_of(device: str, row: Row) -> Lease:
    return Lease(
        device=device,
        ip=text(row.get("active-address") or row.get("address")),
        mac=mac(row.get("active-mac-address") or row.get("mac-address")),
        status=text(row.get("status")),
        hostname=text(row.get("host-name")),
        server=text(row.get("active-server") or row.get("server")),
        last_seen_s_ago=whole(seconds(row.get("last-seen"))),
        expires_in_s=whole(seconds(row.get("expires-after"))),
    )


def session_of(device: str, row: Row) -> Session:
    uptime, caller = seconds(row.get("uptime")), text(row.get("caller-id")) or ""
    return Session(
        username=row.get("name", "unnamed"),
        state="online",
        started=(datetime.now(UTC) - timedelta(seconds=uptime)).replace(microsecond=0) if uptime else None,
        nas=device,
        ip=text(row.get("address")),
        mac=mac(caller) if is_mac(caller) else None,
    )


def queue_of(device: str, row: Row) -> Queue:
    (limit_up, limit_down), (rate_up, rate_down) = (
        up_and_down(row.get("max-limit")),
        up_and_down(row.get("rate")),
    )
    return Queue(
        device=device,
        name=row.get("name", "unnamed"),
        target=text(row.get("target")),
        limit_down_mbps=megabits(limit_down) or None,
        limit_up_mbps=megabits(limit_up) or None,
        rate_down_mbps=megabits(rate_down),
        rate_up_mbps=megabits(rate_up),
        dropped=sum(whole(count) or 0 for count in up_and_down(row["dropped"])) if "dropped" in row else None,
        enabled=not yes(row.get("disabled")),
    )


def rule_of(device: str, table: str, row: Row) -> FirewallRule:
    return FirewallRule(
        device=device,
        table=table,
        chain=row.get("chain", ""),
        rule=settings_of(
            {key: value for key, value in row.items() if key not in ("chain", "disabled", "log")}
        ),
        action=text(row.get("action")),
        enabled=not yes(row.get("disabled")) and not yes(row.get("invalid")),
        packets=whole(row.get("packets")),
        mss=whole(row.get("new-mss")),
    )


def event_of(device: InventoryDevice, row: Row) -> Event:
    message = _ECHOED_SECRET.sub(r"\1...", str(row.get("message", "")))
    topics = str(row.get("topics", "")).split(",")
    return Event(
        time=log_time(row.get("time"), device.timezone),
        kind=next((kind for kind, signs in _LOG_KINDS.items() if re.search(signs, message)), "other"),
        device=device.name,
        message=message,
        code=text(row.get("topics")),
        severity=next((each for each in get_args(Severity) if each in topics), None),
    )


def hops_of(device: str, found: list[Row]) -> list[Hop]:
    """The table is printed again as it grows, so only its last section is whole."""
    last = [row for row in found if row.get(".section") == found[-1].get(".section")]
    return [
        Hop(
            device=device,
            hop=at,
            address=text(row.get("address")),
            error=text(row.get("status")),
            rtt_ms=number(str(row.get("last")).removesuffix("ms")),
        )
        for at, row in enumerate(last, 1)
    ]
