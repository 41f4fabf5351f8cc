"""Cisco's interfaces, with their VRFs, neighbours and light.

ntc-templates keeps one address of a port, and gives up on a whole NX-OS switch at one line that is new to it.
"""

import re
from collections.abc import Iterator
from ipaddress import ip_interface

from netops_fleet.cli.text import ADDRESS, blocks, by_template, count, first, vrf_name
from netops_fleet.kit.rows import mac, number, present, whole
from netops_types.facts import Port
from netops_types.router_facts import Host, Neighbor

_HEADING = r"\S+ is (?:up|down|admin|deleted|reset|standby|error|dormant|trunking|not ready)"
_SWITCHED = r"Port mode is|line protocol is \w+ \((?:connected|notconnect|err-disabled|disabled|inactive)\)"
# IOS-XR counts them in its MTU.
_HEADERS = {"ARPA": 14, "802.1Q": 18}


def interfaces(device: str, platform: str, said: str) -> Iterator[Port]:
    if not said:
        raise ValueError("every device has an interface")
    for block in blocks(_HEADING, said):
        name, _, state = block.partition("\n")[0].partition(" is ")
        is_tripped = bool(re.search(r"err(?:or)?[- ]?disable", state, re.IGNORECASE))
        is_shut = bool(re.search(r"(?i)administratively down", state) or "\nadmin state is down" in block)
        is_up = state.startswith(("up", "trunking")) and "protocol is down" not in state
        mtu, duplex = whole(first(r"\bMTU (\d+)", block)), first(r"(?i)^ +(full|half)[- ]duplex", block)
        speed = re.search(r"(?i)duplex, (\d+) ?([MG])b", block) if is_up else None
        header = next((size for word, size in _HEADERS.items() if f"Encapsulation {word}" in block), 0)
        rate = whole(first(r"input rate (\d+) bits", block))
        yield Port(
            device=device,
            port=name,
            up=is_up,
            enabled=is_tripped or not is_shut,
            blocked="err-disabled" if is_tripped else None,
            # NX-OS may leave out the line break between the two.
            label=first(r"^ +Description: (.+?)(?: +Internet Address is .*)? *$", block),
            addresses=re.findall(r"(?:Internet|Secondary) [Aa]ddress(?: is)? ([\d.]+/\d+)", block) or None,
            mac=mac(first(r"address(?: is|:) +(\w{4}\.\w{4}\.\w{4})", block)),
            mtu=mtu,
            speed_mbps=speed and int(speed[1]) * (1000 if speed[2] == "G" else 1),
            full_duplex=duplex.lower() == "full" if duplex and is_up else None,
            rx_bytes_per_s=rate // 8 if rate else None,
            errors=count(r"(\d+) (?:in|out)put error", block),
            packets=count(r"(\d+) (?:packets (?:in|out)put|(?:in|out)put packets)", block),
            drops=count(r"(?:Total output drops: |\b(?=\d+ (?:total \w+ drops|\w+put discard)))(\d+)", block)
            or None,
            detail=present(
                reason=None if is_up else first(r"\((.+?)\)", state),
                switched=bool(re.search(_SWITCHED, block)) or None,
                ip_mtu=mtu - header if mtu and header and platform == "iosxr" else None,
            ),
        )


def ipv6_addresses(said: str) -> Iterator[tuple[str, str]]:
    """Each port's name with one of its addresses. Link-local ones are left out."""
    if re.fullmatch(r"(?:\s*IPv6 Interface Status for VRF.*)*", said):
        return
    for block in blocks(r"\S+(?: is |, Interface status)", said):
        name = block.split()[0].rstrip(",")
        found = re.findall(rf"({ADDRESS}), subnet is \S+/(\d+)", block)
        found += re.findall(rf"(?:IPv6 address:|^) +({ADDRESS})/(\d+)", block, re.MULTILINE)
        yield from ((name, str(ip_interface(f"{address}/{length}"))) for address, length in found)


def vrf_members(platform: str, said: str) -> Iterator[tuple[str | None, str | None]]:
    """Each VRF with one of its ports, and once with none."""
    if platform == "iosxr":
        rows = by_template(platform, "show ipv4 vrf all interface brief", said)
        yield from ((vrf_name(row["vrf"]), row["interface"]) for row in rows)
    elif platform == "nxos":
        rows = by_template(platform, "show vrf interface", said)
        yield from ((vrf_name(row["name"]), row["interface"]) for row in rows)
    else:
        for row in by_template(platform, "show vrf", said, if_empty="Default RD"):
            yield from ((row["name"], port) for port in (None, *row["interfaces"]))


def neighbours(device: str, platform: str, protocol: str, said: str) -> Iterator[Neighbor]:
    none = r"(?i)entries displayed ?: 0"
    for row in by_template(platform, f"show {protocol} neighbors detail", said, if_empty=none):
        name = row.get("neighbor_name") or row.get("neighbor") or row.get("chassis_id") or ""
        port_id, chassis = row.get("neighbor_port_id"), row.get("chassis_id", "")
        described = row.get("neighbor_interface") or row.get("neighbor_port_description")
        yield Neighbor(
            device=device,
            port=row["local_interface"] or None,
            peer=name.partition("(")[0] or None,  # NX-OS adds its serial
            peer_port=port_id if port_id and not _is_mac(port_id) else described or port_id,
            mac=mac(chassis) if _is_mac(chassis) else None,
            ip=first(rf"^({ADDRESS})$", row.get("mgmt_address") or row.get("management_ip") or ""),
        )


def _is_mac(text: str) -> bool:
    return bool(re.fullmatch(r"(?:[0-9a-f]{4}\.){2}[0-9a-f]{4}", text))


def arp(device: str, platform: str, said: str) -> Iterator[Host]:
    command = "show arp" if platform == "iosxr" else "show ip arp"
    for row in by_template(platform, command, said, if_empty=r"Address +Age"):
        is_heard = _is_mac(row["mac_address"]) and row["mac_address"] != "0000.0000.0000"
        yield Host(
            device=device,
            ip=row["ip_address"],
            mac=mac(row["mac_address"]) if is_heard else None,
            reachable=is_heard,
            port=row["interface"] or None,
            static=(row["age"] == "-" and is_heard) or None,
        )


def optics(device: str, platform: str, said: str) -> Iterator[Port]:
    """A module with several lanes has a row for each."""
    command = "show interface transceiver" + " details" * (platform == "nxos")
    for row in by_template(platform, command, said, if_empty=r"transceiver is not|not implemented|-{5}\s*\Z"):
        rx, tx = (number(row.get(f"{way}_pwr") or row.get(f"{way}_value")) for way in ("rx", "tx"))
        if rx is None and tx is not None:  # it sends, and shows N/A for what it receives
            rx = -40
        if rx is not None:
            detail = present(lane=whole(row.get("lane")), rx_low_dbm=number(row.get("rx_alarm_low")))
            yield Port(device=device, port=row["interface"], rx_dbm=rx, tx_dbm=tx, detail=detail)
