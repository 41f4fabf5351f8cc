"""Nautobot's plans that contradict each other. These read rows at depth 0, where a related object is only its id."""

from collections import defaultdict
from collections.abc import Iterator

from netops_fleet.kit import conflicts
from netops_fleet.kit.rows import Row, dig, rows
from netops_fleet.nautobot.records import name_of
from netops_types.ops_facts import Conflict


def _sites(row: Row) -> list[str]:
    return [location["id"] for location in rows(row.get("locations"))]


def overlapping_prefixes(prefixes: list[Row]) -> Iterator[Conflict]:
    """Containers and pools nest by design."""
    return conflicts.overlapping_prefixes(
        conflicts.RecordedPrefix(row["prefix"], dig(row, "namespace", "id"), _sites(row))
        for row in prefixes
        if dig(row, "type", "value") == "network"
    )


def duplicate_vlans(vlans: list[Row]) -> Iterator[Conflict]:
    return conflicts.duplicate_vlans((site, row["vid"], row["name"]) for row in vlans for site in _sites(row))


def shared_addresses(assignments: list[Row]) -> list[str]:
    """The ids of addresses that are on several interfaces, other than as a standby."""
    interfaces: defaultdict[str, set[str]] = defaultdict(set)
    for row in assignments:
        if row.get("interface") and not row.get("is_standby"):
            interfaces[row["ip_address"]["id"]].add(row["interface"]["id"])
    return [address for address, users in interfaces.items() if len(users) > 1]


def duplicate_address(row: Row) -> Conflict | None:
    """From an address at depth 2."""
    if conflicts.is_shared_on_purpose(name_of(row.get("role"))):
        return None
    owners = [port.get("device") or {} for port in rows(row.get("interfaces"))]
    return conflicts.duplicate_address(
        row["host"], [(str(owner.get("name")), dig(owner, "location", "id")) for owner in owners]
    )
