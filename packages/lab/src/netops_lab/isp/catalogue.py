"""Every fault, by the class of incident that it belongs to."""

from netops_lab.isp import network_faults as network
from netops_lab.isp import subscriber_faults as subscriber
from netops_lab.isp import upkeep_faults as upkeep
from netops_lab.isp.network_faults import at_devices
from netops_lab.isp.scene import IspFault

# The first fault of each class is its demo.
FAULTS: dict[str, dict[str, IspFault]] = {
    "slow-wifi": {
        "full-backhaul": IspFault(network.full_backhaul, "slow"),
        **{
            name: IspFault(at_devices(name), "slow")
            for name in (
                "crowded-airtime",
                "interference",
                "weak-signal",
                "slow-uplink",
                "half-duplex",
                "port-errors",
            )
        },
        "plan-limit": IspFault(subscriber.at_the_plans_limit, "one_slow"),
    },
    "ap-unreachable": {
        "no-lease": IspFault(network.no_lease, "device_alert"),
        "broken-cable": IspFault(network.broken_cable, "device_down"),
        "dead-ap": IspFault(at_devices("dead-ap"), "device_down"),
        "disabled-port": IspFault(at_devices("disabled-port"), "device_down"),
        "failed-poe": IspFault(at_devices("failed-poe"), "area_down"),
        "dead-switch": IspFault(at_devices("dead-switch"), "area_down"),
        "ap-not-reporting": IspFault(at_devices("ap-not-reporting"), "device_alert"),
        "flapping-ap": IspFault(at_devices("flapping-ap"), "drops", "unifi"),
    },
    "whole-site-outage": {
        "power-cut": IspFault(network.power_cut, "site_down"),
        "cut-fibre": IspFault(network.cut_fibre, "site_down"),
        "dirty-fibre": IspFault(network.dirty_fibre, "site_down"),
        "hung-router": IspFault(network.hung_router, "site_down"),
        "session-shut": IspFault(network.session_shut, "site_down"),
        "dead-core-switch": IspFault(network.dead_core_switch, "site_down"),
        "radius-down": IspFault(network.radius_down, "green"),
        "wrong-radius-secret": IspFault(network.wrong_radius_secret, "green"),
        "lost-by-controller": IspFault(network.lost_by_controller, "site_alert"),
    },
    "no-internet": {
        "full-pool": IspFault(network.full_pool, "green"),
        "rogue-dhcp": IspFault(network.rogue_dhcp, "green"),
        "dead-resolvers": IspFault(network.dead_resolvers, "green"),
        "mtu-black-hole": IspFault(network.mtu_black_hole, "some_pages"),
        "no-nat": IspFault(network.no_nat, "green"),
        "no-default-route": IspFault(network.no_default_route, "green"),
        "loop": IspFault(network.loop, "drops"),
    },
    "billing-disconnect": {
        "paid-but-suspended": IspFault(subscriber.paid_but_suspended, "cut_off"),
        "in-debt": IspFault(subscriber.in_debt, "cut_off"),
        "still-barred": IspFault(subscriber.still_barred, "cut_off"),
        "never-barred": IspFault(subscriber.never_barred, "free_ride"),
    },
    "ap-firmware-stale": {
        "bad-version": IspFault(upkeep.bad_version, "since_upgrade", "openwifi"),
        "behind-peers": IspFault(upkeep.behind_peers, "firmware"),
        "behind-latest": IspFault(upkeep.behind_latest, "firmware", "openwifi"),
        "failed-upgrade": IspFault(upkeep.failed_upgrade, "firmware", "openwifi"),
        "stuck-in-upgrade": IspFault(upkeep.stuck_in_upgrade, "device_alert", "openwifi"),
    },
    "mpsk-rotation": {
        "key-not-in-radius": IspFault(subscriber.key_not_in_radius, "key", "openwifi"),
        "old-key": IspFault(subscriber.old_key, "key", "openwifi"),
        "key-not-on-ap": IspFault(subscriber.key_not_on_access_point, "key", "openwifi"),
    },
    "controller-failure": {
        "full-volume": IspFault(upkeep.in_cluster("volume-full", "disk full"), "controller"),
        "crash-loop": IspFault(upkeep.in_cluster("crash-loop", "crashing"), "controller"),
        "out-of-memory": IspFault(upkeep.in_cluster("out-of-memory", "out of memory"), "controller"),
        "scaled-to-zero": IspFault(upkeep.in_cluster("no-endpoints", "stopped"), "controller"),
        "wrong-selector": IspFault(upkeep.in_cluster("no-endpoints", "unselected"), "controller"),
    },
    "ipam-vlan-conflict": {
        "vlan-off-the-trunk": IspFault(network.vlan_off_the_trunk, "green"),
        "overlapping-prefix": IspFault(upkeep.overlapping_prefix, "ipam"),
        "duplicate-address": IspFault(upkeep.duplicate_address, "ipam"),
        "duplicate-vlan": IspFault(upkeep.duplicate_vlan, "ipam"),
    },
    "site-provisioning": {
        "not-cabled": IspFault(upkeep.not_cabled, "launch"),
        "not-addressed": IspFault(upkeep.not_addressed, "launch"),
        "not-adopted": IspFault(upkeep.not_adopted, "launch"),
        "not-in-radius": IspFault(upkeep.not_in_radius, "launch"),
    },
    "ap-swap": {
        "wrong-venue": IspFault(upkeep.new_unit_in_wrong_venue, "swap", "openwifi"),
        "old-serial": IspFault(upkeep.old_serial_on_record, "swap"),
        "new-unit-not-adopted": IspFault(upkeep.new_unit_not_adopted, "swap", "unifi"),
    },
    "bandwidth-validation": {
        "wrong-radius-rate": IspFault(subscriber.wrong_radius_rate, "plan"),
        "wrong-queue": IspFault(subscriber.wrong_queue, "plan"),
        "using-it-all": IspFault(subscriber.at_the_plans_limit, "plan"),
        "link-below-the-plan": IspFault(subscriber.link_below_the_plan, "plan"),
    },
    "tech-dispatch": {
        "visit-for-cable": IspFault(network.broken_cable, "dispatch"),
        "visit-for-ap": IspFault(at_devices("dead-ap"), "dispatch"),
        "visit-for-switch": IspFault(at_devices("dead-switch"), "dispatch"),
        "no-visit-for-port": IspFault(at_devices("disabled-port"), "dispatch"),
        "no-visit-for-silence": IspFault(at_devices("ap-not-reporting"), "dispatch"),
    },
    "cert-rotation": {
        "renewed-not-loaded": IspFault(upkeep.renewed_not_loaded, "site_alert", "openwifi"),
        "expired-on-ap": IspFault(upkeep.expired_on_access_point, "device_alert", "openwifi"),
        "expired-on-controller": IspFault(upkeep.expired_on_controller, "site_alert", "openwifi"),
        "expiring": IspFault(upkeep.expiring_on_access_points, "certificates", "openwifi"),
    },
    "alert-tuning": {
        "duplicate-alerts": IspFault(upkeep.duplicate_alerts, "alerts"),
        "flapping-alert": IspFault(upkeep.flapping_alert, "alerts"),
        "alerts-in-maintenance": IspFault(upkeep.alerts_in_maintenance, "alerts"),
    },
    "config-drift": {
        "mtu-by-hand": IspFault(upkeep.mtu_changed_by_hand, "drift"),
        "port-by-hand": IspFault(upkeep.port_enabled_by_hand, "drift"),
        "never-pushed": IspFault(upkeep.record_never_pushed, "drift"),
        "address-by-hand": IspFault(upkeep.readdressed_by_hand, "drift"),
    },
}

# Without these, a class's faults cannot be told apart. A seeded outage of a system spares them.
_AT_A_SITE = ("unifi", "openwifi", "mikrotik", "nautobot")
_OF_A_SUBSCRIBER = ("andrena", "aaa", "mikrotik", "unifi", "openwifi")
DECIDING = dict.fromkeys(FAULTS, _AT_A_SITE) | {
    "slow-wifi": (*_AT_A_SITE, *_OF_A_SUBSCRIBER, "zabbix"),
    "whole-site-outage": (*_AT_A_SITE, "zabbix", "aaa"),
    "no-internet": ("mikrotik",),
    "billing-disconnect": ("andrena", "aaa"),
    "ap-firmware-stale": ("unifi", "openwifi"),
    "mpsk-rotation": _OF_A_SUBSCRIBER,
    "controller-failure": ("kubectl",),
    "site-provisioning": (*_AT_A_SITE, "aaa"),
    "bandwidth-validation": _OF_A_SUBSCRIBER,
    "cert-rotation": ("openwifi", "kubectl"),
    "alert-tuning": (*_AT_A_SITE, "zabbix"),
}
