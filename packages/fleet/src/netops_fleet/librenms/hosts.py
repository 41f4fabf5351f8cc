"""LibreNMS's devices, and which of them a query means. Their rows hold SNMP secrets, and stop here."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from netops_fleet.kit import FleetError
from netops_fleet.kit.queries import AtDevices
from netops_fleet.kit.rows import Row, present, text, whole
from netops_fleet.librenms.api import DEVICES, LibreNms
from netops_formats.librenms import is_address, librenms_name, librenms_site
from netops_text.names import name_key, words
from netops_text.plain import some_of
from netops_types.facts import Device, DeviceKind, DeviceState

_SECRETS = ("community", "authpass", "cryptopass")
_KINDS: dict[str, DeviceKind] = {"firewall": "gateway", "server": "host", "power": "power"}
Hosts = dict[int, Device]


@dataclass(frozen=True)
class Monitored:
    hosts: Hosts
    names: dict[int, set[str]]
    """All that each may be called."""
    secrets: re.Pattern[str] | None

    def without_secrets(self, line: str) -> str:
        """A log line may quote a community in any words at all."""
        return self.secrets.sub("[hidden]", line) if self.secrets else line

    def meant_by(self, query: AtDevices) -> Hosts:
        """Raises FleetError for what LibreNMS does not know, which would otherwise read as being well."""
        if query.devices:
            ids = [self._called(name) for name in query.devices]
        elif query.site:
            ids = self._at(query.site)
        else:
            return self.hosts
        return {id: self.hosts[id] for id in ids}

    def _called(self, name: str) -> int:
        found = [id for id, host in self.hosts.items() if host.name == name] or [
            id for id, names in self.names.items() if name.casefold() in names
        ]
        if not found:
            raise FleetError(
                f"LibreNMS has no device {name} that this account may see. Try list_devices.", "not_found"
            )
        if found[1:]:
            raise FleetError(
                f"'{name}' could be {some_of((self.hosts[id].name for id in found), 5)}. Name one."
            )
        return found[0]

    def _at(self, site: str) -> list[int]:
        """A location is free text, such as "Oak Court, rack 2". "Oak Court Annex" is another place."""
        found = [
            id
            for id, host in self.hosts.items()
            if host.site
            and words(site)
            and name_key(site) in map(name_key, [host.site, *re.split(r"[,/;]| - ", host.site)])
        ]
        if not found:
            raise FleetError(f"LibreNMS has no location called {site}. Give devices.", "not_found")
        return found


async def monitored(librenms: LibreNms) -> Monitored:
    async def read() -> Monitored:
        found, _ = await librenms.rows(DEVICES, "devices")
        uses = Counter(map(_label, found))
        hosts = {
            # Many devices keep their maker's sysName, and only the host name is sure to be unique.
            int(row["device_id"]): _device(
                librenms, row, _label(row) if uses[_label(row)] == 1 else row["hostname"]
            )
            for row in found
        }
        return Monitored(hosts, {int(row["device_id"]): _names(row) for row in found}, _secrets(found))

    return await librenms.cache.get(DEVICES, read)


def _label(row: Row) -> str:
    return librenms_name(text(row.get("display")), row["hostname"], text(row.get("sysName")))


def _names(row: Row) -> set[str]:
    given = (text(row.get(key)) for key in ("display", "hostname", "sysName", "ip", "overwrite_ip"))
    names = {name.casefold() for name in given if name}
    return names | {name.partition(".")[0] for name in names if not is_address(name)}


def _secrets(found: Iterable[Row]) -> re.Pattern[str] | None:
    values = {value for row in found for key in _SECRETS if (value := text(row.get(key)))}
    longest_first = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W_])(?:{longest_first})(?![^\W_])") if values else None


def _state(librenms: LibreNms, row: Row, polled: datetime | None) -> DeviceState:
    """It keeps a device's last status for ever, also when its poller has stopped."""
    if whole(row.get("disabled")):
        return "disabled"
    if whole(row.get("status")) == 0:
        return "disconnected"
    is_fresh = polled and abs((datetime.now(UTC) - polled).total_seconds()) <= librenms.stale_s
    return "online" if is_fresh and whole(row.get("status")) else "unknown"


def _device(librenms: LibreNms, row: Row, name: str) -> Device:
    polled = librenms.time(row.get("last_polled"))
    return Device(
        name=name,
        state=_state(librenms, row, polled),
        last_seen=polled,
        kind=_KINDS.get(str(row.get("type")), "other"),
        site=librenms_site(text(row.get("location"))),
        ip=text(row.get("overwrite_ip")) or text(row.get("ip")) or row["hostname"],
        model=text(row.get("hardware")),
        serial=text(row.get("serial")),
        firmware=text(row.get("version")),
        detail=present(platform=text(row.get("os")), failed_check=text(row.get("status_reason"))),
    )


def having(hosts: Hosts, *states: DeviceState) -> Hosts:
    return {id: host for id, host in hosts.items() if host.state in states}


def unpolled(hosts: Hosts) -> list[str]:
    """The gap, if there is one, for devices whose silence in LibreNMS says nothing."""
    names = [host.name for host in having(hosts, "unknown").values()]
    if not names:
        return []
    return [f"LibreNMS has not polled {some_of(names, 5)} lately. Check its poller, and LIBRENMS_TIMEZONE."]
