import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netops_report.cause_names import by_layer, name_of
from netops_report.exhibits import Exhibits
from netops_report.html import as_html
from netops_types import CauseKind
from support.runs import run_of, with_a_past


def exhibits(run):
    shown = Exhibits(run)
    return [shown.quoted(at, claim.citations[0]) for at, claim in enumerate(run.diagnosis.claims)]


def marked(exhibit):
    return [[cell.text for cell in row.cells if cell.is_cited] for row in exhibit.rows]


def test_the_cited_row_and_cells_are_marked_whatever_the_servers_spacing():
    ports = [{"device": "sw-1", "port": n, "up": n != 150, "label": '"}] é'} for n in range(300)]
    quote = {"device": "sw-1", "port": 150, "up": False}
    for output in (ports, json.dumps(ports, indent=2), json.dumps({"site": "Oak", "ports": ports})):
        run = run_of([("any__tool", output)], cites=[("E1", quote)])
        (exhibit,) = exhibits(run)
        assert (marked(exhibit), exhibit.total) == ([[], ["sw-1", "150", "no"], []], 300)
        whole = Exhibits(run).whole(run.diagnosis.evidence[0])
        assert (len(whole.rows), marked(whole)[-1]) == (101, ["sw-1", "150", "no"])


def test_a_quote_of_the_lists_own_counts_marks_those_and_plain_text_stays_text():
    counted, plain = exhibits(
        run_of(
            [("a__b", [{"name": "x"}]), ("a__c", "Gi0/1 is down")],
            cites=[("E1", '"total":1'), ("E2", "is down")],
        )
    )
    assert (counted.header, counted.rows) == ({"total": ("1", True)}, [])
    assert (plain.raw, plain.columns) == (("Gi0/1 ", "is down", ""), [])


def test_a_history_is_a_chart_and_a_change_a_diff():
    metric, peak, log, edits, _, swept = exhibits(with_a_past())
    assert metric.plots[0].title.startswith("gw-1 Bits in: 200 Mbps to 1 Gbps (band), mean 600 Mbps")
    assert (metric.plots[0].bars[0][::2], metric.plots[0].dot[0]) == ((60, 240), 270)
    assert [x for x, _ in peak.plots[0].line] == [0, 150, 150, 225, 225, 300]
    assert (len(log.plots[0].bars), log.plots[0].left) == (3, "25 Dec 02:22 UTC")
    assert edits.diff[1:] == [("removed", "mtu 1500"), ("added", "description gw-1")]
    assert swept.diff[2:] == [("removed", "network 10.0.0.0/8"), ("added", "neighbor a shutdown")]


def test_drift_from_a_saved_file_is_a_diff():
    results = [
        ("frr__get_configuration", [{"device": "r1", "section": "router bgp 1", "lines": ["shutdown"]}]),
        (
            "routing__configuration",
            json.dumps({"router": "r1", "file": "r1.conf", "lines": ["ip route a b"]}),
        ),
    ]
    run = run_of(results, "config-drift", ["r1"], cites=[("E1", '"shutdown"'), ("E2", '"ip route a b"')])
    assert [each.diff[1] for each in exhibits(run)] == [("added", "shutdown"), ("removed", "ip route a b")]


_FIELDS = (
    "device name kind state site port peer upstream addresses prefix next_hops protocol time started since until "
    "value usual low mean high last unit units line lines action section"
)
_ODD = st.sampled_from(
    [
        None,
        True,
        0,
        -1e308,
        10**400,
        float("nan"),
        "",
        "r1",
        "r2",
        "added",
        "0.0.0.0/0",
        "router",
        "disconnected",
        [],
        ["r1"],
        [{"via": 1}],
        [[1]],
        {"a": {}},
    ]
    + [f"{year}-01-01T00:00:00+00:00" for year in ("0001", "2026", "9999")]
)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(st.dictionaries(st.sampled_from(_FIELDS.split()), _ODD, min_size=8), min_size=1, max_size=4))
def test_any_servers_records_can_be_shown(rows):
    assert "E1 any__tool" in as_html(
        run_of([("any__tool", rows)], "link-down", ["r1"], cites=[("E1", rows[0])])
    )


def test_every_cause_is_in_the_menu_under_a_name_of_its_own():
    listed = [kind for kinds in by_layer().values() for kind in kinds]
    assert (sorted(listed), len(set(map(name_of, listed)))) == (sorted(CauseKind), len(CauseKind))
    assert list(map(name_of, ["poe-failure", "bgp-as-mismatch"])) == ["PoE failure", "BGP AS mismatch"]
