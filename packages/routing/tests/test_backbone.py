"""A Junos backbone as a collector saves it, written from Juniper's manuals. No real router has run it."""

import pytest

from netops_routing.changes import Edit
from netops_routing.trace import trace
from support.routers import paths, plainly, saved, typed

CUSTOMER = "198.51.100.9"
ROUTER = """#RANCID-CONTENT-TYPE: juniper
#
# NAME-re0> show chassis hardware detail
# Chassis  JN0000000000  MX960
# NAME-re0> show configuration
## Last commit: 2024-03-01 10:00:00 UTC by noc
version 21.4R3-S5.4;
groups {
    re0 { system { host-name NAME; } }
    re1 { system { host-name NAME-re1; } }
    CORE {
        interfaces { <ae*> { mtu 9192; unit <*> { family iso; family mpls; } } }
        protocols { isis { interface <ae*> { point-to-point; level 2 metric 500; } } }
    }
}
apply-groups [ re0 re1 CORE ];
system {
    root-authentication {
#       encrypted-password <removed>;
    }
    login { message "Keep out; {all} is logged # really"; }
}
interfaces {
PORTS
    dsc { unit 0 { family inet { address 192.0.2.129/32 { destination 192.0.2.130; } } } }
    lo0 {
        unit 0 {
            family inet {
                filter { input RE; }
                address 10.255.0.NUMBER/32 { primary; preferred; }
                address 127.0.0.1/32;
            }
            family iso { address 49.0001.0000.0000.000NUMBER.00; }
            family inet6 { address 2001:db8::NUMBER/128; }
        }
    }
}
routing-options {
    interface-routes { rib-group { inet BOTH; } }
    rib inet.2 { static { route 10.0.0.0/8 discard; } }
    static { route 10.200.0.0/16 { discard; install; readvertise; community 65000:950; } }
    aggregate { route 10.0.0.0/8 { as-path { origin igp; atomic-aggregate; } discard; } }
    martians { 169.254.0.0/16 orlonger; 240.0.0.0/4 orlonger allow; }
    rib-groups { BOTH { export-rib inet.0; import-rib [ inet.0 inet.2 ]; } }
    router-id 10.255.0.NUMBER;
    autonomous-system 65000;
    forwarding-table { export BALANCE; unicast-reverse-path feasible-paths; }
}
protocols {
    bgp {
        log-updown;
        /* Full mesh: see
           ticket#4711 */
        group MESH {
            type internal;
            local-address 10.255.0.NUMBER;
            family inet { any; }
            family inet-vpn { unicast; }
            authentication-key "$9$saltNUMBER"; ## SECRET-DATA
            export [ SELF OWN ];
MESHED
        }
OUTSIDE
    }
    isis {
        rib-group inet BOTH;
        overload { timeout 300; advertise-high-metrics; }
        level 1 disable;
        level 2 wide-metrics-only;
CIRCUITS
        interface lo0.0 { passive; }
    }
}
policy-options {
    prefix-list PEERS { apply-path "protocols bgp group <*> neighbor <*>"; }
    prefix-list CUSTOMER { 198.51.100.0/22; }
    policy-statement BALANCE { then { load-balance per-packet; } }
    policy-statement SELF { from protocol bgp; then { next-hop self; } }
    policy-statement OWN { term a { from protocol [ static aggregate ]; then accept; } }
    policy-statement SANE {
        term private { from as-path PRIVATE; then reject; }
        term long { from { route-filter 0.0.0.0/0 prefix-length-range /25-/32; } then reject; }
        inactive: term all { then reject; }
        term strip { then { community delete OURS; next policy; } }
    }
    policy-statement IN {
        term a { from { prefix-list-filter CUSTOMER orlonger; } then { local-preference 200; accept; } }
        term z { then reject; }
    }
    community OURS members "^65000:9[0-9]{2}$";
    community ALL members *:*;
    as-path PRIVATE ".* [64512-64999 4200000000-4294967294] .*";
}
firewall {
    family inet {
        filter RE {
            term bgp { from { source-prefix-list { PEERS; } protocol tcp; port bgp; } then accept; }
            term ping { from { protocol icmp; } then { policer SLOW; accept; } }
            term z { then { count rest; discard; } }
        }
    }
}
"""
EDGE = """
        group CUSTOMER {
            type external;
            import [ SANE IN ];
            neighbor 192.0.2.2 {
                description "A customer";
                peer-as 64496;
            }
        }"""
