"""The sysctls that drop or misdirect packets, and leave no trace."""

from collections.abc import Callable, Iterator

from netops_fleet.kit.rows import Row
from netops_fleet.linux.shell import lines_by_file
from netops_types.host_facts import KernelSetting

# By a setting's last word, whether these numbers of it can do harm.
_HARMFUL: dict[str, Callable[[list[int]], bool]] = {
    **dict.fromkeys(
        ["ip_forward", "forwarding", "accept_ra", "tcp_window_scaling"], lambda value: not value[0]
    ),
    **dict.fromkeys(["ip_default_ttl", "hop_limit"], lambda value: value[0] < 32),
    **dict.fromkeys(["tcp_rmem", "tcp_wmem"], lambda value: value[-1] < 65_536),
    "rp_filter": lambda value: value[0] == 1,
    "ip_local_port_range": lambda value: value[1] - value[0] < 1000,
}


def harmful(device: str, output: str) -> Iterator[KernelSetting]:
    values = {file: lines[0].split() for file, lines in lines_by_file(output).items()}

    def is_on(file: str) -> bool:
        return values.get(file, ["0"]) != ["0"]

    for file, value in values.items():
        family, *middle, name = file.split("/")
        port = middle[1] if middle[:1] == ["conf"] else None
        everywhere = "ipv4/ip_forward" if family == "ipv4" else "ipv6/conf/all/forwarding"
        says_nothing = (
            port in ("lo", "default")
            # IPv4 has its own name for all ports, and IPv6 obeys only `all`.
            or (name == "forwarding" and file != everywhere and (family == "ipv6" or not is_on(everywhere)))
            or (name == "accept_ra" and (port == "all" or is_on(everywhere)))
            or (name in ("disable_ipv6", "hop_limit") and port == "all")
        )
        if not says_nothing and _HARMFUL.get(name, any)(list(map(int, value))):
            yield KernelSetting(device=device, name=f"net.{file.replace('/', '.')}", value=" ".join(value))


def section(found: list[Row]) -> Iterator[str]:
    """The lines of the `kernel settings` section, from `ip netconf`."""
    for row in found:
        name = f"net.{'ipv6' if row.get('family') == 'inet6' else 'ipv4'}.conf.{row.get('interface')}"
        if row.get("forwarding") is False:
            yield f"{name}.forwarding = 0"
        if row.get("rp_filter") == "strict":
            yield f"{name}.rp_filter = 1"
