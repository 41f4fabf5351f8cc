"""The addresses to which no probe is sent, from any platform."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from netops_fleet.kit.driver import Driver
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.tools import Tool
from netops_inventory.records import InventoryDevice

# Where clouds hand a machine its credentials. Most are link-local, but a machine has those as neighbours.
_METADATA = frozenset(map(ip_address, [
    "169.254.169.254", "169.254.170.2", "169.254.170.23", "169.254.0.23", "169.254.42.42", "100.100.100.200",
    "168.63.129.16", "192.0.0.192", "fd00:ec2::254", "fd00:ec2::23", "fd20:ce::254", "fd00:42::42",
    "fd00:a9fe:a9fe::1", "fd00:c1::a9fe:a9fe", "fe80::a9fe:a9fe",
]))  # fmt: skip
_ENDING_IN_IPV4 = [ip_network(each) for each in ("::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96", "::/96")]


def is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return "%" not in text


def _reached(address: str) -> IPv4Address | IPv6Address:
    """An IPv6 address may only wrap an IPv4 one."""
    ip = ip_address(address)
    if isinstance(ip, IPv4Address) or ip.is_loopback:
        return ip
    return IPv4Address(ip.packed[-4:]) if any(ip in each for each in _ENDING_IN_IPV4) else ip.sixtofour or ip


def refusal(address: str, kind: str) -> FleetError:
    return FleetError(f"Refused: {address} is {kind} address, and no probe is sent to one.")


def forbidden_kind(address: str) -> str | None:
    ip = _reached(address)
    kinds = {
        "a metadata": ip in _METADATA,
        "a multicast": ip.is_multicast,
        "a loopback": ip.is_loopback,
        "an unspecified": ip in ip_network("0.0.0.0/8"),
        "a broadcast": ip == ip_address("255.255.255.255"),
    }
    return next((kind for kind, is_it in kinds.items() if is_it), None)


async def check_target(driver: Driver, device: InventoryDevice, address: str) -> str | None:
    """Raises FleetError unless the device may probe it. For a link-local address, gives the port that hears it."""
    if kind := forbidden_kind(address):
        raise refusal(address, kind)
    if not (ip := _reached(address)).is_link_local:
        return None
    hosts: Tool | None = getattr(driver, "list_hosts", None)
    if hosts:
        heard = await hosts(
            driver.only(hosts.permits), hosts.parse({"devices": [device.name], "ip": str(ip)})
        )
        for host in heard.items:
            if host.ip and host.mac:
                return str(host.port)
    raise FleetError(f"Refused: {address} is link-local, and not in the neighbour table of {device.name}.")
