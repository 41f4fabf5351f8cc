"""Arista's JSON as neutral records. A reply that lacks its main key raises KeyError."""

import json
from collections.abc import Iterator
from typing import Any

from netops_fleet.cli.protocols import area, is_adjacent, network_type
from netops_fleet.cli.routes import MAIN
from netops_fleet.cli.switching import Tree, Vlan, carried
from netops_fleet.cli.text import vrf_name
from netops_fleet.kit.rows import Row, as_number, as_path, dig, mac, moment, present, text, total, whole
from netops_types.access_facts import SpanningTree
from netops_types.facts import Port
from netops_types.router_facts import Host, Neighbor, NextHop, OspfInterface, Peer, RouteEntry

_PROTOCOLS = ("aggregate", "bgp", "ospf", "isis", "static", "connected", "rip")
_PACKETS = [f"{way}{kind}Pkts" for way in ("in", "out") for kind in ("Ucast", "Multicast", "Broadcast")]


def reply(said: str) -> Row:
    """A warning may come before or after it."""
    found: Row = json.JSONDecoder().raw_decode(said, said.index("{"))[0]
    return found


def _vrfs(said: str) -> Iterator[tuple[str | None, Row]]:
    """A protocol that is off has none."""
    found = reply(said) if said else {}
    for name, row in found["vrfs"].items() if found.keys() - {"warnings"} else ():
        yield vrf_name(name), row


def _addresses(row: Row) -> Iterator[str]:
    for each in row.get("interfaceAddress") or ():
        others = [*each.get("secondaryIpsOrderedList", ()), *each.get("virtualSecondaryIpsOrderedList", ())]
        for own in (each.get("primaryIp"), each.get("virtualIp"), *others):
            if own and own["maskLen"] and not each.get("unnumberedIntf"):
                yield f"{own['address']}/{own['maskLen']}"
    for own in dig(row, "interfaceAddressIp6", "globalUnicastIp6s") or ():
        yield f"{own['address']}/{own['subnet'].partition('/')[2]}"


