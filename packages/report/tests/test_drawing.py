import pytest

from netops_report.drawing import WIDTH
from netops_report.html import report_values
from support.runs import cable, large_site, ring, run_of


def drawn(run):
    return report_values(run)["drawing"]


def rows(drawing):
    """From the top down, each as the words in its boxes."""
    heights = sorted({box.y for box in drawing.boxes})
    return [sorted("".join(box.lines) for box in drawing.boxes if box.y == y) for y in heights]


def at_fault(drawing):
    boxes = [box.title for box in drawing.boxes if box.state == "culprit"]
    return boxes + [(line.upper.title, line.lower.title) for line in drawing.lines if line.state == "culprit"]


def device(name, kind, *upstream, site="Oak Court", **fields):
    return {
        "name": name,
        "state": "disconnected",
        "kind": kind,
        "upstream": list(upstream),
        "site": site,
    } | fields


def dark_site(kind, entities, **options):
    """As the systems give it: a controller that knows no router, and cables on record, spelt otherwise."""
    results = [
        (
            "mikrotik__list_devices",
            [
                device("gw-1", "router", state="unknown"),
                device("hub-1", "router", site="Data Hall", state="unknown"),
            ],
        ),
        (
            "unifi__list_devices",
            [device("sw-core", "switch"), device("ap-1", "access_point", "sw-core", upstream_port=3)],
        ),
        ("nautobot__list_cables", [cable("HUB-1", "GW-1"), cable("SW-CORE", "GW-1")]),
        ("unifi__list_devices", [device("ap-1", "access_point", "sw-9", site="Elm Row")]),
        ("unifi__list_ports", [{"device": "sw-core", "port": 3, "enabled": False}]),
    ]
    return drawn(run_of(results, kind, entities, site="Oak Court", **options))


@pytest.mark.parametrize(
    ("kind", "entities", "options", "marked"),
    [
        ("power-failure", ["Oak Court"], {}, []),
        ("link-down", ["hub-1", "gw-1"], {}, [("hub-1", "gw-1")]),
        ("gateway-down", ["gw-1"], {}, ["gw-1"]),
        ("wan-down", ["gw-1"], {}, ["gw-1", ("hub-1", "gw-1")]),
        (
            "port-disabled",
            ["sw-core port 3"],
            {"cites": [("E5", {"device": "sw-core", "port": 3})]},
            ["sw-core", ("sw-core", "ap-1")],
        ),
    ],
)
def test_a_site_is_drawn_from_its_users_to_the_internet_with_its_culprit(kind, entities, options, marked):
    drawing = dark_site(kind, entities, **options)
    assert rows(drawing) == [["Internet"], ["hub-1"], ["gw-1"], ["sw-core"], ["ap-1"], ["Users"]]
    assert at_fault(drawing) == marked
    if marked:
        assert drawing.site is None
    else:
        top, height = drawing.site
        assert [box.title for box in drawing.boxes if top < box.y < top + height] == [
            "ap-1",
            "sw-core",
            "gw-1",
        ]


def test_a_ring_is_drawn_both_ways_round_however_long_it_is():
    small, large = drawn(ring(5, "link-down", ["r2", "r3"])), drawn(ring(200, "daemon-down", ["r40"]))
    links = {frozenset((line.upper.title, line.lower.title)) for line in small.lines}
    assert links >= {frozenset((f"r{n}", f"r{n % 5 + 1}")) for n in range(1, 6)}
    assert (at_fault(small), at_fault(large)) == ([("r2", "r3")], ["r40"])
    counts = [
        int(box.lines[0].split()[0]) if box.is_a_group else 1 for box in large.boxes if box.state != "end"
    ]
    assert (sum(counts), len(rows(large))) == (200, 8)


def test_200_devices_fit_a_phone_and_no_healthy_one_is_marked():
    whole = drawn(large_site("switch-down", ["sw-core"], dead="sw-core"))
    assert rows(whole)[3:5] == [["16 switches", "sw-10", "sw-11"], ["10 APs", "10 APs", "160 APs"]]
    some = drawn(large_site("ap-down", [f"ap-{n}-north-wing-1" for n in range(1, 9)]))
    assert rows(some)[4] == ["6 APs", "ap-1-north-wing-1", "ap-2-north-wing-1"]
    assert {box.y for box in some.boxes if box.state == "culprit"} == {sorted({b.y for b in some.boxes})[4]}
    assert all(box.width / 2 <= box.x <= WIDTH - box.width / 2 for box in whole.boxes + some.boxes)


def test_a_ticket_about_two_hosts_gets_the_path_between_them():
    def port(name, *addresses):
        return [
            {"device": name, "port": f"eth{at}", "addresses": [each]} for at, each in enumerate(addresses)
        ]

    hosts = {"pc1": "10.0.1.2/24", "pc2": "10.0.1.3/24", "web": "10.0.2.2/24"}
    results = [
        ("linux__list_devices", [{"name": name, "state": "unknown", "kind": "host"} for name in hosts]),
        ("frr__list_devices", [{"name": "r1", "state": "unknown", "kind": "router"}]),
        ("linux__list_ports", [row for name, address in hosts.items() for row in port(name, address)]),
        ("frr__list_ports", port("r1", "10.0.1.1/24", "10.0.2.1/24")),
        ("linux__resolve", [{"device": "pc1", "name": "wiki.example", "addresses": ["10.0.2.2"]}]),
    ]
    drawing = drawn(run_of(results, "firewall-drop", ["r1"], question="wiki.example does not load on pc1"))
    assert (rows(drawing), at_fault(drawing)) == ([["web"], ["r1"], ["pc1"]], ["r1"])


def test_one_box_or_a_culprit_that_is_no_device_gets_no_picture():
    assert (
        drawn(run_of([("unifi__list_devices", [device("gw-1", "gateway")])], "gateway-down", ["gw-1"]))
        is None
    )
    assert dark_site("suspended-for-debt", ["AC-10001"]) is None
