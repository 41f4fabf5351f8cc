"""BGP sessions, from a maker's table and BGP4-MIB, and OSPF-MIB's adjacencies."""

from typing import Any

from netops_fleet.kit.bgp_errors import notification_name
from netops_fleet.snmp.agent import SnmpAgent
from netops_fleet.snmp.profiles import profiles
from netops_fleet.snmp.tables import read_tables
from netops_fleet.snmp.values import MIB_2, address, dotted, under, whole
from netops_types.router_facts import Peer

OSPF = f"{MIB_2}.14"
_BGP_STATES = dict(enumerate(["Idle", "Connect", "Active", "OpenSent", "OpenConfirm", "Established"], 1))
_OSPF_STATES = dict(
    enumerate(["Down", "Attempt", "Init", "2-Way", "ExStart", "Exchange", "Loading", "Full"], 1)
)


async def bgp(agent: SnmpAgent) -> list[Peer]:
    """BGP4-MIB knows only IPv4 peers outside VRFs, and only two bytes of an AS. So the maker's table wins."""
    found: list[Peer] = []
    standard = profiles()["bgp4"]  # asked each time, since a daemon may have just started
    for profile in [*(each for each in await agent.profiles() if each is not standard), standard]:
        for rows in await read_tables(agent.session, profile, profile.bgp_peers):
            known = {peer.peer for peer in found}
            # Huawei has a row for each address family of a session.
            sessions = {(row["ip"], row.pop("instance", None)): row for row in rows.values() if "ip" in row}
            found += [_session(agent.name, row) for (ip, _), row in sessions.items() if ip not in known]
    return found


def _session(device: str, row: dict[str, Any]) -> Peer:
    state, error = _BGP_STATES.get(row.pop("code", 0)), row.pop("notification", None)
    peer = Peer(device=device, protocol="bgp", peer=row.pop("ip"), state=state, **row)
    peer.up = state == "Established" if state else None
    peer.uptime_s = peer.uptime_s if peer.up else None  # otherwise it is the time since it fell
    peer.remote_as, peer.local_as = (number and number % 2**32 for number in (peer.remote_as, peer.local_as))
    if isinstance(error, bytes) and len(error) == 2 and error[0]:
        peer.last_error = notification_name(*error)
    return peer


async def ospf(agent: SnmpAgent) -> list[Peer]:
    ids, states = await agent.session.walk(*under(f"{OSPF}.10.1", 3, 6))
    return [
        Peer(
            device=agent.name,
            protocol="ospf",
            peer=dotted(index[:4]),
            state=_OSPF_STATES.get(whole(state) or 0),
            up=state in (4, 8),  # two routers of a LAN, of which neither is designated, rest in 2-Way
            router_id=address(ids.get(index)),
        )
        for index, state in states.items()
    ]
