"""Which checks each class of incident selects."""

from netops_playbooks.case import Check
from netops_playbooks.checks.alerts import check_alerts
from netops_playbooks.checks.backhaul import check_backhaul
from netops_playbooks.checks.billing import check_billing
from netops_playbooks.checks.certificates import check_certificates
from netops_playbooks.checks.changes import check_changes
from netops_playbooks.checks.cluster import check_cluster
from netops_playbooks.checks.devices import check_devices, check_slowness
from netops_playbooks.checks.drift import check_drift, check_trunks
from netops_playbooks.checks.firmware import check_firmware
from netops_playbooks.checks.gateway import check_gateway
from netops_playbooks.checks.ipam import check_ipam
from netops_playbooks.checks.keys import check_keys
from netops_playbooks.checks.lan import check_lan
from netops_playbooks.checks.provisioning import check_provisioning
from netops_playbooks.checks.radius import check_radius
from netops_playbooks.checks.rates import check_rates
from netops_playbooks.checks.swaps import check_swaps
from netops_types import CauseKind, IncidentClass

OF_SUBSCRIBER = (check_billing, check_keys, check_rates)
# "Everything is green, and there is no internet."
OF_NETWORK = (check_gateway, check_lan, check_radius, check_trunks)
OF_SPEED = (check_slowness, check_backhaul)
# For a ticket that nothing else explains. The most telling come first.
AUDITS = (
    check_swaps,
    check_provisioning,
    check_firmware,
    check_certificates,
    check_alerts,
    check_ipam,
    check_drift,
)
# What may lie behind a finding of each kind.
EXPLAINERS: dict[CauseKind, tuple[Check, ...]] = {
    CauseKind.SITE_UNREACHABLE: (check_cluster, check_certificates),
    CauseKind.NOT_REPORTING: (check_certificates, check_firmware, check_swaps),
    CauseKind.DEVICE_UNREACHABLE: (check_certificates, check_firmware, check_swaps),
    CauseKind.FLAPPING: (check_firmware,),
}
# A ticket that speaks of one of these classes asks for its checks, whatever anybody suffers.
OF_TOPIC: dict[IncidentClass, tuple[Check, ...]] = {
    IncidentClass.BILLING_DISCONNECT: (check_billing,),
    IncidentClass.AP_FIRMWARE_STALE: (check_firmware,),
    IncidentClass.MPSK_ROTATION: (check_keys,),
    IncidentClass.CONTROLLER_FAILURE: (check_cluster,),
    IncidentClass.IPAM_VLAN_CONFLICT: (check_trunks, check_ipam),
    IncidentClass.SITE_PROVISIONING: (check_provisioning,),
    IncidentClass.AP_SWAP: (check_swaps,),
    IncidentClass.BANDWIDTH_VALIDATION: (check_rates, check_backhaul, check_slowness),
    IncidentClass.CERT_ROTATION: (check_certificates,),
    IncidentClass.ALERT_TUNING: (check_alerts,),
    IncidentClass.CONFIG_DRIFT: (check_drift,),
}
_LOSS = (check_devices, check_gateway, check_certificates, check_changes)
BY_CLASS = {
    IncidentClass.SLOW_WIFI: (*OF_SPEED, check_rates, check_gateway, check_changes),
    IncidentClass.AP_UNREACHABLE: (*_LOSS, check_firmware),
    IncidentClass.WHOLE_SITE_OUTAGE: (*_LOSS, *OF_NETWORK, check_cluster),
    IncidentClass.TECH_DISPATCH: (*_LOSS, *OF_SPEED, *OF_NETWORK, *OF_SUBSCRIBER),
    **OF_TOPIC,
}


def capabilities_of(incident_class: IncidentClass) -> set[str]:
    return {name for check in BY_CLASS[incident_class] for name in (*check.needs, *check.reads)}
