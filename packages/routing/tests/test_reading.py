"""Files as people save them, bad input, and statements that are not modelled."""

import codecs
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netops_routing.changes import read_changes
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from netops_types import UsageError
from support.routers import bgp, network, paths, typed, write_network

POLICY = "ip prefix-list P seq 5 permit 9.9.9.3/32;route-map M permit 10; match ip address prefix-list P; set local-preference 200;!;"
LINES = {
    "a": POLICY
    + bgp(1, "neighbor 10.0.1.2 route-map M in", n1_2=2, n3_2=3)
    + "line vty 0 4; exec-timeout 0 0",
    "b": bgp(2, n1_1=1, n2_2=3),
    "c": bgp(3, "redistribute connected", n2_1=2, n3_1=1),
}
BANNER = "banner motd ^C\nhostname evil\ninterface Gi0/1\n shutdown\n^C\n"


@pytest.fixture
def folder(home):
    return write_network(home / "net", "a-b b-c a-c", **LINES)


def said(folder):
    found = trace(load_snapshot(folder), "a", "c")
    return re.sub(r"\w+\.\w+:\d+", "", found.model_dump_json())


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("!", "! caf\xe9").encode("cp1252"),
        lambda text: (
            f"R1#show run\nBuilding configuration...\n\nCurrent configuration : 9 bytes\n{text}R1#".encode()
        ),
        lambda text: text.replace("router bgp", " --More-- \b\b\b\b    \b\b\b\brouter bgp").encode(),
        lambda text: text.replace("end\n", f"{BANNER}end\n").encode(),
        lambda text: (
            text.replace("interface GigabitEthernet", "Int gi ").replace("address 1", "add 1").encode()
        ),
        lambda text: text.replace("\n ", "\n").encode(),
        lambda text: text.replace("\n ", "\n\t").replace("\n", "  \n").encode(),
        lambda text: text.replace("\n", "\n\n    ").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(folder, saved):
    clean = said(folder)
    assert '["a","b","c"]' in clean
    for file, suffix in zip(sorted(folder.iterdir()), (".txt", ".conf", ".CFG"), strict=True):
        file.with_suffix(suffix).write_bytes(saved(file.read_text()))
        file.unlink()
    assert said(folder) == clean


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("a(config)#route-map M permit 10;a(config-route-map)#no set local-preference;a#wr", "ac"),
        ("conf t;no route-map M permit 10;route-map M permit 20;end;write memory", "ac"),
        ("no ip prefix-list P seq 5;ip prefix-list P permit 1.0.0.0/8", "ac"),
        ("ip prefix-list P seq 1 deny 0.0.0.0/0 le 32", "ac"),
        ("router bgp 1;address-family ipv4;no neighbor 10.0.1.2 route-map M in", "ac"),
        ("interface Gi0/1;no ip address", "ac"),
        ("interface Gi0/1;ip address 10.7.0.1 255.255.255.252", "ac"),
        ("interface Gi0/1;ip address 10.7.0.1 255.255.255.252 secondary", "abc"),
        ("interface Gi0/1;shutdown;no shutdown", "abc"),
        ("interface Gi0/1;logging event link-status;speed 100;shutdown", "ac"),
        ("interface Gi0/1;!;call-home; shutdown", "abc"),
        ("interface Gi0/10;shutdown", "abc"),
        ("default interface Gi0/1", "ac"),
        ("router bgp 9;neighbor 10.0.1.2 shutdown", "abc"),
        (
            "router bgp 1; address-family ipv4 vrf red;  neighbor 10.0.1.2 shutdown; exit-address-family",
            "abc",
        ),
    ],
)
def test_typed_lines_add_to_the_configuration_or_undo_it(folder, lines, expected):
    assert paths(trace(typed(load_snapshot(folder), a=lines), "a", "c")) == [expected]


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("int g0/1; crypto map M", "interface GigabitEthernet0/1: crypto map M (b.cfg:"),
        ("int g0/9; crypto map M", None),  # the traffic does not cross that port
        ("router eigrp 1; network 10.0.0.0", "router eigrp 1"),
        ("router eigrp X; address-family ipv4 vrf V autonomous-system 1", None),
        ("router bgp; neighbor 10.0.2.2 maximum-prefix 1", "its limit of 1 prefixes"),
        ("router bgp; neighbor 10.0.2.2 maximum-prefix 500", None),
        ("router bgp; neighbor 10.0.2.2 unsuppress-map U", "neighbor 10.0.2.2 unsuppress-map U"),
        ("router bgp; neighbor 10.0.7.7 unsuppress-map U", None),
        (
            "route-map Q; set oddity 1;router bgp; neighbor 10.0.2.2 route-map Q in",
            "route-map Q: set oddity 1",
        ),
        ("route-map Q; set oddity 1", None),
        (
            "route-map Q; match tag 7; match oddity;route-map Q 20;router bgp; neighbor 10.0.2.2 route-map Q in",
            None,
        ),
        ("ip route 9.9.9.3 255.255.255.255 10.0.2.2 track 1", "track 1"),
        ("ip route 7.7.7.7 255.255.255.255 10.0.2.2 track 1", None),
        ("int g0/1; oddity password hunter2", "oddity password ... ("),
        (
            "crypto pki certificate chain X; certificate 1;  quit; certificate ca 2;  quit;no ip routing",
            "turned off",
        ),
        ("something new; with a line of its own", None),
    ],
)
def test_what_is_not_modelled_is_named_only_where_it_could_change_the_answer(folder, lines, named):
    (folder / "b.cfg").write_text((folder / "b.cfg").read_text() + lines.replace(";", "\n"))
    changed = load_snapshot(folder)
    found = trace(changed, "a", "c")
    assert [each.startswith("b: ") and named in each for each in found.not_modelled] == [True] * bool(named)
    assert ("Caveat: b: " in found.summary) == bool(named)
    assert trace(changed, "c", "10.0.3.1").not_modelled == []


