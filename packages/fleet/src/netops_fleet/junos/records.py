"""Junos's replies as neutral records."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from netops_fleet.junos.xml import Element, attribute, child, find_all, local_name, value
from netops_fleet.kit.rows import as_number, as_path, iso_time, mac, moment, number, peer_port, present, whole
from netops_types.facts import Health, Port
from netops_types.ops_facts import Alert, Change
from netops_types.router_facts import Hop, Host, Neighbor, NextHop, Peer, RouteEntry

NO_LIGHT_DBM = -40.0
# Where multipath splits the two jobs, "#" forwards and "@" is only announced. "-" was active before.
_FORWARDING_TAGS = ("*", "+", "#")
# The router's own plumbing, which nobody cables.
_INTERNAL = re.compile(
    r"(?:lc|pfe|pfh|bme|jsrv|cbp|dsc|esi|fti|gre|ipip|lsi|mtun|pim[de]|pip|ppd|ppe|rbeb|tap|vtep)"
)


def _time(element: Element | None) -> datetime | None:
    return moment(attribute(element, "seconds"))


def ports(device: str, reply: Element) -> Iterator[Port]:
    for row in find_all(reply, "physical-interface"):
        name, state, admin = value(row, "name") or "", value(row, "oper-status"), value(row, "admin-status")
        if _INTERNAL.match(name):
            continue
        speed_mbps, full_duplex = _speed_and_duplex(row)
        flapped_s_ago = attribute(child(row, "interface-flapped"), "seconds")
        errors = [whole(value(row, f"{way}-error-list", f"{way}-errors")) for way in ("input", "output")]
        packets = [whole(value(row, "traffic-statistics", f"{way}-packets")) for way in ("input", "output")]
        yield Port(
            device=device,
            port=name,
            up=state == "up" if state else None,
            enabled=admin == "up" if admin else None,
            speed_mbps=speed_mbps,
            full_duplex=full_duplex,
            errors=None if None in errors else sum(filter(None, errors)),
            packets=None if None in packets else sum(filter(None, packets)),
            label=value(row, "description"),
            mtu=whole(value(row, "mtu")),
            addresses=[found for each in find_all(row, "interface-address") if (found := _address(each))]
            or None,
            mac=mac(value(row, "current-physical-address")),
            detail=present(
                last_flapped=value(row, "interface-flapped") if whole(flapped_s_ago) else None,
                ip_mtu=min(_ip_mtus(row), default=None),  # `mtu` counts the frame's header too
                units_down=[
                    value(unit, "name")
                    for unit in find_all(row, "logical-interface")
                    if child(unit, "if-config-flags", "iff-down") is not None
                ],
                carrier_transitions=whole(value(row, "output-error-list", "carrier-transitions")),
            ),
        )


def _speed_and_duplex(port: Element) -> tuple[int | None, bool | None]:
    """The port's own fields say how it is set. What it runs at is under its negotiation, if there was one."""
    is_up = value(port, "oper-status") == "up"
    negotiation = child(port, "ethernet-autonegotiation") if is_up else None
    resolved = child(negotiation, "local-info")
    partner = None if value(negotiation, "autonegotiation-status") == "incomplete" else negotiation
    set_speed = _mbps(value(port, "speed"))
    own, partners = value(port, "link-mode"), value(partner, "link-partner-duplexity")
    modes = [value(resolved, "local-link-duplexity"), value(port, "duplex")]
    modes += [own, partners] if set_speed else [partners, own]
    known = [mode.lower() for mode in modes if mode and mode.lower() in ("full-duplex", "half-duplex")]
    return (
        _mbps(value(resolved, "local-link-speed"))
        or set_speed
        or _mbps(value(partner, "link-partner-speed")),
        known[0] == "full-duplex" if known else None,
    )


def _mbps(said: str | None) -> int | None:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([mg])bps", (said or "").lower())
    return found and round(float(found[1]) * (1000 if found[2] == "g" else 1))


def _ip_mtus(port: Element) -> Iterator[int]:
    for family in find_all(port, "address-family"):
        if value(family, "address-family-name") == "inet" and (mtu := whole(value(family, "mtu"))):
            yield mtu


