"""The routing table, from the newest of IP-FORWARD-MIB's three forms that the agent fills."""

from collections.abc import Callable
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from netops_fleet.kit.device_tools import refuse_full_table
from netops_fleet.snmp.agent import SnmpAgent
from netops_fleet.snmp.session import Value
from netops_fleet.snmp.values import MIB_2, address, dotted, octets, under, whole
from netops_formats.snmp_wire import Oid
from netops_types.router_facts import NextHop, RouteEntry

_PROTOCOLS = {2: "connected", 3: "static", 8: "rip", 9: "isis", 13: "ospf", 14: "bgp", 16: "eigrp"}
_LOCAL, _DROPS = 2, (2, 5)


class _Form(NamedTuple):
    columns: list[str]
    """The interface, type, protocol and metric, and any more that `read` needs."""
    start: Callable[[bytes], Oid]
    """How the index of a route to this network begins."""
    read: Callable[[Oid, list[Value]], tuple[str, str | None]]
    """The prefix and the next hop."""


def _any_family(index: Oid, _: list[Value]) -> tuple[str, str | None]:
    size = index[1]
    length, policy, *rest = index[2 + size :]
    return f"{ip_address(octets(index[2 : 2 + size])[:16])}/{length}", address(octets(rest[policy + 2 :]))


_FORMS = [
    _Form(
        under(f"{MIB_2}.4.24.7.1", 7, 8, 9, 12),
        lambda ip: (1 if len(ip) == 4 else 2, len(ip), *ip),
        _any_family,
    ),
    _Form(
        under(f"{MIB_2}.4.24.4.1", 5, 6, 7, 11),
        tuple,
        lambda index, _: (f"{dotted(index[:4])}/{dotted(index[4:8])}", address(octets(index[9:13]))),
    ),
    # Its index is the network alone, so a walk from there finds nothing: it is read whole.
    _Form(
        under(f"{MIB_2}.4.21.1", 2, 8, 9, 3, 11, 7),
        lambda _: (),
        lambda index, more: (f"{dotted(index[:4])}/{address(more[0]) or 0}", address(more[1])),
    ),
]


async def routes(agent: SnmpAgent, destination: str | None) -> list[RouteEntry] | None:
    """None if it shows none. For a destination, only the networks that could cover it are asked for."""
    wanted = ip_network(destination or "0.0.0.0/0")
    if not destination:
        refuse_full_table(
            max(whole(count) or 0 for count in await agent.session.get(*under(f"{MIB_2}.4.24", "6.0", "3.0")))
        )
    family = "1" if wanted.version == 4 else "2"
    signs = [
        f"{_FORMS[0].columns[0]}.{family}",
        *(form.columns[0] for form in _FORMS[1:] if wanted.version == 4),
    ]
    has = await agent.session.present(signs)
    if not (form := next((form for form, sign in zip(_FORMS, signs, strict=False) if sign in has), None)):
        return None
    networks = (wanted.supernet(new_prefix=length).network_address for length in range(wanted.prefixlen + 1))
    starts = (
        sorted({form.start(network.packed) for network in networks})
        if destination
        else [(1,) if form is _FORMS[0] else ()]
    )
    columns = await agent.session.walk(
        *(".".join([column, *map(str, start)]) for start in starts for column in form.columns)
    )
    names, found = await agent.port_names(), dict[tuple[str, Value, Value], RouteEntry]()
    for number, start in enumerate(starts):
        own = columns[number * len(form.columns) :][: len(form.columns)]
        for index in own[0]:
            if_index, kind, protocol, metric, *more = (column.get(index) for column in own)
            try:
                written, via = form.read(start + index, more)
                prefix = str(ip_network(written, strict=False))
            except (ValueError, IndexError):
                agent.session.gaps.append("some of its routes are in no known form.")
                continue
            is_direct = protocol == _LOCAL and not via and kind not in _DROPS
            route = RouteEntry(
                device=agent.name,
                prefix=prefix,
                # net-snmp calls every route of the kernel `local`.
                protocol=_PROTOCOLS.get(whole(protocol) or 0) if is_direct or protocol != _LOCAL else None,
                action="drop" if kind in _DROPS else "forward",
                active=True,
                metric=metric if isinstance(metric, int) and metric >= 0 else None,
            )
            route = found.setdefault((prefix, protocol, metric), route)
            if route.action == "forward":
                route.next_hops = [
                    *(route.next_hops or []),
                    NextHop(via=via, interface=names.get(whole(if_index) or 0)),
                ]
    return list(found.values())