def test_what_was_undone_is_not_named(folder):
    lines = "int g0/1;ip access-group 101 in;no ip access-group 101 in;router rip;no router rip"
    assert trace(typed(load_snapshot(folder), b=lines), "a", "c").not_modelled == []


def test_an_impossible_address_is_named_once_and_stops_no_other_answer(folder):
    text = (folder / "c.cfg").read_text()
    (folder / "c.cfg").write_text(text.replace("10.0.3.2 255", "10.0.3.302 255"))
    found, line = trace(load_snapshot(folder), "a", "c"), text[: text.index("10.0.3.2 255")].count("\n") + 1
    assert paths(found) == ["abc"]
    assert found.warnings == [
        f"Left out, as a router refuses it: c.cfg:{line}: '10.0.3.302' is not a possible address."
    ]


def test_bad_input_is_refused_with_its_cause(folder, home):
    snapshot = network(home / "named", "a-b", a="hostname core-1")
    (empty := home / "empty").mkdir()
    for call, words in [
        (lambda: trace(snapshot, "core1", "b"), "no router 'core1'.*Did you mean 'core-1'"),
        (lambda: trace(snapshot, "b", "1.2.3.256"), "'1.2.3.256' is not an address"),
        (lambda: trace(snapshot, "b", "1.2.3.0/33"), "not an address"),
        (lambda: trace(snapshot, "b", ""), "not an address"),
        (lambda: typed(snapshot, core="!"), "Did you mean 'core-1'"),
        (lambda: load_snapshot(home / "absent"), "absent: No such file"),
        (lambda: load_snapshot(empty), "holds no router's configuration"),
        (lambda: network(folder, "", d="hostname B"), r"b.cfg:2 and d.cfg:\d+ both name a router 'B'"),
    ]:
        with pytest.raises(UsageError, match=words):
            call()


