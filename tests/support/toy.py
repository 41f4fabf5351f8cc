"""A whole device platform in little: its driver, its preset, and what its devices say."""

from collections.abc import Iterable

from netops_config.presets import Lock, Preset
from netops_fleet.kit.actions import action
from netops_fleet.kit.device_queries import PeerQuery, PortQuery, PortTarget
from netops_fleet.kit.driver import online
from netops_fleet.kit.getters import NotRunning, getter
from netops_fleet.kit.queries import RouterQuery
from netops_fleet.kit.ssh import Command, Ssh
from netops_types.facts import Device, Port
from netops_types.router_facts import Peer

VERSION, PORTS, PEERS = (Command(f"show {what}") for what in ("version", "ports", "peers"))
BOUNCE = Command("bounce {port}", writes=True)


class Toy(Ssh):
    id = "toy"
    platforms = ("toyos", "toyos-xl")

    @getter(VERSION)
    async def list_devices(self, device, _: RouterQuery) -> Iterable[Device]:
        return [online(device, kind="switch", firmware=await self.text(device, VERSION))]

    @getter(PORTS)
    async def list_ports(self, device, _: PortQuery) -> Iterable[Port]:
        lines = map(str.split, (await self.text(device, PORTS)).splitlines())
        return (
            Port(device=device.name, port=name, up=state == "up", label="in use") for name, state in lines
        )

    @getter(PEERS)
    async def list_peers(self, device, _: PeerQuery) -> Iterable[Peer | NotRunning]:
        peers = (await self.text(device, PEERS)).split()
        found = [Peer(device=device.name, protocol="bgp", peer=peer, up=True) for peer in peers]
        return found or [NotRunning("BGP")]

    @action(PORTS, BOUNCE)
    async def bounce_port(self, device, target: PortTarget) -> None:
        await self.text(device, BOUNCE, port=target.port)


PRESET = Preset(
    id="toy",
    driver="support.toy:Toy",
    platforms=list(Toy.platforms),
    requires=[["NETOPS_INVENTORY"]],
    probes=["list_devices"],
    capabilities={"routers": "list_devices", "router_ports": "list_ports", "peers": "list_peers"},
    lock=Lock(source="bundled", version="0", tools=[]),
)
REPLIES = {"version": "1.0", "ports": "eth0 up\neth1 down\neth2 up", "peers": "192.0.2.2"}
