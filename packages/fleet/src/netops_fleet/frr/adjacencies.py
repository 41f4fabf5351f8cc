"""IS-IS and OSPFv3: their neighbours, and the settings that both ends of a link must share.

IS-IS is read from text, which has kept its shape between releases.
"""

import re
from collections.abc import Iterator, Mapping
from ipaddress import IPv4Address

from netops_fleet.kit.rows import Row, dig, table
from netops_types.host_facts import ProtocolPort
from netops_types.router_facts import Peer

Sections = Mapping[str, list[str]]


def isis_peers(device: str, detail: str) -> Iterator[Peer]:
    for block in re.split(r"\n(?= \S)", detail):
        if found := re.match(r" (\S+)\s+Interface: ([^,]+), Level: \d, State: (\w+)", block):
            address = re.search(r"IPv[46] Address\(es\):\s+(\S+)", block)
            yield Peer(
                device=device,
                protocol="isis",
                peer=address[1] if address else found[1],
                state=found[3],
                up=found[3] == "Up",
                interface=found[2],
                router_id=found[1],
            )


def ospf6_peers(device: str, detail: Row) -> Iterator[Peer]:
    for key, row in detail.items():
        router_id, state = key.partition("%")[0], table(row).get("neighborState")
        # A router that has just started sends a hello with no id, which lingers as a second neighbour.
        if state and router_id != "0.0.0.0":
            is_elected = router_id in (row.get("neighborDRouter"), row.get("neighborBdRouter"))
            yield Peer(
                device=device,
                protocol="ospf6",
                peer=row.get("linkLocalAddress") or router_id,
                state=state,
                up=state == "Full" or (state == "Twoway" and not is_elected),
                interface=row.get("interface"),
                router_id=router_id,
            )


def _after(lines: list[str], start: str) -> list[str]:
    return next((line.split()[len(start.split()) :] for line in lines if line.startswith(f"{start} ")), [])


def _authentication(lines: list[str], command: str, prefix: str = "") -> dict[str, str]:
    """A password leaves the server as a mask, which is the same for the same password."""
    kind, *secret = _after(lines, command) or ["none"]
    return {f"{prefix}authentication": kind} | ({f"{prefix}password": secret[0]} if secret else {})


def isis_ports(
    device: str, detail: str, sections: Sections, mtus: Mapping[str, int], peers: list[Peer]
) -> Iterator[ProtocolPort]:
    for area, circuits in re.findall(r"^Area (\S+):\n((?:(?: .*)?\n)*)", detail + "\n", re.MULTILINE):
        router = sections.get(f"router isis {area}", [])
        # An address ends with a system id of six bytes, and a selector.
        areas = sorted(line.split()[1].rsplit(".", 4)[0] for line in router if line.startswith("net "))
        pattern = r"Interface: ([^,]+), State: \w+(, Passive)?.*(?:\n +Type: (\w+), Level: (\w+))?"
        for port, passive, kind, level in re.findall(pattern, circuits):
            lines = sections.get(f"interface {port}", [])
            families = [family for family in ("ip", "ipv6") if _after(lines, f"{family} router isis")]
            settings = {
                "level": level,
                "network_type": kind,
                "area": " ".join(areas) if level != "L2" else "",
                "mtu": str(mtus.get(port, "")),
                "families": " ".join(families),
                "metric_style": "".join(_after(router, "metric-style")) or "wide",
                **_authentication(lines, "isis password"),
                **(_authentication(router, "area-password", "area_") if "L1" in level else {}),
                **(_authentication(router, "domain-password", "domain_") if "L2" in level else {}),
            }
            yield ProtocolPort(
                device=device,
                port=port,
                protocol="isis",
                neighbors=_up_on(port, "isis", peers),
                passive=bool(passive) or kind == "loopback",
                drained="set-overload-bit" in router or None,
                settings={name: value for name, value in settings.items() if value},
            )


def ospf6_ports(device: str, reply: Row, sections: Sections, peers: list[Peer]) -> Iterator[ProtocolPort]:
    router = sections.get("router ospf6", [])
    for port, row in reply.items():
        if not dig(row, "attachedToArea"):
            continue
        lines, area = sections.get(f"interface {port}", []), row["areaId"]
        key = _after(lines, "ipv6 ospf6 authentication key-id")
        spellings = (area, str(int(IPv4Address(area))))
        kinds = (
            word for each in spellings for word in ("stub", "nssa") if _has(router, f"area {each} {word}")
        )
        settings = {
            "area": area,
            "area_type": next(kinds, "normal"),
            "hello_s": row.get("timerIntervalsConfigHello"),
            "dead_s": row.get("timerIntervalsConfigDead"),
            "network_type": row.get("operatingAsType") or row.get("type"),
            "mtu": row.get("interfaceMtu") if row.get("mtuMismatchDetection") != "disabled" else None,
            "instance": row.get("instanceId"),
            "authentication": "none" if dig(row, "authInfo", "authType") in (None, "NULL") else "on",
            "password": key[-1] if key else None,
        }
        yield ProtocolPort(
            device=device,
            port=port,
            protocol="ospf6",
            neighbors=_up_on(port, "ospf6", peers),
            passive="ipv6 ospf6 passive" in lines or row.get("type") == "LOOPBACK",
            drained="stub-router administrative" in router or None,
            settings={name: str(value) for name, value in settings.items() if value is not None},
        )


def _has(lines: list[str], start: str) -> bool:
    return any(line.startswith(start) for line in lines)


def _up_on(port: str, protocol: str, peers: list[Peer]) -> int:
    return len(
        {each.peer for each in peers if (each.interface, each.protocol, each.up) == (port, protocol, True)}
    )
