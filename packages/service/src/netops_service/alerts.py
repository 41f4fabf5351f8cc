"""What Alertmanager, Zabbix and LibreNMS send, as one kind of Alert."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field

from netops_config.settings import ServiceSettings
from netops_formats.librenms import librenms_name, librenms_site
from netops_service.intake import digest
from netops_service.views import Source
from netops_text.names import name_key

MAX_ALERTS = 10_000
# What Zabbix leaves where a macro has no value.
_UNRESOLVED = re.compile(r"\{\$?[A-Z][A-Z._]*\d?\}|\*UNKNOWN\*")
_SITE_GROUP = re.compile(r"(?:^|, )Sites?/([^,/]+)", re.IGNORECASE)
# For node_exporter, "device" is a disk or an interface, and "instance" is the host.
_PART_OF_A_HOST = re.compile(r"/.*|tmpfs|[sv]d[a-z]\d*|(?:eth|en[ops]|bond|wlan|nvme|md|dm-)\d[\w.]*")
_PORT = re.compile(r"^\[(.+)\]:\d+$|^([^:]+):\d+$")


@dataclass(frozen=True, kw_only=True)
class IncomingAlert:
    source: Source
    key: str
    """The same for its repeats and its end."""
    storm: str
    is_firing: bool
    name: str
    site: str | None
    device: str | None
    starts_at: float | None
    said: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    """Those that are not among the fields above."""


class AlertmanagerAlert(BaseModel, coerce_numbers_to_str=True):
    status: Literal["firing", "resolved"] | None = None
    labels: dict[str, str] = Field(min_length=1, max_length=200)
    annotations: dict[str, str] | None = None
    starts_at: AwareDatetime | None = Field(default=None, alias="startsAt")
    fingerprint: str | None = None


class AlertmanagerWebhook(BaseModel):
    """Version 4 of Alertmanager's webhook."""

    status: Literal["firing", "resolved"] = "firing"
    group_key: str | None = Field(default=None, alias="groupKey")
    alerts: list[AlertmanagerAlert] = Field(max_length=MAX_ALERTS)

    def read(self, settings: ServiceSettings) -> list[IncomingAlert]:
        return [self._read(alert, settings) for alert in self.alerts]

    def _read(self, alert: AlertmanagerAlert, settings: ServiceSettings) -> IncomingAlert:
        labels, notes = dict(alert.labels), alert.annotations or {}
        name = labels.pop("alertname", "") or "Alert"
        is_a_part = "instance" in labels and _PART_OF_A_HOST.fullmatch(labels.get("device", ""))
        names = [name for name in settings.device_labels if not (is_a_part and name == "device")]
        site, device = _take(labels, settings.site_labels), _take(labels, names)
        return IncomingAlert(
            source="alertmanager",
            key=digest("alertmanager", alert.fingerprint, sorted(alert.labels.items())),
            # With no site, the operator's own grouping says what belongs together.
            storm=_storm(site, "alertmanager", self.group_key or name),
            is_firing=(alert.status or self.status) == "firing",
            name=name,
            site=site,
            device=device and _PORT.sub(r"\1\2", device),
            starts_at=_seconds(alert.starts_at),
            said=[notes[note] for note in ("summary", "description", "message") if notes.get(note)],
            labels=labels,
        )


def _resolved(value: Any) -> Any:
    return None if isinstance(value, str) and (not value.strip() or _UNRESOLVED.fullmatch(value)) else value


def _from_json(value: Any) -> Any:
    try:
        return json.loads(value) if isinstance(value, str) and _resolved(value) else _resolved(value)
    except RecursionError:
        raise ValueError("is nested too deeply") from None


Macro = Annotated[str | None, BeforeValidator(_resolved)]


class ZabbixTag(BaseModel, coerce_numbers_to_str=True):
    tag: str
    value: str = ""


