"""Arguments that many tools share. Playbooks rely on each capability taking the same ones everywhere."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address, ip_network
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.listing import Limit
from netops_fleet.kit.tools import Arguments
from netops_text.names import normal_mac
from netops_types.facts import DeviceKind, DeviceState, EventKind
from netops_types.queries import MAX_SITES


def _address(text: str) -> str:
    if "%" in text:  # a scope can be any text
        raise ValueError("must be an IP address with no scope")
    return str(ip_address(text.strip()))


def _prefix(text: str) -> str:
    address, slash, _ = text.partition("/")
    plain = _address(address)
    return str(ip_network(text.strip(), strict=False)) if slash else plain


def _mac(text: str) -> str:
    if len(mac := normal_mac(text)) != 17 or len(text) > 17:
        raise ValueError("must be a MAC address")
    return mac


Ip = Annotated[str, AfterValidator(_address)]
IpOrPrefix = Annotated[str, AfterValidator(_prefix)]
Mac = Annotated[str, AfterValidator(_mac)]
Interface = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w./:@ -]{0,63}$")]


class Few(Arguments):
    limit: Limit = 20


class Windowed(Few):
    since: datetime | None = None
    """ISO 8601. By default an hour before `until`, which is by default now."""
    until: datetime | None = None

    def window(self, default: timedelta = timedelta(hours=1)) -> tuple[datetime, datetime]:
        since, until = (
            time and (time if time.tzinfo else time.replace(tzinfo=UTC)) for time in (self.since, self.until)
        )
        until = until or datetime.now(UTC)
        since = since or until - default
        if since >= until:
            raise FleetError("since must be before until.")
        return since.astimezone(UTC), until.astimezone(UTC)


class OfDevices(Few):
    devices: list[str] | None = None
    """Only these, by name."""


class RouterQuery(OfDevices):
    text: str | None = None
    """Only look in the inventory, for routers whose name or site stands in this text. None is contacted."""


class AtSite(Arguments):
    site: str | None = None
    """Its name or id."""


class AtDevices(AtSite, OfDevices):
    pass


class SiteQuery(Arguments):
    text: str = ""
    """Sites that this text names come first."""
    limit: int = Field(default=50, ge=1, le=MAX_SITES)


class DeviceQuery(AtDevices):
    state: DeviceState | Literal["not_online"] | None = None
    kind: DeviceKind | None = None


class DeviceSearch(AtSite, Few):
    text: str
    """A name, part of one, an address, or a whole ticket."""


class ClientQuery(AtDevices):
    text: str | None = None
    """Only clients whose name, MAC or address stands in this text."""


class EventQuery(AtDevices, Windowed):
    kinds: list[EventKind] = Field(default_factory=list)


class LogQuery(OfDevices, Windowed):
    containing: str | None = None
    """Plain text, not a pattern."""
