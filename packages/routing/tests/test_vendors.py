"""Each vendor's own syntax and defaults. In each, x is between a and b of IOS, on 10.0.1.0/30 and 10.0.2.0/30."""

import random

import pytest

from netops_routing.changes import Edit
from netops_routing.question import PacketOptions
from netops_routing.trace import trace
from support.routers import bgp, plainly, saved, write_network

JUNOS = """
    ## Last commit: 2026-01-01
    groups {
        CORE { interfaces { <ge-*> { unit <*> { family inet { filter { input EDGE; } } } } } }
    }
    system { host-name x; }
    interfaces {
        ge-0/0/1 { apply-groups CORE; unit 0 { family inet { address 10.0.1.2/30; } family iso; } }
        ge-0/0/2 { description "to { b"; unit 0 { family inet { address 10.0.2.2/30; } family iso; } }
        lo0 { unit 0 { family inet { address 9.9.9.9/32; } family iso { address 49.0001.0000.0000.0009.00; } } }
    }
    routing-options {
        autonomous-system 9;
        static { inactive: route 9.9.9.2/32 discard; route 7/8 { discard; community 9:7; } }
    }
    protocols {
        bgp {
            group PEERS {
                type external; /* both */
                export [ NO-BOGONS STATICS ];
                neighbor 10.0.1.1 { peer-as 1; }
                neighbor 10.0.2.1 { peer-as 2; import FROM-B; }
            }
        }
    }
    policy-options {
        prefix-list PEERS { apply-path "protocols bgp group <*> neighbor <*>"; }
        policy-statement NO-BOGONS { term ten { from { route-filter 10.0.0.0/8 orlonger; } then reject; } }
        policy-statement STATICS { from { protocol static; community OWN; } then accept; }
        policy-statement FROM-B {
            term own { from { as-path B; route-filter 9.0.0.0/8 upto /32; } then accept; }
            then reject;
        }
        as-path B "[2-5]+";
        community OWN members "9:*";
    }
    firewall { family inet { filter EDGE {
        term peers { from { source-prefix-list { PEERS; } } then accept; }
        term ssh { from { protocol tcp; destination-port [ ssh telnet ]; } then { count c; discard; } }
        term rest { then accept; }
    } } }
"""
XR = """
    !! IOS XR Configuration 7.5.2
    hostname x
    interface TenGigE0/0/0/1
     ipv4 address 10.0.1.2 255.255.255.252
    !
    interface TenGigE0/0/0/2
     ipv4 address 10.0.2.2/30
    !
    prefix-set LOOPS
      # the routers
      9.9.9.0/24 ge 32,
      7.0.0.0/8
    end-set
    route-policy FROM($asn)
      if not destination in LOOPS or as-path length ge 3 then
        drop
      elseif (as-path neighbor-is '$asn' and community is-empty) then
        set community (9:$asn) additive
      endif
    end-policy
    route-policy OUT
      if community matches-any (9:[1..2]) or protocol is static then
        pass
      endif
    end-policy
    router static
     address-family ipv4 unicast
      7.0.0.0/8 Null0
     !
    !
    router bgp 9
     address-family ipv4 unicast
      redistribute static
     !
     neighbor-group PEERS
      address-family ipv4 unicast
       route-policy OUT out
      !
     !
     neighbor 10.0.1.1
      remote-as 1
      use neighbor-group PEERS
     !
     neighbor 10.0.2.1
      remote-as 2
      use neighbor-group PEERS
      address-family ipv4 unicast
       route-policy FROM(2) in
      !
     !
    !
    end
"""
NXOS = """
    version 9.3(8) Bios:version
    hostname x
    feature bgp
    ip route 7.0.0.0/8 Null0
    route-map ALL permit 10
    interface Ethernet1/1
      no switchport
      ip address 10.0.1.2/30
      no shutdown
    interface Ethernet1/2
      switchport access vlan 2
    interface Vlan2
      no shutdown
      ip address 10.0.2.2/30
    router bgp 9
      address-family ipv4 unicast
        redistribute static route-map ALL
      template peer PEERS
        address-family ipv4 unicast
      neighbor 10.0.1.1
        inherit peer PEERS
        remote-as 1
      neighbor 10.0.2.0/30 remote-as 2
        inherit peer PEERS
"""
ROUTEROS = """
    # 2026-01-01 00:00:00 by RouterOS {version}
    /interface ethernet
    set [ find default-name=ether1 ] name=up
    /ip pool
    add name=subs ranges=7.1.0.1-7.1.0.99
    /ppp profile
    add name=home remote-address=subs
    /ip address
    add address=10.0.1.2/30 interface=up network=10.0.1.0
    add address=10.0.2.2/30 comment="to \\"b\\"" interface=ether2 \\
        network=10.0.2.0
    /ip firewall filter
    add action=drop chain=forward dst-port=22,23 in-interface=up protocol=tcp src-address=!10.0.1.0/30
    /ip firewall nat
    add action=masquerade chain=srcnat out-interface=ether2 src-address=172.16.0.0/12
    /system identity
    set name=x
"""
ROUTEROS_6 = (
    ROUTEROS.format(version="6.49.10")
    + """
    /ip route
    add distance=1 dst-address=7.0.0.0/8 type=blackhole
    /routing bgp instance
    set default as=9 redistribute-static=yes
    /routing bgp peer
    add name=a remote-address=10.0.1.1 remote-as=1
    add in-filter=from-b name=b remote-address=10.0.2.1 remote-as=2
    /routing filter
    add action=discard chain=from-b invert-match=yes prefix=9.0.0.0/8 prefix-length=8-32
"""
)
ROUTEROS_7 = (
    ROUTEROS.format(version="7.16")
    + """
    /ip route
    add blackhole dst-address=7.0.0.0/8
    /routing bgp template
    set default as=9 output.redistribute=static
    /routing bgp connection
    add local.role=ebgp name=a remote.address=10.0.1.1/32 .as=1 templates=default
    add input.filter=from-b local.role=ebgp name=b remote.address=10.0.2.1 templates=default
    /routing filter rule
    add chain=from-b rule="if (dst in 9.0.0.0/8 && not bgp-as-path ^3) {set bgp-local-pref +5; accept} else {reject}"
"""
)
VENDORS = {"junos": JUNOS, "xr": XR, "nxos": NXOS, "routeros6": ROUTEROS_6, "routeros7": ROUTEROS_7}


