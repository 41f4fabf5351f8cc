"""What to do about a cause that a gauge or a device's own words name, where no check knows more."""

from netops_types import CauseKind

_REMEDIES = {
    CauseKind.POWER_FAILURE: "Check the power supply and the UPS of {}.",
    CauseKind.POE_BUDGET: "Take load off {}: power a device from an injector, or fit a switch with a larger "
    "budget. Power-cycling the port will not help.",
    CauseKind.OVERHEATING: "Have someone check the fans and vents of {}, and the cooling of its room.",
    CauseKind.HARDWARE_FAULT: "Have someone check that part of {}, and its power. Replace it if it has failed.",
    CauseKind.OPTICS: "Clean the fibre's ends at {}, and measure the light again.",
    CauseKind.MAC_FLAPPING: "Look for a loop between those ports of {}, or for two devices with one MAC.",
    CauseKind.NEW_ROOT_BRIDGE: "Find the new root from the root port of {}, and put root guard on the way to it.",
    CauseKind.RADAR: "Move {} to a channel that needs no radar detection (DFS).",
    CauseKind.CPU_SATURATED: "Find what sends {} that work. If it comes from outside, as to an open resolver, "
    "drop it at the uplink.",
    CauseKind.MEMORY_FULL: "Find what holds the memory of {}. A restart gives it back for a while.",
    CauseKind.DISK_FULL: "Delete old logs, backups and packages on {}.",
    CauseKind.TABLE_FULL: "Find the host that fills that table of {}. Then shorten its timeouts, or enlarge it.",
    CauseKind.WAN_DOWN: "Check the circuit that feeds {}: its modem or optics, its cable, and the provider.",
    CauseKind.FLAPPING: "Check the cable or optics on that port of {}, and the power at its far end.",
    CauseKind.SWITCHING_LOOP: "Find the ports of {} with the most broadcasts, and shut one.",
    CauseKind.PORT_BLOCKED: "Find the second path or the stray switch for which {} blocks that port.",
    CauseKind.PORT_ERRORS: "Test the cable on that port of {}.",
    CauseKind.DUPLEX_MISMATCH: "Let both ends of that link of {} negotiate their speed and duplex.",
    CauseKind.MTU_MISMATCH: "Give that port of {} and its far end the same MTU.",
    CauseKind.RATE_LIMIT: "Find the traffic that {} is limiting, before raising the limit.",
    CauseKind.ROGUE_DHCP: "Follow the server that {} hears to its port, and shut that port.",
    CauseKind.DHCP_POOL_EXHAUSTED: "Shorten the lease time on {}, or widen the pool.",
    CauseKind.DHCP_FAILURE: "See that the offers of {} reach the clients: VLANs, bridges, and any second server.",
    CauseKind.DUPLICATE_ADDRESS: "Find both holders of the address that {} reports, and give one another.",
    CauseKind.CERT_EXPIRED: "Renew the certificate that {} reports, and restart what uses it.",
    CauseKind.STALE_SESSION: "Close the sessions that {} has open, and their NAS has not.",
    CauseKind.RADIUS_IGNORES_NAS: "Have the NAS send Message-Authenticator, or stop {} requiring it of that client.",
    CauseKind.SERVICE_ERROR: "Check what {} depends on, such as its database.",
    CauseKind.SERVICE_SLOW: "Check the load on {}, and on its database.",
}


def remedy(kind: CauseKind, device: str) -> str:
    return _REMEDIES.get(kind, "Read the log of {} around that line, and look it up with the vendor.").format(
        device
    )
