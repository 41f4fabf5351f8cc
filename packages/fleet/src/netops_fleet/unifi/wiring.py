"""Ports and uplinks, as neutral records. What a lost device last reported is not given as the present."""

from collections import Counter

from netops_fleet.kit.rows import Row, flag, number, rows, table, text, total, whole
from netops_fleet.unifi.inventory import SiteDevices
from netops_types.facts import Device, Link, Port

_MEDIA_MBPS = {"FE": 100, "GE": 1000, "SFP": 1000, "2P5GE": 2500, "5GE": 5000, "10GE": 10_000, "SFP+": 10_000}


def ports_of(device: Device, site: SiteDevices) -> list[Port]:
    # With several devices on one port, the one that is online is what keeps the port up.
    below = [other for other in site.devices.values() if other.upstream and other.upstream[0] == device.name]
    below.sort(
        key=lambda other: (other.state == "online", other.last_seen.timestamp() if other.last_seen else 0)
    )
    peers = {other.upstream_port: other.name for other in below}
    ports = []
    for id, row in _port_rows(site.rows[device.name]).items():
        peer = device.upstream[0] if row.get("is_uplink") and device.upstream else peers.get(id)
        port = (
            _live_port(device.name, id, row)
            if device.state == "online"
            else Port(device=device.name, port=id)
        )
        label = text(row.get("name"))
        ports.append(
            port.model_copy(update={"peer": peer, "label": None if label in (id, f"Port {id}") else label})
        )
    return ports


def _port_rows(device: Row) -> dict[int | str, Row]:
    """A gateway's ports have names and no numbers."""
    return {
        whole(row.get("port_idx")) or text(row.get("name")) or text(row.get("ifname")) or at: row
        for at, row in enumerate(rows(device.get("port_table")), 1)
    }


def _live_port(device: str, id: int | str, row: Row) -> Port:
    up, mode = flag(row.get("up")), text(row.get("poe_mode"))
    gives_power = row.get("port_poe") is not False
    return Port(
        device=device,
        port=id,
        up=up,
        enabled=False if row.get("forward") == "disabled" else flag(row.get("enable")),
        rx_bytes_per_s=whole(row.get("rx_bytes-r")) if up else None,
        # poe_enable is false on any idle port; only the mode is a setting.
        poe_on=mode != "off" if gives_power and mode else None,
        poe_watts=number(row.get("poe_power")) if gives_power else None,
        speed_mbps=whole(row.get("speed")) if up else None,
        full_duplex=flag(row.get("full_duplex")) if up else None,
        errors=total(row, "rx_errors", "tx_errors"),
        packets=total(row, "rx_packets", "tx_packets"),
    )


def links_of(site: SiteDevices) -> list[Link]:
    """The wired uplink of each device that is online."""
    served: Counter[str] = Counter()
    for device in site.devices.values():
        if device.kind == "access_point":
            served.update(dict.fromkeys([device.name, *(device.upstream or [])], device.clients or 0))
    links = []
    for device in site.devices.values():
        near = table(site.rows[device.name].get("uplink"))
        if device.state == "online" and "up" in near and near.get("type") != "wireless":
            link = _link(device, near, _far_end(device, site))
            link.clients = served[device.name] if served.total() else None
            links.append(link)
    return links


def _far_end(device: Device, site: SiteDevices) -> Row:
    if (
        not device.upstream
        or device.upstream_port is None
        or site.devices[device.upstream[0]].state != "online"
    ):
        return {}
    return _port_rows(site.rows[device.upstream[0]]).get(device.upstream_port, {})


def _link(device: Device, near: Row, far: Row) -> Link:
    up = flag(near.get("up"))
    far_is_up = up and far.get("up") is True
    limits = [limit for end in (near, far) if (limit := _limit(end))]
    errors, error_pct = max(map(_errors, (near, far)), key=lambda found: (found[1] or 0, found[0] or 0))
    return Link(
        device=device.name,
        up=up,
        speed_mbps=whole(near.get("speed")) or None if up else None,
        capable_mbps=min(limits, default=None),
        full_duplex=flag(near.get("full_duplex")) if up else None,
        errors=errors,
        error_pct=error_pct or None,
        upstream=device.upstream,
        upstream_port=device.upstream_port,
        to_provider=device.kind == "gateway" or None,
        upstream_speed_mbps=whole(far.get("speed")) if far_is_up else None,
        upstream_full_duplex=flag(far.get("full_duplex")) if far_is_up else None,
    )


def _limit(end: Row) -> int | None:
    return whole(end.get("max_speed")) or _MEDIA_MBPS.get(str(end.get("media")))


def _errors(end: Row) -> tuple[int | None, float | None]:
    errors, packets = total(end, "rx_errors", "tx_errors"), total(end, "rx_packets", "tx_packets")
    return errors, round(100 * errors / (packets + errors), 2) if errors and packets is not None else None