def between(home, text):
    write_network(
        home / "net", "a-x b-x", a=bgp(1, n1_2=9), b=bgp(2, "network 9.9.9.2 mask 255.255.255.255", n2_2=9)
    )
    return saved(home / "net", x=text)


def pasted(snapshot, text):
    return snapshot.changed([Edit(device="x", add_lines=text.split("|"))])


@pytest.mark.parametrize("vendor", VENDORS)
def test_it_passes_routes_on_and_announces_its_own(home, vendor):
    snapshot, ping = between(home, VENDORS[vendor]), PacketOptions("9.9.9.1", "icmp")
    assert plainly(trace(snapshot, "a", "b", packet=ping)) == ("delivered", "axb")
    assert plainly(trace(snapshot, "a", "7.7.7.7", packet=ping)) == ("blackhole", "ax")


@pytest.mark.parametrize(
    ("vendor", "lines", "words"),
    [
        ("junos", "[edit]|me@x# set interfaces ge-0/0/2 disable|me@x# commit", "is shut (change 1:2)"),
        ("junos", "deactivate protocols bgp group PEERS neighbor 10.0.2.1", "no chain"),
        ("junos", "delete policy-options policy-statement FROM-B term own", "policy FROM-B denies it"),
        ("junos", 'edit policy-options|set as-path B "2 .+"', "policy FROM-B denies it"),
        (
            "junos",
            "set policy-options policy-statement FROM-B term own from route-filter 9.9.0.0/16 exact",
            "denies it",
        ),
        (
            "junos",
            "edit policy-options policy-statement FROM-B|set term no then reject|insert term no before term own",
            "term no",
        ),
        (
            "junos",
            "policy-options {|  policy-statement NO-BOGONS { term two { then reject; } }|}",
            "term two",
        ),
        ("junos", "activate routing-options static route 9.9.9.2/32", "policy NO-BOGONS STATICS accepts it"),
        ("xr", "RP/0/RP0/CPU0:x(config)#interface Te0/0/0/2 shutdown|commit", "is shut"),
        (
            "xr",
            "router bgp 9|neighbor 10.0.2.1|address-family ipv4 unicast|no route-policy FROM(2) in",
            "which Cisco IOS-XR requires",
        ),
        (
            "xr",
            "router bgp 9 neighbor 10.0.2.1 address-family ipv4 unicast route-policy FROM(3) in",
            "no part of x's route policy FROM(3)",
        ),
        ("xr", "prefix-set LOOPS|9.9.9.0/24|end-set", "route policy FROM(2) denies it"),
        ("nxos", "interface Ethernet1/2|shutdown", "no port of its VLAN is up"),
        ("nxos", "router bgp 9|template peer PEERS|no address-family ipv4 unicast", "has not activated"),
        ("routeros6", "[admin@x] > /routing bgp peer disable b", "no chain"),
        (
            "routeros6",
            "/routing filter|set [find chain=from-b] invert-match=no",
            "filter chain from-b denies it",
        ),
        ("routeros7", "/interface/disable ether2", "is shut"),
        ("routeros7", "/routing filter rule remove [find]", "filter chain from-b, which denies everything"),
    ],
)
def test_a_change_in_its_own_words(home, vendor, lines, words):
    found = trace(pasted(between(home, VENDORS[vendor]), lines), "a", "b")
    assert (found.outcome, found.warnings) == ("no_route", [])
    assert words in " ".join(found.missing)