class ZabbixWebhook(BaseModel, coerce_numbers_to_str=True):
    """The parameters of the media type in integrations/zabbix."""

    event_id: str = Field(pattern=r"^[0-9]{1,20}$", description="The problem's, also when it is resolved.")
    event_value: Literal["0", "1", 0, 1] = Field(description="1 for a problem, 0 for its end.")
    event_name: str = Field(min_length=1)
    event_opdata: Macro = None
    event_tags: Annotated[list[ZabbixTag] | None, BeforeValidator(_from_json)] = Field(None, max_length=200)
    host: Macro = None
    host_groups: Macro = None
    site: Macro = None
    event_age: Macro = Field(default=None, max_length=60, description="Such as 1h 5m 3s.")

    def read(self, settings: ServiceSettings) -> list[IncomingAlert]:
        tags = {tag.tag: tag.value for tag in self.event_tags or ()}
        group = _SITE_GROUP.search(self.host_groups or "")
        site = _take(tags, settings.site_labels) or self.site or (group[1] if group else None)
        alert = IncomingAlert(
            source="zabbix",
            key=digest("zabbix", self.event_id, self.host),
            storm=_storm(site, "zabbix", self.host_groups or self.host),
            is_firing=int(self.event_value) == 1,
            name=self.event_name,
            site=site,
            device=self.host,
            starts_at=_began(self.event_age) if self.event_age else None,
            said=[self.event_opdata] if self.event_opdata else [],
            # A group may be named after its site, which the playbooks would then find.
            labels=tags | ({"groups": self.host_groups} if self.host_groups and not site else {}),
        )
        return [alert]


class LibreNmsWebhook(BaseModel, str_strip_whitespace=True):
    """The options of the API transport in integrations/librenms.

    They come in the URL, which LibreNMS encodes. In a body it escapes nothing, so a quote would lose the alert.
    """

    hostname: str = Field(min_length=1)
    name: str = Field(min_length=1, description="The rule's.")
    state: int = Field(
        ge=0, le=5, description="0 is its end; 1 raised, 2 acknowledged, 3 worse, 4 better, 5 changed."
    )
    device_id: str = ""
    rule_id: str = ""
    display: str = ""
    sys_name: str = ""
    location: str = ""
    severity: str = ""
    elapsed: str = Field(default="", max_length=60, description="Such as 1h 5m 3s.")

    def read(self, settings: ServiceSettings) -> list[IncomingAlert]:
        site = librenms_site(self.location)
        # In the other states it counts from their own start. From a week on it is too coarse to tell a repeat.
        has_an_age = self.state == 1 and re.fullmatch(r"(?:\d+[dhms] ?)+", self.elapsed)
        alert = IncomingAlert(
            source="librenms",
            key=digest("librenms", self.device_id or self.hostname, self.rule_id or self.name),
            storm=_storm(site, "librenms", self.name),
            is_firing=self.state != 0,
            name=self.name,
            site=site,
            device=librenms_name(self.display, self.hostname, self.sys_name),
            starts_at=_began(self.elapsed) if has_an_age else None,
            labels={"severity": self.severity} if self.severity else {},
        )
        return [alert]


def _began(age: str) -> float:
    """A monitor's date and time carry no zone, and an age needs none."""
    units = {"y": 365 * 86_400, "M": 30 * 86_400, "d": 86_400, "h": 3600, "m": 60, "s": 1}
    seconds = sum(int(n) * units[unit] for n, unit in re.findall(r"\b([0-9]{1,3})([yMdhms])", age))
    return datetime.now().astimezone().timestamp() - seconds


def _take(labels: dict[str, str], names: Iterable[str]) -> str | None:
    """The value of the first of these labels that has one. It is taken out."""
    spelt: Mapping[str, str] = {name.casefold(): name for name, value in labels.items() if value.strip()}
    found = next((spelt[name.casefold()] for name in names if name.casefold() in spelt), None)
    return None if found is None else labels.pop(found).strip()


def _storm(site: str | None, *otherwise: str | None) -> str:
    return digest("site", name_key(site) or site) if site else digest(*otherwise)


def _seconds(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment and 2000 < moment.year < 9000 else None  # Go's "no time" is year 1
