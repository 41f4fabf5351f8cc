"""How a row is configured. Over REST, its counters and its state come mixed in with its settings."""

import re

from netops_fleet.kit.rows import Row
from netops_text.plain import compact_json

# A script can hold any secret, in any form.
SCRIPT = re.compile(r"on-[\w-]+|[\w-]*script|source")
_STATE = re.compile(
    r"\..+|bytes|packets|dynamic|invalid|running|(?:in)?active|managed|l2mtu|slave"
    r"|(?:actual|current)-.+|hw-offloaded|(?:.+-)?status"
)
# Names that are settings in another menu, as `gateway` is of a route.
_STATE_OF_MENU = {
    "interface/bridge/port": re.compile(
        r"(?:[rt]x|last|designated|edge-port|port)-.+|.+-(?:transitions|changes|moves|vlan-ids)|.*root-path-cost"
        r"|edge-port|point-to-point-port|role|forwarding|learning|sending-rstp|debug-info|hw-offload.*"
    ),
    "ip/dhcp-client": re.compile(
        r"address|netmask|gateway|dhcp-server|expires-after|(?:primary|secondary)-.+|caps-managers"
        r"|reconfigure-(?:key|last-counter)"
    ),
    "ip/route": re.compile(r"immediate-gw|local-address|belongs-to|static|ecmp|unreachable|debug\..+"),
}
_BLOCKED_ROLES = ("alternate-port", "backup-port")


def settings_of(row: Row, menu: str = "") -> str:
    own_state = _STATE_OF_MENU.get(menu, _STATE)
    shown = {
        key: "(not shown)" if SCRIPT.fullmatch(key) and key != "on-interface" else str(value)
        for key, value in row.items()
        if not (_STATE.fullmatch(key) or own_state.fullmatch(key)) and (value != "" or key == "blackhole")
    }
    return " ".join(
        f"{key}={compact_json(value) if re.search(r'[^!#-~]', value) else value}" if value else key
        for key, value in shown.items()
    )


def line_of(row: Row, menu: str) -> str:
    """As an export writes it, with a comment where no other tool would show that the row is not working."""
    trouble = None
    if menu == "ip/dhcp-client" and row.get("status") != "bound":
        trouble = row.get("status")
    elif menu == "interface/bridge/port" and row.get("role") in _BLOCKED_ROLES:
        trouble = "blocked by spanning tree"
    return f"add {settings_of(row, menu)}" + (f" # now {trouble}" if trouble else "")
