"""junos-mcp-admin: the read tools and, only when JUNOS_READONLY is false, one that writes."""

from netops_fleet.junos.netconf import Junos, Rpc
from netops_fleet.junos.tools import BGP, READ_TOOLS, list_peers
from netops_fleet.kit import Write, serve, tool
from netops_fleet.kit import router_tools as shared

# Bouncing a port would take two commits, which is more than an on-call approval should cover.
CLEAR = Rpc("clear-bgp-neighbor", ("neighbor",), writes=True)


@tool(BGP, CLEAR)
async def clear_bgp_peer(junos: Junos, target: shared.PeerTarget) -> Write:
    """Reset one BGP session."""
    peers = await list_peers(
        junos, shared.PeerQuery(devices=[target.device], protocol="bgp", peer=target.peer)
    )
    device = junos.device(target.device)
    return Write(
        shared.clearing_in_words(peers, target), lambda: junos.call(device, CLEAR, neighbor=target.peer)
    )


ALL_TOOLS = (*READ_TOOLS, clear_bgp_peer)


def main() -> None:
    serve("junos", ALL_TOOLS, Junos)


if __name__ == "__main__":
    main()
