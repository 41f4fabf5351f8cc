"""A healthy ISP from a seed, with the clutter of a real one. A site is the same however many follow it."""

from itertools import product
from random import Random
from typing import TypedDict

from netops_lab.access.model import (
    DAY_S,
    AccessDevice,
    AccessOnu,
    AccessPort,
    AccessSite,
    AccessUps,
    Backhaul,
    Olt,
    Sector,
    Station,
    Switch,
)

_FIRST_WORDS = (
    "Alder", "Badger", "Birch", "Bramble", "Cedar", "Clover", "Copper", "Crow", "Elder", "Falcon", "Fern",
    "Flint", "Granite", "Hazel", "Heron", "Juniper", "Larch", "Maple", "Otter", "Pine", "Quarry", "Raven",
    "Rowan", "Slate", "Thistle", "Walnut", "Willow", "Wren",
)  # fmt: skip
_LAST_WORDS = (
    "Bank", "Bluff", "Brook", "Butte", "Creek", "Cross", "Dale", "Fell", "Field", "Ford", "Gap", "Green",
    "Grove", "Heath", "Hill", "Hollow", "Knoll", "Marsh", "Moor", "Peak", "Point", "Ridge", "Rise", "Vale",
)  # fmt: skip
_STREETS = ("Mill Lane", "Church Road", "High Street", "Orchard Way", "School Close", "Canal Row")
_DEVICE_NAMES = ("{slug}-{role}", "{role}.{joined}", "{code}_{ROLE}", "{code}-{role}")
_SUBSCRIBER_NAMES = ("cust-{account}", "{house} {street}", "ACC{account}_{joined}", "CPE-{account}")
_SWITCH_PORTS = 16


class _Identity(TypedDict):
    name: str
    site: str
    maker: str
    mac: bytes
    uptime_s: int


def draw_mac(rng: Random) -> bytes:
    return b"\2" + rng.randbytes(5)


def generate(seed: int, count: int) -> list[AccessSite]:
    """Fibre sites and towers in turn. Each tower is fed by the fibre site before it."""
    places = list(product(_FIRST_WORDS, _LAST_WORDS))
    if not 2 <= count <= len(places):
        raise ValueError(f"An ISP has from 2 to {len(places)} sites, not {count}.")
    Random(f"places:{seed}").shuffle(places)
    builders = [_SiteBuilder(seed, number, place) for number, place in enumerate(places[:count])]
    return [
        builder.tower(fed_by=builders[number - 1]) if number % 2 else builder.fibre_site()
        for number, builder in enumerate(builders)
    ]


