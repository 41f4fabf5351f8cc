"""Kea's DHCPv4 server. Its control socket can also reconfigure it, so only its files are read."""

import csv
import json
import re
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network

from netops_fleet.kit.rows import Row, mac, rows, table
from netops_fleet.linux import dhcp
from netops_fleet.linux.daemons import Daemon
from netops_fleet.linux.links import Addresses
from netops_types.router_facts import Lease, Pool

_INCLUDE = re.compile(r'<\?include\s+"([^"]+)"\s*\?>')
_STRING = r'("(?:\\.|[^"\\])*")'
_STATES = {"0": "bound", "1": "declined"}


def _bare(text: str) -> str:
    return re.sub(rf"{_STRING}|/\*.*?\*/|(?://|#)[^\n]*", lambda found: found[1] or "", text, flags=re.DOTALL)


async def _configuration(daemon: Daemon) -> Row:
    main, text = await daemon.configuration("/etc/kea/kea-dhcp4.conf", flag="-c")
    files = await daemon.with_includes({main: text}, lambda text: _INCLUDE.findall(_bare(text)))
    for _ in files:
        text = _INCLUDE.sub(lambda found: files[found[1]], _bare(text))
    # Kea forgives a last comma.
    return table(
        json.loads(re.sub(rf"{_STRING}|,(?=\s*[\]}}])", lambda found: found[1] or "", _bare(text)))["Dhcp4"]
    )


async def service(daemon: Daemon, own: Addresses) -> dhcp.Service:
    top = await _configuration(daemon)
    store = table(top.get("lease-database"))
    is_in_files = store.get("type", "memfile") == "memfile" and store.get("persist", True)
    file = store.get("name", "kea-leases4.csv")
    file = file if "/" in file else f"/var/lib/kea/{file}"
    # While it tidies the file, older leases are in two more. A later line replaces an earlier one.
    files = await daemon.read(f"{file}.2", f"{file}.1", file) if is_in_files else {}
    latest = {each.ip: each for text in files.values() for each in _leases(daemon, text)}
    leases = [each for each in latest.values() if each.status != "expired"]
    found: list[Pool] = []
    for network in (top, *rows(top.get("shared-networks"))):
        for subnet in rows(network.get("subnet4")):
            if pools := rows(subnet.get("pools")):
                scopes = (pools[0], subnet, network, top)
                pool = dhcp.pool(
                    daemon,
                    IPv4Network(subnet["subnet"], strict=False),
                    [_range(each["pool"]) for each in pools],
                    leases,
                    own,
                    gateway=next(iter(_option(scopes, "routers", 3)), None),
                    resolvers=_option(scopes, "domain-name-servers", 6) or None,
                )
                found.append(pool)
    return [*leases, *found] if files else dhcp.without_leases(daemon, found)


def _range(text: str) -> dhcp.Range:
    if "/" in text:
        network = IPv4Network(text.replace(" ", ""), strict=False)
        return network[0], network[-1]
    first, last = (IPv4Address(each.strip()) for each in text.split("-"))
    return first, last


def _option(scopes: tuple[Row, ...], name: str, code: int) -> list[str]:
    for option in (option for scope in scopes for option in rows(scope.get("option-data"))):
        if option.get("name") == name or option.get("code") == code:
            return re.findall(r"\d+(?:\.\d+){3}", option.get("data", ""))
    return []


def _leases(daemon: Daemon, text: str) -> Iterator[Lease]:
    for row in csv.DictReader(text.splitlines()):
        if row.get("state"):  # else it is still being written
            status = _STATES.get(row["state"], "expired") if int(row["valid_lifetime"]) else "expired"
            names = {"mac": mac(row["hwaddr"]), "hostname": row["hostname"].rstrip(".") or None}
            yield dhcp.lease(daemon, row["address"], int(row["expire"]), status, **names)
