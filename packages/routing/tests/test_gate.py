"""Changes that must not pass a gate, and paths that rest on more than routes."""

import pytest

from netops_routing.changes import Edit
from netops_routing.question import PacketOptions
from netops_routing.review import review
from netops_routing.trace import trace
from support.routers import bgp, network, paths, plainly, saved, typed

CUSTOMER = "198.51.100.9"
TRANSIT = (
    "set interfaces xe-2/0/0 unit 0 family inet address 100.100.0.1/30;"
    "set protocols bgp group T peer-as 64496;set protocols bgp group T neighbor 100.100.0.2"
)
IMPORT = "set protocols bgp group I import P;edit policy-options policy-statement P term t;"
OSPF = "router ospf 1; network 0.0.0.0 255.255.255.255 area 0;!;"


def junos(number, links, peer=None):
    lines = [
        f"interfaces lo0 unit 0 family inet address 10.255.0.{number}/32",
        f"interfaces lo0 unit 0 family iso address 49.0001.0000.0000.000{number}.00",
        "routing-options autonomous-system 65000",
        "protocols isis level 1 disable",
        'protocols isis level 2 authentication-key "$9$abc"',
        "protocols isis interface lo0.0 passive",
    ]
    for link, address in links.items():
        lines += [f"interfaces xe-0/{link}/{each} gigether-options 802.3ad ae{link}" for each in (0, 1)]
        families = (f"inet address {address}/31", "iso", "mpls")
        lines += [f"interfaces ae{link} unit 0 family {each}" for each in families]
        lines += [f"protocols {each} interface ae{link}.0" for each in ("isis", "ldp")]
    if peer:
        own = ("type internal", f"local-address 10.255.0.{number}", "export S", f"neighbor 10.255.0.{peer}")
        lines += [f"protocols bgp group I {each}" for each in own]
        actions = ("from protocol [ static direct ]", "then next-hop self", "then accept")
        lines += [f"policy-options policy-statement S term t {each}" for each in actions]
    if number == 3:
        lines += [
            "interfaces ge-1/0/0 unit 0 family inet address 192.0.2.1/30",
            "routing-options static route 198.51.100.0/24 next-hop 192.0.2.2",
        ]
    return "".join(f"set {each}\n" for each in ["version 21.4R3", *lines])


CORE = {
    "a": junos(1, {0: "10.0.0.0"}, 3),
    "b": junos(2, {0: "10.0.0.1", 1: "10.0.0.2"}),
    "c": junos(3, {1: "10.0.0.3"}, 1),
}


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    """Its middle router has no BGP, so only a label gets the customer's traffic across."""
    return saved(tmp_path_factory.mktemp("core"), **CORE)


@pytest.mark.parametrize(
    ("router", "lines"),
    [
        ("b", "delete protocols ldp interface ae1.0"),
        ("b", "delete interfaces ae1 unit 0 family mpls"),
        ("c", "set firewall filter RE term z then discard;set interfaces lo0.0 family inet filter input RE"),
        ("b", "deactivate interfaces xe-0/1/0;deactivate interfaces xe-0/1/1"),
        ("b", "set interfaces ae1 aggregated-ether-options minimum-links 2;set interfaces xe-0/1/0 disable"),
        ("b", "delete protocols isis level 2 authentication-key"),
        ("c", "set routing-options static route 198.51.100.0/24 discard"),
        ("c", "set routing-options static route 198.51.100.0/24 no-readvertise"),
        (
            "a",
            "set policy-options policy-statement F then reject;set routing-options forwarding-table export F",
        ),
        ("b", "edit protocols bgp;top set interfaces ae1 disable"),
        ("b", "edit protocols;edit ldp;exit;set isis interface ae1.0 disable"),
        ("b", "edit protocols isis interface ae0.0;up;set interface ae1.0 disable"),
        ("b", "wildcard delete interfaces ae*"),
        ("b", "rename interfaces ae1 unit 0 family inet address 10.0.0.2/31 to address 10.9.0.2/31"),
        ("b", "del int ae1"),
        ("b", "delete protocols isis interface ae1"),
    ],
)
def test_a_junos_change_that_loses_the_customer(core, router, lines):
    report = review(core, typed(core, **{router: lines}))
    lost = {(each.source, each.prefix) for each in report.changed if each.loses_reachability}
    assert report.verdict == "loses" and ("a", "198.51.100.0/24") in lost


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        ("set interfaces ae1 description core;set interfaces xe-0/1/0 disable;commit", "passes"),
        ("set protocols isis interface ae1 level 2 metric 20", "passes"),
        ("set interfaces ae1 disabl", "unsure"),
        ("set protocols isiss disable", "unsure"),
        ("set chassis fpc 0 power off", "unsure"),
        ("delete protocols isis interface ae7.0", "unsure"),
        ("rollback 1", "unsure"),
    ],
)
def test_only_what_is_understood_passes(core, lines, verdict):
    assert review(core, typed(core, b=lines)).verdict == verdict


