"""Faults that leave the service up, but slow."""

from netops_lab.campus import services
from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import SLOW


@fault([SLOW], "rate-limit backhaul-full")
def shaper_far_too_low(campus: Campus, scene: Scene) -> Blame:
    node, far = scene.rng.choice([(scene.lan.router, scene.lan.switch), (scene.lan.switch, scene.pc)])
    queue = f"dev {scene.plan.port(node, far).name} root"
    shaper = f"tbf rate {scene.rng.choice([64, 128, 192])}kbit burst 3kb latency 2s"
    campus.run(node, f"tc qdisc add {queue} {shaper}", undo=f"tc qdisc delete {queue}")
    return blame(node, also=[far])


@fault([SLOW], "rate-limit firewall-drop packet-loss", "inside")
def policer_on_server(campus: Campus, scene: Scene) -> Blame:
    router = scene.plan.server_gateway
    rule = f"ip saddr {scene.site.address} limit rate over 8 kbytes/second counter drop"
    campus.filter(router, "forward", rule)
    return blame(router)


@fault([SLOW], "link-delay rate-limit uplink-speed backhaul-full", "outside")
def circuit_runs_slow(campus: Campus, scene: Scene) -> Blame:
    """No node has the queue, so only a probe shows it."""
    ends = scene.plan.edge, scene.plan.provider
    for side in "ab":
        queue = f"dev {campus.circuit(*ends)}{side} root"
        campus.run(
            None, f"tc qdisc add {queue} tbf rate 160kbit burst 1600 latency 2s", f"tc qdisc del {queue}"
        )
    return blame(*ends)


@fault([SLOW], "service-slow rate-limit", "inside")
def web_server_throttled(campus: Campus, scene: Scene) -> Blame:
    campus.serve(services.web_server(scene.plan, scene.site.server, "limit_rate 12k;"))
    return blame(scene.site.server)


@fault([SLOW], "rate-limit queue-mismatch")
def web_in_scavenger_class(campus: Campus, scene: Scene) -> Blame:
    """All else, pings too, has the whole link."""
    router = scene.lan.router
    port = f"dev {scene.plan.port(router, scene.lan.switch).name}"
    campus.run(
        router,
        f"tc qdisc add {port} root handle 1: htb default 10\n"
        f"tc class add {port} parent 1: classid 1:10 htb rate 1gbit quantum 1514\n"
        f"tc class add {port} parent 1: classid 1:30 htb rate 96kbit quantum 1514\n"
        f"tc qdisc add {port} parent 1:30 pfifo limit 5\n"
        f"tc filter add {port} parent 1: protocol ip u32 match ip protocol 6 0xff "
        "match ip sport 80 0xffff flowid 1:30",
        undo=f"tc qdisc delete {port} root",
    )
    return blame(router)
