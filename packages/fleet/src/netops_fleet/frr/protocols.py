"""vtysh's JSON as neutral records. FRR renames fields between releases, so some have two spellings."""

import re
from collections.abc import Iterator
from typing import Literal

from netops_fleet.kit.rows import Row, as_number, as_path, dig, number, present, rows, table, text, whole
from netops_types.router_facts import NextHop, OspfInterface, Peer, RouteEntry


def bgp_peers(device: str, vrfs: Row) -> Iterator[Peer]:
    for vrf, peers in vrfs.items():
        for address, row in table(peers).items():
            if isinstance(row, dict) and "bgpState" in row:
                yield _bgp_peer(device, address, row, vrf)


def _bgp_peer(device: str, address: str, row: Row, vrf: str) -> Peer:
    families = [table(family) for family in table(row.get("addressFamilyInfo")).values()]
    is_up = row["bgpState"] == "Established"

    def summed(key: str) -> int | None:
        return sum(whole(family.get(key)) or 0 for family in families) if is_up else None

    def policies(direction: str) -> list[str]:
        keys = {
            f"{direction}UpdatePrefixFilterList": "prefix-list",
            f"{direction}UpdateNetworkFilterList": "distribute-list",
            f"{direction}UpdateAsPathFilterList": "filter-list",
            f"routeMapFor{direction.title()}Advertisements": "route-map",
        }
        return [f"{kind} {family[key]}" for family in families for key, kind in keys.items() if key in family]

    def anywhere(key: str) -> bool | None:
        return any(key in family for family in families) or None

    reasons = [text(row.get(key)) for key in ("lastResetDueTo", "lastNotificationReason")]
    return Peer(
        device=device,
        protocol="bgp",
        peer=address,
        state=row["bgpState"],
        up=is_up,
        shutdown=row.get("adminShutDown") or None,
        remote_as=as_number(row.get("remoteAs")) or None,
        local_as=as_number(row.get("localAs")),
        last_error=None if is_up else ": ".join(filter(None, reasons)) or None,
        prefixes_accepted=summed("acceptedPrefixCounter"),
        prefixes_sent=summed("sentPrefixCounter"),
        uptime_s=(whole(row.get("bgpTimerUpMsec")) or 0) // 1000 if is_up else None,
        flaps=whole(row.get("connectionsDropped")) or None,
        interface=address if "bgpNeighborAddr" in row else None,
        # It outlives the session, and is then all that says who an unnumbered peer was.
        router_id=None if row.get("remoteRouterId") == "0.0.0.0" else text(row.get("remoteRouterId")),
        local_address=text(row.get("hostLocal")) if is_up else None,
        vrf=None if vrf == "default" else vrf,
        description=text(row.get("nbrDesc")),
        detail=present(
            local_router_id=row.get("localRouterId"),
            families=list(table(row.get("addressFamilyInfo"))),
            signed=bool(row.get("authenticationEnabled")) or None,
            max_hops=whole(row.get("externalBgpNbrMaxHopsAway")),
            reflector_client=anywhere("routeReflectorClient"),
            update_source=row.get("updateSource"),
            policy_in=policies("incoming"),
            policy_out=policies("outgoing"),
            no_address_family=not families or None,
            policy_in_missing=anywhere("inboundEbgpRequiresPolicy"),
            policy_out_missing=anywhere("outboundEbgpRequiresPolicy"),
            over_prefix_limit=row.get("prefixesConfigExceedMax"),
            prefix_limit=next(
                (family["prefixAllowedMax"] for family in families if "prefixAllowedMax" in family), None
            ),
        ),
    )


def ospf_peers(device: str, reply: Row) -> Iterator[Peer]:
    for router_id, adjacencies in table(reply.get("neighbors")).items():
        for row in rows(adjacencies):
            state = text(row.get("nbrState") or row.get("state")) or "unknown"
            interface, _, local_address = str(row.get("ifaceName", "")).partition(":")
            yield Peer(
                device=device,
                protocol="ospf",
                peer=text(row.get("ifaceAddress") or row.get("address")) or router_id,
                state=state,
                # Two routers that are neither DR nor backup rest at 2-Way.
                up=state.startswith("Full") or state == "2-Way/DROther",
                uptime_s=(whole(row.get("upTimeInMsec")) or 0) // 1000 or None,
                interface=interface or None,
                router_id=None if router_id == "neighbor" else router_id,  # configured, and never heard
                local_address=local_address or None,
            )


