"""Whether a cause needs a visit, and what to take."""

from netops_playbooks.findings import Finding
from netops_types import CauseKind

_CABLE_KIT = "a cable tester, a crimping kit and a patch cable"
_TO_BRING = {
    CauseKind.AP_DOWN: "a spare access point, a PoE injector and a cable tester",
    CauseKind.SWITCH_DOWN: "a spare switch, its power lead and a console cable",
    CauseKind.GATEWAY_DOWN: "a spare router with its saved configuration, and a console cable",
    CauseKind.POE_FAILURE: "a spare PoE switch or power supply, and a PoE tester",
    CauseKind.POWER_FAILURE: "a voltage tester, and a generator or a charged UPS",
    CauseKind.OPTICS: "a light meter, a fibre cleaner and a spare transceiver",
    CauseKind.LINK_DOWN: "a light meter or cable tester, and spare patch leads",
    CauseKind.WAN_DOWN: "a light meter or cable tester, and the circuit's id",
    CauseKind.CABLE_FAULT: _CABLE_KIT,
    CauseKind.UPLINK_SPEED: _CABLE_KIT,
    CauseKind.PORT_ERRORS: _CABLE_KIT,
    CauseKind.NOT_CABLED: _CABLE_KIT,
    CauseKind.FLAPPING: "a spare of the device, a PoE injector and a cable tester",
    CauseKind.WEAK_SIGNAL: "a survey tool, and an access point to add",
}
_UNSETTLED = (CauseKind.DEVICE_UNREACHABLE, CauseKind.SITE_UNREACHABLE, CauseKind.OTHER)


def dispatch(finding: Finding, site: str | None) -> tuple[str, list[str]]:
    """The verdict, and the step that it adds to the finding's own, which name the port."""
    if finding.kind in _UNSETTLED or finding.confidence == "low":
        return "It is too early to send anyone.", []
    if finding.kind not in _TO_BRING:
        return "It can be mended remotely.", []
    where = (
        f"{finding.entities[0]} at {site}" if site and site != finding.entities[0] else finding.entities[0]
    )
    return "It will probably need a visit.", [f"If so, go to {where}, with {_TO_BRING[finding.kind]}."]
