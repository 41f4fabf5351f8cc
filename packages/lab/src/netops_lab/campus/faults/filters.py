"""Faults of firewalls."""

from datetime import UTC, datetime, timedelta

from netops_lab.campus import services
from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import (
    CANNOT_OPEN,
    CANNOT_REACH,
    DROPS_OUT,
    HANGS,
    NO_NETWORK,
    SOMETIMES,
    STARTS_LATE,
)


@fault([CANNOT_OPEN], "firewall-drop", "inside")
def router_drops_http(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    router = scene.rng.choice([scene.plan.gateway, scene.plan.server_gateway])
    campus.filter(router, "forward", f"ip saddr {scene.lan.prefix} tcp dport 80 counter drop")
    return blame(router)


@fault([CANNOT_OPEN], "firewall-drop")
def router_drops_dns(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    router = scene.rng.choice([scene.plan.gateway, scene.plan.server_gateway])
    campus.filter(router, "forward", f"ip daddr {scene.plan.resolver} udp dport 53 drop")
    return blame(router)


@fault([CANNOT_OPEN], "firewall-drop", "inside")
def server_rejects_lan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    rule = f"ip saddr {scene.lan.prefix} tcp dport 80 counter reject with tcp reset"
    campus.filter(scene.site.server, "input", rule)
    return blame(scene.site.server)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop", "ipv6")
def router_drops_ipv6_replies(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    router = scene.rng.choice([scene.plan.gateway, scene.plan.server_gateway])
    campus.filter(router, "forward", f"ip6 daddr {scene.lan.stem6}::/64 counter drop")
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop", "ipv6")
def server_drops_neighbour_discovery(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """ICMPv6 was shut out as ICMP had been."""
    campus.filter(scene.site.server, "input", "meta l4proto ipv6-icmp drop")
    # As when the entries have aged out.
    for node in (scene.site.server, scene.plan.server_gateway):
        campus.run(node, "ip -6 neigh flush all")
    return blame(scene.site.server)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop rate-limit plan-rate-limit", "outside")
def pc_quota_used_up(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    rule = f"ip saddr {campus.address_of(scene.pc)} quota over 500 mbytes used 500 mbytes drop"
    campus.filter(scene.plan.edge, "forward", rule)
    return blame(scene.plan.edge)


@fault([SOMETIMES], "firewall-drop wrong-route", "inside")
def stateful_firewall_sees_half_a_flow(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Requests are pinned to one core. The other tracks connections, and drops replies that it did not expect."""
    plan = scene.plan
    pinned, firewall = scene.rng.sample(plan.cores, 2)
    route = f"ip route {plan.server_lan.prefix} {plan.port(pinned, plan.gateway).ip}"
    campus.configure(plan.gateway, [route], undo=[f"no {route}"])
    campus.filter(firewall, "forward", "ct state invalid counter drop")
    return blame(firewall, plan.gateway)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop bgp-session-down", "outside")
def control_plane_filter_omits_bgp(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The provider still answers pings, and the session's hold timer runs out."""
    plan = scene.plan
    wan = f"iifname {plan.port(plan.edge, plan.provider).name}"
    campus.filter(plan.edge, "input", f"{wan} tcp dport 22 accept; {wan} meta l4proto tcp counter drop")
    campus.is_reusable = False  # BGP remembers its last reset
    return blame(plan.edge, also=[plan.provider])


@fault([HANGS], "mtu-black-hole firewall-drop mtu-mismatch", "inside")
def server_drops_fragmentation_needed(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A hop has a smaller MTU and says so, but the server lets in no ICMP other than pings."""
    server, router = scene.site.server, scene.lan.router
    campus.filter(server, "input", "icmp type != { echo-request, echo-reply } counter drop")
    campus.run(router, f"ip link set {scene.plan.port(router, scene.lan.switch).name} mtu 1400")
    campus.is_reusable = False  # the packets that did not fit stay counted
    return blame(server, router)


@fault([HANGS], "firewall-drop")
def content_filter_matches_good_site(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The handshake passes, and the request that names the site does not."""
    plan = scene.plan
    router = plan.edge if scene.site in plan.sites["outside"] else plan.server_gateway
    match = f"-p tcp --dport 80 -m string --algo bm --string 'Host: {scene.site.name.partition('.')[0]}'"
    campus.run(router, f"iptables-nft -A FORWARD {match} -j DROP", undo="nft delete table ip filter")
    return blame(router)


@fault([CANNOT_OPEN], "firewall-drop")
def return_acl_has_narrow_port_range(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A stateless list lets replies in to the source ports that the last PCs used. These use higher ones."""
    replies = f"ip daddr {scene.lan.prefix} meta l4proto tcp"
    rule = f"{replies} tcp dport {{ 22, 1024-5000 }} accept; {replies} counter drop"
    campus.filter(scene.lan.router, "forward", rule)
    return blame(scene.lan.router)


@fault([CANNOT_OPEN], "firewall-drop")
def resolver_bans_pc(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Failed logins put the PC in a timed set, which shuts it out of every port of the server."""
    server, table = scene.plan.dns, "table inet f2b-table"
    addresses = f"192.0.2.250 timeout 1d, {campus.address_of(scene.pc)} timeout 1d"
    banned = f"set addr-set-sshd {{ type ipv4_addr; flags timeout; elements = {{ {addresses} }}; }}"
    chain = "chain f2b-chain { type filter hook input priority -1; ip saddr @addr-set-sshd reject; }"
    campus.run(server, f"nft '{table} {{ {banned}; {chain}; }}'", undo=f"nft delete {table}")
    return blame(server, also=[scene.pc])


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop forwarding-disabled")
def container_runtime_sets_forward_policy(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """No rule drops anything: the chain's policy does."""
    router = scene.plan.edge if scene.site in scene.plan.sites["outside"] else scene.plan.server_gateway
    campus.run(
        router,
        "iptables-nft -A FORWARD -i docker0 -j ACCEPT; iptables-nft -A FORWARD -o docker0 -j ACCEPT\n"
        "iptables-nft -P FORWARD DROP",
        undo="nft delete table ip filter",
    )
    return blame(router)


@fault([SOMETIMES], "firewall-drop rate-limit table-full")
def firewall_caps_connections_per_host(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A guard against scanners allows fewer connections at once than a browser opens."""
    router = scene.plan.edge if scene.site in scene.plan.sites["outside"] else scene.plan.server_gateway
    rule = "tcp flags syn ct state new meter clients { ip saddr ct count over 4 } counter drop"
    campus.filter(router, "forward", rule, "ip")
    return blame(router)


@fault([CANNOT_OPEN], "firewall-drop dns-failure", "outside")
def resolver_firewall_forgets_replies(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its own ports are open, and no rule lets in the answers to what it asks of its forwarder."""
    rules = "iif lo accept; meta l4proto { icmp, ipv6-icmp } accept; th dport { 22, 53 } accept; counter drop"
    campus.filter(scene.plan.dns, "input", rules)
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN], "firewall-drop", "inside")
def automation_empties_allow_list(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The rules are as they were. The job that fills their set got an empty answer from the inventory."""
    router, table = scene.plan.server_gateway, "table ip servers"
    web = f"ip daddr {scene.plan.server_lan.prefix} tcp dport {{ 80, 443 }}"
    users = "set user_lans { type ipv4_addr; flags interval; }"
    rules = f"{web} ip saddr @user_lans counter accept; {web} counter reject with icmp admin-prohibited"
    chain = f"chain forward {{ type filter hook forward priority -5; {rules}; }}"
    campus.run(router, f"nft '{table} {{ {users}; {chain}; }}'", undo=f"nft delete {table}")
    return blame(router)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "firewall-drop")
def vpn_kill_switch_left_on(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The tunnel is gone, and the PC may still send only through it, or to its own LAN."""
    local = f"ip daddr {{ {scene.lan.prefix}, 255.255.255.255, 198.51.100.77 }} accept"
    rules = (
        f'policy drop; oifname {{ "lo", "wg0" }} accept; {local}; ip6 daddr {{ fe80::/10, ff02::/16 }} accept'
    )
    campus.filter(scene.pc, "output", rules)
    return blame(scene.pc)


@fault([STARTS_LATE], "firewall-drop dns-failure")
def dns_inspection_drops_aaaa_queries(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The A record comes at once, and the PC waits for the other answer."""
    router = scene.plan.gateway
    match = "-p udp --dport 53 -m string --algo bm --hex-string '|00001c0001|'"
    campus.run(router, f"iptables-nft -A FORWARD {match} -j DROP", undo="nft delete table ip filter")
    return blame(router, also=[scene.plan.dns])


@fault([STARTS_LATE], "firewall-drop setting-mismatch")
def firewall_drops_ecn_handshakes(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """An update turned ECN on. An old rule takes its flags for a scan, until the PC tries without them."""
    router = scene.plan.edge if scene.site in scene.plan.sites["outside"] else scene.plan.server_gateway
    setting = "net.ipv4.tcp_ecn"
    before = campus.run(scene.pc, f"sysctl -n {setting}").strip()
    campus.run(scene.pc, f"sysctl -qw {setting}=1", undo=f"sysctl -qw {setting}={before}")
    campus.filter(router, "forward", "tcp flags & (syn | ecn | cwr) == syn | ecn | cwr counter drop")
    return blame(router, also=[scene.pc])


@fault([CANNOT_OPEN], "firewall-drop", "inside")
def temporary_permit_expires(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Nobody changed anything: the rule that lets the LAN in had an end date."""
    router, end = scene.plan.server_gateway, datetime.now(UTC) - timedelta(days=1)
    web = f"ip saddr {scene.lan.prefix} ip daddr {scene.site.address} tcp dport 80"
    campus.filter(router, "forward", f'{web} meta time < "{end:%F %T}" counter accept; {web} counter drop')
    return blame(router)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "rate-limit firewall-drop packet-loss")
def scan_starves_arp_policer(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The gateway takes only so much ARP from a LAN, and another PC's scan uses it all."""
    lan, scanner = scene.lan, scene.neighbour
    port = scene.plan.port(lan.router, lan.switch).name
    campus.filter(lan.router, "input", f"iifname {port} limit rate over 2/second counter drop", "arp")
    campus.run(scanner, "sysctl -qw net.ipv4.neigh.eth0.{retrans_time_ms=30,mcast_solicit=1000}")
    script = f"while :; do for n in {{200..229}}; do echo >/dev/udp/{lan.stem}.$n/161; done; sleep 1; done\n"
    campus.serve(services.CampusDaemon(scanner, "scan", "bash /var/tmp/scan", {"/var/tmp/scan": script}))
    campus.is_reusable = False
    # As when the entries have aged out, once the scan is under way.
    campus.run(lan.router, f"sleep 1; ip -4 neigh flush dev {port}")
    campus.run(scene.pc, "ip -4 neigh flush all")
    return blame(lan.router, scanner)


@fault([CANNOT_OPEN], "firewall-drop setting-mismatch", "inside")
def synproxy_without_strict_tracking(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The firewall answers the SYN, then takes the PC's ACK for a flow under way, which the server never began."""
    router, table = scene.plan.server_gateway, "table ip ddos"
    web = f"ip daddr {scene.site.address} tcp dport 80"
    raw = f"chain raw {{ type filter hook prerouting priority raw; {web} tcp flags syn notrack; }}"
    proxy = f"{web} ct state invalid,untracked counter synproxy mss 1460 wscale 7 timestamp sack-perm"
    forward = f"chain forward {{ type filter hook forward priority -5; {proxy}; }}"
    campus.run(router, f"nft '{table} {{ {raw}; {forward}; }}'", undo=f"nft delete {table}")
    return blame(router)


@fault([CANNOT_OPEN], "firewall-drop setting-mismatch mtu-mismatch", "inside")
def clamped_mss_meets_server_guard(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The gateway's clamp of 1360 lost a digit, and the server refuses tiny segments as an attack."""
    router, server = scene.plan.gateway, scene.site.server
    campus.filter(router, "forward", "tcp flags syn counter tcp option maxseg size set 136")
    campus.filter(server, "input", "tcp flags syn tcp option maxseg size 1-500 counter drop")
    return blame(router, server)


@fault([HANGS], "firewall-drop rate-limit")
def firewall_cuts_long_downloads(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A limit on the size of a transfer was given in bytes, and meant in kilobytes."""
    router = scene.plan.edge if scene.site in scene.plan.sites["outside"] else scene.plan.server_gateway
    campus.filter(router, "forward", "tcp sport 80 ct reply bytes > 20000 counter drop")
    campus.is_reusable = False  # the rule turns on the counting of each flow's bytes
    return blame(router)


@fault([SOMETIMES], "firewall-drop", "inside")
def firewall_zone_lacks_second_uplink(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The uplink is in the IGP and in no zone, so the flows that are hashed onto it are dropped."""
    plan, router = scene.plan, scene.plan.server_gateway
    known = scene.rng.choice(plan.uplinks(router)), plan.port(router, plan.server_lan.switch)
    trusted = ", ".join(port.name for port in known)
    rules = f"policy drop; ct state established,related accept; iifname {{ {trusted} }} accept"
    campus.filter(router, "forward", rules)
    return blame(router)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "firewall-drop")
def antispoofing_mask_inverted(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A netmask was typed where a wildcard belongs, so the permit fits only addresses that end in .0."""
    router = scene.lan.router
    port = f"iifname {scene.plan.port(router, scene.lan.switch).name}"
    rules = f"{port} ip saddr & 0.0.0.255 == 0.0.0.0 counter accept; {port} counter drop"
    campus.filter(router, "forward", rules, "ip")
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop", "outside")
def old_bogon_list_on_wan_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site's block has been given out since. The port drops its replies before the firewall sees them."""
    edge, table = scene.plan.edge, "table netdev bogons"
    wan = scene.plan.port(edge, scene.plan.provider).name
    rule = "ip saddr { 0.0.0.0/8, 127.0.0.0/8, 169.254.0.0/16, 203.0.0.0/16, 240.0.0.0/4 } counter drop"
    chain = f'chain wan {{ type filter hook ingress device "{wan}" priority -500; {rule}; }}'
    campus.run(edge, f"nft '{table} {{ {chain}; }}'", undo=f"nft delete {table}")
    return blame(edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "table-full firewall-drop", "outside")
def firewall_host_table_full(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It is licensed for so many inside hosts, and every place was taken before the PC spoke."""
    plan, table = scene.plan, "table ip licence"
    others = [campus.address_of(host) for host in (*plan.pcs, *plan.server_lan.hosts) if host != scene.pc]
    hosts = f"set hosts {{ type ipv4_addr; size {len(others)}; flags dynamic, timeout; timeout 1d; }}"
    out = f"oifname {plan.port(plan.edge, plan.provider).name}"
    rules = f"{out} update @hosts {{ ip saddr }} accept; {out} counter drop"
    chain = f"chain forward {{ type filter hook forward priority -5; {rules}; }}"
    taken = f"add element ip licence hosts {{ {', '.join(others)} }}"
    campus.run(plan.edge, f"nft '{table} {{ {hosts}; {chain}; }}; {taken}'", undo=f"nft delete {table}")
    return blame(plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch firewall-drop config-drift other", "outside")
def provider_delivers_with_ttl_of_one(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A rule against sharing a home line was put on ours. The edge reaches everything, and nobody behind it does."""
    plan = scene.plan
    rule = f"oifname {plan.port(plan.provider, plan.edge).name} counter ip ttl set 1"
    campus.filter(plan.provider, "postrouting", rule, "ip")
    campus.is_reusable = False  # the expired packets stay counted
    return blame(plan.provider, also=[plan.edge])


@fault([CANNOT_OPEN], "firewall-drop daemon-down service-down")
def inspection_queue_has_no_reader(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The firewall hands web traffic to an IPS that has died, and fails closed. No rule says drop."""
    router = scene.plan.edge if scene.site in scene.plan.sites["outside"] else scene.plan.server_gateway
    rule = "FORWARD -p tcp --dport 80 -j NFQUEUE --queue-num 0"
    campus.run(router, f"iptables-nft -A {rule}", undo="nft delete table ip filter")
    return blame(router)


@fault([DROPS_OUT], "firewall-drop flapping config-drift")
def firewall_reloads_rule_by_rule(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """An agent keeps emptying the chain and filling it again. The policy drops all until the permits are back."""
    router = scene.plan.edge if scene.site in scene.plan.sites["outside"] else scene.plan.server_gateway
    permits = ("ct state established,related accept", "ip saddr 10.0.0.0/8 accept")
    campus.filter(router, "forward", "; ".join(["policy drop", *permits]), "ip")
    fill = "; ".join(f"nft add rule ip site forward {permit}" for permit in permits)
    script = (
        "while :; do logger -t policy-agent 'rules differ from the catalogue, applying'\n"
        f"nft flush chain ip site forward; sleep 1.2; {fill}; sleep 3; done\n"
    )
    files = {"/var/tmp/policy-agent": script}
    campus.serve(services.CampusDaemon(router, "policy-agent", "bash /var/tmp/policy-agent", files))
    return blame(router)
