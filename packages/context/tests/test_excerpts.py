"""Which rows a model reads first."""

import pytest

from netops_context.abnormal import is_abnormal
from netops_context.excerpts import excerpts
from netops_text.plain import compact_json
from netops_types import Citation, Evidence

# A row that is well, and what would make it abnormal.
CHANGES = [
    ({"port": "eth0", "up": True, "errors": 0, "addresses": ["10.0.0.1/24"]}, [{"up": False}, {"errors": 9}]),
    ({"port": "eth3", "up": False}, [{"bridge": "br0"}, {"drops": 4}, {"blocked": "isolated"}]),
    ({"peer": "10.0.0.2", "state": "Established", "up": True}, [{"up": False}, {"prefixes_received": 0}]),
    ({"target": "10.0.0.2", "sent": 50, "received": 50}, [{"received": 49}]),
    ({"port": 80, "connected": 20, "attempts": 20}, [{"connected": 0}]),
    ({"port": 80, "status": 200}, [{"status": 503}, {"failed_at": "tls"}]),
    ({"name": "web.corp.test", "result": "answer"}, [{"result": "no_such_name"}, {"result": "timeout"}]),
    ({"ip": "10.0.0.2", "state": "STALE"}, [{"state": "FAILED"}, {"reachable": False}, {"static": True}]),
    ({"chain": "forward", "action": "drop", "packets": 0}, [{"packets": 12}]),
    ({"chain": "forward", "action": "accept", "packets": 12}, [{"action": "reject"}]),
    ({"prefix": "10.0.0.0/8", "action": "forward", "active": True}, [{"action": "drop"}]),
    ({"kind": "table", "value": 10, "limit": 256}, [{"value": 250}]),
    ({"kind": "cpu", "value": 12, "unit": "%"}, [{"value": 97}, {"state": "critical"}]),
    ({"target": "eth0", "rule": "fq_codel limit 10240p"}, [{"dropped": 3}, {"rule": "netem loss 2%"}]),
    ({"kind": "other", "message": "Started the daily job"}, [{"message": "nf_conntrack: table full"}]),
    ({"status": [], "value": "x", "limit": 10**400, "message": 7, "action": {}}, []),
]


@pytest.mark.parametrize(("row", "changes"), CHANGES)
def test_a_row_is_abnormal_by_its_own_fields(row, changes):
    assert not is_abnormal(row)
    assert all(is_abnormal(row | change) for change in changes)


def result(number, tool, rows, **arguments):
    output = rows if isinstance(rows, str) else compact_json({"total": len(rows), "items": rows})
    return Evidence(
        id=f"E{number}", tool_call_id="1", tool=tool, arguments=arguments, output=output, is_error=False
    )


def test_a_noisy_table_crowds_out_neither_the_deciding_rows_nor_the_path():
    routes = [{"device": f"r{n}", "prefix": "10.2.0.0/24"} for n in range(16)]
    ports = [{"device": f"r{n}", "port": "eth0", "mtu": 1500 - n, "up": True} for n in range(16)]
    evidence = [
        result(1, "log", [{"device": f"r{n % 16}", "message": f"login {n} failed"} for n in range(500)]),
        result(2, "ports", ports),
        result(3, "routes", routes, destination="10.2.0.80"),
        result(4, "rules", [{"device": "r9", "chain": "f", "action": "drop", "packets": n} for n in (0, 7)]),
        result(5, "ping", [{"device": "r1", "target": "10.2.0.80", "sent": 3, "received": 3}], device="r1"),
        result(6, "text", "x " * 9000),
    ]
    cited = [Citation(evidence="E2", quote='"mtu":1495')]
    text = excerpts(evidence, 1500, cited=cited, about="It goes r1 > r3.", probes={"ping"})
    lines = text.splitlines()
    assert len(text.encode()) <= 1500
    assert {"E1 log: 500 rows, 500 abnormal", "E2 ports: 16 rows", "E5 ping: 1 row"} <= set(lines)
    assert [row for row in ports + routes if compact_json(row) in lines] == [ports[5], routes[1], routes[3]]
    assert ('"packets":7' in text, '"packets":0' in text, '"received":3' in text) == (True, False, True)
    assert lines[-1].startswith("E6 text: x x")


def test_a_line_repeats_neither_the_ticket_nor_both_ends_of_its_window():
    ticket = "Nobody at Hazel Heights has internet today"
    window = {"since": "2026-03-09T03:00:00+00:00", "until": "2026-03-10T04:00:00+00:00"}
    text = excerpts([result(1, "log", [], text=ticket, **window)], 500, cited=[], about=ticket, probes=())
    assert text == 'E1 log {"text":"(the ticket)"} 25 h to 10 Mar 04:00: 0 rows'
