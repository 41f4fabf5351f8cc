"""The controller's JSON. Its numbers are sometimes strings, and any field may be missing or null."""

import math
from datetime import UTC, datetime
from typing import Any

from netops_types.names import normal_mac

Row = dict[str, Any]

# A device is 9 to 45 kB, secrets included. Dropping the rest while parsing keeps a large site small.
_KEPT = frozenset(
    """meta rc msg data _id name hostname mac ip model serial version type state adopted disabled last_seen
    disconnected_at num_sta upgrade_to_firmware uplink last_uplink uplink_mac uplink_remote_port
    downlink_table port_table last_connection port_idx ifname media up enable forward is_uplink speed
    max_speed full_duplex rx_errors tx_errors rx_packets tx_packets rx_bytes-r port_poe poe_mode poe_power
    radio_table_stats radio channel cu_total cu_self_rx cu_self_tx tx_retries tx_retries_pct
    is_wired ap_mac sw_mac sw_port essid signal vlan satisfaction""".split()  # noqa: SIM905
)


def slim(row: Row) -> Row:
    return {key: value for key, value in row.items() if key in _KEPT}


def rows(value: object) -> list[Row]:
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def table(value: object) -> Row:
    return value if isinstance(value, dict) else {}


def text(value: object) -> str | None:
    return str(value).strip() or None if isinstance(value, str | int) else None


def flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def number(value: object) -> float | None:
    try:
        found = float(value) if isinstance(value, str | int | float) else math.nan
    except ValueError:
        return None
    return found if math.isfinite(found) else None


def whole(value: object) -> int | None:
    found = number(value)
    return None if found is None else round(found)


def total(row: Row, *keys: str) -> int | None:
    known = [count for key in keys if (count := whole(row.get(key))) is not None]
    return sum(known) if known else None


def mac(value: object) -> str | None:
    return normal_mac(value) or None if isinstance(value, str) else None


def moment(value: object) -> datetime | None:
    """From epoch seconds or milliseconds."""
    found = number(value)
    if not found or not 0 < found < 1e14:
        return None
    return datetime.fromtimestamp(int(found / 1000 if found > 1e11 else found), UTC)
