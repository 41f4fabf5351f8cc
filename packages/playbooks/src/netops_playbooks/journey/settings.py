"""Kernel settings on a flow's way that would stop or slow it."""

from netops_network.routed import key_of
from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, Basis, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.way import Way
from netops_types import CauseKind
from netops_types.capabilities import KERNEL_SETTINGS
from netops_types.host_facts import KernelSetting


async def _on(way: Way) -> list[tuple[str, Seen[KernelSetting]]]:
    """Those of a device as a whole or of a port that the flow uses, each with its last word."""
    found, used = [], set(map(key_of, way.ports))
    for seen in await way.estate.read(KERNEL_SETTINGS, way.devices):
        setting = seen.record
        *_, port, name = setting.name.split(".")
        is_of_tcp = name.startswith("tcp_") or name == "ip_local_port_range"  # these hold for IPv6 too
        is_here = ".conf." not in setting.name or port == "all" or (setting.device, port) in used
        if (
            way.flow.protocol == "tcp"
            if is_of_tcp
            else is_here and f".ipv{way.flow.version}." in setting.name
        ):
            found.append((name, seen))
    return found


async def stopping(way: Way) -> Finding | None:
    """One that makes a device deaf to this flow."""
    ends = {way.flow.source, way.server}
    routers = {name for walk in way.walks for path in walk.paths for name in path.routers} - ends
    for name, seen in await _on(way):
        device, value = seen.record.device, seen.record.value
        if name in ("forwarding", "ip_forward") and device in routers:
            return _finding(seen, CauseKind.FORWARDING_DISABLED, "does not forward packets", CORROBORATED)
        stops = {
            "disable_ipv6": device in ends | routers,
            "arp_ignore": value == "8",
            "icmp_echo_ignore_all": device == way.server and way.flow.protocol == "icmp",
            **dict.fromkeys(
                ["ip_default_ttl", "hop_limit"],
                device in ends and value.isdigit() and int(value) < len(way.hops),
            ),
        }
        is_advertised = any(
            (route := walk.best.get(device))
            and route.record.protocol == "ra"
            and "hoplimit" in (route.record.limits or {})
            for walk in way.walks
        )
        if stops.get(name) and not (name == "hop_limit" and is_advertised):
            kind = CauseKind.FIREWALL_DROP if "ignore" in name else CauseKind.SETTING_MISMATCH
            return _finding(seen, kind, "ignores or loses this traffic", CORROBORATED)
    return None


async def cramping(way: Way, *, is_slow: bool) -> Finding | None:
    """One that leaves an end too little room: for a transfer that `is_slow`, or else for connections."""
    for name, seen in await _on(way):
        is_sender, is_receiver = seen.record.device == way.server, seen.record.device == way.flow.source
        slows = (name == "tcp_wmem" and is_sender) or (name == "tcp_rmem" and is_receiver)
        if slows if is_slow else name == "ip_local_port_range" and is_receiver:
            does = "has very small TCP buffers" if is_slow else "has few ports to connect from"
            return _finding(
                seen, CauseKind.SETTING_MISMATCH, does, inferred("The setting was not seen to bite.")
            )
    return None


def _finding(seen: Seen[KernelSetting], kind: CauseKind, does: str, basis: Basis) -> Finding:
    setting = seen.record
    return blame(kind, [setting.device]).because(
        f"{setting.device} {does}: {setting.name} is {setting.value}.",
        [seen.shows(f"{setting.device} has {setting.name} at {setting.value}.", "value")],
        f"Find out why it was set, and undo it with sysctl on {setting.device}.",
        basis=basis,
    )
