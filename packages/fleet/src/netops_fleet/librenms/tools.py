"""The tools, which only read. All that they give is as old as its device's last poll."""

import asyncio
from collections.abc import Sequence

from netops_fleet.kit import listing, tool
from netops_fleet.kit.device_tools import STANDARD
from netops_fleet.kit.queries import AtDevices, DeviceQuery, Interface
from netops_fleet.kit.rows import peer_port, text, whole
from netops_fleet.kit.sites import device_listing
from netops_fleet.librenms import api, records
from netops_fleet.librenms.alerts import list_alert_history, list_alerts
from netops_fleet.librenms.api import LibreNms
from netops_fleet.librenms.hosts import Hosts, having, monitored, unpolled
from netops_fleet.librenms.logs import list_events, read_syslog
from netops_network.symptoms import worst_sensor_first
from netops_text.plain import some_of
from netops_types.facts import Device, Listing, Port, Record
from netops_types.host_facts import Sensor
from netops_types.router_facts import Neighbor

_POLLED = "As LibreNMS last polled it. A reading from the device itself is newer."
_PORTS = STANDARD["list_ports"]


class PortQuery(AtDevices):
    ports: list[Interface] | None = None


def _polled(
    found: Sequence[Record], hosts: Hosts, query: AtDevices, counts: dict[str, int] | None = None
) -> Listing[Record]:
    """LibreNMS keeps the last readings of a device that is down or not polled. Those are a gap instead."""
    silent = having(hosts, "disconnected", "disabled") if query.devices else having(hosts, "disconnected")
    gaps = unpolled(hosts)
    if silent:
        names = some_of((host.name for host in silent.values()), 5)
        gaps.append(f"LibreNMS has {names} as down or disabled, so its readings are old and are left out.")
    return listing(found, query.limit, counts=counts, note=_POLLED, gaps=gaps or None)


@tool(api.DEVICES)
async def list_devices(librenms: LibreNms, query: DeviceQuery) -> Listing[Device]:
    """Monitored devices, with those that are down first. One that has not been polled lately is `unknown`."""
    hosts = (await monitored(librenms)).meant_by(query)
    rest = query.model_copy(update={"devices": None})
    return device_listing(hosts.values(), rest, None, None, note=_POLLED, gaps=unpolled(hosts) or None)


@tool(api.DEVICES, *api.PORTS)
async def list_ports(librenms: LibreNms, query: PortQuery) -> Listing[Port]:
    """Ports at the last poll: state, speed, errors and traffic. Those that are labelled and down come first."""
    hosts = (await monitored(librenms)).meant_by(query)
    fresh = having(hosts, "online")
    found, _ = await librenms.rows_of(fresh, api.PORTS, "ports", {"columns": records.PORT_COLUMNS})
    ports = [
        records.port_of(row, host)
        for row in found
        if (host := fresh.get(int(row["device_id"])))
        and (not query.ports or records.port_name(row) in query.ports)
    ]
    if _PORTS.order:
        ports.sort(key=_PORTS.order)
    return _polled(ports, hosts, query, _PORTS.counts(ports))


@tool(api.DEVICES, *api.LINKS, *api.PORTS)
async def list_links(librenms: LibreNms, query: AtDevices) -> Listing[Neighbor]:
    """Which port leads to which, by LLDP and CDP at the last discovery. It does not say that a link is up."""
    known = await monitored(librenms)
    hosts = known.meant_by(query)
    (links, _), (ports, _) = await asyncio.gather(
        librenms.rows_of(hosts, api.LINKS, "links"),
        librenms.rows_of(hosts, api.PORTS, "ports", {"columns": "port_id,ifName,ifDescr"}),
    )
    names = {whole(row["port_id"]): records.port_name(row) for row in ports}
    found = []
    for row in links:
        if (host := hosts.get(whole(row.get("local_device_id")) or 0)) and whole(row.get("active")) != 0:
            peer = known.hosts.get(whole(row.get("remote_device_id")) or 0)
            found.append(
                Neighbor(
                    device=host.name,
                    port=names.get(whole(row.get("local_port_id"))),
                    peer=peer.name if peer else text(row.get("remote_hostname")),
                    peer_port=peer_port(row.get("remote_port")),
                )
            )
    return listing(found, query.limit, note="As LibreNMS last discovered them, by default every six hours.")


@tool(api.DEVICES, api.SENSORS)
async def list_sensors(librenms: LibreNms, query: AtDevices) -> Listing[Sensor]:
    """Temperature, voltage, light, charge and other sensors at the last poll, those past a limit first."""
    hosts = (await monitored(librenms)).meant_by(query)
    fresh = having(hosts, "online")
    # Only the whole estate's list has the readings.
    found, _ = await librenms.cache.get(api.SENSORS, lambda: librenms.rows(api.SENSORS, "sensors"))
    sensors = [
        records.sensor_of(row, host)
        for row in found
        if (host := fresh.get(int(row["device_id"]))) and not whole(row.get("sensor_deleted"))
    ]
    return _polled(sorted(sensors, key=worst_sensor_first), hosts, query)


READ_TOOLS = (
    list_devices,
    list_ports,
    list_links,
    list_sensors,
    list_alerts,
    list_alert_history,
    list_events,
    read_syslog,
)
