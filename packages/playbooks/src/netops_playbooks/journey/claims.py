"""What a probe or a table showed, as a claim."""

from netops_network.tables import Seen
from netops_types import Claim
from netops_types.host_facts import HttpProbe, NameProbe, Socket, TcpProbe
from netops_types.router_facts import Resolver


def name_claim(seen: Seen[NameProbe]) -> Claim:
    probe = seen.record
    result = ", ".join(probe.addresses or [probe.result])
    asked = f" from {probe.resolver}" if probe.resolver else ""
    return seen.shows(
        f"For {probe.name}, {probe.device} got {result}{asked}.", "result", "addresses", "resolver"
    )


def connect_claim(seen: Seen[TcpProbe]) -> Claim:
    probe = seen.record
    text = f"{probe.device} made {probe.connected} connections in {probe.attempts} attempts to {probe.target}"
    return seen.shows(f"{text}, on TCP {probe.port}.", "attempts", "error")


def fetch_claim(seen: Seen[HttpProbe]) -> Claim:
    probe = seen.record
    if probe.failed_at:
        return seen.shows(
            f"The request of {probe.device} to {probe.target} ended at {probe.failed_at}.", "failed_at"
        )
    shown = ["status", *(["redirect"] if probe.redirect else [])]
    return seen.shows(f"{probe.device} got status {probe.status} from {probe.target}.", *shown)


def socket_claim(seen: Seen[Socket]) -> Claim:
    socket = seen.record
    text = f"{socket.device} listens on {socket.protocol.upper()} {socket.port}, at {socket.address}."
    return seen.shows(text, "address")


def resolver_claim(seen: Seen[Resolver]) -> Claim:
    servers = ", ".join(seen.record.servers) or "nobody"
    return seen.shows(f"{seen.record.device} asks {servers} for names.", "servers")