CUSTOMERS_ROUTER = """
version 15.2
interface GigabitEthernet0/1
 ip address 192.0.2.2 255.255.255.252
interface GigabitEthernet0/2
 ip address 198.51.100.9 255.255.255.0
router bgp 64496
 network 198.51.100.0 mask 255.255.255.0
 neighbor 192.0.2.1 remote-as 65000
 neighbor 192.0.2.1 send-community
end
"""
LINKS = {"ab": 50, "bc": 50, "ac": 400}


def router(name):
    number, ports, circuits = "abc".index(name) + 1, [], []
    for at, (ends, metric) in enumerate(LINKS.items()):
        if name in ends:
            ports += [
                f"et-0/0/{at} {{ gigether-options {{ 802.3ad ae{at}; }} }}",
                f"ae{at} {{ unit 0 {{ family inet {{ address 10.0.{at}.{ends.index(name)}/31; }} }} }}",
            ]
            circuits += [f"interface ae{at}.0 {{ level 2 metric {metric}; }}"]
    ports += ["xe-1/0/0 { unit 0 { family inet { address 192.0.2.1/30; } } }"] * (name == "c")
    parts = {
        "PORTS": ports,
        "CIRCUITS": circuits,
        "MESHED": [f"neighbor 10.255.0.{each};" for each in (1, 2, 3) if each != number],
        "OUTSIDE": [EDGE] * (name == "c"),
        "NUMBER": [str(number)],
        "NAME": [name],
    }
    text = ROUTER
    for word, lines in parts.items():
        text = text.replace(word, "\n".join(lines))
    return text


def backbone(folder, name="c", *edits):
    """`edits` are pairs of old and new text in one router's file."""
    texts = {each: router(each) for each in "abc"} | {"d": CUSTOMERS_ROUTER}
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in texts[name]
        texts[name] = texts[name].replace(old, new)
    return saved(folder, **texts)


KEY = 'authentication-key "$9$salt3"; ## SECRET-DATA'
WANTED = "prefix-list-filter CUSTOMER orlonger;"
MANY = [f"20.{each // 256}.{each % 256}.0/24" for each in range(3000)]


def to_the_customer(snapshot):
    return plainly(trace(snapshot, "a", CUSTOMER))


def test_the_customer_is_reached_by_the_lowest_metrics(home):
    assert to_the_customer(backbone(home)) == ("delivered", "abcd")


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("c", ["neighbor 10.255.0.1;", "neighbor 10.255.0.1 { inactive: import IN; }"]),
        ("c", ["192.0.2.1/30;", "192.0.2.1/30 { inactive: vrrp-group 1 { priority 5; } }"]),
        (
            "b",
            [
                "ae1.0 { level 2 metric 50; }",
                "ae1.0 { inactive: level 2 metric 50; }",
                "metric 500",
                "metric 5",
            ],
        ),
        ("b", ["advertise-high-metrics;", "inactive: advertise-high-metrics;"]),
        ("c", ["aggregate {", "aggregate { inactive: route 198.51.100.0/24 discard;"]),
    ],
)
def test_an_inactive_statement_takes_only_itself_away(home, name, edits):
    assert to_the_customer(backbone(home, name, *edits)) == ("delivered", "abcd")


@pytest.mark.parametrize(
    "lines",
    [
        "deactivate protocols bgp group MESH neighbor 10.255.0.1 export",
        "delete protocols bgp group MESH neighbor 10.255.0.1 export IN",
        "[edit protocols bgp group MESH neighbor 10.255.0.1]\n!    inactive: export IN;",
    ],
)
def test_a_neighbour_without_its_policy_has_that_of_its_group(home, lines):
    before = backbone(home, "c", "neighbor 10.255.0.1;", "neighbor 10.255.0.1 { export IN; }")
    after = before.changed([Edit(device="c", add_lines=[lines])])
    assert (to_the_customer(before), to_the_customer(after)) == (("no_route", "a"), ("delivered", "abcd"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (KEY, "#   authentication-key <removed>;"),
        (KEY, "authentication-key /* SECRET-DATA */; ## SECRET-DATA"),
        (KEY, "authentication-key ## SECRET-DATA"),
        (KEY, "Authentication Data Removed"),
        ("peer-as 64496;", "peer-as 64496"),
        ("group CUSTOMER {", "replace:\ngroup CUSTOMER {"),
        ("protocols {\n    bgp {", "protocols\n{\nbgp\n{"),
        ("import [ SANE IN ];", "import [ SANE\nIN ];"),
    ],
)
def test_a_file_that_was_stripped_or_edited_reads_like_a_clean_one(home, old, new):
    assert to_the_customer(backbone(home, "c", old, new)) == ("delivered", "abcd")