@pytest.mark.parametrize(
    ("difference", "outcome"),
    [
        ("[edit interfaces ae1]\n+   disable;", "no_route"),
        (
            "[edit protocols isis]\n     interface ae0.0 { ... }\n-    interface ae1.0 {\n-        x;\n-    }",
            "no_route",
        ),
        ("[edit interfaces]\n!    inactive: ae1 { ... }", "no_route"),
        (
            "[edit interfaces]\n+   ae1 {\n+       description core;\n+   }\n+   lo0 {\n+       traps;\n+   }",
            "exits",
        ),
    ],
)
def test_what_show_compare_prints_is_a_change(core, difference, outcome):
    from_the_clipboard = core.changed([Edit(device="b", add_lines=[difference])])
    assert plainly(trace(from_the_clipboard, "a", CUSTOMER))[0] == outcome


def test_a_second_folder_is_held_to_what_is_not_modelled_too(core, home):
    def verdict(text):
        return review(core, saved(home / "after", **CORE | {"b": text})).verdict

    assert verdict(CORE["b"] + "set system ntp server 192.0.2.9\n") == "passes"
    assert verdict(CORE["b"] + "set chassis fpc 0 power off\n") == "unsure"
    assert verdict(CORE["b"].replace("$9$abc", "$9$xyz")) == "unsure"
    assert verdict(CORE["b"].replace("authentication-key", "preference 18 #")) == "loses"


def test_neighbours_outside_the_snapshot(core, home):
    lines = TRANSIT.replace(";", "\n") + "\n"
    before = saved(home / "net", **CORE | {"a": CORE["a"] + lines})
    report = review(before, typed(before, a="deactivate protocols bgp group T"))
    assert report.verdict == "loses" and "AS 64496" in report.lost_neighbours[0]
    policy = "set protocols bgp group T import N;set policy-options policy-statement N then reject"
    assert review(before, typed(before, a=policy)).verdict == "unsure"
    assert review(core, typed(core, a=TRANSIT)).verdict == "passes"


def test_rsvp_labels_only_what_enters_an_lsp(core):
    rsvp = "delete protocols ldp;set protocols rsvp interface all"
    without = typed(core, a=rsvp, b=rsvp, c=rsvp)
    assert plainly(trace(without, "a", CUSTOMER)) == ("no_route", "ab")
    signalled = typed(without, a="set protocols mpls label-switched-path L to 10.255.0.3")
    assert trace(signalled, "a", CUSTOMER).outcome == "exits"


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        ("set from validation-database invalid;set then reject", "exits"),
        ("set from community-count 100 orhigher;set then reject", "exits"),
        ("set from route-filter 0.0.0.0/0 through 0.0.0.0/32;set then reject", "exits"),
        ("set from route-filter 198.0.0.0/8 through 198.51.100.0/25;set then reject", "no_route"),
        (
            "set then accept;top;set apply-groups G;"
            "set groups G policy-options policy-statement P term t then reject",
            "exits",
        ),
    ],
)
def test_junos_terms(core, lines, outcome):
    assert plainly(trace(typed(core, a=IMPORT + lines), "a", CUSTOMER))[0] == outcome


def test_junos_filters_levels_and_bridges(core):
    nested = (
        "edit firewall;set filter X term a filter IN;set filter X term b then accept;set filter IN term a then discard;"
        "top set interfaces ge-1/0/0.0 family inet filter output X"
    )
    assert plainly(trace(typed(core, c=nested), "a", CUSTOMER)) == ("blackhole", "abc")
    passive = typed(core, b="set protocols isis interface ae1.0 level 1 passive")
    assert plainly(trace(passive, "a", "c")) == ("delivered", "abc")
    bridged = typed(
        core,
        a="set interfaces irb.5 family inet address 10.5.0.1/24;set bridge-domains B routing-interface irb.5;"
        "set bridge-domains B interface xe-0/0/1.0;set interfaces xe-0/0/1 unit 0",
    )
    assert trace(bridged, "a", "10.5.0.9").outcome == "delivered"
    assert trace(typed(bridged, a="set interfaces xe-0/0/1 disable"), "a", "10.5.0.9").outcome == "no_route"


def test_6pe_carries_routes_and_is_named(core):
    family = "set protocols bgp group I family inet6 labeled-unicast"
    lan = "set interfaces ge-1/0/0.0 family inet6 address 2001:db8::1/64"
    found = trace(typed(core, a=family, c=f"{family};{lan}"), "a", "2001:db8::9")
    assert found.outcome == "delivered" and "labeled-unicast" in found.summary


