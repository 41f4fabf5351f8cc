"""Faults of DHCP."""

from dataclasses import replace

from netops_lab.campus import services, wiring
from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import (
    CANNOT_OPEN,
    CANNOT_REACH,
    DROPS_OUT,
    NO_NETWORK,
    STARTS_LATE,
)


def _take_new_lease(campus: Campus, pc: str) -> None:
    campus.renew(pc)
    if not within(15, campus.lab.file(pc, "/etc/resolv.conf").read_text):
        raise RuntimeError(f"{pc} got no lease.")


def _fail_to_get_lease(campus: Campus, pc: str) -> None:
    """Wait for a second request: until then, the PC is only starting."""
    log = campus.lab.file(pc, "/var/log/syslog")
    before = log.read_text().count("DHCPDISCOVER")
    campus.renew(pc)
    if not within(15, lambda: log.read_text().count("DHCPDISCOVER") >= before + 2):
        raise RuntimeError(f"{pc} did not have to ask twice for a lease.")


def _take_turns_at_gateway(campus: Campus, scene: CampusScene) -> None:
    """Everyday traffic of two PCs with one address: the gateway believes whichever last asked for it."""
    gateway = scene.lan.gateway
    turns = (
        f"ip -n {pc} neigh flush to {gateway}; ip netns exec {pc} ping -nq -c1 -W0.2 {gateway} || true; sleep 1"
        for pc in scene.lan.hosts
    )
    campus.repeat("; ".join(turns))


