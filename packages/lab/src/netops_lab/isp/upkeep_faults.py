"""Faults of upkeep: firmware, certificates, the cluster, records, swaps and alerts."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from netops_lab.isp.model import LAN_PORT, LATEST_FIRMWARE, OLD_FIRMWARE, USERS_VLAN, Alarm
from netops_lab.isp.network_faults import Inject
from netops_lab.isp.render_operations import UNREACHABLE
from netops_lab.isp.scene import Scene, TrueCause, blame
from netops_lab.world import WorldDevice


def _downgrade(device: WorldDevice) -> None:
    device.firmware = OLD_FIRMWARE if device.firmware == LATEST_FIRMWARE else "6.2.49.14111"


def behind_peers(scene: Scene) -> TrueCause:
    laggards = [scene.victim, *scene.others(scene.rng.randint(0, 1))]
    for device in laggards:
        _downgrade(device)
    return blame("firmware-behind", *laggards)


def behind_latest(scene: Scene) -> TrueCause:
    working = [device for device in scene.place.managed if not device.lost_since]
    for device in scene.place.managed:
        _downgrade(device)
    return blame("firmware-behind", *working[:1], others=tuple(device.name for device in working))


def failed_upgrade(scene: Scene) -> TrueCause:
    _downgrade(scene.victim)
    scene.place.managed[scene.victim].commands.append(("upgrade", scene.start, "image checksum mismatch"))
    return blame("upgrade-failed", scene.victim)


def stuck_in_upgrade(scene: Scene) -> TrueCause:
    scene.victim.mute_since = scene.start
    return failed_upgrade(scene)


def bad_version(scene: Scene) -> TrueCause:
    upgraded = [scene.victim, *scene.others(2)]
    for device, managed in scene.place.managed.items():
        if device in upgraded:
            managed.is_crashing, managed.upgraded = True, scene.start - timedelta(hours=3)
        else:
            _downgrade(device)
    return blame("firmware-regression", *upgraded)


def in_cluster(kind: str, trouble: Any) -> Inject:
    def inject(scene: Scene) -> TrueCause:
        controller = scene.place.controller
        server, database = ("owgw", "postgres") if controller == "openwifi" else ("unifi", "mongo")
        workloads, culprit = scene.isp.workloads, database if trouble == "disk full" else server
        workloads[server].trouble = "crashing"
        workloads[culprit].trouble = trouble
        scene.isp.down.add(controller)
        return blame(kind, culprit)

    return inject


def expired_on_access_point(scene: Scene) -> TrueCause:
    scene.victim.mute_since = scene.place.managed[scene.victim].certificate_expires = scene.start
    return blame("cert-expired", scene.victim)


def expiring_on_access_points(scene: Scene) -> TrueCause:
    devices = [scene.victim, *scene.others(scene.rng.randint(0, 2))]
    for device in devices:
        scene.place.managed[device].certificate_expires = scene.isp.now + timedelta(
            days=scene.rng.randint(2, 14)
        )
    return blame("cert-expiring", *devices)


def _refuse_every_access_point(scene: Scene) -> None:
    for device in (device for place in scene.isp.places for device in place.managed):
        device.mute_since = scene.start


def expired_on_controller(scene: Scene) -> TrueCause:
    _refuse_every_access_point(scene)
    scene.isp.workloads["owgw"].certificate_expires = scene.start
    return blame("cert-expired", "owgw-tls")


def renewed_not_loaded(scene: Scene) -> TrueCause:
    _refuse_every_access_point(scene)
    gateway = scene.isp.workloads["owgw"]
    gateway.started, gateway.serves_expired = scene.isp.ago(days=80), True
    return blame("cert-not-loaded", "owgw", others=("owgw-tls",))


def overlapping_prefix(scene: Scene) -> TrueCause:
    users = scene.place.users
    scene.place.extra_prefixes.append(f"{users}.128/25")
    return blame("prefix-overlap", f"{users}.128/25", others=(f"{users}.0/24",))


def duplicate_address(scene: Scene) -> TrueCause:
    (other,) = scene.others(1)
    scene.place.record_of(scene.victim).ip = other.ip
    return blame("duplicate-address", scene.victim, other)


def duplicate_vlan(scene: Scene) -> TrueCause:
    scene.place.extra_vlans.append((USERS_VLAN, "cameras"))
    return blame("duplicate-vlan", "cameras", others=("residents",))


def _not_installed(scene: Scene) -> None:
    scene.place.site.devices.remove(scene.victim)
    scene.victim.dead_since = scene.start  # its switch port is down
    scene.place.record_of(scene.victim).status = "Planned"


def not_cabled(scene: Scene) -> TrueCause:
    _not_installed(scene)
    scene.place.record_of(scene.victim).cable = scene.rng.choice([None, "Planned"])
    return blame("not-cabled", scene.victim)


def not_addressed(scene: Scene) -> TrueCause:
    _not_installed(scene)
    scene.place.record_of(scene.victim).ip = None
    return blame("not-addressed", scene.victim)


def not_adopted(scene: Scene) -> TrueCause:
    scene.victim.is_adopted, scene.place.record_of(scene.victim).status = False, "Staged"
    return blame("not-adopted", scene.victim)


def not_in_radius(scene: Scene) -> TrueCause:
    scene.place.router.in_nas_list = False
    return blame("unknown-nas", scene.place.gateway)


def _new_mac(scene: Scene) -> str:
    return f"02:77:{scene.rng.randbytes(4).hex(':')}"


def old_serial_on_record(scene: Scene) -> TrueCause:
    scene.victim.mac = _new_mac(scene)
    return blame("stale-serial", scene.victim)


def new_unit_not_adopted(scene: Scene) -> TrueCause:
    old = scene.victim
    new = replace(old, mac=_new_mac(scene), is_adopted=False, radios=[])
    old.mute_since = scene.start
    scene.place.site.devices.append(new)
    scene.place.record_of(old).serial = new.serial
    return blame("not-adopted", new.mac, others=(old.name,))


def new_unit_in_wrong_venue(scene: Scene) -> TrueCause:
    victim, place = scene.victim, scene.place
    victim.mac = _new_mac(scene)
    place.record_of(victim).serial = victim.serial
    elsewhere = [other for other in scene.isp.places if other.managed and other is not place]
    place.managed[victim].venue = scene.rng.choice(elsewhere).site.id
    return blame("wrong-site", victim)


def flapping_alert(scene: Scene) -> TrueCause:
    device = scene.rng.choice(scene.place.site.devices)
    name = scene.rng.choice(
        ["High CPU utilization", "High ICMP ping response time", "Temperature is above warning"]
    )
    times = (scene.isp.ago(minutes=17 * n + 4) for n in range(scene.rng.randint(7, 40)))
    scene.place.alarms += [Alarm(device.name, name, time, is_open=False) for time in times]
    return blame("alert-flapping", device)


def _restart_a_switch(scene: Scene, *, is_covered: bool) -> WorldDevice:
    switch, time = scene.victim.parent, scene.isp.ago(hours=scene.rng.randint(2, 9))
    assert switch
    scene.place.alarms.append(Alarm(switch.name, UNREACHABLE, time, is_open=False, is_suppressed=is_covered))
    scene.place.alarms += [
        Alarm(d.name, UNREACHABLE, time + timedelta(seconds=40), is_open=False) for d in switch.below()
    ]
    if is_covered:
        scene.place.maintenance = time - timedelta(minutes=15), time + timedelta(minutes=45), [switch.name]
    return switch


def duplicate_alerts(scene: Scene) -> TrueCause:
    return blame("alert-duplicates", _restart_a_switch(scene, is_covered=False))


def alerts_in_maintenance(scene: Scene) -> TrueCause:
    _restart_a_switch(scene, is_covered=True)
    return blame("alert-in-maintenance", scene.place.maintenance_name)


def _changed_by_hand(scene: Scene, command: str) -> TrueCause:
    time = scene.isp.ago(hours=scene.rng.randint(1, 60))
    scene.place.router.log.append((time, f"device changed by ssh:noc2@192.0.2.78 (/interface set {command})"))
    return blame("config-drift", scene.place.gateway)


def mtu_changed_by_hand(scene: Scene) -> TrueCause:
    scene.place.router.lan_mtu = 1580
    return _changed_by_hand(scene, f"{LAN_PORT} mtu=1580")


def port_enabled_by_hand(scene: Scene) -> TrueCause:
    scene.place.router.spare_port_enabled = True
    return _changed_by_hand(scene, "ether3 disabled=no")


def record_never_pushed(scene: Scene) -> TrueCause:
    scene.place.router.planned_lan_mtu = 9000
    scene.place.record_changes.append((scene.isp.ago(hours=scene.rng.randint(1, 60)), LAN_PORT))
    return blame("config-drift", scene.place.gateway)


def readdressed_by_hand(scene: Scene) -> TrueCause:
    switch = scene.rng.choice(scene.place.site.having("switch"))
    switch.ip = f"{scene.place.management}.222"
    return blame("config-drift", switch)
