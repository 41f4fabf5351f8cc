"""Plans that contradict each other, in any source of truth.

Until it is listed, a conflict's `sites` are ids, since two buildings may each have a "Floor 1".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from ipaddress import ip_network
from typing import NamedTuple

from netops_fleet.kit.listing import listing
from netops_fleet.kit.sites import site_called
from netops_fleet.kit.source_of_truth import InSite
from netops_types.facts import Listing, Site
from netops_types.ops_facts import Conflict


class RecordedPrefix(NamedTuple):
    prefix: str
    namespace: object
    sites: list[str]


def overlapping_prefixes(prefixes: Iterable[RecordedPrefix]) -> Iterator[Conflict]:
    """Namespaces and VRFs overlap by design, unless they meet at one site."""
    networks = [(ip_network(each.prefix), each) for each in prefixes]
    networks.sort(key=lambda pair: (pair[0].version, int(pair[0].network_address), pair[0].prefixlen))
    around = networks[:0]
    for network, own in networks:
        around = [(outer, other) for outer, other in around if network.network_address in outer]
        for outer, other in around:
            if own.namespace == other.namespace or set(own.sites) & set(other.sites):
                yield Conflict(
                    kind="prefix-overlap",
                    subject=str(network),
                    between=[str(outer), str(network)],
                    sites=list(dict.fromkeys(own.sites + other.sites)) or None,
                )
        around.append((network, own))


def duplicate_vlans(vlans: Iterable[tuple[str, int, str]]) -> Iterator[Conflict]:
    """From each VLAN's site, id and name."""
    users: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for site, vid, name in vlans:
        users[site, vid].append(name)
    for (site, vid), names in users.items():
        if len(names) > 1:
            yield Conflict(kind="duplicate-vlan", subject=f"VLAN {vid}", between=sorted(names), sites=[site])


def is_shared_on_purpose(role: str | None) -> bool:
    return str(role).lower() in ("anycast", "vip", "vrrp", "hsrp", "glbp", "carp")


def duplicate_address(address: str, owners: Sequence[tuple[str, str | None]]) -> Conflict | None:
    """From the name and the site of each device that has it."""
    names, sites = sorted({name for name, _ in owners}), sorted({site for _, site in owners if site})
    if len(names) < 2:
        return None
    return Conflict(kind="duplicate-address", subject=address, between=names, sites=sites or None)


def conflict_listing(
    found: list[Conflict], sites: Sequence[Site], here: set[str] | None, query: InSite
) -> Listing[Conflict]:
    """`here` holds the ids of the query's site and of those in it."""
    if here is not None:
        found = [conflict for conflict in found if here.intersection(conflict.sites or ())]
    names = {site.id: site.name for site in sites}
    for conflict in found:
        conflict.sites = conflict.sites and [names.get(id, id) for id in conflict.sites]
    site = site_called(query.site, sites).name if query.site else None
    return listing(found, query.limit, site=site, counts=Counter(conflict.kind for conflict in found))
