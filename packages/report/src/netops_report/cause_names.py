"""Kinds of cause in an engineer's words, for menus and headings."""

from netops_types import CauseKind
from netops_types.causes import CAUSES

_CAPITALS = "AP ARP AS BGP CPU DHCP DNS MAC MTU NAS NAT ONU OSPF PoE PON RADIUS VLAN WAN"
_SPELLINGS = {word.lower(): word for word in _CAPITALS.split()} | {"cert": "certificate"}
# Only those whose own words say too little.
_NAMES = {
    CauseKind.AP_DOWN: "Access point down",
    CauseKind.NOT_REPORTING: "Device not reporting to its controller",
    CauseKind.DEVICE_BUSY: "Device upgrading or provisioning",
    CauseKind.FLAPPING: "Device flapping",
    CauseKind.POE_BUDGET: "PoE budget exceeded",
    CauseKind.RADAR: "Radar on the channel",
    CauseKind.CUSTOMER_POWER: "No power at the customer",
    CauseKind.WIRELESS_UPLINK: "Fell back to a wireless uplink",
    CauseKind.CONTROLLER_ADDRESS: "Wrong controller address",
    CauseKind.LOGGED_FAULT: "Fault in the device's log",
    CauseKind.UPLINK_SPEED: "Uplink below its speed",
    CauseKind.OPTICS: "Bad optics or dirty fibre",
    CauseKind.NO_LEASE: "No DHCP lease",
    CauseKind.RADIUS_SECRET: "Wrong RADIUS secret",
    CauseKind.OLD_KEY: "Old Wi-Fi key",
    CauseKind.KEY_NOT_IN_RADIUS: "Wi-Fi key not in RADIUS",
    CauseKind.KEY_NOT_ON_AP: "Wi-Fi key not on the access point",
    CauseKind.BILLING_RADIUS_MISMATCH: "Billing and RADIUS disagree",
    CauseKind.NO_ENDPOINTS: "Service with no endpoints",
    CauseKind.NOT_ADDRESSED: "No address on record",
    CauseKind.CONFIG_DRIFT: "Configuration drift",
    CauseKind.OTHER: "Something else",
}
_GROUPS = {
    "power": "Power",
    "link": "Links and ports",
    "radio": "Radio and Wi-Fi",
    "device": "Devices",
    "host": "Hosts",
    "routing": "Routing",
    "service": "DHCP, DNS, RADIUS and other services",
    "subscriber": "Subscribers and billing",
    "controller": "Controllers",
    "records": "Records and upkeep",
}


def name_of(kind: str) -> str:
    said = " ".join(_SPELLINGS.get(word, word) for word in kind.split("-"))
    return next((name for each, name in _NAMES.items() if each == kind), said[:1].upper() + said[1:])


def by_layer() -> dict[str, list[CauseKind]]:
    """Every kind, under the heading of its layer."""
    kinds = sorted(CAUSES, key=lambda kind: name_of(kind).casefold())
    return {
        heading: [kind for kind in kinds if CAUSES[kind].layer == layer] for layer, heading in _GROUPS.items()
    }
