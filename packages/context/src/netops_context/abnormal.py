"""Whether a row shows trouble by its own fields. It chooses what a model reads first, and proves nothing."""

import re
from collections.abc import Mapping
from typing import Any

from netops_network.symptoms import WEAK_SIGNAL_DBM

_NEARLY_FULL = 0.85
_NONE_IS_WELL = (
    "errors", "drops", "dropped", "error", "failed_at", "blocked", "shutdown", "flapping", "rogue_servers",
    "weak_clients", "cut_off_by", "restarts", "waiting",
)  # fmt: skip
_FALSE_IS_BAD = ("reachable", "full_duplex", "dhcp_enabled", "ready")
# Each part, with the whole that it should equal.
_PARTS = {"received": "sent", "connected": "attempts", "speed_mbps": "capable_mbps"}
# Each gauge, with its limit.
_GAUGES = {
    "value": "limit",
    "used": "size",
    "rate_down_mbps": "limit_down_mbps",
    "rate_up_mbps": "limit_up_mbps",
}
_BAD_STATE = re.compile(
    r"disconnected|unadopted|warn|error|crit|fail|incomplete|down|lost|restarted|change|reject|suspended|expired"
    r"|emerg|alert|disaster|high|unresolved|refused|timeout|unreachable|no_such|no_data|conflict",
    re.IGNORECASE,
)
_BAD_NEWS = re.compile(
    r"\b(?:err|fail|den(?:y|ied)|refus|reject|drop|down|lost|time[d ]*out|full|exceed|exhaust|mismatch|duplicate"
    r"|conflict|kill|crash|panic|invalid|unreachable|cannot|unable|no |notification|maximum)",
    re.IGNORECASE,
)
_HARMS_TRAFFIC = re.compile(r"\b(?:loss|delay|corrupt|duplicate|reorder|police|drop|rate)\b")


def is_abnormal(row: Mapping[str, Any]) -> bool:
    """Any server's row may be here, with values of any type."""
    return (
        any(row.get(field) for field in _NONE_IS_WELL)
        or any(row.get(field) is False for field in _FALSE_IS_BAD)
        or any(_BAD_STATE.search(_text(row, f)) for f in ("state", "status", "result", "kind", "severity"))
        or any(_share(row, part, whole, 1) < 1 for part, whole in _PARTS.items())
        or any(_share(row, gauge, limit, 0) >= _NEARLY_FULL for gauge, limit in _GAUGES.items())
        or _is_down(row)
        or _discards(row)
        or _is_past_its_usual_range(row)
        or bool(_BAD_NEWS.search(_text(row, "message")))
    )


def _is_down(row: Mapping[str, Any]) -> bool:
    """A port with nothing to show that it is in use is probably spare."""
    is_spare = "port" in row and not any(map(row.get, ("addresses", "label", "peer", "bridge", "flaps")))
    is_alone = row.get("neighbors") == 0 and not row.get("passive") and row.get("network_type") != "LOOPBACK"
    is_open_alert = row.get("active") is True and "prefix" not in row
    is_pinned = row.get("static") is True and "ip" in row
    return (row.get("up") is False and not is_spare) or is_alone or is_open_alert or is_pinned


def _discards(row: Mapping[str, Any]) -> bool:
    if "chain" in row:
        return (
            row.get("action") in ("drop", "reject")
            and row.get("packets") != 0
            and row.get("enabled") is not False
        )
    return row.get("action") in ("drop", "unresolved") or bool(_HARMS_TRAFFIC.search(_text(row, "rule")))


def _is_past_its_usual_range(row: Mapping[str, Any]) -> bool:
    percent = _number(
        row, "value" if row.get("unit") == "%" and row.get("kind") != "charge" else "airtime_pct", 0
    )
    return (
        percent >= 100 * _NEARLY_FULL
        or _number(row, "status", 0) >= 400
        or _number(row, "signal_dbm", 0) < WEAK_SIGNAL_DBM
        or _number(row, "days_left", 1) <= 0
        or row.get("prefixes_received") == 0
    )


def _share(row: Mapping[str, Any], part: str, whole: str, unknown: float) -> float:
    of = _number(row, whole, 0)
    return _number(row, part, unknown * of) / of if of > 0 else unknown


def _number(row: Mapping[str, Any], field: str, unknown: float) -> float:
    value = row.get(field)
    return value if isinstance(value, int | float) and abs(value) < 1e30 else unknown


def _text(row: Mapping[str, Any], field: str) -> str:
    value = row.get(field)
    return value if isinstance(value, str) else ""
