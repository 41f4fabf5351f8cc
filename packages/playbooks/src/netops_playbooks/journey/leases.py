"""Who handed a host a bad address, gateway or resolver."""

from collections import Counter
from dataclasses import replace
from ipaddress import ip_address, ip_network

from netops_playbooks.confidence import Doubt
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.estate import Estate
from netops_types import CauseKind
from netops_types.capabilities import LEASES, POOLS
from netops_types.router_facts import Lease, Pool


async def from_its_lease(estate: Estate, found: Finding, value: str | None) -> Finding:
    """The finding about a host's address, next hop, resolver or MTU, laid to whoever handed that value out."""
    host = found.entities[0]
    if not estate.has_a_lease(host):
        return found
    held = [seen for seen in await estate.read(LEASES, estate.hosts) if seen.record.status == "held"]
    lease = next((seen for seen in held if seen.record.device == host), None)
    pools = await estate.read(POOLS, estate.network.routers)
    addresses = [own.ip for own in estate.addresses(host, 4)]
    its_own = [seen for seen in pools if any(serves(seen.record, str(each)) for each in addresses)]
    server = lease and estate.map.owner(lease.record.server)
    # A relay may stand in a lease for its server.
    pool = next((seen for seen in its_own if seen.record.device == server), None) or next(
        (seen for seen in its_own if _hands_out(seen.record, value)), None
    )
    is_its_address = value in [str(each) for each in addresses]
    is_leased = (
        _gave(lease.record, value) or (value is None and _is_off_its_network(estate, lease.record))
        if lease
        else pool and (is_its_address or _is_an_option(pool.record, value))
    )
    supplier = pool.record.device if pool else server or (lease and lease.record.server)
    if not (is_leased and supplier):
        return found
    # dhclient writes what it overrides into its lease, as if the server had sent it.
    if lease and pool and _is_overridden(lease.record, pool.record, value):
        return found.doubted(Doubt(f"It is in the lease, though {supplier} does not hand it out now."))
    servers = Counter(seen.record.server for seen in held)
    is_the_lesser = bool(lease and servers[lease.record.server] < max(servers.values()))
    has_a_rival = len(servers) > 1 or len({seen.record.device for seen in pools}) > 1
    is_rogue = has_a_rival and (estate.has_a_lease(supplier) or is_the_lesser)
    proof = [
        lease and lease.shows(f"{host} holds a lease from {lease.record.server}.", "server"),
        pool and pool.shows(f"{supplier} has the pool {pool.record.name}.", "gateway", "resolvers", "subnet"),
    ]
    kind = CauseKind.ROGUE_DHCP if is_rogue else CauseKind.WRONG_DHCP_OPTION
    advice = f"Stop the DHCP server on {supplier}" if is_rogue else f"Correct the pool on {supplier}"
    return blame(kind, [supplier], between=[supplier, host]).because(
        f"{found.headline} That came in its lease from {supplier}"
        + (", which is not the DHCP server of the other hosts." if is_rogue else "."),
        [*found.claims, *proof],
        f"{advice}, then renew the lease of {host}.",
        basis=found.basis,
    )


def _gave(lease: Lease, value: str | None) -> bool:
    """`value` is None for something that the host lacks."""
    if value is None:
        # A client that is given routes of their own ignores the gateway.
        return bool(lease.next_hops) or not (lease.gateway and lease.resolvers)
    return value in (
        lease.ip,
        lease.gateway,
        *(lease.resolvers or ()),
        *(lease.next_hops or ()),
        str(lease.mtu),
    )


def _is_off_its_network(estate: Estate, lease: Lease) -> bool:
    """The kernel takes no route through such a gateway."""
    networks = [own.network for own in estate.addresses(lease.device, 4)]
    return bool(lease.gateway) and not any(ip_address(str(lease.gateway)) in each for each in networks)


async def to_its_supplier(estate: Estate, found: Finding) -> Finding:
    """A host that has a small MTU by lease, or its router's address, is not the one that chose it."""
    hosts = [name for name in found.entities if name in estate.hosts]
    if found.kind == CauseKind.MTU_MISMATCH and hosts == list(found.entities):
        return await from_its_lease(estate, found, str(estate.ports_of(hosts[0])[0].record.mtu))
    if found.kind != CauseKind.DUPLICATE_ADDRESS or len(hosts) != 1:
        return found
    for own in estate.addresses(hosts[0], 4):
        if estate.routed.map.owner(str(own.ip)) in found.entities:
            laid = await from_its_lease(estate, replace(found, entities=tuple(hosts)), str(own.ip))
            return found if laid.kind == found.kind else laid
    return found


def _is_overridden(lease: Lease, pool: Pool, value: str | None) -> bool:
    theirs = pool.resolvers if value in (lease.resolvers or ()) else value == lease.gateway and pool.gateway
    return bool(value and theirs and not _is_an_option(pool, value))


def _hands_out(pool: Pool, value: str | None) -> bool:
    return _is_an_option(pool, value) or bool(value and "." in value and serves(pool, value))


def _is_an_option(pool: Pool, value: str | None) -> bool:
    return value is not None and value in (pool.gateway, *(pool.resolvers or ()))


def serves(pool: Pool, address: str) -> bool:
    return bool(pool.subnet and ip_address(address) in ip_network(pool.subnet, strict=False))