@pytest.mark.parametrize(
    ("vendor", "lines"),
    [
        ("junos", "set interfaces ge-0/0/22 disable"),
        ("junos", "delete protocols bgp group PEER"),
        ("junos", "set protocls bgp group PEERS disable"),
        ("junos", "rename interfaces ge-0/0/22 to ge-0/0/3"),
        ("xr", "interface Te0/0/0/22 shutdown"),
        ("routeros7", "/routing bgp connection disable bb"),
        ("routeros7", "/interface disable ether22"),
        ("routeros7", "/ip rout add gateway=10.0.1.1"),
    ],
)
def test_a_slip_in_a_change_is_named(home, vendor, lines):
    assert "change 1:1" in trace(pasted(between(home, VENDORS[vendor]), lines), "x", "b").summary


@pytest.mark.parametrize("vendor", ["junos", "routeros6", "routeros7"])
def test_its_firewall(home, vendor):
    snapshot = between(home, VENDORS[vendor])
    asked = (("172.16.0.1", 22), ("172.16.0.1", 80), ("10.0.1.1", 22))
    found = [trace(snapshot, "a", "b", packet=PacketOptions(source, "tcp", port)) for source, port in asked]
    assert [plainly(each)[0] for each in found] == ["blackhole", "delivered", "delivered"]
    assert ("from 10.0.2.2" in found[1].arrives_as[0]) == (vendor != "junos")


def test_routeros_pools_and_routing_marks(home):
    snapshot, packet = between(home, ROUTEROS_7), PacketOptions("9.9.9.1", "udp", 53)
    assert plainly(trace(snapshot, "a", "7.1.0.99", packet=packet)) == ("delivered", "ax")
    marked = "/ip firewall mangle add action=mark-routing chain=prerouting new-routing-mark=T protocol=udp"
    changed = pasted(
        snapshot, f"{marked}|/ip route add dst-address=7.7.0.0/16 gateway=10.0.2.1 routing-table=T"
    )
    assert [trace(changed, "a", each, packet=packet).paths[0][:3] for each in ("7.7.7.7", "7.8.8.8")] == [
        [*"axb"],
        [*"ax"],
    ]