def _take_lease_with(campus: Campus, pc: str, settings: str) -> None:
    """The PC's client starts again, with more settings."""
    campus.run(pc, f"kill -KILL -- -$(</run/lab/{pc}/dhclient.pid); ip -4 address flush dev eth0")
    campus.serve(services.dhcp_client(pc).edited("retry 5;", f"retry 5;\n{settings}"))
    campus.is_reusable = False  # the lease stays
    if not within(15, campus.lab.file(pc, "/etc/resolv.conf").read_text):
        raise RuntimeError(f"{pc} got no lease.")


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure service-down daemon-down")
def dhcp_server_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.stop(scene.plan.dhcp, "dhcp")
    _fail_to_get_lease(campus, scene.pc)
    return blame(scene.plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure service-down daemon-down")
def dhcp_relay_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.stop(scene.plan.gateway, "relay")
    _fail_to_get_lease(campus, scene.pc)
    return blame(scene.plan.gateway)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-pool-exhausted")
def dhcp_pool_exhausted(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan, pool = scene.plan, services.pool_of(scene.plan, scene.lan)
    taken = {
        f"{pool.stem}.{n}": f"02:{scene.rng.randbytes(5).hex(':')}" for n in range(pool.first, pool.last + 1)
    }
    taken |= {campus.address_of(pc): plan.ports(pc)[0].mac for pc in plan.pcs if pc != scene.pc}
    campus.serve(services.dhcp_server(plan, taken=taken))
    campus.is_reusable = False  # the leases stay
    _fail_to_get_lease(campus, scene.pc)
    return blame(plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-dhcp-option wrong-gateway")
def dhcp_wrong_gateway(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    pool = replace(services.pool_of(scene.plan, scene.lan), gateway=scene.unused(scene.lan))
    campus.serve(services.dhcp_server(scene.plan, pool))
    _take_new_lease(campus, scene.pc)
    return blame(scene.plan.dhcp)


@fault([CANNOT_OPEN], "wrong-dhcp-option wrong-resolver", "inside")
def dhcp_gives_outside_resolver(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It answers, but does not know the campus's zone."""
    pool = replace(services.pool_of(scene.plan, scene.lan), resolver=scene.plan.provider_resolver)
    campus.serve(services.dhcp_server(scene.plan, pool))
    _take_new_lease(campus, scene.pc)
    return blame(scene.plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN], "rogue-dhcp")
def rogue_dhcp_server(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan, rogue = scene.plan, scene.neighbour
    own = campus.address_of(rogue)
    campus.serve(services.dnsmasq_dhcp(rogue, [services.LeaseRange(scene.lan.stem, own, own, 200, 240)]))
    # The real server loses the race, as a far one does.
    relay = f"-- -$(</run/lab/{plan.gateway}/relay.pid)"
    campus.run(plan.gateway, f"kill -STOP {relay}")
    _take_new_lease(campus, scene.pc)
    campus.run(plan.gateway, f"kill -CONT {relay}")
    return blame(rogue)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure wrong-address")
def dhcp_relay_points_at_old_server(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.serve(services.dhcp_relay(scene.plan, scene.unused(scene.plan.server_lan)))
    _fail_to_get_lease(campus, scene.pc)
    return blame(scene.plan.gateway)


@fault([NO_NETWORK, CANNOT_OPEN], "firewall-drop dhcp-failure port-blocked")
def dhcp_snooping_distrusts_uplink(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    switch = scene.lan.switch
    uplink = scene.plan.port(switch, scene.lan.router).name
    campus.filter(switch, "forward", f"iifname {uplink} udp sport 67 counter drop", "bridge")
    _fail_to_get_lease(campus, scene.pc)
    return blame(switch)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-dhcp-option mtu-mismatch", "ipv6")
def dhcp_mtu_too_small_for_ipv6(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Below 1280, a port has no IPv6 at all. IPv4 is well."""
    plan, server = scene.plan, services.dhcp_server(scene.plan)
    if plan.dhcp_software == "dnsmasq":
        campus.serve(server.edited("no-ping", "no-ping\ndhcp-option=option:mtu,1200"))
    else:
        option = '"option-data": [{"name": "interface-mtu", "data": "1200"}],'
        campus.serve(server.edited('"subnet4"', f'{option}\n    "subnet4"'))
    campus.restore_later(scene.pc)
    _take_new_lease(campus, scene.pc)
    return blame(plan.dhcp, also=[scene.pc])


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure wrong-dhcp-option config-drift")
def dhcp_scope_has_wrong_subnet(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The relayed requests match no scope. The other LAN is served."""
    net, _, number = scene.lan.stem.rpartition(".")
    typo = f"{net}.{200 + int(number) % 50}."
    campus.serve(services.dhcp_server(scene.plan).edited(f"{scene.lan.stem}.", typo))
    campus.is_reusable = False  # the LAN's leases are gone
    _fail_to_get_lease(campus, scene.pc)
    return blame(scene.plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure no-lease")
def dhcp_deny_list_has_pc(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The PC was once quarantined."""
    plan, server, mac = scene.plan, services.dhcp_server(scene.plan), scene.plan.ports(scene.pc)[0].mac
    if plan.dhcp_software == "dnsmasq":
        campus.serve(server.edited("no-ping", f"no-ping\ndhcp-host={mac},ignore"))
    else:
        denied = f'"client-classes": [{{"name": "DROP", "test": "pkt4.mac == 0x{mac.replace(":", "")}"}}],'
        campus.serve(server.edited('"subnet4"', f'{denied}\n    "subnet4"'))
    _fail_to_get_lease(campus, scene.pc)
    return blame(plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-dhcp-option no-default-route wrong-gateway")
def dhcp_scope_gives_no_router(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Kea was given the gateway as another option, and dnsmasq an empty list."""
    plan, server, gateway = scene.plan, services.dhcp_server(scene.plan), scene.lan.gateway
    if plan.dhcp_software == "dnsmasq":
        campus.serve(server.edited(f"option:router,{gateway}\n", "option:router\n"))
    else:
        data = f',\n            "data": "{gateway}"'
        campus.serve(server.edited(f'"routers"{data}', f'"time-servers"{data}'))
    _take_new_lease(campus, scene.pc)
    return blame(plan.dhcp, also=[scene.pc])


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure config-drift no-lease")
def dhcp_relay_leaves_out_lan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It runs, and serves the other LAN."""
    relay, port = services.dhcp_relay(scene.plan), scene.plan.port(scene.lan.router, scene.lan.switch)
    campus.serve(replace(relay, command=relay.command.replace(f"-id {port.name} ", "")))
    _fail_to_get_lease(campus, scene.pc)
    return blame(relay.node)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure service-down config-drift no-lease")
def dhcp_server_bound_to_wrong_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It runs, with the interface of the machine that its settings were tried on."""
    plan, server = scene.plan, services.dhcp_server(scene.plan)
    if plan.dhcp_software == "dnsmasq":
        campus.serve(server.edited("no-ping", "no-ping\ninterface=lo"))
    else:
        campus.serve(server.edited('"eth0"', '"lo"'))
    _fail_to_get_lease(campus, scene.pc)
    return blame(plan.dhcp)


@fault([STARTS_LATE], "wrong-dhcp-option wrong-resolver dns-failure")
def dhcp_lists_retired_resolver_first(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Every name resolves, once the PC has given up on the first server."""
    resolvers = f"{scene.unused(scene.plan.server_lan)},{scene.plan.resolver}"
    pool = replace(services.pool_of(scene.plan, scene.lan), resolver=resolvers)
    campus.serve(services.dhcp_server(scene.plan, pool))
    _take_new_lease(campus, scene.pc)
    return blame(scene.plan.dhcp, also=[scene.pc])


@fault([DROPS_OUT], "duplicate-address dhcp-failure")
def dhcp_leases_address_twice(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its leases were restored from an old backup, in which the PC had what its neighbour has now."""
    plan = scene.plan
    taken = {campus.address_of(scene.neighbour): plan.ports(scene.pc)[0].mac}
    campus.serve(services.dhcp_server(plan, taken=taken))
    _take_new_lease(campus, scene.pc)
    _take_turns_at_gateway(campus, scene)
    return blame(plan.dhcp, scene.neighbour, scene.pc)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure wrong-address config-drift no-lease")
def dhcp_relay_uses_new_primary_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A subnet for printers went on the port ahead of the PCs' own, and no scope matches the relay's address."""
    router = scene.lan.router
    port = scene.plan.port(router, scene.lan.switch)
    own, added = (
        f"{each} dev {port.name}" for each in (port.address, f"{scene.lan.stem.rpartition('.')[0]}.222.1/24")
    )
    campus.run(router, f"ip address add {added}; ip address delete {own}; ip address add {own}")
    campus.is_reusable = False  # the relay reads its addresses only as it starts
    campus.serve(services.dhcp_relay(scene.plan))
    _fail_to_get_lease(campus, scene.pc)
    return blame(router, scene.plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN], "wrong-dhcp-option wrong-address")
def dhcp_gives_too_wide_mask(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The PC takes the servers, and its resolver among them, for neighbours."""
    plan, server = scene.plan, services.dhcp_server(scene.plan)
    if plan.dhcp_software == "dnsmasq":
        campus.serve(server.edited("no-ping", "no-ping\ndhcp-option=option:netmask,255.255.0.0"))
    else:
        # Kea takes the mask from the subnet.
        campus.serve(server.edited(f"{scene.lan.stem}.0/24", f"{scene.lan.stem}.0/16"))
    campus.is_reusable = False
    _take_new_lease(campus, scene.pc)
    return blame(plan.dhcp, also=[scene.pc])


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure config-drift no-lease")
def dhcp_relay_discards_replies(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its uplinks are listed as ports for clients. The server hears each request, and makes an offer."""
    relay = services.dhcp_relay(scene.plan)
    campus.serve(replace(relay, command=relay.command.replace("-iu ", "-id ")))
    _fail_to_get_lease(campus, scene.pc)
    return blame(relay.node)


@fault([DROPS_OUT], "duplicate-address dhcp-failure")
def cloned_pcs_share_client_id(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """They came from one image, so the server takes them for one client."""
    for pc in (scene.neighbour, scene.pc):
        _take_lease_with(campus, pc, 'send dhcp-client-identifier "desktop-image";')
    _take_turns_at_gateway(campus, scene)
    return blame(scene.pc, scene.neighbour, also=[scene.plan.dhcp])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-dhcp-option no-default-route", "outside")
def dhcp_classless_routes_omit_default(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A client that takes option 121 ignores the router option, so it reaches only the campus."""
    plan, server, gateway = scene.plan, services.dhcp_server(scene.plan), scene.lan.gateway
    if plan.dhcp_software == "dnsmasq":
        routes = f"dhcp-option=tag:lan{plan.lans.index(scene.lan)},121,10.0.0.0/8,{gateway}"
        campus.serve(server.edited("no-ping", f"no-ping\n{routes}"))
    else:
        data, router = bytes([8, 10, *map(int, gateway.split("."))]).hex(), f'"data": "{gateway}"'
        campus.serve(
            server.edited(router, f'{router}}}, {{"code": 121, "csv-format": false, "data": "{data}"')
        )
    option = "rfc3442-classless-static-routes"
    _take_lease_with(
        campus, scene.pc, f"option {option} code 121 = array of unsigned integer 8;\nalso request {option};"
    )
    return blame(plan.dhcp, also=[scene.pc])


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure no-lease wrong-dhcp-option setting-mismatch")
def pc_requires_option_nobody_offers(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its new image takes no lease without a time server, so it turns down each offer."""
    pc, log = scene.pc, campus.lab.file(scene.pc, "/var/log/syslog")
    before = log.read_text().count("DHCPDISCOVER")
    campus.run(pc, f"kill -KILL -- -$(</run/lab/{pc}/dhclient.pid); ip -4 address flush dev eth0")
    campus.restore_later(pc)
    settings = "retry 5;\nalso request ntp-servers;\nrequire ntp-servers;"
    campus.serve(services.dhcp_client(pc).edited("retry 5;", settings))
    if not within(15, lambda: log.read_text().count("DHCPDISCOVER") >= before + 2):
        raise RuntimeError(f"{pc} did not have to ask twice for a lease.")
    return blame(pc, also=[scene.plan.dhcp])


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure no-lease not-addressed config-drift")
def pc_declines_every_lease(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A VPN client's hook fails, which the DHCP client takes to mean that the address is in use."""
    pc, log = scene.pc, campus.lab.file(scene.pc, "/var/log/syslog")
    hook = '[ "$reason" != BOUND ] || /opt/vpn/bin/on-lease || exit 1\n'
    campus.lab.file(pc, "/etc/dhcp/dhclient-enter-hooks").write_text(hook)
    campus.is_reusable = False  # the server sets the declined addresses aside
    campus.renew(pc)
    if not within(15, lambda: "DHCPDECLINE" in log.read_text()):
        raise RuntimeError(f"{pc} declined no lease.")
    return blame(pc, also=[scene.plan.dhcp])


@fault([NO_NETWORK, CANNOT_OPEN], "firewall-drop dhcp-failure")
def dhcp_firewall_forgets_relays(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It lets in requests from a client's port, 68. A relay sends from 67."""
    campus.filter(scene.plan.dhcp, "input", "udp sport 68 udp dport 67 accept; udp dport 1-1023 counter drop")
    _fail_to_get_lease(campus, scene.pc)
    return blame(scene.plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure port-errors no-lease firewall-drop firmware-regression")
def dhcp_snooping_spoils_checksums(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The switch edits each offer and gets its checksum wrong. The offers arrive, and the PC discards them."""
    switch = scene.lan.switch
    campus.filter(switch, "forward", "udp sport 67 udp checksum set 0x1d0f", "bridge")
    _fail_to_get_lease(campus, scene.pc)
    return blame(switch, also=[scene.pc])


@fault([NO_NETWORK, CANNOT_OPEN], "wrong-address wrong-dhcp-option dhcp-failure")
def dhcp_reserves_broadcast_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The reservation is from when the LAN was a /23, in which .255 was an address like any other."""
    plan, server, mac = scene.plan, services.dhcp_server(scene.plan), scene.plan.ports(scene.pc)[0].mac
    address, subnet = f"{scene.lan.stem}.255", f'"subnet": "{scene.lan.prefix}",'
    if plan.dhcp_software == "dnsmasq":
        campus.serve(server.edited("no-ping", f"no-ping\ndhcp-host={mac},{address}"))
    else:
        reserved = f'"reservations": [{{"hw-address": "{mac}", "ip-address": "{address}"}}],'
        campus.serve(server.edited(subnet, f"{subnet}\n        {reserved}"))
    campus.is_reusable = False  # the lease stays
    _take_new_lease(campus, scene.pc)
    return blame(plan.dhcp, also=[scene.pc])


@fault([NO_NETWORK, CANNOT_OPEN], "disk-full volume-full dhcp-failure")
def dhcp_cannot_record_leases(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It was rebuilt as a Kea, whose volume is now full. It makes offers, and grants none that it cannot write."""
    server, folder = services.dhcp_server(replace(scene.plan, dhcp_software="kea")), "/var/lib/kea"
    campus.stop(server.node, server.name)
    campus.run(server.node, f"mount -t tmpfs -o size=1m,mode=750 leases {folder}")
    campus.serve(server)
    # The file's last block would still have room.
    campus.run(
        server.node,
        f"cd {folder}; yes '' | head -c $((4096 - $(stat -c %s kea-leases4.csv))) >>kea-leases4.csv\n"
        "head -c 1M /dev/zero >leases-backup.tar || true",
    )
    campus.is_reusable = False
    campus.renew(scene.pc)
    if not within(15, lambda: "DHCPNAK" in campus.lab.file(scene.pc, "/var/log/syslog").read_text()):
        raise RuntimeError(f"{server.node} did not refuse {scene.pc} its lease.")
    return blame(server.node)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure no-lease config-drift")
def dhcp_serves_only_registered_macs(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The pools have room. The PC's card was replaced, and the register still has the old one."""
    plan, server = scene.plan, services.dhcp_server(scene.plan)
    old = f"02:{scene.rng.randbytes(5).hex(':')}"
    macs = {pc: old if pc == scene.pc else plan.ports(pc)[0].mac for pc in plan.pcs}
    if plan.dhcp_software == "dnsmasq":
        register = "".join(f"\ndhcp-host={mac},{pc}" for pc, mac in macs.items())
        campus.serve(server.edited("no-ping", f"no-ping\ndhcp-ignore=tag:!known{register}"))
    else:
        register = ", ".join(f'{{"hw-address": "{mac}", "hostname": "{pc}"}}' for pc, mac in macs.items())
        known = f'"reservations-global": true,\n    "reservations": [{register}],\n    "subnet4"'
        campus.serve(server.edited('"subnet4"', known).edited('"pool":', '"client-class": "KNOWN", "pool":'))
    _fail_to_get_lease(campus, scene.pc)
    return blame(plan.dhcp, also=[scene.pc])


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure service-error service-down no-lease")
def dhcp_relay_listens_on_removed_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The LAN's port was made again under the same name. The relay runs, with its socket on the old one."""
    plan, lan = scene.plan, scene.lan
    near, far = plan.port(lan.router, lan.switch), plan.port(lan.switch, lan.router)
    ends = [f"name {port.name} netns {port.node} address {port.mac} gso_max_segs 1" for port in (near, far)]
    campus.run(lan.router, f"ip link delete {near.name}")
    campus.run(None, f"ip link add {ends[0]} type veth peer {ends[1]}")
    for node in (lan.router, lan.switch):
        campus.run(None, wiring.addressing(plan, node))
    campus.is_reusable = False
    _fail_to_get_lease(campus, scene.pc)
    return blame(lan.router)
