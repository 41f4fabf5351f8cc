"""A VLAN interface is down unless some port that carries its VLAN is up."""

from collections.abc import Callable, Container, Hashable, Iterable
from functools import cache

from netops_routing.model.router import PortConfig, RouterConfig
from netops_routing.reading.bundles import lack_of_members


def shut_vlans_with_no_member(
    config: RouterConfig,
    carried: Callable[[PortConfig], Container[Hashable]],
    interfaces: Iterable[tuple[PortConfig, Hashable]],
) -> None:
    """`carried` gives a port's VLANs, and `interfaces` are the VLAN interfaces, each with its VLAN."""
    live = cache(lambda member: carried(member) if _is_up(config, member) else ())
    for port, vlan in interfaces:
        if not port.is_shut and not any(vlan in each for each in map(live, config.ports.values())):
            port.settings["shutdown"] = (True, port.source)
            port.settings["no carrier"] = ("down, since no port of its VLAN is up", port.source)


def _is_up(config: RouterConfig, port: PortConfig) -> bool:
    parent = config.parent_of(port)
    return not (port.is_shut or parent.is_shut or lack_of_members(config, parent))