def _address(row: Element) -> str | None:
    local, length = value(row, "ifa-local"), (value(row, "ifa-destination") or "").partition("/")[2]
    return f"{local}/{length}" if local and length else local


def optics(device: str, reply: Element) -> Iterator[Port]:
    """A module with several lanes is as good as its darkest."""
    for row in find_all(reply, "physical-interface"):

        def darkest(*names: str, port: Element = row) -> float | None:
            readings = [(found.text or "").strip() for name in names for found in find_all(port, name)]
            levels = [NO_LIGHT_DBM if "inf" in reading.lower() else number(reading) for reading in readings]
            return min((level for level in levels if level is not None), default=None)

        raised = [local_name(flag.tag) for flag in row.iter() if (flag.text or "").strip() == "on"]
        yield Port(
            device=device,
            port=value(row, "name") or "",
            rx_dbm=darkest("rx-signal-avg-optical-power-dbm", "laser-rx-optical-power-dbm"),
            tx_dbm=darkest("laser-output-power-dbm"),
            detail=present(
                alarms=sorted(set(raised)),
                rx_warns_below_dbm=darkest("laser-rx-power-low-warn-threshold-dbm"),
            ),
        )


def bgp_peers(device: str, reply: Element) -> Iterator[Peer]:
    """From the neighbour list or the summary, which share their names."""
    for row in find_all(reply, "bgp-peer"):
        state, error, vrf = value(row, "peer-state"), value(row, "last-error"), value(row, "peer-cfg-rti")
        is_up = state == "Established"  # "Active" means that it is trying

        def summed(name: str, peer: Element = row) -> int | None:
            counts = [whole(found.text) or 0 for found in find_all(peer, f"{name}-prefix-count")]
            return sum(counts) if counts else None

        yield Peer(
            device=device,
            protocol="bgp",
            peer=(value(row, "peer-address") or "").partition("+")[0],
            state=state,
            up=is_up if state else None,
            remote_as=as_number(value(row, "peer-as")),
            local_as=as_number(value(row, "local-as")),
            last_error=None if is_up or error == "None" else error,
            prefixes_received=summed("received"),
            prefixes_accepted=summed("accepted"),
            prefixes_sent=summed("advertised"),
            uptime_s=whole(attribute(child(row, "elapsed-time"), "seconds")) if is_up else None,
            flaps=whole(value(row, "flap-count")) or None,
            interface=value(row, "local-interface-name"),
            router_id=value(row, "peer-id"),
            local_address=(value(row, "local-address") or "").partition("+")[0] or None,
            vrf=None if vrf == "master" else vrf,
            description=value(row, "description"),
        )


def ospf_peers(device: str, reply: Element) -> Iterator[Peer]:
    for row in find_all(reply, "ospf-neighbor"):
        state = value(row, "ospf-neighbor-state")
        yield Peer(
            device=device,
            protocol="ospf",
            peer=value(row, "neighbor-address") or "",
            state=state,
            up=state in ("Full", "2Way") if state else None,
            interface=value(row, "interface-name"),
            router_id=value(row, "neighbor-id"),
        )


def _as_path(said: str) -> str | None:
    """What follows the origin's letter, such as an aggregator or a cluster list, is no part of it."""
    path = re.split(r"(?<!\S)[IE?](?!\S)", said)[0]
    return as_path(" ".join(re.findall(r"\d+(?:\.\d+)?", path)))


def routes(device: str, reply: Element) -> Iterator[RouteEntry]:
    for table in find_all(reply, "route-table"):
        # The others (inet.3, bgp.l3vpn.0, mpls.0) forward no IP packet, and some hold no IP prefixes.
        if not (value(table, "table-name") or "").endswith(("inet.0", "inet6.0")):
            continue
        for row in find_all(table, "rt"):
            prefix = "/".join(filter(None, [value(row, "rt-destination"), value(row, "rt-prefix-length")]))
            for entry in find_all(row, "rt-entry"):
                yield RouteEntry(
                    device=device,
                    prefix=prefix,
                    protocol=(value(entry, "protocol-name") or "").lower() or None,
                    action=_action(entry),
                    active=value(entry, "active-tag") in _FORWARDING_TAGS,
                    next_hops=list(_next_hops(entry)) or None,
                    distance=whole(value(entry, "preference")),
                    metric=whole(value(entry, "metric")),
                    as_path=_as_path(value(entry, "as-path") or ""),
                    table=value(table, "table-name"),
                    age_s=whole(attribute(child(entry, "age"), "seconds")),
                )


