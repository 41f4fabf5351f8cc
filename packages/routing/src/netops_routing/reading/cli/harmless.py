"""Statements that are known not to move traffic. In a block, whatever is neither here nor modelled is named."""

from netops_routing.reading.phrases import Phrases

# Common ones, which need no further look.
ON_THEIR_OWN = Phrases("""
    aaa, agentx, alias, archive, banner, bfd, bgp route-map delay-timer, boot, boot-end-marker,
    boot-start-marker, Building, call-home, cdp, class-map, clear, clock, commit, configure, control-plane,
    copy, crypto key, crypto pki, Current, debug, diagnostic, do, enable, errdisable, event, flow,
    frr, ip arp, ip bgp-community, ip cef, ip classless, ip dhcp excluded-address, ip domain,
    ip domain-lookup, ip domain-name, ip forward-protocol, ip ftp, ip host, ip http, ip icmp, ip igmp,
    ip multicast-routing, ip name-server, ip pim, ip radius, ip scp, ip sla, ip source-route, ip ssh,
    ip subnet-zero, ip tacacs, ip tcp, ip tftp, ipv6 cef, key chain, license, line, lldp, log, logging, login,
    management, multilink, ntp, password, platform, policy-map, privilege, radius, radius-server, redundancy,
    service, show, snmp, snmp-server, spanning-tree, ssh, tacacs, tacacs-server, terminal, track, transceiver,
    username, version, vtp, write, zebra
""")
# These hold other statements up, so a change to one is named.
UNLESS_CHANGED = Phrases("control-plane, ip cef, ip sla, ipv6 cef, key chain, track, vtp mode")
IDLE_FEATURES = Phrases(
    "bash-shell, grpc, lldp, netconf, netflow, ntp, nxapi, scp-server, sflow, sftp-server, ssh, tacacs+, telnet"
)
IN_A_PORT = Phrases("""
    access-session, arp, authentication, auto, bfd, bundle, carrier-delay, cdp, channel-protocol, clns, clock,
    crc, dampening, delay, dot1x, duplex, error-correction, ethernet, evpn, fabric forwarding, fair-queue,
    fec, flow, flowcontrol, framing, full-duplex, glbp, half-duplex, history, hold-queue, hsrp, ip accounting,
    ip arp, ip attached-host, ip authentication, ip bandwidth, ip bandwidth-percent, ip bfd, ip cgmp,
    ip dampening-change, ip delay, ip dhcp, ip directed-broadcast, ip distribute-list, ip flow, ip forward,
    ip hello-interval, ip helper-address, ip hold-time, ip igmp, ip irdp, ip local-proxy-arp, ip mask-reply,
    ip mroute-cache, ip multicast, ip nbar, ip ospf bfd, ip ospf graceful-restart, ip ospf neighbor,
    ip ospf priority, ip ospf retransmit-interval, ip ospf transmit-delay, ip passive-interface, ip pim,
    ip proxy-arp, ip redirects, ip rip, ip route-cache, ip router eigrp, ip router rip, ip rsvp, ip sap,
    ip split-horizon, ip summary-address, ip tcp, ip unreachables, ip virtual-reassembly,
    ipv4 directed-broadcast, ipv4 helper-address, ipv4 point-to-point, ipv4 redirects, ipv4 tcp-mss-adjust,
    ipv4 unreachables, ipv6 dhcp, ipv6 eigrp, ipv6 enable, ipv6 flow, ipv6 link-local, ipv6 mld, ipv6 mtu,
    ipv6 nd, ipv6 ospf bfd, ipv6 ospf priority, ipv6 ospf retransmit-interval, ipv6 ospf6 bfd,
    ipv6 ospf6 priority, ipv6 ospf6 retransmit-interval, ipv6 pim, ipv6 redirects, ipv6 unreachables,
    isis bfd, isis csnp-interval, isis hello, isis hello-interval, isis hello-multiplier, isis hello-padding,
    isis ipv6 bfd, isis lsp-interval, isis priority, isis psnp-interval, isis retransmit-interval,
    isis three-way-handshake, keepalive, l2-protocol, lacp, link, link-detect, lldp, load-interval, logging,
    mab, mac-address, macro, mdix, media-type, medium, mlag, mls, monitor, mop, mpls ldp, mpls label,
    mpls mtu, mpls traffic-eng, multicast, negotiate, negotiation, node-segment, ntp, peer, port-channel, pos,
    power, ppp, pppoe, priority-flow-control, priority-queue, proxy-arp, ptp, qos, queue-set, rcv-queue,
    serial, service-policy input, service-policy output, service-policy type qos, service-policy type queuing,
    sflow, snmp, spanning-tree, srr-queue, standby, storm-control, sw, switchport, transceiver, tx-queue,
    udld, vpc, vrrp, vtp, wrr-queue
""")
IN_BGP = Phrases("""
    additional-paths install, additional-paths selection, advertise l2vpn, advertise ipv4, advertise ipv6,
    allocate-label, bfd, bgp additional-paths install, bgp additional-paths select,
    bgp advertise-best-external, bgp asnotation, bgp bestpath cost-community, bgp bestpath ecmp-fast,
    bgp convergence, bgp dampening, bgp default show-hostname, bgp enforce-first-as,
    bgp fast-external-failover, bgp fast-external-fallover, bgp graceful-restart,
    bgp hard-administrative-reset, bgp listen limit, bgp log, bgp log-neighbor-changes, bgp nexthop,
    bgp scan-time, bgp sso, bgp suppress-duplicates, bgp suppress-fib-pending, bgp transport,
    bgp update-delay, coalesce-time, dampening, event-history, export vpn, graceful-restart,
    graceful-restart-helper, import vpn, label, log-neighbor-changes, nexthop trigger-delay, nsr, rd,
    read-quanta, reconnect-interval, retain, synchronization, timers, update, update-delay, write-quanta
""")
OF_A_NEIGHBOR = Phrases("""
    advertisement-interval, bfd, bmp-activate, capability, dont-capability-negotiate, dscp, enforce-first-as,
    fall-over, graceful-restart, graceful-restart-helper, ha-mode, idle-restart-timer, link-bandwidth,
    log-neighbor-changes, low-memory, next-hop address-family, out-delay, rib-in, session-open-mode,
    soft-reconfiguration, timers, transport path-mtu-discovery, transport pmtud, version
""")
IN_OSPF = Phrases("""
    address-family, bfd, capability, fast-reroute, graceful-restart, graceful-restart-helper, ignore, ispf,
    log, log-adjacency-changes, max-lsa, maximum redistributed-prefixes, mpls ldp, mpls ldp-sync,
    mpls traffic-eng, name-lookup, nsf, nsr, prefix-sid, priority, refresh, retransmit-interval, router-info,
    snmp, timers, transmit-delay, write-multiplier
""")
IN_ISIS = Phrases("""
    bfd, csnp-interval, fast-flood, fast-reroute, graceful-restart, hello, hello-interval, hello-multiplier,
    hello-padding, hostname, ignore-lsp-errors, ispf, log, log-adjacency-changes, lsp-gen-interval, lsp-mtu,
    lsp-refresh-interval, max-lsp-lifetime, microloop, mpls ldp, mpls traffic-eng, mpls-te, multi-topology,
    nsf, nsr, prc-interval, prefix-sid, priority, purge-originator, retransmit-interval, router-id,
    single-topology, spf, spf-delay-ietf, spf-interval, timers, topology
""")
# Both ends are taken to agree on these, unless a change touches one.
ISIS_KEYS = Phrases("""
    area-password, authentication, authentication-check, authentication-type, domain-password, hello-password,
    isis authentication, isis authentication-type, isis password, lsp-password
""")
IN_A_VRF = Phrases(
    "bgp next-hop, description, exit-vrf, ip domain-name, ip name-server, ip pim, maximum, mdt, rd, vpn"
)
# Outside any block there is far more that is harmless than can be listed, and only these are not.
MATTER_ON_THEIR_OWN = {
    "traffic": Phrases("""
        ip local policy, ip nat, ipv6 local policy, ipv6 nat, l2vpn, nat64, service cgn, vlan filter,
        zone-pair
    """),
    "routes": Phrases(
        "ip default-network, ip import-table, ip protocol, ipv6 protocol, segment-routing traffic-eng"
    ),
    "outside": Phrases("ip default-gateway"),
}
