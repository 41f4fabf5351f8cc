"""Faults in one subscriber's bill, key or rate."""

from datetime import timedelta

from netops_lab.isp.model import IspSubscriber
from netops_lab.isp.scene import Scene, TrueCause, blame


def _disconnect(scene: Scene) -> IspSubscriber:
    subscriber = scene.subscriber
    subscriber.offline_since, scene.victim = scene.start, subscriber.access_point
    for radio in subscriber.access_point.radios:
        radio.clients = [client for client in radio.clients if client is not subscriber.client]
    return subscriber


def in_debt(scene: Scene) -> TrueCause:
    subscriber = _disconnect(scene)
    subscriber.debt, subscriber.barred_in_radius = scene.rng.choice([40, 80, 125]), True
    subscriber.suspended_since = scene.start
    return blame("suspended-for-debt", subscriber.account)


def paid_but_suspended(scene: Scene) -> TrueCause:
    subscriber = _disconnect(scene)
    subscriber.suspended_since = subscriber.offline_since = scene.start - timedelta(days=2)
    subscriber.paid_at, subscriber.barred_in_radius = scene.start - timedelta(hours=5), True
    return blame("paid-but-suspended", subscriber.account)


def still_barred(scene: Scene) -> TrueCause:
    _disconnect(scene).barred_in_radius = True
    return blame("billing-radius-mismatch", scene.subscriber.account)


def never_barred(scene: Scene) -> TrueCause:
    scene.subscriber.debt, scene.subscriber.suspended_since = 80, scene.isp.ago(days=6)
    return blame("billing-radius-mismatch", scene.subscriber.account)


def old_key(scene: Scene) -> TrueCause:
    _disconnect(scene).fails_handshake = True
    return blame("old-key", scene.subscriber.account)


def key_not_in_radius(scene: Scene) -> TrueCause:
    old_key(scene)
    scene.subscriber.radius_key = "simulated-last-key-5"
    return blame("key-not-in-radius", scene.subscriber.account)


def key_not_on_access_point(scene: Scene) -> TrueCause:
    old_key(scene)
    for device, managed in scene.place.managed.items():
        managed.has_old_keys = device is scene.victim
        managed.commands.append(("configure", scene.start, "timed out" if managed.has_old_keys else None))
    return blame("key-not-on-ap", scene.victim)


def wrong_radius_rate(scene: Scene) -> TrueCause:
    scene.subscriber.radius_mbps, scene.subscriber.using_mbps = scene.rng.choice([10, 25]), 8
    return blame("radius-rate-mismatch", scene.subscriber.account)


def wrong_queue(scene: Scene) -> TrueCause:
    scene.subscriber.queue_mbps, scene.subscriber.using_mbps = scene.rng.choice([5, 20]), 4.9
    return blame("queue-mismatch", scene.subscriber.account, others=(scene.place.gateway.name,))


def at_the_plans_limit(scene: Scene) -> TrueCause:
    scene.subscriber.using_mbps = scene.subscriber.plan_mbps * scene.rng.uniform(0.95, 1)
    return blame("plan-rate-limit", scene.subscriber.account)


def link_below_the_plan(scene: Scene) -> TrueCause:
    scene.subscriber.plan_mbps, victim = 300, scene.subscriber.access_point
    assert victim.parent
    scene.victim, victim.cable.speed_mbps = victim, 100
    return blame("uplink-speed", victim, others=(victim.parent.name,))
