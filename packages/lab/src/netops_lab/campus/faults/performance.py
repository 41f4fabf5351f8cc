"""Faults that leave the service up, but slow."""

from netops_lab.campus import services
from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, HANGS, LOSSY, SLOW, SOMETIMES, STARTS_LATE


@fault([SLOW], "rate-limit backhaul-full")
def shaper_far_too_low(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    node, far = scene.rng.choice([(scene.lan.router, scene.lan.switch), (scene.lan.switch, scene.pc)])
    queue = f"dev {scene.plan.port(node, far).name} root"
    shaper = f"tbf rate {scene.rng.choice([64, 128, 192])}kbit burst 3kb latency 2s"
    campus.run(node, f"tc qdisc add {queue} {shaper}", undo=f"tc qdisc delete {queue}")
    return blame(node, also=[far])


@fault([SLOW], "rate-limit firewall-drop packet-loss", "inside")
def policer_on_server(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    router = scene.plan.server_gateway
    rule = f"ip saddr {scene.site.address} limit rate over 8 kbytes/second counter drop"
    campus.filter(router, "forward", rule)
    return blame(router)


@fault([SLOW], "link-delay rate-limit uplink-speed backhaul-full", "outside")
def circuit_runs_slow(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """No node has the queue, so only a probe shows it."""
    ends = scene.plan.edge, scene.plan.provider
    for side in "ab":
        queue = f"dev {campus.circuit(*ends)}{side} root"
        campus.run(
            None, f"tc qdisc add {queue} tbf rate 160kbit burst 1600 latency 2s", f"tc qdisc del {queue}"
        )
    return blame(*ends)


@fault([SLOW], "service-slow rate-limit", "inside")
def web_server_throttled(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.serve(services.web_server(scene.plan, scene.site.server, "limit_rate 12k;"))
    return blame(scene.site.server)


@fault([SLOW], "rate-limit queue-mismatch")
def web_in_scavenger_class(campus: Campus, scene: CampusScene) -> ExpectedBlame:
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


@fault([SLOW], "backhaul-full rate-limit", "outside")
def downloads_fill_wan_circuit(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The circuit is fast enough for the site, until another PC takes all of it."""
    plan, hog = scene.plan, scene.neighbour
    queue = f"dev {campus.circuit(plan.edge, plan.provider)}a root"
    campus.run(None, f"tc qdisc add {queue} tbf rate 2mbit burst 6kb latency 200ms", f"tc qdisc del {queue}")
    command = f"curl -sZ --parallel-immediate --parallel-max 24 'http://{scene.site.address}/?[1-999999]'"
    campus.serve(services.CampusDaemon(hog, "sync", command))
    campus.is_reusable = False  # the retransmissions stay counted, and BGP may lose its session
    return blame(hog, plan.edge, also=[plan.provider])


@fault([HANGS], "rate-limit mtu-black-hole queue-mismatch packet-loss")
def shaper_burst_below_mtu(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The rate is ample, but a full frame never fits in the bucket."""
    router = scene.lan.router
    queue = f"dev {scene.plan.port(router, scene.lan.switch).name} root"
    shaper = "tbf rate 100mbit burst 1000 latency 50ms"
    campus.run(router, f"tc qdisc add {queue} {shaper}", undo=f"tc qdisc delete {queue}")
    return blame(router)


@fault([LOSSY], "backhaul-full packet-loss rate-limit", "outside")
def flood_from_outside_fills_wan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The edge's firewall drops the flood, but only after it has filled the provider's queue."""
    plan, source = scene.plan, scene.site.server
    port = f"dev {plan.port(plan.provider, plan.edge).name}"
    campus.run(
        plan.provider,
        f"tc qdisc add {port} root handle 1: tbf rate 2mbit burst 6kb latency 50ms\n"
        f"tc qdisc add {port} parent 1:1 pfifo limit 10",
    )
    for n in range(4):
        campus.serve(
            services.CampusDaemon(source, f"flood{n}", f"ping -nq -s 1400 -i 0.01 {plan.public_address}")
        )
    campus.is_reusable = False  # the drops stay counted
    return blame(source, plan.provider, plan.edge)


@fault([SOMETIMES], "packet-loss queue-mismatch rate-limit backhaul-full uplink-speed")
def shallow_buffer_drops_bursts(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The port is fast enough and mostly idle, but holds two frames. Pings pass."""
    switch = scene.lan.switch
    queue = f"dev {scene.plan.port(switch, scene.pc).name} root"
    shaper = "tbf rate 20mbit burst 3100 limit 3100"
    campus.run(switch, f"tc qdisc add {queue} {shaper}", undo=f"tc qdisc delete {queue}")
    return blame(switch, also=[scene.pc])


@fault([SOMETIMES], "table-full service-slow setting-mismatch config-drift service-error", "inside")
def listen_queue_overflows(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The kernel drops the handshakes of a burst, so the web server logs nothing."""
    server = scene.site.server
    campus.run(server, "sysctl -qw net.core.somaxconn=1")
    campus.serve(services.web_server(scene.plan, server))
    campus.is_reusable = False  # the overflows stay counted
    return blame(server)


@fault([SLOW], "wrong-route uplink-speed link-delay backhaul-full rate-limit config-drift", "inside")
def drained_link_leaves_slow_backup(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The fast link's cost was raised for some work and never put back, so all takes the thin circuit."""
    plan, router = scene.plan, scene.plan.gateway
    fast, thin = scene.rng.sample(plan.cores, 2)
    cost = "ip ospf cost 60000" if plan.igp == "ospf" else "isis metric 60000"
    for near, far in ((router, fast), (fast, router)):
        campus.configure(near, [f"interface {plan.port(near, far).name}", cost])
    for side in "ab":
        port = f"dev {campus.circuit(router, thin)}{side}"
        campus.run(None, f"tc qdisc add {port} root tbf rate 192kbit burst 1600 latency 2s")
    return blame(router, fast, thin)


@fault([CANNOT_OPEN], "table-full service-slow service-down setting-mismatch", "inside")
def spoofed_syns_fill_backlog(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Another PC starts handshakes from an address that gets no reply, and the server has SYN cookies off."""
    server, source, spoofed = scene.site.server, scene.neighbour, "100.64.7.7"
    campus.run(server, "sysctl -qw net.ipv4.tcp_syncookies=0 net.core.somaxconn=128")
    campus.serve(services.web_server(scene.plan, server))
    campus.run(source, f"ip address add {spoofed}/32 dev lo")
    options = f"-sZ --parallel-immediate --parallel-max 100 -m 0.2 --interface {spoofed}"
    files = {
        "/var/tmp/updater": f"while :; do curl {options} 'http://{scene.site.address}/?[1-1000]'; done\n"
    }
    campus.serve(services.CampusDaemon(source, "updater", "bash /var/tmp/updater", files))
    campus.is_reusable = False  # the drops stay counted
    return blame(server, source)


@fault([STARTS_LATE], "link-delay backhaul-full queue-mismatch rate-limit", "outside")
def upload_bloats_modem_buffer(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Another PC's backup keeps a deep queue full on the way out. Nothing is lost, and each round trip waits."""
    plan, hog = scene.plan, scene.neighbour
    queue = f"dev {campus.circuit(plan.edge, plan.provider)}b root"
    campus.run(None, f"tc qdisc add {queue} tbf rate 1mbit burst 3kb limit 300kb")
    # The window of the upload sets the depth of the queue.
    campus.run(hog, "sysctl -qw net.ipv4.tcp_wmem='4096 65536 65536' net.ipv4.tcp_congestion_control=reno")
    store = services.web_server(plan, scene.site.server, "client_max_body_size 0;", "lingering_time 1h;")
    campus.serve(store.edited("root /var/www;", "root /var/www;\n    location /backup { dav_methods PUT; }"))
    campus.run(store.node, "install -d -m 777 /var/www/backup")
    upload = f"curl -s -T /var/tmp/archive http://{scene.site.address}/backup/archive"
    files = {"/var/tmp/backup": f"truncate -s 50M /var/tmp/archive\nwhile :; do {upload}; sleep 1; done\n"}
    campus.serve(services.CampusDaemon(hog, "backup", "bash /var/tmp/backup", files))
    campus.is_reusable = False  # the settings and the archive stay
    return blame(hog, plan.edge, also=[plan.provider])


@fault([SLOW], "queue-mismatch backhaul-full rate-limit")
def priority_queue_starves_the_rest(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A stream is marked as voice, and the voice class has no ceiling below the whole link."""
    router, source = scene.lan.router, scene.plan.dhcp
    port = f"dev {scene.plan.port(router, scene.lan.switch).name}"
    campus.run(
        router,
        f"tc qdisc add {port} root handle 1: htb default 20\n"
        f"tc class add {port} parent 1: classid 1:1 htb rate 2mbit\n"
        f"tc class add {port} parent 1:1 classid 1:10 htb rate 1900kbit ceil 2mbit prio 0\n"
        f"tc class add {port} parent 1:1 classid 1:20 htb rate 100kbit ceil 2mbit prio 7 quantum 1514\n"
        f"tc qdisc add {port} parent 1:10 pfifo limit 50\n"
        f"tc filter add {port} parent 1: protocol ip u32 match ip dsfield 0xb8 0xfc flowid 1:10",
        undo=f"tc qdisc delete {port} root",
    )
    stream = f"ping -nq -Q 0xb8 -s 1400 -i 0.01 {campus.address_of(scene.neighbour)}"
    for n in range(3):
        campus.serve(services.CampusDaemon(source, f"stream{n}", stream))
    return blame(router, source, also=[scene.neighbour])


@fault([LOSSY], "wrong-route backhaul-full packet-loss", "outside")
def unused_addresses_loop_over_wan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The public block lost its discard route, so each packet of a small scan crosses the circuit until it expires."""
    plan, source = scene.plan, scene.site.server
    campus.configure(
        plan.edge,
        ["router bgp", "no bgp network import-check", "exit", f"no ip route {plan.public_prefix} blackhole"],
    )
    campus.run(plan.edge, f"nft insert rule inet filter forward ip daddr {plan.public_prefix} accept")
    port = f"dev {campus.circuit(plan.edge, plan.provider)}a"
    campus.run(
        None,
        f"tc qdisc add {port} root handle 1: tbf rate 10mbit burst 6kb latency 50ms\n"
        f"tc qdisc add {port} parent 1:1 pfifo limit 20",
    )
    stem, _, last = plan.public_address.rpartition(".")
    scan = f"ping -nq -t 255 -s 1400 -i 0.02 {stem}.{int(last) + 6}"
    campus.serve(services.CampusDaemon(source, "sweep", scan))
    return blame(plan.edge, also=[plan.provider, source])
