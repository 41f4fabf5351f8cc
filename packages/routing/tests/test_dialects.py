"""A file's dialect is recognised, or named as one that cannot be read. It is never guessed at."""

import pytest

from netops_routing.explain import explain
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from netops_types import UsageError
from support.routers import paths, typed, write_network

PORT = "hostname x;interface Ethernet1;   no switchport;   ip address 10.0.9.2/30"
READ = [
    ("Arista EOS", f"! device: x (DCS-7280SR, EOS-4.30.1F);{PORT}"),
    ("Arista EOS", f"no aaa root;{PORT}"),
    ("Cisco NX-OS", f"version 10.2(5) Bios:version 05.47;{PORT};   no shutdown"),
    ("Cisco NX-OS", f"feature bgp;{PORT};   no shutdown"),
    ("Cisco IOS-XR", "hostname x;interface TenGigE0/0/0/1; ipv4 address 10.0.9.2 255.255.255.252"),
    ("Junos", "set system host-name x;set interfaces ge-0/0/0 unit 0 family inet address 10.0.9.2/30"),
    ("RouterOS", "/ip address;add address=10.0.9.2/30 interface=ether1;/system identity;set name=x"),
    ("FRR", "iface swp1;  address 10.0.9.2/30;frr version 8.4;hostname x"),
    ("FRR", "hostname x;interface eth0; ip address 10.0.9.2/30"),
    ("FRR", "frr version 8.4;hostname x;interface Ethernet0; ip address 10.0.9.2/30"),
    (
        "Cisco IOS",
        "hostname x;ip routing;interface Vlan9; description feature bgp; ip address 10.0.9.2 255.255.255.0",
    ),
    (
        "Cisco IOS",
        "hostname x;banner motd ^;feature bgp is on;^;interface Gi0/1; ip address 10.0.9.2 255.255.255.0",
    ),
]
SAMPLES = [
    ("Cisco ASA", "hostname x;interface GigabitEthernet0/0; nameif out; ip address 10.0.9.2 255.255.255.0"),
    ("Huawei VRP or Comware", "sysname x;interface Vlanif9; ip address 10.0.9.2 255.255.255.252"),
    ("VyOS or EdgeOS", "set system host-name x;set interfaces ethernet eth0 address 10.0.9.2/30"),
    ("an unknown dialect", PORT),
    ("an unknown dialect", "hostname x;protocol static {;  route 10.7.0.0/16 via 10.0.9.1;}"),
]


def with_x(home, text):
    folder = write_network(home / "net", "a-b", a="ip route 9.9.9.2 255.255.255.255 10.0.1.2")
    (folder / "saved.txt").write_text(text.replace(";", "\n").replace("@", ";") + "\n")
    return load_snapshot(folder)


@pytest.mark.parametrize(("dialect", "text"), SAMPLES)
@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_the_summary_names_the_dialect(home, dialect, text, space):
    found = trace(with_x(home, text.replace(" ", space)), "x", "9.9.9.1")
    assert (found.outcome, found.paths) == ("unknown", [])
    assert found.summary.startswith(f"The engine cannot read {dialect} (saved.txt), so it cannot tell")
    assert "refuses" not in found.model_dump_json()


def test_every_answer_in_a_mixed_snapshot_says_so(home):
    snapshot, named = with_x(home, SAMPLES[0][1]), "cannot read Cisco ASA (saved.txt)"
    answers = [
        trace(snapshot, "a", "b"),
        trace(snapshot, "b", "a"),
        trace(snapshot, "a", "X"),
        trace(typed(snapshot, x="interface Ethernet1;shutdown"), "a", "b"),
    ]
    assert [(each.outcome, paths(each), named in each.summary) for each in answers] == [
        ("delivered", ["ab"], True),
        ("unknown", ["b"], True),
        ("unknown", [], True),
        ("unknown", [], True),
    ]
    assert named in explain(snapshot, "b", "a").chosen.why
    for ends in (("x", "a"), ("a", "x")):
        with pytest.raises(UsageError, match="cannot read Cisco ASA"):
            explain(snapshot, *ends)


@pytest.mark.parametrize(("dialect", "text"), READ)
def test_each_dialect_is_told_from_the_others(home, dialect, text):
    snapshot = with_x(home, text)
    assert snapshot.router("x").dialect.name == dialect
    assert trace(snapshot, "x", "10.0.9.2").summary.endswith("is delivered by x.")


@pytest.mark.parametrize(
    "text",
    [
        "Building configuration...;version 15.2;hostname x;interface Gi0/1; ip address 10.0.1.2 255.255.255.252",
        "version 15.2;hostname x;interface Gi0/1; ip address 10.0.1.2 255.255.255.252",  # the other files have an end
        "! Command: show running-config;no aaa root;hostname x;interface Loopback0; ip address 10.0.1.2/32",
        "system {;  host-name x@;};interfaces {;  lo0 { unit 0 { family inet { address 10.0.1.2/32@ } }",
    ],
)
def test_a_file_that_is_cut_short_is_named_by_the_answers_that_rest_on_it(home, text):
    snapshot = with_x(home, text.replace("10.0.1.2", "10.0.9.2"))
    assert "saved.txt: it seems to be cut short" in trace(snapshot, "x", "9.9.9.1").summary
    assert trace(snapshot, "a", "b").warnings == []


def test_a_router_with_no_address_is_named(home):
    snapshot = with_x(home, "frr version 8.4;hostname x;router bgp 1; neighbor 10.0.9.1 remote-as 2")
    assert trace(snapshot, "x", "a").warnings[0].startswith("No port has an address in saved.txt.")
