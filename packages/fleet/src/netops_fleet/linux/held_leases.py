"""The leases that a device holds itself, from the files of dhclient, systemd-networkd and dhcpcd."""

import re
import time
from collections.abc import Iterator
from ipaddress import IPv4Address

from netops_fleet.kit.getters import UnreadPart
from netops_fleet.kit.rows import mac, whole
from netops_fleet.linux import braces
from netops_fleet.linux.dhcpd import lease_time
from netops_fleet.linux.links import addresses_of
from netops_fleet.linux.shell import Parts
from netops_types.router_facts import Lease

_OPTIONS_START, _ROUTERS, _RESOLVERS, _MTU, _SERVER, _ROUTES, _END = 240, 3, 6, 26, 54, 121, 255


def held(device: str, parts: Parts) -> Iterator[Lease | UnreadPart]:
    """These files outlive their leases, so only one whose address the device has counts."""
    found = [
        _from_packet(device, bytes.fromhex(output.text)) for _, output in parts.each("packet") if output.text
    ]
    for file, output in (*parts.each("file"), *parts.each("packet")):
        if output.status:
            yield UnreadPart(f"its lease in {file} could not be read.")
    # The file that a running dhclient names comes first, and is the one to believe.
    for _, output in reversed(list(parts.each("file"))):
        found += (
            _from_networkd(device, output.text)
            if "ADDRESS=" in output.text
            else _from_dhclient(device, output.text)
        )
    links, latest = parts.rows("addresses"), {lease.ip: lease for lease in found}
    macs = {link["ifname"]: mac(link.get("address")) for link in links}
    for address, port in addresses_of(links).items():
        if lease := latest.get(str(address.ip)):
            yield lease.model_copy(update={"mac": macs[port]})


def _lease(device: str, ip: str, server: list[str], routers: list[str], resolvers: list[str]) -> Lease:
    return Lease(
        device=device,
        ip=ip,
        status="held",
        server=next(iter(server), None),
        gateway=next(iter(routers), None),
        resolvers=resolvers or None,
    )


def _from_dhclient(device: str, text: str) -> Iterator[Lease]:
    for block in braces.parse(text).all("lease"):
        options = (
            block.after("option", name)
            for name in ("dhcp-server-identifier", "routers", "domain-name-servers")
        )
        lease, ends = (
            _lease(device, "".join(block.after("fixed-address")), *options),
            lease_time(block.after("expire")),
        )
        lease.expires_in_s = None if ends is None else round(ends - time.time())
        lease.mtu = whole("".join(block.after("option", "interface-mtu")))
        routes = re.findall(r"\d+", " ".join(block.after("option", "rfc3442-classless-static-routes")))
        lease.next_hops = _next_hops(bytes(int(each) % 256 for each in routes))
        yield lease


def _next_hops(routes: bytes) -> list[str] | None:
    """RFC 3442 gives each route as a prefix length, the bytes that it covers, and the next hop."""
    found = []
    while routes and len(routes) >= (end := 1 + (routes[0] + 7) // 8 + 4):
        found.append(str(IPv4Address(routes[end - 4 : end])))
        routes = routes[end:]
    return found or None


def _from_networkd(device: str, text: str) -> Iterator[Lease]:
    values = dict(re.findall(r"^(\w+)=(.*)", text, re.MULTILINE))
    options = (values.get(name, "").split() for name in ("SERVER_ADDRESS", "ROUTER", "DNS"))
    next_hops = re.findall(r",(\S+)", f"{values.get('ROUTES', '')} {values.get('CLASSLESS_ROUTES', '')}")
    yield _lease(device, values.get("ADDRESS", ""), *options).model_copy(
        update={"mtu": whole(values.get("MTU")), "next_hops": next_hops or None}
    )


def _from_packet(device: str, packet: bytes) -> Lease:
    """dhcpcd keeps the server's reply as it came."""
    options, at = dict[int, bytes](), _OPTIONS_START
    while at + 1 < len(packet) and packet[at] != _END:
        size = packet[at + 1] + 2 if packet[at] else 1
        options[packet[at]] = packet[at + 2 : at + size]
        at += size

    def addresses(data: bytes) -> list[str]:
        return [str(IPv4Address(data[at : at + 4])) for at in range(0, len(data) - 3, 4)]

    given = (addresses(options.get(code, b"")) for code in (_SERVER, _ROUTERS, _RESOLVERS))
    lease = _lease(device, "".join(addresses(packet[16:20])), *given)
    lease.mtu = int.from_bytes(options.get(_MTU, b"")) or None
    lease.next_hops = _next_hops(options.get(_ROUTES, b""))
    return lease