class _SiteBuilder:
    def __init__(self, seed: int, number: int, place: tuple[str, str]) -> None:
        self.rng = rng = Random(f"site:{seed}:{number}")
        self.code = f"{place[0][:2]}{place[1][0]}{number:02}".upper()
        self._words = {"slug": "-".join(place).lower(), "joined": "".join(place), "code": self.code}
        self._device_style, self._subscriber_style = rng.choice(_DEVICE_NAMES), rng.choice(_SUBSCRIBER_NAMES)
        self._accounts = rng.sample(range(10_000 + 400 * number, 10_400 + 400 * number), 200)
        self.name = rng.choice([" ".join(place), self._words["slug"], self._words["joined"]])
        switches = [self._switch(f"sw{each + 1}") for each in range(rng.choice([1, 1, 3]))]
        self.site = AccessSite(self.name, switches, self._ups())
        self._cable_switches()

    def fibre_site(self) -> AccessSite:
        rng, identity = self.rng, self._identity("olt1", "huawei", "zte")
        vendor, used = {"huawei": "HWTC", "zte": "ZTEG"}[identity["maker"]], rng.randint(2, 4)
        onus = []
        for pon in range(used):
            near_dbm = rng.uniform(-22, -17)
            for number in range(1, rng.randint(7, 20)):
                serial, light = vendor + rng.randbytes(4).hex().upper(), near_dbm + rng.uniform(-3, 1.5)
                onus.append(AccessOnu(self._subscriber(), serial, pon, number, light, rng.randint(300, 9000)))
        away, also_away, ceased, unplugged, far = rng.sample(onus, 5)
        away.state = also_away.state = "power_off"
        ceased.state, unplugged.state = "disabled", rng.choice(["online", "no_light"])
        far.rx_dbm = rng.uniform(-26.5, -25)
        self.site.olt = Olt(**identity, pons=used + rng.randint(0, 2), onus=onus)
        self.plug(self.site.olt)
        return self.site

    def tower(self, fed_by: "_SiteBuilder") -> AccessSite:
        rng = self.rng
        maker = rng.choice(["airfiber", "ltu", "mimosa"])
        planned, distance = rng.randint(-60, -47), rng.randint(2000, 9000)
        self.site.backhaul = (
            self._backhaul(fed_by, maker, planned, distance),
            fed_by._backhaul(self, maker, planned, distance),
        )
        self.plug(self.site.backhaul[0], self.site.switches[0].ports[0])
        fed_by.plug(self.site.backhaul[1])
        roles = rng.choice([("sec-n", "sec-e", "sec-s", "sec-w"), ("ap1", "ap2", "ap3", "ap4")])
        maker, channels = rng.choice(["airmax", "epmp", "mikrotik"]), rng.sample(range(5500, 5840, 40), 4)
        for role, channel in zip(roles[: rng.randint(2, 4)], channels, strict=False):
            stations = [self._station() for _ in range(rng.randint(5, 16))]
            for distant in rng.sample(stations, rng.randint(0, 2)):
                distant.signal_dbm, distant.distance_m = rng.randint(-81, -74), rng.randint(7000, 12_000)
            identity, noise = self._identity(role, maker), rng.randint(-98, -89)
            self.site.sectors.append(
                Sector(**identity, frequency_mhz=channel, noise_dbm=noise, stations=stations)
            )
            self.plug(self.site.sectors[-1])
        return self.site

    def plug(self, device: AccessDevice, port: AccessPort | None = None) -> None:
        port = port or self._use_port(self.site.switches[0], device.name)
        port.peer, port.macs = device, [device.mac, *port.macs]

    def _identity(self, role: str, *makers: str) -> _Identity:
        return _Identity(
            name=self._device_style.format(role=role, ROLE=role.upper(), **self._words),
            site=self.name,
            maker=self.rng.choice(makers),
            mac=draw_mac(self.rng),
            uptime_s=self.rng.randint(20 * DAY_S, 400 * DAY_S),
        )

    def _subscriber(self) -> str:
        account, street = self._accounts.pop(), self.rng.choice(_STREETS)
        return self._subscriber_style.format(
            account=account, house=account % 400 + 1, street=street, joined=street.replace(" ", "")
        )

    def _station(self) -> Station:
        rng = self.rng
        signal, distance, uptime = (
            rng.randint(-68, -50),
            rng.randint(300, 6000),
            rng.randint(3600, 19 * DAY_S),
        )
        return Station(self._subscriber(), draw_mac(rng), signal, distance, uptime)

    def _backhaul(self, towards: "_SiteBuilder", maker: str, planned: int, distance: int) -> Backhaul:
        rng = towards.rng
        return Backhaul(
            **self._identity(f"bh-{towards.code.lower()}", maker),
            planned_dbm=planned,
            chains_dbm=(planned - rng.randint(0, 3), planned - rng.randint(0, 3)),
            noise_dbm=rng.randint(-96, -90),
            distance_m=distance,
        )

    def _ups(self) -> AccessUps:
        rng = self.rng
        return AccessUps(
            **self._identity("ups", "apc", "eaton", "rfc1628"),
            mains_volts=rng.randint(224, 242),
            charge=rng.choice([100, 100, 100, 97, 88]),
            runtime_minutes=rng.randint(45, 300),
            load=rng.randint(12, 55),
        )

    def _switch(self, role: str) -> Switch:
        rng = self.rng
        ports = [AccessPort(number, enabled=rng.random() < 0.7) for number in range(1, _SWITCH_PORTS + 1)]
        ports[-1].label = rng.choice(["", "spare", "laptop"])
        return Switch(
            **self._identity(role, "cisco", "mikrotik", "procurve"),
            ports=ports,
            topology_changes=rng.randint(1, 300),
            topology_changed_s_ago=rng.randint(DAY_S, 19 * DAY_S),
        )

    def _use_port(self, switch: Switch, label: str) -> AccessPort:
        rng, port = self.rng, next(port for port in switch.ports if not port.up)
        port.up = port.enabled = True
        port.label = label if rng.random() < 0.8 else ""
        port.packets_a_second = rng.randint(500, 9000)
        port.errors = rng.choice([0, 0, 0, rng.randint(1, 90), rng.randint(1000, 400_000)])
        port.macs = [draw_mac(rng) for _ in range(rng.randint(1, 3))]
        return port

    def _cable_switches(self) -> None:
        main, *others = switches = self.site.switches
        self._use_port(main, "uplink")
        for near, far in zip(switches, [*others, main] if others else [], strict=False):
            out, back = self._use_port(near, far.name), self._use_port(far, near.name)
            out.peer, out.peer_port = far, far.port_name(back.number)
            back.peer, back.peer_port = near, near.port_name(out.number)
        for switch in (main, *switches):
            self._use_port(switch, f"business {self._accounts.pop()}")
        self.plug(self.site.ups)
        main.priority = self.rng.choice([4096, 8192])
        self.site.span_tree(main)
