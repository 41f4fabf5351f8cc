"""What is true beyond a site's devices, and what each system believes."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from ipaddress import IPv4Address
from typing import Literal

from netops_lab.world import WorldClient, WorldDevice, WorldSite

RESOLVERS = ("192.0.2.53", "192.0.2.54")
RADIUS_SERVER = "192.0.2.10"
LATEST_FIRMWARE, OLD_FIRMWARE = "TIP-v4.1.0", "TIP-v3.2.1"
MANAGEMENT_VLAN, USERS_VLAN = 10, 20
WAN_PORT, LAN_PORT = "sfp-sfpplus1", "ether2"
SECOND_WAN_PORT, UPSTREAM_PORT = "sfp-sfpplus2", "qsfp28-1-1"
Light = Literal["up", "dark", "dim"]


@dataclass(eq=False)
class IspSubscriber:
    id: int
    first_name: str
    last_name: str
    username: str
    client: WorldClient
    access_point: WorldDevice
    plan_mbps: int
    key: str
    debt: int = 0
    suspended_since: datetime | None = None
    paid_at: datetime | None = None
    """When they last paid, if that was since the suspension."""
    offline_since: datetime | None = None
    barred_in_radius: bool = False
    radius_key: str | None = None
    """Set where it differs from billing's, as are the two rates."""
    radius_mbps: int | None = None
    queue_mbps: int | None = None
    using_mbps: float = 1
    fails_handshake: bool = False
    rejected_for: str | None = None
    """Why RADIUS refused the last login, though nothing bars it."""
    dropped_sessions: int = 0
    """In the last hour."""

    @property
    def account(self) -> str:
        return f"AC-{10_000 + self.id}"

    @property
    def phone(self) -> str:
        return f"+44 7700 9{self.id:05}"


@dataclass
class RecordedDevice:
    """A device as the source of truth has it."""

    device: WorldDevice
    serial: str
    ip: str | None
    status: str = "Active"
    cable: Literal["Connected", "Planned"] | None = "Connected"


@dataclass
class Managed:
    """What OpenWiFi knows of an access point, beyond its state."""

    certificate_expires: datetime
    upgraded: datetime
    commands: list[tuple[str, datetime, str | None]] = field(default_factory=list)
    """Each with its error."""
    is_crashing: bool = False
    has_old_keys: bool = False
    venue: str | None = None
    """Set if it is filed under another site."""


@dataclass
class SiteRouter:
    """The site's router, its uplink, and the hub's end of that."""

    circuit_mbps: int
    load_mbps: float
    link: Light = "up"
    second_link: Light | None = None
    """Set if it has a second uplink, to another hub."""
    is_hung: bool = False
    session_shut_at_hub: bool = False
    has_default_route: bool = True
    has_nat: bool = True
    path_mtu: int = 1500
    resolvers_rtt_ms: int = 2
    lan_mtu: int = 1500
    planned_lan_mtu: int = 1500
    spare_port_enabled: bool = False
    trunk_vlans: tuple[int, ...] = (MANAGEMENT_VLAN, USERS_VLAN)
    pool_is_full: bool = False
    rogue_dhcp: str | None = None
    in_nas_list: bool = True
    without_lease: list[WorldDevice] = field(default_factory=list)
    log: list[tuple[datetime, str]] = field(default_factory=list)


@dataclass(frozen=True)
class SiteUplink:
    port: str
    hub: str
    hub_port: str
    hub_address: str
    link: Light
    is_shut_at_hub: bool = False

    @property
    def address(self) -> str:
        return str(IPv4Address(self.hub_address) + 1)


@dataclass
class Hub:
    """A hub that is monitored, and has a link to the core. It is managed out of band."""

    upstream_address: str
    dead_since: datetime | None = None
    upstream_lost_since: datetime | None = None


@dataclass
class Alarm:
    host: str
    name: str
    start: datetime
    is_open: bool = True
    is_suppressed: bool = False


@dataclass(eq=False)
class IspSite:
    """A site, with all that belongs to it. Its gateway is a RouterOS router."""

    number: int
    site: WorldSite
    controller: Literal["unifi", "openwifi"]
    """Of its access points. Its switches are always UniFi's."""
    router: SiteRouter
    records: list[RecordedDevice]
    subscribers: list[IspSubscriber]
    managed: dict[WorldDevice, Managed]
    alarms: list[Alarm] = field(default_factory=list)
    maintenance: tuple[datetime, datetime, list[str]] | None = None
    extra_prefixes: list[str] = field(default_factory=list)
    extra_vlans: list[tuple[int, str]] = field(default_factory=list)
    record_changes: list[tuple[datetime, str]] = field(default_factory=list)
    """To a port of its router."""

    @property
    def gateway(self) -> WorldDevice:
        return self.site.devices[0]

    @property
    def code(self) -> str:
        return self.gateway.name.partition("-")[0]

    @property
    def ups(self) -> str:
        return f"{self.code}-ups"

    @property
    def maintenance_name(self) -> str:
        return f"Switch work at {self.site.name}"

    @property
    def management(self) -> str:
        """The first three parts of its addresses, as is `users`."""
        return f"10.{self.number // 250}.{self.number % 250}"

    @property
    def users(self) -> str:
        return f"100.{64 + self.number // 250}.{self.number % 250}"

    @property
    def hub(self) -> str:
        return f"hub-{self.number // 24 + 1}"

    @property
    def hub_port(self) -> str:
        return f"sfp-sfpplus{self.number % 24 + 1}"

    @property
    def hub_address(self) -> str:
        return str(IPv4Address("198.18.0.1") + 4 * self.number)

    @property
    def wan_address(self) -> str:
        return self.uplinks[0].address

    @property
    def uplinks(self) -> list[SiteUplink]:
        state = self.router
        first = SiteUplink(
            WAN_PORT, self.hub, self.hub_port, self.hub_address, state.link, state.session_shut_at_hub
        )
        if state.second_link is None:
            return [first]
        hub, address = f"hub-{self.number // 24 + 101}", str(IPv4Address("198.19.128.1") + 4 * self.number)
        return [first, SiteUplink(SECOND_WAN_PORT, hub, self.hub_port, address, state.second_link)]

    def record_of(self, device: WorldDevice) -> RecordedDevice:
        return next(record for record in self.records if record.device is device)


@dataclass
class Workload:
    name: str
    namespace: str
    started: datetime
    trouble: Literal["crashing", "out of memory", "disk full", "stopped", "unselected"] | None = None
    certificate_expires: datetime | None = None
    serves_expired: bool = False


@dataclass
class Isp:
    now: datetime
    places: list[IspSite]
    workloads: dict[str, Workload]
    down: set[str] = field(default_factory=set)
    """The systems that do not answer, by their presets' ids."""
    radius_server: str = RADIUS_SERVER
    radius_down_since: datetime | None = None
    radius_log: list[tuple[datetime, str]] = field(default_factory=list)
    resolvers_answer: bool = True
    hubs: dict[str, Hub] = field(default_factory=dict)
    """Of any other hub, only the side that faces its sites is simulated."""

    def ago(self, **span: float) -> datetime:
        return self.now - timedelta(**span)
