"""What is true in the simulated ISP, in no vendor's terms."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

Role = Literal["gateway", "switch", "access_point"]


@dataclass
class WorldClient:
    name: str
    mac: str
    ip: str
    signal_dbm: int


@dataclass
class WorldRadio:
    band: Literal["2.4", "5"]
    channel: int
    own_airtime_pct: int
    foreign_airtime_pct: int
    retry_pct: int
    clients: list[WorldClient]


@dataclass
class Cable:
    """From a device to the port above it."""

    port: int
    speed_mbps: int = 1000
    half_duplex: bool = False
    packets: int = 50_000_000
    errors: int = 0
    port_enabled: bool = True
    is_broken: bool = False
    """It still carries power, but no data."""


@dataclass(eq=False)
class WorldDevice:
    name: str
    role: Role
    mac: str
    ip: str
    cable: Cable
    parent: "WorldDevice | None" = None
    place: str | None = None
    """What people call the spot that it serves."""
    port_count: int = 1
    radios: list[WorldRadio] = field(default_factory=list)
    children: list["WorldDevice"] = field(default_factory=list, repr=False)
    dead_since: datetime | None = None
    """It has no power, or no link."""
    mute_since: datetime | None = None
    """It forwards, but does not talk to its controller."""
    firmware: str = "6.6.77.15402"
    is_adopted: bool = True
    is_express: bool = False
    """The model that can be either a gateway or an access point."""

    @property
    def serial(self) -> str:
        return self.mac.replace(":", "")

    def path(self) -> Iterator["WorldDevice"]:
        """Itself, then each device above it."""
        yield self
        if self.parent:
            yield from self.parent.path()

    def below(self) -> list["WorldDevice"]:
        return [device for child in self.children for device in (child, *child.below())]

    @property
    def lost_since(self) -> datetime | None:
        """When its controller, which is beyond the gateway, last heard it. None if it still does."""
        times = [self.mute_since, *(device.dead_since for device in self.path())]
        return min(filter(None, times), default=None)


@dataclass
class PastOutage:
    """A loss that has ended."""

    device: WorldDevice
    start: datetime
    end: datetime


@dataclass
class WorldSite:
    id: str
    name: str
    devices: list[WorldDevice]
    past_outages: list[PastOutage] = field(default_factory=list)

    def having(self, role: Role) -> list[WorldDevice]:
        return [device for device in self.devices if device.role == role]


@dataclass
class World:
    now: datetime
    sites: list[WorldSite]
