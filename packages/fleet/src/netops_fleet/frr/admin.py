"""frr-mcp-admin: the read tools and, only when FRR_READONLY is false, two that write."""

from netops_fleet.frr import commands
from netops_fleet.frr.router import Frr
from netops_fleet.frr.tools import READ_TOOLS, list_peers, list_ports
from netops_fleet.kit import Write, serve, tool
from netops_fleet.kit import router_tools as shared


@tool(commands.ADDRESSES, commands.BOUNCE_PORT)
async def bounce_port(frr: Frr, target: shared.PortTarget) -> Write:
    """Take an interface down for a second, and bring it up again."""
    ports = await list_ports(frr, shared.PortQuery(devices=[target.device], ports=[target.port]))
    device = frr.device(target.device)
    return Write(
        shared.bounce_in_words(ports, target),
        lambda: frr.text(device, commands.BOUNCE_PORT, port=target.port),
    )


@tool(*list_peers.permits, commands.CLEAR_PEER)
async def clear_bgp_peer(frr: Frr, target: shared.PeerTarget) -> Write:
    """Reset one BGP session."""
    peers = await list_peers(frr, shared.PeerQuery(devices=[target.device], protocol="bgp", peer=target.peer))
    device = frr.device(target.device)
    return Write(
        shared.clearing_in_words(peers, target),
        lambda: frr.text(device, commands.CLEAR_PEER, peer=target.peer),
    )


ALL_TOOLS = (*READ_TOOLS, bounce_port, clear_bgp_peer)


def main() -> None:
    serve("frr", ALL_TOOLS, Frr)


if __name__ == "__main__":
    main()
