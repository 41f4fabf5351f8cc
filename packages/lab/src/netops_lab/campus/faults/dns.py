"""Faults of DNS."""

from dataclasses import replace

from netops_lab.campus import services
from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import CANNOT_OPEN, FAILS_IN_SPELLS, NO_NETWORK


@fault([CANNOT_OPEN], "dns-failure service-down daemon-down")
def dns_server_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.stop(scene.plan.dns, "dns")
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN], "wrong-dns-record", "inside")
def dns_wrong_record(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan = scene.plan
    address = scene.rng.choice([scene.unused(plan.server_lan), plan.ports(plan.dhcp)[0].ip])
    campus.serve(services.dns_server(plan, {scene.site.name: address}))
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN], "dns-failure wrong-resolver", "outside")
def dns_wrong_forwarder(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.serve(services.dns_server(scene.plan, forwarder="198.51.100.99"))
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN, NO_NETWORK], "dns-failure firewall-drop")
def dns_serves_only_its_own_lan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan, server = scene.plan, services.dns_server(scene.plan)
    if plan.dns_software == "dnsmasq":
        campus.serve(server.edited("no-hosts", "no-hosts\nlocal-service"))
    else:
        campus.serve(server.edited("10.0.0.0/8", plan.server_lan.prefix))
    return blame(plan.dns)


@fault([CANNOT_OPEN], "wrong-nat wrong-resolver dns-failure", "inside")
def router_diverts_dns(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A rule meant for guests. The provider answers in the name of the campus's resolver."""
    plan = scene.plan
    rule = f"ip saddr {scene.lan.prefix} udp dport 53 counter dnat to {plan.provider_resolver}"
    campus.filter(plan.gateway, "prerouting", rule, "ip", "nat")
    return blame(plan.gateway)


def _serve_with(campus: Campus, *, dnsmasq: str, unbound: str) -> None:
    """The campus's resolver, with more settings in the words of its software."""
    server = services.dns_server(campus.plan)
    if campus.plan.dns_software == "dnsmasq":
        campus.serve(server.edited("no-hosts", f"no-hosts\n{dnsmasq}"))
    else:
        campus.serve(server.edited("server:", f"server:\n  {unbound}"))


@fault([CANNOT_OPEN], "wrong-dns-record dns-failure", "outside")
def dns_blocklist_has_good_domain(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    domains = ["ads.tracker.test", scene.site.name.partition(".")[2], "malware.test"]
    _serve_with(
        campus,
        dnsmasq="\n".join(f"address=/{domain}/" for domain in domains),
        unbound="\n  ".join(f'local-zone: "{domain}." always_nxdomain' for domain in domains),
    )
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN], "wrong-dns-record", "inside")
def dns_keeps_old_aaaa_record(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site moved and only its A record followed. Browsers prefer IPv6, and get the old server."""
    plan, name = scene.plan, scene.site.name
    old = next(plan.ports(site.server)[0].ip6 for site in plan.sites["inside"] if site != scene.site)
    _serve_with(campus, dnsmasq=f"host-record={name},{old}", unbound=f'local-data: "{name}. AAAA {old}"')
    return blame(plan.dns)


@fault([CANNOT_OPEN], "dns-failure service-down daemon-down", "outside")
def provider_resolver_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.stop(scene.plan.provider, "dns")
    return blame(scene.plan.provider, also=[scene.plan.dns])


@fault([CANNOT_OPEN], "dns-failure setting-mismatch", "outside")
def dnssec_trust_anchor_stale(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """No answer from outside can be validated with the key that the resolver trusts."""
    plan, server, digest = scene.plan, services.dns_server(scene.plan), scene.rng.randbytes(32).hex()
    if plan.dns_software == "dnsmasq":
        campus.serve(server.edited("cache-size=0", f"dnssec\ntrust-anchor=.,19036,8,2,{digest}"))
    else:
        validating = f'"validator iterator"\n  trust-anchor: ". DS 19036 8 2 {digest}"'
        campus.serve(server.edited('"iterator"', validating))
    return blame(plan.dns)


@fault([CANNOT_OPEN], "wrong-dns-record dns-failure", "inside ipv6")
def dns_record_scavenged(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A clean-up of old records took one that is in use."""
    campus.serve(services.dns_server(scene.plan, {scene.site.name: None}))
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN, NO_NETWORK], "dns-failure service-down daemon-down service-error")
def stub_resolver_takes_dns_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Another package's resolver started first, and refuses every query. The real one cannot bind."""
    server = services.dns_server(scene.plan)
    campus.stop(server.node, server.name)
    settings = {"/etc/stub.conf": "no-resolv\nno-hosts\nuser=root\npid-file=\n"}
    command = "dnsmasq --keep-in-foreground --conf-file=/etc/stub.conf"
    campus.serve(services.CampusDaemon(server.node, "stub", command, settings, 53))
    campus.run(server.node, f"timeout 3 {server.command} 2>&1 | logger -t {scene.plan.dns_software}")
    return blame(server.node)