def ospf_interfaces(device: str, reply: Row) -> Iterator[OspfInterface]:
    for name, row in table(reply.get("interfaces")).items():
        if dig(row, "ospfEnabled") is not False and "area" in row:
            hello_ms = number(row.get("timerMsecs"))
            yield OspfInterface(
                device=device,
                interface=name,
                area=text(row.get("area")),
                passive=bool(row.get("timerPassiveIface")),
                hello_s=hello_ms and hello_ms / 1000,
                dead_s=number(row.get("timerDeadSecs")),
                network_type=text(row.get("networkType")),
                neighbors=whole(row.get("nbrCount")),
                cost=whole(row.get("cost")),
                address=text(row.get("ipAddress")),
                router_id=text(row.get("routerId")),
            )


def rib_routes(device: str, reply: Row) -> Iterator[RouteEntry]:
    for prefix, entries in reply.items():
        for row in rows(entries):
            # A recursive next hop is listed together with what it resolves to.
            hops = [
                hop for hop in rows(row.get("nexthops")) if hop.get("active") and not hop.get("recursive")
            ]
            drops = any(hop.get("unreachable") or hop.get("blackhole") for hop in hops)
            reaches: Literal["local", "forward"] = "local" if row.get("protocol") == "local" else "forward"
            yield RouteEntry(
                device=device,
                prefix=prefix,
                protocol=text(row.get("protocol")),
                action="drop" if drops else reaches if hops else "unresolved",
                active=bool(row.get("selected")) and not row.get("failed"),  # the kernel refused it
                next_hops=None
                if drops
                else [
                    NextHop(via=hop.get("ip"), interface=hop.get("interfaceName"))
                    for hop in hops or rows(row.get("nexthops"))
                ],
                distance=whole(row.get("distance")),
                metric=whole(row.get("metric")),
                as_path=as_path(row.get("asPath")),
                age_s=_seconds(text(row.get("uptime"))),
            )


def _seconds(age: str | None) -> int | None:
    """Of up to a day. FRR writes a longer one more roughly."""
    found = re.fullmatch(r"(\d\d):(\d\d):(\d\d)", age or "")
    return (int(found[1]) * 60 + int(found[2])) * 60 + int(found[3]) if found else None


def exchanged_routes(device: str, reply: Row, *, is_advertised: bool) -> Iterator[RouteEntry]:
    """Advertised and received routes come one to a prefix; accepted ones come as lists of paths."""
    found = reply.get("advertisedRoutes") or reply.get("receivedRoutes") or reply.get("routes")
    # default-originate's route is in no list. Older releases also name it beside the received ones.
    default = reply.get("bgpOriginatingDefaultNetwork")
    if is_advertised and default and default not in table(found):
        yield RouteEntry(device=device, prefix=default, protocol="bgp")
    for prefix, entries in table(found).items():
        for row in rows(entries) or [table(entries)]:
            hops = [hop.get("ip") for hop in rows(row.get("nexthops"))] or [
                row.get("nextHop") or row.get("nextHopGlobal")
            ]
            is_path = isinstance(entries, list)
            yield RouteEntry(
                device=device,
                prefix=prefix,
                protocol="bgp",
                action="unresolved" if is_path and not row.get("valid") else "forward",
                active=bool(row.get("bestpath")) if is_path else None,
                next_hops=[NextHop(via=hop) for hop in hops if hop],
                metric=whole(row.get("metric")),
                as_path=as_path(row.get("path")),
            )


def config_sections(configuration: str) -> Iterator[tuple[str, list[str]]]:
    """Each block under its first line. Lines outside any block are grouped by their first two words."""
    sections: dict[str, list[str]] = {}
    lines = [line.rstrip() for line in configuration.partition("Current configuration:")[2].splitlines()]
    lines = [line for line in lines if line.strip() not in ("", "!", "end", "exit", "exit-address-family")]
    block: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if line.startswith(" "):
            block.append(line.strip())
        elif following.startswith(" ") or line.startswith(("route-map", "router ")):
            block = sections.setdefault(line, [])
        else:
            title = " ".join(line.split()[:2]) if line.startswith(("ip ", "ipv6 ", "bgp ")) else "global"
            sections.setdefault(title, []).append(line)
    yield from sections.items()
