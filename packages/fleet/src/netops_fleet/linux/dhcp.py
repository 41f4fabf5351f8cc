"""What all DHCP servers' pools and leases have in common."""

import time
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network

from netops_fleet.kit.getters import UnreadPart
from netops_fleet.linux.daemons import Daemon
from netops_fleet.linux.links import Addresses
from netops_types.router_facts import Lease, Pool

Range = tuple[IPv4Address, IPv4Address]
Service = list[Pool | Lease | UnreadPart]


def lease(daemon: Daemon, ip: str, ends: float | None, status: str = "bound", **more: str | None) -> Lease:
    """`ends` is None for one that never does."""
    left = None if ends is None else round(ends - time.time())
    if left is not None and left <= 0:
        status, left = "expired", None
    return Lease(device=daemon.device, ip=ip, status=status, server=daemon.program, expires_in_s=left, **more)


def pool(
    daemon: Daemon,
    subnet: IPv4Network | None,
    ranges: Sequence[Range],
    leases: Sequence[Lease],
    own: Addresses,
    *,
    gateway: str | None,
    resolvers: list[str] | None,
) -> Pool:
    taken = {IPv4Address(each.ip) for each in leases if each.status in ("bound", "declined", "abandoned")}
    size = sum(int(last) - int(first) + 1 for first, last in ranges)
    used = sum(any(first <= ip <= last for first, last in ranges) for ip in taken)
    spans = ",".join(f"{first}-{last}" for first, last in ranges)
    return Pool(
        device=daemon.device,
        name=str(subnet or spans),
        size=size,
        used=used,
        free=size - used,
        ranges=spans,
        interface=next((port for address, port in own.items() if ranges[0][0] in address.network), None),
        subnet=subnet and str(subnet),
        gateway=gateway,
        resolvers=resolvers,
        program=daemon.program,
    )


def without_leases(daemon: Daemon, pools: list[Pool]) -> Service:
    """Of a server that keeps them in a database, say. Its pools must not read as empty."""
    unknown = (each.model_copy(update={"used": None, "free": None}) for each in pools)
    return [*unknown, UnreadPart(f"{daemon.program} has no lease file, so its leases were not read.")]