@fault([CANNOT_OPEN], "wrong-resolver wrong-dns-record setting-mismatch", "outside")
def search_domain_meets_wildcard(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The PC tries its search domain first, where every name has an answer."""
    plan = scene.plan
    domain, ingress = f"apps.{plan.zone}", plan.sites["inside"][0].address
    _serve_with(
        campus,
        dnsmasq=f"address=/{domain}/{ingress}",
        unbound=f'local-zone: "{domain}." redirect\n  local-data: "{domain}. A {ingress}"',
    )
    campus.write(
        scene.pc, "/etc/resolv.conf", f"nameserver {plan.resolver}\nsearch {domain}\noptions ndots:5\n"
    )
    return blame(scene.pc, plan.dns)


@fault([CANNOT_OPEN], "wrong-dns-record dns-failure", "outside")
def dns_cache_holds_old_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site moved, and its old record had a day to live. Every setting is right."""
    plan, site, server = scene.plan, scene.site, services.dns_server(scene.plan)
    old, upstream = f"203.0.113.{scene.rng.randrange(200, 250)}", services.provider_resolver(plan)
    campus.serve(upstream.edited(site.address, f"{old},86400"))
    campus.serve(server.edited("cache-size=0", "cache-size=1000").edited("max-ttl: 0", "max-ttl: 86400"))
    if not within(15, lambda: old in campus.run(scene.pc, f"getent ahostsv4 {site.name} || true")):
        raise RuntimeError(f"{plan.dns} did not learn the old address.")
    campus.serve(upstream)
    return blame(plan.dns)


@fault([CANNOT_OPEN], "wrong-dns-record dns-failure", "inside")
def dns_alias_points_at_removed_name(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The server was renamed, and the site's CNAME still has its old name."""
    plan, name = scene.plan, scene.site.name
    server, old = services.dns_server(plan, {name: None}), f"app01.{plan.zone}"
    if plan.dns_software == "dnsmasq":
        campus.serve(server.edited("no-hosts", f"no-hosts\ncname={name},{old}"))
    else:
        campus.serve(server.edited("server:", f'server:\n  local-data: "{name}. CNAME {old}."'))
    return blame(plan.dns)


@fault([CANNOT_OPEN, NO_NETWORK], "dns-failure service-down daemon-down config-drift")
def dns_restart_fails_on_typo(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A record was added by hand, and nobody checked the file before the restart."""
    plan, server = scene.plan, services.dns_server(scene.plan)
    name, address = f"print.{plan.zone}", scene.unused(plan.server_lan)
    [(path, text)] = server.files.items()
    if plan.dns_software == "dnsmasq":
        text += f"host-recrod={name},{address}\n"
    else:
        text = text.replace("forward-zone:", f'  local-data "{name}. A {address}"\nforward-zone:')
    campus.stop(server.node, server.name)
    campus.write(server.node, path, text)
    campus.run(server.node, f"timeout 3 {server.command} 2>&1 | logger -t {plan.dns_software}")
    return blame(server.node)


def _serve_more_addresses(campus: Campus, name: str, addresses: list[str]) -> None:
    _serve_with(
        campus,
        dnsmasq="\n".join(f"host-record={name},{address}" for address in addresses),
        unbound="\n  ".join(f'local-data: "{name}. A {address}"' for address in addresses),
    )


@fault([CANNOT_OPEN], "firewall-drop dns-failure", "inside")
def dns_answer_outgrows_udp(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site got more addresses than a datagram holds, and the firewall has only ever let in DNS over UDP."""
    plan = scene.plan
    addresses = [f"{plan.server_lan.stem}.{n}" for n in range(100, 140)]
    add, delete = (
        "\n".join(f"ip address {verb} {address}/24 dev eth0" for address in addresses)
        for verb in ("add", "delete")
    )
    campus.run(scene.site.server, add, undo=delete)
    _serve_more_addresses(campus, scene.site.name, addresses)
    campus.filter(plan.server_gateway, "forward", f"ip daddr {plan.resolver} tcp dport 53 counter drop")
    return blame(plan.server_gateway, also=[plan.dns])


@fault([CANNOT_OPEN], "dns-failure wrong-dns-record setting-mismatch", "outside")
def dns_rebind_guard_strips_answer(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site's address is in a range that the resolver takes for private."""
    ranges = ("10.0.0.0/8", "192.168.0.0/16", "203.0.113.0/24")
    unbound = "\n  ".join(f"private-address: {each}" for each in ranges)
    _serve_with(campus, dnsmasq="stop-dns-rebind", unbound=unbound)
    return blame(scene.plan.dns)


@fault([FAILS_IN_SPELLS], "wrong-dns-record", "inside")
def dns_rotation_keeps_reused_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The name has two addresses, given in turn, and one is now another site's."""
    other = next(site for site in scene.plan.sites["inside"] if site != scene.site)
    _serve_more_addresses(campus, scene.site.name, [other.address])
    return blame(scene.plan.dns, also=[other.server])


@fault([CANNOT_OPEN], "dns-failure wrong-address config-drift", "outside")
def dns_asks_from_unrouted_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its queries leave from an old service address. The machine's own reach the forwarder."""
    plan, server = scene.plan, services.dns_server(scene.plan)
    old = f"{plan.server_lan.stem.rpartition('.')[0]}.253.53"
    campus.run(plan.dns, f"ip address add {old}/32 dev lo", undo=f"ip address delete {old}/32 dev lo")
    if plan.dns_software == "dnsmasq":
        campus.serve(server.edited(plan.provider_resolver, f"{plan.provider_resolver}@{old}"))
    else:
        campus.serve(server.edited("server:", f"server:\n  outgoing-interface: {old}"))
    return blame(plan.dns)


def _serve_second_resolver(campus: Campus, node: str, *settings: str) -> None:
    text = "\n".join(["no-resolv", "no-hosts", "user=root", "pid-file=", *settings, ""])
    command = "dnsmasq --keep-in-foreground --conf-file=/etc/dnsmasq.conf"
    campus.serve(services.CampusDaemon(node, "dns", command, {"/etc/dnsmasq.conf": text}, 53))


@fault([CANNOT_OPEN], "dns-failure wrong-resolver", "outside")
def resolvers_forward_to_each_other(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Both are up, and each takes the other for the way out."""
    plan = scene.plan
    _serve_second_resolver(campus, plan.server_gateway, f"server={plan.resolver}")
    campus.serve(services.dns_server(plan, forwarder=plan.server_lan.gateway))
    return blame(plan.dns, plan.server_gateway)


@fault([FAILS_IN_SPELLS], "wrong-dns-record dns-failure wrong-resolver config-drift", "inside")
def second_resolver_has_stale_zone(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The PC asks two resolvers in turn, and one has had no copy of the zone since before the site was added."""
    plan, second = scene.plan, scene.plan.server_gateway
    older = [site for site in (*plan.sites["inside"], *plan.sites["ipv6"]) if site != scene.site]
    records = [f"host-record={site.name},{site.address}" for site in older]
    _serve_second_resolver(campus, second, f"server={plan.resolver}", f"local=/{plan.zone}/", *records)
    resolvers = f"nameserver {plan.resolver}\nnameserver {plan.server_lan.gateway}\noptions rotate\n"
    campus.write(scene.pc, "/etc/resolv.conf", resolvers)
    return blame(second, also=[scene.pc, plan.dns])


@fault([CANNOT_OPEN], "wrong-resolver dns-failure", "inside")
def pc_stub_keeps_vpn_domain(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its own stub still sends the campus's zone to the resolver of a VPN that has gone. Other names resolve."""
    plan = scene.plan
    servers = f"server={plan.resolver}", f"server=/{plan.zone}/172.27.0.1"
    _serve_second_resolver(campus, scene.pc, "listen-address=127.0.0.1", "bind-interfaces", *servers)
    campus.write(scene.pc, "/etc/resolv.conf", "nameserver 127.0.0.1\n")
    campus.is_reusable = False  # the stub's settings stay
    return blame(scene.pc)


@fault([CANNOT_OPEN, NO_NETWORK], "dns-failure wrong-address setting-mismatch config-drift")
def dns_replies_from_other_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It was rebuilt as an Unbound on 0.0.0.0 of a host with two addresses. The PCs ignore a stranger's answer."""
    plan, second = scene.plan, scene.unused(scene.plan.server_lan)
    campus.run(
        plan.dns,
        f"ip address add {second}/24 dev eth0\n"
        f"ip route replace default via {plan.server_lan.gateway} src {second}",
    )
    server = services.dns_server(replace(plan, dns_software="unbound"))
    campus.serve(server.edited(f"interface: {plan.resolver}", "interface: 0.0.0.0"))
    campus.is_reusable = False  # Unbound's files stay
    return blame(plan.dns)


@fault([CANNOT_OPEN], "dns-failure setting-mismatch config-drift", "outside")
def dns_forwards_over_tls_to_plain_resolver(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It was rebuilt as an Unbound that encrypts its queries. The forwarder is the right one, and has no TLS."""
    plan = scene.plan
    server = services.dns_server(
        replace(plan, dns_software="unbound"), forwarder=f"{plan.provider_resolver}@853"
    )
    campus.serve(server.edited("forward-zone:", "forward-zone:\n  forward-tls-upstream: yes"))
    campus.is_reusable = False  # Unbound's files stay
    return blame(plan.dns, also=[plan.provider])


@fault([CANNOT_OPEN], "wrong-dns-record dns-failure config-drift", "inside ipv6")
def dns_view_takes_lan_for_guests(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It was rebuilt as an Unbound with views. The record is there, for everyone but this LAN."""
    plan = scene.plan
    server = services.dns_server(replace(plan, dns_software="unbound"))
    view = f'view:\n  name: "guests"\n  local-zone: "{plan.zone}." always_nxdomain\n'
    members = f"  access-control-view: {scene.lan.prefix} guests\n"
    campus.serve(server.edited("forward-zone:", f"{members}{view}forward-zone:"))
    campus.is_reusable = False  # Unbound's files stay
    return blame(plan.dns)


@fault([CANNOT_OPEN], "dns-failure wrong-dns-record service-error", "inside ipv6")
def dns_cannot_read_zone_file(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It was rebuilt as a dnsmasq that drops its privileges. The records are right, and only root can read them."""
    plan, path = scene.plan, "/etc/campus.hosts"
    sites = (*plan.sites["inside"], *plan.sites["ipv6"])
    zone = campus.lab.file(plan.dns, path)
    zone.write_text("".join(f"{site.address} {site.name}\n" for site in sites))
    zone.chmod(0o600)
    server = services.dns_server(
        replace(plan, dns_software="dnsmasq"), dict.fromkeys(site.name for site in sites)
    )
    campus.serve(server.edited("user=root", f"user=nobody\naddn-hosts={path}"))
    campus.is_reusable = False  # the files stay
    return blame(plan.dns)
