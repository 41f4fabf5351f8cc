"""How fast a port is, which gives its cost where none is set."""

from netops_routing.model.router import PortConfig, RouterConfig

# Mbit/s, by how a port's name begins.
_SPEEDS = {
    "Serial": 1.544,
    "Fast": 100,
    "fe-": 100,
    "Tunnel": 0.1,
    "Ten": 10_000,
    "xe-": 10_000,
    "Twe": 25_000,
}
_SPEEDS |= {"Forty": 40_000, "Fifty": 50_000, "Hundred": 100_000, "et-": 100_000, "FourHundred": 400_000}
_OTHER_SPEED = 1000


def speed_of(config: RouterConfig, port: PortConfig) -> float:
    """In Mbit/s."""
    if stated := port.settings.value("bandwidth"):
        return float(stated)
    if (parent := config.parent_of(port)) is not port:
        return _speed_of_carrier(config, parent)
    return _speed_of_carrier(config, port)


def _speed_of_carrier(config: RouterConfig, port: PortConfig) -> float:
    members = [each for each in config.members_of(port) if not each.is_shut]
    return float(
        port.settings.value("bandwidth") or sum(_own_speed(config, each) for each in members or [port])
    )


def _own_speed(config: RouterConfig, port: PortConfig) -> float:
    if stated := port.settings.value("speed"):
        return float(stated)
    if config.dialect.is_frr or port.name.startswith("Ethernet"):
        return config.dialect.ethernet_mbps
    return next((speed for start, speed in _SPEEDS.items() if port.name.startswith(start)), _OTHER_SPEED)
