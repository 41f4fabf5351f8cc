"""Site health and networks, as neutral records. Only named fields are copied, so no key is."""

from typing import Literal

from netops_fleet.kit.rows import Row, flag, number, text, total, whole
from netops_types.facts import ConfiguredNetwork, Health

_HEALTH_DETAIL = ("num_adopted", "num_disconnected", "num_pending", "wan_ip", "isp_name", "drops")
_NETWORK_DETAIL = (
    "purpose",
    "is_guest",
    "wpa_mode",
    "wlan_band",
    "dhcpd_enabled",
    "dhcpd_start",
    "dhcpd_stop",
)


def health_of(row: Row) -> Health:
    part, status = text(row.get("subsystem")) or "unknown", row.get("status")
    return Health(
        part="internet" if part == "www" else part,
        status=status if status in ("ok", "warning", "error") else None,
        device=text(row.get("gw_name")),
        clients=total(row, "num_user", "num_guest", "num_iot"),
        latency_ms=number(row.get("latency")),
        detail=_picked(row, _HEALTH_DETAIL),
    )


def network_of(row: Row, kind: Literal["wired", "wireless"], carrier: Row) -> ConfiguredNetwork:
    """`carrier` is the row that holds the VLAN: an SSID's wired network, or else the row itself."""
    return ConfiguredNetwork(
        name=text(row.get("name")) or "unnamed",
        kind=kind,
        enabled=flag(row.get("enabled")),
        vlan=None if carrier.get("vlan_enabled") is False else whole(carrier.get("vlan")),
        subnet=text(carrier.get("ip_subnet")),
        security=text(row.get("security")),
        detail=_picked(row, _NETWORK_DETAIL),
    )


def _picked(row: Row, keys: tuple[str, ...]) -> Row | None:
    return {key: row[key] for key in keys if isinstance(row.get(key), str | int | float)} or None
