"""Which device each `instance` is. Prometheus often knows only an address, with the exporter's port."""

import re
import time
from collections.abc import Iterable
from datetime import datetime

from netops_fleet.kit import FleetError
from netops_fleet.kit.known_devices import KnownDevices
from netops_fleet.kit.queries import Few
from netops_fleet.prometheus.api import Labels, Prometheus
from netops_text.names import name_key, named_in
from netops_text.plain import some_of, suggest

_EVERY_TARGET = '{__name__=~"up|probe_success|sysName|node_uname_info"}'
NAME_LABELS, SITE_LABELS = ("hostname", "device", "host", "node"), ("site", "location")
_HOST = re.compile(r"(?:\w+://)?(?:[^/@]*@)?(?:\[(?P<v6>[^\]]+)\]|(?P<name>[^:/?]+))(?::\d+)?(?:[/?].*)?")


class OfTargets(Few):
    site: str | None = None
    """Only devices with this `site` or `location` label, at this site in the inventory, or named after it."""
    devices: list[str] | None = None
    """Only these, by name or address."""


def first_of(labels: Labels, keys: Iterable[str]) -> str | None:
    return next(filter(None, map(labels.get, keys)), None)


def host_of(instance: str) -> str:
    """Without an exporter's port, or the rest of a URL, which may hold a password."""
    found = _HOST.fullmatch(instance)
    return found["v6"] or found["name"] if found else instance


class Devices:
    def __init__(self, targets: list[Labels], known: KnownDevices) -> None:
        self._known = known
        self._names: dict[str, str] = {}
        self._sites: dict[str, str] = {}
        own: dict[str, set[str]] = {}
        for labels in targets:
            if name := first_of(labels, (*NAME_LABELS, "sysName", "nodename")):
                own.setdefault(host_of(labels.get("instance", "")), set()).add(name)
        # An operator's label comes last, and so wins.
        for labels in sorted(targets, key=lambda labels: bool(first_of(labels, NAME_LABELS))):
            if instance := labels.get("instance"):
                host = host_of(instance)
                # A probe goes by the name that the device at its address gives itself.
                there = own.get(host, set())
                by_address = min(there) if len(there) == 1 and not known.find(host) else host
                self._names[instance] = name = known.name(first_of(labels, NAME_LABELS) or by_address)
                if site := first_of(labels, SITE_LABELS):
                    self._sites[name] = site

    def name(self, labels: Labels) -> str | None:
        instance = labels.get("instance", "")
        name = self._names.get(instance) or first_of(labels, NAME_LABELS) or host_of(instance)
        return self._known.name(name) if name else None

    def site(self, labels: Labels) -> str | None:
        name = self.name(labels) or ""
        device = self._known.find(name)
        return first_of(labels, SITE_LABELS) or self._sites.get(name) or (device.site if device else None)

    def is_meant(self, labels: Labels, query: OfTargets) -> bool:
        if query.devices:
            return not self._keys(labels).isdisjoint(map(self._known.key, query.devices))
        if not query.site:
            return True
        site = self.site(labels)
        return (
            name_key(site) == name_key(query.site)
            if site
            else bool(named_in(self.name(labels) or "", [query.site]))
        )

    def instances(self, query: OfTargets) -> list[str]:
        """Raises FleetError if there are none, which would otherwise read as having no trouble."""
        wanted = set(map(self._known.key, query.devices or ()))
        found = [
            instance
            for instance in self._names
            if (
                wanted & self._keys({"instance": instance})
                if wanted
                else self.is_meant({"instance": instance}, query)
            )
        ]
        if query.devices and not found:
            hint = suggest(query.devices[0], set(self._names.values()))
            raise FleetError(f"Prometheus has no target {some_of(query.devices, 5)}. {hint}", "not_found")
        if query.site and not found:
            raise FleetError(f"Prometheus has no target at {query.site}. Give devices.", "not_found")
        return found

    def note_of_unknown(self, query: OfTargets) -> str | None:
        keys = (
            {key for instance in self._names for key in self._keys({"instance": instance})}
            if query.devices
            else ()
        )
        unknown = [name for name in query.devices or () if self._known.key(name) not in keys]
        return f"It has no target {some_of(unknown, 5)}." if unknown else None

    def _keys(self, labels: Labels) -> set[str]:
        return set(map(name_key, filter(None, (self.name(labels), host_of(labels.get("instance", ""))))))


async def devices_of(prometheus: Prometheus, since: datetime | None = None) -> Devices:
    """Those that were scraped since then, or in the last hour."""
    now = int(time.time())
    start = min(int(since.timestamp()) if since else now, now - 3600) // 3600 * 3600

    async def read() -> Devices:
        return Devices(await prometheus.labels(_EVERY_TARGET, start, now + 1), prometheus.known)

    return await prometheus.cache.get(start, read)