def interfaces(device: str, said: str) -> Iterator[Port]:
    for name, row in reply(said)["interfaces"].items():
        status, counters = row["interfaceStatus"], row.get("interfaceCounters", {})
        is_up = row["lineProtocolStatus"] == "up"
        yield Port(
            device=device,
            port=name,
            up=is_up,
            enabled=status != "disabled",
            blocked="err-disabled" if status == "errdisabled" else None,
            label=text(row.get("description")),
            addresses=list(_addresses(row)) or None,
            mac=mac(row.get("physicalAddress")),
            mtu=row.get("mtu") or None,
            speed_mbps=(row.get("bandwidth", 0) // 1_000_000 or None) if is_up else None,
            full_duplex={"duplexFull": True, "duplexHalf": False}.get(row.get("duplex")) if is_up else None,
            rx_bytes_per_s=(whole(dig(row, "interfaceStatistics", "inBitsRate")) or 0) // 8 or None,
            errors=total(counters, "totalInErrors", "totalOutErrors"),
            packets=total(counters, *_PACKETS),
            drops=total(counters, "inDiscards", "outDiscards") or None,
            changed=moment(row.get("lastStatusChangeTimestamp")),
            detail=present(switched=row.get("forwardingModel") == "bridged" or None),
        )


def vrf_members(said: str) -> Iterator[tuple[str | None, str | None]]:
    for vrf, row in _vrfs(said):
        yield from ((vrf, port) for port in (None, *row["interfaces"]))


def routes(device: str, said: str) -> Iterator[RouteEntry]:
    for vrf, table in _vrfs(said):
        for prefix, row in table["routes"].items():
            kind, hops = row["routeType"].lower(), list(map(_next_hop, row.get("vias", ())))
            drops = row.get("routeAction") == "drop" or [hop.interface for hop in hops] == ["Null0"]
            if not (drops or hops):
                raise ValueError("a route with no way out")
            yield RouteEntry(
                device=device,
                prefix=prefix,
                protocol=next((name for name in _PROTOCOLS if name in kind), "static" if drops else kind),
                action="drop" if drops else "forward",
                active=True,
                next_hops=None if drops else hops,
                distance=row.get("preference"),
                metric=row.get("metric"),
                table=vrf,
            )


def _next_hop(via: Row) -> NextHop:
    if far_end := via.get("vtepAddr") or dig(via, "tunnelDescriptor", "tunnelEndPoint"):
        return NextHop(via=far_end.partition("/")[0], table=MAIN)
    return NextHop(via=text(via.get("nexthopAddr")), interface=via.get("interface"))


def bgp_peers(device: str, said: str) -> Iterator[Peer]:
    for vrf, table in _vrfs(said):
        for row in table["peerList"]:
            is_up = row["state"] == "Established"
            address, _, port = row["peerAddress"].partition("%")
            errors = [
                f"Notification {word}: {row[f'lastError{way}Code']}/{row.get(f'lastError{way}Subcode')}"
                for way, word in (("Sent", "sent"), ("Rcvd", "received"))
                if f"lastError{way}Code" in row
            ]
            yield Peer(
                device=device,
                protocol="bgp",
                peer=address,
                state=row["state"],
                up=is_up,
                remote_as=as_number(row.get("asn")),
                local_as=as_number(row.get("localAsn")),
                last_error=None if is_up else "; ".join(errors) or None,
                prefixes_received=total(row, "prefixesReceived", "v6PrefixesReceived") if is_up else None,
                prefixes_sent=total(row, "prefixesSent", "v6PrefixesSent") if is_up else None,
                uptime_s=whole(row.get("establishedTime")) if is_up else None,
                interface=port or None,
                router_id=None if row.get("routerId") == "0.0.0.0" else row.get("routerId"),
                local_address=row.get("updateSource") if is_up else None,
                vrf=vrf,
                description=text(row.get("description")),
                detail=present(
                    local_router_id=row.get("localRouterId"),
                    signed=None if is_up else "unknown",
                    policy_in=_policy(row.get("routeMapInbound")),
                    policy_out=_policy(row.get("routeMapOutbound")),
                ),
            )


def shut_down(said: str) -> Iterator[tuple[str | None, str]]:
    """Those peers, each with its VRF. Only the summary says why one is idle."""
    for vrf, table in _vrfs(said):
        peers = table["peers"].items()
        yield from ((vrf, peer) for peer, row in peers if row.get("peerStateIdleReason") == "Admin")


def _policy(name: str | None) -> list[str]:
    return [f"route-map {name}"] if name else []


def bgp_routes(device: str, is_accepted: bool, said: str) -> Iterator[RouteEntry]:
    for vrf, table in _vrfs(said):
        for prefix, entry in table["bgpRouteEntries"].items():
            for path in entry["bgpRoutePaths"]:
                is_unresolved = is_accepted and dig(path, "routeType", "valid") is False
                yield RouteEntry(
                    device=device,
                    prefix=prefix,
                    protocol="bgp",
                    action="unresolved" if is_unresolved else "forward",
                    active=dig(path, "routeType", "active") if is_accepted else None,
                    next_hops=[NextHop(via=text(path.get("nextHop")))],
                    as_path=as_path((dig(path, "asPathEntry", "asPath") or "").rstrip("ie? ")),
                    table=vrf,
                )


def _instances(said: str) -> Iterator[Row]:
    return (instance for _, table in _vrfs(said) for instance in table["instList"].values())


def ospf_peers(device: str, said: str) -> Iterator[Peer]:
    for row in (row for instance in _instances(said) for row in instance["ospfNeighborEntries"]):
        state = "/".join(filter(None, [row["adjacencyState"], row.get("drState")]))
        yield Peer(
            device=device,
            protocol="ospf",
            peer=row["interfaceAddress"],
            state=state,
            up=is_adjacent(state),
            interface=row["interfaceName"],
            router_id=row["routerId"],
        )


def ospf_interfaces(device: str, said: str) -> Iterator[OspfInterface]:
    for name, row in (pair for instance in _instances(said) for pair in instance["interfaces"].items()):
        yield OspfInterface(
            device=device,
            interface=name,
            area=area(row["area"]),
            passive=row.get("passive"),
            hello_s=row.get("helloInterval"),
            dead_s=row.get("deadInterval"),
            network_type="LOOPBACK"
            if name.startswith("Loopback")
            else network_type(row.get("interfaceType")),
            cost=row.get("cost"),
            address=row.get("interfaceAddress"),
        )


def neighbours(device: str, said: str) -> Iterator[Neighbor]:
    for port, heard in reply(said)["lldpNeighbors"].items() if said else ():
        for row in heard["lldpNeighborInfo"]:
            yield Neighbor(
                device=device,
                port=port,
                peer=row.get("systemName") or row.get("chassisId"),
                peer_port=(dig(row, "neighborInterfaceInfo", "interfaceId") or "").strip('"') or None,
                mac=mac(row.get("chassisId")) if row.get("chassisIdType") == "macAddress" else None,
                ip=next((each.get("address") for each in row.get("managementAddresses", ())), None),
            )


def arp(device: str, said: str) -> Iterator[Host]:
    for row in (row for _, table in _vrfs(said) for row in table["ipV4Neighbors"]):
        port = row["interface"].partition(",")[0]  # a VLAN's is followed by the switch port
        yield Host(device=device, ip=row["address"], mac=mac(row["hwAddress"]), reachable=True, port=port)


def macs(device: str, said: str) -> Iterator[Host]:
    for row in reply(said)["unicastTable"]["tableEntries"]:
        yield Host(
            device=device,
            mac=mac(row["macAddress"]),
            port=row["interface"],
            vlan=row["vlanId"],
            source="bridge",
            static=row.get("entryType") == "static" or None,
        )


def vlans(device: str, said: str) -> Iterator[Vlan]:
    for vlan, row in reply(said)["vlans"].items():
        ports = [name for name in row["interfaces"] if name != "Cpu"] or None
        yield Vlan(
            device=device, vlan=int(vlan), name=row["name"], active=row["status"] == "active", ports=ports
        )


def switchports(said: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for name, port in reply(said)["switchports"].items():
        if port.get("enabled"):
            row = port["switchportInfo"]
            yield (
                name,
                carried(
                    is_trunk=row["mode"] == "trunk",
                    access=row.get("accessVlanId"),
                    native=row.get("trunkingNativeVlanId"),
                    allowed=row.get("trunkAllowedVlans", "ALL"),
                ),
            )


def trees(device: str, said: str) -> Iterator[Tree]:
    for name, row in reply(said)["spanningTreeInstances"].items() if said else ():
        own, ports = row["bridge"], row["interfaces"]
        root = row.get("rootBridge") or own
        record = SpanningTree(
            device=device,
            root=mac(root["macAddress"]),
            is_root=root["macAddress"] == own["macAddress"],
            root_priority=root["priority"] + root.get("systemIdExtension", 0),
            root_port=next((port for port, its in ports.items() if its.get("role") == "root"), None),
            mac=mac(own["macAddress"]),
            vlan=whole(name.removeprefix("VL")),
        )
        yield Tree(record, {port: its["state"] for port, its in ports.items()})


def optics(device: str, said: str) -> Iterator[Port]:
    for name, row in reply(said)["interfaces"].items():
        if "rxPower" in row:
            # Its meter stops at -30, which is no light.
            rx = -40 if row["rxPower"] <= -30 else round(row["rxPower"], 2)
            yield Port(device=device, port=name, rx_dbm=rx, tx_dbm=row.get("txPower"))