def test_a_session_that_fails_names_what_the_far_end_has(home):
    found = trace(backbone(home, "c", KEY, "ipsec-sa MESH;"), "a", CUSTOMER)
    assert found.outcome == "no_route" and "ipsec-sa MESH" in found.summary


@pytest.mark.parametrize("options", ["advertise-high-metrics;", "allow-route-leaking;"])
def test_overload_without_a_timeout_drains_a_router(home, options):
    drained = backbone(home, "b", "timeout 300; advertise-high-metrics;", options)
    assert to_the_customer(drained) == ("delivered", "acd")
    alone = trace(typed(drained, a="set interfaces ae2 disable"), "a", "c")
    assert alone.outcome == ("delivered" if "high" in options else "blackhole")


@pytest.mark.parametrize(("action", "outcome"), [("accept", "delivered"), ("reject", "no_route")])
def test_thousands_of_route_filters_may_each_have_an_action(home, action, outcome):
    filters = [f"route-filter {each} exact {'reject' if action == 'accept' else 'accept'};" for each in MANY]
    filters.insert(1234, own := f"route-filter 198.51.100.0/22 upto /24 {action};")
    snapshot = backbone(home, "c", WANTED, "\n".join(filters))
    found, line = trace(snapshot, "a", CUSTOMER), snapshot.text("c").split("\n").index(own) + 1
    assert found.outcome == outcome and (action == "accept" or f"(c.cfg:{line})" in found.missing[0])


@pytest.mark.parametrize(
    ("held", "members", "is_match"),
    [
        ("65000:666", '".*:666"', True),
        ("target:65000:666", '".*:666"', False),
        ("large:1:65000:666", '"65000:6.."', False),
        ("target:65000:666", '"^target:.*:666$"', True),
        ("65001:100", "6500.:100", True),
        ("no-export", "*:*", True),
        ("no-export", '"^65535:6528[12]$"', True),
    ],
)
def test_community_expressions(home, held, members, is_match):
    edits = ["community ALL members *:*;", f"community HELD members {held}; community X members {members};"]
    edits += ["community delete OURS;", "community add HELD;"]
    edits += ["statement IN {", "statement IN { term x { from community X; then reject; }"]
    assert to_the_customer(backbone(home, "c", *edits))[0] == ("no_route" if is_match else "delivered")


@pytest.mark.parametrize(("rib", "outcome"), [("inet.0", "delivered"), ("inet.2", "no_route")])
def test_a_term_for_one_table(home, rib, outcome):
    edit = "statement IN {\n        term a {"
    assert to_the_customer(backbone(home, "c", edit, f"{edit} to rib {rib};"))[0] == outcome


def test_martians_are_named_only_for_their_own_addresses(home):
    found = trace(backbone(home, "c", "169.254.0.0/16", "198.51.0.0/16"), "a", CUSTOMER)
    assert paths(found) == ["abcd"] and "martians 198.51.0.0/16" in found.summary


def test_only_the_outside_neighbour_whose_policy_lets_a_route_in_is_named(home):
    outside = "neighbor 192.0.2.6 { peer-as 64497; import [ SANE OTHER ]; }\nneighbor 192.0.2.2 {"
    other = (
        "policy-statement OTHER { term a { from route-filter 203.0.113.0/24 exact accept; } then reject; }"
    )
    edits = ["neighbor 192.0.2.2 {", outside, "community OURS members", f"{other} community OURS members"]
    snapshot = backbone(
        home, "c", *edits, "address 192.0.2.1/30;", "address 192.0.2.1/30; address 192.0.2.5/30;"
    )
    assert "neighbour 192.0.2.6 is outside" in trace(snapshot, "a", "203.0.113.9").summary
    assert plainly(trace(snapshot, "a", "8.8.8.8")) == ("no_route", "a")
