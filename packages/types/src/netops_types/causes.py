"""What is known of each kind of cause, whichever check or model names it. Every kind has a row."""

from typing import Literal, NamedTuple

from netops_types.diagnosis import CauseKind


class Cause(NamedTuple):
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
CAUSES = {
    CauseKind.GATEWAY_DOWN: Cause(
        "outage",
        "site",
        cuts_off_routers=True,
        to_bring="a spare router with its saved configuration, and a console cable",
    ),
    CauseKind.SWITCH_DOWN: Cause(
        "outage", "device", to_bring="a spare switch, its power lead and a console cable"
    ),
    CauseKind.AP_DOWN: Cause(
        "outage", "device", to_bring="a spare access point, a PoE injector and a cable tester"
    ),
    CauseKind.NOT_REPORTING: Cause("outage", "device"),
    CauseKind.DEVICE_UNREACHABLE: Cause("outage", "device", is_vague=True),
    CauseKind.DEVICE_BUSY: Cause("outage", "device"),
    CauseKind.FLAPPING: Cause(
        "either", "device", to_bring="a spare of the device, a PoE injector and a cable tester"
    ),
    CauseKind.SITE_UNREACHABLE: Cause("outage", "site", is_vague=True),
    CauseKind.WAN_DOWN: Cause(
        "outage",
        "site",
        cuts_off_routers=True,
        to_bring="a light meter or cable tester, and the circuit's id",
    ),
    CauseKind.LINK_DOWN: Cause(
        "outage",
        "path",
        cuts_off_routers=True,
        to_bring="a light meter or cable tester, and spare patch leads",
    ),
    CauseKind.PORT_DISABLED: Cause("outage", "path", cuts_off_routers=True),
    CauseKind.POE_FAILURE: Cause(
        "outage", "device", to_bring="a spare PoE switch or power supply, and a PoE tester"
    ),
    CauseKind.AIRTIME_CONGESTION: Cause("slowness", "device"),
    CauseKind.INTERFERENCE: Cause("slowness", "device"),
    CauseKind.WEAK_SIGNAL: Cause("slowness", "device", to_bring="a survey tool, and an access point to add"),
    CauseKind.HIGH_RETRIES: Cause("slowness", "device"),
    CauseKind.UPLINK_SPEED: Cause("slowness", "path", to_bring=_CABLE_KIT),
    CauseKind.DUPLEX_MISMATCH: Cause("slowness", "path"),
    CauseKind.PORT_ERRORS: Cause("slowness", "path", to_bring=_CABLE_KIT),
    CauseKind.BGP_AS_MISMATCH: Cause("outage", "path"),
    CauseKind.BGP_SHUTDOWN: Cause("outage", "path", cuts_off_routers=True),
    CauseKind.BGP_SESSION_DOWN: Cause("outage", "path"),
    CauseKind.OSPF_TIMER_MISMATCH: Cause("outage", "path"),
    CauseKind.OSPF_AREA_MISMATCH: Cause("outage", "path"),
    CauseKind.OSPF_PASSIVE: Cause("outage", "path"),
    CauseKind.OSPF_ADJACENCY_DOWN: Cause("outage", "path"),
    CauseKind.MTU_MISMATCH: Cause("outage", "path"),
    CauseKind.BLACKHOLE_ROUTE: Cause("outage", "path"),
    CauseKind.WRONG_ROUTE: Cause("outage", "path"),
    CauseKind.ROUTE_FILTER: Cause("outage", "path"),
    CauseKind.ROUTE_NOT_ANNOUNCED: Cause("outage", "path"),
    CauseKind.FIREWALL_DROP: Cause("outage", "path"),
    CauseKind.PACKET_LOSS: Cause("slowness", "path"),
    CauseKind.FORWARDING_DISABLED: Cause("outage", "path"),
    CauseKind.DAEMON_DOWN: Cause("outage", "path", cuts_off_routers=True),
    CauseKind.CABLE_FAULT: Cause("outage", "device", to_bring=_CABLE_KIT),
    CauseKind.NO_LEASE: Cause("outage", "device"),
    CauseKind.POWER_FAILURE: Cause(
        "outage", "site", cuts_off_routers=True, to_bring="a voltage tester, and a generator or a charged UPS"
    ),
    CauseKind.OPTICS: Cause(
        "outage",
        "path",
        cuts_off_routers=True,
        to_bring="a light meter, a fibre cleaner and a spare transceiver",
    ),
    CauseKind.BACKHAUL_FULL: Cause("slowness", "clients"),
    CauseKind.NO_DEFAULT_ROUTE: Cause("outage", "clients"),
    CauseKind.DHCP_POOL_EXHAUSTED: Cause("outage", "clients"),
    CauseKind.ROGUE_DHCP: Cause("outage", "clients"),
    CauseKind.DNS_FAILURE: Cause("outage", "clients"),
    CauseKind.MTU_BLACK_HOLE: Cause("either", "clients"),
    CauseKind.NAT_MISSING: Cause("outage", "clients"),
    CauseKind.SWITCHING_LOOP: Cause("either", "clients"),
    CauseKind.RADIUS_DOWN: Cause("outage", "clients"),
    CauseKind.RADIUS_SECRET: Cause("outage", "clients"),
    CauseKind.UNKNOWN_NAS: Cause("outage", "clients"),
    CauseKind.SUSPENDED_FOR_DEBT: Cause("outage", "subscriber"),
    CauseKind.PAID_BUT_SUSPENDED: Cause("outage", "subscriber"),
    CauseKind.SERVICE_NOT_ACTIVE: Cause("outage", "subscriber"),
    CauseKind.BILLING_RADIUS_MISMATCH: Cause("outage", "subscriber"),
    CauseKind.OLD_KEY: Cause("outage", "subscriber"),
    CauseKind.KEY_NOT_IN_RADIUS: Cause("outage", "subscriber"),
    CauseKind.KEY_NOT_ON_AP: Cause("outage", "device"),
    CauseKind.PLAN_RATE_LIMIT: Cause("slowness", "subscriber"),
    CauseKind.RADIUS_RATE_MISMATCH: Cause("slowness", "subscriber"),
    CauseKind.QUEUE_MISMATCH: Cause("slowness", "subscriber"),
    CauseKind.FIRMWARE_BEHIND: Cause("none", "records"),
    CauseKind.UPGRADE_FAILED: Cause("outage", "device"),
    CauseKind.FIRMWARE_REGRESSION: Cause("either", "device"),
    CauseKind.CRASH_LOOP: Cause("outage", "controller"),
    CauseKind.OUT_OF_MEMORY: Cause("outage", "controller"),
    CauseKind.VOLUME_FULL: Cause("outage", "controller"),
    CauseKind.NO_ENDPOINTS: Cause("outage", "controller"),
    CauseKind.PREFIX_OVERLAP: Cause("none", "records"),
    CauseKind.DUPLICATE_ADDRESS: Cause("outage", "device"),
    CauseKind.DUPLICATE_VLAN: Cause("none", "records"),
    CauseKind.VLAN_MISSING: Cause("outage", "clients"),
    CauseKind.NOT_CABLED: Cause("none", "records", to_bring=_CABLE_KIT),
    CauseKind.NOT_ADDRESSED: Cause("none", "records"),
    CauseKind.NOT_ADOPTED: Cause("none", "records"),
    CauseKind.STALE_SERIAL: Cause("none", "records"),
    CauseKind.WRONG_SITE: Cause("none", "records"),
    CauseKind.CERT_EXPIRED: Cause("outage", "device"),
    CauseKind.CERT_EXPIRING: Cause("none", "records"),
    CauseKind.CERT_NOT_LOADED: Cause("outage", "device"),
    CauseKind.ALERT_FLAPPING: Cause("none", "records"),
    CauseKind.ALERT_DUPLICATES: Cause("none", "records"),
    CauseKind.ALERT_IN_MAINTENANCE: Cause("none", "records"),
    CauseKind.CONFIG_DRIFT: Cause("none", "records"),
    CauseKind.OTHER: Cause("outage", "device", is_vague=True),
}
