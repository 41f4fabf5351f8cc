"""Folders as backup tools lay them out, and the short cuts that loading takes."""

import pytest

from netops_routing import outline
from netops_routing.changes import read_changes
from netops_routing.external import read_external
from netops_routing.index import PrefixIndex
from netops_routing.outline import Outline
from netops_routing.reading.cli import parser
from netops_routing.review import review
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from netops_types import UsageError
from support.routers import network, plainly, typed, write_network

TO_B = "ip route 9.9.9.2 255.255.255.255 10.0.1.2"


@pytest.mark.parametrize(
    ("first", "second", "others"),
    [
        ("core/a", "edge/b", ["README.md"]),
        (
            "core/configs/a",
            "edge/configs/b",
            ["core/router.db", "edge/router.db", "core/configs/CVS/Entries", "logs/core.1"],
        ),
        ("configs/a.cfg", "configs/site/b.cfg", ["hosts/h.json", "notes.txt"]),
        ("snapshot/configs/a.cfg", "snapshot/configs/b.cfg", []),
        ("a.cfg", "b.cfg", ["old/a.cfg"]),
    ],
    ids=["Oxidized", "RANCID", "Batfish", "Batfish, unpacked", "with an archive"],
)
def test_a_layout(home, first, second, others):
    texts = [file.read_text() for file in sorted(write_network(home / "flat", "a-b", a=TO_B).iterdir())]
    for name, text in zip([first, second, *others], [*texts, *[texts[0]] * len(others)], strict=True):
        (file := home / "net" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    assert plainly(trace(load_snapshot(home / "net"), "a", "b")) == ("delivered", "ab")


@pytest.mark.parametrize(
    ("routing", "ports"),
    [
        ("b/frr.conf", "b/interfaces"),
        ("b/etc/frr/frr.conf", "b/etc/network/interfaces"),
        ("b.conf", "b.interfaces"),
    ],
)
def test_cumulus_keeps_its_addresses_in_another_file(home, routing, ports):
    (write_network(home / "net", "a-b", a=TO_B) / "b.cfg").unlink()
    stanzas = "auto lo\niface lo inet loopback\n  address 9.9.9.2/32\niface swp1 inet static\n  address 10.0.1.2\n  netmask 255.255.255.252\n"
    for name, text in ((routing, "frr version 8.4\n"), (ports, stanzas)):
        (file := home / "net" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    assert plainly(trace(load_snapshot(home / "net"), "a", "b")) == ("delivered", "ab")


def test_a_review_fails_for_what_leaves_by_a_default_route_and_refuses_what_it_cannot_read(home):
    upstream = "int g0/9; ip address 192.0.2.1 255.255.255.0;ip route 0.0.0.0 0.0.0.0 192.0.2.9"
    before = network(home / "net", "a-b", a=f"{TO_B};{upstream}")
    assert review(before, typed(before, a="!")).changed == []
    (pair,) = review(before, typed(before, a=f"no {TO_B}")).changed
    assert (pair.prefix, pair.after.outcome, pair.loses_reachability) == ("9.9.9.2/32", "exits", True)
    partly = typed(before, b="access-list 101 permit tcp any any;int g0/1;ip access-group 101 in")
    assert "access list 101 on GigabitEthernet0/1 may drop it" in review(before, partly).summary
    (home / "net" / "fw.cfg").write_text("ASA Version 9.8\nhostname fw\n")
    with pytest.raises(UsageError, match="cannot tell what the change does"):
        review(mixed := load_snapshot(home / "net"), typed(mixed, fw="shutdown"))


PLAIN = """version 15.2
!
hostname a
!
interface Loopback0
 ip address 9.9.9.1 255.255.255.255
!
{ports}router bgp 1
 bgp router-id 9.9.9.1
 !
 address-family ipv4
  redistribute connected
{peers}  aggregate-address 10.0.0.0 255.255.0.0 as-set summary-only
 exit-address-family
!
end
""".format(
    ports="".join(
        f"interface Gi0/{n}\n description To b\n ip address 10.0.{n}.1 255.255.255.252\n speed 100\n!\n"
        for n in range(9)
    )
    + "".join(
        f"interface Gi1/{n}\n description A host\n switchport mode access\n switchport access vlan 7\n{more}!\n"
        for n, more in enumerate(["", " spanning-tree portfast\n", " spanning-tree portfast\n no shutdown\n"])
    ),
    peers="".join(
        f"  neighbor 10.0.{n}.2 remote-as 2\n  neighbor 10.0.{n}.2 activate\n  neighbor 10.0.{n}.2 route-map M in\n"
        for n in range(9)
    ),
)


def test_the_short_cuts_give_what_the_parser_gives(monkeypatch):
    def read():
        own, index = Outline("a.cfg", PLAIN), PrefixIndex()
        index.add(*(skimmed := own.skim()))
        ports = {
            name: (port.source, port.addresses, port.settings) for name, port in own.router.ports.items()
        }
        return type(skimmed[0]).__name__, (vars(index), own.speakers, ports, vars(own.router.main.bgp))

    added = []
    monkeypatch.setattr(
        parser.plain, "add_port", lambda *given, real=parser.plain.add_port: added.append(1) or real(*given)
    )
    how, quickly = read()
    monkeypatch.setattr(outline, "glance_at", lambda _: None)
    monkeypatch.setattr(parser, "PLAIN_FROM_CHARACTERS", 10**9)
    assert (how, len(added), read()) == ("Glance", 12, ("RouterConfig", quickly))


def test_an_empty_change_or_list_of_routes_is_refused(home):
    (file := home / "empty.txt").write_text("\n")
    with pytest.raises(UsageError, match="is empty"):
        read_changes(file, "a")
    with pytest.raises(UsageError, match="is empty"):
        read_external(str(file))
    file.write_text("[]")
    assert not read_external(str(file)).prefixes
