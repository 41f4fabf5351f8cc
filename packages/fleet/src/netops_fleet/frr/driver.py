"""FRR on Linux."""

import asyncio
import json
import re
from collections.abc import Iterable

from netops_fleet.frr import commands, linux, protocols
from netops_fleet.frr.shell import Shell
from netops_fleet.kit import FleetError
from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.actions import action
from netops_fleet.kit.device_tools import covering, refuse_full_table
from netops_fleet.kit.driver import online
from netops_fleet.kit.getters import NotRunning, Truncated, getter
from netops_fleet.kit.queries import LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.rows import Row, dig, present, rows, whole
from netops_fleet.kit.ssh import Command
from netops_types import router_facts as facts
from netops_types.facts import Device, Event, PolicyRule, Port
from netops_types.inventory import InventoryDevice

_BGP_LISTS = {"accepted": "routes", "received": "received-routes", "advertised": "advertised-routes"}
_NO_SUCH_PROGRAM = 127


def _for_first_address(routes: list[facts.Route], query: queries.RouteQuery) -> list[facts.Route]:
    """FRR gives only the longest match. Dropping one that is a part of the prefix would read as no route."""
    return covering(routes, query.destination and query.destination.partition("/")[0])


class Frr(Shell):
    id = "frr"
    platforms = ("frr",)

    @getter(commands.VERSION, commands.KERNEL_STATE)
    async def list_devices(self, device: InventoryDevice, _: RouterQuery) -> Iterable[Device]:
        """The routers that answer: version, uptime, load, running daemons, and whether they forward."""
        said, kernel = await asyncio.gather(
            self.text(device, commands.VERSION), self.text(device, commands.KERNEL_STATE)
        )
        uptime, load, forwarding = (line.split()[0] for line in kernel.splitlines())
        version = re.search(r"FRRouting (\S+)", said)
        daemons = said.splitlines()[-1].split()
        detail = present(
            forwarding=forwarding == "1", daemons=daemons, uptime_s=whole(uptime), load=float(load)
        )
        return [online(device, firmware=version and version[1], detail=detail)]

    @getter(commands.ADDRESSES)
    async def list_ports(self, device: InventoryDevice, _: queries.PortQuery) -> Iterable[Port]:
        return (linux.port_of(device.name, row) for row in rows(await self.json(device, commands.ADDRESSES)))

    @getter(commands.LLDP)
    async def list_neighbors(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.Neighbor | NotRunning]:
        output = await self.run(device, commands.LLDP)
        is_stopped = re.search(r"unable to connect.*(?:No such file|Connection refused)", output.errors)
        if is_stopped or output.status == _NO_SUCH_PROGRAM:
            return [NotRunning("LLDP")]
        return linux.neighbors(device.name, json.loads(output.checked("lldpctl")))

    @getter(commands.NEIGHBOURS)
    async def list_hosts(self, device: InventoryDevice, _: queries.HostQuery) -> Iterable[facts.Host]:
        """ARP and IPv6 neighbour entries: whether a host on an attached network answers."""
        return (linux.host_of(device.name, row) for row in rows(await self.json(device, commands.NEIGHBOURS)))

    @getter(commands.BGP_PEERS, commands.OSPF_PEERS)
    async def list_peers(
        self, device: InventoryDevice, _: queries.PeerQuery
    ) -> Iterable[facts.Peer | NotRunning]:
        """BGP sessions and OSPF adjacencies, with those that are down first, and why.
        An OSPF neighbour that is not heard at all is absent: see list_ospf_interfaces."""
        bgp, ospf = await asyncio.gather(
            self.json(device, commands.BGP_PEERS), self.json(device, commands.OSPF_PEERS)
        )
        idle = (NotRunning(name) for name, said in (("BGP", bgp), ("OSPF", ospf)) if not said)
        return *protocols.bgp_peers(device.name, bgp), *protocols.ospf_peers(device.name, ospf), *idle

    @getter(commands.OSPF_INTERFACES)
    async def list_ospf_interfaces(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.OspfInterface]:
        return protocols.ospf_interfaces(device.name, await self.json(device, commands.OSPF_INTERFACES))

    @getter(commands.BGP_PEERS, commands.BGP_ROUTES)
    async def list_bgp_routes(
        self, device: InventoryDevice, query: queries.BgpRouteQuery
    ) -> Iterable[facts.Route]:
        family = "ipv6" if ":" in (query.destination or query.peer) else "ipv4"
        is_advertised = query.direction == "advertised"
        peers = dig(await self.json(device, commands.BGP_PEERS), "default")
        counts = dig(peers, query.peer, "addressFamilyInfo", f"{family}Unicast")
        refuse_full_table(
            whole(dig(counts, "sentPrefixCounter" if is_advertised else "acceptedPrefixCounter")),
            "Ask list_routes for one destination.",
        )
        reply = await self.json(
            device, commands.BGP_ROUTES, family=family, peer=query.peer, which=_BGP_LISTS[query.direction]
        )
        if "malformedAddressOrName" in reply:
            raise FleetError(f"{device.name} has no BGP peer {query.peer}.")
        if not reply or "warning" in reply:
            raise FleetError(f"{device.name} said: {reply.get('warning', 'BGP is not running')}.")
        return protocols.exchanged_routes(device.name, reply, is_advertised=is_advertised)

    @getter(commands.ROUTE_COUNT, commands.ROUTES, commands.ROUTES_TO, choose=_for_first_address)
    async def list_routes(self, device: InventoryDevice, query: queries.RouteQuery) -> Iterable[facts.Route]:
        """FRR's routing table: what each protocol offers for a destination, and which won."""
        if query.destination is None:
            await self._refuse_full_tables(device)
            return protocols.rib_routes(device.name, await self.json(device, commands.ROUTES))
        family, address = "ipv6" if ":" in query.destination else "ip", query.destination.partition("/")[0]
        reply = await self.json(device, commands.ROUTES_TO, family=family, address=address)
        if address != query.destination and query.destination not in reply:
            # The longest match for a prefix's first address may be only a part of that prefix.
            reply = (
                await self.json(device, commands.ROUTES_TO, family=family, address=query.destination) or reply
            )
        return protocols.rib_routes(device.name, reply)

    @getter(commands.ROUTE_COUNT, commands.KERNEL_ROUTES, commands.KERNEL_ROUTES_TO, commands.KERNEL_RULES)
    async def list_kernel_routes(
        self, device: InventoryDevice, query: queries.RouteQuery
    ) -> Iterable[facts.Route | PolicyRule]:
        is_v6 = ":" in (query.destination or "")
        family = "-6" if is_v6 else "-4"
        if query.destination is None:
            await self._refuse_full_tables(device)
            asking = self.json(device, commands.KERNEL_ROUTES)
        else:
            asking = self.json(
                device, commands.KERNEL_ROUTES_TO, family=family, destination=query.destination
            )
        found, policy = await asyncio.gather(asking, self.json(device, commands.KERNEL_RULES, family=family))
        routes = (linux.kernel_route(device.name, row, is_v6=is_v6) for row in rows(found))
        return *routes, *linux.policy_rules(device.name, rows(policy))

    @getter(commands.FIREWALL)
    async def list_firewall_rules(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.FirewallRule]:
        """nftables rules with their counters. Those that drop come first."""
        return linux.firewall_rules(device.name, await self.text(device, commands.FIREWALL))

    @getter(commands.LOGGING, commands.LOG_FILE, commands.JOURNAL)
    async def read_log(self, device: InventoryDevice, _: LogQuery) -> Iterable[Event | Truncated]:
        """FRR's log for a window of time, newest first, from its last 2,000 lines."""
        file = re.search(r"File logging: .*filename (/\S+)", await self.text(device, commands.LOGGING))
        log = await (
            self.text(device, commands.LOG_FILE, path=file[1])
            if file
            else self.text(device, commands.JOURNAL)
        )
        events = linux.log_events(device, log)
        return (*events, Truncated()) if log.count("\n") >= commands.LOG_LINES else events

    @getter(commands.CONFIGURATION, commands.KERNEL_SETTINGS, commands.QUEUES)
    async def get_configuration(
        self, device: InventoryDevice, _: queries.ConfigQuery
    ) -> Iterable[facts.ConfigSection]:
        """The running configuration, by section, with its secrets masked.
        Two more, `kernel settings` and `kernel queues`, hold the sysctls and qdiscs that drop packets."""
        configuration, settings, queues = await asyncio.gather(
            self.text(device, commands.CONFIGURATION),
            self._of_kernel(device, commands.KERNEL_SETTINGS),
            self._of_kernel(device, commands.QUEUES),
        )
        kernel = {
            "kernel settings": list(linux.kernel_settings(settings)),
            "kernel queues": list(linux.lossy_queues(queues)),
        }
        sections = [*protocols.config_sections(configuration), *(each for each in kernel.items() if each[1])]
        return (
            facts.ConfigSection(device=device.name, section=name, lines=lines) for name, lines in sections
        )

    @getter(commands.PING)
    async def ping(self, device: InventoryDevice, query: queries.PingQuery) -> Iterable[facts.Probe]:
        options = ["-c", str(query.count), "-s", str(query.payload_bytes)]
        options += ["-M", "do" if query.dont_fragment else "dont"]
        options += ["-I", query.source] if query.source else []
        output = await self.run(device, commands.PING, options=options, target=query.target)
        # Having no route is a finding. Not being able to run ping is a failure.
        if "transmitted" not in output.text and not output.errors.startswith("ping: connect:"):
            output.checked("ping")
        return [linux.probe_of(device.name, query, output.text + output.errors)]

    @getter(commands.TRACEROUTE)
    async def traceroute(self, device: InventoryDevice, query: queries.TraceQuery) -> Iterable[facts.Hop]:
        options = ["-s", query.source] if query.source else []
        output = await self.run(device, commands.TRACEROUTE, options=options, target=query.target)
        if refusal := re.search(r"connect: (.+)", output.errors):
            return [facts.Hop(device=device.name, hop=0, error=refusal[1])]
        return linux.hops_of(device.name, output.checked("traceroute"))

    @action(*list_ports.permits, commands.BOUNCE_PORT)
    async def bounce_port(self, device: InventoryDevice, target: queries.PortTarget) -> None:
        await self.text(device, commands.BOUNCE_PORT, port=target.port)

    @action(*list_peers.permits, commands.CLEAR_PEER)
    async def clear_bgp_peer(self, device: InventoryDevice, target: queries.PeerTarget) -> None:
        await self.text(device, commands.CLEAR_PEER, peer=target.peer)

    async def _refuse_full_tables(self, device: InventoryDevice) -> None:
        refuse_full_table(whole((await self.json(device, commands.ROUTE_COUNT)).get("routesTotal")))

    async def _of_kernel(self, device: InventoryDevice, command: Command) -> list[Row]:
        try:
            return rows(await self.json(device, command))
        except FleetError:  # no tc, or an ip too old for JSON, is no reason to withhold the rest
            return []