def test_other_files_are_named_and_passed_over(folder):
    (folder / "core.png").write_bytes(b"\x89PNG\0\0\0 hostname x")
    (folder / "a.cfg.bak").write_text("hostname a")
    assert trace(load_snapshot(folder), "a", "c").warnings == []
    assert trace(load_snapshot(folder), "a", "7.7.7.7").warnings == [
        "Not read as a router's configuration: core.png."
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[{", "is not JSON"),
        ('[{"device": "a"}]', "edit 1: add_lines: Field required"),
        (
            '[{"device": "a", "add_lines": [], "remove_lines": ["x"]}]',
            "edit 1: remove_lines: there is no such key",
        ),
        ('{"device": "a", "lines": ["x"]}', "edit 1: lines: there is no such key"),
    ],
)
def test_a_bad_change_file(home, text, words):
    (home / "change.json").write_text(text, encoding="utf-16")
    with pytest.raises(UsageError, match=f"change.json: .*{words}"):
        read_changes(home / "change.json")


WORDS = [
    "no",
    "ip",
    "ipv6",
    "route",
    "address",
    "interface",
    "Gi0/1",
    "router",
    "bgp",
    "ospf",
    "1",
    "2",
    "area",
    "network",
    "mask",
    "neighbor",
    "10.0.1.2",
    "9.9.9.3/32",
    "::/0",
    "255.255.255.0",
    "route-map",
    "M",
    "in",
    "out",
    "permit",
    "deny",
    "seq",
    "set",
    "match",
    "metric",
    "community",
    "prefix-list",
    "as-path",
    "access-list",
    "(",
    "remote-as",
    "redistribute",
    "static",
    "aggregate-address",
    "maximum-paths",
    "0",
    "update-source",
    "peer-group",
    "distance",
    ";",
    ";",
    ";",
    ";",
    ";",
    ";",
]
STARTS = [
    "",
    "router bgp 1;",
    "router bgp 1;neighbor 10.0.1.2 ",
    "router ospf 1;",
    "route-map M;",
    "int g0/1;ip ",
]


def test_no_line_causes_a_crash(folder):
    snapshot = load_snapshot(folder)

    @settings(max_examples=300, deadline=None, derandomize=True)
    @given(st.sampled_from(STARTS), st.lists(st.sampled_from(WORDS), max_size=12))
    def check(start, words):
        assert trace(typed(snapshot, a=start + " ".join(words)), "a", "c").paths[0][0] == "a"

    check()


def test_a_block_that_is_not_modelled_ends_where_its_indent_does(folder):
    found = trace(typed(load_snapshot(folder), b="l2vpn; shutdown;!;no ip routing"), "a", "c")
    assert [line[-12:] for line in found.not_modelled] == ["(change 1:1)"]
    assert found.outcome == "blackhole" and "change 1:4" in found.reasons[-1].sources


def test_boilerplate_is_never_named_and_a_typed_line_always_is(home):
    noise = "".join(f"oddity {n};" for n in range(30))
    snapshot = network(
        home / "net", "a-b b-c a-c", **{name: f"{text};{noise}" for name, text in LINES.items()}
    )
    (only,) = trace(typed(snapshot, c="int g0/3;no shutdwn"), "a", "b").not_modelled
    assert only == "c: interface GigabitEthernet0/3: no shutdwn (change 1:2)"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (
            "interface Gi0/0/1;shutdown",
            "a has no port GigabitEthernet0/0/1. Did you mean 'GigabitEthernet0/1'?",
        ),
        ("router ospf 1;passive-interface Gi7/1", "a has no port"),
        ("router bgp 1;neighbor 10.0.1.22 shutdown", "a has no such neighbour"),
        ("router bgp 1;no neighbor 10.0.1.22", "nothing of the kind"),
        ("router bgp 1;no network 1.2.3.0 m 255.255.255.0", "nothing of the kind"),
        ("no router bgp 7", "nothing of the kind"),
        ("no ip rou 1.0.0.0 255.0.0.0 10.0.1.2", "nothing of the kind"),
        ("no route-map M permit 20", "nothing of the kind"),
    ],
)
def test_a_change_that_is_aimed_at_nothing_says_so(folder, lines, words):
    found = trace(typed(load_snapshot(folder), a=lines), "a", "c")
    assert (paths(found), words in found.warnings[0]) == (["abc"], True)


@pytest.mark.parametrize(
    ("old", "new"), [("10.0.3.2 remote", "10.0.3.300 remote"), ("as 3", "as 99999999999")]
)
def test_an_impossible_neighbour_is_named(folder, old, new):
    (folder / "a.cfg").write_text((folder / "a.cfg").read_text().replace(old, new))
    assert "a.cfg:" in trace(load_snapshot(folder), "b", "c").warnings[0]


@pytest.mark.parametrize(
    ("lines", "connected"),
    [
        ("1 secondary;2 secondary;3", [3, 1, 2]),
        ("1;2 secondary", [1, 2]),
        ("1 secondary;2;3", [3, 1]),
        ("1;2 sec;3 Secondary", [1, 2, 3]),
    ],
)
def test_only_the_primary_address_is_replaced(home, lines, connected):
    words = (line.partition(" ") for line in lines.split(";"))
    typed_in = "".join(f"; ip address 10.8.{net}.1 255.255.255.0 {rest}" for net, _, rest in words)
    snapshot = network(home / "net", "", a=f"interface Gi0/9{typed_in}")
    addresses = snapshot.router("a").ports["GigabitEthernet0/9"].addresses
    assert [str(each.subnet) for each in addresses] == [f"10.8.{net}.0/24" for net in connected]
    delivered = [net for net in (1, 2, 3) if trace(snapshot, "a", f"10.8.{net}.7").outcome == "delivered"]
    assert delivered == sorted(connected)


@pytest.mark.parametrize("second", ["a", "b"])
@pytest.mark.parametrize("lost", ["", "end\n", "version 15.2\n", "hostname .\n", "end\n|version 15.2\n"])
def test_two_captures_in_one_file_are_refused(folder, second, lost):
    both = (folder / "a.cfg").read_text() + (folder / f"{second}.cfg").read_text()
    (folder / "b.cfg").unlink()
    (folder / "a.cfg").write_text(re.sub(lost, "", both))
    with pytest.raises(UsageError, match=r"a.cfg holds two configurations: .* line \d+, and .* line \d+"):
        load_snapshot(folder)
