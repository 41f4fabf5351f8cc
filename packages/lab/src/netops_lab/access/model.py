"""The state of each device, in no maker's terms. A fault changes it, and the `*_mibs` modules render it."""

from dataclasses import dataclass, field
from typing import Literal

DAY_S = 86_400


@dataclass(kw_only=True)
class AccessDevice:
    name: str
    site: str
    maker: str
    mac: bytes
    uptime_s: int
    is_silent: bool = False


@dataclass(kw_only=True)
class Backhaul(AccessDevice):
    """One end of a point-to-point link."""

    planned_dbm: int
    chains_dbm: tuple[int, int]
    noise_dbm: int
    distance_m: int


@dataclass
class Station:
    name: str
    mac: bytes
    signal_dbm: int
    distance_m: int
    uptime_s: int


@dataclass(kw_only=True)
class Sector(AccessDevice):
    frequency_mhz: int
    noise_dbm: int
    stations: list[Station]


@dataclass
class AccessOnu:
    label: str
    serial: str
    pon: int
    number: int
    rx_dbm: float
    distance_m: int
    state: Literal["online", "no_light", "power_off", "disabled"] = "online"


@dataclass(kw_only=True)
class Olt(AccessDevice):
    pons: int
    """Those after the last with an ONU are spare."""
    onus: list[AccessOnu]


@dataclass(kw_only=True)
class AccessUps(AccessDevice):
    mains_volts: int
    """0 while it is on battery."""
    charge: int
    runtime_minutes: int
    load: int


@dataclass
class AccessPort:
    number: int
    label: str = ""
    up: bool = False
    enabled: bool = True
    peer: AccessDevice | None = field(default=None, repr=False, compare=False)
    peer_port: str = "eth0"
    macs: list[bytes] = field(default_factory=list)
    packets_a_second: int = 0
    errors: int = 0
    errors_a_second: int = 0
    changed_s_ago: int | None = None
    """None if it has not changed since the device started."""
    is_blocking: bool = False
    is_err_disabled: bool = False


@dataclass(kw_only=True)
class Switch(AccessDevice):
    ports: list[AccessPort]
    priority: int = 32768
    root_id: bytes = b""
    root_port: int = 0
    root_cost: int = 0
    topology_changes: int
    topology_changed_s_ago: int
    flapping: dict[bytes, tuple[int, int]] = field(default_factory=dict)
    """The two ports on which each of these MACs is heard in turn."""

    @property
    def bridge_id(self) -> bytes:
        return self.priority.to_bytes(2) + self.mac

    def port_name(self, number: int) -> str:
        return {"cisco": "Gi1/0/", "mikrotik": "ether", "procurve": ""}[self.maker] + str(number)

    def port_to(self, peer: AccessDevice) -> AccessPort:
        return next(port for port in self.ports if port.peer is peer)


@dataclass
class AccessSite:
    name: str
    switches: list[Switch]
    """One, or a ring of three. The first has the site's equipment on it."""
    ups: AccessUps
    olt: Olt | None = None
    sectors: list[Sector] = field(default_factory=list)
    backhaul: tuple[Backhaul, Backhaul] | None = None
    """A tower's own end, and the end at the fibre site that feeds it."""

    @property
    def devices(self) -> list[AccessDevice]:
        return [*self.switches, self.ups, *filter(None, [self.olt]), *self.sectors, *(self.backhaul or ())]

    @property
    def customer_ports(self) -> list[AccessPort]:
        """Of the first switch: those in use whose far end is not the ISP's."""
        return [port for port in self.switches[0].ports[1:] if port.up and not port.peer]

    def span_tree(self, top: Switch, root_id: bytes | None = None, port: int = 0) -> None:
        """`top` is the root or, with a `root_id`, hears that root on `port`."""
        top.root_id, top.root_port, top.root_cost = root_id or top.bridge_id, port, 20_000 if port else 0
        others = sorted((each for each in self.switches if each is not top), key=lambda each: each.bridge_id)
        for switch in self.switches:
            for each in switch.ports:
                each.is_blocking = False
        for switch in others:
            switch.root_id, switch.root_cost = top.root_id, top.root_cost + 20_000
            switch.root_port = switch.port_to(top).number
        if others:
            others[1].port_to(others[0]).is_blocking = True
