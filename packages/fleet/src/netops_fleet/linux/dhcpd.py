"""ISC's DHCP server."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from ipaddress import IPv4Address, IPv4Network

from netops_fleet.kit import FleetError
from netops_fleet.kit.rows import mac
from netops_fleet.kit.targets import is_address
from netops_fleet.linux import braces, dhcp
from netops_fleet.linux.daemons import Daemon
from netops_fleet.linux.links import Addresses
from netops_types.router_facts import Lease

_LEASE_FILES = ("/var/lib/dhcp/dhcpd.leases", "/var/lib/dhcpd/dhcpd.leases")


def lease_time(words: Sequence[str]) -> float | None:
    """`4 2026/12/31 06:00:00` in UTC, `epoch 1798696800` or `never`."""
    if len(words) == 3:
        return datetime.strptime(" ".join(words[1:]), "%Y/%m/%d %X").replace(tzinfo=UTC).timestamp()
    return float(words[1]) if len(words) == 2 else None


async def service(daemon: Daemon, own: Addresses) -> dhcp.Service:
    if "-6" in daemon.arguments:
        return []
    main, text = await daemon.configuration("/etc/dhcp/dhcpd.conf", "/etc/dhcpd.conf", flag="-cf")
    top = braces.parse("\n".join((await daemon.with_includes({main: text}, braces.includes)).values()))
    given = daemon.option("-lf")
    if not (files := await daemon.read(*[given] if given else top.after("lease-file-name") or _LEASE_FILES)):
        raise FleetError("Its lease file was not found.")
    latest = {each.ip: each for each in _leases(daemon, next(iter(files.values())))}
    leases = [each for each in latest.values() if each.status in ("bound", "abandoned")]
    found: dhcp.Service = [*leases]
    for subnet, *outer in top.walk():
        if subnet.words[:1] != ["subnet"]:
            continue
        network, pools = IPv4Network(f"{subnet.words[1]}/{subnet.words[3]}", strict=False), subnet.all("pool")
        # A shared network's pools may stand beside its subnets.
        statements = (
            each for scope in (subnet, *pools, *outer[0].all("pool")) for each in scope.all("range")
        )
        ends = ([IPv4Address(word) for word in each.words if is_address(word)] for each in statements)
        if ranges := [(min(each), max(each)) for each in ends if each and each[0] in network]:
            routers, resolvers, mask = (
                next(
                    filter(None, (scope.after("option", name) for scope in (*pools[:1], subnet, *outer))),
                    None,
                )
                for name in ("routers", "domain-name-servers", "subnet-mask")
            )
            network = IPv4Network(f"{ranges[0][0]}/{mask[0]}", strict=False) if mask else network
            gateway = routers[0] if routers else None
            found.append(
                dhcp.pool(daemon, network, ranges, leases, own, gateway=gateway, resolvers=resolvers)
            )
    return found


def _leases(daemon: Daemon, text: str) -> Iterator[Lease]:
    for lease in braces.parse(text).all("lease"):
        state = "".join(lease.after("binding", "state"))
        yield dhcp.lease(
            daemon,
            lease.words[1],
            lease_time(lease.after("ends")),
            "bound" if state == "active" else state,
            mac=mac("".join(lease.after("hardware", "ethernet"))),
            hostname="".join(lease.after("client-hostname")) or None,
        )
