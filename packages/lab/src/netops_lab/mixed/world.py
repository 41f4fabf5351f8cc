"""Two sites, whose gateways reach the controller, RADIUS and the internet through real routers.

    site gateway --+         +-- r2: the controller and RADIUS
                   +-- r1 ---+
    site gateway --+         +-- r3: the internet

The controller is simulated, but it lists a device as lost only if a real ping from that device cannot reach it.
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from netops_lab.frr.configuration import build
from netops_lab.frr.lab import FrrLab
from netops_lab.frr.topology import LabPort, LabRouter, Topology
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.model import RADIUS_SERVER, Isp, IspSite, IspSubscriber
from netops_lab.isp.render_controllers import unifi_sites
from netops_lab.isp.render_subscribers import radius_tables
from netops_lab.mixed.radius import LabRadius
from netops_lab.unifi.server import UnifiController

SYSTEMS = ("unifi", "aaa", "frr")
CONTROLLER, INTERNET = "192.0.2.20", "203.0.113.1"
HUB_AS, TRANSIT_PEER = 65001, "198.19.0.6"


@dataclass(frozen=True)
class SiteReach:
    """What works for a site."""

    controller: bool
    logins: bool
    internet: bool


class MixedWorld:
    def __init__(self, isp: Isp, lab: FrrLab, radius: LabRadius, controller: UnifiController) -> None:
        self.isp, self.lab, self.radius, self._controller = isp, lab, radius, controller
        self.variables = lab.variables | radius.variables | controller.variables | {"UNIFI_CACHE_S": "0"}
        self._tables = radius_tables(isp)[0]
        self.secrets = {
            place: nas["secret"] for place, nas in zip(isp.places, self._tables["nas"], strict=True)
        }
        """The RADIUS secret that each site's gateway uses."""

    def start(self) -> None:
        build(_topology(self.isp), self.lab)
        self.lab.shell(
            f"ip -n r2 addr add {RADIUS_SERVER}/32 dev lo; ip -n r2 addr add {CONTROLLER}/32 dev lo"
        )
        self.lab.shell(f"ip -n r3 addr add {INTERNET}/32 dev lo")
        for place in self.isp.places:
            self.lab.shell(_lan(place))
        for router in _topology(self.isp).routers:
            lines = f"router bgp {router.asn}", "address-family ipv4 unicast", "redistribute connected"
            self.lab.configure(router.name, *lines)
        deadline = time.monotonic() + 40
        while not all(self._pings(place, to) for place in self.isp.places for to in (CONTROLLER, INTERNET)):
            if time.monotonic() > deadline:
                raise RuntimeError("The mixed lab did not converge.")
            time.sleep(0.3)
        self._start_radius()

    def observe(self) -> list[SiteReach]:
        """Every subscriber logs in again, and the controller hears from the devices that can reach it."""
        found = []
        for place in self.isp.places:
            logins = (f"{_who(place, each)},User-Password={each.key}" for each in place.subscribers)
            reach = SiteReach(
                controller=self._pings(place, CONTROLLER),
                logins=self.radius.send(place.gateway.name, "auth", self.secrets[place], list(logins)),
                internet=self._pings(place, INTERNET),
            )
            for device in place.site.devices[1:]:
                if any(each.dead_since for each in device.path()):
                    self.lab.shell(f"ip -n lan-{place.code} addr flush dev eth0 to {device.ip}/32")
                device.mute_since = None if reach.controller else self.isp.ago(minutes=2)
            found.append(reach)
        self._controller.sites = unifi_sites(self.isp)
        return found

    def _pings(self, place: IspSite, target: str) -> bool:
        ping = f"ping -nq -c 1 -W 1 -I {place.gateway.children[0].ip} {target}"
        return self.lab.attempt(f"ip netns exec lan-{place.code} {ping}")[0] == 0

    def _start_radius(self) -> None:
        """Everybody has been online for 40 minutes."""
        passwords = [
            {"username": each.username, "attribute": "Cleartext-Password", "op": ":=", "value": each.key}
            for place in self.isp.places
            for each in place.subscribers
        ]
        kept = {name: self._tables[name] for name in ("nas", "radusergroup", "radgroupreply")}
        self.radius.start("r2", kept | {"radcheck": passwords})
        start = f"Acct-Status-Type=Start,Event-Timestamp={int(self.isp.ago(minutes=40).timestamp())}"
        for place in self.isp.places:
            sessions = (
                f"{_who(place, each)},{start},Acct-Session-Id=s{each.id},Framed-IP-Address={each.client.ip}"
                for each in place.subscribers
            )
            if not self.radius.send(place.gateway.name, "acct", self.secrets[place], list(sessions)):
                raise RuntimeError(f"FreeRADIUS did not take the sessions of {place.gateway.name}.")


@contextmanager
def mixed_world(seed: int, sites: Literal[1, 2] = 2) -> Iterator[MixedWorld]:
    """Healthy, until a fault is put in. Raises UsageError if the lab cannot start."""
    isp = healthy_isp(seed, 3, datetime.now(UTC))
    isp.places = [place for place in isp.places if place.controller == "unifi"][:sites]
    served = {place.gateway.name: place.site.name for place in isp.places}
    with (
        tempfile.TemporaryDirectory(prefix="netops-radius-") as folder,
        FrrLab([router.name for router in _topology(isp).routers], served) as lab,
        UnifiController(unifi_sites(isp)) as controller,
    ):
        world = MixedWorld(isp, lab, LabRadius(lab, Path(folder)), controller)
        world.start()
        yield world


def _topology(isp: Isp) -> Topology:
    hub, services, transit = (LabRouter(f"r{n}", f"10.255.0.{n}", HUB_AS + n - 1) for n in (1, 2, 3))
    links = [(services, "198.19.0.1", "198.19.0.2"), (transit, "198.19.0.5", TRANSIT_PEER)]
    for place in isp.places:
        gateway = LabRouter(place.gateway.name, f"10.255.1.{place.number + 1}", 65100 + place.number)
        links.append((gateway, place.hub_address, place.wan_address))
    for router, hub_address, address in links:
        near, far = LabPort(hub, f"eth{len(hub.ports) + 1}", hub_address), LabPort(router, "eth1", address)
        near.far, far.far = far, near
        hub.ports.append(near)
        router.ports.append(far)
    return Topology([hub, *(router for router, _, _ in links)], "fabric", 30)


def _lan(place: IspSite) -> str:
    """One host has the addresses of all the site's switches and access points."""
    gateway, lan = place.gateway, f"lan-{place.code}"
    return "\n".join(
        [
            f"ip netns add {lan}; ip link add eth0 netns {lan} type veth peer eth2 netns {gateway.name}",
            f"ip -n {gateway.name} addr add {gateway.ip}/24 dev eth2; ip -n {gateway.name} link set eth2 up",
            *(f"ip -n {lan} addr add {device.ip}/24 dev eth0" for device in place.site.devices[1:]),
            f"ip -n {lan} link set eth0 up; ip -n {lan} route add default via {gateway.ip}",
        ]
    )


def _who(place: IspSite, each: IspSubscriber) -> str:
    return (
        f"User-Name={each.username},Calling-Station-Id={each.client.mac},NAS-IP-Address={place.wan_address}"
    )