def test_junos_files_as_they_are_saved(home):
    secret = "set protocols bgp group I authentication-key <secret removed>\n"
    paged = CORE["a"].replace("set protocols ldp", "---(more 45%)---     set protocols ldp") + secret
    whole = saved(home / "net", **CORE | {"a": paged, "c": CORE["c"] + secret})
    assert plainly(trace(whole, "a", CUSTOMER)) == ("exits", "abc")
    for end in ("set protocols bgp gro", "protocols {\n    ospf { /* OMITTED */ };\n}\n"):
        assert saved(home / "net", **CORE | {"c": CORE["c"] + end}).cut_short == ["c"]


@pytest.mark.parametrize(
    ("routing", "lines"),
    [
        ("ospf", "access-list 101 permit tcp any any eq 22;int g0/1; ip access-group 101 in"),
        (
            "bgp",
            "access-list 101 deny tcp any any;access-list 101 permit ip any any;int g0/1; ip access-group 101 in",
        ),
        ("ospf", "int g0/1; switchport"),
        ("isis", "router isis; no metric-style wide"),
    ],
)
def test_an_ios_change_that_ends_a_neighbourship(home, routing, lines):
    isis = "int lo0; ip router isis;int g0/1; ip router isis;router isis; metric-style wide; net 49.0001.0000.0000."
    a, b = {
        "ospf": (OSPF, OSPF),
        "isis": (f"{isis}0001.00", f"{isis}0002.00"),
        "bgp": (bgp(1, n1_2=2), bgp(2, "network 9.9.9.2 mask 255.255.255.255", n1_1=1)),
    }[routing]
    before = network(home / "net", "a-b", a=a, b=b)
    assert [trace(each, "a", "b").outcome for each in (before, typed(before, b=lines))] == [
        "delivered",
        "no_route",
    ]


XR = """!! IOS XR Configuration 7.5.2
group G
 interface 'Bundle-Ether.*'
  bundle minimum-active links 2
 !
end-group
apply-group G
interface Bundle-Ether1
 ipv4 address 10.0.0.1 255.255.255.0
interface TenGigE0/0/0/0
 bundle id 1 mode active
interface TenGigE0/0/0/1
 bundle id 1 mode active
end
"""
NX = """!Command: show running-config
version 9.3(8) Bios:version 05.45
feature interface-vlan
vlan 10
interface Ethernet1/1
  switchport access vlan 10
interface Vlan10
  ip address 10.0.0.1/24
  no shutdown
line vty
"""
ROUTEROS = """# 2024-05-01 10:00:00 by RouterOS 7.14.3
/interface vlan
add interface=ether1 name=v vlan-id=10
/ip address
add address=10.0.0.1/24 interface=v
"""


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (XR, "interface Te0/0/0/0; shutdown"),
        (XR, "interface Te0/0/0/0; no bundle id;interface Te0/0/0/1; no bundle id"),
        (NX, "no vlan 10"),
        (NX, "no feature interface-vlan"),
        (ROUTEROS, "/interface vlan remove v"),
    ],
)
def test_a_port_goes_down_with_what_it_stands_on(home, text, lines):
    before = saved(home / "net", x=text)
    assert review(before, typed(before, x=lines)).verdict == "loses"


def test_a_vlan_tag_changed_at_one_end(home):
    before = saved(home / "net", x=ROUTEROS, y=ROUTEROS.replace("10.0.0.1", "10.0.0.2"))
    after = typed(before, x="/interface vlan set v vlan-id=20")
    assert [paths(trace(each, "x", "10.0.0.2")) for each in (before, after)] == [["xy"], ["x"]]


def test_eos_forwards_nothing_in_a_vrf_without_routing(home):
    eos = (
        "! device: x (DCS-7280, EOS-4.28.3M)\nvrf instance A\nip routing\nip routing vrf A\n"
        "interface Ethernet1\n no switchport\n vrf A\n ip address 10.0.0.1/24\nend\n"
    )
    before, packet = saved(home / "net", x=eos), PacketOptions("192.0.2.9")
    both = (before, typed(before, x="no ip routing vrf A"))
    found = [trace(each, "x", "10.0.0.9", vrf="A", packet=packet).outcome for each in both]
    assert found == ["delivered", "blackhole"]


def test_a_file_that_shows_no_members_is_taken_to_be_trimmed(home):
    found = trace(saved(home / "net", x=XR.partition("interface TenGigE")[0] + "end\n"), "x", "10.0.0.9")
    assert found.outcome == "delivered" and "no member of Bundle-Ether1" in found.summary
