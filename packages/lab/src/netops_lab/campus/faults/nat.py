"""Faults of NAT."""

from ipaddress import IPv4Address

from netops_lab.campus import services, wiring
from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, SOMETIMES


@fault([CANNOT_OPEN, CANNOT_REACH], "nat-missing wrong-nat", "outside")
def nat_leaves_out_lan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan = scene.plan
    kept = ", ".join(lan.prefix for lan in (*plan.lans, plan.server_lan) if lan != scene.lan)
    campus.run(plan.edge, wiring.nat_rule(plan, sources=f"{{ {kept} }}"), undo=wiring.nat_rule(plan))
    return blame(plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-nat nat-missing", "outside")
def nat_to_unrouted_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan = scene.plan
    campus.run(plan.edge, wiring.nat_rule(plan, address="198.18.7.1"), undo=wiring.nat_rule(plan))
    return blame(plan.edge)


@fault([SOMETIMES], "wrong-nat nat-missing", "outside")
def nat_pool_has_dead_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Every other flow gets an address of the last provider."""
    plan = scene.plan
    pool = f"numgen inc mod 2 map {{ 0 : {plan.public_address}, 1 : 198.18.9.1 }}"
    rule = f"oifname {plan.port(plan.edge, plan.provider).name} ip saddr {scene.lan.prefix} snat to {pool}"
    campus.filter(plan.edge, "postrouting", rule, "ip", "nat")
    return blame(plan.edge)


@fault([CANNOT_OPEN], "wrong-nat", "inside")
def stale_port_forward(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The other web server answers, with its own page."""
    router = scene.plan.server_gateway
    other = next(site for site in scene.plan.sites["inside"] if site != scene.site)
    rule = f"ip daddr {scene.site.address} tcp dport 80 dnat to {other.address}"
    campus.filter(router, "prerouting", rule, "ip", "nat")
    return blame(router)


@fault([SOMETIMES], "table-full wrong-nat", "outside")
def nat_port_block_used_up(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The LAN has a block of ports, as behind a carrier's NAT, and a busy page needs more."""
    plan = scene.plan
    flows = f"oifname {plan.port(plan.edge, plan.provider).name} ip saddr {scene.lan.prefix} ip protocol tcp"
    rule = f"{flows} counter snat to {plan.public_address}:20000-20003"
    campus.filter(plan.edge, "postrouting", rule, "ip", "nat")
    return blame(plan.edge)


@fault([CANNOT_OPEN], "nat-missing wrong-nat", "outside")
def notrack_rule_bypasses_nat(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Web traffic was kept out of the connection table to save room, so the NAT rule never sees it."""
    chain = "chain prerouting { type filter hook prerouting priority raw; tcp dport 80 counter notrack; }"
    campus.run(scene.plan.edge, f"nft 'table ip raw {{ {chain}; }}'", undo="nft delete table ip raw")
    return blame(scene.plan.edge)


@fault([CANNOT_OPEN], "wrong-nat service-down daemon-down", "outside")
def web_redirected_to_retired_proxy(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The transparent proxy was removed from the edge, and its rule was not."""
    rule = "ip saddr 10.0.0.0/8 tcp dport 80 counter redirect to :3128"
    campus.filter(scene.plan.edge, "prerouting", rule, "ip", "nat")
    return blame(scene.plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "nat-missing", "outside")
def firewall_reload_loses_nat(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The NAT table was typed in and never saved, so a reload brought back only the filter."""
    edge = scene.plan.edge
    saved = campus.run(edge, "nft list table ip nat")
    campus.run(edge, "nft delete table ip nat; conntrack --flush", undo=f"nft -f - <<<'{saved}'")
    return blame(edge)


@fault([CANNOT_OPEN], "wrong-nat setting-mismatch config-drift firewall-drop", "outside")
def nat_forgets_udp_flows_at_once(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A timeout of 0 was meant as "never". DNS answers find no translation, while TCP and pings are well."""
    edge, setting = scene.plan.edge, "net.netfilter.nf_conntrack_udp_timeout"
    before = campus.run(edge, f"sysctl -n {setting}").strip()
    campus.run(edge, f"sysctl -qw {setting}=0", undo=f"sysctl -qw {setting}={before}")
    return blame(edge)


@fault([CANNOT_OPEN], "nat-missing wrong-nat wrong-dns-record", "inside")
def published_site_lacks_hairpin(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its name now has the public address, which the edge translates only for what comes from outside."""
    plan = scene.plan
    published = f"iifname {plan.port(plan.edge, plan.provider).name} ip daddr {plan.public_address}"
    rule = f"{published} tcp dport 80 counter dnat to {scene.site.address}"
    campus.filter(plan.edge, "prerouting", rule, "ip", "nat")
    campus.serve(services.dns_server(plan, {scene.site.name: plan.public_address}))
    return blame(plan.edge, plan.dns)


@fault([CANNOT_OPEN, CANNOT_REACH], "nat-missing wrong-nat", "outside")
def nat_exemption_too_wide(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A partner's VPN was to be spared translation, and its mask takes in the site. The NAT rule is as it was."""
    plan = scene.plan
    exempt = "nft insert rule ip nat postrouting ip daddr 203.0.112.0/23 counter accept"
    campus.run(plan.edge, exempt, undo=wiring.nat_rule(plan))
    return blame(plan.edge)


@fault([CANNOT_OPEN], "wrong-nat suspended-for-debt service-not-active firewall-drop", "outside")
def provider_walls_in_campus(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The provider takes the bill for unpaid, and answers each web request with its own notice."""
    plan = scene.plan
    portal = services.web_server(plan, plan.provider, 'return 402 "Service suspended";')
    campus.serve(portal.edited("server_name ;", "server_name _;"))
    campus.is_reusable = False  # the portal's files stay
    rule = f"ip saddr {plan.public_prefix} tcp dport 80 counter redirect"
    campus.filter(plan.provider, "prerouting", rule, "ip", "nat")
    return blame(plan.provider)


@fault([CANNOT_OPEN], "wrong-nat service-error firewall-drop", "inside")
def masquerade_hides_pcs_from_allow_list(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A rule for a VPN's clients takes in everyone, so the server sees only its router, and answers 403."""
    plan, router = scene.plan, scene.plan.server_gateway
    allowed = [f"allow {lan.prefix};" for lan in plan.lans]
    campus.serve(services.web_server(plan, scene.site.server, *allowed, "deny all;"))
    rule = f"oifname {plan.port(router, plan.server_lan.switch).name} ip protocol tcp counter masquerade"
    campus.filter(router, "postrouting", rule, "ip", "nat")
    return blame(router, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-nat bgp-session-down", "outside")
def nat_translates_bgp_session(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The rule takes in the edge's own packets, and the provider, which only listens, knows no such neighbour."""
    plan = scene.plan
    customer = plan.port(plan.edge, plan.provider).ip
    campus.configure(plan.provider, ["router bgp", f"neighbor {customer} passive"])
    campus.run(plan.edge, wiring.nat_rule(plan, sources="0.0.0.0/0"))
    campus.configure(plan.edge, [f"do clear bgp {plan.port(plan.provider, plan.edge).ip}"])
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-nat nat-missing setting-mismatch firewall-drop", "outside")
def nat_replies_land_in_other_zone(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The LAN got a connection table of its own, and its replies are looked up in the common one."""
    rule = f"ip saddr {scene.lan.prefix} counter ct zone set 10"
    chain = f"chain prerouting {{ type filter hook prerouting priority raw; {rule}; }}"
    campus.run(scene.plan.edge, f"nft 'table ip raw {{ {chain}; }}'", undo="nft delete table ip raw")
    return blame(scene.plan.edge)


@fault([CANNOT_OPEN], "wrong-nat nat-missing stale-session", "outside")
def dns_flow_keeps_old_translation(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The rule is right again. The resolver asks from one port, so its flow never ends and keeps the old address."""
    plan, server = scene.plan, services.dns_server(scene.plan)
    campus.run(plan.edge, wiring.nat_rule(plan, address="198.18.7.1"))
    if plan.dns_software == "dnsmasq":
        campus.serve(server.edited("no-hosts", "no-hosts\nquery-port=5300"))
    else:
        ports = "outgoing-port-avoid: 0-65535\n  outgoing-port-permit: 5300"
        campus.serve(server.edited("server:", f"server:\n  {ports}"))
    # The campus's everyday queries.
    ask = f"RES_OPTIONS='timeout:1 attempts:1' getent ahostsv4 {scene.site.name} || true"
    campus.repeat(f"{campus.lab.on(scene.neighbour, ask)}; sleep 1")
    if not within(15, lambda: "dport=5300" in campus.run(plan.edge, "conntrack -L -p udp 2>&1")):
        raise RuntimeError(f"{plan.edge} saw no query from {plan.dns}.")
    campus.run(plan.edge, wiring.nat_rule(plan))
    return blame(plan.edge, also=[plan.dns])


@fault([CANNOT_OPEN], "wrong-nat wrong-dns-record dns-failure", "outside")
def nat_doctors_dns_answers(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """An old static translation still rewrites the site's address in DNS answers. Both resolvers are right."""
    plan, site = scene.plan, scene.site
    right, wrong = (int(IPv4Address(each)) for each in (site.address, scene.unused(plan.server_lan)))
    # The first answer's address follows the UDP and DNS headers, the question, and the record's own header.
    field = f"@th,{8 * (8 + 12 + len(site.name) + 6 + 12)},32"
    rule = f"udp sport 53 {field} {right:#x} counter {field} set {wrong:#x} udp checksum set 0"
    campus.filter(plan.edge, "forward", rule, "ip")
    return blame(plan.edge, also=[plan.dns])


@fault([SOMETIMES], "wrong-nat firewall-drop", "outside")
def nat_picks_ports_that_provider_blocks(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The range was widened downwards, and the provider lets nothing in to a customer's well-known ports."""
    plan = scene.plan
    blocked = f"ip daddr {plan.public_prefix} tcp dport 1-1023 counter drop"
    campus.filter(plan.provider, "forward", blocked)
    flows = f"oifname {plan.port(plan.edge, plan.provider).name} ip saddr {scene.lan.prefix} ip protocol tcp"
    rule = f"{flows} counter snat to {plan.public_address}:1-4095 fully-random"
    campus.filter(plan.edge, "postrouting", rule, "ip", "nat")
    return blame(plan.edge, plan.provider)


@fault([CANNOT_OPEN], "nat-missing wrong-nat wrong-route", "inside")
def one_armed_balancer_lacks_source_nat(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site moved behind a balancer on its own LAN. The server replies past it, from its own address."""
    plan, site = scene.plan, scene.site
    balancer, shared = plan.dhcp, scene.unused(plan.server_lan)
    campus.run(
        balancer,
        f"ip address add {shared}/24 dev eth0\n"
        "sysctl -qw net.ipv4.ip_forward=1 net.ipv4.conf.{all,eth0}.send_redirects=0",
    )
    campus.filter(
        balancer, "prerouting", f"ip daddr {shared} tcp dport 80 counter dnat to {site.address}", "ip", "nat"
    )
    campus.serve(services.dns_server(plan, {site.name: shared}))
    campus.is_reusable = False
    return blame(balancer, also=[site.server, plan.dns])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-nat not-addressed wrong-arp-entry nat-missing", "outside")
def nat_address_gets_no_arp_answer(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The new block is on the link and not routed. The provider asks who has the NAT address, and no port does."""
    plan = scene.plan
    for router, far, address in ((plan.provider, plan.edge, 17), (plan.edge, plan.provider, 18)):
        added = f"198.51.100.{address}/29 dev {plan.port(router, far).name}"
        campus.run(router, f"ip address add {added}", undo=f"ip address delete {added}")
    campus.run(plan.edge, wiring.nat_rule(plan, address="198.51.100.20"), undo=wiring.nat_rule(plan))
    return blame(plan.edge, also=[plan.provider])
