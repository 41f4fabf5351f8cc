"""The way that a flow takes by the forwarding tables, there and back, through NAT and across bridges."""

import asyncio
from dataclasses import dataclass
from functools import cached_property

from netops_network.graph import addresses_of
from netops_network.routed import Link, key_of
from netops_network.tables import Seen
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.flow import Flow
from netops_playbooks.journey.segment import bridge_ports_between
from netops_playbooks.paths.data_plane import links_on, routers_on
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.walk import Walk, walk_to
from netops_routing.running import firewall as words
from netops_types.facts import Port
from netops_types.router_facts import FirewallRule


@dataclass
class Way:
    estate: Estate
    flow: Flow
    own_address: str
    there: Walk
    back: list[Walk]
    """To the source or, behind NAT, to its outside address and then from there."""
    nat: Seen[FirewallRule] | None = None
    outside_address: str | None = None

    @property
    def walks(self) -> list[Walk]:
        return [self.there, *self.back]

    @property
    def server(self) -> str | None:
        """The device that has the flow's address, and of two the one that the tables lead to."""
        owners = self.estate.map.owners(self.flow.address)
        return next(
            (path.routers[-1] for path in self.there.paths if path.routers[-1] in owners), None
        ) or next(iter(owners), None)

    @property
    def hops(self) -> tuple[str, ...]:
        return self.there.paths[0].routers

    @cached_property
    def links(self) -> list[Link]:
        return links_on(self.walks)

    @cached_property
    def ports(self) -> list[Seen[Port]]:
        bridged = [port for link in self.links for port in bridge_ports_between(self.estate, link)]
        return list(
            {key_of(port): port for port in (*(e for link in self.links for e in link), *bridged)}.values()
        )

    @cached_property
    def devices(self) -> list[str]:
        return list(dict.fromkeys([*routers_on(self.walks), *(port.record.device for port in self.ports)]))

    @property
    def packet(self) -> words.Packet:
        return self.flow.packet(self.own_address, self.outside_address)

    def __str__(self) -> str:
        return " > ".join(self.hops)


def end_of(estate: Estate, address: str) -> End:
    return End(estate.map.owner(address) or estate.routed.map.attached_to(address), address)


async def trace(estate: Estate, flow: Flow, own_address: str) -> Way:
    network, home = estate.network, End(flow.source, own_address)
    target = end_of(estate, flow.address)
    there, _ = await asyncio.gather(
        walk_to(network, flow.source, target, own_address), network.forwarding(own_address)
    )
    way = Way(estate, flow, own_address, there, [])
    path = there.paths[0]
    last = path.routers[-1] if not path.is_broken else target.router
    for near, _ in path.links[1:]:
        if rule := _translating(estate, flow.packet(own_address), near):
            own = (str(each.ip) for each in addresses_of(near) if each.version == flow.version)
            way.nat, way.outside_address = rule, words.translated_to(rule.record.rule)[0] or next(own, None)
            break
    if way.nat and way.outside_address:
        outside = End(way.nat.record.device, way.outside_address)
        way.back.append(await walk_to(network, last, outside, flow.address))
        last = outside.router
    if last and last != flow.source:
        way.back.append(await walk_to(network, last, home, flow.address))
    return way


def _translating(estate: Estate, packet: words.Packet, leaves_by: Seen[Port]) -> Seen[FirewallRule] | None:
    port, left = str(leaves_by.record.port), set[tuple[str, str]]()
    for seen in (each for each in estate.network.firewall if each.record.device == leaves_by.record.device):
        rule = seen.record
        if port not in (words.interfaces(rule.rule) or {port}) or (rule.table, rule.chain) in left:
            continue
        if words.exempts(rule, packet, packet.addresses[-1]):
            left.add((rule.table, rule.chain))
        is_in_use = rule.action in words.NAT_ACTIONS and rule.enabled is not False
        if is_in_use and words.may_match(rule.rule, packet, rule.table):
            return seen
    return None