def _action(entry: Element) -> Literal["forward", "local", "drop", "unresolved"]:
    kind = value(entry, "nh-type")
    if kind in ("Discard", "Reject"):
        return "drop"
    if kind in ("Local", "Receive") or value(entry, "nh", "nh-local-interface"):
        return "local"
    return "unresolved" if kind == "Unusable" else "forward"


def _next_hops(entry: Element) -> Iterator[NextHop]:
    for row in entry.findall("{*}nh"):
        via, table = value(row, "to"), value(row, "nh-table")
        interface = value(row, "via") or value(row, "nh-local-interface")
        if via or interface or table:
            yield NextHop(via=via, interface=interface, table=table)


def neighbors(device: str, reply: Element) -> Iterator[Neighbor]:
    for row in find_all(reply, "lldp-neighbor-information"):
        is_mac = value(row, "lldp-remote-chassis-id-subtype") == "Mac address"
        yield Neighbor(
            device=device,
            port=value(row, "lldp-local-port-id") or value(row, "lldp-local-interface"),
            peer=value(row, "lldp-remote-system-name"),
            peer_port=peer_port(
                value(row, "lldp-remote-port-id") or value(row, "lldp-remote-port-description")
            ),
            mac=mac(value(row, "lldp-remote-chassis-id")) if is_mac else None,
        )


def hosts(device: str, reply: Element) -> Iterator[Host]:
    for row in find_all(reply, "arp-table-entry"):
        yield Host(
            device=device,
            ip=value(row, "ip-address"),
            mac=mac(value(row, "mac-address")),
            port=value(row, "interface-name"),
        )


def alarms(device: str, reply: Element) -> Iterator[Alert]:
    found = [
        (_time(child(row, "alarm-time")), value(row, "alarm-class"), value(row, "alarm-description"))
        for row in find_all(reply, "alarm-detail")
    ]
    # Some releases answer in the words of the command line.
    for output in find_all(reply, "output"):
        lines = re.findall(r"(\d{4}-\d\d-\d\d [\d:]{8}) (\w+) +(Major|Minor) +(.+)", output.text or "")
        found += [
            (iso_time(time, UTC) if zone == "UTC" else None, level, said.strip())
            for time, zone, level, said in lines
        ]
    for started, level, said in found:
        severity = "high" if level == "Major" else "warning"
        yield Alert.model_validate(
            {
                "name": said or "alarm",
                "device": device,
                "active": True,
                "started": started,
                "severity": severity,
            }
        )


def hardware(device: str, reply: Element) -> Iterator[Health]:
    for row in find_all(reply, "environment-item"):
        said = value(row, "status")
        node = value(next(row.iterancestors("{*}multi-routing-engine-item"), None), "re-name")
        yield Health(
            part=" ".join(filter(None, [node, value(row, "name") or "unknown"])),
            status="ok" if said == "OK" else "error" if said in ("Failed", "Check") else None,
            device=device,
            detail=present(
                said=None if said == "OK" else said,
                celsius=whole(attribute(child(row, "temperature"), "celsius")),
            ),
        )


def commits(device: str, reply: Element) -> Iterator[Change]:
    for row in find_all(reply, "commit-history"):
        summary = value(row, "log") or f"by {value(row, 'client') or 'an unknown client'}"
        yield Change(
            time=_time(child(row, "date-time")),
            target=device,
            action="commit",
            by=value(row, "user"),
            summary=summary,
        )


def hops(device: str, reply: Element) -> Iterator[Hop]:
    for at, row in enumerate(find_all(reply, "hop"), 1):
        answer = next((each for each in find_all(row, "probe-result") if value(each, "ip-address")), None)
        microseconds = number(value(answer, "rtt"))
        yield Hop(
            device=device,
            hop=whole(value(row, "ttl-value")) or at,
            address=value(answer, "ip-address"),
            rtt_ms=microseconds and microseconds / 1000,
        )
