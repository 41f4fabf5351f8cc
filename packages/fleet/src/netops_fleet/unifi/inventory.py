"""One site's devices, named and placed in their tree."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from netops_fleet.kit.rows import Row, mac, moment, rows, table, text, whole
from netops_fleet.kit.search import device_called, devices_called, unique_name
from netops_fleet.kit.sites import latest_report
from netops_fleet.kit.topology import place
from netops_types.facts import Device, DeviceKind, DeviceState, Site

_KINDS: dict[str, DeviceKind] = {
    "uap": "access_point",
    "usw": "switch",
    "ugw": "gateway",
    "udm": "gateway",
    "ucg": "gateway",
    "uxg": "gateway",
}
_STATES: dict[int, tuple[DeviceState, str | None]] = {
    0: ("disconnected", None),
    1: ("online", None),
    2: ("unadopted", "pending"),
    3: ("online", "firmware mismatch"),
    4: ("busy", "upgrading"),
    5: ("busy", "provisioning"),
    6: ("disconnected", "heartbeat missed"),
    7: ("unadopted", "adopting"),
    8: ("unadopted", "deleting"),
    9: ("disconnected", "inform error"),
    10: ("unadopted", "adoption failed"),
    11: ("disconnected", "isolated"),
}


class SiteDevices:
    def __init__(self, site: Site, found: list[Row]) -> None:
        self.site = site
        # One that gives no MAC is still a device, though nothing else can refer to it.
        by_mac = {mac(row.get("mac")) or f"device {at}": row for at, row in enumerate(found, 1)}
        labels = {address: text(row.get("name")) or address for address, row in by_mac.items()}
        uses = Counter(labels.values())
        self._names = {
            address: unique_name(label, address, uses[label] > 1) for address, label in labels.items()
        }
        self.rows = {self._names[address]: row for address, row in by_mac.items()}
        """By device name, as is `devices`."""
        self.devices = {name: _device(name, row) for name, row in self.rows.items()}
        uplinks = self._uplinks()
        for name, (_, port) in uplinks.items():
            self.devices[name].upstream_port = port
        place(self.devices, {name: parent for name, (parent, _) in uplinks.items()})
        self.as_of = latest_report(self.devices.values())

    @property
    def header(self) -> dict[str, Any]:
        return {"site": self.site.name, "as_of": self.as_of}

    def name_of(self, address: object) -> str | None:
        return self._names.get(mac(address) or "")

    def device(self, wanted: str) -> Device:
        return device_called(wanted, self.devices.values())

    def select(self, wanted: Iterable[str] | None) -> list[Device]:
        return devices_called(wanted, self.devices.values())

    def _uplinks(self) -> dict[str, tuple[str, int | None]]:
        """Each device's parent, and its port. A lost device may have forgotten what its switch recalls."""
        ports: dict[tuple[str, str], int | None] = {}
        uplinks: dict[str, tuple[str, int | None]] = {}
        for name, row in self.rows.items():
            recalled = [
                port | table(port.get("last_connection"))
                for port in rows(row.get("port_table"))
                if table(port.get("last_connection")).get("mac") and not port.get("is_uplink")
            ]
            for port in recalled + rows(row.get("downlink_table")):
                if (child := self.name_of(port.get("mac"))) and child != name:
                    ports[child, name] = whole(port.get("port_idx"))
                    if self.devices[child].kind != "gateway":
                        uplinks[child] = (name, ports[child, name])
        for name, row in self.rows.items():
            for uplink in (table(row.get("last_uplink")), table(row.get("uplink"))):  # the later one wins
                if (parent := self.name_of(uplink.get("uplink_mac"))) and parent != name:
                    wired = uplink.get("type") != "wireless"
                    port_number = whole(uplink.get("uplink_remote_port")) or ports.get((name, parent))
                    ports[name, parent] = port_number
                    uplinks[name] = (parent, port_number if wired else None)
        return uplinks


def _kind(row: Row) -> DeviceKind:
    kind = _KINDS.get(str(row.get("type")), "other")
    # A console that was adopted as an access point keeps a gateway's type.
    return "access_point" if kind == "gateway" and row.get("device_mode_override") == "mesh" else kind


def _device(name: str, row: Row) -> Device:
    code = whole(row.get("state"))
    state, wording = _STATES.get(-1 if code is None else code, ("unknown", None))
    if row.get("disabled") is True:
        state = "disabled"
    elif row.get("adopted") is False:
        state = "unadopted"
    detail = {"controller_says": wording, "upgrade_to": text(row.get("upgrade_to_firmware"))}
    inform = re.match(r"\w+://(?:[^/]*@)?([^/]+)", text(row.get("inform_url")) or "")
    return Device(
        name=name,
        state=state,
        last_seen=moment(row.get("last_seen")) or (moment(row.get("disconnected_at")) if code != 1 else None),
        kind=_kind(row),
        mac=mac(row.get("mac")),
        ip=text(row.get("ip")),
        model=text(row.get("model")),
        serial=text(row.get("serial")),
        firmware=text(row.get("version")),
        clients=whole(row.get("num_sta")) if state == "online" else None,
        reports_to=inform and inform[1],
        meshed=table(row.get("uplink")).get("type") == "wireless" or None,
        detail={key: value for key, value in detail.items() if value} or None,
    )
