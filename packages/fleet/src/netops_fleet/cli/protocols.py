"""Cisco's BGP and OSPF. The three systems word them alike, and ntc-templates lacks most of these commands."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address, ip_address, ip_network

from netops_fleet.cli.routes import classful
from netops_fleet.cli.text import ADDRESS, blocks, count, first, seconds, vrf_name
from netops_fleet.kit.rows import as_number, as_path, number, present, whole
from netops_types.router_facts import NextHop, OspfInterface, Peer, RouteEntry

_NETWORK_TYPES = {
    "P2P": "POINTOPOINT",
    "POINTTOPOINT": "POINTOPOINT",
    "POINTTOMULTIPOINT": "POINTOMULTIPOINT",
}
_POLICIES = {
    "in": r"(?:Route map|Policy) for incoming advertisements is \*?(\S+)|Inbound route-map configured is ([^\s,]+)",
    "out": r"(?:Route map|Policy) for outgoing advertisements is \*?(\S+)|Outbound route-map configured is ([^\s,]+)",
}


def bgp_peers(device: str, said: str) -> Iterator[Peer]:
    if re.fullmatch(r"(?:(?i:For address family: |VRF: |-+).*|\s)*", said):
        return
    for block in blocks("BGP neighbor is ", said):
        if "Prefix peering" not in block and (
            address := first(rf"\ABGP neighbor is ({ADDRESS})[,%\s]", block)
        ):
            yield _bgp_peer(device, str(ip_address(address)), block)


def _bgp_peer(device: str, address: str, block: str) -> Peer:
    if not (state := first(r"BGP state = ([^,\n]+)", block)):
        raise ValueError("no state")
    is_up, remote_as = state.startswith("Established"), as_number(first(r"[Rr]emote AS ([\d.]+)", block))
    is_internal = re.search(r"(?:internal|ibgp) link", block)
    reasons = re.findall(r"Last reset (?!.*never).*?due to (.+)", block)
    reasons += re.findall(r"^ +Error Code: (.+)", block, re.MULTILINE)
    families = re.findall(r"^ +For [Aa]ddress [Ff]amily: (\w+) (\w+)", block, re.MULTILINE)
    current = re.findall(r"Prefixes Current: +(\d+) +(\d+)", block)
    accepted = sum(int(n) for _, n in current) if current else count(r"(\d+) accepted p", block)
    sent = (
        sum(int(n) for n, _ in current)
        if current
        else count(r"(?:Prefix advertised |(?=\b\d+ sent p))(\d+)", block)
    )
    router_id = first(r"[Rr]emote router ID ([\d.]+)", block)

    def policies(direction: str) -> list[str]:
        return [f"route-map {''.join(names)}" for names in re.findall(_POLICIES[direction], block)]

    return Peer(
        device=device,
        protocol="bgp",
        peer=address,
        state=state,
        up=is_up,
        shutdown=bool(re.search(r"(?i)admin", state) or re.search(r"(?m)^ *Administratively shut", block))
        or None,
        remote_as=remote_as,
        local_as=as_number(first(r"local AS ([\d.]+)", block)) or (remote_as if is_internal else None),
        last_error=None if is_up else "; ".join(reasons) or None,
        prefixes_accepted=accepted if is_up else None,
        prefixes_sent=sent if is_up else None,
        uptime_s=seconds(first(r"up for (\S+)", block)) if is_up else None,
        flaps=whole(first(r"established \d+[;,] dropped (\d+)", block)) or None,
        router_id=None if router_id == "0.0.0.0" else router_id,
        local_address=first(rf"Local host: ({ADDRESS})", block) if is_up else None,
        vrf=vrf_name(first(r"(?:\A.*\bvrf|Neighbor vrf:) ([^\s,]+)", block)),
        description=first(r"^ *Description: (.+)", block),
        detail=present(
            # A session in a VRF is listed under VPNv4, and carries plain routes.
            families=None if re.match(r".*\bvrf ", block) else [f"{a.lower()}{b}" for a, b in families],
            signed=None if is_up else "unknown",
            reflector_client=bool(re.search(r"(?i)route.reflector client", block)) or None,
            policy_in=policies("in"),
            policy_out=policies("out"),
            over_prefix_limit=bool(re.search(r"(?i)PfxCt|prefix", state) or "Peer had exceeded" in block)
            or None,
        ),
    )


def merged(peers: list[Peer]) -> list[Peer]:
    """A session is listed again under each of its address families."""
    found: dict[tuple[str | None, str, str | None], Peer] = {}
    for peer in peers:
        kept = found.setdefault((peer.vrf, peer.peer, peer.interface), peer)
        for key, more in (peer.detail or {}).items():
            if isinstance(more, list):
                known = (kept.detail or {}).get(key, [])
                kept.detail = (kept.detail or {}) | {key: list(dict.fromkeys([*known, *more]))}
    return list(found.values())


def local_as(said: str) -> Iterator[int]:
    if not (found := as_number(first(r"local AS(?: number)? ([\d.]+)", said))):
        raise ValueError("no AS")
    yield found


def bgp_routes(device: str, vrf: str | None, is_accepted: bool, said: str) -> Iterator[RouteEntry]:
    """Columns may be blank, so the path is found by where its heading stands."""
    if not (heading := re.search(r"^ *Network +Next Hop.*?((?:AS )?Path) *$", said, re.MULTILINE)):
        if re.search(r"via|/\d", said) or (said and not re.search(r"(?i)prefixes|Peer \S+ routes", said)):
            raise ValueError("no table")
        return
    path_at, prefix = heading.start(1) - heading.start(), None
    rows = re.finditer(
        rf"^([ *>=a-zA-Z|&]{{0,6}}?) *(?:({ADDRESS})(/\d+)?\s+)?({ADDRESS})(?=\s)(.*(?:\n {{30,}}[\d ]+ .*[ie?]$)?)",
        said[heading.end() :] + "\n",
        re.MULTILINE,
    )
    for row in rows:
        prefix = row[2] + (row[3] or classful(row[2])) if row[2] else prefix
        yield RouteEntry(
            device=device,
            prefix=str(ip_network(str(prefix), strict=False)),
            protocol="bgp",
            active=">" in row[1] if is_accepted else None,
            next_hops=[NextHop(via=str(ip_address(row[4])))],
            as_path=as_path(row[0].rpartition("\n")[2][path_at:].rstrip("ie? ")),
            table=vrf,
        )


def is_adjacent(state: str) -> bool:
    """Two routers that are neither DR nor backup rest at 2-Way."""
    return bool(re.match(r"(?i)full|(?:2|two).?ways?/DROTHER", state))


def ospf_peers(device: str, said: str) -> Iterator[Peer]:
    rows = re.findall(r"^ *([\d.]+|N/A) +\d+ +(\w+(?:/ *\S+)?) +\S+ +([\d.]+) +(\S+)", said, re.MULTILINE)
    if len(rows) != len(re.findall(r"^ *(?:\d+\.\d|N/A)", said, re.MULTILINE)) or (
        not rows and said and not re.search(r"Neighbor|MADJ", said)
    ):
        raise ValueError("a neighbour in another form")
    for router_id, state, address, port in rows:
        yield Peer(
            device=device,
            protocol="ospf",
            peer=address,
            state=state.replace(" ", "").removesuffix("/-"),
            up=is_adjacent(state),
            interface=port.rstrip("*#"),
            router_id=None if router_id == "N/A" else router_id,
        )


def network_type(word: str | None) -> str | None:
    """In FRR's words, like `area`, so that the two ends of a link can be compared."""
    plain = re.sub(r"[_-]", "", word or "").upper()
    return _NETWORK_TYPES.get(plain, plain) or None


def area(word: str | None) -> str | None:
    return str(IPv4Address(int(word))) if word and word.isdigit() else word


def ospf_interfaces(device: str, said: str) -> Iterator[OspfInterface]:
    if re.fullmatch(r"(?:Interfaces for OSPF.*|\s)*", said):
        return
    for block in blocks(r" ?\S+ is (?:up|down|admin)", said):
        if its_area := first(r"\b[Aa]rea ([\d.]+)", block):
            yield OspfInterface(
                device=device,
                interface=block.split()[0],
                area=area(its_area),
                passive=bool(re.search(r"(?i)passive interface", block)),
                hello_s=number(first(r"Hello (\d+),", block)),
                dead_s=number(first(r"Dead (\d+)", block)),
                network_type=network_type(first(r"Network [Tt]ype (\w+)", block)),
                neighbors=count(r"(?:Neighbor Count is |\b(?=\d+ Neighbors, flooding))(\d+)", block),
                cost=whole(first(r"[Cc]ost:? (\d+)", block)),
                address=first(r"(?:Internet|IP) [Aa]ddress ([\d.]+)", block),
                router_id=first(r"Process ID \S+,(?: VRF \S+,)? Router ID ([\d.]+)", block),
            )
