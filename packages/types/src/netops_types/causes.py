"""What is known of each kind of cause, whichever check or model names it. Every kind has a row."""

from typing import Literal, NamedTuple

from netops_types.diagnosis import CauseKind


class Cause(NamedTuple):
    layer: Literal[
        "power",
        "link",
        "radio",
        "device",
        "host",
        "routing",
        "service",
        "subscriber",
        "controller",
        "records",
    ]
    effect: Literal["outage", "slowness", "either", "none"]
    """What users report. With "either", they call it slowness as often as an outage."""
    extent: Literal["site", "clients", "path", "device", "subscriber", "controller", "records"]
    """With "site", its devices go dark. With "clients", they stay online, and every client suffers."""
    to_bring: str | None = None
    """On a visit. None if it can be fixed remotely."""
    is_vague: bool = False
    """It says where the fault is, and not what."""
    cuts_off_routers: bool = False
    """A router that does not answer is then no second mystery."""


_CABLE_KIT = "a cable tester, a crimping kit and a patch cable"
_FIBRE_KIT = "a light meter, a fibre cleaner and a spare drop cable"
# Of two findings that fit a ticket equally, the earlier kind wins, so causes stand before their symptoms.
CAUSES = {
    CauseKind.POWER_FAILURE: Cause(
        "power",
        "outage",
        "site",
        cuts_off_routers=True,
        to_bring="a voltage tester, and a generator or a charged UPS",
    ),
    CauseKind.POE_FAILURE: Cause(
        "power", "outage", "device", to_bring="a spare PoE switch or power supply, and a PoE tester"
    ),
    CauseKind.POE_BUDGET: Cause(
        "power", "outage", "device", to_bring="a PoE injector, or a switch with a larger budget"
    ),
    CauseKind.OVERHEATING: Cause("device", "either", "device", to_bring="a spare fan, and a thermometer"),
    CauseKind.HARDWARE_FAULT: Cause("device", "either", "device", to_bring="a spare of the part"),
    CauseKind.ON_BATTERY: Cause("power", "either", "device", to_bring="a generator, and its fuel"),
    CauseKind.CUSTOMER_POWER: Cause("power", "outage", "device"),
    CauseKind.PON_DOWN: Cause(
        "link", "outage", "device", to_bring="an OTDR, a splicer and a spare PON transceiver"
    ),
    CauseKind.ONU_NO_LIGHT: Cause("link", "outage", "device", to_bring=_FIBRE_KIT),
    CauseKind.LOW_LIGHT: Cause("link", "either", "device", to_bring=_FIBRE_KIT),
    CauseKind.SECTOR_DOWN: Cause("radio", "outage", "device", to_bring="a spare sector radio, and a climber"),
    CauseKind.RADIO_MISALIGNED: Cause(
        "radio", "either", "device", to_bring="spanners, and a climber for each end"
    ),
    CauseKind.RADIO_FADE: Cause("radio", "either", "device"),
    CauseKind.NEW_ROOT_BRIDGE: Cause("link", "either", "device"),
    CauseKind.MAC_FLAPPING: Cause("link", "either", "device"),
    CauseKind.RADAR: Cause("radio", "either", "device"),
    CauseKind.WIRELESS_UPLINK: Cause("link", "slowness", "device", to_bring=_CABLE_KIT),
    CauseKind.CONTROLLER_ADDRESS: Cause("device", "outage", "device"),
    CauseKind.STALE_SESSION: Cause("subscriber", "outage", "subscriber"),
    CauseKind.RADIUS_IGNORES_NAS: Cause("service", "outage", "clients"),
    CauseKind.RECENT_CHANGE: Cause("device", "either", "device"),
    CauseKind.LOGGED_FAULT: Cause("device", "either", "device", is_vague=True),
    CauseKind.VOLUME_FULL: Cause("controller", "outage", "controller"),
    CauseKind.OUT_OF_MEMORY: Cause("controller", "outage", "controller"),
    CauseKind.CRASH_LOOP: Cause("controller", "outage", "controller"),
    CauseKind.NO_ENDPOINTS: Cause("controller", "outage", "controller"),
    CauseKind.PORT_DISABLED: Cause("link", "outage", "path", cuts_off_routers=True),
    CauseKind.OPTICS: Cause(
        "link",
        "outage",
        "path",
        cuts_off_routers=True,
        to_bring="a light meter, a fibre cleaner and a spare transceiver",
    ),
    CauseKind.CABLE_FAULT: Cause("link", "outage", "device", to_bring=_CABLE_KIT),
    CauseKind.LINK_DOWN: Cause(
        "link",
        "outage",
        "path",
        cuts_off_routers=True,
        to_bring="a light meter or cable tester, and spare patch leads",
    ),
    CauseKind.WAN_DOWN: Cause(
        "link",
        "outage",
        "site",
        cuts_off_routers=True,
        to_bring="a light meter or cable tester, and the circuit's id",
    ),
    CauseKind.VLAN_MISSING: Cause("link", "outage", "clients"),
    CauseKind.SWITCHING_LOOP: Cause("link", "either", "clients"),
    CauseKind.DUPLEX_MISMATCH: Cause("link", "slowness", "path"),
    CauseKind.UPLINK_SPEED: Cause("link", "slowness", "path", to_bring=_CABLE_KIT),
    CauseKind.PORT_ERRORS: Cause("link", "slowness", "path", to_bring=_CABLE_KIT),
    CauseKind.PACKET_LOSS: Cause("link", "slowness", "path"),
    CauseKind.MTU_MISMATCH: Cause("link", "outage", "path"),
    CauseKind.BACKHAUL_FULL: Cause("link", "slowness", "clients"),
    CauseKind.GATEWAY_DOWN: Cause(
        "routing",
        "outage",
        "site",
        cuts_off_routers=True,
        to_bring="a spare router with its saved configuration, and a console cable",
    ),
    CauseKind.DAEMON_DOWN: Cause("routing", "outage", "path", cuts_off_routers=True),
    CauseKind.FORWARDING_DISABLED: Cause("routing", "outage", "path"),
    CauseKind.FIREWALL_DROP: Cause("routing", "outage", "path"),
    CauseKind.OSPF_PASSIVE: Cause("routing", "outage", "path"),
    CauseKind.OSPF_AREA_MISMATCH: Cause("routing", "outage", "path"),
    CauseKind.OSPF_TIMER_MISMATCH: Cause("routing", "outage", "path"),
    CauseKind.OSPF_ADJACENCY_DOWN: Cause("routing", "outage", "path"),
    CauseKind.BGP_SHUTDOWN: Cause("routing", "outage", "path", cuts_off_routers=True),
    CauseKind.BGP_AS_MISMATCH: Cause("routing", "outage", "path"),
    CauseKind.BGP_SESSION_DOWN: Cause("routing", "outage", "path"),
    CauseKind.ROUTE_FILTER: Cause("routing", "outage", "path"),
    CauseKind.ROUTE_NOT_ANNOUNCED: Cause("routing", "outage", "path"),
    CauseKind.BLACKHOLE_ROUTE: Cause("routing", "outage", "path"),
    CauseKind.WRONG_ROUTE: Cause("routing", "outage", "path"),
    CauseKind.NO_DEFAULT_ROUTE: Cause("routing", "outage", "clients"),
    CauseKind.PAID_BUT_SUSPENDED: Cause("subscriber", "outage", "subscriber"),
    CauseKind.SUSPENDED_FOR_DEBT: Cause("subscriber", "outage", "subscriber"),
    CauseKind.SERVICE_NOT_ACTIVE: Cause("subscriber", "outage", "subscriber"),
    CauseKind.BILLING_RADIUS_MISMATCH: Cause("subscriber", "outage", "subscriber"),
    CauseKind.KEY_NOT_IN_RADIUS: Cause("subscriber", "outage", "subscriber"),
    CauseKind.KEY_NOT_ON_AP: Cause("subscriber", "outage", "device"),
    CauseKind.OLD_KEY: Cause("subscriber", "outage", "subscriber"),
    CauseKind.RADIUS_RATE_MISMATCH: Cause("subscriber", "slowness", "subscriber"),
    CauseKind.QUEUE_MISMATCH: Cause("subscriber", "slowness", "subscriber"),
    CauseKind.PLAN_RATE_LIMIT: Cause("subscriber", "slowness", "subscriber"),
    CauseKind.WRONG_SITE: Cause("records", "none", "records"),
    CauseKind.NOT_CABLED: Cause("records", "none", "records", to_bring=_CABLE_KIT),
    CauseKind.NOT_ADDRESSED: Cause("records", "none", "records"),
    CauseKind.NOT_ADOPTED: Cause("records", "none", "records"),
    CauseKind.STALE_SERIAL: Cause("records", "none", "records"),
    CauseKind.UNKNOWN_NAS: Cause("service", "outage", "clients"),
    CauseKind.RADIUS_SECRET: Cause("service", "outage", "clients"),
    CauseKind.RADIUS_DOWN: Cause("service", "outage", "clients"),
    CauseKind.ROGUE_DHCP: Cause("service", "outage", "clients"),
    CauseKind.DHCP_POOL_EXHAUSTED: Cause("service", "outage", "clients"),
    CauseKind.NO_LEASE: Cause("service", "outage", "device"),
    CauseKind.NAT_MISSING: Cause("service", "outage", "clients"),
    CauseKind.DNS_FAILURE: Cause("service", "outage", "clients"),
    CauseKind.MTU_BLACK_HOLE: Cause("service", "either", "clients"),
    CauseKind.WRONG_ADDRESS: Cause("host", "outage", "device"),
    CauseKind.WRONG_GATEWAY: Cause("host", "outage", "device"),
    CauseKind.WRONG_RESOLVER: Cause("host", "outage", "device"),
    CauseKind.WRONG_ARP_ENTRY: Cause("link", "outage", "path"),
    CauseKind.DUPLICATE_MAC: Cause("link", "outage", "device"),
    CauseKind.PORT_BLOCKED: Cause("link", "outage", "path"),
    CauseKind.RATE_LIMIT: Cause("link", "slowness", "path"),
    CauseKind.LINK_DELAY: Cause("link", "slowness", "path"),
    CauseKind.SETTING_MISMATCH: Cause("routing", "outage", "path"),
    CauseKind.WRONG_NAT: Cause("service", "outage", "path"),
    CauseKind.DHCP_FAILURE: Cause("service", "outage", "clients"),
    CauseKind.WRONG_DHCP_OPTION: Cause("service", "outage", "clients"),
    CauseKind.WRONG_DNS_RECORD: Cause("service", "outage", "path"),
    CauseKind.SERVICE_DOWN: Cause("service", "outage", "path"),
    CauseKind.SERVICE_ERROR: Cause("service", "outage", "path"),
    CauseKind.SERVICE_SLOW: Cause("service", "slowness", "path"),
    CauseKind.CPU_SATURATED: Cause("device", "either", "device"),
    CauseKind.MEMORY_FULL: Cause("device", "either", "device"),
    CauseKind.DISK_FULL: Cause("device", "outage", "device"),
    CauseKind.TABLE_FULL: Cause("device", "either", "device"),
    CauseKind.FIRMWARE_REGRESSION: Cause("device", "either", "device"),
    CauseKind.UPGRADE_FAILED: Cause("device", "outage", "device"),
    CauseKind.CERT_EXPIRED: Cause("device", "outage", "device"),
    CauseKind.CERT_NOT_LOADED: Cause("device", "outage", "device"),
    CauseKind.SWITCH_DOWN: Cause(
        "device", "outage", "device", to_bring="a spare switch, its power lead and a console cable"
    ),
    CauseKind.AP_DOWN: Cause(
        "device", "outage", "device", to_bring="a spare access point, a PoE injector and a cable tester"
    ),
    CauseKind.FLAPPING: Cause(
        "device", "either", "device", to_bring="a spare of the device, a PoE injector and a cable tester"
    ),
    CauseKind.DEVICE_BUSY: Cause("device", "outage", "device"),
    CauseKind.NOT_REPORTING: Cause("device", "outage", "device"),
    CauseKind.DEVICE_UNREACHABLE: Cause("device", "outage", "device", is_vague=True),
    CauseKind.SITE_UNREACHABLE: Cause("device", "outage", "site", is_vague=True),
    CauseKind.INTERFERENCE: Cause("radio", "slowness", "device"),
    CauseKind.AIRTIME_CONGESTION: Cause("radio", "slowness", "device"),
    CauseKind.WEAK_SIGNAL: Cause(
        "radio", "slowness", "device", to_bring="a survey tool, and an access point to add"
    ),
    CauseKind.HIGH_RETRIES: Cause("radio", "slowness", "device"),
    CauseKind.FIRMWARE_BEHIND: Cause("records", "none", "records"),
    CauseKind.CERT_EXPIRING: Cause("records", "none", "records"),
    CauseKind.ALERT_IN_MAINTENANCE: Cause("records", "none", "records"),
    CauseKind.ALERT_DUPLICATES: Cause("records", "none", "records"),
    CauseKind.ALERT_FLAPPING: Cause("records", "none", "records"),
    CauseKind.CONFIG_DRIFT: Cause("records", "none", "records"),
    CauseKind.PREFIX_OVERLAP: Cause("records", "none", "records"),
    CauseKind.DUPLICATE_ADDRESS: Cause("service", "outage", "device"),
    CauseKind.DUPLICATE_VLAN: Cause("records", "none", "records"),
    CauseKind.OTHER: Cause("device", "outage", "device", is_vague=True),
}