@pytest.mark.parametrize(
    ("vendor", "lines"),
    [
        ("junos", "set protocols isis interface all|set protocols isis level 1 disable"),
        (
            "junos",
            "set protocols ospf area 0 interface ge-0/0/1|set protocols ospf area 0.0.0.0 interface ge-0/0/2.0 passive",
        ),
        (
            "xr",
            "router isis 1|net 49.0001.0000.0000.0009.00|interface Te0/0/0/1|address-family ipv4 unicast|interface Te0/0/0/2|passive|address-family ipv4 unicast",
        ),
        ("xr", "router ospf 1|passive enable|area 0|interface Te0/0/0/1|passive disable|interface Te0/0/0/2"),
        (
            "nxos",
            "router ospf U|interface Ethernet1/1|ip router ospf U area 0.0.0.0|interface Vlan2|ip router ospf U area 0",
        ),
        ("routeros6", "/routing ospf network add area=backbone network=10.0.0.0/16"),
        (
            "routeros7",
            "/routing ospf instance add name=i|/routing ospf area add instance=i name=b|/routing ospf interface-template add area=b",
        ),
    ],
)
def test_its_igp_meets_that_of_ios(home, vendor, lines):
    both = "router ospf 1|network 10.0.0.0 0.0.255.255 area 0|router isis|net 49.0001.0000.0000.0001.00|int g0/1|ip router isis"
    snapshot = pasted(between(home, VENDORS[vendor]), lines).changed(
        [Edit(device="a", add_lines=both.split("|"))]
    )
    found = trace(snapshot, "a", "10.0.2.1", packet=PacketOptions("9.9.9.1", "icmp"))
    assert (plainly(found), found.reasons[0].protocol) == (
        ("delivered", "axb"),
        "isis" if "isis" in lines else "ospf",
    )


def test_junos_instances(home):
    snapshot = pasted(between(home, JUNOS), "edit routing-instances R|set instance-type virtual-router")
    leaks = {
        "set routing-instances R routing-options static route 0/0 next-table inet.0": "delivered",
        "set routing-instances R routing-options instance-import L|edit policy-options policy-statement L|set from instance master|set then accept": "delivered",
        "set routing-options rib-groups G import-rib [ inet.0 R.inet.0 ]|set protocols bgp family inet unicast rib-group G": "delivered",
        "set routing-options rib-groups G import-rib [ inet.0 R.inet.0 ]|set routing-options static rib-group G": "no_route",
    }
    assert {lines: plainly(trace(pasted(snapshot, lines), "x", "b", vrf="R"))[0] for lines in leaks} == leaks


@pytest.mark.parametrize("vendor", VENDORS)
def test_no_damage_to_a_file_causes_a_crash(home, vendor):
    chance, words = random.Random(vendor), VENDORS[vendor].replace("\n", " \n ").split(" ")
    between(home, VENDORS[vendor])
    for _ in range(40):
        kept = [
            each if at < 30 or chance.random() < 0.93 else chance.choice(["", chance.choice(words)])
            for at, each in enumerate(words)
        ]
        snapshot = saved(home / "net", x=" ".join(kept).replace(" \n ", "\n"))
        assert trace(snapshot, "a", "9.9.9.2", packet=PacketOptions("9.9.9.1", "tcp", 22)).paths[0][0] == "a"


def test_a_route_policy_with_endless_branches_is_named_as_not_modelled(home):
    branches = "".join(f"      elseif med eq {n} then\n        drop\n" for n in range(1500))
    text = XR.replace("      elseif (as-path", f"{branches}      elseif (as-path")
    assert "route-policy FROM" in str(trace(between(home, text), "a", "b").not_modelled)
